"""Lesson 01's answers, which models worked from the notebook's questions."""

import numpy as np
import pandas as pd
from sklearn.model_selection import (
    KFold,
    PredefinedSplit,
    cross_val_score,
    train_test_split,
)
from sklearn.preprocessing import StandardScaler


def with_scaler(fitted_on, values):
    return StandardScaler().fit(fitted_on[:, None]).transform(values[:, None])


TABLE = pd.DataFrame({"tuning": [0.88, 0.94, 0.91], "test": [0.86, 0.90, 0.92]})


def with_all_rows(train, test):
    both = np.concatenate([train, test])
    return (test - both.mean()) / both.std()


def by_class(cut, labels=(0, 1), join=list.extend):
    """A split in which `cut` turns one class's rows into (training, test)."""

    def split(y, rng):
        train, test = [], []
        for label in labels:
            parts = cut(np.flatnonzero(y == label), rng)
            join(train, parts[0])
            join(test, parts[1])
        return train, test

    return split


def fifth(rows, rng):
    test = rng.choice(rows, round(0.2 * len(rows)), replace=False)
    return np.setdiff1d(rows, test), test


def cut_at(rows, rng, n, gap=0):
    mixed = rng.permutation(rows)
    return mixed[n + gap :], mixed[:n]


def library_split(y, rng, stratify):
    rows, seed = np.arange(len(y)), rng.integers(1000)
    return train_test_split(rows, test_size=0.2, stratify=stratify, random_state=seed)


def library_folds(model, X, y, folds):
    return cross_val_score(model, X, y, cv=PredefinedSplit(folds))


def with_rows(pair):
    """A cross-validation in which `pair` turns (training, test) into the rows used."""

    def run(model, X, y, folds):
        splits = [pair(*split) for split in PredefinedSplit(folds).split()]
        return cross_val_score(model, X, y, cv=splits)

    return run


def fitted_once(model, X, y, folds):
    model.fit(X[folds > 0], y[folds > 0])
    return [np.mean((model.predict(X) == y)[folds == k]) for k in range(5)]


ANSWERS = {
    "01-stratify": {
        "correct": [
            by_class(fifth),
            by_class(fifth, labels=(1, 0)),
            lambda y, rng: library_split(y, rng, y),
        ],
        "not_stratified": [lambda y, rng: library_split(y, rng, None)],
        "not_shuffled": [
            by_class(lambda r, rng: (r[len(r) // 5 :], r[: len(r) // 5])),
            by_class(lambda r, rng: fifth(r, np.random.default_rng(0))),
        ],
        "swapped": [by_class(lambda r, rng: fifth(r, rng)[::-1])],
        "overlap": [
            by_class(lambda r, rng: (r, fifth(r, rng)[1])),
            by_class(lambda r, rng: (fifth(r, rng)[0], fifth(r, rng)[1])),
        ],
        "not_once": [by_class(lambda r, rng: cut_at(r, rng, len(r) // 5, gap=1))],
        "wrong_size": [
            by_class(lambda r, rng: cut_at(r, rng, 129)),  # the lesson's own `cut`
            by_class(lambda r, rng: cut_at(r, rng, len(r) // 4)),
        ],
        "positions": [by_class(lambda r, rng: fifth(np.arange(len(r)), rng))],
        "one_class": [by_class(fifth, labels=[0]), by_class(fifth, labels=[1])],
        "labels": [lambda y, rng: [y[rows] for rows in by_class(fifth)(y, rng)]],
        "other_rows": [lambda y, rng: fifth(np.arange(645), rng)],
        "not_two_lists": [by_class(fifth, join=list.append), lambda y, rng: None],
        "not_attempted": [by_class(lambda r, rng: (..., ...))],
        "stopped": [by_class(lambda r, rng: cut_at(r, rng, len(r) / 5))],
    },
    "01-cross-validate": {
        "correct": [library_folds, lambda *study: library_folds(*study).round(3)],
        "fitted_on_all": [
            with_rows(lambda a, b: (np.r_[a, b], b)),
            lambda model, X, y, folds: [model.fit(X, y).score(X, y)] * 5,
        ],
        "training_accuracy": [
            with_rows(lambda a, b: (a, a)),
            with_rows(lambda a, b: (b, b)),
        ],
        "swapped": [with_rows(lambda a, b: (b, a))],
        "scored_on_all": [with_rows(lambda a, b: (a, np.r_[a, b]))],
        "fitted_once": [fitted_once],
        "one_fold": [
            lambda *study: library_folds(*study)[:1],
            lambda *study: library_folds(*study)[4:],
        ],
        "mean": [lambda *study: library_folds(*study).mean()],
        "wrong_result": [lambda model, X, y, folds: cross_val_score(model, X, y)],
        "not_attempted": [lambda *study: [...] * 5],
        "stopped": [lambda model, X, y, folds: [model.score(X, y)]],
    },
    "01-warm-up": {
        "correct": [(0.15 * 40, 120, 200 - 40)],
        "wrong_numbers": [(6, 200, 160), (6, 120, 120), (20, 120, 160)],
        "discovery": [(6, 160, 120)],
    },
    "01-fair": {
        "correct": ["bd", "d and b"],
        "option_a": ["abd"],
        "option_c": ["cd"],
        "missed_b": ["d"],
        "missed_d": ["b"],
    },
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
