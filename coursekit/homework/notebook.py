"""Observe and judge in one process, for ``check`` in the student's notebook.

A check is judged together with those that ran before it in this kernel. That is how it
knows the student's split and model, and which earlier task a wrong input comes from.
"""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from helpers.translation import N_

from ..exercises.diagnosis import Diagnosis, NotAttemptedError
from ..storage.locations import data_path
from .judging import judge_all
from .observing import observe
from .plain import Seen, plain
from .rubric import PICTURES, PREDICTIONS, STEPS, Step
from .truth import Truth, is_example, load_truth


@dataclass
class Session:
    """What the checks in one kernel have seen, with the latest last."""

    observations: dict[str, Seen] = field(default_factory=dict)
    named_file: Any = None

    def check(self, exercise: str, answer: Any, **given: Any) -> Diagnosis | None:
        """What is wrong with an answer, or None. The arguments are those of `check`."""
        step = self._step(exercise, given)
        if step.key in ("read", "labels"):
            self.named_file = given.get("file")
        try:
            truth = self._truth(step)
        except (ValueError, TypeError, OSError) as error:
            text = N_("The file is not laid out as this homework expects. {error}")
            return Diagnosis("unreadable_file", text, error=str(error))
        seen = observe(step, {**given, **_by_role(step, answer)}, _variables())
        self.observations.pop(step.key, None)
        self.observations[step.key] = seen
        if seen.get("blank"):
            raise NotAttemptedError
        return judge_all(self.observations, truth, until=step.key)[step.key].diagnosis

    def _truth(self, step: Step) -> Truth:
        """The student's own file. One who has only the example may name another."""
        truth = load_truth(data_path(PREDICTIONS))
        if self.named_file is not None and is_example(truth):
            try:
                return load_truth(self.named_file)
            except (ValueError, TypeError, OSError):
                if step.part == "A":
                    raise
        return truth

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
        sources = [key for key in self.observations if key in ("labels", "test_scores")]
        for role in inputs:
            for key in reversed(sources):
                if self.observations[key].get(role) == inputs[role]:
                    return STEPS[key].part
        return STEPS[sources[-1]].part if sources else "A"


def _variables() -> Mapping[str, Any]:
    """The variables of the cell that called `check`. Released cells pass only some."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_flags & inspect.CO_OPTIMIZED:  # in a function
        frame = frame.f_back
    return frame.f_globals if frame else {}


def _by_role(step: Step, answer: Any) -> dict[str, Any]:
    """An answer such as ``(train, test)``, as a value for each role."""
    roles = step.answer_roles
    if len(roles) == 1:
        return {roles[0]: answer}
    is_row = isinstance(answer, tuple | list) or getattr(answer, "ndim", 0) > 0
    parts = answer if is_row and len(answer) == len(roles) else [None] * len(roles)
    return dict(zip(roles, parts, strict=True))


session = Session()
