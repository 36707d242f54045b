"""Open a text file or a workbook, and give its cells as text."""

import os
from pathlib import Path

from helpers.translation import _

from ..storage.locations import expand_home
from . import limits
from .delimited import read_text
from .grid import Grid
from .messages import refusal
from .workbook import OLD_OFFICE_MARK, ZIP_MARK, read_workbook


def read_rows(path: str | os.PathLike[str]) -> list[list[str]]:
    """The rows that are not blank, as stripped text, padded to one length."""
    grid = read_grid(path, as_typed=True)
    extents = grid.extents()
    width, rows = extents.max(initial=0), extents.nonzero()[0].tolist()
    return [(grid.row(row) + [""] * width)[:width] for row in rows]


def read_grid(path: str | os.PathLike[str], *, as_typed: bool = False) -> Grid:
    """`as_typed` suits names and ids: it keeps their spaces and leading zeros."""
    data = _read_bytes(expand_home(path))
    # The content decides, since many a tab-separated file is called .xls.
    if data.startswith((ZIP_MARK, OLD_OFFICE_MARK)):
        return read_workbook(data, zeros=as_typed)
    return read_text(data, spaces=not as_typed)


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
