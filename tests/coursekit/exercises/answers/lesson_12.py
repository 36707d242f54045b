"""Lesson 12's answers, which models worked from the notebook's questions."""

import numpy as np
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score, precision_score, recall_score


def rows(table):
    """The true and the predicted class of each sample that a table counts."""
    table = np.asarray(table)
    return [np.repeat(axis.ravel(), table.ravel()) for axis in np.indices(table.shape)]


def one_vs_rest(score, positive):
    def answer(table, i):
        truth, predicted = rows(table)
        return score(truth == i, predicted == i, pos_label=positive)

    return answer


def others_correct(table, i):
    truth, predicted = rows(table)
    return np.mean((truth == predicted)[truth != i])


def diagonal_as_true_negatives(table, i):
    truth, predicted = rows(table)
    tn = np.sum((truth == predicted) & (truth != i))
    return tn / (tn + np.sum((predicted == i) & (truth != i)))


def first_enough(method="exact", alternative="two-sided"):
    return next(
        n
        for n in range(50, 100)
        if binomtest(n, n, alternative=alternative).proportion_ci(method=method).low
        >= 0.95
    )


def by_deleting(table, i):
    others = np.delete(table, i, axis=0)
    return np.delete(others, i, axis=1).sum() / others.sum()


def fp(table, i):
    return table[:, i].sum() - table[i, i]


def from_the_diagonal(table, i):
    tn = np.trace(table) - table[i, i]
    return tn / (tn + fp(table, i))


ANSWERS = {
    "12-specificity": {
        "correct": [
            one_vs_rest(recall_score, False),
            by_deleting,
            lambda t, i: 1 - fp(t, i) / (t.sum() - t[i].sum()),
            lambda t, i: round(by_deleting(t, i), 3),
        ],
        "sensitivity": [one_vs_rest(recall_score, True)],
        "ppv": [one_vs_rest(precision_score, True)],
        "npv": [one_vs_rest(precision_score, False)],
        "diagonal_only": [others_correct, diagonal_as_true_negatives],
        "fpr": [lambda table, i: 1 - one_vs_rest(recall_score, False)(table, i)],
        "wrong": [
            lambda table, i: np.trace(table) / table.sum(),
            lambda table, i: one_vs_rest(recall_score, False)(table, 0),
            lambda table, i: 1 - (table[:, i].sum() - table[i, i]) / table.sum(),
            lambda t, i: by_deleting(t.T, i),  # the NPV
            lambda t, i: t[i, i] / t[i].sum(),  # the sensitivity
            lambda t, i: t[i, i] / t[:, i].sum(),  # the PPV
            from_the_diagonal,  # TN is only the other correct predictions
            lambda t, i: 1 - by_deleting(t, i),  # the FPR
            lambda t, i: by_deleting(t, 0),  # always class 0
            lambda t, i: by_deleting(t, i - 1),  # counted from 1
            lambda t, i: 1 - fp(t, i) / t.sum(),  # divided by all the samples
        ],
    },
    "12-micro": {
        "correct": ["b"],
        "option_a": ["a"],
        "option_c": ["c"],
        "option_d": ["d"],
    },
    "12-kappa": {
        "correct": [
            cohen_kappa_score(*rows([[50, 5, 5], [20, 10, 0], [5, 0, 5]])),
            0.29,
            0.293,
            (0.65 - 0.505) / (1 - 0.505),
        ],
        "accuracy": [65 / 100],
        "chance": [(60 * 75 + 30 * 15 + 10 * 10) / 100**2],
        "not_divided": [0.145],
        "equal_classes": [0.475],
        "one_set_of_totals": [19 / 54, 5.5 / 40.5],
        "wrong": [
            0.28,
            0.145 / 0.505,
            5 / 9,
            0.65,  # the accuracy
            0.505,  # the agreement by chance
            (0.65 - 0.46) / 0.54,  # the row totals squared
            0.3,  # too few decimals
            0.145 / 0.35,  # divided by one minus the accuracy
            0.56,  # the balanced accuracy
        ],
    },
    "12-selection": {
        "correct": ["c"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_d": ["d"],
    },
    "12-perfect": {
        "correct": [first_enough(), 72, np.ceil(np.log(0.025) / np.log(0.95))],
        "just_below": [first_enough() - 1],
        "wilson": [first_enough("wilson")],
        "one_sided": [first_enough(alternative="greater"), 3 / 0.05],
        "wrong": [
            20,
            71.9,
            100,
            59,  # one-sided
            60,  # the rule of three
            73,  # Wilson's interval
            71,  # rounded down
        ],
        "not_rounded": [np.log(0.025) / np.log(0.95), 71.92],
    },
    "12-warm-up-1": {
        "correct": [["b", "c"]],
        "option_a": ["abc"],
        "option_d": ["bcd"],
        "missed_b": ["c"],
        "missed_c": ["b"],
    },
    "12-warm-up-2": {
        "correct": [["a", "c"]],
        "option_b": ["abc"],
        "option_d": ["acd"],
        "missed_a": ["c"],
        "missed_c": ["a"],
    },
}
