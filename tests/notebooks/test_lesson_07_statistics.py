"""The statistics that lesson 07 writes out, and its conclusions on other data."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold

from coursekit.exercises.registry import find

from .lesson_functions import Lesson


@pytest.fixture
def lesson():
    return Lesson("07_leakage", folds=StratifiedKFold(5, shuffle=True, random_state=0))


def test_the_notebooks_632_on_a_study_worked_by_hand(lesson):
    # The classes have means 3 and 5, so the weight is positive. The malignant values
    # 2, 5 and 8 beat 1, 2 and 3 of the benign ones: the training AUC is 6/9.
    X = np.array([[0.0], [3], [6], [2], [5], [8]])
    y = np.array([0, 0, 0, 1, 1, 1])
    draws = [
        ([0, 0, 1, 4, 5, 5], [2, 3]),  # positive weight; 2 loses to 6: AUC 0
        ([0, 0, 0, 3, 5, 5], [1, 2, 4]),  # positive weight; 5 beats 3, not 6: AUC 1/2
    ]
    lesson.splitters = {"out-of-bag": SimpleNamespace(split=lambda X, y: draws)}
    found = lesson.all_estimates(lesson.linear, X, y)
    assert found["training"] == pytest.approx(6 / 9)
    assert found["out-of-bag"] == pytest.approx(0.25)
    # 0.158 + 0.24533. Swapped weights would give 0.51333.
    assert found[".632"] == pytest.approx(0.40333, abs=1e-5)


def test_the_exercises_632_on_a_model_that_memorises_noise():
    # The textbook failure: no training error and 50% out of bag give 31.6% error.
    exec(find("07-632").code, shown := {"np": np})
    assert 1 - shown["estimate_632"](1.0, [0.4, 0.6]) == pytest.approx(0.316)


def test_the_notebooks_auc_counts_ties_as_scikit_learn_does(lesson):
    rng = np.random.default_rng(0)
    y, y_score = rng.integers(2, size=50), rng.integers(5, size=50)
    assert lesson.auc(y, y_score) == pytest.approx(roc_auc_score(y, y_score))
    expected = balanced_accuracy_score(y, y_score >= 2)
    assert lesson.balanced_accuracy(y, y_score >= 2) == pytest.approx(expected)


def skewed_noise(n, rng):
    """Unlike the lesson's genes: skewed, fewer, and with a higher prevalence."""
    return rng.exponential(size=(n, 300)) - 1, rng.binomial(1, 0.33, size=n)


def skewed_signal(n, rng):
    y = rng.binomial(1, 0.4, size=n)
    return (rng.exponential(size=(n, 6)) + 0.4 * y[:, None]) * np.arange(1, 7), y


def ten_studies(study, model, source):
    runs = [study(model, source, np.random.default_rng(seed)) for seed in range(1, 11)]
    return pd.DataFrame(runs).mean()


@pytest.mark.parametrize("study", ["gene_study", "visit_study", "oversampling_study"])
@pytest.mark.parametrize("source", [None, skewed_noise], ids=["lesson", "skewed"])
def test_with_many_features_a_linear_model_finds_a_signal_in_noise(
    lesson, study, source
):
    source = source or lesson.draw_noise
    mean = ten_studies(getattr(lesson, study), lesson.linear, source)
    assert mean["leaky"] > 0.7
    assert mean["repaired"] == pytest.approx(0.5, abs=0.08)
    assert mean["truth"] == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("model", ["linear", "neighbours"])
def test_the_scalers_leak_is_tiny_on_skewed_features_too(lesson, model):
    mean = ten_studies(lesson.scaler_study, getattr(lesson, model), skewed_signal)
    assert mean["leaky"] == pytest.approx(mean["repaired"], abs=0.01)


def test_a_threshold_chosen_on_the_test_set_leaks_on_skewed_features_too(lesson):
    mean = ten_studies(lesson.threshold_study, lesson.linear, skewed_signal)
    assert mean["leaky"] > mean["truth"] + 0.03


def test_the_size_of_a_leak_is_leaky_minus_repaired(lesson):
    def study(model, source, rng):
        return {"leaky": 0.9, "repaired": 0.7, "truth": 0.6}

    lesson.tqdm = lambda steps, leave: steps
    assert list(lesson.measure(study, None)["leak"]) == [0.2, 0.2]


@pytest.mark.parametrize("left_out", [0, 17, 59, 60])
def test_the_leave_one_out_fits_match_scikit_learn(lesson, left_out):
    X, y = lesson.draw(60, np.random.default_rng(1))
    rows = np.arange(60) != left_out
    model = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    model.fit(X[rows], y[rows])
    expected = [*model.intercept_, *model.coef_[0]]
    assert lesson.leave_one_out_fits(X, y)[left_out] == pytest.approx(expected, 1e-5)


def test_pooling_lowers_the_auc_of_useless_features_too(lesson):
    rng, y, aucs = np.random.default_rng(1), np.arange(40) % 2, []
    for _ in range(200):
        X = rng.normal(size=(40, 2))
        aucs.append(lesson.pooled_auc(X, y, lesson.leave_one_out_fits(X, y)))
    assert np.mean(aucs) < 0.46
