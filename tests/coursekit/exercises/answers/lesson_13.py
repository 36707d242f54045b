"""Lesson 13's answers, which models worked from the notebook's questions."""

# Kaplan and Meier's product: 6 women are at risk at 1 year, 4 at 3, and 2 at 6.
FREE_AT_5 = (1 - 1 / 6) * (1 - 1 / 4)
FREE_AT_7 = FREE_AT_5 * (1 - 1 / 2)
# Bayes' theorem: P(positive and cancer), and P(negative and cancer).
FOUND, MISSED = 0.2 * 90 / 200, 0.8 * 6 / 160


ANSWERS = {
    "13-dropping": {
        "correct": ["c"],
        "option_a": ["a"],
        "option_b": ["b"],
    },
    "13-weights": {
        "correct": [1 - FREE_AT_5, 0.38, 0.37, 0.375, 1 - 5 / 6 * 3 / 4],
        "counted_as_no": [0.33],
        "unweighted": [2 / 4, 3 / 6],
        "late_event": [1 - FREE_AT_7],
        "no_event": [FREE_AT_5],
        "not_divided": [1 + 1.25],
        "wrong": [
            2 / 5,
            2.25 / 4,
            0.39,
            0.5,  # the censored women dropped
            2 / 6,  # the censored women counted as no
            0.625,  # the survival
            0.6875,  # the event at six years counted
            2.25,  # not divided
            0.4,  # too few decimals
        ],
    },
    "13-timing": {
        "correct": ["c"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_d": ["d"],
    },
    "13-verification": {
        "correct": [FOUND / (FOUND + MISSED), 0.75, 90 / (90 + 6 * 800 / 160)],
        "verified_only": [0.9375, 0.94],
        "ppv": [0.45],
        "unverified_only": [90 / (90 + 640 * 6 / 160)],
        "missed": [MISSED / (FOUND + MISSED)],
        "wrong": [
            154 / 160,
            0.76,
            770 / 880,
            90 / 96,  # the verified women only
            90 / (90 + 6 * 0.2),  # multiplied by the chance of a biopsy
            90 / 114,  # only the women with no biopsy are estimated
            0.25,  # the proportion missed
            75,  # a percentage
        ],
    },
    "13-conclusion": {
        "correct": ["d"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_c": ["c"],
    },
    "13-warm-up-1": {
        "correct": [["c", "d"]],
        "option_a": ["acd"],
        "option_b": ["bcd"],
        "missed_c": ["d"],
        "missed_d": ["c"],
    },
    "13-warm-up-2": {
        "correct": [["a", "d"]],
        "option_b": ["abd"],
        "option_c": ["acd"],
        "missed_a": ["d"],
        "missed_d": ["a"],
    },
    "13-warm-up-3": {
        "correct": [["a", "b"]],
        "option_c": ["abc"],
        "missed_a": ["b"],
        "missed_b": ["a"],
    },
}
