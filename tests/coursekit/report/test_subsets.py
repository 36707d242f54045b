"""Cohorts and subgroups. Expected values come from pROC and scikit-learn."""

import ast
import re
from html import unescape

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from helpers import data_path, evaluate, read_predictions
from tests.paths import FIXTURES

ASAH = pd.read_csv(data_path("aSAH.csv"))
POOR, FEMALE = ASAH["outcome"] == "Poor", ASAH["gender"] == "Female"
MARKERS = ASAH[["s100b", "wfns"]]
COHORTS = np.resize(["training", "internal", "external"], len(ASAH))


def report_of(scores=MARKERS, **options):
    return evaluate(POOR, scores, n_resamples=50, **options)


def warnings_of(report, code):
    return [each for each in report.metrics["warnings"] if each["code"] == code]


def test_each_subset_equals_a_report_on_its_rows_alone():
    metrics = report_of(by=ASAH["gender"]).metrics
    # Men's s100b lies below 1, but only all rows together say if a score is a risk.
    options = {"probabilities": False, "n_resamples": 50}
    for subset, value in zip(metrics["subsets"], ["Female", "Male"], strict=True):
        rows = ASAH["gender"] == value
        alone = evaluate(POOR[rows], MARKERS[rows], **options).metrics
        assert (subset["column"], subset["value"]) == ("gender", value)
        for key in "data", "models", "comparisons", "warnings":
            assert subset[key] == alone[key]
    assert metrics["models"] == metrics["comparisons"] == metrics["pooled"] == []


def test_independent_subsets_get_procs_unpaired_test():
    tests = report_of(by=ASAH["gender"]).metrics["subset_comparisons"]
    assert [(t["model"], t["a"], t["b"]) for t in tests] == [
        ("s100b", "Female", "Male"),
        ("wfns", "Female", "Male"),
    ]
    # roc.test(method = "delong", paired = FALSE), then Holm's rule for two.
    assert [t["statistic"] for t in tests] == pytest.approx([-0.5018808, -1.2772344])
    assert [t["pvalue"] for t in tests] == pytest.approx([0.6167878, 0.2043097])
    assert [t["pvalue_holm"] for t in tests] == pytest.approx([0.6167878, 0.4086194])


def test_a_threshold_is_chosen_in_one_subset_and_applied_to_the_other():
    report = report_of(by=ASAH["gender"], threshold_from="Female")
    women, men = (subset["models"][1] for subset in report.metrics["subsets"])
    # pROC's best in women is wfns > 1.5. In all patients it is wfns > 3.5.
    assert women["threshold"] == {"value": 2, "source": "youden"}
    assert men["threshold"] == {"value": 2, "source": "transferred"}
    assert men["counts"]["tp"] == np.sum(ASAH["wfns"][POOR & ~FEMALE] >= 2)
    assert women["optimism_corrected"] and men["optimism_corrected"] is None
    assert report.metrics["pooled"] == ["Male"]
    assert "maximised in “Female”" in report.paragraph


def test_a_transferred_threshold_replaces_the_default_but_not_a_given_one():
    risks = {"a": ASAH["wfns"] / 10, "b": ASAH["wfns"] / 10}
    options = {
        "by": ASAH["gender"],
        "threshold_from": "Female",
        "threshold": {"b": 0.4},
    }
    models = report_of(risks, **options).metrics["subsets"][1]["models"]
    assert [model["threshold"]["value"] for model in models] == [0.2, 0.4]


def test_the_advice_against_a_threshold_for_each_cohort_mends_it():
    (warning,) = warnings_of(report_of(by=COHORTS), "threshold_per_subset")
    value = ast.literal_eval(re.search("threshold_from=('.*')", warning["message"])[1])
    mended = report_of(by=COHORTS, threshold_from=value)
    assert value == "training" and not warnings_of(mended, "threshold_per_subset")
    assert mended.table.groupby("Model")["Threshold"].nunique().tolist() == [1, 1]


