"""A reader of the docs, who types each example into a folder with made-up inputs."""

import ast
import os
import shlex
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
from jupyterlab.labapp import LabApp

from coursekit.cli import clone, commands
from tests.paths import FIXTURES, ROOT
from tools.doc_examples import COMMAND

# These would install, or start the tests again, so only their words are checked.
ONLY_PARSED = {"setup", "test", "site"}


def follow(examples, folder, monkeypatch):
    """Run one page's examples in order. JupyterLab's server is the one stand-in."""
    monkeypatch.setattr(os, "environ", os.environ.copy())
    os.environ.update(HOME=str(folder), USERPROFILE=str(folder))
    monkeypatch.setattr(clone, "ROOT", folder)
    monkeypatch.setattr(LabApp, "launch_instance", lambda options: None)
    variables = make_inputs(folder)
    for example in examples:
        monkeypatch.chdir(folder)
        if COMMAND.fullmatch(example):
            run_command(example)
        else:
            run_python(example, variables)
        for handout in folder.glob("class/handouts/*.zip"):  # the students hand in
            shutil.copy(handout, folder / "submissions")


def make_inputs(folder):
    """Write the files that the docs name, and return the variables that they assume."""
    shutil.copytree(ROOT / "data", folder / "data")
    (folder / "notebooks").mkdir()
    (folder / "submissions").mkdir()
    roster = pd.DataFrame({"id": ["s01"], "name": ["Mira Arden"]})
    roster.to_excel(folder / "roster.xlsx", index=False)
    random = np.random.default_rng(0)
    y_score = random.uniform(size=200).round(4)
    variables = {"y_true": random.binomial(1, y_score), "y_score": y_score}
    rows = pd.DataFrame(variables)
    rows.assign(cohort="external").to_csv(folder / "predictions.csv", index=False)
    cohorts = np.repeat(["training", "external"], 100)
    rows.assign(cohort=cohorts).to_csv(folder / "study.csv", index=False)
    shutil.copy(FIXTURES / "designs" / "repeated_cv.csv", folder / "cv.csv")
    return variables


def run_command(line):
    words = shlex.split(line, comments=True)
    program, words = (
        (commands, words[1:]) if words[0] == "evalcourse" else (clone, words[2:])
    )
    if words[0] in ONLY_PARSED:
        assert commands.parse(program.make_parser(), words).command == words[0]
        return
    assert commands.main(words, program.make_parser) == 0, line
    if "--out" in words:
        assert any(Path(words[words.index("--out") + 1]).expanduser().iterdir()), line


def run_python(block, variables):
    """A comment on the last line is what a notebook shows for the line before it."""
    last_line = block.splitlines()[-1]
    if not last_line.startswith("# "):
        exec(block, variables)
        return
    *statements, shown = ast.parse(block).body
    exec(ast.unparse(statements), variables)
    assert repr(eval(ast.unparse(shown), variables)) == last_line.removeprefix("# ")
