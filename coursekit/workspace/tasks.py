"""What a lesson asks a student to do, and how much of it they have done."""

import contextlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .handouts import (
    DAMAGE,
    Cell,
    Origin,
    cell_digest,
    cell_digests,
    code_of,
    source_of,
    tags,
)
from .progress import IN_PART_B, current_name
from .record import Record

CHECKED = re.compile(r"""^[^#\n]*\bcheck\(\s*["']([^"']+)""", re.M)
HEADING = re.compile(r"^#+ +(.+)", re.M)


@dataclass
class Task:
    """An exercise, or a task of the homework, under the heading that students see."""

    heading: str
    exercises: list[str] = field(default_factory=list)
    written: str = ""  # the id of the cell that asks for an answer in words


def tasks_of(cells: list[Cell]) -> list[Task]:
    tasks: list[Task] = []
    seen: set[str] = set()
    for heading, cell in _under_headings(cells):
        in_homework = any(tag.startswith("task-") for tag in tags(cell))
        if "written" in tags(cell):
            tasks.append(Task(heading, written=cell["id"]))
        for name in map(current_name, CHECKED.findall(code_of(cell))):
            name += IN_PART_B if in_homework and name in seen else ""
            if name not in seen:
                seen.add(name)
                if not (in_homework and tasks and tasks[-1].heading == heading):
                    tasks.append(Task(heading))
                tasks[-1].exercises.append(name)
    return tasks


def written_answers(
    name: str, path: Path, ours: list[Cell], record: Record
) -> set[str]:
    """The questions, by cell id, in or after which the saved notebook has new words."""
    answered = set()
    with contextlib.suppress(OSError, *DAMAGE):
        theirs = json.loads(path.read_bytes())
        given = record.origin(name, theirs, [Origin("en", cell_digests(ours))]).cells
        # Merging cells loses their ids, and leaves the heading.
        by_heading = {_heading(cell): cell["id"] for cell in ours if _heading(cell)}
        question = ""
        for cell in theirs["cells"]:
            key = cell.get("id")
            question = key if key in given else by_heading.get(_heading(cell), question)
            if _has_own_words(cell, given, ours):
                answered.add(question)
    return answered


def _has_own_words(cell: Cell, given: dict[str, str], ours: list[Cell]) -> bool:
    our_lines = {line.strip() for each in ours for line in source_of(each).splitlines()}
    lines = {line.strip() for line in source_of(cell).splitlines()}
    is_text = cell["cell_type"] != "code"
    is_changed = cell_digest(cell) not in given.values()
    return is_text and is_changed and bool(lines - our_lines - {""})


def _under_headings(cells: list[Cell]) -> Iterator[tuple[str, Cell]]:
    heading = ""
    for cell in cells:
        heading = _heading(cell) or heading
        yield heading, cell


def _heading(cell: Cell) -> str:
    found = HEADING.findall(source_of(cell)) if cell["cell_type"] == "markdown" else []
    return found[-1].strip() if found else ""
