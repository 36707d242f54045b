"""Finding an exercise by its name, in the files as they are at this moment."""

import difflib
import tomllib
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial
from pathlib import Path

from helpers.translation import _

from ..storage.locations import course_folder
from ..workspace.progress import current_name
from .exercise import DefinitionError, Exercise
from .kinds import Definition, defined
from .tables import from_table

FOLDER = course_folder("notebooks") / "exercises"


def exercise_files() -> list[Path]:
    return sorted([*FOLDER.glob("[!.]*.toml"), *FOLDER.glob("[!.]*.py")])


def names_in(path: Path) -> list[str]:
    return [name for name, _build in _definitions(path, path.read_bytes())]


def all_exercises() -> dict[str, Exercise]:
    """Every exercise by name. A fault in any file is raised."""
    return {name: find(name) for path in exercise_files() for name in names_in(path)}


def find(name: str) -> Exercise:
    if not isinstance(name, str):
        raise ValueError(
            _('Give the exercise\'s name first, as in check("03-mcc", answer).')
        )
    name = current_name(name)
    found: list[tuple[Path, Callable[[], Exercise]]] = []
    faults: list[DefinitionError] = []
    for path in exercise_files():
        source = path.read_bytes()
        # Only files that hold the name are run. UTF-16 hides it between zero bytes.
        if name.encode() in source or b"\0" in source:
            try:
                definitions = _definitions(path, source)
                found += [(path, build) for each, build in definitions if each == name]
            except DefinitionError as fault:
                faults.append(fault)
    if not found:
        raise faults[0] if faults else ValueError(_no_such_exercise(name))
    path, build = found[0]
    with _placed(path, name):
        if len(found) > 1:
            message = _("It is defined again in {file}. Rename one of the two.")
            raise DefinitionError(message.format(file=found[1][0].name))
        return build()


def _no_such_exercise(name: str) -> str:
    names: list[str] = []
    for path in exercise_files():
        with suppress(DefinitionError):
            names += names_in(path)
    near = difflib.get_close_matches(name, names, n=1, cutoff=0)
    if not near:
        return _("There are no exercises in {folder}.").format(folder=FOLDER)
    message = _("There is no exercise {name!r}. Did you mean {near!r}?")
    return message.format(name=name, near=near[0])


@lru_cache
def _definitions(path: Path, source: bytes) -> list[Definition]:
    """The source is a part of the cache's key, so an edited file is read again."""
    definitions: list[Definition] = []
    with _placed(path):
        try:
            text = source.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise DefinitionError(_("Save this file as UTF-8.")) from None
        if path.suffix == ".toml":
            for name, table in tomllib.loads(text).items():
                definitions.append((name, partial(from_table, name, table)))
        else:
            token = defined.set(definitions)
            try:
                exec(compile(text, path, "exec"), {"__name__": path.stem})
            finally:
                defined.reset(token)
    return [(name, cache(build)) for name, build in definitions]


@contextmanager
def _placed(path: Path, name: str = "") -> Iterator[None]:
    """Give any error the file's path, and the exercise and the line where known."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        place = [str(path)]
        if name:
            place.append(_("exercise {name}").format(name=name))
        if lines:
            place.append(_("at line {number}").format(number=lines[-1]))
        # The text of a syntax error gives its own line.
        kind = "" if isinstance(error, DefinitionError) else f"{type(error).__name__}: "
        raise DefinitionError(f"{', '.join(place)}: {kind}{error}") from None
