"""The table of marks: the automatic marks joined with the teacher's own."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from helpers.translation import _

from ..homework.rubric import rows_of
from ..storage.spreadsheets import csv_bytes, xlsx_bytes
from ..text.punctuation import running_text
from .folder import MarksFolder
from .ledger import COLUMNS, RANGES, Ledger, mark_text
from .notes import Note, note
from .results import Result


@dataclass(frozen=True)
class Line:
    """One student's row."""

    result: Result
    marks: dict[str, float | None]  # each rubric row, and the adjustment
    texts: dict[str, str]  # the comment, and the columns that the teacher added
    notes: list[Note]

    @property
    def most(self) -> int:
        return sum(row.marks for row in rows_of(self.result.parts))

    @property
    def total(self) -> float | None:
        given = [mark for mark in self.marks.values() if mark is not None]
        is_unjudged = self.result.status in ("not_run", "by_hand")
        if not given or (is_unjudged and self.lacks_marks):
            return None
        return round(min(max(sum(given), 0), self.most), 4)

    @property
    def lacks_marks(self) -> bool:
        return any(self.marks[column] is None for column in self.result.by_hand)

    @property
    def awaits_teacher(self) -> bool:
        has_work = self.result.marks or self.result.status == "by_hand"
        return bool(has_work) and self.lacks_marks


def join(result: Result, ledger: Ledger) -> Line:
    own = ledger.own.get(result.student.id, {})
    marks, notes = {}, list(result.notes)
    for column in RANGES:
        marks[column] = automatic = result.marks.get(column)
        if automatic is not None and own.get(column) == mark_text(automatic):
            del own[column]  # changed back, so it follows a new submission again
        if own.get(column) and column in {*result.marks, *result.by_hand, "adjustment"}:
            marks[column] = float(own[column])
            if automatic is not None:
                values = {"automatic": mark_text(automatic), "mark": own[column]}
                notes.append(note("changed_mark", column=column, **values))
    texts = {column: own.get(column, "") for column in ["comment", *ledger.columns]}
    return Line(result, marks, texts, notes)


def check_closed(folder: MarksFolder) -> None:
    """A spreadsheet program would later save its old copy over the new marks."""
    for path in folder.sheets:
        for lock in (f"~${path.name}", f".~lock.{path.name}#"):
            if path.with_name(lock).exists():
                raise ValueError(
                    _(
                        "{path} is open in a spreadsheet program. Save it, close it, "
                        "and mark again. If it is not open, delete {lock}."
                    ).format(path=path, lock=path.with_name(lock))
                )


def write_sheets(lines: list[Line], ledger: Ledger) -> list[Path]:
    """Write marks.csv and marks.xlsx, and return any that could not be replaced."""
    folder, columns = ledger.folder, [*COLUMNS, *ledger.columns]
    rows = [_cells(line, folder) for line in lines]
    frame = pd.DataFrame(rows, columns=columns, dtype=object)
    table = {
        line.result.student.id: {
            **{column: mark_text(mark) for column, mark in line.marks.items()},
            **line.texts,
        }
        for line in lines
    }
    contents = (csv_bytes(frame), xlsx_bytes({"marks": frame}))
    locked = []
    for path, content in zip(folder.sheets, contents, strict=True):
        try:
            ledger.replace(path, content, table)
        except PermissionError:
            locked.append(path)
    return locked


def _cells(line: Line, folder: MarksFolder) -> dict[str, object]:
    student = line.result.student
    numbers = {"total": line.total, **line.marks}
    return {
        "id": student.id,
        "name": student.name,
        "status": line.result.status,
        **{
            c: int(n) if n is not None and n % 1 == 0 else n for c, n in numbers.items()
        },
        **{c: _number_or_text(text) for c, text in line.texts.items()},
        "notes": running_text(line.notes) or None,
        "feedback": folder.link(folder.feedback(student.id)),
    }


def _number_or_text(text: str) -> object:
    """A number in a column that the teacher added stays a number."""
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,8})(\.[0-9]?[1-9])?", text):
        return float(text) if "." in text else int(text)
    return text or None
