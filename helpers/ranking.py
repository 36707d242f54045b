"""Sort the scores once. The ROC curve, its area and its resamples need only counts."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .cautions import warn
from .translation import N_
from .validation import Counts, Floats, Mask, Scores, check_scored, match_precision

# What a positive and what a negative row gets: a number, or one per distinct score.
ByClass = tuple[Any, Any]


@dataclass(frozen=True)
class Tally:
    """How many positives and negatives have each distinct score, lowest first."""

    scores: Scores
    positives: Counts
    negatives: Counts

    @classmethod
    def of(cls, positive: Mask, scores: Scores) -> Self:
        """Tally checked inputs. Only exactly equal scores are tied."""
        distinct, totals = np.unique(scores, return_counts=True)
        # Looking up sorted values is several times faster than an argsort of all rows.
        places = np.searchsorted(distinct, np.sort(scores[positive]))
        positives = np.bincount(places, minlength=len(distinct))
        return cls(distinct, positives, totals - positives)

    @cached_property
    def n_positives(self) -> int:
        return int(self.positives.sum())

    @cached_property
    def n_negatives(self) -> int:
        return int(self.negatives.sum())

    @property
    def n_rows(self) -> int:
        return self.n_positives + self.n_negatives

    @property
    def auc(self) -> float:
        """The proportion of positive-negative pairs in order; a tie is half."""
        wins = float(np.sum(self.positives * count_below(self.negatives)))
        return wins / (self.n_positives * self.n_negatives)

    @property
    def average_precision(self) -> float:
        """The mean, over the positives, of the PPV with that score as threshold."""
        fp, tp = self.roc()
        return float(np.sum(np.diff(tp) * (tp[1:] / (tp + fp)[1:])) / tp[-1])

    def total(self, values: ByClass) -> float:
        """The sum over rows, of what a positive and a negative get at each score."""
        of_positives, of_negatives = values
        sums = self.positives * of_positives + self.negatives * of_negatives
        return float(np.sum(sums))

    def sum_of_squares(self, values: ByClass) -> float:
        """The `total` of the squared values."""
        of_positives, of_negatives = values
        return self.total((of_positives**2, of_negatives**2))

    def pairs_in_order(self) -> tuple[Floats, Floats]:
        """At each score, the pairs that a positive and that a negative put in order."""
        above = self.n_positives - count_below(self.positives)
        return count_below(self.negatives), above

    def merged(self, starts: Counts) -> Self:
        """Tie the scores from each start up to the next. The first start must be 0."""
        positives = np.add.reduceat(self.positives, starts)
        negatives = np.add.reduceat(self.negatives, starts)
        return type(self)(self.scores[starts], positives, negatives)

    def mirrored(self) -> Self:
        """The classes swapped and the order reversed: specificity as sensitivity."""
        return type(self)(self.scores[::-1], self.negatives[::-1], self.positives[::-1])

    def roc(self) -> tuple[Counts, Counts]:
        """FP and TP at each point of the curve, from no positive predictions to all."""
        return (
            np.concatenate([[0], np.cumsum(self.negatives[::-1])]),
            np.concatenate([[0], np.cumsum(self.positives[::-1])]),
        )

    def at_each_score(self) -> tuple[Counts, Counts]:
        """FP and TP with each score as the threshold, lowest first."""
        fp, tp = self.roc()
        return fp[1:][::-1], tp[1:][::-1]

    def places_of(self, thresholds: ArrayLike) -> Counts:
        """The place of the lowest score that reaches each threshold."""
        cuts = match_precision(thresholds, self.scores)
        places = np.searchsorted(self.scores, cuts)
        if self.scores.dtype != np.float64:
            return places
        # np.arange gives 0.07000000000000001 for 0.07, which a score of 0.07 reaches.
        meant = np.reshape([float(f"{cut:.14g}") for cut in cuts.flat], cuts.shape)
        is_a_score = self.scores.take(places, mode="clip") == cuts
        below = self.scores.take(places - 1, mode="clip")
        below_reaches_it = (below == meant) & (below < cuts) & ~is_a_score
        return np.where(below_reaches_it, places - 1, places)

    def counts_at(self, thresholds: ArrayLike) -> tuple[Counts, Counts]:
        """FP and TP when ``score >= threshold`` is a positive prediction."""
        points = len(self.scores) - self.places_of(thresholds)
        fp, tp = self.roc()
        return fp[points], tp[points]


def count_below(counts: Counts) -> Floats:
    """How many of the counted samples lie below each score, with a tie as half."""
    return np.asarray(np.cumsum(counts, axis=-1) - 0.5 * counts)


def tally_scores(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Hashable | None
) -> Tally:
    """Check a user's labels and scores, and tally them."""
    tally = Tally.of(*check_scored(y_true, y_score, pos_label))
    warn_if_hard_labels(tally, "y_score")
    return tally


def warn_if_hard_labels(tally: Tally, name: str) -> None:
    """Warn when the scores are too coarse to have come from ``predict_proba``."""
    if len(tally.scores) <= 2:
        text = N_(
            "{name} has only {n} distinct value(s), so the scores look like predicted "
            "labels, which give no real ROC curve. Pass predict_proba(X)[:, 1] or "
            "decision_function(X), not predict(X)."
        )
        warn("hard_labels", text, name=name, n=len(tally.scores))
