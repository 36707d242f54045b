"""Every number of the review, worked again from the tables that a student sees."""

import re
import tomllib

import nbformat
import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from coursekit.exercises.feedback import Verdict, grade
from tests.paths import NOTEBOOKS, ROOT

CELLS = {c.id: c.source for c in nbformat.read(NOTEBOOKS / "review.ipynb", 4).cells}
KEY = tomllib.loads((NOTEBOOKS / "exercises" / "review.toml").read_text("utf-8"))
NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?")


def wilson(proportion, n):
    return tuple(
        binomtest(round(proportion * n), int(n)).proportion_ci(method="wilson")
    )


def wald(proportion, n):
    margin = 1.96 * np.sqrt(proportion * (1 - proportion) / n)
    return proportion - margin, min(1, proportion + margin)


def auc(table, scores):
    labels = np.repeat([1, 0], 3)
    return roc_auc_score(labels, scores * 2, sample_weight=table.ravel())


def rates(table):
    """Sensitivity and specificity, from a table with the truth in its columns."""
    return np.diag(table) / table.sum(axis=0)


def predictive_values(table, prevalence):
    people = table / table.sum(axis=0) * [prevalence, 1 - prevalence]
    return np.diag(people) / people.sum(axis=1)


# Each function takes an abstract's table. It returns the flaw, the bold number as the
# authors got it, the right number, and the other numbers in the text and the answer.


def a1(table):
    (tp, fp), (fn, tn) = table
    others = [table.sum(), tp + fn, tp + fp, (tp + tn) / table.sum()]
    return 3, tp / (tp + fp), tp / (tp + fn), others


def a2(table):
    ppv = predictive_values(table, 0.05)[0]
    return 0, ppv, ppv, [*table.sum(axis=0), *rates(table)]


def a3(table):
    return 1, table[0].mean(), table[1].mean(), []


def a4(table):
    found, everyone, cases = rates(table)[0], table.sum(), table[:, 0].sum()
    low, high = wilson(found, everyone)
    others = [found, high, everyone, cases, table[0].sum()]
    return 6, low, wilson(found, cases)[0], others


def a5(table):
    _, cases, found = totals = table.sum(axis=0)
    return 2, found / cases, table[0, 2] / table[0, 1], totals


def a6(table):
    ppv = predictive_values(table, 0.005)[0]
    return 4, table[0, 0] / table[0].sum(), ppv, [*table.sum(axis=0), *rates(table)]


def a7(table):
    tuning, test = table[:, 2] / table[:, 1]
    low, high = wilson(test, table[1, 1])
    return 0, low, low, [tuning, test, high]


def a8(table):
    high = table[:, 2] / table.sum(axis=1)
    others = [table.sum(), table[0].sum(), high[0], 1 - high[1]]
    return 5, auc(table, [0, 0, 1]), auc(table, [0, 1, 2]), others


def b1(table):
    others = [table.sum(), *rates(table), 100 * table[:, 0].sum() / table.sum()]
    return 4, table[1, 1] / table[1].sum(), predictive_values(table, 0.45)[1], others


def b2(table):
    found, cases = rates(table)[0], table[:, 0].sum()
    low, high = wald(found, cases)
    return 7, low, wilson(found, cases)[0], [table.sum(), cases, found, high]


def b3(table):
    _, _, area, others = a8(table)
    return 0, area, area, others


def b4(table):
    _, healthy, cleared = totals = table.sum(axis=0)
    return 2, cleared / healthy, table[1, 2] / table[1, 1], totals


def b5(table):
    chosen = np.flatnonzero(table[0] / 70 >= 0.9).max()
    assert chosen == 1, "The abstract says that tuning gave the middle threshold."
    return 1, table[1, 0] / 90, table[1, chosen] / 90, []


def b6(table):
    everyone, healthy, cleared = table.sum(axis=0)
    low, high = wald(cleared / healthy, healthy)
    others = [everyone, everyone - healthy, healthy, cleared, cleared / healthy, high]
    assert f"{low:.3f}" == f"{wilson(cleared / healthy, healthy)[0]:.3f}"
    return 0, low, low, others


def b7(table):
    none = table[:, 0] / table.sum(axis=1)
    others = [table.sum(), table[0].sum(), 1 - none[0], none[1]]
    return 5, auc(table, [0, 1, 1]), auc(table, [0, 1, 2]), others


def b8(table):
    (tn, fp), (fn, tp) = table
    others = [table.sum(), tp + fn, tn + fp, tn + fn, (tp + tn) / table.sum()]
    return 3, tn / (tn + fp), tn / (tn + fn), others


# With the facts of each study's design, which no table implies.
STUDIES = {
    a1: "",
    a2: "5",
    a3: "140 30",
    a4: "95 0.75",
    a5: "",
    a6: "0.5",
    a7: "4,000 95",
    a8: "",
    b1: "45",
    b2: "95 1.96 0.90",
    b3: "",
    b4: "900",
    b5: "90 70 0.20 0.30",
    b6: "95 1.96 0.70",
    b7: "",
    b8: "",
}
every_study = pytest.mark.parametrize("study", STUDIES, ids=lambda f: f.__name__)


def abstract(study):
    """Its running text, and the body of its table."""
    lines = CELLS[f"{study.__name__}-abstract"].partition("<!--")[0].splitlines()
    rows = [line.replace(",", "").split("|")[2:-1] for line in lines if "|" in line]
    text = " ".join(line for line in lines if "|" not in line)
    return text, np.array(rows[2:], dtype=float)


def shows(text, value):
    return text.replace(",", "") == f"{value:.{len(text.partition('.')[2])}f}"


def bold_number(text):
    (number,) = re.findall(r"\*\*(.*?)\*\*", text)
    return number


@every_study
def test_every_number_follows_from_the_table(study):
    text, table = abstract(study)
    _, claimed, right, others = study(table)
    explanation = KEY[f"review-{study.__name__}"]["explanation"]
    assert shows(bold_number(text), claimed)
    assert f"{right:.3f}" in explanation
    known = [claimed, right, *others, *table.ravel()]
    unexplained = {
        number
        for number in NUMBER.findall(f"{text} {explanation}")
        if not any(shows(number, value) for value in known)
    }
    assert unexplained <= set(STUDIES[study].split())


@every_study
def test_one_flaw_is_accepted_and_copying_the_bold_number_never_is(study):
    text, table = abstract(study)
    flaw, claimed, right, _ = study(table)

    def accepted(number):
        verdicts = [grade(f"review-{study.__name__}", (n, number)) for n in range(8)]
        return [n for n, each in enumerate(verdicts) if each.verdict is Verdict.CORRECT]

    assert accepted(right) == accepted(round(right, 3)) == [flaw]
    assert accepted(float(bold_number(text))) == []
    assert flaw == 0 or abs(claimed - right) > 0.05, "A flaw must matter."


@pytest.mark.parametrize("study", [a1, a6, b1, b8], ids=lambda f: f.__name__)
def test_the_bold_number_could_be_only_one_of_the_four_metrics(study):
    text, table = abstract(study)
    metrics = [*rates(table), *rates(table.T)]
    assert sum(shows(bold_number(text), metric) for metric in metrics) == 1


@every_study
def test_the_instructors_key_agrees(study):
    flaw, _, right, _ = study(abstract(study)[1])
    notes = (ROOT / "docs" / "lesson_notes.md").read_text("utf-8")
    letter, position = study.__name__.upper()
    (row,) = re.findall(rf"^\| set {letter} \|(.*)\|$", notes, re.M)
    assert row.split("|")[int(position) - 1].strip() == f"{flaw}, {right:.3f}"
