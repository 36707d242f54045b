"""What course.py hands over to, with a stand-in for the installer."""

import ast
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import course
from coursekit.cli.installing import Environment


def test_a_failed_install_says_what_to_do(monkeypatch):
    def fail(self, dev):
        raise subprocess.CalledProcessError(1, "pip")

    monkeypatch.setattr(Environment, "install", fail)
    monkeypatch.setattr(sys, "argv", ["course.py", "setup"])
    with pytest.raises(SystemExit, match="Run the same command"):
        course.main()


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        ("lab", ["lab", "my_notebooks"]),
        ("lab --port 8890", ["lab", "my_notebooks", "--port", "8890"]),
        ("lab --edit", ["lab", "notebooks", "--as-is"]),
        ("init handout --no-solution", ["init", "handout", "--no-solution"]),
        ("report a.csv --out b --help", ["report", "a.csv", "--out", "b", "--help"]),
    ],
)
def test_commands_are_handed_over(monkeypatch, typed, ending):
    handed = []
    monkeypatch.setattr(Environment, "install", lambda self, dev: None)
    monkeypatch.setattr(course, "hand_over", lambda *words: handed.extend(words))
    monkeypatch.setattr(sys, "argv", ["course.py", *typed.split()])
    course.main()
    assert [Path(word).name for word in handed[-len(ending) :]] == ending


def test_an_old_python_is_told_so(monkeypatch):
    ast.parse(Path(course.__file__).read_bytes(), feature_version=(3, 6))
    with (
        monkeypatch.context() as old,
        pytest.raises(SystemExit, match=r"3\.11 or newer"),
    ):
        old.setattr(sys, "version_info", (3, 10, 4))
        runpy.run_path(course.__file__)
