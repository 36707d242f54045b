"""Lesson 04's worked example, where scikit-learn and R agree only by luck."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from helpers import auc_ci

X_TRAIN = np.transpose(
    [
        [12, 87, 70, 74, 46, 58, 55, 33, 60, 50, 70, 22, 68, 90, 10],
        [55, 44, 23, 35, 43, 31, 40, 50, 20, 22, 50, 60, 10, 30, 40],
        [74, 46, 56, 69, 59, 90, 30, 76, 34, 11, 60, 90, 9, 20, 39],
    ]
)
Y_TRAIN = np.array([1, 0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1])
X_TEST = np.transpose(
    [
        [78, 50, 70, 81, 44, 20, 51, 40, 30, 81],
        [50, 60, 33, 31, 11, 56, 31, 11, 60, 13],
        [23, 82, 51, 12, 5, 44, 17, 4, 57, 24],
    ]
)
Y_TEST = np.array([0, 1, 0, 0, 0, 1, 0, 0, 0, 0])
# coef(glm(y ~ ., binomial, train)) in R 4.5.3, where it stops without converging.
R_INTERCEPT, R_WEIGHTS = -98.750051, [-1.850826, 3.361279, 1.387649]


def fit(scale):
    """Features that are larger by this factor are penalised less by its square."""
    model = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    return model.fit(scale * X_TRAIN, Y_TRAIN)


def test_the_default_fit_orders_15_of_16_pairs_with_no_ties():
    model = LogisticRegression().fit(X_TRAIN, Y_TRAIN)
    y_score = model.predict_proba(X_TEST)[:, 1]
    assert len(set(y_score)) == len(y_score)
    assert roc_auc_score(Y_TEST, y_score) == 0.9375
    assert roc_auc_score(Y_TEST, model.decision_function(X_TEST)) == 0.9375
    assert auc_ci(Y_TEST, y_score).estimate == 0.9375


def test_the_training_set_is_perfectly_separable():
    f1, f2, f3 = X_TRAIN.T
    assert np.array_equal(f2 + f3 - f1 > 35, Y_TRAIN)


def test_the_weights_keep_growing_as_the_penalty_fades():
    sizes = [scale * np.linalg.norm(fit(scale).coef_) for scale in (1, 10, 100, 1000)]
    assert np.all(np.diff(sizes) > 0.5)


@pytest.mark.parametrize(
    "log_odds_of",
    [
        lambda X: R_INTERCEPT + X @ R_WEIGHTS,
        lambda X: fit(100).decision_function(100 * X),
    ],
    ids=["R's weights", "almost no penalty"],
)
def test_without_the_penalty_the_same_auc_comes_from_ties(log_odds_of):
    log_odds = log_odds_of(X_TEST)
    probabilities = expit(log_odds)
    assert probabilities == pytest.approx([0, 1, 0, 0, 0, 1, 0, 0, 1, 0], abs=1e-6)
    assert np.sum(probabilities == 1) == 3
    assert roc_auc_score(Y_TEST, probabilities) == 0.9375
    assert roc_auc_score(Y_TEST, log_odds) == 0.875
