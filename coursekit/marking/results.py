"""One student's result: what they handed in, judged against their own file."""

import base64
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..homework.answer_sheet import as_observations, judge_sheet
from ..homework.judging import judge_records, row_marks, without_part_a
from ..homework.records import Record
from ..homework.rubric import PICTURE_COLUMN, STEPS, rows_of
from ..homework.saved_notebook import (
    Cell,
    changed_tasks,
    is_started,
    own_code,
    own_text,
    written_answers,
)
from ..homework.student_numbers import main_results, worked_on
from ..homework.thumbnails import thumbnail
from ..homework.truth import Truth, example_truth
from ..homework.verdicts import Outcome, Verdict
from ..text.punctuation import comma_list
from .listing import READ_ERRORS, Entry
from .notes import Note, note
from .record import Student
from .starters import given_cells
from .submission import PICTURES, Submission, names

REPORTS = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".wps", ".pages", ".html"}
SPOILT = ("bad_record", "bad_sheet", "no_header")
LONGEST_TEXT = 10_000  # characters of an answer, or of a part's code


@dataclass
class Result:
    """It holds no picture and no observation, so a large class fits in memory."""

    student: Student
    status: str  # a key of pages.STATUSES
    notes: list[Note]
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)  # by judged step
    marks: Mapping[str, float] = field(default_factory=dict)  # by automatic row
    numbers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by part
    answers: Mapping[int, str] = field(default_factory=dict)  # by written task
    code: Mapping[str, str] = field(default_factory=dict)  # by part
    text: str = ""  # all that the student wrote, if an answer was not found
    errors: list[str] = field(default_factory=list)  # those that the notebook shows
    fingerprint: str = ""  # of what was handed in
    parts: str = "AB"
    from_sheet: bool = False

    @property
    def has_work(self) -> bool:
        """Whether the teacher's page offers it for marking."""
        return bool(self.marks) or self.status == "by_hand"

    @property
    def is_earlier(self) -> bool:
        return note("earlier_marks") in self.notes

    @property
    def by_hand(self) -> list[str]:
        """The columns that the teacher must fill in before the total is final."""
        rows = [row.key for row in rows_of(self.parts) if row.key not in self.marks]
        return [PICTURE_COLUMN, *rows] if self.from_sheet else rows


def judge(
    result: Result, found: Submission, truths: Mapping[str, Truth]
) -> dict[str, bytes]:
    """Fill in a student's result, and return their picture of each part."""
    result.notes += found.notes
    result.fingerprint = found.fingerprint()
    if found.is_double:
        result.status = "double"
        result.fingerprint += " double"  # not that of the one which the teacher keeps
        return {}
    cells = found.notebook.cells if found.notebook else []
    records = found.notebook.records if found.notebook else {}
    records = {k: r for k, r in records.items() if STEPS[k].part in result.parts}
    attempted = {STEPS[key].part for key in records if records[key].is_attempted}
    documents = [] if "A" in attempted else found.documents()
    is_spoilt = any(remark.code in SPOILT for remark in found.notes)
    result.from_sheet = bool(found.sheet) and "A" not in attempted
    has_script = any(own_code(documents, given_cells()).values())

    if result.from_sheet:
        records = records if attempted else {}
        judge_work(result, records, truths, found.sheet)
    elif is_spoilt and not attempted:
        result.status = "unreadable"
    elif has_script and not is_started(cells):
        result.status, records = "by_hand", {}
        result.notes.append(note("no_sheet"))
    elif records:
        judge_work(result, records, truths)
    elif cells:
        result.status = "not_run"
        result.notes.append(note("not_run"))
    else:
        result.status = "unreadable"
        result.notes = result.notes or [note("no_work", files=names(found.others))]

    _add_writing(result, [*documents, *(cells if is_started(cells) else [])])
    result.notes += _remarks(result, found, cells, records)
    return _pictures(records, [] if "A" in attempted else found.others)


