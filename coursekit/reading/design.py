"""Which columns hold the subsets, patients and folds: by option, or by a usual name."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from helpers.validation import Counts, Floats, Mask

from .columns import Column
from .grid import Texts
from .labels import Labels
from .layout import Table
from .names import Kind, training_values
from .patterns import combined, determines, repeat_the_labels

MOST_SUBSETS = 30  # the figures can tell this many apart
JOBS = ("by", "cluster", "folds", "repeats")
Options = Mapping[str, Any]  # keyword arguments of `read_predictions`
_FOLD = re.compile(r"[^\d-]*\d")
_FOLD_OF_REPEAT = re.compile(r"^Fold\d+\.(?=Rep\d+$)")  # caret's Fold1.Rep2


@dataclass(frozen=True)
class Design:
    """The rows to evaluate, and the jobs of their columns."""

    whole: Table  # with the rows that were left out
    columns: list[Column]
    named: dict[str, list[Column]]  # by an option, or as the labels or scores
    labels: Labels
    positive: Mask
    scores: list[Floats]
    options: Options

    @cached_property
    def free(self) -> list[Column]:
        """The columns that no option names. Two clusters may include the cohorts."""
        taken = {c for job in self.named if job != "cluster" for c in self.named[job]}
        if len(self.named["cluster"]) == 1:
            taken.update(self.named["cluster"])
        return [c for c in self.columns if c not in taken and c.sample]

    @cached_property
    def training(self) -> dict[Column, tuple[str, ...]]:
        """The values that mark training rows in the whole file, by column."""
        found = {}
        for column in self.named["by"] + self.free:
            if not column.is_numeric or column.is_two_class:
                values = self.in_whole(column).values[: 2 * MOST_SUBSETS]
                found[column] = training_values(values, column.header)
        return {column: values for column, values in found.items() if values}

    def training_rows(self, column: Column) -> tuple[str, ...]:
        """Those of them that these rows have."""
        return tuple(v for v in self.training.get(column, ()) if v in column.values)

    def held_out_rows(self, column: Column) -> list[str]:
        """The column's other values."""
        return [v for v in column.values if v not in self.training.get(column, ())]

    def in_whole(self, column: Column) -> Column:
        is_whole = len(column.table.rows) == len(self.whole.rows)
        return column if is_whole else replace(column, table=self.whole)

    def of_kind(self, kind: Kind) -> list[Column]:
        return [c for c in self.free if c.kind is kind and len(c.spellings) > 1]

    @cached_property
    def patient_columns(self) -> list[Column]:
        """But not a "donor" that is living or deceased."""
        named = self.of_kind(Kind.PATIENT)
        return [c for c in named if not c.classes or re.search(r"\d", c.sample[0])]

    @cached_property
    def jobs(self) -> dict[str, list[Column]]:
        """The columns that do each job. An option overrides a usual name."""
        jobs = dict(self.named)

        def assign(job: str, usual: Iterable[Column]) -> None:
            jobs[job] = jobs[job] or [c for c in usual if not c.missing.any()][:1]

        training = [c for c in self.free if self.training_rows(c)]
        cohorts = training or self.of_kind(Kind.COHORT)
        assign("by", (c for c in cohorts if len(c.values) <= MOST_SUBSETS))
        samples = self.of_kind(Kind.SAMPLE)
        ids = (c for c in samples if c.repeats and determines(c.codes, self.positive))
        assign("cluster", (c for c in self.patient_columns or ids if c.repeats))
        # Beside training rows, or a fold such as -1, some rows were in no fold.
        folds = [] if training else self.of_kind(Kind.FOLD)
        folds = [c for c in folds if all(map(_FOLD.match, c.values))]
        # Nor are they folds if each fold's model scored the same test set.
        assign(
            "folds", (c for c in folds if not repeat_the_labels(c.codes, self.positive))
        )
        if jobs["folds"]:
            both = [c for c in jobs["folds"] if _FOLD_OF_REPEAT.match(c.values[0])]
            assign("repeats", both or self.of_kind(Kind.REPEAT))
        return jobs

    @cached_property
    def unused(self) -> list[Column]:
        used = {column for columns in self.jobs.values() for column in columns}
        return [column for column in self.free if column not in used]

    @property
    def by(self) -> Column | None:
        return next(iter(self.jobs["by"]), None)

    @cached_property
    def patients(self) -> Counts | None:
        """A code for each row's patient, if any column names them."""
        columns = self.jobs["cluster"] or [
            c for c in self.patient_columns if not c.repeats
        ]
        return combined(*(column.codes for column in columns)) if columns else None

    def texts(self, job: str) -> Texts | None:
        """Each row's subset, patient, fold or repeat."""
        joined = None
        for column in self.jobs[job]:
            codes, values = column.codes, column.values
            if job == "by":  # in the first of its spellings
                codes, values = column.encoded[0], [*column.encoded[1].values()]
            elif job == "repeats":
                values = [_FOLD_OF_REPEAT.sub("", value) for value in values]
            texts = np.array(values, dtype=object)[codes]
            joined = texts if joined is None else joined + " / " + texts
        return joined
