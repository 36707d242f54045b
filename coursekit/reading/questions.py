"""Find the columns that could describe the design, and a likely answer for each."""

import re
from collections.abc import Iterator

import numpy as np

from .asking import Question, ask
from .columns import FEW, Column
from .confidence import is_confidence_in
from .design import MOST_SUBSETS, Design
from .names import HARMLESS, Kind, may_be_follow_up
from .patterns import (
    act_like_ids,
    combined,
    count_distinct,
    determines,
    equally_often,
    in_runs,
    repeats_of_folds,
    threshold_gives,
)

MOST_CODES = 3  # so few whole numbers are categories, such as 0 and 1
FEW_CLUSTERS = 15
RERUNS = Kind.MODEL, Kind.REPEAT
LAST_ASKED = "unused_column", "unknown_column"  # their answers change no other question
# What a spreadsheet leaves of a long number: 2.02E+11, or zeros after 15 digits.
_ROUNDED = re.compile(r"\d(?:[.,]\d{1,5})?(?:E\+\d\d|e\+[1-9]\d)|\d{15}0{3,}")


def open_questions(design: Design) -> Iterator[Question]:
    """The most pressing first, since its answer may settle or change the others."""
    unused = [] if design.options["ignore_others"] else design.unused
    asked = [column for column in unused if may_describe_design(column, design)]
    yield from _about_clusters(design)
    yield from _about_calls(design, unused)
    for column in unused:
        if column.is_numeric and may_be_follow_up(column.header):
            yield ask("censored_outcome", column, "ignore")
    for column in sorted(asked, key=lambda c: c.kind is not Kind.PATIENT):
        if _could_be_patients(column, design):
            yield ask("repeated_patients", column, "cluster")
    yield from _about_training(design, asked)
    yield from _about_folds(design, asked)
    yield from _about_subsets(design, asked)
    yield from _about_recurring_ids(design)
    for column in asked:
        if column.name in design.options["where"]:
            continue
        if column.kind is Kind.TRAIT:
            yield ask("unused_column", column, "ignore")
        else:  # to pool it could hide a training set, or the hospitals
            yield ask("unknown_column", column, "ignore", is_likely=False)


def may_describe_design(column: Column, design: Design) -> bool:
    """Whether the values repeat, and are categories or codes and not measurements."""
    is_measured = column.has_fractions and len(column.spellings) > MOST_SUBSETS
    if is_measured or column.words & HARMLESS or column.may_be_calls:
        return False
    codes, positive, patients = column.codes, design.positive, design.patients
    known = [c.codes for c in design.jobs["by"] + design.jobs["folds"]]
    is_copy = determines(positive, codes) or any(determines(k, codes) for k in known)
    is_visit = patients is not None and (
        column.kind is Kind.VISIT or determines(codes, patients)
    )
    if is_copy or is_visit or not column.repeats:
        return False
    if column.is_row_number:  # which pandas starts again in each fold or cohort
        return determines(codes, positive)
    if not column.is_numeric or column.kind not in (Kind.UNKNOWN, Kind.TRAIT):
        return True
    rows = np.flatnonzero(~column.missing)
    if patients is not None and determines(patients, codes):
        # A patient's blood pressure is copied into all of that patient's rows.
        rows = rows[np.unique(patients[rows], return_index=True)[1]]
    if in_runs(codes[rows], positive[rows]) or equally_often(codes[rows]):
        return True
    if column.has_fractions or len(column.values) <= FEW:
        return not column.has_fractions and count_distinct(codes[rows]) <= MOST_CODES
    traits = positive.astype(float), design.scores[0]
    return any(act_like_ids(column.numbers[rows], trait[rows]) for trait in traits)


def _about_clusters(design: Design) -> Iterator[Question]:
    """Ids that cannot stand for patients, even if an option says that they do."""
    for column in design.jobs["cluster"]:
        if any(map(_ROUNDED.fullmatch, column.spellings)):
            yield ask("rounded_ids", column, "ignore", cluster=None)
        are_few = (
            design.jobs["cluster"] == [column] and len(column.values) < FEW_CLUSTERS
        )
        if are_few and _are_centres(column, design):
            yield ask("few_clusters", column, "by", cluster=None)


def _are_centres(column: Column, design: Design) -> bool:
    """Large groups, few enough to be subsets, most of which hold both classes."""
    count = len(column.values)
    are_few = count <= MOST_SUBSETS and count < len(design.positive) / FEW
    are_mixed = are_few and count_distinct(column.codes, design.positive) > 1.5 * count
    return are_mixed and column.kind is not Kind.PATIENT


def _about_calls(design: Design, unused: list[Column]) -> Iterator[Question]:
    """Predicted classes that no threshold on the scores gives."""
    score, *others = design.named["score"] + design.named["confidence_of"]
    for column in unused:
        key = design.labels.positive_among(column.classes)
        if not (key or column.may_be_calls):
            continue
        calls = column.rows_with(key or max(column.classes))
        scores = [np.where(column.missing, np.nan, each) for each in design.scores]
        if any(threshold_gives(each, calls) for each in scores):
            continue
        if not others and is_confidence_in(score, scores[0], calls, design.labels):
            yield ask("confidence_scores", column, "confidence_of")
        elif column.may_be_calls and calls.any():
            yield ask("other_calls", column, "ignore")


