"""A table's columns, and what the name and the cells of each one suggest."""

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
from .names import (
    SCORING,
    Role,
    is_confidence,
    is_standard,
    role_of,
    training_values,
    words_in,
)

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
        return (
            self.name
            if self.header and pastes_anywhere(self.name)
            else self.position + 1
        )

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
        is_index = self.position == 0 and not self.header and any(self.table.header)
        # "Obs" is SAS's row number, but "obs" is also caret's observed class.
        is_index = is_index or (self.header == "Obs" and self.looks_like_ids)
        return Role.OTHER if is_index else role_of(self.header)

    @property
    def is_row_number(self) -> bool:
        is_index = self.position == 0 and not self.header and any(self.table.header)
        return self.is_numeric and (is_index or self.header in ("index", "Unnamed: 0"))

    @cached_property
    def distinct(self) -> tuple[Counts, Texts]:
        """A code for each row, and the text of each code, with ordinary spaces."""
        codes, texts = pd.factorize(self.cells.astype(object))
        if not all(map(str.isascii, texts)):
            plain = np.array([*map(_as_it_looks, texts)], dtype=object)
            merged = pd.factorize(plain)[0]
            codes, texts = merged[codes], texts[np.unique(merged, return_index=True)[1]]
        return codes.astype(np.int64), np.asarray(texts)

    @cached_property
    def missing(self) -> Mask:
        codes, texts = self.distinct
        # Only a short text can mark a missing value, and ids may be a million.
        return np.array([len(text) < 10 and is_missing(text) for text in texts])[codes]

    @cached_property
    def all_numbers(self) -> Floats:
        codes, texts = self.distinct
        return np.array([*map(rough_number, texts)])[codes]

    def rows_with(self, key: str) -> Mask:
        codes, keys = self.encoded
        return np.array([each == key for each in keys])[codes]

    @cached_property
    def training_values(self) -> tuple[str, ...]:
        """The values that mark training rows."""
        if self.has_fractions or (self.is_numeric and not self.classes):
            return ()
        is_few = len(self.spellings) <= 3 * FEW and len(self.distinct[1]) <= 6 * FEW
        return training_values(self.distinct[1], self.header) if is_few else ()

    @cached_property
    def encoded(self) -> tuple[Counts, dict[str, str]]:
        """One code for all spellings of a value; each code's key and first spelling."""
        codes, texts = self.distinct
        merged, keys = pd.factorize(np.array([*map(label_key, texts)], dtype=object))
        spellings = texts[np.unique(merged, return_index=True)[1]]
        return merged[codes].astype(np.int64), dict(zip(keys, spellings, strict=True))

    def _sample_of(self, rows: Counts) -> list[str]:
        grid, rows = self.table.grid, rows[:: len(rows) // SAMPLE_ROWS + 1]
        return list(grid.column(rows, self.position).tolist())

    @cached_property
    def sample(self) -> list[str]:
        cells = self._sample_of(self.table.rows)
        return [cell for cell in cells if normalised(cell) not in MISSING]

    @cached_property
    def spellings(self) -> list[str]:
        """The sample's values, and the first rows', since rows may take turns."""
        first = self._sample_of(self.table.rows[:100])
        return list(dict.fromkeys([*filter(None, first), *self.sample]))

    def numbers(self, among: Mask | None = None) -> Floats:
        """A sample of all rows or of some, with NaN where a cell is no number."""
        rows = self.table.rows if among is None else self.table.rows[among]
        return np.array([*map(rough_number, self._sample_of(rows))], dtype=np.float64)

    def separates(self, first: Mask, second: Mask) -> bool:
        """Whether one threshold on this column parts two sets of rows."""
        a, b = (x[~np.isnan(x)] for x in (self.numbers(first), self.numbers(second)))
        if not (len(a) and len(b)):
            return False
        low, high = sorted((a, b), key=np.mean)
        # Rounding can leave the threshold itself on both sides.
        return bool(low.max() <= high.min() and low.max() < high.max())

    def never_below_chance(self, classes: int) -> bool:
        """From 1/classes to 1, or the same in percent if it cannot be an age."""
        values = (numbers := self.numbers())[~np.isnan(numbers)]
        is_named = self.role in SCORING or is_confidence(self.header)
        if is_named and values.max(initial=0) > 1 + 1e-6:
            values = values / 100
        within = (values >= round(1 / max(classes, 2), 2)) & (values <= 1 + 1e-6)
        return len(values) > 0 and bool(within.all())

    @cached_property
    def classes(self) -> set[str]:
        """The different labels in the column, or none if it cannot hold labels."""
        spellings = set(self.sample)
        if len(spellings) > 3 * FEW:
            return set()
        keys = set(map(label_key, spellings))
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
        values = np.array([int(cell) for cell in cells])
        steps = np.diff(np.sort(values))
        counts_up = steps[0] > 0 and (steps == steps[0]).all()
        rows = len(self.table.rows)
        row_numbers = (steps > 0).all() and rows > FEW and values.max() <= rows
        lengths = set(map(len, cells))
        long = min(lengths) >= 5 or lengths == {4}
        return bool(counts_up or row_numbers or long)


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
