"""The report's assumptions and warnings, and the phrases that its texts share."""

import math
from collections.abc import Iterable, Iterator, Sequence

from helpers.translation import N_, _

from ..text.options import Option
from . import formatting as write
from .cautions import identity
from .findings import Comparison, Findings, Model, Notice, Results

THRESHOLD_SOURCES = {
    "given": N_("as given"),
    "default": N_("the default for probabilities"),
    "youden": N_("Youden's: chosen on these data, so optimistic"),
    "transferred": N_("Youden's, chosen in {subset}"),
    "only": N_("the only choice for these scores"),
}
THRESHOLD_ASSUMPTIONS = {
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
        "specificity, because none was given. It was chosen on these data, so the "
        "results at it are optimistic. Only those marked as corrected allow for the "
        "choice of the threshold. Give a threshold fixed in advance with {option}."
    ),
    "transferred": N_(
        "The scores were cut at Youden's threshold in {subset}, which maximises "
        "sensitivity + specificity there. The results at it are optimistic in that "
        "subset only. The values marked as corrected allow for the choice of the "
        "threshold, but not for the training of the model."
    ),
    "only": N_(
        "The scores take at most two values, so there was no threshold to choose."
    ),
}
# The report's own warnings that, like the reader's, put all results in doubt.
SERIOUS = {
    "only_training": N_(
        "All rows seem to be training rows, so these results are optimistic."
    ),
    "shared_patients": N_(
        "Some patients may have been used both for training and for testing, which "
        "would make the test results optimistic."
    ),
}


def cut(model: Model) -> str:
    """As in ``≥ 0.5``."""
    if model.threshold.source == "none":
        return _("undefined")
    return f"{'≤' if model.lower_is_positive else '≥'} {model.threshold.text}"


def threshold_source(findings: Findings, model: Model) -> str:
    subset = write.quoted(findings.settings.threshold_from or "")
    template = THRESHOLD_SOURCES.get(model.threshold.source)
    return _(template).format(subset=subset) if template else ""


def threshold_note(findings: Findings, model: Model) -> str:
    """The small print beside a headline sensitivity or specificity."""
    template = {
        "youden": _("at score {cut} (Youden: optimistic)"),
        "transferred": _("at score {cut} (from {subset})"),
        "none": "",
    }.get(model.threshold.source, _("at score {cut}"))
    return template.format(cut=cut(model), subset=findings.settings.threshold_from)


def sample_sizes(findings: Findings, results: Results) -> str:
    """A line with the numbers of samples, patients, positives and negatives."""
    samples = results.samples
    template = _(
        "{n:,} samples: {positives:,} positive ({pos_label}), {negatives:,} negative "
        "({neg_label})"
    )
    if samples.n_patients:
        template = _(
            "{n:,} samples from {patients:,} patients: {positives:,} positive "
            "({pos_label}), {negatives:,} negative ({neg_label})"
        )
    return template.format(
        n=samples.n,
        patients=samples.n_patients,
        positives=samples.n_positive,
        negatives=samples.n_negative,
        pos_label=findings.source.pos_label,
        neg_label=findings.source.neg_label,
    )


def heading(findings: Findings, results: Results) -> str:
    """The name of one subset, or of several taken together."""
    assert findings.split
    column, values = findings.split.column, results.values
    if len(values) > 1 and values == findings.split.values:
        return _("All subsets together")
    if len(values) > 1:
        return _("{subsets} together").format(subsets=write.listed(values))
    if results.training:
        return _("{column} = {value} (training rows: optimistic)").format(
            column=column, value=values[0]
        )
    return f"{column} = {values[0]}"


def difference(pair: Comparison, family: Sequence[Comparison]) -> str:
    """The difference of two AUCs, with its interval and p-value."""
    p = write.pvalue(pair.pvalue_holm)
    template = _("{difference}, p {p}")
    if math.isnan(pair.pvalue_holm):
        template = _("{difference}, with no test possible")
    elif len(family) > 1:
        template = _("{difference}, Holm-adjusted p {p}")
    return template.format(
        difference=write.with_limits(pair.difference, write.decimal),
        p=p if p.startswith("<") else f"= {p}",
    )


def is_serious(findings: Findings, notice: Notice) -> bool:
    return notice.caution in findings.source.cautions or notice.caution.code in SERIOUS


def serious_sentences(findings: Findings) -> list[str]:
    """One sentence for each serious warning, for text that leaves the report."""
    codes = dict.fromkeys(notice.caution.code for notice in findings.notices)
    return [_(SERIOUS[code]) for code in codes if code in SERIOUS]


