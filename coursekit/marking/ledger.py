"""What a marks folder remembers, so that no file has two writers.

``.marking/teacher.json``, format 2, holds the ``tag`` of the class, the ``entries``
last read from the teacher's sheet, the final ``totals`` last given, and the SHA-256 of
each table as it was ``written``.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path

from helpers.translation import _

from ..storage.writing import write_whole
from .folder import MarksFolder
from .record import ClassRecord
from .sheets import Entries

FORMAT_VERSION = 2


@dataclass
class Ledger:
    tag: str
    entries: Entries = field(default_factory=dict)
    totals: dict[str, float] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)

    def is_ours(self, path: Path) -> bool:
        """Whether replacing a file would lose nothing that somebody has typed."""
        return not path.exists() or self.written.get(path.name) == digest(
            path.read_bytes()
        )

    def save(self, folder: MarksFolder, tables: Mapping[Path, bytes]) -> None:
        """Write these tables and the ledger, or none of them."""
        written = self.written | {p.name: digest(each) for p, each in tables.items()}
        write_changed({**tables, folder.ledger: bytes(replace(self, written=written))})
        self.written = written

    def __bytes__(self) -> bytes:
        stored = {"format_version": FORMAT_VERSION, **asdict(self)}
        return json.dumps(stored, ensure_ascii=False).encode()


def load_ledger(folder: MarksFolder, record: ClassRecord) -> Ledger:
    if not folder.ledger.exists():
        return Ledger(record.tag)
    with suppress(
        json.JSONDecodeError, UnicodeError, LookupError, TypeError, AttributeError
    ):
        stored = json.loads(folder.ledger.read_bytes())
        if stored.pop("format_version") == FORMAT_VERSION:
            if stored["tag"] != record.tag:
                raise another_class(folder, record)
            return Ledger(**stored)
    raise damaged(folder.ledger)


def another_class(folder: MarksFolder, record: ClassRecord) -> ValueError:
    message = _(
        "{marks} holds the marks of another class than {folder}. Give --out a folder "
        "for this class alone."
    )
    return ValueError(message.format(marks=folder.path, folder=record.folder))


def damaged(path: Path) -> ValueError:
    message = _(
        "{path} is damaged, or a newer evalcourse wrote it. Restore it from a copy, or "
        "delete it and mark all the submissions again."
    )
    return ValueError(message.format(path=path))


def back_up(path: Path, folder: MarksFolder) -> None:
    """Keep one copy of each content that a file has had."""
    content = path.read_bytes()
    name = f"{digest(content)[:6]}-{path.name}"
    if not any(folder.backups.glob(f"*-{name}")):
        write_whole(
            {folder.backups / f"{datetime.now():%Y-%m-%d-%H%M}-{name}": content}
        )


def write_changed(contents: Mapping[Path, bytes | None]) -> None:
    """Leave alone the files that are right already: writing to disk is slow."""
    write_whole(
        {
            path: content
            for path, content in contents.items()
            if content != (path.read_bytes() if path.exists() else None)
        }
    )


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
