"""Results for a paper. They say nothing of the study's design, which is unknown."""

from collections.abc import Iterator

from helpers.translation import _, ngettext

from ..text.punctuation import running_text
from . import formatting as write
from . import measures, wording
from .findings import Findings, Model, Results

MOST_TESTS_IN_PROSE = 12


def paragraph(findings: Findings) -> str:
    return running_text(passages(findings))


def passages(findings: Findings) -> list[str]:
    """The paragraph, in a piece for each subset, which the page sets apart."""
    sentences = [*wording.serious_sentences(findings), *_samples(findings)]
    if (chosen_in := findings.settings.threshold_from) is not None:
        sentences += _chosen_in(findings, chosen_in)
    # Training rows come last, so that no reader takes them for the main result.
    parts = sorted(findings.parts, key=lambda results: results.training)
    first = next(
        (m for p in parts if p.samples.has_both_classes for m in p.models), None
    )
    pieces = [sentences]
    for results in parts:
        if findings.split:
            pieces.append(sentences := list(_subset(results)))
        for model in results.models:
            if results.samples.has_both_classes:
                sentences += _model(findings, model, model is first)
            else:
                sentences += _one_class(results, model)
        sentences += [
            _("The AUC of {a} minus that of {b} was {difference}.").format(
                a=pair.a,
                b=pair.b,
                difference=wording.difference(pair, results.comparisons),
            )
            for pair in results.comparisons
        ]
    pieces.append(list(_between_subsets(findings)))
    return [running_text(piece) for piece in pieces if piece]


def _samples(findings: Findings) -> Iterator[str]:
    source, samples = findings.source, findings.samples
    if findings.split:
        template = _(
            "The positive class was {pos_label} and the negative class was {neg_label}."
        )
    else:
        template = _(
            "Of {n:,} samples, {positives:,} ({percent}) were in the positive class "
            "({pos_label}) and {negatives:,} in the negative class ({neg_label})."
        )
    name = write.quoted if findings.split else str
    yield template.format(
        n=samples.n,
        positives=samples.n_positive,
        percent=write.percent(samples.n_positive / samples.n),
        negatives=samples.n_negative,
        pos_label=name(source.pos_label),
        neg_label=name(source.neg_label),
    )
    if samples.clustered:
        yield ngettext(
            "All samples came from {n:,} patient, so they show nothing about others.",
            "The samples came from {n:,} patients, and all intervals and tests allow "
            "for several samples per patient.",
            samples.n_patients or 0,
        ).format(n=samples.n_patients)
    if source.n_dropped:
        yield ngettext(
            "A further {n:,} row was excluded because a value was missing.",
            "A further {n:,} rows were excluded because a value was missing.",
            source.n_dropped,
        ).format(n=source.n_dropped)
    if source.n_excluded:
        yield ngettext(
            "The file held {n:,} other row, which was not selected.",
            "The file held {n:,} other rows, which were not selected.",
            source.n_excluded,
        ).format(n=source.n_excluded)
    if falling := findings.settings.lower_is_positive:
        yield _(
            "Lower scores of {models} were taken to indicate the positive class."
        ).format(models=write.listed(falling))


def _chosen_in(findings: Findings, value: str) -> Iterator[str]:
    (subset,) = (each for each in findings.subsets if each.values == (value,))
    if names := [m.name for m in subset.models if m.threshold.source == "youden"]:
        yield ngettext(
            "The threshold of {models} was chosen in {subset} by maximising Youden's "
            "index, and was applied unchanged to all other samples.",
            "The thresholds of {models} were chosen in {subset} by maximising Youden's "
            "index, and were applied unchanged to all other samples.",
            len(names),
        ).format(models=write.listed(names), subset=write.quoted(value))


def _subset(results: Results) -> Iterator[str]:
    samples = results.samples
    yield _(
        "In {subset}, {positives:,} of {n:,} samples ({percent}) were positive."
    ).format(
        subset=write.quoted(results.values[0]),
        positives=samples.n_positive,
        n=samples.n,
        percent=write.percent(samples.n_positive / samples.n),
    )
    if results.training:
        yield _("These are training samples, so their results are optimistic.")
    if not samples.has_both_classes:
        yield _("With only one class, the AUC was undefined.")


