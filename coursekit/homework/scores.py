"""Judge tables, labels and scores: tasks 1 and 2, and part of task 11."""

from collections import Counter
from typing import Any

import numpy as np

from helpers.translation import N_
from helpers.validation import Floats

from ..exercises.comparing import decimals, is_reordered, is_rounded
from ..exercises.diagnosis import Diagnosis
from .plain import Seen, column, numbers, same
from .truth import Truth
from .verdicts import Finding, Outcome, Slip, found, partial, wrong

FEWEST_ROWS = 20
REVERSED = wrong(
    "classes_reversed",
    N_(
        "The classes are the wrong way round. Malignant is the positive class, 1, and "
        "a high score points to it."
    ),
)
HARD_LABELS = wrong(
    "hard_labels",
    N_(
        "That comes from predicted classes (0 or 1), which keep only one threshold. "
        "Use the scores themselves."
    ),
)
BENIGN_SCORES = wrong(
    "benign_scores",
    N_("Those are the probabilities of benign. The score is that of malignant."),
)
NOT_SCORES = wrong("scores_differ", N_("The scores should be one number for each row."))
NOT_PROBABILITIES = wrong(
    "scores_differ",
    N_("The scores should be probabilities, but some are outside 0 to 1."),
)
OTHER_FILE = Slip(
    Diagnosis(
        "other_file",
        N_(
            "These results are not from your own predictions file. Part A earns marks "
            "only on the file that your teacher gave you."
        ),
    ),
    Outcome.OTHER_FILE,
)


def judge_table(seen: Seen, truth: Truth) -> Finding:
    """Task 1: the table holds the file's labels and scores, row by row."""
    table = seen["table"]
    if not isinstance(table, dict):
        text = N_("`table` should be the DataFrame that pandas reads from the file.")
        return found(wrong("not_a_table", text))
    columns, n = list(table.values()), len(truth.labels)
    has_scores = any(same(numbers(values), truth.scores) for values in columns)
    has_labels = any(_same_classes(values, truth.labels) for values in columns)
    if has_scores and has_labels:
        return found()
    rows = len(columns[0]) if columns else 0
    if has_scores:
        text = N_(
            "The scores are right, but no column holds the file's labels. Read the "
            "file as it is, and keep the labels in a column, not in the index."
        )
        return found(wrong("labels_lost", text))
    cells = [str(cell) for values in columns for cell in values[:3]]
    if len(columns) < 2 or any("\t" in text for text in [*table, *cells]):
        text = N_(
            "The labels and the scores are not in columns of their own. Tell pandas "
            "that a tab separates the columns."
        )
        return found(wrong("wrong_separator", text))
    if len(columns) == 2 and any(_is_other(column(c), truth) for c in columns):
        return found(OTHER_FILE)
    if rows == n + 1:
        text = N_("There is one row too many. Was the header read as a biopsy?")
        return found(wrong("header_as_row", text))
    if rows != n:
        text = N_("The file has {n} biopsies, but your table has {rows} rows.")
        return found(wrong("wrong_rows", text, n=n, rows=rows))
    text = N_(
        "No column holds the file's scores. They should be numbers, in the file's own "
        "order and not rounded."
    )
    return found(wrong("scores_changed", text))


def judge_labels(seen: Seen, truth: Truth, table: Any, reading: Finding) -> Finding:
    """Task 2, given the table of task 1 and what was found in it."""
    labels, scores = seen["y_true"], seen["y_score"]
    own = found(label_slip(labels, truth.labels), score_slip(scores, truth.scores))
    if not own.own:
        return own
    if _is_other(column(scores), truth) and not _same_classes(labels, truth.labels):
        return found(OTHER_FILE)
    if reading.own and isinstance(table, dict):
        # The columns of a table that was read wrongly may still be taken rightly.
        columns = list(table.values())
        if any(same(numbers(labels), malignant(c)) for c in columns) and any(
            same(column(scores), column(c)) and malignant(c) is None for c in columns
        ):
            return found(inherited=reading.passed_on(1))
    return own


