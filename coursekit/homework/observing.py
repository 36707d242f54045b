"""Turn a student's variables into plain JSON values, inside their kernel.

Nothing here decides whether an answer is right: that is for ``judging``.
"""

import contextlib
import io
import json
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from ..exercises.comparing import is_blank
from ..exercises.diagnosis import NotAttemptedError
from .observing_models import observe_model, observe_test_scores
from .observing_pictures import observe_picture
from .plain import MOST_COLUMNS, Seen, plain, plain_table
from .records import LARGEST_OBSERVATION
from .rubric import Step

Values = Mapping[str, Any]
LIMITS = ("estimate", "low", "high")


def observe(step: Step, values: Values, namespace: Values) -> Seen:
    """Observe one step, given the value for each role, and the notebook's variables."""
    # IPython keeps old results under names such as _5.
    variables = {name: x for name, x in namespace.items() if not name.startswith("_")}
    values = {**values, "variables": variables}
    try:
        if is_blank([values.get(role) for role in step.variables]):
            raise NotAttemptedError
        # The student saw their model's warnings and messages when they fitted it.
        with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
            warnings.simplefilter("ignore")
            seen = {role: plain(values.get(role)) for role in step.variables}
            seen |= _OBSERVERS.get(step.exercise, lambda values: {})(values)
        return seen if len(json.dumps(seen)) <= LARGEST_OBSERVATION else {}
    except NotAttemptedError:
        return {"blank": True}
    except Exception:  # an answer can be any object, and can fail in any way
        return {}


def _tables(*roles: str) -> Callable[[Values], Seen]:
    return lambda values: {role: plain_table(values.get(role)) for role in roles}


def _split(values: Values) -> Seen:
    """The two sets, and whether each splitter that shuffles has a seed."""
    seeds = {
        name: x.random_state is not None
        for name, x in values["variables"].items()
        if hasattr(type(x), "get_n_splits")
        and hasattr(x, "random_state")
        and getattr(x, "shuffle", True)
    }
    return _tables("train", "test")(values) | {"seeds": seeds}


def _metrics(values: Values) -> Seen:
    """The estimate and the limits in each row, by the row's name."""
    table = values["answer"]
    if not isinstance(table, pd.DataFrame):
        return {"answer": None}
    if "metric" in table.columns:
        table = table.set_index("metric")
    if set(LIMITS) <= set(table.index):
        table = table.T
    if not set(LIMITS) <= set(table.columns):
        return {"answer": None}
    rows = table[list(LIMITS)].head(MOST_COLUMNS).iterrows()
    return {"answer": {str(name): plain(row.tolist()) for name, row in rows}}


def _auc(values: Values) -> Seen:
    """An estimate with its limits as one list, in whichever form they were given."""
    answer = values["answer"]
    level = plain(getattr(answer, "confidence_level", None))
    if isinstance(answer, Mapping | pd.Series) and all(key in answer for key in LIMITS):
        answer = [answer[key] for key in LIMITS]
    elif all(hasattr(answer, name) for name in LIMITS):
        answer = [getattr(answer, name) for name in LIMITS]
    parts = plain(answer)
    parts = parts if isinstance(parts, list) else [parts]
    flat = [x for part in parts for x in (part if isinstance(part, list) else [part])]
    return {"answer": flat, "level": level}


_OBSERVERS: dict[str, Callable[[Values], Seen]] = {
    "06-read": _tables("table"),
    "06-metrics": _metrics,
    "06-auc": _auc,
    "06-picture": observe_picture,
    "06-split": _split,
    "06-model": observe_model,
    "06-test-scores": observe_test_scores,
}
