"""The whole homework: a slip is counted once, and part A needs the right file."""

import copy
import re

import numpy as np
import pandas as pd
import pytest

from coursekit.exercises.feedback import grade
from coursekit.homework.judging import judge_all
from coursekit.homework.rubric import PREDICTIONS, STEPS
from coursekit.homework.student_numbers import main_results, worked_on
from coursekit.homework.truth import Truth, load_truth
from coursekit.storage.locations import course_folder

from .test_part_b import FILL, RECODE, SCALE, X, fit

A, B = [1, 2, 3, 4, 5, 6], [8, 9, 10, 11, 12, 13]
EXAMPLE = course_folder("data") / PREDICTIONS
NONSENSE = [None, "no idea", [[1, 2], [3]], [1, "a"], {}, {"a": 1}, 1e308, [], True]


def write_predictions(path, seed, labels=("benign", "malignant")):
    """Simulated predictions, saved as Windows would."""
    rng = np.random.default_rng(seed)
    y = rng.integers(0, 2, 80)
    scores = rng.beta(1 + 2 * y, 3 - 2 * y).round(4)
    table = pd.DataFrame(
        {"y_true": np.take(labels, y), "prediction_probability": scores}
    )
    table.to_csv(path, sep="\t", index=False, lineterminator="\r\n")
    return path


def as_released(code):
    """The first release's checks do not name their part."""
    return re.sub(r'part="[AB]"|"part": "B", ', "", code)


def outcomes(student, part):
    return [student.verdicts[s.key].outcome for s in STEPS.values() if s.part == part]


@pytest.mark.parametrize("edit", [str, as_released])
def test_the_solution_earns_80_marks(student, edit):
    student.do([*A, *B], edit=edit)
    student.do([5, 4], edit=edit)  # going back to part A is no mistake
    for key in STEPS:
        student.assert_result(key, "", "correct")
    assert student.total == 80
    numbers = main_results(student.observations)
    assert (numbers["A"]["n"], numbers["A"]["positives"]) == (350, 126)
    assert numbers["A"]["sensitivity"][0] == pytest.approx(103 / 126)
    assert numbers["B"]["auc"][0] == pytest.approx(0.996, abs=5e-4)


def test_part_b_needs_nothing_from_part_a(student):
    assert student.do(B).total == 40
    assert outcomes(student, "A") == ["blank"] * 6


@pytest.mark.parametrize(
    ("answers", "following", "total"),
    [
        (
            {1: "SOLUTION\ntable = table[1:]"},
            "labels counts metrics_a auc_a picture_a",
            35,
        ),
        ({2: "SOLUTION\ny_true = 1 - y_true"}, "counts metrics_a auc_a picture_a", 35),
        ({2: "SOLUTION\ny_score = y_score >= 0.5"}, "auc_a picture_a", 35),
        ({3: "THRESHOLD = 0.3\nSOLUTION"}, "metrics_a", 33),
        (
            {
                3: "tp, fp, fn, tn = 103, 23, 10, 214\n"
                "counts = ConfusionCounts(tp=tp, fp=fp, fn=fn, tn=tn)"
            },
            "metrics_a",
            33,
        ),
        # Made after task 2, so the first task to show the slip pays for it.
        ({3: "y_true = 1 - y_true\nSOLUTION"}, "metrics_a auc_a picture_a", 33),
        # A second slip is not hidden by the first.
        (
            {
                2: "SOLUTION\ny_true = 1 - y_true",
                5: "auc_a = auc_ci(y_true, y_score > 0.5)",
            },
            "counts metrics_a picture_a",
            28,
        ),
        ({5: "auc_a = roc_auc_score(y_true, y_score)"}, "", 36.5),
        ({5: "1 / 0"}, "", 33),
    ],
)
def test_a_slip_in_part_a_is_counted_once(student, answers, following, total):
    assert_counted_once(student.do(A, answers), following, total)


