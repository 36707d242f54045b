"""Measure ``evalcourse report`` against its targets: python -m tools.benchmark_report

Every time is the CPU time of a whole process, as the best of several interleaved runs,
and is given as a ratio to another from the same run. The predictions are simulated
probabilities, almost all distinct, so the report has every section and nothing to skip.
It needs Linux or macOS, and exits with 1 if a target is missed.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
REPORT = ("-m", "coursekit.cli", "report")
CLUSTER = "--cluster=patient"
# For each measure: its result, its target, and whether it passes.
Results = dict[str, tuple[str, str, bool]]

# In a process of its own, since a child's peak memory starts from its parent's.
SIMULATE = """
import sys
import numpy as np, pandas as pd
rng, rows = np.random.default_rng(0), int(sys.argv[2])
log_odds = rng.normal(-1.2, 1.5, rows)
risk = lambda x: 1 / (1 + np.exp(-x))
columns = {}
if rows_each := int(sys.argv[4]):
    patient = np.arange(rows) // rows_each
    log_odds = 0.6 * log_odds + 0.8 * rng.normal(-0.6, 1.5, rows)[patient]
    columns["patient"] = patient
columns["label"] = (rng.random(rows) < risk(log_odds)).astype(int)
for number in range(int(sys.argv[3])):
    noise = rng.normal(0, 0.5 + number / 10, rows)
    columns[f"risk_{number}"] = risk(log_odds + noise)
if subsets := int(sys.argv[5]):
    columns["site"] = patient % subsets
pd.DataFrame(columns).to_csv(sys.argv[1], index=False)
"""
BASELINE = """
import sys
import matplotlib.pyplot as plt, pandas as pd
from sklearn.metrics import roc_auc_score, roc_curve
table = pd.read_csv(sys.argv[1])
print(roc_auc_score(table["label"], table["risk_0"]))
plt.plot(*roc_curve(table["label"], table["risk_0"])[:2])
plt.savefig(sys.argv[2])
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(*arguments: object) -> Cost:
    """What one Python process costs."""
    command = [sys.executable, *map(str, arguments)]
    environment = os.environ | {"MPLBACKEND": "agg"}
    with subprocess.Popen(
        command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Cost(
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6,
    )


def best(costs: tuple[Cost, ...]) -> Cost:
    """The least time, since noise only adds to it, and the most memory."""
    return Cost(
        min(cost.seconds for cost in costs),
        max(cost.megabytes for cost in costs),
    )


def time_ratio(cost: Cost, other: Cost, most: float) -> tuple[str, str, bool]:
    ratio = cost.seconds / other.seconds
    detail = f"{cost.seconds:.1f} s / {other.seconds:.1f} s"
    return f"{ratio:.1f}× ({detail})", f"≤ {most}×", ratio <= most


def peak_memory(cost: Cost, most: int = 1000) -> tuple[str, str, bool]:
    return f"{cost.megabytes:.0f} MB", f"< {most:,} MB", cost.megabytes < most


def simulate(
    path: Path, rows: int, models: int = 1, rows_each: int = 0, subsets: int = 0
) -> list[object]:
    """Write a file of predictions, and return the command that reports all of it."""
    measure("-c", SIMULATE, path, rows, models, rows_each, subsets)
    scores = [f"--score=risk_{number}" for number in range(models)]
    return [*REPORT, path, "--out", path.with_suffix(""), *scores]


def side_by_side(repeats: int, *commands: Sequence[object]) -> list[Cost]:
    runs = [[measure(*command) for command in commands] for _ in range(repeats)]
    return [*map(best, zip(*runs, strict=True))]


def small_file(folder: Path, repeats: int) -> Results:
    """The report with all of its files, against a script that saves one figure."""
    table = folder / "table.csv"
    command = simulate(table, 350)
    script: list[object] = ["-c", BASELINE, table, folder / "baseline.png"]
    baseline, report = side_by_side(repeats, script, command)
    return {"Time, against the plain script": time_ratio(report, baseline, 2)}


def clustered(folder: Path, repeats: int, options: Sequence[str]) -> Results:
    plain, report = side_by_side(
        repeats,
        [*simulate(folder / "plain.csv", 100_000), *options],
        [*simulate(folder / "patients.csv", 100_000, 1, 10), *options, CLUSTER],
    )
    return {
        "Time with `--cluster`, against without": time_ratio(report, plain, 3),
        "Peak memory": peak_memory(report),
    }


def many_results(folder: Path, repeats: int) -> Results:
    one, ten, subsets = side_by_side(
        repeats,
        simulate(folder / "one.csv", 10_000),
        simulate(folder / "ten.csv", 10_000, 10),
        [*simulate(folder / "sites.csv", 10_000, 10, 5, 30), "--by=site", CLUSTER],
    )
    return {
        "Time, against one model": time_ratio(ten, one, 2.5),
        "Time in 30 subsets with `--cluster`, against one model": time_ratio(
            subsets, one, 8
        ),
        "Peak memory in those subsets": peak_memory(subsets, 500),
    }


def large_file(folder: Path, repeats: int, rows: int, models: int) -> Results:
    large = folder / "large.csv"
    baseline, tenth, report = side_by_side(
        repeats,
        ["-c", BASELINE, large, folder / "baseline.png"],
        simulate(folder / "small.csv", rows // 10, models),
        simulate(large, rows, models),
    )
    page = (folder / "large" / "report.html").stat().st_size / 1e6
    return {
        "Time, against the plain script": time_ratio(report, baseline, 5),
        "Time, against a tenth of the rows": time_ratio(report, tenth, 12),
        "Peak memory": peak_memory(report),
        "Size of report.html": (f"{page:.2f} MB", "< 2 MB", page < 2),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="", help="run the cases that hold this text")
    args = parser.parse_args()
    patients = "100,000 rows of 10,000 patients"
    cases: dict[str, Callable[[Path, int], Results]] = {
        "350 rows": small_file,
        "10,000 rows, 10 models": many_results,
        f"{patients}, risks": partial(clustered, options=[]),
        f"{patients}, Youden": partial(clustered, options=["--no-probabilities"]),
        f"{args.rows:,} rows, 1 score": partial(large_file, rows=args.rows, models=1),
        f"{args.rows:,} rows, 2 scores": partial(large_file, rows=args.rows, models=2),
    }
    print(
        f"CPU time, best of {args.repeats}; {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores, Python {platform.python_version()}. The plain script "
        "runs `read_csv`, `roc_auc_score` and one saved ROC plot, for one score.\n\n"
        "| Data | Measure | Result | Target | |\n|---|---|---|---|---|"
    )
    missed = False
    for case in (case for case in cases if args.only in case):
        with tempfile.TemporaryDirectory() as folder:
            results = cases[case](Path(folder), args.repeats)
        for name, (result, target, passed) in results.items():
            verdict = "pass" if passed else "**fail**"
            print(f"| {case} | {name} | {result} | {target} | {verdict} |")
            missed |= not passed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
