"""The review, worked from each abstract's table with SciPy and scikit-learn."""

import numpy as np
from scipy.stats import binomtest, mannwhitneyu


def lower(successes, n, method="wilson"):
    return binomtest(successes, n).proportion_ci(method=method).low


def auc(positives, negatives):
    scores = [np.repeat([1, 2, 3], counts) for counts in (positives, negatives)]
    return mannwhitneyu(*scores).statistic / (sum(positives) * sum(negatives))


def without_ties(positives, negatives):
    pairs = np.outer(positives, negatives)
    return np.tril(pairs, -1).sum() / pairs.sum()


def updated(probability, likelihood_ratio):
    odds = probability / (1 - probability) * likelihood_ratio
    return odds / (1 + odds)


THYROID = (4, 20, 26), (105, 36, 9)
DELIRIUM = (7, 13, 20), (104, 40, 16)
DEMENTIA = (6, 15, 39), (84, 42, 14)

ANSWERS = {
    "review-a1": {
        "correct": [(3, 1 - 44 / 140), (3, 0.686), (3, 0.685), "3, 0.686"],
        "wrong": [(3, 96 / 108), (3, 248 / 260), (3, 248 / 292), (4, 0.686)],
    },
    "review-a2": {
        "correct": [(0, updated(0.05, 101 / 12)), (0, updated(0.05, 8.4)), (0, 0.307)],
        "study_ppv": [(0, 0.808), (4, 0.808)],
    },
    "review-a3": {
        "correct": [(1, 4.01 / 5)],
        "wrong": [(1, 0.88), (2, 0.802)],
    },
    "review-a4": {
        "correct": [(6, lower(43, 52)), (6, lower(43, 52, "exact")), (6, 0.703)],
        "wrong": [(6, lower(43, 169)), (6, 0.724)],
        "method": [(7, 0.703)],
    },
    "review-a5": {
        "correct": [(2, 1 - 17 / 60), (2, 0.717)],
        "wrong": [(2, 87 / 90), (2, 43 / 260), (1, 0.717)],
    },
    "review-a6": {
        "correct": [(4, updated(0.005, 82 / 3)), (4, 0.121)],
        "wrong": [(4, updated(0.05, 82 / 3)), (4, 123 / 132), (3, 0.121)],
    },
    "review-a7": {
        "correct": [(0, lower(66, 76)), (0, lower(66, 76, "exact")), (0, 0.774)],
        "wrong": [(0, lower(72, 76)), (1, 0.774)],
    },
    "review-a8": {
        "correct": [(5, auc(*THYROID)), (5, 0.860)],
        "no_ties": [(5, without_ties(*THYROID))],
        "hard_labels": [(0, 0.73), (5, 0.73)],
    },
    "review-b1": {
        "correct": [(4, 1 - updated(0.45, 22 / 86)), (4, 0.827)],
        "wrong": [(4, updated(0.45, 78 / 14)), (4, 817 / 828), (3, 0.827)],
    },
    "review-b2": {
        "correct": [(7, lower(34, 35)), (7, lower(34, 35, "exact")), (7, 0.855)],
        "wrong": [(7, 0.916), (6, 0.855)],
    },
    "review-b3": {
        "correct": [(0, auc(*DELIRIUM)), (0, 0.784)],
        "no_ties": [(0, without_ties(*DELIRIUM))],
        "hard_labels": [(5, 0.7), (0, 0.7)],
    },
    "review-b4": {
        "correct": [(2, 1 - 19 / 70), (2, 0.729)],
        "wrong": [(2, 86 / 90), (2, 51 / 110), (1, 0.729)],
    },
    "review-b5": {
        "correct": [(1, 1 - 14 / 90), (1, 0.844)],
        "tuning": [(1, 0.9)],
        "wrong": [(1, 67 / 70), (2, 0.844)],
    },
    "review-b6": {
        "correct": [(0, lower(915, 1240)), (0, lower(915, 1240, "exact")), (0, 0.713)],
        "wrong": [(0, lower(384, 530))],
        "method": [(7, 0.713)],
    },
    "review-b7": {
        "correct": [(5, auc(*DEMENTIA)), (5, 0.835)],
        "no_ties": [(5, without_ties(*DEMENTIA))],
        "hard_labels": [(0, 0.75), (5, 0.75)],
    },
    "review-b8": {
        "correct": [(3, 1 - 72 / 314), (3, 0.771)],
        "wrong": [(3, 168 / 186), (3, 168 / 240), (4, 0.771)],
    },
}
