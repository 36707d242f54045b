"""Read, update and compile the gettext catalogues."""

import difflib
import io
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from .sources import CATALOGUES

COMPILED = CATALOGUES / "LC_MESSAGES" / "messages.mo"
HEADER = "# A model made this translation, and no Chinese teacher has reviewed it."
# A fixed date, so that an update which changes no message makes no diff.
DATE = datetime(2026, 1, 1, tzinfo=UTC)


def read_catalogue(path: Path) -> Catalog:
    if not path.exists():
        return Catalog(locale="zh")
    with path.open("rb") as stream:
        return read_po(stream, locale="zh", abort_invalid=True)


def english(message: Message) -> str:
    return message.id if isinstance(message.id, str) else message.id[-1]


def chinese(message: Message) -> str:
    """Chinese has one form for every number."""
    text = message.string or ""
    return text if isinstance(text, str) else text[0]


def is_translated(message: Message) -> bool:
    return bool(chinese(message)) and not message.fuzzy


def filled_in(wanted: dict[Path, Catalog]) -> dict[Path, Catalog]:
    """Give each wanted message the translation that is stored for it.

    A message whose English was edited gets the old translation, marked fuzzy. The old
    entry is kept as obsolete until then, so that the edit can be shown.
    """
    stored = {
        path: _entries(read_catalogue(path)) for path in CATALOGUES.glob("*/*.po")
    }
    for path, catalog in wanted.items():
        # A message may have moved from another package, or with its exercise.
        related = [p for p in stored if _is_compiled(p) and _is_compiled(path)]
        known = {
            (each.context, each.id): each
            for source in [*related, path]
            for each in stored.get(source, [])
            if chinese(each)
        }
        left_over = [
            each
            for each in stored.get(path, [])
            if is_translated(each) and not catalog.get(each.id, each.context)
        ]
        for message in _entries(catalog):
            if same := known.get((message.context, message.id)):
                _copy_translation(same, message, fuzzy=same.fuzzy)
            if not is_translated(message) and (old := forerunner(message, left_over)):
                catalog.obsolete[(english(old), old.context or "")] = old
                if not chinese(message):
                    _copy_translation(old, message, fuzzy=True)
    return wanted


def forerunner(message: Message, candidates: Iterable[Message]) -> Message | None:
    """The entry from which this message was probably edited."""
    same_cell = {english(c): c for c in candidates if c.context == message.context}
    cutoff = 0 if message.context else 0.6
    close = difflib.get_close_matches(english(message), same_cell, 1, cutoff)
    return same_cell[close[0]] if close else None


def disagreements(catalogues: dict[Path, Catalog]) -> Iterator[str]:
    """A sentence that several catalogues hold can be shown in only one translation."""
    first: dict[tuple[str | None, str], tuple[Path, str]] = {}
    for path in filter(_is_compiled, catalogues):
        for message in catalogues[path]:
            if message.id and is_translated(message):
                key, text = (message.context, english(message)), chinese(message)
                other, other_text = first.setdefault(key, (path, text))
                if text != other_text:
                    yield f"{path} and {other} must agree on: {english(message)}"


def _is_compiled(path: Path) -> bool:
    return path.parent.name in {"code", "exercises"}


def _entries(catalog: Catalog) -> list[Message]:
    return [each for each in [*catalog.obsolete.values(), *catalog] if each.id]


def _copy_translation(source: Message, target: Message, *, fuzzy: bool) -> None:
    target.string = (chinese(source),) if target.pluralizable else chinese(source)
    target.flags = {"fuzzy"} if fuzzy else set()


def po_bytes(catalog: Catalog) -> bytes:
    stream = io.BytesIO()
    for message in catalog:
        message.flags &= {"fuzzy"}  # Babel takes "95% of" for a format
    write_po(stream, _with_header(catalog), width=0, include_lineno=False)
    return stream.getvalue()


def mo_bytes(catalogues: dict[Path, Catalog]) -> bytes:
    """Code and exercise messages, in the form that the standard library loads."""
    joined, stream = (
        Catalog(locale="zh", project="evalcourse", fuzzy=False),
        io.BytesIO(),
    )
    for path, catalog in catalogues.items():
        for message in catalog:
            if _is_compiled(path) and message.id and is_translated(message):
                joined[message.id] = message
    write_mo(stream, _with_header(joined))
    return stream.getvalue()


def _with_header(catalog: Catalog) -> Catalog:
    catalog.header_comment = HEADER
    catalog.creation_date = catalog.revision_date = DATE
    catalog.version, catalog.last_translator = "", "a model"
    catalog.msgid_bugs_address, catalog.language_team = "", "Chinese"
    return catalog
