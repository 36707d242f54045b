"""Re-execute notebooks and store their outputs. With no change there is no diff."""

import argparse
import time
from datetime import datetime
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from coursekit.homework import records
from coursekit.workspace import HANDOUT, SOLUTION

from .handout import has_own_edits, make_handout, seal, write_rubric
from .translate.editions import EDITION, chinese_lesson

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
KEPT_CELL_METADATA = {"alt", "slideshow", "tags"}


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run every cell in a fresh kernel."""
    client = NotebookClient(
        notebook,
        timeout=300,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
    )
    client.execute()


def slowest_cell(notebook: NotebookNode) -> tuple[float, int]:
    """The seconds and the execution count of the cell that took longest."""
    durations = []
    for cell in notebook.cells:
        if stamps := cell.metadata.get("execution"):
            start = datetime.fromisoformat(stamps["iopub.status.busy"])
            end = datetime.fromisoformat(stamps["iopub.status.idle"])
            durations.append(((end - start).total_seconds(), cell.execution_count))
    # The first cell imports the libraries, and can show no progress bar.
    return max(durations[1:], default=(0.0, 0))


def normalise(notebook: NotebookNode) -> None:
    """Drop whatever differs from run to run, and give each figure its alt text."""
    language = notebook.metadata.kernelspec.language
    notebook.metadata = {
        "kernelspec": notebook.metadata.kernelspec,
        "language_info": {"name": language},
    }
    for cell in notebook.cells:
        slideshow = cell.metadata.get("slideshow", {})
        if language == "python" and slideshow.get("slide_type") in {None, "-"}:
            # Both are shown as "-" in JupyterLab, but only "" continues a slide.
            cell.metadata.slideshow = {"slide_type": ""}
        for key in set(cell.metadata) - KEPT_CELL_METADATA:
            del cell.metadata[key]
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            output.get("metadata", {}).pop(records.KEY, None)  # it holds the time
            # A stored widget would point to a kernel that is gone; its text stays.
            data.pop(WIDGET, None)
            if "image/png" in data and "alt" in cell.metadata:
                image = output.metadata.setdefault("image/png", {})
                image["alt"] = cell.metadata.alt


def refresh(path: Path, notebook: NotebookNode) -> None:
    """Execute a notebook and, only if every cell ran, write it to ``path``."""
    start = time.perf_counter()
    execute(notebook, path.parent)
    seconds, count = slowest_cell(notebook)
    print(
        f"{path.name}: {time.perf_counter() - start:.1f} s; "
        f"slowest cell [{count}] {seconds:.1f} s"
    )
    normalise(notebook)
    if path.name == HANDOUT:
        seal(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def protect_handout(folder: Path) -> None:
    """Stop if the hand-out was edited, since making it again would lose the edits."""
    handout, solution = folder / HANDOUT, folder / SOLUTION
    if (
        handout.exists()
        and solution.exists()
        and has_own_edits(
            nbformat.read(handout, as_version=4), nbformat.read(solution, as_version=4)
        )
    ):
        raise SystemExit(
            f"{HANDOUT} has been edited, but it is made from {SOLUTION}. Nothing was "
            f"changed. Make your edits in {SOLUTION}, delete {HANDOUT}, and run this "
            "again."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "paths", nargs="*", type=Path, help="default: every English lesson"
    )
    paths = parser.parse_args().paths or sorted(NOTEBOOKS.glob("*.ipynb"))
    for folder in {path.parent for path in paths if path.name in (HANDOUT, SOLUTION)}:
        protect_handout(folder)
    for path in paths:
        if path.name == HANDOUT:
            print(f"{HANDOUT} is made from {SOLUTION}.")
            continue
        if path.resolve().parent == EDITION:
            notebook = chinese_lesson(NOTEBOOKS / path.name)
        else:
            notebook = nbformat.read(path, as_version=4)
            write_rubric(notebook)
        refresh(path, notebook)
        if path.name == SOLUTION:
            refresh(path.with_name(HANDOUT), make_handout(notebook))


if __name__ == "__main__":
    main()
