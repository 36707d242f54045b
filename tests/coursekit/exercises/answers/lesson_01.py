"""Lesson 01's answers, which models worked from the notebook's questions."""

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler


def with_scaler(fitted_on, values):
    return StandardScaler().fit(fitted_on[:, None]).transform(values[:, None])


TABLE = pd.DataFrame({"tuning": [0.88, 0.94, 0.91], "test": [0.86, 0.90, 0.92]})


def with_all_rows(train, test):
    both = np.concatenate([train, test])
    return (test - both.mean()) / both.std()


ANSWERS = {
    "01-flaw": {
        "correct": [
            "a",
            "A",
            "(a)",
            " a. ",
            "ａ",
            "（Ａ）",
            "a。",
            ["a"],
            np.str_("a"),
            "A)",
        ],
        "option_b": ["b"],
        "option_c": ["c"],
        "option_d": ["D"],
        "not_an_option": ["e", "ab", ["a", "b"], "a or c", 1],
        "wrong": ["d"],
    },
    "01-scaling": {
        "correct": [
            with_scaler,
            lambda train, test: [(x - np.mean(train)) / np.std(train) for x in test],
            lambda train, test: (
                (pd.Series(test) - train.mean()) / pd.Series(train).std()
            ),
            lambda train, test: (test - np.mean(train)) / np.std(train),
            lambda train, test: [(x - train.mean()) / train.std() for x in test],
            lambda train, test: (pd.Series(test) - train.mean()) / train.std(),
            lambda train, test: (test - train.mean()) / train.std(ddof=1),
            lambda train, test: ((test - train.mean()) / train.std()).round(3),
        ],
        "all_rows": [lambda train, test: with_scaler(np.r_[train, test], test)],
        "own_scale": [lambda train, test: with_scaler(test, test)],
        "training_values": [lambda train, test: with_scaler(train, train)],
        "not_divided": [lambda train, test: test - np.mean(train)],
        "brackets": [lambda train, test: test - np.mean(train) / np.std(train)],
        "test_mean": [lambda train, test: (test - np.mean(test)) / np.std(train)],
        "test_deviation": [lambda train, test: (test - np.mean(train)) / np.std(test)],
        "variance": [lambda train, test: (test - np.mean(train)) / np.var(train)],
        "wrong_result": [lambda train, test: (test - train.min()) / np.ptp(train)],
        "stopped": [lambda train, test: (test - train.mean) / train.std],
        "wrong": [
            lambda train, test: (test - test.mean()) / test.std(),  # the test set's own
            with_all_rows,  # the mean and SD of both sets
            lambda train, test: (test - train.mean()) / test.std(),  # the test SD
            lambda train, test: (test - test.mean()) / train.std(),  # the test mean
            lambda train, test: test - train.mean() / train.std(),  # no brackets
            lambda train, test: (train - train.mean()) / train.std(),  # the wrong set
            lambda train, test: (test - train.mean()) / train.var(),  # the variance
            lambda train, test: test - train.mean(),  # centred only
        ],
    },
    "01-report": {
        "correct": [
            0.9,
            TABLE["test"][TABLE["tuning"].idxmax()],
            np.float32(0.9),
            "90%",
            9 / 10,
        ],
        "best_tuning": [0.94],
        "best_test": [0.92],
        "wrong_model": [0.86],
        "training": [1, 0.97, 0.93],
        "tuning": [0.88, 0.91],
        "neighbours": [5],
        "percentage": [90],
        "wrong_value": [0.55, TABLE["test"].mean(), 0.904],
        "wrong": [
            1.0,  # the best training result
            np.mean([0.86, 0.90, 0.92]),  # the mean of the test results
        ],
    },
    "01-rare": {
        "correct": ["c"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_d": ["d"],
        "wrong": [1 / 3],
    },
    "01-folds": {
        "correct": [
            180,
            len(next(KFold(10).split(range(200)))[0]),
            200 * 0.9,
            "１８０",
            200 - 200 // 10,
        ],
        "one_fold": [20],
        "fold_count": [9],
        "proportion": [9 / 10],
        "all_rows": [200],
        "leave_one_out": [199],
        "all_models": [1800],
        "wrong_value": [140, 160, 190],
        "wrong": [
            179,  # one too few
        ],
    },
}
