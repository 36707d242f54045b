"""The exercises of lesson 09 that need code. See docs/exercises.md."""

import numpy as np

from coursekit.exercises.diagnosis import Mistake
from coursekit.exercises.kinds import function_exercise


@function_exercise(
    "09-brier",
    explanation=(
        "This equals prevalence × (1 − prevalence). At a prevalence of 1% it is "
        "0.0099, so a tiny Brier score can belong to a model that knows nothing about "
        "the patient."
    ),
    cases=[
        (np.array([1, 0, 0, 0]),),
        (np.array([1, 1, 0, 1, 0]),),
        (np.array([0] * 9 + [1]),),
    ],
    mistakes=[
        Mistake(
            "prevalence",
            "That is the prevalence. Use it as everyone's risk, and score that.",
            np.mean,
        ),
        Mistake(
            "sum",
            "That is the sum of the squared errors. Take their mean.",
            lambda y: np.sum((y.mean() - y) ** 2),
        ),
        Mistake(
            "absolute",
            "Square the errors; do not take their absolute values.",
            lambda y: np.mean(np.abs(y.mean() - y)),
        ),
        Mistake(
            "zero",
            "Your function always gives 0. Errors above and below the prevalence "
            "cancel, so square each one before you take the mean.",
            lambda y: 0,
        ),
        Mistake(
            "risk_of_half",
            "That is the Brier score when everyone has a risk of 0.5. Give them "
            "the prevalence.",
            lambda y: 0.25,
        ),
        Mistake(
            "n_minus_one",
            "You divided by n − 1. The Brier score is a plain mean, which divides "
            "by n.",
            lambda y: np.var(y, ddof=1),
        ),
        Mistake(
            "root",
            "That is the square root of the Brier score. Leave out the root.",
            np.std,
        ),
    ],
    hints=[
        "The prevalence is `y_true.mean()`.",
        "In the Brier score, put that one number in place of the predicted risks.",
    ],
)
def baseline_brier(y_true):
    prevalence = y_true.mean()
    return np.mean((prevalence - y_true) ** 2)


@function_exercise(
    "09-treat-all",
    explanation=(
        "It is zero when the threshold equals the prevalence. At higher thresholds, "
        "treating everyone is worse than treating no one."
    ),
    cases=[(0.27, 0.1), (0.05, 0.2), (0.4, 0.4), (0.6, 0.25)],
    mistakes=[
        Mistake(
            "benefit_only",
            "That is the prevalence alone, so nothing was subtracted for the false "
            "positives. Their weight is `t / (1 - t)`, with those brackets.",
            lambda p, t: p,
        ),
        Mistake(
            "no_weight",
            "The false positives need their weight, `t / (1 - t)`.",
            lambda p, t: 2 * p - 1,
        ),
        Mistake(
            "weight_is_t",
            "The weight is the odds `t / (1 - t)`, not `t` itself.",
            lambda p, t: p - (1 - p) * t,
        ),
        Mistake(
            "weight_inverted",
            "The weight is inverted. At a low threshold, a false positive has a "
            "small weight.",
            lambda p, t: p - (1 - p) * (1 - t) / t,
        ),
        Mistake(
            "all_false_positives",
            "Only the patients without the disease are false positives.",
            lambda p, t: p - t / (1 - t),
        ),
        Mistake(
            "rates",
            "Those are sensitivity and FPR. Divide TP and FP by all the patients.",
            lambda p, t: 1 - t / (1 - t),
        ),
        Mistake(
            "brackets",
            "The weight needs its brackets: write `t / (1 - t)`.",
            lambda p, t: p - (1 - p) * t / 1 - t,
        ),
    ],
    hints=[
        "If everyone is treated, everyone with the disease is a true positive.",
        "So TP / n is `prevalence`, and FP / n is `1 - prevalence`.",
    ],
)
def treat_all(prevalence, t):
    return prevalence - (1 - prevalence) * t / (1 - t)
