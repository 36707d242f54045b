"""Lesson 02's answers, which models worked from the notebook's questions."""

from dataclasses import astuple

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix

from helpers import ConfusionCounts, confusion_counts


def counts(y_true, y_pred):
    pairs = list(zip(y_true, y_pred, strict=True))
    return [pairs.count(pair) for pair in [(1, 1), (0, 1), (1, 0), (0, 0)]]


TRUTH, PREDICTED = [1, 0, 0, 1, 0, 1, 0, 0, 1, 0], [1, 1, 0, 0, 0, 1, 0, 1, 1, 0]


def four(y_true, y_pred):
    return astuple(confusion_counts(y_true, y_pred))


def by_loop(y_true, y_score, threshold):
    counts = {(1, 1): 0, (0, 1): 0, (1, 0): 0, (0, 0): 0}
    for truth, score in zip(y_true, y_score, strict=True):
        counts[truth, int(score >= threshold)] += 1
    return list(counts.values())


def by_sklearn(y_true, y_score, threshold):
    tn, fp, fn, tp = confusion_matrix(y_true, y_score >= threshold).ravel()
    return tp, fp, fn, tn


def by_masks(y_true, y_score, threshold):
    sick, high = y_true == 1, y_score >= threshold
    return sick & high, ~sick & high, sick & ~high, ~sick & ~high


ANSWERS = {
    "02-warm-up": {
        "correct": ["ad", "D, A"],
        "option_b": ["abd"],
        "option_c": ["cd"],
        "missed_a": ["d"],
        "missed_d": ["a"],
    },
    "02-count": {
        "correct": [
            (3, 2, 1, 4),
            counts(TRUTH, PREDICTED),
            pd.Series([3, 2, 1, 4], index=["TP", "FP", "FN", "TN"], dtype=object),
            pd.Series([3, 2, 1, 4], dtype="Int64"),
            (np.int8(3), 2.0, np.array([1]), np.array(4)),
            "3，2，1，4",
            [3, 2, 1, 4],
            np.array([3, 2, 1, 4]),
        ],
        "fp_fn_swapped": [counts(PREDICTED, TRUTH)],
        "tp_tn_swapped": [confusion_matrix(TRUTH, PREDICTED).ravel()],
        "positive_class": [(4, 1, 2, 3)],
        "wrong_numbers": [(3, 2, 1, 5), (2, 2, 2, 4)],
        "wrong_order": [(3, 4, 2, 1)],
        "wrong_count": [(3, 2, 1), 10],
        "wrong_shape": [confusion_matrix(TRUTH, PREDICTED)],
        "not_numbers": [{1, 2, 3, 4}],
        "not_attempted": [(3, 2, ..., ...), np.array([3, 2, 1, ...]), (3, 2, 1, ...)],
        "whole_result": [ConfusionCounts(tp=3, fp=2, fn=1, tn=4)],
        "wrong": [
            (3, 1, 2, 4),  # FP and FN exchanged
            (4, 2, 1, 3),  # scikit-learn's order
            (3, 2, 1, 3),  # one TN not counted
            (0.3, 0.2, 0.1, 0.4),  # proportions
        ],
    },
    "02-read": {
        "correct": [(42, 5), [5 + 37, 5], (37 + 5, 5), [42, 5]],
        "columns_as_truth": [(12 + 37, 12)],
        "clinical_layout": [(138 + 5, 5)],
        "first_row": [(138 + 12, 12)],
        "only_found": [(37, 5)],
        "reversed": [(5, 42)],
        "false_positives": [(42, 12)],
        "found_for_missed": [(42, 37)],
        "wrong_numbers": [(192, 5), (42, 17)],
        "wrong": [
            (150, 12),  # the first row read as the cancers
            (49, 12),  # the truth read from the columns
            (143, 5),  # the clinical layout
            (49, 5),  # the positive predictions as the cancers
        ],
    },
    "02-flaw": {
        "correct": ["c"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_d": ["d"],
    },
    "02-lower": {
        "correct": ["a"],
        "option_b": ["b"],
        "option_c": ["c"],
        "option_d": ["d"],
    },
    "02-counts-at": {
        "correct": [
            lambda y, s, t: counts(y, s >= t),
            lambda y, s, t: confusion_matrix(y, s >= t).ravel()[[3, 1, 2, 0]],
            by_loop,
            by_sklearn,
            lambda y, s, t: np.sum(by_masks(y, s, t), axis=1),
        ],
        "fp_fn_swapped": [lambda y, s, t: counts(s >= t, y)],
        "tp_tn_swapped": [lambda y, s, t: confusion_matrix(y, s >= t).ravel()],
        "matrix": [lambda y, s, t: confusion_matrix(y, s >= t)],
        "strict": [lambda y, s, t: counts(y, s > t)],
        "fixed_threshold": [
            lambda y, s, t: counts(y, s >= 0.5),
            lambda y, s, t: counts(y, s > 0.5),
        ],
        "direction": [lambda y, s, t: counts(y, s <= t)],
        "wrong_order": [lambda y, s, t: counts(y, s >= t)[::-1]],
        "wrong_result": [lambda y, s, t: counts(s > t, y)],
        "no_return": [lambda y, s, t: None],
        "whole_result": [lambda y, s, t: confusion_counts(y, s >= t)],
        "wrong": [
            lambda y, s, t: four(y, s > t),  # a tie is negative
            lambda y, s, t: four(y, s >= 0.5),  # a fixed threshold
            lambda y, s, t: four(y, s < t),  # the comparison is reversed
            lambda y, s, t: four(s >= t, y),  # the arguments are exchanged
            lambda y, s, t: four(y, s),  # no threshold
            by_masks,  # no sums
        ],
    },
}
