"""Run the course's statistics on one set of rows."""

import math
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from helpers.auc import auc_ci
from helpers.bands import sensitivity_at_specificity
from helpers.calibration import brier_ci, calibration_fit, observed_expected_ci
from helpers.cautions import collect_cautions
from helpers.comparison import AucComparison, compare_auc
from helpers.confusion import confusion_ci, confusion_counts
from helpers.decision import net_benefit
from helpers.interval import Interval
from helpers.metrics import METRICS
from helpers.precision import average_precision_ci
from helpers.ranking import Tally
from helpers.thresholds import youden_ci
from helpers.translation import _
from helpers.validation import Mask, Scores, are_probabilities

from ..text.options import Option
from . import cautions
from .findings import (
    Comparison,
    Findings,
    Model,
    Notice,
    Results,
    Risks,
    Samples,
    Settings,
    Source,
    Threshold,
)
from .formatting import quoted
from .thresholds import (
    classify,
    given_threshold,
    only_threshold,
    oriented,
    youdens_threshold,
)

# Finer towards 1, where a good curve rises steeply.
BAND_SPECIFICITIES = np.r_[0:990:10, 990:1001:2] / 1000
RISK_THRESHOLDS = np.arange(1, 100) / 100
RISK_THRESHOLDS_BELOW_ONE_PERCENT = np.arange(1, 10) / 1000
NEED_ONE_CLASS = {"sensitivity", "specificity", "fpr"}


@dataclass(frozen=True)
class Plan:
    """How one model is treated. It is settled on all rows, so that subsets agree."""

    name: str
    lower_is_positive: bool
    are_probabilities: bool
    threshold: Threshold | None  # None: each set of rows gets its own Youden's


def analyse(samples: Samples, source: Source, settings: Settings) -> Findings:
    """Everything that a report without subsets says."""
    results = results_of(samples, make_plans(samples, settings), settings)
    results = cautions.with_directions([results], source, settings)[0]
    return Findings(
        source=source,
        settings=settings,
        samples=samples,
        overall=results,
        notices=[*map(Notice, source.cautions), *results.notices],
    )


def make_plans(samples: Samples, settings: Settings) -> list[Plan]:
    plans = []
    for name, scores in samples.scores.items():
        lower = name in settings.lower_is_positive
        are_risks = _are_risks(name, scores, lower, settings.probabilities)
        threshold: Threshold | None
        if name in settings.thresholds:
            threshold = given_threshold(settings.thresholds[name], scores, lower)
        elif are_risks and settings.threshold_from is None:
            threshold = Threshold(0.5, "default", "0.5")
        else:
            threshold = only_threshold(scores, lower)
        plans.append(Plan(name, lower, are_risks, threshold))
    return plans


def _are_risks(name: str, scores: Scores, lower: bool, stated: bool | None) -> bool:
    in_range = are_probabilities(scores)
    if stated is None:
        return in_range and not lower and not np.all((scores == 0) | (scores == 1))
    if stated and not in_range:
        raise ValueError(
            _(
                "Probabilities lie between 0 and 1, but {name} runs from {low:g} to "
                "{high:g}. Leave out {option}, or divide percentages by 100."
            ).format(
                name=quoted(name),
                low=scores.min(),
                high=scores.max(),
                option=Option("probabilities", True),
            )
        )
    return stated


def results_of(samples: Samples, plans: list[Plan], settings: Settings) -> Results:
    """Every model, and every pair of models, on these rows."""
    notices = list(cautions.about_samples(samples))
    models = []
    for plan in plans:
        with collect_cautions() as found:
            models.append(_model(plan, samples, settings))
        notices += cautions.from_statistics(found, plan.name)
        notices += cautions.about_model(models[-1], samples)
    with collect_cautions() as found:
        comparisons = _comparisons(samples, models, settings)
        # From the labels alone, since a model may have no threshold.
        prevalence = _at_threshold(samples, samples.positive, settings)["prevalence"]
    notices += cautions.about_tests(found)
    if len(models) > 1 and not comparisons and samples.has_both_classes:
        notices.append(Notice(cautions.NO_COMPARISON))
    return Results(
        samples=samples,
        values=(),
        training=False,
        prevalence=prevalence,
        models=models,
        comparisons=comparisons,
        notices=cautions.said_once(notices, len(models)),
    )


def undefined(settings: Settings) -> Interval:
    return Interval(math.nan, math.nan, math.nan, "none", settings.confidence_level)