LATER = "test_scores auc_b metrics_b picture_b"


@pytest.mark.parametrize(
    ("answers", "following", "total"),
    [
        ({9: FILL.format("data") + "SOLUTION"}, f"model {LATER}", 30),
        ({9: "SOLUTION\ntest = data.iloc[test_rows]"}, f"model {LATER}", 35),
        (
            {
                9: RECODE.format(0, 1),
                10: fit(y="train['Class']"),
                11: "y_test = test['Class']\n"
                "test_score = model.predict_proba(test[FEATURES])[:, 1]",
            },
            f"model {LATER}",
            30,
        ),
        ({10: "train = data\nSOLUTION"}, LATER, 30),
        (
            {
                10: SCALE + fit(X=f"scaler.transform({X})"),
                11: "SOLUTION\n"
                "scaled = scaler.transform(test[FEATURES])\n"
                "test_score = model.predict_proba(scaled)[:, 1]",
            },
            LATER,
            30,
        ),
        # Task 9 lost marks for another reason, which does not excuse the leak.
        (
            {
                9: "SOLUTION\ntest = data.iloc[test_rows]",
                10: FILL.format("train") + "SOLUTION",
            },
            LATER,
            25,
        ),
        ({11: "SOLUTION\ny_test = 1 - y_test"}, "auc_b metrics_b picture_b", 35),
        ({12: "THRESHOLD = 0.9\nSOLUTION"}, "", 37),
    ],
)
def test_a_slip_in_part_b_is_counted_once(student, answers, following, total):
    assert_counted_once(student.do(B, answers), following, total)


def assert_counted_once(student, following, total):
    followers = [key for key, v in student.verdicts.items() if v.outcome == "follows"]
    assert (followers, student.total) == (following.split(), total)
    for key in followers:
        earlier = student.verdicts[key].points_to or 10  # if it cannot be confirmed
        assert earlier < STEPS[key].task
        assert student.shown[key].verdict == "not_yet"
        assert f"task {earlier}." in student.shown[key].message


@pytest.mark.parametrize(
    "answer",
    [
        "model.fit(test[FEATURES], test['Class'])\nSOLUTION",
        "model.fit(data[FEATURES], data['Class'])\nSOLUTION",
        "SOLUTION\nimport copy\n"
        "other = copy.deepcopy(model).fit(test[FEATURES], y_test)"
        "\ntest_score = other.predict_proba(test[FEATURES])[:, 1]",
    ],
)
def test_a_leak_in_task_11_costs_as_much_as_in_task_10(student, answer):
    assert student.do(B, {11: answer}).total == 30
    assert student.verdicts["model"].outcome == "wrong"
    for key in LATER.split():
        student.assert_result(key, "refitted_on_test", "follows")


@pytest.mark.parametrize(
    ("answers", "task"),
    [
        ({1: "SOLUTION\ntable = table.head()"}, 1),
        ({2: "SOLUTION\ny_true = 0 * y_true"}, 2),
    ],
)
def test_results_from_unusable_rows_point_back(student, answers, task):
    student.do([1, 2, 3, 4], answers)
    for key in ("counts", "metrics_a"):
        student.assert_result(key, "needs_earlier", "blank")
        assert f"task {task}," in student.verdicts[key].message


def test_perfect_results_in_both_parts_follow_from_their_labels(student):
    """Both AUCs are 1, as the true one is when rounded, and the curves are equal."""
    answers = {
        2: "SOLUTION\ny_true = y_score >= 0.5",
        11: "SOLUTION\ny_test = model.predict(test[FEATURES])",
    }
    student.do([1, 2, 6, *B], answers)
    for key in ("auc_b", "picture_b"):
        student.assert_result(key, "labels_differ", "follows")


