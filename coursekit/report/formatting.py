"""How a report writes numbers, names and lists."""

import math
from collections.abc import Callable, Iterable

from helpers.interval import Interval
from helpers.translation import _

from ..text.punctuation import bracketed

Format = Callable[[float], str]


def count(value: float) -> str:
    """A whole number, with commas between the thousands."""
    return f"{value:,.0f}"


def decimal(value: float, digits: int = 3) -> str:
    """A number with a true minus sign, or a word where there is no number."""
    if math.isnan(value):
        return _("undefined")
    return f"{value:z.{digits}f}".replace("-", "−").replace("inf", _("infinity"))


def proportion(value: float) -> str:
    """A number such as an AUC, never rounded to a perfect 0 or 1 that it is not."""
    return decimal(value, _digits_short_of_perfect(value))


def percent(value: float) -> str:
    """A proportion as a percentage, never rounded to 0% or 100% that it is not."""
    if math.isnan(value):
        return _("undefined")
    return f"{100 * value:.{_digits_short_of_perfect(value) - 2}f}%"


def brier(value: float) -> str:
    """A Brier score. With a rare outcome it and its baseline are both near 0."""
    return decimal(value, max(_digits_short_of_perfect(value), 5 * (0 < value < 0.01)))


def ratio(value: float) -> str:
    """A likelihood ratio, to about three significant figures."""
    return proportion(value) if value < 1 else decimal(value, 2 if value < 10 else 1)


def coefficient(value: float) -> str:
    """A calibration slope, intercept or ratio."""
    return decimal(value, 2)


def benefit(value: float) -> str:
    """A net benefit, which is at most the prevalence and so can be very small."""
    size = round(abs(value), 6)
    return decimal(value, max(3, 1 - math.floor(math.log10(size))) if size else 3)


def multiple(value: float) -> str:
    """How many times as large, roughly."""
    if value < 0.1:
        return proportion(value)
    return decimal(value, 1 if value >= 1.5 else 2)


def risk(value: float) -> str:
    """A risk threshold, with no padding."""
    return f"{100 * value:.4g}%"


def stated_percent(value: float) -> str:
    """A fraction that the user gave, as a percentage with no padding."""
    return f"{100 * value:.10g}%"


def pvalue(value: float) -> str:
    """A p-value as journals print it."""
    if value < 0.001:
        return "< 0.001"
    # 0.0496 must not read as 0.050.
    return decimal(value, 4 if round(value, 3) == 0.05 else 3)


def limits(interval: Interval, write: Format) -> str:
    """The two limits, or nothing if there are none."""
    if math.isnan(interval.low) or math.isnan(interval.high):
        return ""
    low, high = write(interval.low), write(interval.high)
    return _("{low} to {high}").format(low=low, high=high)


def table_cell(interval: Interval, write: Format) -> str:
    """As in ``66.7% (58.8% to 73.7%)``, under a heading that gives the level."""
    estimate, both = write(interval.estimate), limits(interval, write)
    return bracketed(estimate, both) if both else estimate


def with_limits(interval: Interval, write: Format, detail: str = "") -> str:
    """As in ``66.7% (100/150; 95% CI 58.8% to 73.7%)``."""
    if not (both := limits(interval, write)):
        estimate = write(interval.estimate)
        return bracketed(estimate, detail) if detail else estimate
    template = _("{estimate} ({level} CI {limits})")
    if detail:
        template = _("{estimate} ({detail}; {level} CI {limits})")
    return template.format(
        estimate=write(interval.estimate),
        detail=detail,
        level=stated_percent(interval.confidence_level),
        limits=both,
    )


def quoted(name: str) -> str:
    return _("“{name}”").format(name=name)


def in_prose(name: str) -> str:
    """A name, in quotation marks if it would otherwise be read as a number."""
    return name if not name or any(map(str.isalpha, name)) else quoted(name)


def listed(items: Iterable[str]) -> str:
    """As in ``a, b and c``."""
    *others, last = items
    if not others:
        return last
    # Translators: the comma between the items of a list.
    first = _(", ").join(others)
    return _("{first} and {last}").format(first=first, last=last)


def printable(text: str) -> str:
    """Text with each control character or odd space replaced by a plain space."""
    return "".join(char if char.isprintable() else " " for char in text)


def _digits_short_of_perfect(value: float) -> int:
    for digits in range(3, 8):
        if round(value, digits) not in (0, 1):
            return digits
    return 3
