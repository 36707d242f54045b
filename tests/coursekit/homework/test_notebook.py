"""The homework notebook agrees with its rubric, and its parts can be found again."""

import copy
import re

import nbformat
import pytest

from coursekit.exercises.registry import all_exercises
from coursekit.homework.rubric import PREDICTIONS, ROWS, STEPS, rubric_table
from coursekit.homework.saved_notebook import latest_records, read_cells
from coursekit.homework.truth import load_truth
from coursekit.storage.locations import course_folder
from coursekit.workspace import HANDOUT, SOLUTION
from tests.paths import NOTEBOOKS
from tools.handout import has_own_edits
from tools.refresh import protect_handout


def read(name):
    return nbformat.read(NOTEBOOKS / name, as_version=4)


def test_the_rubric_has_80_automatic_marks_and_20_written_ones():
    assert [row.marks for row in ROWS] == [10, 15, 15, 10, 15, 10, 15, 10]
    assert sum(step.marks for step in STEPS.values()) == 80
    assert [task for row in ROWS for task in row.tasks] == list(range(1, 15))
    for step in STEPS.values():
        assert all(STEPS[key].task < step.task for key in step.needs)


@pytest.mark.parametrize("name", [SOLUTION, HANDOUT])
def test_the_notebook_shows_the_rubric(name):
    assert sum(rubric_table() in cell.source for cell in read(name).cells) == 1


@pytest.mark.parametrize(
    ("name", "verdict"), [(SOLUTION, "Correct."), (HANDOUT, "Not attempted yet.")]
)
def test_the_stored_verdicts(name, verdict):
    for cell in read(name).cells:
        if cell.cell_type == "code":
            shown = [o.get("data", {}).get("text/plain", "") for o in cell.outputs]
            assert sum(s.startswith(verdict) for s in shown) == cell.source.count(
                "check("
            )


def test_only_the_solution_says_that_it_is_one():
    assert "is the solution" in read(SOLUTION).cells[1].source
    for cell in read(HANDOUT).cells:
        assert not re.search("is the solution|# ruff", cell.source)


def test_solution_shows_no_code_for_a_marked_task():
    for step in STEPS.values():
        exercise = all_exercises()[step.exercise]
        assert exercise.code == ""
        assert "`" not in exercise.explanation


def test_the_stored_notebooks_hold_no_record():
    for path in NOTEBOOKS.glob("**/06_*.ipynb"):
        assert latest_records(read_cells(path.read_bytes())) == {}


def fingerprint(file):
    return load_truth(file).fingerprint


def test_the_fingerprint_stands_for_the_rows(tmp_path):
    example, file = course_folder("data") / PREDICTIONS, tmp_path / "copy.txt"
    file.write_bytes(example.read_bytes().replace(b"\n", b"\r\n"))
    assert fingerprint(file) == fingerprint(example)
    file.write_bytes(example.read_bytes().replace(b"0.3945", b"0.3946", 1))
    assert fingerprint(file) != fingerprint(example)


def test_refresh_does_not_discard_an_edit_to_the_handout(tmp_path):
    solution, handout = read(SOLUTION), read(HANDOUT)
    edited = copy.deepcopy(solution)
    edited.cells[0].source += " Hand it in by Friday."
    assert not has_own_edits(handout, solution)
    assert not has_own_edits(handout, edited)

    handout.cells[0].source += " Hand it in by Friday."
    assert not has_own_edits(handout, edited)  # the same edit, made in both
    nbformat.write(solution, tmp_path / SOLUTION)
    nbformat.write(handout, tmp_path / HANDOUT)
    with pytest.raises(SystemExit, match="has been edited"):
        protect_handout(tmp_path)