def judge_work(
    result: Result,
    records: Mapping[str, Record],
    truths: Mapping[str, Truth],
    sheet: Mapping[str, float] | None = None,
) -> None:
    """Give the verdicts and the automatic marks. A sheet takes part A's place."""
    truth = truths[result.student.id]
    parts = result.parts if records else ""
    verdicts = {
        key: verdict
        for key, verdict in judge_records(records, truth).items()
        if STEPS[key].part in parts and not (sheet and STEPS[key].part == "A")
    }
    if unchecked := sorted({STEPS[key].task for key in verdicts.keys() - records}):
        result.notes.append(note("not_checked", tasks=comma_list(unchecked)))
    seen = {key: record.observations[key] for key, record in records.items()}
    if sheet:
        verdicts |= judge_sheet(sheet, truth)
        seen |= as_observations(sheet, truth)
    result.status, result.verdicts = "marked", verdicts
    _note_other_file(result, seen, truths)
    result.marks = row_marks(result.verdicts)
    result.numbers = main_results(seen)


def _note_other_file(
    result: Result, seen: Mapping[str, Any], truths: Mapping[str, Truth]
) -> None:
    verdicts = result.verdicts
    is_other = any(
        verdict.outcome is Outcome.OTHER_FILE for verdict in verdicts.values()
    )
    # A classmate's counts and AUC can also be typed in, below the student's own table.
    if not (is_other or all(verdicts[key].code for key in ("counts", "auc_a"))):
        return
    own = result.student.id
    owners = [w for w in truths if w != own and worked_on(seen, truths[w])]
    if worked_on(seen, example_truth()):
        result.notes.append(note("example_file"))
    elif is_other or owners:
        result.status = "flagged"
        result.notes += [note("other_file"), *(note("file_of", id=w) for w in owners)]
    else:
        return
    result.verdicts = without_part_a(verdicts)


def _remarks(
    result: Result, found: Submission, cells: list[Cell], records: dict[str, Record]
) -> Iterator[Note]:
    """What the teacher should know, although it changes no mark."""
    if found.sheet and not result.from_sheet:
        yield note("sheet_unused")
    if changed := changed_tasks(cells, records):
        yield note("changed_code", tasks=comma_list(changed))
    if any("# BEGIN SOLUTION" in cell.source for cell in cells):
        yield note("solution_text")
    reports = [entry for entry in found.others if entry.suffix in REPORTS]
    # R Markdown's `r x` has its value only in the knitted report.
    if reports and any(not text or "`r " in text for text in result.answers.values()):
        yield note("answer_elsewhere", files=names(reports))


def _add_writing(result: Result, cells: list[Cell]) -> None:
    given = given_cells()
    tasks = [row.tasks[0] for row in rows_of(result.parts) if row.is_written]
    answers = written_answers(cells, given)
    result.answers = {task: _shortened(answers[task]) for task in tasks}
    if not all(result.answers.values()):
        result.text = _shortened(own_text(cells, given))
    result.code = {part: _shortened(x) for part, x in own_code(cells, given).items()}
    result.errors = [cell.error for cell in cells if cell.error][:5]


def _shortened(text: str) -> str:
    return text[:LONGEST_TEXT] + ("…" if text[LONGEST_TEXT:] else "")


def _pictures(records: Mapping[str, Record], files: list[Entry]) -> dict[str, bytes]:
    """The picture that a check saw, or else the file that was handed in."""
    found = {}
    images = [entry for entry in files if entry.suffix in PICTURES]
    for_b = [entry for entry in images if "part_b" in entry.parts[-1].lower()]
    for_a = [entry for entry in images if entry not in for_b]
    for_a.sort(key=lambda entry: "part_a" not in entry.parts[-1].lower())
    for part, entries in ("A", for_a), ("B", for_b):
        with suppress(*READ_ERRORS, IndexError, TypeError):
            record = records.get(f"picture_{part.lower()}")
            kept = base64.b64decode(record.picture) if record else b""
            found[part] = thumbnail(kept or entries[0].read())
    return {part: picture for part, picture in found.items() if picture}
