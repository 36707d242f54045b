"""Record a released commit in tests/releases, where the tests then hold us to it."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import nbformat
import pandas as pd

from .doc_examples import doc_examples

ROOT = Path(__file__).resolve().parent.parent
SHOW_SOLUTIONS = """
import json, sys
import IPython.display
shown = []
IPython.display.display = shown.append
import helpers
for name in sys.argv[1:]:
    helpers.solution(name)
print(json.dumps([each.code or each.message for each in shown]))
"""
VERDICT = re.compile(r"^(Correct|Not yet|Not attempted yet|Your code stopped)\.", re.M)
TEACHERS_ENTRIES = {"task_7": "7.5", "task_14": "9", "comment": "很好", "late": "yes"}


def record(commit: str, scratch: Path) -> Path:
    """Run the commit's own code, and keep what it shows and stores."""
    code, student, report = scratch / "code", scratch / "student", scratch / "report"
    archive = scratch / "code.zip"
    subprocess.run(["git", "archive", commit, "-o", archive], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, code)

    def run(*arguments: str | Path) -> bytes:
        environment = os.environ | {"PYTHONPATH": str(code)}
        command = [sys.executable, "-P", *arguments]
        return subprocess.check_output(command, cwd=code, env=environment)

    def evalcourse(*arguments: str | Path) -> bytes:
        return run("-m", "coursekit.cli", *arguments)

    kept = ROOT / "tests" / "releases" / commit[:7]
    kept.mkdir()
    write_json(kept.with_name(f"{kept.name}-examples.json"), doc_examples(code))
    evalcourse("init", student)
    shutil.make_archive(str(kept / "student_folder"), "zip", student)
    evalcourse("report", "data/BreastCancer_predict.txt", "--out", report)
    shutil.copy(report / "metrics.json", kept)
    names = exercise_names(student)
    solutions = json.loads(run("-c", SHOW_SOLUTIONS, *names))
    write_json(kept / "exercises.json", dict(zip(names, solutions, strict=True)))
    # A student's copy comes without outputs, so these are read from the course's own.
    lessons = sorted((code / "notebooks").glob("*.ipynb"))
    write_json(kept / "verdicts.json", {path.name: verdicts(path) for path in lessons})
    teach_a_class(evalcourse, scratch / "teacher")
    shutil.make_archive(str(kept / "teacher_folder"), "zip", scratch / "teacher")
    return kept


def teach_a_class(evalcourse: Callable[..., object], folder: Path) -> None:
    """Hand out to one made-up student, mark, enter the teacher's marks, mark again."""
    roster, record, submissions, marks = (
        folder / name for name in ("roster.csv", "class", "submissions", "marks")
    )
    submissions.mkdir(parents=True)
    roster.write_text("id,name\n007,张三\n", encoding="utf-8")
    evalcourse("assign", roster, "--out", record)
    shutil.copy(record / "handouts" / "007.zip", submissions)
    mark = ("mark", record, submissions, "--out", marks)
    evalcourse(*mark)
    with pd.ExcelFile(marks / "marks.xlsx", engine="openpyxl") as book:
        title, sheet = str(book.sheet_names[0]), pd.read_excel(book, dtype=str)
    typed = sheet.assign(**TEACHERS_ENTRIES)
    typed.to_excel(marks / "marks.xlsx", sheet_name=title, index=False)
    evalcourse(*mark)


def write_json(path: Path, content: object) -> None:
    path.write_bytes(f"{json.dumps(content, indent=1)}\n".encode())


def code_cells(path: Path) -> list[nbformat.NotebookNode]:
    cells = nbformat.read(path, as_version=4).cells
    return [cell for cell in cells if cell.cell_type == "code"]


def verdicts(path: Path) -> dict[str, list[str]]:
    """What the checks said in a notebook's stored outputs, by cell."""
    said = {}
    for cell in code_cells(path):
        shown = (each.get("data", {}).get("text/plain", "") for each in cell.outputs)
        if found := VERDICT.findall("\n".join(shown)):
            said[cell.id] = found
    return said


def exercise_names(folder: Path) -> list[str]:
    paths = folder.glob("*.ipynb")
    code = "".join(cell.source for path in paths for cell in code_cells(path))
    return sorted(set(re.findall(r'check\(\s*"([^"]+)"', code)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the released commit's hash")
    with tempfile.TemporaryDirectory() as scratch:
        kept = record(parser.parse_args().commit, Path(scratch))
    print(f"Commit {kept.relative_to(ROOT)}*, and never edit them.")


if __name__ == "__main__":
    main()
