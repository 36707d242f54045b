"""The template on other tables, with only its settings changed."""

import json
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import roc_auc_score

from coursekit.cli import main
from helpers import data_path
from tests.paths import NOTEBOOKS

CELLS = {
    cell.id: cell.source
    for cell in nbformat.read(NOTEBOOKS / "your_own_study.ipynb", as_version=4).cells
    if cell.cell_type == "code"
}
ASAH = {
    "FILE": data_path("aSAH.csv"),
    "OUTCOME": "outcome",
    "POSITIVE": ["Poor"],
    "NEGATIVE": ["Good"],
    "PATIENT": None,
    "FEATURES": ["gender", "age", "wfns", "s100b", "ndka"],
    "CODES": ["wfns"],
    "REPEATS": 2,
}
KHAN = ASAH | {
    "FILE": data_path("Khan.csv"),
    "OUTCOME": "tumour",
    "POSITIVE": ["EWS"],
    "NEGATIVE": ["BL", "NB", "RMS"],
    "FEATURES": [],
    "GENES": ("g0001", "g2308"),
    "CODES": [],
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def asah():
    return pd.read_csv(data_path("aSAH.csv"))


def run(settings, until="final-run"):
    scope = {}
    for name, source in CELLS.items():
        exec(source, scope)
        if name == "settings":
            assert set(settings) <= set(scope)
            scope |= settings
        if name == until:
            return scope


def aucs(folder):
    models = json.loads(Path(folder, "metrics.json").read_bytes())["models"]
    return {model["name"]: model["auc"] for model in models}


def test_thousands_of_genes_and_an_external_cohort():
    for name, rows in pd.read_csv(data_path("Khan.csv")).groupby("set"):
        rows.to_csv(f"{name}.csv", index=False)
    scope = run(KHAN | {"FILE": "train.csv", "EXTERNAL": "test.csv", "REPEATS": 1})
    assert scope["X"].shape == (63, 2308)
    assert scope["chance"].mean().between(0.35, 0.65).all()
    for report in ["cross_validation", "external"]:
        found = aucs(f"output/my_study/{report}")
        assert [auc["estimate"] > 0.85 for auc in found.values()] == [True] * 3
    assert len(pd.read_csv("output/my_study/external.csv")) == 20


def test_a_chinese_workbook_with_words_and_gaps_ends_in_a_file_for_the_report(asah):
    asah["outcome"] = asah["outcome"].map({"Poor": "不良 ", "Good": "良好"})
    asah["smoker"] = asah.index % 3 == 0
    for start, column in enumerate(["outcome", "gender", "wfns", "s100b"]):
        asah.loc[start::20, column] = np.nan
    asah.to_excel("研究.xlsx", index=False)
    settings = {"FILE": "研究.xlsx", "POSITIVE": ["不良"], "NEGATIVE": ["良好"]}
    run(ASAH | settings | {"FEATURES": [*ASAH["FEATURES"], "smoker"]})

    file = "output/my_study/cross_validation.csv"
    saved, found = pd.read_csv(file), aucs("output/my_study/cross_validation")
    assert len(saved) == 2 * (113 - 6)
    folds = [rows for _, rows in saved.groupby(["repeat", "fold"])]
    expected = np.mean([roc_auc_score(f["y_true"], f["logistic"]) for f in folds])
    assert found["logistic"]["estimate"] == pytest.approx(expected)
    assert expected > 0.7
    scores = [word for name in found for word in ["--score", name]]
    assert not main(["report", file, *scores, "--out", "again"])
    assert aucs("again") == found


def test_copies_of_a_patient_stay_together_in_the_outer_and_inner_folds(asah):
    pd.concat([asah.assign(id=asah.index)] * 3).to_csv("visits.csv", index=False)
    scope = run(ASAH | {"FILE": "visits.csv", "PATIENT": "id"}, "nested-function")
    X, y, patient = scope["X"], scope["y"], scope["patient"]
    inner = scope["fit"]("logistic", X, y, patient)[-1].cv
    for train, test in [*inner, *scope["splits"](y, patient, 5, 2)]:
        assert not set(patient[train]) & set(patient[test])
        assert sorted([*train, *test]) == list(range(3 * 113))


def test_the_shuffled_labels_stop_a_study_that_selects_genes_first():
    scope = run(KHAN, until="nested-function")
    genes, cross_validate = scope["X"], scope["cross_validate"]

    def select_first(y, n_repeats):
        best = list(SelectKBest(k=20).fit(genes, y).get_feature_names_out())
        scope.update(X=genes[best], numeric=best)
        return cross_validate(y, n_repeats)

    scope["cross_validate"] = select_first
    scope["MODELS"] = {"logistic": scope["MODELS"]["logistic"]}
    with pytest.raises(ValueError, match="Look for a leak"):
        exec(CELLS["shuffle-run"], scope)


@pytest.mark.parametrize(
    ("cell", "settings", "told"),
    [
        (("outcome", "poor"), {}, "'poor'.* POSITIVE or NEGATIVE"),
        (("s100b", "<0.03"), {}, "'<0.03'.* in s100b"),
        (("id", None), {"PATIENT": "id"}, "no patient in the column id"),
        (("gos6", 1), {"FEATURES": ["age", "outcome"]}, "must not be features"),
        (("gos6", 1), {"NEGATIVE": ["Good", "Poor"]}, "POSITIVE or NEGATIVE"),
        (("gos6", 1), {"PATIENT": "gos6"}, "too few to tune and test"),
        (("gos6", 1), {"GENES": ("age", "Ndka")}, "No column .*Ndka"),
    ],
)
def test_a_doubtful_table_stops_before_any_model_is_fitted(asah, cell, settings, told):
    table = asah.assign(id=asah.index).astype(object)
    table.loc[0, cell[0]] = cell[1]
    table.to_csv("table.csv", index=False)
    with pytest.raises(ValueError, match=told):
        run(ASAH | {"FILE": "table.csv"} | settings, until="split-function")


def test_an_external_cohort_must_have_new_patients(asah):
    asah.assign(id=asah.index).to_csv("table.csv", index=False)
    settings = {"FILE": "table.csv", "EXTERNAL": "table.csv", "PATIENT": "id"}
    scope = run(ASAH | settings, until="nested-function")
    with pytest.raises(ValueError, match="in both files"):
        exec(CELLS["final-run"], scope)
