"""Lesson 07's answers, which models worked from the notebook's questions."""

import math

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.feature_selection import (
    GenericUnivariateSelect,
    SelectKBest,
    SelectPercentile,
    chi2,
    f_classif,
)
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

BEST, MODEL = SelectKBest(k=20), LogisticRegression()


def weighted(weight):
    return lambda training, oob: np.mean(training + weight * (oob - training))


def then_logistic(*steps):
    return make_pipeline(*steps, LogisticRegression())


ANSWERS = {
    "07-warm-up-1": {
        "correct": [(150 - 30, 120 - 30, 0.75)],
        "wrong_numbers": [(150, 90, 0.75)],
    },
    "07-warm-up-2": {
        "correct": [["c", "a"]],
        "option_b": [["a", "c", "b"]],
        "option_d": [["a", "c", "d"]],
        "missed_a": [["c"]],
        "missed_c": [["a"]],
    },
    "07-warm-up-3": {
        "correct": [["d", "b"]],
        "option_a": [["b", "d", "a"]],
        "option_c": [["b", "d", "c"]],
        "missed_b": [["d"]],
        "missed_d": [["b"]],
    },
    "07-noise": {
        "correct": ["c"],
        "option_a": ["a"],
        "option_b": ["b"],
    },
    "07-pipeline": {
        "correct": [
            make_pipeline(BEST, MODEL),
            make_pipeline(SelectKBest(f_classif, k=20), StandardScaler(), MODEL),
            make_pipeline(make_pipeline(StandardScaler(), BEST), MODEL),
            make_pipeline(SelectPercentile(percentile=1), "passthrough", MODEL),
            Pipeline([("genes", BEST), ("model", LogisticRegression(max_iter=1000))]),
            then_logistic(SelectKBest(f_classif, k=20)),
            then_logistic(SelectKBest(k=20), StandardScaler()),
            then_logistic(StandardScaler(), SelectKBest(k=20)),
            then_logistic(GenericUnivariateSelect(mode="k_best", param=20)),
            make_pipeline(SelectKBest(k=20), LogisticRegression(max_iter=1000)),
            Pipeline([("genes", SelectKBest(k=20)), ("model", LogisticRegression())]),
        ],
        "not_a_pipeline": [MODEL, [BEST, MODEL], make_pipeline, np.array([0.5, 0.6])],
        "steps_in_a_list": [make_pipeline([BEST, MODEL]), make_pipeline((BEST, MODEL))],
        "steps_without_names": [Pipeline([BEST, MODEL]), Pipeline(BEST)],
        "named_steps": [make_pipeline(("genes", BEST), ("model", MODEL))],
        "step_without_brackets": [make_pipeline(BEST, LogisticRegression)],
        "not_a_step": [make_pipeline(np.zeros((100, 20)), MODEL)],
        "model_not_last": [make_pipeline(MODEL, BEST)],
        "ends_in_regressor": [make_pipeline(BEST, LinearRegression())],
        "no_classifier": [make_pipeline(BEST), Pipeline([])],
        "no_selection": [make_pipeline(MODEL), make_pipeline(PCA(20), MODEL)],
        "k_not_named": [make_pipeline(SelectKBest(20), MODEL)],
        "wrong_k": [make_pipeline(SelectKBest(), MODEL)],
        "other_classifier": [make_pipeline(BEST, KNeighborsClassifier())],
        "other_features": [
            make_pipeline(BEST, PCA(2), MODEL),
            make_pipeline(PCA(30, random_state=0), BEST, MODEL),
        ],
        "does_not_learn": [
            make_pipeline(SelectKBest(lambda X, y: np.arange(2000), k=20), MODEL)
        ],
        "cannot_fit": [
            make_pipeline(SelectKBest(chi2, k=20), MODEL),
            make_pipeline(BEST, LogisticRegression(solver="fast")),
            make_pipeline(SelectKBest(k="20"), MODEL),
            Pipeline([("step", BEST), ("step", MODEL)]),
        ],
        "not_attempted": [make_pipeline(..., MODEL)],
        "wrong": [
            then_logistic(SelectKBest()),  # 10 genes
            then_logistic(SelectKBest(20)),  # 20 is given as the score function
            then_logistic(SelectKBest(chi2, k=20)),  # needs values of 0 or more
            then_logistic(StandardScaler()),  # no selection
            then_logistic(PCA(20)),  # components, not genes
            then_logistic(np.zeros((100, 20))),  # the chosen genes as a step
            make_pipeline(LogisticRegression(), SelectKBest(k=20)),  # the order
            make_pipeline(SelectKBest(k=20), LogisticRegression),  # no brackets
            make_pipeline(SelectKBest(k=20)),  # no classifier
            make_pipeline(SelectKBest(k=20), KNeighborsClassifier()),  # not logistic
            LogisticRegression(),  # no pipeline
            np.array([0.5, 0.4, 0.6, 0.5, 0.5]),  # the cross-validated AUCs
        ],
    },
    "07-scaler": {
        "correct": ["a"],
        "option_b": ["b"],
        "option_c": ["c"],
    },
    "07-shared": {
        "correct": [
            lambda p, train, test: len(set(p[train]) & set(p[test])),
            lambda p, train, test: sum(x in p[train] and x in p[test] for x in set(p)),
            lambda p, a, b: len(set(p[a]) & set(p[b])),
            lambda p, a, b: np.intersect1d(p[a], p[b]).size,
            lambda p, a, b: sum(1 for one in np.unique(p[b]) if one in p[a]),
            lambda p, a, b: pd.Series(p[b])[np.isin(p[b], p[a])].nunique(),
        ],
        "training_rows": [lambda p, train, test: sum(x in p[test] for x in p[train])],
        "test_rows": [lambda p, train, test: sum(x in p[train] for x in p[test])],
        "row_numbers": [lambda p, train, test: len(set(train) & set(test))],
        "test_patients": [lambda p, train, test: np.unique(p[test]).size],
        "not_counted": [lambda p, train, test: sorted(set(p[train]) & set(p[test]))],
        "either_side": [lambda p, train, test: len(set(p[train]) | set(p[test]))],
        "wrong": [
            lambda p, train, test: bool(set(p[train]) & set(p[test])),
            lambda p, train, test: set(p[train]) & set(p[test]),
            lambda p, train, test: len(p) - len(set(p)),
            lambda p, a, b: len(set(a) & set(b)),  # rows on both sides
            lambda p, a, b: np.isin(p[b], p[a]).sum(),  # test rows
            lambda p, a, b: np.isin(p[a], p[b]).sum(),  # training rows
            lambda p, a, b: set(p[a]) & set(p[b]),  # not counted
            lambda p, a, b: len(set(p[a]) | set(p[b])),  # either side
            lambda p, a, b: len(set(p[a]) and set(p[b])),  # and for &
            lambda p, a, b: bool(set(p[a]) & set(p[b])),  # yes or no
        ],
    },
    "07-flaw": {
        "correct": ["b"],
        "option_a": ["a"],
        "option_c": ["c"],
        "option_d": ["d"],
    },
    "07-632": {
        "correct": [
            weighted(0.632),
            weighted(1 - 1 / math.e),
            lambda fit, oob: 0.368 * fit + 0.632 * oob.mean(),
            lambda fit, oob: np.mean((1 - 0.632) * fit + 0.632 * oob),
            lambda fit, oob: fit / np.e + (1 - 1 / np.e) * sum(oob) / len(oob),
            lambda fit, oob: round(0.368 * fit + 0.632 * oob.mean(), 3),
        ],
        "weights_swapped": [weighted(0.368)],
        "no_mean": [lambda training, oob: training + 0.632 * (oob - training)],
        "out_of_bag_only": [weighted(1)],
        "equal_weights": [weighted(0.5)],
        "weights_rounded": [weighted(0.63), weighted(2 / 3)],
        "wrong_result": [
            lambda training, oob: 0.368 * training + 0.632 * np.median(oob)
        ],
        "wrong": [
            lambda fit, oob: 0.632 * fit + 0.368 * oob.mean(),  # the weights exchanged
            lambda fit, oob: 0.368 * fit + 0.632 * oob,  # no mean
            lambda fit, oob: (fit + oob.mean()) / 2,  # equal weights
            lambda fit, oob: 0.368 * fit + 0.632 * oob.sum(),  # the sum
            lambda fit, oob: 0.368 * fit + 0.632 * np.median(oob),  # the median
            lambda fit, oob: (0.368 * fit + 0.632 * oob.mean()) / 2,  # halved again
            lambda fit, oob: 0.378 * fit + 0.632 * oob.mean(),  # a wrong subtraction
        ],
    },
}
