"""The automatic marks joined with the teacher's own, and the tables that show them."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ..homework.rubric import PICTURE_COLUMN, ROWS, STEPS, rows_of
from ..storage.spreadsheets import csv_bytes, xlsx_bytes
from ..text.punctuation import running_text
from .folder import MarksFolder
from .notes import Note, note
from .record import ClassRecord
from .results import Result
from .roster import Row
from .sheets import as_cell, columns, mark_text, ranges, version_of
from .versions import Version

PICTURE_ROW = next(row.key for row in ROWS if STEPS["picture_a"] in row.steps)


@dataclass(frozen=True)
class Line:
    """One student's row."""

    result: Result
    marks: dict[str, float | None]  # each rubric row, the picture and the adjustment
    texts: dict[str, str]  # the comment, and the columns that the teacher added
    notes: list[Note]
    to_do: list[str]  # the columns in which the teacher must enter or correct something

    @property
    def most(self) -> int:
        return sum(row.marks for row in rows_of(self.result.parts))

    @property
    def total(self) -> float | None:
        """The sum so far. Work with no automatic marks has none until it is final."""
        given = [mark for mark in self.marks.values() if mark is not None]
        if self.to_do and not (self.result.marks or (given and self.result.is_earlier)):
            return None
        return round(min(max(sum(given), 0), self.most), 4)

    @property
    def final_total(self) -> float | None:
        return None if self.to_do else self.total

    @property
    def awaits_teacher(self) -> bool:
        is_begun = any(mark is not None for mark in self.marks.values())
        return bool(self.to_do) and (self.result.has_work or is_begun)


def join(version: Version, row: Row | None) -> Line:
    """`row` is the student's in the teacher's sheet, if they have one there."""
    result, own = version.result, row or {}
    notes, to_do = list(result.notes), []
    added = {c: text for c, text in own.items() if c not in columns(result.parts)}
    if row is None and result.has_work:
        notes.append(note("no_row", id=result.student.id, version=version.number))
    elif row is not None and version_of(row) != version.number:
        notes.append(note("new_version", version=version.number, old=version_of(row)))
        own, to_do = {}, ["version"]
    # A mark for the whole row of the picture includes the picture.
    needed = [
        c for c in result.by_hand if c != PICTURE_COLUMN or PICTURE_ROW not in own
    ]
    marks = {column: result.marks.get(column) for column in ranges(result.parts)}
    for column, automatic in marks.items():
        if column not in own:
            to_do += [column] if column in needed else []
        elif column == PICTURE_COLUMN and column not in needed:
            notes.append(note("unused_mark", column=column, row=PICTURE_ROW))
            to_do.append(column)
        else:
            marks[column] = float(own[column])
            if automatic not in (None, marks[column]):
                values = {"automatic": mark_text(automatic), "mark": own[column]}
                notes.append(note("changed_mark", column=column, **values))
    texts = {"comment": own.get("comment", ""), **added}
    return Line(result, marks, texts, notes, to_do)


def tables(
    lines: list[Line], record: ClassRecord, folder: MarksFolder
) -> dict[Path, bytes]:
    marks = pd.DataFrame([_cells(line, folder) for line in lines], dtype=object)
    roster = pd.DataFrame(
        [
            record.rows.get(who) or {"id": who, "name": student.name}
            for who, student in record.students.items()
        ]
    )
    totals = [as_cell(mark_text(line.final_total)) for line in lines]
    gradebook = roster.assign(homework_total=pd.Series(totals, dtype=object))
    as_csv, as_xlsx = folder.gradebooks
    return {
        folder.table: csv_bytes(marks),
        as_csv: csv_bytes(gradebook),
        as_xlsx: xlsx_bytes({"gradebook": gradebook}),
    }


def _cells(line: Line, folder: MarksFolder) -> dict[str, object]:
    student = line.result.student
    texts = {column: as_cell(text) for column, text in line.texts.items()}
    ours = {
        "id": student.id,
        "name": student.name,
        "status": line.result.status,
        "total": as_cell(mark_text(line.total)),
        "final": "no" if line.to_do else "yes",
        **{column: as_cell(mark_text(mark)) for column, mark in line.marks.items()},
        "comment": texts["comment"],
        "to_do": " ".join(line.to_do) if line.awaits_teacher else "",
        "notes": running_text(line.notes),
        "feedback": folder.link(folder.feedback(student.id)),
    }
    # The teacher may have a column of their own called total, or notes.
    return ours | {
        f"{column} (marks.xlsx)" if column in ours else column: cell
        for column, cell in texts.items()
        if column != "comment"
    }
