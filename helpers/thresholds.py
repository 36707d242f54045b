"""Choosing a threshold, and the sensitivity and specificity at it."""

import math
from collections.abc import Hashable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .auc import smaller_class
from .cautions import warn
from .clusters import Clusters, group_scores
from .interval import percentile_limits, warn_if_zero_width
from .proportions import default_method_name, korn_graubard_limits, proportion_limits
from .ranking import Tally, tally_scores
from .resampling import Seed, blocks, make_generator
from .translation import N_, _
from .validation import (
    Counts,
    Floats,
    Scores,
    as_sequence,
    check_method,
    check_numbers,
    check_rates,
    check_resamples,
)

RATES = ("sensitivity", "specificity")
# The optimism is a mean, and a small one in large data, so these limits cost little.
MOST_CANDIDATES = 200
MOST_ROWS_DRAWN = 10**7


def threshold_ci(
    y_true: ArrayLike,
    y_score: ArrayLike,
    thresholds: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    method: str = "auto",
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> pd.DataFrame:
    """Sensitivity and specificity at each threshold, with intervals.

    The intervals hold for thresholds that were fixed without looking at these data.

    Parameters
    ----------
    y_true, y_score : array-like
        As in `auc_ci`.
    thresholds : float or array-like
        ``score >= threshold`` predicts positive, compared in the scores' precision.
    method : {"auto", "wilson", "bootstrap"}
        The first two are those of `proportion_ci`. "bootstrap" is the stratified
        percentile interval of pROC's ``ci.thresholds``.
    groups, pos_label, confidence_level, n_resamples, random_state
        As in `auc_ci`. With ``groups``, Korn and Graubard's interval replaces Wilson's.

    Returns
    -------
    DataFrame
        Indexed by ``threshold``, with ``sensitivity``, ``sensitivity_low``,
        ``sensitivity_high``, and the same for ``specificity``.

    Examples
    --------
    >>> threshold_ci([0, 0, 1, 1], [1, 3, 3, 4], 3).round(2).T
    threshold            3
    sensitivity       1.00
    sensitivity_low   0.18
    sensitivity_high  1.00
    specificity       0.50
    specificity_low   0.03
    specificity_high  0.97
    """
    check_method(method, ("auto", "wilson", "bootstrap"))
    n_resamples, rng = check_resamples(n_resamples), make_generator(random_state)
    tally, clusters = group_scores(y_true, y_score, groups, pos_label)
    cuts = check_numbers(as_sequence(thresholds), "thresholds")
    right, sizes = _right_at(tally, cuts)
    if method == "bootstrap":
        low, high = np.empty(right.shape), np.empty(right.shape)
        for block in blocks(len(cuts), n_resamples):
            drawn = _resampled_rates(tally, clusters, cuts[block], n_resamples, rng)
            low[:, block], high[:, block] = percentile_limits(drawn, confidence_level)
        warn_if_zero_width(low, high, method, "auto")
    elif clusters:
        effects = _design_effects(clusters, right, confidence_level)
        low, high = korn_graubard_limits(right, sizes, effects, confidence_level)
    else:
        low, high = proportion_limits(right, sizes, method, confidence_level)
    columns = {}
    for row, name in enumerate(RATES):
        columns[name] = right[row] / sizes[row]
        columns[f"{name}_low"] = low[row]
        columns[f"{name}_high"] = high[row]
    return pd.DataFrame(columns, index=pd.Index(cuts.tolist(), name="threshold"))


def _resampled_rates(
    tally: Tally,
    clusters: Clusters | None,
    cuts: Scores,
    n: int,
    rng: np.random.Generator,
) -> Floats:
    """For each resample, a row of sensitivities and a row of specificities."""
    if clusters:
        counts = [_right_at(each, cuts) for each in clusters.resample(n, rng)]
        return np.array([right / sizes for right, sizes in counts])
    (tp, tn), _sizes = _right_at(tally, cuts)
    n_pos, n_neg = tally.n_positives, tally.n_negatives
    sensitivity = rng.binomial(n_pos, tp / n_pos, (n, len(cuts))) / n_pos
    specificity = rng.binomial(n_neg, tn / n_neg, (n, len(cuts))) / n_neg
    return np.stack([sensitivity, specificity], axis=1)


def choose_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    sensitivity: float | None = None,
    specificity: float | None = None,
    pos_label: Hashable | None = None,
) -> float:
    """Youden's threshold, or the best one that meets a target.

    Youden's has the largest sum of sensitivity and specificity. Judge any threshold on
    other data than those that chose it, or see `youden_ci`.

    Parameters
    ----------
    y_true, y_score, pos_label
        As in `auc_ci`.
    sensitivity, specificity : float, optional
        Give at most one: the lowest value that you accept. The other is then made as
        high as possible.

    Returns
    -------
    float
        One of the scores, for ``score >= threshold``. Of equally good ones it is the
        highest. It is infinite, with a warning, if the target leaves no true positive.

    Examples
    --------
    >>> y, score = [0, 0, 1, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6, 7, 8]
    >>> choose_threshold(y, score), choose_threshold(y, score, sensitivity=0.9)
    (6.0, 3.0)
    """
    if sensitivity is not None and specificity is not None:
        text = _("Give a target for sensitivity or for specificity, but not for both.")
        raise ValueError(text)
    tally = tally_scores(y_true, y_score, pos_label)
    fp, tp = tally.roc()
    if sensitivity is not None:
        needed = _needed(sensitivity, "sensitivity", tally.n_positives)
    elif specificity is not None:
        tn = tally.n_negatives - fp
        needed = tp[tn >= _needed(specificity, "specificity", tally.n_negatives)].max()
    else:
        return youden_threshold(tally)
    if needed == 0:
        text = N_(
            "The best threshold for this target finds no true positive, so it is "
            "infinite. Choose another target, and check the direction of the score."
        )
        warn("no_useful_threshold", text)
        return math.inf
    # Point k of the curve has the k-th highest score as its threshold.
    point = np.argmax(tp >= needed)
    return _as_typed(tally.scores[-point])


