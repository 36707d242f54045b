"""``mark``: from a download of submissions to the marks and the pages."""

from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from helpers.translation import _

from ..homework.truth import load_truth
from ..storage.writing import locked
from .batch import mark_students
from .earlier import upgrade
from .folder import MarksFolder
from .ledger import Ledger, back_up, load_ledger
from .listing import Entry, list_files
from .notes import Note
from .owners import Owners
from .pages import write_pages
from .record import ClassRecord, load_class
from .sheets import Entries, new_sheet, read_sheet
from .summary import changes, summary
from .totals import Line, join, tables
from .versions import Version


def mark(class_folder: Path, download: Path, out: Path) -> list[str]:
    """Mark a class, and return a summary for the teacher."""
    record, folder = load_class(class_folder), MarksFolder(out)
    files, found_by, strays = _find_work(record, download, out)
    truths = {who: load_truth(record.predictions(who)) for who in record.students}
    folder.lock.parent.mkdir(parents=True, exist_ok=True)
    with locked(folder.lock):  # a second command waits for this one
        upgraded = upgrade(folder, record, truths)
        ledger = load_ledger(folder, record)
        # A fault in the teacher's files is found before any result is stored.
        entries, strangers = _read_entries(ledger, record, folder)
        ledger.save(folder, {})
        ready = mark_students(files, found_by, record, truths, folder, entries)
        versions = list(tqdm(ready, _("Marking"), len(truths), unit=_("student")))

        _renew_sheet(versions, entries, ledger, record, folder)
        entries, strangers = _read_entries(ledger, record, folder)
        lines = [join(each, entries.get(each.result.student.id)) for each in versions]
        changed = list(changes(lines, entries, ledger, folder))
        _save(lines, entries, ledger, record, folder)
        write_pages(lines, strays, folder)
    return [*upgraded, *changed, *summary(lines, files, strays, strangers, folder)]


def _find_work(
    record: ClassRecord, download: Path, out: Path
) -> tuple[dict[str, list[Entry]], dict[str, list[Note]], list[Note]]:
    if not (download.is_dir() or (download.is_file() and download.suffix == ".zip")):
        message = _("{path} is not a folder of submissions, or a zip of them.")
        raise ValueError(message.format(path=download))
    if out.is_file() or download.resolve().is_relative_to(out.resolve()):
        message = _("Give --out a folder that does not hold the submissions.")
        raise ValueError(message)
    owners = Owners(record)
    entries = list_files(download, owners.has_owner, leave_out=[record.folder, out])
    files, found_by, strays = owners.sort(entries)
    if not files:
        message = _(
            "No file in {path} has the id of a student of this class in its name, so "
            "nothing was marked."
        )
        raise ValueError(
            "\n".join([message.format(path=download), *map(str, strays[:5])])
        )
    return files, found_by, strays


def _read_entries(
    ledger: Ledger, record: ClassRecord, folder: MarksFolder
) -> tuple[Entries, list[str]]:
    """The teacher's entries and stray rows. None may have been typed in our tables."""
    for path in (folder.table, *folder.gradebooks):
        if not ledger.is_ours(path):
            raise ValueError(
                _(
                    "{path} was changed after mark wrote it, and mark reads only "
                    "{sheet}. Enter your marks there. Then rename or delete the "
                    "changed file, and mark again."
                ).format(path=path, sheet=folder.sheet)
            )
    if not folder.sheet.exists():
        return ledger.entries, []
    return read_sheet(folder.sheet, record)


def _renew_sheet(
    versions: list[Version],
    entries: Entries,
    ledger: Ledger,
    record: ClassRecord,
    folder: MarksFolder,
) -> None:
    """Keep the sheet's rows up to date until the teacher first saves it."""
    if not ledger.is_ours(folder.sheet):
        back_up(folder.sheet, folder)
        return
    numbers = {each.result.student.id: each.number for each in versions}
    sheet = new_sheet(entries, numbers, record)
    with suppress(PermissionError):  # it is open, so it is about to be theirs
        ledger.save(folder, {folder.sheet: sheet})


def _save(
    lines: list[Line],
    entries: Entries,
    ledger: Ledger,
    record: ClassRecord,
    folder: MarksFolder,
) -> None:
    totals = {line.result.student.id: line.final_total for line in lines}
    ledger.totals = {who: total for who, total in totals.items() if total is not None}
    ledger.entries = entries
    try:
        ledger.save(folder, tables(lines, record, folder))
    except PermissionError as error:
        raise ValueError(
            _(
                "{path} could not be replaced, and still has the old marks. Close it, "
                "and run the same command again. Nothing was lost."
            ).format(path=error.filename2 or error.filename)
        ) from error
