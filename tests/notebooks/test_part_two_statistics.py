"""The statistics that lessons 08 to 10 write out, taken from their own cells."""

import ast
import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score
from statsmodels.stats.proportion import samplesize_confint_proportion

from coursekit.exercises.registry import find
from helpers import (
    Interval,
    auc_ci,
    brier_ci,
    calibration_fit,
    confusion_counts,
    data_path,
    load_biopsies,
    simulate_patients,
)

from .lesson_functions import Lesson, statements

GAPS = np.array([3, -1, 2, 5, 0, 1, 4, -2, 3, 2, 1, 6]) / 100


@pytest.fixture(scope="module")
def comparing():
    return Lesson("08_comparing_models")


@pytest.fixture(scope="module")
def design():
    return Lesson("10_design_and_reporting", THRESHOLD=0.2)


@pytest.fixture(scope="module")
def asah():
    table = pd.read_csv(data_path("aSAH.csv"))
    return table.assign(poor=(table["outcome"] == "Poor").astype(int))


@pytest.mark.parametrize("marker", ["wfns", "s100b", "ndka"])
def test_the_quick_auc_matches_scikit_learn_with_ties(comparing, asah, marker):
    y_true, y_score = asah["poor"].to_numpy(), asah[marker].to_numpy()
    expected = roc_auc_score(y_true, y_score)
    assert comparing.auc(y_true, y_score) == pytest.approx(expected)


