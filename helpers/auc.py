"""The area under the ROC curve, and its intervals."""

import math
from collections.abc import Hashable

import numpy as np
from numpy.typing import ArrayLike

from .cautions import warn
from .clusters import Clusters, group_scores
from .interval import (
    Interval,
    logit_limits,
    normal_quantile,
    percentile_limits,
    t_quantile,
    warn_if_zero_width,
)
from .ranking import ByClass, Tally
from .resampling import Seed, make_generator, resample_auc
from .translation import N_
from .validation import check_method, check_resamples

METHODS = ("auto", "delong", "delong-logit", "newcombe", "bootstrap")
# From here on the logit interval covers well alone: see docs/intervals.md.
LARGE_CLASS = 300
ENOUGH_MISRANKED = 5
WITH_GROUPS = {
    "delong": "obuchowski",
    "delong-logit": "obuchowski-logit",
    "delong-logit+newcombe": "obuchowski-logit+newcombe",
    "newcombe": "newcombe-clustered",
    "bootstrap": "cluster-bootstrap",
}


def auc_ci(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    method: str = "auto",
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> Interval:
    """The area under the ROC curve, with a confidence interval.

    Parameters
    ----------
    y_true : array-like
        Labels, one per row.
    y_score : array-like
        A higher score means positive. An AUC below 0.5 is never flipped.
    groups : array-like, optional
        Each row's patient, when a patient has several rows. The estimate stays the
        same, and the interval allows for rows that are not independent.
    method : {"auto", "delong", "delong-logit", "newcombe", "bootstrap"}
        "delong" is pROC's default, clipped to [0, 1]; it covers too little when the
        sample is small or the AUC high. "delong-logit" applies its variance on the
        logit scale. "newcombe" is Newcombe's score interval (his method 5).
        "bootstrap" is the stratified percentile interval. For "auto" see the notes.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or booleans.
    confidence_level : float
    n_resamples, random_state
        Used by "bootstrap" alone.

    Returns
    -------
    Interval
        Its ``method`` names what was used, also under "auto".

    Notes
    -----
    With m the size of the smaller class, "auto" gives:

    - "newcombe" when DeLong's variance is zero or undefined (perfect separation,
      equal scores, or m = 1);
    - "delong-logit" when m >= 300 and m * min(AUC, 1 - AUC) >= 5;
    - otherwise "delong-logit+newcombe": the lower of those two low limits and the
      higher of the two high limits.

    With ``groups``, m counts patients, Obuchowski's variance and t replace DeLong's and
    z, Newcombe's interval uses effective sizes, and the bootstrap draws whole patients.

    References
    ----------
    DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44(3), 837-845.

    Newcombe (2006), Statistics in Medicine 25, 559-573.

    Examples
    --------
    >>> y = [0, 0, 0, 0, 1, 1, 1, 1]
    >>> score = [0.1, 0.2, 0.3, 0.65, 0.6, 0.7, 0.8, 0.9]
    >>> auc_ci(y, score, method="delong")
    0.938 (95% CI 0.764 to 1.000, delong)
    >>> auc_ci(y, score)
    0.938 (95% CI 0.438 to 0.997, delong-logit+newcombe)
    """
    check_method(method, METHODS)
    n_resamples = check_resamples(n_resamples)
    tally, clusters = group_scores(y_true, y_score, groups, pos_label)
    if method == "bootstrap":
        rng = make_generator(random_state)
        if clusters:
            aucs = np.array([each.auc for each in clusters.resample(n_resamples, rng)])
        else:
            aucs = resample_auc(tally, n_resamples, rng)
        low, high = percentile_limits(aucs, confidence_level)
    else:
        method, low, high = formula_limits(tally, clusters, method, confidence_level)
    if clusters:
        method = WITH_GROUPS[method]
    warn_if_zero_width(low, high, method, "auto")
    return Interval(tally.auc, float(low), float(high), method, confidence_level)


def delong_variance(pairs: ByClass, counts: ByClass) -> float:
    """The variance of an AUC, or of a difference, from each row's pairs in order.

    The AUC is a mean over the positives, and also a mean over the negatives: add the
    variances of those two means. ``counts`` says how many rows have each value.
    """
    sizes = [int(weights.sum()) for weights in counts]
    if min(sizes) < 2:
        return math.nan
    variance = 0.0
    for values, weights, n in zip(pairs, counts, sizes, strict=True):
        mean = np.sum(weights * values) / n
        variance += float(np.sum(weights * (values - mean) ** 2)) * n / (n - 1)
    return variance / math.prod(sizes) ** 2


def auc_variance(tally: Tally, clusters: Clusters | None) -> float:
    """DeLong's variance, or Obuchowski's for clusters."""
    if clusters:
        return clusters.obuchowski_variance(clusters.sums(tally.pairs_in_order()))
    return delong_variance(tally.pairs_in_order(), (tally.positives, tally.negatives))


def smaller_class(tally: Tally, clusters: Clusters | None) -> int:
    """The number of independent rows, or of patients, in the class that has fewer."""
    if clusters:
        return clusters.fewest_patients
    return min(tally.n_positives, tally.n_negatives)


def degrees_of_freedom(clusters: Clusters | None) -> float:
    """Of the t that goes with `auc_variance`. Independent rows use z."""
    return clusters.fewest_patients - 1.0 if clusters else math.inf


def formula_limits(
    tally: Tally, clusters: Clusters | None, method: str, level: float
) -> tuple[str, float, float]:
    """The method that is used, and its limits, for every method but the bootstrap."""
    auc = tally.auc
    error = math.sqrt(auc_variance(tally, clusters))
    if method == "newcombe" or (method == "auto" and not error > 0):
        return "newcombe", *_newcombe_limits(auc, tally, clusters, level)
    if math.isnan(error):
        text = N_(
            "DeLong's interval is undefined with only one sample or patient in a "
            "class, so its limits are NaN. Use method='auto'."
        )
        warn("delong_undefined", text)
    margin_of_error = error * t_quantile(level, degrees_of_freedom(clusters))
    if method == "delong":
        low, high = np.clip([auc - margin_of_error, auc + margin_of_error], 0, 1)
        return method, low, high
    low, high = logit_limits(auc, margin_of_error)
    m = smaller_class(tally, clusters)
    is_large = m >= LARGE_CLASS and m * min(auc, 1 - auc) >= ENOUGH_MISRANKED
    if method == "delong-logit" or is_large:
        return "delong-logit", low, high
    score_low, score_high = _newcombe_limits(auc, tally, clusters, level)
    return "delong-logit+newcombe", min(low, score_low), max(high, score_high)


def _newcombe_limits(
    auc: float, tally: Tally, clusters: Clusters | None, level: float
) -> tuple[float, float]:
    """Every true AUC that lies within z of its own standard errors of the estimate."""
    z = normal_quantile(level)
    n_pos, n_neg = float(tally.n_positives), float(tally.n_negatives)
    if clusters:
        below, above = tally.pairs_in_order()
        of_positives, of_negatives = below / n_neg - auc, above / n_pos - auc
        n_pos /= clusters.design_effect((of_positives, 0), level, counted=(1, 0))
        n_neg /= clusters.design_effect((0, of_negatives), level, counted=(0, 1))
    n_star = max((n_pos + n_neg) / 2 - 1, 0)

    def standard_error(theta: float) -> float:
        spread = 1 + n_star * ((1 - theta) / (2 - theta) + theta / (1 + theta))
        return math.sqrt(theta * (1 - theta) * spread / (n_pos * n_neg))

    def low_limit(estimate: float) -> float:
        outside, inside = 0.0, estimate
        for _halving in range(52):  # as many as a float has bits
            middle = (outside + inside) / 2
            if estimate - middle > z * standard_error(middle):
                outside = middle
            else:
                inside = middle
        return inside

    return low_limit(auc), 1 - low_limit(1 - auc)
