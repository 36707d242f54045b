"""Read a file of true labels and scores."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from helpers.cautions import Caution
from helpers.translation import _, ngettext
from helpers.validation import Counts, Floats, Mask

from ..text.options import Option
from .cautions import caution
from .cells import is_missing
from .choosing import choose_label, choose_score
from .columns import Column, find_column, list_columns, names_of
from .confidence import check_not_confidence, find_predicted, from_confidence
from .design import Design
from .grid import Texts
from .labels import Labels, read_labels, read_predicted
from .layout import find_table
from .messages import listed, quoted, refusal
from .scores import read_scores
from .selection import as_list, select_rows
from .source import read_grid
from .totals import check_no_summary


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Predictions:
    """The labels and scores in a file, and how they were read.

    Attributes
    ----------
    y_true : ndarray of int
        1 for the positive class and 0 for the negative.
    y_score : ndarray of float, or dict
        The scores. If ``score`` was a list, a dict from column name to scores.
    path : Path
    label_column : str
    score_columns : tuple of str
        The columns' names. One with no name is called ``"column 2"``, for example.
    pos_label, neg_label : str
        The two classes, as the file spells them.
    n_dropped : int
        The number of rows left out by ``drop_missing``.
    notes : tuple of str
        Every assumption that was made, one sentence each.
    cautions : tuple of Caution
        Signs that an evaluation of these rows would mislead. Each has a ``code``, and
        its text names the option that mends it.
    n_excluded : int
        The number of rows left out by ``where``.
    by, cluster : ndarray of str, or None
        Each row's value in the columns ``by_column`` and ``cluster_column``.
    training_values : tuple of str
        The values of ``by`` that mark training rows.
    by_shares_samples : bool
        Whether the same samples or patients occur under several values of ``by``.
    """

    y_true: Counts
    y_score: Floats | dict[str, Floats]
    path: Path
    label_column: str
    score_columns: tuple[str, ...]
    pos_label: str
    neg_label: str
    n_dropped: int
    notes: tuple[str, ...]
    cautions: tuple[Caution, ...] = ()
    n_excluded: int = 0
    by: Texts | None = None
    by_column: str | None = None
    training_values: tuple[str, ...] = ()
    by_shares_samples: bool = False
    cluster: Texts | None = None
    cluster_column: str | None = None

    def __repr__(self) -> str:
        rows, positives = len(self.y_true), int(self.y_true.sum())
        text = _(
            "{rows:,} rows from {file}\n"
            "labels: {column}, with {positives:,} positive ({positive}) and "
            "{negatives:,} negative ({negative})\n"
            "scores: {scores}"
        ).format(
            rows=rows,
            file=quoted(self.path.name),
            column=quoted(self.label_column),
            positives=positives,
            positive=quoted(self.pos_label),
            negatives=rows - positives,
            negative=quoted(self.neg_label),
            scores=listed(self.score_columns),
        )
        if left_out := self.n_dropped + self.n_excluded:
            text += "\n" + _("rows left out: {n:,}").format(n=left_out)
        warnings = (_("Warning: {text}").format(text=c) for c in self.cautions)
        return "\n".join([text, *warnings])


def read_predictions(
    path: str | os.PathLike[str],
    *,
    label: str | int | None = None,
    score: str | int | Sequence[str | int] | None = None,
    pos_label: Hashable | None = None,
    drop_missing: bool = False,
    where: Mapping[Any, object] | str | Sequence[str] | None = None,
    by: str | int | None = None,
    cluster: str | int | None = None,
    one_vs_rest: bool = False,
    confidence_of: str | int | None = None,
) -> Predictions:
    """Read true labels and scores from a text file or an .xlsx workbook.

    The encoding, separator, header and columns are worked out from the file. Where
    it could be read in two ways, an error names the option that settles it. No choice
    depends on how well the scores predict the labels.

    Parameters
    ----------
    path : str or Path
    label : str or int, optional
        The column of true labels: its name, or its number counting from 1.
    score : str, int or list of them, optional
        The column of scores. A list gives a dict of scores, one entry per column.
    pos_label : optional
        The positive class. Not needed for 0/1, TRUE/FALSE, benign/malignant, 阴性/阳性
        and other pairs that leave no doubt.
    drop_missing : bool, default False
        Leave out, and count, the rows that lack a label or a score.
    where : dict, optional
        Keep only some rows: ``{"cohort": "test"}``, ``{"grade": [2, 3]}``, or the
        same as text, ``"grade=2,3"``.
    by : str or int, optional
        The column of cohorts or subgroups, which `evaluate` then reports separately.
    cluster : str or int, optional
        The column that names the patient of each row, if a patient can have several.
    one_vs_rest : bool, default False
        With more than two classes, compare ``pos_label`` with all the others.
    confidence_of : str or int, optional
        The column of predicted classes, if the score is the confidence in them.

    Returns
    -------
    Predictions

    Raises
    ------
    ValueError
        If the file cannot be opened, is too large, is ambiguous or has a bad cell.

    Examples
    --------
    >>> from helpers import data_path
    >>> predictions = read_predictions(data_path("BreastCancer_predict.txt"))
    >>> predictions.y_true[:2], predictions.y_score[:2]
    (array([1, 0]), array([0.3945, 0.1017]))
    >>> read_predictions(data_path("aSAH.csv"), score="s100b", pos_label="Poor")
    113 rows from 'aSAH.csv'
    labels: 'outcome', with 41 positive ('Poor') and 72 negative ('Good')
    scores: 's100b'
    """
    if not isinstance(path, str | os.PathLike):
        message = _(
            "Expected the path of a file, got a {kind}. Columns that are already in "
            "Python go straight to evaluate(y_true, y_score)."
        )
        raise refusal(message, kind=type(path).__name__)
    whole = find_table(read_grid(path))
    table, conditions = select_rows(whole, where)
    columns = list_columns(table)

    def find(wanted: object, option: str) -> Column | None:
        return None if wanted is None else find_column(columns, wanted, option)

    subsets, patients = find(by, "by"), find(cluster, "cluster")
    predicted = find(confidence_of, "confidence_of")
    scored = [find_column(columns, name, "score") for name in as_list(score)]
    if score is not None and not scored:
        raise refusal(_("The list of columns for {score_option} is empty."))
    if predicted and len(scored) > 1:
        raise refusal(_("With {confidence_of_option}, name only one score column."))
    taken = [*scored, subsets, patients, predicted]
    # To split by the true label is a mistake to report, not a reason to take another.
    free = [c for c in columns if c not in taken or (c is subsets and c.is_standard)]
    truth = find(label, "label") or choose_label(free, scored)
    for column in (truth, *scored):
        if [truth, *taken].count(column) > 1:
            message = _(
                "The column {name} is named twice. Give {label_option} and "
                "{score_option} columns that have no other use."
            )
            raise column.refusal(message)
    labels = read_labels(truth, pos_label, one_vs_rest)
    free = [c for c in free if c not in (truth, subsets) and (c.header or c.sample)]
    scored = scored or [choose_score(free, labels)]
    free = [column for column in free if column not in scored]
    scores = {column: _read_score(column, predicted, labels) for column in scored}
    cautions = []
    for column in [] if predicted else scored:
        if score is None:
            check_not_confidence(column, free, labels)
        elif likely := find_predicted(column, free, labels):
            option = likely.option("confidence_of")
            cautions.append(caution("confidence_scores", column, option))
    if unused := [column for column in free if column.name not in conditions]:
        table.grid.note(_("Did not use {names}."), names=names_of(unused))
    others = free + [column for column in (subsets, patients) if column]
    design = Design(others, truth, labels, conditions, subsets, patients, whole)

    gaps = {truth: labels.missing} | {c: np.isnan(scores[c]) for c in scored}
    if subsets:  # "NA" and "None" can be the names of subgroups
        gaps[subsets] = subsets.cells == ""
    if patients:
        codes, ids = patients.distinct
        gaps[patients] = np.array([*map(is_missing, ids)])[codes]
    keep = _complete_rows(gaps, drop_missing)
    check_no_summary(table, others, scores.values(), keep)
    y_true = labels.positive[keep].astype(np.int64)
    if y_true.all() or not y_true.any():
        message = _(
            "Without the rows that have missing values, the file no longer holds both "
            "classes. Fill in those values, or choose a column with {score_option}."
        )
        raise refusal(message)
    y_score = {column.name: values[keep] for column, values in scores.items()}
    several = isinstance(score, Iterable) and not isinstance(score, str)
    values = np.array([*subsets.encoded[1].values()] if subsets else [], dtype=object)
    training = design.training_values(subsets) if subsets else ()
    return Predictions(
        y_true=y_true,
        y_score=y_score if several else y_score[scored[0].name],
        path=Path(path),
        label_column=truth.name,
        score_columns=tuple(y_score),
        pos_label=labels.pos_label,
        neg_label=labels.neg_label,
        n_dropped=len(keep) - len(y_true),
        notes=tuple(table.grid.notes),
        cautions=(*cautions, *design.cautions()),
        n_excluded=len(whole.rows) - len(table.rows),
        by=values[subsets.encoded[0][keep]] if subsets else None,
        by_column=subsets.name if subsets else None,
        training_values=tuple(value for value in values if value in training),
        by_shares_samples=design.by_shares_samples,
        cluster=ids[codes[keep]] if patients else None,
        cluster_column=patients.name if patients else None,
    )


def _read_score(column: Column, predicted: Column | None, labels: Labels) -> Floats:
    if predicted:
        return from_confidence(read_scores(column), column, predicted, labels)
    if not column.is_numeric and labels.positive_among(column.classes):
        return read_predicted(column, labels)
    return read_scores(column)


def _complete_rows(gaps: dict[Column, Mask], drop: bool) -> Mask:
    incomplete: Mask = np.any(list(gaps.values()), axis=0)
    if count := int(incomplete.sum()):
        first = int(incomplete.argmax())
        column = next(column for column, missing in gaps.items() if missing[first])
        fields = {"n": count, "place": column.table.place(first)}
        if not drop:
            message = ngettext(
                "The column {name} has no value on {place} ({cell}). Fill it in, or "
                "leave out that row with {option}.",
                "The column {name} has no value on {place} ({cell}), and {n:,} rows "
                "are incomplete in all. Fill them in, or leave them out with {option}.",
                count,
            )
            cell, option = quoted(column.cells[first]), Option("drop_missing", True)
            raise column.refusal(message, **fields, cell=cell, option=option)
        note = ngettext(
            "Dropped {n:,} row with a missing value, at {place}.",
            "Dropped {n:,} rows with a missing value, the first at {place}.",
            count,
        )
        column.note(note, **fields)
    return ~incomplete
