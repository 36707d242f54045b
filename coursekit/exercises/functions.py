"""Trying a student's function on cases, beside the solution and the known mistakes."""

import copy
import inspect
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from helpers.translation import N_

from .comparing import (
    WRONG_ORDER,
    agree,
    brief,
    decimals,
    diagnose_form,
    is_blank,
    is_reordered,
    is_rounded,
)
from .diagnosis import Diagnosis, NotAttemptedError, StudentCodeError

Case = tuple[Any, ...]
Function = Callable[..., object]

FEWEST_DECIMALS = 3  # results may be rounded to this many
ROUNDED = Diagnosis(
    "rounded", N_("Your results are rounded too much. Return them with no rounding.")
)
NOT_A_FUNCTION = Diagnosis(
    "not_a_function", N_("Pass the function itself, by its name and with no brackets.")
)


class Trial:
    """The results of a student's function on every case."""

    def __init__(
        self, given: Function, solve: Function, cases: Sequence[Case], tolerance: float
    ) -> None:
        self.solve, self.cases, self.tolerance = solve, cases, tolerance
        self.results: list[object] = []
        for case in cases:
            try:
                self.results.append(run_case(given, case))
            except Exception as error:
                raise StudentCodeError(self._call_text(case)) from error
            if is_blank(self.results[-1]):
                raise NotAttemptedError
        self.places = max(map(decimals, self.results))
        if self.places >= FEWEST_DECIMALS:
            self.tolerance = max(tolerance, 0.5 * 10.0**-self.places)

    def matches(self, function: Function) -> bool:
        """Whether another function gives the same result on every case."""
        return all(
            agree(result, run_case(function, case), self.tolerance)
            for result, case in zip(self.results, self.cases, strict=True)
        )

    def diagnose(self) -> Diagnosis:
        """What can be said of wrong results that are no known mistake."""
        pairs = [
            (result, run_case(self.solve, case))
            for result, case in zip(self.results, self.cases, strict=True)
        ]
        missed = [i for i, pair in enumerate(pairs) if not agree(*pair, self.tolerance)]
        got, expected = pairs[missed[0]]
        if all(result is None for result in self.results):
            return Diagnosis(
                "no_return",
                N_("Your function gives nothing back. End it with `return`."),
            )
        # A slip is named only if it explains every case that went wrong.
        slips = [diagnose_form(*pairs[i], self.tolerance) for i in missed]
        if slips[0] and all(slip and slip.code == slips[0].code for slip in slips):
            return slips[0]
        if len(pairs) > 1 and all(agree(result, got, 0) for result in self.results):
            return Diagnosis(
                "constant",
                N_(
                    "Your function gave {given} for every input that was tried. The "
                    "result should depend on its arguments."
                ),
                given=brief(got),
            )
        if all(is_reordered(*pair, self.tolerance) for pair in pairs):
            return WRONG_ORDER
        if all(is_rounded(*pair, self.places) for pair in pairs):
            return ROUNDED
        return Diagnosis(
            "wrong_result",
            N_("`{call}` should give {expected}, but yours gives {given}."),
            call=self._call_text(self.cases[missed[0]]),
            expected=brief(expected),
            given=brief(got),
        )

    def _call_text(self, case: Case) -> str:
        arguments = inspect.signature(self.solve).bind(*case).arguments
        shown = ", ".join(f"{name}={brief(value)}" for name, value in arguments.items())
        return f"{self.solve.__name__}({shown})"


def run_case(function: Function, case: Case) -> object:
    # A copy, so that a function which changes its input cannot spoil the next check.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return function(*copy.deepcopy(case))
