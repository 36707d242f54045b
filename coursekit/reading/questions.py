"""Find every column that could describe the design, and the likeliest answer for each.

`may_describe_design` decides whether to ask. The rest mostly orders the questions and
suggests their answers, so a word that no list holds costs a question and no more.
"""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from helpers.validation import Counts

from . import names, patterns
from .asking import Question, ask
from .columns import FEW, Column
from .confidence import is_confidence_in, may_be_calls, threshold_gives
from .design import MOST_SUBSETS, Design
from .patterns import combined, count_distinct, determines

MOST_CODES = 3  # so few whole numbers are categories, such as 0 and 1
FEW_CLUSTERS = 15
# What a spreadsheet leaves of a long number: 2.02E+11, or zeros after 15 digits.
_ROUNDED = re.compile(r"\d(?:[.,]\d{1,5})?(?:E\+\d\d|e\+[1-9]\d)|\d{15}0{3,}")

Questions = Iterator[Question]


def find_questions(design: Design) -> list[Question]:
    """All the questions, each found as if the earlier ones had been answered."""
    questions: list[Question] = []
    while True:
        unused = [] if design.options.get("ignore_others") else design.unused
        asked = [column for column in unused if may_describe_design(column, design)]
        found = chain(
            _about_clusters(design),
            _about_calls(design, unused),
            _about_follow_up(design, unused),
            _about_patients(design, asked),
            _about_training(design),
            _about_repeats(design, asked)
            if design.folds
            else _about_folds(design, asked),
            _about_subsets(design, asked),
            _about_recurring_ids(design, asked),
        )
        if (question := next(found, None)) is None:
            break
        if "cluster" in question.answer:  # which replaces an earlier answer
            questions = [q for q in questions if q.answer.keys() != {"cluster"}]
        questions.append(question)
        design = design.answered(question.answer)
    rest = [column for column in asked if column.name not in design.options["where"]]
    return questions + [ask("unused_column", design, c, "ignore") for c in rest]


def may_describe_design(column: Column, design: Design) -> bool:
    """Whether the values repeat, and are categories or codes and not measurements."""
    is_measured = column.has_fractions and len(column.spellings) > MOST_SUBSETS
    if is_measured or column.words & names.HARMLESS or may_be_calls(column):
        return False
    if not design.has_repeats(column) or _says_nothing_new(column, design):
        return False
    codes, positive, patients = design.codes(column), design.positive, design.patients
    if column.is_row_number:  # pandas counts from 0 again in each fold or cohort
        return determines(codes, positive) and patterns.is_irregular(positive)
    if not column.is_numeric or names.is_design(column.header):
        return True
    rows = np.flatnonzero(~column.missing[design.rows])
    if patients is not None and determines(patients, codes):
        # A patient's blood pressure is copied into all of that patient's rows.
        rows = rows[np.unique(patients[rows], return_index=True)[1]]
    codes = codes[rows]
    if patterns.in_runs(codes, positive[rows]) or patterns.equally_often(codes):
        return True
    return not column.has_fractions and (
        count_distinct(codes) <= MOST_CODES or _numbers_patients(column, design, rows)
    )


def _says_nothing_new(column: Column, design: Design) -> bool:
    """A copy of the labels, subsets or calls, or a part of one patient's rows."""
    codes = design.codes(column)
    known = [design.codes(other) for other in (design.by, design.folds) if other]
    if determines(design.positive, codes) or any(determines(k, codes) for k in known):
        return True
    if design.knows_patients and names.is_visit(column.header):
        return True
    if design.patients is not None and determines(codes, design.patients):
        return True
    first = codes == codes[0]
    return count_distinct(codes) == 2 and any(
        threshold_gives(scores, first) or threshold_gives(scores, ~first)
        for scores in design.scores.values()
    )


def _numbers_patients(column: Column, design: Design, rows: Counts) -> bool:
    if design.by:  # stacked models repeat every measurement
        subsets = design.codes(design.by)[rows]
        rows = rows[subsets == np.bincount(subsets).argmax()]
    numbers = column.all_numbers[design.rows[rows]]
    return len(column.spellings) > FEW and any(
        patterns.more_alike_when_equal(numbers, trait[rows])
        for trait in (design.positive.astype(float), design.first_scores)
    )


def _about_clusters(design: Design) -> Questions:
    """Ids that cannot stand for patients, even if an option says that they do."""
    for column in design.cluster:
        ignore = {"cluster": None, "ignore": [column.reference]}
        if any(map(_ROUNDED.fullmatch, column.spellings)):
            yield ask("rounded_ids", design, column, ignore)
        if design.cluster == [column] and _are_centres(column, design):
            by = {"cluster": None, "by": column.reference}
            is_free = design.by in (None, column)
            yield ask("few_clusters", design, column, by if is_free else ignore)


