"""``mark``: from a download of submissions to the marks and the pages."""

from collections import Counter
from pathlib import Path

from tqdm import tqdm

from helpers.translation import _, ngettext

from ..text import punctuation
from .batch import mark_students
from .earlier import keep_earlier_marks
from .folder import MarksFolder
from .ledger import Ledger
from .listing import list_files
from .notes import Note
from .owners import Owners
from .pages import STATUSES, write_pages
from .record import load_class
from .sheets import Line, check_closed, join, write_sheets


def mark(class_folder: Path, download: Path, out: Path) -> list[str]:
    """Mark a class, and return a summary for the teacher."""
    record, folder = load_class(class_folder), MarksFolder(out)
    _check_folders(download, out)
    out.mkdir(parents=True, exist_ok=True)
    keep_earlier_marks(folder)
    # A fault in the teacher's entries is better found now than after the long part.
    check_closed(folder)
    Ledger.load(folder).take_entries(record.students)

    owners = Owners({who: student.name for who, student in record.students.items()})
    entries = list_files(download, owners.has_owner, leave_out=[class_folder, out])
    files, found_by, strays = owners.sort(entries)
    if not files:
        message = _(
            "No file in {path} has the id of a student of this class in its name, so "
            "nothing was marked."
        )
        raise ValueError(
            "\n".join([message.format(path=download), *map(str, strays[:5])])
        )
    ready = mark_students(files, record, folder)
    progress = tqdm(ready, _("Marking"), len(record.students), unit=_("student"))
    results = {result.student.id: result for result in progress}
    for who, notes in found_by.items():
        results[who].notes += notes[:5]

    check_closed(folder)
    ledger = Ledger.load(folder)
    warnings = ledger.take_entries(record.students)
    lines = [join(results[who], ledger) for who in record.students]
    locked = write_sheets(lines, ledger)
    write_pages(lines, strays, folder)
    if locked:
        raise ValueError(
            _(
                "{path} could not be replaced, and still has the old marks. Close it, "
                "and run the same command again. Nothing was lost."
            ).format(path=locked[0])
        )
    return [*_summary(lines, strays, folder), *warnings]


def _check_folders(download: Path, out: Path) -> None:
    if not (download.is_dir() or (download.is_file() and download.suffix == ".zip")):
        message = _("{path} is not a folder of submissions, or a zip of them.")
        raise ValueError(message.format(path=download))
    if out.is_file() or download.resolve().is_relative_to(out.resolve()):
        message = _("Give --out a folder that does not hold the submissions.")
        raise ValueError(message)


def _summary(lines: list[Line], strays: list[Note], folder: MarksFolder) -> list[str]:
    counts = Counter(line.result.status for line in lines)
    summary = []
    for status in (status for status in STATUSES if counts[status]):
        ids = [one.result.student.id for one in lines if one.result.status == status]
        listed = punctuation.comma_list(ids[:10] + (["…"] if ids[10:] else []))
        summary.append(f"{counts[status]:>5} {_(STATUSES[status])}")
        summary[-1] += "" if status == "marked" else punctuation.mark(": ") + listed
    if strays:
        summary.append(_("Some files are nobody's. The teacher's page lists them."))
    if waiting := sum(line.awaits_teacher for line in lines):
        message = ngettext(
            "{n} student's work needs your marks. Enter them in {path}, and "
            "run this command again.",
            "{n} students' work needs your marks. Enter them in {path}, and "
            "run this command again.",
            waiting,
        )
        summary.append(message.format(n=waiting, path=folder.sheets[1]))
    opening = _("Open the teacher's page: {path}")
    return [*summary, opening.format(path=folder.teacher_page)]
