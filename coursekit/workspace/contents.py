"""`notebooks/contents.toml`: the one list of what is handed out and published."""

import tomllib
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from helpers.translation import N_, _

from ..storage.locations import course_folder
from ..text.language import LANGUAGES
from ..text.punctuation import comma_list

CONTENTS = "contents.toml"
SECTIONS = {
    "core": N_("The core"),
    "further": N_("Going further"),
    "studies": N_("Real studies"),
}
IN_NOTEBOOKS = (*SECTIONS, "files")
PARTS = (*IN_NOTEBOOKS, "data", "manual")
EXERCISES = "exercises"  # they hold the answers
MOST_NAMES_SHOWN = 20


def read_contents() -> dict[str, list[str]]:
    """The names in each part of the list."""
    path = course_folder("notebooks") / CONTENTS
    try:
        parts = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        message = _("{file} cannot be read: {error}")
        raise ValueError(message.format(file=path, error=error)) from None
    for part, names in parts.items():
        if part not in PARTS or not isinstance(names, list):
            message = _("In {file}, “{part}” is not one of these lists: {parts}.")
            parts_text = comma_list(PARTS)
            raise ValueError(message.format(file=path, part=part, parts=parts_text))
        for name in names:
            if not _may_be_listed(name):
                message = _(
                    "In {file}, “{name}” cannot be handed out. Name a file inside the "
                    "folder, with / in its path, and none of the exercises' files."
                )
                raise ValueError(message.format(file=path, name=name))
    return {part: parts.get(part, []) for part in PARTS}


def _may_be_listed(name: object) -> bool:
    path = PureWindowsPath(str(name))  # it knows both systems' separators and roots
    is_inside = not path.anchor and ".." not in path.parts
    return name == path.as_posix() and is_inside and path.parts[:1] != (EXERCISES,)


def in_edition(path: Path, language: str) -> Path:
    """An English file's counterpart in that language, or itself if it has none."""
    translated = path.parent / language / path.name
    return translated if translated.exists() else path


def course_files(language: str = "en") -> dict[str, Path]:
    """Each file of a student's copy, by its name there."""
    contents = read_contents()
    notebooks, data = course_folder("notebooks"), course_folder("data")
    names = [name for part in IN_NOTEBOOKS for name in contents[part]]
    files = {name: in_edition(notebooks / name, language) for name in names}
    files |= {f"data/{name}": data / name for name in contents["data"]}
    return {name: path for name, path in files.items() if path.is_file()}


def notes_on_contents(manual: Path | None = None) -> list[str]:
    """Tell an instructor where the folders and the list differ."""
    contents, notebooks = read_contents(), course_folder("notebooks")
    listed = {
        notebooks: [name for part in IN_NOTEBOOKS for name in contents[part]],
        course_folder("data"): contents["data"],
        **({manual: contents["manual"]} if manual else {}),
    }
    unlisted, missing = [], []
    for folder, names in listed.items():
        missing += [folder / name for name in names if not (folder / name).is_file()]
        known = {
            in_edition(folder / name, each) for each in LANGUAGES for name in names
        }
        unlisted += [path for path in _visible_files(folder) if path not in known]
    notes = []
    if unlisted:
        message = _(
            "These files were left out: {names}. To include a lesson or another file, "
            "add its name to {file}."
        )
        notes.append(message.format(names=_names(unlisted), file=notebooks / CONTENTS))
    if missing:
        message = _("{file} names files that do not exist: {names}.")
        notes.append(message.format(names=_names(missing), file=notebooks / CONTENTS))
    return notes


def _visible_files(folder: Path) -> list[Path]:
    """Without the course's own machinery, and what running a lesson leaves behind."""
    unseen = {CONTENTS, EXERCISES, "output", "__pycache__"}
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(p in unseen or p[0] == "." for p in path.relative_to(folder).parts)
    ]


def _names(paths: Iterable[Path]) -> str:
    root = course_folder("notebooks").parent
    names = [path.relative_to(root).as_posix() for path in paths]
    more = ["…"] if len(names) > MOST_NAMES_SHOWN else []
    return comma_list(names[:MOST_NAMES_SHOWN] + more)
