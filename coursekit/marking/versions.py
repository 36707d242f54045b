"""Which of a student's submissions counts, when a class is marked more than once.

``.marking/results/ID.json``, format 1, holds the latest ``result``, the ``number`` of
that version of the work, and the fingerprints of the submissions that it ``replaced``.
"""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from ..exercises.diagnosis import Diagnosis
from ..homework.verdicts import Outcome, Verdict
from .folder import MarksFolder
from .ledger import damaged
from .notes import Note, note
from .record import Student
from .results import Result
from .roster import Row
from .sheets import judges_work, version_of

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Version:
    result: Result
    number: int = 1
    replaced: list[str] = field(default_factory=list)

    def __bytes__(self) -> bytes:
        result = vars(self.result) | {
            "notes": [vars(remark) for remark in self.result.notes],
            "verdicts": {
                key: [v.outcome, v.diagnosis and v.diagnosis.to_json(), v.points_to]
                for key, v in self.result.verdicts.items()
            },
        }
        del result["student"]
        stored = {"format_version": FORMAT_VERSION, **vars(self), "result": result}
        return json.dumps(stored).encode()


def load_version(student: Student, folder: MarksFolder) -> Version | None:
    path = folder.result(student.id)
    if not path.exists():
        return None
    try:
        stored = json.loads(path.read_bytes())
        if stored.pop("format_version") != FORMAT_VERSION:
            raise ValueError
        return Version(_result(student, **stored.pop("result")), **stored)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise damaged(path) from None


def _result(
    student: Student, notes: Any, verdicts: Any, answers: Any, **plain: Any
) -> Result:
    verdicts = {
        key: Verdict(Outcome(outcome), reason and Diagnosis.from_json(reason), task)
        for key, (outcome, reason, task) in verdicts.items()
    }
    notes = [Note(**remark) for remark in notes]
    answers = {int(task): text for task, text in answers.items()}
    return Result(student, notes=notes, verdicts=verdicts, answers=answers, **plain)


def settle(fresh: Result, kept: Version | None, row: Row) -> tuple[Version, bool]:
    """The version to show, and whether it takes the place of the one that is kept.

    `fresh` comes from today's download, and `row` from the teacher's sheet.
    """
    if kept is None:
        return Version(fresh), True
    old = kept.result
    if fresh.status == "missing":
        has_nothing = old.status == "missing" and not old.is_earlier
        return replace(kept, result=fresh if has_nothing else old), False
    if fresh.fingerprint and fresh.fingerprint in kept.replaced:
        notes = [*old.notes, note("replaced")]
        return replace(kept, result=replace(old, notes=notes)), False
    if fresh.fingerprint == old.fingerprint and (fresh.has_work or not old.has_work):
        return replace(kept, result=fresh), True
    # Work that was on the teacher's page may have marks that are not yet saved.
    was_seen = old.has_work or judges_work(row, old.parts)
    new = Version(fresh, kept.number + was_seen, [*kept.replaced, old.fingerprint])
    # What cannot be marked displaces nothing that was, until the teacher marks it.
    is_marked = version_of(row) == new.number and row.keys() >= set(fresh.by_hand)
    return new, fresh.has_work or not old.has_work or is_marked
