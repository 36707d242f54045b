"""The students in a roster, as a teacher or a learning platform saves it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from helpers.translation import _

from ..reading.source import read_sheets
from ..text.punctuation import comma_list

Row = dict[str, str]  # text by header

# In order of preference, since a platform's export may have several of them.
ID_HEADERS = (
    *("学号", "学生学号", "學號", "学号工号", "学籍号", "studentid", "studentnumber"),
    *("studentno", "sisuserid", "idnumber", "id", "学生编号", "考号", "userid"),
    *("username", "账号", "用户名", "编号", "emailaddress", "email", "identifier"),
)
NAME_HEADERS = ("姓名", "学生姓名", "name", "studentname", "fullname", "student")
GIVEN_NAME_HEADERS = ("firstname", "givenname", "名", "名字")
SURNAME_HEADERS = ("lastname", "surname", "familyname", "姓", "姓氏")
# A row with such a label is passed over. Any other odd row is asked about.
NO_STUDENT = {
    *("合计", "总计", "小计", "平均", "平均分", "total", "average"),
    *("pointspossible", "studenttest", "teststudent"),
}
TITLE_ROWS = 20
# An id names a folder, a zip and a page, on every system.
USABLE = re.compile(r"[^\W_](?:[\w.@-]{0,62}\w)?")
RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?|.*\.zip", re.IGNORECASE)
MADE_A_NUMBER = re.compile(r"\d([.,]\d+)?e\+\d+|\d+\.0+", re.IGNORECASE)


@dataclass
class Roster:
    names: dict[str, str]  # by id; empty where the roster has none
    rows: dict[str, Row] = field(default_factory=dict)  # by id
    notes: list[str] = field(default_factory=list)  # on what was not read


def is_usable(student_id: str) -> bool:
    return bool(USABLE.fullmatch(student_id)) and not RESERVED.fullmatch(student_id)


def read_roster(
    path: Path, id_column: str | None = None, sheet: str | None = None
) -> Roster:
    rows, id_header, notes = _chosen_sheet(path, id_column, sheet)
    roster = Roster({}, {}, notes)
    seen: dict[str, Row] = {}
    for row in rows:
        if _is_no_student(row, id_header):
            message = _("The row “{row}” is not a student, and was left out.")
            roster.notes.append(message.format(row=_shown(row)))
            continue
        student_id = unicodedata.normalize("NFKC", row[id_header])
        _check_id(student_id, row, id_header)
        if (first := seen.setdefault(student_id.casefold(), row)) is not row:
            raise ValueError(
                _(
                    "The id {id} is in the roster twice: in the row “{first}” and in "
                    "the row “{second}”. Give each student one row."
                ).format(id=student_id, first=_shown(first), second=_shown(row))
            )
        roster.names[student_id], roster.rows[student_id] = _name(row), row
    if not roster.names:
        raise ValueError(_("The roster {path} lists no students.").format(path=path))
    if id_column is None:
        _check_alike(roster.rows, id_header)
    return roster


def other_ids(rows: dict[str, Row]) -> Iterator[tuple[str, str]]:
    """Each student's id with each other value that tells them from the rest.

    Its column has no value twice, and is either full or has a usual header of ids.
    """
    names = (*NAME_HEADERS, *GIVEN_NAME_HEADERS, *SURNAME_HEADERS)
    for header in {header for row in rows.values() for header in row}:
        column = {who: row[header] for who, row in rows.items() if header in row}
        filled = {who: value for who, value in column.items() if value}
        is_usual = re.search(r"id$|user|login|mail|号|邮箱|用户", _key(header))
        is_distinct = len({value.casefold() for value in filled.values()}) == len(
            filled
        )
        if is_distinct and (is_usual or filled == column) and _key(header) not in names:
            # Serial numbers and marks are too short, and times are not one word.
            for who, value in filled.items():
                if re.fullmatch(r"\d{4,}|(?=.*[^\W\d])\S{3,}", value):
                    yield who, value


def _chosen_sheet(
    path: Path, id_column: str | None, sheet: str | None
) -> tuple[list[Row], str, list[str]]:
    """The students' rows, the header of their ids, and a note on any other sheets."""
    sheets = {name: rows for name, rows in read_sheets(path).items() if rows}
    if sheet is not None and sheet not in sheets:
        message = _("{path} has no sheet “{sheet}” with a table. It has: {sheets}.")
        shown = comma_list(sheets) or "-"
        raise ValueError(message.format(path=path, sheet=sheet, sheets=shown))
    tables = {
        name: table
        for name, rows in sheets.items()
        if sheet in (None, name) and (table := _table(rows, id_column))
    }
    if not tables:
        top = next(
            (rows[0] for name, rows in sheets.items() if sheet in (None, name)), []
        )
        raise ValueError(
            _(
                "The roster's column of ids was not found. Its first row is “{row}”. "
                "Give that column the header id or 学号, or name it with --id-column."
            ).format(row=", ".join(top))
        )
    ids = [
        {row[header] for row in rows if not _is_no_student(row, header)}
        for rows, header in tables.values()
    ]
    if not ids[0].issuperset(set().union(*ids) - {""}):
        raise ValueError(
            _(
                "These sheets of {path} list different students: {sheets}. Name one "
                "with --sheet, and repeat the command for each that is in the class."
            ).format(path=path, sheets=comma_list(tables))
        )
    name = next(iter(tables))
    message = _("Only the sheet “{sheet}” was read, and not these: {sheets}.")
    others = comma_list(other for other in sheets if other != name)
    return *tables[name], [message.format(sheet=name, sheets=others)] if others else []


