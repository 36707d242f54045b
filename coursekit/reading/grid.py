"""A file's rows of text cells, before anything is assumed about them."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.translation import _
from helpers.validation import Counts

from . import limits
from .messages import fill, listed, refusal

# NumPy's variable-width strings take a quarter of the memory of Python's.
Texts = NDArray[Any]
TEXT = np.dtypes.StringDType()
NumberedRows = Iterator[tuple[int, list[str]]]  # each with its line, counting from 1


class Grid:
    """Rows of any length, stored end to end so that one long row pads no others."""

    def __init__(self, rows: NumberedRows, *, in_workbook: bool = False) -> None:
        self.in_workbook = in_workbook
        self.notes: list[str] = []  # every assumption that is made about the file
        parts: list[Texts] = [np.zeros(0, dtype=TEXT)]
        widths: list[int] = []
        lines: list[int] = []
        # In batches, so that few Python strings exist at once.
        while batch := dict(islice(rows, 200)):
            lines += batch.keys()
            widths += map(len, batch.values())
            limits.check_size(max(widths[-len(batch) :]), limits.COLUMNS, "columns")
            cells = chain.from_iterable(batch.values())
            parts.append(np.array([*map(str.strip, cells)], dtype=TEXT))
        self.cells: Texts = np.concatenate(parts)
        self.lines: Counts = np.array(lines, dtype=np.int64)
        self.widths: Counts = np.array(widths, dtype=np.int64)
        self.starts: Counts = np.cumsum(self.widths) - self.widths

    def note(self, message: str, /, **fields: object) -> None:
        self.notes.append(fill(message, **fields))

    def refusal(self, row: int, message: str, /, **fields: object) -> ValueError:
        """An error whose message has the row's {place} and {cells}."""
        cells = listed(self.row(row))
        return refusal(message, place=self.place(row), cells=cells, **fields)

    def place(self, row: int) -> str:
        place = _("row {number}") if self.in_workbook else _("line {number}")
        return place.format(number=self.lines[row])

    def row(self, row: int) -> list[str]:
        start = self.starts[row]
        return list(self.cells[start : start + self.widths[row]].tolist())

    def column(self, rows: Counts, position: int) -> Texts:
        """One cell from each of the rows, empty where a row is too short."""
        present = self.widths[rows] > position
        places = self.starts[rows[present]] + position
        steps = np.diff(places)
        if present.all() and len(steps) and steps.min() == steps.max() > 0:
            return self.cells[places[0] : places[-1] + 1 : steps[0]]  # copies no text
        column = np.zeros(len(rows), dtype=TEXT)
        column[present] = self.cells[places]
        return column

    def first_cells(self, rows: Counts) -> list[str]:
        """The first cell with any text, in each of these rows that are not blank."""
        cells = self.column(rows, 0)
        if not cells.astype(bool).all():
            filled = np.flatnonzero(self.cells.astype(bool))
            cells = self.cells[filled[filled.searchsorted(self.starts[rows])]]
        return list(cells.tolist())

    @cached_property
    def extents(self) -> Counts:
        """Each row's length without its trailing empty cells: 0 for a blank row."""
        ends = np.append(0, np.flatnonzero(self.cells.astype(bool)) + 1)
        last = ends[ends.searchsorted(self.starts + self.widths, side="right") - 1]
        extents: Counts = np.maximum(last - self.starts, 0)
        return extents

    def padded_rows(self) -> list[list[str]]:
        """The rows that are not blank, all as long as the longest."""
        width, rows = self.extents.max(initial=0), self.extents.nonzero()[0].tolist()
        return [(self.row(row) + [""] * width)[:width] for row in rows]
