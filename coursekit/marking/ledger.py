"""The teacher's own entries in marks.csv and marks.xlsx, which marking never loses.

A cell is the teacher's if it differs from what we last knew that file to hold. The
ledger, format 1, stores those cells as ``own`` (text by id and column), the teacher's
added ``columns``, and under ``known`` what each file held.
"""

import hashlib
import json
import math
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from helpers.translation import _

from ..homework.rubric import PICTURE_COLUMN, ROWS, STEPS
from ..reading.source import read_rows
from ..storage.spreadsheets import original_text
from ..storage.writing import write_whole
from ..text.punctuation import comma_list
from .folder import MarksFolder

Table = dict[str, dict[str, str]]  # text by id and column

FORMAT_VERSION = 1
TOTAL = sum(row.marks for row in ROWS)
RANGES = {row.key: (0, row.marks) for row in ROWS} | {
    PICTURE_COLUMN: (0, STEPS["picture_a"].marks),
    "adjustment": (-TOTAL, TOTAL),
}
AUTOMATIC = {row.key for row in ROWS if not row.is_written}
COMPUTED = ("id", "name", "status", "total", "notes", "feedback")
COLUMNS = (*COMPUTED[:4], *RANGES, "comment", *COMPUTED[4:])


@dataclass
class Ledger:
    folder: MarksFolder
    own: Table = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)
    # Two tables while a file is being replaced, since it may then hold either.
    known: dict[str, list[Table]] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)  # each file's SHA-256

    @classmethod
    def load(cls, folder: MarksFolder) -> "Ledger":
        if not folder.ledger.exists():
            return cls(folder)
        try:
            stored = json.loads(folder.ledger.read_bytes())
            if stored.pop("format_version") == FORMAT_VERSION:
                return cls(folder, **stored)
        except (ValueError, LookupError, TypeError, AttributeError):
            pass
        raise ValueError(
            _(
                "{path} is damaged, or a newer evalcourse wrote it. If you delete it, "
                "your written marks and comments are read from the marks files, but "
                "your changes to automatic marks must be entered again."
            ).format(path=folder.ledger)
        )

    def save(self) -> None:
        stored = {"format_version": FORMAT_VERSION, **vars(self)}
        del stored["folder"]
        text = json.dumps(stored, ensure_ascii=False)
        write_whole({self.folder.ledger: text.encode()})

    def take_entries(self, ids: Iterable[str]) -> list[str]:
        """Store what the teacher changed in either file, and return any warnings."""
        edits: dict[tuple[str, str], str] = {}
        warnings: list[str] = []
        students = {self.folder.link(self.folder.feedback(who)): who for who in ids}
        known = dict(self.known)
        for path in (path for path in self.folder.sheets if path.exists()):
            table: Table = {}
            for who, column, text in _read_cells(path, students, warnings):
                table.setdefault(who, {})[column] = text
                if column not in (*COLUMNS, *self.columns):
                    self.columns.append(column)
                if self._is_edit(path, who, column, text):
                    _check(path, who, column, text)
                    if edits.setdefault((who, column), text) != text:
                        raise _conflict(who, column, edits[who, column], text)
            known[path.name] = [table]
        for (who, column), text in edits.items():
            self.own.setdefault(who, {})[column] = text
        self.known = known
        self.save()
        return warnings

    def _is_edit(self, path: Path, who: str, column: str, text: str) -> bool:
        if path.name not in self.known:  # nothing tells our own marks from changed ones
            return bool(text) and column not in AUTOMATIC
        before = (table.get(who, {}).get(column, "") for table in self.known[path.name])
        return text not in before

    def replace(self, path: Path, content: bytes, table: Table) -> None:
        """Write a marks file, after keeping a copy if the teacher has saved it."""
        if path.exists():
            old = path.read_bytes()
            if old != content and _digest(old) != self.written.get(path.name):
                name = f"{datetime.now():%Y-%m-%d}-{_digest(old)[:6]}-{path.name}"
                write_whole({self.folder.backups / name: old})
        self.known.setdefault(path.name, []).append(table)
        self.save()
        write_whole({path: content})
        self.known[path.name], self.written[path.name] = [table], _digest(content)
        self.save()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def mark_text(mark: float | None) -> str:
    return "" if mark is None else f"{mark:g}"


def _as_mark(text: str) -> str:
    """One spelling for 7.5, 7.50, 7,5 and full-width digits. Other text stays."""
    try:
        return mark_text(float(unicodedata.normalize("NFKC", text).replace(",", ".")))
    except ValueError:
        return text


def _check(path: Path, who: str, column: str, text: str) -> None:
    if column in RANGES and text:
        low, high = RANGES[column]
        try:
            mark = float(text)
        except ValueError:
            mark = math.nan
        if not low <= mark <= high:
            raise ValueError(
                _(
                    "In {path}, {column} of {id} is “{text}”. Enter a number from "
                    "{low} to {high}, and mark again. The file was not changed."
                ).format(
                    path=path, column=column, id=who, text=text, low=low, high=high
                )
            )


def _conflict(who: str, column: str, first: str, second: str) -> ValueError:
    return ValueError(
        _(
            "You entered both “{first}” and “{second}” for {column} of {id}. Make "
            "marks.csv and marks.xlsx agree on it, and mark again. Neither file was "
            "changed."
        ).format(first=first, second=second, column=column, id=who)
    )


def _read_cells(
    path: Path, students: dict[str, str], warnings: list[str]
) -> Iterator[tuple[str, str, str]]:
    """The id, column and text of every cell that a teacher may change."""
    damaged = _(
        "{path} cannot be read as this class's table of marks, and was not changed. It "
        "must be closed, and have one sheet that starts with its header row. Repair "
        "it, or move it away to get a new one with your entries up to the last marking."
    ).format(path=path)
    try:
        header, *rows = read_rows(path)
    except ValueError as error:
        raise ValueError(damaged) from error
    named, ids = list(filter(None, header)), set(students.values())
    if "id" not in header or len(set(named)) < len(named):
        raise ValueError(damaged)
    strangers = []
    for row in (dict(zip(header, row, strict=True)) for row in rows):
        # Excel saves the id 007 as 7, and a long one as 2.02E+11. The link survives.
        who = students.get(row.get("feedback", ""), row["id"])
        if who not in ids:
            strangers.append(row["id"])
            continue
        cut_short = row.get("feedback") == ""
        for column, text in row.items():
            if column and column not in COMPUTED and (text or not cut_short):
                text = original_text(text.replace("\r\n", "\n"))
                yield who, column, _as_mark(text) if column in RANGES else text
    if len(strangers) == len(rows):
        raise ValueError(damaged)
    if strangers:
        message = _(
            "These rows of {path} are no student's, and are kept only in the folder "
            "backups: {ids}."
        )
        warnings.append(message.format(path=path, ids=comma_list(strangers)))
