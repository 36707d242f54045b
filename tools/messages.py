"""Gather the messages of the code and the exercises into a gettext template."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import write_po

from coursekit.exercises.exercise import Exercise
from coursekit.exercises.feedback import COMMENT
from coursekit.exercises.registry import exercise_files, find, names_in

ROOT = Path(__file__).resolve().parent.parent
METHODS = {
    ".py": "python",
    **dict.fromkeys([".html", ".Rmd"], "jinja2.ext:babel_extract"),
}
# Without `silent`, a template that does not parse would just lose its messages.
OPTIONS = {"trimmed": "true", "silent": "false"}


def sources() -> Iterator[Path]:
    """Every file that shows text to users."""
    yield ROOT / "course.py"
    yield from [ROOT / "tools/build_site.py", *sorted(ROOT.glob("tools/site/*.py"))]
    for package in ("helpers", "coursekit"):
        yield from sorted(p for p in (ROOT / package).rglob("*") if p.suffix in METHODS)


def code_messages() -> Catalog:
    catalog = Catalog(project="evalcourse", charset="utf-8")
    for path in sources():
        _add_marked(catalog, path)
    return catalog


def exercise_messages() -> dict[str, Catalog]:
    """The messages of each lesson's exercises, by the stem of their files."""
    catalogs: dict[str, Catalog] = {}
    for path in exercise_files():
        catalog = catalogs.setdefault(path.stem, Catalog(charset="utf-8"))
        for name in names_in(path):
            for text in _texts(find(name)):
                catalog.add(text, auto_comments=[name])
        if path.suffix == ".py":
            _add_marked(catalog, path)
    return catalogs


def _add_marked(catalog: Catalog, path: Path) -> None:
    found = extract_from_file(
        METHODS[path.suffix], path, DEFAULT_KEYWORDS, ["Translators:"], OPTIONS
    )
    place = (path.relative_to(ROOT).as_posix(), 0)
    for _line, message, comments, context in found:
        catalog.add(message, locations=[place], auto_comments=comments, context=context)


def _texts(exercise: Exercise) -> Iterator[str]:
    yield from [exercise.explanation, *exercise.hints, *exercise.parts]
    for mistake in exercise.mistakes:
        yield from mistake.diagnosis.templates
    yield from COMMENT.findall(exercise.code)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("template", type=Path, help="the .pot file to write")
    path, catalog = parser.parse_args().template, code_messages()
    for lesson in exercise_messages().values():
        for message in lesson:
            if message.id:
                catalog[message.id] = message
    with path.open("wb") as stream:
        write_po(stream, catalog, include_lineno=False)
    print(f"{path} holds {len(catalog)} messages.")


if __name__ == "__main__":
    main()
