"""Warn where the other columns show that the rows are not one fair test set."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from helpers.cautions import Caution
from helpers.validation import Counts

from ..text.options import Option
from . import names
from .cautions import caution
from .columns import Column
from .follow_up import find_follow_up
from .independence import (
    count_distinct,
    id_codes,
    in_blocks,
    is_stacked,
    key_words,
    repeating_ids,
)
from .labels import Labels
from .layout import Table
from .messages import listed
from .training import in_whole, shares_patients, training_values


@dataclass(frozen=True)
class Design:
    """The columns beside the labels and scores, and what the options say of them."""

    others: list[Column]
    truth: Column
    labels: Labels
    where: dict[str, list[str]]
    by: Column | None
    cluster: Column | None
    whole: Table  # with the rows that `where` left out

    def cautions(self) -> Iterator[Caution]:
        """Each names an option that can be added to those already given or advised."""
        free, where = self.by is None, self.where  # `by` takes only one column
        for column in self.others:
            if column is not self.by and (training := self.training_values(column)):
                rest = [v for v in column.distinct[1] if v not in training]
                option = column.option("by")
                if not rest:  # `where` may have left out all the others
                    everything = in_whole(column, self.whole).distinct[1]
                    rest, free = [v for v in everything if v not in training], False
                if rest and not free:
                    where = where | {column.name: rest}
                    option = Option("where", where)
                yield caution("training_rows", column, option, values=listed(training))
                free = False
                break
        yield from self._patients_left_out()
        if key := self._stack_key:
            one, other = (
                Option("where", where | {key.name: [value]})
                for value in key.spellings[:2]
            )
            option, times = key.option("by") if free else one, len(key.encoded[1])
            yield caution(
                "stacked_rows", key, option, times=times, where=one if free else other
            )
        for column in filter(self._still_repeats, self._id_columns):
            ids = id_codes(column)
            sizes = {"rows": len(ids), "patients": count_distinct(ids)}
            yield caution(
                "repeated_patients", column, column.option("cluster"), **sizes
            )
            break
        if time := find_follow_up(self.others, self.truth, self.labels):
            yield caution("censored_outcome", time, Option("label"))

    def training_values(self, column: Column) -> tuple[str, ...]:
        """The kept values that mark training rows, judged among all the file's."""
        marked = training_values(in_whole(column, self.whole))
        return tuple(value for value in marked if value in column.distinct[1])

    def _patients_left_out(self) -> Iterator[Caution]:
        named = [c for c in self.others if names.is_patient(c.header)]
        patients = [self.cluster] if self.cluster else [*named, *self._id_columns][:1]
        splits = [column for column in self.others if column.name in self.where]
        for split, patient in product(splits, patients):
            if shares_patients(split, patient, self.truth, self.others, self.whole):
                yield caution("shared_patients", patient, None)
                return

    @property
    def by_shares_samples(self) -> bool:
        ids, subsets = self._ids, self._subsets
        if ids is not None and count_distinct(ids, subsets) > count_distinct(ids):
            return True
        return bool(self.by and self._is_stacked(self.by, np.arange(len(subsets))))

    @cached_property
    def _id_columns(self) -> list[Column]:
        return repeating_ids(self.others, self.labels.positive)

    @cached_property
    def _ids(self) -> Counts | None:
        columns = [self.cluster] if self.cluster else self._id_columns
        return id_codes(columns[0]) if columns else None

    @cached_property
    def _subsets(self) -> Counts:
        rows = len(self.labels.positive)
        return self.by.encoded[0] if self.by else np.zeros(rows, dtype=np.int64)

    def _is_stacked(self, key: Column, rows: Counts) -> bool:
        unique = not self._id_columns and any(
            names.is_id(c.header) and len(set(c.sample)) == len(c.sample) > 0
            for c in self.others
        )
        return is_stacked(key, rows, self.labels.positive, self._ids, unique)

    @cached_property
    def _stack_key(self) -> Column | None:
        """The column that tells apart several predictions of the same samples."""
        taken = [self.by, self.cluster, *self._id_columns]
        keys = [column for column in self.others if column not in taken]
        rows = np.flatnonzero(self._subsets == np.bincount(self._subsets).argmax())
        for key in sorted(keys, key=lambda key: not key.words & names.MODEL):
            if not self._is_stacked(key, rows):
                continue
            words = key_words(key)
            if words & names.MODEL or self._ids is None:
                return key
            # Visits and repeats are rows of one patient, which `cluster` allows for.
            # Rows that take turns under another name may be models or visits.
            if words & names.REPEAT:
                stacked = self.cluster is None
            else:
                is_sure = in_blocks(key.distinct[0][rows]) or self.cluster is None
                stacked = is_sure and not words & names.VISIT
            if stacked:
                return key
        return None

    def _still_repeats(self, column: Column) -> bool:
        ids, is_patient = id_codes(column), names.is_patient(column.header)
        if self.cluster:  # mended, unless the clusters are smaller than a patient
            is_split = count_distinct(ids, id_codes(self.cluster)) > count_distinct(ids)
            return is_patient and is_split
        stack = [self._stack_key.distinct[0]] if self._stack_key else []
        repeats = count_distinct(ids, self._subsets, *stack) < len(ids)
        return repeats and (is_patient or not stack)
