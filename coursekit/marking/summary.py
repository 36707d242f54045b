"""What ``mark`` tells the teacher when it has finished."""

from collections.abc import Container, Iterator

from helpers.translation import _, ngettext

from ..text import punctuation
from .folder import MarksFolder
from .ledger import Ledger
from .notes import Note
from .pages import STATUSES
from .sheets import Entries, mark_text
from .totals import Line


def changes(
    lines: list[Line], entries: Entries, ledger: Ledger, folder: MarksFolder
) -> Iterator[str]:
    """What differs from the last marking, whose totals may have been sent out."""
    totals = []
    for line in lines:
        who = line.result.student.id
        if who in ledger.totals and ledger.totals[who] != line.total:
            now = mark_text(line.final_total) or "?"
            totals.append(f"{who} ({mark_text(ledger.totals[who])} → {now})")
    if totals:
        message = _("These totals have changed since the last marking: {totals}.")
        yield message.format(totals=punctuation.comma_list(totals))
    if emptied := [
        who
        for who, row in ledger.entries.items()
        if row.keys() - entries.get(who, {}).keys() - {"version"}
    ]:
        yield _(
            "Some of your entries for these students are gone from {path}: {ids}. If "
            "it is an older copy, take the latest one from {backups}."
        ).format(path=folder.sheet, ids=_listed(emptied), backups=folder.backups)


def summary(
    lines: list[Line],
    downloaded: Container[str],
    strays: list[Note],
    strangers: list[str],
    folder: MarksFolder,
) -> Iterator[str]:
    by_id = {line.result.student.id: line for line in lines}
    for status, label in STATUSES.items():
        if ids := [who for who in by_id if by_id[who].result.status == status]:
            listed = "" if status == "marked" else punctuation.mark(": ") + _listed(ids)
            yield f"{len(ids):>5} {_(label)}{listed}"
    absent = (who for who in by_id if who not in downloaded)
    if ids := [who for who in absent if by_id[who].result.status != "missing"]:
        message = _(
            "These students are not in this download, and keep their results: {ids}."
        )
        yield message.format(ids=_listed(ids))
    if strays:
        yield _("Some files are nobody's. The teacher's page lists them.")
    if strangers:
        message = _("These rows of {path} are no student's, and do not count: {ids}.")
        yield message.format(path=folder.sheet, ids=_listed(strangers))
    for who, line in by_id.items():
        for remark in line.notes:
            if remark.code in ("new_version", "no_row", "unused_mark"):
                yield f"{who}{punctuation.mark(': ')}{remark}"
    if waiting := sum(line.awaits_teacher for line in lines):
        message = ngettext(
            "{n} student's work needs your marks. Enter them in {path}, and "
            "run this command again.",
            "{n} students' work needs your marks. Enter them in {path}, and "
            "run this command again.",
            waiting,
        )
        yield message.format(n=waiting, path=folder.sheet)
    yield _(
        "The totals are in {table}, and the final ones are beside the roster in "
        "{gradebook}."
    ).format(table=folder.table, gradebook=folder.gradebooks[1])
    yield _("Open the teacher's page: {path}").format(path=folder.teacher_page)


def _listed(ids: list[str]) -> str:
    return punctuation.comma_list(ids[:10] + (["…"] if ids[10:] else []))
