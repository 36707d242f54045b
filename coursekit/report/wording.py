"""The phrases that the report's texts share, and its warnings as text."""

import math
import re
from collections.abc import Iterable, Sequence

from helpers.translation import N_, _

from ..text.punctuation import bracketed, mark
from . import formatting as write
from . import measures
from .cautions import identity
from .findings import Comparison, Findings, Model, Notice, Results

MOST_NAMED = 4  # a longer list of places is counted instead
THRESHOLD_SOURCES = {
    "given": N_("as given"),
    "default": N_("the default for probabilities"),
    "youden": N_("Youden's: chosen on these data, so optimistic"),
    "transferred": N_("Youden's, chosen in {subset}"),
    "only": N_("the only choice for these scores"),
}
# The warnings that put all results in doubt, worded for text that leaves the report.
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
    """As in ``≥ 0.5``, or nothing if there is no threshold."""
    sign = "≤" if model.lower_is_positive else "≥"
    return f"{sign} {model.threshold.text}" if model.threshold.text else ""


def cut_and_source(findings: Findings, model: Model) -> str:
    if model.threshold.source == "none":
        return ""
    subset = write.quoted(findings.settings.threshold_from or "")
    source = _(THRESHOLD_SOURCES[model.threshold.source]).format(subset=subset)
    return bracketed(cut(model), source)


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


def cross_validation(findings: Findings) -> str:
    samples = [part.samples for part in findings.parts]
    sizes = [each.n for each in samples]
    template = _(
        "The scores came from a cross-validation of {n} samples (folds: {folds}; "
        "repeats: {repeats})."
    )
    if all(each.n_patients for each in samples):
        sizes = [each.n_patients or 0 for each in samples]
        template = _(
            "The scores came from a cross-validation of {n} patients (folds: {folds}; "
            "repeats: {repeats})."
        )
    return template.format(
        n=span(sizes, write.count),
        folds=span([each.n_folds for each in samples], write.count),
        repeats=span([each.n_repeats for each in samples], write.count),
    )


def heading(findings: Findings, results: Results) -> str:
    if not findings.split:
        return _("All results")
    name = f"{findings.split.column} = {results.subset}"
    return bracketed(name, _("training rows: optimistic")) if results.training else name


def contrast(findings: Findings, pair: Comparison) -> str:
    """As in ``new minus old (Beijing)``."""
    text = _("{a} minus {b}").format(a=write.in_prose(pair.a), b=write.in_prose(pair.b))
    within = write.in_prose(pair.within or "")
    return bracketed(text, within) if within and findings.several else text


def difference(pair: Comparison) -> str:
    """The difference of two AUCs, with its interval and p-value."""
    p = write.pvalue(pair.pvalue_holm)
    template = _("{difference}, p {p}")
    if math.isnan(pair.pvalue_holm):
        template = _("{difference}, with no test possible")
    elif pair.adjusted:
        template = _("{difference}, Holm-adjusted p {p}")
    return template.format(
        difference=write.with_limits(pair.difference, write.decimal),
        p=p if p.startswith("<") else f"= {p}",
    )


def tested(findings: Findings, pair: Comparison) -> str:
    return _("The difference in AUC, {contrast}, was {difference}.").format(
        contrast=contrast(findings, pair), difference=difference(pair)
    )


def filled(template: str, models: Sequence[Model], most: int = 1, **more: str) -> str:
    """A sentence whose fields name measures, or nothing if no model has them all."""
    keys = set(re.findall(r"{(\w+)}", template)) - set(more)
    if not any(keys <= set(model.intervals) for model in models):
        return ""
    return template.format(**{key: values(models, key, most) for key in keys}, **more)


def values(models: Sequence[Model], key: str, most: int = 1) -> str:
    """One result of these models: each with its interval, or past `most`, the range."""
    if len(models) == 1:
        return measures.in_words(models[0], key, measures.fraction(models[0], key))
    if len({measures.cell(model, key) for model in models}) == 1:
        return measures.in_words(models[0], key)

    def named(model: Model) -> str:
        return measures.in_words(model, key, _among(model, models))

    defined = _defined(models, key)
    if 0 < len(defined) <= most:
        return write.listed(map(named, defined))
    if defined and key == "auc":
        ranked = sorted(defined, key=lambda model: model.intervals[key].estimate)
        return between(named(ranked[0]), named(ranked[-1]))
    return extent(models, key)


