"""Measure how often the intervals hold the truth, by simulation."""

import argparse
import sys
import warnings
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from scipy.optimize import brentq
from tqdm import tqdm

from helpers import auc_ci, sensitivity_at_specificity, specificity_at_sensitivity
from helpers.validation import Floats
from tools.cv_coverage import report_cross_validation
from tools.cv_designs import HELD_OUT, TUNING
from tools.study_coverage import GRIDS, coverage

SIZES = [(10, 10), (15, 60), (41, 72), (120, 230)]  # positives, negatives
LOPSIDED = [(30, 1000), (100, 2000)]  # few samples fix the threshold of a band
AUCS = [0.7, 0.9, 0.97]
BINORMAL = ["binormal, SD 1", "binormal, SD 2"]
NON_NORMAL = ["exponential", "heavy tails", "missed subtype", "five grades"]
METHODS = ["delong", "delong-logit", "newcombe", "auto"]
RATES = np.array([0.5, 0.8, 0.9, 0.95, 0.99])
GRADE_EDGES = np.array([-0.5, 0.5, 1.25, 2.0])
QUANTILES = (np.arange(200_000) + 0.5) / 200_000


@dataclass(frozen=True)
class Scores:
    """Scores of a given shape. ``shift`` sets how far apart the classes are."""

    shape: str
    shift: float

    def classes(self) -> list[Any]:
        """The distributions of the positives and of the negatives."""
        if self.shape == "exponential":
            return [stats.expon(scale=1 + self.shift), stats.expon()]
        if self.shape == "heavy tails":
            return [stats.t(3, self.shift), stats.t(3)]
        return [stats.norm(self.shift, 2 if "SD 2" in self.shape else 1), stats.norm()]

    def observe(self, uniforms: Floats, positive: bool) -> Floats:
        """Turn uniform numbers into one class's scores."""
        positives, negatives = self.classes()
        scores = (positives if positive else negatives).ppf(uniforms)
        if self.shape == "missed subtype" and positive:
            # One positive in 25 scores like a negative.
            missed = negatives.ppf(np.minimum(uniforms / 0.04, 1))
            found = positives.ppf(np.maximum(uniforms - 0.04, 0) / 0.96)
            scores = np.where(uniforms < 0.04, missed, found)
        if self.shape == "five grades":
            scores = np.digitize(scores, GRADE_EDGES)
        return np.asarray(scores, dtype=float)

    def population(self) -> tuple[Floats, Floats]:
        """Evenly spaced quantiles of each class, which stand in for the truth."""
        return np.sort(self.observe(QUANTILES, True)), self.observe(QUANTILES, False)

    def true_auc(self) -> float:
        positives, negatives = self.population()
        sides: Any = ("left", "right")
        below = [np.searchsorted(negatives, positives, side) for side in sides]
        return float(np.mean(below)) / len(negatives)

    def data_sets(self, size: tuple[int, int], repeats: int) -> tuple[Any, Floats]:
        """The labels, and one row of scores for each simulated study."""
        rng = np.random.default_rng([*size, round(1000 * self.shift)])
        positives, negatives = (rng.random((repeats, n)) for n in size)
        scores = self.observe(positives, True), self.observe(negatives, False)
        return np.repeat([1, 0], size), np.hstack(scores)


def with_auc(shape: str, auc: float) -> Scores:
    """The scores of this shape that have this true AUC."""
    shift = brentq(lambda d: Scores(shape, d).true_auc() - auc, 0, 40, xtol=1e-5)
    return Scores(shape, shift)


def auc_coverage(
    scores: Scores, size: tuple[int, int], repeats: int, methods: list[str]
) -> dict[str, float]:
    """Each method's coverage and mean width."""
    truth, (y, studies) = scores.true_auc(), scores.data_sets(size, repeats)
    result = {}
    for method in methods:
        intervals = [auc_ci(y, study, method=method) for study in studies]
        low, high = np.array([(i.low, i.high) for i in intervals]).T
        result[method] = np.mean((low <= truth) & (truth <= high))
        result[f"{method} width"] = np.mean(high - low)
    return result


def band_coverage(
    scores: Scores, size: tuple[int, int], repeats: int, method: str
) -> Floats:
    """Coverage at each of RATES: a row for sensitivity, and one for specificity."""
    positives, negatives = scores.population()
    truths = [
        np.mean(positives > np.quantile(negatives, RATES)[:, None], axis=1),
        np.mean(negatives < np.quantile(positives, 1 - RATES)[:, None], axis=1),
    ]
    y, studies = scores.data_sets(size, repeats)
    held = np.zeros((2, len(RATES)))
    for row, band in enumerate(
        [sensitivity_at_specificity, specificity_at_sensitivity]
    ):
        for seed, study in enumerate(studies):
            table = band(y, study, RATES, method=method, random_state=seed)
            low, high = table["low"].to_numpy(), table["high"].to_numpy()
            held[row] += (low <= truths[row]) & (truths[row] <= high)
    return held / repeats


