"""The exercises of lesson 02 that need code. See docs/exercises.md."""

import numpy as np

from coursekit.exercises.diagnosis import Mistake
from coursekit.exercises.kinds import function_exercise


def _cells(y_true, y_pred):
    """TP, FP, FN and TN."""
    return np.bincount(2 * y_pred + y_true, minlength=4)[::-1]


_TRUTH = np.array([0, 0, 1, 0, 0, 1, 1, 0, 1])
_SCORES = np.array([0.1, 0.2, 0.3, 0.3, 0.4, 0.5, 0.7, 0.8, 0.9])


@function_exercise(
    "02-counts-at",
    explanation=(
        "Scores become predictions, and predictions become counts. Lesson 04 builds on "
        "this step."
    ),
    cases=[
        (_TRUTH, _SCORES, 0.25),
        (_TRUTH, _SCORES, 0.3),
        (_TRUTH, _SCORES, 0.85),
        (np.array([1, 0, 1, 1, 0]), np.array([6, 2, 9, 4, 1]), 6),
    ],
    mistakes=[
        Mistake(
            "fp_fn_swapped",
            "FP and FN are swapped. The second letter is the prediction: a false "
            "positive was predicted to be positive and is really negative.",
            lambda y, s, t: _cells(y, s >= t)[[0, 2, 1, 3]],
        ),
        Mistake(
            "tp_tn_swapped",
            "TP and TN are swapped. scikit-learn starts with TN, but the order "
            "asked for here is TP, FP, FN, TN.",
            lambda y, s, t: _cells(y, s >= t)[[3, 1, 2, 0]],
        ),
        Mistake(
            "strict",
            "That is almost right. A score equal to the threshold is a positive "
            "prediction: use `>=`, not `>`.",
            lambda y, s, t: _cells(y, s > t),
        ),
        Mistake(
            "fixed_threshold",
            "Your function always cuts at 0.5. Use its `threshold` argument.",
            lambda y, s, t: _cells(y, s >= 0.5),
            lambda y, s, t: _cells(y, s > 0.5),
        ),
        Mistake(
            "direction",
            "The direction is reversed. High scores are the positive predictions.",
            lambda y, s, t: _cells(y, s < t),
            lambda y, s, t: _cells(y, s <= t),
        ),
        Mistake(
            "matrix",
            "That is scikit-learn's 2 × 2 table. Take the four counts out of it, "
            "and return them in the order TP, FP, FN, TN.",
            lambda y, s, t: _cells(y, s >= t)[[3, 1, 2, 0]].reshape(2, 2),
        ),
    ],
    hints=[
        "First turn the scores into predictions: `y_pred = y_score >= threshold`.",
        (
            "Then count the four outcomes, or use `confusion_matrix` and check its "
            "order."
        ),
        "The last line is `return tp, fp, fn, tn`.",
    ],
)
def counts_at(y_true, y_score, threshold):
    y_pred = y_score >= threshold
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    tn = np.sum((y_true == 0) & (y_pred == 0))
    return tp, fp, fn, tn
