"""Where the course's files are: in a checkout, a package or a student's folder."""

import os
import re
from pathlib import Path

from helpers.translation import _

# The file that marks a folder as a student's copy of the course.
RECORD = ".evalcourse.json"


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


def data_path(name: str) -> Path:
    """The path of a course data file. The nearest copy of it is the one that is read.

    That is a file of this name beside the notebook (in the working folder), or else in
    ``data`` in the student's copy of the course, or else the course's own.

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
    here = Path.cwd()
    copy = student_folder(here)
    nearer = [here / name, copy / "data" / name] if copy else [here / name]
    return next((path for path in nearer if path.is_file()), own / name)
