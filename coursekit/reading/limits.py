"""How large a file may be."""

from helpers.translation import N_, _

from .messages import refusal

FILE_BYTES = 1_000_000_000
LINE_CHARACTERS = 20_000_000
CELLS = 50_000_000
COLUMNS = 2_000
UNPACKED_WORKBOOK_BYTES = 500_000_000
WORKBOOK_CELLS = 20_000_000

_TOO_LARGE = {
    "bytes": N_("The file is too large: its size limit is {limit:,} bytes."),
    "line": N_("A line is too large: the limit is {limit:,} characters."),
    "cells": N_("The table is too large: the limit is {limit:,} cells."),
    "columns": N_("The table is too large: the limit is {limit:,} columns."),
    "unpacked": N_("The workbook is too large once unpacked (over {limit:,} bytes)."),
    "sheet": N_("A sheet is too large: over {limit:,} cells between A1 and its end."),
}


def check_size(size: int, limit: int, what: str) -> None:
    """Refuse a size past its limit."""
    if size > limit:
        advice = _("Save only the columns that you need as a new CSV file.")
        raise refusal(f"{_(_TOO_LARGE[what])} {advice}", limit=limit)
