"""What a check observed, as it is kept in the notebook.

A record lies in the metadata of the check's output, under ``evalcourse``. Editors save
that and do not show it. Version 1 has ``version``, ``step``, ``time`` (in seconds) and
``data``, which is the other fields of `Record` as JSON, in zlib and then in Base64.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .plain import Seen
from .rubric import STEPS

KEY, VERSION = "evalcourse", 1
LARGEST_OBSERVATION = 2**20  # bytes of JSON; an honest one has under a tenth of this
LARGEST_RECORD = 8 * LARGEST_OBSERVATION


class DamagedRecordError(ValueError):
    """A record cannot be read: it is spoilt, too large, or of a later version."""


@dataclass(frozen=True)
class Record:
    """One run of a check.

    ``observations`` also has the earlier steps of the same part, as they were then. So
    the record gets the verdict that the student saw, whatever was run afterwards.
    """

    step: str
    time: float
    observations: dict[str, Seen]
    cells_run: list[str] = field(default_factory=list)  # digests, the check's own last
    picture: str = ""  # a small copy of the saved picture: PNG in Base64

    @property
    def is_attempted(self) -> bool:
        return not self.observations[self.step].get("blank")

    def stored(self) -> dict[str, Any]:
        """The metadata of the check's output."""
        fields = dict(vars(self))
        head = {name: fields.pop(name) for name in ("step", "time")}
        packed = zlib.compress(json.dumps(fields, separators=(",", ":")).encode(), 9)
        data = base64.b64encode(packed).decode()
        return {KEY: {"version": VERSION, **head, "data": data}}


def up_to(key: str, observations: Mapping[str, Seen]) -> dict[str, Seen]:
    """The observations of a step and of the earlier steps in its part."""
    keys = [other for other in STEPS if STEPS[other].part == STEPS[key].part]
    wanted = keys[: keys.index(key) + 1]
    return {other: observations[other] for other in wanted if other in observations}


def with_implied(records: Mapping[str, Record]) -> dict[str, Record]:
    """A step with no record of its own takes what the latest other record has of it."""
    implied = {
        key: Record(key, record.time, up_to(key, record.observations))
        for record in sorted(records.values(), key=lambda record: record.time)
        for key in record.observations.keys() & STEPS.keys()
    }
    return {**implied, **records}


def step_and_time(stored: Any) -> tuple[str, float]:
    """Which check made a stored record, and when, without unpacking it."""
    match stored:
        case {"version": version, "step": str(step), "time": float(time) | int(time)}:
            if version == VERSION and step in STEPS:
                return step, time
    raise DamagedRecordError


def read_record(stored: Any) -> Record:
    """The record that `Record.stored` put under `KEY`."""
    step, time = step_and_time(stored)
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.b64decode(stored["data"]), LARGEST_RECORD)
        record = Record(step, time, **json.loads(text))
        is_sound = (
            unpacker.eof
            and step in record.observations
            and all(isinstance(seen, dict) for seen in record.observations.values())
            and isinstance(record.cells_run, list)
        )
    except (
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
        zlib.error,
    ) as error:
        raise DamagedRecordError from error
    if not is_sound:
        raise DamagedRecordError
    return record
