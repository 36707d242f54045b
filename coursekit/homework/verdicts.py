"""What a check concludes, and how a slip is traced to the task in which it was made."""

from dataclasses import dataclass
from enum import StrEnum

from helpers.translation import N_, _

from ..exercises.diagnosis import Diagnosis, Parameter


class Outcome(StrEnum):
    """How a step of the homework was judged."""

    CORRECT = "correct"
    FOLLOWS = "follows"  # rightly worked from an earlier wrong result
    PARTIAL = "partial"  # the method is right, and a part is missing
    WRONG = "wrong"
    BLANK = "blank"
    OTHER_FILE = "other_file"


CREDIT = {Outcome.CORRECT: 1.0, Outcome.FOLLOWS: 1.0, Outcome.PARTIAL: 0.5}


@dataclass(frozen=True)
class Slip:
    """One mistake, and the outcome of the step that it is counted in."""

    diagnosis: Diagnosis
    outcome: Outcome = Outcome.WRONG

    @property
    def code(self) -> str:
        return self.diagnosis.code


def wrong(code: str, /, *templates: str, **parameters: Parameter) -> Slip:
    """A slip that costs a step all of its marks."""
    return Slip(Diagnosis(code, *templates, **parameters))


def partial(code: str, /, *templates: str, **parameters: Parameter) -> Slip:
    """A slip that costs a step half of its marks."""
    return Slip(Diagnosis(code, *templates, **parameters), Outcome.PARTIAL)


# A slip, with the number of the task whose result shows it.
Traced = tuple[int, Slip]


@dataclass(frozen=True)
class Finding:
    """A step's own slips, and those in the earlier results that it was worked from."""

    own: tuple[Slip, ...] = ()
    inherited: tuple[Traced, ...] = ()

    def passed_on(self, task: int) -> tuple[Traced, ...]:
        """What a step inherits if it builds on this one, which is in `task`."""
        return (*self.inherited, *((task, slip) for slip in self.own))


def found(*slips: Slip | None, inherited: tuple[Traced, ...] = ()) -> Finding:
    """A finding of those slips that are not None."""
    return Finding(tuple(slip for slip in slips if slip), inherited)


NOT_ATTEMPTED = Slip(
    Diagnosis("not_attempted", N_("This task has no answer.")), Outcome.BLANK
)
NOT_CHECKED = Slip(
    Diagnosis(
        "not_checked",
        N_("The saved notebook has no output of this task's check."),
    ),
    Outcome.BLANK,
)


def needs(task: int) -> Slip:
    """The slip of a step that cannot be judged without an earlier task's result."""
    template = N_(
        "This task needs the results of an earlier one. Run task {task}, and get its "
        "check to pass. Until then, this task earns no marks."
    )
    return Slip(Diagnosis("needs_earlier", template, task=task), Outcome.BLANK)


@dataclass(frozen=True)
class Verdict:
    """The judgement of one step. ``points_to`` is the task that has to be mended."""

    outcome: Outcome
    diagnosis: Diagnosis | None = None
    points_to: int | None = None

    @property
    def credit(self) -> float:
        """The proportion of the step's marks that it earns."""
        return CREDIT.get(self.outcome, 0.0)

    @property
    def code(self) -> str:
        """The mistake's stable code, or "" if there is none."""
        return self.diagnosis.code if self.diagnosis else ""

    @property
    def message(self) -> str:
        """The reason for the verdict, in the current language."""
        return self.diagnosis.message if self.diagnosis else _("This is correct.")
