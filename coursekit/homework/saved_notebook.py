"""Read a saved copy of the homework: its records, its code and its written answers.

Nothing here depends on the order of the tasks, so cells may be moved, copied or added.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..workspace.handouts import handout_editions
from .history import code_digest
from .records import KEY, Record, read_record, step_and_time, with_implied
from .rubric import STEPS, WRITTEN_TASKS, part_of

HOMEWORK_CHECK = re.compile(r"""\bcheck\(\s*["']06-""")


@dataclass(frozen=True)
class Cell:
    source: str
    is_code: bool = False
    id: str = ""
    stored: tuple[Any, ...] = ()  # the records in its outputs, not yet read
    error: str = ""

    @property
    def heading(self) -> str:
        return self.source.partition("\n")[0].lstrip("# ").strip()


def read_cells(content: bytes | str) -> list[Cell]:
    """The cells of a notebook. Raises ValueError for any other file."""
    try:
        return [_cell(cell) for cell in json.loads(content)["cells"]]
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError from error


def _cell(cell: Any) -> Cell:
    outputs = cell.get("outputs") or []
    metadata = [output.get("metadata") or {} for output in outputs]
    errors = [f"{out['ename']}: {out['evalue']}" for out in outputs if "ename" in out]
    return Cell(
        _text(cell["source"]),
        cell["cell_type"] == "code",
        str(cell.get("id", "")),
        tuple(each[KEY] for each in metadata if KEY in each),
        _text(errors[:1])[:300],
    )


def _text(value: object) -> str:
    """Text that can be saved: JSON can hold half a character, and UTF-8 cannot."""
    text = "".join(map(str, value)) if isinstance(value, list) else str(value)
    return text.encode(errors="replace").decode().replace("\r\n", "\n").strip()


@cache
def handout_cells() -> tuple[Cell, ...]:
    """The cells of the hand-out, in every language."""
    editions = (read_cells(path.read_bytes()) for path in handout_editions())
    return tuple(cell for cells in editions for cell in cells)


def is_homework(cells: Sequence[Cell]) -> bool:
    return any(
        cell.stored or HOMEWORK_CHECK.search(cell.source) or _question(cell)
        for cell in cells
    )


def is_started(cells: Sequence[Cell]) -> bool:
    """Whether any answer is filled in, as it is not in a hand-out of any release."""
    names = [name for step in STEPS.values() for name in step.answer_names]
    has_code = any(_sets(cell, names) for cell in cells)
    return has_code or any(written_answers(cells, handout_cells()).values())


def latest_records(cells: Sequence[Cell]) -> dict[str, Record]:
    """The last run of each check, wherever its cell is. Raises DamagedRecordError."""
    runs = sorted((each for cell in cells for each in cell.stored), key=step_and_time)
    latest = {stored["step"]: stored for stored in runs}
    return with_implied({step: read_record(stored) for step, stored in latest.items()})


def changed_tasks(cells: Sequence[Cell], records: dict[str, Record]) -> list[int]:
    """The tasks whose code is no longer what had been run when they were checked."""
    changed = set()
    for record in (record for record in records.values() if record.cells_run):
        step = STEPS[record.step]
        # A copy of a cell has its record too, and only one of them need be unchanged.
        places = [
            place
            for place, cell in enumerate(cells)
            if (record.step, record.time) in map(step_and_time, cell.stored)
            and code_digest(cell.source) == record.cells_run[-1]
        ]
        setters = (_setter(cells[: place + 1], step.answer_names) for place in places)
        if not any(code_digest(code) in record.cells_run for code in setters):
            changed.add(step.task)
    return sorted(changed)


def _setter(cells: Sequence[Cell], names: Sequence[str]) -> str:
    """The last cell that sets one of these variables, or else just the last cell."""
    return ([cell for cell in cells if _sets(cell, names)] or cells)[-1].source


def _sets(cell: Cell, names: Sequence[str]) -> bool:
    assignment = rf"^[\w, ]*\b({'|'.join(names)})\b[\w, ]*=(?!=| *\.\.\.)"
    return cell.is_code and bool(re.search(assignment, cell.source, re.M))


def written_answers(cells: Sequence[Cell], given: Sequence[Cell]) -> dict[int, str]:
    """The student's words in each question's cell, and in their own cells below it."""
    marks = {mark for cell in given for mark in (cell.id, cell.heading)} - {""}
    found: dict[int, list[Cell]] = {task: [] for task in WRITTEN_TASKS}
    task = None
    for cell in cells:
        is_given = cell.id in marks or cell.heading in marks or cell.stored
        task = _question(cell) or (None if is_given else task)
        if task:
            found[task].append(cell)
    # An answer that was typed into a code cell is found too.
    return {
        task: own_text(own, given) or _joined(c.source for c in own if c.is_code)
        for task, own in found.items()
    }


def own_text(cells: Sequence[Cell], given: Sequence[Cell]) -> str:
    """All the text that is not the hand-out's, which may share a line with it."""
    paragraphs = {
        paragraph
        for cell in given
        if not cell.is_code
        for paragraph in cell.source.split("\n\n")
    }
    longest_first = sorted(paragraphs, key=len, reverse=True)

    def own_words(text: str) -> str:
        for paragraph in longest_first:
            text = text.replace(paragraph, "")
        return re.sub(r"\n{3,}", "\n\n", text).strip()

    return _joined(own_words(cell.source) for cell in cells if not cell.is_code)


def own_code(cells: Sequence[Cell], given: Sequence[Cell]) -> dict[str, str]:
    """The code that is not the hand-out's, in the part of the next check below it."""
    unchanged = {code_digest(cell.source) for cell in given if cell.is_code}
    code: dict[str, list[str]] = {"A": [], "B": []}
    part = "B" if any(_part(cell) == "B" for cell in cells) else "A"
    for cell in reversed(cells):
        part = _part(cell) or part
        if cell.is_code and code_digest(cell.source) not in unchanged:
            code[part].insert(0, cell.source)
    return {part: _joined(iter(sources)) for part, sources in code.items()}


def _part(cell: Cell) -> str | None:
    tasks = [STEPS[step_and_time(stored)[0]].task for stored in cell.stored]
    task = max(tasks, default=_question(cell))
    return part_of(task) if task else None


def _question(cell: Cell) -> int | None:
    """The written task that this cell sets. Some editors keep only its heading."""
    found = re.match(r"(?:Task|任务) (\d\d?)[:：]", cell.heading)
    task = int(found[1]) if found and not cell.is_code else None
    ids = {"hw21": 7, "hw42": 14}
    return task if task in WRITTEN_TASKS else ids.get(cell.id)


def _joined(texts: Iterator[str]) -> str:
    return "\n\n".join(filter(None, texts))