def malignant(values: Any) -> Floats | None:
    """A column of class names, or of 0 and 1, as 0 and 1. None for any other column."""
    codes = {"benign": 0.0, "malignant": 1.0, 0: 0.0, 1: 1.0}
    if isinstance(values, list) and all(value in [*codes] for value in values):
        return np.array([codes[value] for value in values])
    return None


def label_slip(given: Any, expected: Floats) -> Slip | None:
    """What is wrong with a column of true labels."""
    labels = numbers(given)
    if same(labels, expected):
        return None
    if same(labels, 1 - expected):
        return REVERSED
    if same(labels, 0 * expected):
        text = N_(
            "Every label is 0. Look at the column: does it hold words or numbers, and "
            "how is the positive class spelled?"
        )
        return wrong("labels_all_zero", text)
    if labels is not None and np.isnan(labels).any():
        text = N_(
            "Some labels are missing (NaN). Look at the column: does it hold words or "
            "numbers, and how are the classes spelled?"
        )
        return wrong("labels_missing", text)
    if isinstance(given, list) and any(isinstance(label, str) for label in given):
        text = N_(
            "The labels are still words, or digits in quotes. Make them the numbers 1 "
            "for malignant and 0 for benign."
        )
        return wrong("labels_are_words", text)
    text = N_(
        "These are not the true classes, as one 0 or 1 for each row. Take them from "
        "the table, in its own order, and not from the predictions."
    )
    return wrong("labels_differ", text)


def score_slip(given: Any, expected: Floats) -> Slip | None:
    """What is wrong with a column of scores."""
    scores = numbers(given)
    if same(scores, expected):
        return None
    if same(scores, 1 - expected):
        return BENIGN_SCORES
    return form_slip(given, len(expected)) or _changed_slip(scores, expected)


def _changed_slip(scores: Floats | None, expected: Floats) -> Slip:
    if scores is None or scores.shape != expected.shape:
        return NOT_SCORES
    if is_rounded(scores, expected, decimals(scores)):
        text = N_(
            "The scores are right, but rounded. Rounding can make different scores "
            "equal, which changes the ROC curve. Round only what you print."
        )
        return partial("scores_rounded", text)
    if is_reordered(scores, expected, 1e-9):
        text = N_("The scores are in another order than the rows. Do not sort them.")
    elif are_probabilities(expected) and not are_probabilities(scores):
        return NOT_PROBABILITIES
    else:
        text = N_(
            "These are other scores than the task asks for. Use the file's column in "
            "part A. In part B, give the unchanged test features to the whole pipeline."
        )
    return wrong("scores_differ", text)


def are_probabilities(scores: Floats) -> bool:
    return not np.any((scores < 0) | (scores > 1))


def form_slip(given: Any, rows: int) -> Slip | None:
    """What can be seen to be wrong with scores, without the right ones to compare."""
    scores = numbers(given)
    if scores is not None and scores.shape == (rows, 2):
        text = N_("The scores have two columns, one for each class. Keep malignant's.")
        return wrong("two_columns", text)
    classes = malignant(given)
    return HARD_LABELS if classes is not None and len(classes) == rows else None


def _same_classes(values: Any, labels: Floats) -> bool:
    """Whether a column divides the rows as the labels do, whatever it calls them."""
    if not isinstance(values, list) or len(values) != len(labels):
        return False
    names = list(map(str, values))
    return len(set(names)) == len(set(zip(names, labels, strict=True))) == 2


def _is_other(scores: Floats | None, truth: Truth) -> bool:
    """Whether these are probabilities that no slip makes from the student's own."""
    if scores is None or len(scores) < FEWEST_ROWS or len(set(scores)) <= 2:
        return False
    if not are_probabilities(scores):
        return False
    if len(scores) == len(truth.scores):  # rescaled, rounded or reversed
        steps = np.diff(scores[np.argsort(truth.scores)])
        if (steps >= 0).all() or (steps <= 0).all():
            return False
    places = min(decimals(scores), 6)
    given = Counter(scores.round(places))  # sorted, or with rows left out
    own = (Counter(side.round(places)) for side in (truth.scores, 1 - truth.scores))
    return not any(given <= available for available in own)
