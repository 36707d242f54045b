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
from .ranking import Tally, warn_if_hard_labels
from .translation import N_
from .validation import (
    Counts,
    Floats,
    Mask,
    Scores,
    check_aligned,
    check_column,
    check_lengths,
    check_probabilities,
    check_scored,
)

FEW_PATIENTS = 15  # in a class: the fewest at which the coverage was measured
# What a positive and what a negative row gets: a number, or one per distinct score.
ByClass = tuple[Any, Any]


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

    @property
    def fewest_patients(self) -> int:
        """The number of patients in the class that has fewer."""
        return int(np.count_nonzero(self.sizes, axis=1).min())

    def mirrored(self) -> Self:
        """As `Tally.mirrored`."""
        place = len(self.tally.scores) - 1 - self.place[::-1]
        rows = self.patient[::-1], ~self.positive[::-1], place
        return type(self)(self.tally.mirrored(), *rows)

    def sums(self, values: ByClass) -> Floats:
        """Each patient's sum over the positive rows, and over the negative rows."""
        by_class = (np.broadcast_to(v, self.tally.scores.shape) for v in values)
        return self._add_up(np.where(self.positive, *(v[self.place] for v in by_class)))

    def _add_up(self, values: Floats | None) -> Floats:
        slots = 2 * self.patient + ~self.positive
        sums = np.bincount(slots, values, 2 * self.patient.max() + 2).reshape(-1, 2)
        return np.ascontiguousarray(sums.T, dtype=float)

    def design_effect(
        self, influence: ByClass, level: float, counted: ByClass | None = None
    ) -> float:
        """What to divide the counts by. ``counted`` marks the rows of a denominator."""
        sizes = (self.sizes if counted is None else self.sums(counted)).sum(axis=0)
        n = self.fewest_patients if counted is None else int(np.count_nonzero(sizes))
        clustered = np.sum(self.sums(influence).sum(axis=0) ** 2)
        squares = influence[0] ** 2, influence[1] ** 2
        moments = (
            self.tally.total(squares),
            self.tally.total((squares[0] ** 2, squares[1] ** 2)),
        )
        return float(_design_effect(clustered, *moments, sizes, n, level))

    def design_effects_of_sensitivity(self, tp: Counts, level: float) -> Floats:
        """`design_effect` at many thresholds at once, each given by its TP."""
        patient, sizes = self.patient[self.positive][::-1], self.sizes[0]
        # Lower the threshold a row at a time. A patient with x of m rows above it adds
        # (x - rate * m) ** 2, and one more row raises x ** 2 by 2 x + 1.
        earlier = np.empty(len(patient))
        by_patient = np.argsort(patient, kind="stable")
        starts = (np.cumsum(sizes) - sizes)[patient[by_patient]]
        earlier[by_patient] = np.arange(len(patient)) - starts
        squares = np.r_[0, np.cumsum(2 * earlier + 1)][tp]
        products = np.r_[0, np.cumsum(sizes[patient])][tp]
        rate, n = tp / len(patient), int(np.count_nonzero(sizes))
        clustered = squares - 2 * rate * products + rate**2 * (sizes @ sizes)
        moments = tp * (1 - rate), tp * (1 - rate) * (1 - 3 * rate * (1 - rate))
        return _design_effect(clustered, *moments, sizes, n, level)

    def obuchowski_variance(self, pairs: Floats) -> float:
        """The variance of an AUC, from the `sums` of its pairs in order.

        With one row per patient it is DeLong's. NaN if a class has only one patient.
        """
        if self.fewest_patients < 2:
            return math.nan
        rows, n = self.sizes.sum(axis=1), np.count_nonzero(self.sizes, axis=1)
        centred = pairs - self.sizes * (pairs.sum(axis=1) / rows)[:, np.newaxis]
        within = (centred**2).sum(axis=1) @ (n / (n - 1))
        between = centred[0] @ centred[1] * pairs.shape[1] / (pairs.shape[1] - 1)
        return max(float(within + 2 * between), 0) / float(rows.prod()) ** 2

    def resample(self, n: int, rng: np.random.Generator) -> Iterator[Tally]:
        """Draw whole patients, among those with the same classes of rows."""
        kind = (self.sizes[0] > 0) + 2 * (self.sizes[1] > 0)
        strata = [np.flatnonzero(kind == k) for k in np.unique(kind)]
        for _resample in range(n):
            drawn = np.concatenate([s[rng.integers(0, len(s), len(s))] for s in strata])
            copies = np.bincount(drawn, minlength=len(kind))[self.patient]
            yield _tally_of_places(self.tally.scores, self.place, self.positive, copies)


def _design_effect(
    clustered: Any, squares: Any, fourths: Any, sizes: Floats, n: int, level: float
) -> Floats:
    """From the sums of the rows' squared influences and of their fourth powers."""
    freedom = max(n - 1, 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        worst = sizes @ sizes / sizes.sum()  # if a patient's rows were all copies
        measured = np.where(fourths > 0, np.divide(clustered, squares), 0) * n / freedom
        evidence = np.where(fourths > 0, np.divide(squares**2, fourths), 0)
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
    import pandas as pd

    check_aligned(**given, groups=groups)
    patient, _names = pd.factorize(check_column(groups, "groups"))
    check_lengths(y_true=positive, groups=patient)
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
