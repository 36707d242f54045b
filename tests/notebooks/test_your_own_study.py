"""The template on other tables, with only its settings changed."""

import json
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import KNeighborsClassifier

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
    "NUMERIC": ["age", "s100b", "ndka"],
    "CATEGORICAL": ["gender", "wfns"],
    "REPEATS": 2,
}
KHAN = ASAH | {
    "FILE": data_path("Khan.csv"),
    "OUTCOME": "tumour",
    "POSITIVE": ["EWS"],
    "NEGATIVE": ["BL", "NB", "RMS"],
    "NUMERIC": [],
    "CATEGORICAL": [],
    "GENES": ["g0001", "g2308"],
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def asah():
    return pd.read_csv(data_path("aSAH.csv"))


def run(settings, until="external-run"):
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
        assert [auc["estimate"] > 0.85 for auc in found.values()] == [True] * 2
    assert len(pd.read_csv("output/my_study/external.csv")) == 20


def test_a_chinese_workbook_with_words_and_gaps_ends_in_a_file_for_the_report(asah):
    asah["outcome"] = asah["outcome"].map({"Poor": "不良 ", "Good": "良好"})
    asah["smoker"] = asah.index % 3 == 0
    for start, column in enumerate(["outcome", "gender", "wfns", "s100b"]):
        asah.loc[start::20, column] = np.nan
    asah.to_excel("研究.xlsx", index=False)
    settings = {"FILE": "研究.xlsx", "POSITIVE": ["不良"], "NEGATIVE": ["良好"]}
    run(ASAH | settings | {"CATEGORICAL": ["gender", "wfns", "smoker"]})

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


@pytest.mark.parametrize(
    "saved_as",
    [
        {"encoding": "gbk"},
        {"encoding": "utf-8-sig", "lineterminator": "\r"},
        {"encoding": "utf-16", "sep": "\t"},
    ],
)
def test_a_text_file_as_excel_saves_it_gives_the_same_table(asah, saved_as):
    ids = [f"{i:03}" for i in asah.index]
    sex = asah["gender"].map({"Male": "男", "Female": "None"})
    asah.insert(0, " 住院号 ", ids)
    asah.assign(gender=sex).to_csv("t.txt", index=False, **saved_as)
    scope = run(ASAH | {"FILE": "t.txt", "PATIENT": "住院号"}, "columns-run")
    assert list(scope["patient"]) == ids
    assert list(scope["X"]["gender"]) == list(sex)
    assert list(scope["X"]["s100b"]) == list(asah["s100b"])
    assert scope["y"].sum() == 41


def test_the_ends_of_the_genes_can_come_in_either_order():
    scope = run(KHAN | {"GENES": ["g0010", "g0001"]}, "columns-run")
    assert scope["X"].shape == (83, 10)


@pytest.mark.parametrize("none", ["NUMERIC", "CATEGORICAL"])
def test_one_kind_of_feature_is_enough(none):
    scope = run(ASAH | {none: []}, "nested-function")
    model = scope["fit"]("logistic", scope["X"], scope["y"], scope["patient"])
    assert roc_auc_score(scope["y"], model.predict_proba(scope["X"])[:, 1]) > 0.7


@pytest.fixture
def three_copies(asah):
    pd.concat([asah.assign(id=asah.index)] * 3).to_csv("visits.csv", index=False)
    return ASAH | {"FILE": "visits.csv", "PATIENT": "id"}


def test_the_inner_folds_keep_copies_of_a_patient_together(three_copies):
    """Split by row, the nearest neighbour would be a copy, and always right."""
    scope = run(three_copies, "nested-function")
    grid = {"model__n_neighbors": [1, 45]}
    scope["MODELS"] = {"neighbours": (KNeighborsClassifier(), grid)}
    model = scope["fit"]("neighbours", scope["X"], scope["y"], scope["patient"])
    assert model[-1].best_params_["model__n_neighbors"] == 45


def shuffle_after_an_edit(settings, model, old, new):
    scope = run(settings, "nested-function")
    scope["MODELS"] = {model: scope["MODELS"][model]}
    exec(CELLS["nested-function"].replace(old, new), scope)
    exec(CELLS["shuffle-run"], scope)


def test_the_shuffled_labels_stop_a_study_that_selects_genes_first():
    select = "X = X.loc[:, SelectKBest(k=20).fit(X, y).get_support()]\n    outer ="
    with pytest.raises(ValueError, match="Look for a leak"):
        shuffle_after_an_edit(KHAN, "logistic", "outer =", select)


def test_the_shuffled_labels_stop_a_study_that_splits_by_row(three_copies):
    with pytest.raises(ValueError, match="Look for a leak"):
        shuffle_after_an_edit(three_copies, "forest", "y, patient))", "y, X.index))")


@pytest.mark.parametrize(
    ("cell", "settings", "told"),
    [
        (("outcome", "poor"), {}, "'poor'.* POSITIVE or NEGATIVE"),
        (("s100b", "<0.03"), {}, "s100b +<0.03"),
        (("s100b", "0,03"), {}, "s100b +0,03"),
        (("s100b", -np.inf), {}, "s100b +-inf"),
        (("id", None), {"PATIENT": "id"}, "no patient in the column id"),
        (("new", None), {"NUMERIC": ["new"]}, "new is absent, empty or repeated"),
        (("gos6", 1), {"GENES": ["age", "Ndka"]}, "Ndka is absent"),
        (("gos6", 1), {"GENES": ["gos6", "age"]}, "must not be features"),
        (("gos6", 1), {"CATEGORICAL": ["outcome"]}, "must not be features"),
        (("gos6", 1), {"NEGATIVE": ["Good", "Poor"]}, "POSITIVE or NEGATIVE"),
        (("gos6", 1), {"PATIENT": "gos6"}, "too few to tune and test"),
    ],
)
def test_a_doubtful_table_stops_before_any_model_is_fitted(asah, cell, settings, told):
    table = asah.assign(id=asah.index, new=None).astype(object)
    table.loc[0, cell[0]] = cell[1]
    table.to_csv("table.csv", index=False)
    with pytest.raises(ValueError, match=told):
        run(ASAH | {"FILE": "table.csv"} | settings, until="columns-run")


@pytest.mark.parametrize(
    ("axis", "told"), [("index", "rows are identical"), ("columns", "or repeated")]
)
def test_copied_rows_with_no_id_and_copied_columns_are_refused(asah, axis, told):
    pd.concat([asah, asah], axis=axis).to_csv("table.csv", index=False)
    with pytest.raises(ValueError, match=told):
        run(ASAH | {"FILE": "table.csv"}, until="columns-run")


@pytest.mark.parametrize(
    ("columns", "told"),
    [
        ({"id": "007"}, "in both files"),
        ({"gender": "F"}, "no {'F'} in gender"),
        ({"ndka": None}, "ndka is absent, empty"),
        ({"ndka": "<3"}, "ndka +<3"),
    ],
)
def test_a_doubtful_external_cohort_gets_no_report(asah, columns, told):
    asah.assign(id=asah.index).to_csv("table.csv", index=False)
    asah.assign(id=asah.index + 500).assign(**columns).to_csv("new.csv", index=False)
    settings = {"FILE": "table.csv", "EXTERNAL": "new.csv", "PATIENT": "id"}
    scope = run(ASAH | settings, until="nested-function")
    with pytest.raises(ValueError, match=told):
        exec(CELLS["external-run"], scope)
