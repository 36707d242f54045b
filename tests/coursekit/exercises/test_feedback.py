"""How `check`, `hint` and `solution` treat a student."""

import gettext
import json
from pathlib import Path

import numpy as np
import pytest

from coursekit.exercises import feedback as feedback_module
from coursekit.exercises import registry
from coursekit.exercises.diagnosis import Diagnosis
from coursekit.exercises.feedback import Verdict, grade
from helpers import check, hint, proportion_ci, solution, translation


@pytest.fixture(autouse=True)
def demo_exercises(monkeypatch):
    monkeypatch.setattr(registry, "FOLDER", Path(__file__).parent / "demo")
    feedback_module._hints_shown.clear()


@pytest.mark.parametrize(
    ("name", "answer", "shown"),
    [
        ("demo-share", np.mean, "Correct. Ones over all."),
        ("demo-share", lambda labels: ..., "Not attempted yet"),
        ("demo-share", lambda labels: sum(labels) / ..., "Not attempted yet"),
        ("demo-share", lambda labels: round(...), "Not attempted yet"),
        ("demo-share", lambda labels: np.array(labels)[0.5], "Your code stopped"),
        ("demo-share", np.sum, "Not yet. That is the count."),
        ("demo-share", lambda labels: 0.25, "gave 0.25 for every input"),
        ("demo-share", lambda labels: None, "End it with `return`"),
        ("demo-share", lambda labels: 100 * np.mean(labels), "percentage"),
        ("demo-share", np.median, "share(labels=[1, 0, 0, 0])` should give 0.25"),
        ("demo-share", 0.25, "Pass the function itself"),
        ("demo-third", 0.33, "Correct"),
        ("demo-third", 0.4, "0.4 is not the answer"),
        ("demo-third", 0.3, "too few decimals"),
        ("demo-third", 3, "Not yet. Upside down."),
        ("demo-third", 33.3, "percentage"),
        ("demo-third", [1 / 3, 1 / 3], "Give one number. Your answer has 2."),
        ("demo-third", proportion_ci(1, 3), "it has `.estimate`, `.low`"),
        ("demo-third", "1/3", "should be a number"),
        ("demo-choice", "（Ｂ）", "Correct. (b) So."),
        ("demo-even", 4, "Correct. Any small even number."),
        ("demo-even", 3, "Not yet. It is not in {0, 2, ...}."),
        ("demo-choice", "z", 'one of "a", "b"'),
        ("demo-choice", "ab", 'one of "a", "b"'),
        ("demo-several", "ca", "Correct. (a) (c) So."),
        ("demo-several", "A and C.", "Correct"),
        ("demo-several", "ａ、ｃ", "Correct"),
        ("demo-several", {"a", "c"}, "Correct"),
        ("demo-several", "a", "1 of the 2 right letters. Look at c."),
        ("demo-several", "abcd", "Not yet. Not b."),
        ("demo-several", "acd", "Not yet. Not d."),
        ("demo-several", "a-c", "Give letters from a to d"),
        ("demo-several", "", "Give letters from a to d"),
        ("demo-several", ["a", ...], "Not attempted yet"),
    ],
)
def test_verdicts(name, answer, shown, capsys):
    check(name, answer)
    assert shown in capsys.readouterr().out


def test_an_exception_is_shown_as_the_students_own_line_and_as_text():
    def mine(labels):
        return {}["<b>"]

    feedback = grade("demo-share", mine)
    assert feedback.verdict is Verdict.STOPPED
    assert feedback.code == """return {}["<b>"]\nKeyError: '<b>'"""
    assert "&lt;b&gt;" in feedback._repr_html_()


def test_a_function_that_changes_its_input_spoils_nothing():
    grade("demo-share", lambda labels: labels.clear())
    assert grade("demo-share", np.mean).verdict is Verdict.CORRECT


def test_hints_come_one_at_a_time(capsys):
    hint("demo-share")
    first = capsys.readouterr().out
    hint("demo-share")
    assert "First." in first and "Second." not in first
    assert "Hint 2 of 2. Second." in capsys.readouterr().out


def test_the_solution_is_shown_as_a_student_would_type_it(capsys):
    solution("demo-share")
    solution("demo-third")
    assert capsys.readouterr().out.splitlines() == [
        "Solution. Ones over all.",
        "def share(labels):",
        "    return sum(labels) / len(labels)",
        "Solution. One in three.",
        "total = 3",
        "answer = 1 / total",
    ]


def test_a_mistyped_name_suggests_the_nearest():
    with pytest.raises(ValueError, match="Did you mean 'demo-share'"):
        check("demo-shaer", 1)


def test_keywords_reach_an_inspected_exercise_and_may_be_blank():
    assert grade("demo-even", 12, limit=20).verdict is Verdict.CORRECT
    assert grade("demo-even", 2, limit=(1, [...])).verdict is Verdict.NOT_ATTEMPTED


def test_no_mistake_is_named_when_two_give_the_same_answer():
    assert grade("demo-four", 5).diagnosis.code == "added"
    assert grade("demo-four", 4).diagnosis.code == "wrong_value"
    assert grade("demo-half", lambda x: 2 * x).diagnosis.code == "wrong_result"


def test_precise_numbers_that_are_only_near_a_mistake_are_not_given_its_name():
    assert grade("demo-third", 0.67).diagnosis.code == "complement"
    assert grade("demo-third", 0.6691).diagnosis.code == "wrong_value"


def test_the_wrong_one_of_several_numbers_is_named_with_its_advice():
    message = grade("demo-rates", (0.8, 0.6, 0.5, 0.9)).message
    assert "position 3 is wrong" in message
    assert "PPV is TP / (TP + FP)." in message
    assert "NPV" not in message
    assert "positions 1, 4 are" in grade("demo-rates", (0.7, 0.6, 0.4, 0.2)).message


def test_a_diagnosis_survives_json_and_can_be_counted():
    diagnosis = Diagnosis(
        "rows", "It has {n} rows of {text}.", n=np.int64(3), text="{}"
    )
    stored = Diagnosis.from_json(json.loads(json.dumps(diagnosis.to_json())))
    assert {diagnosis, stored} == {diagnosis}
    assert stored.message == "It has 3 rows of {}."
    assert (
        grade("demo-third", 1).diagnosis.code == grade("demo-third", 2).diagnosis.code
    )


def test_text_is_translated_when_shown_and_the_codes_stay(monkeypatch, capsys):
    class Marked(gettext.NullTranslations):
        def gettext(self, message):
            return f"«{message}»"

    wrong = grade("demo-third", 3)
    monkeypatch.setattr(translation, "catalogue", Marked)
    assert repr(wrong).startswith("«Not yet». «Upside down.» «`hint(")
    assert grade("demo-third", 3) == wrong
    check("demo-choice", "b")
    hint("demo-third")
    solution("demo-third")
    shown = capsys.readouterr().out
    for text in ("«Correct». (b) «So.»", "«Hint 1 of 1». «Divide.»", "«One in three.»"):
        assert text in shown


def test_a_function_may_round_unless_that_hides_a_mistake():
    def rounded(x):
        return round(x / 3, 3)

    assert grade("demo-far", rounded).verdict is Verdict.CORRECT
    assert grade("demo-far", lambda x: rounded(x) + 0.001).verdict is Verdict.NOT_YET
    assert grade("demo-far", lambda x: round(x / 3, 2)).diagnosis.code == "rounded"
    assert grade("demo-near", lambda x: x / 3).verdict is Verdict.CORRECT
    assert grade("demo-near", lambda x: round(x / 3, 3)).diagnosis.code == "rounded"
