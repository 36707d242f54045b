"""Copy the course into a folder, or update the copy that is there."""

import json
from datetime import datetime
from pathlib import Path

from helpers.translation import N_, _, ngettext

from ..storage.locations import course_folder
from ..storage.writing import locked, write_whole
from ..text.language import LANGUAGES
from ..text.punctuation import comma_list
from .contents import course_files, notes_on_contents
from .handouts import (
    DAMAGE,
    SOLUTION,
    Notebook,
    Origin,
    as_handed_out,
    file_digest,
    handed_out_notebook,
    notebook_bytes,
)
from .merging import UnsafeUpdateError
from .record import Record, read_record
from .start_page import START_PAGE, write_start_page
from .versions import brought_up_to_date, later_versions, next_version

BACKUPS = "backups"
KEPT_WORK = N_(
    "{name} holds your work, and was left as it is, because the update could have "
    "changed your results. The new version is beside it: {new}."
)
KEPT_DAMAGED = N_(
    "{name} cannot be read as a notebook, and was left as it is. A new copy is beside "
    "it: {new}."
)


def copy_course(
    folder: Path, *, solution: bool | None = None, language: str | None = None
) -> list[str]:
    """Copy the course into a folder, and return notes for whoever asked.

    A missing file is added, and one that is exactly as we wrote it is replaced. A
    notebook with work in it is updated around the work, or gets the new version beside
    it. `solution` and `language` default to what was last chosen for this folder.
    """
    _check_folder(folder)
    on_contents = notes_on_contents()
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / ".evalcourse.lock"):
        record = read_record(folder)
        record.solution = record.solution if solution is None else solution
        record.language = language or record.language
        # The choices come first, so that an interrupted copy goes on as it began.
        record.write(folder)
        update = _Update(folder, record)
        try:
            update.all_files()
        finally:
            record.write(folder)
    summary = ngettext(
        "The course is in {folder} ({n} file added or updated).",
        "The course is in {folder} ({n} files added or updated).",
        update.written,
    )
    return [
        summary.format(folder=folder, n=update.written),
        *update.notes,
        *on_contents,
    ]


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
        self.sources = {language: course_files(language) for language in LANGUAGES}
        self.notes: list[str] = []
        self.written = 0

    def all_files(self) -> None:
        files = self.sources[self.record.language]
        names = [name for name in files if name != SOLUTION or self.record.solution]
        for name in names:
            try:
                ours = as_handed_out(files[name], solution=self.record.solution)
            except (OSError, *DAMAGE):
                message = _(
                    "The course's file {file} cannot be read, and was left out."
                )
                self.notes.append(message.format(file=files[name]))
                continue
            try:
                (self._notebook if name.endswith(".ipynb") else self._file)(name, ours)
            except OSError as error:
                if not (self.folder / name).exists():
                    raise
                self._note_failure(name, error)
        if not self.record.solution:
            self._note_what_must_not_be_passed_on(names)
        try:
            write_start_page(self.folder, self.record)
        except OSError as error:
            self._note_failure(START_PAGE, error)

    def _file(self, name: str, ours: bytes) -> None:
        path = self.folder / name
        is_news = self.record.sha256.get(name) != file_digest(ours)
        if not self._replace_if_ours(path, ours) and is_news:
            self.record.sha256[name] = file_digest(ours)
            message = _("Your {name} differs from the course's, and was kept.")
            self.notes.append(message.format(name=name))

    def _notebook(self, name: str, ours: bytes) -> None:
        lesson = self.folder / name
        has_latest, note = False, KEPT_WORK
        for path in [lesson, *later_versions(lesson)]:
            if has_latest and self._is_as_written(path):
                path.unlink()  # it has become a second copy, and was never opened
                continue
            try:
                if not self._replace_if_ours(path, ours):
                    self._update_around_work(name, path, json.loads(ours))
                has_latest = True
            except UnsafeUpdateError:
                note = KEPT_WORK
            except DAMAGE:
                note = KEPT_DAMAGED
        if not has_latest:
            new = next_version(lesson)
            self._replace_if_ours(new, ours)
            self.notes.append(
                _(note).format(name=self._name(path), new=self._name(new))
            )

    def _update_around_work(self, name: str, path: Path, ours: Notebook) -> None:
        content = path.read_bytes()
        theirs = json.loads(content)
        origin = self.record.origin(name, theirs, [Origin.of(ours)])
        in_their_language = ours
        if origin.language != Origin.of(ours).language:
            source = self.sources[origin.language][name]
            in_their_language = handed_out_notebook(
                source, solution=self.record.solution
            )
            origin = self.record.origin(name, theirs, [Origin.of(in_their_language)])
        if updated := brought_up_to_date(theirs, origin, ours, in_their_language):
            # The digest keeps two backups of one second apart.
            stamp = f"{datetime.now():%Y-%m-%d_%H%M%S}_{file_digest(content)[:4]}"
            backup = self.folder / BACKUPS / f"{path.stem}_{stamp}.ipynb"
            write_whole({backup: content, path: notebook_bytes(updated)})
            self.written += 1
            message = _(
                "{name} was updated around your work. Your earlier file is in "
                "{backups}."
            )
            self.notes.append(message.format(name=self._name(path), backups=BACKUPS))

    def _replace_if_ours(self, path: Path, ours: bytes) -> bool:
        """Whether the file now has this content. One that was changed is left."""
        if not path.exists() or path.read_bytes() != ours:
            if path.exists() and not self._is_as_written(path):
                return False
            write_whole({path: ours})
            self.written += 1
        self.record.sha256[self._name(path)] = file_digest(ours)
        return True

    def _is_as_written(self, path: Path) -> bool:
        return file_digest(path.read_bytes()) == self.record.sha256.get(
            self._name(path)
        )

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _note_failure(self, name: str, error: OSError) -> None:
        message = _("{name} was not updated, for this reason: {error}")
        self.notes.append(message.format(name=name, error=error))

    def _note_what_must_not_be_passed_on(self, names: list[str]) -> None:
        """An earlier run may have put it here, and somebody's work may rest on it."""
        lessons = [self.folder / name for name in names]
        allowed = {*lessons, *(path for x in lessons for path in later_versions(x))}
        earlier = {self.folder / name for name in self.record.sha256}
        for place in ("", f"{BACKUPS}/", ".ipynb_checkpoints/"):
            earlier.update(self.folder.glob(f"{place}{Path(SOLUTION).stem}*"))
        if left := [self._name(p) for p in sorted(earlier - allowed) if p.exists()]:
            message = _(
                "These files are already here, and are not for handing out: {names}. "
                "Delete them before you pass this folder on."
            )
            self.notes.append(message.format(names=comma_list(left)))