def _could_be_patients(column: Column, design: Design) -> bool:
    if design.patients is not None:  # but they may be slides, and a patient have two
        kinds = {each.kind for each in design.named["cluster"]} or {Kind.PATIENT}
        return column.kind is Kind.PATIENT and Kind.PATIENT not in kinds
    are_many = len(column.values) > FEW or determines(column.codes, design.positive)
    is_other = column.kind in (*RERUNS, Kind.FOLD, Kind.TRAIT)
    return are_many and not is_other and not _are_centres(column, design)


def _about_training(design: Design, asked: list[Column]) -> Iterator[Question]:
    """Training rows that the subsets do not set apart, or that stand among folds."""
    splits = [c.codes for c in design.jobs["by"] if c in design.training]
    has_folds = design.jobs["folds"] or any(c.kind is Kind.FOLD for c in asked)
    for column in filter(design.training_rows, design.free):
        rest = design.held_out_rows(column)
        is_apart = any(determines(codes, column.codes) for codes in splits)
        if rest and (has_folds or not is_apart):
            yield ask("training_rows", column, where={column.name: rest})


def _about_folds(design: Design, asked: list[Column]) -> Iterator[Question]:
    """Folds and repeats under other names, known by how they divide the patients."""
    patients = design.patients
    if patients is None or design.jobs["repeats"]:
        return
    if not design.jobs["folds"]:
        for column in asked + ([] if design.named["by"] else design.jobs["by"]):
            if repeats_of_folds(column.codes, column.values, patients) is not None:
                yield ask("folds", column, "folds")
        return
    folds = design.jobs["folds"][0].codes
    within = combined(patients, *(column.codes for column in design.jobs["by"]))
    for column in [] if determines(within, folds) else asked:
        if determines(combined(within, column.codes), folds):
            # Visits that were shuffled into folds would fill them unevenly.
            is_even = equally_often(combined(column.codes, folds))
            is_likely = is_even and column.is_numeric
            yield ask("repeats", column, "repeats", is_likely=is_likely)


def _about_subsets(design: Design, asked: list[Column]) -> Iterator[Question]:
    """One column can go to `by`. Of a second that stacks the rows, keep one value."""
    positive, patients = design.positive, design.patients

    def is_stacked(column: Column) -> bool:
        if patients is None:
            return column.kind in RERUNS or equally_often(column.codes)
        return count_distinct(patients, column.codes) > 1.5 * count_distinct(patients)

    def signs(column: Column) -> tuple[bool, bool, bool]:
        is_named = column.kind is not Kind.UNKNOWN
        return is_stacked(column), is_named, in_runs(column.codes, positive)

    few = [
        c for c in asked if len(c.values) <= MOST_SUBSETS and c.kind is not Kind.TRAIT
    ]
    # Hospitals come before a split that no option asked for. Its training rows then go.
    is_split = design.by in design.training and not design.named["by"]
    for column in sorted(few, key=signs, reverse=True):
        with_both = np.intersect1d(column.codes[positive], column.codes[~positive])
        code = "stacked_rows" if is_stacked(column) else "subsets"
        is_chosen = column.name in design.options["where"] and not is_stacked(column)
        is_free = design.by is None or (is_split and column.kind is Kind.GROUP)
        stands_out = len(few) == 1 or any(signs(column))
        if len(with_both) and is_free and stands_out and not is_chosen:
            yield ask(code, column, "by")
        elif len(with_both) and is_stacked(column):
            yield ask(code, column, where={column.name: [column.values[with_both[0]]]})


def _about_recurring_ids(design: Design) -> Iterator[Question]:
    """Equal ids in two cohorts: the same patient, or each cohort's own numbering?"""
    if design.options["same_patients"] or len(design.jobs["cluster"]) > 1:
        return
    truth = design.named["label"][0]
    if left_out := patients_left_out(design):
        yield _which_patients(*left_out, design.in_whole(truth))
    for cohort, ids in zip(design.jobs["by"], design.jobs["cluster"], strict=False):
        is_cohort = (
            cohort.kind in (Kind.COHORT, Kind.GROUP) or cohort in design.training
        )
        # With one row each, as for stacked outcomes, no interval is at stake.
        are_clusters = count_distinct(ids.codes, cohort.codes) < len(ids.codes)
        are_clusters = are_clusters and not design.jobs["folds"]
        matters = is_cohort or (are_clusters and cohort.kind is Kind.UNKNOWN)
        if matters and not determines(ids.codes, cohort.codes):
            yield _which_patients(cohort, ids, truth)


def _which_patients(cohort: Column, ids: Column, truth: Column) -> Question:
    """Different patients, if an id keeps its label in each cohort but not in all."""
    labels, within = truth.encoded[0], combined(ids.codes, cohort.codes)
    if determines(within, labels) and not determines(ids.codes, labels):
        both = [cohort.reference, ids.reference]
        return ask("own_numbering", ids, cohort=cohort, cluster=both)
    return ask("recurring_ids", ids, cohort=cohort, same_patients=True)


def patients_left_out(design: Design) -> tuple[Column, Column] | None:
    """The sets and the ids, if `where` left out training rows of these patients."""
    # In cross-validation, every patient is a training patient of the other folds.
    if any(column.kind is Kind.FOLD for column in design.columns):
        return None
    for sets, training in design.training.items():
        for ids in (design.jobs["cluster"] or design.patient_columns)[-1:]:
            all_sets, all_ids = design.in_whole(sets), design.in_whole(ids)
            trained = np.isin(all_sets.values, training)[all_sets.codes]
            seen = set(all_ids.cells[trained & ~all_ids.missing].tolist())
            if not design.training_rows(sets) and seen.intersection(ids.values):
                return all_sets, all_ids
    return None
