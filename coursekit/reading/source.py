"""Open a text file or a workbook, and give its cells as text."""

import os
from pathlib import Path

from helpers.translation import _

from ..storage.locations import expand_home
from . import limits
from .cells import is_number
from .delimited import read_text
from .grid import Grid
from .messages import listed, refusal

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx; .xls or a password


def read_rows(path: str | os.PathLike[str]) -> list[list[str]]:
    """The table's rows that are not blank, as stripped text, padded to one length."""
    return _only_table(_read_grids(path, spaces=False)).padded_rows()


def read_sheets(path: str | os.PathLike[str]) -> dict[str, list[list[str]]]:
    """Such rows for each visible sheet, by its name. A text file is the sheet ''."""
    grids = _read_grids(path, spaces=False)
    return {name: grid.padded_rows() for name, grid in grids.items()}


def read_grid(path: str | os.PathLike[str]) -> Grid:
    """The cells of a file of predictions, in which spaces too can separate them."""
    return _only_table(_read_grids(path, spaces=True))


def _read_grids(path: str | os.PathLike[str], *, spaces: bool) -> dict[str, Grid]:
    data = _read_bytes(expand_home(path))
    # The content decides, since many a tab-separated file is called .xls.
    if data.startswith(_WORKBOOK_MARKS):
        from .workbook import read_workbook  # its libraries are slow to import

        return read_workbook(data)
    return {"": read_text(data, spaces=spaces)}


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_file():
            limits.check_size(path.stat().st_size, limits.FILE_BYTES, "bytes")
            return path.read_bytes()
    except OSError as error:
        message = _(
            "Cannot open {path}: {reason}. Check the path, and close the file if Excel "
            "has it open."
        )
        raise refusal(message, path=f"'{path}'", reason=error.strerror) from error
    message = _("{path} does not exist. Check the folder, the name and its ending.")
    if path.exists():
        message = _("{path} is not a file. Give the path of the table itself.")
    raise refusal(message, path=f"'{path}'")


def _only_table(grids: dict[str, Grid]) -> Grid:
    names = list(grids)
    if len(names) > 1:
        filled = [name for name in names if grids[name].extents.any()]
        names = [name for name in filled if _holds_table(grids[name])] or filled
    if len(names) != 1:
        message = _(
            "The workbook needs one visible sheet with a table, but it has {count}: "
            "{names}. Save the sheet that you need as a file of its own."
        )
        raise refusal(message, count=len(names), names=listed(names) or "-")
    return grids[names[0]]


def _holds_table(grid: Grid) -> bool:
    """Whether three rows have a number and another cell."""
    top = grid.extents.nonzero()[0][:1000].tolist()
    rows = ([*filter(None, grid.row(row))] for row in top)
    return sum(len(row) > 1 and any(map(is_number, row)) for row in rows) >= 3
