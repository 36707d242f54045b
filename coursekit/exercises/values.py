"""Judging an answer that is a number, or several in a fixed order."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from helpers.translation import N_

from ..text.punctuation import comma_list
from .comparing import (
    TWO_DECIMALS,
    WRONG_ORDER,
    Numbers,
    agree,
    are_right,
    as_numbers,
    brief,
    decimals,
    diagnose_form,
    is_reordered,
    is_right,
    is_rounded,
)
from .diagnosis import Diagnosis, Mistake
from .exercise import only_fit


def diagnose_value(
    right: Sequence[Numbers],
    tolerance: float | None,
    mistakes: Sequence[Mistake],
    parts: Sequence[str],
    given: object,
) -> Diagnosis | None:
    given = _unquoted(given)
    if any(is_right(given, expected, tolerance) for expected in right):
        return None
    # The more decimals are given, the closer they must be to a mistake's: another
    # method may give nearly the same numbers.
    widest = TWO_DECIMALS if tolerance is None else tolerance
    near = min(widest, max(10.0 ** -decimals(given), widest / 25))
    return (
        only_fit(mistakes, lambda wrong: agree(given, wrong, 0))
        or only_fit(mistakes, lambda wrong: agree(given, wrong, near))
        or _diagnose_numbers(given, right[0], tolerance, parts)
    )


def _unquoted(answer: object) -> object:
    """The numbers in an answer such as ``"0.70, 0.97"``. Anything else is unchanged."""
    if isinstance(answer, tuple | list):
        return [_unquoted(part) for part in answer]
    if not isinstance(answer, str):
        return answer
    words = unicodedata.normalize("NFKC", answer).strip(" ()[]").split(",")
    try:
        return [
            float(word.strip()[:-1]) / 100 if "%" in word else float(word)
            for word in words
        ]
    except ValueError:
        return answer


def _diagnose_numbers(
    given: object, expected: object, tolerance: float | None, parts: Sequence[str]
) -> Diagnosis:
    """What can be said of a wrong value that is no known mistake."""
    near = TWO_DECIMALS if tolerance is None else tolerance
    if slip := diagnose_form(given, expected, near):
        return slip
    a, b = as_numbers(given), as_numbers(expected)
    assert a is not None and b is not None
    if is_reordered(a, b, near) and not agree(a, b, near):
        return WRONG_ORDER
    if is_rounded(a, b, decimals(a)):
        return Diagnosis(
            "too_few_decimals",
            N_(
                "That has too few decimals to show whether it is right. Give more of "
                "them, or let Python do the arithmetic."
            ),
        )
    wrong = np.flatnonzero(~are_right(a, b, tolerance)).tolist()
    advice = [parts[i] for i in wrong] if parts else []
    if len(wrong) == b.size:
        return Diagnosis(
            "wrong_value",
            N_("{given} is not the answer."),
            *advice[:1],
            given=brief(given),
        )
    return Diagnosis(
        "wrong_numbers",
        N_("The number in position {positions} is wrong, and the rest is right.")
        if len(wrong) == 1
        else N_(
            "The numbers in positions {positions} are wrong, and the rest is right."
        ),
        *advice,
        positions=comma_list(i + 1 for i in wrong),
    )
