"""Tests of the difference between two AUCs."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, stdtr

from .auc import auc_variance, degrees_of_freedom, delong_variance, smaller_class
from .cautions import warn
from .clusters import Sample, group_rows, group_scores
from .interval import Interval, t_quantile
from .ranking import warn_if_hard_labels
from .translation import N_, _
from .validation import Counts, Mask, Scores, check_aligned, check_scored

# Below either of these the interval covers too little: see docs/intervals.md.
FEWEST_FOR_A_TEST = 30
FEWEST_MISRANKED = 1


@dataclass(frozen=True, repr=False)
class AucComparison:
    """The result of `compare_auc`, `compare_auc_independent` or `compare_cv_auc`.

    Attributes
    ----------
    auc_a, auc_b : float
    difference, low, high : float
        A minus B, and its confidence limits.
    statistic, pvalue : float
        The test statistic and its two-sided p-value.
    confidence_level : float
    method : str
    degrees_of_freedom : float
        Of the t distribution. Infinite when the statistic is z.
    """

    auc_a: float
    auc_b: float
    difference: float
    low: float
    high: float
    statistic: float
    pvalue: float
    confidence_level: float
    method: str = "paired delong"
    degrees_of_freedom: float = math.inf

    def __repr__(self) -> str:
        interval = Interval(
            self.difference, self.low, self.high, self.method, self.confidence_level
        )
        letter = "z" if math.isinf(self.degrees_of_freedom) else "t"
        return (
            f"AUC {self.auc_a:.3f} - {self.auc_b:.3f} = {interval}; "
            f"{letter} = {self.statistic:.2f}, p = {self.pvalue:.3g}"
        )


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
) -> AucComparison:
    """DeLong's paired test of two AUCs on the same samples, A minus B.

    Parameters
    ----------
    y_true : array-like
    score_a, score_b : array-like
        Two scores for each sample. A higher score means positive in both.
    groups, pos_label, confidence_level
        As in `auc_ci`. With ``groups`` the test is Obuchowski's, with t for z.

    Returns
    -------
    AucComparison
        Scores that rank the samples alike give z = 0 and p = 1. The limits are
        clipped to [-1, 1]. If the AUCs differ but the variance is zero, the test is
        undefined: z, p and the limits are NaN, with a warning. A class of under 30
        also warns, as do two AUCs that are too near 1 for the size of the sample.

    References
    ----------
    DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44(3), 837-845.

    Examples
    --------
    >>> y = ([0] * 6 + [1] * 6) * 5
    >>> a = [1, 2, 3, 4, 5, 8, 6, 7, 9, 10, 11, 12] * 5
    >>> b = [1, 3, 5, 7, 9, 10, 2, 6, 8, 11, 12, 4] * 5
    >>> compare_auc(y, a, b)
    AUC 0.944 - 0.611 = 0.333 (95% CI 0.207 to 0.460, paired delong);
    z = 5.17, p = 2.29e-07
    """
    check_aligned(score_a=score_a, score_b=score_b)
    positive, scores_a = check_scored(y_true, score_a, pos_label, "score_a")
    positive, scores_b = check_scored(y_true, score_b, pos_label, "score_b")
    a = group_rows(positive, scores_a, groups, y_true=y_true, score_a=score_a)
    b = group_rows(positive, scores_b, groups, y_true=y_true, score_b=score_b)
    warn_if_hard_labels(a.tally, "score_a")
    warn_if_hard_labels(b.tally, "score_b")
    places_a, places_b = places_of_rows(scores_a), places_of_rows(scores_b)
    variance = paired_variance(a, b, positive, places_a, places_b)
    alike = np.array_equal(places_a, places_b)
    return summarise_test(
        a.tally.auc,
        b.tally.auc,
        _checked_error(a, b, variance, alike=alike),
        degrees_of_freedom(a.clusters),
        "paired obuchowski" if a.clusters else "paired delong",
        confidence_level,
    )


def places_of_rows(scores: Scores) -> Counts:
    """Each row's place among the distinct scores, lowest first."""
    return np.unique(scores, return_inverse=True)[1]


def paired_variance(
    a: Sample, b: Sample, positive: Mask, places_a: Counts, places_b: Counts
) -> float:
    """The variance of the difference between two AUCs of the same rows."""
    # Counts of pairs, not proportions: differences are exact, so zero is zero.
    below_a, above_a = a.tally.pairs_in_order()
    below_b, above_b = b.tally.pairs_in_order()
    if a.clusters and b.clusters:
        gain = a.clusters.sums((below_a, above_a)) - b.clusters.sums((below_b, above_b))
        return a.clusters.obuchowski_variance(gain)
    of_positives = below_a[places_a] - below_b[places_b]
    of_negatives = above_a[places_a] - above_b[places_b]
    return delong_variance((of_positives, of_negatives), (positive, ~positive))


