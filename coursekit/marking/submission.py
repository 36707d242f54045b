"""From one student's files to their notebook, their answer sheet and the rest."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from bs4 import UnicodeDammit

from ..homework.answer_sheet import merge_sheets, read_sheet
from ..homework.records import DamagedRecordError, Record
from ..homework.saved_notebook import (
    Cell,
    is_homework,
    is_started,
    latest_records,
    read_cells,
)
from ..reading.delimited import ENCODINGS
from ..reading.source import read_rows
from ..text.punctuation import comma_list
from ..workspace import SOLUTION, course_files
from .listing import MEGABYTE, READ_ERRORS, ZIP_MEGABYTES, Entry
from .notes import Note, note
from .starters import as_cells

ARCHIVES = {".rar", ".7z", ".tar", ".gz", ".tgz", ".zip"}
TABLES = {".csv", ".tsv", ".txt", ".xls", ".xlsx"}
SCRIPTS = {".r", ".py", ".m", ".jl", ".do", ".sas", ".sps", ".pl", ".sh"}
DOCUMENTS = {".rmd", ".qmd", ".md", ".txt"}
PICTURES = {".png", ".jpg", ".jpeg", ".tif", ".tiff"}
MOST_FILES = 30  # of each kind


@dataclass
class Notebook:
    entry: Entry
    digest: str
    cells: list[Cell]
    records: dict[str, Record]

    @property
    def sources(self) -> tuple[str, ...]:
        """What two copies have in common, whether they were run or not."""
        return tuple(cell.source for cell in self.cells if cell.source)

    @property
    def checked(self) -> float:
        return max((record.time for record in self.records.values()), default=0)


@dataclass
class Submission:
    notes: list[Note] = field(default_factory=list)
    is_double: bool = False
    notebook: Notebook | None = None
    sheet: dict[str, float] = field(default_factory=dict)
    others: list[Entry] = field(default_factory=list)  # none is a file of the course

    def fingerprint(self) -> str:
        """It stands for what the student's own files hold, whatever their names."""
        digests = {self.notebook.digest} if self.notebook else set()
        for entry in self.others:
            with suppress(*READ_ERRORS):
                digests.add(_digest(entry.read()))
        return _digest("".join(sorted(digests)).encode())

    def documents(self) -> list[Cell]:
        """The scripts, R Markdown and other notebooks, as cells, in that order."""
        cells = []
        texts = _small(self.others, {*DOCUMENTS, ".ipynb"})
        sources = (e for e in texts if e.suffix in (".rmd", ".qmd"))
        knitted = {str(entry)[: -len(".rmd")] + ".md" for entry in sources}
        texts = [entry for entry in texts if str(entry) not in knitted]
        for entry in [*_small(self.others, SCRIPTS), *texts]:
            with suppress(*READ_ERRORS):
                cells += _as_cells(entry)
        return cells


def gather(entries: list[Entry]) -> Submission:
    found = Submission()
    notebooks = list(_notebooks(entries, found))
    # A whole course folder also holds the solution, and perhaps an untouched hand-out.
    notebooks = [n for n in notebooks if n.entry.parts[-1] != SOLUTION] or notebooks
    started = [notebook for notebook in notebooks if is_started(notebook.cells)]
    found.notebook = max(started or notebooks, key=lambda n: n.checked, default=None)
    sheets = dict(_sheets(found))
    merged = merge_sheets([*sheets.values()])
    found.sheet = merged or {}
    if len({notebook.sources for notebook in started}) > 1:
        _note_double(found, [notebook.entry for notebook in started])
    elif merged is None:
        _note_double(found, [*sheets])
    elif len(started) > 1:
        found.notes.append(note("repeated"))
    del found.notes[5:]
    return found


def names(entries: list[Entry]) -> str:
    return comma_list([*map(str, entries[:5]), *(["…"] if entries[5:] else [])])


def _note_double(found: Submission, entries: list[Entry]) -> None:
    found.is_double = True
    found.notes.insert(0, note("double", files=names(entries)))


def _notebooks(entries: list[Entry], found: Submission) -> Iterator[Notebook]:
    """The copies of the homework. Each other file goes to `found`, or gets a note."""
    for entry in entries:
        if entry.size > ZIP_MEGABYTES * MEGABYTE:
            entry = entry.refused("too_large")
        if entry.problem:
            found.notes.append(entry.problem)
        elif entry.suffix in ARCHIVES:
            found.notes.append(note("other_archive", file=str(entry)))
        elif entry.suffix == ".ipynb" and (notebook := _notebook(entry, found)):
            yield notebook
        elif entry.parts[-1] not in _course_names():
            found.others.append(entry)


def _notebook(entry: Entry, found: Submission) -> Notebook | None:
    try:
        content = entry.read()
        cells = read_cells(_decoded(content))
        if is_homework(cells):
            return Notebook(entry, _digest(content), cells, latest_records(cells))
    except DamagedRecordError:
        found.notes.append(note("bad_record", file=str(entry)))
    except READ_ERRORS:
        found.notes.append(note("bad_notebook", file=str(entry)))
    return None


def _sheets(found: Submission) -> Iterator[tuple[Entry, dict[str, float]]]:
    """The answer sheets that are filled in. They are known by their header."""
    for entry in _small(found.others, TABLES):
        is_named = "answers" in entry.parts[-1].lower() and entry.suffix != ".txt"
        rows = []
        try:
            rows = _rows(entry.read())
            values = read_sheet(rows)
        except READ_ERRORS as error:
            if rows or is_named:
                reason = str(error)
                found.notes.append(note("bad_sheet", file=str(entry), reason=reason))
            continue
        if values:
            yield entry, values
        elif values is None and is_named:
            found.notes.append(note("no_header", file=str(entry)))


def _rows(content: bytes) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "answers")).write_bytes(content)
        return read_rows(path)


def _as_cells(entry: Entry) -> list[Cell]:
    text = _decoded(entry.read()).replace("\r\n", "\n")
    if entry.suffix == ".ipynb":
        return read_cells(text)
    if entry.suffix in SCRIPTS:
        return [Cell(f"# {entry.parts[-1]}\n{text.strip()}", is_code=True)]
    return as_cells(text)


def _decoded(content: bytes) -> str:
    return UnicodeDammit(content, user_encodings=ENCODINGS).unicode_markup or ""


def _small(entries: list[Entry], suffixes: set[str]) -> list[Entry]:
    wanted = (e for e in entries if e.suffix in suffixes and e.size <= 2 * MEGABYTE)
    return [e for e in wanted if "breastcancer" not in e.parts[-1].lower()][:MOST_FILES]


@cache
def _course_names() -> set[str]:
    return {path.name for path in course_files().values()} | {"START_HERE.md"}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
