"""The four counts of a confusion matrix, and every score made from them."""

import math
from collections.abc import Hashable
from dataclasses import astuple, dataclass, fields
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from .clusters import Clusters, group_rows
from .interval import normal_quantile, percentile_limits
from .metrics import METRICS, Metric
from .proportions import default_method_name, korn_graubard_limits, proportion_limits
from .resampling import Seed, make_generator
from .translation import _
from .validation import (
    Floats,
    check_count,
    check_fraction,
    check_labels,
    check_resamples,
)

TP, FP, FN, TN = range(4)  # the order of the cells


class _Row(NamedTuple):
    estimate: float
    low: float
    high: float
    method: str


@dataclass(frozen=True, kw_only=True)
class ConfusionCounts:
    """The four counts of a confusion matrix. A score that is 0/0 is NaN, never 0.

    Parameters
    ----------
    tp, fp, fn, tn : int
        Keyword-only, because books and libraries disagree on their order.

    Examples
    --------
    >>> counts = ConfusionCounts(tp=1, fp=2, fn=1, tn=0)
    >>> counts.sensitivity, counts.f1, round(counts.mcc, 4)
    (0.5, 0.4, -0.5774)
    """

    tp: int
    fp: int
    fn: int
    tn: int

    def __post_init__(self) -> None:
        for field in fields(self):
            count = check_count(getattr(self, field.name), field.name)
            object.__setattr__(self, field.name, count)

    def _get(self, name: str) -> float:
        return float(METRICS[name].of(astuple(self)))

    @property
    def prevalence(self) -> float:
        """The proportion of the samples that are truly positive."""
        return self._get("prevalence")

    @property
    def accuracy(self) -> float:
        """The proportion of all predictions that are right."""
        return self._get("accuracy")

    @property
    def sensitivity(self) -> float:
        """TP / (TP + FN), also called recall or the true positive rate."""
        return self._get("sensitivity")

    @property
    def specificity(self) -> float:
        """TN / (TN + FP), also called the true negative rate."""
        return self._get("specificity")

    @property
    def fpr(self) -> float:
        """The false positive rate, FP / (TN + FP)."""
        return self._get("fpr")

    @property
    def ppv(self) -> float:
        """The positive predictive value or precision, TP / (TP + FP)."""
        return self._get("ppv")

    @property
    def npv(self) -> float:
        """The negative predictive value, TN / (TN + FN)."""
        return self._get("npv")

    @property
    def f1(self) -> float:
        """2 TP / (2 TP + FP + FN), the harmonic mean of sensitivity and PPV."""
        return self._get("f1")

    @property
    def mcc(self) -> float:
        """Matthews' correlation between the truth and the predictions."""
        return self._get("mcc")

    @property
    def balanced_accuracy(self) -> float:
        """The mean of sensitivity and specificity."""
        return self._get("balanced_accuracy")

    @property
    def lr_positive(self) -> float:
        """Sensitivity / (1 - specificity). Infinite with TP but no FP."""
        return self._get("lr_positive")

    @property
    def lr_negative(self) -> float:
        """(1 - sensitivity) / specificity. Infinite with FN but no TN."""
        return self._get("lr_negative")

    def intervals(
        self,
        *,
        prevalence: float | None = None,
        confidence_level: float = 0.95,
        n_resamples: int = 2000,
        random_state: Seed = None,
    ) -> pd.DataFrame:
        """Every score with a confidence interval.

        Parameters
        ----------
        prevalence : float, optional
            Give PPV and NPV for a population with this prevalence, taken as known.
            All other rows, ``prevalence`` included, still describe the sample.
        confidence_level : float
        n_resamples, random_state
            For F1, MCC and balanced accuracy.

        Returns
        -------
        DataFrame
            Indexed by ``metric``, with ``estimate``, ``low``, ``high`` and ``method``.
            An undefined score has no interval: all three are NaN.

        Notes
        -----
        Proportions get the default of `proportion_ci`. Likelihood ratios get the log
        method, with 0.5 added to each cell where a zero would break it
        ("log-adjusted"). PPV and NPV at another prevalence get Mercaldo's logit
        interval, with z**2 / 2 added in that case ("mercaldo-adjusted"). Adjusted
        limits are stretched to include the estimate. F1, MCC and balanced accuracy get
        percentiles over tables drawn from Dirichlet(counts + 0.5), stretched likewise.

        References
        ----------
        Mercaldo, Lau and Zhou (2007), Statistics in Medicine, doi:10.1002/sim.2677.

        Examples
        --------
        >>> counts = ConfusionCounts(tp=100, fp=20, fn=50, tn=180)
        >>> table = counts.intervals(prevalence=0.01, random_state=0)
        >>> table.loc[["sensitivity", "ppv"]].round(3)
                     estimate    low   high    method
        metric
        sensitivity     0.667  0.588  0.737    wilson
        ppv             0.063  0.042  0.094  mercaldo
        """
        return _intervals(
            self, None, prevalence, confidence_level, n_resamples, random_state
        )


