"""Part A as a sheet of numbers, for students who work in another language.

The numbers become the observations that a notebook would have made, and are judged by
the same rules.
"""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from helpers.auc import auc_ci
from helpers.metrics import METRICS
from helpers.proportions import proportion_ci
from helpers.translation import N_, _

from ..exercises.comparing import decimals
from .estimates import Basis
from .judging import following, judge_all
from .rubric import STEPS, THRESHOLD
from .scores import REVERSED
from .truth import Truth
from .verdicts import Verdict, wrong

SHEET = "answers.csv"
COUNTS = ("tp", "fp", "fn", "tn")
WITHOUT_LIMITS = ("f1", "mcc")
PROPORTIONS = ("accuracy", "sensitivity", "specificity", "ppv")
ESTIMATES = (*PROPORTIONS, *WITHOUT_LIMITS, "auc")
SUFFIXES = ("", "_low", "_high")
NEAR = 0.005  # as far as rounding to two decimals can move an estimate
ITEMS = (
    *COUNTS,
    *(name + suffix for name in PROPORTIONS for suffix in SUFFIXES),
    *WITHOUT_LIMITS,
    *("auc" + suffix for suffix in SUFFIXES),
)
BLANK_SHEET = "".join(["item,value\n", *(f"{item},\n" for item in ITEMS)])
NO_SIGN_OF_FILE = wrong(
    "file_not_shown", N_("No number in the sheet shows that your file was read whole.")
)


def read_sheet(rows: Sequence[Sequence[str]]) -> dict[str, float] | None:
    """The items that are filled in, or None if this table is no answer sheet."""
    table = [
        [unicodedata.normalize("NFKC", x).strip().lower() for x in r] for r in rows
    ]
    header = next((row for row in table if {"item", "value"} <= set(row)), None)
    if header is None:
        return None
    values: dict[str, float] = {}
    column = header.index("value")
    for row in table[table.index(header) + 1 :]:
        item, text = row[header.index("item")], row[column]
        spilt = row[column + 1] if header[column + 1 : column + 2] == [""] else ""
        if text.lstrip("-").isdecimal() and spilt.isdecimal():
            text += f",{spilt}"  # a decimal comma, typed into a file of commas
        if text in ("", "na", "n/a", "nan", "#n/a") or row == header:
            continue
        if item not in ITEMS:
            continue  # the student's own rows, such as npv
        value = _number(item, text)
        if values.setdefault(item, value) != value:
            message = _("{item} is given twice, with different values.")
            raise ValueError(message.format(item=item))
    in_percent = [name for name in ESTIMATES if values.get(name, 0) > 1]
    scaled = {name + suffix for name in in_percent for suffix in SUFFIXES}
    return {item: x / 100 if item in scaled else x for item, x in values.items()}


def merge_sheets(sheets: Sequence[Mapping[str, float]]) -> dict[str, float] | None:
    """One sheet from copies that differ only in rounding or blanks, or else None."""
    merged: dict[str, float] = {}
    for item, value in (pair for sheet in sheets for pair in sheet.items()):
        rough, fine = sorted((merged.get(item, value), value), key=decimals)
        if abs(rough - fine) >= 10.0 ** -min(max(decimals(rough), 2), 6) - 1e-12:
            return None
        merged[item] = fine
    return merged


def _number(item: str, text: str) -> float:
    digits = text.removesuffix("%").replace(",", ".").replace("−", "-")
    try:
        value = float(digits) / (100 if text.endswith("%") else 1)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        message = _("The value of {item} is “{text}”, which is not a number.")
        raise ValueError(message.format(item=item, text=text[:40]))
    return value


def as_observations(values: Mapping[str, float], truth: Truth) -> dict[str, Any]:
    """What the notebook's checks would have seen in these numbers."""
    # One row too few is the first biopsy, taken for the header.
    shorter = Basis(truth.labels[1:], truth.scores[1:]).counts()
    first = int(tuple(map(values.get, COUNTS)) == shorter)
    labels, scores = truth.labels[first:].tolist(), truth.scores[first:].tolist()
    file = {"y_true": labels, "y_score": scores}
    common = {**file, "threshold": THRESHOLD, "level": None}

    def with_limits(name: str) -> list[float | None]:
        return [values.get(name + suffix) for suffix in SUFFIXES]

    counts = {name: values.get(name) for name in COUNTS}
    names = [name for name in (*PROPORTIONS, *WITHOUT_LIMITS) if name in values]
    metrics = {name: with_limits(name) for name in names}
    answers = {
        "counts": counts if values.keys() & counts else None,
        "metrics_a": {"answer": metrics, "is_sheet": True} if metrics else None,
        "auc_a": {"answer": with_limits("auc")} if "auc" in values else None,
    }
    results = {
        key: common | seen if seen else {"blank": True} for key, seen in answers.items()
    }
    return {"read": {"table": file}, "labels": file, **results}


def judge_sheet(values: Mapping[str, float], truth: Truth) -> dict[str, Verdict]:
    """Tasks 1 to 5. The first two leave no numbers, so the others speak for them."""
    judged = judge_all(as_observations(_made_exact(values, truth), truth), truth)
    verdicts = {key: judged[key] for key, step in STEPS.items() if step.task <= 5}
    counted = sum(values.get(name, 0) for name in COUNTS)
    shows_file = any(verdicts[key].credit for key in ("counts", "metrics_a", "auc_a"))
    if not shows_file and counted != len(truth.labels):
        unshown = Verdict(NO_SIGN_OF_FILE.outcome, NO_SIGN_OF_FILE.diagnosis)
        verdicts |= {"read": unshown, "labels": unshown}
    elif verdicts["counts"].code == REVERSED.code:  # task 2 chooses the positive class
        verdicts["labels"] = verdicts["counts"]
        verdicts["counts"] = following(STEPS["labels"].task, REVERSED)
    return verdicts


def _made_exact(values: Mapping[str, float], truth: Truth) -> Mapping[str, float]:
    """No check warns of digits that were cut off, or of a bootstrap's median."""
    key = answer_key(truth)
    if any(values.get(name) != key[name] for name in COUNTS):
        return values  # it may be a classmate's, whose estimates can be as near
    given = (name for name in ESTIMATES if name in values)
    near = {name: key[name] for name in given if abs(values[name] - key[name]) < NEAR}
    return {**values, **near}


def answer_key(truth: Truth) -> dict[str, float]:
    """Every item for one file, with Wilson's intervals and the default of `auc_ci`."""
    counts = Basis(truth.labels, truth.scores).counts()
    key: dict[str, float] = dict(zip(COUNTS, counts, strict=True))
    intervals = {"auc": auc_ci(truth.labels, truth.scores)}
    for name in PROPORTIONS:
        k, n = map(int, METRICS[name].fraction(*counts))
        intervals[name] = proportion_ci(k, n, method="wilson")
    for name, interval in intervals.items():
        parts = interval.estimate, interval.low, interval.high
        key |= {name + suffix: x for suffix, x in zip(SUFFIXES, parts, strict=True)}
    for name in WITHOUT_LIMITS:
        top, bottom = METRICS[name].fraction(*counts)
        key[name] = float(top / bottom)
    return {item: round(key[item], 6) for item in ITEMS}
