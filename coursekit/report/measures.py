"""The name of each result, and how its numbers are written."""

from dataclasses import astuple
from typing import NamedTuple

from helpers.metrics import METRICS
from helpers.translation import N_, _

from . import formatting as write
from .findings import Model, Settings


class Measure(NamedTuple):
    name: str
    format: write.Format
    note: str = ""


def _metric(key: str, format: write.Format, note: str = "") -> dict[str, Measure]:
    return {key: Measure(METRICS[key].name, format, note)}


# In the order of the tables.
MEASURES = {
    "auc": Measure(N_("AUC"), write.proportion, N_("0.5 is chance")),
    "average_precision": Measure(
        N_("Average precision (AP)"), write.proportion, N_("the prevalence is chance")
    ),
    **_metric("sensitivity", write.percent, N_("of the positives are found")),
    "corrected_sensitivity": Measure(
        N_("Sensitivity, corrected for optimism"), write.percent
    ),
    **_metric("specificity", write.percent, N_("of the negatives are cleared")),
    "corrected_specificity": Measure(
        N_("Specificity, corrected for optimism"), write.percent
    ),
    **_metric("ppv", write.percent, N_("of the positive predictions are right")),
    **_metric("npv", write.percent, N_("of the negative predictions are right")),
    "moved_ppv": Measure(N_("PPV at a prevalence of {prevalence}"), write.percent),
    "moved_npv": Measure(N_("NPV at a prevalence of {prevalence}"), write.percent),
    **_metric("accuracy", write.percent),
    **_metric("fpr", write.percent),
    **_metric("f1", write.proportion),
    **_metric("mcc", write.proportion),
    **_metric("balanced_accuracy", write.proportion),
    **_metric("lr_positive", write.ratio),
    **_metric("lr_negative", write.ratio),
    "intercept": Measure(N_("Calibration intercept"), write.coefficient, N_("ideal 0")),
    "slope": Measure(N_("Calibration slope"), write.coefficient, N_("ideal 1")),
    "observed_expected": Measure(N_("O/E ratio"), write.coefficient, N_("ideal 1")),
    "brier": Measure(N_("Brier score"), write.brier, N_("lower is better")),
    "brier_baseline": Measure(
        N_("Brier baseline"), write.brier, N_("the prevalence as everyone's risk")
    ),
    "risk_threshold": Measure(N_("Risk threshold"), write.risk),
    "net_benefit": Measure(N_("Net benefit"), write.benefit, N_("at that threshold")),
    "treat_all": Measure(N_("Treat all"), write.benefit, N_("at that threshold")),
}
RATES = ("sensitivity", "specificity", "ppv", "npv")
CORRECTED = ("corrected_sensitivity", "corrected_specificity")
MOVED = ("moved_ppv", "moved_npv")
OF_RISKS = (
    *("intercept", "slope", "observed_expected"),
    *("brier", "brier_baseline", "net_benefit", "treat_all"),
)


def name(key: str, settings: Settings) -> str:
    prevalence = write.stated_percent(settings.prevalence or 0)
    return _(MEASURES[key].name).format(prevalence=prevalence)


def cell(model: Model, key: str) -> str:
    """The result as a table holds it, or nothing if it was not computed."""
    interval = model.intervals.get(key)
    return write.table_cell(interval, MEASURES[key].format) if interval else ""


def in_words(model: Model, key: str, detail: str = "") -> str:
    """The result as a sentence holds it."""
    return write.with_limits(model.intervals[key], MEASURES[key].format, detail)


def fraction(model: Model, key: str) -> str:
    """The counts behind one of the `RATES`, as in ``100/150``."""
    if model.counts is None or key not in RATES:
        return ""
    return "{:,}/{:,}".format(*METRICS[key].fraction(*astuple(model.counts)))
