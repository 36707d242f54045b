"""Cross-validated predictions. Expected values come from scikit-learn, fold by fold."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import brier_score_loss, roc_auc_score
from sklearn.model_selection import StratifiedShuffleSplit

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


def test_one_repeat_is_told_to_run_more():
    one = TABLE[TABLE["repeat"] == TABLE["repeat"].min()]
    for rows, is_told in (one, True), (TABLE, False):
        summary = evaluate(rows["label"], rows["risk_a"], **design(rows)).summary()
        assert ("Three or more repeats" in " ".join(summary.split())) == is_told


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


def saved(table, folder):
    table.to_csv(folder / "cv.csv", index=False)
    return folder / "cv.csv"


@pytest.mark.parametrize("last_id", [20, 1000])  # the first gives a warning of few
def test_rows_without_ids_are_never_counted_as_patients(last_id, report):
    table = TABLE[TABLE["patient_id"].rank(method="dense") <= last_id]
    folds = table.groupby(["repeat", "label"]).cumcount() % 2
    rows = table["label"], table["risk_a"]
    unnamed = evaluate(*rows, folds=folds, repeats=table["repeat"])
    assert f"cross-validation of {min(last_id, 90)} samples" in unnamed.paragraph
    texts = unnamed.summary(), unnamed._repr_html_(), str(unnamed.metrics)
    assert not re.search(r"\d patient", " ".join(texts))
    assert "Patients" not in unnamed.table
    assert "give their ids with groups=" in unnamed.summary()
    assert "give their ids" not in report.summary()


@pytest.mark.parametrize("name", ["rowIndex", "sample_id"])
def test_the_ids_of_samples_count_patients_only_if_the_user_says_so(name, tmp_path):
    path = saved(TABLE.rename(columns={"patient_id": name}), tmp_path)
    report = evaluate(read_predictions(path, score="risk_a"))
    assert not re.search(r"\d patient", report._repr_html_() + report.paragraph)
    assert "give their ids" in report.summary() and "Patients" not in report.table
    stated = evaluate(read_predictions(path, score="risk_a", cluster=name))
    assert "cross-validation of 90 patients" in stated.paragraph


@pytest.mark.parametrize("factor", [0.2, 0.85, 1])
@pytest.mark.parametrize("threshold", [0.01, 0.5, 0.99])
def test_a_number_without_an_interval_is_described_and_not_judged(factor, threshold):
    risks = factor * TABLE["risk_b"]
    report = evaluate(TABLE["label"], risks, threshold=threshold, **design(TABLE))
    said = " ".join(report.metrics["conclusions"])
    assert f"The mean predicted risk, {risks.mean():.1%}," in said
    assert not re.search("too (high|low|extreme|moderate)|Brier|treating", said)
    assert 'class="concern"' not in report._repr_html_()


def test_no_warning_speaks_of_an_interval_or_a_figure_that_is_not_there():
    table = TABLE[TABLE["patient_id"].rank(method="dense") <= 24]
    table = table.assign(fold=table.groupby(["repeat", "label"]).cumcount() % 2)
    scores = np.r_[np.inf, table["risk_a"][1:]]
    found = evaluate(table["label"], scores, threshold=0.5, **design(table)).metrics
    about_intervals = [w for w in found["warnings"] if "interval" in w["message"]]
    assert [each["code"] for each in about_intervals] == ["few_for_cv"]
    assert "the histogram" not in str(found["warnings"])


@pytest.mark.parametrize("name", ["repeat", "rep", "重复"])
def test_a_column_of_the_design_is_no_candidate_for_the_score(name, tmp_path):
    table = TABLE.rename(columns={"repeat": name, "risk_a": "logistic"})
    table["cohort"] = table["patient_id"].rank(method="dense").astype(int) % 3 + 1
    table["donor"] = pd.factorize(table["patient_id"])[0]
    columns = [name, "fold", "cohort", "donor", "label", "logistic"]
    read = read_predictions(saved(table[columns], tmp_path))
    assert read.score_columns == ("logistic",) and read.jobs["repeats"] == (name,)
    path = saved(table[[name, "fold", "label", "logistic"]], tmp_path)
    assert read_predictions(path, where={name: 2}).score_columns == ("logistic",)


def test_without_folds_a_count_of_repeats_may_be_the_score(tmp_path):
    table = TABLE[["label", "risk_a"]].rename(columns={"risk_a": "marker"})
    table["repeats"] = 10 + np.arange(len(table)) % 37  # of a trinucleotide
    with pytest.raises(ValueError, match="scores: 'marker', 'repeats'"):
        read_predictions(saved(table, tmp_path))


def test_one_sample_in_five_repeats_is_counted_as_five_predictions(tmp_path):
    first, second = TABLE.loc[TABLE["label"] == 1, "patient_id"].unique()[:2]
    risks = TABLE["risk_a"].mask(TABLE["patient_id"] == first, 0)
    table = TABLE.assign(risk_a=risks.mask(TABLE["patient_id"] == second))
    read = read_predictions(saved(table, tmp_path), score="risk_a", drop_missing=True)
    report = evaluate(read)
    assert "leave out 5 prediction(s)" in report.summary()
    assert "5 rows were excluded" in report.paragraph
    assert "Each such row is one prediction" in report.paragraph


def test_overlapping_test_sets_are_refused_with_their_own_reason(tmp_path):
    once = TABLE.loc[TABLE["repeat"] == 1, ["patient_id", "label", "risk_a"]]
    splits = StratifiedShuffleSplit(8, test_size=0.3, random_state=0)
    table = pd.concat(
        once.iloc[test].assign(Resample=f"Resample{number:02}")
        for number, (_, test) in enumerate(splits.split(once, once["label"]), 1)
    )
    with pytest.raises(ValueError, match=r"random splits.*repeatedcv") as error:
        evaluate(read_predictions(saved(table, tmp_path)))
    assert "so a model was tested" not in str(error.value)
