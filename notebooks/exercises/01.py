"""The exercises of lesson 01 that need code. See docs/exercises.md."""

import numpy as np

from coursekit.exercises.comparing import is_blank
from coursekit.exercises.diagnosis import (
    Diagnosis,
    Mistake,
    NotAttemptedError,
    StudentCodeError,
)
from coursekit.exercises.functions import NOT_A_FUNCTION, run_case
from coursekit.exercises.kinds import function_exercise, inspected_exercise
from helpers.translation import N_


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


def stratified_split(y, rng):
    train, test = [], []
    for label in [0, 1]:
        rows = np.arange(len(y))[y == label]
        shuffled = rng.permutation(rows)
        cut = len(shuffled) // 5
        test.extend(shuffled[:cut])
        train.extend(shuffled[cut:])
    return train, test


# Each class divides by five, so that every way of rounding gives the same sizes.
_LABELS = [np.tile([0, 0, 1, 0], 10), np.repeat([1, 0], [15, 50])]


@inspected_exercise(
    "01-stratify",
    explanation=(
        "Each class is shuffled and cut by itself. So chance decides which rows are "
        "tested, but not how many of them are malignant."
    ),
    hints=[
        "Inside the loop, shuffle this class: `shuffled = rng.permutation(rows)`.",
        "A fifth of this class is `cut = len(shuffled) // 5` rows.",
        "`shuffled[:cut]` is the part before the cut, and `shuffled[cut:]` the rest.",
    ],
    example=stratified_split,
)
def _judge_split(split):
    if not callable(split):
        return NOT_A_FUNCTION
    for y in _LABELS:
        results = [_tried(split, y, seed) for seed in range(5)]
        for result in results:
            if problem := _diagnose_rows(result, y) or _diagnose_sizes(result[1], y):
                return problem
        tested = np.array([np.isin(np.arange(len(y)), test) for _, test in results])
        varies = (tested != tested[0]).any(axis=0)
        if not (varies[y == 0].any() and varies[y == 1].any()):
            return Diagnosis(
                "not_shuffled",
                N_(
                    "The sizes are right, but the same rows are tested whatever the "
                    "seed. Shuffle each class with the `rng` that the function is "
                    "given, keep the result, and cut that."
                ),
            )
    return None


def _tried(split, y, seed):
    try:
        result = run_case(split, (y, np.random.default_rng(seed)))
    except Exception as error:
        raise StudentCodeError("stratified_split(y, rng)") from error
    if is_blank(result):
        raise NotAttemptedError
    return result


def _diagnose_rows(result, y):
    """Whether two lists of row numbers hold every row once."""
    try:
        train, test = (np.array(list(rows), dtype=float) for rows in result)
    except (TypeError, ValueError):
        train = test = np.empty((0, 0))
    if train.ndim != 1 or test.ndim != 1:
        return Diagnosis(
            "not_two_lists",
            N_(
                "End with `return train, test`, which are two lists of row numbers. "
                "Fill them with `.extend`, not `.append`."
            ),
        )
    used, rows = np.r_[train, test], np.arange(len(y))
    if not np.isin(used, rows).all():
        return Diagnosis(
            "other_rows",
            N_("Some of those are not row numbers of the `y` that was given."),
        )
    if set(used) == {0, 1}:
        return Diagnosis(
            "labels", N_("Those are labels. Shuffle and cut the row numbers, `rows`.")
        )
    if any(set(used) == set(rows[y == label]) for label in [0, 1]):
        return Diagnosis(
            "one_class",
            N_(
                "Your sets contain only one class. Put both `.extend` lines inside "
                "the loop, and `return` after it."
            ),
        )
    if set(used) == set(range(np.bincount(y).max())):
        return Diagnosis(
            "positions",
            N_(
                "Those are positions within a class, and not row numbers. Shuffle "
                "`rows` itself, not `len(rows)`."
            ),
        )
    if np.isin(test, train).any():
        return Diagnosis(
            "overlap",
            N_(
                "Some rows are in both sets, so the test is not new. Shuffle each "
                "class once, and cut that one list into two parts."
            ),
        )
    if not np.array_equal(np.sort(used), rows):
        return Diagnosis(
            "not_once",
            N_(
                "Some rows are missing or repeated. Every row belongs in one set, "
                "once: `[:cut]` and `[cut:]` together give the whole list."
            ),
        )
    return None


