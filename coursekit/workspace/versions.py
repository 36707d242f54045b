"""A lesson in a student's copy: its notebook, and any newer ones put beside it."""

import re
from pathlib import Path

from .handouts import Notebook, Origin, set_cells
from .live_outputs import replace_live_outputs
from .merging import UnsafeUpdateError, course_cells, holds_work, merge_cells
from .switching import switch_cells


def later_versions(lesson: Path) -> list[Path]:
    """`03_scores_update_1.ipynb` and so on, with the oldest first."""
    pattern = re.compile(rf"{re.escape(lesson.stem)}_update_(\d+)\.ipynb")
    found = filter(None, (pattern.fullmatch(p.name) for p in lesson.parent.glob("*")))
    return [lesson.with_name(m[0]) for m in sorted(found, key=lambda m: int(m[1]))]


def next_version(lesson: Path) -> Path:
    later = later_versions(lesson)
    number = int(later[-1].stem.rpartition("_")[2]) + 1 if later else 1
    return lesson.with_stem(f"{lesson.stem}_update_{number}")


def brought_up_to_date(
    theirs: Notebook, origin: Origin, ours: Notebook, in_their_language: Notebook
) -> Notebook | None:
    """Their notebook as the course now has it, or None if it needs no change.

    Raises `UnsafeUpdateError` if that could change what their work gives.
    """
    wanted, cells = Origin.of(ours), theirs["cells"]
    if origin.version == wanted.version:
        return None
    if not origin.version and not course_cells(cells, origin.cells):
        raise UnsafeUpdateError  # a notebook of their own, with a lesson's name
    if not origin.version and [*origin.cells.items()] == [*wanted.cells.items()]:
        return None
    try:
        cells = merge_cells(cells, in_their_language["cells"], origin.cells)
        if in_their_language is not ours:
            cells = switch_cells(cells, in_their_language["cells"], ours["cells"])
    except UnsafeUpdateError:
        if holds_work(theirs["cells"], origin.cells):
            raise
        return ours
    if cells == theirs["cells"] and origin.cells == wanted.cells:
        return None
    updated = theirs | {"metadata": dict(theirs["metadata"])}
    set_cells(updated, cells)
    wanted.stamp(updated)
    replace_live_outputs(updated)
    return updated
