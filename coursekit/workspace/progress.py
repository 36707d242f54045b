"""Which exercises a student has got right, noted in their copy of the course.

Each is an empty file, ``.evalcourse-progress/NAME.correct``. With one file for each
exercise, two open notebooks cannot overwrite each other's record. The homework uses
some exercises in both of its parts: in part B the name ends in `IN_PART_B`.
"""

import contextlib
from pathlib import Path
from urllib.parse import quote, unquote

from ..storage.locations import student_folder

PROGRESS = ".evalcourse-progress"
SUFFIX = ".correct"
IN_PART_B = "@B"
# Students' notebooks and records still have an exercise's earlier name.
RENAMED = {"10-what-travels": "10-what-changes"}


def current_name(exercise: str) -> str:
    return RENAMED.get(exercise, exercise)


def mark_correct(name: str, folder: Path) -> None:
    (folder / PROGRESS).mkdir(exist_ok=True)
    (folder / PROGRESS / f"{quote(name, safe='')}{SUFFIX}").touch()


def correct_exercises(folder: Path) -> set[str]:
    """The exercises ever got right in the student's copy that holds `folder`."""
    with contextlib.suppress(OSError):
        if copy := student_folder(folder.resolve()):
            notes = (copy / PROGRESS).glob(f"*{SUFFIX}")
            return {current_name(unquote(note.stem)) for note in notes}
    return set()
