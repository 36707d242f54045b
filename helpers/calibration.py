"""Whether predicted probabilities can be taken at their word."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.special import expit, logit

from .cautions import warn
from .clusters import Clusters, group_probabilities
from .interval import Interval, decimals_to_show, normal_quantile, t_quantile
from .ranking import Tally
from .translation import N_, _
from .validation import Counts, Floats, Mask

# With fewer, the Brier score's interval covers too little: see docs/intervals.md.
FEWEST_ERRORS = 10
LARGEST_EXPONENT = 700  # that exp takes without overflowing


class _Fit(NamedTuple):
    """A coefficient, Wald's error, the fitted risks, and the feature it multiplies."""

    estimate: float = math.nan
    error: float = math.nan
    fitted: Floats | float = math.nan
    feature: Floats | float = 1.0


@dataclass(frozen=True, repr=False)
class Calibration:
    """The result of `calibration_fit`.

    Attributes
    ----------
    intercept : Interval
        Calibration-in-the-large. Ideally 0; below 0 the risks are too high overall.
    slope : Interval
        Ideally 1; below 1 the risks are too extreme, above 1 too moderate.
    brier : float
        The mean squared difference between probability and outcome.

    Examples
    --------
    >>> fit = calibration_fit([1, 0, 0, 0, 1, 1, 1, 0], [0.1] * 4 + [0.9] * 4)
    >>> round(fit.slope.estimate, 3), round(fit.brier, 3)
    (0.5, 0.21)
    """

    intercept: Interval
    slope: Interval
    brier: float

    def __repr__(self) -> str:
        brier = f"{self.brier:.{decimals_to_show(self.brier / 10)}f}"
        return _(
            "Calibration intercept: {intercept}\n"
            "Calibration slope: {slope}\n"
            "Brier score: {brier}"
        ).format(intercept=self.intercept, slope=self.slope, brier=brier)


def calibration_fit(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
) -> Calibration:
    """The calibration intercept and slope, and the Brier score.

    Both come from unpenalised logistic regressions of the outcome on the log-odds of
    ``y_prob``. The intercept is fitted with the slope fixed at 1, and the slope with
    an intercept of its own. Wald's intervals assume that the fitted risks are right,
    and are too narrow for an overconfident model. So each interval is the wider of
    Wald's and a t interval with the robust (sandwich) standard error.

    Parameters
    ----------
    y_true : array-like
        Labels, of samples that the model was not fitted on.
    y_prob : array-like
        The probability of the positive class, from 0 to 1.
    groups : array-like, optional
        Each row's patient. The standard errors are then cluster-robust.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or booleans.
    confidence_level : float

    Returns
    -------
    Calibration

    Warns
    -----
    UserWarning
        When an estimate does not exist and is NaN, as the slope is for constant
        probabilities or perfectly separated classes; and see the notes.

    Notes
    -----
    Probabilities of exactly 0 or 1 have infinite log-odds. They are never clipped: the
    regressions use the other rows. Where such a row proves right, this is exact, since
    its likelihood is 1 at any intercept and any positive slope. Where one proves wrong,
    or the slope is not positive, a warning says so. The Brier score uses every row.

    Examples
    --------
    Risks of 10% and 90% where 25% and 75% are positive are too extreme:

    >>> y_true = [1, 0, 0, 0] * 25 + [1, 1, 1, 0] * 25
    >>> calibration_fit(y_true, [0.1] * 100 + [0.9] * 100)
    Calibration intercept: 0.000 (95% CI -0.714 to 0.714, robust)
    Calibration slope: 0.500 (95% CI 0.353 to 0.647, robust)
    Brier score: 0.210
    """
    tally, clusters = group_probabilities(y_true, y_prob, groups, pos_label)
    risks = tally.scores.astype(float)
    brier = tally.total(((1 - risks) ** 2, risks**2)) / tally.n_rows

    inside = (risks > 0) & (risks < 1)
    log_odds = logit(risks[inside])
    positives, negatives = tally.positives[inside], tally.negatives[inside]
    if positives.any() and negatives.any():
        intercept = _fit_intercept(log_odds, positives, positives + negatives)
        slope = _fit_slope(log_odds, positives, positives + negatives)
        _warn_if_certain_rows_matter(tally, slope.estimate)
    else:
        intercept = slope = _Fit()
        text = N_(
            "The calibration intercept and slope are undefined (NaN): they need both "
            "classes among the rows with a probability other than exactly 0 or 1. "
            "Pass unrounded probabilities, predict_proba(X)[:, 1], not predict(X)."
        )
        warn("calibration_undefined", text)

    return Calibration(
        intercept=_interval(intercept, tally, inside, clusters, confidence_level),
        slope=_interval(slope, tally, inside, clusters, confidence_level),
        brier=brier,
    )


