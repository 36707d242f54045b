"""The exercises of lesson 03 that need code. See docs/exercises.md."""

import numpy as np

from coursekit.exercises.diagnosis import Mistake
from coursekit.exercises.kinds import function_exercise


@function_exercise(
    "03-ppv",
    explanation=(
        "The PPV is the true positives divided by all the positive predictions. The "
        "rarer the disease, the more of these come from people without it."
    ),
    cases=[(0.8, 0.95, 0.01), (0.9, 0.7, 0.2), (0.6, 0.85, 0.7)],
    mistakes=[
        Mistake(
            "no_prevalence",
            "That is the PPV when half of the people have cancer. Multiply each rate "
            "by the proportion of the people in its class.",
            lambda se, sp, p: se / (se + 1 - sp),
        ),
        Mistake(
            "true_negatives",
            "Your denominator has the true negatives in place of the false positives. "
            "The false positive rate is `1 - specificity`.",
            lambda se, sp, p: se * p / (se * p + sp * (1 - p)),
        ),
        Mistake(
            "everyone",
            "Only people without cancer can be false positives. Multiply "
            "`1 - specificity` by `1 - prevalence`.",
            lambda se, sp, p: se * p / (se * p + 1 - sp),
        ),
        Mistake(
            "odds",
            "You divided by the false positives alone. Divide by the true and the "
            "false positives together.",
            lambda se, sp, p: se * p / ((1 - sp) * (1 - p)),
        ),
    ],
    hints=[
        "Compute `found` and `false_alarms` as we did for 10,000 people. Do not round.",
        "`found` is `prevalence * sensitivity`. Who can get a false alarm?",
    ],
)
def ppv_at(sensitivity, specificity, prevalence):
    found = prevalence * sensitivity
    false_alarms = (1 - prevalence) * (1 - specificity)
    return found / (found + false_alarms)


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
