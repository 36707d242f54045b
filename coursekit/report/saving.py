"""Put a report's files in a folder, replacing only what an earlier report wrote.

A hidden record holds a checksum of each file, which is how they are known again.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from helpers.translation import _

from ..storage.writing import write_whole

PAGE, METRICS, RECORD = "report.html", "metrics.json", ".evalcourse-report"
# A stored page may hold the record itself. Nothing can show whether such a page was
# edited, so it is kept under another name.
RECORD_IN_PAGE = re.compile(rb'<meta name="evalcourse-files" content="([^"]*)">')
KEPT_PAGE = "earlier_report.html"


def _entry(name: str, content: bytes) -> str:
    # Git may change a text file's line ends, and it is still the same file.
    digest = hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
    return f"{name}:{digest[:16]}"


def check_folder(folder: Path, input_file: Path | None, names: Iterable[str]) -> None:
    """Refuse a folder in which these names are taken by a folder or by the input."""
    if folder.exists() and not folder.is_dir():
        template = _("{path} is a file. Name a folder for the report.")
        raise ValueError(template.format(path=folder))
    for target in (folder / name for name in names):
        if target.is_dir():
            raise ValueError(
                _(
                    "{path} is a folder, and the report needs that name for a file. "
                    "Save the report somewhere else."
                ).format(path=target)
            )
        if _is_same_file(target, input_file):
            raise ValueError(
                _(
                    "The report would overwrite its own input, {path}. Save it in "
                    "another folder, or rename the input."
                ).format(path=target)
            )


def _is_same_file(path: Path, other: Path | None) -> bool:
    # Not by name: links and case-blind file systems give one file several.
    with suppress(FileNotFoundError, NotADirectoryError):
        return other is not None and path.samefile(other)
    return False


def save_files(
    folder: Path, files: Mapping[str, bytes], input_file: Path | None
) -> None:
    """Write all of the files and remove the earlier report's others, or do nothing."""
    record = "".join(f"{_entry(name, data)}\n" for name, data in files.items())
    files = {**files, RECORD: record.encode()}
    try:
        check_folder(folder, input_file, files)
        earlier = _unchanged(folder, _content(folder / RECORD)) | {RECORD}
        if found := RECORD_IN_PAGE.search(page := _content(folder / PAGE)):
            earlier |= _unchanged(folder, found[1]) | {PAGE}
            files[KEPT_PAGE] = page
        foreign = [
            name
            for name, content in files.items()
            if os.path.lexists(folder / name)
            and name not in earlier
            and _content(folder / name) != content
        ]
        if foreign:
            raise ValueError(
                _(
                    "The report would replace files in {folder} that no report wrote, "
                    "or that were changed since: {names}. Nothing was saved. Move "
                    "those files away, or choose another folder."
                ).format(folder=folder, names=", ".join(foreign))
            )
        outdated = [folder / name for name in sorted(earlier - set(files))]
        removed = dict.fromkeys(p for p in outdated if not _is_same_file(p, input_file))
        write_whole(removed | {folder / name: data for name, data in files.items()})
    except OSError as error:
        raise OSError(
            _(
                "Could not save the report in {folder}: {reason}. Nothing was changed. "
                "Close any report file that is open in another program, or choose "
                "another folder."
            ).format(folder=folder, reason=error.strerror or error)
        ) from error


def _unchanged(folder: Path, record: bytes) -> set[str]:
    """The names of the files in the folder that are as the record describes them."""
    entries = record.decode(errors="replace").split()
    listed = {entry.partition(":")[0] for entry in entries}
    # From the folder's own listing, so that a record can name no other place.
    present = (path for path in folder.glob("*") if path.name in listed)
    return {p.name for p in present if _entry(p.name, _content(p)) in entries}


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""