def print_table(table: pd.DataFrame) -> None:
    print(table.to_markdown(floatfmt=".3f"), end="\n\n", flush=True)


def report_auc(repeats: int) -> bool:
    rows = []
    for shape, auc in tqdm(list(product(BINORMAL + NON_NORMAL, AUCS))):
        scores = with_auc(shape, auc)
        for size in [*SIZES, (1000, 1000)]:
            result = auc_coverage(scores, size, repeats, METHODS)
            rows.append({"shape": shape, "size": "{}/{}".format(*size), **result})
    table = pd.DataFrame(rows)
    print("Lowest coverage of the AUC")
    for key in ("size", "shape"):
        print_table(table.groupby(key, sort=False)[METHODS].min())
    large = table[table["size"] == "1000/1000"]
    grid = table.drop(large.index).query("shape in @BINORMAL")
    to_logit = grid["auto width"] / grid["delong-logit width"]
    pooled = grid["auto width"].mean() / grid["delong-logit width"].mean()
    to_delong = (large["auto width"] / large["delong width"] - 1).abs().max()
    print(f"auto's mean width / logit's, binormal grid: {pooled:.3f}")
    print(f"by setting: mean {to_logit.mean():.3f}, most {to_logit.max():.3f}")
    print(f"auto against DeLong's width at 1,000 per class: within {to_delong:.1%}\n")
    return bool(table["auto"].min() >= 0.92 and pooled <= 1.15 and to_delong <= 0.05)


def report_bands(repeats: int) -> bool:
    lowest = {"bootstrap": np.ones(len(RATES)), "auto": np.ones(len(RATES))}
    shapes = [*BINORMAL, "heavy tails", "missed subtype"]
    for shape, auc in tqdm([*product(shapes, AUCS), *product(BINORMAL, [0.99])]):
        scores = with_auc(shape, auc)
        for size, method in product([*SIZES, *LOPSIDED], lowest):
            found = band_coverage(scores, size, repeats, method).min(axis=0)
            lowest[method] = np.minimum(lowest[method], found)
    print("Lowest coverage of the bands, by the fixed specificity or sensitivity")
    print_table(pd.DataFrame(lowest, index=RATES).T)
    return bool(lowest["auto"].min() >= 0.92)


def report_studies(grid: str, repeats: int) -> bool:
    settings, measures = GRIDS[grid]
    table = pd.concat({repr(s): coverage(s, measures, repeats) for s in tqdm(settings)})
    by_quantity = table.groupby(level=1, sort=False)
    summary = by_quantity[["held", "held or warned"]].min()
    print(f"Lowest coverage over {len(settings)} settings, and the mean")
    print_table(summary.assign(mean=by_quantity["held"].mean()))
    # Wilson's interval, modified or not, has an exact coverage of 91.5% for 15
    # positives at a sensitivity of 0.7. The report warns of so few positives.
    is_wilson = (table.index.get_level_values(1) == "sensitivity") & (grid == "counts")
    missed = table[table["held or warned"] < np.where(is_wilson, 0.905, 0.92)]
    for (setting, name), row in zip(
        missed.index, missed["held or warned"], strict=True
    ):
        print(f"Below the target: {name}, {row:.3f}, {setting}")
    return missed.empty


def main() -> None:
    reports: dict[str, tuple[Any, int]] = {
        "auc": (report_auc, 4000),
        "bands": (report_bands, 1000),
        "counts": (partial(report_studies, "counts"), 2000),
        "risks": (partial(report_studies, "risks"), 1000),
        "scores": (partial(report_studies, "scores"), 500),
        "clusters": (partial(report_studies, "clusters"), 1000),
        "hardest-clusters": (partial(report_studies, "hardest-clusters"), 500),
        "cv": (partial(report_cross_validation, HELD_OUT), 1000),
        "cv-tuning": (partial(report_cross_validation, TUNING), 500),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=reports)
    parser.add_argument("--repeats", type=int, help="data sets for each setting")
    args = parser.parse_args()
    warnings.simplefilter("ignore", UserWarning)  # degenerate intervals are the point
    report, repeats = reports[args.what]
    sys.exit(0 if report(args.repeats or repeats) else "A target was missed.")


if __name__ == "__main__":
    main()
