"""What a report knows, apart from how it is shown."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from helpers.cautions import Caution
from helpers.comparison import AucComparison
from helpers.confusion import ConfusionCounts
from helpers.interval import Interval
from helpers.ranking import Tally
from helpers.resampling import Seed
from helpers.validation import Counts, Mask, Scores


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The user's choices, checked. `evaluate` describes them."""

    thresholds: dict[str, float]  # of the models that were given one
    threshold_from: str | None
    lower_is_positive: tuple[str, ...]  # the names of those models
    prevalence: float | None
    probabilities: bool | None
    auc_method: str
    confidence_level: float
    n_resamples: int
    random_state: Seed

    @property
    def undefined(self) -> Interval:
        return self.bare(math.nan)

    def bare(self, estimate: float) -> Interval:
        """An estimate that has no limits."""
        return Interval(estimate, math.nan, math.nan, "none", self.confidence_level)

    @property
    def seed(self) -> int | None:
        """The seed, if the user gave one that can be written down."""
        state = self.random_state
        return int(state) if isinstance(state, int | np.integer) else None


@dataclass(frozen=True, kw_only=True)
class Source:
    """Where the samples came from. Arrays have no path."""

    pos_label: str
    neg_label: str
    path: Path | None = None
    jobs: dict[str, tuple[str, ...]] = field(default_factory=dict)  # columns' names
    # Columns of a table whose names do not say that they hold a model's predictions.
    markers: tuple[str, ...] = ()
    label_column: str | None = None
    cluster_column: str | None = None
    n_dropped: int = 0
    n_excluded: int = 0
    n_skipped: int = 0  # lines that hold no sample, such as titles and totals
    notes: tuple[str, ...] = ()
    cautions: tuple[Caution, ...] = ()  # the reader's: each puts all results in doubt


@dataclass(frozen=True)
class Samples:
    """Checked rows: their classes, each model's scores, and their patients."""

    positive: Mask
    scores: dict[str, Scores]  # in the user's own units
    groups: Counts | None
    folds: Counts | None = None  # if the scores are cross-validated
    repeats: Counts | None = None
    # What the user calls each patient and fold, under "groups" and "folds".
    names: dict[str, list[Any]] = field(default_factory=dict)
    ids_may_name_samples: bool = False  # as caret's rowIndex does

    def only(self, rows: Mask) -> Self:
        scores = {name: values[rows] for name, values in self.scores.items()}
        design = self.groups, self.folds, self.repeats
        groups, folds, repeats = (None if c is None else c[rows] for c in design)
        return replace(
            self,
            positive=self.positive[rows],
            scores=scores,
            groups=groups,
            folds=folds,
            repeats=repeats,
        )

    @cached_property
    def _first_repeat(self) -> Mask | slice:
        """The rows that hold each sample once."""
        return slice(None) if self.repeats is None else self.repeats == self.repeats[0]

    @cached_property
    def n(self) -> int:
        return len(self.positive[self._first_repeat])

    @cached_property
    def n_positive(self) -> int:
        return int(self.positive[self._first_repeat].sum())

    @property
    def n_negative(self) -> int:
        return self.n - self.n_positive

    @property
    def prevalence(self) -> float:
        return self.n_positive / self.n

    @property
    def has_both_classes(self) -> bool:
        return 0 < self.n_positive < self.n

    @cached_property
    def n_patients(self) -> int | None:
        if self.groups is None:
            return None
        n_ids = len(np.unique(self.groups))
        return None if self.ids_may_name_samples and n_ids == self.n else n_ids

    @property
    def clustered(self) -> bool:
        """Whether some patient has several samples."""
        return self.n_patients not in (None, self.n)

    @property
    def cross_validated(self) -> bool:
        return self.folds is not None

    @property
    def n_repeats(self) -> int:
        return len(self.positive) // self.n

    @property
    def n_folds(self) -> int:
        assert self.folds is not None
        return len(np.unique(self.folds[self._first_repeat]))


