"""Lesson 10's answers, which models worked from the notebook's questions."""

import math

import numpy as np
import pandas as pd
from scipy.stats import norm
from statsmodels.stats.proportion import samplesize_confint_proportion


def total(p, margin, prevalence):
    return p * (1 - p) * (1.96 / margin) ** 2 / (1 - prevalence)


def negatives(specificity, margin, z=1.96):
    return samplesize_confint_proportion(specificity, margin, 2 * norm.sf(z))


ANSWERS = {
    "10-warm-up-1": {
        "correct": [(100, 1.96 * 0.04, 1.96 * 0.02), (100, 0.08, 0.04)],
        "wrong_numbers": [(100, 0.078, 0.02)],
    },
    "10-warm-up-2": {
        "correct": [(600, 3, 150)],
        "wrong_numbers": [(600, 9, 150)],
    },
    "10-warm-up-3": {
        "correct": [["c", "b"]],
        "option_a": [["b", "c", "a"]],
        "option_d": [["b", "c", "d"]],
        "missed_b": [["c"]],
        "missed_c": [["b"]],
    },
    "10-specificity": {
        "correct": [
            lambda p, m, prev: math.ceil(negatives(p, m) / (1 - prev)),
            lambda *plan: np.ceil(total(*plan)),
            lambda s, m, p: math.ceil(negatives(s, m) / (1 - p)),
            lambda s, m, p: np.ceil((1.96 / m) ** 2 * s * (1 - s) / (1 - p)),
            lambda s, m, p: math.ceil(negatives(s, m, norm.ppf(0.975)) / (1 - p)),
            lambda s, m, p: int(negatives(s, m) / (1 - p)) + 1,
        ],
        "not_rounded": [total, lambda p, m, prev: negatives(p, m) / (1 - prev)],
        "rounded_down": [
            lambda *plan: int(total(*plan)),
            lambda *plan: round(total(*plan)),
        ],
        "rounded_twice": [
            lambda p, m, prev: np.ceil(np.ceil(negatives(p, m)) / (1 - prev))
        ],
        "only_negatives": [lambda p, m, prev: math.ceil(negatives(p, m))],
        "divided_by_prevalence": [
            lambda p, m, prev: math.ceil(negatives(p, m) / prev),
            lambda p, m, prev: math.ceil(math.ceil(negatives(p, m)) / prev),
        ],
        "multiplied": [lambda p, m, prev: math.ceil(negatives(p, m) * (1 - prev))],
        "margin_halved": [lambda p, m, prev: math.ceil(total(p, m / 2, prev))],
        "wrong_result": [
            lambda *plan: math.ceil(total(*plan)) + 1,
            lambda *plan: math.ceil(total(*plan) / 1.96),
        ],
        "wrong": [
            lambda s, m, p: math.ceil(negatives(s, m) / p),  # divided by the prevalence
            lambda s, m, p: math.ceil(negatives(s, m)),  # the negatives only
            lambda s, m, p: math.ceil(negatives(s, m) * (1 - p)),  # multiplied
            lambda s, m, p: round(negatives(s, m) / (1 - p)),  # to the nearest
            lambda s, m, p: int(negatives(s, m) / (1 - p)),  # down
            lambda s, m, p: negatives(s, m) / (1 - p),  # not rounded
            lambda s, m, p: math.ceil(math.ceil(negatives(s, m)) / (1 - p)),  # twice
            lambda s, m, p: math.ceil(negatives(s, m)) / (1 - p),  # rounded too early
            lambda s, m, p: math.ceil(negatives(s, m) / 1.96 / (1 - p)),  # no square
        ],
    },
    "10-what-changes": {
        "correct": ["a"],
        "option_b": ["b"],
        "option_c": ["c"],
        "option_d": ["d"],
    },
    "10-audit": {
        "correct": [
            "a, c, d, g, h",
            "HGDCA",
            "(a) (c) (d) (g) and (h)",
            "ａ，ｃ、d，g和h",
            [*"acdgh"],
            {*"acdgh"},
            pd.Series([*"acdgh"]),
            "a, c, d, e, g, h",  # one small split is unwise, though not biased
            "acdgh",
            "H G D C A",
            "a\uff0cc\uff0cd\uff0cg\uff0ch",
            "a\u3001c\u3001d\u3001g\u3001h",
            "(a), (c), (d), (g) and (h)",
            ["a", "c", "d", "g", "h"],
            {"a", "c", "d", "g", "h"},
        ],
        "sound_step_b": ["abcdefgh", "b"],
        "sound_step_f": ["a, c, d, f, g, h"],
        "only_the_split": ["e"],
        "missed_step_a": ["cdgh", "d, g", "d, e"],
        "missed_step_c": ["adgh"],
        "missed_step_d": ["acgh"],
        "missed_step_g": ["acdh"],
        "missed_step_h": ["acdg"],
        "not_letters": ["", 5, "x, y, z", "a, c-d, g-h"],
        "wrong": [
            "c, d, g, h",  # the exclusion is missed
            "b, e, f",  # the sound steps
            "c, d and g and h",  # the a of "and" is no answer
        ],
    },
    "10-conclusion": {
        "correct": ["d"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_c": ["c"],
    },
}
