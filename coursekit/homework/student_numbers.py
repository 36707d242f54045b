"""A student's own numbers, for the teacher: what they are, and whose file they fit."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..exercises.comparing import agree
from .estimates import Basis, metric_rows
from .plain import Seen, column, numbers, same
from .rubric import STEPS
from .truth import Truth


def worked_on(observations: Mapping[str, Seen], truth: Truth) -> bool:
    """Whether part A shows the scores of this file, or both its counts and its AUC."""
    read, labels, counts, auc = (
        observations.get(key, {}) for key in ("read", "labels", "counts", "auc_a")
    )
    table = read.get("table")
    columns = [labels.get("y_score"), *(table.values() if type(table) is dict else ())]
    if any(same(values, truth.scores) for values in columns):
        return True
    basis = Basis(truth.labels, truth.scores)
    given = [counts.get(name) for name in STEPS["counts"].answer_roles]
    estimate = _triple(auc.get("answer"))[0]
    return same(given, basis.counts()) and agree(estimate, basis.auc(), 0.0005)


def main_results(observations: Mapping[str, Seen]) -> dict[str, dict[str, Any]]:
    """The sizes and the chief intervals of each part, to read beside the answers."""
    summary: dict[str, dict[str, Any]] = {"A": {}, "B": {}}
    for part, source in ("A", "labels"), ("B", "test_scores"):
        keys = source, f"metrics_{part.lower()}", f"auc_{part.lower()}"
        scored, metrics, auc = (observations.get(key, {}) for key in keys)
        if (labels := column(scored.get("y_true"))) is not None:
            summary[part] |= {"n": len(labels), "positives": int((labels == 1).sum())}
        rows = metric_rows(metrics.get("answer")) | {"auc": auc.get("answer")}
        for name in "auc", "sensitivity", "specificity":
            if (triple := _triple(rows.get(name)))[0] is not None:
                summary[part][name] = triple
    return summary


def _triple(values: Any) -> list[float | None]:
    """An estimate and its limits, with None for any that is missing."""
    array = numbers(values)
    given = [] if array is None or array.size > 3 else array.ravel().tolist()
    return [x if np.isfinite(x) else None for x in [*given, *[np.nan] * 3][:3]]
