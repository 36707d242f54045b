"""The one place that checks labels, scores and settings.

pandas is slow to import, so it loads only for input that needs it.
"""

import numbers
from collections.abc import Collection, Hashable, Iterable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .translation import _

Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
# Scores keep their own dtype: a cast to float would tie large integers.
Scores = NDArray[Any]

MOST_RESAMPLES = 1_000_000
ROUNDING_ERROR = 1e-6  # what a sum of float32 probabilities can carry


def check_method(method: str, choices: Collection[str], name: str = "method") -> None:
    """Refuse a method that is not among the choices."""
    if not isinstance(method, str) or method not in choices:
        text = _("Unknown {name} {value!r}. Use one of {choices}.")
        raise ValueError(text.format(name=name, value=method, choices=_listed(choices)))


def check_fraction(value: float, name: str) -> float:
    """Return a number strictly between 0 and 1 as a float."""
    if not isinstance(value, numbers.Real) or not 0 < value < 1:
        text = _(
            "{name} must be a number strictly between 0 and 1, got {value!r}. "
            "Write a percentage as a fraction: 0.95 for 95%."
        )
        raise ValueError(text.format(name=name, value=value))
    return float(value)


def check_count(value: float, name: str, *, minimum: int = 0) -> int:
    """Return a count as a Python int, which cannot overflow."""
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not is_number or not minimum <= value < np.inf or value != int(value):
        text = _(
            "{name} must be a whole number of at least {minimum}, got {value!r}. "
            "Pass a count, not a rate."
        )
        raise ValueError(text.format(name=name, minimum=minimum, value=value))
    return int(value)


def check_resamples(n_resamples: int) -> int:
    """Return a number of resamples that fits in memory."""
    if check_count(n_resamples, "n_resamples", minimum=1) > MOST_RESAMPLES:
        text = _("n_resamples must be at most {most:,}. Usually 2,000 are enough.")
        raise ValueError(text.format(most=MOST_RESAMPLES))
    return int(n_resamples)


def check_aligned(**columns: Any) -> None:
    """Refuse pandas inputs whose indexes show that their rows do not match."""
    indexes = {name: c.index for name, c in columns.items() if hasattr(c, "iloc")}
    for (name_a, a), (name_b, b) in combinations(indexes.items(), 2):
        if len(a) != len(b) or a.equals(b):
            continue
        if set(a) == set(b):
            problem = _("{a} and {b} have the same index keys in a different order.")
        elif list(range(len(a))) in (list(a), list(b)):
            # pd.Series(model.predict(X_test)) is numbered afresh: pair by position.
            continue
        else:
            problem = _("{a} and {b} have different index keys.")
        fix = _(
            "Their rows may not match. If the rows are already in the same order, as "
            "they are after predict, pass {b}.to_numpy(). If the index names the "
            "samples in both, align them with {b}.loc[{a}.index]."
        )
        raise ValueError(f"{problem} {fix}".format(a=name_a, b=name_b))


def check_lengths(**arrays: NDArray[Any]) -> None:
    """Refuse columns of different lengths."""
    for (a, first), (b, second) in combinations(arrays.items(), 2):
        if len(first) != len(second):
            text = _(
                "The numbers of rows differ: {a} has {n_a}, {b} has {n_b}. Pass the "
                "same samples in each."
            )
            raise ValueError(text.format(a=a, n_a=len(first), b=b, n_b=len(second)))


def check_column(values: ArrayLike, name: str) -> NDArray[Any]:
    """Return one value per row, none missing, as a one-dimensional array."""
    try:
        column = np.asarray(values)
    except ValueError as error:
        text = _("{name} is ragged. Pass one value per row.")
        raise ValueError(text.format(name=name)) from error
    if column.dtype.kind in "US" and not isinstance(values, np.ndarray):
        # NumPy would turn a NaN in a list of words into the word "nan".
        column = np.asarray(values, dtype=object)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        problem = _("{name} has shape {shape}, not one column.")
        fix = _("Pass a list, an array or a Series with one value per row.")
        if column.ndim == 2 and column.shape[1] == 2:
            fix = _(
                "If it comes from predict_proba, pass the positive class's column, "
                "usually {name}[:, 1]."
            )
        raise ValueError(f"{problem} {fix}".format(name=name, shape=column.shape))
    if column.size == 0:
        text = _("{name} is empty. Check the step that selected the rows.")
        raise ValueError(text.format(name=name))
    missing = _missing(column)
    if np.ma.isMaskedArray(values):
        missing |= np.ma.getmaskarray(values).ravel()
    if missing.any():
        text = _(
            "{name} has {n} missing value(s), the first at position {first} (counting "
            "from 0). Fill them in, or drop those rows from every input and report how "
            "many you dropped."
        )
        raise ValueError(
            text.format(name=name, n=missing.sum(), first=missing.argmax())
        )
    return column


def check_numbers(values: ArrayLike, name: str) -> Scores:
    """Return a column of real numbers. Infinite ones are kept."""
    column = check_column(values, name)
    if column.dtype == object:
        for position, value in enumerate(column):
            if not isinstance(value, numbers.Real | np.bool_):
                raise _not_numbers(name, value, position)
        column = np.array(column.tolist())
    if column.dtype == bool:
        return column.astype(np.int8)
    if column.dtype.kind not in "iuf":
        raise _not_numbers(name, column.item(0), 0)
    return column


def check_categories(
    values: ArrayLike, name: str, **as_long_as: NDArray[Any]
) -> tuple[Counts, list[Any]]:
    """Number the distinct values from 0. Return each row's number, and the values."""
    import pandas as pd

    row_numbers, distinct = pd.factorize(check_column(values, name))
    check_lengths(**as_long_as, **{name: row_numbers})
    return row_numbers, distinct.tolist()