def _diagnose_sizes(test, y):
    found = np.bincount(y[np.array(list(test), dtype=int)], minlength=2)
    sizes = np.bincount(y)
    if (5 * found == sizes).all():
        return None
    if (5 * (sizes - found) == sizes).all():
        return Diagnosis(
            "swapped",
            N_("The two sets are exchanged. The test set is the smaller part."),
        )
    counts = N_(
        "Of {benign} benign and {malignant} malignant rows, your test set has "
        "{benign_found} and {malignant_found}."
    )
    if 5 * found.sum() == len(y):
        code = "not_stratified"
        advice = N_("The total is right, but you must cut each class separately.")
    else:
        code = "wrong_size"
        advice = N_("Compute the cut inside the loop, as a fifth of `len(rows)`.")
    return Diagnosis(
        code,
        counts,
        advice,
        benign=sizes[0],
        malignant=sizes[1],
        benign_found=found[0],
        malignant_found=found[1],
    )


def _studies():
    from sklearn.neighbors import KNeighborsClassifier

    rng = np.random.default_rng(0)
    for size, n_neighbors in [(60, 3), (85, 5)]:
        y = rng.integers(2, size=size)
        X = rng.normal(size=(size, 2)) + y[:, None]
        yield KNeighborsClassifier(n_neighbors), X, y, rng.permutation(size) % 5


def _loop(fitted_on, scored_on, then=list):
    """A cross-validation whose rows are chosen by two functions of `folds` and `k`."""

    def run(model, X, y, folds):
        pairs = [(fitted_on(folds, k), scored_on(folds, k)) for k in range(5)]
        return then([model.fit(X[a], y[a]).score(X[b], y[b]) for a, b in pairs])

    return run


def _every_row(folds, k):
    return folds >= 0


_FOLD, _OTHERS = np.equal, np.not_equal


@function_exercise(
    "01-cross-validate",
    explanation=(
        "The model is fitted again for each fold, on the other folds only. So every "
        "row is tested once, by a model that has not seen it."
    ),
    cases=lambda: list(_studies()),
    mistakes=[
        Mistake(
            "fitted_on_all",
            "The model was fitted on all the rows, so it has already seen each test "
            "fold. Fit it inside the loop, on the other folds only.",
            _loop(_every_row, _FOLD),
            _loop(_every_row, _every_row),
        ),
        Mistake(
            "training_accuracy",
            "Those are training accuracies: you fit and score on the same rows. Fit "
            "where `folds != k`, and score where `folds == k`.",
            _loop(_OTHERS, _OTHERS),
            _loop(_FOLD, _FOLD),
        ),
        Mistake(
            "swapped",
            "You fit on one fold and test on four. Exchange them: fold `k` is the "
            "test set.",
            _loop(_FOLD, _OTHERS),
        ),
        Mistake(
            "scored_on_all",
            "You score on all the rows, and most of them are training rows. Score on "
            "fold `k` only.",
            _loop(_OTHERS, _every_row),
        ),
        Mistake(
            "fitted_once",
            "The model is fitted only once, so it has seen four of the five test "
            "folds. Fit it again for each `k`.",
            _loop(lambda folds, k: folds != 0, _FOLD),
        ),
        Mistake(
            "one_fold",
            "That is the accuracy of only one fold. Put `.append` inside the loop, "
            "and `return` after it.",
            _loop(_OTHERS, _FOLD, lambda accuracies: accuracies[0]),
            _loop(_OTHERS, _FOLD, lambda accuracies: accuracies[-1]),
        ),
        Mistake(
            "mean",
            "That is the right mean. Here, return the five accuracies themselves.",
            _loop(_OTHERS, _FOLD, np.mean),
        ),
    ],
    hints=[
        "In the loop, make two masks: `train = folds != k` and `test = folds == k`.",
        "Then fit on the training rows: `model.fit(X[train], y[train])`.",
        "The value to append is the model's `.score` on the test rows.",
    ],
)
def fold_accuracies(model, X, y, folds):
    accuracies = []
    for k in range(5):
        train, test = folds != k, folds == k
        model.fit(X[train], y[train])
        accuracies.append(model.score(X[test], y[test]))
    return accuracies
