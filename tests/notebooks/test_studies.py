"""The conclusions of lessons 08 and 11 to 13, from their own cells with other seeds."""

import ast
import json
import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score, roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score

from helpers import censoring_weights, data_path, load_cohorts
from tests.paths import FIXTURES, NOTEBOOKS

FROM_R = json.loads((FIXTURES / "censoring.json").read_text(encoding="utf-8"))


def run(lesson, cell_ids, seed=1, changes=None, scope=None):
    """Run some cells of a lesson. `shown` in the result holds each cell's value."""
    [path] = NOTEBOOKS.glob(f"{lesson}_*.ipynb")
    sources = {cell.id: cell.source for cell in nbformat.read(path, as_version=4).cells}
    scope, unused = scope or {"shown": {}}, set(changes or {})
    for cell_id in cell_ids.split():
        code = re.sub(
            r"(default_rng\(|random_state=)0", rf"\g<1>{seed}", sources[cell_id]
        )
        code = code.replace("from tqdm.auto import tqdm", "tqdm = lambda x, **_: x")
        for old, new in (changes or {}).items():
            if old in code:
                code = code.replace(old, new)
                unused.discard(old)
        body = ast.parse(code).body
        last = ast.unparse(body.pop()) if isinstance(body[-1], ast.Expr) else "None"
        exec(ast.unparse(ast.Module(body, [])), scope)
        scope["shown"][cell_id] = eval(last, scope)
    assert not unused, "the lesson no longer has this code"
    return scope


def test_khan_has_the_copies_and_classes_that_its_readme_states():
    khan = pd.read_csv(data_path("Khan.csv"))
    correlation = np.triu(np.corrcoef(khan.iloc[:, 2:]), k=1)
    assert np.argwhere(correlation > 0.91).tolist() == [[4, 7], [19, 78]]
    assert khan.shape == (83, 2310)
    sizes = khan["tumour"].value_counts().to_dict()
    assert sizes == {"BL": 11, "EWS": 29, "NB": 18, "RMS": 25}


def test_only_the_43_late_deaths_are_censored():
    bank, women = pd.read_csv(data_path("rotterdam.csv")), load_cohorts()[0]
    assert (bank[["recur", "death"]].max(axis=1) - women["event"]).sum() == 43


def test_with_more_patients_and_fewer_visits_only_the_interval_by_patient_holds():
    changes = {"n_patients), 6": "n_patients), 4", "(100, rho)": "(150, rho)"}
    changes |= {"[0, 0.3, 0.6, 0.9]": "[0.8]", "200_000": "20_000"}
    coverage = run(11, "setup-1 simulate-visits truth-run coverage-run", 1, changes)
    assert coverage["coverage"].loc[0.8, "by row"] < 0.8
    assert coverage["coverage"].loc[0.8, "by patient"] > 0.9


def test_the_quick_tools_agree_with_scikit_learn():
    from sklearn.linear_model import LinearRegression

    scope = run(11, "setup-2 quick-auc-function quick-tools quick-population")
    X, y = scope["draw"](90)
    expected = LinearRegression().fit(X[:60], y[:60]).predict(X)
    assert scope["linear_score"](X[:60], y[:60], X) == pytest.approx(expected)
    tied = expected.round(1)
    assert scope["auc"](y, tied) == pytest.approx(roc_auc_score(y, tied))


def test_the_table_of_predictions_gives_the_fold_aucs_of_scikit_learn():
    scope = run(11, "setup-2 rebuild-2 out-of-fold repeats-run quick-auc-function")
    cv = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=1)
    expected = cross_val_score(
        scope["model"], scope["X"], scope["y"], cv=cv, scoring="roc_auc"
    )
    assert scope["fold_aucs"](scope["table"]) == pytest.approx(expected)


def test_with_many_genes_only_cv_auc_ci_holds_the_truth():
    cells = "setup-2 out-of-fold quick-auc-function candidates-function genes-functions"
    covered = pd.DataFrame(run(11, f"{cells} judge")["covered"]).mean()
    assert covered.pop("cv_auc_ci") > 0.9
    assert covered.max() < 0.87


def test_with_many_genes_only_compare_cv_auc_rarely_finds_a_false_difference():
    cells = "08-set-up-3 08-set-up-3-data cell-070 cell-072 08-out-of-fold"
    scope = run("08", f"{cells} 08-genes-functions cell-075 cell-076")
    false = (scope["p_null"] < 0.05).mean()
    assert false.pop("compare_cv_auc") < 0.1 < false.min()


def test_the_optimism_bootstrap_removes_most_bias_unless_the_model_memorises():
    cells = "setup-2 rebuild-2 out-of-fold quick-auc-function quick-tools"
    cells += " quick-population optimism-function optimism-simulated memory-run"
    scope = run(11, cells)
    bias = scope["errors"].mean()
    assert abs(bias["corrected"]) < bias["apparent"] / 2
    # It recalls the 63.2% of the patients that it has seen, and guesses the rest.
    expected = 0.632 + 0.368 / 2
    assert scope["shown"]["memory-run"]["corrected"] == pytest.approx(
        expected, abs=0.04
    )