def extent(models: Sequence[Model], key: str) -> str:
    """The range of the estimates."""
    estimates = [model.intervals[key].estimate for model in _defined(models, key)]
    text = span(estimates or [math.nan], measures.MEASURES[key].format)
    if len(estimates) in (0, len(models)):
        return text
    some = _("{n} of {total} results").format(n=len(estimates), total=len(models))
    return bracketed(text, some)


def _defined(models: Sequence[Model], key: str) -> list[Model]:
    having = (model for model in models if key in model.intervals)
    return [model for model in having if not math.isnan(model.intervals[key].estimate)]


def span(numbers: Sequence[float], format: write.Format) -> str:
    return between(format(min(numbers)), format(max(numbers)))


def between(low: str, high: str) -> str:
    template = _("between {low} and {high}")
    return low if low == high else template.format(low=low, high=high)


def _among(model: Model, models: Sequence[Model]) -> str:
    """Just enough of a name to tell one of these results from the others."""
    name = model.name if any(m.name != model.name for m in models) else ""
    subset = model.subset if any(m.subset != model.subset for m in models) else ""
    return _in_subsets(name, write.in_prose(subset or ""))


def _in_subsets(models: str, subsets: str) -> str:
    if models and subsets:
        return _("{models} in {subsets}").format(models=models, subsets=subsets)
    return models or subsets


def places(findings: Findings, models: Iterable[Model], say_all: bool = True) -> str:
    """Which models in which subsets, as in ``a and b in Wuhan; c in all subsets``."""
    subsets_of: dict[str, list[str]] = {}
    for model in models:
        subsets_of.setdefault(model.name, []).extend(filter(None, [model.subset]))
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, subsets in subsets_of.items():
        alike.setdefault(tuple(subsets), []).append(name)
    if len(alike) >= MOST_NAMED:
        anywhere = list(dict.fromkeys(subset for each in alike for subset in each))
        return _in_subsets(_("some models"), some_subsets(findings, anywhere))
    every = _("all models") if say_all and findings.several else ""
    return mark("; ").join(
        _in_subsets(
            every if len(names) == len(findings.names) else write.listed(names),
            some_subsets(findings, where),
        )
        for where, names in alike.items()
    )


def some_subsets(findings: Findings, subsets: Sequence[str]) -> str:
    total = len(findings.parts)
    if len(subsets) == total > 1:
        return _("all subsets")
    if len(subsets) > MOST_NAMED:
        return _("{n} of {total} subsets").format(n=len(subsets), total=total)
    return write.listed(map(write.in_prose, subsets)) if subsets else ""


def about(findings: Findings, models: Sequence[Model], sentence: str) -> str:
    """The sentence, after the places where it holds unless it holds everywhere."""
    if len(models) == len(findings.models):
        return sentence
    names = places(findings, models, say_all=False)
    return _("{names}: {sentence}").format(names=names, sentence=sentence)


def serious_sentences(findings: Findings) -> list[str]:
    codes = {notice.caution.code for notice in findings.notices}
    return [_(sentence) for code, sentence in SERIOUS.items() if code in codes]


def warnings(findings: Findings, *, serious: bool) -> list[str]:
    """Each warning once, after the names of the subsets and models that it is about."""
    same: dict[object, list[Notice]] = {}
    for notice in findings.notices:
        if (notice.caution.code in SERIOUS) == serious:
            same.setdefault(identity(notice.caution), []).append(notice)
    texts = []
    for notices in same.values():
        models = [m for m in findings.models if any(_is_about(n, m) for n in notices)]
        texts.append(about(findings, models, str(notices[0].caution)))
    return texts


def _is_about(notice: Notice, model: Model) -> bool:
    return notice.model in (None, model.name) and notice.subset in (None, model.subset)
