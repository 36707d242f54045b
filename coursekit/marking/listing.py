"""The files in a download, inside its zips as well. Nothing is unpacked to disk."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from .notes import Note, note

MEGABYTE = 2**20
ZIP_MEGABYTES, ZIP_FILES = 50, 1000  # for each student, as docs/marking.md states
IGNORED = re.compile(r"\..*|__MACOSX|__pycache__|backups|~\$.*|Thumbs\.db|desktop\.ini")
DEEPEST_ZIP = 3  # a platform's zip, a student's zip, and the hand-out inside that
READ_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError),
    *(RuntimeError, ValueError, KeyError, OverflowError),
)


@dataclass(frozen=True, slots=True)
class Entry:
    """A file: its path as the teacher sees it, and the way to its content."""

    parts: tuple[str, ...]
    path: Path
    members: tuple[str, ...] = ()
    size: int = 0
    problem: Note | None = None

    def __str__(self) -> str:
        return "/".join(self.parts) or self.path.name

    @property
    def suffix(self) -> str:
        """A browser or a platform may add its own ending to a notebook's."""
        name = re.sub(r"(?<=\.ipynb)( ?\(\d+\))?\.(json|txt)$", "", str(self).lower())
        return Path(name).suffix

    def refused(self, code: str) -> "Entry":
        limits = {"megabytes": ZIP_MEGABYTES, "count": ZIP_FILES}
        return replace(self, problem=note(code, file=str(self), **limits))

    def read(self) -> bytes:
        """The content, up to the size that was listed. Raises READ_ERRORS."""
        with self.open() as stream:
            return stream.read(self.size)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(self.path.open("rb"))
            for member in self.members:
                archive = stack.enter_context(zipfile.ZipFile(stream))
                with archive.open(member) as packed:
                    stream = io.BytesIO(packed.read(ZIP_MEGABYTES * MEGABYTE))
            yield stream


def list_files(
    download: Path, has_owner: Callable[[Entry], bool], leave_out: list[Path]
) -> Iterator[Entry]:
    """Every file under a folder or in a zip, or the reason why it is not read."""
    if download.is_file():
        yield from _in_zip(Entry((), download), None)
        return
    skipped = [path.resolve() for path in leave_out]
    for entry in _on_disk(download, (), skipped):
        if entry.problem or entry.suffix != ".zip":
            yield entry
        else:  # a zip in nobody's name is the whole class's, and may be large
            yield from _in_zip(entry, _Allowance() if has_owner(entry) else None)


def _on_disk(
    folder: Path, above: tuple[str, ...], skipped: list[Path]
) -> Iterator[Entry]:
    for path in sorted(folder.iterdir()):
        entry = Entry((*above, _decode(os.fsencode(path.name))), path)
        try:
            if IGNORED.fullmatch(path.name):
                continue
            # A link could lead to the class secret or to a classmate's work.
            if path.is_symlink() or not (path.is_dir() or path.is_file()):
                yield entry.refused("link")
            elif path.is_file():
                yield replace(entry, size=path.stat().st_size)
            elif path.resolve() not in skipped:
                yield from _on_disk(path, entry.parts, skipped)
        except OSError:
            yield entry.refused("cannot_open")


@dataclass
class _Allowance:
    """What is left for one student's zip and all the zips inside it."""

    size: int = ZIP_MEGABYTES * MEGABYTE
    files: int = ZIP_FILES


def _in_zip(entry: Entry, allowance: _Allowance | None) -> Iterator[Entry]:
    if allowance and entry.size > ZIP_MEGABYTES * MEGABYTE:
        yield entry.refused("too_large")
        return
    try:
        with entry.open() as stream, zipfile.ZipFile(stream) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
    except READ_ERRORS:
        members = []
    if allowance:
        allowance.size -= sum(member.file_size for member in members)
        allowance.files -= len(members)
    names = [_member_name(member) for member in members]
    if allowance and min(allowance.size, allowance.files) < 0:
        yield entry.refused("too_large")
    elif any(map(_leads_out, names)):
        yield entry.refused("unsafe_zip")
    elif not members or not all(map(_is_ordinary, members)):
        yield entry.refused("bad_zip")
    else:
        for member, name in zip(members, names, strict=True):
            parts = [part for part in name.split("/") if part not in {"", "."}]
            if not parts or any(map(IGNORED.fullmatch, parts)):
                continue
            way = (*entry.members, member.filename)
            inner = Entry((*entry.parts, *parts), entry.path, way, member.file_size)
            if inner.suffix == ".zip" and len(way) < DEEPEST_ZIP:
                yield from _in_zip(inner, allowance or _Allowance())
            else:
                yield inner


def _leads_out(name: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:", name)) or ".." in name.split("/")


def _is_ordinary(member: zipfile.ZipInfo) -> bool:
    """Python unpacks only these two methods a bounded piece at a time."""
    methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    return member.compress_type in methods and not member.flag_bits & 0x1


def _member_name(member: zipfile.ZipInfo) -> str:
    """Python takes a name with no UTF-8 flag for code page 437. Few of them are."""
    guessed = not member.flag_bits & 0x800
    try:
        raw = member.orig_filename.encode("cp437" if guessed else "utf-8")
    except UnicodeEncodeError:
        raw = member.orig_filename.encode()
    # Only after decoding: the second byte of a GBK character can be a backslash.
    return _decode(raw).replace("\\", "/")


def _decode(name: bytes) -> str:
    try:
        text = name.decode()
    except UnicodeDecodeError:
        text = name.decode("gb18030", errors="replace")
    return unicodedata.normalize("NFC", text)
