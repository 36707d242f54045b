"""Time the intervals and the live controls against their targets, in one run.

The comparison with pROC needs ``Rscript`` on the PATH.
"""

import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import bootstrap
from sklearn.metrics import roc_auc_score

import helpers

PROC = """
suppressPackageStartupMessages(library(pROC))
data <- read.table(commandArgs(TRUE)[1])
curve <- roc(data$V1, data$V2, levels = 0:1, direction = "<")
once <- function() system.time(ci.auc(curve, method = "bootstrap", boot.n = 2000))[[3]]
cat(min(replicate(3, once())))
"""
Row = tuple[str, str, str, bool]  # work, measured, target, met


def simulate(rows: int) -> tuple[Any, Any]:
    rng = np.random.default_rng(0)
    y = rng.binomial(1, 0.35, rows)
    return y, rng.normal(1.5 * y)


def seconds(work: Callable[[], object], repeats: int = 7) -> float:
    """The best of several runs, which is the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes(*works: Callable[[], object]) -> float:
    tracemalloc.start()
    for work in works:
        work()
    _current, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def proc_seconds(y: Any, score: Any) -> float:
    with tempfile.TemporaryDirectory() as folder:
        data, script = Path(folder, "data.txt"), Path(folder, "time.R")
        np.savetxt(data, np.c_[y, score])
        script.write_text(PROC, encoding="ascii")
        return float(subprocess.check_output(["Rscript", script, data]))


def bootstrap_rows() -> Iterator[Row]:
    for rows, targets in (350, (300, 50)), (10_000, (30, 30)):
        y, score = simulate(rows)
        ours = seconds(partial(helpers.auc_ci, y, score, method="bootstrap"), 15)
        options = {"paired": True, "n_resamples": 2000, "method": "percentile"}
        scipy = seconds(partial(bootstrap, (y, score), roc_auc_score, **options), 3)
        proc = proc_seconds(y, score) if shutil.which("Rscript") else np.nan
        for name, theirs, target in zip(
            ("SciPy", "pROC"), (scipy, proc), targets, strict=True
        ):
            work = (
                f"bootstrap AUC, {rows:,} rows ({1000 * ours:.0f} ms), against {name}"
            )
            yield (
                work,
                f"{theirs / ours:.0f}× faster",
                f"{target}×",
                theirs / ours >= target,
            )


def large_rows() -> Iterator[Row]:
    y, score = simulate(1_000_000)
    bare = seconds(partial(roc_auc_score, y, score))
    delong = partial(helpers.auc_ci, y, score, method="delong")
    band = partial(helpers.sensitivity_at_specificity, y, score, np.linspace(0, 1, 101))
    patients = np.random.default_rng(0).integers(0, 100_000, len(y))
    clustered = partial(helpers.auc_ci, y, score, groups=patients)
    timed: list[tuple[str, Callable[[], object], float]] = [
        ("DeLong", delong, 0.7),
        ("band at 101 points", band, 2),
        ("AUC of 100,000 patients", clustered, 1),
    ]
    for name, work, target in timed:
        ours = seconds(work)
        label = f"{name}, 1,000,000 rows ({1000 * ours:.0f} ms)"
        measured = f"{ours / bare:.2f} of `roc_auc_score`"
        yield label, measured, f"at most {target}", ours / bare <= target
    resampled = partial(helpers.auc_ci, y, score, method="bootstrap")
    peak = peak_megabytes(delong, band, clustered, resampled)
    work_done = "peak allocation of those three and the bootstrap AUC"
    yield work_done, f"{peak:.0f} MB", "under 500 MB", peak < 500


def cross_validation_rows() -> Iterator[Row]:
    y, score = simulate(1_000_000)
    y, row = np.tile(y[:100_000], 10), np.arange(len(y))
    folds, repeats = row % 5, row // 100_000
    bare = seconds(partial(roc_auc_score, y, score), 3)
    ours = seconds(
        partial(helpers.cv_auc_ci, y, score, folds=folds, repeats=repeats), 3
    )
    work = f"`cv_auc_ci`, 10 repeats of 100,000 rows ({1000 * ours:.0f} ms)"
    yield work, f"{ours / bare:.2f} of `roc_auc_score`", "at most 2", ours / bare <= 2


def coverage_rows() -> Iterator[Row]:
    def draw(trials: int) -> None:
        figure = Figure()
        helpers.plot_coverage(trials, ax=figure.subplots())
        figure.draw_without_rendering()

    small, large = (seconds(partial(draw, trials), 3) for trials in (31, 100_000))
    work = f"`plot_coverage`, 100,000 trials ({1000 * large:.0f} ms)"
    yield work, f"{large / small:.1f} of 31 trials", "at most 3", large / small <= 3
    peak = peak_megabytes(partial(draw, 100_000))
    yield "peak allocation of that", f"{peak:.0f} MB", "under 50 MB", peak < 50


def import_rows() -> Iterator[Row]:
    bare, ours = (
        seconds(partial(subprocess.check_call, [sys.executable, "-c", code]))
        for code in ("import numpy, scipy.special", "from helpers import auc_ci")
    )
    work = f"`from helpers import auc_ci` ({1000 * ours:.0f} ms)"
    measured = f"{ours / bare:.2f} of `import numpy, scipy.special`"
    yield work, measured, "at most 2.5", ours / bare <= 2.5


def control_rows() -> Iterator[Row]:
    explorers = {
        "threshold_explorer": helpers.threshold_explorer(*simulate(350)),
        "prevalence_explorer": helpers.prevalence_explorer(),
        "coverage_explorer": helpers.coverage_explorer(),
        "counts_calculator": helpers.counts_calculator(),
    }
    for name, explorer in explorers.items():
        slowest = max(
            seconds(partial(setattr, control, "value", end), repeats=1)
            for control in explorer.controls.values()
            for end in (control.min, control.max)
        )
        work = f"`{name}`, slowest redraw"
        yield work, f"{1000 * slowest:.0f} ms", "under 200 ms", slowest < 0.2


def main() -> None:
    rows = [
        *bootstrap_rows(),
        *large_rows(),
        *cross_validation_rows(),
        *coverage_rows(),
        *import_rows(),
        *control_rows(),
    ]
    print("| work | measured | target | met |\n|---|---|---|---|")
    for *columns, met in rows:
        print("|", " | ".join([*columns, "yes" if met else "**no**"]), "|")
    if not all(row[-1] for row in rows):
        sys.exit("A target was missed, or Rscript was not found.")


if __name__ == "__main__":
    main()
