"""Intervals at a fixed specificity or sensitivity, which form a band round a curve."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import bdtr

from .clusters import Clusters, Sample, group_scores
from .interval import percentile_limits, tail_probability, warn_if_zero_width
from .proportions import first_count, korn_graubard_limits, proportion_limits
from .ranking import Tally
from .resampling import Seed, blocks, make_generator, resample_true_positives
from .validation import Counts, Floats, check_method, check_rates, check_resamples


def sensitivity_at_specificity(
    y_true: ArrayLike,
    y_score: ArrayLike,
    specificities: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    method: str = "auto",
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> pd.DataFrame:
    """The sensitivity at each given specificity, with a pointwise interval.

    The sensitivity is read off the ROC curve by linear interpolation. On a vertical
    stretch it is the highest one.

    Parameters
    ----------
    y_true, y_score : array-like
        As in `auc_ci`.
    specificities : float or array-like
    method : {"auto", "bootstrap"}
        "bootstrap" is the stratified percentile interval of pROC's ``ci.se``. It
        covers too little near the top of the curve. For "auto" see the notes.
    groups, pos_label, confidence_level, n_resamples, random_state
        As in `auc_ci`.

    Returns
    -------
    DataFrame
        Indexed by ``specificity``, with ``estimate``, ``low`` and ``high``.
        "bootstrap" adds the resamples' ``median``, which is what pROC prints.

    Notes
    -----
    "auto" widens the bootstrap interval to include two others. One is the Wilson
    interval of the estimate, for the luck of the positives. The other is for the luck
    of the negatives: the number of them above the true threshold is binomial, which
    gives the usual distribution-free interval of a quantile, and so a range of points
    on the curve. Where the negatives are too few to bound the threshold, as at a
    specificity of 1, that range reaches 0 or 1.

    With ``groups``, "auto" takes those two at the effective sample sizes, adds their
    squared distances from the estimate, and does not resample.

    Examples
    --------
    >>> y = [0] * 20 + [1] * 20
    >>> score = [*range(20), *range(10, 30)]
    >>> sensitivity_at_specificity(y, score, [0.5, 0.8], random_state=0).estimate
    specificity
    0.5    1.0
    0.8    0.7
    Name: estimate, dtype: float64
    """
    sample = group_scores(y_true, y_score, groups, pos_label)
    rates = pd.Index(check_rates(specificities, "specificities"), name="specificity")
    return _band(sample, rates, method, confidence_level, n_resamples, random_state)


def specificity_at_sensitivity(
    y_true: ArrayLike,
    y_score: ArrayLike,
    sensitivities: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    method: str = "auto",
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> pd.DataFrame:
    """The specificity at each given sensitivity, with a pointwise interval.

    This is `sensitivity_at_specificity` with the roles of the classes swapped, and
    takes the same options. Its "bootstrap" is pROC's ``ci.sp``.

    Returns
    -------
    DataFrame
        Indexed by ``sensitivity``, with ``estimate``, ``low`` and ``high``.
        "bootstrap" adds ``median``.

    Examples
    --------
    >>> y = [0] * 20 + [1] * 20
    >>> score = [*range(20), *range(10, 30)]
    >>> specificity_at_sensitivity(y, score, 0.9, random_state=0).estimate
    sensitivity
    0.9    0.6
    Name: estimate, dtype: float64
    """
    tally, clusters = group_scores(y_true, y_score, groups, pos_label)
    sample = Sample(tally.mirrored(), clusters.mirrored() if clusters else None)
    rates = pd.Index(check_rates(sensitivities, "sensitivities"), name="sensitivity")
    return _band(sample, rates, method, confidence_level, n_resamples, random_state)


def _band(
    sample: Sample,
    index: "pd.Index[float]",
    method: str,
    level: float,
    n_resamples: int,
    random_state: Seed,
) -> pd.DataFrame:
    check_method(method, ("auto", "bootstrap"))
    n_resamples, rng = check_resamples(n_resamples), make_generator(random_state)
    tally, clusters = sample
    n_pos, n_neg = tally.n_positives, tally.n_negatives
    specificities = index.to_numpy()
    # (1 - 0.9) * 10 falls just short of 1, which is the foot of a vertical stretch.
    allowed_fp = (1 - specificities) * n_neg
    whole = np.abs(allowed_fp - allowed_fp.round()) <= 1e-12 * n_neg
    allowed_fp = np.where(whole, allowed_fp.round(), allowed_fp)
    curve = tally.roc()
    tp = _true_positives_at(curve, allowed_fp)
    table = pd.DataFrame({"estimate": tp / n_pos}, index)

    if clusters and method == "auto":
        low, high = _clustered_limits(clusters, allowed_fp, tp, level)
        return table.assign(low=low, high=high)
    low, median, high = _bootstrap_limits(sample, allowed_fp, level, n_resamples, rng)
    if method == "bootstrap":
        # Every curve ends at (1, 1): there, and only there, zero width is the truth.
        inner = specificities > 0
        warn_if_zero_width(low[inner], high[inner], method, "auto")
        return table.assign(low=low, high=high, median=median)
    wilson_low, wilson_high = proportion_limits(tp, n_pos, "wilson", level)
    rank_low, rank_high = _rank_limits(curve, 1 - specificities, n_neg, level)
    return table.assign(
        low=np.min([low, wilson_low, rank_low], axis=0),
        high=np.max([high, wilson_high, rank_high], axis=0),
    )


def _bootstrap_limits(
    sample: Sample,
    allowed_fp: Floats,
    level: float,
    n_resamples: int,
    rng: np.random.Generator,
) -> tuple[Floats, Floats, Floats]:
    """The low limit, the median and the high limit of the resampled sensitivities."""
    tally, clusters = sample
    low, median, high = np.empty((3, len(allowed_fp)))
    for block in blocks(len(allowed_fp), n_resamples):
        if clusters:
            fpr = allowed_fp[block] / tally.n_negatives
            tallies = clusters.resample(n_resamples, rng)
            drawn = np.array([_sensitivity_at(each, fpr) for each in tallies])
        else:
            tp = resample_true_positives(tally, allowed_fp[block], n_resamples, rng)
            drawn = tp / tally.n_positives
        low[block], high[block] = percentile_limits(drawn, level)
        median[block] = np.median(drawn, axis=0)
    # The exact limits rise with the allowed FP. Each point was drawn on its own, so
    # sorting removes only Monte Carlo noise, which would make a band look ragged.
    for column in (low, median, high):
        column[np.argsort(allowed_fp)] = np.sort(column)
    return low, median, high


def _rank_limits(
    curve: tuple[Counts, Counts], fpr: Floats, effective_size: ArrayLike, level: float
) -> tuple[Floats, Floats]:
    """The sensitivities at the two ends of the interval of the true threshold."""
    fp, tp = curve
    n_neg, n_pos = fp[-1], tp[-1]
    rows_each = np.divide(n_neg, effective_size)
    tail = tail_probability(level)
    fewest = _binomial_quantile(tail, effective_size, fpr)
    most = _binomial_quantile(1 - tail, effective_size, fpr)
    # The true threshold lies below the negative ranked `fewest` from the top, if any.
    low = np.where(fewest > 0, _true_positives_at(curve, (fewest - 1) * rows_each), 0)
    high = _true_positives_at(curve, most * rows_each)
    return low / n_pos, high / n_pos


def _binomial_quantile(q: float, n: ArrayLike, p: Floats) -> Counts:
    """scipy.stats' ``binom.ppf``, without its slow import."""
    trials = np.broadcast_to(n, p.shape).astype(np.int64)
    return first_count(lambda counts: bdtr(counts, trials, p) >= q, trials)


