"""The exercises of lesson 03 that need code. See docs/exercises.md."""

import numpy as np

from coursekit.exercises.diagnosis import Mistake
from coursekit.exercises.kinds import function_exercise


def _totals(tp, fp, fn, tn):
    return (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)


@function_exercise(
    "03-mcc",
    explanation=(
        "The square root is what makes MCC a correlation, running from −1 to 1."
    ),
    cases=[(1, 2, 1, 0), (40, 60, 10, 90), (8, 1, 3, 20), (5, 0, 0, 7)],
    mistakes=[
        Mistake(
            "no_root",
            "The square root is missing from the denominator. Without it, even a "
            "perfect model does not reach 1.",
            lambda tp, fp, fn, tn: (tp * tn - fp * fn) / _totals(tp, fp, fn, tn),
        ),
        Mistake(
            "sign",
            "The sign is reversed. The correct predictions come first: `tp * tn - "
            "fp * fn`.",
            lambda tp, fp, fn, tn: (fp * fn - tp * tn) / _totals(tp, fp, fn, tn) ** 0.5,
        ),
        Mistake(
            "brackets",
            "The numerator needs brackets. Python divides before it subtracts, so "
            "write `(tp * tn - fp * fn) / ...`.",
            lambda tp, fp, fn, tn: tp * tn - fp * fn / _totals(tp, fp, fn, tn) ** 0.5,
        ),
        Mistake(
            "half_for_root",
            "The denominator has a factor of 2 in place of the square root. Python "
            "reads `** 1 / 2` as the power 1 and then a division. Use `np.sqrt`.",
            lambda tp, fp, fn, tn: (tp * tn - fp * fn) / _totals(tp, fp, fn, tn) / 2,
            lambda tp, fp, fn, tn: (tp * tn - fp * fn) / _totals(tp, fp, fn, tn) * 2,
        ),
        Mistake(
            "no_sign",
            "MCC is negative when a model does worse than guessing, but yours "
            "never is. Keep the sign of the numerator.",
            lambda tp, fp, fn, tn: (
                abs(tp * tn - fp * fn) / _totals(tp, fp, fn, tn) ** 0.5
            ),
        ),
    ],
    hints=[
        (
            "Compute the numerator and the denominator on separate lines. Python needs "
            "a `*` between two brackets."
        ),
        (
            "Multiply the two row totals and the two column totals, then take "
            "`np.sqrt` of the whole product."
        ),
    ],
)
def mcc(tp, fp, fn, tn):
    totals = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    return float((tp * tn - fp * fn) / np.sqrt(totals))