def _interval(
    fit: _Fit, tally: Tally, inside: Mask, clusters: Clusters | None, level: float
) -> Interval:
    """A coefficient's interval. ``inside`` marks the scores that were fitted."""
    of_positives, of_negatives = np.zeros(len(inside)), np.zeros(len(inside))
    of_positives[inside] = (1 - fit.fitted) * fit.feature
    of_negatives[inside] = (0 - fit.fitted) * fit.feature
    influence = of_positives, of_negatives
    robust_error = fit.error * fit.error * math.sqrt(tally.sum_of_squares(influence))
    z = normal_quantile(level)
    if clusters:
        method, effect = "sandwich", clusters.design_effect(influence, level)
        margin = z * max(fit.error, robust_error) * math.sqrt(effect)
    else:
        method, smaller_class = "robust", min(tally.n_positives, tally.n_negatives)
        t = t_quantile(level, max(smaller_class - 1, 1))
        margin = max(z * fit.error, t * robust_error)
    low, high = fit.estimate - margin, fit.estimate + margin
    return Interval(fit.estimate, low, high, method, level)


def brier_ci(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
) -> Interval:
    """The Brier score, with a confidence interval. The options are `calibration_fit`'s.

    The score is the mean of the squared errors, which are skewed, so its interval is
    made on the log scale. It warns when a few rows make up most of the score.

    Examples
    --------
    >>> brier_ci([1, 0, 0, 0] * 25 + [1, 1, 1, 0] * 25, [0.1] * 100 + [0.9] * 100)
    0.210 (95% CI 0.167 to 0.264, log)
    """
    tally, clusters = group_probabilities(y_true, y_prob, groups, pos_label)
    risks, n = tally.scores.astype(float), tally.n_rows
    brier = tally.total(((1 - risks) ** 2, risks**2)) / n
    deviations = (1 - risks) ** 2 - brier, risks**2 - brier
    variance = tally.sum_of_squares(deviations) / (n * (n - 1))
    if clusters:
        variance *= clusters.design_effect(deviations, confidence_level)
    # The effective number of errors: so many equal ones would vary as much.
    if not brier**2 > FEWEST_ERRORS * variance:
        text = N_(
            "Very few rows have a large error, and they decide the Brier score. Its "
            "interval may be too narrow. Evaluate on more samples."
        )
        warn("few_errors", text)
    reach = t_quantile(confidence_level, n - 1) * math.sqrt(variance)
    low, high = _log_limits(brier, reach / brier if brier else math.nan)
    method = "log-clustered" if clusters else "log"
    return Interval(brier, low, min(high, 1.0), method, confidence_level)


def observed_expected_ci(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
) -> Interval:
    """The number of positives divided by the sum of the risks, with an interval.

    Ideally it is 1; below 1 the risks are too high overall. The interval is made on the
    log scale. Its variance is the larger of the observed one and the one that the risks
    predict. The options are those of `calibration_fit`.

    Examples
    --------
    >>> observed_expected_ci([1, 0, 0, 0] * 50, [0.5] * 200)
    0.500 (95% CI 0.392 to 0.638, log)
    """
    tally, clusters = group_probabilities(y_true, y_prob, groups, pos_label)
    risks = tally.scores.astype(float)
    method = "log-clustered" if clusters else "log"
    observed, expected = tally.n_positives, tally.total((risks, risks))
    if not expected:
        return Interval(math.inf, math.nan, math.nan, method, confidence_level)
    influence = 1 / observed - risks / expected, -risks / expected
    predicted = risks * (1 - risks) / expected / expected
    variance = max(
        tally.sum_of_squares(influence),
        tally.total((predicted, predicted)) * min(expected / observed, 1),
    )
    variance += 0.5 / observed**2  # a small sample may lack a good model's rare errors
    if clusters:
        variance *= clusters.design_effect(influence, confidence_level)
    quantile = t_quantile(confidence_level, tally.n_rows - 1)
    low, high = _log_limits(observed / expected, quantile * math.sqrt(variance))
    return Interval(observed / expected, low, high, method, confidence_level)