def _clustered_limits(
    clusters: Clusters, allowed_fp: Floats, tp: Floats, level: float
) -> tuple[Floats, Floats]:
    tally = clusters.tally
    n_pos, n_neg = tally.n_positives, tally.n_negatives
    # The luck of the positives, at a known threshold.
    effect = clusters.design_effects_of_sensitivity(tp.round().astype(int), level)
    own_low, own_high = korn_graubard_limits(tp, n_pos, effect, level)
    # The luck of the negatives, which set the threshold.
    tn = n_neg - allowed_fp.round().astype(int)
    effect = clusters.mirrored().design_effects_of_sensitivity(tn, level)
    size = np.maximum(n_neg // effect, 1)
    rank_low, rank_high = _rank_limits(tally.roc(), allowed_fp / n_neg, size, level)

    rate = tp / n_pos
    down = np.hypot(rate - own_low, rate - rank_low)
    up = np.hypot(own_high - rate, rank_high - rate)
    return np.maximum(rate - down, 0), np.minimum(rate + up, 1)


def _sensitivity_at(tally: Tally, fpr: Floats) -> Floats:
    return _true_positives_at(tally.roc(), fpr * tally.n_negatives) / tally.n_positives


def _true_positives_at(curve: tuple[Counts, Counts], allowed_fp: Floats) -> Floats:
    fp, tp = curve
    start = np.searchsorted(fp, allowed_fp, side="right") - 1
    end = np.minimum(start + 1, len(fp) - 1)
    along = (allowed_fp - fp[start]) / np.maximum(fp[end] - fp[start], 1)
    return np.asarray(tp[start] + along * (tp[end] - tp[start]))
