"""Comparing a student's numbers with the right ones, however they are written."""

import inspect
import textwrap
from collections.abc import Mapping, ValuesView
from dataclasses import fields, is_dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.translation import N_

from ..text.punctuation import comma_list
from .diagnosis import Diagnosis

Numbers = NDArray[np.float64]
MOST_DECIMALS = 12
TWO_DECIMALS = 0.005
SAME_METHOD = 0.00005  # as when z is taken as 1.96


def is_blank(answer: Any) -> bool:
    """Whether an answer, or any part of it, is still ``...``."""
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    elif isinstance(answer, np.ndarray) or hasattr(type(answer), "to_numpy"):
        cells = np.asarray(answer)
        return cells.dtype == object and any(cell is ... for cell in cells.flat)
    if isinstance(answer, tuple | list | set):
        return any(is_blank(part) for part in answer)
    return answer is ...


def as_numbers(value: Any) -> Numbers | None:
    """An answer as floats with no axis of length 1, or None if it is not numbers."""
    if isinstance(value, tuple | list | ValuesView):
        parts = [as_numbers(part) for part in value]
        shapes = {None if part is None else part.shape for part in parts}
        if None in shapes or len(shapes) > 1:
            return None
        return np.array(parts, dtype=float).squeeze()
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biuf" or all(
            isinstance(cell, Real | Decimal | np.bool_) for cell in array.flat
        ):
            return array.astype(float).squeeze()
    except (ValueError, TypeError, OverflowError):
        pass
    return None


def agree(given: object, expected: object, tolerance: float) -> bool:
    """Whether two results are the same numbers in the same shape."""
    a, b = as_numbers(given), as_numbers(expected)
    if a is None or b is None or a.shape != b.shape:
        return False
    return bool(_close(a, b, tolerance).all())


def decimals(given: object) -> int:
    """The number of decimals to which an answer seems to have been rounded."""
    numbers = as_numbers(given)
    if numbers is not None:
        for places in range(MOST_DECIMALS):
            with np.errstate(over="ignore"):
                if agree(numbers, numbers.round(places), 0):
                    return places
    return MOST_DECIMALS


def is_rounded(given: object, expected: object, places: int) -> bool:
    """Whether an answer is the expected one, rounded to `places` decimals (not 0)."""
    return places > 0 and agree(given, expected, 0.5 * 10.0**-places)


def are_right(a: Numbers, b: Numbers, tolerance: float | None) -> NDArray[np.bool_]:
    """Which numbers pass. With no tolerance, each given decimal must be right."""
    if tolerance is not None:
        return _close(a, b, tolerance)
    unit = 10.0 ** -np.reshape([decimals(x) for x in a.flat], a.shape)
    with np.errstate(invalid="ignore"):
        dropped = np.abs(b) - np.abs(a)
    is_cut_off = (dropped > 0) & (dropped < 0.999 * unit)
    is_shortened = is_cut_off | _close(a, b, np.maximum(unit / 2, SAME_METHOD))
    return np.asarray(is_shortened & _close(a, b, TWO_DECIMALS))


def is_right(given: object, expected: object, tolerance: float | None) -> bool:
    """Whether a value has the expected shape, and each of its numbers passes."""
    a, b = as_numbers(given), as_numbers(expected)
    if a is None or b is None or a.shape != b.shape:
        return False
    return bool(are_right(a, b, tolerance).all())


def brief(value: object) -> str:
    """A short form of a value for a message."""
    numbers = as_numbers(value)
    if numbers is None:
        try:
            return textwrap.shorten(repr(value), 60)
        except Exception:  # a malformed pipeline, for one, cannot print itself
            return type(value).__name__
    if numbers.size > 10:
        return f"<array {' × '.join(map(str, numbers.shape))}>"
    formatter: Any = {"all": lambda x: f"{x:.6g}"}
    return " ".join(
        np.array2string(numbers, separator=", ", formatter=formatter).split()
    )


def diagnose_form(
    given: object, expected: object, tolerance: float
) -> Diagnosis | None:
    """The slips of type, size, unit and order that any exercise can meet."""
    a, b = as_numbers(given), as_numbers(expected)
    if is_dataclass(given):
        return Diagnosis(
            "whole_result",
            N_(
                "That is a whole result. Take the numbers that are asked for out of "
                "it: it has {parts}."
            ),
            parts=comma_list(f"`.{part.name}`" for part in fields(given)[:4]),
        )
    if inspect.isroutine(given) and given.__name__.isidentifier():
        return Diagnosis(
            "not_called",
            N_("`{name}` is a function, and not its result. Call it: `{name}(...)`."),
            name=given.__name__,
        )
    if isinstance(given, str) and any(map(str.isdigit, given)):
        return Diagnosis(
            "not_numbers",
            N_("The answer should be a number, but {given} is text. Use no quotes."),
            given=brief(given),
        )
    if a is None or b is None:
        return Diagnosis(
            "not_numbers",
            N_(
                "The answer should be made of numbers, but it is {given}. Put several "
                "numbers in round brackets, with commas between them."
            )
            if b is not None and b.size > 1
            else N_("The answer should be a number, but it is {given}."),
            given=brief(given),
        )
    if a.size != b.size:
        return Diagnosis(
            "wrong_count",
            N_("Give one number. Your answer has {given}.")
            if b.size == 1
            else N_("Give {expected} numbers. Your answer has {given}."),
            expected=b.size,
            given=a.size,
        )
    if a.shape != b.shape:
        return Diagnosis(
            "wrong_shape",
            N_("Your numbers have the shape {given}, but {expected} is asked for."),
            given=str(a.shape),
            expected=str(b.shape),
        )
    if np.any(np.isnan(a) & ~np.isnan(b)):
        return Diagnosis(
            "nan",
            N_(
                "Your answer holds NaN, which means “not a number”. Look for 0 / 0, "
                "the mean of no values, or the square root of a negative number."
            ),
        )
    if np.all(np.abs(b) <= 1) and np.any(a > 1) and agree(a / 100, b, tolerance):
        return Diagnosis(
            "percentage",
            N_("That looks like a percentage. Give it as a proportion: 0.25 for 25%."),
        )
    return None


def is_reordered(given: object, expected: object, tolerance: float) -> bool:
    """Whether a row of numbers is the expected one, in any order."""
    a, b = as_numbers(given), as_numbers(expected)
    if a is None or b is None or not a.ndim == b.ndim == 1:
        return False
    return agree(np.sort(a), np.sort(b), tolerance)


WRONG_ORDER = Diagnosis(
    "wrong_order",
    N_(
        "The right numbers are all there, but not in the right places. Check the order "
        "that the question asks for."
    ),
)


def _close(a: Numbers, b: Numbers, tolerance: float | Numbers) -> NDArray[np.bool_]:
    return np.isclose(a, b, rtol=1e-9, atol=tolerance, equal_nan=True)