def compare_auc_independent(
    y_true_a: ArrayLike,
    score_a: ArrayLike,
    y_true_b: ArrayLike,
    score_b: ArrayLike,
    *,
    groups_a: ArrayLike | None = None,
    groups_b: ArrayLike | None = None,
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
) -> AucComparison:
    """DeLong's unpaired test of two AUCs from different patients, A minus B.

    Use it for two cohorts or subgroups that share no patient. The two variances add up,
    and the statistic has Welch's t distribution, as in pROC's ``roc.test``. The
    options, the result and the warnings are those of `compare_auc`.

    Examples
    --------
    >>> y = [0] * 40 + [1] * 40
    >>> a, b = [*range(40), *range(20, 60)], [*range(40), *range(5, 45)]
    >>> round(compare_auc_independent(y, a, y, b).pvalue, 4)
    0.0005
    """
    a = group_scores(y_true_a, score_a, groups_a, pos_label, "score_a")
    b = group_scores(y_true_b, score_b, groups_b, pos_label, "score_b")
    variance_a, variance_b = auc_variance(*a), auc_variance(*b)
    variance = variance_a + variance_b
    freedom = math.inf
    if variance > 0:  # Welch and Satterthwaite
        freedom = variance**2 / (
            variance_a**2 / (_welch_size(a) - 1) + variance_b**2 / (_welch_size(b) - 1)
        )
    return summarise_test(
        a.tally.auc,
        b.tally.auc,
        _checked_error(a, b, variance, alike=False),
        freedom,
        "unpaired obuchowski" if a.clusters or b.clusters else "unpaired delong",
        confidence_level,
    )


def error_of_difference(difference: float, variance: float, *, alike: bool) -> float:
    """The standard error. Zero is right only for scores that rank the rows alike."""
    if variance == 0 and difference != 0:
        text = N_(
            "The AUCs differ but the variance of their difference is zero, so the test "
            "is undefined and its results are NaN. Report each AUC with its interval."
        )
        warn("comparison_undefined", text)
        return math.nan
    if variance == 0 and not alike:
        text = N_(
            "The scores differ but have the same AUC with zero variance, so the "
            "interval [0, 0] is degenerate. Report each AUC with its interval."
        )
        warn("comparison_zero_width", text)
    return math.sqrt(variance)


def summarise_test(
    auc_a: float, auc_b: float, error: float, freedom: float, method: str, level: float
) -> AucComparison:
    """The interval and the p-value of a difference with this standard error."""
    difference = auc_a - auc_b
    margin_of_error = t_quantile(level, freedom) * error
    statistic = difference / error if error else 0.0
    if math.isinf(freedom):
        tail = ndtr(-abs(statistic))
    else:
        tail = stdtr(freedom, -abs(statistic))
    return AucComparison(
        auc_a=auc_a,
        auc_b=auc_b,
        difference=difference,
        low=float(np.maximum(difference - margin_of_error, -1)),
        high=float(np.minimum(difference + margin_of_error, 1)),
        statistic=statistic,
        pvalue=2 * float(tail),
        confidence_level=level,
        method=method,
        degrees_of_freedom=freedom,
    )


def _welch_size(sample: Sample) -> int:
    if sample.clusters:
        return sample.clusters.fewest_patients
    return sample.tally.n_rows


def _checked_error(a: Sample, b: Sample, variance: float, *, alike: bool) -> float:
    m = min(smaller_class(*a), smaller_class(*b))
    if m < 2:
        text = _(
            "DeLong's test needs two samples in each class, from different patients. "
            "Report the two AUCs without a test."
        )
        raise ValueError(text)
    if variance > 0:
        _warn_if_too_small([a.tally.auc, b.tally.auc], m)
    return error_of_difference(a.tally.auc - b.tally.auc, variance, alike=alike)


def _warn_if_too_small(aucs: list[float], m: int) -> None:
    if m < FEWEST_FOR_A_TEST:
        text = N_(
            "DeLong's test is unreliable with only {n} samples or patients in a class: "
            "its interval can be too narrow, and its p-value too small. Collect more."
        )
        warn("few_for_test", text, n=m)
    elif m * max(min(auc, 1 - auc) for auc in aucs) < FEWEST_MISRANKED:
        text = N_(
            "Both scores separate the classes almost perfectly, so their difference "
            "depends on a few samples, and its interval can be too narrow."
        )
        warn("few_misranked", text)
