"""Check what the user gave to `evaluate`, from a file or as arrays."""

import math
import numbers
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.folds import MOST_USUAL_FOLDS
from helpers.translation import _
from helpers.validation import (
    Counts,
    Mask,
    Scores,
    check_aligned,
    check_column,
    check_scored,
)

from ..reading.design import MOST_SUBSETS
from ..reading.names import Kind, is_prediction, kind_of, training_values
from ..reading.patterns import determines, repeats_of_folds
from ..reading.predictions import Predictions
from ..text.options import Option
from .findings import Samples, Source, Split
from .formatting import listed, quoted

MOST_MODELS = 10  # the figures can tell this many apart
Columns = ArrayLike | Mapping[Any, ArrayLike]
# The option of `read_predictions` that stands for each array.
OPTIONS = {"by": "by", "groups": "cluster", "folds": "folds", "repeats": "repeats"}
Inputs = tuple[Samples, Source, Split | None]


class Arrays(NamedTuple):
    """The arguments of `evaluate` that describe the design: a value for each row."""

    by: ArrayLike | None
    groups: ArrayLike | None
    folds: ArrayLike | None
    repeats: ArrayLike | None


def from_arrays(
    y_true: ArrayLike,
    y_score: Columns | None,
    pos_label: Hashable | None,
    given: Arrays,
) -> Inputs:
    if y_score is None:
        raise ValueError(
            _(
                "The scores are missing. Use evaluate(y_true, y_score), or "
                "evaluate(read_predictions(path)) for a file."
            )
        )
    positive, scores = _checked_models(y_true, y_score, pos_label)
    check_aligned(y_true=y_true, y_score=y_score, **given._asdict())
    labels = np.asarray(y_true).ravel()
    are_columns = isinstance(y_score, pd.DataFrame) or _name_of(y_score)
    source = Source(
        pos_label=str(labels[positive.argmax()]),
        neg_label=str(labels[positive.argmin()]),
        markers=tuple(
            name for name in scores if are_columns and not is_prediction(name)
        ),
        cluster_column=_name_of(given.groups),
    )
    return _samples(positive, scores, given), source, _split(given.by, len(positive))


def from_predictions(read: Predictions, given: Arrays) -> Inputs:
    """An array that was given takes the place of the file's own column."""
    in_file = Arrays(read.by, read.cluster, read.folds, read.repeats)
    design = Arrays(
        *(b if a is None else a for a, b in zip(given, in_file, strict=True))
    )
    replaced = {OPTIONS[name] for name, a in given._asdict().items() if a is not None}
    # Other subsets say nothing of a column that may hold cohorts or models.
    answered = replaced - {"by"}
    if questions := [q for q in read.questions if not answered & q.answer.keys()]:
        raise read.asking(questions)
    columns = read.y_score
    if not isinstance(columns, dict):
        columns = {read.score_columns[0]: columns}
    positive, scores = _checked_models(read.y_true, columns, 1)
    split = _split(design.by, len(positive), None if "by" in replaced else read)
    if split and "by" in replaced and read.by is not None:
        _check_nothing_pooled(split, read.by, read.by_column)
    source = Source(
        pos_label=str(read.pos_label),
        neg_label=str(read.neg_label),
        path=read.path.absolute(),
        jobs={job: names for job, names in read.jobs.items() if job not in replaced},
        markers=read.markers,
        label_column=read.label_column,
        cluster_column=(
            _name_of(given.groups) if "cluster" in replaced else read.cluster_column
        ),
        n_dropped=read.n_dropped,
        n_excluded=read.n_excluded,
        n_skipped=read.n_skipped,
        notes=read.notes,
        cautions=read.warnings,
    )
    samples = _samples(positive, scores, design)
    is_stated = "cluster" in replaced or read.options["cluster"] is not None
    if not is_stated and kind_of(read.cluster_column or "") is Kind.SAMPLE:
        samples = replace(samples, ids_may_name_samples=True)
    return samples, source, split


