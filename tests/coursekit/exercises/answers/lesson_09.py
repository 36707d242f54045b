"""Lesson 09's answers, which models worked from the notebook's questions."""

import numpy as np
from sklearn.metrics import brier_score_loss


def brier(y, risk):
    return brier_score_loss(y, np.full(len(y), risk))


ANSWERS = {
    "09-warm-up-1": {
        "correct": [(80, 900 - 810, 0.92)],
        "wrong_numbers": [(80, 90, 0.46)],
    },
    "09-warm-up-2": {
        "correct": [(60, (0.04 + 0.16) / 2, 0.25)],
        "wrong_numbers": [(60, 0.1, 4)],
    },
    "09-warm-up-3": {
        "correct": [["d", "a"]],
        "option_b": [["a", "d", "b"]],
        "option_c": [["a", "d", "c"]],
        "missed_a": [["d"]],
        "missed_d": [["a"]],
    },
    "09-slope": {
        "correct": ["c"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_d": ["d"],
    },
    "09-brier": {
        "correct": [
            lambda y: brier(y, sum(y) / len(y)),
            lambda y: y.mean() * (1 - y.mean()),
            np.var,
            lambda y: np.mean((y - np.mean(y)) ** 2),
            lambda y: np.var(y),
            lambda y: brier_score_loss(y, [sum(y) / len(y)] * len(y)),
            lambda y: round(np.var(y), 3),
        ],
        "prevalence": [lambda y: sum(y) / len(y)],
        "sum": [lambda y: len(y) * np.var(y)],
        "absolute": [lambda y: 2 * y.mean() * (1 - y.mean())],
        "zero": [lambda y: np.mean(y - y.mean()) ** 2],
        "risk_of_half": [lambda y: brier(y, 0.5)],
        "n_minus_one": [lambda y: sum((y - y.mean()) ** 2) / (len(y) - 1)],
        "root": [lambda y: brier(y, y.mean()) ** 0.5],
        "wrong_result": [lambda y: brier(y, 0.27)],
        "wrong": [
            lambda y: y.mean(),  # the prevalence
            lambda y: 0.25,  # a risk of 0.5 for everyone
            lambda y: np.mean(abs(y - y.mean())),  # not squared
            lambda y: np.sum((y - y.mean()) ** 2),  # the sum
            lambda y: np.var(y, ddof=1),  # divided by n - 1
            lambda y: np.mean((y - 0.27) ** 2),  # the lesson's prevalence
            lambda y: np.std(y),  # a square root
        ],
    },
    "09-recalibration": {
        "correct": ["b"],
        "option_a": ["a"],
        "option_c": ["c"],
        "option_d": ["d"],
    },
    "09-threshold": {
        "correct": [1 / 5, "20%", 1 / (1 + 4), 0.2],
        "odds": [0.25],
        "costs_swapped": [0.8],
        "equal_costs": [0.5],
        "cost_ratio": [4],
        "percentage": [20],
        "wrong_value": [0.1, 1 / 3],
    },
    "09-treat-all": {
        "correct": [
            lambda p, t: (p - t) / (1 - t),
            lambda p, t: 1 - (1 - p) / (1 - t),
            lambda p, t: p - (1 - p) * t / (1 - t),
            lambda p, t: round(1 - (1 - p) / (1 - t), 4),
        ],
        "benefit_only": [lambda p, t: p],
        "no_weight": [lambda p, t: p - (1 - p)],
        "weight_is_t": [lambda p, t: p - t + p * t],
        "weight_inverted": [lambda p, t: p - (1 - p) / (t / (1 - t))],
        "all_false_positives": [lambda p, t: p - 1 * t / (1 - t)],
        "rates": [lambda p, t: (1 - 2 * t) / (1 - t)],
        "brackets": [lambda p, t: p - (1 - p) * t / 1 - t],
        "wrong_result": [lambda p, t: p + (1 - p) * t / (1 - t), lambda p, t: p - t],
        "wrong": [
            lambda p, t: p - (1 - p) * t,  # t for its odds
            lambda p, t: p - (1 - p) * (1 - t) / t,  # the odds reversed
            lambda p, t: p - t / (1 - t),  # everyone is a false positive
            lambda p, t: p - 1 - p * t / (1 - t),  # no brackets
            lambda p, t: max(0, (p - t) / (1 - t)),  # never negative
        ],
    },
}
