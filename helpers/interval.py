"""A confidence interval, and the pieces that every method shares."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit, ndtri, stdtrit

from .cautions import warn
from .translation import N_, _
from .validation import Floats, check_fraction


@dataclass(frozen=True, repr=False)
class Interval:
    """An estimate with its confidence interval.

    Attributes
    ----------
    estimate, low, high : float
        The estimate and its limits. NaN where undefined.
    method : str
        The method that gave the limits.
    confidence_level : float

    Examples
    --------
    >>> Interval(2 / 3, 0.5879, 0.7371, "wilson", 0.95)
    0.667 (95% CI 0.588 to 0.737, wilson)
    >>> f"{Interval(2 / 3, 0.5879, 0.7371, 'wilson', 0.95):.1%}"
    '66.7% (95% CI 58.8% to 73.7%)'
    """

    estimate: float
    low: float
    high: float
    method: str
    confidence_level: float

    def __repr__(self) -> str:
        # A narrow interval gets enough decimals not to look like a point.
        decimals = decimals_to_show(self.high - self.low)
        text = _("{estimate} ({level} CI {low} to {high}, {method})")
        return self._written(text, f".{decimals}f")

    def __format__(self, spec: str) -> str:
        text = _("{estimate} ({level} CI {low} to {high})")
        return self._written(text, spec) if spec else repr(self)

    def _written(self, text: str, spec: str) -> str:
        return text.format(
            estimate=format(self.estimate, spec),
            low=format(self.low, spec),
            high=format(self.high, spec),
            level=f"{100 * self.confidence_level:g}%",
            method=self.method,
        )


def decimals_to_show(size: float) -> int:
    """Three, or as many as reach the first digit of a smaller number."""
    return max(3, math.ceil(-math.log10(size))) if 0 < size < 1 else 3


def tail_probability(confidence_level: float) -> float:
    """The chance left on each side of a two-sided interval: 0.025 at 95%."""
    return (1 - check_fraction(confidence_level, "confidence_level")) / 2


def normal_quantile(confidence_level: float) -> float:
    """The z of a two-sided interval: 1.96 at 95%."""
    return float(-ndtri(tail_probability(confidence_level)))


def t_quantile(confidence_level: float, degrees_of_freedom: float) -> float:
    """The t of a two-sided interval. With infinite degrees of freedom it is z."""
    if math.isinf(degrees_of_freedom):
        return normal_quantile(confidence_level)
    return float(-stdtrit(degrees_of_freedom, tail_probability(confidence_level)))


def logit_limits(estimate: float, margin_of_error: float) -> tuple[float, float]:
    """Carry a margin of error to the logit scale, so that the limits stay in (0, 1)."""
    if not margin_of_error > 0:
        return estimate - margin_of_error, estimate + margin_of_error
    reach = margin_of_error / (estimate * (1 - estimate))
    return float(expit(logit(estimate) - reach)), float(expit(logit(estimate) + reach))


def percentile_limits(resampled: Floats, confidence_level: float) -> Floats:
    """The low and high percentile limits, with one resample per row."""
    tail = tail_probability(confidence_level)
    return np.quantile(resampled, [tail, 1 - tail], axis=0)


def warn_if_zero_width(
    low: ArrayLike, high: ArrayLike, method: str, better: str
) -> None:
    """Warn when an interval claims a certainty that no sample can give."""
    if (points := np.asarray(low)[np.equal(low, high)]).size:
        text = N_(
            "The {method} interval [{at:g}, {at:g}] is degenerate: its zero width "
            "overstates the certainty. Use method={better!r}."
        )
        warn("zero_width", text, method=method, at=float(points[0]), better=better)
