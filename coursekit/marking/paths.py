"""Find here the files and folders that a notebook names on its student's computer."""

import builtins
import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from ..homework.rubric import PICTURES, PREDICTIONS

BIOPSIES, OUTPUT = "BreastCancer.csv", "output"
PREDICTIONS_NAME = re.compile(r".*BreastCancer_predict[^/]*\.txt", re.IGNORECASE)
ABSOLUTE = re.compile(r"[A-Za-z]:/|~/|/(Users|home|content|mnt|root|tmp)/")
FILE_NAME = re.compile(r".+\.(txt|[ct]sv|xlsx?|png|jpe?g|pdf|svg|tiff?|html|json|py)")


def with_slashes(path: str) -> str:
    return re.sub(r"\\+", "/", path)


def local_path(typed: str, files: Collection[str]) -> str:
    """What a text means beside a notebook that has these files, if it is a path."""
    text = with_slashes(typed)
    path = PurePosixPath(text)
    if str(path) in files:
        return text
    is_absolute, own = ABSOLUTE.match(text), _homework_file(path.name)
    if own and (is_absolute or path.name not in PICTURES.values()):
        return f"/{own}" if text == f"/{path.name}" else own  # it may follow a folder
    if not is_absolute:
        return text if own or text.startswith(f"{OUTPUT}/") else typed
    # The end of the path may be here too. Any other folder is the notebook's.
    here = {OUTPUT, *files, *(str(up) for f in files for up in Path(f).parents)}
    ends = ("/".join(path.parts[i:]) for i in range(1, len(path.parts)))
    other = path.name if FILE_NAME.fullmatch(path.name.lower()) else "."
    return next((end for end in ends if end in here), other) + "/" * text.endswith("/")


def redirect_missing_paths() -> None:
    """In the student's kernel, do the same for paths that their code puts together."""
    folder, real_open, real_chdir = Path.cwd(), builtins.open, os.chdir

    def open_here(file: Any, *arguments: Any, **options: Any) -> Any:
        text = with_slashes(str(file)) if isinstance(file, str | Path) else ""
        if not (own := _homework_file(text.rpartition("/")[2])):
            return real_open(file, *arguments, **options)
        with suppress(FileNotFoundError):
            return real_open(text, *arguments, **options)
        return real_open(folder / own, *arguments, **options)

    def chdir_if_there(path: Any) -> None:
        with suppress(FileNotFoundError):
            real_chdir(path)

    builtins.open, os.chdir = open_here, chdir_if_there


def _homework_file(name: str) -> str | None:
    if PREDICTIONS_NAME.fullmatch(name):
        return PREDICTIONS
    if name in PICTURES.values():
        return f"{OUTPUT}/{name}"
    return name if name == BIOPSIES else None
