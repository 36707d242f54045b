"""Making a choice or a value exercise from its table in a TOML file."""

import ast
import re
import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from helpers.translation import _

from ..text.punctuation import comma_list
from .choices import diagnose_letter, diagnose_letters
from .comparing import Numbers, as_numbers, is_right
from .diagnosis import Mistake
from .exercise import (
    DefinitionError,
    Exercise,
    as_text,
    as_texts,
    as_tolerance,
    require_wrong,
)
from .values import diagnose_value

Table = dict[str, Any]
REQUIRED = ("answer", "explanation", "hints")


def from_table(name: str, table: Any) -> Exercise:
    """A choice if the answer is made of letters, and otherwise a value."""
    answer = _as_table(name, table).get("answer")
    items: list[Any] = answer if isinstance(answer, list) else [answer]
    if items and all(isinstance(item, str) and item.isalpha() for item in items):
        return _choice(table, items)
    return _value(table)


def _choice(table: Table, right: list[str]) -> Exercise:
    has_several = isinstance(table["answer"], list)
    _check_keys(table, [*REQUIRED, "mistakes"], ["parts"] if has_several else [])
    reasons = _as_table("mistakes", table["mistakes"])
    options = [*right, *reasons]
    for letter in options:
        if not re.fullmatch("[a-z]", letter):
            message = _(
                "`{letter}` is not one small letter. Write several right letters as "
                'a list, such as `["a", "c"]`.'
            )
            raise DefinitionError(message.format(letter=letter))
        if options.count(letter) > 1:
            message = _("Give the letter `{letter}` once: as right, or as a mistake.")
            raise DefinitionError(message.format(letter=letter))
    mistakes = [
        Mistake(f"option_{letter}", as_text(letter, reason), letter)
        for letter, reason in reasons.items()
    ]
    parts = _parts(table, len(right))
    if has_several:
        diagnose = partial(diagnose_letters, right, mistakes, parts)
    else:
        diagnose = partial(diagnose_letter, right[0], mistakes)
    return Exercise(diagnose, *_help(table), mistakes, parts, letters=right)


def _value(table: Table) -> Exercise:
    _check_keys(table, REQUIRED, ["mistakes", "parts", "tolerance", "also_right"])
    variables: dict[str, Any] = {"np": np}
    code, expected = _calculate("answer", table["answer"], variables)
    tolerance = as_tolerance(table["tolerance"]) if "tolerance" in table else None
    mistakes = [
        _mistake(key, _as_table(key, entry), variables)
        for key, entry in _as_table("mistakes", table.get("mistakes", {})).items()
    ]
    right = [expected, *_calculate_each("also_right", table, variables)]
    require_wrong(mistakes, lambda x: any(is_right(x, one, tolerance) for one in right))
    parts = _parts(table, expected.size)
    diagnose = partial(diagnose_value, right, tolerance, mistakes, parts)
    return Exercise(diagnose, *_help(table), mistakes, parts, code=code)


def _mistake(code: str, entry: Table, variables: dict[str, Any]) -> Mistake:
    entry = {f"{code}.{key}": value for key, value in entry.items()}
    answer, message, also = f"{code}.answer", f"{code}.message", f"{code}.also"
    _check_keys(entry, [answer, message], [also])
    _code, wrong = _calculate(answer, entry[answer], dict(variables))
    others = _calculate_each(also, entry, variables)
    return Mistake(code, as_text(message, entry[message]), wrong, *others)


def _calculate_each(key: str, table: Table, variables: dict[str, Any]) -> list[Numbers]:
    values = table.get(key, [])
    if not isinstance(values, list):
        problem = _("`{key}` must be a list, in square brackets.")
        raise DefinitionError(problem.format(key=key))
    return [_calculate(key, value, dict(variables))[1] for value in values]


def _calculate(
    key: str, value: object, variables: dict[str, Any]
) -> tuple[str, Numbers]:
    """A value's calculation as a student would type it, and its result."""
    try:
        code = _assigned(_as_python(value))
        exec(code, variables)
    except Exception as error:
        message = _("The calculation of `{key}` stops with {error}")
        shown = f"{type(error).__name__}: {error}"
        raise DefinitionError(message.format(key=key, error=shown)) from None
    result = as_numbers(variables.pop("answer", None))
    is_number = result is not None and result.size and not np.isnan(result).any()
    if result is None or not is_number or isinstance(value, bool):
        message = _(
            "`{key}` must be a number, a list of numbers, or a calculation in quotes "
            "whose last line gives them."
        )
        raise DefinitionError(message.format(key=key))
    return code, result


def _assigned(code: str) -> str:
    """The code, with its last expression given the name ``answer``."""
    statements = ast.parse(code).body
    if not statements or not isinstance(statements[-1], ast.Expr):
        return code
    lines, last = code.encode().splitlines(), statements[-1]
    line, start = lines[last.lineno - 1], last.col_offset  # counted in bytes
    lines[last.lineno - 1] = line[:start] + b"answer = " + line[start:]
    return b"\n".join(lines).decode()


def _as_python(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_python, value))}]"
    return textwrap.dedent(str(value)).strip()


def _help(table: Table) -> tuple[str, list[str]]:
    explanation = as_text("explanation", table["explanation"])
    return explanation, as_texts("hints", table["hints"])


def _parts(table: Table, count: int) -> list[str]:
    parts = as_texts("parts", table["parts"]) if "parts" in table else []
    if parts and len(parts) != count:
        message = _("`parts` needs one text for each part of the answer: {count}.")
        raise DefinitionError(message.format(count=count))
    return parts


def _as_table(key: str, value: object) -> Table:
    if not isinstance(value, dict):
        message = _("`{key}` must have keys of its own, and not a single value.")
        raise DefinitionError(message.format(key=key))
    return value


def _check_keys(table: Table, required: Sequence[str], optional: Sequence[str]) -> None:
    known = [*required, *optional]
    for key in table:
        if key not in known:
            message = _("The key `{key}` is unknown. The keys here are {keys}.")
            keys = comma_list(f"`{each}`" for each in known)
            raise DefinitionError(message.format(key=key, keys=keys))
    for key in required:
        if key not in table:
            raise DefinitionError(_("The key `{key}` is missing.").format(key=key))
