"""The results as tables: for a paper, for the page and for the workbook."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

import pandas as pd

from helpers.interval import Interval
from helpers.translation import _

from ..text.punctuation import running_text
from . import formatting as write
from . import measures, wording
from .findings import Findings, Model
from .measures import MEASURES
from .methods import method_name

Row = dict[str, object]
FOR_A_PAPER = (
    *("sensitivity", "corrected_sensitivity", "specificity", "corrected_specificity"),
    *("ppv", "npv", *measures.MOVED, *measures.OF_RISKS),
)
MOST_WHOLE_CURVES = 50  # more are slow to write, and get every tenth threshold


def results_table(findings: Findings) -> pd.DataFrame:
    """One row for each subset and model, with the cells as a paper prints them."""
    models = findings.models
    columns: dict[str, list[object]] = {
        "n": [model.samples.n for model in models],
        _("Patients"): [model.samples.n_patients or "" for model in models],
        _("Positives"): [model.samples.n_positive for model in models],
        _heading(findings, "auc"): [measures.cell(m, "auc") for m in models],
        _("Threshold"): [*map(wording.cut, models)],
    }
    for key in FOR_A_PAPER:
        columns[_heading(findings, key)] = [measures.cell(m, key) for m in models]
    columns[_("Note")] = [running_text(_notes(findings, model)) for model in models]
    filled = {name: cells for name, cells in columns.items() if set(cells) != {""}}
    return _named(findings, models, pd.DataFrame(filled))


def has_limits(findings: Findings, key: str) -> bool:
    found = (model.intervals.get(key) for model in findings.models)
    return any(interval and interval.method != "none" for interval in found)


def _heading(findings: Findings, key: str) -> str:
    name = measures.name(key, findings.settings)
    if not has_limits(findings, key):
        return name
    level = write.stated_percent(findings.settings.confidence_level)
    return _("{measure} ({level} CI)").format(measure=name, level=level)


def _notes(findings: Findings, model: Model) -> Iterator[str]:
    """What must stay with a row that is copied out of the report."""
    yield from wording.serious_sentences(findings)
    if findings.split and model.subset in findings.split.training:
        yield _("Training rows: optimistic.")
    if model.threshold.source == "youden":
        yield _("The threshold was chosen on these rows.")
    if model.samples.cross_validated:
        yield _("Cross-validated: the AUC is the mean of the folds.")
    if not model.samples.has_both_classes:
        yield _("Only one class.")


def _named(
    findings: Findings, models: Sequence[Model], table: pd.DataFrame
) -> pd.DataFrame:
    """The table, after columns that give each row's subset and model."""
    table.insert(0, _("Model"), [model.name for model in models])
    if findings.split:
        name = findings.split.column
        while name in table:  # such as a column of stacked models named "Model"
            name += "*"
        table.insert(0, name, [model.subset or "" for model in models])
    return table


def overview_keys(findings: Findings) -> list[str]:
    """The measures at the top of the page."""
    keys = "auc", "sensitivity", "specificity", "observed_expected"
    return [key for key in keys if any(key in m.intervals for m in findings.models)]


def side_by_side(
    findings: Findings, models: Sequence[Model]
) -> list[tuple[str, str, list[str]]]:
    """For the page: each measure's name, its note, and a cell for each model."""
    cuts = [wording.cut_and_source(findings, model) for model in models]
    counts = [asdict(model.counts) if model.counts else {} for model in models]
    rows = [
        (_("Positive when"), "", cuts),
        (
            "TP / FP / FN / TN",
            "",
            [" / ".join(map(write.count, c.values())) for c in counts],
        ),
    ]
    for key, measure in MEASURES.items():
        cells = [measures.cell(model, key) for model in models]
        note = measure.note and _(measure.note)
        rows.append((measures.name(key, findings.settings), note, cells))
    return [row for row in rows if any(row[2])]


def workbook(findings: Findings) -> dict[str, pd.DataFrame]:
    """The sheets: the table for a paper, then the unrounded numbers."""
    warnings = [
        *wording.warnings(findings, serious=True),
        *wording.warnings(findings, serious=False),
    ]
    sheets = {
        _("Results"): results_table(findings),
        _("Warnings"): pd.DataFrame({_("Warning"): warnings}),
        _("Numbers"): _numbers(findings),
        _("Tests"): pd.DataFrame(list(_tests(findings))),
        _("Net benefit"): _net_benefit(findings),
    }
    return {title: table for title, table in sheets.items() if len(table)}


def _limits(interval: Interval) -> Row:
    return {
        _("Estimate"): interval.estimate,
        _("Lower limit"): interval.low,
        _("Upper limit"): interval.high,
        _("Interval method"): method_name(interval),
    }


def _numbers(findings: Findings) -> pd.DataFrame:
    found = [
        (m, key) for m in findings.models for key in MEASURES if key in m.intervals
    ]
    rows = [
        {
            _("Measure"): measures.name(key, findings.settings),
            **_limits(m.intervals[key]),
        }
        for m, key in found
    ]
    return _named(findings, [model for model, key in found], pd.DataFrame(rows))


def _tests(findings: Findings) -> Iterator[Row]:
    for pair in findings.comparisons + findings.subset_comparisons:
        row: Row = {_("Subset or model"): pair.within} if findings.split else {}
        row[_("AUC difference")] = _("{a} minus {b}").format(a=pair.a, b=pair.b)
        pvalues: Row = {"p": pair.test.pvalue, _("Holm-adjusted p"): pair.pvalue_holm}
        yield row | _limits(pair.difference) | pvalues


def _net_benefit(findings: Findings) -> pd.DataFrame:
    columns = {
        "threshold": _("Risk threshold"),
        "model": _("Net benefit"),
        "low": _("Lower limit"),
        "high": _("Upper limit"),
        "treat_all": _("Treat all"),
    }
    curves = {m: c for m in findings.models if (c := m.decision_curve) is not None}
    if not curves:
        return pd.DataFrame()
    if len(curves) > MOST_WHOLE_CURVES:
        curves = {model: curve.loc[0.1::10] for model, curve in curves.items()}
    table = pd.concat(curves.values()).reset_index()[list(columns)]
    models = [model for model, curve in curves.items() for _cut in curve.index]
    return _named(findings, models, table.rename(columns=columns))
