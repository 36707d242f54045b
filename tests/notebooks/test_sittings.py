"""Lessons state honest times, and each sitting can start from a fresh kernel."""

import re

import nbformat
import pytest

from tests.paths import NOTEBOOKS, ROOT
from tools.lesson_time import LONGEST_SITTING, rounded_minutes, sittings

from . import kinds

LESSONS = {
    path.stem: nbformat.read(path, as_version=4)
    for path in kinds.LESSONS
    if path.parent == NOTEBOOKS
}
# The homework is timed by its solution, which holds the code that a student writes.
TIMED_BY = {"06_homework": "06_homework_solution"}
LATER_SITTINGS = [
    pytest.param(cells, id=f"{name}-{number}")
    for name, notebook in LESSONS.items()
    for number, cells in enumerate(sittings(notebook)[1:], start=2)
]


def stated(cell):
    return int(re.search(r"About (\d+) minutes", cell.source)[1])


@pytest.mark.parametrize("name", LESSONS)
def test_times_follow_the_rule(name):
    notebook, expected = (
        LESSONS[name],
        rounded_minutes(LESSONS[TIMED_BY.get(name, name)]),
    )
    assert max(expected) <= LONGEST_SITTING
    assert stated(notebook.cells[0]) == sum(expected)
    marks = [c for c in notebook.cells if "sitting" in c.metadata.get("tags", [])]
    if len(expected) > 1:
        assert [stated(cell) for cell in marks] == expected
        for number, cell in enumerate(marks, start=1):
            assert f"Sitting {number} of {len(marks)}" in cell.source


@pytest.mark.parametrize("name", sorted(set(LESSONS) - set(TIMED_BY.values())))
def test_the_readme_gives_the_same_times(name):
    lines = (ROOT / "README.md").read_text(encoding="utf-8").splitlines()
    (row,) = (
        line for line in lines if line.startswith("|") and f"/{name}.ipynb" in line
    )
    expected = rounded_minutes(LESSONS[TIMED_BY.get(name, name)])
    assert row.endswith(f"| {' + '.join(map(str, expected))} |")


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
@pytest.mark.filterwarnings("ignore:More than 20 figures")
@pytest.mark.parametrize("cells", LATER_SITTINGS)
def test_a_sitting_needs_nothing_from_an_earlier_one(cells, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"display": print}
    for cell in cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    if "check" in names:  # the exercises' texts tell the student to use these
        assert {"hint", "solution"} <= set(names)
