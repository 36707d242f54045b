"""Which rules a notebook must follow. Only a numbered one is a lesson."""

import nbformat

from tests.paths import NOTEBOOKS


def has_slides(path):
    cells = nbformat.read(path, as_version=4).cells
    return any(c.metadata.get("slideshow") == {"slide_type": "slide"} for c in cells)


IN_PYTHON = sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("zh/*.ipynb")])
LESSONS = [path for path in IN_PYTHON if path.name[0].isdigit()]
PRESENTED = [path for path in IN_PYTHON if path in LESSONS or has_slides(path)]
