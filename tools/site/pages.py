"""Lay out one edition's pages as the project does, so that their links keep working."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

import helpers
from coursekit.storage.writing import write_whole
from coursekit.text.language import current_language
from coursekit.workspace import SOLUTION
from helpers.translation import _

ROOT = Path(__file__).resolve().parents[2]
COMPANION = ROOT / "notebooks" / "r" / "companion.ipynb"
TERMS = re.compile(r"^\| (?:English|英文) \| 中文 \|.*\n.*\n((?:\|.*\n?)+)", re.M)
# The site has a switch on every page instead.
LANGUAGE_LINE = re.compile(r"^.*\]\(README(?:\.zh)?\.md\).*\n", re.M)


def in_edition(path: Path, language: str) -> Path:
    """An English file's counterpart in that language, or itself if it has none."""
    translated = path.parent / language / path.name
    return translated if translated.exists() else path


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
    """Write the pages of the current language into `source`."""
    language = current_language()
    lessons = {
        in_edition(path, language): for_the_web(in_edition(path, language), solution)
        for path in sorted((ROOT / "notebooks").glob("*.ipynb"))
        if solution or path.name != SOLUTION
    }
    docs = [in_edition(path, language) for path in sorted(ROOT.glob("docs/*.md"))]
    readme = ROOT / ("README.md" if language == "en" else f"README.{language}.md")
    sections = {
        _("The core"): [path for path in lessons if path.name < "07"],
        _("Going further"): [path for path in lessons if "07" <= path.name < "11"],
        _("Real studies"): [path for path in lessons if path.name >= "11"],
        _("Reference"): [
            ROOT / "glossary",
            ROOT / "api",
            COMPANION,
            ROOT / "data/README",
        ],
        _("Manual"): docs,
    }
    front = LANGUAGE_LINE.sub("", readme.read_text(encoding="utf-8"))
    texts = {
        "index.md": front + contents(sections),
        "glossary.md": glossary(lessons),
        "api.rst": api_reference(),
    }
    for path, notebook in (
        lessons | {COMPANION: for_the_web(COMPANION, solution)}
    ).items():
        texts[path.relative_to(ROOT).as_posix()] = nbformat.writes(notebook)
    for path in [*docs, ROOT / "data" / "README.md"]:
        text = relinked(path.read_text(encoding="utf-8"), path)
        texts[path.relative_to(ROOT).as_posix()] = text
    copied = [*ROOT.glob("docs/**/*.png"), *ROOT.glob("data/*.*")]
    copied.append(COMPANION.with_name("environment.yml"))
    write_whole({source / path.relative_to(ROOT): path.read_bytes() for path in copied})
    write_whole({source / name: text.encode() for name, text in texts.items()})


def for_the_web(path: Path, solution: bool) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    notebook.cells = [
        cell
        for cell in notebook.cells
        if solution or "solution" not in cell.metadata.get("tags", [])
    ]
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
        for row in table.splitlines():
            english, chinese = (part.strip(" *`") for part in row.split("|")[1:3])
            if english.lower() not in rows:
                label = f"term-{len(rows)}"
                cell = _teaching(texts, english, chinese)
                cell.source = f"({label})=\n{cell.source}"
                rows[english.lower()] = f"{row} [{path.name[:2]}](#{label}) |"
    head = [_("# Glossary 术语表"), "", _("| English | 中文 | Meaning | Lesson |")]
    lines = [*head, "|---" * 4 + "|", *(rows[term] for term in sorted(rows))]
    return "\n".join(lines) + "\n"


def _teaching(cells: list[NotebookNode], *terms: str) -> NotebookNode:
    """The cell that has the term in bold, or else the first that uses it."""
    names = [re.split(r" \(|（", term)[0].lower() for term in terms]
    # The first cell only announces what is to come.
    return next(
        cell
        for mark in ("**", "")
        for cell in cells[1:]
        if any(mark + name in cell.source.lower() for name in names)
    )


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
        + "".join(f"{page.relative_to(ROOT).as_posix()}\n" for page in pages)
        + "```\n"
        for caption, pages in sections.items()
    )
