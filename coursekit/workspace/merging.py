"""Bring the course's changes into a student's notebook, where that is safe.

A cell is the course's while its text is as it was handed out. Any other cell is the
student's, and so is the order: we change neither, and put no deleted cell back.
"""

import re
from collections import Counter
from collections.abc import Mapping

from .handouts import Cell, cell_digest, cell_digests, clear_outputs, code_of, tags
from .lineage import lineages

CHECK = re.compile(r"\bcheck\(")


class UnsafeUpdateError(Exception):
    """The new version does not fit around the student's work."""


def holds_work(cells: list[Cell], before: Mapping[str, str]) -> bool:
    """Whether any cell was changed, added, moved or deleted. Running is no change."""
    blank = {cell_digest({"cell_type": t, "source": ""}) for t in ("code", "markdown")}
    theirs, handed_out = map(cell_digest, cells), before.values()
    return [d for d in theirs if d not in blank] != [
        d for d in handed_out if d not in blank
    ]


def handed_out_ids(cells: list[Cell], before: Mapping[str, str]) -> list[str | None]:
    """The id with which each cell was handed out, or None for one that was added."""
    present = {cell.get("id") for cell in cells}
    ids: list[str | None] = []
    for cell in cells:
        key = cell.get("id")
        if key not in before:
            # Cutting and pasting, and some editors, change an id: the text then tells.
            digest = cell_digest(cell)
            twins = (k for k, d in before.items() if d == digest and k not in present)
            key = next((k for k in twins if k not in ids), None)
        ids.append(None if key in ids else key)
    return ids


def course_cells(cells: list[Cell], before: Mapping[str, str]) -> dict[str, Cell]:
    """The cells that are still as they were handed out, by their id at that time."""
    return {
        key: cell
        for key, cell in zip(handed_out_ids(cells, before), cells, strict=True)
        if key and cell_digest(cell) == before[key]
    }


def merge_cells(
    theirs: list[Cell], ours: list[Cell], before: Mapping[str, str]
) -> list[Cell]:
    """Their cells with our changes. `before` has the digests as handed out."""
    now, new = cell_digests(ours), {cell["id"]: cell for cell in ours}
    ids, unchanged = handed_out_ids(theirs, before), course_cells(theirs, before)
    both_changed = any(now.get(k) != before[k] for k in before if k not in unchanged)
    we_moved = [k for k in before if k in now] != [k for k in now if k in before]
    if both_changed or we_moved:
        raise UnsafeUpdateError

    added_before: dict[str | None, list[Cell]] = {None: []}
    for cell in ours:
        if cell["id"] not in before:
            added_before[None].append(dict(cell))
        elif cell["id"] in ids:
            added_before[cell["id"]], added_before[None] = added_before[None], []
    at_the_end = added_before.pop(None)
    merged = []
    for key, cell in zip(ids, theirs, strict=True):
        merged += added_before.get(key, [])
        if key not in unchanged:
            merged.append(dict(cell))
        elif key in new:
            merged.append(renewed(cell, new[key]))
    merged += at_the_end
    _confirm_results(theirs, merged, ours, before)
    return merged


def renewed(old: Cell, new: Cell) -> Cell:
    """The course's new cell, with the outputs and the settings of the old one."""
    metadata = old["metadata"] | new["metadata"]
    if both := list(dict.fromkeys(tags(new) + tags(old))):
        metadata["tags"] = both
    results = {
        k: old[k] for k in ("outputs", "execution_count") if k in old.keys() & new
    }
    return new | results | {"metadata": metadata}


def _confirm_results(
    theirs: list[Cell], merged: list[Cell], ours: list[Cell], before: Mapping[str, str]
) -> None:
    """The student's code and every check must compute just what they did before.

    Other code may instead compute what it does in the course's new version. Its
    outputs are then out of date, and are cleared.
    """
    earlier, later = lineages(theirs), lineages(merged)
    known = {step for cell in earlier + lineages(ours) for step in cell}
    needed = Counter(
        steps
        for cell, steps in zip(theirs, earlier, strict=True)
        if steps
        and (CHECK.search(code_of(cell)) or cell_digest(cell) not in before.values())
    )
    if needed - Counter(later) or not all(map(known.issuperset, later)):
        raise UnsafeUpdateError
    for cell, steps in zip(merged, later, strict=True):
        if steps not in earlier:
            clear_outputs(cell)
