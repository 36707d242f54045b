"""Several rows per patient: all that the intervals need to allow for them.

An estimate's error is, nearly, a sum of one term per row: that row's *influence*. Rows
of one patient are alike, so their terms are added up before they are squared. The
*design effect* says how many times larger that makes the variance, and the number of
rows divided by it is the *effective sample size*.

References
----------
Korn and Graubard (1998), Survey Methodology 24(2), 193-201.

Obuchowski (1997), Biometrics 53(2), 567-578.
"""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from .cautions import warn
from .interval import normal_quantile, t_quantile
from .ranking import ByClass, Tally, warn_if_hard_labels
from .translation import N_
from .validation import (
    Counts,
    Floats,
    Mask,
    Scores,
    check_aligned,
    check_categories,
    check_probabilities,
    check_scored,
)

FEW_PATIENTS = 15  # in a class: the fewest at which the coverage was measured


@dataclass(frozen=True)
class Clusters:
    """Each row's patient, class and place among the tally's scores, lowest first."""

    tally: Tally
    patient: Counts
    positive: Mask
    place: Counts

    @cached_property
    def sizes(self) -> Floats:
        """Each patient's numbers of positive rows and of negative rows."""
        return self._add_up(None)

    @cached_property
    def fewest_patients(self) -> int:
        """The number of patients in the class that has fewer."""
        return int(np.count_nonzero(self.sizes, axis=1).min())

    def mirrored(self) -> Self:
        """As `Tally.mirrored`."""
        place = len(self.tally.scores) - 1 - self.place[::-1]
        patient, positive = self.patient[::-1], ~self.positive[::-1]
        return type(self)(self.tally.mirrored(), patient, positive, place)

    def sums(self, values: ByClass) -> Floats:
        """Each patient's sum over the positive rows, and over the negative rows."""
        shape = self.tally.scores.shape
        of_positives = np.broadcast_to(values[0], shape)[self.place]
        of_negatives = np.broadcast_to(values[1], shape)[self.place]
        return self._add_up(np.where(self.positive, of_positives, of_negatives))

    def _add_up(self, values: Floats | None) -> Floats:
        n_patients = self.patient.max() + 1
        slots = np.where(self.positive, self.patient, n_patients + self.patient)
        sums = np.bincount(slots, values, minlength=2 * n_patients)
        return sums.reshape(2, n_patients).astype(float)

    def design_effect(
        self, influence: ByClass, level: float, counted: ByClass | None = None
    ) -> float:
        """What to divide the counts by. ``counted`` marks the rows of a denominator."""
        if counted is None:
            sizes = self.sizes.sum(axis=0)
            patients = self.fewest_patients
        else:
            sizes = self.sums(counted).sum(axis=0)
            patients = int(np.count_nonzero(sizes))
        of_positives, of_negatives = influence
        effect = _design_effect(
            clustered=np.sum(self.sums(influence).sum(axis=0) ** 2),
            squares=self.tally.sum_of_squares(influence),
            fourths=self.tally.sum_of_squares((of_positives**2, of_negatives**2)),
            sizes=sizes,
            patients=patients,
            level=level,
        )
        return float(effect)

    def design_effects_of_sensitivity(self, tp: Counts, level: float) -> Floats:
        """`design_effect` at many thresholds at once, each given by its TP."""
        patient = self.patient[self.positive][::-1]  # highest score first
        sizes = self.sizes[0]
        rate = tp / len(patient)
        # Lower the threshold a row at a time. A patient with x of m rows above it adds
        # (x - rate * m) ** 2, and one more row raises x ** 2 by 2 x + 1.
        earlier_rows = np.empty(len(patient))
        by_patient = np.argsort(patient, kind="stable")
        starts = (np.cumsum(sizes) - sizes)[patient[by_patient]]
        earlier_rows[by_patient] = np.arange(len(patient)) - starts
        sum_of_xx = np.r_[0, np.cumsum(2 * earlier_rows + 1)][tp]
        sum_of_xm = np.r_[0, np.cumsum(sizes[patient])][tp]
        return _design_effect(
            clustered=sum_of_xx - 2 * rate * sum_of_xm + rate**2 * (sizes @ sizes),
            squares=tp * (1 - rate),
            fourths=tp * (1 - rate) * (1 - 3 * rate * (1 - rate)),
            sizes=sizes,
            patients=int(np.count_nonzero(sizes)),
            level=level,
        )

    def obuchowski_variance(self, pairs: Floats) -> float:
        """The variance of an AUC, from the `sums` of its pairs in order.

        With one row per patient it is DeLong's. NaN if a class has only one patient.
        """
        if self.fewest_patients < 2:
            return math.nan
        rows = self.sizes.sum(axis=1)  # of each class
        patients = np.count_nonzero(self.sizes, axis=1)
        all_patients = pairs.shape[1]
        pairs_per_row = pairs.sum(axis=1) / rows
        centred = pairs - self.sizes * pairs_per_row[:, np.newaxis]
        within_classes = (centred**2).sum(axis=1) @ (patients / (patients - 1))
        between_classes = centred[0] @ centred[1] * all_patients / (all_patients - 1)
        total = max(float(within_classes + 2 * between_classes), 0)
        return total / float(rows.prod()) ** 2

    def resample(self, n: int, rng: np.random.Generator) -> Iterator[Tally]:
        """Draw whole patients, among those with the same classes of rows."""
        has_positives, has_negatives = self.sizes > 0
        kind = has_positives + 2 * has_negatives
        strata = [np.flatnonzero(kind == k) for k in np.unique(kind)]
        for _resample in range(n):
            drawn = np.concatenate([s[rng.integers(0, len(s), len(s))] for s in strata])
            copies = np.bincount(drawn, minlength=len(kind))[self.patient]
            yield _tally_of_places(self.tally.scores, self.place, self.positive, copies)


