"""Mark the students one at a time, so that only one submission is in memory."""

from collections.abc import Iterator, Mapping

from ..homework.rubric import PICTURES
from ..homework.truth import load_truth
from ..storage.writing import write_whole
from .earlier import restore
from .folder import MarksFolder
from .listing import Entry
from .notes import note
from .record import ClassRecord
from .results import Result, judge
from .submission import gather


def mark_students(
    files: Mapping[str, list[Entry]], record: ClassRecord, folder: MarksFolder
) -> Iterator[Result]:
    """Each student's result. Their pictures are saved in the folder."""
    truths = {who: load_truth(record.predictions(who)) for who in record.students}
    for who, student in record.students.items():
        result, pictures = Result(student, "missing", [], parts=record.parts), {}
        try:
            if who in files:
                pictures = judge(result, gather(files[who]), truths)
            else:
                result.notes.append(note("missing"))
            is_restored = restore(result, folder, truths)
        except Exception as error:  # one submission never stops the rest
            reason = note("not_marked", reason=f"{type(error).__name__}: {error}"[:300])
            result = Result(student, "failed", [reason], parts=record.parts)
            is_restored = False
        if not is_restored:
            write_whole({folder.picture(who, p): pictures.get(p) for p in PICTURES})
        yield result
