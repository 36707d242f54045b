"""Intervals for a binomial proportion, such as a sensitivity or a specificity."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaincinv

from .interval import Interval, normal_quantile, tail_probability, warn_if_zero_width
from .translation import _
from .validation import Counts, Floats, Mask, check_count, check_method, check_rates

STATSMODELS_NAMES = {
    "wald": "normal",
    "exact": "beta",
    "agresti-coull": "agresti_coull",
    "jeffreys": "jeffreys",
}
METHODS = ("auto", "wilson", *STATSMODELS_NAMES)


def proportion_ci(
    successes: int,
    trials: int,
    *,
    method: str = "auto",
    confidence_level: float = 0.95,
) -> Interval:
    """Confidence interval for a proportion.

    Parameters
    ----------
    successes, trials : int
        For a sensitivity, TP and TP + FN: the trials are the positives alone.
    method : {"auto", "wilson", "wald", "exact", "agresti-coull", "jeffreys"}
        "auto" is Wilson's interval, modified for very few failures or successes: see
        the notes. "exact" is Clopper-Pearson. "wald" is the normal approximation,
        which covers far less than it claims near 0 and 1.
    confidence_level : float

    Returns
    -------
    Interval
        Limits lie in [0, 1]. The low one is exactly 0 with no successes, and the high
        one exactly 1 with no failures. With no trials all three values are NaN.
        Under "auto", its ``method`` is "wilson" or "wilson-modified".

    Notes
    -----
    Wilson's coverage falls to 84% where the true proportion is very near 0 or 1. So
    with one or two failures (or three, in more than 50 trials), "auto" moves the high
    limit out to a one-sided Poisson limit, and likewise the low limit with so few
    successes. This is Brown, Cai and DasGupta's modified Wilson interval.

    References
    ----------
    Brown, Cai and DasGupta (2001), Interval estimation for a binomial proportion.
    Statistical Science 16(2).

    Examples
    --------
    >>> proportion_ci(100, 150)
    0.667 (95% CI 0.588 to 0.737, wilson)
    >>> proportion_ci(30, 31)
    0.968 (95% CI 0.838 to 0.998, wilson-modified)
    >>> proportion_ci(0, 12, method="exact")
    0.000 (95% CI 0.000 to 0.265, exact)
    """
    successes = check_count(successes, "successes")
    trials = check_count(trials, "trials")
    if successes > trials:
        text = _(
            "successes ({successes}) exceeds trials ({trials}). Pass the successes "
            "first, then the total: TP and TP + FN for a sensitivity."
        )
        raise ValueError(text.format(successes=successes, trials=trials))
    low, high = proportion_limits(successes, trials, method, confidence_level)
    warn_if_zero_width(low, high, method, "auto")
    if method == "auto":
        method = default_method_name(successes, trials)
    estimate = successes / trials if trials else np.nan
    return Interval(estimate, float(low), float(high), method, confidence_level)


def default_method_name(successes: float, trials: float) -> str:
    """What "auto" amounts to for these counts."""
    if _are_few(successes, trials) or _are_few(trials - successes, trials):
        return "wilson-modified"
    return "wilson"


def proportion_limits(
    successes: ArrayLike, trials: ArrayLike, method: str, confidence_level: float
) -> tuple[Floats, Floats]:
    """The limits for many counts of successes at once. Counts may be fractional."""
    check_method(method, METHODS)
    alpha = 2 * tail_probability(confidence_level)
    x, n = np.asarray(successes, dtype=float), np.asarray(trials, dtype=float)
    if not n.any():
        return np.full_like(x, np.nan), np.full_like(x, np.nan)
    if method in STATSMODELS_NAMES:
        from statsmodels.stats.proportion import proportion_confint

        low, high = proportion_confint(x, n, alpha, STATSMODELS_NAMES[method])
    else:  # Wilson's is written out, since statsmodels is slow to import
        z, p = normal_quantile(confidence_level), x / n
        centre = (p + z**2 / (2 * n)) / (1 + z**2 / n)
        reach = z * np.sqrt(p * (1 - p) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
        low, high = centre - reach, centre + reach
    if method == "auto":
        low = np.minimum(low, _poisson_low_limit(x, n, alpha))
        high = np.maximum(high, 1 - _poisson_low_limit(n - x, n, alpha))
    # Rounding leaves Wilson's ends a hair off 0 and 1, and Jeffreys' never get there.
    return (
        np.where(x == 0, 0.0, np.clip(low, 0, 1)),
        np.where(x == n, 1.0, np.clip(high, 0, 1)),
    )


def _are_few(counts: float | Floats, trials: float | Floats) -> Mask:
    return np.asarray((counts > 0) & (counts <= np.where(trials > 50, 3, 2)))


def _poisson_low_limit(counts: Floats, trials: Floats, alpha: float) -> Floats:
    """The proportion at which so many have the chance alpha; 1 unless they are few."""
    counts, trials = np.broadcast_arrays(counts, trials)
    few, limits = _are_few(counts, trials), np.ones(counts.shape)
    limits[few] = gammaincinv(counts[few], alpha) / trials[few]
    return limits


def korn_graubard_limits(
    successes: ArrayLike, trials: ArrayLike, design_effect: ArrayLike, level: float
) -> tuple[Floats, Floats]:
    """For clustered rows: the exact interval at the effective sample size."""
    effective = np.divide(successes, design_effect), np.divide(trials, design_effect)
    return proportion_limits(*effective, "exact", level)


def exact_coverage(
    true_proportions: ArrayLike,
    trials: int,
    *,
    method: str = "auto",
    confidence_level: float = 0.95,
) -> Floats:
    """The chance that a `proportion_ci` interval holds the true proportion.

    Nothing is simulated: this adds up the binomial probabilities of the counts whose
    interval holds the truth.

    Parameters
    ----------
    true_proportions : float or array-like
    trials : int
    method, confidence_level
        As in `proportion_ci`.

    Returns
    -------
    ndarray
        One coverage per true proportion.

    Examples
    --------
    >>> exact_coverage([0.5, 0.95], 31, method="wald").round(3)
    array([0.929, 0.792])
    """
    from scipy.stats import binom

    truth = check_rates(true_proportions, "true_proportions")
    trials = check_count(trials, "trials", minimum=1)

    def limits(counts: Counts) -> Floats:
        distinct, place = np.unique(counts, return_inverse=True)
        both = proportion_limits(distinct, trials, method, confidence_level)
        return np.array(both)[:, place]

    # Both limits rise with the count, so the counts that hold the truth are one run.
    beyond_all = np.full(len(truth), trials + 1)
    first = first_count(lambda counts: limits(counts)[1] >= truth, beyond_all)
    after_last = first_count(lambda counts: limits(counts)[0] > truth, beyond_all)
    below_run = binom.cdf(first - 1, trials, truth)
    return np.asarray(binom.cdf(after_last - 1, trials, truth) - below_run)


def first_count(is_enough: Callable[[Counts], Mask], ends: Counts) -> Counts:
    """The lowest count below each end that is enough, or else that end. By halving."""
    low, high = np.zeros_like(ends), ends
    while (is_open := low < high).any():
        middle = np.where(is_open, (low + high) // 2, 0)
        enough = is_enough(middle)
        low = np.where(is_open & ~enough, middle + 1, low)
        high = np.where(is_open & enough, middle, high)
    return high