def warnings(findings: Findings, *, serious: bool) -> list[str]:
    """Each warning once, after the names of the subsets and models that it is about."""
    same: dict[object, list[Notice]] = {}
    for notice in findings.notices:
        if is_serious(findings, notice) == serious:
            same.setdefault(identity(notice.caution), []).append(notice)
    return [
        _about(_places(findings, each), str(each[0].caution)) for each in same.values()
    ]


def _places(findings: Findings, notices: list[Notice]) -> list[str]:
    places = []
    for notice in notices:
        model = notice.model if findings.several else None
        if model is not None and notice.subset is not None:
            template = _("{model} in {subset}")
            places.append(template.format(model=model, subset=notice.subset))
        elif (name := notice.subset if model is None else model) is not None:
            places.append(name)
        else:
            return []  # it is about the whole report
    return places


def _about(names: Sequence[str], sentence: str) -> str:
    if not names:
        return sentence
    return _("{names}: {sentence}").format(names=write.listed(names), sentence=sentence)


def assumptions(findings: Findings) -> list[str]:
    """What the analysis took for granted, and the option that changes it."""
    models = findings.parts[0].models
    prevalence = _(
        "PPV and NPV hold for the prevalence in these samples. For another population, "
        "use {option}."
    ).format(option=Option("prevalence"))
    if findings.settings.prevalence is not None:
        prevalence = _(
            "PPV and NPV at the prevalence that you gave take it as exact, and assume "
            "that sensitivity and specificity stay the same in that population."
        )
    return [
        _("The positive class is {label}.").format(
            label=write.quoted(findings.source.pos_label)
        ),
        *_by_model({m.name: _direction(m) for m in models}),
        *_by_model({m.name: _scale(findings, m) for m in models}),
        *_by_model(dict(_thresholds(findings))),
        prevalence,
        *_independence(findings),
    ]


def _by_model(sentences: dict[str, str]) -> Iterable[str]:
    """Each sentence once, after its models' names unless it holds for all."""
    for sentence in dict.fromkeys(sentences.values()):
        names = [name for name in sentences if sentences[name] == sentence]
        yield _about(names if len(names) < len(sentences) else [], sentence)


def _direction(model: Model) -> str:
    if model.lower_is_positive:
        return _(
            "A lower score means positive, and a score equal to the threshold is "
            "classified as positive."
        )
    return _(
        "A higher score means positive, and a score equal to the threshold is "
        "classified as positive."
    )


def _scale(findings: Findings, model: Model) -> str:
    stated = findings.settings.probabilities
    if stated and model.lower_is_positive:
        return _(
            "As you stated, the scores are probabilities and lower means positive, so "
            "the risk of the positive class was taken as 1 − score."
        )
    if stated:
        return _("As you stated, the scores are probabilities of the positive class.")
    if stated is not None:
        return _("As you stated, the scores are not probabilities.")
    if model.are_probabilities:
        return _(
            "The scores lie between 0 and 1, so they were taken as probabilities of "
            "the positive class. If they are not risks, use {option}."
        ).format(option=Option("probabilities", False))
    if model.lower_is_positive:
        return _(
            "The scores were not taken as probabilities (a lower score means "
            "positive), so calibration was not assessed."
        )
    scores = findings.samples.scores[model.name]
    if scores.min() < 0 or scores.max() > 1:
        return _(
            "The scores were not taken as probabilities (some lie outside 0 to 1), so "
            "calibration was not assessed."
        )
    return _(
        "The scores were not taken as probabilities (all are exactly 0 or 1), so "
        "calibration was not assessed."
    )


def _thresholds(findings: Findings) -> Iterator[tuple[str, str]]:
    chosen_in = findings.settings.threshold_from
    for model in findings.parts[0].models:
        source: str = model.threshold.source
        if source not in {"given", "default", "only"}:
            source = "youden" if chosen_in is None else "transferred"
        sentence = _(THRESHOLD_ASSUMPTIONS[source]).format(
            option=Option("threshold"), subset=write.quoted(chosen_in or "")
        )
        yield model.name, sentence


def _independence(findings: Findings) -> Iterator[str]:
    if findings.samples.clustered:
        yield _(
            "Every interval and test allows for several rows per patient, and takes "
            "different patients as independent. Each row counts once in the estimates, "
            "so a patient with more rows has more weight."
        )
    else:
        yield _("The intervals and tests take each row as an independent sample.")
    split = findings.split
    if split and split.training:
        yield _(
            "The rows of {subsets} were taken as training rows, because of their name, "
            "and are never pooled with others. The other rows are taken to have played "
            "no part in training or choosing the model. The report cannot check this."
        ).format(subsets=write.listed(map(write.quoted, split.training)))
    else:
        yield _(
            "The rows are taken to have played no part in training or choosing the "
            "model. The report cannot check this."
        )
    if findings.shared_pairs:
        yield _(
            "Subsets that hold the same samples or patients are not independent, so "
            "they were neither pooled nor tested against each other."
        )
