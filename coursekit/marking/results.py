"""One student's result: what their run showed, judged against their own file."""

import base64
import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from PIL import Image

from ..homework import judging
from ..homework.rubric import PICTURES, STEPS
from ..homework.scores import OTHER_FILE
from ..homework.truth import load_truth
from ..homework.verdicts import Outcome, Verdict
from .notebook import answers
from .notes import Note, note
from .probe import PICTURE_PIXELS
from .record import ClassRecord, Student
from .runner import Problem, Run
from .submission import Submission


@dataclass
class Result:
    """It holds no picture and no observation, so a large class fits in memory."""

    student: Student
    status: str  # marked, flagged, missing, double, unreadable or failed
    notes: list[Note]
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)
    marks: Mapping[str, float] = field(default_factory=dict)  # by automatic row
    numbers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by part
    answers: Mapping[int, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


def _merged(run: Run, key: str) -> dict[str, Any]:
    parts = [value.get(key) for value in run.values if isinstance(value, dict)]
    return {k: v for part in parts if isinstance(part, dict) for k, v in part.items()}


def judge(
    student: Student, submission: Submission, run: Run, record: ClassRecord
) -> Result:
    status, notes = submission.status, list(submission.notes)
    if run.ending == "not_started":
        reason = " ".join(problem.text or problem.code for problem in run.problems)
        return Result(student, "failed", [note("not_started", reason=reason), *notes])
    if run.ending == "unfinished":
        notes.append(note("unfinished"))
    seen = _merged(run, "observations")
    verdicts = judging.judge_all(seen, load_truth(record.predictions(student.id)))
    not_theirs = verdicts["labels"].outcome is Outcome.OTHER_FILE
    # A classmate's counts and AUC can also be typed in, below the student's own table.
    both_wrong = all(verdicts[key].code for key in ("counts", "auc_a"))
    sources = submission.borrowed_from or [
        other
        for other in (record.students if not_theirs or both_wrong else ())
        if other != student.id
        and judging.worked_on(seen, load_truth(record.predictions(other)))
    ]
    if not_theirs or sources:
        status = "flagged"
        notes += [note("other_file"), *(note("file_of", id=who) for who in sources)]
        lost = Verdict(Outcome.OTHER_FILE, OTHER_FILE.diagnosis)
        verdicts |= {key: lost for key, step in STEPS.items() if step.part == "A"}
    return Result(
        student,
        status,
        notes,
        verdicts,
        judging.row_marks(verdicts),
        judging.results(seen),
        answers(submission.cells),
        run.problems[:20],
    )


def pictures(run: Run) -> dict[str, bytes]:
    """Each part's picture, written anew so that nothing but its pixels is passed on."""
    found = {}
    for part, text in _merged(run, "pictures").items():
        try:
            sent = io.BytesIO(base64.b64decode(text))
            with Image.open(sent, formats=["PNG"]) as picture:
                if part in PICTURES and max(picture.size) <= PICTURE_PIXELS:
                    clean = Image.new("RGBA", picture.size, "white")
                    clean.alpha_composite(picture.convert("RGBA"))
                    written = io.BytesIO()
                    clean.convert("RGB").save(written, "PNG")
                    found[part] = written.getvalue()
        except Exception:  # Pillow fails in many ways on a file that is not a picture
            continue
    return found
