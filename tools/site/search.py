"""A Sphinx extension that indexes each section, for static/search.js.

Sphinx's own search knows only whole pages, and cannot split Chinese into words.
"""

import csv
import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from coursekit.text.language import LOCALE

PLACES = (nodes.section, addnodes.desc)


def places(app: Sphinx) -> Iterator[dict[str, str]]:
    for name in sorted(app.env.found_docs):
        for node in app.env.get_doctree(name).findall(lambda n: isinstance(n, PLACES)):
            assert isinstance(node, nodes.Element) and isinstance(
                node[0], nodes.Element
            )
            ids = node["ids"] or node[0]["ids"]
            if ids:
                yield {
                    "url": f"{name}.html#{ids[0]}",
                    "page": app.env.titles[name].astext(),
                    "title": node[0].get("fullname") or node[0].astext(),
                    "text": " ".join(" ".join(own_text(node)).split()),
                }


def own_text(node: nodes.Element) -> Iterator[str]:
    """The prose and code of a section, without its outputs and subsections."""
    for child in node.children:
        if isinstance(child, nodes.paragraph):
            yield re.sub(r"(?s)<!--.*?-->", "", child.astext())
        elif isinstance(child, nodes.literal_block):
            if "output" not in child["classes"]:
                yield child.astext()
        elif isinstance(child, nodes.Element) and not isinstance(child, PLACES):
            yield from own_text(child)


def synonyms(app: Sphinx) -> list[list[str]]:
    """The names of each term in both languages. Any of them finds the others."""
    with (LOCALE / "zh" / "terms.csv").open(encoding="utf-8") as stream:
        terms = [
            [row["english"], row["chinese"], *row["other_names"].split()]
            for row in csv.DictReader(stream)
        ]
    for body in app.env.get_doctree("glossary").findall(nodes.tbody):
        for row in body.children:
            cells = (cell.astext() for cell in row.children[:2])
            terms.append([name for cell in cells for name in names_in(cell)])
    return terms


def names_in(entry: str) -> list[str]:
    """Brackets at the end hold other names, as in "sensitivity (recall, TPR)"."""
    entry = unicodedata.normalize("NFKC", entry)
    names = re.split(r"[(),、]", entry) if entry.endswith(")") else [entry]
    # One character, such as 结, is a part of too many other words.
    return [name.strip() for name in names if len(name.strip()) > 1]


def write_index(app: Sphinx, error: Exception | None) -> None:
    # A script, because a page that is opened from disk may not fetch a file.
    index = json.dumps({"places": list(places(app)), "synonyms": synonyms(app)})
    target = Path(app.outdir, "_static", "search_index.js")
    target.write_text(f"const SEARCH_INDEX = {index};", encoding="ascii")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True}
