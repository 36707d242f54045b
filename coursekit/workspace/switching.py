"""Turn a student's notebook into the other language's edition of the same lesson."""

import ast
import re
from collections import Counter

from .handouts import SET_LANGUAGE, Cell, cell_digests, clear_outputs, code_of
from .lineage import parse
from .merging import CHECK, UnsafeUpdateError, course_cells, handed_out_ids, renewed


def switch_cells(theirs: list[Cell], old: list[Cell], new: list[Cell]) -> list[Cell]:
    """Their cells, made from the edition `old`, with the course's as in `new`."""
    if list(map(_program, old)) != list(map(_program, new)):
        raise UnsafeUpdateError  # the translation has fallen behind
    before, translations = cell_digests(old), {cell["id"]: cell for cell in new}
    ids = handed_out_ids(theirs, before)
    unchanged = course_cells(theirs, before)
    own = [c for key, c in zip(ids, theirs, strict=True) if key not in unchanged]
    own_code = [code_of(cell).replace(SET_LANGUAGE, "") for cell in own]
    if any("set_language" in code for code in own_code):
        raise UnsafeUpdateError  # they need an import that only one edition has
    free = unchanged.keys() - _bound_to_own_words(unchanged, translations, own_code)
    switched = []
    for key, cell in zip(ids, theirs, strict=True):
        translation = translations[key] if key else None
        if translation and key in free:
            switched.append(renewed(cell, translation))
            if code_of(cell) != code_of(translation) and not CHECK.search(
                code_of(cell)
            ):
                clear_outputs(switched[-1])
        else:
            switched.append(_choosing_language_as(translation, cell))
    return switched


def _bound_to_own_words(
    unchanged: dict[str, Cell], translations: dict[str, Cell], own_code: list[str]
) -> set[str]:
    """The cells that must stay as they are, since column names are translated too.

    They have a translated word that the student's code uses, or that such a cell has.
    """
    translated = {
        key: set(_words(code_of(cell)) - _words(code_of(translations[key])))
        for key, cell in unchanged.items()
    }
    own = "\n".join(word for code in own_code for word in _words(code))
    words = {
        word
        for word in set().union(*translated.values())
        if re.search(rf"(?<![\w-]){re.escape(word)}(?!\w)", own)
    }
    bound: set[str] = set()
    while more := {k for k in translated if translated[k] & words} - bound:
        bound |= more
        words = words.union(*(translated[key] for key in more))
    return bound


def _words(code: str) -> Counter[str]:
    """Whatever can name a column: `table["a"]`, `table.a` or `assign(a=1)`."""
    tree = parse(code.replace(SET_LANGUAGE, ""))
    found = [
        getattr(node, field, None)
        for node in (ast.walk(tree) if tree else [])
        if isinstance(node, ast.Constant | ast.Attribute | ast.keyword)
        for field in ("value", "attr", "arg")
    ]
    texts = (
        [text.strip() for text in found if isinstance(text, str)] if tree else [code]
    )
    return Counter(text for text in texts if re.search(r"\w", text))


def _program(cell: Cell) -> tuple[str, set[str]]:
    """What a translation leaves as it is: the id, the names and the numbers."""
    tree = parse(code_of(cell).replace(SET_LANGUAGE, ""))
    return cell["id"], {
        ast.dump(node)
        for node in (ast.walk(tree) if tree else [])
        if isinstance(node, ast.Name)
        or (isinstance(node, ast.Constant) and not isinstance(node.value, str))
    }


def _choosing_language_as(translation: Cell | None, cell: Cell) -> Cell:
    """A cell that is kept must not go on choosing the old language."""
    chooses = translation and code_of(translation).startswith(SET_LANGUAGE)
    code = (SET_LANGUAGE if chooses else "") + code_of(cell).replace(SET_LANGUAGE, "")
    is_same = cell["cell_type"] != "code" or code == code_of(cell)
    return dict(cell) if is_same else cell | {"source": code}
