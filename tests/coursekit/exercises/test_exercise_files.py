"""A teacher writes an exercise file, edits it, and makes mistakes in it."""

import re

import pytest

from coursekit.exercises.feedback import Verdict, grade
from coursekit.text.language import in_language
from helpers import check, hint, solution
from tests.paths import ROOT

HELP = 'explanation = "So."\nhints = ["Hm."]\n'
CHOICE = f'[mine]\nanswer = "b"\n{HELP}[mine.mistakes]\na = "No."\n'
VALUE = (
    f'[mine]\nanswer = "1 / 3"\n{HELP}[mine.mistakes]\n'
    'flipped.answer = 3\nflipped.message = "No."\n'
)
FUNCTION = """from coursekit.exercises.diagnosis import Mistake
from coursekit.exercises.kinds import function_exercise

@function_exercise(
    "mine",
    explanation="So.",
    hints=["Hm."],
    cases=[(1,), (4,)],
    mistakes=[Mistake("doubled", "No.", lambda x: 2 * x)],
)
def half(x):
    return x / 2
"""
INSPECTED = """from coursekit.exercises.kinds import inspected_exercise

@inspected_exercise("mine", explanation="So.", hints=["Hm."])
def judge(answer):
    return {result}
"""


def outcome(name, answer):
    diagnosis = grade(name, answer).diagnosis
    return diagnosis.code if diagnosis else "correct"


def test_an_exercise_is_followed_as_it_is_added_edited_moved_and_deleted(folder):
    (folder / "01.toml").write_text(CHOICE.replace("mine", "other"), "utf-8")
    with pytest.raises(ValueError, match="no exercise 'mine'"):
        grade("mine", 1)
    (folder / "02.toml").write_text(VALUE, "utf-8")
    assert outcome("mine", 1 / 3) == "correct"
    (folder / "02.toml").write_text(VALUE.replace("1 / 3", "1 / 4"), "utf-8")
    assert [outcome("mine", x) for x in (1 / 3, 1 / 4)] == ["wrong_value", "correct"]
    (folder / "02.toml").rename(folder / "review.toml")
    assert outcome("mine", 1 / 4) == "correct"
    (folder / "review.toml").unlink()
    with pytest.raises(ValueError, match="no exercise 'mine'"):
        grade("mine", 1)


def test_an_edited_function_is_judged_and_shown_anew(folder, capsys):
    for divisor in 2, 5:
        text = FUNCTION.replace("x / 2", f"x / {divisor}")
        (folder / "01.py").write_text(text, "utf-8")
        assert (outcome("mine", lambda x: x / 5) == "correct") == (divisor == 5)
        solution("mine")
        assert capsys.readouterr().out.endswith(f"(x):\n    return x / {divisor}\n")


TOML_FAULTS = [
    (CHOICE, '"b"', "b", "line 2"),
    (CHOICE, 'a = "No."', 'a = "No."\n[mine]', "twice (at line 7"),
    (CHOICE, "hints", "hint", "exercise mine: The key `hint` is unknown"),
    (CHOICE, 'explanation = "So."\n', "", "mine: The key `explanation` is missing"),
    (CHOICE, 'answer = "b"\n', "", "mine: The key `answer` is missing"),
    (CHOICE, '["Hm."]', '"Hm."', "mine: `hints` must be a list"),
    (CHOICE, '["Hm."]', "[]", "mine: `hints` must be a list"),
    (CHOICE, '"So."', "3", "mine: `explanation` must be a text"),
    (CHOICE, '"No."', '""', "mine: `a` must be a text"),
    (CHOICE, "a = ", "b = ", "mine: Give the letter `b` once"),
    (CHOICE, '"b"', '["b", "a"]', "mine: Give the letter `a` once"),
    (CHOICE, '"b"', '"bc"', "mine: `bc` is not one small letter"),
    (CHOICE, "a = ", "A = ", "mine: `A` is not one small letter"),
    (CHOICE, '"b"', '"b"\ntolerance = 1', "mine: The key `tolerance` is unknown"),
    (CHOICE, "[mine.mistakes]\na", "mistakes", "mine: `mistakes` must have keys"),
    (CHOICE, "[mine]", "[[mine]]", "mine: `mine` must have keys"),
    (VALUE, "= 3", "= 0.333", "mine: The mistake `flipped` has an answer that counts"),
    (VALUE, "= 3", '= 3\nflipped.also = ["2 / 6"]', "mine: The mistake `flipped`"),
    (VALUE, "= 3", "= 3\nflipped.also = 4", "mine: `flipped.also` must be a list"),
    (VALUE, "= 3", '= "three"', "mine: The calculation of `flipped.answer` stops"),
    (VALUE, "= 3", '= "x = 3"', "mine: `flipped.answer` must be a number"),
    (VALUE, ".message", ".text", "mine: The key `flipped.text` is unknown"),
    (VALUE, "flipped.answer = 3\n", "", "mine: The key `flipped.answer` is missing"),
    (VALUE, "1 / 3", "1 / 0", "mine: The calculation of `answer` stops with Zero"),
    (VALUE, "1 / 3", "1 ÷ 3", "mine: The calculation of `answer` stops with Syntax"),
    (VALUE, "1 / 3", "np.nan", "mine: `answer` must be a number"),
    (VALUE, '"1 / 3"', "true", "mine: `answer` must be a number"),
    (VALUE, '"1 / 3"', "[]", "mine: `answer` must be a number"),
    (VALUE, '"1 / 3"', '""', "mine: `answer` must be a number"),
    (VALUE, '"1 / 3"', '1\ntolerance = "0.1"', "mine: `tolerance` must be a number"),
    (VALUE, '"1 / 3"', '[1, 2]\nparts = ["One."]', "mine: `parts` needs one text"),
]
PYTHON_FAULTS = [
    ("half(x):", "half(x)", "line 11"),
    ("import Mistake", "import Mistak", "line 1: ImportError"),
    ("hints=", "hint=", "line 4: TypeError"),
    (", lambda x: 2 * x", "", "line 9: TypeError"),
    ('["Hm."]', '"Hm."', "exercise mine: `hints` must be a list"),
    ("(1,), (4,)", "1, 4", "exercise mine: `cases` must be a list of tuples"),
    ('Mistake("doubled", "No.", lambda x: 2 * x)', '"No."', "mine: `mistakes` must"),
    ('"No."', "None", "exercise mine: `doubled` must be a text"),
    ("cases=", "also_right=[lambda x: y], cases=", "mine, at line 8: NameError"),
    ("x / 2", "y / 2", "exercise mine, at line 12: NameError"),
    ("return x", "x", "exercise mine: The solution must return numbers"),
    ("2 * x", "2 * y", "exercise mine, at line 9: NameError"),
    ("2 * x", "x * 0.5", "exercise mine: The mistake `doubled` has an answer"),
    ("x / 2\n", f"x / 2\n{FUNCTION}", "exercise mine: It is defined again in 02.py"),
]


