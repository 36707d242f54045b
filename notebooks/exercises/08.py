"""The exercises of lesson 08 that need code. See docs/exercises.md."""

import numpy as np

from coursekit.exercises.diagnosis import Mistake
from coursekit.exercises.kinds import function_exercise


def _only(a, b):
    return int(np.sum(a & ~b)), int(np.sum(b & ~a))


def _arrays(*rows: str):
    return tuple(np.array(list(row), dtype=int) for row in rows)


@function_exercise(
    "08-discordant",
    explanation=(
        "These two counts are all that McNemar's test uses. Their difference, divided "
        "by the number of positives, is the difference in sensitivity."
    ),
    cases=[
        _arrays("1111110000", "1111001000", "1000100110"),
        _arrays("0111101", "1010001", "0111100"),
        _arrays("11100", "11010", "11000"),
    ],
    mistakes=[
        Mistake(
            "reversed",
            "The order is swapped: give the count for rule A first.",
            lambda y, a, b: _only(b[y == 1] == 1, a[y == 1] == 1),
        ),
        Mistake(
            "all_patients",
            "You counted negative patients too. Keep only `y_true == 1`.",
            lambda y, a, b: _only(a == 1, b == 1),
        ),
        Mistake(
            "accuracy",
            "That compares accuracy, over all patients. Keep only `y_true == 1`.",
            lambda y, a, b: _only(a == y, b == y),
        ),
        Mistake(
            "all_true_positives",
            "Those are all the true positives. Leave out those that both rules detect.",
            lambda y, a, b: (np.sum(a[y == 1]), np.sum(b[y == 1])),
        ),
        Mistake(
            "negatives",
            "Those are the counts among the negative patients. Keep only `y_true "
            "== 1`.",
            lambda y, a, b: _only(a[y == 0] == 1, b[y == 0] == 1),
            lambda y, a, b: _only(a[y == 0] == 0, b[y == 0] == 0),
        ),
    ],
    hints=[
        ("`pred_a[y_true == 1]` holds rule A's predictions for the positive patients."),
        "Only A detects a patient when A predicts 1 and B predicts 0.",
        ("`np.sum((a == 1) & (b == 0))` counts them. Return two counts, with a comma."),
    ],
)
def discordant(y_true, pred_a, pred_b):
    a, b = pred_a[y_true == 1], pred_b[y_true == 1]
    return np.sum((a == 1) & (b == 0)), np.sum((a == 0) & (b == 1))
