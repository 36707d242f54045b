"""Run the course's statistics on one set of rows."""

from dataclasses import dataclass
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
from helpers.cross_validation import compare_cv_auc, cv_auc_ci
from helpers.decision import net_benefit
from helpers.folds import split_rows
from helpers.interval import Interval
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
    Samples,
    Settings,
    Source,
    Threshold,
)
from .formatting import quoted
from .thresholds import (
    NO_THRESHOLD,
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
Intervals = dict[str, Interval]


@dataclass(frozen=True)
class Plan:
    """How one model is treated. It is settled on all rows, so that subsets agree."""

    name: str
    lower_is_positive: bool
    are_probabilities: bool
    threshold: Threshold | None  # None: each set of rows gets its own Youden's


def analyse(samples: Samples, source: Source, settings: Settings) -> Findings:
    """Everything that a report without subsets says."""
    results = results_of(samples, make_plans(samples, source, settings), settings)
    parts = cautions.with_directions([results], settings)
    notices = [*map(Notice, source.cautions), *parts[0].notices]
    return Findings(
        source=source, settings=settings, samples=samples, parts=parts, notices=notices
    )


def make_plans(samples: Samples, source: Source, settings: Settings) -> list[Plan]:
    plans = []
    for name, scores in samples.scores.items():
        lower = name in settings.lower_is_positive
        are_risks = settings.probabilities
        if are_risks is None:
            are_risks = could_be_risks(scores, lower) and name not in source.markers
        are_risks = are_risks and are_probabilities(scores)
        threshold: Threshold | None
        if name in settings.thresholds:
            threshold = given_threshold(settings.thresholds[name], scores, lower)
        elif are_risks and settings.threshold_from is None:
            threshold = Threshold(0.5, "default", "0.5")
        else:
            threshold = only_threshold(scores, lower)
        plans.append(Plan(name, lower, are_risks, threshold))
    if settings.probabilities and not any(plan.are_probabilities for plan in plans):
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
    return plans


def could_be_risks(scores: Scores, lower_is_positive: bool) -> bool:
    are_calls = np.all((scores == 0) | (scores == 1))
    return are_probabilities(scores) and not are_calls and not lower_is_positive


def results_of(
    samples: Samples,
    plans: list[Plan],
    settings: Settings,
    subset: str | None = None,
    training: bool = False,
) -> Results:
    """Every model, and every pair of models, on these rows."""
    notices = list(cautions.about_samples(samples))
    models = []
    for plan in plans:
        with collect_cautions() as found:
            models.append(_model(plan, samples, subset, settings))
        notices += cautions.about_model(models[-1], found)
    with collect_cautions() as found:
        pairs = combinations(models, 2) if can_be_tested(samples) else []
        tests = {(a.name, b.name, subset): _compared(a, b, settings) for a, b in pairs}
        # From the labels alone, since a model may have no threshold.
        prevalence = _rates(samples, samples.positive, settings)["prevalence"]
    notices += cautions.about_tests(found)
    if len(models) > 1 and not tests and samples.has_both_classes:
        notices.append(Notice(cautions.NO_COMPARISON))
    if samples.cross_validated:
        prevalence = settings.bare(samples.prevalence)
    return Results(
        subset=subset,
        training=training,
        samples=samples,
        prevalence=prevalence,
        models=models,
        comparisons=holm_adjusted(tests),
        notices=cautions.said_once(notices, len(models)),
    )


def _model(
    plan: Plan, samples: Samples, subset: str | None, settings: Settings
) -> Model:
    positive, scores = samples.positive, samples.scores[plan.name]
    lower = plan.lower_is_positive
    rising = oriented(scores, lower)
    tally = Tally.of(positive, rising)
    threshold = plan.threshold or NO_THRESHOLD
    # The correction for Youden's optimism does not hold across folds.
    if not plan.threshold and not samples.cross_validated:
        threshold = youdens_threshold(tally, scores, lower)

    intervals = {"auc": settings.undefined}
    counts = band = risks = curve = None
    if threshold.source != "none":
        predicted = classify(scores, threshold.value, lower)
        intervals |= _at_threshold(samples, predicted, settings)
        if samples.n_repeats == 1:  # more would count each sample again
            counts = confusion_counts(positive, predicted)
    if samples.has_both_classes and plan.are_probabilities:
        risks = as_risks(scores, lower)
        cut = float(as_risks(np.array(threshold.value), lower))
        curve, benefit = _net_benefit(samples, risks, cut, settings)
        intervals |= _calibration(samples, risks, settings) | benefit
    if samples.cross_validated:
        # The folds share training rows, and only the AUC's interval allows for that.
        intervals = {key: settings.bare(i.estimate) for key, i in intervals.items()}
        curve = None if curve is None else curve.assign(low=np.nan, high=np.nan)
    if samples.has_both_classes and samples.cross_validated:
        intervals["auc"] = cv_auc_ci(positive, rising, **_folded(samples, settings))
        band = _mean_roc(samples, rising)
    elif samples.has_both_classes:
        intervals |= _ranking(samples, rising, threshold, settings)
        band = sensitivity_at_specificity(
            positive, rising, BAND_SPECIFICITIES, **_resampled(samples, settings)
        )
    return Model(
        name=plan.name,
        subset=subset,
        samples=samples,
        lower_is_positive=lower,
        are_probabilities=plan.are_probabilities,
        threshold=threshold,
        intervals=intervals,
        counts=counts,
        tally=tally,
        band=band,
        risks=risks,
        decision_curve=curve,
    )


def as_risks(scores: Scores, lower_is_positive: bool) -> Scores:
    # Rounded, so that 1 - 0.9 reaches a risk threshold of 0.1.
    return (1 - scores.astype(float)).round(15) if lower_is_positive else scores


def _ranking(
    samples: Samples, scores: Scores, threshold: Threshold, settings: Settings
) -> Intervals:
    rows, resampled = (samples.positive, scores), _resampled(samples, settings)
    found = {
        "auc": auc_ci(*rows, method=settings.auc_method, **resampled),
        "average_precision": average_precision_ci(*rows, **_options(samples, settings)),
    }
    if threshold.source == "youden":
        corrected = _intervals(youden_ci(*rows, **resampled), settings)
        found |= {f"corrected_{key}": each for key, each in corrected.items()}
    return found


def _mean_roc(samples: Samples, scores: Scores) -> pd.DataFrame:
    """The folds' mean sensitivity at each specificity."""
    assert samples.folds is not None
    curves = []
    for repeat in split_rows(samples.positive, samples.folds, samples.repeats):
        for rows in repeat.rows_by_fold():
            fp, tp = Tally.of(samples.positive[rows], scores[rows]).roc()
            allowed = ((1 - BAND_SPECIFICITIES) * fp[-1]).round(9)
            curves.append(np.interp(allowed, fp, tp / tp[-1]))
    columns = {"estimate": np.mean(curves, axis=0), "low": np.nan, "high": np.nan}
    return pd.DataFrame(columns, pd.Index(BAND_SPECIFICITIES, name="specificity"))


def _at_threshold(samples: Samples, predicted: Mask, settings: Settings) -> Intervals:
    rates = _rates(samples, predicted, settings)
    if not samples.has_both_classes:
        # A PPV of 0% among healthy people alone would say nothing about the model.
        return {key: rates[key] for key in ("sensitivity", "specificity", "fpr")}
    if settings.prevalence is not None:
        moved = _rates(samples, predicted, settings, settings.prevalence)
        rates |= {"moved_ppv": moved["ppv"], "moved_npv": moved["npv"]}
    return rates


def _calibration(samples: Samples, risks: Scores, settings: Settings) -> Intervals:
    options = _options(samples, settings)
    fit = calibration_fit(samples.positive, risks, **options)
    return {
        "intercept": fit.intercept,
        "slope": fit.slope,
        "observed_expected": observed_expected_ci(samples.positive, risks, **options),
        "brier": brier_ci(samples.positive, risks, **options),
        "brier_baseline": settings.bare(samples.prevalence * (1 - samples.prevalence)),
    }


def _net_benefit(
    samples: Samples, risks: Scores, cut: float, settings: Settings
) -> tuple[pd.DataFrame, Intervals]:
    """The decision curve, and its values at `cut` if that can be a risk threshold."""
    options, grid = _options(samples, settings), RISK_THRESHOLDS
    if samples.prevalence < 0.02:
        grid = np.r_[RISK_THRESHOLDS_BELOW_ONE_PERCENT, grid]
    if not 0 < cut < 1:
        return net_benefit(samples.positive, risks, grid, **options), {}
    table = net_benefit(samples.positive, risks, np.r_[grid, cut], **options)
    benefit, low, high, treat_all = (
        table[["model", "low", "high", "treat_all"]].iloc[-1].tolist()
    )
    method = "mover-clustered" if samples.clustered else "mover"
    return table.iloc[:-1], {
        "risk_threshold": settings.bare(cut),
        "net_benefit": Interval(benefit, low, high, method, settings.confidence_level),
        "treat_all": settings.bare(treat_all),
    }


def _options(samples: Samples, settings: Settings) -> dict[str, Any]:
    """What every interval is given, so that none can ignore the patients."""
    return {"groups": samples.groups, "confidence_level": settings.confidence_level}


def _resampled(samples: Samples, settings: Settings) -> dict[str, Any]:
    draws = {"n_resamples": settings.n_resamples, "random_state": settings.random_state}
    return _options(samples, settings) | draws


def _folded(samples: Samples, settings: Settings) -> dict[str, Any]:
    """The design under the user's own names, since a refusal quotes them."""
    design = {
        job: np.array(names, dtype=object)[getattr(samples, job)]
        for job, names in samples.names.items()
    }
    return _options(samples, settings) | design | {"repeats": samples.repeats}


def _rates(
    samples: Samples,
    predicted: Mask,
    settings: Settings,
    prevalence: float | None = None,
) -> Intervals:
    options = _resampled(samples, settings)
    table = confusion_ci(samples.positive, predicted, prevalence=prevalence, **options)
    return _intervals(table, settings)


def _intervals(table: pd.DataFrame, settings: Settings) -> Intervals:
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


def rising_scores(model: Model) -> Scores:
    return oriented(model.samples.scores[model.name], model.lower_is_positive)


def _compared(a: Model, b: Model, settings: Settings) -> AucComparison:
    samples = a.samples
    columns = samples.positive, rising_scores(a), rising_scores(b)
    if samples.cross_validated:
        return compare_cv_auc(*columns, **_folded(samples, settings))
    return compare_auc(*columns, **_options(samples, settings))


def holm_adjusted(
    tests: dict[tuple[str, str, str | None], AucComparison],
) -> list[Comparison]:
    """The tests, keyed by a, b and within, as one family."""
    pvalues = np.array([test.pvalue for test in tests.values()])
    # An undefined test still counts as one of the family: NaN sorts last.
    order, adjusted = np.argsort(pvalues), np.empty(len(tests))
    remaining = np.arange(len(tests), 0, -1)
    adjusted[order] = np.maximum.accumulate(pvalues[order] * remaining).clip(max=1)
    return [
        Comparison(*names, test, float(pvalue), len(tests) > 1)
        for (names, test), pvalue in zip(tests.items(), adjusted, strict=True)
    ]
