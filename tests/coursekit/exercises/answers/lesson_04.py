"""Lesson 04's answers, which models worked from the notebook's questions."""

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve
from sklearn.model_selection import train_test_split

from helpers import auc_ci, confusion_counts, data_path

BIOPSIES = pd.read_csv(data_path("BreastCancer_predict.txt"), sep="\t")
BIOPSIES = pd.DataFrame(
    {"y": BIOPSIES["y_true"] == "malignant", "score": BIOPSIES.iloc[:, 1]}
)
TUNING, TEST = train_test_split(
    BIOPSIES, test_size=0.5, stratify=BIOPSIES["y"], random_state=3
)


def auc_by_ranks(y, scores):
    u = mannwhitneyu(scores[y == 1], scores[y == 0]).statistic
    return u / (np.sum(y == 1) * np.sum(y == 0))


def first_specific_enough(y, scores, target):
    return next(t for t in sorted(scores) if np.mean(scores[y == 0] < t) >= target)


def most_sensitive(y, scores, target):
    fpr, tpr, thresholds = roc_curve(y, scores, drop_intermediate=False)
    return thresholds[np.argmax(np.where(fpr <= 1 - target, tpr, -1))]


def picking(pick, keep, drop=False):
    def answer(y, scores, target):
        fpr, tpr, thresholds = roc_curve(y, scores, drop_intermediate=drop)
        return pick(thresholds[keep(fpr, tpr, target)])

    return answer


def reaching(y_true, y_score, target, drop=False):
    fpr, _, thresholds = roc_curve(y_true, y_score, drop_intermediate=drop)
    return thresholds[1 - fpr >= target]


def by_fpr(y_true, y_score, target):
    fpr, _, thresholds = roc_curve(y_true, y_score, drop_intermediate=False)
    return thresholds[fpr <= 1 - target].min()


def by_loop(y_true, y_score, target):
    for t in sorted(set(y_score)):
        if confusion_counts(y_true, y_score >= t).specificity >= target:
            return t
    return np.inf


def by_best_sensitivity(y_true, y_score, target):
    fpr, tpr, thresholds = roc_curve(y_true, y_score, drop_intermediate=False)
    enough = 1 - fpr >= target
    return thresholds[enough][np.argmax(tpr[enough])]


def choosing(rule):
    return lambda y, s, target: rule(*roc_curve(y, s, drop_intermediate=False), target)


def rates(rows, threshold):
    positive = rows["score"] >= threshold
    return positive[rows["y"]].mean(), 1 - positive[~rows["y"]].mean()


def chosen_on(rows):
    """Of the thresholds that are specific enough, the best by both rates in turn."""
    allowed = [t for t in set(rows["score"]) if rates(rows, t)[1] >= 0.95]
    return max(allowed, key=lambda t: rates(rows, t))


