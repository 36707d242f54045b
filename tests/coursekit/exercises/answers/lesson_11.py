"""Lesson 11's answers, which models worked from the notebook's questions."""

import numpy as np

# The variance of the mean of all 480 rows, from one patient's correlation matrix.
CORRELATION = np.where(np.eye(6), 1, 0.4)
VARIANCE_OF_MEAN = 80 * CORRELATION.sum() / 480**2


ANSWERS = {
    "11-effective": {
        "correct": [1 / VARIANCE_OF_MEAN, 160, 480 / (1 + 5 * 0.4)],
        "rows": [6 * 80],
        "patients": [80],
        "design_effect": [1 + 5 * 0.4],
        "patients_divided": [26.7, 27],
        "multiplied": [1440],
        "m_for_m_minus_1": [141, 141.18],
        "square_root": [277],
        "wrong": [
            159,
            240,
            192,
            480,  # the rows
            3,  # the design effect
            80 / 3,  # the patients divided by the design effect
            480 / 3.4,  # m for m - 1
            480 / 3**0.5,  # the square root of the design effect
        ],
    },
    "11-isin": {
        "correct": ["c"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_d": ["d"],
    },
    "11-stacking": {
        "correct": ["b"],
        "option_a": ["a"],
        "option_c": ["c"],
        "option_d": ["d"],
    },
    "11-optimism": {
        "correct": [0.81 - (0.88 - 0.84), 0.77, 0.84 - (0.88 - 0.81)],
        "on_original": [0.81],
        "optimism": [0.88 - 0.81],
        "added": [0.84 + 0.88 - 0.81],
        "wrong_pair": [0.84 - (0.88 - 0.84)],
        "wrong": [
            0.84,
            0.84 * 0.81 / 0.88,
            0.78,
            0.07,  # the optimism
            0.91,  # the optimism added
            0.80,  # 0.88 - 0.84 as the optimism
            0.84 - 0.88 - 0.81,  # no brackets
        ],
    },
    "11-warm-up-1": {
        "correct": [["b", "d"]],
        "option_a": ["abd"],
        "option_c": ["bcd"],
        "missed_b": ["d"],
        "missed_d": ["b"],
    },
    "11-warm-up-2": {
        "correct": [["b", "c"]],
        "option_a": ["abc"],
        "missed_b": ["c"],
        "missed_c": ["b"],
    },
}
