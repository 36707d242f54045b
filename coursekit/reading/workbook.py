"""Read the visible sheets of an .xlsx workbook.

calamine gives the values: it is several times faster than openpyxl, and reads files
whose styles openpyxl refuses. It leaves out errors, formulas with no result, leading
zeros and which rows are hidden, so those come from the sheet's XML.
"""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree import ElementTree
from zipfile import ZipFile

from openpyxl.utils.cell import column_index_from_string, coordinate_to_tuple
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from helpers.translation import _

from . import limits
from .grid import Grid
from .messages import listed, quoted

# The address of a cell that has content. One with only a format costs no memory.
_COLUMN = re.compile(rb"""\sr=["']([A-Za-z]+)\d[^<>]*+(?<!/)>(?!</)""")
_ROW = re.compile(rb"""\sr=["'][A-Za-z]+(\d+)[^<>]*+(?<!/)>(?!</)""")
_STRING_COUNT = re.compile(rb"""uniqueCount=["'](\d+)""")
_NO_RESULT = re.compile(rb"</f>(?!<v>[^<])")  # as a script saves a formula
_HIDDEN_ROW = re.compile(rb'row [^<>]*hidden="(?:1|true)"')


def read_workbook(data: bytes) -> dict[str, Grid]:
    """Each visible sheet's cells as text."""
    with _unreadable_if_it_fails():
        archive = ZipFile(io.BytesIO(data))
    _check_sizes(archive)
    with _unreadable_if_it_fails():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {
        sheet.name: _read_sheet(book, archive, sheet.name)
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible
        and sheet.typ == SheetTypeEnum.WorkSheet
    }


def _read_sheet(book: CalamineWorkbook, archive: ZipFile, name: str) -> Grid:
    with _unreadable_if_it_fails():
        rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        xml = archive.read(_sheet_part(archive, name))
        for address, text in _lost_texts(xml, _zero_formats(archive)):
            row, column = coordinate_to_tuple(address)
            rows += ([] for _missing in range(row - len(rows)))
            rows[row - 1] += [""] * (column - len(rows[row - 1]))
            rows[row - 1][column - 1] = text
    width = max(map(len, rows), default=0)
    texts = ([*map(_as_text, row)] + [""] * (width - len(row)) for row in rows)
    grid = Grid(enumerate(texts, start=1), in_workbook=True)
    grid.note(_("Read the sheet {name} of an Excel workbook."), name=quoted(name))
    if others := listed(other for other in book.sheet_names if other != name):
        grid.note(_("Did not read the other sheets: {names}."), names=others)
    if _HIDDEN_ROW.search(xml):
        grid.note(_("Rows that are hidden or filtered out in Excel were read too."))
    return grid


@contextmanager
def _unreadable_if_it_fails() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    # A damaged archive fails in many ways, and a Rust panic is not an Exception.
    except BaseException as error:
        message = _(
            "The file is not a readable .xlsx workbook: it may be damaged, in an older "
            "or other format, or protected by a password. Open it and save it as .xlsx "
            "with no password, or as 'CSV UTF-8'."
        )
        raise ValueError(message) from error


def _check_sizes(archive: ZipFile) -> None:
    """calamine sets memory aside for all cells from A1 to the last, however empty."""
    unpacked = sum(part.file_size for part in archive.infolist())
    limits.check_size(unpacked, limits.UNPACKED_WORKBOOK_BYTES, "unpacked")
    for part in archive.infolist():
        with _unreadable_if_it_fails(), archive.open(part) as file:
            xml = file.read(part.file_size + 1)
            columns = map(bytes.decode, set(_COLUMN.findall(xml)))
            width = max(map(column_index_from_string, columns), default=0)
            height = max(map(int, _ROW.findall(xml)), default=0)
            strings = max(map(int, _STRING_COUNT.findall(xml, 0, 10_000)), default=0)
        limits.check_size(max(width * height, strings), limits.WORKBOOK_CELLS, "sheet")


def _sheet_part(archive: ZipFile, name: str) -> str:
    """Where in the archive a sheet is kept."""
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    sheet = next(s for s in book.iterfind("{*}sheets/*") if s.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    return "xl/" + target.lstrip("/").removeprefix("xl/")


def _zero_formats(archive: ZipFile) -> dict[str, int]:
    """The number of digits of each style with a format such as 00000."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    digits = {
        number_format.get("numFmtId"): len(code)
        for number_format in styles.iterfind("{*}numFmts/*")
        if re.fullmatch("00+", code := number_format.get("formatCode", ""))
    }
    used = (style.get("numFmtId") for style in styles.iterfind("{*}cellXfs/*"))
    return {str(style): digits[key] for style, key in enumerate(used) if key in digits}


def _lost_texts(xml: bytes, zeros: dict[str, int]) -> Iterator[tuple[str, str]]:
    """The address and the text of each cell that calamine does not give in full."""
    if not (zeros or b't="e"' in xml or _NO_RESULT.search(xml)):
        return
    for _event, element in ElementTree.iterparse(io.BytesIO(xml)):
        if element.tag.endswith("}row"):
            for cell in element.iterfind("*[@r]"):
                if text := _lost_text(cell, zeros.get(cell.get("s", "0"), 0)):
                    yield cell.attrib["r"], text
            element.clear()


def _lost_text(cell: ElementTree.Element, digits: int) -> str | None:
    kind, value = cell.get("t", "n"), cell.findtext("{*}v", "").removesuffix(".0")
    if kind == "n" and not value and (formula := cell.findtext("{*}f")):
        return f"={formula}"
    if kind == "n" and digits and value.isdecimal():
        return value.zfill(digits)
    return value if kind == "e" else None


def _as_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    # Typed text such as 1.234 can be ambiguous; a stored number never is.
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text
