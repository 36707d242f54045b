"""marks.xlsx, the teacher's sheet. Once they have saved it, we only read it.

It holds nothing that we work out, so no copy of it can bring back an old mark of ours.
"""

import math
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from helpers.translation import _

from ..homework.rubric import PICTURE_COLUMN, STEPS, rows_of
from ..reading.source import read_sheets
from ..storage.spreadsheets import xlsx_bytes
from ..text.punctuation import comma_list
from .record import ClassRecord
from .roster import Row

Entries = dict[str, Row]  # the cells that are not empty, by student
PADDED = re.compile(r"\A(-?\d+\.\d{3})0\Z")  # the reader gives 1.234 as 1.2340


def ranges(parts: str) -> dict[str, tuple[int, int]]:
    """The lowest and highest mark of each column that counts towards the total."""
    rows = rows_of(parts)
    most = sum(row.marks for row in rows)
    return {row.key: (0, row.marks) for row in rows} | {
        PICTURE_COLUMN: (0, STEPS["picture_a"].marks),
        "adjustment": (-most, most),
    }


def columns(parts: str) -> list[str]:
    """Those that every student needs come first."""
    written = [row.key for row in rows_of(parts) if row.is_written]
    first = ["id", "name", *written, "comment", "adjustment", "version", PICTURE_COLUMN]
    return [*dict.fromkeys([*first, *ranges(parts)])]


def judges_work(row: Row, parts: str) -> bool:
    """Whether a row holds a mark or a comment, which is for one version of the work."""
    return not row.keys().isdisjoint({"comment", *ranges(parts)})


def version_of(row: Row) -> int:
    return int(row.get("version", "1"))


def new_sheet(
    entries: Entries, versions: Mapping[str, int], record: ClassRecord
) -> bytes:
    rows = []
    for who, student in record.students.items():
        row = entries.get(who, {})
        is_marked = judges_work(row, record.parts)
        version = version_of(row) if is_marked else versions[who]
        cells = {column: as_cell(text) for column, text in row.items()}
        rows.append(cells | {"id": who, "name": student.name, "version": version})
    header = [*dict.fromkeys([*columns(record.parts), *(c for r in rows for c in r)])]
    table = pd.DataFrame(rows, columns=header, dtype=object)
    return xlsx_bytes({_title(record): table}, text_columns=["id", "comment"])


def read_sheet(path: Path, record: ClassRecord) -> tuple[Entries, list[str]]:
    """The teacher's entries, and the rows that hold some but are no student's."""
    header, *lines = _table(path, record)
    ids = {who.casefold(): who for who in record.students}
    entries: Entries = {}
    strangers = []
    for line in lines:
        cells = zip(header, line, strict=True)
        row = {c: PADDED.sub(r"\1", text) for c, text in cells if c and text}
        typed, name = row.pop("id", ""), row.pop("name", "")
        who = ids.get(unicodedata.normalize("NFKC", typed).casefold())
        if who in entries:
            message = _("{path} has two rows for {id}. Keep one, and mark again.")
            raise ValueError(message.format(path=path, id=who))
        if who:
            entries[who] = checked(row, who, path, record.parts)
        elif judges_work(row, record.parts):
            strangers.append(typed or name or "?")
    return entries, strangers


def checked(row: Row, who: str, path: Path, parts: str) -> Row:
    """The row with one spelling of each number. An impossible one is refused."""
    limits = ranges(parts) | {"version": (1, 99)}
    numbers = {column: as_number(row[column]) for column in row if column in limits}
    for column, number in numbers.items():
        low, high = limits[column]
        if not low <= number <= high or (column == "version" and number % 1):
            raise ValueError(
                _(
                    "In {path}, {column} of {id} is “{text}”. Enter a number from "
                    "{low} to {high}, and mark again. The file was not changed."
                ).format(
                    path=path,
                    column=column,
                    id=who,
                    text=row[column],
                    low=low,
                    high=high,
                )
            )
    return row | {column: mark_text(number) for column, number in numbers.items()}


def as_number(text: str) -> float:
    """7.5, 7,5 and full-width digits are numbers. Other text is NaN."""
    plain = unicodedata.normalize("NFKC", text).replace(",", ".").replace("\u2212", "-")
    try:
        return float(plain)
    except ValueError:
        return math.nan


def mark_text(mark: float | None) -> str:
    return "" if mark is None else f"{mark:g}"


def as_cell(text: str) -> str | float | None:
    """A number stays a number in a spreadsheet, unless that would change its text."""
    number = as_number(text)
    if not math.isfinite(number) or mark_text(number) != text:
        return text or None
    return number if number % 1 else int(number)


def _title(record: ClassRecord) -> str:
    """It tells our sheet from the teacher's others, and from another class's."""
    return f"marks {record.tag}"


def _table(path: Path, record: ClassRecord) -> list[list[str]]:
    """The header and the rows under it."""
    advice = _(
        "The file was not changed. If you move it away, mark makes a new one with your "
        "entries up to the last marking."
    )
    try:
        lines = read_sheets(path).get(_title(record))
    except ValueError as error:
        raise ValueError(f"{path}: {error}\n{advice}") from error
    if lines is None:
        message = _(
            "{path} has no sheet “{title}”, so it may be another class's or an earlier "
            "release's. If you renamed that sheet, give it this name again."
        )
        raise ValueError(
            message.format(path=path, title=_title(record)) + f"\n{advice}"
        )
    wanted = columns(record.parts)
    for at, line in enumerate(lines):  # the teacher may have put a title on top
        header = [c.lower() if c.lower() in wanted else c for c in line]
        if "id" in header:
            lines = [header, *lines[at + 1 :]]
            break
    header = lines[0] if lines else []
    if wrong := [
        c for c in dict.fromkeys([*wanted, *header]) if c and header.count(c) != 1
    ]:
        message = _("{path} must have exactly one of each of these columns: {columns}.")
        problem = message.format(path=path, columns=comma_list(wrong))
        raise ValueError(f"{problem}\n{advice}")
    return lines