def check_rates(values: ArrayLike, name: str) -> Floats:
    """Return one or more numbers from 0 to 1 as an array of floats."""
    given = check_numbers(as_sequence(values), name)
    # By way of text, so that a float32 0.8 means 0.8 and not 0.800000012.
    if given.itemsize < 8:
        given = given.astype(str)
    rates = given.astype(float)
    if (outside := np.flatnonzero((rates < 0) | (rates > 1))).size:
        text = _(
            "{name} must lie between 0 and 1, but position {at} holds {value:g}. "
            "Write a percentage as a fraction: 0.9 for 90%."
        )
        raise ValueError(text.format(name=name, at=outside[0], value=rates[outside[0]]))
    return rates


def as_sequence(values: ArrayLike) -> ArrayLike:
    """Let a single number stand for a list of one."""
    return np.atleast_1d(values) if np.ndim(values) == 0 else values


def match_precision(thresholds: ArrayLike, scores: Scores) -> Scores:
    """Round thresholds as the scores were, so a float32 0.7 still reaches 0.7."""
    cuts = np.asarray(thresholds)
    if scores.dtype.kind != "f":
        return cuts
    with np.errstate(over="ignore"):
        return cuts.astype(scores.dtype)


def check_labels(pos_label: Hashable | None, **columns: ArrayLike) -> list[Mask]:
    """Turn columns that share one pair of labels into masks of the positives."""
    check_aligned(**columns)
    arrays = {name: check_column(values, name) for name, values in columns.items()}
    check_lengths(**arrays)
    found = list(dict.fromkeys(x for array in arrays.values() for x in _labels(array)))
    if problem := _problem_with_labels(found, pos_label):
        where, labels = ", ".join(columns), _listed(found)
        raise ValueError(
            problem.format(where=where, n=len(found), labels=labels, given=pos_label)
        )
    positive = 1 if pos_label is None else pos_label
    return [np.asarray(array == positive) for array in arrays.values()]


def _problem_with_labels(found: list[Any], pos_label: Hashable | None) -> str | None:
    if len(found) > 2:
        text = _(
            "Expected two labels in {where}, found {n}: {labels}. Recode them to two "
            "classes, or drop the rows that belong to neither."
        )
        if all(isinstance(label, numbers.Real) for label in found):
            text += " " + _(
                "If they are scores, check the order of the arguments, or turn "
                "scores into labels with score >= threshold."
            )
        return text
    if pos_label is None:
        if set(found) <= {0, 1} or set(found) <= {-1, 1}:
            return None
        return _(
            "Cannot tell which label in {where} is positive: found {labels}. Name "
            "it with pos_label=."
        )
    # One label alone may be the negative one, unless it is pos_label misspelt.
    is_misspelt = str(found[0]).casefold() == str(pos_label).casefold()
    if pos_label not in found and (len(found) == 2 or is_misspelt):
        return _("pos_label={given!r} is not in {where}. Use one of {labels}.")
    return None


def check_scored(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Hashable | None,
    name: str = "y_score",
) -> tuple[Mask, Scores]:
    """Return the mask of positives and the scores. Both classes must occur."""
    check_aligned(y_true=y_true, **{name: y_score})
    (positive,) = check_labels(pos_label, y_true=y_true)
    scores = check_numbers(y_score, name)
    check_lengths(y_true=positive, **{name: scores})
    if positive.all() or not positive.any():
        text = _(
            "y_true holds only one class, {label!r}, and this needs both. If these "
            "rows come from a split, stratify it."
        )
        raise ValueError(text.format(label=np.asarray(y_true).item(0)))
    return positive, scores


def are_probabilities(scores: Scores) -> bool:
    """Whether the scores lie from 0 to 1, apart from rounding error."""
    low, high = float(scores.min()), float(scores.max())
    return low >= -ROUNDING_ERROR and high <= 1 + ROUNDING_ERROR


def check_probabilities(
    y_true: ArrayLike, y_prob: ArrayLike, pos_label: Hashable | None
) -> tuple[Mask, Scores]:
    """`check_scored` for probabilities. 1.0000000000000002 becomes 1."""
    positive, risks = check_scored(y_true, y_prob, pos_label, "y_prob")
    if not are_probabilities(risks):
        text = _(
            "y_prob must lie between 0 and 1, but runs from {low} to {high}. Pass "
            "predict_proba(X)[:, 1], not a marker or decision_function(X), and divide "
            "percentages by 100."
        )
        raise ValueError(text.format(low=risks.min(), high=risks.max()))
    return positive, risks.clip(0, 1)


def _missing(column: NDArray[Any]) -> Mask:
    if column.dtype.kind in "biuf":
        return np.asarray(np.isnan(column))
    import pandas as pd

    return pd.isna(column)


def _labels(column: NDArray[Any]) -> list[Any]:
    if column.dtype.kind in "biuf":
        low, high = column.min(), column.max()
        if np.all((column == low) | (column == high)):
            return [low.item(), high.item()]
    import pandas as pd

    return list(pd.unique(column).tolist())


def _not_numbers(name: str, value: object, position: int) -> ValueError:
    text = _(
        "{name} must hold numbers, but position {position} holds {value!r}. Convert "
        "text with pd.to_numeric, and ordered categories with .cat.codes."
    )
    return ValueError(text.format(name=name, position=position, value=value))


def _listed(values: Iterable[object], most: int = 6) -> str:
    names = sorted(map(repr, values))
    return ", ".join(names[:most]) + (", ..." if len(names) > most else "")
