"""Make the student's homework notebook from the solution.

In a code cell, the lines from ``# BEGIN SOLUTION: a, b`` to ``# END SOLUTION`` become
``a = ...`` and ``b = ...``. A cell tagged ``solution`` is left out. The table in the
cell tagged ``rubric`` comes from ``coursekit/homework/rubric.py``.
"""

import copy
import hashlib
import json
import re

from nbformat import NotebookNode

from coursekit.homework.rubric import rubric_table

SEAL = "generated_sha256"
ANSWER = re.compile(r"^( *)# BEGIN SOLUTION: ([^\n]+)\n.*?# END SOLUTION$", re.M | re.S)


def make_handout(solution: NotebookNode) -> NotebookNode:
    """The solution without its answers and outputs."""
    handout = copy.deepcopy(solution)
    handout.cells = [
        cell
        for cell in handout.cells
        if "solution" not in cell.metadata.get("tags", [])
    ]
    title = handout.cells[0]
    title.source = re.sub(r"\A(.*?) ?[(（].*[)）]$", r"\1", title.source, flags=re.M)
    for cell in handout.cells:
        if cell.cell_type == "code":
            cell.source = ANSWER.sub(_blanks, cell.source)
            cell.outputs, cell.execution_count = [], None
            if re.search("(BEGIN|END) SOLUTION", cell.source):
                raise ValueError(f"Unmatched solution marker in:\n{cell.source}")
    return handout


def write_rubric(solution: NotebookNode) -> None:
    """Put the rubric's table under the text of the cell tagged ``rubric``."""
    table = rubric_table()
    numbers = ", ".join(sorted(set(re.findall(r"\d+", table)), key=int))
    for cell in solution.cells:
        if "rubric" in cell.metadata.get("tags", []):
            text = cell.source.partition("\n\n|")[0]
            cell.source = f"{text}\n\n{table}\n\n<!-- not computed: {numbers} -->"


def seal(handout: NotebookNode) -> None:
    """Record what was generated, so that a later edit can be noticed."""
    handout.metadata[SEAL] = _digest(handout)


def has_own_edits(handout: NotebookNode, solution: NotebookNode) -> bool:
    """Whether making the hand-out again would lose a change made only in it."""
    known = handout.metadata.get(SEAL), _digest(make_handout(solution))
    return _digest(handout) not in known


def _digest(notebook: NotebookNode) -> str:
    """Running a notebook changes its outputs, which is no edit."""
    content = [
        [cell.cell_type, cell.source, *map(cell.metadata.get, ("alt", "slideshow"))]
        for cell in notebook.cells
        if cell.source.strip()
    ]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _blanks(answer: re.Match[str]) -> str:
    indent, names = answer.groups()
    return "\n".join(f"{indent}{name.strip()} = ..." for name in names.split(","))
