"""Lesson 05's answers, which models worked from the notebook's questions."""

import math

import numpy as np
import pandas as pd
from scipy.stats import binomtest, norm
from statsmodels.stats.proportion import proportion_confint

from helpers import proportion_ci


def half_width(k, n):
    low, high = proportion_confint(k, n, method="normal")
    return high - k / n if high < 1 else k / n - low


def wilson(k, n, level=0.95):
    return binomtest(k, n).proportion_ci(level, method="wilson")


LOW, HIGH = wilson(18, 20)


def wald(k, n, z=1.96):
    return z * math.sqrt(k / n * (1 - k / n) / n)


def limits(k, n, **options):
    interval = proportion_ci(k, n, **options)
    return interval.low, interval.high


ANSWERS = {
    "05-warm-up": {
        "correct": [(1 - (60 + 30) / 600, 20 / 4, 5 / 7), (0.85, 5, 0.71)],
        "wrong_numbers": [
            (480 / 600, 5, 5 / 7),  # ties counted as 0
            (0.85, 15, 5 / 7),  # the cancers found
            (0.85, 5, 0.75 / 0.95),  # rates in place of counts
        ],
    },
    "05-margin": {
        "correct": [
            lambda tp, fp, fn, tn: half_width(tn, tn + fp),
            lambda tp, fp, fn, tn: 1.96 * (tn * fp / (tn + fp) ** 3) ** 0.5,
            lambda tp, fp, fn, tn: wald(tn, tn + fp),
            lambda tp, fp, fn, tn: wald(tn, tn + fp, norm.ppf(0.975)),
            lambda tp, fp, fn, tn: round(wald(tn, tn + fp), 3),
        ],
        "all_samples": [
            lambda tp, fp, fn, tn: (
                1.96 * (tn * fp / (tp + fp + fn + tn)) ** 0.5 / (tn + fp)
            )
        ],
        "sensitivity": [lambda tp, fp, fn, tn: half_width(tp, tp + fn)],
        "npv": [lambda tp, fp, fn, tn: half_width(tn, tn + fn)],
        "positives_as_n": [
            lambda tp, fp, fn, tn: 1.96 * (tn * fp / (tp + fn)) ** 0.5 / (tn + fp)
        ],
        "standard_error": [lambda tp, fp, fn, tn: (tn * fp / (tn + fp) ** 3) ** 0.5],
        "two_errors": [
            lambda tp, fp, fn, tn: 2 * (tn * fp / (tn + fp) ** 3) ** 0.5,
            lambda tp, fp, fn, tn: round(wald(tn, tn + fp, 2), 3),
        ],
        "whole_width": [lambda tp, fp, fn, tn: 2 * half_width(tn, tn + fp)],
        "no_root": [lambda tp, fp, fn, tn: half_width(tn, tn + fp) ** 2 / 1.96],
        "n_outside_root": [
            lambda tp, fp, fn, tn: 1.96 * (tn * fp) ** 0.5 / (tn + fp) ** 2
        ],
        "percentage": [lambda tp, fp, fn, tn: 100 * half_width(tn, tn + fp)],
        "wrong_count": [lambda tp, fp, fn, tn: proportion_confint(tn, tn + fp)],
        "wrong_result": [lambda tp, fp, fn, tn: np.ptp(wilson(tn, tn + fp)) / 2],
        "wrong": [
            lambda tp, fp, fn, tn: wald(tp, tp + fn),  # the sensitivity
            lambda tp, fp, fn, tn: wald(tn, tn + fn),  # the NPV
            lambda tp, fp, fn, tn: wald(tn, tn + fp, 1),  # the standard error
            lambda tp, fp, fn, tn: 2 * wald(tn, tn + fp),  # the whole width
            lambda tp, fp, fn, tn: wald(tn, tn + fp, 2),  # 2 for 1.96
            lambda tp, fp, fn, tn: wald(tn, tn + fp, 1.645),  # 90%
            lambda tp, fp, fn, tn: wald(tn, tn + fp, 1) ** 2 * 1.96,  # no square root
            lambda tp, fp, fn, tn: limits(tn, tn + fp, method="wald"),  # the limits
            # n is all the patients
            lambda a, b, c, d: wald(d, d + b) * ((b + d) / (a + b + c + d)) ** 0.5,
        ],
    },
    "05-screening": {
        "correct": [
            wilson(18, 20),
            (0.70, 0.97),
            (0.70, 0.98),  # the modified Wilson interval
            [0.699, 0.972],
            pd.Series([LOW, HIGH]),
            limits(18, 20),
            binomtest(18, 20).proportion_ci(method="wilson"),
        ],
        "all_samples": [wilson(900, 1000), (0.88, 0.92), proportion_confint(900, 1000)],
        "out_of_all": [wilson(18, 1000)],
        "wald": [proportion_confint(18, 20), (0.77, 1.03), (0.77, 1)],
        "exact": [binomtest(18, 20).proportion_ci(), (0.68, 0.99)],
        "agresti_coull": [
            proportion_confint(18, 20, method="agresti_coull"),
            (0.687, 0.984),
            (0.69, 0.98),
        ],
        "jeffreys": [proportion_confint(18, 20, method="jeffreys")],
        "confidence_level": [wilson(18, 20, 0.05), wilson(18, 20, 0.9)],
        "ppv": [wilson(18, 18 + 49)],
        "specificity": [wilson(931, 931 + 49)],
        "with_estimate": [(0.9, LOW, HIGH)],
        "whole_result": [proportion_ci(18, 20)],
        "wrong_order": [(HIGH, LOW)],
        "nan": [(np.nan, np.nan), (LOW, np.nan)],
        "not_attempted": [(LOW, ...), pd.Series([..., ...])],
        "too_few_decimals": [(0.7, 1.0)],
        "percentage": [(69.9, 97.2)],
        "wrong_numbers": [(LOW, 0.9)],
        "wrong_value": [binomtest(18, 20).proportion_ci(method="wilsoncc")],
        "wrong": [
            limits(900, 1000),  # n is all the people
            limits(18, 20, method="exact"),  # the exact method
            limits(18, 20, method="agresti-coull"),  # Agresti-Coull
            (0.9 - wald(18, 20), 0.9 + wald(18, 20)),  # Wald
            limits(18, 67),  # the PPV
            limits(931, 980),  # the specificity
            limits(18, 1000),  # TP among all the people
            (0.972, 0.699),  # the order
            limits(18, 20, confidence_level=0.9),  # 90%
        ],
    },
    "05-coverage": {
        "correct": ["c"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_d": ["d"],
    },
    "05-resamples": {
        "correct": ["a"],
        "option_b": ["b"],
        "option_c": ["c"],
        "option_d": ["d"],
    },
    "05-report": {
        "correct": ["d"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_c": ["c"],
    },
}
