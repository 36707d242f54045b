"""A table as CSV or xlsx that Excel opens rightly in any language.

Text stays text: it never becomes a formula. A missing value is an empty cell. The
index of a table is not written, and the same table always gives the same bytes.
"""

import csv
import io
import math
import numbers
import re
import zipfile
from collections.abc import Container, Iterator, Mapping
from datetime import datetime
from unicodedata import east_asian_width

import pandas as pd

Cell = str | float | None

# Chinese Excel also starts a formula at the full-width signs. Matching apostrophes as
# well lets `original_text` tell the user's own from the one that was added.
FORMULA = re.compile(r"'*\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
WIDEST_COLUMN = 60
NO_DATE = datetime(1980, 1, 1)  # the earliest that a zip file can hold


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with the byte order mark, without which Chinese Excel assumes GBK.

    Text that starts like a formula gets an apostrophe in front. An id such as 007 is
    written whole, but only xlsx can stop Excel from showing it as 7.
    """
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in row]
        for row in _rows(table)
    )
    return text.getvalue().encode("utf-8-sig")


def original_text(cell: str) -> str:
    """A cell that `csv_bytes` wrote, without the apostrophe that it may have added."""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def xlsx_bytes(
    sheets: Mapping[str, pd.DataFrame], text_columns: Container[str] = ()
) -> bytes:
    """A workbook with one sheet for each table, under a bold header that stays put.

    What is later typed in `text_columns` stays text too, such as 007.
    """
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.created = book.properties.modified = NO_DATE
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for column, values in enumerate(zip(*_rows(table), strict=True), 1):
            for row, value in enumerate(values, 1):
                cell = sheet.cell(row, column, value)
                if isinstance(value, str) or values[0] in text_columns:
                    cell.number_format = "@"
                if isinstance(value, str):
                    cell.data_type = "s"
            sheet.cell(1, column).font = Font(name="Calibri", size=11, bold=True)
            widest = max(text_width(v) if isinstance(v, str) else 8 for v in values)
            size = sheet.column_dimensions[get_column_letter(column)]
            size.width = min(widest + 2, WIDEST_COLUMN)
            if values[0] in text_columns:
                size.number_format = "@"
    dated, undated = io.BytesIO(), io.BytesIO()
    # Not book.save, which writes the time of day into the workbook.
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(undated, "w") as target:
        for name in source.namelist():
            entry = zipfile.ZipInfo(name, NO_DATE.timetuple()[:6])
            target.writestr(entry, source.read(name), zipfile.ZIP_DEFLATED)
    return undated.getvalue()


def text_width(text: str) -> int:
    """The width in Latin letters, of which a Chinese character takes two."""
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)


def _rows(table: pd.DataFrame) -> Iterator[list[Cell]]:
    yield [_cell(name) for name in table.columns]
    for row in table.itertuples(index=False, name=None):
        yield [_cell(value) for value in row]


def _cell(value: object) -> Cell:
    if value is None or value is pd.NA:
        return None
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, float) and not math.isinf(value):
        return None if math.isnan(value) else float(value)
    return NOT_IN_XML.sub(" ", str(value))
