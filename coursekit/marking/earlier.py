"""Bring a marks folder of format 1 up to date, once.

Both the teacher and `mark` wrote in its two tables. Its ledger has the teacher's cells
as ``own``, and under ``known`` what each table held, so any other cell was typed since.
``.marking/runs/ID.json`` has what was observed when the notebook was run.
"""

import html
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from helpers.translation import _

from ..homework.records import Record, up_to
from ..homework.rubric import ROWS, STEPS, WRITTEN_TASKS
from ..homework.truth import Truth
from ..reading.source import read_sheets
from ..storage.spreadsheets import original_text
from ..storage.writing import write_whole
from .folder import MarksFolder
from .ledger import Ledger, another_class, back_up, digest
from .notes import note
from .record import ClassRecord, Student
from .results import Result, judge_work
from .roster import Row
from .sheets import Entries, as_number, checked, columns, new_sheet, ranges
from .versions import Version

AUTOMATIC = [row.key for row in ROWS if not row.is_written]
COMPUTED = {"id", "name", "status", "total", "notes", "feedback"}
UNMARKED = {"double", "unreadable", "failed"}
ENTERED = {*(row.key for row in ROWS), "adjustment", "comment"}
ANSWER = re.compile(r'"written">\s*<div>\s*(?:<blockquote>([^<]*))?')


def upgrade(
    folder: MarksFolder, record: ClassRecord, truths: Mapping[str, Truth]
) -> list[str]:
    """Return what the teacher must be told. Any other folder is left as it is."""
    try:
        stored = json.loads(folder.ledger.read_bytes())
        own, known = stored["own"], stored["known"]
    except (OSError, ValueError, LookupError, TypeError):
        return []
    given: Entries = next(iter(known.values()), [{}])[-1]
    if not given.keys() <= record.students.keys():
        raise another_class(folder, record)
    paths = [path for path in (folder.table, folder.sheet) if path.exists()]
    rows = {path: dict(_rows(path, folder, record)) for path in paths}
    typed = _typed_since(rows, known)
    entries = {
        who: {
            _new_name(c): text
            for c, text in (own.get(who, {}) | typed.get(who, {})).items()
            if text
        }
        for who in record.students
    }
    shown = next(iter(rows.values()), {})
    results = [
        _result(
            student, given[who], own.get(who, {}), shown.get(who, {}), folder, truths
        )
        for who, student in record.students.items()
        if who in given
    ]
    # Each file is made from the class's secret, so no other class's work fits it.
    begun = [r for r in results if r.status == "marked" and r.marks.get(AUTOMATIC[0])]
    if begun and all(note("other_file") in result.notes for result in begun):
        raise another_class(folder, record)

    sheet = new_sheet(entries, dict.fromkeys(record.students, 1), record)
    totals = {who: as_number(row.get("total", "")) for who, row in shown.items()}
    written = {path.name: digest(path.read_bytes()) for path in paths}
    ledger = Ledger(
        record.tag,
        entries,
        {who: total for who, total in totals.items() if total >= 0},
        written | {folder.sheet.name: digest(sheet)},
    )
    for path in (*paths, folder.ledger):
        back_up(path, folder)
    versions = {
        folder.result(result.student.id): bytes(Version(result))
        for result in results
        if result.marks or entries[result.student.id]
    }
    write_whole({**versions, folder.sheet: sheet, folder.ledger: bytes(ledger)})
    message = _(
        "Your entries are in a new {sheet}, which from now on only you change. The "
        "totals are in {table}. The old files, with any formulas, are in {backups}."
    )
    return [
        message.format(sheet=folder.sheet, table=folder.table, backups=folder.backups)
    ]


def is_same_work(fresh: Result, old: Result) -> bool:
    """Whether an earlier release gave `old` for this work, and no mark is new."""
    if not old.is_earlier or fresh.marks or not fresh.fingerprint:
        return False
    if old.fingerprint:
        return old.fingerprint == fresh.fingerprint
    # That release kept no fingerprint, so only the written answers can be compared.
    pairs = ((old.answers.get(task, ""), new) for task, new in fresh.answers.items())
    is_alike = all(then.rstrip("…") in now or now in then for then, now in pairs)
    return not old.marks or (fresh.status == "not_run" and is_alike)


def with_earlier_marks(fresh: Result, old: Result) -> Result:
    if old.marks:
        return replace(old, fingerprint=fresh.fingerprint, code=fresh.code)
    return replace(fresh, notes=[*fresh.notes, note("earlier_marks")])