def _model(plan: Plan, samples: Samples, settings: Settings) -> Model:
    positive, scores = samples.positive, samples.scores[plan.name]
    lower = plan.lower_is_positive
    rising = oriented(scores, lower)
    tally = Tally.of(positive, rising)
    threshold = plan.threshold or youdens_threshold(tally, scores, lower)
    model = Model(
        name=plan.name,
        lower_is_positive=lower,
        are_probabilities=plan.are_probabilities,
        tally=tally,
        auc=undefined(settings),
        average_precision=undefined(settings),
        band=None,
        threshold=threshold,
        counts=None,
        at_threshold=dict.fromkeys(METRICS, undefined(settings)),
        corrected={},
        at_prevalence={},
        risks=None,
    )
    if threshold.source == "none":
        return model
    predicted = classify(scores, threshold.value, lower)
    rates = _at_threshold(samples, predicted, settings)
    model = replace(model, counts=confusion_counts(positive, predicted))
    if not samples.has_both_classes:
        # A PPV of 0% among healthy people alone would say nothing about the model.
        kept = {key: rates[key] for key in NEED_ONE_CLASS}
        return replace(model, at_threshold=model.at_threshold | kept)

    interval, resampled = _options(samples, settings), _resampled(samples, settings)
    corrected, moved = {}, {}
    if threshold.source == "youden":
        corrected = _intervals(youden_ci(positive, rising, **resampled), settings)
    if settings.prevalence is not None:
        table = _at_threshold(samples, predicted, settings, settings.prevalence)
        moved = {"ppv": table["ppv"], "npv": table["npv"]}
    specificities = BAND_SPECIFICITIES
    return replace(
        model,
        auc=auc_ci(positive, rising, method=settings.auc_method, **resampled),
        average_precision=average_precision_ci(positive, rising, **interval),
        band=sensitivity_at_specificity(positive, rising, specificities, **resampled),
        at_threshold=rates,
        corrected=corrected,
        at_prevalence=moved,
        risks=_risks(plan, samples, settings) if plan.are_probabilities else None,
    )


def _risks(plan: Plan, samples: Samples, settings: Settings) -> Risks:
    positive, values = samples.positive, samples.scores[plan.name]
    if plan.lower_is_positive:
        # Rounded, so that 1 - 0.9 reaches a risk threshold of 0.1.
        values = (1 - values.astype(float)).round(15)
    options = _options(samples, settings)
    fit = calibration_fit(positive, values, **options)
    thresholds = RISK_THRESHOLDS
    if samples.n_positive < 0.02 * samples.n:
        thresholds = np.r_[RISK_THRESHOLDS_BELOW_ONE_PERCENT, thresholds]
    return Risks(
        values=values,
        intercept=fit.intercept,
        slope=fit.slope,
        observed_expected=observed_expected_ci(positive, values, **options),
        brier=brier_ci(positive, values, **options),
        brier_baseline=samples.n_positive * samples.n_negative / samples.n**2,
        net_benefit=net_benefit(positive, values, thresholds, **options),
    )


def _options(samples: Samples, settings: Settings) -> dict[str, Any]:
    """What every interval is given, so that none can ignore the patients."""
    return {"groups": samples.groups, "confidence_level": settings.confidence_level}


def _resampled(samples: Samples, settings: Settings) -> dict[str, Any]:
    draws = {"n_resamples": settings.n_resamples, "random_state": settings.random_state}
    return _options(samples, settings) | draws


def _at_threshold(
    samples: Samples,
    predicted: Mask,
    settings: Settings,
    prevalence: float | None = None,
) -> dict[str, Interval]:
    options = _resampled(samples, settings)
    table = confusion_ci(samples.positive, predicted, prevalence=prevalence, **options)
    return _intervals(table, settings)


def _intervals(table: pd.DataFrame, settings: Settings) -> dict[str, Interval]:
    level = settings.confidence_level
    rows = table[["estimate", "low", "high", "method"]].itertuples()
    return {
        name: Interval(float(estimate), float(low), float(high), method, level)
        for name, estimate, low, high, method in rows
    }


def can_be_tested(samples: Samples) -> bool:
    """Whether each class has two patients, or two rows if no patients are named."""
    if samples.groups is None:
        return min(samples.n_positive, samples.n_negative) > 1
    classes = samples.groups[samples.positive], samples.groups[~samples.positive]
    return all(len(ids) and ids.min() < ids.max() for ids in classes)


def rising_scores(samples: Samples, model: Model) -> Scores:
    return oriented(samples.scores[model.name], model.lower_is_positive)


def _comparisons(
    samples: Samples, models: list[Model], settings: Settings
) -> list[Comparison]:
    if not can_be_tested(samples):
        return []
    return holm_adjusted(
        {
            (a.name, b.name, None): compare_auc(
                samples.positive,
                rising_scores(samples, a),
                rising_scores(samples, b),
                **_options(samples, settings),
            )
            for a, b in combinations(models, 2)
        }
    )


def holm_adjusted(
    tests: dict[tuple[str, str, str | None], AucComparison],
) -> list[Comparison]:
    """The tests, keyed by a, b and model, as one family."""
    adjusted = pvalues = np.array([test.pvalue for test in tests.values()])
    if len(tests) > 1:
        from statsmodels.stats.multitest import multipletests

        # An undefined test still counts as one of the family.
        adjusted = multipletests(np.nan_to_num(pvalues, nan=1), method="holm")[1]
        adjusted[np.isnan(pvalues)] = np.nan
    return [
        Comparison(a, b, test, float(pvalue), model)
        for ((a, b, model), test), pvalue in zip(tests.items(), adjusted, strict=True)
    ]