def _check_nothing_pooled(split: Split, own: ArrayLike, column: str | None) -> None:
    if not determines(split.codes, pd.factorize(np.asarray(own))[0]):
        raise ValueError(
            _(
                "The subsets of by= would pool rows that the file's column {column!r} "
                "keeps apart. Give read_predictions where= to keep one of its values, "
                "or {ignore} if they may be pooled."
            ).format(column=column, ignore=Option("ignore", column))
        )


def _samples(positive: Mask, scores: dict[str, Scores], design: Arrays) -> Samples:
    codes, names = {}, {}
    for name, values in design._asdict().items():
        if name != "by" and values is not None:
            codes[name], names[name] = _encoded(values, name, len(positive))
    groups, folds, repeats = map(codes.get, ["groups", "folds", "repeats"])
    if folds is None and repeats is not None:
        raise ValueError(
            _(
                "{repeats} needs {folds}, the fold in which each row was predicted. "
                "Without the folds, repeats give no fair interval."
            ).format(repeats=Option("repeats"), folds=Option("folds"))
        )
    if folds is not None and repeats is None:
        repeats = _unnamed_repeats(folds, names["folds"], groups)
    return Samples(positive, scores, groups, folds, repeats, names)


def _unnamed_repeats(
    folds: Counts, names: list[Any], groups: Counts | None
) -> Counts | None:
    if groups is not None:
        return repeats_of_folds(folds, names, groups)
    if MOST_USUAL_FOLDS < len(names) < len(folds):  # leave-one-out has its own refusal
        raise ValueError(
            _(
                "These {n} folds may come from several repeats, and each patient would "
                "then count several times. Save each row's patient or repeat as well, "
                "and name it: the patient with {cluster} ({groups} for arrays), or the "
                "repeat with {repeats}."
            ).format(
                n=len(names),
                cluster=Option("cluster"),
                groups="groups=",
                repeats=Option("repeats"),
            )
        )
    return None


def _checked_models(
    y_true: ArrayLike, y_score: Columns, pos_label: Hashable | None
) -> tuple[Mask, dict[str, Scores]]:
    """The mask of positives, and each model's checked scores under its name."""
    if isinstance(y_score, Mapping | pd.DataFrame):
        columns = {f"y_score[{key!r}]": values for key, values in y_score.items()}
        names = [str(key) for key in y_score]
    else:
        columns, names = {"y_score": y_score}, [_name_of(y_score) or "score"]
    if not names or len(set(names)) < len(names):
        raise ValueError(
            _(
                "y_score must hold one or more models with different names, but it "
                "holds {names}."
            ).format(names=names)
        )
    if len(names) > MOST_MODELS:
        raise ValueError(
            _(
                "A report holds 1 to {most} models, not {n}. Choose the scores that "
                "you want to compare."
            ).format(most=MOST_MODELS, n=len(names))
        )
    check_aligned(**columns)
    scores = {}
    for name, (argument, values) in zip(names, columns.items(), strict=True):
        positive, checked = check_scored(y_true, values, pos_label, argument)
        scores[name] = checked.copy()  # figures are drawn later, from these
    return positive, scores


def _name_of(column: object) -> str | None:
    name = getattr(column, "name", None)
    return str(name) if name else None


def _encoded(values: ArrayLike, name: str, n: int) -> tuple[Counts, list[Any]]:
    if isinstance(values, str):
        raise ValueError(
            _(
                "{name} must hold one value for each row, such as table[{column!r}]. "
                "For a column of a file, use read_predictions(path, {option})."
            ).format(
                name=name,
                column=values,
                option=Option(OPTIONS[name], values),
            )
        )
    codes, distinct = pd.factorize(check_column(values, name))
    if len(codes) != n:
        raise ValueError(
            _(
                "There are {n} labels, but {name} has {length} values. Give one value "
                "for each row."
            ).format(n=n, name=name, length=len(codes))
        )
    return codes, list(pd.Index(distinct))


