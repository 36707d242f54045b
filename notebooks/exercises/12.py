"""The exercises of lesson 12 that need code. See docs/exercises.md."""

import numpy as np

from coursekit.exercises.diagnosis import Mistake
from coursekit.exercises.kinds import function_exercise

THREE_CLASSES = np.array([[8, 1, 3], [2, 15, 4], [5, 7, 20]])
FOUR_CLASSES = np.array([[6, 1, 0, 2], [3, 19, 2, 4], [1, 5, 9, 0], [0, 2, 6, 13]])


def _true_negatives(table, i):
    return table.sum() - table[i].sum() - table[:, i].sum() + table[i, i]


def _negatives(table, i):
    return table.sum() - table[i].sum()


@function_exercise(
    "12-specificity",
    explanation=(
        "A true negative is any sample outside this class's row and column, even if "
        "it was given the wrong one of the other classes. So a high specificity does "
        "not show that the other classes are classified correctly."
    ),
    cases=[
        (THREE_CLASSES, 0),
        (THREE_CLASSES, 2),
        (FOUR_CLASSES, 1),
        (FOUR_CLASSES, 3),
    ],
    mistakes=[
        Mistake(
            "sensitivity",
            "That is the sensitivity. Specificity is about the other classes' rows.",
            lambda table, i: table[i, i] / table[i].sum(),
        ),
        Mistake(
            "ppv",
            "That is the PPV. Specificity is about the other classes' rows.",
            lambda table, i: table[i, i] / table[:, i].sum(),
        ),
        Mistake(
            "npv",
            "That is the NPV. The truth is in the rows, so the false positives "
            "are in column `i`.",
            lambda table, i: _true_negatives(table.T, i) / _negatives(table.T, i),
        ),
        Mistake(
            "diagonal_only",
            "You count only the diagonal as true negatives. A mix-up between two "
            "other classes is a true negative for this class too.",
            lambda table, i: (np.trace(table) - table[i, i]) / _negatives(table, i),
            lambda table, i: (
                (np.trace(table) - table[i, i])
                / (np.trace(table) - 2 * table[i, i] + table[:, i].sum())
            ),
        ),
        Mistake(
            "fpr",
            "That is the false positive rate. Specificity is 1 minus that.",
            lambda table, i: 1 - _true_negatives(table, i) / _negatives(table, i),
        ),
    ],
    hints=[
        "The negatives are all the samples outside row `i`.",
        "The false positives are column `i`, without its cell on the diagonal.",
    ],
)
def specificity(table, i):
    negatives = table.sum() - table[i, :].sum()
    fp = table[:, i].sum() - table[i, i]
    return (negatives - fp) / negatives
