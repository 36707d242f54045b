"""Find the table in a grid: its header, its data rows, and what merely surrounds it.

A cell fits its column if it is a number among numbers, or a word that recurs there. A
row in which two cells fit is a sample, and is never skipped. The header is a row above
the first sample in which no cell fits, or which has a usual name such as "label".
"""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import mode

import numpy as np

from helpers.translation import N_, _
from helpers.validation import Counts, Mask

from .cells import (
    CLASS_PAIRS,
    is_fraction,
    is_missing,
    is_number,
    is_value,
    label_key,
    normalised,
)
from .grid import Grid, Texts
from .messages import quoted, refusal
from .names import Role, is_identifier, is_standard, role_of
from .totals import find_totals

SAMPLE_ROWS = 500
_SKIPPED = (
    N_("Skipped lines above the table ({n:,} in all), first at {place}: {text}."),
    N_("Skipped comments ({n:,} in all), first at {place}: {text}."),
    N_("Skipped totals ({n:,} in all), first at {place}: {text}."),
    N_("Skipped footer lines ({n:,} in all), first at {place}: {text}."),
)
# Also Markdown's fences and rules, but not an Excel error such as #DIV/0!.
_COMMENT = re.compile(r"(?!#[^\sa-z]+[!?]$|#N/?[AVD]$)(?:#|//|```|:?[-=]{3,}:?$)")
_WRITTEN_OUT = re.compile(r"\D*|-?\d\.0+(?:e\+00)?")  # a label such as benign or 1.0
# The second leaves decimal commas whole.
_ANY_SEPARATOR = re.compile(r"[\s;:|，；：、,]+"), re.compile(r"[\s;:|，；：、]+")


@dataclass(frozen=True)
class Table:
    """The data rows of a grid. ``header`` has '' for each column with no name."""

    grid: Grid
    rows: Counts
    header: list[str]
    remarks: list[str]  # the first of the skipped lines
    n_skipped: int  # titles, comments, totals and footers

    def column(self, position: int) -> Texts:
        return self.grid.column(self.rows, position)

    def place(self, index: int) -> str:
        return self.grid.place(self.rows[index])


class Shape:
    """What the data rows look like, judged from the first rows."""

    def __init__(self, top: list[list[str]]) -> None:
        rows = [row for row in top if len(row) > 1]
        rows = [row for row in rows if any(map(is_value, row))] or rows
        rows = [row for row in rows if not _COMMENT.match(row[0])] or rows
        if not rows:
            raise _no_table()
        # Reversed, so that a tie goes to the rows furthest from any title.
        self.width = mode(map(len, reversed(rows)))
        self.extent = 0  # the width without last columns that are always empty
        self.numbers: set[int] = set()  # the columns of numbers
        self.values: set[int] = set()  # those, and the columns of known class names
        self.fractions: set[int] = set()  # the columns with any fraction
        self.words: set[tuple[int, str]] = set()  # words that recur, by column
        even = [row for row in rows if len(row) == self.width]
        # A header may be repeated, and its names would then seem to recur.
        rest = {tuple(r) for r in top if len(r) == self.width and r not in even}
        for i, column in enumerate(zip(*even, strict=True)):
            cells = [normalised(cell) for cell in column if not is_missing(cell)]
            if any(column):
                self.extent = i + 1
            if cells and 2 * sum(map(is_value, cells)) >= len(cells):
                self.values.add(i)
            if cells and 2 * sum(map(is_number, cells)) >= len(cells):
                self.numbers.add(i)
            if i in self.numbers and any(map(is_fraction, cells)):
                self.fractions.add(i)
            uses = Counter([*cells, *(normalised(row[i]) for row in rest)])
            self.words |= {(i, word) for word in cells if uses[word] > 1}

    def fits(self, i: int, cell: str) -> bool:
        if i in self.numbers:
            return is_number(cell)
        return (i, normalised(cell)) in self.words

    def count_fitting(self, row: list[str]) -> int:
        return sum(self.fits(i, cell) for i, cell in enumerate(row))

    def count_usual_names(self, row: list[str]) -> int:
        """Not in a sample, where "LABEL_0" is a class. But "label,0,1" is a header."""
        fitting = {i for i, cell in enumerate(row) if self.fits(i, cell)}
        if any(map(is_fraction, row)) or len(fitting - self.fractions) > 1:
            return 0
        names = (cell for i, cell in enumerate(row) if i not in fitting)
        return sum(is_standard(name) for name in names if not is_value(name))

    def holds_data(self, row: list[str]) -> bool:
        """Whether any cell fits, or marks a missing number."""
        numbers = (cell for i, cell in enumerate(row) if cell and i in self.numbers)
        return self.count_fitting(row) > 0 or any(map(is_missing, numbers))

    def is_in_place(self, row: list[str]) -> bool:
        """Whether the columns of labels and numbers hold nothing else."""
        cells = ((i, cell) for i, cell in enumerate(row) if not is_missing(cell))
        return all(
            is_number(cell) if i in self.numbers else is_value(cell)
            for i, cell in cells
            if i in self.values
        )

    def retyped(self, row: list[str]) -> list[str]:
        """A row without its comment mark, cut anew if it had other separators."""
        row = [row[0].lstrip("#/ "), *row[1:]]
        if not row[0] and len(row) > self.width:
            return row[1:]  # "# label score", as NumPy writes it
        cuts = [] if any(row[1:]) else [s.split(row[0]) for s in _ANY_SEPARATOR]
        return next((cells for cells in cuts if len(cells) == self.extent), row)


