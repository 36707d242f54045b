"""Read a file of true labels and scores."""

import os
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from helpers.cautions import Caution
from helpers.translation import _, ngettext
from helpers.validation import Counts, Floats, Mask

from ..text.options import Option, Together
from .asking import (
    ONLY_TRAINING,
    Question,
    likely_answers,
    shared_patients,
    unanswered,
    with_answer,
)
from .choosing import check_not_confidence, choose_label, choose_score, names_a_class
from .columns import Column, find_column, list_columns, names_of
from .confidence import from_confidence
from .design import JOBS, Design, Options
from .grid import Texts
from .labels import Labels, read_labels, read_predicted
from .layout import Table, find_table
from .messages import list_jobs, listed, quoted, refusal
from .names import Kind, is_prediction
from .patterns import determines
from .questions import LAST_ASKED, open_questions, patients_left_out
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
        The questions that the file leaves open, and any warning. Each has a ``code``.
        `evaluate` gives no results until options have settled the questions.
    n_excluded : int
        The number of rows left out by ``where``.
    n_skipped : int
        The number of titles, comments, totals and footers that were skipped.
    by, cluster, folds, repeats : ndarray of str, or None
        Each row's subset, patient, fold and repeat.
    jobs : dict
        The names of the columns that did each job, such as ``"label"`` or ``"by"``.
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
    n_excluded: int
    n_skipped: int
    jobs: dict[str, tuple[str, ...]]
    by: Texts | None
    cluster: Texts | None
    folds: Texts | None
    repeats: Texts | None
    training_values: tuple[str, ...]
    by_shares_samples: bool
    markers: tuple[str, ...]  # the scores whose names do not say that a model gave them
    options: Options  # as they were given
    questions: tuple[Question, ...]
    warnings: tuple[Caution, ...]

    @property
    def cautions(self) -> tuple[Caution, ...]:
        return *(question.caution for question in self.questions), *self.warnings

    @property
    def by_column(self) -> str | None:
        return " + ".join(self.jobs.get("by", ())) or None

    @property
    def cluster_column(self) -> str | None:
        return " + ".join(self.jobs.get("cluster", ())) or None

    def asking(self, questions: Sequence[Question]) -> ValueError:
        """The error that asks these questions, and shows the call that answers them."""
        answered = with_answer(self.options, likely_answers(questions))
        options = {name: value for name, value in answered.items() if value != {}}
        arguments = f"{str(self.path)!r}, {Together(options)}".removesuffix(", ")
        return unanswered(self.path.name, questions, f"read_predictions({arguments})")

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
        if design := {job: self.jobs[job] for job in JOBS if job in self.jobs}:
            text += "\n" + list_jobs(design)
        if left_out := self.n_dropped + self.n_excluded:
            text += "\n" + _("rows left out: {n:,}").format(n=left_out)
        if self.n_skipped:
            text += "\n" + _("lines skipped: {n:,}").format(n=self.n_skipped)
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
    cluster: str | int | Sequence[str | int] | None = None,
    one_vs_rest: bool = False,
    confidence_of: str | int | None = None,
    folds: str | int | None = None,
    repeats: str | int | None = None,
    same_patients: bool = False,
    ignore: str | int | Sequence[str | int] | None = None,
    ignore_others: bool = False,
) -> Predictions:
    """Read true labels and scores from a text file or an .xlsx workbook.

    The encoding, separator, header and columns are worked out from the file. Where
    it could be read in two ways, an error names the option that settles it. No choice
    depends on how well the scores predict the labels.

    A column with a usual name, such as ``cohort``, ``fold`` or a ``patient_id`` that
    repeats, does its job with no option. `evaluate` asks about any other column that
    could describe the design.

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
    cluster : str, int or list of them, optional
        The column that names the patient of each row, if a patient can have several.
        If each hospital numbers its own patients, give both: ``["hospital", "id"]``.
    one_vs_rest : bool, default False
        With more than two classes, compare ``pos_label`` with all the others.
    confidence_of : str or int, optional
        The column of predicted classes, if the score is the confidence in them.
    folds, repeats : str or int, optional
        The columns of each row's fold and repeat, if the scores are cross-validated.
    same_patients : bool, default False
        Confirm that equal ids in different cohorts are the same patient.
    ignore : str, int or list of them, optional
        Columns that say nothing about the design, whatever their names.
    ignore_others : bool, default False
        Ask about no other column. Those with usual names still do their jobs.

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
    given = {
        "label": label,
        "score": score,
        "pos_label": pos_label,
        "one_vs_rest": one_vs_rest or None,
        "confidence_of": confidence_of,
        "where": where,
        "drop_missing": drop_missing or None,
        "by": by,
        "cluster": cluster,
        "folds": folds,
        "repeats": repeats,
        "same_patients": same_patients or None,
        "ignore": ignore,
        "ignore_others": ignore_others or None,
    }
    whole = find_table(read_grid(path))
    design, n_selected = _read(whole, given)
    labels, scored, subsets = design.labels, design.named["score"], design.by
    if unused := [c for c in design.unused if c.name not in design.options["where"]]:
        whole.grid.note(_("Did not use {names}."), names=names_of(unused))
    y_score = {c.name: values for c, values in zip(scored, design.scores, strict=True)}
    several = isinstance(score, Iterable) and not isinstance(score, str)
    jobs = {
        job: tuple(c.name for c in design.jobs[job])
        for job in ("label", "score", *JOBS, "ignore")
    }
    read = Predictions(
        y_true=design.positive.astype(np.int64),
        y_score=y_score if several else design.scores[0],
        path=Path(path),
        label_column=jobs["label"][0],
        score_columns=jobs["score"],
        pos_label=labels.pos_label,
        neg_label=labels.neg_label,
        n_dropped=n_selected - len(design.positive),
        n_excluded=len(whole.rows) - n_selected,
        n_skipped=whole.n_skipped,
        notes=tuple(whole.grid.notes),
        jobs={job: names for job, names in jobs.items() if names},
        by=design.texts("by"),
        cluster=design.texts("cluster"),
        folds=design.texts("folds"),
        repeats=design.texts("repeats"),
        training_values=design.training_rows(subsets) if subsets else (),
        by_shares_samples=_shares_samples(design),
        markers=tuple(
            column.name
            for column in ([] if confidence_of else scored)
            if not (is_prediction(column.name) or names_a_class(column, labels))
        ),
        options=design.options,
        questions=tuple(_all_questions(design)),
        warnings=tuple(_warnings(design)),
    )
    # A program may use `y_score` without `evaluate`, so a wrong choice cannot wait.
    is_doubted = any("confidence_of" in question.answer for question in read.questions)
    if (
        score is None
        and is_doubted
        and design.scores[0].min() >= 1 / len(labels.classes)
    ):
        raise read.asking(read.questions)
    return read


def _warnings(design: Design) -> Iterator[Caution]:
    """What `where` hid from the report, which sees only the subsets' own values."""
    if design.options["same_patients"] and (left_out := patients_left_out(design)):
        yield shared_patients(left_out[1])
    others = (column for column in design.training if column is not design.by)
    if not design.jobs["folds"] and not all(map(design.held_out_rows, others)):
        yield ONLY_TRAINING


