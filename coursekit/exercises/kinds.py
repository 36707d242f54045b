"""The decorators for exercises that need code. docs/exercises.md shows their use."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from helpers.translation import _

from .comparing import agree
from .diagnosis import Diagnosis, Mistake
from .exercise import (
    DefinitionError,
    Exercise,
    as_text,
    as_texts,
    as_tolerance,
    only_fit,
    require_wrong,
)
from .functions import NOT_A_FUNCTION, ROUNDED, Case, Function, Trial, run_case

Decorated = TypeVar("Decorated", bound=Callable[..., Any])
# An exercise is built only when it is asked for, so its faults stop no other.
Definition = tuple[str, Callable[[], Exercise]]
# The definitions of the file that the registry is running.
defined: ContextVar[list[Definition]] = ContextVar("defined")


def function_exercise(
    name: str,
    *,
    explanation: str,
    hints: Sequence[str],
    cases: Sequence[Case] | Callable[[], Sequence[Case]],
    mistakes: Sequence[Mistake] = (),
    tolerance: float = 1e-4,
    also_right: Sequence[Function] = (),
) -> Callable[[Decorated], Decorated]:
    """Define an exercise answered by a function, which is tried on every case.

    The decorated function is the solution, and ``also_right`` lists other fair methods.
    ``cases`` holds tuples of arguments. A mistake's answer is a wrong function.
    """

    def build(solve: Function) -> Exercise:
        tried = _as_cases(cases() if callable(cases) else cases)
        expected = [run_case(solve, case) for case in tried]
        near = as_tolerance(tolerance)

        def passes(wrong: Function) -> bool:
            results = [run_case(wrong, case) for case in tried]
            return all(map(partial(agree, tolerance=near), results, expected))

        def diagnose(given: object) -> Diagnosis | None:
            if not callable(given):
                return NOT_A_FUNCTION
            trial = Trial(given, solve, tried, near)
            if not any(map(trial.matches, [solve, *also_right])):
                return only_fit(mistakes, trial.matches) or trial.diagnose()
            # Rounding must not hide the difference from a known mistake.
            wrongs = (wrong for mistake in mistakes for wrong in mistake.answers)
            is_hidden = trial.tolerance > near and any(map(trial.matches, wrongs))
            return ROUNDED if is_hidden else None

        if not passes(solve):
            raise DefinitionError(
                _("The solution must return numbers, and the same ones each time.")
            )
        for fair in also_right:
            passes(fair)  # so that an error in it is reported with its place
        require_wrong(_as_mistakes(mistakes), passes)
        texts = as_text("explanation", explanation), as_texts("hints", hints)
        return Exercise(diagnose, *texts, mistakes, code=_source(solve))

    return _decorator(name, build)


def inspected_exercise(
    name: str,
    *,
    explanation: str,
    hints: Sequence[str],
    example: Function | None = None,
) -> Callable[[Decorated], Decorated]:
    """Define a task with many right answers, such as the student's own split.

    The decorated function takes the answer, and any keywords given to ``check``. It
    returns what is wrong, as a `Diagnosis`, or else None. `solution` shows the
    function ``example``, which is one right answer.
    """

    def build(judge: Callable[..., Diagnosis | None]) -> Exercise:
        texts = as_text("explanation", explanation), as_texts("hints", hints)
        code = _source(example) if example else ""
        return Exercise(partial(_judged, name, judge), *texts, code=code)

    return _decorator(name, build)


def recorded_exercise(
    name: str, *, explanation: str, hints: Sequence[str]
) -> Callable[[Decorated], Decorated]:
    """Define a marked task of the homework, by its `Exercise.examine`."""

    def build(examine: Callable[..., Any]) -> Exercise:
        texts = as_text("explanation", explanation), as_texts("hints", hints)
        return Exercise(lambda *a, **k: examine(*a, **k)[0], *texts, examine=examine)

    return _decorator(name, build)


def _decorator(
    name: str, build: Callable[[Any], Exercise]
) -> Callable[[Decorated], Decorated]:
    def define(function: Decorated) -> Decorated:
        defined.get([]).append((name, partial(build, function)))
        return function

    return define


def _judged(
    name: str, judge: Function, answer: object, /, **given: object
) -> Diagnosis | None:
    """Refuse a result such as False, which would otherwise count as correct."""
    problem = judge(answer, **given)
    if problem is None or isinstance(problem, Diagnosis):
        return problem
    message = _(
        "{file}, exercise {name}: Return `None` for a right answer, and a `Diagnosis` "
        "for a wrong one."
    )
    raise DefinitionError(message.format(file=inspect.getfile(judge), name=name))


def _as_cases(cases: Sequence[Case]) -> Sequence[Case]:
    if {type(case) for case in cases} != {tuple}:
        message = _("`cases` must be a list of tuples, such as `[(1, 2), (3, 4)]`.")
        raise DefinitionError(message)
    return cases


def _as_mistakes(mistakes: Sequence[Mistake]) -> Sequence[Mistake]:
    if not all(isinstance(mistake, Mistake) for mistake in mistakes):
        raise DefinitionError(_("`mistakes` must be a list of `Mistake`."))
    for mistake in mistakes:
        as_text(mistake.diagnosis.code, *mistake.diagnosis.templates)
    return mistakes


def _source(solve: Function) -> str:
    """A solution as it is written, without its decorator."""
    source = textwrap.dedent(inspect.getsource(solve))
    return "\n".join(source.splitlines()[ast.parse(source).body[0].lineno - 1 :])
