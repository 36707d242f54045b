"""Read a notebook that may be anything, and keep only what marking uses."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from ..homework.cells import cell_tasks, written_answers
from ..text.language import current_language
from ..workspace import HANDOUT, course_files
from ..workspace.handouts import handout_editions

Cell = dict[str, Any]
LONGEST_ANSWER = 10_000  # characters


def handout_path() -> Path:
    """The homework in the current language, if the course has that edition."""
    return {**course_files(), **course_files(current_language())}[HANDOUT]


@cache
def handouts() -> list[list[Cell]]:
    """The cells of the hand-out in each language, English first."""
    return [read_cells(path.read_bytes()) for path in handout_editions()]


def read_cells(content: bytes) -> list[Cell]:
    """The cells, each in one known shape. Raises ValueError for any other file."""
    try:
        try:
            notebook = json.loads(content)
        except UnicodeDecodeError:  # saved again by a Chinese text editor
            notebook = json.loads(content.decode("gb18030"))
        return [_cell(cell) for cell in notebook["cells"]]
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError from error


def _cell(cell: Cell) -> Cell:
    outputs = [output for output in cell.get("outputs") or [] if "text" in output]
    return {
        "cell_type": str(cell["cell_type"]),
        "source": as_text(cell["source"]).replace("\r\n", "\n"),
        "metadata": {"tags": (cell.get("metadata") or {}).get("tags")},
        "outputs": [{"text": as_text(out["text"])[:2000]} for out in outputs[:5]],
    }


def as_text(value: object) -> str:
    """Text that can be saved: JSON can hold half a character, and UTF-8 cannot."""
    text = "".join(map(str, value)) if isinstance(value, list) else str(value)
    return text.encode(errors="replace").decode()


def is_homework(cells: list[Cell]) -> bool:
    return len(set(cell_tasks(cells)) - {0, None}) > 0


def sources(cells: list[Cell]) -> list[str]:
    """What two copies of a notebook have in common, whether they were run or not."""
    return [text for cell in cells if (text := cell["source"].strip())]


def answers(cells: list[Cell]) -> dict[int, str]:
    """The written answers. One that was typed into a code cell is found too."""
    found = written_answers(cells)
    given = {text for handout in handouts() for text in sources(handout)}
    for task, answer in found.items():
        code = [
            cell
            for cell, own_task in zip(cells, cell_tasks(cells), strict=True)
            if own_task == task and cell["cell_type"] == "code"
        ]
        answer = answer or "\n\n".join(s for s in sources(code) if s not in given)
        cut = "…" if len(answer) > LONGEST_ANSWER else ""
        found[task] = answer[:LONGEST_ANSWER] + cut
    return found
