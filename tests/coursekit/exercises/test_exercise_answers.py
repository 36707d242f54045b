"""Every exercise is held to right and wrong answers that were worked without it."""

import ast
import importlib
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from coursekit.exercises import registry
from coursekit.exercises.feedback import Verdict, grade
from tests.paths import NOTEBOOKS

FILES = sorted((Path(__file__).parent / "answers").glob("[!_]*.py"))
EXERCISES = registry.all_exercises()
# The homework's tasks need a student's data, and have tests of their own.
NAMES = sorted(set(EXERCISES) - set(registry.names_in(registry.FOLDER / "06.py")))
ANSWERS = {}
for path in FILES:
    answers = importlib.import_module(f"{__package__}.answers.{path.stem}").ANSWERS
    assert not ANSWERS.keys() & answers.keys(), f"{path.name} repeats an exercise."
    ANSWERS |= answers


def disagreements(name):
    """Each answer that the checker judges otherwise than its file says."""
    found = []
    for expected, answers in ANSWERS[name].items():
        assert isinstance(answers, list), f"{name}: put {expected!r} in a list."
        for number, answer in enumerate(answers, 1):
            feedback = grade(name, answer)
            outcomes = {feedback.diagnosis.code if feedback.diagnosis else "correct"}
            if feedback.verdict in (Verdict.NOT_YET, Verdict.STOPPED):
                outcomes.add("wrong")
            shown = repr(feedback)  # every message must be able to fill its fields
            if expected not in outcomes:
                found.append(f"{expected} no. {number} is {sorted(outcomes)}: {shown}")
    return found


@pytest.mark.parametrize("name", NAMES)
def test_has_a_right_answer_and_one_for_each_known_mistake(name):
    outcomes = {outcome for outcome, given in ANSWERS.get(name, {}).items() if given}
    assert "correct" in outcomes, f"To contribute {name}, see docs/exercises.md."
    assert outcomes - {"correct"}, "Add a wrong answer."
    codes = [mistake.diagnosis.code for mistake in EXERCISES[name].mistakes]
    assert len(codes) == len(set(codes))
    assert set(codes) <= outcomes


@pytest.mark.parametrize("name", sorted(ANSWERS))
def test_the_checker_agrees_with_the_independent_answers(name):
    assert not (found := disagreements(name)), "\n".join(found)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_the_answers_do_not_come_from_the_checkers(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert "exercises" not in ast.unparse(node)


@pytest.mark.parametrize(
    ("name", "key", "changed"),
    [
        ("01-report", 'answer = "0.90"', "answer = 0.55"),
        ("01-rare", 'answer = "c"', 'answer = "e"'),
        ("01-scaling", "/ train.std()\n", "/ train.max()\n"),
    ],
)
def test_a_changed_key_is_caught(name, key, changed, folder):
    for file in (NOTEBOOKS / "exercises").glob("*.*"):
        text = file.read_text("utf-8")
        if name in text:
            (folder / file.name).write_text(text.replace(key, changed), "utf-8")
    assert any(line.startswith("correct") for line in disagreements(name))


@pytest.mark.parametrize("name", NAMES)
def test_each_listed_mistake_is_refused_and_told_from_the_others(name):
    for mistake in EXERCISES[name].mistakes:
        for answer in mistake.answers:
            assert grade(name, answer).diagnosis == mistake.diagnosis


def test_every_exercise_starts_unattempted():
    assert {grade(name, ...).verdict for name in EXERCISES} == {Verdict.NOT_ATTEMPTED}


@pytest.mark.parametrize("name", NAMES)
def test_nonsense_gets_a_message_and_no_traceback(name):
    values = [None, "no idea", "", [], [[1, 2], [3]], {}, np.nan, -np.inf, 1j, 10**400]
    values += [(np.nan, np.nan), pd.DataFrame(), pd.NA, object(), [None, "x"], b"a"]
    for answer in [*values, *(lambda *_, value=value: value for value in values)]:
        with warnings.catch_warnings(action="error"):
            feedback = grade(name, answer)
        assert feedback.verdict is Verdict.NOT_YET, answer
        assert feedback.message


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("12-kappa", [0.29, 0.293, 0.2929, np.float32(29 / 99)], [0.288, 0.295, 0.294]),
        ("13-weights", [0.37, 0.38, 0.375], [0.371, 0.379, 0.374]),
        ("04-pairs", [0.79, 0.791, 0.792, 0.7916], [0.795, 0.7921]),
        ("11-effective", [160], [160.4]),
        ("05-screening", [(0.7, 0.972), (0.698962, 0.972134)], [(0.702, 0.968)]),
    ],
)
def test_a_near_value_must_be_the_answer_with_fewer_decimals(name, right, wrong):
    assert [grade(name, x).diagnosis for x in right] == [None] * len(right)
    assert {grade(name, x).diagnosis.code for x in wrong} == {"wrong_value"}


def test_the_example_that_solution_shows_for_a_split_is_accepted():
    names = {"np": np}
    exec(EXERCISES["01-stratify"].code, names)
    assert grade("01-stratify", names["stratified_split"]).verdict is Verdict.CORRECT
