"""Mark the students one at a time, so that only one submission is in memory."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..homework.rubric import PICTURES
from ..homework.truth import Truth
from .earlier import is_same_work, with_earlier_marks
from .folder import MarksFolder
from .ledger import write_changed
from .listing import Entry
from .notes import Note, note
from .record import ClassRecord
from .results import Result, judge
from .sheets import Entries
from .submission import gather
from .versions import Version, load_version, settle


def mark_students(
    files: Mapping[str, list[Entry]],
    found_by: Mapping[str, list[Note]],
    record: ClassRecord,
    truths: Mapping[str, Truth],
    folder: MarksFolder,
    entries: Entries,
) -> Iterator[Version]:
    """Each student's latest work. Its result and pictures are kept in the folder."""
    for who, student in record.students.items():
        fresh, pictures = Result(student, "missing", [], parts=record.parts), {}
        try:
            if who in files:
                pictures = judge(fresh, gather(files[who]), truths)
            else:
                fresh.notes.append(note("missing"))
        except Exception as error:  # one submission never stops the rest
            reason = note("not_marked", reason=f"{type(error).__name__}: {error}"[:300])
            fresh = Result(student, "failed", [reason], parts=record.parts)
        fresh.notes += found_by.get(who, [])[:5]

        kept = load_version(student, folder)
        if kept and is_same_work(fresh, kept.result):
            version = replace(kept, result=with_earlier_marks(fresh, kept.result))
            write_changed({folder.result(who): bytes(version)})
        else:
            version, is_to_keep = settle(fresh, kept, entries.get(who, {}))
            if is_to_keep:
                saved = {folder.picture(who, p): pictures.get(p) for p in PICTURES}
                write_changed({folder.result(who): bytes(version), **saved})
        yield version
