"""An interval for a cross-validated AUC, and a test of two procedures.

The folds of a cross-validation are not independent, since each patient helps to train
the models that score the others. So the usual interval is too narrow. The final model
also learns from the rows that each fold holds back, so it may be better than the
estimate, and the more so the less stable the procedure is.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtri

from .auc import auc_variance, formula_limits, smaller_class
from .cautions import warn
from .clusters import FEW_PATIENTS, Sample, sample_of
from .comparison import (
    AucComparison,
    error_of_difference,
    paired_variance,
    places_of_rows,
    summarise_test,
)
from .folds import Repeat, check_not_stacked, split_rows
from .interval import Interval, t_quantile, warn_if_zero_width
from .ranking import Tally, count_below, warn_if_hard_labels
from .translation import N_
from .validation import (
    Counts,
    Floats,
    Mask,
    Scores,
    check_aligned,
    check_method,
    check_scored,
)

METHODS = ("auto", "corrected-t")
# With no signal the variance about doubles: in each pair of patients, each helps to
# score the other.
FACTOR_OF_DEPENDENCE = math.sqrt(2)
# These three were chosen by simulation: see docs/intervals.md.
WEIGHT_OF_LEARNING = 3
WEIGHT_OF_INSTABILITY = 1.4
CONFIDENCE_IN_INSTABILITY = 0.75

METHODS_SENTENCE = N_(
    "The cross-validated AUC is the mean AUC of the folds. Its interval is "
    "evalcourse's own construction, checked by simulation and not published: the "
    "interval of the AUC was computed in each repeat from the scores' ranks within "
    "folds, and widened for the dependence between folds and for their smaller "
    "training sets, using the variation between repeats if there were several."
)
TEST_SENTENCE = N_(
    "Procedures were compared on the same folds by a paired t-test, whose variance was "
    "computed from the same ranks and widened for the dependence between folds."
)


def cv_auc_ci(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    folds: ArrayLike,
    repeats: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    method: str = "auto",
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
) -> Interval:
    """The mean AUC of the folds of a cross-validation, with a confidence interval.

    The interval is for the AUC, in new patients, of the model that the same procedure
    fits on all the rows. Every step that uses the labels, such as tuning or selecting
    features, must have been done inside the folds: the scores cannot show that.

    Parameters
    ----------
    y_true, y_score : array-like
        One row for each out-of-fold prediction, with the repeats stacked.
    folds : array-like
        The fold in which each row was tested.
    repeats : array-like, optional
        Each row's repeat. Needed if there are several. Three or more give a narrower
        interval than one.
    groups : array-like, optional
        Each row's patient. Needed if a patient has several rows in one repeat, and
        always worth giving: the design can then be checked, and with repeats the
        interval is usually narrower.
    method : {"auto", "corrected-t"}
        "auto" is this course's own construction: see the notes. "corrected-t" is
        Nadeau and Bengio's, clipped to [0, 1]. It is published, but with repeats it
        covers too little.
    pos_label, confidence_level
        As in `auc_ci`.

    Returns
    -------
    Interval
        Its ``method`` is "cv-widened" or "corrected-t".

    Raises
    ------
    ValueError
        For leave-one-out scores, a fold with one class, a patient in two folds of one
        repeat, repeats that do not hold the same rows, or rows that look like stacked
        repeats but come with neither ``repeats`` nor ``groups``.

    Notes
    -----
    In each repeat, "auto" ranks the scores within each fold, and takes `auc_ci` of
    those ranks. It averages the distances to the two limits, and widens them: the low
    one for the dependence between folds, and the high one for what the final model may
    gain from more rows. That gain is larger with few folds, and with a procedure whose
    scores change much from repeat to repeat. The constants were chosen by simulation.
    docs/intervals.md has the formulas, the coverage, and a sentence for a methods
    section.

    One repeat cannot show how much the scores change, and repeats without ``groups``
    show it only roughly. The interval is then usually wider, and the test less
    powerful.

    References
    ----------
    Nadeau and Bengio (2003), Inference for the generalization error. Machine Learning
    52, 239-281.

    Examples
    --------
    >>> y = [0, 1] * 30
    >>> score = [(7 * i) % 20 + 8 * label for i, label in enumerate(y)]
    >>> cv_auc_ci(y, score, folds=[i // 12 for i in range(60)])
    0.867 (95% CI 0.737 to 1.000, cv-widened)
    """
    check_method(method, METHODS)
    check_aligned(
        y_true=y_true, y_score=y_score, folds=folds, repeats=repeats, groups=groups
    )
    positive, scores = check_scored(y_true, y_score, pos_label)
    design = _checked_design(positive, folds, repeats, groups)
    results = _by_repeat(positive, scores, design, "y_score")
    _warn_if_few(results[0].sample)
    aucs = np.array([result.fold_aucs for result in results])
    estimate = float(aucs.mean())
    if method == "corrected-t":
        quantile = t_quantile(confidence_level, aucs.size - 1)
        margin = quantile * math.sqrt(_corrected_variance(aucs))
        low, high = estimate - margin, estimate + margin
    else:
        method = "cv-widened"
        low, high = _widened_limits(estimate, design, results, confidence_level)
    low, high = max(low, 0.0), min(high, 1.0)
    warn_if_zero_width(low, high, method, "auto")
    return Interval(estimate, low, high, method, confidence_level)


def compare_cv_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    folds: ArrayLike,
    repeats: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    method: str = "auto",
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
) -> AucComparison:
    """Test two procedures that were cross-validated on the same folds, A minus B.

    The options and the refusals are those of `cv_auc_ci`. "auto" widens the standard
    error of `compare_auc` for the dependence between folds, or for the instability of
    the less stable procedure if that needs more. It uses t for the patients of the
    smaller class. "corrected-t" is Nadeau and Bengio's corrected resampled t-test,
    which with repeats finds too many false differences.

    Returns
    -------
    AucComparison
        Its two AUCs are the means of the folds.

    Examples
    --------
    >>> y = [0, 1] * 30
    >>> a = [(7 * i) % 20 + 8 * label for i, label in enumerate(y)]
    >>> b = [(3 * i) % 20 + 2 * label for i, label in enumerate(y)]
    >>> compare_cv_auc(y, a, b, folds=[i // 12 for i in range(60)])
    AUC 0.867 - 0.617 = 0.250 (95% CI -0.199 to 0.699, paired cv-widened);
    t = 1.14, p = 0.264
    """
    check_method(method, METHODS)
    columns = {"folds": folds, "repeats": repeats, "groups": groups}
    check_aligned(y_true=y_true, score_a=score_a, score_b=score_b, **columns)
    positive, scores_a = check_scored(y_true, score_a, pos_label, "score_a")
    positive, scores_b = check_scored(y_true, score_b, pos_label, "score_b")
    design = _checked_design(positive, folds, repeats, groups)
    results_a = _by_repeat(positive, scores_a, design, "score_a")
    results_b = _by_repeat(positive, scores_b, design, "score_b")
    _warn_if_few(results_a[0].sample)
    pairs = list(zip(results_a, results_b, strict=True))
    if method == "corrected-t":
        gaps = np.array([a.fold_aucs - b.fold_aucs for a, b in pairs])
        variance, freedom = _corrected_variance(gaps), gaps.size - 1.0
    else:
        method = "cv-widened"
        usual = [
            paired_variance(a.sample, b.sample, a.positive, a.places, b.places)
            for a, b in pairs
        ]
        instability = max(_instability(design, r) for r in (results_a, results_b))
        factor = max(1 + WEIGHT_OF_INSTABILITY * instability, FACTOR_OF_DEPENDENCE)
        variance = float(np.mean(usual)) * _cost_of_folds(results_a) * factor**2
        freedom = smaller_class(*results_a[0].sample) - 1.0
    auc_a = float(np.mean([a.fold_aucs for a in results_a]))
    auc_b = float(np.mean([b.fold_aucs for b in results_b]))
    alike = all(np.array_equal(a.places, b.places) for a, b in pairs)
    error = error_of_difference(auc_a - auc_b, variance, alike=alike)
    return summarise_test(
        auc_a, auc_b, error, freedom, f"paired {method}", confidence_level
    )


@dataclass(frozen=True)
class _Result:
    """One repeat, with its scores replaced by their ranks within the folds."""

    folds: list[Tally]
    sample: Sample
    positive: Mask
    places: Counts

    @property
    def fold_aucs(self) -> Floats:
        return np.array([fold.auc for fold in self.folds])

    def influences(self, patient: Counts) -> Floats:
        """How far each patient's rows pull the AUC up or down."""
        tally = self.sample.tally
        below, above = tally.pairs_in_order()
        of_positives = (below / tally.n_negatives - tally.auc) / tally.n_positives
        of_negatives = (above / tally.n_positives - tally.auc) / tally.n_negatives
        of_rows = np.where(
            self.positive, of_positives[self.places], of_negatives[self.places]
        )
        return np.bincount(patient, of_rows).astype(float)


def _checked_design(
    positive: Mask,
    folds: ArrayLike,
    repeats: ArrayLike | None,
    groups: ArrayLike | None,
) -> list[Repeat]:
    design = split_rows(positive, folds, repeats, groups)
    if repeats is None and groups is None:
        check_not_stacked(design[0], positive)
    return design


def _by_repeat(
    positive: Mask, scores: Scores, design: list[Repeat], name: str
) -> list[_Result]:
    warn_if_hard_labels(Tally.of(positive, scores), name)
    results, ranks = [], np.empty(len(scores))
    for repeat in design:
        folds = []
        for rows in repeat.rows_by_fold():
            tally = Tally.of(positive[rows], scores[rows])
            ranks[rows] = _percentiles(tally)[places_of_rows(scores[rows])]
            folds.append(tally)
        own_positive, places = positive[repeat.rows], places_of_rows(ranks[repeat.rows])
        sample = sample_of(own_positive, places, repeat.patient)
        results.append(_Result(folds, sample, own_positive, places))
    return results


def _percentiles(tally: Tally) -> Floats:
    """Both classes weigh the same, so that folds with other prevalences are alike."""
    among_positives = count_below(tally.positives) / tally.n_positives
    among_negatives = count_below(tally.negatives) / tally.n_negatives
    # Rounding error must not break the ties between folds.
    return np.round((among_positives + among_negatives) / 2, 12)


def _widened_limits(
    estimate: float, design: list[Repeat], results: list[_Result], level: float
) -> tuple[float, float]:
    usual = np.mean([_distances(result.sample, level) for result in results], axis=0)
    down, up = (usual * math.sqrt(_cost_of_folds(results))).tolist()
    # The final model has 1 / (K - 1) more rows, which helps if there is a signal.
    gain = WEIGHT_OF_LEARNING * max(2 * estimate - 1, 0) / (design[0].n_folds - 1)
    low = estimate - down * (FACTOR_OF_DEPENDENCE - gain)
    if low < 0.5:  # a model is seldom worse than chance
        low = (low + 0.5) / 2
    instability = _instability(design, results)
    high = estimate + up * (1 + gain + WEIGHT_OF_INSTABILITY * instability)
    return min(low, estimate - down), high


def _cost_of_folds(results: list[_Result]) -> float:
    """The variance of the folds' mean AUC, divided by that of one AUC of all rows.

    It is well above 1 if some folds are small, since those count as much as the others.
    """

    def variance(tally: Tally) -> float:  # with no signal, and apart from a constant
        m, n = tally.n_positives, tally.n_negatives
        return (m + n + 1) / (m * n)

    of_folds = np.array([list(map(variance, result.folds)) for result in results])
    n_folds = len(results[0].folds)
    return float(of_folds.mean()) / n_folds / variance(results[0].sample.tally)


def _distances(sample: Sample, level: float) -> tuple[float, float]:
    """How far `auc_ci` reaches below and above the AUC."""
    _method, low, high = formula_limits(*sample, "auto", level)
    return sample.tally.auc - low, high - sample.tally.auc


def _instability(design: list[Repeat], results: list[_Result]) -> float:
    """The share of the AUC's variance that changes from repeat to repeat."""
    if all(repeat.is_split_like(design[0]) for repeat in design[1:]):
        return 1.0  # one split cannot show it, however often it is repeated
    if design[0].named:
        pairs = zip(results, design, strict=True)
        pulls = np.array([result.influences(r.patient) for result, r in pairs])
        changing = pulls.var(axis=0, ddof=1).sum()
        whole = np.mean(pulls**2, axis=0).sum()
    else:
        # No patient can be followed across repeats, so only their AUCs are compared.
        aucs = np.array([result.fold_aucs.mean() for result in results])
        whole = np.mean([auc_variance(*result.sample) for result in results])
        are_copies = np.ptp(aucs) < 1e-12
        changing = whole if are_copies else _upper_limit_of_variance(aucs)
    return min(float(changing / whole), 1.0) if whole else 0.0


def _upper_limit_of_variance(values: Floats) -> float:
    """A one-sided confidence limit, since a few values may agree by chance."""
    squares = np.sum((values - values.mean()) ** 2)
    return float(squares / chdtri(len(values) - 1, CONFIDENCE_IN_INSTABILITY))


def _corrected_variance(by_fold: Floats) -> float:
    """Nadeau and Bengio's variance of the mean of the folds."""
    if np.ptp(by_fold) < 1e-12:  # equal values, apart from rounding error
        return 0.0
    tested_per_trained = 1 / (by_fold.shape[1] - 1)
    return float(by_fold.var(ddof=1) * (1 / by_fold.size + tested_per_trained))


def _warn_if_few(sample: Sample) -> None:
    if (patients := smaller_class(*sample)) < FEW_PATIENTS:
        text = N_(
            "One class has only {n} patients. Cross-validated intervals were not "
            "checked for so few, and may be too narrow."
        )
        warn("few_for_cv", text, n=patients)
