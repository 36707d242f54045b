"""What was found, in plain sentences. docs/report.md gives the rule for each.

A claim needs an interval that excludes the alternative, unless it begins with "In
these samples". A number that has no interval is only described.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from helpers.interval import Interval
from helpers.translation import N_, _

from ..text.punctuation import bracketed, running_text
from . import formatting as write
from . import measures, wording
from .findings import Comparison, Findings, Model

NEAR_ONE = 1.1  # a ratio or a slope within this factor of 1 has no fault that matters
ROUNDING = 1e-12
# Each verdict's sentence, in which {where} names the models and subsets in brackets.
CLAIMS = {
    "ranks": N_("The scores tell positives from negatives better than chance{where}."),
    "may_not_rank": N_(
        "These data do not show that the scores do better than chance{where}."
    ),
    "misranks": N_("The scores do worse than chance{where}."),
    "too_high": N_("The predicted risks are too high{where}."),
    "too_low": N_("The predicted risks are too low{where}."),
    "not_judged": N_(
        "Without intervals, the risks are described but not judged{where}."
    ),
    "right": N_("On average, the risks are about right{where}."),
    "may_be_right": N_(
        "It is not clear whether the average risk is too high or too low{where}."
    ),
    "too_extreme": N_("The risks are too extreme: they spread too widely{where}."),
    "too_moderate": N_("The risks are too moderate: they spread too little{where}."),
    "brier_worse": N_("The Brier score is worse than its baseline{where}."),
    "brier_no_better": N_(
        "In these samples, the Brier score is no better than its baseline{where}."
    ),
    "helps": N_(
        "At the threshold, the model does better than treating everyone or no "
        "one{where}."
    ),
    "may_help": N_(
        "In these samples, the model does better at the threshold than treating "
        "everyone or no one, but that may be chance{where}."
    ),
    "no_better_than_all": N_(
        "In these samples, the model does no better at the threshold than treating "
        "everyone{where}."
    ),
    "no_better_than_none": N_(
        "In these samples, the model does no better at the threshold than treating "
        "no one{where}."
    ),
}
NO_CONCERN = {"ranks", "right", "may_be_right", "not_judged", "helps", "may_help"}
# The numbers behind a verdict, by the measure that it judges.
EVIDENCE = {
    "auc": N_("The AUC is {auc}, where 0.5 is chance and 1 is perfect."),
    "observed_expected": N_(
        "The mean predicted risk, {predicted}, is about {times} times the observed "
        "{observed}."
    ),
    "slope": N_("The calibration slope is {slope}, where 1 is ideal."),
    "brier": N_(
        "It is {brier}, against {brier_baseline} for giving everyone the same risk."
    ),
    "net_benefit": N_(
        "At a risk threshold of {risk_threshold}, the net benefit is {net_benefit}, "
        "against {treat_all} for treating everyone and 0 for treating no one."
    ),
}


@dataclass(frozen=True)
class Conclusion:
    claim: str
    evidence: str = ""
    is_concern: bool = False

    def __str__(self) -> str:
        return running_text(filter(None, [self.claim, self.evidence]))


def conclusions(findings: Findings) -> list[Conclusion]:
    """Of the rows that are not training rows. Results that are in doubt have none."""
    if wording.serious_sentences(findings):
        return []
    models = [model for part in findings.held_out for model in part.models]
    judged = [(model, verdicts(model)) for model in models]
    ranking: list[Conclusion] = []
    risks: list[Conclusion] = []
    for verdict, claim in CLAIMS.items():
        if holding := [model for model, found in judged if verdict in found]:
            key = next(found[verdict] for model, found in judged if verdict in found)
            where = wording.places(findings, holding) if len(models) > 1 else ""
            text, evidence = (
                _(claim).format(where=_where(where)),
                _evidence(key, holding),
            )
            conclusion = Conclusion(text, evidence, verdict not in NO_CONCERN)
            (ranking if key == "auc" else risks).append(conclusion)
    if len(models) == 1:
        return [*_design(findings), *ranking, *_at_threshold(models[0]), *risks]
    comparisons = [*_between_models(findings), *_between_subsets(findings)]
    concerns = [each for each in risks if each.is_concern]
    return [*_design(findings), *ranking, *comparisons, *concerns]


def verdicts(model: Model) -> dict[str | None, str]:
    """The keys of `CLAIMS` that hold for this model, each with its measure."""
    results, found = model.intervals, dict[str | None, str]()
    if (auc := results["auc"]).low < auc.high:
        found[_side(auc, 0.5, "misranks", "ranks") or "may_not_rank"] = "auc"
    if model.risks is None:
        return found
    ratio = results["observed_expected"]
    if not ratio.low < ratio.high:  # as after a cross-validation
        return found | {"not_judged": "observed_expected"}
    found[_average_risk(ratio)] = "observed_expected"
    slope = results["slope"]
    if slope.estimate > 0 and not _near_one(slope.estimate):
        found[_side(slope, 1, "too_extreme", "too_moderate")] = "slope"
    brier, baseline = results["brier"], results["brier_baseline"].estimate
    if brier.estimate >= baseline - ROUNDING:
        found["brier_worse" if brier.low > baseline else "brier_no_better"] = "brier"
    if "net_benefit" in results and model.threshold.source != "youden":
        found[_benefit(results)] = "net_benefit"
    return found


def _side(interval: Interval, value: float, below: str, above: str) -> str | None:
    if interval.high < value:
        return below
    return above if interval.low > value else None


def _near_one(value: float) -> bool:
    return 1 / NEAR_ONE <= value <= NEAR_ONE


def _average_risk(ratio: Interval) -> str:
    if _near_one(ratio.low) and _near_one(ratio.high):
        return "right"
    return _side(ratio, 1, "too_high", "too_low") or "may_be_right"


def _benefit(results: dict[str, Interval]) -> str:
    treat_all = results["treat_all"].estimate
    if results["net_benefit"].estimate <= max(treat_all, 0) + ROUNDING:
        return "no_better_than_all" if treat_all > 0 else "no_better_than_none"
    # A model beats treating no one exactly when the risk of those whom it treats is
    # above the threshold, and treating everyone when the risk of the rest is below it.
    cut = results["risk_threshold"].estimate
    return "helps" if 1 - results["npv"].low < cut < results["ppv"].low else "may_help"


def _evidence(key: str, models: Sequence[Model]) -> str:
    if key != "observed_expected":
        # Several ranges would not show which numbers go together.
        fits = key == "auc" or len(models) == 1
        return wording.filled(_(EVIDENCE[key]), models, most=2) if fits else ""
    observed = [model.samples.prevalence for model in models]
    times = [1 / model.intervals[key].estimate for model in models]
    predicted = [rate * factor for rate, factor in zip(observed, times, strict=True)]
    template = _(EVIDENCE[key])
    if len(models) > 1:
        template = _("Their mean is {times} times the observed risk.")
    return template.format(
        predicted=wording.span(predicted, write.percent),
        observed=wording.span(observed, write.percent),
        times=wording.span(times, write.multiple),
    )


def _where(places: str) -> str:
    return bracketed("", places) if places else ""


def _at_threshold(model: Model) -> Iterator[Conclusion]:
    if "ppv" not in model.intervals:
        return
    claim = _(
        "In these samples, a score {cut} finds {sensitivity} of the positives, and "
        "clears {specificity} of the negatives."
    ).format(
        cut=wording.cut(model),
        **{key: write.percent(model.intervals[key].estimate) for key in measures.RATES},
    )
    optimism = _(
        "That is optimistic, as these samples chose the threshold. The corrected "
        "values are {corrected_sensitivity} and {corrected_specificity}."
    )
    yield Conclusion(claim, wording.filled(optimism, [model]))


def _between_models(findings: Findings) -> Iterator[Conclusion]:
    """The two models that beat the most others, in subsets where none beats them."""
    beaten: dict[str, list[Model]] = {}
    for part in findings.held_out:
        wins = [pair.ranked for pair in part.comparisons if pair.is_clear]
        losers = {loser for winner, loser in wins}
        for name in (name for name in findings.names if name not in losers):
            if others := [m for m in part.models if (name, m.name) in wins]:
                beaten.setdefault(name, []).extend(others)
    pairs = [pair for part in findings.held_out for pair in part.comparisons]
    for name, others in sorted(beaten.items(), key=lambda item: -len(item[1]))[:2]:
        claim = _("{best} has a higher AUC than {others}.")
        text = claim.format(best=name, others=wording.places(findings, others))
        yield Conclusion(text, _one_test(findings, pairs))
    if pairs and not beaten:
        claim = _("These data do not show that the models differ in their AUC.")
        yield Conclusion(claim, _one_test(findings, pairs))


def _between_subsets(findings: Findings) -> Iterator[Conclusion]:
    pairs = findings.held_out_comparisons
    if clear := [pair for pair in pairs if pair.is_clear]:
        names = write.listed(dict.fromkeys(pair.within or "" for pair in clear))
        where = _where(names if findings.several else "")
        claim = _("The AUC differs between subsets{where}.").format(where=where)
        yield Conclusion(claim, _one_test(findings, clear), is_concern=True)
    elif pairs:
        claim = _("These data do not show that the AUC differs between subsets.")
        yield Conclusion(claim, _one_test(findings, pairs))


def _one_test(findings: Findings, pairs: Sequence[Comparison]) -> str:
    return wording.tested(findings, pairs[0]) if len(pairs) == 1 else ""


def _design(findings: Findings) -> Iterator[Conclusion]:
    if findings.split and findings.split.training:
        judged = [part.subset or "" for part in findings.held_out]
        yield Conclusion(
            _("These statements are about {subsets}.").format(
                subsets=wording.some_subsets(findings, [*map(write.quoted, judged)])
            ),
            _("The results in the training rows are optimistic."),
        )
    if findings.samples.cross_validated:
        yield Conclusion(
            _("The AUC is the mean of the folds, and only AUCs have intervals."),
            wording.cross_validation(findings),
        )