def everything_written(report, folder):
    report.save(folder)
    book = pd.read_excel(folder / "results_table.xlsx", None, engine="openpyxl")
    names = "report.html", "metrics.json", "results_table.csv"
    files = [(folder / name).read_text("utf-8") for name in names]
    files[1] = re.sub(r"\[[^][{}]*\]", "", files[1])  # curves pass through every value
    sheets = [
        sheet.to_string() for title, sheet in book.items() if title != "Net benefit"
    ]
    return " ".join([report.summary(), report._repr_html_(), *files, *sheets])


@pytest.mark.usefixtures("quick_figures")
def test_a_score_that_only_tells_hospitals_apart_gets_no_credit(tmp_path):
    rng = np.random.default_rng(0)
    rate = np.repeat([0.1, 0.35, 0.6], 200)
    y, scores = rng.random(600) < rate, rate + rng.normal(0, 0.01, 600)
    report = evaluate(y, scores, by=np.repeat(["a", "b", "c"], 200), n_resamples=50)
    pooled = roc_auc_score(y, scores)
    text = everything_written(report, tmp_path)
    assert (
        pooled > 0.7 and f"{pooled:.3f} (" not in text and str(pooled)[:7] not in text
    )
    assert f"{roc_auc_score(y[:200], scores[:200]):.3f} (" in text
    assert report.metrics["conclusions"][0].startswith(
        "These data do not show that the scores do better than chance (all subsets)."
    )


@pytest.mark.usefixtures("quick_figures")
def test_the_test_set_is_the_result_and_the_training_set_is_set_aside(tmp_path):
    report = evaluate(read_predictions(FIXTURES / "designs" / "train_test.csv"))
    metrics = report.metrics
    assert metrics["pooled"] == ["test"] and metrics["data"]["n"] == 120
    assert metrics["models"][0]["auc"]["estimate"] == pytest.approx(0.707, abs=5e-4)
    assert "The AUC is 0.707" in metrics["conclusions"][1]
    assert report.paragraph.index("0.707") < report.paragraph.index("0.9998")
    assert "0.965" not in everything_written(report, tmp_path)
    offer, page = "threshold_from='train'", re.sub("<.*?>", "", report._repr_html_())
    assert offer in report.summary() and offer in unescape(page)


def test_a_range_says_when_it_leaves_results_out():
    by = np.where(~POOR & (ASAH["age"] < 40), "young", COHORTS[::-1])
    by[by == "training"] = "other"
    text = report_of(by=by, threshold=2).paragraph
    assert re.search(
        r"Sensitivity was between \S+ and \S+ \(6 of 8 results\), and", text
    )
    assert re.search(r"specificity between \S+ and \S+%\. ", text)


def test_stacked_arrays_are_not_tested_as_independent():
    y, scores = np.tile(POOR, 2), np.r_[ASAH["s100b"], ASAH["wfns"]]
    options = {"by": np.repeat(["a", "b"], len(POOR)), "n_resamples": 50}
    stacked = evaluate(y, scores, **options).metrics
    assert stacked["subset_comparisons"] == []
    assert "give their ids with groups=" in stacked["assumptions"][-1]
    for other in {"groups": range(len(y))}, {"y_true": np.r_[POOR, POOR[::-1]]}:
        report = evaluate(**{"y_true": y, "y_score": scores, **options, **other})
        assert len(report.metrics["subset_comparisons"]) == 1


def test_training_rows_alone_are_a_serious_warning():
    report = report_of(by=["train"] * len(ASAH))
    assert report.metrics["models"] == [] and warnings_of(report, "only_training")
    assert report.paragraph.startswith("All rows seem to be training rows")


def test_a_warning_about_all_tests_is_not_put_down_to_some_subsets():
    report = report_of(by=ASAH["gender"])
    found = warnings_of(report, "comparison")
    assert [each.get("subset") for each in found] == [None, "Female", "Male"]
    assert report.summary().count(found[0]["message"]) == 1
    assert f"Warning: {found[0]['message']}" in report.summary()


