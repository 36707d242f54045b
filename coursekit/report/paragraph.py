"""Results for a paper. They say nothing of the study's design, which is unknown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from helpers.translation import N_, _, ngettext

from ..text.language import in_language
from ..text.punctuation import running_text
from . import formatting as write
from . import wording
from .findings import Comparison, Findings, Model, Results


class Detail(NamedTuple):
    """How many are given one by one. More become a range, or a count."""

    aucs: int
    others: int
    tests: int
    left_out: tuple[str, ...] = ()  # the sentences with these measures


MOST_WORDS = 250
DETAILS = (
    Detail(6, 2, 3),
    Detail(6, 1, 3),
    Detail(6, 1, 1),
    Detail(1, 1, 1),
    Detail(1, 1, 1, ("{ppv}", "{brier}")),
)
# A sentence is used if some model has all of the measures that its fields name.
SENTENCES = (
    N_("Sensitivity was {sensitivity}, and specificity {specificity}."),
    N_(
        "Where a threshold maximised Youden's index in the same samples, these are "
        "optimistic: corrected by the bootstrap, they were {corrected_sensitivity} and "
        "{corrected_specificity}."
    ),
    N_(
        "The positive predictive value (PPV) was {ppv}, and the negative predictive "
        "value (NPV) {npv}."
    ),
    N_(
        "At an assumed prevalence of {prevalence}, PPV would be {moved_ppv} and NPV "
        "{moved_npv}."
    ),
    N_(
        "The calibration intercept was {intercept}, the calibration slope {slope} and "
        "the ratio of observed to expected positives {observed_expected}."
    ),
    N_("The Brier score was {brier}, against a baseline of {brier_baseline}."),
    N_(
        "At a risk threshold of {risk_threshold}, the net benefit was {net_benefit}, "
        "against {treat_all} for treating all."
    ),
)


def paragraph(findings: Findings) -> str:
    """With as much detail as fits. Every language gets that of the English."""
    with in_language("en"):
        fitting = (d for d in DETAILS if len(_text(findings, d).split()) <= MOST_WORDS)
        detail = next(fitting, DETAILS[-1])
    return _text(findings, detail)


def _text(findings: Findings, detail: Detail) -> str:
    parts = findings.held_out or findings.parts
    models = [model for part in parts for model in part.models]
    comparisons = [pair for part in parts for pair in part.comparisons]
    prevalence = write.stated_percent(findings.settings.prevalence or 0)
    sentences = [
        *wording.serious_sentences(findings),
        *_samples(findings, parts),
        *_aucs(findings, models, detail.aucs),
        *_tests(findings, comparisons, detail.tests, between_models=True),
        *_tests(findings, findings.held_out_comparisons, detail.tests),
        *_thresholds(findings, models),
        *(
            wording.filled(_(each), models, detail.others, prevalence=prevalence)
            for each in SENTENCES
            if not any(field in each for field in detail.left_out)
        ),
    ]
    others = (model for model in findings.models if model not in models)
    if training := [model for model in others if model.samples.has_both_classes]:
        template = _("In the training samples, the AUC was {auc}, which is optimistic.")
        sentences.append(template.format(auc=wording.values(training, "auc")))
    if len(models) > detail.others or detail.left_out:
        sentences.append(_("The table gives each result."))
    return running_text(filter(None, sentences))


def _samples(findings: Findings, parts: Sequence[Results]) -> Iterator[str]:
    source, samples = findings.source, findings.samples
    template = _(
        "Of {n:,} samples, {positives:,} ({percent}) were in the positive class "
        "({pos_label}) and {negatives:,} in the negative class ({neg_label})."
    )
    if findings.split:
        template = _(
            "In {subset}, {positives:,} of {n:,} samples ({percent}) were in the "
            "positive class ({pos_label})."
        )
    if len(parts) > 2:
        yield _(
            "Each of the {count} subsets held {n} samples, of which {percent} were in "
            "the positive class ({pos_label})."
        ).format(
            count=len(parts),
            n=wording.span([part.samples.n for part in parts], write.count),
            percent=wording.span([p.samples.prevalence for p in parts], write.percent),
            pos_label=source.pos_label,
        )
    for part in parts if len(parts) <= 2 else []:
        yield template.format(
            subset=write.quoted(part.subset or ""),
            n=part.samples.n,
            positives=part.samples.n_positive,
            percent=write.percent(part.samples.prevalence),
            negatives=part.samples.n_negative,
            pos_label=source.pos_label,
            neg_label=source.neg_label,
        )
    if samples.clustered and any(part.samples.n_patients for part in parts):
        # Only the patients of these parts: those of the training rows do not count.
        groups = [p.samples.groups for p in parts if p.samples.groups is not None]
        n_patients = len(np.unique(np.concatenate(groups)))
        yield ngettext(
            "All samples came from {n:,} patient, so they show nothing about others.",
            "The samples came from {n:,} patients, and all intervals and tests allow "
            "for several samples per patient.",
            n_patients,
        ).format(n=n_patients)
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
    if samples.n_repeats > 1 and (source.n_dropped or source.n_excluded):
        yield _("Each such row is one prediction, and a sample has one in each repeat.")
    if falling := findings.settings.lower_is_positive:
        yield _(
            "Lower scores of {models} were taken to indicate the positive class."
        ).format(models=write.listed(falling))


def _aucs(findings: Findings, models: Sequence[Model], most: int) -> Iterator[str]:
    template = _("The area under the ROC curve (AUC) was {auc}.")
    if findings.samples.cross_validated:
        yield wording.cross_validation(findings)
        template = _("The folds' mean area under the ROC curve (AUC) was {auc}.")
    yield wording.filled(template, models, most)
    if 1 < len(findings.names) <= most < len(models):
        for name in findings.names:
            own = [model for model in models if model.name == name]
            yield _("For {model}, it was {auc}.").format(
                model=name, auc=wording.extent(own, "auc")
            )


def _tests(
    findings: Findings,
    pairs: Sequence[Comparison],
    most: int,
    between_models: bool = False,
) -> Iterator[str]:
    if len(pairs) <= most:
        yield from (wording.tested(findings, pair) for pair in pairs)
        return
    template = _(
        "Of {n:,} comparisons between subsets, {clear:,} had a Holm-adjusted p below "
        "{alpha:g}."
    )
    if between_models:
        template = _(
            "Of {n:,} comparisons between models, {clear:,} had a Holm-adjusted p "
            "below {alpha:g}."
        )
    alpha = 1 - findings.settings.confidence_level
    yield template.format(
        n=len(pairs), clear=sum(p.is_clear for p in pairs), alpha=alpha
    )


def _thresholds(findings: Findings, models: Sequence[Model]) -> Iterator[str]:
    cut = [model for model in models if model.threshold.source != "none"]
    if len({*map(wording.cut, cut)}) > 1:
        yield _("Samples were classified at the thresholds in the table.")
    elif cut:
        template = _(
            "Samples with scores of {t} or higher were classified as positive."
        )
        if cut[0].lower_is_positive:
            template = _(
                "Samples with scores of {t} or lower were classified as positive."
            )
        yield template.format(t=cut[0].threshold.text)
    if any(model.threshold.source == "transferred" for model in models):
        yield _(
            "Youden's index was maximised in {subset}, and the resulting threshold was "
            "applied unchanged to all other samples."
        ).format(subset=write.quoted(findings.settings.threshold_from or ""))
