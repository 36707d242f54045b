"""Make the Chinese lessons and pages from the English ones and the catalogues."""

import functools
import os
import re
from collections.abc import Callable
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from coursekit.text.language import in_language
from coursekit.workspace import HANDOUT, SOLUTION
from coursekit.workspace.handouts import SET_LANGUAGE

from ..handout import write_rubric
from ..lesson_time import sittings
from .catalogues import chinese, is_translated, read_catalogue
from .sources import (
    DIRECTIVE,
    NOTEBOOKS,
    PAGES,
    blocks,
    cell_text,
    lesson_catalogue,
    page_catalogue,
)

EDITION = NOTEBOOKS / "zh"
LINK = re.compile(r"(?<=\]\()(?!https?:)([^)#]*)(?:#([^)]*))?(?=\))")
GENERATED = (
    "<!-- Made by python -m tools.translate. Edit the catalogue, not this page. -->"
)


class UntranslatedError(Exception):
    """A message has no translation yet."""


def chinese_lesson(lesson: Path) -> NotebookNode:
    """The lesson in Chinese, with the same cell ids and no outputs."""
    notebook, translate = _translated_cells(lesson), _relinked(lesson)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = translate(cell.source)
    for cells in sittings(notebook):
        code = (cell for cell in cells if cell.cell_type == "code")
        first = next(c for c in code if re.search("^from helpers", c.source, re.M))
        first.source = SET_LANGUAGE + first.source
    with in_language("zh"):
        write_rubric(notebook)
    return notebook


def chinese_page(page: Path) -> str:
    return _relinked(page)(f"{GENERATED}\n\n{_translated_blocks(page)}\n")


def _translator(path: Path) -> Callable[[str, str | None], str]:
    catalog = read_catalogue(path)

    def translate(text: str, context: str | None) -> str:
        message = catalog.get(text, context)
        if message is None or not is_translated(message):
            raise UntranslatedError(f"{path.name} is not complete.")
        return chinese(message)

    return translate


def _translated_cells(lesson: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(lesson, as_version=4)
    translate = _translator(lesson_catalogue(lesson))
    for cell in notebook.cells:
        directives = DIRECTIVE.findall(cell.source) if cell.cell_type != "code" else []
        if text := cell_text(cell):
            translation = translate(text, f"{cell.cell_type} {cell.id}")
            cell.source = "\n\n".join([translation, *map(str.strip, directives)])
        if alt := cell.metadata.get("alt"):
            cell.metadata.alt = translate(alt, f"alt {cell.id}")
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def _translated_blocks(page: Path) -> str:
    translate = _translator(page_catalogue(page))
    return "\n\n".join(translate(block, None) for block in blocks(page))


def _counterpart(path: Path) -> Path:
    """Where a Chinese page's link to `path` leads. A link to Chinese leads back."""
    if path.parent == NOTEBOOKS or path.suffix == ".png":
        return path.parent / "zh" / path.name
    return (PAGES | {made: source for source, made in PAGES.items()}).get(path, path)


def _relinked(source: Path) -> Callable[[str], str]:
    """A translator keeps each link as it is. This points it at the Chinese edition."""

    def relink(link: re.Match[str]) -> str:
        name, anchor = link.groups()
        target = (source.parent / name).resolve() if name else source
        relative = os.path.relpath(_counterpart(target), _counterpart(source).parent)
        if anchor and (target in PAGES or target.parent == NOTEBOOKS):
            anchor = _anchors(target)[anchor]
        return (Path(relative).as_posix() if name else "") + (
            f"#{anchor}" if anchor else ""
        )

    return functools.partial(LINK.sub, relink)


def _anchors(path: Path) -> dict[str, str]:
    """The anchor of each Chinese heading, by that of the English one."""
    if path in PAGES:
        texts = ["\n\n".join(blocks(path)), _translated_blocks(path)]
        texts = [re.sub(r"[^\w\s#-]", "", text.lower()) for text in texts]
    else:
        lesson = path.with_name(SOLUTION) if path.name == HANDOUT else path
        texts = [
            "\n".join(
                cell.source for cell in each.cells if cell.cell_type == "markdown"
            )
            for each in (nbformat.read(lesson, as_version=4), _translated_cells(lesson))
        ]
    before, after = (
        [heading.replace(" ", "-") for heading in re.findall(r"^#+ (.*)", text, re.M)]
        for text in texts
    )
    return dict(zip(before, after, strict=True))