def test_the_table_has_a_row_for_each_subset_and_model():
    table = report_of(by=ASAH["gender"], threshold=2).table
    assert table[["gender", "Model", "n", "Positives"]].to_numpy().tolist() == [
        ["Female", "s100b", 71, 21],
        ["Female", "wfns", 71, 21],
        ["Male", "s100b", 42, 20],
        ["Male", "wfns", 42, 20],
    ]
    aucs = table["AUC (95% CI)"].str.extract(r"(.*) \(0\.\d{3} to 0\.\d{3}\)")[0]
    assert aucs.tolist() == ["0.720", "0.779", "0.773", "0.876"]  # pROC
    assert "Note" not in table
    assert report_of(by=ASAH["gender"].rename("Model")).table.columns.is_unique


@pytest.mark.parametrize("groups", [None, np.arange(len(ASAH)) // 2])
@pytest.mark.parametrize("threshold", [None, 0.2])
def test_a_subgroup_with_one_class_is_undefined(threshold, groups):
    healthy = ~POOR & (ASAH["age"] < 40)
    by = np.where(healthy, "young", "others")
    report = report_of(ASAH["s100b"], by=by, threshold=threshold, groups=groups)
    (subset,) = (s for s in report.metrics["subsets"] if s["value"] == "young")
    (model,) = subset["models"]
    rates = {key: each["estimate"] for key, each in model["at_threshold"].items()}
    assert model["auc"]["estimate"] is rates["sensitivity"] is rates["ppv"] is None
    expected = threshold and pytest.approx(np.mean(ASAH["s100b"][healthy] < threshold))
    assert rates["specificity"] == expected
    assert subset["warnings"][0]["code"] == "one_class"
    assert report.metrics["subset_comparisons"] == []
    assert "In “young”, 0 of 21 samples" in report.paragraph
    assert not re.search(r"\bnan\b", report.summary() + report._repr_html_())


def test_cohorts_that_share_a_patient_are_not_tested_against_each_other():
    patients = np.arange(len(ASAH))
    patients[1] = 0  # in training and in internal
    report = report_of(ASAH["s100b"], by=COHORTS, groups=patients)
    tested = [(t["a"], t["b"]) for t in report.metrics["subset_comparisons"]]
    assert tested == [("training", "external"), ("internal", "external")]
    assert warnings_of(report, "shared_patients")
    assert "both for training and for testing" in report.paragraph
    assert report.metrics["conclusions"] == []
    patients[1], patients[2] = 1, 1  # in internal and in external
    report = report_of(ASAH["s100b"], by=COHORTS, groups=patients)
    assert report.metrics["pooled"] == [] and not warnings_of(report, "shared_patients")


def test_tests_between_subsets_allow_for_patients():
    copies = pd.concat([ASAH] * 3)
    y, options = copies["outcome"] == "Poor", {"by": copies["gender"], "threshold": 1}
    report = evaluate(y, copies["wfns"], groups=copies.index, n_resamples=50, **options)
    (test,) = report.metrics["subset_comparisons"]
    assert test["auc_difference"]["method"] == "unpaired obuchowski"
    assert test["statistic"] == pytest.approx(-1.2772344)  # pROC, on one copy


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": ["a", "b"]}, "by has 2 values"),
        ({"by": ["a", None] * 56 + ["a"]}, "missing"),
        ({"by": range(113)}, "at most 30 subsets"),
        ({"by": ASAH["gender"][::-1]}, "different order"),
        ({"threshold_from": "a"}, "needs by="),
        ({"by": COHORTS, "threshold_from": "test"}, "“training”, “internal” and"),
        ({"by": COHORTS, "threshold_from": "training", "threshold": 1}, "only one of"),
        ({"by": POOR, "threshold_from": True}, "only one class"),
    ],
)
def test_bad_subsets_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        report_of(**options)


def test_the_paragraph_counts_only_the_patients_that_it_describes():
    patient = np.repeat(np.arange(90), 2)
    cohort = np.repeat(["train", "north", "south"], [80, 60, 40])
    y = patient % 2
    score = y + np.random.default_rng(0).normal(size=len(y))
    report = evaluate(y, score, by=cohort, groups=patient, n_resamples=20)
    assert "The samples came from 50 patients" in report.paragraph