# baycomp 1.0.3, whose posterior tail is the one-sided corrected p-value:
# 2 * min(baycomp.two_on_single(np.zeros(12), GAPS, runs=12 // k))
@pytest.mark.parametrize(
    ("k", "expected"),
    [(12, 0.0686338552), (6, 0.1418103127), (4, 0.2185066463), (2, 0.4354579350)],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_the_corrected_t_test_matches_baycomp(comparing, k, expected, sign):
    assert comparing.corrected_t_test(sign * GAPS, k) == pytest.approx(expected)


def test_without_its_extra_term_it_is_the_ordinary_t_test(comparing):
    expected = stats.ttest_1samp(GAPS, 0).pvalue
    assert comparing.corrected_t_test(GAPS, math.inf) == pytest.approx(expected)


def test_procedures_that_always_tie_give_p_of_one(comparing):
    assert comparing.corrected_t_test(np.zeros(10), 5) == 1


@pytest.mark.parametrize("sensitivity", [0.5, 0.8, 0.82, 0.99])
@pytest.mark.parametrize("margin", [0.025, 0.05, 0.1])
def test_positives_needed_matches_statsmodels(design, sensitivity, margin):
    expected = math.ceil(samplesize_confint_proportion(sensitivity, margin))
    assert design.positives_needed(sensitivity, margin) == expected


def test_the_specificity_exercise_matches_statsmodels():
    negatives = samplesize_confint_proportion(0.9, 0.05)
    exec(find("10-specificity").code, shown := {"math": math})
    assert shown["patients_needed"](0.9, 0.05, 0.27) == math.ceil(negatives / 0.73)


# pmvalsampsize 0.2.1, the row "Criteria 3 - C statistic" of pmvalsampsize(type="b",
# cstatistic=auc, prevalence=prevalence, cstatciwidth=2 * margin, lpnormal=(-1.5, 1.5))
@pytest.mark.parametrize(
    ("auc", "margin", "prevalence", "expected"),
    [(0.8, 0.05, 0.018, 4252), (0.85, 0.05, 0.27, 295), (0.7, 0.03, 0.5, 1154)],
)
def test_patients_for_auc_matches_pmvalsampsize(
    design, auc, margin, prevalence, expected
):
    assert design.patients_for_auc(auc, margin, prevalence) == expected


def test_the_subgroups_are_compared_by_the_unpaired_test_of_proc(design, asah):
    # pROC 1.19.1: roc.test(paired = FALSE) on s100b by gender gives D = 0.50188.
    patients = asah.assign(
        dense=asah["gender"] == "Female", malignant=asah["poor"], risk=asah["s100b"]
    )
    with pytest.warns(UserWarning):  # about 20 positives in each group
        found = design.compare_densities(patients)
    assert found.statistic == pytest.approx(0.50188, abs=1e-5)


def test_the_margin_is_half_the_width(design):
    assert design.margin_of(Interval(0.8, 0.5, 0.9, "", 0.95)) == pytest.approx(0.2)


@pytest.mark.parametrize(("n", "external"), [(912, False), (1893, True)])
def test_the_paragraph_names_the_methods_that_are_used(design, n, external):
    patients = simulate_patients(n, external=external, random_state=0)
    y, risk = patients["malignant"], patients["true_risk"]
    subgroups = design.by_density(patients.assign(risk=risk)).values()
    assert {ci.method for ci in [auc_ci(y, risk), *subgroups]} == {
        "delong-logit+newcombe"
    }
    scores = confusion_counts(y, risk >= 0.2).intervals(random_state=0)
    proportions = scores.loc[["sensitivity", "specificity", "ppv", "npv"]]
    assert set(proportions["method"]) == {"wilson"}
    assert calibration_fit(y, risk).slope.method == "robust"
    assert brier_ci(y, risk).method == "log"


def test_the_report_on_a_study_worked_by_hand(design):
    # Each half has TP 40, FN 10, FP 60 and TN 140.
    y = np.repeat([1, 1, 0, 0], [40, 10, 60, 140])
    risk = np.repeat([0.5, 0.1, 0.4, 0.1], [40, 10, 60, 140])
    half = pd.DataFrame({"malignant": y, "risk": risk})
    patients = pd.concat(
        [half.assign(dense=0), half.assign(dense=1)], ignore_index=True
    )
    found = {name: text.split()[0] for name, text in design.report(patients).items()}
    assert found["AUC"] == "0.87"  # 0.8 + 0.2 * 0.7 / 2
    assert found["ppv"] == "0.40"
    assert found["Brier score"] == "0.116"  # (10 + 8.1 + 9.6 + 1.4) / 250
    assert found["baseline"] == "0.160"
    assert found["net benefit"] == "0.100"  # (40 - 60 / 4) / 250
    assert found["treat all"].lstrip("-") == "0.000"


@pytest.fixture(scope="module")
def calibration():
    X, y = load_biopsies()
    grades = X[["Cl.thickness", "Mitoses"]].to_numpy()
    return Lesson("09_calibration_and_utility", X_two=grades, y_all=y.to_numpy())


def test_seed_zero_gives_the_predictions_file(calibration):
    table = pd.read_csv(data_path("BreastCancer_predict.txt"), sep="\t")
    y, risk = table["y_true"] == "malignant", table["prediction_probability"]
    expected = roc_auc_score(y, risk), calibration_fit(y, risk).slope.estimate
    assert calibration.one_split(0) == pytest.approx(expected, abs=0.002)


def test_the_file_is_unusual_among_seeds_that_the_lesson_does_not_use(calibration):
    aucs, slopes = np.transpose([calibration.one_split(s) for s in range(200, 240)])
    assert np.median(slopes) == pytest.approx(1, abs=0.15)
    assert np.mean(slopes < 1.48) >= 0.9
    assert np.mean(aucs < 0.952) >= 0.9


def test_rebalancing_raises_the_risks_and_not_the_auc_for_a_rarer_disease(calibration):
    calibration.rng = rng = np.random.default_rng(1)
    y = rng.binomial(1, 0.03, size=20_000)
    X = rng.normal(size=(20_000, 3)) + 0.6 * y[:, None]
    models = calibration.rebalanced_models(X[:10_000], y[:10_000])
    risks = [model.predict_proba(X[10_000:])[:, 1] for model in models.values()]
    aucs = [roc_auc_score(y[10_000:], risk) for risk in risks]
    assert risks[0].mean() == pytest.approx(0.03, abs=0.01)
    assert min(risk.mean() for risk in risks[1:]) > 0.3
    assert max(aucs[1:]) < aucs[0] + 0.01


@pytest.mark.parametrize(
    "name",
    [
        "07_leakage",
        "08_comparing_models",
        "09_calibration_and_utility",
        "10_design_and_reporting",
    ],
)
def test_a_later_sitting_repeats_each_function_unchanged(name):
    functions = [n for n in statements(name) if isinstance(n, ast.FunctionDef)]
    names = {function.name for function in functions}
    assert len(functions) > len(names)
    assert len({ast.dump(function) for function in functions}) == len(names)
