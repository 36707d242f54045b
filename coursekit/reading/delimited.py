"""Split a text file into cells.

This uses the csv module. pandas would pad a short row without a word, which can move
values into the wrong column, and it cannot say which line a row came from.
"""

import codecs
import csv
import io
import re
from _csv import Reader
from collections.abc import Iterable
from itertools import chain, islice
from statistics import mode

from bs4 import UnicodeDammit

from helpers.translation import N_, _

from . import limits
from .cells import is_number, is_value
from .grid import Grid, NumberedRows
from .messages import refusal

# After a byte order mark, the first that fits the whole file. A table has too few
# words for a statistical guess, which misreads some files in UTF-8 and in GBK.
ENCODINGS = ["utf-8", "gb18030", "windows-1252"]
# The likelier a character is to occur inside a cell, the later it comes.
SEPARATORS = {
    "\t": N_("Read as {encoding} text, separated by tabs."),
    ";": N_("Read as {encoding} text, separated by semicolons."),
    "|": N_("Read as {encoding} text, separated by vertical bars."),
    ",": N_("Read as {encoding} text, separated by commas."),
    "，": N_("Read as {encoding} text, separated by full-width commas."),
    "；": N_("Read as {encoding} text, separated by full-width semicolons."),
    " ": N_("Read as {encoding} text, separated by spaces."),
}
_ANY_SEPARATOR = re.compile(r"[\s;|,，；]+")
_GAP = re.compile(r"[ \t]{2,}|\t")
_EXTRA_SPACE = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_QUOTED = re.compile(r'(?<![^\s;|,，；])"(?:[^"]++|"")*+"?')


def read_text(data: bytes, *, spaces: bool) -> Grid:
    """The cells of a text file. `spaces` is whether spaces can separate cells."""
    # The library takes a file with no text for one that it could not decode.
    is_empty = data in (b"", codecs.BOM_UTF8)
    decoded = UnicodeDammit(b"\n" if is_empty else data, user_encodings=ENCODINGS)
    text, encoding = decoded.unicode_markup, decoded.original_encoding
    belies_its_mark = decoded.detector.sniffed_encoding not in (None, encoding)
    is_damaged = decoded.contains_replacement_characters or belies_its_mark
    if text is None or is_damaged or "\0" in text:
        message = _(
            "The file is neither readable text nor an .xlsx workbook. If it is "
            "compressed, unpack it. Otherwise save the table again as 'CSV UTF-8'."
        )
        raise ValueError(message)
    # Some programs end a file with Ctrl+Z.
    text = text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    sample = _first_lines(text)
    separator = _find_separator(sample, [s for s in SEPARATORS if spaces or s != " "])
    note = _(SEPARATORS[separator])
    if spaces and separator in "\t " and (tabbed := _lined_up(text, sample, separator)):
        text, separator = tabbed, "\t"
        note = _("Read as {encoding} text, in columns lined up with tabs or spaces.")
    elif separator == " ":
        text = _EXTRA_SPACE.sub(" ", text).replace(" \n", "\n").rstrip(" ")
    limits.check_size(text.count("\n") + text.count(separator), limits.CELLS, "cells")
    grid = Grid(_rows(text.split("\n"), separator))
    grid.note(note, encoding=str(encoding).upper())
    return grid


def _first_lines(text: str) -> list[str]:
    """Up to 200 rows, without the quoted prose in which any separator may occur."""
    top = text[:200_000] + text[200_000:2_000_000].partition("\n")[0]
    top = _QUOTED.sub(lambda cell: cell[0] if is_value(cell[0][1:-1]) else "text", top)
    return list(islice(filter(str.strip, top.split("\n")), 200))


def _split(lines: Iterable[str], separator: str) -> Reader:
    # The csv module's limit is shared by the process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _count_values(row: list[str]) -> int:
    """Up to two, for a label and a score."""
    return len([*islice(filter(is_value, row[: limits.COLUMNS]), 2)])


def _find_separator(lines: list[str], possible: list[str]) -> str:
    """The first that fits a header to most rows, or else uncovers the most values."""
    rows = {s: [row for row in _split(lines, s) if len(row) > 1] for s in possible}
    # Not a space, which would make a header of any title with that many words.
    for separator in (s for s in possible if rows[s] and s != " "):
        width = mode(map(len, rows[separator]))
        even = [row for row in rows[separator] if len(row) == width]
        words = _ANY_SEPARATOR.split(" ".join(even[0]))
        if 2 * len(even) > len(lines) and not any(map(is_number, words)):
            return separator
    values = {s: sum(map(_count_values, rows[s])) for s in possible}
    likely = [s for s in possible if values[s] >= 0.75 * max(values.values())]
    return likely[0] if values[likely[0]] else max(likely, key=lambda s: len(rows[s]))


def _lined_up(text: str, sample: list[str], separator: str) -> str | None:
    """The text with one tab between cells, if only its layout shows the columns."""
    cut_at = "\t" if separator == "\t" else None
    if len({len(line.rstrip().split(cut_at)) for line in sample}) < 2:
        return None
    gaps = {len(_GAP.findall(line.strip())) for line in sample}
    if len(gaps) == 1 and gaps != {0}:
        return "\n".join(_GAP.sub("\t", line.strip()) for line in text.split("\n"))
    return _fixed_width(text) if separator == " " and '"' not in text else None


def _fixed_width(text: str) -> str | None:
    """Weka's columns, in which an empty cell is only a wider gap under the header."""
    import pandas as pd  # slow, and rosters and marks never need it

    title, blank, block = text.rstrip().rpartition("\n\n")
    words = [line.split() for line in block.split("\n", 1000)[:1000]]
    if len(set(map(len, words))) < 2 or len(block) > 200 * block.count("\n"):
        return None
    table = pd.read_fwf(
        io.StringIO(block), header=None, dtype=str, na_filter=False, infer_nrows=1000
    )
    tabbed = "\n".join(map("\t".join, table.to_numpy()))
    # Each cell must be one whole word, and each column must have a name.
    is_whole = " " not in tabbed and tabbed.split() == block.split()
    return title + blank + tabbed if is_whole and all(table.iloc[0]) else None


def _rows(lines: list[str], separator: str) -> NumberedRows:
    limits.check_size(max(map(len, lines)), limits.LINE_CHARACTERS, "line")
    # The extra line comes out as an empty row, unless a quotation mark is still open.
    reader = _split((line + "\n" for line in chain(lines, [""])), separator)
    start = 0
    try:
        for row in reader:
            end = reader.line_num
            if end > start + 1 and (
                end > len(lines) or _hides_rows(row, lines[start:end], separator)
            ):
                raise csv.Error
            yield start + 1, row
            start = end
    except csv.Error:
        message = _(
            'A quotation mark (") opens on line {line} and takes the next rows into '
            "one cell. Close it or delete it."
        )
        raise refusal(message, line=start + 1) from None


def _hides_rows(row: list[str], lines: list[str], separator: str) -> bool:
    """Whether two stray quotation marks have joined lines that are each a whole row."""
    split = [line.split(separator) for line in lines if line.strip()]
    wide = (cells for cells in split if len(cells) >= len(row))
    whole = sum(_count_values(cells) >= _count_values(row) for cells in wide)
    return whole > max(1, len(split) / 2)