def find_table(grid: Grid) -> Table:
    """Find the table. Every row that is left out is counted in a note."""
    filled = np.flatnonzero(grid.extents)
    # Fewer rows of a wide table, such as one with a column per gene.
    size = SAMPLE_ROWS if grid.widths.max(initial=0) <= 50 else SAMPLE_ROWS // 10
    top = [grid.row(row) for row in filled[:size]]
    _check_not_sideways(top)
    shape = Shape(top)
    header, start = _find_header(grid, filled, top, shape)
    below = filled[start + 1 :] if header else filled[start:]
    names = grid.first_cells(below)
    comments = np.array([*map(bool, map(_COMMENT.match, names))], dtype=bool)
    totals = find_totals(grid, below, names)
    if (comments | totals).all():  # samples numbered #1, #2, ...
        comments[:] = False
    footer = _find_footer(grid, below, comments | totals, shape)
    rows = below[~(comments | totals | footer)]
    if len(rows) == 0:
        raise _no_table()
    skipped = [filled[:start], below[comments], below[totals], below[footer]]
    for note, lines in zip(_SKIPPED, skipped, strict=True):
        if len(lines):
            text = quoted(" ".join(grid.row(lines[0])).strip())
            grid.note(_(note), n=len(lines), place=grid.place(lines[0]), text=text)
    if blank := np.count_nonzero(grid.extents[rows[0] : rows[-1]] == 0):
        grid.note(_("Skipped the blank lines in the table ({n:,} in all)."), n=blank)
    doubtful = comments | footer | (grid.extents[below] == 1)
    _check_no_sample(grid, np.append(filled[:start], below[doubtful]), shape)

    if header and len(header) == shape.extent - 1:
        _check_row_names(grid, rows, header)
        grid.note(_("The header is one name short, so column 1 holds row names."))
        header = ["", *header]
    width = max(shape.width, len(header))
    _check_widths(grid, rows, shape, width)
    around = np.concatenate(skipped)
    remarks = [" ".join(grid.row(row)) for row in around[:SAMPLE_ROWS]]
    header += [""] * (width - len(header))
    return Table(grid, rows, header, remarks, len(around))


def _no_table() -> ValueError:
    message = _(
        "Found no table of labels and scores. The file needs one row per sample and "
        "at least two columns, separated by tabs, commas, semicolons or spaces: the "
        "true label, and the score as a number."
    )
    return refusal(message)


def _check_not_sideways(top: list[list[str]]) -> None:
    long = (set(map(label_key, row[1:])) for row in top if len(row) > 8)
    if 2 <= len(top) <= 4 and any(x == set(p) for x in long for p in CLASS_PAIRS):
        message = _(
            "The table seems to have a column for each sample. Transpose it, so "
            "that each sample has a row."
        )
        raise refusal(message)


def _find_header(
    grid: Grid, rows: Counts, top: list[list[str]], shape: Shape
) -> tuple[list[str], int]:
    """The column names, if any, and how many of the rows stand above the table."""
    fitting = [
        0
        if _COMMENT.match(row[0]) and len(row) != shape.width
        else shape.count_fitting(row)
        for row in top
    ]
    enough = min(2, max(fitting))
    samples = (i for i, n in enumerate(fitting) if n and n >= enough)
    first = next((i for i in samples if not _as_header(top[i], shape)), None)
    if first is None:
        raise _no_table()
    headers = {i: names for i in range(first) if (names := _as_header(top[i], shape))}
    if not headers and _is_numbered_header(grid, rows[first], top[first:]):
        headers[first] = [""] * shape.width
    if headers:
        usual = {i: shape.count_usual_names(names) for i, names in headers.items()}
        at = max(headers, key=lambda i: (usual[i], not _COMMENT.match(top[i][0]), i))
        grid.note(_("Took {place} as the header."), place=grid.place(rows[at]))
        return headers[at], at
    if first and shape.count_usual_names(top[first - 1]) > 1:
        raise _ragged(grid, rows[first - 1], shape.width)
    grid.note(_("Found no header, so the columns are numbered from 1."))
    # A first row with a bad or missing cell is still data, and must be reported.
    plain = (i for i in range(first) if not _COMMENT.match(top[i][0]))
    return [], next((i for i in plain if shape.holds_data(top[i])), first)


