"""Simulated studies for `tools.interval_coverage`: every interval that a report gives.

A measure turns one study into named intervals. Its truth is its own estimate on evenly
spaced quantiles of the population; the tests hold the estimates to other libraries.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass, replace
from functools import cache, cached_property
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr, ndtri

import helpers
from helpers.cautions import collect_cautions
from helpers.validation import Counts, Floats, Mask

# How good the model is: its AUC, a rival's AUC, and a sensitivity and a specificity.
QUALITIES = [(0.7, 0.7, 0.7, 0.7), (0.9, 0.8, 0.85, 0.9), (0.97, 0.9, 0.95, 0.97)]
POPULATION = 200_000
Limits = dict[str, tuple[float, ...]]  # a name, and its estimate, low and high


@dataclass(frozen=True)
class Setting:
    """Patients with binormal scores. With a correlation, each has 1 to 8 rows."""

    positives: int
    negatives: int
    quality: tuple[float, float, float, float]
    cohort: bool = False  # the class sizes are then random, with those means
    spread: float = 1  # of the positives' scores; the negatives' is 1
    correlation: float = 0
    mixed: bool = False  # half of the rows then draw their own class

    @property
    def prevalence(self) -> float:
        return self.positives / (self.positives + self.negatives)

    def shift(self, auc: float) -> float:
        return float(ndtri(auc) * np.hypot(1, self.spread))

    def draw(self, rng: np.random.Generator) -> "Study":
        n = self.positives + self.negatives
        ill = rng.binomial(n, self.prevalence) if self.cohort else self.positives
        rows = rng.integers(1, 9, n) if self.correlation else 1
        patient = np.repeat(np.arange(n), rows)
        y = patient < max(ill, 2)
        if self.mixed:
            own = rng.random(len(y)) < self.prevalence
            y = np.where(rng.random(len(y)) < 0.5, own, y)
        noise = self.correlation**0.5 * rng.normal(size=(2, n))[:, patient]
        noise += (1 - self.correlation) ** 0.5 * rng.normal(size=noise.shape)
        noise[1] = 0.5 * noise[0] + 0.75**0.5 * noise[1]
        return Study(self, y, noise, patient if self.correlation else None, rng)

    def population(self) -> "Study":
        sizes = [round(POPULATION * p) for p in (self.prevalence, 1 - self.prevalence)]
        noise = np.concatenate([ndtri((np.arange(n) + 0.5) / n) for n in sizes])
        y, rng = np.repeat([True, False], sizes), np.random.default_rng(0)
        return Study(self, y, np.array([noise, noise]), None, rng)


@dataclass(frozen=True)
class Study:
    """One sample. ``noise`` is standard normal, with a row for each of two models."""

    setting: Setting
    y: Mask
    noise: Floats
    groups: Counts | None
    rng: np.random.Generator

    def score(self, model: int = 0) -> Floats:
        noise, setting = self.noise[model], self.setting
        shift = setting.shift(setting.quality[model])
        return np.asarray(np.where(self.y, shift + setting.spread * noise, noise))

    @cached_property
    def risk(self) -> Floats:
        """Calibrated with a spread of 1, and too extreme with a larger one."""
        shift = self.setting.shift(self.setting.quality[0])
        log_odds = logit(self.setting.prevalence) + shift * (self.score() - shift / 2)
        return np.asarray(expit(log_odds.clip(-30, 30)))


def _rows(table: pd.DataFrame, name: str = "{}", estimate: str = "estimate") -> Limits:
    columns = (table[column].tolist() for column in (estimate, "low", "high"))
    return dict(
        zip(map(name.format, table.index), zip(*columns, strict=True), strict=True)
    )


def _limits(name: str, interval: helpers.Interval) -> Limits:
    return {name: (interval.estimate, interval.low, interval.high)}


@cache
def _from_counts(tp: int, fp: int, fn: int, tn: int) -> Limits:
    counts = helpers.ConfusionCounts(tp=tp, fp=fp, fn=fn, tn=tn)
    return _rows(counts.intervals(random_state=[tp, fp, fn, tn]))  # type: ignore[arg-type]


def counts(study: Study) -> Limits:
    sensitivity, specificity = study.setting.quality[2:]
    predicted = ndtr(study.noise[0]) > np.where(study.y, 1 - sensitivity, specificity)
    if study.groups is None:
        return _from_counts(*astuple(helpers.confusion_counts(study.y, predicted)))
    options: dict[str, Any] = {"n_resamples": 1000, "random_state": study.rng}
    return _rows(
        helpers.confusion_ci(study.y, predicted, groups=study.groups, **options)
    )


def auc(study: Study) -> Limits:
    return _limits("auc", helpers.auc_ci(study.y, study.score(), groups=study.groups))


def average_precision(study: Study) -> Limits:
    found = helpers.average_precision_ci(study.y, study.score(), groups=study.groups)
    return _limits("average_precision", found)


def band(study: Study) -> Limits:
    table = helpers.sensitivity_at_specificity(
        study.y, study.score(), [0.5, 0.9, 0.97], groups=study.groups, n_resamples=10
    )
    return _rows(table, "band at {}")


def brier(study: Study) -> Limits:
    return _limits("brier", helpers.brier_ci(study.y, study.risk, groups=study.groups))


def observed_expected(study: Study) -> Limits:
    found = helpers.observed_expected_ci(study.y, study.risk, groups=study.groups)
    return _limits("observed_expected", found)


def calibration(study: Study) -> Limits:
    fit = helpers.calibration_fit(study.y, study.risk, groups=study.groups)
    return _limits("intercept", fit.intercept) | _limits("slope", fit.slope)


def net_benefit(study: Study) -> Limits:
    table = helpers.net_benefit(
        study.y,
        study.risk,
        [0.05, 0.3, 0.8],
        groups=study.groups,
        confidence_level=0.95,
    )
    return _rows(table, "net_benefit at {}", "model")


def youden(study: Study) -> Limits:
    """As errors, since the truth depends on the threshold that the study chose."""
    setting, score = study.setting, study.score()
    cut = helpers.choose_threshold(study.y, score)
    truths = ndtr([(setting.shift(setting.quality[0]) - cut) / setting.spread, cut])
    n = 200 if study.groups is None else 50
    table = helpers.youden_ci(
        study.y, score, groups=study.groups, n_resamples=n, random_state=study.rng
    )
    found = zip(_rows(table, "youden {}").items(), truths, strict=True)
    return {name: tuple(np.subtract(row, truth)) for (name, row), truth in found}


def paired(study: Study) -> Limits:
    test = helpers.compare_auc(
        study.y, study.score(), study.score(1), groups=study.groups
    )
    return {"paired difference": (test.difference, test.low, test.high)}


def unpaired(study: Study) -> Limits:
    is_population = len(study.y) == POPULATION
    other = study if is_population else study.setting.draw(study.rng)
    samples = study.y, study.score(), other.y, other.score(1)
    test = helpers.compare_auc_independent(
        *samples, groups_a=study.groups, groups_b=other.groups
    )
    return {"unpaired difference": (test.difference, test.low, test.high)}


Measure = Callable[[Study], Limits]
RISKS: list[Measure] = [brier, observed_expected, calibration, net_benefit]
SCORES: list[Measure] = [average_precision, youden, paired, unpaired]
EVERYTHING: list[Measure] = [auc, counts, band, *RISKS, *SCORES]


def coverage(setting: Setting, measures: list[Measure], repeats: int) -> pd.DataFrame:
    """For each quantity, how often it held the truth, and held it or warned.

    A study in which the estimate is undefined is left out.
    """
    seed = [round(100 * x) for x in np.hstack(astuple(setting))]
    results = defaultdict(list)
    for measure in measures:
        with collect_cautions():
            truths = measure(setting.population())
        rng = np.random.default_rng(seed)
        for _ in range(repeats):
            with collect_cautions() as cautions:
                found = measure(setting.draw(rng))
            for name, (estimate, low, high) in found.items():
                if not np.isnan(estimate):
                    held = low <= truths[name][0] <= high
                    results[name].append((held, held or bool(cautions), bool(cautions)))
    means = {name: np.mean(outcomes, axis=0) for name, outcomes in results.items()}
    return pd.DataFrame(means, index=["held", "held or warned", "warned"]).T


def _independent() -> Iterator[Setting]:
    sizes = [(15, 60), (60, 15), (30, 120), (120, 230)]
    for size, quality, cohort in product(sizes, QUALITIES, [False, True]):
        yield Setting(*size, quality, cohort)


def _clustered() -> Iterator[Setting]:
    for quality, correlation in product(QUALITIES, [0.3, 0.8]):
        small = Setting(15, 15, quality, correlation=correlation)
        yield small
        yield replace(small, negatives=60)
        yield replace(small, positives=30, negatives=70, cohort=True, mixed=True)
        yield replace(small, positives=200, negatives=200, cohort=True)


def _is_hardest(setting: Setting) -> bool:
    is_small = setting.negatives in (60, 70)
    return is_small and setting.correlation == 0.8 and setting.quality != QUALITIES[1]


_RATES = list(product([0.7, 0.85, 0.95], [0.7, 0.9, 0.97]))
_SPREADS = [
    replace(s, spread=sd)
    for s in _independent()
    for sd in (1, 2)
    if s.cohort or sd == 1
]
GRIDS: dict[str, tuple[list[Setting], list[Measure]]] = {
    "counts": (
        [
            replace(setting, quality=(0, 0, *rates))
            for setting, rates in product(_independent(), _RATES)
            if setting.quality == QUALITIES[0] and setting.positives in (15, 30)
        ],
        [counts],
    ),
    "risks": (_SPREADS, RISKS),
    "scores": (_SPREADS, SCORES),
    "clusters": (list(_clustered()), EVERYTHING),
    "hardest-clusters": ([s for s in _clustered() if _is_hardest(s)], EVERYTHING),
}