def _split(
    by: ArrayLike | None, n: int, read: Predictions | None = None
) -> Split | None:
    if by is None:
        return None
    codes, distinct = _encoded(by, "by", n)
    # Values that print alike, such as 1 and "1", are one subset.
    merged, texts = pd.factorize(np.array([*map(str, distinct)], dtype=object))
    if len(texts) > MOST_SUBSETS:
        raise ValueError(
            _(
                "A report holds at most {most} subsets, but the column given to "
                "{by} has {n:,} different values. Choose a column of cohorts or "
                "subgroups. If the values name patients, use {cluster} instead."
            ).format(
                most=MOST_SUBSETS,
                by=Option("by"),
                n=len(texts),
                cluster=Option("cluster" if read else "groups"),
            )
        )
    return Split(
        column=(read.by_column if read else _name_of(by)) or _("Subset"),
        values=tuple(texts),
        codes=merged[codes],
        training=read.training_values if read else training_values(texts),
        shares_samples=bool(read and read.by_shares_samples),
    )


def thresholds_by_model(threshold: object, names: Sequence[str]) -> dict[str, float]:
    """The given thresholds as plain Python numbers, which JSON can hold."""
    if isinstance(threshold, Mapping | pd.Series):
        given = {_among(key, names, "threshold"): t for key, t in threshold.items()}
    else:
        given = dict.fromkeys(names, threshold)
    checked: dict[str, float] = {}
    for name, value in given.items():
        if isinstance(value, numbers.Integral):
            checked[name] = int(value)
        elif isinstance(value, numbers.Real) and math.isfinite(value):
            checked[name] = float(value)
        elif value is not None:
            raise ValueError(
                _(
                    "{option} needs a finite number, not {value!r}. Give it in the "
                    "units of the scores."
                ).format(option=Option("threshold"), value=value)
            )
    return checked


def falling_models(lower: object, names: Sequence[str]) -> tuple[str, ...]:
    """The models whose lower scores mean positive."""
    option = "lower_is_positive"
    if isinstance(lower, Mapping):
        flags = {_among(key, names, option): flag for key, flag in lower.items()}
    elif isinstance(lower, Iterable):
        chosen = [lower] if isinstance(lower, str) else lower
        flags = {_among(key, names, option): True for key in chosen}
    else:
        flags = dict.fromkeys(names, lower)
    return tuple(name for name in names if true_or_false(flags.get(name), option))


def true_or_false(value: object, name: str) -> bool | None:
    if not isinstance(value, bool | np.bool_ | None):
        raise ValueError(
            _("{name} must be True or False, not {value!r}.").format(
                name=name, value=value
            )
        )
    return None if value is None else bool(value)


def threshold_subset(value: object, split: Split | None, free: bool) -> str | None:
    """The subset in which thresholds are chosen. `free`: some model still needs one."""
    if value is None:
        return None
    option = Option("threshold_from")
    if split is None:
        raise ValueError(
            _(
                "{option} names one of the subsets, so it needs {by} with the column "
                "that holds them."
            ).format(option=option, by=Option("by"))
        )
    if not free:
        raise ValueError(
            _(
                "Every model already has a threshold from {threshold}, so {option} "
                "has none to choose. Use only one of the two."
            ).format(threshold=Option("threshold"), option=option)
        )
    return _among(value, split.values, "threshold_from")


def _among(key: object, choices: Collection[str], option: str) -> str:
    """The choice that `key` names. Letter case matters only between two choices."""
    alike = [each for each in choices if each.casefold() == str(key).casefold()]
    if str(key) in alike or len(alike) == 1:
        return str(key) if str(key) in alike else alike[0]
    raise ValueError(
        _("{option} names {name}, but the choices are {choices}.").format(
            option=Option(option),
            name=quoted(str(key)),
            choices=listed(map(quoted, choices)),
        )
    )
