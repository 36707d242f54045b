"""What the user docs show works, as it is written."""

import pytest

from tests.paths import ROOT
from tests.reader import follow
from tools.doc_examples import doc_examples

PAGES = doc_examples(ROOT)
# Its examples are edits to the course. test_exercise_files.py makes them.
del PAGES["exercises.md"]


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(page, tmp_path, monkeypatch):
    follow(PAGES[page], tmp_path, monkeypatch)


def test_each_command_is_shown():
    shown = "\n".join(example for page in PAGES.values() for example in page)
    for command in ("lab", "init", "report", "assign", "mark", "test"):
        assert f"python course.py {command}" in shown


@pytest.mark.parametrize(
    "example",
    [
        "python course.py report absent.csv --out report",
        "python course.py setup --no-such-option",
        "from helpers import no_such_name\n",
        "1 + 1\n# 3\n",
    ],
)
def test_a_wrong_example_fails(example, tmp_path, monkeypatch):
    with pytest.raises((AssertionError, SystemExit, ImportError)):
        follow([example], tmp_path, monkeypatch)
