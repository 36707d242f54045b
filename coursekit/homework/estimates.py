"""Judge the counts, the table of metrics and the AUC against labels and scores."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.metrics import METRICS
from helpers.translation import N_
from helpers.validation import Floats

from ..exercises.comparing import agree, decimals
from ..text.punctuation import comma_list
from .levels import LEVEL, Claim, Counts, auc_claim, level_of, metric_claim
from .plain import Seen, numbers, same
from .rubric import THRESHOLD
from .scores import HARD_LABELS, REVERSED
from .verdicts import Slip, partial, wrong

REQUIRED_ROWS = {
    "A": ("sensitivity", "specificity", "accuracy", "ppv", "f1", "mcc"),
    "B": ("sensitivity", "specificity"),
}
OTHER_NAMES = {
    "recall": "sensitivity",
    "tpr": "sensitivity",
    "tnr": "specificity",
    "precision": "ppv",
    "f1_score": "f1",
}
ERRORS_SWAPPED = wrong(
    "errors_swapped",
    N_(
        "FP and FN are swapped. A false positive is a benign biopsy that is predicted "
        "malignant. In every function, the truth comes first and the predictions "
        "second."
    ),
)
TIES_LEFT_OUT = wrong(
    "ties_left_out",
    N_("A score equal to the threshold is a positive prediction too: use `>=`."),
)
PERCENTAGES = partial(
    "percentage", N_("Those are percentages. Give proportions, such as 0.25 for 25%.")
)


@dataclass(frozen=True, eq=False)
class Basis:
    """The labels, scores and threshold that a result may have been worked from."""

    labels: Floats
    scores: Floats
    threshold: float = THRESHOLD
    given_counts: Counts | None = None  # the student's own, if they built on those

    def counts(self, *, ties: bool = True) -> Counts:
        """TP, FP, FN and TN."""
        if self.given_counts:
            return self.given_counts
        predicted = (np.greater_equal if ties else np.greater)(
            self.scores, self.threshold
        )
        tn, fn, fp, tp = np.bincount(2 * predicted + (self.labels == 1), minlength=4)
        return int(tp), int(fp), int(fn), int(tn)

    def curve(self) -> tuple[Floats, Floats]:
        """The FPR and the TPR at every threshold."""
        from sklearn.metrics import roc_curve

        return roc_curve(self.labels, self.scores, drop_intermediate=False)[:2]  # type: ignore[no-any-return]

    def auc(self) -> float:
        fpr, tpr = self.curve()
        return float(np.trapezoid(tpr, fpr))


def counts_slip(seen: Seen, basis: Basis, part: str) -> Slip | None:
    """Task 3."""
    given = numbers([seen[name] for name in ("tp", "fp", "fn", "tn")])
    tp, fp, fn, tn = basis.counts()
    if same(given, [tp, fp, fn, tn]):
        return None
    if same(given, [tn, fp, fn, tp]):
        text = N_("TP and TN are swapped. scikit-learn's order is TN, FP, FN, TP.")
        return wrong("tp_tn_swapped", text)
    fitting = {slip for slip, counts in _miscounts(basis) if same(given, counts)}
    if len(fitting) == 1:
        return fitting.pop()
    if given is not None and given.shape == (4,) and (given == basis.counts()).any():
        names = np.array(["tp", "fp", "fn", "tn"])[given != basis.counts()]
        text = N_("Some counts are right. These are not: {names}.")
        return wrong("some_counts_wrong", text, names=_listed(list(names)))
    text = N_("Those are not the four counts at the threshold {threshold:g}.")
    return wrong("counts_differ", text, threshold=basis.threshold)


def metrics_slip(seen: Seen, basis: Basis, part: str) -> Slip | None:
    """Task 4, and the table of task 12. Every row that names a metric is judged."""
    rows, counts = metric_rows(seen["answer"]), basis.counts()
    is_sheet = seen.get("is_sheet")
    if not is_sheet and not {"sensitivity", "specificity"} <= set(rows):
        text = N_(
            "Give a table of numbers with the columns `estimate`, `low` and `high`, "
            "and with rows that include `sensitivity` and `specificity`."
        )
        return wrong("not_a_metrics_table", text)
    if misses := _wrong_estimates(rows, counts):
        return _estimates_slip(rows, basis, misses)
    # An undefined metric has no interval, and a likelihood ratio is not asked for.
    kinds = ("proportion",) if is_sheet else ("proportion", "composite")
    bounded = {
        key: row
        for key, row in rows.items()
        if METRICS[key].kind in kinds and not math.isnan(row[0])
    }
    if slip := _limits_slip([*bounded.values()]):
        return slip
    for kind in kinds:
        claims = [
            metric_claim(key, counts, (row[1], row[2]), _rounding(row[1:]))
            for key, row in bounded.items()
            if METRICS[key].kind == kind
        ]
        if slip := _level_slip(claims):
            return slip
    if missing := [key for key in REQUIRED_ROWS[part] if key not in rows]:
        text = N_("These rows are right. The table also needs: {names}.")
        return partial("rows_missing", text, names=_listed(missing))
    return None


def auc_slip(seen: Seen, basis: Basis, part: str) -> Slip | None:
    """Task 5, and the AUC of task 12."""
    given, auc = numbers(seen["answer"]), basis.auc()
    if given is None or given.size not in (1, 3):
        text = N_(
            "Give the result of `auc_ci`, or three numbers: the AUC, its low limit and "
            "its high limit."
        )
        return wrong("not_an_auc", text)
    given = np.atleast_1d(given)
    if _equal(given[0], auc):
        if given.size == 1:
            return partial("no_interval", N_("The AUC is right. Now add its interval."))
        limits, rounding = (given[1], given[2]), _rounding(given[1:])
        claim = auc_claim(basis.labels, basis.scores, limits, rounding)
        return _limits_slip([given]) or _level_slip([claim], seen["level"])
    if given.size == 3 and _equal(given[1], auc) and given[0] < given[1] < given[2]:
        text = N_("Give the AUC first, then its low limit, and then its high limit.")
        return partial("wrong_order", text)
    if given[0] > 1 and _equal(given[0] / 100, auc):
        return PERCENTAGES
    if _equal(given[0], 1 - auc):
        return REVERSED
    # The AUC of predicted classes is the mean of sensitivity and specificity.
    fpr, tpr = basis.curve()
    tp, fp, fn, tn = basis.counts()
    if _equal(given[0], (tp / (tp + fn) + tn / (tn + fp)) / 2) or any(
        same(given[0], area) for area in (1 + tpr - fpr)[1:-1] / 2
    ):
        return HARD_LABELS
    return wrong("auc_differs", N_("That is not the AUC of these labels and scores."))


def metric_rows(table: Any) -> dict[str, Floats]:
    """The estimate and the limits of each metric that an observed table names."""
    rows = {}
    for name, values in table.items() if isinstance(table, dict) else ():
        key = re.sub(r"\W+", "_", name.strip().lower())
        key, row = OTHER_NAMES.get(key, key), numbers(values)
        if key in METRICS and row is not None and row.shape == (3,):
            rows[key] = row
    return rows


def _miscounts(basis: Basis) -> list[tuple[Slip, Counts]]:
    tp, fp, fn, tn = basis.counts()
    return [
        (ERRORS_SWAPPED, (tp, fn, fp, tn)),
        (REVERSED, (tn, fn, fp, tp)),  # the labels and the predictions
        (REVERSED, (fp, tp, tn, fn)),  # the labels alone
        (REVERSED, (fn, tn, tp, fp)),  # the predictions alone
        (TIES_LEFT_OUT, basis.counts(ties=False)),
    ]


def _wrong_estimates(
    rows: Mapping[str, Floats], counts: Counts, rounding: float | None = None
) -> list[str]:
    misses = []
    for key, row in rows.items():
        top, bottom = METRICS[key].fraction(*np.array(counts, dtype=float))
        # An undefined metric is NaN here, and 0 in scikit-learn.
        if bottom and not agree(row[0], top / bottom, rounding or _rounding(row[0])):
            misses.append(key)
    return misses


def _estimates_slip(
    rows: Mapping[str, Floats], basis: Basis, misses: list[str]
) -> Slip:
    fitting = {
        slip for slip, counts in _miscounts(basis) if not _wrong_estimates(rows, counts)
    }
    if len(fitting) == 1:
        return fitting.pop()
    proportions = {k: row / 100 if row[0] > 1 else row for k, row in rows.items()}
    if not _wrong_estimates(proportions, basis.counts()):
        return PERCENTAGES
    # An estimate of exactly 1 looks rounded, so then the limits have to be too.
    places = decimals([row[0] for row in rows.values()]) or decimals([*rows.values()])
    if places < 2 and not _wrong_estimates(rows, basis.counts(), 0.5 * 10.0**-places):
        return wrong("too_few_decimals", N_("Keep at least two decimals in the table."))
    text = N_(
        "These estimates are not those of the biopsies at the threshold {threshold:g}: "
        "{names}."
    )
    names = _listed(misses)
    return wrong("estimates_differ", text, threshold=basis.threshold, names=names)


def _limits_slip(rows: Sequence[Floats]) -> Slip | None:
    estimate, low, high = np.reshape(rows, (-1, 3)).T
    if np.isnan([low, high]).any():
        text = N_("A limit is missing. Each estimate needs both of its limits.")
        return partial("limits_missing", text)
    if (low > high).any():
        text = N_("The limits are swapped: the low limit must be the smaller one.")
        return partial("limits_swapped", text)
    if ((estimate < low - 0.01) | (estimate > high + 0.01)).any():
        text = N_(
            "An estimate lies outside its own interval. Compute the limits again."
        )
        return partial("estimate_outside", text)
    return None


def _level_slip(claims: Sequence[Claim], stated: Any = None) -> Slip | None:
    level = (
        stated if isinstance(stated, float) and stated != LEVEL else level_of(claims)
    )
    if level == LEVEL:
        return None
    if level is None:
        text = N_(
            "The estimates are right, but the limits are not those of a 95% interval "
            "for these biopsies. Check the confidence level and the counts. For a "
            "bootstrap, use at least 1,000 resamples."
        )
        return partial("not_95", text)
    text = N_("The confidence level is {level:g}%, but the task asks for 95%.")
    return partial("wrong_level", text, level=100 * level)


def _rounding(values: object) -> float:
    """How far rounding can have moved these numbers, taken as 2 decimals or more."""
    return 0.5 * 10.0 ** -min(max(decimals(values), 2), 6) + 1e-9


def _equal(given: float, expected: float) -> bool:
    return agree(given, expected, _rounding(given))


def _listed(names: Sequence[str]) -> str:
    return comma_list(f"`{name}`" for name in names)
