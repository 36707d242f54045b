"""Lesson 03's answers, which models worked from the notebook's questions."""

from fractions import Fraction

import numpy as np
from sklearn.metrics import matthews_corrcoef


def mcc_of_rows(tp, fp, fn, tn):
    counts = [tp, fp, fn, tn]
    return matthews_corrcoef(
        np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)
    )


def product(a, b, c, d):
    return (a + b) * (c + d) * (a + c) * (b + d)


def totals(tp, fp, fn, tn):
    return (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)


def as_rows(*counts):
    return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)


def ppv_by_odds(sensitivity, specificity, prevalence):
    odds = prevalence / (1 - prevalence) * sensitivity / (1 - specificity)
    return odds / (1 + odds)


ANSWERS = {
    "03-warm-up": {
        "correct": [(100 * 0.2, 20 - 15, 100 - 24 - 5)],
        "fp_for_fn": [(20, 24 - 15, 71)],
        "wrong_numbers": [(20, 5, 100 - 24), (20, 5, 80)],
        "wrong": [(80, 65, 311)],  # the whole study
    },
    "03-ppv": {
        "correct": [ppv_by_odds, lambda *rates: round(ppv_by_odds(*rates), 3)],
        "no_prevalence": [lambda se, sp, p: ppv_by_odds(se, sp, 0.5)],
        "true_negatives": [lambda se, sp, p: ppv_by_odds(se, 1 - sp, p)],
        "everyone": [lambda se, sp, p: 1 / (1 + (1 - sp) / (se * p))],
        "odds": [lambda se, sp, p: p / (1 - p) * se / (1 - sp)],
        "wrong": [
            lambda se, sp, p: ppv_by_odds(sp, se, 1 - p),  # the NPV
            lambda se, sp, p: se * p,  # the numerator alone
        ],
    },
    "03-rates": {
        "correct": [
            (40 / 50, 90 / 150, 40 / 100, 90 / 100),
            np.array([0.8, 0.6, 0.4, 0.9]),
            (40 / 50, 1 - 60 / 150, 40 / 100, 90 / 100),
            [0.8, 0.6, 0.4, 0.9],
        ],
        "fp_fn_swapped": [(40 / 100, 90 / 100, 40 / 50, 90 / 150)],
        "sensitivity_ppv_swapped": [(0.4, 0.6, 0.8, 0.9)],
        "false_positive_rate": [(0.8, 60 / 150, 0.4, 0.9)],
        "positive_class": [(0.6, 0.8, 0.9, 0.4)],
        "percentage": [(80, 60, 40, 90)],
        "wrong_numbers": [(0.8, 0.6, 0.4, 0.1), (0.8, 0.6, 40 / 60, 0.9)],
        "nan": [(0.8, 0.6, np.nan, 0.9)],
        "wrong": [
            (0.8, 0.4, 0.4, 0.9),  # the FPR as the specificity
            (0.4, 0.9, 0.8, 0.6),  # FP and FN exchanged
            (0.8, 0.4, 40 / 130, 60 / 70),  # 60 read as TN
            (0.8, 0.6, 0.9, 0.4),  # PPV and NPV exchanged
        ],
    },
    "03-screening": {
        "correct": ["d"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_c": ["c"],
    },
    "03-odds": {
        "correct": [
            0.2 * 0.6 / (0.2 * 0.6 + 0.8 * 0.1),
            Fraction(3, 5),
            1.5 / 2.5,
            0.2 * 6 / (0.2 * 6 + 0.8),
        ],
        "probability_multiplied": [0.2 * 6],
        "odds_after": [6 / 4],
        "odds_before": [1 / 4],
        "probability_as_odds": [6 / 11, 0.55, 0.545],
        "complement": [0.4],
        "percentage": [60],
        "wrong_value": [0.2, 6 / 7, 1],
        "wrong": [
            1.2,  # the probability times LR+
            1.5,  # the odds after the test
            1.2 / 2.2,  # the probability used as odds
            0.25,  # the odds before the test
        ],
    },
    "03-mcc": {
        "correct": [
            mcc_of_rows,
            lambda tp, fp, fn, tn: (tp * tn - fp * fn) / totals(tp, fp, fn, tn) ** 0.5,
            lambda *counts: matthews_corrcoef(*as_rows(*counts)),
            lambda *counts: np.corrcoef(*as_rows(*counts))[0, 1],
            lambda *counts: round(matthews_corrcoef(*as_rows(*counts)), 3),
        ],
        "no_root": [lambda a, b, c, d: (a * d - b * c) / product(a, b, c, d)],
        "sign": [lambda *counts: -mcc_of_rows(*counts)],
        "no_sign": [lambda *counts: abs(mcc_of_rows(*counts))],
        "brackets": [lambda a, b, c, d: a * d - b * c / np.sqrt(product(a, b, c, d))],
        "half_for_root": [
            lambda a, b, c, d: (a * d - b * c) / product(a, b, c, d) ** 1 / 2,
            lambda a, b, c, d: (a * d - b * c) / (product(a, b, c, d) ** 1 / 2),
        ],
        "rounded": [lambda *counts: round(mcc_of_rows(*counts), 2)],
        "wrong_result": [lambda a, b, c, d: a / (a + c) + d / (b + d) - 1],
        "not_a_function": [0.35],
        "wrong": [
            lambda a, b, c, d: (a * d - b * c) / totals(a, b, c, d),  # no square root
            lambda a, b, c, d: a * d - b * c / totals(a, b, c, d) ** 0.5,  # no brackets
            lambda a, b, c, d: (a * d + b * c) / totals(a, b, c, d) ** 0.5,  # a plus
            lambda a, b, c, d: (b * c - a * d) / totals(a, b, c, d) ** 0.5,  # the sign
            lambda *counts: abs(matthews_corrcoef(*as_rows(*counts))),  # never negative
            lambda a, b, c, d: (a * d - b * c) / (a + c) / (b + d),  # Youden's J
            lambda a, b, c, d: (a + b)(a + c),  # a product with no *
        ],
    },
    "03-flaw": {
        "correct": [11 / 20, 0.55],
        "macro_average": [(11 / 20 + 76 / 80) / 2],
        "accuracy": [87 / 100],
        "specificity": [76 / 80],
        "ppv": [11 / 15, 0.73],
        "missed": [9 / 20],
        "count": [11],
        "wrong_value": [22 / 35, 0.11],
        "wrong": [
            0.75,  # the macro average
            0.95,  # the specificity
            0.87,  # the accuracy
            0.45,  # the proportion missed
            55,  # a percentage
        ],
    },
}
