"""An interval for a cross-validated AUC, and a test of two procedures.

The folds of a cross-validation are not independent, since each patient helps to train
the models that score the others. So the usual variance is too small, and the more so
the less stable the learning procedure is. An unstable procedure also gains most from
the rows that each fold holds back, so the final model may be better than the estimate.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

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
from .interval import Interval, normal_quantile, t_quantile, warn_if_zero_width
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
# These three were chosen by simulation: see docs/intervals.md.
WEIGHT_OF_INSTABILITY = 3.5
INSTABILITY_OF_ONE_REPEAT = 0.85  # one repeat cannot show it, so it is taken as high
INSTABILITY_PER_VARIANCE_OF_REPEATS = 0.75
MOST_USUAL_FOLDS = 10

METHODS_SENTENCE = N_(
    "The cross-validated AUC is the mean AUC of the folds. Its interval is "
    "evalcourse's own construction, checked by simulation and not published: the "
    "interval of the AUC was computed in each repeat from the scores' ranks within "
    "folds, and widened for the dependence between folds, using the variation between "
    "repeats if there were several."
)
TEST_SENTENCE = N_(
    "Procedures were compared on the same folds by a paired t-test, whose variance was "
    "computed and widened in the same way."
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
        Each row's repeat. Needed if there are several. Ten give a narrower and safer
        interval than one.
    groups : array-like, optional
        Each row's patient. Needed if a patient has several rows in one repeat, and
        always worth giving: the design can then be checked, and the interval holds
        better.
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
        repeat, repeats that do not hold the same rows, or rows that plainly are stacked
        repeats but come with neither ``repeats`` nor ``groups``.

    Notes
    -----
    In each of the R repeats, "auto" ranks the scores within each of the K folds, and
    takes `auc_ci` of those ranks. It averages the distances to the two limits, and the
    variance V. To the square of each distance it adds z**2 * V * (1 + 1 / R) / 2, and
    to that of the upper one also z**2 * V * 3.5 * u**2. The instability u is the share
    of V that changes from repeat to repeat, patient by patient. The constants were
    chosen by simulation. docs/intervals.md has the details, the coverage, and a
    sentence for a methods section.

    One repeat cannot show u, so its interval is wide and its test has little power.
    With several repeats and no ``groups``, "auto" covers too little when luck decides
    whether a procedure finds a few strong features among hundreds.

    References
    ----------
    Nadeau and Bengio (2003), Inference for the generalization error. Machine Learning
    52, 239-281.

    Examples
    --------
    >>> y = [0, 1] * 30
    >>> score = [(7 * i) % 20 + 8 * label for i, label in enumerate(y)]
    >>> cv_auc_ci(y, score, folds=[i // 12 for i in range(60)])
    0.867 (95% CI 0.714 to 1.000, cv-widened)
    """
    check_method(method, METHODS)
    check_aligned(
        y_true=y_true, y_score=y_score, folds=folds, repeats=repeats, groups=groups
    )
    positive, scores = check_scored(y_true, y_score, pos_label)
    design = _checked_design(positive, folds, repeats, groups)
    results = _by_repeat(positive, scores, design, "y_score")
    _warn_if_doubtful(design, results[0].sample)
    aucs = np.array([result.fold_aucs for result in results])
    if method == "corrected-t":
        quantile = t_quantile(confidence_level, aucs.size - 1)
        down = up = quantile * math.sqrt(_corrected_variance(aucs))
    else:
        method = "cv-widened"
        variance = float(np.mean([result.variance for result in results]))
        added = variance * np.array(_widening(design, aucs, results))
        usual = [_distances(result.sample, confidence_level) for result in results]
        z = normal_quantile(confidence_level)
        down, up = np.sqrt(np.mean(usual, axis=0) ** 2 + z**2 * added).tolist()
    estimate = float(aucs.mean())
    low, high = max(estimate - down, 0.0), min(estimate + up, 1.0)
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

    The options and the refusals are those of `cv_auc_ci`. "auto" widens the variance
    of `compare_auc` as that function does for its upper limit, by the instability of
    the less stable procedure, and uses t for the patients of the smaller class.
    "corrected-t" is Nadeau and Bengio's corrected resampled t-test, which with repeats
    finds too many false differences.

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
    AUC 0.867 - 0.617 = 0.250 (95% CI -0.136 to 0.636, paired cv-widened);
    t = 1.33, p = 0.195
    """
    check_method(method, METHODS)
    columns = {"folds": folds, "repeats": repeats, "groups": groups}
    check_aligned(y_true=y_true, score_a=score_a, score_b=score_b, **columns)
    positive, scores_a = check_scored(y_true, score_a, pos_label, "score_a")
    positive, scores_b = check_scored(y_true, score_b, pos_label, "score_b")
    design = _checked_design(positive, folds, repeats, groups)
    results_a = _by_repeat(positive, scores_a, design, "score_a")
    results_b = _by_repeat(positive, scores_b, design, "score_b")
    _warn_if_doubtful(design, results_a[0].sample)
    pairs = list(zip(results_a, results_b, strict=True))
    gaps = np.array([a.fold_aucs - b.fold_aucs for a, b in pairs])
    if method == "corrected-t":
        variance, freedom = _corrected_variance(gaps), gaps.size - 1.0
    else:
        method = "cv-widened"
        usual = [
            paired_variance(a.sample, b.sample, a.positive, a.places, b.places)
            for a, b in pairs
        ]
        _below, above = _widening(design, gaps, results_a, results_b)
        variance = float(np.mean(usual)) * (1 + above)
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

    fold_aucs: Floats
    sample: Sample
    positive: Mask
    places: Counts

    @cached_property
    def variance(self) -> float:
        return auc_variance(*self.sample)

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
        aucs = []
        for rows in repeat.rows_by_fold():
            tally = Tally.of(positive[rows], scores[rows])
            ranks[rows] = _percentiles(tally)[places_of_rows(scores[rows])]
            aucs.append(tally.auc)
        own_positive, places = positive[repeat.rows], places_of_rows(ranks[repeat.rows])
        sample = sample_of(own_positive, places, repeat.patient)
        results.append(_Result(np.array(aucs), sample, own_positive, places))
    return results


def _percentiles(tally: Tally) -> Floats:
    """Both classes weigh the same, so that folds with other prevalences are alike."""
    among_positives = count_below(tally.positives) / tally.n_positives
    among_negatives = count_below(tally.negatives) / tally.n_negatives
    # Rounding error must not break the ties between folds.
    return np.round((among_positives + among_negatives) / 2, 12)


def _distances(sample: Sample, level: float) -> tuple[float, float]:
    """How far `auc_ci` reaches below and above the AUC."""
    _method, low, high = formula_limits(*sample, "auto", level)
    return sample.tally.auc - low, high - sample.tally.auc


def _widening(
    design: list[Repeat], by_fold: Floats, *procedures: list[_Result]
) -> tuple[float, float]:
    """The multiples of the usual variance that are added below and above."""
    are_copies = np.ptp(by_fold.mean(axis=1)) < 1e-12
    # Repeats of one split show nothing of the instability, so they count as one.
    if are_copies or all(repeat.is_split_like(design[0]) for repeat in design):
        n_repeats, instability = 1, INSTABILITY_OF_ONE_REPEAT
    else:
        n_repeats = len(design)
        instability = max(_instability(design, results) for results in procedures)
    dependence = (1 + 1 / n_repeats) / 2
    return dependence, dependence + WEIGHT_OF_INSTABILITY * instability**2


def _instability(design: list[Repeat], results: list[_Result]) -> float:
    """The share of the AUC's variance that changes from repeat to repeat."""
    if design[0].named:
        pairs = zip(results, design, strict=True)
        pulls = np.array([result.influences(r.patient) for result, r in pairs])
        changing = pulls.var(axis=0, ddof=1).sum()
        whole = np.mean(pulls**2, axis=0).sum()
    else:
        # No patient can be followed across repeats, so only their AUCs are compared.
        aucs = [result.fold_aucs.mean() for result in results]
        changing = INSTABILITY_PER_VARIANCE_OF_REPEATS * np.var(aucs, ddof=1)
        whole = np.mean([result.variance for result in results])
    return min(float(changing / whole), 1.0) if whole else 0.0


def _corrected_variance(by_fold: Floats) -> float:
    """Nadeau and Bengio's variance of the mean of the folds."""
    if np.ptp(by_fold) < 1e-12:  # equal values, apart from rounding error
        return 0.0
    tested_per_trained = 1 / (by_fold.shape[1] - 1)
    return float(by_fold.var(ddof=1) * (1 / by_fold.size + tested_per_trained))


def _warn_if_doubtful(design: list[Repeat], sample: Sample) -> None:
    if (patients := smaller_class(*sample)) < FEW_PATIENTS:
        text = N_(
            "One class has only {n} patients. Cross-validated intervals were not "
            "checked for so few, and may be too narrow."
        )
        warn("few_for_cv", text, n=patients)
    may_be_stacked = len(design) == 1 and not design[0].named
    if may_be_stacked and design[0].n_folds > MOST_USUAL_FOLDS:
        text = N_(
            "These {n} folds were taken as one cross-validation. If they come from "
            "several repeats, say which repeat each row belongs to: otherwise each "
            "patient counts several times, and the interval is far too narrow."
        )
        warn("many_folds", text, n=design[0].n_folds)