def _design_effect(
    *,
    clustered: Any,
    squares: Any,
    fourths: Any,
    sizes: Floats,
    patients: int,
    level: float,
) -> Floats:
    """From three sums of influences.

    They are the squares of each patient's total, the squares of each row's, and the
    fourth powers of each row's. ``sizes`` holds each patient's number of rows.
    """
    freedom = max(patients - 1, 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        worst = sizes @ sizes / sizes.sum()  # if a patient's rows were all copies
        ratio = np.where(fourths > 0, np.divide(clustered, squares), 0)
        evidence = np.where(fourths > 0, np.divide(squares**2, fourths), 0)
    measured = ratio * patients / freedom
    # A few errors cannot show how errors cluster, so add half a patient of the worst
    # kind. `evidence` is about the number of errors, where those are rare.
    cautious = (evidence * measured + worst**2 / 2) / (evidence + worst / 2)
    widening = (t_quantile(level, freedom) / normal_quantile(level)) ** 2
    return np.asarray(np.maximum(np.maximum(measured, cautious), 1) * widening)


class Sample(NamedTuple):
    """Tallied rows. There are no clusters unless a patient has several rows."""

    tally: Tally
    clusters: Clusters | None


def sample_of(positive: Mask, scores: Scores, patient: Counts) -> Sample:
    """Tally checked rows, whose patients are numbered from 0 without a gap."""
    if patient.max() + 1 == len(patient):
        return Sample(Tally.of(positive, scores), None)
    order = np.argsort(scores)
    scores, positive = scores[order], positive[order]
    is_new = np.r_[True, scores[1:] != scores[:-1]]
    place = np.cumsum(is_new) - 1
    tally = _tally_of_places(scores[is_new], place, positive)
    return Sample(tally, Clusters(tally, patient[order], positive, place))


def _tally_of_places(
    distinct: Scores, place: Counts, positive: Mask, copies: Counts | None = None
) -> Tally:
    counts = np.bincount(2 * place + positive, copies, minlength=2 * len(distinct))
    negatives, positives = counts[::2], counts[1::2]
    return Tally(distinct, positives.astype(np.int64), negatives.astype(np.int64))


def group_rows(
    positive: Mask, scores: Scores, groups: ArrayLike | None, /, **given: ArrayLike
) -> Sample:
    """Check a user's groups against the columns ``given``, and tally checked rows."""
    if groups is None:
        return Sample(Tally.of(positive, scores), None)
    check_aligned(**given, groups=groups)
    patient, _names = check_categories(groups, "groups", y_true=positive)
    sample = sample_of(positive, scores, patient)
    if sample.clusters and sample.clusters.fewest_patients < FEW_PATIENTS:
        text = N_(
            "One class has only {n} patient(s). So few cannot show how alike the rows "
            "of a patient are, so the intervals may be too narrow."
        )
        warn("few_groups", text, n=sample.clusters.fewest_patients)
    return sample


def group_scores(
    y_true: ArrayLike,
    y_score: ArrayLike,
    groups: ArrayLike | None,
    pos_label: Hashable | None,
    name: str = "y_score",
) -> Sample:
    """Check a user's labels, scores and groups, and tally them."""
    positive, scores = check_scored(y_true, y_score, pos_label, name)
    sample = group_rows(positive, scores, groups, y_true=y_true, **{name: y_score})
    warn_if_hard_labels(sample.tally, name)
    return sample


def group_probabilities(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    groups: ArrayLike | None,
    pos_label: Hashable | None,
) -> Sample:
    """Check a user's labels, probabilities and groups, and tally them."""
    positive, risks = check_probabilities(y_true, y_prob, pos_label)
    return group_rows(positive, risks, groups, y_true=y_true, y_prob=y_prob)