@pytest.mark.parametrize(
    ("file", "text", "old", "new", "told"),
    [("02.toml", *fault) for fault in TOML_FAULTS]
    + [("02.py", FUNCTION, *fault) for fault in PYTHON_FAULTS],
    ids=[fault[-1] for fault in TOML_FAULTS + PYTHON_FAULTS],
)
def test_a_fault_is_placed_and_spares_other_lessons(folder, file, text, old, new, told):
    (folder / "01.toml").write_text(CHOICE.replace("mine", "other"), "utf-8")
    (folder / file).write_text(f"{text.replace(old, new)}# See other.\n", "utf-8")
    for ask in (lambda name: check(name, ...)), hint, solution:
        with pytest.raises(ValueError, match=re.escape(told)) as raised:
            ask("mine")
        assert str(raised.value).startswith(str(folder / file))
    assert outcome("other", "b") == "correct"
    (folder / file).write_text(text, "utf-8")
    assert grade("mine", ...).verdict is Verdict.NOT_ATTEMPTED


@pytest.mark.parametrize("result", ["False", "True", "'It is odd.'"])
def test_an_inspection_that_returns_no_diagnosis_gives_no_verdict(folder, result):
    (folder / "01.py").write_text(INSPECTED.format(result=result), "utf-8")
    with pytest.raises(ValueError, match=r"01\.py, exercise mine: Return `None`"):
        grade("mine", 3)


def test_a_name_in_two_files_names_both(folder):
    (folder / "01.toml").write_text(CHOICE, "utf-8")
    (folder / "lecture.py").write_text(FUNCTION, "utf-8")
    with pytest.raises(ValueError, match=r"01\.toml, exercise mine: .* lecture\.py"):
        grade("mine", "b")


@pytest.mark.parametrize("file", ["01.toml", "01.py"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_a_file_saved_on_windows_is_read_or_its_encoding_named(folder, file, encoding):
    text = (FUNCTION if file == "01.py" else VALUE).replace("So.", "对。")
    (folder / file).write_text(text, encoding, newline="\r\n")
    if encoding == "utf-8-sig":
        assert (
            grade("mine", 1 / 3 if "toml" in file else lambda x: x / 2).message
            == "对。"
        )
    else:
        with pytest.raises(ValueError, match=f"{file}: Save this file as UTF-8"):
            grade("mine", 1)


@pytest.mark.parametrize(
    ("written", "right", "shown"),
    [
        ("180", 180, "answer = 180"),
        ('[1, "1 / 4"]', (1, 0.25), "answer = [1, 1 / 4]"),
        ('"answer = np.sqrt(4)"', 2, "answer = np.sqrt(4)"),
        ('"n = 4; 2 * n"', 8, "n = 4; answer = 2 * n"),
        ('"""\n  n = 4\n  (n,\n   2)\n"""', (4, 2), "n = 4\nanswer = (n,\n 2)"),
    ],
)
def test_the_ways_to_write_a_value(folder, capsys, written, right, shown):
    (folder / "01.toml").write_text(f"[mine]\nanswer = {written}\n{HELP}", "utf-8")
    assert outcome("mine", right) == "correct"
    solution("mine")
    assert capsys.readouterr().out == f"Solution. So.\n{shown}\n"


def test_a_teachers_text_may_hold_braces_and_need_not_be_translated(folder):
    parts = 'parts = ["Count {a, b}.", """On two\n   lines."""]\n'
    (folder / "01.toml").write_text(f"[mine]\nanswer = [2, 5]\n{parts}{HELP}", "utf-8")
    assert "Count {a, b}." in grade("mine", (3, 5)).message
    with in_language("zh"):
        assert "On two lines." in grade("mine", (2, 6)).message


def test_the_manuals_examples_work(folder):
    manual = (ROOT / "docs" / "exercises.md").read_text("utf-8")
    tables = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    *cells, code, answers = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    (folder / "03.toml").write_text("\n".join(tables), "utf-8")
    (folder / "03.py").write_text(code, "utf-8")
    for cell in cells:
        exec(cell, {"check": check})
    exec(answers, names := {})
    for name, outcomes in names["ANSWERS"].items():
        for expected, given in outcomes.items():
            found = {outcome(name, answer) for answer in given}
            assert found == {expected} or (
                expected == "wrong" and "correct" not in found
            )
    assert outcome("03-ignores-tn", "ac") == "correct"
    assert outcome("03-rule-out", "a") == "correct"
