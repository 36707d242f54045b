"""Compare ``evalcourse mark`` with executing the same notebooks one by one.

Run it on an idle computer. It keeps itself to two cores, and exits with 1 if a target
is missed. The notebooks are all alike, so a sample gives the one-by-one time.
"""

import argparse
import csv
import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

from coursekit.marking.caches import warm_caches
from coursekit.marking.handouts import assign
from coursekit.storage.locations import course_folder
from coursekit.workspace import HANDOUT, SOLUTION

TIME_TARGET = 0.65
MEMORY_TARGET = 1.1  # no more, allowing for how two kernels' peaks happen to overlap


def honest_class(folder: Path, size: int) -> None:
    """A class in which every student has typed the solution into their hand-out."""
    assign({f"s{number:04}": "" for number in range(size)}, folder / "class")
    solved = (course_folder("notebooks") / SOLUTION).read_text(encoding="utf-8")
    notebook = json.loads(re.sub(r"# (BEGIN|END) SOLUTION", "#", solved))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"] = []
    (folder / "class" / "handouts").rename(folder / "work")
    for path in (folder / "work").iterdir():
        if path.is_dir():
            (path / HANDOUT).write_text(json.dumps(notebook), encoding="utf-8")
        else:
            path.unlink()


def seconds_to_execute(path: Path) -> float:
    started = time.perf_counter()
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    return time.perf_counter() - started


def mark(folder: Path) -> tuple[float, float, float]:
    """The seconds, and the peak megabytes of all processes and of the marker alone."""
    command = [sys.executable, "-m", "coursekit.cli", "mark", "class", "work"]
    started, peak, own = time.perf_counter(), 0, 0
    with psutil.Popen(
        [*command, "--out", "marks"], cwd=folder, stdout=subprocess.DEVNULL
    ) as marker:
        while marker.poll() is None:
            with suppress(psutil.Error):
                family = [marker, *marker.children(recursive=True)]
                sizes = [process.memory_info().rss for process in family]
                peak, own = max(peak, sum(sizes)), max(own, sizes[0])
            time.sleep(0.1)
    seconds = time.perf_counter() - started
    with (folder / "marks" / "marks.csv").open(encoding="utf-8-sig") as stream:
        if (totals := {row["total"] for row in csv.DictReader(stream)}) != {"80"}:
            sys.exit(f"Honest notebooks must all get 80, and got {totals}.")
    return seconds, peak / 2**20, own / 2**20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=40, help="default: 40")
    parser.add_argument(
        "--sample",
        type=int,
        default=8,
        help="notebooks executed one by one (default: 8)",
    )
    args = parser.parse_args()
    size, tenth = args.students, max(args.students // 10, 2)
    me = psutil.Process()
    me.cpu_affinity(me.cpu_affinity()[:2])
    warm_caches()
    with tempfile.TemporaryDirectory() as temporary:
        small, large = Path(temporary, "small"), Path(temporary, "large")
        honest_class(small, tenth)
        honest_class(large, size)
        _seconds, small_peak, small_own = mark(small)
        seconds, peak, own = mark(large)
        sample = sorted(large.glob(f"work/*/{HANDOUT}"))[: args.sample]
        one_by_one = sum(map(seconds_to_execute, sample)) / len(sample) * size
    time_ratio, memory_ratio = seconds / one_by_one, peak / small_peak
    print(f"{size} notebooks one by one, from {len(sample)}: {one_by_one:.0f} s")
    print(f"mark: {seconds:.0f} s, ratio {time_ratio:.2f} (target {TIME_TARGET})")
    print(f"{tenth} students: peak {small_peak:.0f} MB, the marker {small_own:.0f} MB")
    print(f"{size} students: peak {peak:.0f} MB, the marker {own:.0f} MB")
    print(f"memory ratio {memory_ratio:.2f} (target {MEMORY_TARGET})")
    return int(time_ratio > TIME_TARGET or memory_ratio > MEMORY_TARGET)


if __name__ == "__main__":
    sys.exit(main())
