"""What a report knows, apart from how it is shown."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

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

    def only(self, rows: Mask) -> Self:
        scores = {name: values[rows] for name, values in self.scores.items()}
        design = self.groups, self.folds, self.repeats
        kept = (None if column is None else column[rows] for column in design)
        return type(self)(self.positive[rows], scores, *kept)

    @property
    def n(self) -> int:
        return len(self.positive)

    @cached_property
    def n_positive(self) -> int:
        return int(self.positive.sum())

    @property
    def n_negative(self) -> int:
        return self.n - self.n_positive

    @property
    def has_both_classes(self) -> bool:
        return 0 < self.n_positive < self.n

    @cached_property
    def patients(self) -> Counts | None:
        return None if self.groups is None else np.unique(self.groups)

    @property
    def n_patients(self) -> int | None:
        return None if self.patients is None else len(self.patients)

    @property
    def clustered(self) -> bool:
        """Whether some patient has several rows."""
        return self.n_patients not in (None, self.n)


@dataclass(frozen=True, kw_only=True)
class Split:
    """The subsets, such as cohorts, that the values of one column define."""

    column: str
    values: tuple[str, ...]
    codes: Counts  # each row's place in `values`
    training: tuple[str, ...]
    shares_samples: bool  # the reader saw the same samples under several values

    def rows(self, *values: str) -> Mask:
        return np.isin(self.codes, [self.values.index(value) for value in values])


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


@dataclass(frozen=True, kw_only=True)
class Risks:
    """What can be said only of probabilities."""

    values: Scores  # of the positive class
    intercept: Interval
    slope: Interval

    observed_expected: Interval
    brier: Interval
    brier_baseline: float  # of giving everyone the prevalence as their risk
    net_benefit: pd.DataFrame


@dataclass(frozen=True, kw_only=True)
class Model:
    """The results of one column of scores. With one class, most are undefined."""

    name: str
    lower_is_positive: bool
    are_probabilities: bool
    tally: Tally  # reversed, if need be, so that higher means positive
    auc: Interval
    average_precision: Interval
    band: pd.DataFrame | None
    threshold: Threshold
    counts: ConfusionCounts | None
    at_threshold: dict[str, Interval]
    corrected: dict[str, Interval]  # for optimism; empty unless Youden's threshold
    at_prevalence: dict[str, Interval]
    risks: Risks | None


@dataclass(frozen=True)
class Comparison:
    """The AUC of a minus that of b: two models, or one `model` in two subsets."""

    a: str
    b: str
    test: AucComparison
    pvalue_holm: float
    model: str | None = None

    @property
    def difference(self) -> Interval:
        test = self.test
        # The code of the paired test is older than `test.method`, and is stored.
        method = "delong" if test.method == "paired delong" else test.method
        limits = test.low, test.high
        return Interval(test.difference, *limits, method, test.confidence_level)


@dataclass(frozen=True, kw_only=True)
class Results:
    """Every model on one set of rows."""

    samples: Samples
    values: tuple[str, ...]  # the subsets that these rows make up, if any
    training: bool
    prevalence: Interval
    models: list[Model]
    comparisons: list[Comparison]
    notices: list[Notice]


@dataclass(frozen=True, kw_only=True)
class Findings:
    """Everything in one report."""

    source: Source
    settings: Settings
    samples: Samples
    overall: Results | None  # of the rows that may be pooled, if there are any
    notices: list[Notice]
    split: Split | None = None
    subsets: list[Results] = field(default_factory=list)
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
    def parts(self) -> list[Results]:
        """The subsets, or all rows as the only part."""
        return self.subsets or ([self.overall] if self.overall else [])

    @property
    def pooled(self) -> Results | None:
        """The results of several subsets taken together."""
        overall = self.overall
        return overall if overall and len(overall.values) > 1 else None
