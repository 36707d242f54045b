"""Lay out one edition's pages as the project does, so that their links keep working."""

import re
from itertools import chain
from pathlib import Path

import nbformat
from nbformat import NotebookNode

import helpers
from coursekit.storage.writing import write_whole
from coursekit.text.language import current_language
from coursekit.workspace import SOLUTION
from coursekit.workspace.contents import SECTIONS, in_edition, read_contents
from coursekit.workspace.tasks import HEADING
from helpers.translation import _

from .controls import add_controls

ROOT = Path(__file__).resolve().parents[2]
COMPANION = ROOT / "notebooks" / "r" / "companion.ipynb"
PAGE_SUFFIXES = {".ipynb", ".md", ".rst"}
TERMS = re.compile(r"^\| (?:English|英文) \| 中文 \|.*\n.*\n((?:\|.*\n?)+)", re.M)
# The site has a switch on every page instead.
LANGUAGE_LINE = re.compile(r"^.*\]\(README(?:\.zh)?\.md\).*\n", re.M)


def relinked(text: str, page: Path) -> str:
    """A page that has no translation must still link to the translated pages."""

    def relink(link: re.Match[str]) -> str:
        target = page.parent / link[1]
        translated = in_edition(target, current_language())
        if translated == target:
            return link[0]
        return f"]({translated.relative_to(page.parent).as_posix()})"

    return re.sub(r"\]\(([\w./-]+)(?:#[^)]*)?\)", relink, text)


def gather(source: Path, *, solution: bool) -> None:
    """Write the listed pages of the current language into `source`."""
    language, listed = current_language(), read_contents()

    def files(part: str, folder: str = "notebooks") -> list[Path]:
        names = (name for name in listed[part] if solution or name != SOLUTION)
        paths = (in_edition(ROOT / folder / name, language) for name in names)
        return [path for path in paths if path.is_file()]

    lessons = {_(caption): files(part) for part, caption in SECTIONS.items()}
    reference = [*files("files"), *files("data", "data")]
    manual = files("manual", "docs")
    published = [*chain(*lessons.values()), *reference, *manual]
    notebooks = {p: for_the_web(p, solution) for p in published if p.suffix == ".ipynb"}
    sections = {
        **lessons,
        _("Reference"): [ROOT / "glossary.md", ROOT / "api.rst", *reference],
        _("Manual"): manual,
    }
    readme = ROOT / ("README.md" if language == "en" else f"README.{language}.md")
    front = LANGUAGE_LINE.sub("", readme.read_text(encoding="utf-8"))
    texts = {
        ROOT / "index.md": front + contents(sections),
        ROOT / "glossary.md": glossary(notebooks),
        ROOT / "api.rst": api_reference(),
    }
    for path in published:
        if path in notebooks:
            texts[path] = nbformat.writes(notebooks[path])
        elif path.suffix == ".md":
            texts[path] = relinked(path.read_text(encoding="utf-8"), path)
    written = {path: path.read_bytes() for path in published}
    written |= {path: text.encode() for path, text in texts.items()}
    write_whole({source / p.relative_to(ROOT): data for p, data in written.items()})


def for_the_web(path: Path, solution: bool) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    notebook.cells = [
        cell
        for cell in notebook.cells
        if solution or "solution" not in cell.metadata.get("tags", [])
    ]
    add_controls(notebook, path)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = relinked(cell.source, path)
        if "alt" in cell.metadata:
            cell.metadata.mystnb = {"image": {"alt": cell.metadata.alt}}
        if cell.cell_type == "code":  # a progress bar means nothing on a static page
            cell.outputs = [o for o in cell.outputs if "?it/s]" not in str(o)]
        if path == COMPANION:  # R's kernel asks for its plots at half their size
            for output in cell.get("outputs", []):
                output.get("metadata", {}).pop("image/png", None)
    return notebook


def glossary(lessons: dict[Path, NotebookNode]) -> str:
    """Every lesson's terms in one table. Each place that teaches one gets a label."""
    rows: dict[str, str] = {}
    for path, notebook in lessons.items():
        texts = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        table = "".join(TERMS.findall("\n\n".join(cell.source for cell in texts)))
        # Its number, as in "# 04 · The ROC curve", or else its title.
        titles = HEADING.findall(texts[0].source if texts else "")
        lesson = titles[0].partition(" · ")[0] if titles else path.stem
        for row in table.splitlines():
            english, chinese = (part.strip(" *`") for part in row.split("|")[1:3])
            if english.lower() not in rows:
                label = f"term-{len(rows)}"
                cell = _teaching(texts, english, chinese)
                cell.source = f"({label})=\n{cell.source}"
                rows[english.lower()] = f"{row} [{lesson}](#{label}) |"
    head = [_("# Glossary 术语表"), "", _("| English | 中文 | Meaning | Lesson |")]
    lines = [*head, "|---" * 4 + "|", *(rows[term] for term in sorted(rows))]
    return "\n".join(lines) + "\n"


def _teaching(cells: list[NotebookNode], *terms: str) -> NotebookNode:
    """The cell that has the term in bold, or else the first that uses it."""
    names = [re.split(r" \(|（", term)[0].lower() for term in terms]
    # The first cell only announces what is to come.
    teaching = (
        cell
        for mark in ("**", "")
        for cell in cells[1:]
        if any(mark + name in cell.source.lower() for name in names)
    )
    return next(teaching, cells[0])


def api_reference() -> str:
    entries = ["API reference\n=============\n\n" + _("Import these from ``helpers``.")]
    for name in helpers.__all__:
        member = getattr(helpers, name)
        if isinstance(member, type):
            options = "\n   :members:\n   :exclude-members: set_split_request"
            entries.append(f".. autoclass:: helpers.{name}{options}")
        elif callable(member):
            entries.append(f".. autofunction:: helpers.{name}")
    return "\n\n".join(entries) + "\n"


def contents(sections: dict[str, list[Path]]) -> str:
    """The navigation: one table of contents for each section."""
    return "".join(
        f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n"
        + "".join(
            f"{page.relative_to(ROOT).as_posix()}\n"
            for page in pages
            if page.suffix in PAGE_SUFFIXES
        )
        + "```\n"
        for caption, pages in sections.items()
        if pages
    )
