"""The homework's last cell: what `mark` would give this notebook."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from helpers.translation import _

from ..storage.locations import notebook_folders
from ..text.punctuation import comma_list
from ..workspace.handouts import SOLUTION
from .judging import judge_records
from .records import Record, with_implied
from .rubric import STEPS, part_of
from .saved_notebook import (
    Cell,
    changed_tasks,
    handout_cells,
    latest_records,
    read_cells,
    written_answers,
)
from .session import session
from .truth import is_example


def show_marks(*, part: Literal["A"] | None = None) -> None:
    """Print the homework's automatic marks, and what to do before handing it in.

    The marks come from the latest checks, in this kernel and in the saved notebook.

    Parameters
    ----------
    part : "A", optional
        Leaves out part B.

    Examples
    --------
    >>> show_marks(part="A")  # doctest: +ELLIPSIS
    Automatic marks: ... of 40...
    """
    print(*_lines(part or "AB"), sep="\n")


def _lines(parts: str) -> Iterator[str]:
    path, cells, saved = _saved_notebook()
    unsaved = {
        key: record
        for key, record in session.records.items()
        if key not in saved or saved[key].time < record.time
    }
    records, truth = with_implied(saved | unsaved), session.truth()
    verdicts = judge_records(records, truth)
    steps = [step for step in STEPS.values() if step.part in parts]
    earned = {step.key: step.marks * verdicts[step.key].credit for step in steps}
    yield _("Automatic marks: {earned:g} of {most}.").format(
        earned=sum(earned.values()), most=sum(step.marks for step in steps)
    )
    attempted = {key for key, record in records.items() if record.is_attempted}
    for step in steps:
        if step.key in attempted and earned[step.key] < step.marks:
            yield _("Task {task} earns {earned:g} of {most}. {reason}").format(
                task=step.task,
                earned=earned[step.key],
                most=step.marks,
                reason=verdicts[step.key].message,
            )
    written = written_answers(cells, handout_cells()) if path else {}
    lists = {
        _("These tasks have no checked answer, and earn no marks: {tasks}."): [
            step.task for step in steps if step.key not in attempted
        ],
        _("These tasks have no written answer in the saved notebook: {tasks}."): [
            task for task, answer in written.items() if not answer
        ],
        _("These tasks were edited after their check. Run them again: {tasks}."): (
            changed_tasks(cells, {key: saved[key] for key in saved.keys() - unsaved})
        ),
        _(
            "The latest checks of these tasks are not saved: {tasks}. Save the "
            "notebook, and run this cell again. If you removed a check's output, run "
            "that check first."
        ): [STEPS[key].task for key in unsaved],
    }
    for message, tasks in lists.items():
        if tasks := sorted({task for task in tasks if part_of(task) in parts}):
            yield message.format(tasks=comma_list(tasks))
    if is_example(truth):
        yield _(
            "You are using the course's example file. If your teacher gave you a file, "
            "part A earns no marks until you run it on that one."
        )
    if path and not unsaved:
        yield _("These checks are saved in {name}.").format(name=path.name)


def _saved_notebook() -> tuple[Path | None, list[Cell], dict[str, Record]]:
    """A kernel does not know its notebook, so take the one that was checked last."""
    found = []
    for path in (p for folder in notebook_folders() for p in folder.glob("*.ipynb")):
        with suppress(OSError, ValueError):
            cells = read_cells(path.read_bytes())
            if path.name != SOLUTION and (records := latest_records(cells)):
                checked = max(record.time for record in records.values())
                found.append(((checked, path.stat().st_mtime), path, cells, records))
    return max(found)[1:] if found else (None, [], {})
