"""Rows that sum up the others.

Such a row is skipped only if it has no label. With a label and a score it could be a
sample, so the user is asked.
"""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING

import numpy as np

from helpers.translation import _
from helpers.validation import Counts, Floats, Mask

from .cells import MISSING, is_fraction, is_missing, is_number, label_key
from .grid import Grid
from .messages import quoted
from .names import is_identifier

if TYPE_CHECKING:
    from .columns import Column
    from .layout import Table

# The whole cell, since "Total gastrectomy" is an operation.
_TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|mean|average|median|count|overall"
    r"|合\s*[计計]|[总總]\s*[计計]|小\s*[计計]|总和|汇总|平均值?|均值"
    r"|gesamt(?:ergebnis)?|summe|mittelwert|somme|moyenne|totale)"
    r"(?: ?[:：(（].*)?",
    re.IGNORECASE,
)
# A patient may be called Max, so these count only in the first and the last row.
_STATISTIC = re.compile(
    r"(?:all|avg|sd|std|stdev|iqr|auc|(?:max|min)(?:imum)?|threshold|cut-?off"
    r"|中位数|最[大小]值|标准差|总数)[.:：]?",
    re.IGNORECASE,
)
FEWEST_ROWS = 6  # in a smaller table, one score is too often the sum of the others


def find_totals(grid: Grid, rows: Counts, names: list[str]) -> Mask:
    """The rows that begin with a name such as Total, which no row with a label has."""
    totals = set(filter(_TOTAL.fullmatch, names))
    if not totals or totals == set(names):
        return np.zeros(len(rows), dtype=bool)
    named, uses = np.array([name in totals for name in names]), Counter(names)
    labels = _possible_labels(grid, rows[~named])
    for index in np.flatnonzero(named).tolist():
        name, row = names[index], grid.row(rows[index])
        has_label = any(label_key(x) in labels.get(i, ()) for i, x in enumerate(row))
        if uses[name] > 1 and 2 * len(uses) <= len(names):  # one of few categories
            # With no other column of labels, "Average" beside "High" is the label.
            if has_label or labels.keys() <= {row.index(name)}:
                totals.discard(name)
        elif has_label:
            message = _(
                "Cannot tell whether {place} ({cells}) is a sample or a totals row. "
                "Delete it or, if it is a sample, give it another name than {name}."
            )
            raise grid.refusal(rows[index], message, name=quoted(name))
    return np.array([name in totals for name in names])


def _possible_labels(grid: Grid, rows: Counts) -> dict[int, set[str]]:
    """The values of each column of recurring words, or of up to ten whole numbers."""
    labels = {}
    for position in range(grid.extents[rows].max()):
        cells = grid.column(rows, position)
        first = [label_key(cell) for cell in cells[:100] if not is_missing(cell)]
        values = set(first)
        are_few = len(values) <= 10 or not any(map(is_number, values))
        if (
            len(values) < max(len(first), 3)
            and are_few
            and not any(map(is_fraction, values))
        ):
            labels[position] = {*map(label_key, set(cells.tolist()))} - MISSING
    return {position: values for position, values in labels.items() if values}


def check_no_summary(
    table: "Table", unused: list["Column"], scores: Iterable[Floats], kept: Mask
) -> None:
    """Refuse a first or last row that may sum up the others, yet has a valid label."""
    # Not the sums that people put beside a table, under no name.
    unused = [c for c in unused if c.header or not c.position or not any(table.header)]
    signs = [(row, _named_as_summary(c, row)) for row in (-1, 0) for c in unused]
    signs += [(-1, _lacks_an_id(column)) for column in unused]
    signs += [(-1, _sums_up(table, values)) for values in scores]
    for row, sign in signs:
        if sign and kept[row]:
            message = _(
                "Cannot tell whether {place} ({cells}) is a sample or a totals row. "
                "{reason} Delete it or, if it is a sample, move it to the middle of "
                "the table."
            )
            raise table.grid.refusal(table.rows[row], message, reason=sign)


def _named_as_summary(column: "Column", index: int) -> str | None:
    table = column.table
    (cell,) = table.grid.column(table.rows[[index]], column.position)
    is_named = _TOTAL.fullmatch(cell) or _STATISTIC.fullmatch(cell)
    # A word that recurs is a category: ALL is a leukaemia, and SD stable disease.
    if is_named and (column.cells == cell).sum() < 2:
        return _("It is called {name}.").format(name=quoted(cell))
    return None


def _lacks_an_id(column: "Column") -> str | None:
    """Whatever the language, a totals row breaks the pattern of the ids above it."""
    is_index = column.position == 0 and not column.header
    *ids, last = column.table.grid.column(column.table.rows[-200:], column.position)
    are_ids = (is_index or is_identifier(column.header)) and len(set(ids)) == len(ids)
    pattern = re.compile(r"\d" if last else ".")
    stands_out = all(map(pattern.search, ids)) and not pattern.search(last)
    if are_ids and len(ids) >= 3 and stands_out:
        return _("It has no id like the others in {name}.").format(name=column)
    return None


def _sums_up(table: "Table", scores: Floats) -> str | None:
    others, last = scores[:-1][~np.isnan(scores[:-1])], float(scores[-1])
    if len(others) + 1 < FEWEST_ROWS or np.isnan(last) or last in others:
        return None
    written = Decimal(repr(last)).normalize().as_tuple()
    unit = 10.0 ** min(int(written.exponent), 0)
    with np.errstate(all="ignore"):
        total = float(others.sum())
    # A spreadsheet adds the unrounded scores, and saves the rounded ones.
    slack = min(unit * len(others) ** 0.5, abs(total) / 100) + abs(total) * 1e-12
    if abs(last - total) <= slack and abs(last) / 1.5 > np.abs(others).max():
        return _("Its score is the sum of the others.")
    # A short score is often near the mean by chance.
    set_apart = not any(table.grid.row(table.rows[-1] - 1))
    is_mean = abs(last - total / len(others)) <= max(unit / 2, abs(last) * 1e-12)
    is_telling = set_apart or len(written.digits) >= 4
    if is_mean and is_telling and np.ptp(others) > 9 * unit:
        return _("Its score is the mean of the others.")
    return None