def _shares_samples(design: Design) -> bool:
    if design.by and design.patients is not None:
        return not determines(design.patients, design.by.encoded[0])
    return bool(design.by and design.by.kind in (Kind.MODEL, Kind.REPEAT))


def _all_questions(design: Design) -> list[Question]:
    """Read again with each likely answer, to find what the user would be asked next."""
    questions: list[Question] = []
    while question := next(found := open_questions(design), None):
        questions.append(question)
        if question.caution.code in LAST_ASKED:
            return [*questions, *found]
        options = with_answer(design.options, question.answer)
        try:
            design, _n_selected = _read(design.whole, options)
        except ValueError:  # the user will get this error, which says what to do
            break
    return questions


def _read(whole: Table, options: Options) -> tuple[Design, int]:
    """The table under these options, and its number of rows before any were dropped."""
    table, conditions = select_rows(whole, options["where"])
    options = {**options, "where": conditions}
    columns = list_columns(table)
    named = _named_columns(columns, options)
    labels, scores = _labels_and_scores(whole, columns, named, options)
    gaps = {named["label"][0]: labels.missing} | {
        c: np.isnan(scores[c]) for c in scores
    }
    gaps |= {column: column.gaps(job) for job in JOBS for column in named[job]}
    keep = _complete_rows(gaps, bool(options["drop_missing"]))
    others = [
        c for c in columns if c not in named["label"] + named["score"] and c.sample
    ]
    check_no_summary(table, others, scores.values(), keep)
    positive = labels.positive[keep]
    if positive.all() or not positive.any():
        message = _(
            "Without the rows that have missing values, the file no longer holds both "
            "classes. Fill in those values, or choose a column with {score_option}."
        )
        raise refusal(message)
    if not keep.all():
        columns = list_columns(replace(table, rows=table.rows[keep]))
        named = {job: [columns[c.position] for c in named[job]] for job in named}
    kept = [values[keep] for values in scores.values()]
    return Design(whole, columns, named, labels, positive, kept, options), len(keep)


def _named_columns(columns: list[Column], options: Options) -> dict[str, list[Column]]:
    """The columns that each option names."""
    named = {}
    for job in ("label", "score", "confidence_of", *JOBS, "ignore"):
        is_list = job in ("score", "cluster", "ignore") or options[job] is None
        wanted = as_list(options[job]) if is_list else [options[job]]
        named[job] = [find_column(columns, name, job) for name in wanted]
    if options["score"] is not None and not named["score"]:
        raise refusal(_("The list of columns for {score_option} is empty."))
    if named["confidence_of"] and len(named["score"]) > 1:
        raise refusal(_("With {confidence_of_option}, name only one score column."))
    return named


def _labels_and_scores(
    whole: Table,
    columns: list[Column],
    named: dict[str, list[Column]],
    options: Options,
) -> tuple[Labels, dict[Column, Floats]]:
    """Read them. Columns that had to be chosen are added to `named`."""
    taken = [column for chosen in named.values() for column in chosen]
    # To split by the true label is a mistake to report, not a reason to take another.
    free = [
        c for c in columns if c not in taken or (c in named["by"] and c.is_standard)
    ]
    if not named["label"]:
        named["label"] = [choose_label(free, named["score"])]
        taken += named["label"]
    for column in (*named["label"], *named["score"]):
        if taken.count(column) > 1:
            message = _(
                "The column {name} is named twice. Give {label_option} and "
                "{score_option} columns that have no other use."
            )
            raise column.refusal(message)
    labels = read_labels(
        named["label"][0], options["pos_label"], bool(options["one_vs_rest"])
    )
    predicted = next(iter(named["confidence_of"]), None)
    if not named["score"]:
        design = Design(whole, columns, named, labels, labels.positive, [], options)
        taken += [column for job in JOBS for column in design.jobs[job]]
        taken += [c for c in columns if len(options["where"].get(c.name, ())) == 1]
        free = [c for c in columns if c not in taken and (c.header or c.sample)]
        named["score"] = [choose_score(free, labels)]
        if predicted is None:
            check_not_confidence(named["score"][0], free, labels)
    return labels, {c: _read_score(c, predicted, labels) for c in named["score"]}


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