def _are_centres(column: Column, design: Design) -> bool:
    """A few large groups, most of which hold both classes."""
    codes = design.codes(column)
    count = count_distinct(codes)
    are_few = count < min(FEW_CLUSTERS, len(codes) / FEW)
    are_mixed = are_few and count_distinct(codes, design.positive) > 1.5 * count
    return are_mixed and not names.is_patient(column.header)


def _about_calls(design: Design, unused: list[Column]) -> Questions:
    """Predicted classes that no threshold on the scores gives."""
    labels, (score, *others) = design.labels, design.scores
    for column in unused:
        key, is_named = labels.positive_among(column.classes), may_be_calls(column)
        if not (is_named or key):
            continue
        in_file = column.rows_with(key or max(column.classes))
        present = ~column.missing[design.rows]
        calls = in_file[design.rows][present]
        scores = [values[present] for values in design.scores.values()]
        if any(threshold_gives(values, calls) for values in scores):
            continue
        # Unlike most features, a prediction agrees with the truth.
        agreement = np.mean(calls == design.positive[present]) - 0.5
        is_call = is_named or 2 * agreement * len(calls) ** 0.5 > patterns.CLEARLY
        can_convert = is_call and not (others or design.named("confidence_of"))
        if can_convert and is_confidence_in(score, scores[0], calls, labels):
            yield ask("confidence_scores", design, column, "confidence_of", score=score)
        rivals = (c for c in design.unused if c.role in names.SCORING and not c.classes)
        is_explained = (
            len(labels.classes) > 2
            or not calls.any()
            or any(threshold_gives(-values, calls) for values in scores)
            or any(rival.separates(in_file, ~in_file) for rival in rivals)
        )
        if is_named and not is_explained:
            yield ask("other_calls", design, column, "ignore")


def _about_follow_up(design: Design, unused: list[Column]) -> Questions:
    """A time that, for some rows with no event, ends before the last event."""
    for column in unused:
        if column.is_numeric and names.may_be_follow_up(column.header):
            times = column.all_numbers[design.rows]
            # To leave out the censored patients, by giving them no label, biases too.
            unlabelled = column.all_numbers[design.truth.missing]
            others = np.r_[times[~design.positive], unlabelled]
            events, others = (x[x >= 0] for x in (times[design.positive], others))
            if len(set(others)) > MOST_CODES and others.min() < events.max(initial=0):
                yield ask("censored_outcome", design, column, "ignore")


def _about_patients(design: Design, asked: list[Column]) -> Questions:
    if not design.knows_patients:
        found = [column for column in asked if _could_be_patients(column, design)]
    elif any(names.is_patient(column.header) for column in design.cluster):
        found = []
    else:  # the clusters may be slides, of which a patient has several
        found = [c for c in asked if design.cluster and c in design.id_columns]
    found.sort(key=lambda c: (c not in design.id_columns, not names.is_id(c.header)))
    for column in found:
        yield ask("repeated_patients", design, column, "cluster")


def _could_be_patients(column: Column, design: Design) -> bool:
    if names.is_id(column.header) or column.is_row_number:
        return not _are_centres(column, design)
    if column.words & (names.RERUN | names.FOLD | names.TRAIT):
        return False
    codes = design.codes(column)
    count = count_distinct(codes)
    are_many = count > MOST_SUBSETS or len(codes) / FEW <= count > FEW
    # Names also recur among strangers, who stand apart and differ in their labels.
    are_codes = re.search(r"\d", column.sample[0])
    if are_many and (are_codes or patterns.in_runs(codes, design.positive)):
        return True
    return count >= FEW / 2 and determines(codes, design.positive)


def _about_training(design: Design) -> Questions:
    """Training rows that the subsets do not set apart, or that stand among folds."""
    by = design.by
    folds = [] if design.options.get("ignore_others") else design.fold_columns
    has_folds = bool(design.folds) or any(len(design.values(c)) > 1 for c in folds)
    for column in filter(design.training_values, design.unnamed):
        training = design.training_values(column)
        rest = [value for value in design.values(column) if value not in training]
        keep_rest = {"where": {column.name: rest}}
        if column is by:
            if rest and has_folds:
                yield ask("training_rows", design, column, keep_rest)
        elif by is None:
            can_split = design.is_complete(column) and len(rest) < MOST_SUBSETS
            answer = "by" if can_split else keep_rest if rest else "ignore"
            yield ask("training_rows", design, column, answer)
        elif not (design.training_values(by) and _says_nothing_new(column, design)):
            yield ask("training_rows", design, column, keep_rest if rest else "ignore")


def _about_folds(design: Design, asked: list[Column]) -> Questions:
    """Five or more parts of one size, each with its share of the positives."""
    patients = design.patients
    rows_each = 1 if patients is None else len(patients) / count_distinct(patients)
    for column in asked:
        codes = combined(design.codes(column))
        sizes, positives = np.bincount(codes), np.bincount(codes, design.positive)
        is_even = len(sizes) >= 5 and max(np.ptp(sizes), np.ptp(positives)) <= rows_each
        is_other = column.words & (names.DESIGN - names.FOLD | names.TRAIT)
        has_gaps = column in design.fold_columns and not design.is_complete(column)
        fits = (is_even and not is_other) or (has_gaps and not design.by)
        if fits and not design.is_stacked(column):
            yield ask("folds", design, column, "folds")


