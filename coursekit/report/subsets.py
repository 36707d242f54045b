"""Results for each cohort or subgroup, and the tests between them.

Subsets are never pooled: a score that only tells hospitals apart would seem to work.
"""

from dataclasses import replace
from itertools import combinations

import numpy as np

from helpers.cautions import collect_cautions
from helpers.comparison import AucComparison, compare_auc_independent
from helpers.ranking import Tally
from helpers.translation import _

from ..text.options import Option
from . import analysis, cautions
from .analysis import Plan
from .findings import Findings, Model, Notice, Samples, Settings, Source, Split
from .formatting import quoted
from .thresholds import oriented, youdens_threshold


def analyse_subsets(
    samples: Samples, source: Source, split: Split, settings: Settings
) -> Findings:
    """Everything that a report with subsets says."""
    plans = [
        _with_chosen_threshold(plan, samples, split, settings)
        for plan in analysis.make_plans(samples, source, settings)
    ]
    rows = {value: samples.only(split.rows(value)) for value in split.values}
    parts = {}
    for value in split.values:
        own = plans if value == settings.threshold_from else [*map(_moved, plans)]
        training = value in split.training
        parts[value] = analysis.results_of(rows[value], own, settings, value, training)

    pairs = list(combinations(split.values, 2))
    known = [(a, b) for a, b in pairs if _share_patients(rows[a], rows[b])]
    known = known or (pairs if split.shares_samples else [])
    shared = known or [(a, b) for a, b in pairs if _seem_the_same(rows[a], rows[b])]
    testable = {value for value in rows if analysis.can_be_tested(rows[value])}
    with collect_cautions() as found:
        tests: dict[tuple[str, str, str | None], AucComparison] = {
            (a, b, first.name): _compared(first, second, settings)
            for a, b in pairs
            if {a, b} <= testable and (a, b) not in shared
            if not samples.cross_validated  # the same models would tie them together
            for first, second in zip(parts[a].models, parts[b].models, strict=True)
        }
    subsets = cautions.with_directions(list(parts.values()), settings)
    return Findings(
        source=source,
        settings=settings,
        samples=samples,
        parts=subsets,
        notices=[
            *map(Notice, source.cautions),
            *cautions.about_split(subsets, split, known, settings),
            *cautions.said_once(cautions.about_tests(found), n_models=0),
            *(replace(n, subset=each.subset) for each in subsets for n in each.notices),
        ],
        split=split,
        subset_comparisons=analysis.holm_adjusted(tests),
        shared_pairs=shared,
    )


def _with_chosen_threshold(
    plan: Plan, samples: Samples, split: Split, settings: Settings
) -> Plan:
    value, lower = settings.threshold_from, plan.lower_is_positive
    if value is None or plan.threshold:
        return plan
    rows, scores = split.rows(value), samples.scores[plan.name]
    tally = Tally.of(samples.positive[rows], oriented(scores[rows], lower))
    threshold = youdens_threshold(tally, scores, lower)
    if threshold.source == "none":
        raise ValueError(
            _(
                "No threshold can be chosen in {subset}, which holds only one class. "
                "Give {option} another subset, or set the threshold with {threshold}."
            ).format(
                subset=quoted(value),
                option=Option("threshold_from"),
                threshold=Option("threshold"),
            )
        )
    return replace(plan, threshold=threshold)


def _moved(plan: Plan) -> Plan:
    """The plan for rows that played no part in choosing its threshold."""
    if plan.threshold and plan.threshold.source == "youden":
        return replace(plan, threshold=replace(plan.threshold, source="transferred"))
    return plan


def _share_patients(a: Samples, b: Samples) -> bool:
    if a.groups is None or b.groups is None:
        return False
    return bool(np.isin(a.groups, b.groups).any())


def _seem_the_same(a: Samples, b: Samples) -> bool:
    """With no ids to go by, whether the labels agree row for row."""
    return a.groups is None and np.array_equal(a.positive, b.positive)


def _compared(a: Model, b: Model, settings: Settings) -> AucComparison:
    return compare_auc_independent(
        a.samples.positive,
        analysis.rising_scores(a),
        b.samples.positive,
        analysis.rising_scores(b),
        groups_a=a.samples.groups,
        groups_b=b.samples.groups,
        confidence_level=settings.confidence_level,
    )
