"""The English for a Chinese label that has already been put together.

Labels come from the catalogue of messages, or from the strings in a lesson's code. Both
have an English original, and either may have fields that were filled in.
"""

import ast
import functools
import json
import re
import string
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from babel.messages.mofile import read_mo

from helpers.plots.fonts import CJK

from ..storage.locations import course_folder
from .language import LOCALE

# Pieces of text, each with the name of the field that follows it, if one does.
Template = list[tuple[str, str | None]]
CODE_STRING = re.compile(r"""(["']).*?\1""")
PUNCTUATION = str.maketrans({"，": ", ", "、": ", ", "：": ": ", "；": "; ", "。": "."})


@functools.lru_cache(maxsize=1024)
def to_english(label: str) -> str:
    """The label in English. Words that the course does not have stay as they are."""
    if not CJK.search(label):
        return label
    phrases, patterns = _book()
    if label in phrases:
        return phrases[label]
    for pattern, fields, english in patterns:
        if match := pattern.fullmatch(label):
            values = dict(zip(fields, map(to_english, match.groups()), strict=True))
            filled = "".join(text + values.get(name, "") for text, name in english)
            if not CJK.search(filled):
                return filled
    # It was joined from pieces, as when a legend adds the AUC to a label.
    for joint in "\n", " (", ": ":
        if joint in label:
            return joint.join(map(to_english, label.split(joint)))
    plain = unicodedata.normalize("NFKC", label.translate(PUNCTUATION))
    return CJK.sub(lambda word: phrases.get(word[0], word[0]), plain)


@functools.cache
def _book() -> tuple[
    dict[str, str], list[tuple[re.Pattern[str], list[str | None], Template]]
]:
    """The fixed phrases, and the patterns with the most fixed text first."""
    phrases, patterns = {}, []
    pairs = [*_of_messages(), *_of_lessons()]
    for chinese, english in sorted(pairs, key=lambda pair: -len(_fixed(pair[0]))):
        if not CJK.search(_fixed(chinese)) or CJK.search(_fixed(english)):
            continue
        if fields := [name for _text, name in chinese if name is not None]:
            pattern = "".join(
                re.escape(text) + ("" if name is None else "(.*?)")
                for text, name in chinese
            )
            patterns.append((re.compile(pattern, re.S), [*fields], english))
        else:
            phrases[_fixed(chinese)] = _fixed(english)
    return phrases, patterns  # type: ignore[return-value]


def _fixed(template: Template) -> str:
    return "".join(text for text, _name in template)


def _of_messages() -> Iterator[tuple[Template, Template]]:
    with (LOCALE / "zh" / "LC_MESSAGES" / "messages.mo").open("rb") as file:
        messages = read_mo(file)
    for message in messages:
        chinese, english = (
            forms if isinstance(forms, str) else forms[-1]
            for forms in (message.string or "", message.id)
        )
        yield _parsed(chinese), _parsed(english)


def _parsed(text: str) -> Template:
    try:
        return [(piece[0], piece[1]) for piece in string.Formatter().parse(text)]
    except ValueError:  # a brace that belongs to no field
        return [(text, None)]


def _of_lessons() -> Iterator[tuple[Template, Template]]:
    folder = course_folder("notebooks")
    for path in sorted(folder.glob("zh/*.ipynb")):
        originals = _code_cells(folder / path.name)
        for cell, source in _code_cells(path).items():
            with suppress(SyntaxError):  # IPython's own syntax
                codes = (source, originals.get(cell, ""))
                # From the end, since a Chinese cell may start with set_language("zh").
                chinese, english = ([*_strings(ast.parse(c))][::-1] for c in codes)
                yield from zip(chinese, english, strict=False)


def _code_cells(path: Path) -> dict[str, str]:
    cells = json.loads(path.read_bytes())["cells"]
    return {c["id"]: "".join(c["source"]) for c in cells if c["cell_type"] == "code"}


def _strings(node: ast.AST) -> Iterator[Template]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield _parsed(node.value)
    elif isinstance(node, ast.JoinedStr):
        # A field is named by its code, without the strings, which may be translated.
        names = [CODE_STRING.sub("", ast.unparse(part)) for part in node.values]
        yield [
            (str(part.value), None)
            if isinstance(part, ast.Constant)
            else ("", f"{names[place]} {names[:place].count(names[place])}")
            for place, part in enumerate(node.values)
        ]
        for place in sorted(range(len(names)), key=names.__getitem__):
            part = node.values[place]
            if isinstance(part, ast.FormattedValue):
                yield from _strings(part.value)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)
