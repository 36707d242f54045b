"""``assign``: a folder and a zip for each student."""

import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pandas as pd

from helpers.translation import _, ngettext

from ..homework.answer_sheet import BLANK_SHEET, SHEET, answer_key
from ..homework.rubric import PREDICTIONS, ROWS, rubric_table
from ..homework.truth import load_truth
from ..storage.locations import course_folder
from ..storage.spreadsheets import csv_bytes
from ..storage.writing import write_whole
from ..text.language import current_language
from ..text.punctuation import comma_list
from ..workspace import course_files
from ..workspace.handouts import (
    HANDOUT,
    Notebook,
    handed_out_notebook,
    notebook_bytes,
    source_of,
)
from .record import RECORD, STAMP, ClassRecord, load_class
from .roster import Roster, other_ids
from .starters import STARTER, part_a_notice, starter, without_links

BIOPSIES = "BreastCancer.csv"


def assign(roster: Roster, folder: Path, part: str | None = None) -> list[str]:
    """Add the roster's new students to a class, and return notes for the teacher."""
    handouts = folder / "handouts"
    if (folder / RECORD).exists():
        record = load_class(folder)
    elif handouts.exists():
        raise ValueError(
            _(
                "{folder} has hand-outs but no {record}. Restore that file, or choose "
                "another folder for a new class."
            ).format(folder=folder, record=RECORD)
        )
    else:
        record = ClassRecord(folder)
    if part and record.students and part != record.parts:
        message = _(
            "The class in {folder} was given both parts. For part A alone, choose "
            "another folder."
        )
        raise ValueError(message.format(folder=folder))
    record.parts = part or record.parts
    new = [who for who in roster.names if who not in record.students]
    absent = [who for who in record.students if who not in roster.names]
    _refuse_respelt(new, absent, roster, record)
    record.rows |= roster.rows
    for student_id, name in roster.names.items():
        if student_id not in record.students:
            record.add(student_id, name)
        elif name:
            record.students[student_id] = replace(
                record.students[student_id], name=name
            )
    record.save()  # before any hand-out, so that none exists without its record
    common = _common_files(record.parts)
    notebook = json.loads(common[HANDOUT])
    for student_id in roster.names:
        notebook["metadata"][STAMP] = student_id
        own = {PREDICTIONS: record.predictions(student_id).read_bytes()}
        own[HANDOUT] = notebook_bytes(notebook)
        _write_missing(common | own, student_id, handouts)
    write_whole({folder / "answer_key.csv": _answer_key(record)})

    notes = [
        *roster.notes,
        _(
            "Students added: {new}. Students in the class: {total}. Each has a folder "
            "and a zip in {handouts}."
        ).format(new=len(new), total=len(record.students), handouts=handouts),
        _(
            "Send each student only their own zip. Keep the rest of {folder} private, "
            "and keep a copy: marking needs it."
        ).format(folder=folder),
    ]
    if absent:
        message = ngettext(
            "{n} student is not in this roster, and stays in the class: {ids}.",
            "{n} students are not in this roster, and stay in the class: {ids}.",
            len(absent),
        )
        notes.append(message.format(n=len(absent), ids=comma_list(absent)))
    return notes


def _refuse_respelt(
    new: list[str], absent: list[str], roster: Roster, record: ClassRecord
) -> None:
    """Ids that lost their zeros, or come from another column, would be new students."""
    ids = [(who, who) for who in absent]
    ids += [pair for pair in other_ids(record.rows) if pair[0] in absent]
    known = {value.lstrip("0").casefold(): old for old, value in ids}
    for student_id, value in [*((who, who) for who in new), *other_ids(roster.rows)]:
        old = known.get(value.lstrip("0").casefold())
        # Two rosters may share a group's name, so one of the two values must be an id.
        if old and student_id in new and value in (student_id, old):
            raise ValueError(
                _(
                    "The roster has the id {new}, and the class already has {old}. If "
                    "they are one student, write the id as {old}. If they are two, "
                    "list both."
                ).format(new=student_id, old=old)
            )


def _common_files(parts: str) -> dict[str, bytes]:
    path = {**course_files(), **course_files(current_language())}[HANDOUT]
    notebook = handed_out_notebook(path, solution=False)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = without_links(source_of(cell)).splitlines(keepends=True)
    files = {SHEET: BLANK_SHEET.encode(), STARTER: starter(parts).encode()}
    if parts == "A":
        return files | {HANDOUT: _without_part_b(notebook)}
    biopsies = (course_folder("data") / BIOPSIES).read_bytes()
    return files | {HANDOUT: notebook_bytes(notebook), BIOPSIES: biopsies}


def _without_part_b(notebook: Notebook) -> bytes:
    part_b = {f"task-{task}" for row in ROWS if row.part == "B" for task in row.tasks}
    cells = []
    for cell in notebook["cells"]:
        source, tags = "".join(cell["source"]), cell["metadata"].get("tags", [])
        if "rubric" in tags:
            source = source.partition("\n\n|")[0] + "\n\n" + rubric_table("A")
        if part_b.isdisjoint(tags):
            source = source.replace("show_marks()", 'show_marks(part="A")')
            cells.append(cell | {"source": source})
    cells[0]["source"] += "\n\n" + part_a_notice()
    return notebook_bytes(notebook | {"cells": cells})


def _answer_key(record: ClassRecord) -> bytes:
    rows = [
        {"id": who, **answer_key(load_truth(record.predictions(who)))}
        for who in record.students
    ]
    return csv_bytes(pd.DataFrame(rows))


def _write_missing(files: dict[str, bytes], student_id: str, handouts: Path) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"{student_id}/{name}", content)
    wanted = {handouts / student_id / name: content for name, content in files.items()}
    wanted[handouts / f"{student_id}.zip"] = packed.getvalue()
    write_whole({path: data for path, data in wanted.items() if not path.exists()})
