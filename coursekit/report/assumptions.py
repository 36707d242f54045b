"""What the analysis took for granted, and the options that would change it."""

from collections.abc import Iterator

from helpers.translation import N_, _

from ..text.options import Option
from . import formatting as write
from . import wording
from .analysis import could_be_risks
from .cautions import choosing_in_training
from .findings import Findings, Model

THRESHOLDS = {
    "given": N_(
        "The scores were cut at the threshold that you gave. The intervals hold only "
        "if you chose it without looking at these data."
    ),
    "default": N_(
        "The scores were cut at 0.5, because no threshold was given. That is a "
        "convention, not a clinical choice: set your own with {option}."
    ),
    "youden": N_(
        "The scores were cut at Youden's threshold, which maximises sensitivity + "
        "specificity. In the rows that chose it the results at it are optimistic, "
        "unless they are marked as corrected. Give a threshold fixed in advance with "
        "{option}."
    ),
    "transferred": N_("The scores were cut at Youden's threshold of another subset."),
    "only": N_(
        "The scores take at most two values, so there was no threshold to choose."
    ),
    "none": N_(
        "No threshold could be chosen fairly in these rows. For a sensitivity and a "
        "specificity, give one with {option}."
    ),
}


def assumptions(findings: Findings) -> list[str]:
    label = write.quoted(findings.source.pos_label)
    sentences = [_("The positive class is {label}.").format(label=label)]
    for say in _direction, _scale, _threshold:
        models: dict[str, list[Model]] = {}
        for model in findings.models:
            models.setdefault(say(findings, model), []).append(model)
        sentences += [wording.about(findings, models[text], text) for text in models]
    return [*sentences, _prevalence(findings), *_design(findings)]


def advice(findings: Findings) -> Iterator[str]:
    """The assumptions that the reader may well want to change, to be shown early."""
    has_patients = any(part.samples.n_patients for part in findings.parts)
    if findings.samples.cross_validated and not has_patients:
        yield _(
            "Each sample was taken as a different patient. "
            "If a patient has several samples, the intervals are too narrow, and the "
            "AUC is too high if those samples are in different folds. To allow for "
            "patients and check the folds, give their ids with {option}."
        ).format(option=_option_for_patients(findings))
    if findings.samples.cross_validated and findings.samples.n_repeats == 1:
        yield _(
            "One repeat cannot show how stable a model is, so the AUC's interval is "
            "wide, and a test seldom finds a difference. Three or more repeats, with "
            "the patients' ids, do better."
        )
    if markers := [m for m in findings.models if _may_be_a_risk(findings, m)]:
        yield wording.about(findings, markers, _scale(findings, markers[0]))
    for source in "none", "default":
        if models := [m for m in findings.models if m.threshold.source == source]:
            yield wording.about(findings, models, _threshold(findings, models[0]))
    if (
        models
        and findings.held_out
        and (option := choosing_in_training(findings.parts))
    ):
        template = _("Or choose the threshold in the training rows, with {option}.")
        yield template.format(option=option)


def _option_for_patients(findings: Findings) -> Option:
    return Option("cluster" if findings.source.path else "groups")


def _direction(findings: Findings, model: Model) -> str:
    if model.lower_is_positive:
        return _(
            "A lower score means positive, and a score equal to the threshold is "
            "classified as positive."
        )
    return _(
        "A higher score means positive, and a score equal to the threshold is "
        "classified as positive."
    )


def _may_be_a_risk(findings: Findings, model: Model) -> bool:
    if model.are_probabilities or findings.settings.probabilities is not None:
        return False
    return could_be_risks(findings.samples.scores[model.name], model.lower_is_positive)


def _scale(findings: Findings, model: Model) -> str:
    if _may_be_a_risk(findings, model):
        return _(
            "The scores lie between 0 and 1, but the column's name does not say that "
            "they are risks, so they were taken as a measurement. If they are "
            "predicted risks, add {option} to check their calibration."
        ).format(option=Option("probabilities", True))
    if not model.are_probabilities:
        return _(
            "The scores were not taken as probabilities, so calibration was not "
            "assessed."
        )
    if model.lower_is_positive:
        return _(
            "As you stated, the scores are probabilities and lower means positive, so "
            "the risk of the positive class was taken as 1 − score."
        )
    return _(
        "The scores were taken as probabilities of the positive class. If they are "
        "not risks, use {option}."
    ).format(option=Option("probabilities", False))


def _threshold(findings: Findings, model: Model) -> str:
    return _(THRESHOLDS[model.threshold.source]).format(option=Option("threshold"))


def _prevalence(findings: Findings) -> str:
    if findings.settings.prevalence is None:
        return _(
            "PPV and NPV hold for the prevalence in these samples. For another "
            "population, use {option}."
        ).format(option=Option("prevalence"))
    return _(
        "PPV and NPV at the prevalence that you gave take it as exact, and assume "
        "that sensitivity and specificity stay the same in that population."
    )


def _design(findings: Findings) -> Iterator[str]:
    if findings.samples.clustered:
        yield _(
            "Every interval and test allows for several rows per patient, and takes "
            "different patients as independent. Each row counts once in the estimates, "
            "so a patient with more rows has more weight."
        )
    else:
        yield _("The intervals and tests take each sample as a different patient.")
    if findings.split and findings.split.training:
        yield _(
            "The rows of {subsets} were taken as training rows, because of their name."
        ).format(subsets=write.listed(map(write.quoted, findings.split.training)))
    if findings.samples.cross_validated:
        yield _(
            "Each fold is taken to have played no part in building its own model, nor "
            "in scaling, tuning or selecting features. The report cannot check this."
        )
    elif findings.held_out:
        yield _(
            "The test rows are taken to have played no part in training or choosing "
            "the model. The report cannot check this."
        )
    if findings.shared_pairs and findings.samples.groups is None:
        yield _(
            "Some subsets seem to hold the same samples, so they were not tested "
            "against each other. If they hold different patients, give their ids with "
            "{option}."
        ).format(option=_option_for_patients(findings))
    elif findings.shared_pairs:
        yield _("Subsets that share patients were not tested against each other.")
