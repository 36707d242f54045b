"""A course of one lesson, which a test may revise, and what students do to cells."""

import json
import uuid

import nbformat

from coursekit.workspace import START_PAGE, copy_course

KERNEL = {"kernelspec": {"name": "python3", "display_name": "P", "language": "python"}}


def cell(source, key=None, **metadata):
    """Text if it starts with # or *, and otherwise code."""
    made = {"id": key or uuid.uuid4().hex[:8], "metadata": metadata, "source": source}
    if source.startswith(("#", "*")):
        return made | {"cell_type": "markdown"}
    return made | {"cell_type": "code", "outputs": [], "execution_count": None}


def text(cell):
    return "".join(cell["source"])


def write_notebook(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    notebook = {"cells": cells, "metadata": KERNEL, "nbformat": 4, "nbformat_minor": 5}
    path.write_bytes(json.dumps(notebook).encode())


def read_cells(path):
    notebook = json.loads(path.read_bytes())
    nbformat.validate(notebook)
    return notebook["cells"]


def work_in(path, change):
    """Change the cells, and save as Jupyter does, with sorted keys."""
    notebook = json.loads(path.read_bytes())
    change(notebook["cells"])
    path.write_bytes(json.dumps(notebook, sort_keys=True).encode())


def merge(cells, at):
    """As in JupyterLab, the result has the first cell's kind and a new id."""
    source = "\n\n".join(map(text, cells[at : at + 2]))
    cells[at : at + 2] = [cells[at] | {"source": source, "id": uuid.uuid4().hex}]


def split(cells, at, line):
    lines = text(cells[at]).split("\n")
    first = cells[at] | {"source": "\n".join(lines[:line]), "id": uuid.uuid4().hex}
    cells[at : at + 1] = [first, cells[at] | {"source": "\n".join(lines[line:])}]


def paste(cells, copied, at):
    cells.insert(at, copied | {"id": uuid.uuid4().hex})


class Course:
    def __init__(self, scratch):
        self.root, self.folder = scratch / "course", scratch / "mine"
        self.source = self.root / "notebooks" / "lesson.ipynb"
        self.copy = self.folder / "lesson.ipynb"
        self.update = self.folder / "lesson_update_1.ipynb"
        (self.root / "data").mkdir(parents=True)
        self.source.parent.mkdir()
        self.list('core = ["lesson.ipynb"]')

    def list(self, contents):
        self.source.with_name("contents.toml").write_text(contents, encoding="utf-8")

    def write(self, language="", /, **cells):
        made = [cell(source, key) for key, source in cells.items()]
        write_notebook(self.source.parent / language / self.source.name, made)

    def start(self, **options):
        """The notes, without the first, which only counts the files."""
        return copy_course(self.folder, **options)[1:]

    def publish(self, **cells):
        self.write(**cells)
        return self.start()

    def work(self, change):
        work_in(self.copy, change)

    def edit(self, **sources):
        def type_in(cells):
            for each in cells:
                each["source"] = sources.get(each["id"], each["source"])

        self.work(type_in)

    def sources(self, path=None):
        return [text(each) for each in read_cells(path or self.copy)]

    @property
    def backups(self):
        return [path.read_bytes() for path in self.folder.glob("backups/*")]

    @property
    def page(self):
        return (self.folder / START_PAGE).read_text(encoding="utf-8")
