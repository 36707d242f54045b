"""The conclusions of lessons 01 to 05 do not depend on the lessons' own seeds.

The functions under test are read from the notebooks.
"""

import ast
import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy.stats import betabinom, norm
from sklearn.metrics import roc_curve
from sklearn.model_selection import StratifiedKFold, train_test_split

from helpers import ConfusionCounts, auc_ci, data_path, load_biopsies
from tests.paths import NOTEBOOKS

SEEDS = range(11, 21)


def functions_of(lesson, **names):
    """Define every function of a lesson, with ``names`` as its variables."""
    (path,) = NOTEBOOKS.glob(f"{lesson}_*.ipynb")
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            for node in ast.parse(cell.source).body:
                if isinstance(node, ast.FunctionDef):
                    exec(ast.unparse(node), names)
    return names


def tuning_errors(X, y, size, seed, n_studies):
    """The mean error of the best tuning accuracy, and of the nested accuracy."""
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    lesson = functions_of("01", np=np, X_complete=X, y=y, five_folds=folds)
    state, errors = np.random.RandomState(seed), []
    for _ in range(n_studies):
        study, new = train_test_split(
            np.arange(len(y)), train_size=size, stratify=y, random_state=state
        )
        estimates = lesson["choose"](study)[1], lesson["nested_accuracy"](study)
        errors.append(np.subtract(estimates, lesson["choose_and_test"](study, new)))
    return np.mean(errors, axis=0)


def test_01_the_best_tuning_accuracy_is_too_high_and_the_nested_one_is_not():
    grades, diagnosis = load_biopsies()
    X, y = grades.drop(columns="Bare.nuclei").to_numpy(), diagnosis.to_numpy()
    errors = np.array([tuning_errors(X, y, 40, seed, 15) for seed in SEEDS])
    assert (errors[:, 0] > 0).all()
    assert errors[:, 0].mean() > 0.03
    assert abs(errors[:, 1].mean()) < 0.015


def test_01_optimism_grows_with_more_candidates_and_fewer_rows():
    X, y = np.random.default_rng(0).normal(size=(1000, 100)), np.arange(1000) % 2
    many, nested = tuning_errors(X, y, 40, 0, 30)
    assert many > 0.15 and abs(nested) < 0.06
    assert tuning_errors(X[:, :3], y, 40, 0, 30)[0] < many - 0.05
    assert tuning_errors(X, y, 400, 0, 10)[0] < many - 0.05


@pytest.mark.parametrize("sensitivity, specificity", [(0.82, 0.96), (0.6, 0.7)])
def test_03_f1_can_prefer_guessing_and_mcc_cannot(sensitivity, specificity):
    def counts(found, cleared, cancers):
        others = 10_000 - cancers
        tp, tn = round(found * cancers), round(cleared * others)
        return ConfusionCounts(tp=tp, fp=others - tn, fn=cancers - tp, tn=tn)

    for cancers, f1_prefers_guessing in [(100, False), (3600, False), (9500, True)]:
        model = counts(sensitivity, specificity, cancers)
        guessing = counts(0.9, 0.1, cancers)
        assert (guessing.f1 > model.f1) == f1_prefers_guessing
        assert guessing.mcc == pytest.approx(0) and model.mcc > 0.05


@pytest.mark.parametrize("seed", SEEDS)
def test_04_a_threshold_misses_its_target_half_of_the_time(seed, capsys):
    cells = nbformat.read(NOTEBOOKS / "04_roc.ipynb", as_version=4).cells
    (source,) = (cell.source for cell in cells if cell.id == "04-063")
    exec(source.replace("default_rng(0)", f"default_rng({seed})"), {"np": np})
    printed = [int(x) / 100 for x in re.findall(r"(\d+)%", capsys.readouterr().out)]
    # The 57th or 60th highest of 63 scores leaves a beta-distributed sensitivity.
    exact = [betabinom.cdf(56, 63, rank, 64 - rank) for rank in (57, 60)]
    assert printed == pytest.approx(exact, abs=0.02)
    assert exact[0] == pytest.approx(0.5) and exact[1] < 0.2


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("setting", [(15, 60, 0.97), (10, 10, 0.97), (25, 12, 0.98)])
def test_05_delong_covers_too_little_in_small_good_studies(setting):
    simulate = functions_of("05", np=np, norm=norm)["simulate_study"]
    rngs = [np.random.default_rng(seed) for seed in SEEDS]
    studies = [simulate(*setting, rng) for rng in rngs for _ in range(20)]

    def coverage(method):
        intervals = [auc_ci(*study, method=method) for study in studies]
        return np.mean([i.low <= setting[2] <= i.high for i in intervals])

    assert coverage("delong") < 0.9
    assert coverage("auto") > 0.93


def test_05_a_round_threshold_gives_the_counts_of_the_best_one():
    asah = pd.read_csv(data_path("aSAH.csv"))
    poor, level = asah["outcome"] == "Poor", asah["s100b"]
    fpr, tpr, thresholds = roc_curve(poor, level)
    assert thresholds[np.argmax(tpr - fpr)] == 0.22
    assert (level >= 0.2).equals(level >= 0.22)
    assert (sum(level[poor] >= 0.22), sum(level[~poor] < 0.22)) == (26, 58)
