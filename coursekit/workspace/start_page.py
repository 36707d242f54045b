"""The page that JupyterLab opens on: the lessons in order, and the work done."""

import contextlib
import json
import re
import sys
from pathlib import Path
from urllib.parse import quote

from helpers.translation import _

from ..storage.locations import student_folder
from ..text.language import in_language
from .contents import SECTIONS, course_files, read_contents
from .handouts import DAMAGE, SOLUTION, source_of
from .page_notes import write_keeping_notes
from .progress import IN_PART_B, correct_exercises, mark_correct
from .record import Record, read_record
from .tasks import HEADING, tasks_of, written_answers
from .versions import later_versions

START_PAGE = "START_HERE.md"
COMPANION = "r/companion.ipynb"


def note_correct(exercise: str, part: object = None) -> None:
    """Tick an exercise off, if the working folder is inside a student's copy."""
    # The page is a convenience, so a read-only folder must not disturb a lesson.
    with contextlib.suppress(OSError, ValueError):
        folder = student_folder(Path.cwd())
        if folder and not _is_running_the_solution():
            ending = IN_PART_B if str(part).upper() == "B" else ""
            mark_correct(exercise + ending, folder)
            write_start_page(folder, read_record(folder))


def note_saved(notebook: Path) -> None:
    """A written answer counts once it is saved."""
    with contextlib.suppress(OSError, ValueError):
        if folder := student_folder(notebook.parent):
            write_start_page(folder, read_record(folder))


def _is_running_the_solution() -> bool:
    """A kernel does not know its notebook's name, but keeps the cells that it ran."""
    cells = getattr(sys.modules["__main__"], "_ih", [])
    return any("# BEGIN SOLUTION" in cell for cell in cells)


def write_start_page(folder: Path, record: Record) -> None:
    with in_language(record.language):
        write_keeping_notes(folder / START_PAGE, _start_page(folder, record))


def _start_page(folder: Path, record: Record) -> str:
    contents, files = read_contents(), course_files(record.language)
    done = correct_exercises(folder)
    rows = [[_("Lesson"), _("Exercises done"), _("Next to do")], ["---"] * 3]
    lessons = [
        name
        for section in SECTIONS
        for name in contents[section]
        if name in files and name != SOLUTION
    ]
    for name in lessons:
        with contextlib.suppress(OSError, *DAMAGE):  # the update has said so
            rows.append(_row(folder, name, files[name], record, done))
    parts = [
        "# " + _("Evaluating classifiers: start here"),
        _(
            "Click a lesson to open it, then run its cells from the top with "
            "**Shift+Enter**. The lecture gives the whole subject in one class. If "
            "Python is new to you, begin with lesson 00. Lessons 01 to 06 are the "
            "core, and the rest are optional."
        ),
        "\n".join(f"| {' | '.join(row)} |" for row in rows),
    ]
    if any(later_versions(folder / name) for name in lessons):
        parts.append(
            _(
                "Where a lesson has an **update**, the course changed it after you had "
                "begun. Your notebook was left as it is, and you can go on in either "
                "one. Exercises count in both."
            )
        )
    parts.append(
        _(
            "When you come back another day, Python has forgotten your variables. "
            "Click the cell where you stopped, and choose *Run › Run All Above "
            "Selected Cell*."
        )
    )
    if COMPANION in files:
        parts.append(
            _("For readers who use R, there is an [R companion](r/companion.ipynb).")
        )
    if (folder / SOLUTION).exists():
        solution = _("After you have done the homework, read its [solution]({link}).")
        parts.append(solution.format(link=SOLUTION))
    parts.append(_("*Notes that you write on this page are kept, below this line.*"))
    return "\n\n".join(parts)


def _row(
    folder: Path, name: str, source: Path, record: Record, done: set[str]
) -> list[str]:
    cells = json.loads(source.read_bytes())["cells"]
    later = later_versions(folder / name)
    texts = (source_of(cell) for cell in cells if cell["cell_type"] == "markdown")
    title = next(iter(HEADING.findall("\n".join(texts))), Path(name).stem)
    links = [f"[{_in_table(title)}]({quote(name)})"]
    for path in later:
        label = _("update {number}").format(number=path.stem.rpartition("_")[2])
        links.append(f"[**{label}**]({quote(path.relative_to(folder).as_posix())})")

    tasks = tasks_of(cells)
    is_hand_marked = any(task.written for task in tasks)
    if is_hand_marked:
        paths = [folder / name, *later]
        done = done.union(*(written_answers(name, p, cells, record) for p in paths))
    left = [t for t in tasks if not done.issuperset(t.exercises or [t.written])]
    count = f"{len(tasks) - len(left)} / {len(tasks)}" if tasks else ""
    if left:
        to_do = _in_table(left[0].heading)
    elif is_hand_marked:
        to_do = _("Hand it in. Your teacher marks the written answers.")
    else:
        to_do = "✓" if tasks else ""
    return [" · ".join(links), count, to_do]


def _in_table(text: str) -> str:
    return re.sub(r"[|\[\]]", r"\\\g<0>", text.strip())
