"""``assign``: a folder and a zip for each student."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path

from helpers.translation import _, ngettext

from ..homework.rubric import PREDICTIONS
from ..storage.writing import write_whole
from ..text.punctuation import comma_list
from ..workspace.handouts import HANDOUT, as_handed_out
from .notebook import handout_path
from .record import RECORD, ClassRecord, load_class


def assign(roster: dict[str, str], folder: Path) -> list[str]:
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
    new = [student_id for student_id in roster if student_id not in record.students]
    absent = [student_id for student_id in record.students if student_id not in roster]
    _refuse_respelt(new, absent)
    for student_id, name in roster.items():
        if student_id not in record.students:
            record.add(student_id, name)
        elif name:
            record.students[student_id] = replace(
                record.students[student_id], name=name
            )
    record.save()  # before any hand-out, so that none exists without its record
    for student_id in roster:
        _write_missing(record, student_id, handouts)

    notes = [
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


def _refuse_respelt(new: list[str], absent: list[str]) -> None:
    """A roster that lost its leading zeros would give everybody a second file."""
    known = {old.lstrip("0").casefold(): old for old in absent}
    for student_id in new:
        if old := known.get(student_id.lstrip("0").casefold()):
            raise ValueError(
                _(
                    "The roster has the id {new}, and the class already has {old}. If "
                    "they are one student, write the id as {old}. If they are two, "
                    "list both."
                ).format(new=student_id, old=old)
            )


def _write_missing(record: ClassRecord, student_id: str, handouts: Path) -> None:
    files = {
        HANDOUT: as_handed_out(handout_path(), solution=False),
        PREDICTIONS: record.predictions(student_id).read_bytes(),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"{student_id}/{name}", content)
    wanted = {handouts / student_id / name: content for name, content in files.items()}
    wanted[handouts / f"{student_id}.zip"] = packed.getvalue()
    write_whole({path: data for path, data in wanted.items() if not path.exists()})