def _rate(model: Model, rate: str) -> str:
    detail = measures.fraction(model, rate)
    return write.with_limits(model.at_threshold[rate], write.percent, detail)


def _one_class(results: Results, model: Model) -> Iterator[str]:
    if model.counts is None:
        return
    rate, template = "specificity", _("For {model} {cut}, specificity was {value}.")
    if results.samples.n_positive:
        rate, template = "sensitivity", _("For {model} {cut}, sensitivity was {value}.")
    value = _rate(model, rate)
    yield template.format(model=model.name, cut=wording.cut(model), value=value)


def _model(findings: Findings, model: Model, first: bool) -> Iterator[str]:
    """`first` spells out the abbreviations."""
    if findings.several and first:
        template = _("For {model}, the area under the ROC curve (AUC) was {auc}.")
    elif findings.several:
        template = _("For {model}, the AUC was {auc}.")
    elif first:
        template = _("The area under the ROC curve (AUC) was {auc}.")
    else:
        template = _("The AUC was {auc}.")
    yield template.format(
        model=model.name, auc=write.with_limits(model.auc, write.proportion)
    )
    yield from _at_threshold(model, first)
    if moved := model.at_prevalence:
        yield _(
            "At an assumed prevalence of {prevalence}, with sensitivity and "
            "specificity unchanged, PPV would be {ppv} and NPV {npv}."
        ).format(
            prevalence=write.stated_percent(findings.settings.prevalence or 0),
            **{rate: write.with_limits(moved[rate], write.percent) for rate in moved},
        )
    if risks := model.risks:
        if model.lower_is_positive:
            yield _("One minus the score was taken as the predicted probability.")
        yield _(
            "The calibration intercept was {intercept}, the calibration slope {slope} "
            "and the ratio of observed to expected positives {ratio}."
        ).format(
            intercept=write.with_limits(risks.intercept, write.coefficient),
            slope=write.with_limits(risks.slope, write.coefficient),
            ratio=write.with_limits(risks.observed_expected, write.coefficient),
        )
        yield _(
            "The Brier score was {brier}, against {baseline} for giving every sample "
            "the prevalence as its risk."
        ).format(
            brier=write.with_limits(risks.brier, write.brier),
            baseline=write.brier(risks.brier_baseline),
        )


def _at_threshold(model: Model, first: bool) -> Iterator[str]:
    if model.lower_is_positive:
        template = _("Samples with scores of {t} or lower were classified as positive.")
    else:
        template = _(
            "Samples with scores of {t} or higher were classified as positive."
        )
    yield template.format(t=model.threshold.text)
    template = _(
        "Sensitivity was {sensitivity}, specificity {specificity}, PPV {ppv} and NPV "
        "{npv}."
    )
    if first:
        template = _(
            "Sensitivity was {sensitivity}, specificity {specificity}, positive "
            "predictive value (PPV) {ppv} and negative predictive value (NPV) {npv}."
        )
    yield template.format(**{r: _rate(model, r) for r in measures.HEADLINE_RATES})
    if fair := model.corrected:
        yield _(
            "This threshold maximised Youden's index in the same samples, so those "
            "estimates are optimistic. Corrected for that choice by the bootstrap, "
            "sensitivity was {sensitivity} and specificity {specificity}."
        ).format(
            **{rate: write.with_limits(fair[rate], write.percent) for rate in fair}
        )


def _between_subsets(findings: Findings) -> Iterator[str]:
    pooled, family = findings.pooled, findings.subset_comparisons
    if pooled and pooled.samples.n == findings.samples.n:
        for model in pooled.models:
            yield _("In all samples together, the AUC of {model} was {auc}.").format(
                model=model.name, auc=write.with_limits(model.auc, write.proportion)
            )
    if len(family) > MOST_TESTS_IN_PROSE:
        yield _("The table gives the {n} tests between subsets.").format(n=len(family))
        return
    template = _("The AUC in {a} minus that in {b} was {difference}.")
    if findings.several:
        template = _("For {model}, the AUC in {a} minus that in {b} was {difference}.")
    for pair in family:
        yield template.format(
            model=pair.model,
            a=write.quoted(pair.a),
            b=write.quoted(pair.b),
            difference=wording.difference(pair, family),
        )
