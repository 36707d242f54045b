"""Find the tasks and the written answers in a student's copy of the homework."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from ..workspace.handouts import handout_editions
from .rubric import ROWS, STEPS

Cell = Mapping[str, Any]

AFTER_TASKS = max(task for row in ROWS for task in row.tasks) + 1
# What the first release has around its written answers, whatever today's editions say.
_RELEASED = """### Task 7: answer your colleague

Write three or four sentences. Say how many biopsies were tested, and how many were \
malignant. Give the AUC, and the sensitivity and specificity with their threshold, \
each with its interval. Which kind of error worries you more here, and what would you \
do about it?

### Task 14: write up part B

In four or five sentences, say how you split the data, what is in your pipeline, and \
what you found, with intervals. Name one reason why the model might do worse in \
another hospital.

*Double-click this cell, and write your answer here.*"""
_FINGERPRINT = re.compile(r"\b[0-9a-f]{8}\b(?=\W*$)")


def cell_tasks(cells: Sequence[Cell]) -> list[int | None]:
    """Each cell's task: 0 before the first one, and None after the last.

    A cell with no sign of its own belongs to the task before it. Tasks never go
    backwards, so a copy of an earlier cell, tags included, stays where it was pasted.
    """
    tasks: list[int | None] = []
    current = 0
    for cell in cells:
        current = max(current, _named_task(cell, current))
        tasks.append(current if current < AFTER_TASKS else None)
    return tasks


def written_answers(cells: Sequence[Cell]) -> dict[int, str]:
    """The student's own words for each written task, in either edition."""
    answers: dict[int, list[str]] = {row.tasks[0]: [] for row in ROWS if row.is_written}
    for cell, task in zip(cells, cell_tasks(cells), strict=True):
        is_text = cell.get("cell_type") != "code" and "solution" not in _tags(cell)
        if task in answers and is_text:
            answers[task].append(_own_words(_text(cell.get("source"))))
    return {task: "\n\n".join(filter(None, texts)) for task, texts in answers.items()}


def _own_words(source: str) -> str:
    """Each question is in the same cell as its answer, perhaps even on its line."""
    given = [_text(cell["source"]).strip() for cell in _given_texts()]
    if source.strip() in given:
        return ""
    questions = [_text(c["source"]) for c in _given_texts() if "written" in _tags(c)]
    for paragraph in "\n\n".join([*questions, _RELEASED]).split("\n\n"):
        source = source.replace(paragraph.strip(), "")
    return source.strip()


@cache
def _given_texts() -> list[Cell]:
    """The Markdown cells of the hand-out, in every language."""
    return [
        cell
        for path in handout_editions()
        for cell in json.loads(path.read_bytes())["cells"]
        if cell["cell_type"] == "markdown"
    ]


@cache
def _tags_by_first_line() -> dict[str, set[str]]:
    return {_first_line(cell): _tags(cell) for cell in _given_texts()}


def _first_line(cell: Cell) -> str:
    return _text(cell.get("source")).partition("\n")[0].strip()


def stored_fingerprint(cells: Sequence[Cell]) -> str | None:
    """The fingerprint of the predictions file that the student's last run printed."""
    for cell in cells:
        if "describe_predictions(" in _text(cell.get("source")):
            for output in cell.get("outputs", []):
                if found := _FINGERPRINT.search(_text(output.get("text"))):
                    return found[0]
    return None


def _named_task(cell: Cell, current: int) -> int:
    source = _text(cell.get("source"))
    # Some editors drop the tags. The heading then tells which ones the cell had.
    tags = _tags(cell) | _tags_by_first_line().get(_first_line(cell), set())
    if tags & {"after-tasks", "rubric"}:
        return AFTER_TASKS
    if named := [int(tag[5:]) for tag in tags if re.fullmatch(r"task-\d\d?", tag)]:
        return max(named)
    if cell.get("cell_type") != "code":
        return _released_task(source, current)
    checked = re.findall(r"""^check\(\s*["']([\w-]+)""", source, re.M)
    tasks = [step.task for step in STEPS.values() if step.exercise in checked]
    # Both parts use some of the checks. Part B's use comes after its test scores.
    in_part_b = current >= STEPS["test_scores"].task
    return (max if in_part_b else min)(tasks, default=current)


def _released_task(source: str, current: int) -> int:
    """The first release had no tags, and only English headings."""
    if source.startswith("## Marking rubric"):
        return AFTER_TASKS
    if source.startswith("## 2. Part B"):
        return STEPS["explore"].task
    found = re.match(r"### Task (\d\d?):", source)
    return int(found[1]) if found else current


def _tags(cell: Cell) -> set[str]:
    tags = cell.get("metadata", {}).get("tags")
    return set(map(str, tags)) if isinstance(tags, list) else set()


def _text(value: object) -> str:
    """A notebook file stores text whole, or as a list of lines."""
    return "".join(map(str, value)) if isinstance(value, list) else str(value or "")
