"""A Sphinx extension that indexes each section, for static/search.js.

Sphinx's own search knows only whole pages, and cannot split Chinese into words.
"""

import csv
import json
import re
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
    """The prose of a section, without its subsections."""
    for child in node.children:
        if isinstance(child, nodes.paragraph):
            yield re.sub(r"(?s)<!--.*?-->", "", child.astext())
        elif isinstance(child, nodes.Element) and not isinstance(child, PLACES):
            yield from own_text(child)


def synonyms() -> list[list[str]]:
    """The names of each term in both languages. Any of them finds the others."""
    with (LOCALE / "zh" / "terms.csv").open(encoding="utf-8") as stream:
        return [
            [row["english"], row["chinese"], *row["other_names"].split()]
            for row in csv.DictReader(stream)
        ]


def write_index(app: Sphinx, error: Exception | None) -> None:
    # A script, because a page that is opened from disk may not fetch a file.
    index = json.dumps({"places": list(places(app)), "synonyms": synonyms()})
    target = Path(app.outdir, "_static", "search_index.js")
    target.write_text(f"const SEARCH_INDEX = {index};", encoding="ascii")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True}
