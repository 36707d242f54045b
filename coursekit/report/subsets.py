"""Results for each cohort or subgroup, and the tests between them."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from helpers.cautions import collect_cautions
from helpers.comparison import compare_auc_independent
from helpers.ranking import Tally
from helpers.translation import _

from ..text.options import Option
from . import cautions
from .analysis import (
    Plan,
    can_be_tested,
    holm_adjusted,
    make_plans,
    results_of,
    rising_scores,
)
from .findings import (
    Comparison,
    Findings,
    Notice,
    Results,
    Samples,
    Settings,
    Source,
    Split,
)
from .formatting import quoted
from .thresholds import oriented, youdens_threshold

Pair = tuple[Results, Results]


def analyse_subsets(
    samples: Samples, source: Source, split: Split, settings: Settings
) -> Findings:
    """Everything that a report with subsets says."""
    plans = [
        _with_chosen_threshold(plan, samples, split, settings)
        for plan in make_plans(samples, settings)
    ]

    def results_in(*values: str) -> Results:
        own = values == (settings.threshold_from,)
        rows = samples.only(split.rows(*values))
        results = results_of(rows, plans if own else [*map(_moved, plans)], settings)
        return replace(results, values=values, training=values[0] in split.training)

    subsets = [results_in(value) for value in split.values]
    subsets = cautions.with_directions(subsets, source, settings)
    shared = _sharing_samples(subsets, split)

    # Rows on which a model or its threshold was chosen are never pooled with others.
    used = {*split.training, settings.threshold_from}
    held_out = [each for each in subsets if each.values[0] not in used]
    overall = held_out[0] if len(held_out) == 1 else None
    if len(held_out) > 1 and all({a, b} & used for a, b in shared):
        overall = results_in(*(each.values[0] for each in held_out))

    independent = [
        (a, b)
        for a, b in combinations(subsets, 2)
        if (a.values[0], b.values[0]) not in shared
        and can_be_tested(a.samples)
        and can_be_tested(b.samples)
    ]
    with collect_cautions() as found:
        comparisons = _comparisons(independent, settings)
    notices = [
        *map(Notice, source.cautions),
        *cautions.about_split(subsets, split, shared),
        *cautions.said_once(cautions.about_tests(found), n_models=0),
        *cautions.of_subsets(subsets),
    ]
    if overall and len(overall.values) > 1:
        said = {notice.caution.code for notice in notices}
        notices += [n for n in overall.notices if n.caution.code not in said]
    return Findings(
        source=source,
        settings=settings,
        samples=samples,
        overall=overall,
        notices=notices,
        split=split,
        subsets=subsets,
        subset_comparisons=comparisons,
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


def _sharing_samples(subsets: list[Results], split: Split) -> list[tuple[str, str]]:
    """The pairs of subsets that are not independent, as far as can be known."""
    shared = [
        (a.values[0], b.values[0])
        for a, b in combinations(subsets, 2)
        if a.samples.patients is not None
        and b.samples.patients is not None
        and np.isin(a.samples.patients, b.samples.patients).any()
    ]
    if split.shares_samples and not shared:
        return list(combinations(split.values, 2))
    return shared


def _comparisons(pairs: list[Pair], settings: Settings) -> list[Comparison]:
    return holm_adjusted(
        {
            (a.values[0], b.values[0], model.name): compare_auc_independent(
                a.samples.positive,
                rising_scores(a.samples, model),
                b.samples.positive,
                rising_scores(b.samples, model),
                groups_a=a.samples.groups,
                groups_b=b.samples.groups,
                confidence_level=settings.confidence_level,
            )
            for a, b in pairs
            for model in a.models
        }
    )