def test_the_axes_of_task_6_are_not_blamed_for_an_error_in_task_9(student):
    student.do([1, 2, 6, *B[:-1]], dict.fromkeys([9, 10, 11, 12], "1 / 0"))
    student.do([13], {13: "y_test, test_score = [0, 1], [0.2, 0.7]\n1 / 0"})
    student.assert_result("picture_b", "not_redrawn")


def test_correcting_a_task_clears_the_later_ones(student):
    student.do([1, 2, 3], {2: "SOLUTION\ny_true = 1 - y_true"}).do([2, 3])
    student.assert_result("counts")


def test_results_without_a_model_earn_nothing(student):
    made_up = (
        "y_test = test['Class'] == 'malignant'\ntest_score = test['Cell.size'] / 10"
    )
    assert student.do(B, {10: "model = ...", 11: made_up}).total == 15


def test_a_released_copy_cannot_pass_part_a_off_as_part_b(student):
    answers = {12: "auc_b, metrics_b = auc_a, metrics"}
    student.do([1, 2, 3, 4, 5, 8, 9, 10, 11, 12], answers, as_released)
    student.assert_result("auc_b", "part_a_values")
    student.assert_result("metrics_b", "part_a_values")


@pytest.mark.parametrize("labels", [("benign", "malignant"), (0, 1)])
def test_the_file_beside_the_notebook_is_read(student, tmp_path, labels):
    own = write_predictions(tmp_path / PREDICTIONS, 0, labels)
    student.do(A)
    for key in student.shown:
        student.assert_result(key)
    printed = student.printed
    assert "your own file" in printed
    assert (
        f"80 biopsies, and its fingerprint is {load_truth(own).fingerprint}" in printed
    )


def test_a_released_copy_may_name_its_file(student, tmp_path):
    write_predictions(tmp_path / "mine.txt", 0)
    student.do(A, {1: "PREDICTIONS_FILE = 'mine.txt'\nSOLUTION"}, as_released)
    assert [feedback.verdict for feedback in student.shown.values()] == ["correct"] * 6


@pytest.mark.parametrize("other", ["classmate.txt", EXAMPLE])
def test_work_on_another_file_earns_nothing(student, tmp_path, other):
    own = write_predictions(tmp_path / PREDICTIONS, 0)
    write_predictions(tmp_path / "classmate.txt", 1)
    student.do(A, {1: f"PREDICTIONS_FILE = {str(other)!r}\nSOLUTION"})
    for key in student.shown:
        student.assert_result(key, "other_file", "other_file")
    assert (len(student.shown), student.total) == (6, 0)
    assert worked_on(student.observations, load_truth(other))
    assert not worked_on(student.observations, load_truth(own))


def test_a_file_of_another_layout(student):
    other = course_folder("data") / "aSAH.csv"
    feedback = grade("06-read", pd.read_csv(other), file=other)
    assert feedback.diagnosis.code == "unreadable_file"


def test_nonsense_gets_a_verdict_and_no_traceback(student):
    student.do([*A, *B])
    truth = load_truth(EXAMPLE)
    for i, step in enumerate(STEPS.values()):
        few = {key: student.observations[key] for key in (*step.needs, step.key)}
        for j, name in enumerate(few[step.key]):
            forged = copy.copy(few) | {
                step.key: few[step.key] | {name: NONSENSE[(i + j) % len(NONSENSE)]}
            }
            verdict = judge_all(forged, truth)[step.key]
            assert verdict.message
            assert verdict.credit < 1 or name not in {*step.answer_roles} - {"model"}
            assert set(main_results(forged)) == {"A", "B"}
            assert not worked_on(forged, Truth(truth.labels[1:], truth.scores[1:]))
    for nonsense in NONSENSE:
        forged = dict.fromkeys(STEPS, nonsense)
        assert not any(v.credit for v in judge_all(forged, truth).values())
    for step in reversed(STEPS.values()):
        for nonsense in "no idea", (len, None), np.zeros((2, 2, 2)):
            assert grade(step.exercise, nonsense, part=step.part).verdict == "not_yet"
