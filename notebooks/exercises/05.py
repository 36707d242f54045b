"""The exercises of lesson 05 that need code. See docs/exercises.md."""

import numpy as np

from coursekit.exercises.diagnosis import Mistake
from coursekit.exercises.kinds import function_exercise


def _margin(p, n):
    return float(1.96 * np.sqrt(p * (1 - p) / n))


@function_exercise(
    "05-margin",
    explanation=(
        "Only the negatives count, so `tp` and `fn` are not used at all. More patients "
        "with cancer would tell you nothing new about the specificity."
    ),
    cases=[(100, 20, 50, 180), (18, 49, 2, 931), (40, 9, 25, 21)],
    mistakes=[
        Mistake(
            "all_samples",
            "You took n as all samples. Specificity is measured on the negatives "
            "alone, so n is `tn + fp`.",
            lambda tp, fp, fn, tn: _margin(tn / (tn + fp), tp + fp + fn + tn),
        ),
        Mistake(
            "sensitivity",
            "That is the margin of error of the sensitivity. Specificity is about "
            "the negatives: `tn` and `fp`.",
            lambda tp, fp, fn, tn: _margin(tp / (tp + fn), tp + fn),
        ),
        Mistake(
            "npv",
            "That is the margin of error of the NPV. The negatives that the test "
            "gets wrong are `fp`, not `fn`.",
            lambda tp, fp, fn, tn: _margin(tn / (tn + fn), tn + fn),
        ),
        Mistake(
            "positives_as_n",
            "Your n is the number of positives. Specificity is measured on the "
            "negatives, so n is `tn + fp`.",
            lambda tp, fp, fn, tn: _margin(tn / (tn + fp), tp + fn),
        ),
        Mistake(
            "standard_error",
            "That is one standard error. A 95% interval reaches 1.96 of them to "
            "each side.",
            lambda tp, fp, fn, tn: _margin(tn / (tn + fp), tn + fp) / 1.96,
        ),
        Mistake(
            "no_root",
            "The square root is missing. Use `np.sqrt`.",
            lambda tp, fp, fn, tn: 1.96 * tn * fp / (tn + fp) ** 3,
        ),
        Mistake(
            "whole_width",
            "That is the whole width of the interval. The margin of error is half "
            "of it.",
            lambda tp, fp, fn, tn: 2 * _margin(tn / (tn + fp), tn + fp),
        ),
        Mistake(
            "two_errors",
            "That is almost right. A 95% interval uses 1.96 standard errors, not 2.",
            lambda tp, fp, fn, tn: _margin(tn / (tn + fp), tn + fp) * 2 / 1.96,
        ),
        Mistake(
            "n_outside_root",
            "The division by n belongs inside the square root.",
            lambda tp, fp, fn, tn: _margin(tn / (tn + fp), (tn + fp) ** 2),
        ),
    ],
    hints=[
        "Which patients is the specificity measured on? Their number is n.",
        "Start with `n = tn + fp` and `p = tn / n`.",
        "The margin of error is 1.96 times the square root of `p * (1 - p) / n`.",
    ],
)
def specificity_margin(tp, fp, fn, tn):
    n = tn + fp
    p = tn / n
    return float(1.96 * np.sqrt(p * (1 - p) / n))
