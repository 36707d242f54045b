"""The course's files as a student receives them."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..text.language import LANGUAGES
from .contents import course_files

SOLUTION, HANDOUT = "06_homework_solution.ipynb", "06_homework.ipynb"
# In the Chinese edition, the first code cell of each sitting starts with this.
SET_LANGUAGE = 'from helpers import set_language\n\nset_language("zh")\n\n'
# Plain JSON, since nbformat takes long to import and invents missing cell ids.
Notebook = dict[str, Any]
Cell = dict[str, Any]
# What the use of a file that is no sound notebook can raise.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Origin:
    """What a notebook was made from: the digest of each cell by its id, in order.

    It travels in the notebook's metadata, so it is right for whichever copy is saved.
    """

    language: str
    cells: dict[str, str]
    version: str = ""

    @classmethod
    def of(cls, notebook: Notebook) -> "Origin":
        stamp = notebook["metadata"]["evalcourse"]
        cells = dict(entry.split() for entry in stamp["cells"])
        return cls(stamp["language"], cells, stamp["version"])

    def stamp(self, notebook: Notebook) -> None:
        # A list, since Jupyter sorts the keys of a mapping when it saves.
        cells = [f"{key} {digest}" for key, digest in self.cells.items()]
        stamp = {"language": self.language, "cells": cells, "version": self.version}
        notebook["metadata"]["evalcourse"] = stamp


def handout_editions() -> list[Path]:
    """The homework in each language that the course has it in, English first."""
    editions = (course_files(language) for language in LANGUAGES)
    return list(dict.fromkeys(files[HANDOUT] for files in editions if HANDOUT in files))


def as_handed_out(path: Path, *, solution: bool) -> bytes:
    """A file's content, without the outputs and answers that a student must not get."""
    if path.suffix != ".ipynb":
        return path.read_bytes()
    return notebook_bytes(handed_out_notebook(path, solution=solution))


def handed_out_notebook(path: Path, *, solution: bool) -> Notebook:
    notebook: Notebook = json.loads(path.read_bytes())
    cells = [c for c in notebook["cells"] if solution or "solution" not in tags(c)]
    set_cells(notebook, cells)
    # The R companion has no exercises, and most of its readers have no R to run it.
    if notebook["metadata"].get("kernelspec", {}).get("language") != "R":
        for cell in cells:
            clear_outputs(cell)
    language = path.parent.name if path.parent.name in LANGUAGES else "en"
    version = file_digest(json.dumps(cells, sort_keys=True).encode())[:12]
    Origin(language, cell_digests(cells), version).stamp(notebook)
    return notebook


def set_cells(notebook: Notebook, cells: list[Cell]) -> None:
    """Some editors write no ids, or copy them. The format wants one for each cell."""
    seen = set()
    for position, cell in enumerate(cells):
        if cell.get("id") is None or cell["id"] in seen:
            cell["id"] = f"own-{position}-{cell_digest(cell)}"
        seen.add(cell["id"])
    notebook.update(cells=cells, nbformat_minor=max(notebook["nbformat_minor"], 5))


def clear_outputs(cell: Cell) -> None:
    if cell["cell_type"] == "code":
        cell.update(outputs=[], execution_count=None)


def notebook_bytes(notebook: Notebook) -> bytes:
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def source_of(cell: Cell) -> str:
    return "".join(cell["source"])


def code_of(cell: Cell) -> str:
    return source_of(cell) if cell["cell_type"] == "code" else ""


def tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", []))


def file_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def cell_digest(cell: Cell) -> str:
    text = f"{cell['cell_type']}\n{source_of(cell).strip()}"
    return file_digest(text.encode(errors="replace"))[:12]


def cell_digests(cells: list[Cell]) -> dict[str, str]:
    return {cell["id"]: cell_digest(cell) for cell in cells}