def _about_repeats(design: Design, asked: list[Column]) -> Questions:
    """Stacked models share their folds, but each repeat draws new ones."""
    patients, folds = design.patients, design.folds
    if folds is None or design.repeat_texts is not None:
        return
    for column in asked:
        codes = combined(design.codes(column))
        is_stacked = design.is_stacked(column)
        if patients is None:  # the same numbers of each class, in another order
            counts = np.bincount(codes), np.bincount(codes, design.positive)
            is_redrawn = not (is_stacked or np.ptp(counts, axis=1).any())
        else:
            is_redrawn = is_stacked and not determines(patients, design.codes(folds))
        fits = is_redrawn or column.words & names.REPEAT
        if fits and not column.words & names.MODEL:
            yield ask("repeats", design, column, "repeats")


def _about_subsets(design: Design, asked: list[Column]) -> Questions:
    """The column whose values it matters most not to pool. `by` takes only one."""
    positive, found = design.positive, []
    are_features = len(asked) > FEW  # such as genotypes, of which some differ by chance
    sets_apart_training = design.by and design.training_values(design.by)
    for column in asked:
        codes, values = design.codes(column), design.values(column)
        can_split = not design.by and len(values) <= MOST_SUBSETS
        is_new = column.name not in design.options["where"]
        is_stacked = bool(column.words & names.RERUN) or design.is_stacked(column)
        is_cohort = (
            is_new and names.is_cohort(column.header) and not sets_apart_training
        )
        may_be_sites = can_split and is_new and not column.words & names.TRAIT
        if not (is_stacked or is_cohort or may_be_sites) or determines(codes, positive):
            continue
        spread = patterns.auc_spread(codes, positive, design.first_scores)
        signs = (
            is_stacked,
            is_cohort,
            spread > (4 if are_features else 2.5),
            names.is_design(column.header),
            patterns.in_runs(codes, positive),
            not (column.is_binary or are_features),  # a yes or no is usually a trait
        )
        if any(signs):
            mixed = np.intersect1d(codes[positive], codes[~positive])
            first = {"where": {column.name: [column.distinct[1][mixed[0]]]}}
            answer = "by" if can_split else first
            code = "stacked_rows" if is_stacked else "subsets"
            found.append(((*signs, spread), ask(code, design, column, answer)))
    if found:
        yield max(found, key=lambda pair: pair[0])[1]


def _about_recurring_ids(design: Design, asked: list[Column]) -> Questions:
    """Equal ids in two cohorts: the same patient, or each cohort's own numbering?"""
    if design.options.get("same_patients") or len(design.cluster) > 1:
        return
    if left_out := design.patients_left_out():
        yield _which_patients(design, *left_out)
    if not design.cluster:
        return
    column = design.cluster[0]
    ids = design.codes(column)
    sites = [other for other in asked if other.words & names.COHORT]
    for cohort in filter(None, [design.by, *sites]):
        subsets = design.codes(cohort)
        are_same = (
            cohort.words & names.RERUN
            or names.is_visit(cohort.header)
            or determines(ids, design.positive)
            # One row each is no cluster, so only tests between subsets are at stake.
            or (not column.is_numeric and count_distinct(ids, subsets) == len(ids))
        )
        if not determines(ids, subsets) and (_is_cohort(cohort) or not are_same):
            yield _which_patients(design, cohort, column, design.rows)


def _is_cohort(column: Column) -> bool:
    words = column.words | names.words_in(column.sample[0])
    return bool(words & names.COHORT or column.training_values)


def _which_patients(
    design: Design, cohort: Column, column: Column, rows: Counts
) -> Question:
    ids, subsets = column.distinct[0][rows], cohort.distinct[0][rows]
    # If each cohort counts its own patients from 1, the largest has nearly all the ids.
    most = max(count_distinct(ids[subsets == subset]) for subset in np.unique(subsets))
    is_counted = most >= 0.95 * count_distinct(ids)
    if count_distinct(ids) * count_distinct(subsets) == len(rows):
        is_counted = _is_cohort(cohort)  # or each patient has a row for each outcome
    own: dict[str, object] = {"cluster": [cohort.reference, column.reference]}
    if not (design.is_complete(cohort) and design.is_complete(column)):
        own["drop_missing"] = True
    same = {"same_patients": True}
    if is_counted and not determines(ids, design.truth.encoded[0][rows]):
        return ask("recurring_ids", design, column, own, cohort=cohort, other=same)
    return ask("recurring_ids", design, column, same, cohort=cohort, other=own)
