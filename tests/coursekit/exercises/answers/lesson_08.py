"""Lesson 08's answers, which models worked from the notebook's questions."""

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix
from statsmodels.stats.multitest import multipletests

P = np.array([0.04, 0.01, 0.30, 0.012])
RANKS = np.array([3, 1, 4, 2])


def differences(a, b):
    return [np.count_nonzero(a > b), np.count_nonzero(b > a)]


def only(a, b):
    return np.sum((a == 1) & (b == 0)), np.sum((a == 0) & (b == 1))


ANSWERS = {
    "08-discordant": {
        "correct": [
            lambda y, a, b: differences(a * y, b * y),
            lambda y, a, b: confusion_matrix(a[y == 1], b[y == 1])[[1, 0], [0, 1]],
            lambda y, a, b: only(a[y == 1], b[y == 1]),
            lambda y, a, b: [sum(y * a * (1 - b)), sum(y * b * (1 - a))],
            lambda y, a, b: ((y & a & ~b).sum(), (y & b & ~a).sum()),
            lambda y, a, b: ((a > b)[y == 1].sum(), (a < b)[y == 1].sum()),
        ],
        "reversed": [lambda y, a, b: differences(b * y, a * y)],
        "all_patients": [lambda y, a, b: differences(a, b)],
        "accuracy": [lambda y, a, b: differences(a == y, b == y)],
        "all_true_positives": [lambda y, a, b: (a @ y, b @ y)],
        "negatives": [lambda y, a, b: differences(a * (1 - y), b * (1 - y))],
        "wrong_count": [lambda y, a, b: np.sum((a != b) * y)],
        "wrong_result": [lambda y, a, b: differences(a[y], b[y])],
        "wrong": [
            lambda y, a, b: only(a, b),  # all the patients
            lambda y, a, b: only(a == y, b == y),  # correct, among all the patients
            lambda y, a, b: only(b[y == 1], a[y == 1]),  # the order
            lambda y, a, b: only(a[y == 0], b[y == 0]),  # the negatives
            lambda y, a, b: only(a[y], b[y]),  # labels used as positions
            lambda y, a, b: (a[y == 1].sum(), b[y == 1].sum()),  # all that each detects
            lambda y, a, b: (a != b)[y == 1].sum(),  # one total
        ],
    },
    "08-more-agreement": {
        "correct": ["c"],
        "option_a": ["a"],
        "option_b": ["b"],
    },
    "08-holm": {
        "correct": [
            [0.08, 0.04, 0.30, 0.04],
            pd.Series(multipletests(P, method="holm")[1]),
            multipletests(P, method="holm")[1],
        ],
        "bonferroni": [4 * P, multipletests(P, method="bonferroni")[1]],
        "no_running_maximum": [P * (5 - RANKS), np.sort(P) * [4, 3, 2, 1]],
        "sorted": [multipletests(P, method="holm", returnsorted=True)[1]],
        "not_sorted": [P * [4, 3, 2, 1], np.maximum.accumulate(P * [4, 3, 2, 1])],
        "hochberg": [multipletests(P, method="simes-hochberg")[1]],
        "false_discovery_rate": [multipletests(P, method="fdr_bh")[1]],
        "multipliers_reversed": [P * RANKS],
        "unadjusted": [P],
        "wrong_numbers": [[0.12, 0.04, 0.3, 0.04]],
        "holm_sidak": [multipletests(P)[1]],
        "wrong": [
            multipletests(P, method="holm"),
            P < 0.05,
            [0.08, 0.04, 0.3, 0.036],  # no running maximum
            [0.04, 0.04, 0.08, 0.3],  # sorted
            [0.04, 0.036, 0.08, 0.3],  # sorted, and no running maximum
            [0.16, 0.04, 1, 0.048],  # Bonferroni
            P * 4,  # Bonferroni, above 1
            P * [3, 1, 4, 2],  # multiplied by the rank
            [0.08, 0.036, 0.3, 0.036],  # a running minimum (Hochberg)
            multipletests(P, method="holm")[0],  # the decisions
        ],
    },
    "08-many-repeats": {
        "correct": ["b"],
        "option_a": ["a"],
        "option_c": ["c"],
        "option_d": ["d"],
    },
    "08-warm-up-1": {
        "correct": [["b", "d"], "db"],
        "option_a": ["abd"],
        "option_c": ["bcd"],
        "missed_b": ["d"],
        "missed_d": ["b"],
    },
    "08-warm-up-2": {
        "correct": [[1 - (10 + 5) / 100, 100 - 70 - 10, 10]],
        "wrong_numbers": [[0.7, 20, 10], [0.85, 100, 50], [0.85, 20, 15]],
    },
    "08-warm-up-3": {
        "correct": [["a", "c"]],
        "option_b": ["abc"],
        "option_d": ["acd"],
        "missed_a": ["c"],
        "missed_c": ["a"],
    },
}
