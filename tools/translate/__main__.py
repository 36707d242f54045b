"""Update the Chinese catalogues and pages, and list what must be translated again."""

import argparse
import contextlib
import difflib
import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
from babel.messages import Catalog
from nbformat import NotebookNode

from coursekit.storage.writing import write_whole

from ..messages import ROOT
from .catalogues import (
    COMPILED,
    chinese,
    disagreements,
    english,
    filled_in,
    forerunner,
    is_translated,
    mo_bytes,
    po_bytes,
)
from .editions import EDITION, UntranslatedError, chinese_lesson, chinese_page
from .faults import code_faults, text_faults
from .sources import PAGES, english_messages, lessons


def work_left(catalog: Catalog) -> Iterator[str]:
    """What to do about each entry that is missing, out of date or faulty."""
    for message in catalog:
        if not message.id:
            continue
        text, place = (
            english(message),
            f"[{message.context}] " if message.context else "",
        )
        if is_translated(message):
            is_code = (message.context or "").startswith("code ")
            for fault in (code_faults if is_code else text_faults)(
                text, chinese(message)
            ):
                yield f"{place}{fault}\n    in: {text[:70]!r}"
        elif old := forerunner(message, catalog.obsolete.values()):
            edit = word_diff(english(old), text)
            yield f'{place}Translate again, then delete "#, fuzzy":\n    {edit}'
        else:
            yield f"{place}Translate:\n    {text}"


def word_diff(old: str, new: str) -> str:
    """The new text, with [-removed-] and {+added+} words marked."""
    a, b, parts = old.split(), new.split(), []
    matcher = difflib.SequenceMatcher(None, a, b, autojunk=False)
    for action, a_start, a_end, b_start, b_end in matcher.get_opcodes():
        removed, added = " ".join(a[a_start:a_end]), " ".join(b[b_start:b_end])
        if action == "equal":
            parts.append(added)
        else:
            parts += [f"[-{removed}-]"] * bool(removed) + [f"{{+{added}+}}"] * bool(
                added
            )
    return " ".join(parts)


def written_part(notebook: NotebookNode) -> list[object]:
    return [(c.id, c.cell_type, c.source, c.metadata) for c in notebook.cells]


def is_stale(lesson: Path) -> bool:
    made = EDITION / lesson.name
    stored = written_part(nbformat.read(made, as_version=4)) if made.exists() else None
    return stored != written_part(chinese_lesson(lesson))


def main() -> None:
    argparse.ArgumentParser(
        "python -m tools.translate", description=__doc__
    ).parse_args()
    catalogues = filled_in(english_messages())
    write_whole({path: po_bytes(catalog) for path, catalog in catalogues.items()})
    write_whole({COMPILED: mo_bytes(catalogues)})
    left = [
        f"{path.relative_to(ROOT)}: {task}"
        for path, catalog in catalogues.items()
        for task in work_left(catalog)
    ]
    left += disagreements(catalogues)
    for page, made in PAGES.items():
        with contextlib.suppress(UntranslatedError):
            write_whole({made: chinese_page(page).encode()})
    python = Path(sys.executable)
    python = python.relative_to(ROOT) if python.is_relative_to(ROOT) else python
    for lesson in lessons():
        with contextlib.suppress(UntranslatedError):
            if is_stale(lesson):
                left.append(
                    f"Run: {python} -m tools.refresh notebooks/zh/{lesson.name}"
                )
    print(*left or ["The Chinese edition is up to date."], sep="\n")
    sys.exit(bool(left))


if __name__ == "__main__":
    main()
