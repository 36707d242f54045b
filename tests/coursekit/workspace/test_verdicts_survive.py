"""After any edits and any update or switch, Run All gives the verdicts that it gave."""

import ast
import contextlib
import copy
import io
import json
import random
import re
import shutil
import warnings
import zipfile

import pytest

import helpers
from coursekit.exercises.feedback import grade
from coursekit.workspace import HANDOUT, RECORD, SOLUTION, copy_course, merging
from tests.paths import NOTEBOOKS
from tests.releases import RELEASES

from .made_up import (
    cell,
    merge,
    paste,
    read_cells,
    split,
    text,
    work_in,
    write_notebook,
)


def run_all(cells, check):
    """Run the code as Run All does. Return whether it ran to the end."""
    names = {"display": print}
    with (
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(helpers, "check", check)
        try:
            for each in cells:
                if each["cell_type"] == "code":
                    exec(text(each), names)
        except Exception:
            return False
    return True


def saved_cells(path):
    return json.loads(path.read_bytes())["cells"]


def rearrange(cells, rng):
    """One of the things that JupyterLab's Edit menu does."""
    at, to = rng.randrange(len(cells)), rng.randrange(len(cells))
    lines = text(cells[at]).count("\n") + 1
    rng.choice(
        [
            lambda: merge(cells, at),
            lambda: split(cells, at, rng.randint(1, lines)),
            lambda: cells.insert(to, cells.pop(at)),
            lambda: paste(cells, cells.pop(at), to),
            lambda: paste(cells, cells[at], to),
            lambda: cells.pop(at),
        ]
    )()


def assert_kept(before, after):
    """The course may add exercises, and mend the error at which a run stopped."""
    later = iter(after)
    assert all(verdict in later for verdict in before), (before, after)


LESSON = """# Title
import math ; from helpers import check ; a = [1, 2] ; k = 2
def f(n): ;     return n * k
t = {"rate": 3, "size": 4}
*Some text
print(t["size"], "label")
answer = ... ; check("one", answer)
b = a
k = 3
*More text
result = ...
check("two", result)
answer = ... ; check("three", answer)
*The end"""
ANSWERS = ["sum(a)", "f(2)", "len(b)", "math.e", "[*t.values()][0]", "'c'", "k"]
LINES = [
    *("a.append(5)", "b.append(6)", "a = [7]", "k = 9", "math = None", "t.clear()"),
    *("answer = ...", "result = ...", "print(len(a))", "fresh = 1", "*New text"),
    'extra = ... ; check("new", extra)',
]
WORDS = {"rate": "比例", "size": "例数", "label": "标签", "text": "文字"}


def revise(cells, rng):
    """One of the things that an author does."""
    at, to = rng.randrange(len(cells)), rng.randrange(len(cells))
    line = rng.choice(LINES).replace(" ; ", "\n")

    def rename(name):
        for each in cells:
            each["source"] = re.sub(rf"\b{name}\b", f"{name}2", each["source"])

    rng.choice(
        [
            lambda: cells.insert(at, cell(line)),
            lambda: cells.append(cell(line)),
            lambda: cells[at].update(source=cells[at]["source"] + "\n# reworded"),
            lambda: cells[at].update(source=cells[at]["source"] + f"\n{line}"),
            lambda: cells.insert(to, cells.pop(at)),
            lambda: cells.pop(at),
            lambda: rename(rng.choice(["a", "b", "k", "f", "t", "result"])),
        ]
    )()


def publish(course, cells):
    write_notebook(course.source, cells)
    chinese = copy.deepcopy(cells)
    for each in chinese:
        for english, word in WORDS.items():
            each["source"] = each["source"].replace(english, word)
    write_notebook(course.source.parent / "zh" / course.source.name, chinese)


def one_students_term(course, seed):
    """Return how many of the updates went into the student's own notebook."""
    rng, language, merged = random.Random(seed), "en", 0
    lesson = [cell(line.replace(" ; ", "\n")) for line in LESSON.splitlines()]
    shutil.rmtree(course.folder, ignore_errors=True)
    publish(course, lesson)
    course.start()

    def study(cells):
        column = 't["rate"]' if language == "en" else 't["比例"]'
        for each in cells:
            if rng.random() < 0.6:
                answer = rng.choice([*ANSWERS, column])
                each["source"] = text(each).replace("...", answer)
        for _ in range(rng.randrange(3)):
            rearrange(cells, rng)
        paste(cells, cell(rng.choice(["*My note", *LINES[:5]])), rng.randrange(20))

    def verdicts():
        seen = []
        cells = saved_cells(course.copy)
        run_all(cells, lambda name, answer: seen.append((name, repr(answer))))
        return seen

    for _ in range(3):
        course.work(study)
        before, sources = verdicts(), course.sources()
        for _ in range(rng.randrange(3)):
            revise(draft := copy.deepcopy(lesson), rng)
            if run_all(draft, print):  # the course's tests let no broken lesson out
                lesson = draft
        publish(course, lesson)
        language = rng.choice([language, language, "en", "zh"])
        if rng.random() < 0.2:
            (course.folder / RECORD).unlink()
        course.start(language=language)
        assert_kept(before, verdicts())
        merged += course.sources() != sources
    return merged


def test_any_edits_with_any_update_of_a_made_up_lesson(course):
    merged = sum(one_students_term(course, seed) for seed in range(80))
    assert merged > 50  # leaving every notebook alone would keep the verdicts too


def test_the_property_fails_without_its_guard(course, monkeypatch):
    monkeypatch.setattr(merging, "_confirm_results", lambda *cells: None)
    with pytest.raises(AssertionError):
        for seed in range(80):
            one_students_term(course, seed)


@pytest.fixture
def real_verdicts(monkeypatch):
    def verdicts(path):
        seen = []

        def check(name, answer, **given):
            seen.append((name, grade(name, answer, **given).verdict))

        monkeypatch.chdir(path.parent)
        run_all(saved_cells(path), check)
        return seen

    return verdicts


def solve(cells, solution, until):
    """Type in the answers of the solution's cells, up to the one that has `until`."""
    answers = {each["id"]: text(each) for each in solution}
    for each in cells:
        if until in text(each):
            break
        if each["cell_type"] == "code" and "= ..." in text(each):
            each["source"] = answers[each["id"]].replace("dpi=300", "dpi=60")


def program(cells):
    with contextlib.suppress(SyntaxError):
        code = [ast.parse(text(c)) for c in cells if c["cell_type"] == "code"]
        return [ast.dump(statement) for tree in code for statement in tree.body]


@pytest.mark.chinese
def test_a_rearranged_homework_in_both_languages(tmp_path, real_verdicts):
    def study(cells):
        solve(cells, read_cells(NOTEBOOKS / SOLUTION), until="no such text")
        task_12 = next(i for i, each in enumerate(cells) if "auc_b =" in text(each))
        split(cells, task_12, 1)
        merge(cells, task_12)
        rng, finished = random.Random(0), program(cells)
        for _ in range(60):
            rearrange(tried := cells[3:], rng)
            if program(cells[:3] + tried) == finished:
                cells[3:] = tried

    copy_course(tmp_path)
    work_in(path := tmp_path / HANDOUT, study)
    before = real_verdicts(path)
    assert [verdict for _, verdict in before] == ["correct"] * 15
    for language, title in ("zh", "作业"), ("en", "Homework"):
        copy_course(tmp_path, language=language)
        cells = saved_cells(path)
        assert any(text(each).startswith(f"# 06 · {title}") for each in cells)
        assert real_verdicts(path) == before


@pytest.mark.chinese
def test_every_real_lesson_switches_in_place_around_an_answer(tmp_path):
    def answer(cells):
        for each in cells:
            each["source"] = text(each).replace("answer = ...", "answer = 'a'")

    copy_course(tmp_path)
    for path in tmp_path.glob("*.ipynb"):
        work_in(path, answer)
    copy_course(tmp_path, language="zh")
    assert not list(tmp_path.glob("*_update_*"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_half_finished_notebooks_of_a_release(release, tmp_path, real_verdicts):
    zipfile.ZipFile(release / "student_folder.zip").extractall(tmp_path)
    homework, lesson = tmp_path / HANDOUT, tmp_path / "02_confusion_matrix.ipynb"

    def answer(cells):
        at = next(i for i, each in enumerate(cells) if '"02-lower"' in text(each))
        cells[at]["source"] = text(cells[at]).replace("...", "'a'")
        split(cells, at, 1)

    work_in(lesson, answer)
    work_in(homework, lambda c: solve(c, read_cells(tmp_path / SOLUTION), "Task 8"))
    before = [real_verdicts(path) for path in (lesson, homework)]
    assert ("02-lower", "correct") in before[0] and ("06-auc", "correct") in before[1]
    copy_course(tmp_path)
    for path, verdicts in zip((lesson, homework), before, strict=True):
        assert_kept(verdicts, real_verdicts(path))
