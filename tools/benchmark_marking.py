"""Compare ``evalcourse mark`` with executing the same notebooks one by one.

It needs Linux or macOS, and exits with 1 if a target is missed. Times are CPU times,
which a busy computer hardly changes. A few notebooks are executed in real kernels, for
the one-by-one time. The class does part A in this process, which is quicker, and shares
one part B. Each notebook is still judged afresh.
"""

import argparse
import contextlib
import csv
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_output
from tqdm import tqdm

from coursekit.cli import main as evalcourse
from coursekit.homework.rubric import ROWS
from coursekit.storage.locations import course_folder
from coursekit.workspace import HANDOUT, SOLUTION

TIME_TARGET = 0.05
MEMORY_TARGET = 1.1
PARTS = [row.key for row in ROWS if not row.is_written]
# A process inherits its parent's peak memory, so a small one starts the command.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(*resource.getrusage(resource.RUSAGE_CHILDREN)[:3])
"""


def solved() -> NotebookNode:
    path = course_folder("notebooks") / SOLUTION
    text = path.read_text(encoding="utf-8").replace("# BEGIN SOLUTION", "#")
    notebook: NotebookNode = nbformat.reads(text, as_version=4)
    return notebook


def do_homework(notebook: NotebookNode, home: Path, until: str) -> None:
    """Run the cells before this text on a student's file, and save the notebook."""
    with contextlib.chdir(home):
        for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
            if until in cell.source:
                break
            with capture_output() as captured:
                InteractiveShell.instance().run_cell(cell.source.replace("=300", "=60"))
            if shown := [output for output in captured.outputs if output.metadata]:
                cell.outputs = [
                    new_output("display_data", each.data, metadata=each.metadata)
                    for each in shown
                ]
    plt.close("all")
    (home / HANDOUT).write_text(json.dumps(notebook), encoding="utf-8")


def honest_class(folder: Path, size: int) -> list[Path]:
    """Make a class that has done its homework, and return the students' folders."""
    ids = [f"s{number:04}" for number in range(size)]
    folder.mkdir()
    (folder / "roster.csv").write_text("\n".join(["id", *ids]), encoding="utf-8")
    evalcourse(["assign", str(folder / "roster.csv"), "--out", str(folder / "class")])
    (folder / "work").mkdir()
    homes = [(folder / "class/handouts" / x).rename(folder / "work" / x) for x in ids]
    notebook = solved()
    do_homework(notebook, homes[0], until="06-flaw")
    for home in tqdm(homes, "Doing the homework"):
        do_homework(notebook, home, until="BreastCancer.csv")
    return homes


def seconds_to_execute(home: Path) -> float:
    def used() -> float:
        kinds = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
        return sum(sum(resource.getrusage(kind)[:2]) for kind in kinds)

    before = used()
    NotebookClient(solved(), resources={"metadata": {"path": home}}).execute()
    return used() - before


def mark(folder: Path) -> tuple[float, float]:
    """The seconds and the peak megabytes of the whole command."""
    command = [sys.executable, "-m", "coursekit.cli", "mark", "class", "work"]
    measured = [sys.executable, "-S", "-c", MEASURE, *command, "--out", "marks"]
    user, system, peak = map(
        float, subprocess.check_output(measured, cwd=folder).split()
    )
    with (folder / "marks" / "marks.csv").open(encoding="utf-8-sig") as stream:
        sums = {sum(float(row[c]) for c in PARTS) for row in csv.DictReader(stream)}
    if sums != {80}:
        sys.exit(f"Honest notebooks must all get 80, and got {sums}.")
    unit = 1 if sys.platform == "darwin" else 2**10
    return user + system, peak * unit / 2**20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300, help="default: 300")
    size = parser.parse_args().students
    tenth = max(size // 10, 3)
    plt.switch_backend("agg")
    with tempfile.TemporaryDirectory() as temporary:
        small, large = Path(temporary, "small"), Path(temporary, "large")
        sample = honest_class(small, tenth)[:3]
        honest_class(large, size)
        (_seconds, small_peak), (seconds, peak) = mark(small), mark(large)
        one_by_one = sum(map(seconds_to_execute, sample)) / len(sample) * size
    time_ratio, memory_ratio = seconds / one_by_one, peak / small_peak
    print(f"{size} notebooks one by one, from {len(sample)}: {one_by_one:.0f} s")
    print(f"mark: {seconds:.0f} s, ratio {time_ratio:.3f} (target {TIME_TARGET})")
    print(f"peak: {small_peak:.0f} MB for {tenth} students, {peak:.0f} MB for {size}")
    print(f"memory ratio {memory_ratio:.2f} (target {MEMORY_TARGET})")
    return int(time_ratio > TIME_TARGET or memory_ratio > MEMORY_TARGET)


if __name__ == "__main__":
    sys.exit(main())
