"""Marks that were given when `mark` still ran the notebooks.

Those notebooks have no records. Each keeps its marks until another is handed in.
``.marking/runs/ID.json`` has what its run observed. We add the ``marks`` that it was
given, and the ``fingerprint`` of the submission, when we first meet them.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..homework.judging import up_to
from ..homework.records import Record
from ..homework.rubric import ROWS, STEPS
from ..homework.truth import Truth
from ..storage.writing import write_whole
from .folder import MarksFolder
from .notes import note
from .results import Result, judge_work


def keep_earlier_marks(folder: MarksFolder) -> None:
    """Copy the automatic marks out of the ledger, before anything rewrites it."""
    for path in folder.run("*").parent.glob("*.json"):
        run = json.loads(path.read_bytes())
        if "marks" not in run:
            ledger = json.loads(folder.ledger.read_bytes())
            row = ledger["known"]["marks.csv"][-1].get(path.stem, {})
            changed = ledger["own"].get(path.stem, {})
            run["marks"] = {
                key: float(row[key])
                for key in (each.key for each in ROWS if not each.is_written)
                if row.get(key) and not changed.get(key)
            }
            _save(path, run)


def restore(result: Result, folder: MarksFolder, truths: Mapping[str, Truth]) -> bool:
    """Give a result its earlier marks, if nothing has been handed in since."""
    path = folder.run(result.student.id)
    if result.status not in ("not_run", "missing") or not path.exists():
        return False
    run = json.loads(path.read_bytes())
    if result.fingerprint and "fingerprint" not in run:
        _save(path, run := run | {"fingerprint": result.fingerprint})
    if not run["marks"] or result.fingerprint not in ("", run.get("fingerprint")):
        return False
    result.notes = [n for n in result.notes if n.code not in ("not_run", "missing")]
    judge_work(result, _records(run["values"]), truths)
    result.notes = [n for n in result.notes if n.code != "not_checked"]
    if any(result.marks[key] != mark for key, mark in run["marks"].items()):
        result.verdicts = {}  # today's rules would not explain these marks
    result.marks = {**result.marks, **run["marks"]}
    result.notes.append(note("earlier_marks"))
    return True


def _records(reports: list[Any]) -> dict[str, Record]:
    seen = {key: each for r in reports for key, each in r["observations"].items()}
    if "picture_b" in seen:
        seen["picture_b"]["part_a"] = {"answer": None, "digest_a": None}
        seen["picture_b"]["part_a"] |= seen.get("picture_a", {})
    return {key: Record(key, 0, up_to(key, seen)) for key in STEPS if key in seen}


def _save(path: Path, run: dict[str, Any]) -> None:
    write_whole({path: json.dumps(run).encode()})
