"""Observe and judge in the student's kernel, for ``check``.

A check is judged together with the earlier ones of its part. That is how it knows the
student's split and model, and which earlier task a wrong input comes from.
"""

import inspect
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from helpers.translation import N_

from ..exercises.diagnosis import Diagnosis
from ..storage.locations import own_predictions
from .history import cells_run, code_digest
from .judging import judge_records
from .observing import observe
from .plain import Seen, plain
from .records import Record, up_to
from .rubric import PICTURES, STEPS, Step
from .thumbnails import saved_thumbnail
from .truth import Truth, is_example, load_truth


@dataclass
class Session:
    """The latest record of each check in one kernel, in the order that they ran."""

    records: dict[str, Record] = field(default_factory=dict)
    part_a_truth: Truth | None = None

    def examine(
        self, exercise: str, answer: Any, /, **given: Any
    ) -> tuple[Diagnosis | None, dict[str, Any]]:
        """What is wrong with an answer, or None, and the metadata for the output."""
        step = self._step(exercise, given)
        try:
            if step.key in ("read", "labels"):
                self.part_a_truth = _own_truth(given.get("file"))
            truth = self.truth()
        except (ValueError, TypeError, OSError) as error:
            text = N_("The file is not laid out as this homework expects. {error}")
            return Diagnosis("unreadable_file", text, error=str(error)), {}
        record = self._record(step, {**given, **_by_role(step, answer)})
        self.records.pop(step.key, None)
        self.records[step.key] = record
        verdict = judge_records({step.key: record}, truth)[step.key]
        return verdict.diagnosis, record.stored()

    def truth(self) -> Truth:
        """The file of tasks 1 and 2, even if the working folder has changed since."""
        return self.part_a_truth or _own_truth()

    @property
    def observations(self) -> dict[str, Seen]:
        return {key: record.observations[key] for key, record in self.records.items()}

    def _record(self, step: Step, values: Mapping[str, Any]) -> Record:
        variables, earlier = _variables(), self.observations
        seen = observe(step, values, variables)
        scoring = self.records.get("test_scores")
        if "model" not in earlier and step.key == "test_scores":
            # Task 10's check was deleted or not run, so this one looks at the model.
            given = {**values, "train": variables.get("train")}
            earlier["model"] = observe(STEPS["model"], given, variables)
        elif scoring:
            earlier = scoring.observations | earlier
        # The order must hold where the clock is coarse, or has been set back.
        ticks = (record.time + 0.001 for record in self.records.values())
        return Record(
            step.key,
            round(max([time.time(), *ticks]), 3),
            up_to(step.key, earlier | {step.key: seen}),
            [code_digest(cell) for cell in cells_run(as_typed=True)[-200:]],
            saved_thumbnail(values.get("file")) if "file" in step.variables else "",
        )

    def _step(self, exercise: str, given: Mapping[str, Any]) -> Step:
        steps = {
            step.part: step for step in STEPS.values() if step.exercise == exercise
        }
        part = str(given.get("part") or self._likely_part(given)).upper()
        return steps.get(part, next(iter(steps.values())))

    def _likely_part(self, given: Mapping[str, Any]) -> str:
        """The part of a check that does not name it, as in the first release."""
        for part, name in PICTURES.items():
            if Path(str(given.get("file"))).name == name:
                return part
        inputs = {role: plain(given.get(role)) for role in ("y_true", "y_score")}
        sources = [key for key in self.records if key in ("labels", "test_scores")]
        for role in inputs:
            for key in reversed(sources):
                if self.observations[key].get(role) == inputs[role]:
                    return STEPS[key].part
        return STEPS[sources[-1]].part if sources else "A"


def _own_truth(named_file: Any = None) -> Truth:
    """The student's own file. One who has only the example may name another."""
    truth = load_truth(own_predictions())
    return load_truth(named_file) if named_file and is_example(truth) else truth


def _variables() -> Mapping[str, Any]:
    """The variables of the cell that called `check`. Released cells pass only some."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_flags & inspect.CO_OPTIMIZED:  # in a function
        frame = frame.f_back
    return frame.f_globals if frame else {}


def _by_role(step: Step, answer: Any) -> dict[str, Any]:
    """An answer such as ``(train, test)``, as a value for each role."""
    roles = step.answer_roles
    if len(roles) == 1 or answer is ...:
        return dict.fromkeys(roles, answer)
    is_row = isinstance(answer, tuple | list) or getattr(answer, "ndim", 0) > 0
    parts = answer if is_row and len(answer) == len(roles) else [None] * len(roles)
    return dict(zip(roles, parts, strict=True))


session = Session()
