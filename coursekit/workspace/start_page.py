"""The page that JupyterLab opens on: the lessons in order, and the work done."""

import contextlib
import json
import re
from pathlib import Path

from helpers.translation import _

from ..storage.locations import student_folder
from ..storage.writing import write_whole
from ..text.language import in_language
from .handouts import SOLUTION, course_files, source_of
from .merging import NOTICE_TAG
from .progress import correct_exercises, mark_correct
from .record import read_record

START_PAGE = "START_HERE.md"
# Only a page that begins with this mark is ours to replace.
MARK = "<!-- evalcourse -->"


def note_correct(exercise: str) -> None:
    """Tick an exercise off, if the working folder is inside a student's copy."""
    # The page is a convenience, so a read-only folder must not disturb a lesson.
    with contextlib.suppress(OSError, ValueError):
        if folder := student_folder(Path.cwd()):
            mark_correct(exercise, folder)
            write_start_page(folder)


def write_start_page(folder: Path) -> None:
    page = folder / START_PAGE
    present = page.read_bytes() if page.exists() else MARK.encode()
    language = read_record(folder).language
    with in_language(language):
        content = _start_page(folder, course_files(language)).encode()
    if present != content and present.startswith(MARK.encode()):
        write_whole({page: content})


def _start_page(folder: Path, files: dict[str, Path]) -> str:
    lessons = [name for name in files if name[0].isdigit() and name != SOLUTION]
    done = correct_exercises(folder)
    header = [_("Lesson"), _("Exercises done"), _("Still to do")]
    rows = [header, ["---"] * 3, *(_row(name, files[name], done) for name in lessons)]
    parts = [
        MARK,
        "# " + _("Evaluating classifiers: start here"),
        _(
            "Click a lesson to open it, then run its cells from the top with "
            "**Shift+Enter**. If Python is new to you, begin with lesson 00. Lessons "
            "01 to 06 are the core, and the rest are optional."
        ),
        *(_update_notice(name) for name in lessons if _has_notice(folder / name)),
        "\n".join(f"| {' | '.join(row)} |" for row in rows),
        _(
            "When you come back another day, Python has forgotten your variables. "
            "Click the cell where you stopped, and choose *Run › Run All Above "
            "Selected Cell*."
        ),
        _("For readers who use R, there is an [R companion](r/companion.ipynb)."),
    ]
    if (folder / SOLUTION).exists():
        solution = _("After you have done the homework, read its [solution]({link}).")
        parts.append(solution.format(link=SOLUTION))
    parts.append(_("*The course rewrites this page, so keep your notes elsewhere.*"))
    return "\n\n".join(parts) + "\n"


def _row(name: str, path: Path, done: set[str]) -> list[str]:
    cells = json.loads(path.read_bytes())["cells"]
    title = source_of(cells[0]).partition("\n")[0].lstrip("# ")
    code = "\n".join(source_of(cell) for cell in cells if cell["cell_type"] == "code")
    exercises = list(dict.fromkeys(re.findall(r'\bcheck\(\s*"([^"]+)"', code)))
    left = [exercise for exercise in exercises if exercise not in done]
    count = f"{len(exercises) - len(left)} / {len(exercises)}"
    to_do = ", ".join(exercise.partition("-")[2] for exercise in left) or "✓"
    return [f"[{title}]({name})", count, to_do]


def _has_notice(path: Path) -> bool:
    return path.is_file() and f'"{NOTICE_TAG}"'.encode() in path.read_bytes()


def _update_notice(name: str) -> str:
    return "> " + _(
        "The course has updated a cell of [{name}]({name}) that you had changed too. "
        "Yours was kept, and a note below it shows the new version."
    ).format(name=name)
