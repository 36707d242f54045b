"""What to run for a notebook: its cells, with an observation after each task."""

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import PurePosixPath

from ..homework.cells import cell_tasks
from ..homework.rubric import STEPS
from .notebook import Cell, handouts
from .paths import PREDICTIONS_NAME, local_path, with_slashes

STRING = re.compile(r"""(?<![\w"'])[rR]?(["'])([^"'\n]{1,300})\1""")
CHECKED_TASKS = {step.task for step in STEPS.values()}


@dataclass(frozen=True)
class Step:
    code: str
    task: int = 0
    theirs: bool = True  # a student's cell, and not the marker's own code
    repair: str = ""  # to run if this step fails


def own_step(function: str, *arguments: object, task: int = 0) -> Step:
    """A call of a function in `probe`, which adds no name to the student's own."""
    module = f"__import__('{__package__}.probe', fromlist=['probe'])"
    return Step(f"{module}.{function}(*{arguments!r})", task, theirs=False)


def plan(cells: list[Cell], files: Collection[str]) -> list[Step]:
    """The steps for a notebook that has these files beside it."""
    steps = [own_step("prepare")]
    tasks, last = cell_tasks(cells), max(CHECKED_TASKS)
    starts = sorted({task for task in tasks if task is not None and task <= last})
    for task, following in pairwise([*starts, last + 1]):
        repair = own_step("repair", _given(following - 1)).code
        steps += [
            Step(local_paths(cell["source"], files), task, repair=repair)
            for cell, own_task in zip(cells, tasks, strict=True)
            if own_task == task and cell["cell_type"] == "code"
        ]
        # A task with no cell of its own was merged into this one.
        ended = sorted(CHECKED_TASKS.intersection(range(task, following)))
        steps += [own_step("observe", each, task=each) for each in ended]
    return steps


@cache
def _given(task: int) -> list[str]:
    """The imports and constants that the hand-out has given by this task.

    They share cells with the answers. A syntax error in task 3 must not take away the
    threshold that task 12 uses.
    """
    cells = handouts()[0]
    return [
        ast.unparse(statement)
        for cell, own_task in zip(cells, cell_tasks(cells), strict=True)
        if cell["cell_type"] == "code" and own_task is not None and own_task <= task
        for statement in ast.parse(cell["source"]).body
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.Assign)
        and "..." not in ast.unparse(statement)
    ]


def _path(literal: re.Match[str]) -> PurePosixPath:
    return PurePosixPath(with_slashes(literal[2]))


def predictions_paths(cells: list[Cell]) -> Iterator[PurePosixPath]:
    """The paths of predictions files that the code names, outside comments."""
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        code = re.sub(r"(?m)^[ \t]*#.*", "", cell["source"])
        paths = map(_path, STRING.finditer(code))
        yield from (path for path in paths if PREDICTIONS_NAME.fullmatch(path.name))


def local_paths(code: str, files: Collection[str]) -> str:
    """Point paths on the student's own computer at the notebook's folder."""

    def moved(literal: re.Match[str]) -> str:
        path = local_path(literal[2], files)
        return literal[0] if path == literal[2] else repr(path)

    return STRING.sub(moved, code)
