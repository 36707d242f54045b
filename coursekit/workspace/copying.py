"""Copy the course into a folder, or update the copy that is there."""

import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from helpers.translation import _, ngettext

from ..storage.locations import course_folder
from ..storage.writing import locked, write_whole
from .handouts import SOLUTION, as_handed_out, course_files, notebook_bytes, tags
from .live_outputs import replace_live_outputs
from .merging import NOTICE_TAG, cell_digests, merge_cells
from .record import Record, file_digest, read_record
from .start_page import write_start_page

BACKUPS = "backups"


def copy_course(
    folder: Path, *, solution: bool | None = None, language: str | None = None
) -> list[str]:
    """Copy the course into a folder, and return notes for the student.

    A missing file is added, and one that is exactly as we wrote it is replaced. A
    notebook that the student changed is updated by cell. Their other files stay.
    `solution` and `language` default to what was last chosen for this folder.
    """
    _check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / ".evalcourse.lock"):
        record = read_record(folder)
        record.solution = record.solution if solution is None else solution
        if not record.sha256:
            record.language = language or record.language
        # The choices come first, so that an interrupted copy goes on as it began.
        record.write(folder)
        update = _Update(folder, record)
        notes = list(update.all_files(tell=True))
        if language not in {None, record.language}:
            record.language = str(language)
            # Most answered cells differ in their comments alone, and need no notice.
            notes += update.all_files(tell=False)
        write_start_page(folder)
    summary = ngettext(
        "The course is in {folder} ({n} file added or updated).",
        "The course is in {folder} ({n} files added or updated).",
        len(update.written),
    )
    return [summary.format(folder=folder, n=len(update.written)), *dict.fromkeys(notes)]


def _check_folder(folder: Path) -> None:
    if folder.resolve().is_relative_to(course_folder("notebooks").resolve()):
        message = _("{folder} is the course's own folder. Choose another one.")
        raise ValueError(message.format(folder=folder))
    if folder.exists() and not folder.is_dir():
        message = _("{folder} is a file. Give the name of a folder.")
        raise ValueError(message.format(folder=folder))


class _Update:
    def __init__(self, folder: Path, record: Record) -> None:
        self.folder, self.record = folder, record
        self.written: set[str] = set()

    def all_files(self, *, tell: bool) -> Iterator[str]:
        try:
            for name, source in course_files(self.record.language).items():
                if name != SOLUTION or self.record.solution:
                    ours = as_handed_out(source, solution=self.record.solution)
                    if note := self._one_file(name, ours, tell):
                        yield note.format(name=name, backups=BACKUPS)
                elif (self.folder / name).exists():
                    note = _("{name} is already here. Delete it before handing out.")
                    yield note.format(name=name)
        finally:
            self.record.write(self.folder)

    def _one_file(self, name: str, ours: bytes, tell: bool) -> str | None:
        target, handed_out = self.folder / name, self.record.sha256.get(name)
        theirs = target.read_bytes() if target.exists() else None
        note = None
        if theirs is None or (theirs != ours and file_digest(theirs) == handed_out):
            self._write(name, ours)
        elif theirs != ours and file_digest(ours) != handed_out:
            try:
                note = self._merge(name, theirs, ours, tell)
            except (ValueError, KeyError, TypeError, AttributeError):
                return _(
                    "Kept your {name}. The course has another version: to get it, "
                    "rename yours and run this command again."
                )
        self.record.sha256[name] = file_digest(ours)
        if name.endswith(".ipynb"):
            self.record.cells[name] = cell_digests(json.loads(ours)["cells"])
        return note

    def _merge(self, name: str, theirs: bytes, ours: bytes, tell: bool) -> str | None:
        """Raises one of JSON's errors for a file that is no readable notebook."""
        notebook, new = json.loads(theirs), json.loads(ours)
        before = self.record.cells_handed_out(name)
        notebook["cells"] = merge_cells(
            notebook["cells"], new["cells"], before, tell=tell
        )
        notebook["nbformat_minor"] = max(
            notebook["nbformat_minor"], new["nbformat_minor"]
        )
        replace_live_outputs(notebook)
        if notebook == json.loads(theirs):
            return None
        # The digest keeps two backups of one second apart.
        stamp = f"{datetime.now():%Y-%m-%d_%H%M%S}_{file_digest(theirs)[:4]}"
        write_whole(
            {self.folder / BACKUPS / f"{Path(name).stem}_{stamp}.ipynb": theirs}
        )
        self._write(name, notebook_bytes(notebook))
        if any(NOTICE_TAG in tags(cell) for cell in notebook["cells"]):
            return _(
                "{name} was updated. Where you and the course changed the same cell, "
                "yours was kept, and a note follows it. Your earlier file is in "
                "{backups}."
            )
        return _(
            "{name} was updated around your work. Your earlier file is in {backups}."
        )

    def _write(self, name: str, content: bytes) -> None:
        write_whole({self.folder / name: content})
        self.written.add(name)
