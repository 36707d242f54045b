"""The results as tables: one for a paper, and the rest for the workbook."""

import math
from collections.abc import Iterator
from functools import partial

import pandas as pd

from helpers.interval import Interval
from helpers.metrics import METRICS
from helpers.translation import _

from ..text.punctuation import running_text
from . import formatting as write
from . import measures, wording
from .findings import Findings, Model, Results
from .methods import method_name

Row = dict[str, object]
SHOWN_RISK_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
FOR_A_RARE_OUTCOME, RARE = (0.001, 0.002, 0.005, 0.01, 0.02), 0.1


def results_table(findings: Findings) -> pd.DataFrame:
    """One row for each subset and model, with the cells as a paper prints them."""
    rows = [
        (results, _paper_row(findings, results, model))
        for results in findings.parts
        for model in results.models
    ]
    columns = [name for name in rows[0][1] if any(row[name] != "" for r, row in rows)]
    return _with_subsets(findings, rows, columns)


def _paper_row(findings: Findings, results: Results, model: Model) -> Row:
    level = write.stated_percent(findings.settings.confidence_level)
    samples, risks = results.samples, model.risks
    row: Row = {
        _("Model"): model.name,
        "n": samples.n,
        _("Patients"): samples.n_patients or "",
        _("Positives"): samples.n_positive,
    }

    def add(name: str, interval: Interval | None, format: write.Format) -> None:
        heading = _("{measure} ({level} CI)").format(measure=name, level=level)
        row[heading] = write.table_cell(interval, format) if interval else ""

    add(_("AUC"), model.auc, write.proportion)
    row[_("Threshold")] = wording.cut(model)
    for key in measures.HEADLINE_RATES:
        name = _(METRICS[key].name)
        add(name, model.at_threshold[key], write.percent)
        add(measures.corrected_name(key), model.corrected.get(key), write.percent)
    for key in measures.HEADLINE_RATES:
        name = measures.moved_name(key, findings.settings)
        add(name, model.at_prevalence.get(key), write.percent)
    add(
        _("Calibration intercept"),
        risks.intercept if risks else None,
        write.coefficient,
    )
    add(_("Calibration slope"), risks.slope if risks else None, write.coefficient)
    add(_("O/E ratio"), risks.observed_expected if risks else None, write.coefficient)
    add(_("Brier score"), risks.brier if risks else None, write.brier)
    row[_("Brier baseline")] = write.brier(risks.brier_baseline) if risks else ""
    row[_("Note")] = running_text(_notes(findings, results, model))
    return row


def _notes(findings: Findings, results: Results, model: Model) -> Iterator[str]:
    """What must stay with a row that is copied out of the report."""
    yield from wording.serious_sentences(findings)
    if results.training:
        yield _("Training rows: optimistic.")
    if model.corrected:
        yield _("The threshold was chosen on these rows.")
    if not results.samples.has_both_classes:
        yield _("Only one class.")


def _with_subsets(
    findings: Findings,
    rows: list[tuple[Results, Row]],
    columns: list[str] | None = None,
) -> pd.DataFrame:
    table = pd.DataFrame([row for results, row in rows], columns=columns)
    if findings.split:
        name = findings.split.column
        while name in table:  # such as a column of stacked models named "Model"
            name += "*"
        table.insert(0, name, [results.values[0] for results, row in rows])
    return table


def net_benefit_format(findings: Findings) -> write.Format:
    """Net benefit is at most the prevalence, so a rare outcome needs more decimals."""
    prevalence = findings.samples.n_positive / findings.samples.n
    return partial(write.decimal, digits=max(3, 1 - math.floor(math.log10(prevalence))))


def net_benefit_rows(findings: Findings, model: Model) -> pd.DataFrame:
    """The rows of a model's net benefit that the page shows."""
    assert model.risks
    table = model.risks.net_benefit
    rare = findings.samples.n_positive < RARE * findings.samples.n
    shown = [*SHOWN_RISK_THRESHOLDS, *(FOR_A_RARE_OUTCOME if rare else ())]
    if model.threshold.source == "given" and not model.lower_is_positive:
        shown.append(model.threshold.value)
    return table[table.index.isin(shown)]


def workbook(findings: Findings) -> dict[str, pd.DataFrame]:
    """The sheets: the table for a paper, then the unrounded numbers."""
    warnings = [
        *wording.warnings(findings, serious=True),
        *wording.warnings(findings, serious=False),
    ]
    sheets = {
        _("Results"): results_table(findings),
        _("Warnings"): pd.DataFrame({_("Warning"): warnings}),
        _("Numbers"): _with_subsets(findings, list(_numbers(findings))),
        _("Tests"): pd.DataFrame(list(_tests(findings))),
        _("Net benefit"): _with_subsets(findings, list(_net_benefit(findings))),
    }
    return {title: table for title, table in sheets.items() if len(table)}


def _limits(interval: Interval) -> Row:
    return {
        _("Estimate"): interval.estimate,
        _("Lower limit"): interval.low,
        _("Upper limit"): interval.high,
        _("Interval method"): method_name(interval),
    }


def _numbers(findings: Findings) -> Iterator[tuple[Results, Row]]:
    for results in findings.parts:
        for model in results.models:
            for each in measures.of_model(model, results, findings.settings):
                names: Row = {_("Model"): model.name, _("Measure"): each.name}
                yield results, names | _limits(each.interval)


def _tests(findings: Findings) -> Iterator[Row]:
    within = [(" ".join(r.values), p) for r in findings.parts for p in r.comparisons]
    between = [(pair.model or "", pair) for pair in findings.subset_comparisons]
    for place, pair in within + between:
        row: Row = {_("Subset or model"): place} if findings.split else {}
        row[_("AUC difference")] = _("{a} minus {b}").format(a=pair.a, b=pair.b)
        pvalues: Row = {"p": pair.test.pvalue, _("Holm-adjusted p"): pair.pvalue_holm}
        yield row | _limits(pair.difference) | pvalues


def _net_benefit(findings: Findings) -> Iterator[tuple[Results, Row]]:
    columns = {
        "threshold": _("Risk threshold"),
        "model": _("Net benefit"),
        "low": _("Lower limit"),
        "high": _("Upper limit"),
        "treat_all": _("Treat all"),
    }
    for results in findings.parts:
        for model in results.models:
            if model.risks:
                table = model.risks.net_benefit.reset_index()[list(columns)]
                for values in table.itertuples(index=False):
                    row = dict(zip(columns.values(), values, strict=True))
                    yield results, {_("Model"): model.name} | row
