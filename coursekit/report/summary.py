"""What was found, the main results and every warning, as plain text for a terminal."""

from collections.abc import Iterator, Sequence

from helpers.translation import _

from ..reading.messages import describe_jobs
from ..storage.spreadsheets import text_width
from . import formatting as write
from . import measures, wording
from .assumptions import advice
from .conclusions import conclusions
from .findings import Comparison, Findings, Model
from .methods import names_of_tests

# Some terminals lack these signs.
PLAIN_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "−": "-", "∞": "inf"})
MOST_LISTED = 10  # blocks of results, or tests; more would scroll the rest away


def summary(findings: Findings) -> str:
    alone = len(findings.models) == 1  # then its results say the rest
    found = [
        str(each) for each in conclusions(findings) if each.is_concern or not alone
    ]
    blocks = [found, _overview(findings)]
    for results in findings.parts if len(findings.models) <= MOST_LISTED else []:
        if findings.split:
            title = wording.heading(findings, results)
            blocks.append([f"== {title} ==", wording.sample_sizes(findings, results)])
        blocks += [[m.name, *_aligned([*_rows(findings, m)])] for m in results.models]
    if len(findings.comparisons + findings.subset_comparisons) <= MOST_LISTED:
        blocks += [_tests(findings, findings.comparisons)]
        blocks += [_tests(findings, findings.subset_comparisons)]
    # Not in warnings, whose advice must spell a value as the file does.
    blocks = [[line.translate(PLAIN_SIGNS) for line in block] for block in blocks]
    first, last = _warnings(findings, serious=True), _warnings(findings, serious=False)
    blocks = [[*what_was_read(findings)], first, *blocks, [*advice(findings), *last]]
    # A terminal would obey control characters in a name.
    texts = ("\n".join(map(write.printable, block)) for block in blocks if block)
    return "\n\n".join(texts)


def what_was_read(findings: Findings) -> Iterator[str]:
    source = findings.source
    if source.path:
        yield describe_jobs(source.path.name, source.jobs)
    if source.n_dropped:
        yield _("Rows dropped: {n:,}").format(n=source.n_dropped)
    if source.n_excluded:
        yield _("Rows not selected: {n:,}").format(n=source.n_excluded)
    if source.n_skipped:
        yield _("Other lines skipped: {n:,}").format(n=source.n_skipped)
    if not findings.split:
        yield wording.sample_sizes(findings, findings.parts[0])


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
    for results in findings.parts:
        name = results.subset or ""
        if results.training:
            name = _("{subset} (optimistic)").format(subset=name)
        aucs = (measures.cell(model, "auc") for model in results.models)
        rows.append((name, write.count(results.samples.n), *aucs))
    level = write.stated_percent(findings.settings.confidence_level)
    return [_("AUC ({level} CI) in each subset").format(level=level), *_aligned(rows)]


def _rows(findings: Findings, model: Model) -> Iterator[tuple[str, ...]]:
    yield _("AUC"), measures.in_words(model, "auc")
    if cut := wording.cut_and_source(findings, model):
        yield _("Positive when"), f"{model.name} {cut}"
    for key in *measures.RATES, *measures.MOVED, *measures.OF_RISKS:
        if key not in model.intervals:
            continue
        text = measures.in_words(model, key)
        if f"corrected_{key}" in model.intervals:
            text = _("{apparent}; corrected for optimism {corrected}").format(
                apparent=text, corrected=measures.in_words(model, f"corrected_{key}")
            )
        yield measures.name(key, findings.settings), text
    if model.risks is not None and findings.settings.probabilities is None:
        yield _("Assumed"), _("the scores are probabilities")


def _tests(findings: Findings, pairs: list[Comparison]) -> list[str]:
    if not pairs:
        return []
    rows = [(wording.contrast(findings, p), wording.difference(p)) for p in pairs]
    title = _("Differences in AUC ({test})").format(test=names_of_tests(pairs))
    return [title, *_aligned(rows)]


def _aligned(rows: Sequence[tuple[str, ...]]) -> list[str]:
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    return [
        "".join(
            f"  {cell}{' ' * (width - text_width(cell))}"
            for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
