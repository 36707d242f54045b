"""The exercises of lesson 01 that need code. See docs/exercises.md."""

import numpy as np

from coursekit.exercises.diagnosis import Mistake
from coursekit.exercises.kinds import function_exercise


def _scaled_by(values, reference):
    return (values - np.mean(reference)) / np.std(reference)


@function_exercise(
    "01-scaling",
    explanation=(
        "Both numbers come from the training values, and the test values only use "
        "them. A pipeline does exactly this for you."
    ),
    cases=[
        (np.array([1.0, 1.0, 5.0, 5.0]), np.array([3.0, 9.0])),
        (np.array([2.0, 3.0, 3.0, 8.0, 10.0]), np.array([1.0, 4.0, 6.0])),
    ],
    also_right=[lambda train, test: (test - train.mean()) / train.std(ddof=1)],
    mistakes=[
        Mistake(
            "all_rows",
            "That is the same as fitting the scaler before the split: the test "
            "values went into the mean and the standard deviation. Learn both from "
            "`train` alone.",
            lambda train, test: _scaled_by(test, np.concatenate([train, test])),
        ),
        Mistake(
            "own_scale",
            "You scaled the test values by their own mean and standard deviation. "
            "The model was trained on the scale of `train`, so use that one.",
            lambda train, test: _scaled_by(test, test),
        ),
        Mistake(
            "training_values",
            "Those are the scaled training values. Return the scaled `test`.",
            lambda train, test: _scaled_by(train, train),
        ),
        Mistake(
            "not_divided",
            "The mean is right. Now divide by the standard deviation as well.",
            lambda train, test: test - train.mean(),
        ),
        Mistake(
            "brackets",
            "Python divides before it subtracts. Put brackets around the subtraction.",
            lambda train, test: test - train.mean() / train.std(),
        ),
        Mistake(
            "test_mean",
            "The mean came from `test`. Learn it from `train`, as you did for the "
            "standard deviation.",
            lambda train, test: (test - test.mean()) / train.std(),
        ),
        Mistake(
            "test_deviation",
            "The standard deviation came from `test`. Learn it from `train`, as "
            "you did for the mean.",
            lambda train, test: (test - train.mean()) / test.std(),
        ),
        Mistake(
            "variance",
            "You divided by the variance. Divide by the standard deviation, "
            "`train.std()`.",
            lambda train, test: (test - train.mean()) / train.var(),
        ),
    ],
    hints=[
        "Subtract a mean from `test`, then divide by a standard deviation.",
        "A new patient arrives alone. Whose mean could you use for her?",
    ],
)
def scale_test(train, test):
    return (test - train.mean()) / train.std()
