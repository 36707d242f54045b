"""The class's record: its secret, its students, and the file that each one got.

``class.json``, format 1, holds ``format_version``, ``secret`` (hexadecimal) and
``students``, a list of ``id``, ``name`` and the ``sha256`` of ``predictions/ID.txt``.
``parts`` is "A", or "AB" as it is when left out. ``rows``, which may be left out
too, has each student's row of the roster.
The files themselves are kept because another scikit-learn might not repeat them.
"""

import hashlib
import hmac
import json
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path

from helpers.translation import _

from ..storage.writing import write_whole
from .predictions import predictions_text
from .roster import Row, is_usable

RECORD = "class.json"
FORMAT_VERSION = 1
STAMP = "evalcourse_student"  # the id, in the metadata of a hand-out's notebook


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    sha256: str


@dataclass
class ClassRecord:
    folder: Path
    secret: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)
    students: dict[str, Student] = field(default_factory=dict)
    parts: str = "AB"
    rows: dict[str, Row] = field(default_factory=dict)

    @property
    def tag(self) -> str:
        """It tells this class from any other, and does not give the secret away."""
        return _digest(self.secret.encode())[:8]

    def save(self) -> None:
        stored = {
            "format_version": FORMAT_VERSION,
            "secret": self.secret,
            "parts": self.parts,
            "students": [asdict(student) for student in self.students.values()],
            "rows": self.rows,
        }
        text = json.dumps(stored, indent=1, ensure_ascii=False) + "\n"
        write_whole({self.folder / RECORD: text.encode()})
        (self.folder / RECORD).chmod(0o600)

    def add(self, student_id: str, name: str) -> None:
        content = self._make(student_id)
        write_whole({self._path(student_id): content})
        self.students[student_id] = Student(student_id, name, _digest(content))

    def predictions(self, student_id: str) -> Path:
        """The student's file as it was handed out. A lost one is made again."""
        path, wanted = self._path(student_id), self.students[student_id].sha256
        if not path.is_file() or _digest(path.read_bytes()) != wanted:
            content = self._make(student_id)
            if _digest(content) != wanted:
                raise ValueError(
                    _(
                        "{path} is missing or changed, and this computer cannot make "
                        "the same file again. Copy it from that student's hand-out."
                    ).format(path=path)
                )
            write_whole({path: content})
        return path

    def _path(self, student_id: str) -> Path:
        return self.folder / "predictions" / f"{student_id}.txt"

    def _make(self, student_id: str) -> bytes:
        mixed = hmac.digest(self.secret.encode(), student_id.encode(), "sha256")
        return predictions_text(int.from_bytes(mixed[:4])).encode()


def load_class(folder: Path) -> ClassRecord:
    path = folder / RECORD
    if not path.is_file():
        raise ValueError(
            _(
                "{folder} has no {record}, so it is not a class's folder. Give the "
                "folder that the command assign made."
            ).format(folder=folder, record=RECORD)
        )
    damaged = _("{path} is damaged. Restore it from your copy of the class's folder.")
    try:
        stored = json.loads(path.read_bytes())
        if stored["format_version"] == FORMAT_VERSION:
            students = {entry["id"]: Student(**entry) for entry in stored["students"]}
            if not (stored["secret"].isalnum() and all(map(is_usable, students))):
                raise ValueError
            parts = "A" if stored.get("parts") == "A" else "AB"
            rows = {who: dict(row) for who, row in stored.get("rows", {}).items()}
            return ClassRecord(folder, stored["secret"], students, parts, rows)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(damaged.format(path=path)) from None
    raise ValueError(
        _(
            "{path} has format {version}, which a newer evalcourse wrote. Update the "
            "course to use this class."
        ).format(path=path, version=stored["format_version"])
    )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
