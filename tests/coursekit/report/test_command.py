"""The command goes from a file to a saved report, and its advice leads somewhere."""

import json
import re
import shlex
import subprocess
import sys

import pandas as pd
import pytest

from coursekit.cli import main
from helpers import data_path
from tests.paths import FIXTURES, ROOT

pytestmark = pytest.mark.usefixtures("quick_figures")
MISREAD = FIXTURES / "misread_files"
MADE_UP = (
    "id,结果,hb,age\n1,a,140,3\n2,a,135,9\n3,a,,4\n4,a,110,5\n5,b,110,7\n6,b,95,8\n"
)


def report(*arguments):
    return main(["report", *map(str, arguments)])


def metrics_of(folder, *arguments):
    assert report(*arguments, "--out", folder) == 0
    return json.loads((folder / "metrics.json").read_bytes())


def aucs(metrics):
    return [round(model["auc"]["estimate"], 4) for model in metrics["models"]]


def test_the_command_needs_no_options_for_the_courses_file(tmp_path, capsys):
    assert report(data_path("BreastCancer_predict.txt"), "--out", tmp_path) == 0
    out, err = capsys.readouterr()
    assert "350 samples" in out and "report.html" in out and not err
    html = (tmp_path / "report.html").read_text("utf-8")
    for part in [
        "BreastCancer_predict.txt",
        "prediction_probability",
        "--no-probabilities",
        "ROC curve",
        "Precision-recall curve",
        "Scores by class",
        "Confusion matrix",
        "Calibration plot",
        "Decision curve",
        "Results paragraph",
        "Methods paragraph",
        "Net benefit",
    ]:
        assert part in html
    assert str(data_path("aSAH.csv").parent) not in html


def test_every_option_reaches_the_report(tmp_path, capsys):
    source = tmp_path / "made up.csv"
    source.write_text(MADE_UP, "utf-8")
    options = (
        "--label 结果 --score hb --score age --pos-label b --drop-missing --seed 7 "
        "--threshold 110 --prevalence 0.1 --lower-is-positive --no-probabilities "
        "--confidence-level 0.9"
    )
    assert report(source, "--out", tmp_path, *options.split()) == 0
    assert "use --lower-is-positive hb instead" in capsys.readouterr().out
    metrics = json.loads((tmp_path / "metrics.json").read_text("ascii"))
    data, (hb, age) = metrics["data"], metrics["models"]
    assert (data["file"], data["label_column"]) == ("made up.csv", "结果")
    assert (data["pos_label"], data["n"], data["n_dropped"]) == ("b", 5, 1)
    assert "1 row was excluded" in metrics["paragraph"]
    assert "not taken as probabilities" in " ".join(metrics["assumptions"])
    assert metrics["settings"] == {
        "confidence_level": 0.9,
        "n_resamples": 2000,
        "seed": 7,
    }
    assert hb["counts"] == {"tp": 2, "fp": 1, "fn": 0, "tn": 2}
    assert (age["name"], age["at_prevalence"]["prevalence"]) == ("age", 0.1)