ANSWERS = {
    "04-warm-up": {
        "correct": [["a", "c", "d"], ("d", "a", "c")],
        "option_b": [["a", "b", "c", "d"]],
        "missed_a": [["c", "d"]],
        "missed_c": [["a", "d"]],
        "missed_d": [["a", "c"]],
    },
    "04-test-once": {
        "correct": [rates(TEST, chosen_on(TUNING)), (0.794, 0.938), (0.79, 0.94)],
        "tuning_result": [rates(TUNING, chosen_on(TUNING))],
        "chosen_on_test": [rates(TEST, chosen_on(TEST))],
        "chosen_on_all": [rates(TEST, chosen_on(BIOPSIES))],
        "first_hospital": [(0.889, 0.795)],
        "wrong": [rates(BIOPSIES, chosen_on(TUNING)), (0.794, 0.95)],
    },
    "04-pairs": {
        "correct": [
            roc_auc_score([1, 1, 1, 0, 0, 0, 0], [0.9, 0.6, 0.4, 0.7, 0.4, 0.3, 0.1]),
            19 / 24,
            0.79,
            0.792,
            9.5 / 12,
            0.7917,
        ],
        "tie_as_loss": [0.75],
        "tie_as_win": [5 / 6, 0.83],
        "tie_left_out": [9 / 11, 0.82],
        "complement": [5 / 24],
        "not_divided": [9.5],
        "too_few_decimals": [0.8],
        "wrong_value": [8.5 / 12, 9.5 / 7],
        "wrong": [
            9 / 12,  # the tie counted as 0
            10 / 12,  # the tie counted as 1
            2.5 / 12,  # the classes reversed
            9.5 / 16,  # divided by the example's pairs
        ],
    },
    "04-flaw": {
        "correct": [
            lambda model, X, y: auc_by_ranks(y, model.decision_function(X)),
            lambda model, X, y: roc_auc_score(y, model.predict_proba(X).T[-1]),
            lambda m, X, y: roc_auc_score(y, m.predict_proba(X)[:, 1]),
            lambda m, X, y: roc_auc_score(y, m.decision_function(X)),
            lambda m, X, y: roc_auc_score(y, [p[1] for p in m.predict_proba(X)]),
            lambda m, X, y: auc_ci(y, m.predict_proba(X)[:, 1]).estimate,
            lambda m, X, y: round(roc_auc_score(y, m.predict_proba(X)[:, -1]), 3),
        ],
        "hard_labels": [
            lambda model, X, y: roc_auc_score(y, model.predict(X)),
            lambda model, X, y: roc_auc_score(y, model.predict_proba(X)[:, 1].round()),
        ],
        "negative_column": [lambda model, X, y: auc_by_ranks(y, -X @ model.coef_[0])],
        "arguments_swapped": [lambda model, X, y: roc_auc_score(model.predict(X), y)],
        "accuracy": [lambda model, X, y: np.mean(model.predict(X) == y)],
        "refitted": [
            lambda model, X, y: roc_auc_score(y, model.fit(X, y).predict_proba(X)[:, 1])
        ],
        "wrong_result": [
            lambda model, X, y: average_precision_score(y, model.decision_function(X))
        ],
        "stopped": [lambda model, X, y: roc_auc_score(y, model.predict_proba(X))],
        "wrong": [
            lambda m, X, y: roc_auc_score(y, m.predict(X)),  # unchanged
            lambda m, X, y: roc_auc_score(y, m.predict_proba(X)[:, 0]),  # column 0
            lambda m, X, y: roc_auc_score(y, m.predict_proba(X)),  # both columns
            lambda m, X, y: roc_auc_score(y, m.predict_proba(X)[1]),  # a row
            lambda m, X, y: m.score(X, y),  # the accuracy
            lambda m, X, y: roc_auc_score(m.predict_proba(X)[:, 1], y),  # the order
            lambda m, X, y: roc_auc_score(y, m.fit(X, y).decision_function(X)),  # refit
            lambda m, X, y: auc_ci(y, m.predict_proba(X)[:, 1]),  # an interval
        ],
    },
    "04-rare": {
        "correct": ["b"],
        "option_a": ["a"],
        "option_c": ["c"],
        "option_d": ["d"],
    },
    "04-threshold": {
        "correct": [
            first_specific_enough,
            most_sensitive,
            by_best_sensitivity,
            lambda y, s, target: reaching(y, s, target)[-1],
            by_fpr,
            by_loop,
        ],
        "highest": [picking(max, lambda fpr, tpr, target: 1 - fpr >= target)],
        "sensitivity": [picking(max, lambda fpr, tpr, target: tpr >= target)],
        "lowest_score": [
            picking(min, lambda fpr, tpr, target: tpr >= target),
            picking(min, lambda fpr, tpr, target: fpr >= target),
            picking(min, lambda fpr, tpr, target: 1 - fpr <= target),
        ],
        "fpr_for_specificity": [picking(min, lambda fpr, tpr, target: fpr <= target)],
        "strict": [picking(min, lambda fpr, tpr, target: fpr < 1 - target)],
        "dropped_points": [
            picking(min, lambda fpr, tpr, target: 1 - fpr >= target, drop=True)
        ],
        "wrong": [
            lambda y, scores, target: np.quantile(scores[y == 0], target),
            lambda y, s, target: reaching(y, s, target).max(),  # the highest
            lambda y, s, target: reaching(y, s, target),  # all of them
            lambda y, s, target: reaching(y, s, target, drop=True).min(),  # dropped
            choosing(lambda f, t, cut, x: cut[f >= x].max()),  # FPR for specificity
            choosing(lambda f, t, cut, x: cut[f >= x].min()),  # the same, with min
            choosing(lambda f, t, cut, x: cut[f <= x].min()),  # FPR at most the target
            choosing(lambda f, t, cut, x: cut[t >= x].max()),  # the sensitivity
            choosing(lambda f, t, cut, x: cut[1 - f > x].min()),  # more than the target
            choosing(lambda f, t, cut, x: cut[abs(1 - f - x).argmin()]),  # the nearest
            choosing(lambda f, t, cut, x: t[1 - f >= x].max()),  # returns the TPR
        ],
    },
}