def _as_header(row: list[str], shape: Shape) -> list[str]:
    """The names in a row, or none if it cannot be this table's header."""
    names = shape.retyped(row)
    is_cut_anew = not any(row[1:]) and not _COMMENT.match(row[0])
    # "label score" over tab-separated rows is a header; "Test scores" is a title.
    if is_cut_anew and not {Role.TRUTH, Role.LABEL} & set(map(role_of, names)):
        return []
    usual = shape.count_usual_names(names[: shape.width])
    # Rows may stop before a last column of remarks that is mostly empty.
    is_too_long = any(names[shape.width :]) and usual < 2
    if is_too_long or len(names) < shape.extent - 1 or sum(map(bool, names)) < 2:
        return []
    in_place = ["", *names] if len(names) < shape.extent else names
    has_names = not shape.values or any(in_place[i] for i in shape.values)
    return names if usual or (has_names and not shape.holds_data(in_place)) else []


def _is_numbered_header(grid: Grid, row: int, top: list[list[str]]) -> bool:
    """Whether the first row is the 0, 1 or 0, 0 of pandas' unnamed columns."""
    has_index = top[0][0] == ""
    first = top[0][1:] if has_index else top[0]
    counts_up = len(first) > 1 and first == [*map(str, range(len(first)))]
    # Two frames joined side by side give 0, 0. So may a sample, if others score 0 too.
    has_whole_rows = any(all(map(str.isdecimal, cells)) for cells in top[1:])
    if not counts_up and (first != ["0", "0"] or (has_whole_rows and not has_index)):
        return False
    # Among labels such as 1.0 or "benign", a bare 0 or 1 is no label.
    columns = [*zip(*top[1:], strict=False)][:2]
    if has_index or any(all(map(_WRITTEN_OUT.fullmatch, c)) for c in columns):
        return True
    message = _(
        "Cannot tell whether {place} ({cells}) is a sample or the column numbers that "
        "pandas writes. Put column names in its place, or above it."
    )
    raise grid.refusal(row, message)


def _find_footer(grid: Grid, rows: Counts, skipped: Mask, shape: Shape) -> Mask:
    """The last rows, if they hold no data and are prose, or follow a blank line."""
    footer = np.zeros(len(rows), dtype=bool)
    for index in np.flatnonzero(~skipped)[:-SAMPLE_ROWS:-1]:
        row = grid.row(rows[index])
        text = normalised(" ".join(row))
        # "Sample 4" could be a sample whose other cells are missing.
        is_prose = ":" in text or text.count(" ") > 1 or len(text) > 20
        set_apart = is_prose or not grid.extents[rows[index] - 1]
        is_remark = set_apart if sum(map(bool, row)) == 1 else len(row) != shape.width
        if not is_remark or shape.holds_data(row):
            break
        footer[index] = True
    return footer


def _check_no_sample(grid: Grid, rows: Counts, shape: Shape) -> None:
    """Refuse a sample that is commented out, cut short or has other separators."""
    for row in rows:
        cells = shape.retyped(grid.row(row))
        is_whole = shape.extent <= len(cells) <= shape.width
        only_values = len(cells) > 1 and all(map(is_value, cells))
        if only_values or (is_whole and shape.count_fitting(cells) > 1):
            message = _(
                "Cannot tell whether {place} ({cells}) is a sample or a remark. Delete "
                "it or, if it is a sample, write it in the same way as the other rows."
            )
            raise grid.refusal(row, message)


def _check_row_names(grid: Grid, rows: Counts, header: list[str]) -> None:
    """R's write.table leaves its row names out of the header. Is that the cause?"""
    names, second = (grid.column(rows[:SAMPLE_ROWS], i).tolist() for i in (0, 1))
    # Labels that land under "id" mean that the spare cell is at the other end.
    shifted = is_identifier(header[0]) and set(map(label_key, second)) == {"0", "1"}
    if shifted or len(set(names)) < len(names) or any(map(is_fraction, names)):
        raise _ragged(grid, rows[0], len(header))


def _check_widths(grid: Grid, rows: Counts, shape: Shape, width: int) -> None:
    """Refuse a row whose cells may have slipped into the wrong columns."""
    widths, extents = grid.widths[rows], grid.extents[rows]
    # A lone cell cannot pass for a sample, and is reported later as incomplete.
    needed = max(shape.values, default=shape.extent - 1) + 1
    ragged = (extents > width) | ((widths > 1) & (widths < needed))
    ragged |= (widths > width) & (extents == width) & (shape.extent < width)
    for index in np.flatnonzero((widths > 1) & (widths != shape.width))[:SAMPLE_ROWS]:
        ragged[index] |= not shape.is_in_place(grid.row(rows[index]))
    if ragged.any():
        raise _ragged(grid, rows[ragged.argmax()], width)


def _ragged(grid: Grid, row: int, width: int) -> ValueError:
    message = _(
        "The table has {width} columns, but {place} has {n} cells: {cells}. Give every "
        "column a name, write NA for a missing value, and put quotation marks around a "
        "cell that contains the separator (such as a decimal comma)."
    )
    return grid.refusal(row, message, width=width, n=grid.widths[row])
