"""A table's columns, and what the name and the cells of each one suggest."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from helpers.translation import _
from helpers.validation import Counts, Floats, Mask

from ..text.options import Option, pastes_anywhere
from .cells import (
    CLASS_WORDS,
    MISSING,
    is_fraction,
    is_missing,
    is_number,
    known_pair,
    label_key,
    normalised,
    rough_number,
)
from .grid import Texts
from .layout import SAMPLE_ROWS, Table
from .messages import listed, quoted, refusal
from .names import EITHER_CLASS, Kind, Role, is_standard, kind_of, role_of, words_in

FEW = 10  # a column with more different values than this holds no labels


@dataclass(frozen=True, eq=False)
class Column:
    """One column. Most properties look only at a sample of its cells."""

    table: Table
    position: int
    name: str  # the header's text, made unique

    @property
    def header(self) -> str:
        return self.table.header[self.position]

    @property
    def cells(self) -> Texts:
        return self.table.column(self.position)

    def __str__(self) -> str:
        return quoted(self.name)

    def note(self, message: str, /, **fields: object) -> None:
        """Here and in `refusal`, the message has the column's {name}."""
        self.table.grid.note(message, name=self, **fields)

    def refusal(self, message: str, /, **fields: object) -> ValueError:
        return refusal(message, name=self, **fields)

    @property
    def reference(self) -> str | int:
        """The column's name, or its number if the name would not survive pasting."""
        can_paste = self.header and pastes_anywhere(self.name)
        return self.name if can_paste else self.position + 1

    def option(self, name: str) -> Option:
        return Option(name, self.reference)

    @cached_property
    def words(self) -> frozenset[str]:
        return words_in(self.header)

    @property
    def is_standard(self) -> bool:
        return is_standard(self.header)

    @cached_property
    def role(self) -> Role:
        return Role.OTHER if self.is_row_number else role_of(self.header)

    @cached_property
    def kind(self) -> Kind:
        # tidymodels calls its folds and repeats "id" and "id2".
        if self.sample and (match := re.match(r"(Fold|Repeat)\d", self.sample[0])):
            return kind_of(match[1])
        return kind_of(self.header)

    @property
    def is_row_number(self) -> bool:
        """That of pandas, R or SAS. In lower case, "obs" is caret's observed class."""
        is_index = self.position == 0 and not self.header and any(self.table.header)
        is_named = (
            self.header in ("index", "Unnamed: 0", "Obs") and not self.is_two_class
        )
        return is_index or is_named

    @property
    def may_be_calls(self) -> bool:
        """Whether it is named like predicted classes, and holds classes."""
        is_vague = self.role is Role.LABEL and self.words <= EITHER_CLASS
        return (self.role is Role.PREDICTION or is_vague) and bool(self.classes)

    @cached_property
    def _distinct(self) -> tuple[Counts, list[str]]:
        codes, texts = pd.factorize(self.cells.astype(object))
        if not all(map(str.isascii, texts)):
            merged = pd.factorize(np.array([*map(_as_it_looks, texts)], dtype=object))[
                0
            ]
            codes, texts = merged[codes], texts[np.unique(merged, return_index=True)[1]]
        return codes.astype(np.int64), texts.tolist()

    @property
    def codes(self) -> Counts:
        """Each row's place in `values`."""
        return self._distinct[0]

    @property
    def values(self) -> list[str]:
        """The different cells, apart from those that differ only invisibly."""
        return self._distinct[1]

    @cached_property
    def missing(self) -> Mask:
        # Only a short text can mark a missing value, and ids may be a million.
        return np.array([len(v) < 10 and is_missing(v) for v in self.values])[
            self.codes
        ]

    def gaps(self, job: str) -> Mask:
        """The rows that lack a value for a job. "NA" can be the name of a subgroup."""
        return self.cells == "" if job == "by" else self.missing

    @cached_property
    def repeats(self) -> bool:
        """Whether any value occurs twice."""
        return bool(np.bincount(self.codes[~self.missing]).max(initial=0) > 1)

    @cached_property
    def numbers(self) -> Floats:
        """With NaN where a cell is no number."""
        return np.array([*map(rough_number, self.values)])[self.codes]

    @cached_property
    def encoded(self) -> tuple[Counts, dict[str, str]]:
        """One code for all spellings of a value; each code's key and first spelling."""
        merged, keys = pd.factorize(
            np.array([*map(label_key, self.values)], dtype=object)
        )
        spellings = (self.values[i] for i in np.unique(merged, return_index=True)[1])
        return merged[self.codes].astype(np.int64), dict(
            zip(keys, spellings, strict=True)
        )

    def rows_with(self, key: str) -> Mask:
        codes, keys = self.encoded
        return np.array([each == key for each in keys])[codes]

    @cached_property
    def sample(self) -> list[str]:
        """The first rows' cells, since rows may take turns, and some from all over."""
        rows = self.table.rows
        rows = np.union1d(rows[:100], rows[:: len(rows) // SAMPLE_ROWS + 1])
        cells = self.table.grid.column(rows, self.position).tolist()
        return [cell for cell in cells if not is_missing(cell)]

    @cached_property
    def spellings(self) -> set[str]:
        return set(self.sample)

    @cached_property
    def classes(self) -> set[str]:
        """The different labels in the column, or none if it cannot hold labels."""
        if len(self.spellings) > 3 * FEW:
            return set()
        keys = set(map(label_key, self.spellings))
        if len(keys) > FEW or self.has_fractions:
            return set()
        if len(keys) < 2:  # the sample may have missed a rare class
            return set(self.encoded[1]) - (MISSING - {"-", "none"})
        return keys

    @cached_property
    def is_numeric(self) -> bool:
        return 2 * sum(map(is_number, self.sample)) > len(self.sample)

    @cached_property
    def has_fractions(self) -> bool:
        return 4 * sum(map(is_fraction, self.sample)) > len(self.sample)

    @property
    def is_two_class(self) -> bool:
        """Two values, or a well-known pair with a stray value or two."""
        strays = len(self.classes) <= (3 if self.is_numeric else FEW)
        return len(self.classes) == 2 or (strays and bool(known_pair(self.classes)))

    @property
    def is_binary(self) -> bool:
        """Usual names of classes, such as 0 and 1, which may all be the same."""
        few = len(self.classes) in (1, 2)
        return few and self.classes <= CLASS_WORDS and self.role is not Role.SCORE

    @property
    def looks_like_ids(self) -> bool:
        """Whole numbers that count up, or that are all long."""
        cells = self.sample
        if len(cells) < 3 or not all(c.isdecimal() and len(c) < 19 for c in cells):
            return False
        steps = np.diff(sorted(map(int, cells)))
        is_dense = len(cells) > FEW and max(map(int, cells)) <= len(self.table.rows)
        counts_up = steps.min() > 0 and (is_dense or np.ptp(steps) == 0)
        lengths = set(map(len, cells))
        return bool(counts_up or min(lengths) >= 5 or lengths == {4})


def _as_it_looks(text: str) -> str:
    """Without the no-break, zero-width and full-width forms that pasting brings."""
    visible = (c for c in text if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).split())


def list_columns(table: Table) -> list[Column]:
    uses = Counter(table.header)
    columns = []
    for position, header in enumerate(table.header):
        number = f"column {position + 1}"  # a name that options use, so not translated
        name = header if uses[header] == 1 else f"{header} ({number})"
        columns.append(Column(table, position, name if header else number))
    return columns


def names_of(columns: list[Column]) -> str:
    return listed((column.name for column in columns), 20)


def find_column(columns: list[Column], wanted: object, option: str) -> Column:
    """The column with that name or, failing that, with that number."""
    text, key = str(wanted), normalised(str(wanted))
    matches = []
    if not isinstance(wanted, int | np.integer):
        matches = [c for c in columns if text.strip() in (c.name, c.header or None)]
        matches = matches or [c for c in columns if key == normalised(c.name)]
    matches = matches or [c for c in columns if key == str(c.position + 1)]
    if len(matches) == 1:
        return matches[0]
    problem = _("The table has no column {name}.")
    if matches:
        problem = _("The table has several columns called {name}.")
    advice = _("Give {option} a column's number, counting from 1, or one of {names}.")
    fields = {"option": Option(option), "names": names_of(matches or columns)}
    raise refusal(f"{problem} {advice}", name=quoted(text), **fields)
