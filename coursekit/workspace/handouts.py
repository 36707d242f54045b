"""The course's files as a student receives them."""

import json
from pathlib import Path
from typing import Any

from ..storage.locations import course_folder
from ..text.language import LANGUAGES

SOLUTION, HANDOUT = "06_homework_solution.ipynb", "06_homework.ipynb"
# In the Chinese edition, the first code cell of each sitting starts with this.
SET_LANGUAGE = 'from helpers import set_language\n\nset_language("zh")\n\n'
# Plain JSON, since nbformat takes long to import and invents missing cell ids.
Notebook = dict[str, Any]
Cell = dict[str, Any]


def course_files(language: str = "en") -> dict[str, Path]:
    """Each file of a student's copy, by its name there."""
    notebooks, data = course_folder("notebooks"), course_folder("data")
    edition = notebooks if language == "en" else notebooks / language
    tables = [path for path in data.iterdir() if path.suffix in {".csv", ".txt", ".md"}]
    companion = [*notebooks.glob("r/*.ipynb"), *notebooks.glob("r/*.yml")]
    return {
        **{path.name: path for path in sorted(edition.glob("*.ipynb"))},
        **{f"r/{path.name}": path for path in sorted(companion)},
        **{f"data/{path.name}": path for path in sorted(tables)},
    }


def handout_editions() -> list[Path]:
    """The homework in each language that the course has it in, English first."""
    editions = (course_files(language) for language in LANGUAGES)
    return [files[HANDOUT] for files in editions if HANDOUT in files]


def as_handed_out(path: Path, *, solution: bool) -> bytes:
    """A file's content, without the outputs and answers that a student must not get."""
    if path.suffix != ".ipynb":
        return path.read_bytes()
    notebook = json.loads(path.read_bytes())
    if not solution:
        notebook["cells"] = [c for c in notebook["cells"] if "solution" not in tags(c)]
    # The R companion has no exercises, and most of its readers have no R to run it.
    if notebook["metadata"]["kernelspec"]["language"] == "python":
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
    return notebook_bytes(notebook)


def notebook_bytes(notebook: Notebook) -> bytes:
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def source_of(cell: Cell) -> str:
    return "".join(cell["source"])


def tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", []))
