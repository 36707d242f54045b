"""Live values as plain JSON, and plain JSON as arrays again."""

import math
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from helpers.validation import Floats

from ..exercises.comparing import agree, as_numbers

Seen = dict[str, Any]
MOST_CELLS, MOST_COLUMNS, LONGEST_TEXT = 200_000, 40, 60


def plain(value: Any) -> Any:
    """A number, a text or an array of them. NaN becomes None, anything else a name."""
    if type(value) is float:
        return value if math.isfinite(value) else None
    if isinstance(value, tuple | list) and len(value) <= MOST_CELLS:
        return [plain(part) for part in value]
    if isinstance(value, np.ndarray | pd.Series | pd.DataFrame | pd.Index):
        array = np.asarray(value, dtype=object).squeeze()
        return plain(array.tolist()) if array.size <= MOST_CELLS else "<too large>"
    if isinstance(value, Real | np.bool_):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, str):
        return str(value)[:LONGEST_TEXT]
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return plain(list(value))
    return None if value is None or value is pd.NA else f"<{type(value).__name__}>"


def plain_table(table: object) -> dict[str, list[Any]] | None:
    """A DataFrame's columns by name, or None for anything else."""
    if not isinstance(table, pd.DataFrame):
        return None
    part = table.iloc[:MOST_CELLS, :MOST_COLUMNS]
    return {str(name): plain(column.tolist()) for name, column in part.items()}


def numbers(value: Any) -> Floats | None:
    """Plain values as floats, with NaN for None. None if they are not all numbers."""
    if isinstance(value, list):
        value = [math.nan if part is None else part for part in value]
        if all(type(part) is float for part in value):  # the usual case, done quickly
            return np.array(value, dtype=float).squeeze()
    return as_numbers(value)


def column(value: Any) -> Floats | None:
    """Plain values as one column of finite numbers, or None."""
    array = numbers(value)
    fits = array is not None and array.ndim == 1 and np.isfinite(array).all()
    return array if fits else None


def same(given: object, expected: object) -> bool:
    """Whether two results differ by no more than floating-point arithmetic does."""
    return agree(numbers(given), numbers(expected), 1e-6)
