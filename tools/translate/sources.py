"""What is translated: the code's messages, exercises, lessons, and some pages."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from babel.messages import Catalog, Message
from nbformat import NotebookNode

from coursekit.text.language import LOCALE
from coursekit.workspace import HANDOUT

from ..messages import ROOT, code_messages, exercise_messages

CATALOGUES = LOCALE / "zh"
NOTEBOOKS = ROOT / "notebooks"
TRANSLATED_DOCS = (
    "installing teaching marking jupyterhub lesson_notes report files summary"
)
PAGES = {
    ROOT / "README.md": ROOT / "README.zh.md",
    **{
        ROOT / "docs" / f"{name}.md": ROOT / "docs" / "zh" / f"{name}.md"
        for name in TRANSLATED_DOCS.split()
    },
}
# These are for the prose check, which reads the same ones in both editions.
DIRECTIVE = re.compile(r"\s*<!--.*?-->", re.S)
BLOCK = re.compile(r"(?:^ *```.*?^ *```$|[^\n]|\n(?!\n))+", re.S | re.M)


def lessons() -> list[Path]:
    """The notebooks that are translated. The hand-out is made from the solution."""
    return sorted(path for path in NOTEBOOKS.glob("*.ipynb") if path.name != HANDOUT)


def lesson_catalogue(lesson: Path) -> Path:
    return CATALOGUES / "lessons" / f"{lesson.stem}.po"


def page_catalogue(page: Path) -> Path:
    return CATALOGUES / "pages" / f"{page.stem}.po"


def cell_text(cell: NotebookNode) -> str | None:
    """The message that a cell makes, if it holds any words."""
    source: str = cell.source
    if cell.cell_type == "code":
        return source if re.search(r"""[#"'].*[A-Za-z]""", source) else None
    if "rubric" in cell.metadata.get("tags", []):
        source = source.partition("\n\n|")[0]  # the table comes from the code
    return DIRECTIVE.sub("", source).strip() or None


def blocks(page: Path) -> list[str]:
    """A page's paragraphs, lists, tables and code blocks."""
    text = page.read_text(encoding="utf-8")
    return [block.strip("\n") for block in BLOCK.findall(text) if block.strip()]


def english_messages() -> dict[Path, Catalog]:
    """The messages that each catalogue must translate."""
    found: dict[Path, Catalog] = {}
    for path, message in _all_messages():
        if path not in found:
            found[path] = Catalog(locale="zh", project="evalcourse", fuzzy=False)
        found[path][message.id] = message
    return found


def _all_messages() -> Iterator[tuple[Path, Message]]:
    for message in code_messages():
        if message.id:
            parts = Path(message.locations[0][0]).parts
            in_package = parts[0] != "helpers" and len(parts) > 2
            name = parts[-2] if in_package else Path(parts[0]).stem
            yield CATALOGUES / "code" / f"{name}.po", message
    for stem, catalog in exercise_messages().items():
        for message in catalog:
            if message.id:
                yield CATALOGUES / "exercises" / f"{stem}.po", message
    for lesson in lessons():
        path = lesson_catalogue(lesson)
        for cell in nbformat.read(lesson, as_version=4).cells:
            if text := cell_text(cell):
                yield path, Message(text, context=f"{cell.cell_type} {cell.id}")
            if alt := cell.metadata.get("alt"):
                yield path, Message(alt, context=f"alt {cell.id}")
    for page in PAGES:
        for block in blocks(page):
            yield page_catalogue(page), Message(block)
