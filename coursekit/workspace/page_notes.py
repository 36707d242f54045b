"""Rewrite the start page, and keep each line that the student wrote on it."""

import codecs
import re
from pathlib import Path

from ..storage.writing import write_whole
from .handouts import file_digest

# It has a digest of each line that is ours. A page without it is the student's own.
MARK = re.compile(rb"<!-- evalcourse((?: \w+)*) -->")
# Pages of record version 2 have no digests. These are their sentences and their rows.
RELEASED_SENTENCES = (
    b"28e0dd23 2a0aec38 b0fc457c b8ec4855 17084457 317721bc 978df16b 55a737b9 "
    b"cfb7b597 3c746060 5a7fd88b 42b973bd 46eb4796 51fc5dde d7cf9732"
)
RELEASED_ROW = re.compile(
    r"\| \[.*\.ipynb\) \| \d+ / \d+ \| (✓|[a-z\d, -]+) \||> .*\[(\w+\.ipynb)\]\(\2\).*"
)


def write_keeping_notes(page: Path, text: str) -> None:
    lines = text.encode().splitlines()
    digests = b" ".join(_digest(line) for line in lines if line)
    content = b"\n".join([b"<!-- evalcourse %s -->" % digests, b"", *lines, b""])
    if not page.exists():
        write_whole({page: content})
    elif mark := MARK.search(present := page.read_bytes()):
        if notes := _notes(present, mark):
            content += b"\n%s\n" % notes
        if content != present:
            write_whole({page: content})


def _notes(page: bytes, mark: re.Match[bytes]) -> bytes:
    is_released = not mark[1]
    ours = [_digest(mark[0]), *(mark[1] or RELEASED_SENTENCES).split()]
    passages: list[list[bytes]] = [[]]
    for line in page.removeprefix(codecs.BOM_UTF8).splitlines():
        if _digest(line) in ours:
            ours.remove(_digest(line))  # a second one is in a table of their own
            passages.append([])
        elif not (
            is_released and RELEASED_ROW.fullmatch(line.decode(errors="replace"))
        ):
            passages[-1].append(line)
    texts = (b"\n".join(lines).strip(b"\n") for lines in passages)
    return b"\n\n".join(text for text in texts if text.strip())


def _digest(line: bytes) -> bytes:
    return file_digest(line.strip())[:8].encode()
