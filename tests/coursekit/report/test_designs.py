"""Run the command, paste the one that it prints, and get the study's right result."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from coursekit.cli import main
from coursekit.text.options import shell_word
from tests.paths import FIXTURES, ROOT

pytestmark = pytest.mark.usefixtures("quick_figures")
DESIGNS = FIXTURES / "designs"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a line in a folder that has the files. Gives what it printed, and metrics."""
    shutil.copytree(DESIGNS, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run_line(line):
        status = main(shlex.split(line)[1:])
        out, err = capsys.readouterr()
        if status:
            assert status == 1 and not out and not (tmp_path / "out").exists()
            return err, None
        return out, json.loads((tmp_path / "out" / "metrics.json").read_bytes())

    return run_line


def command(arguments):
    return f"evalcourse report {arguments} --out out"


def advised(message):
    return message.splitlines()[-1].strip()


def aucs(metrics):
    parts = metrics.get("subsets") or [metrics]
    return [round(part["models"][0]["auc"]["estimate"], 3) for part in parts]


@pytest.mark.parametrize(
    ("arguments", "jobs", "expected", "patients"),
    [
        ("train_test.csv", "subsets from 'set'", [1, 0.707], [None, None]),
        (
            "abbreviated_cohorts.csv",
            "subsets from 'cohort'; patients from 'patient_id'",
            [0.837, 0.694, 0.740],
            [220, 110, 140],
        ),
    ],
)
def test_usual_names_need_no_option(run, arguments, jobs, expected, patients):
    out, metrics = run(command(arguments))
    assert jobs in out.splitlines()[0]
    assert aucs(metrics) == expected
    assert [part["data"]["n_patients"] for part in metrics["subsets"]] == patients
    assert [part["training"] for part in metrics["subsets"]][:2] == [True, False]
    assert "0.965" not in out + metrics["paragraph"]


def test_a_count_of_follow_up_visits_is_no_follow_up_time(run):
    table = pd.read_csv("abbreviated_cohorts.csv")
    table.columns = ["患者编号", "队列", "随访次数", "结局", "预测概率"]
    table.to_csv("visits.csv", index=False)
    _, metrics = run(command("visits.csv --by 队列 --cluster 患者编号"))
    assert aucs(metrics) == [0.837, 0.694, 0.740]


@pytest.mark.parametrize(
    ("name", "score"), [("prothrombin.csv", "score"), ("day_0.csv", "crp_day_0")]
)
def test_a_measurement_raises_no_question(run, name, score):
    table = pd.read_csv(name)
    expected = round(roc_auc_score(table["label"], table[score]), 3)
    assert aucs(run(command(name))[1]) == [expected]


def test_a_no_break_space_makes_no_new_patient(run):
    _, metrics = run(command("no_break_space.csv --cluster patient_id"))
    assert sum(part["data"]["n_patients"] for part in metrics["subsets"]) == 20


def answered(run, arguments, added, *said):
    message, metrics = run(command(arguments))
    assert metrics is None and all(words in message for words in said)
    assert message.count(added) == 2  # beside its question, and in the command
    assert advised(message).endswith(f"--out out {added}")
    return run(advised(message))[1]


def test_patients_under_an_unusual_name(run):
    metrics = answered(run, "hospital_number.csv", "--cluster hospital_number")
    assert [part["data"]["n_patients"] for part in metrics["subsets"]] == [
        220,
        110,
        140,
    ]
    assert min(test["pvalue_holm"] for test in metrics["subset_comparisons"]) > 0.05


def test_stacked_outcomes(run):
    metrics = answered(run, "stacked_outcomes.csv", "--by biomarker", "'gene_b'")
    assert aucs(metrics) == [0.457, 0.535, 0.520]
    assert metrics["subset_comparisons"] == []


def test_readers_are_not_pooled(run):
    arguments = "readers.csv --score rating --by treatment --cluster case"
    metrics = answered(run, arguments, "--where reader=1")
    parts = pd.read_csv("readers.csv").query("reader == 1").groupby("treatment")
    assert aucs(metrics) == [
        round(roc_auc_score(p.truth, p.rating), 3) for _, p in parts
    ]


@pytest.mark.parametrize("options", ["", "--clus=patient_id"])
def test_hospitals_that_number_their_own_patients(run, options):
    added = "--cluster cohort --cluster patient_id"
    metrics = answered(run, f"own_ids.csv {options}", added, "share patients")
    assert metrics["data"]["n_patients"] == 160
    assert len(metrics["subset_comparisons"]) == 1


def test_a_few_centres_are_subsets(run):
    found = aucs(answered(run, "few_centres.csv --cluster centre", "--by centre"))
    assert (len(found), min(found), max(found)) == (5, 0.733, 0.818)


@pytest.mark.parametrize(
    ("arguments", "added", "cause"),
    [
        ("spoilt_ids.csv --cluster patient_id", "--ignore patient_id", "has rounded"),
        ("censored.csv", "--ignore time", "survival methods"),
    ],
)
def test_what_no_option_mends_is_said_so(run, arguments, added, cause):
    metrics = answered(run, arguments, added, cause, "Only if the conditions")
    assert metrics["data"]["n_patients"] is None


def test_calls_that_do_not_follow_from_the_score(run):
    added = "--confidence-of prediction_label"
    assert aucs(answered(run, "confidence_at_025.csv", added)) == [0.964]


def test_a_total_gastrectomy_is_a_sample(run):
    assert answered(run, "surgery.csv", "--ignore surgery")["data"]["n"] == 60


def test_repeated_cross_validation_counts_patients(run):
    out, metrics = run(command("repeated_cv.csv --score risk_a --score risk_b"))
    assert "folds from 'fold'; repeats from 'repeat'" in out.splitlines()[0]
    estimates = [round(model["auc"]["estimate"], 4) for model in metrics["models"]]
    assert (metrics["data"]["n_patients"], estimates) == (90, [0.5953, 0.7195])
    assert metrics["comparisons"][0]["pvalue"] > 0.05


@pytest.mark.parametrize(
    ("folds", "repeats", "added"),
    [
        ("fold", None, None),
        ("split", None, "--folds split"),
        ("zork", None, "--folds zork"),
        ("fold", "round", "--repeats round"),
    ],
)
def test_folds_and_repeats_as_a_loop_saves_them(run, folds, repeats, added):
    table = pd.read_csv("repeated_cv.csv")
    if not repeats:
        table["fold"] = table.groupby(["repeat", "fold"]).ngroup()
        del table["repeat"]
    table = table.rename(columns={"fold": folds, "repeat": repeats})
    table.sample(frac=1, random_state=0).to_csv("loop.csv", index=False)
    arguments = "loop.csv --score risk_a"
    metrics = answered(run, arguments, added) if added else run(command(arguments))[1]
    named = run(command("repeated_cv.csv --score risk_a"))[1]
    assert (metrics["data"]["n"], aucs(metrics)) == (90, [0.595])
    assert metrics["models"][0]["auc"] == pytest.approx(named["models"][0]["auc"])


def test_slides_that_were_shuffled_into_folds_are_not_taken_for_repeats(run):
    table = pd.read_csv("repeated_cv.csv").rename(columns={"repeat": "zork"})
    table["fold"] = table["fold"].sample(frac=1, random_state=0).to_numpy()
    table.to_csv("leaky.csv", index=False)
    message, _ = run(command("leaky.csv --score risk_a"))
    assert "their own training patients" in message
    assert advised(message).endswith("--out out")


def test_leave_one_out_scores_get_no_auc(run):
    message, metrics = run(command("leave_one_out.csv"))
    assert metrics is None and "leave-one-out scores give no fair AUC" in message


def test_the_command_is_the_one_that_was_typed(tmp_path):
    typed = ["course.py", "report", "tests/fixtures/designs/surgery.csv"]
    done = subprocess.run(
        [sys.executable, *typed, "--out", tmp_path, "--language", "zh"],
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    program, *words = shlex.split(advised(done.stderr))
    # A Python that is not on the PATH is given by its path.
    assert program in ("py", "python", "python3", sys.executable)
    assert shutil.which(program) and words[:3] == typed
    assert words[-4:] == ["--language", "zh", "--ignore", "surgery"]


WORDS = [
    *(
        "site=Leeds, UK",
        "dose (mg)",
        "p (%)",
        "it's",
        "a;b&c|d>e^f",
        "@x",
        "{a,b}",
        "#1",
    ),
    *("007", "1e3", "--by=-x.y", "队列 名称", r"C:\My data\a.csv", "[1]", "a$b", "x!"),
]


@pytest.mark.parametrize("shell", ["cmd"] if os.name == "nt" else ["bash", "pwsh"])
def test_arguments_survive_pasting(tmp_path, monkeypatch, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "echo.py").write_text("import sys; print(ascii(sys.argv[1:]))", "ascii")
    if shell == "cmd":
        monkeypatch.setenv("PROMPT", "$P$G")
    words = [shell_word(word, windows=shell != "bash") for word in WORDS]
    line = " ".join([shell_word(sys.executable), "echo.py", *words])
    arguments = {
        "cmd": line,
        "bash": ["bash", "-c", line],
        "pwsh": ["pwsh", "-NoProfile", "-Command", f"& {line}"],
    }[shell]
    printed = subprocess.check_output(arguments, shell=shell == "cmd", cwd=tmp_path)
    assert printed.decode("ascii").strip() == ascii(WORDS)


def test_a_name_that_no_quoting_protects_is_given_by_number(run):
    table = pd.read_csv("surgery.csv").rename(columns={"surgery": 'the "$date"'})
    table.to_csv("odd.csv", index=False)
    assert answered(run, "odd.csv", "--ignore 1")["data"]["n"] == 60
