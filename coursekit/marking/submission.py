"""From one student's files to the notebook that is marked, and the files beside it."""

import hashlib
import importlib.util
import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from helpers.cautions import collect_cautions

from ..homework.cells import stored_fingerprint
from ..homework.rubric import PREDICTIONS
from ..homework.truth import fingerprint
from ..storage.locations import course_folder
from ..text.punctuation import comma_list
from ..workspace import SOLUTION
from .limits import MEGABYTE, ZIP_MEGABYTES
from .listing import READ_ERRORS, Entry
from .notebook import Cell, handouts, is_homework, read_cells, sources
from .notes import Note, note
from .paths import BIOPSIES, PREDICTIONS_NAME
from .record import ClassRecord
from .steps import predictions_paths

ARCHIVES = {".rar", ".7z", ".tar", ".gz", ".tgz", ".zip"}
TABLES = {".txt", ".csv", ".tsv"}
BESIDE = {*TABLES, ".xlsx", ".py"}  # never a picture: the notebook must draw it afresh
MOST_FILES_BESIDE = 30  # of at most one megabyte each


@dataclass
class Submission:
    status: str  # "marked" if there is a notebook to run
    notes: list[Note]
    cells: list[Cell] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    borrowed_from: list[str] = field(default_factory=list)  # whose predictions it reads


def file_owners(record: ClassRecord) -> dict[str, str]:
    """Each student's id by the fingerprint of their predictions."""
    return {fingerprint(record.predictions(who)): who for who in record.students}


def gather(
    who: str, entries: list[Entry], record: ClassRecord, owners: Mapping[str, str]
) -> Submission:
    if not entries:
        return Submission("missing", [note("missing")])
    found, notes = _homework_notebooks(entries)
    if not found:
        names = _names(entries)
        return Submission("unreadable", notes or [note("no_notebook", files=names)])
    notes = [remark for remark in notes if remark.code != "not_homework"]
    if len(set(found.values())) > 1:
        return Submission("double", [note("double", files=_names([*found])), *notes])
    if len(found) > 1:
        notes.append(note("repeated"))
    notebook = next(iter(found))
    submission = Submission("marked", notes, read_cells(notebook.read()))
    if any("# BEGIN SOLUTION" in text for text in sources(submission.cells)):
        notes.append(note("solution_text"))
    _add_files(submission, who, _beside(notebook, entries), record, owners)
    return submission


def _names(entries: list[Entry]) -> str:
    return comma_list([*map(str, entries[:5]), *(["…"] if entries[5:] else [])])


def _homework_notebooks(entries: list[Entry]) -> tuple[dict[Entry, str], list[Note]]:
    """The candidates with a digest of each one's text, and what could not be read."""
    found, notes = {}, []
    for entry in entries:
        if entry.suffix == ".ipynb" and entry.size > ZIP_MEGABYTES * MEGABYTE:
            entry = entry.refused("too_large")
        if entry.problem:
            notes.append(entry.problem)
        elif entry.suffix in ARCHIVES:
            notes.append(note("other_archive", file=str(entry)))
        elif entry.suffix == ".ipynb":
            try:
                cells = read_cells(entry.read())
            except READ_ERRORS:
                notes.append(note("bad_notebook", file=str(entry)))
                continue
            if is_homework(cells):
                found[entry] = _digest(cells)
            else:
                notes.append(note("not_homework", file=str(entry)))
    # A whole course folder also holds the solution, and perhaps an untouched hand-out.
    found = {e: d for e, d in found.items() if e.parts[-1] != SOLUTION} or found
    untouched = {_digest(handout) for handout in handouts()}
    return {e: d for e, d in found.items() if d not in untouched} or found, notes[:5]


def _digest(cells: list[Cell]) -> str:
    return hashlib.sha256(json.dumps(sources(cells)).encode()).hexdigest()


def _beside(notebook: Entry, entries: list[Entry]) -> dict[str, bytes]:
    """The student's small tables and modules, by their path from the notebook."""
    folder = notebook.parts[:-1]
    files: dict[str, bytes] = {}
    wanted = [e for e in entries if e.suffix in BESIDE and e.size <= MEGABYTE]
    wanted.sort(
        key=lambda entry: (entry.parts[: len(folder)] != folder, len(entry.parts))
    )
    for entry in wanted[:MOST_FILES_BESIDE]:
        inside = entry.parts[: len(folder)] == folder
        parts = entry.parts[len(folder) :] if inside else entry.parts[-1:]
        # A helpers.py or a pandas/ would take the place of the real one.
        hides_a_library = entry.suffix == ".py" and _is_library(parts[0])
        if not (entry.problem or hides_a_library or {*"".join(parts)} & {*":\\\0"}):
            try:
                files.setdefault("/".join(parts), entry.read())
            except READ_ERRORS:
                continue
    return files


def _is_library(name: str) -> bool:
    module = name.removesuffix(".py")
    try:
        return not module.isidentifier() or bool(importlib.util.find_spec(module))
    except ValueError:  # __main__
        return True


def _fingerprint(content: bytes) -> str | None:
    with tempfile.TemporaryDirectory() as folder, collect_cautions():
        (path := Path(folder, PREDICTIONS)).write_bytes(content)
        try:
            return fingerprint(path)
        except ValueError:
            return None


def _add_files(
    submission: Submission,
    who: str,
    files: dict[str, bytes],
    record: ClassRecord,
    owners: Mapping[str, str],
) -> None:
    """Give the notebook the student's own predictions, unless it used a classmate's.

    It then gets the classmate's, so that the results show what was really done.
    """
    whose = {
        name: owners.get(_fingerprint(content) or "")
        for name, content in files.items()
        if PurePosixPath(name).suffix.lower() in TABLES and not name.endswith(BIOPSIES)
    }
    handed_in = [owner for owner in whose.values() if owner]
    # A hand-out's folder has its student's id as its name. "D:/6/" is nobody's.
    folders = [path.parent.name for path in predictions_paths(submission.cells)]
    named = [name for name in folders if name in record.students and len(name) > 2]
    beside = whose.get(PREDICTIONS)
    signs = named or ([beside] if beside else handed_in)
    used = who if who in signs or not signs else signs[0]

    unknown = [n for n in whose if not whose[n] and PREDICTIONS_NAME.fullmatch(n)]
    submission.files = {
        **{n: c for n, c in files.items() if n not in unknown and BIOPSIES not in n},
        PREDICTIONS: record.predictions(used).read_bytes(),
        BIOPSIES: (course_folder("data") / BIOPSIES).read_bytes(),
    }
    stored = stored_fingerprint(submission.cells) or ""
    if used != who:
        submission.borrowed_from = [used]
    elif stored in owners and owners[stored] != who:
        submission.status = "flagged"
        submission.notes.append(note("last_run_on", id=owners[stored]))
    elif (stored and stored not in owners) or (unknown and not signs):
        submission.notes.append(note("not_own_file"))
