"""Lesson 06's answers, which a model worked from the notebook's questions."""

ANSWERS = {
    "06-predict": {
        "correct": ["b"],
        "option_a": ["a"],
        "option_c": ["c"],
        "wrong": ["b, c"],
    },
    "06-flaw": {
        "correct": ["c"],
        "option_a": ["a"],
        "option_b": ["b"],
        "option_d": ["d"],
        "wrong": ["cd"],
    },
}