@dataclass(frozen=True, kw_only=True)
class Split:
    """The subsets, such as cohorts, that the values of one column define."""

    column: str
    values: tuple[str, ...]
    codes: Counts  # each row's place in `values`
    training: tuple[str, ...]
    shares_samples: bool  # the reader saw the same samples under several values

    def rows(self, value: str) -> Mask:
        return np.asarray(self.codes == self.values.index(value))


@dataclass(frozen=True)
class Threshold:
    """A threshold in the user's own units."""

    value: float
    source: Literal["given", "default", "youden", "transferred", "only", "none"]
    text: str  # short, but with enough digits to classify every row alike


@dataclass(frozen=True)
class Notice:
    """A warning, with the model and the subset that it is about, if any."""

    caution: Caution
    model: str | None = None
    subset: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Model:
    """The results of one column of scores on one set of rows."""

    name: str
    subset: str | None
    samples: Samples
    lower_is_positive: bool
    are_probabilities: bool
    threshold: Threshold
    intervals: dict[str, Interval]  # those of `measures.MEASURES` that were computed
    counts: ConfusionCounts | None
    tally: Tally  # reversed, if need be, so that higher means positive
    band: pd.DataFrame | None  # the ROC curve, or the folds' mean curve
    risks: Scores | None  # of the positive class
    decision_curve: pd.DataFrame | None


@dataclass(frozen=True)
class Comparison:
    """The AUC of a minus that of b: two models `within` a subset, or the reverse."""

    a: str
    b: str
    within: str | None
    test: AucComparison
    pvalue_holm: float
    adjusted: bool  # whether its family holds other tests

    @property
    def difference(self) -> Interval:
        test = self.test
        # The code of the paired test is older than `test.method`, and is stored.
        method = "delong" if test.method == "paired delong" else test.method
        limits = test.low, test.high
        return Interval(test.difference, *limits, method, test.confidence_level)

    @property
    def ranked(self) -> tuple[str, str]:
        """The two names, with that of the higher AUC first."""
        return (self.a, self.b) if self.test.difference > 0 else (self.b, self.a)

    @property
    def is_clear(self) -> bool:
        """Whether the test, after Holm's adjustment, rejects equal AUCs."""
        return self.pvalue_holm < 1 - self.test.confidence_level


@dataclass(frozen=True, kw_only=True)
class Results:
    """Every model on one subset, or on all rows if there are no subsets."""

    subset: str | None
    training: bool
    samples: Samples
    prevalence: Interval
    models: list[Model]
    comparisons: list[Comparison]
    notices: list[Notice]


@dataclass(frozen=True, kw_only=True)
class Findings:
    """Everything in one report. No result is of two subsets together."""

    source: Source
    settings: Settings
    samples: Samples
    parts: list[Results]
    notices: list[Notice]
    split: Split | None = None
    subset_comparisons: list[Comparison] = field(default_factory=list)
    shared_pairs: list[tuple[str, str]] = field(default_factory=list)  # not independent

    @property
    def names(self) -> list[str]:
        return list(self.samples.scores)

    @property
    def several(self) -> bool:
        """Whether there are several models."""
        return len(self.samples.scores) > 1

    @property
    def models(self) -> list[Model]:
        """Each model in each part."""
        return [model for part in self.parts for model in part.models]

    @property
    def comparisons(self) -> list[Comparison]:
        """The tests between models, in all parts."""
        return [pair for part in self.parts for pair in part.comparisons]

    @property
    def held_out(self) -> list[Results]:
        """The parts that are not training rows. Only they lead to conclusions."""
        return [part for part in self.parts if not part.training]

    @property
    def held_out_comparisons(self) -> list[Comparison]:
        """The tests between two such parts."""
        subsets = {part.subset for part in self.held_out}
        return [pair for pair in self.subset_comparisons if {pair.a, pair.b} <= subsets]
