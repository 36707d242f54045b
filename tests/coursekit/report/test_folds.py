"""Cross-validated predictions. Expected values come from scikit-learn, fold by fold."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import brier_score_loss, roc_auc_score

from helpers import compare_cv_auc, cv_auc_ci, evaluate, read_predictions
from tests.coursekit.report.test_figures import drawn, plots_of
from tests.coursekit.report.test_report import intervals_in
from tests.paths import FIXTURES

FILE = FIXTURES / "designs" / "repeated_cv.csv"
TABLE = pd.read_csv(FILE)
MODELS = ["risk_a", "risk_b"]


def design(table):
    columns = {"folds": "fold", "repeats": "repeat", "groups": "patient_id"}
    return {option: table[column] for option, column in columns.items()}


@pytest.fixture(scope="module")
def report():
    return evaluate(read_predictions(FILE, score=MODELS), prevalence=0.1)


def test_each_model_has_one_result_counted_in_patients(report):
    metrics, folds = report.metrics, TABLE.groupby(["repeat", "fold"])
    assert (metrics["data"]["n"], metrics["data"]["n_patients"]) == (90, 90)
    assert report.table["n"].tolist() == [90, 90]
    for name, model in zip(MODELS, metrics["models"], strict=True):
        aucs = [roc_auc_score(fold["label"], fold[name]) for _, fold in folds]
        interval = cv_auc_ci(TABLE["label"], TABLE[name], **design(TABLE))
        assert model["auc"]["estimate"] == pytest.approx(np.mean(aucs))
        assert model["auc"]["low"] == interval.low and model["counts"] is None
        brier = brier_score_loss(TABLE["label"], TABLE[name])
        assert model["calibration"]["brier"]["estimate"] == pytest.approx(brier)
    assert "90 patients (folds: 5; repeats: 5)" in report.paragraph
    assert not re.search(r"(?<![.\d])450\b", report.summary() + report._repr_html_())


def test_equal_procedures_are_not_called_different(report):
    (pair,) = report.metrics["comparisons"]
    columns = TABLE["label"], TABLE["risk_a"], TABLE["risk_b"]
    assert pair["pvalue"] == compare_cv_auc(*columns, **design(TABLE)).pvalue > 0.2
    assert "do not show that the models differ" in report.summary()
    assert "own construction" in report.methods and "DeLong" not in report.methods


def test_no_other_number_has_an_interval(report):
    limited = [
        each.get("method")
        for each in intervals_in(report.metrics)
        if any(limit is not None for limit in np.ravel(each["low"]))
    ]
    assert limited == ["cv-widened", "cv-widened", "paired cv-widened"]
    assert [name for name in report.table if "CI" in name] == ["AUC (95% CI)"]
    for name in plots_of(report._findings):
        shaded = drawn(report._findings, name).collections
        assert not any(each.get_visible() for each in shaded), name


def test_the_curve_is_the_mean_of_the_folds_and_not_that_of_pooled_scores():
    # Each fold ranks perfectly, on a scale of its own.
    y, folds = np.tile([0, 0, 1, 1], 10), np.arange(40) // 8
    findings = evaluate(y, y + 3.0 * folds, folds=folds)._findings
    fpr, sensitivity = drawn(findings, "roc").lines[-1].get_data()
    assert set(sensitivity[fpr > 0]) == {1}


def test_the_area_under_the_mean_curve_is_the_mean_auc(report):
    model = report.metrics["models"][1]
    curve = model["roc_band"]
    area = np.trapezoid(curve["sensitivity"], curve["specificity"])
    assert area == pytest.approx(model["auc"]["estimate"], abs=0.005)


def test_no_threshold_is_chosen_across_folds():
    marker = 100 * TABLE["risk_b"].to_numpy()
    free = evaluate(TABLE["label"], marker, **design(TABLE))
    assert free.metrics["models"][0]["threshold"]["source"] == "none"
    assert "give one with threshold=" in free.summary()
    given = evaluate(TABLE["label"], marker, threshold=40, **design(TABLE))
    found = given.metrics["models"][0]["at_threshold"]["sensitivity"]["estimate"]
    assert found == pytest.approx(np.mean(marker[TABLE["label"] == 1] >= 40))


def test_a_low_auc_brings_no_advice_to_reverse_the_score():
    text = evaluate(TABLE["label"], 1 - TABLE["risk_b"], **design(TABLE)).summary()
    assert "below 0.5" in text and "lower_is_positive" not in text


def test_subsets_are_cross_validated_apart_and_not_tested_against_each_other():
    stacked = TABLE.melt(TABLE.columns[:4], MODELS, "learner", "risk")
    options = design(stacked) | {"by": stacked["learner"], "groups": None}
    metrics = evaluate(stacked["label"], stacked["risk"], **options).metrics
    aucs = [subset["models"][0]["auc"]["estimate"] for subset in metrics["subsets"]]
    assert aucs == pytest.approx([0.5953, 0.7195], abs=5e-5)
    assert metrics["subset_comparisons"] == []


def test_stacked_visits_in_unshuffled_folds_are_no_repeats():
    first = TABLE.groupby("patient_id")["fold"].transform("first")
    options = design(TABLE) | {"folds": 10 * TABLE["repeat"] + first, "repeats": None}
    with pytest.raises(ValueError, match="two folds of one repeat"):
        evaluate(TABLE["label"], TABLE["risk_a"], **options)


def test_many_folds_need_the_patients_or_the_repeats():
    rows = TABLE["label"], TABLE["risk_a"]
    folds = 10 * TABLE["repeat"] + TABLE["fold"]
    with pytest.raises(ValueError, match="25 folds may come from several repeats"):
        evaluate(*rows, folds=folds)
    for more in {"groups": TABLE["patient_id"]}, {"repeats": TABLE["repeat"]}:
        assert evaluate(*rows, folds=folds, **more).metrics["data"]["n"] == 90


def test_a_subset_that_is_a_number_does_not_read_as_a_count():
    options = {"folds": TABLE["fold"], "by": TABLE["repeat"] + 100}
    paragraph = evaluate(TABLE["label"], TABLE["risk_a"], **options).paragraph
    assert "(“101”; 95% CI" in paragraph


def test_a_refusal_names_the_fold_as_the_user_does():
    folds = np.where((TABLE["label"] == 0) & (TABLE["fold"] == 1), "south", "north")
    with pytest.raises(ValueError, match="Fold 'south' holds only one class"):
        evaluate(TABLE["label"], TABLE["risk_a"], folds=folds)


def test_a_patient_in_two_folds_is_refused_under_their_own_id():
    ids = "P" + TABLE["patient_id"].astype(str)
    options = design(TABLE) | {"repeats": None, "groups": ids}
    with pytest.raises(ValueError, match=r"Patient 'P\d+' is in two folds"):
        evaluate(TABLE["label"], TABLE["risk_a"], **options)