def _table(
    cells: list[list[str]], id_column: str | None
) -> tuple[list[Row], str] | None:
    """The rows under the likeliest header of ids that has any, and that header."""
    wanted = ID_HEADERS if id_column is None else (_key(id_column),)
    top = [cell for row in cells[:TITLE_ROWS] for cell in row]
    found = [(list(_rows(cells, header)), header) for header in _matching(top, wanted)]
    for rows, header in found:
        if any(row[header] for row in rows):
            return rows, header
    if found:
        return found[0]
    with_digits = [bool(re.search(r"\d", cell)) for cell in cells[0]]
    if id_column is None and sum(with_digits) == 1 and len(with_digits) <= 2:
        # No header: a list of ids, perhaps with the names beside them.
        headers = ["id" if has_digits else "name" for has_digits in with_digits]
        return list(_rows([headers, *cells], "id")), "id"
    return None


def _rows(cells: list[list[str]], id_header: str) -> Iterator[Row]:
    """One for each student. A printed list repeats its header, across or below."""
    blocks: list[dict[str, int]] = []
    for line in cells:
        if _key(id_header) in map(_key, line):
            spelling = {_key(cell): cell for cell in [*line, id_header]}
            blocks = _blocks([spelling[_key(cell)] for cell in line], id_header)
            continue
        for block in blocks:
            row = {header: line[at] for header, at in block.items()}
            # A form has spare rows that hold only their serial number.
            if row[id_header] or not re.fullmatch(r"\d{0,3}", _shown(row)):
                yield row


def _blocks(headers: list[str], id_header: str) -> list[dict[str, int]]:
    """The place of each column, in each of the lists that stand side by side."""
    blocks: list[dict[str, int]] = [{} for _each in range(headers.count(id_header))]
    seen: Counter[str] = Counter()
    for at, header in enumerate(headers):
        repeat, block = divmod(seen[header], len(blocks))
        blocks[block][f"{header} ({repeat + 1})" if repeat else header] = at
        seen[header] += 1
    return blocks


def _name(row: Row) -> str:
    whole, given, surname = (
        next((row[header] for header in _matching([*row], wanted)), "")
        for wanted in (NAME_HEADERS, GIVEN_NAME_HEADERS, SURNAME_HEADERS)
    )
    if given and surname and re.fullmatch(r"[\u4e00-\u9fff]+", surname + given):
        return whole or surname + given
    return whole or f"{given} {surname}".strip()


def _is_no_student(row: Row, id_header: str) -> bool:
    cells = [_key(cell) for cell in row.values() if cell]
    return not NO_STUDENT.isdisjoint(cells[:1] if row[id_header] else cells)


def _check_id(student_id: str, row: Row, header: str) -> None:
    if not student_id:
        message = _(
            "The roster's row “{row}” has no id in the column {column}. Add it, delete "
            "the row, or name another column with --id-column."
        )
    elif MADE_A_NUMBER.fullmatch(student_id):
        message = _(
            "A spreadsheet has turned the id in the row “{row}” into the number {id}. "
            "Format the column as text, and enter the ids again."
        )
    elif not is_usable(student_id):
        message = _(
            "The id “{id}” in the row “{row}” cannot be the name of a folder. Use at "
            "most 64 letters and digits. The signs . _ - and @ may stand between them."
        )
    else:
        return
    raise ValueError(message.format(id=student_id, row=_shown(row), column=header))


def _check_alike(rows: dict[str, Row], header: str) -> None:
    """A word or two among numbers is more often a title or a sum than a student."""
    words = [who for who in rows if not (who.isascii() and re.search(r"\d", who))]
    if 0 < len(words) <= min(2, len(rows) - 2):
        raise ValueError(
            _(
                "Is the row “{row}” a student? Its id is unlike the others. If it is "
                'not, delete the row. If it is, add --id-column "{column}".'
            ).format(row=_shown(rows[words[0]]), column=header)
        )


def _shown(row: Row) -> str:
    return ", ".join(filter(None, row.values()))


def _key(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()


def _matching(cells: list[str], wanted: tuple[str, ...]) -> list[str]:
    """The cells that are these headers, best first, also as in "学号 (Student ID)"."""
    keys = {c: {_key(c), *map(_key, re.split(r"[(（/\n]", c))} for c in cells if c}
    return [cell for header in wanted for cell in keys if header in keys[cell]]
