"""Where the course's files are: in a checkout, a package or a student's folder."""

import inspect
import os
import re
import sys
from pathlib import Path

from helpers.translation import _

# The file that marks a folder as a student's copy of the course.
RECORD = ".evalcourse.json"
_PREDICTIONS = "BreastCancer_predict.txt"


def expand_home(path: str | os.PathLike[str]) -> Path:
    """Expand a leading ``~/``, but not the ``~`` of a name such as ``~$book.xlsx``."""
    path = Path(path)
    first = path.parts[0] if path.parts else ""
    is_home = first == "~" or (len(path.parts) > 1 and re.fullmatch(r"~\w+", first))
    return Path(os.path.expanduser(path)) if is_home else path  # noqa: PTH111


def course_folder(name: str) -> Path:
    """The ``data`` or ``notebooks`` folder."""
    package = Path(__file__).resolve().parents[1]
    installed = package / f"course_{name}"
    return installed if installed.is_dir() else package.parent / name


def student_folder(start: Path) -> Path | None:
    """The student's copy of the course that holds the folder `start`, if any."""
    course = course_folder("notebooks").parent
    for folder in (start, *start.parents):
        if (folder / RECORD).is_file():
            return folder
        if folder == course:  # a checkout that lies inside a copy is no part of it
            break
    return None


def notebook_folders() -> list[Path]:
    """The working folder, and the one that the kernel began in before any `chdir`."""
    ipython = sys.modules.get("IPython")
    first = getattr(ipython and ipython.get_ipython(), "starting_dir", None)
    return list(dict.fromkeys([Path.cwd(), Path(first or Path.cwd())]))


def own_predictions() -> Path:
    """The student's file: beside the notebook, or in their `data`, else the example."""
    folders = notebook_folders()
    copies = filter(None, map(student_folder, folders))
    places = [*folders, *(copy / "data" for copy in copies)]
    found = (place for place in places if (place / _PREDICTIONS).is_file())
    return next(found, course_folder("data")) / _PREDICTIONS


def data_path(name: str) -> Path:
    """The path of one of the course's data files.

    Lessons get the course's own file, which their text describes. The homework, which
    is any notebook with the variable ``PREDICTIONS_FILE``, gets the student's own
    ``BreastCancer_predict.txt`` if that lies beside it or in their ``data`` folder.

    Parameters
    ----------
    name : str
        A file of the ``data`` folder, whose README describes each one.

    Returns
    -------
    Path

    Examples
    --------
    >>> data_path("aSAH.csv").is_file()
    True
    """
    own = course_folder("data")
    names = sorted(p.name for p in own.iterdir() if p.suffix in {".csv", ".txt"})
    if name not in names:
        message = _(
            "The course has no data file {name!r}. Use one of {names}. For a file of "
            "your own, give its path without data_path."
        )
        raise ValueError(message.format(name=name, names=", ".join(names)))
    return own_predictions() if name == _PREDICTIONS and _in_homework() else own / name


def _in_homework() -> bool:
    """Students' copies of the lessons and of the homework make the very same call."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        # The homework's first call is in the statement that makes the variable.
        if "PREDICTIONS_FILE" in (*frame.f_code.co_names, *frame.f_globals):
            return True
    return False