def youden_threshold(tally: Tally) -> float:
    """Youden's threshold for scores that are already tallied."""
    fp, tp = tally.roc()
    highest_first = tally.scores[::-1]
    return _as_typed(highest_first[_youden_index(fp[1:], tp[1:]).argmax()])


def youden_ci(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> pd.DataFrame:
    """What to expect in new patients from Youden's threshold of these data.

    A threshold looks too good in the data that chose it. To measure this optimism, each
    bootstrap sample chooses its own threshold, which is then tried on the original
    rows. The mean loss is subtracted, and the result gets `threshold_ci`'s interval.
    The options are those of `auc_ci`. Large data with ``groups`` get fewer resamples.

    Returns
    -------
    DataFrame
        The rows ``sensitivity`` and ``specificity``, with the ``apparent`` value, the
        corrected ``estimate``, ``low``, ``high`` and ``method``.

    Examples
    --------
    >>> y, score = [0] * 20 + [1] * 20, [*range(20), *range(10, 30)]
    >>> table = youden_ci(y, score, random_state=0)
    >>> bool(table.estimate.sum() < table.apparent.sum())
    True
    """
    n_resamples, rng = check_resamples(n_resamples), make_generator(random_state)
    tally, clusters = group_scores(y_true, y_score, groups, pos_label)
    right, sizes = _right_at(tally, [youden_threshold(tally)])
    optimism = _optimism(tally, clusters, n_resamples, rng)[:, np.newaxis]
    corrected = np.clip(right - optimism * sizes, 0, sizes)
    if clusters:
        effects = _design_effects(clusters, right, confidence_level)
        low, high = korn_graubard_limits(corrected, sizes, effects, confidence_level)
        methods = ["korn-graubard", "korn-graubard"]
    else:
        low, high = proportion_limits(corrected, sizes, "auto", confidence_level)
        methods = [default_method_name(x, n) for x, n in np.hstack([corrected, sizes])]
    table = pd.DataFrame(
        np.hstack([right / sizes, corrected / sizes, low, high]),
        index=pd.Index(RATES, name="metric"),
        columns=["apparent", "estimate", "low", "high"],
    )
    return table.assign(method=[f"optimism-{method}" for method in methods])


def _optimism(
    tally: Tally, clusters: Clusters | None, n: int, rng: np.random.Generator
) -> Floats:
    """How far sensitivity and specificity at Youden's threshold are too high."""
    starts = _candidates(tally, smaller_class(tally, clusters))
    original = tally.merged(starts)
    fp, tp = _curves(original.negatives, original.positives)
    if clusters:
        n = min(n, max(100, MOST_ROWS_DRAWN // tally.n_rows))
    sensitivity_lost = specificity_lost = 0.0
    for block in blocks(n, len(starts)):
        size = len(range(n)[block])
        if clusters:
            tallies = [each.merged(starts) for each in clusters.resample(size, rng)]
            negatives = np.array([each.negatives for each in tallies])
            positives = np.array([each.positives for each in tallies])
        else:
            negatives = _redrawn(original.negatives, size, rng)
            positives = _redrawn(original.positives, size, rng)
        new_fp, new_tp = _curves(negatives, positives)
        best = _youden_index(new_fp, new_tp).argmax(axis=1)
        new_tpr = new_tp[np.arange(size), best] / positives.sum(axis=1)
        new_fpr = new_fp[np.arange(size), best] / negatives.sum(axis=1)
        sensitivity_lost += np.sum(new_tpr - tp[best] / tally.n_positives)
        specificity_lost += np.sum(fp[best] / tally.n_negatives - new_fpr)
    return np.array([sensitivity_lost / n, specificity_lost / n])


def _candidates(tally: Tally, patients: int) -> Counts:
    """The places of the lowest score, and of those that a resample might choose."""
    # Only a positive's score can win, and only if its index is near the best.
    fp, tp = tally.at_each_score()
    index = tp / tally.n_positives - fp / tally.n_negatives
    is_near = index >= index.max() - 3 / math.sqrt(patients)
    near = np.flatnonzero((tally.positives > 0) & is_near)
    step = len(near) // MOST_CANDIDATES + 1
    return np.union1d([0], near[::step])


def _redrawn(counts: Counts, n: int, rng: np.random.Generator) -> Counts:
    return np.asarray(rng.multinomial(counts.sum(), counts / counts.sum(), n))


def _curves(negatives: Counts, positives: Counts) -> tuple[Counts, Counts]:
    """FP and TP from the highest threshold down, for each row of counts."""
    return negatives[..., ::-1].cumsum(axis=-1), positives[..., ::-1].cumsum(axis=-1)


def _youden_index(fp: Counts, tp: Counts) -> Counts:
    """TPR - FPR, times both class sizes: in whole numbers, ties are exact."""
    n_negatives, n_positives = fp[..., -1:], tp[..., -1:]
    return tp * n_negatives - fp * n_positives


def _right_at(tally: Tally, thresholds: ArrayLike) -> tuple[Counts, Counts]:
    """A row of TP and a row of TN, and the sizes of their two classes."""
    fp, tp = tally.counts_at(thresholds)
    sizes = np.array([[tally.n_positives], [tally.n_negatives]])
    return np.array([tp, tally.n_negatives - fp]), sizes


def _design_effects(clusters: Clusters, right: Counts, level: float) -> Floats:
    tp, tn = right
    of_sensitivity = clusters.design_effects_of_sensitivity(tp, level)
    of_specificity = clusters.mirrored().design_effects_of_sensitivity(tn, level)
    return np.array([of_sensitivity, of_specificity])


def _needed(target: float, name: str, n: int) -> int:
    """The fewest right predictions that meet a target. In floats, 0.07 * 100 > 7."""
    rates = check_rates(target, name)
    if np.ndim(target):
        raise ValueError(_("{name} must be one number, such as 0.9.").format(name=name))
    return math.ceil(float(rates[0]) * n * (1 - 1e-12))


def _as_typed(score: np.generic) -> float:
    """A Python number, with a float32 0.7 as 0.7, and a huge integer kept exact."""
    is_huge = isinstance(score, np.integer) and abs(int(score)) > 2**53
    return int(str(score)) if is_huge else float(str(score))
