"""The main results and every warning, as plain text for a terminal."""

from collections.abc import Iterator

from helpers.metrics import METRICS
from helpers.translation import _

from ..reading.messages import describe_jobs
from ..storage.spreadsheets import text_width
from ..text.punctuation import bracketed, mark
from . import formatting as write
from . import measures, wording
from .findings import Comparison, Findings, Model
from .methods import names_of_tests

# Some terminals lack these signs.
PLAIN_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "−": "-", "∞": "inf"})


def summary(findings: Findings) -> str:
    source = findings.source
    head = []
    if source.path:
        head.append(describe_jobs(source.path.name, source.jobs))
    if source.n_dropped:
        head.append(_("Rows dropped: {n:,}").format(n=source.n_dropped))
    if source.n_excluded:
        head.append(_("Rows not selected: {n:,}").format(n=source.n_excluded))
    if not findings.split:
        head.append(wording.sample_sizes(findings, findings.parts[0]))
    blocks = [head, _overview(findings)]
    for results in findings.parts:
        if findings.split:
            title = wording.heading(findings, results)
            blocks.append([f"== {title} ==", wording.sample_sizes(findings, results)])
        for model in results.models:
            blocks.append([model.name, *_aligned([*_rows(findings, model)])])
        title = _("Differences in AUC ({test})")
        blocks.append(_tests(findings, title, results.comparisons))
    title = _("Differences in AUC between subsets ({test})")
    blocks.append(_tests(findings, title, findings.subset_comparisons))
    # Not in warnings, whose advice must spell a value as the file does.
    blocks = [[line.translate(PLAIN_SIGNS) for line in block] for block in blocks]
    first, last = _warnings(findings, serious=True), _warnings(findings, serious=False)
    blocks = [first, *blocks, last]
    # A terminal would obey control characters in a name.
    texts = ("\n".join(map(write.printable, block)) for block in blocks if block)
    return "\n\n".join(texts)


def _warnings(findings: Findings, *, serious: bool) -> list[str]:
    template = _("Warning: {warning}")
    return [
        template.format(warning=w) for w in wording.warnings(findings, serious=serious)
    ]


def _overview(findings: Findings) -> list[str]:
    """The AUC of each model in each subset."""
    if not findings.split:
        return []
    rows = [(findings.split.column, "n", *findings.names)]
    for results in findings.subsets:
        name = results.values[0]
        if results.training:
            name = _("{subset} (optimistic)").format(subset=name)
        aucs = (write.table_cell(m.auc, write.proportion) for m in results.models)
        rows.append((name, write.count(results.samples.n), *aucs))
    level = write.stated_percent(findings.settings.confidence_level)
    return [_("AUC ({level} CI) in each subset").format(level=level), *_aligned(rows)]


def _rows(findings: Findings, model: Model) -> Iterator[tuple[str, ...]]:
    yield _("AUC"), write.with_limits(model.auc, write.proportion)
    if model.counts is None:
        return
    source = wording.threshold_source(findings, model)
    yield _("Positive when"), bracketed(f"{model.name} {wording.cut(model)}", source)
    for rate in measures.HEADLINE_RATES:
        text = write.with_limits(model.at_threshold[rate], write.percent)
        if rate in model.corrected:
            text = _("{apparent}; corrected for optimism {corrected}").format(
                apparent=text,
                corrected=write.with_limits(model.corrected[rate], write.percent),
            )
        yield _(METRICS[rate].name), text
    for rate, interval in model.at_prevalence.items():
        text = _("{value} at a prevalence of {prevalence}").format(
            value=write.with_limits(interval, write.percent),
            prevalence=write.stated_percent(findings.settings.prevalence or 0),
        )
        yield _("Adjusted {measure}").format(measure=_(METRICS[rate].name)), text
    for each in measures.of_calibration(model):
        value = write.with_limits(each.interval, each.format)
        yield each.name, value + mark(", ") + each.note
    if model.risks and findings.settings.probabilities is None:
        yield _("Assumed"), _("the scores are probabilities, as all lie in 0 to 1")


def _tests(findings: Findings, title: str, family: list[Comparison]) -> list[str]:
    if not family:
        return []
    template = _("{a} minus {b}: {difference}")
    if findings.several and family[0].model is not None:
        template = _("{model}, {a} minus {b}: {difference}")
    lines = [
        template.format(
            model=pair.model,
            a=pair.a,
            b=pair.b,
            difference=wording.difference(pair, family),
        )
        for pair in family
    ]
    return [title.format(test=names_of_tests(family)), *(f"  {line}" for line in lines)]


def _aligned(rows: list[tuple[str, ...]]) -> list[str]:
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    return [
        "".join(
            f"  {cell}{' ' * (width - text_width(cell))}"
            for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