def _rows(
    path: Path, folder: MarksFolder, record: ClassRecord
) -> Iterator[tuple[str, Row]]:
    problem = _(
        "{path} cannot be read as this class's table of marks, and was not changed. It "
        "must be closed, and have one sheet that starts with its header row. Repair "
        "it, or move it away to get a new one with your entries up to the last marking."
    ).format(path=path)
    try:
        sheets = read_sheets(path)
        header, *lines = sheets.get("marks") or next(iter(sheets.values()))
    except ValueError as error:
        raise ValueError(problem) from error
    locks = (f"~${path.name}", f".~lock.{path.name}#")
    if "id" not in header or any(path.with_name(lock).exists() for lock in locks):
        raise ValueError(problem)
    # Excel saves the id 007 as 7, and a long one as 2.02E+11. The link survives.
    links = {folder.link(folder.feedback(who)): who for who in record.students}
    for line in lines:
        cells = zip(header, map(original_text, line), strict=True)
        row = {column: text.replace("\r\n", "\n") for column, text in cells if column}
        who = links.get(row.get("feedback", ""), row["id"])
        if who in record.students:
            filled = {column: text for column, text in row.items() if text}
            is_cut_short = row.get("feedback") == ""
            marks = checked(
                {c: filled[c] for c in ENTERED & {*filled}}, who, path, "AB"
            )
            yield who, (filled if is_cut_short else row) | marks


def _new_name(column: str) -> str:
    """A column that the teacher added must not be taken for one of ours."""
    is_taken = column not in ENTERED and column.lower() in columns("AB")
    return f"{column} (old)" if is_taken else column


def _typed_since(rows: Mapping[Path, Entries], known: Any) -> Entries:
    typed: Entries = {}
    for path, table in rows.items():
        for who, row in table.items():
            before = [each.get(who, {}) for each in known.get(path.name, [{}])]
            for column in (column for column in row if column not in COMPUTED):
                text = row[column]
                if any(each.get(column, "") == text for each in before):
                    continue
                if column in AUTOMATIC and _is_older_copy(row, before[-1]):
                    message = _(
                        "{path} may be an older copy: {column} and total of {id} are "
                        "not those of the last marking. If it is, move it away. If you "
                        "typed that mark, empty the total beside it."
                    )
                    raise ValueError(message.format(path=path, column=column, id=who))
                first = typed.setdefault(who, {}).setdefault(column, text)
                if first != text:
                    message = _(
                        "You entered both “{first}” and “{second}” for {column} of "
                        "{id}. Make marks.csv and marks.xlsx agree on it, and mark "
                        "again. Neither file was changed."
                    )
                    raise ValueError(
                        message.format(first=first, second=text, column=column, id=who)
                    )
    return typed


def _is_older_copy(row: Row, last: Row) -> bool:
    total = sum(float(last.get(column) or 0) for column in ranges("AB"))
    return abs(as_number(row.get("total", "")) - min(max(total, 0), 100)) > 0.001


def _result(
    student: Student,
    given: Row,
    own: Row,
    shown: Row,
    folder: MarksFolder,
    truths: Mapping[str, Truth],
) -> Result:
    """The marks that were `given`, with today's verdicts where they explain them."""
    status = shown.get("status", "")
    result = Result(student, status if status in UNMARKED else "missing", [])
    marks = {c: float(given[c]) for c in AUTOMATIC if given.get(c) and not own.get(c)}
    # A student who was not in the last download lost their marks, but not their run.
    if marks or status == "missing":
        with suppress(OSError, ValueError, LookupError, TypeError):
            run = folder.ledger.with_name("runs") / f"{student.id}.json"
            judge_work(result, _records(json.loads(run.read_bytes())["values"]), truths)
    if any(result.marks.get(column) != mark for column, mark in marks.items()):
        result.verdicts = {}
    result.marks = {**result.marks, **marks}
    if marks:
        result.status = "flagged" if status == "flagged" else "marked"
        with suppress(OSError, ValueError):
            page = folder.feedback(student.id).read_text(encoding="utf-8")
            answers = map(html.unescape, ANSWER.findall(page))
            result.answers = dict(zip(WRITTEN_TASKS, answers, strict=True))
    result.notes = [n for n in result.notes if n.code in ("other_file", "file_of")]
    result.notes.append(note("earlier_marks"))
    return result


def _records(reports: list[Any]) -> dict[str, Record]:
    seen = {key: each for r in reports for key, each in r["observations"].items()}
    return {key: Record(key, 0, up_to(key, seen)) for key in STEPS if key in seen}
