"""Sort out-of-fold predictions into repeats and folds, and check the design."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .translation import _
from .validation import Counts, Mask, check_categories

# Smaller blocks of a fold may be matched sets that were dealt out to the folds in turn.
FEWEST_ROWS_OF_A_BLOCK = 5
MOST_USUAL_FOLDS = 10


@dataclass(frozen=True)
class Repeat:
    """One cross-validation, in which every patient is tested in one fold."""

    rows: Counts  # positions in the whole table
    fold: Counts  # of each of those rows, numbered from 0
    patient: Counts  # likewise; without `groups`, each row is a patient
    named: bool  # whether a patient has the same number in every repeat

    @property
    def n_folds(self) -> int:
        return int(self.fold.max()) + 1

    def rows_by_fold(self) -> list[Counts]:
        """Each fold's positions in the whole table."""
        return _split(self.rows, self.fold)

    def is_split_like(self, other: Self) -> bool:
        """Whether the two are known to put the same patients together."""
        if not self.named:
            return False
        other_fold = other.fold_of_patients()[self.patient]
        return len(np.unique(self.fold * self.n_folds + other_fold)) == self.n_folds

    def fold_of_patients(self) -> Counts:
        """The fold of each patient's last row."""
        fold = np.zeros(self.patient.max() + 1, dtype=np.int64)
        fold[self.patient] = self.fold
        return fold


def split_rows(
    positive: Mask,
    folds: ArrayLike,
    repeats: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> list[Repeat]:
    """The repeats of a cross-validation, if each of their folds has a fair AUC."""
    all_rows = np.arange(len(positive))
    if repeats is None:
        repeats = np.zeros_like(all_rows)
    fold, fold_names = check_categories(folds, "folds", y_true=positive)
    repeat, _repeat_names = check_categories(repeats, "repeats", y_true=positive)
    if groups is not None:
        patient, patient_names = check_categories(groups, "groups", y_true=positive)

    found = []
    for rows in _split(all_rows, repeat):
        own_fold, used = pd.factorize(fold[rows])
        if groups is None:
            one = Repeat(rows, own_fold, np.arange(len(rows)), named=False)
        else:
            one = Repeat(rows, own_fold, patient[rows], named=True)
            _check_patients_stay_together(one, patient_names)
        _check_folds(one, positive[rows], [fold_names[k] for k in used])
        found.append(one)
    _check_repeats_are_alike(found, positive)
    return found


def check_not_stacked(table: Repeat, positive: Mask) -> None:
    """Refuse rows that came as one cross-validation, but look like several."""
    if table.n_folds > MOST_USUAL_FOLDS:
        text = _(
            "These {n} folds may come from several repeats. Each patient would then "
            "count several times, and the interval would be far too narrow. Give each "
            "row's repeat as repeats=. If the rows are all different patients, give "
            "their ids as groups=."
        )
        raise ValueError(text.format(n=table.n_folds))
    size = _size_of_blocks_of_folds(table, positive) or _period_of_labels(positive)
    smaller_class = min(positive[:size].sum(), (~positive[:size]).sum())
    is_study = smaller_class > table.n_folds
    if is_study and FEWEST_ROWS_OF_A_BLOCK * table.n_folds <= size < len(positive):
        text = _(
            "The folds or the labels start again after every {size} rows, so these "
            "look like {n} repeats of a cross-validation. Say which repeat each row "
            "belongs to: otherwise each patient counts {n} times, and the interval is "
            "far too narrow. If the rows are all different patients, give their ids."
        )
        raise ValueError(text.format(size=size, n=len(positive) // size))


def _size_of_blocks_of_folds(table: Repeat, positive: Mask) -> int:
    """The rows in each pass through the folds, if all passes are alike; or else 0."""
    starts = np.flatnonzero(np.diff(table.fold, prepend=-1))
    passes, left_over = divmod(len(starts), table.n_folds)
    if left_over or passes == 1:
        return 0
    blocks = np.sort(table.fold[starts].reshape(passes, -1))
    classes = np.column_stack([positive, ~positive]).astype(np.int64)
    counts = np.add.reduceat(classes, starts[:: table.n_folds])
    are_alike = (blocks == np.arange(table.n_folds)).all() and (
        counts == counts[0]
    ).all()
    return len(positive) // passes if are_alike else 0


def _period_of_labels(positive: Mask) -> int:
    """After how many rows an irregular sequence of labels starts again; or else 0."""
    lengths_of_runs = np.diff(np.flatnonzero(np.diff(positive)))
    if len(np.unique(lengths_of_runs)) <= 2:  # such as equal centres, sorted by class
        return 0
    sizes = np.arange(1, len(positive) + 1)
    return next(
        int(size)
        for size in sizes[len(positive) % sizes == 0]
        if np.array_equal(positive[size:], positive[:-size])
    )


def _split(rows: Counts, numbers: Counts) -> list[Counts]:
    ends = np.cumsum(np.bincount(numbers))
    return np.split(rows[np.argsort(numbers, kind="stable")], ends[:-1])


def _check_patients_stay_together(repeat: Repeat, names: list[object]) -> None:
    divided = repeat.patient[repeat.fold_of_patients()[repeat.patient] != repeat.fold]
    if divided.size:
        text = _(
            "Patient {patient!r} is in two folds of one repeat, but a cross-"
            "validation tests each patient in only one.\n"
            "- If these rows come from several repeats, say which repeat each row "
            "belongs to.\n"
            "- If the folds are bootstrap resamples or repeated random splits (caret's "
            "boot and LGOCV, or ShuffleSplit), their test sets overlap, and this "
            "method gives them no interval. Run a repeated 5-fold cross-validation "
            "instead (caret's repeatedcv, or RepeatedStratifiedKFold).\n"
            "- If the patient's samples were put in different folds, a model was "
            "tested on a patient that it was trained on, and its AUC is too high. "
            "Split by patient, with StratifiedGroupKFold."
        )
        raise ValueError(text.format(patient=names[divided[0]]))


def _check_folds(repeat: Repeat, positive: Mask, names: list[object]) -> None:
    if repeat.n_folds == 1:
        text = _(
            "A repeat has only one fold, so this is not a cross-validation. Check "
            "which column holds the folds and which the repeats. For a single test "
            "set, leave both out and use the usual interval."
        )
        raise ValueError(text)
    if repeat.n_folds == len(np.unique(repeat.patient)):
        text = _(
            "Each fold holds one patient, and leave-one-out scores give no fair AUC: "
            "a fold has no pair of patients to rank, and pooling the scores of "
            "different models makes the AUC too low. Use repeated stratified "
            "5-fold cross-validation."
        )
        raise ValueError(text)
    positives = np.bincount(repeat.fold, positive)
    one_class = (positives == 0) | (positives == np.bincount(repeat.fold))
    if one_class.any():
        text = _(
            "Fold {fold!r} holds only one class, so it has no AUC. Use stratified "
            "folds, and no more folds than the smaller class has patients."
        )
        raise ValueError(text.format(fold=names[one_class.argmax()]))


def _check_repeats_are_alike(repeats: list[Repeat], positive: Mask) -> None:
    def contents(repeat: Repeat) -> tuple[int, bytes]:
        rows = positive[repeat.rows].astype(np.int64)
        if repeat.named:
            rows += 2 * repeat.patient
        return repeat.n_folds, np.sort(rows).tobytes()

    if len({contents(repeat) for repeat in repeats}) > 1:
        text = _(
            "The repeats differ in their patients, their labels or their number of "
            "folds. Each repeat must test every row once. Check the column of the "
            "repeats, and look for rows that were lost or copied."
        )
        raise ValueError(text)
