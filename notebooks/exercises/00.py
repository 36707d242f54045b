"""The exercises of lesson 00 that need code. See docs/exercises.md."""

import numpy as np

from coursekit.exercises.diagnosis import Mistake
from coursekit.exercises.kinds import function_exercise


@function_exercise(
    "00-function",
    explanation=(
        "All the cancers are the found ones plus the missed ones. You have just "
        "calculated a sensitivity, which lesson 03 explains."
    ),
    cases=[(18, 6), (5, 15), (7, 1), (40, 25)],
    mistakes=[
        Mistake(
            "divided_by_missed",
            "You divided by the missed cancers. Divide by all the cancers.",
            lambda found, missed: found / missed,
        ),
        Mistake(
            "no_brackets",
            "Python divides before it adds. Put brackets around the sum.",
            lambda found, missed: found / found + missed,
        ),
        Mistake(
            "missed",
            "That is the proportion of cancers that the test misses.",
            lambda found, missed: missed / (found + missed),
        ),
        Mistake(
            "earlier_total",
            "`cancers` is a variable from an earlier cell, and is always 30. "
            "Calculate the total from `found` and `missed`.",
            lambda found, missed: found / 30,
        ),
    ],
    hints=[
        "The number of all the cancers is `found + missed`.",
        "Divide `found` by that sum. Write the calculation in place of the `...`.",
    ],
)
def proportion_found(found, missed):
    return found / (found + missed)


@function_exercise(
    "00-mask",
    explanation=(
        "`labels == 1` is the mask. Inside square brackets it keeps the sizes of the "
        "malignant lumps, and `.mean()` gives their mean."
    ),
    cases=[
        (np.array([12, 7, 25, 9, 18]), np.array([0, 0, 1, 0, 1])),
        (np.array([6, 30, 11, 8, 21, 14]), np.array([1, 1, 0, 1, 0, 1])),
        (np.array([15, 4, 9, 28]), np.array([1, 0, 0, 0])),
    ],
    mistakes=[
        Mistake(
            "all_lumps",
            "That is the mean of all the lumps. Select the malignant ones first.",
            lambda sizes, labels: sizes.mean(),
        ),
        Mistake(
            "benign",
            "That is the mean of the benign lumps. Malignant is the label 1.",
            lambda sizes, labels: sizes[labels == 0].mean(),
        ),
        Mistake(
            "labels_as_positions",
            "Inside square brackets, 0 and 1 are positions. For a mask you need "
            "`True` and `False`, which `labels == 1` gives.",
            lambda sizes, labels: sizes[labels].mean(),
        ),
        Mistake(
            "mean_of_mask",
            "That is the proportion of lumps that are malignant. Use the mask to "
            "select from `sizes`.",
            lambda sizes, labels: labels.mean(),
        ),
        Mistake(
            "no_mean",
            "Those are the correct sizes. Add `.mean()` to get their mean.",
            lambda sizes, labels: sizes[labels == 1],
        ),
        Mistake(
            "large",
            "You selected the large lumps. Select by `labels`, and not by size.",
            lambda sizes, labels: sizes[sizes >= 10].mean(),
        ),
    ],
    hints=[
        "Make a mask that is `True` for the malignant lumps: `labels == 1`.",
        "Put the mask in square brackets after `sizes`. Then add `.mean()`.",
    ],
)
def mean_malignant_size(sizes, labels):
    return sizes[labels == 1].mean()