@pytest.mark.parametrize(
    "option",
    [
        "--prevalence=5",
        "--confidence-level=95",
        "--seed=-1",
        "--threshold=nan",
        "--probabilities",
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(tmp_path, capsys, option):
    source, out = tmp_path / "scores.csv", tmp_path / "out"
    source.write_text("label,score\n0,1.5\n0,2.5\n1,3.5\n")
    assert report(source, "--out", out, option) == 1
    assert option.split("=")[0] in capsys.readouterr().err
    assert not out.exists()


def test_the_commands_module_imports_no_scientific_library():
    code = (
        "import sys, coursekit.report.command\n"
        "assert not {'numpy', 'pandas', 'matplotlib', 'jinja2'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)


def test_a_tilde_that_names_no_home_is_no_traceback(tmp_path, capsys):
    assert report("~$book.xlsx", "--out", tmp_path) == 1
    assert "~$book.xlsx" in capsys.readouterr().err


@pytest.mark.parametrize("option", ["--threshold=0,5", "--prevalence=1%"])
def test_a_number_in_another_notation_gets_advice(tmp_path, capsys, option):
    with pytest.raises(SystemExit):
        report("scores.csv", "--out", tmp_path, option)
    assert "not a plain number" in capsys.readouterr().err


RIGHT, HARD, SMALL = [(80, 0.8952)], [(80, 0.8490)], [(20, 0.62)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("call_named_label.csv --label Churn", RIGHT),
        (
            "call_named_label_words.csv --label Churn --score Score "
            "--confidence-of Label",
            RIGHT,
        ),
        ("confidence_in_call.csv --confidence-of prediction_label", RIGHT),
        ("weka.txt --pos-label 2:sick --confidence-of predicted", RIGHT),
        ("feature_called_score.csv --score prediction", HARD),
        ("cohorts.csv --by cohort", [(160, 0.9985), *RIGHT]),
        ("models_stacked.csv --by model_id", [*RIGHT, (80, 0.5560), (80, 0.4440)]),
        ("caret_all_tunings.csv --where mtry=2 --ignore Resample", RIGHT),
        ("patient_repeats.csv --cluster Patient", RIGHT),
        ("multiclass.csv --pos-label tumour_a --one-vs-rest", RIGHT),
        (
            "variants_with_vus.csv --where CLASS=Benign,Pathogenic "
            "--pos-label Pathogenic",
            RIGHT,
        ),
        ("caret_final.csv --ignore Resample", RIGHT),
        ("clam.csv", RIGHT),
        ("class_named_columns.csv --pos-label Class1", RIGHT),
        ("h2o_no_yes.csv", [(80, 0.8942)]),
        ("text_calls.csv --pos-label infected", HARD),
        ("tensor_cells.csv", RIGHT),
        ("long_text_first.csv", SMALL),
        ("multiline_cell.csv", SMALL),
        ("empty_formatted_cell.xlsx", SMALL),
    ],
)
def test_files_from_other_tools_give_their_right_results(tmp_path, line, expected):
    name, *options = line.split()
    metrics = metrics_of(tmp_path, MISREAD / name, *options)
    parts = metrics.get("subsets", [metrics])
    assert [(part["data"]["n"], *aucs(part)) for part in parts] == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("call_named_label.csv", "'Churn', 'Label'"),
        ("call_named_label_words.csv", "'Churn', 'Label'"),
        ("confidence_in_call.csv", "--confidence-of"),
        ("feature_called_score.csv", "'Quality Score', 'prediction'"),
        ("multiclass.csv", "three classes"),
        ("variants_with_vus.csv --pos-label Pathogenic", "'VUS' (200)"),
        ("empty_label_column.csv", "'label' is empty"),
        ("clam.csv --threshold-from x", "needs --by"),
        ("cohorts.csv --by cohort --threshold-from x", "“Training cohort”"),
        ("cohorts.csv --threshold other=1", "the choices are “prob”"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, capsys, line, cause):
    name, *options = line.split()
    assert report(MISREAD / name, "--out", tmp_path / "out", *options) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.fixture
def markers(tmp_path):
    asah = pd.read_csv(data_path("aSAH.csv"))
    asah["falls, a=b"] = 5 - asah["wfns"]
    asah.to_csv(tmp_path / "markers.csv", index=False)
    scores = ["--score=s100b", "--score=falls, a=b", "--score=ndka"]
    return [tmp_path / "markers.csv", "--pos-label=Poor", *scores]


def test_the_advice_for_one_falling_marker_leaves_the_others_alone(tmp_path, markers):
    warning = metrics_of(tmp_path, *markers)["warnings"][0]
    advice = shlex.split(re.search(r"use (--.*?)\. Check", warning["message"])[1])
    mended = metrics_of(tmp_path, *markers, *advice)
    assert aucs(mended) == [0.7314, 0.8237, 0.6120]  # pROC
    assert mended["warnings"] == []


def test_thresholds_by_name_and_for_the_rest(tmp_path, markers):
    metrics = metrics_of(
        tmp_path, *markers, "--threshold=falls, a=b=2", "--threshold=9"
    )
    assert [model["threshold"]["value"] for model in metrics["models"]] == [9, 2, 9]


def test_the_file_may_follow_lower_is_positive(tmp_path, markers, capsys):
    metrics = metrics_of(tmp_path, "--lower-is-positive", *markers)
    assert [model["lower_is_positive"] for model in metrics["models"]] == [True] * 3
    with pytest.raises(SystemExit, match="2"):
        report("--out", tmp_path, "--lower-is-positive")
    assert "required: FILE" in capsys.readouterr().err


def test_threshold_from_and_auc_method_reach_the_report(tmp_path, markers):
    options = "--by", "gender", "--threshold-from", "female", "--auc-method", "delong"
    metrics = metrics_of(tmp_path, *markers, *options)
    assert metrics["threshold_from"] == "Female"
    assert metrics["models"][0]["threshold"]["source"] == "transferred"
    assert metrics["models"][0]["auc"]["method"] == "delong"


def test_stacked_models_are_neither_pooled_nor_tested_as_independent(tmp_path):
    metrics = metrics_of(tmp_path, MISREAD / "models_stacked.csv", "--by", "model_id")
    assert metrics["models"] == metrics["subset_comparisons"] == metrics["pooled"] == []
    assert "not tested against each other" in metrics["assumptions"][-1]
    (low,) = (w for w in metrics["warnings"] if w["code"] == "auc_below_half")
    assert low["subset"] == "3" and "--lower-is-positive" not in low["message"]