def confusion_counts(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Hashable | None = None
) -> ConfusionCounts:
    """Count the true and false positives and negatives.

    Parameters
    ----------
    y_true, y_pred : array-like
        The true and the predicted labels, in the same coding.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or booleans.

    Returns
    -------
    ConfusionCounts

    Examples
    --------
    >>> confusion_counts([0, 1, 0, 1], [1, 1, 1, 0])
    ConfusionCounts(tp=1, fp=2, fn=1, tn=0)
    """
    truth, predicted = check_labels(pos_label, y_true=y_true, y_pred=y_pred)
    tn, fp, fn, tp = np.bincount(2 * truth + predicted, minlength=4)
    return ConfusionCounts(tp=tp, fp=fp, fn=fn, tn=tn)


def confusion_ci(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    prevalence: float | None = None,
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> pd.DataFrame:
    """`ConfusionCounts.intervals` from rows, which may be several per patient.

    With ``groups`` (see `auc_ci`), the proportions get Korn and Graubard's interval,
    and the other scores their usual interval at the effective sample size.

    Examples
    --------
    >>> y_true, y_pred = [1] * 60 + [0] * 60, [1] * 45 + [0] * 75
    >>> table = confusion_ci(y_true, y_pred, groups=np.arange(120) // 3)
    >>> table.loc[["sensitivity"]].round(2)
                 estimate   low  high         method
    metric
    sensitivity      0.75  0.48  0.92  korn-graubard
    """
    truth, predicted = check_labels(pos_label, y_true=y_true, y_pred=y_pred)
    sample = group_rows(truth, predicted, groups, y_true=y_true, y_pred=y_pred)
    counts = confusion_counts(truth, predicted)
    return _intervals(
        counts, sample.clusters, prevalence, confidence_level, n_resamples, random_state
    )


def _intervals(
    counts: ConfusionCounts,
    clusters: Clusters | None,
    prevalence: float | None,
    level: float,
    n_resamples: int,
    random_state: Seed,
) -> pd.DataFrame:
    z = normal_quantile(level)
    n_resamples, rng = check_resamples(n_resamples), make_generator(random_state)
    cells = np.array(astuple(counts), dtype=float)
    if not cells.any():
        raise ValueError(_("All four counts are 0. Enter at least one sample."))
    if clusters:
        effects = _design_effects(clusters, cells, level)
    else:
        effects = dict.fromkeys(METRICS, 1.0)

    rows = {}
    for name, metric in METRICS.items():
        effective = cells / effects[name]
        if metric.kind == "proportion":
            x, n = metric.fraction(*cells)
            if clusters:
                method = "korn-graubard"
                low, high = korn_graubard_limits(x, n, effects[name], level)
            else:
                method = default_method_name(x, n)
                low, high = proportion_limits(x, n, "auto", level)
        elif metric.kind == "composite":
            method = "dirichlet"
            drawn = metric.of(rng.dirichlet(effective + 0.5, n_resamples).T)
            low, high = percentile_limits(drawn, level)
        else:
            (low, high), adjusted = _ratio_limits(name, effective, z, padding=0.5)
            method = "log-adjusted" if adjusted else "log"
        rows[name] = _stretched(metric.of(cells), low, high, method)

    if prevalence is not None:
        prevalence = check_fraction(prevalence, "prevalence")
        for name, ratio in [("ppv", "lr_positive"), ("npv", "lr_negative")]:
            rows[name] = _predictive_value(ratio, cells, effects[ratio], prevalence, z)

    table = pd.DataFrame(list(rows.values()), pd.Index(rows, name="metric"))
    if clusters:
        table.loc[table["method"] != "korn-graubard", "method"] += "-clustered"
    return table


def _stretched(estimate: float, low: ArrayLike, high: ArrayLike, method: str) -> _Row:
    """Limits that hold the estimate, and are NaN when it is."""
    low, high = np.minimum(low, estimate), np.maximum(high, estimate)
    return _Row(estimate, float(low), float(high), method)


def _ratio_limits(
    name: str, cells: Floats, z: float, padding: float
) -> tuple[Floats, bool]:
    """A likelihood ratio's limits by the log method, and whether they were adjusted."""
    if math.isnan(METRICS[name].of(cells)):
        return np.full(2, math.nan), False
    # The positives and the negatives that have this test result, and the other one.
    if name == "lr_positive":
        with_result, without = cells[[TP, FP]], cells[[FN, TN]]
    else:
        with_result, without = cells[[FN, TN]], cells[[TP, FP]]
    adjusted = not (with_result.all() and without.any())
    if adjusted:
        with_result, without = with_result + padding, without + padding
    rates = with_result / (with_result + without)
    reach = z * math.sqrt(np.sum((1 - rates) / with_result))
    with np.errstate(over="ignore"):
        return rates[0] / rates[1] * np.exp([-reach, reach]), adjusted


def _predictive_value(
    ratio: str, cells: Floats, design_effect: float, prevalence: float, z: float
) -> _Row:
    """The PPV from "lr_positive", or the NPV from "lr_negative"."""
    (low, high), adjusted = _ratio_limits(ratio, cells / design_effect, z, z**2 / 2)
    method = "mercaldo-adjusted" if adjusted else "mercaldo"
    row = _stretched(METRICS[ratio].of(cells), low, high, method)
    # Bayes: odds after the test = odds before it x the likelihood ratio.
    with np.errstate(divide="ignore"):
        log_odds = logit(prevalence) + np.log([row.estimate, row.low, row.high])
    if ratio == "lr_positive":
        estimate, low, high = expit(log_odds)
    else:
        estimate, high, low = expit(-log_odds)
    return _Row(estimate, low, high, method)


def _design_effects(
    clusters: Clusters, cells: Floats, level: float
) -> dict[str, float]:
    effects = {
        name: _design_effect(metric, clusters, cells, level)
        for name, metric in METRICS.items()
    }
    # An empty cell shows no influence, so the mixed scores take at least those of both.
    floor = max(effects["sensitivity"], effects["specificity"])
    return {
        name: effect if METRICS[name].kind == "proportion" else max(effect, floor)
        for name, effect in effects.items()
    }


def _design_effect(
    metric: Metric, clusters: Clusters, cells: Floats, level: float
) -> float:
    value = metric.of(cells)
    if not np.isfinite(value):
        return 1.0
    predicted = clusters.tally.scores
    cell_of_positives = np.where(predicted, TP, FN)
    cell_of_negatives = np.where(predicted, FP, TN)
    # A row's influence is what a little more of its cell does to the metric.
    one_row_in_each_cell = np.eye(4)
    change = metric.of(cells[:, np.newaxis] + 1e-3 * one_row_in_each_cell) - value
    influence = change[cell_of_positives], change[cell_of_negatives]
    if metric.kind != "proportion":
        return clusters.design_effect(influence, level)
    _successes, trials = metric.fraction(*one_row_in_each_cell)
    counted = trials[cell_of_positives], trials[cell_of_negatives]
    return clusters.design_effect(influence, level, counted)