def _log_limits(estimate: float, reach: float) -> tuple[float, float]:
    """NaN without variation, where zero width would claim a false certainty."""
    factor = math.exp(min(reach, LARGEST_EXPONENT)) if reach > 0 else math.nan
    return estimate / factor, estimate * factor


def _warn_if_certain_rows_matter(tally: Tally, slope: float) -> None:
    zero, one = tally.scores == 0, tally.scores == 1
    wrong = int(tally.positives[zero].sum() + tally.negatives[one].sum())
    certain = wrong + int(tally.negatives[zero].sum() + tally.positives[one].sum())
    if wrong:
        text = N_(
            "The calibration intercept and slope leave out {certain} prediction(s) "
            "with a probability of exactly 0 or 1. In {wrong} of them that certainty "
            "was wrong, so calibration may be worse than these two numbers say. The "
            "Brier score and the calibration plot use every prediction. If the "
            "probabilities were rounded, pass them unrounded."
        )
        warn("certain_and_wrong", text, certain=certain, wrong=wrong)
    elif certain and slope <= 0:
        text = N_(
            "The calibration intercept and slope leave out {certain} prediction(s) "
            "with a probability of exactly 0 or 1. Those were all right, so the slope, "
            "which is not positive, describes the others alone. See the calibration "
            "plot."
        )
        warn("certain_left_out", text, certain=certain)


# The two fits give an estimate and its standard error. They match statsmodels' GLM,
# which needs several times the time and memory on a million rows.


def _fit_intercept(x: Floats, positives: Counts, totals: Counts) -> _Fit:
    """The shift in log-odds that makes the expected positives equal the observed."""
    observed = positives.sum()
    overall = logit(observed / totals.sum())
    shift = brentq(
        lambda shift: totals @ expit(x + shift) - observed,
        overall - x[-1] - 1,
        overall - x[0] + 1,
        maxiter=500,
    )
    fitted = expit(x + shift)
    information = totals @ (fitted * expit(-x - shift))
    # Rounding error would print an exact 0 as -0.000.
    estimate = round(float(shift), 11) or 0.0
    return _Fit(estimate, float(information**-0.5), fitted)


def _fit_slope(x: Floats, positives: Counts, totals: Counts) -> _Fit:
    """Newton's method for a logistic regression on one sorted feature."""
    if not _slope_exists(x[positives > 0], x[positives < totals]):
        return _Fit()

    def loss(linear: Floats) -> float:
        softplus = np.maximum(linear, 0) + np.log1p(np.exp(-np.abs(linear)))
        return float(totals @ softplus - positives @ linear)

    slope = 0.0
    linear = np.full_like(x, logit(positives.sum() / totals.sum()))
    current = loss(linear)
    for _step in range(200):
        fitted = expit(linear)
        residuals = positives - totals * fitted
        weights = totals * fitted * (1 - fitted)
        # Centring on the weighted mean makes the two coefficients' steps independent.
        centred = x - weights @ x / weights.sum()
        information = weights @ centred**2
        step = residuals @ centred / information
        move = residuals.sum() / weights.sum() + step * centred
        if residuals @ move < 1e-14:  # the step's squared length, in standard errors
            return _Fit(float(slope + step), float(information**-0.5), fitted, centred)
        while (trial := loss(linear + move)) > current * (1 + 1e-9):
            step, move = step / 2, move / 2
        slope += step
        linear = linear + move
        current = trial
    text = N_(
        "The calibration slope is undefined (NaN): its fit did not converge, because "
        "the probabilities are almost constant or almost separate the classes."
    )
    warn("slope_not_converged", text)
    return _Fit()


def _slope_exists(positive: Floats, negative: Floats) -> bool:
    """A slope exists only if the two classes' sorted log-odds overlap."""
    if max(positive[-1], negative[-1]) - min(positive[0], negative[0]) < 1e-12:
        text = N_(
            "The calibration slope is undefined (NaN): every probability, apart from "
            "any exact 0 or 1, is the same. Judge calibration by the intercept."
        )
        warn("slope_constant", text)
        return False
    if negative[-1] <= positive[0] or positive[-1] <= negative[0]:
        text = N_(
            "The calibration slope is undefined (NaN): the probabilities separate the "
            "classes perfectly, apart from any ties or exact 0 or 1, so no finite "
            "slope fits best. Evaluate on more samples."
        )
        warn("slope_separated", text)
        return False
    return True
