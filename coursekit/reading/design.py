"""Which columns hold the subsets, patients and folds: by option, or by a usual name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import product
from typing import Any, Self

import numpy as np

from helpers.validation import Counts, Floats, Mask

from . import names
from .columns import FEW, Column, find_column
from .grid import Texts
from .labels import Labels
from .patterns import combined, count_distinct, determines, is_stacked, passes
from .selection import as_list, matching_rows

MOST_SUBSETS = 30  # the figures can tell this many apart
JOBS = ("by", "cluster", "folds", "repeats")
Options = Mapping[str, Any]  # keyword arguments of `read_predictions`

# As caret and tidymodels write them.
_FOLD = re.compile(r"Fold\d+(?:\.(Rep\d+))?")
_REPEAT = re.compile(r"Repeat\d+")


def with_answer(options: Options, answer: Options) -> dict[str, Any]:
    """An answer adds to `ignore` and `where`, and replaces any other option."""
    merged = {**options, **answer}
    if "ignore" in answer:
        merged["ignore"] = [*as_list(options.get("ignore")), *answer["ignore"]]
    if "where" in answer:
        merged["where"] = {**options.get("where", {}), **answer["where"]}
    return merged


def gaps_in(column: Column, job: str) -> Mask:
    # "NA" and "None" can be the names of subgroups.
    return column.cells == "" if job == "by" else column.missing


@dataclass(frozen=True)
class Design:
    """The rows to evaluate, and the jobs of the columns beside labels and scores.

    The columns cover the whole file, since rows that were left out can matter too.
    """

    columns: list[Column]
    truth: Column
    labels: Labels
    rows: Counts  # their places in the columns
    positive: Mask  # one for each of `rows`, as are the scores
    scores: dict[Column, Floats]
    options: Options

    def answered(self, answer: Options) -> Self:
        """The design that these further options would give."""
        design = replace(self, options=with_answer(self.options, answer))
        keep = np.ones(len(self.rows), dtype=bool)
        for name, values in answer.get("where", {}).items():
            column = find_column(self.columns, name, "where")
            keep &= matching_rows(column, values)[self.rows]
        if answer.get("drop_missing"):
            for job in JOBS:
                for column in design.named(job):
                    keep &= ~gaps_in(column, job)[self.rows]
        scores = {column: values[keep] for column, values in self.scores.items()}
        rows, positive = self.rows[keep], self.positive[keep]
        return replace(design, rows=rows, positive=positive, scores=scores)

    def named(self, option: str) -> list[Column]:
        """The columns that the user gave to an option."""
        wanted = as_list(self.options.get(option))
        return [find_column(self.columns, name, option) for name in wanted]

    @property
    def first_scores(self) -> Floats:
        return next(iter(self.scores.values()))

    def codes(self, column: Column) -> Counts:
        return column.distinct[0][self.rows]

    def values(self, column: Column) -> list[str]:
        """The different values in these rows, in the order of the file."""
        return list(column.distinct[1][np.bincount(self.codes(column)).nonzero()])

    def is_complete(self, column: Column) -> bool:
        return not column.missing[self.rows].any()

    def has_repeats(self, column: Column) -> bool:
        present = self.codes(column)[~column.missing[self.rows]]
        return count_distinct(present) < len(present)

    def training_values(self, column: Column) -> list[str]:
        """The values in these rows that mark training rows, judged among the file's."""
        marked = column.training_values
        return [v for v in self.values(column) if v in marked] if marked else []

    @cached_property
    def unnamed(self) -> list[Column]:
        """The columns that no option gives a job, and that are not ignored."""
        jobs = ["label", "score", "confidence_of", "by", "folds", "repeats", "ignore"]
        if len(self.named("cluster")) == 1:  # of two, one still holds the cohorts
            jobs.append("cluster")
        taken = {column.position for job in jobs for column in self.named(job)}
        return [c for c in self.columns if c.position not in taken and c.sample]

    @cached_property
    def unused(self) -> list[Column]:
        used = self.by, *self.cluster, self.folds, self.repeats
        return [column for column in self.unnamed if column not in used]

    @cached_property
    def by(self) -> Column | None:
        training = [c for c in self.unnamed if self.training_values(c)]
        cohorts = [c for c in self.unnamed if names.is_cohort(c.header)]
        cohorts = [c for c in cohorts if c not in self.fold_columns]
        usual = (
            column
            for column in training or cohorts
            if (training or len(self.values(column)) > 1)
            and len(self.values(column)) <= MOST_SUBSETS
            and self.is_complete(column)
        )
        return next(iter(self.named("by") or usual), None)

    @cached_property
    def id_columns(self) -> list[Column]:
        """The columns whose names say that they hold patients."""
        return [
            column
            for column in self.unnamed
            if names.is_patient(column.header)
            # A "donor" may be living or deceased.
            and (len(column.spellings) > FEW or re.search(r"\d", column.sample[0]))
        ]

    @cached_property
    def cluster(self) -> list[Column]:
        """The columns that together name each row's patient."""
        samples = (
            column
            for column in self.unnamed
            if names.is_sample(column.header)
            and not _FOLD.match(column.sample[0])
            and not _REPEAT.match(column.sample[0])
            and self.has_repeats(column)
            and determines(self.codes(column), self.positive)
        )
        usual = [
            column
            for column in self.id_columns or samples
            if self.has_repeats(column) and self.is_complete(column)
        ]
        return self.named("cluster") or usual[:1]

    @cached_property
    def patients(self) -> Counts | None:
        return combined(*map(self.codes, self.cluster)) if self.cluster else None

    @property
    def knows_patients(self) -> bool:
        """Whether some column names the patients, even if each has only one row."""
        return bool(self.cluster) or not all(map(self.has_repeats, self.id_columns))

    @cached_property
    def fold_columns(self) -> list[Column]:
        return [
            column
            for column in self.unnamed
            if names.is_fold(column.header)
            or _FOLD.fullmatch(column.sample[0])
            # Two or three splits are the training and test sets.
            or (
                column.words == {"split"}
                and column.is_numeric
                and len(column.spellings) > 3
            )
        ]

    @cached_property
    def repeat_columns(self) -> list[Column]:
        return [
            column
            for column in self.unnamed
            if names.is_repeat(column.header) or _REPEAT.fullmatch(column.sample[0])
        ]

    @cached_property
    def folds(self) -> Column | None:
        has_training = any(map(self.training_values, self.unnamed + self.named("by")))
        usual = (
            column
            for column in ([] if has_training else self.fold_columns)
            if len(self.values(column)) > 1
            # A fold called "test" or -1 stands for rows that were in none.
            and all(re.match(r"[^\d-]*\d", value) for value in self.values(column))
            and not self.is_stacked(column)
        )
        return next(iter(self.named("folds") or usual), None)

    @cached_property
    def repeats(self) -> Column | None:
        if self.folds and not self.named("repeats"):
            if all(map(_repeat_in, self.values(self.folds))):
                return self.folds
            return next(filter(self.is_complete, self.repeat_columns), None)
        return next(iter(self.named("repeats")), None)

    def texts(self, column: Column) -> Texts:
        return column.distinct[1][self.codes(column)]

    @property
    def subset_texts(self) -> Texts | None:
        """Each row's subset, in the first of its spellings."""
        if self.by is None:
            return None
        codes, spellings = self.by.encoded
        return np.array([*spellings.values()], dtype=object)[codes[self.rows]]

    @property
    def patient_texts(self) -> Texts | None:
        parts = [self.texts(column) for column in self.cluster]
        return reduce(lambda a, b: a + " / " + b, parts) if parts else None

    @property
    def repeat_texts(self) -> Texts | None:
        """Each row's repeat, which is Rep2 for caret's Fold1.Rep2."""
        if self.repeats is None:
            if self.folds is None or self.patients is None:
                return None
            found = passes(self.codes(self.folds), self.patients)
            return None if found is None else (found + 1).astype(str)
        repeats = [_repeat_in(text) or text for text in self.repeats.distinct[1]]
        return np.array(repeats, dtype=object)[self.codes(self.repeats)]

    @property
    def jobs(self) -> dict[str, tuple[str, ...]]:
        """The names of the columns that do each job."""
        jobs: dict[str, Sequence[Column | None]] = {
            "label": [self.truth],
            "score": [*self.scores],
            "by": [self.by],
            "cluster": self.cluster,
            "folds": [self.folds],
            "repeats": [self.repeats],
            "ignore": self.named("ignore"),
        }
        found = {job: tuple(c.name for c in jobs[job] if c) for job in jobs}
        return {job: columns for job, columns in found.items() if columns}

    def is_stacked(self, column: Column) -> bool:
        """Whether the same samples seem to stand under each value of the column."""
        if self.knows_patients and not self.cluster:
            return False
        return is_stacked(self.codes(column), self.positive, self.patients)

    @property
    def by_shares_samples(self) -> bool:
        if self.by is None:
            return False
        if self.patients is not None:
            return not determines(self.patients, self.codes(self.by))
        is_named = bool(self.by.words & names.RERUN) and not self.knows_patients
        return is_named or self.is_stacked(self.by)

    def patients_left_out(self) -> tuple[Column, Column, Counts] | None:
        """If patients also have training rows that `where` left out, where to see it.

        That is the column of sets, the column of patients, and both kinds of row.
        """
        splits = [c for c in self.columns if c.name in self.options["where"]]
        # In cross-validation, every patient is a training patient of the other folds.
        runs = [*self.fold_columns, *self.repeat_columns]
        runs += self.named("folds") + self.named("repeats")
        for split, patient in product(splits, self.cluster[-1:] or self.id_columns[:1]):
            if not split.training_values or self.training_values(split):
                continue
            codes, texts = split.distinct
            kept = np.isin(np.arange(len(codes)), self.rows)
            training = np.isin(texts, split.training_values)[codes]
            rows = np.flatnonzero((kept | training) & ~patient.missing)
            keys = [c.distinct[0][rows] for c in (patient, *self.cluster, *runs)]
            if len(rows) and not determines(combined(*keys), kept[rows]):
                return split, patient, rows
        return None


def _repeat_in(fold: str) -> str | None:
    match = _FOLD.fullmatch(fold)
    return match[1] if match else None