def test_selecting_genes_first_finds_a_pattern_in_shuffled_labels():
    cells = "setup-2 rebuild-2 both-ways shuffle-run"
    scope = run(12, cells, 1, {"range(15)": "range(6)", "range(5)": "range(1)"})
    before, inside = scope["shuffled"].mean()
    assert before > 0.38 and inside == pytest.approx(0.25, abs=0.08)
    assert scope["real"].min(axis=None) > 0.9


def test_the_frozen_model_has_the_results_of_r():
    scope = run(13, "setup-3 rebuild-3 report-scores")
    for name, expected in FROM_R.items():
        found = scope["scores"](scope[name])
        assert found["Observed risk"] == pytest.approx(expected["kaplan_meier"])
        assert found["AUC"] == pytest.approx(expected["auc"], abs=0.001)
        # R's model has no penalty, and its risks are not rounded.
        ratio = expected["kaplan_meier"] / expected["mean_risk"]
        assert found["O/E ratio"] == pytest.approx(ratio, abs=0.002)
        assert found["Calibration slope"] == pytest.approx(expected["slope"], abs=0.01)


def test_the_weights_by_hand_are_those_of_the_library_with_ties():
    rng = np.random.default_rng(1)
    years, event = rng.integers(1, 9, 60), rng.integers(0, 2, 60)
    by_hand = run(13, "setup-1 weights-hand")["pass_on"](years, event, 5)
    assert by_hand == pytest.approx(censoring_weights(years, event, 5))


def test_weights_recover_a_rarer_outcome_unless_censoring_is_informative():
    changes = {"exponential(7": "exponential(25", "range(100)": "range(25)"}
    cells = "setup-1 judge-simulate judge-function judge-run informative-run"
    shown = run(13, cells, 1, changes)["shown"]
    error = shown["judge-run"] - shown["judge-run"].loc["truth"]
    assert error.loc["weighted"].abs().max() < 0.015
    assert error.loc["counted as no", "risk"] < -0.03
    assert error.loc["dropped", "risk"] > 0.08
    risk = shown["informative-run"]["risk"]
    assert risk["weighted"] < risk["truth"] - 0.02


def test_the_nri_rewards_noise_that_lowers_the_auc():
    scope = run(13, "setup-3 rebuild-3 nri-function marker-function")
    gain, nri = np.mean(
        [scope["added_value"](scope["noise"]) for _ in range(20)], axis=0
    )
    assert gain < 0 < nri


def test_hosmer_lemeshow_rejects_true_risks_in_one_study_of_twenty():
    scope = run(13, "setup-3 hosmer-function")
    rng, risk = np.random.default_rng(1), np.linspace(0.2, 0.8, 500)
    p = [scope["hosmer_lemeshow"](rng.random(500) < risk, risk) for _ in range(2000)]
    assert np.mean(np.array(p) < 0.05) == pytest.approx(0.05, abs=0.015)


@pytest.fixture(scope="module")
def validation():
    cells = "setup-2 rebuild-2 freeze-fit freeze-print validate-function"
    return run(13, f"{cells} link-run regroup-run decision-function")


def test_the_hazard_ratio_of_censoring_is_that_of_r(validation):
    # From survival::coxph with Breslow's ties, on the model's printed coefficients.
    found = [validation[name] for name in ["ratio", "low", "high"]]
    assert found == pytest.approx([1.2305, 1.0133, 1.4942], abs=0.002)


def test_the_weighted_net_benefit_is_the_published_one(validation):
    # The code of McLernon et al. (2023) prints 0.3615 for its model and for treat-all.
    germany, benefit = validation["germany"], validation["weighted_benefit"]
    for treated in [germany["risk"] >= 0.23, True]:
        assert benefit(germany, treated, 0.23) == pytest.approx(0.3615, abs=0.0001)


def test_the_answer_of_lesson_13_holds_with_another_seed(validation):
    cells = "setup-3 rebuild-3 bootstrap-function answer-run"
    gains = run(13, cells)["shown"]["answer-run"]
    assert gains.loc[0.23].tolist() == [0, 0, 0]
    assert gains.loc[0.4, "low"] < 0 < gains.loc[[0.5, 0.6], "low"].min()
    # Treating none is the better simple strategy at 0.6, so the gain is the benefit.
    germany, benefit = validation["germany"], validation["weighted_benefit"]
    expected = benefit(germany, germany["risk"] >= 0.6, 0.6)
    assert gains.loc[0.6, "estimate"] == pytest.approx(expected, abs=0.005)


def test_the_split_of_lesson_12_is_a_typical_one():
    cells = "setup-1 load train model predict"
    scope = run(12, cells) | {"cohen_kappa_score": cohen_kappa_score}
    shown = cohen_kappa_score(scope["y"], scope["y_pred"])
    scope = run(12, "kappa-seeds-run", 1, {"range(20)": "range(20, 40)"}, scope)
    assert shown == pytest.approx(np.mean(scope["repeated"]), abs=0.03)
