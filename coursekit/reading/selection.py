"""Keep the rows that `where` asks for."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from helpers.translation import _

from ..text.options import Option
from .cells import is_whole, value_key
from .columns import Column, find_column, list_columns
from .layout import Table
from .messages import listed, quoted, refusal


def select_rows(table: Table, where: object) -> tuple[Table, dict[str, list[str]]]:
    """The rows that meet every condition, and the values kept in each column."""
    keep, conditions = np.ones(len(table.rows), dtype=bool), {}
    for column, pieces in _conditions(list_columns(table), where):
        texts = column.values
        keys = [*map(value_key, texts)]
        values = conditions[column.name] = _whole_values(pieces, set(keys))
        if absent := [quoted(v) for v in values if value_key(v) not in keys]:
            message = _(
                "{name} has no value {value}. Give {where_option} one of {found}."
            )
            raise column.refusal(message, value=absent[0], found=listed(texts, 20))
        keep &= np.isin(keys, [*map(value_key, values)])[column.codes]
        note = _("Kept {kept:,} of {rows:,} rows, where {name} is one of {values}.")
        column.note(note, kept=keep.sum(), rows=len(keep), values=listed(values))
    if not keep.any():
        message = _(
            "No row meets every condition. To keep several values of one column, list "
            "them in one condition of {where_option}."
        )
        raise refusal(message)
    return replace(table, rows=table.rows[keep]), conditions


def _conditions(
    columns: list[Column], where: object
) -> Iterator[tuple[Column, list[str]]]:
    if isinstance(where, Mapping):
        for name, values in where.items():
            yield find_column(columns, name, "where"), [*map(str, as_list(values))]
        return
    for text in as_list(where):
        if not isinstance(text, str) or "=" not in text:
            message = _("A condition needs a column and its values, as in {example}.")
            raise refusal(message, example=Option("where", {"cohort": ["A", "B"]}))
        # A column's name may itself hold an equals sign.
        names = [c.name for c in columns if text.startswith(f"{c.name}=")]
        name = max(names, key=len, default=text.partition("=")[0])
        yield find_column(columns, name, "where"), text[len(name) + 1 :].split(",")


def _whole_values(pieces: list[str], keys: set[str]) -> list[str]:
    """Join again the pieces of a value that has commas in it."""
    values = []
    while pieces:
        joined = [",".join(pieces[:n]) for n in range(1, min(len(pieces), 20) + 1)]
        # Beside the value 1.0, the pieces 1 and 0 stay two values.
        whole = (n for n, text in enumerate(joined) if value_key(text) in keys)
        last = max((n for n in whole if not is_whole(joined[n])), default=0)
        values.append(joined[last])
        pieces = pieces[last + 1 :]
    return values


def as_list(value: Any) -> list[object]:
    """The items of an option that takes no value, one value or several."""
    several = isinstance(value, Iterable) and not isinstance(value, str)
    return list(value) if several else [] if value is None else [value]
