"""Choose the label and score columns, when only one choice makes sense.

No column is preferred for predicting the labels well, which would flatter the result.
"""

import re

import numpy as np

from helpers.translation import _

from ..text.options import Option
from ..text.punctuation import running_text
from .cells import FINDING_PAIRS, is_number, known_pair
from .columns import Column, names_of
from .labels import Labels
from .messages import quoted, refusal
from .names import (
    COVARIATE,
    EITHER_CLASS,
    MOMENT,
    PROBABILITY,
    SCORING,
    Role,
    is_confidence,
    suggests_outcome,
    words_in,
)
from .patterns import threshold_gives


def choose_label(columns: list[Column], scored: list[Column]) -> Column:
    """The one column that can be the true labels."""
    named = [c for c in columns if c.role in (Role.TRUTH, Role.LABEL)]
    # A column named as the truth that holds something else must not be passed over.
    standard = [c for c in named if c.is_standard and c.classes]
    named = [c for c in named if c.classes or (c.is_standard and not standard)]
    unnamed = [c for c in columns if c.role is Role.UNKNOWN and c.classes]
    rivals = [c for c in unnamed if c.is_two_class]
    if any(c.role is Role.TRUTH for c in standard):
        named, rivals = [c for c in named if c.role is Role.TRUTH], []
    elif standard:
        if standard[0].words <= EITHER_CLASS:
            _check_not_predicted(standard[0], columns, scored)
        rivals = [*filter(_may_be_outcome, rivals)]
    # Reading the last resort will say what is wrong with it.
    last_resort = sorted(unnamed, key=lambda c: (c.is_numeric, len(c.classes)))[:1]
    candidates = [c for c in columns if c in named + rivals] or last_resort
    if len(candidates) != 1:
        problem = _("No column clearly holds the true labels. The columns are {names}.")
        if candidates:
            problem = _("More than one column could hold the true labels: {names}.")
        raise _choose_one(problem, candidates or columns, "label")
    candidates[0].note(_("Took the true labels from {name}, the one column that fits."))
    return candidates[0]


def _choose_one(problem: str, columns: list[Column], option: str) -> ValueError:
    message = running_text([problem, _("Choose by name or by number with {option}.")])
    return refusal(message, names=names_of(columns) or "-", option=Option(option))


def _may_be_outcome(column: Column) -> bool:
    pair = known_pair(column.classes)
    return pair in FINDING_PAIRS or (bool(pair) and suggests_outcome(column.header))


def _check_not_predicted(
    label: Column, columns: list[Column], scored: list[Column]
) -> None:
    """Some programs call their prediction "label". Then it follows from the scores."""
    rivals = [c for c in columns if c.role not in SCORING and not c.words <= COVARIATE]
    rivals = [c for c in rivals if c.classes == label.classes or known_pair(c.classes)]
    rivals = [c for c in rivals if c is not label and c.classes]
    if not rivals or any(c.role is Role.PREDICTION and c.classes for c in columns):
        return
    scores = scored or [c for c in columns if c.role in SCORING and c.is_numeric]
    scores = scores or [c for c in columns if c.has_fractions]
    if any(_may_follow_from(score, label) for score in scores):
        message = _(
            "More than one column could hold the true labels: {names}. Beside these "
            "scores, {name} may be the class that the model predicted. Name the true "
            "labels with {option}."
        )
        option = rivals[0].option("label") if len(rivals) == 1 else Option("label")
        raise label.refusal(message, names=names_of([*rivals, label]), option=option)


def _may_follow_from(score: Column, predicted: Column) -> bool:
    """Whether the classes are the score at a threshold, or it is their confidence."""
    calls, values = predicted.rows_with(max(predicted.classes)), score.numbers
    is_cut = threshold_gives(values, calls) or threshold_gives(values, ~calls)
    return is_cut or _is_high(score, len(predicted.classes))


def _is_high(score: Column, classes: int) -> bool:
    """Never below chance, as a fraction or, if it cannot be an age, in percent."""
    low, high = (
        np.nanmin(score.numbers, initial=np.inf),
        np.nanmax(score.numbers, initial=0),
    )
    is_named = score.role in SCORING or is_confidence(score.header)
    top = 100 if is_named and high > 1 + 1e-6 else 1
    return bool(round(top / max(classes, 2), 2) <= low and high <= top + 1e-6)


def choose_score(columns: list[Column], labels: Labels) -> Column:
    """The one column that can be the scores."""
    per_class = _class_probabilities(columns, labels)
    positives = [c for c, key in per_class.items() if key == labels.pos_key]
    possible = [c for c in columns if c not in per_class and _may_be_score(c)]
    predicted = [c for c in columns if c.role is Role.PREDICTION]
    predicted = [
        c for c in predicted if c.is_binary or labels.positive_among(c.classes)
    ]
    others = [c for c in possible if not c.is_binary and c not in predicted]
    named = positives + [c for c in others if c.role in SCORING]
    if positives or any(c.is_standard for c in named):
        # A rating called "score" does not outrank another column of probabilities.
        finest = positives or any(c.has_fractions for c in named)
        finer = [c for c in others if c not in named and c.has_fractions and not finest]
        candidates = named + finer
    else:
        # A number that the predicted classes do not follow from may be just a feature.
        rivals = [
            p for p in predicted if not any(_may_follow_from(c, p) for c in others)
        ]
        if not named and not any(c.has_fractions for c in others):
            rivals += [c for c in possible if c.is_binary and c not in predicted]
        is_sure = any(c.words & PROBABILITY for c in others)
        candidates = others if is_sure else others + rivals
    if len(candidates) == 1 and (only := candidates[0]).role is Role.UNKNOWN:
        is_id = only.looks_like_ids or only.words == {"case"}
        candidates = [] if is_id or only.is_binary else candidates
    if len(candidates) != 1:
        problem = _("No column clearly holds the scores. The columns are {names}.")
        if candidates:
            problem = _("More than one column could hold the scores: {names}.")
            problem = running_text([problem, _("To compare them, name several.")])
        raise _choose_one(problem, candidates or columns, "score")
    if not positives:
        _check_direction(candidates[0], labels)
    candidates[0].note(_("Took the scores from {name}, the one column that fits."))
    return candidates[0]


def _may_be_score(column: Column) -> bool:
    if column.role is Role.SCORE:
        return column.is_numeric or not column.is_two_class
    if column.role in (Role.PREDICTION, Role.UNKNOWN):
        is_id = column.role is Role.UNKNOWN and not column.position
        return column.is_numeric and not (is_id and column.looks_like_ids)
    is_vague = column.role is Role.LABEL and not column.is_standard
    return column.has_fractions and (is_vague or not column.header)


def _class_probabilities(columns: list[Column], labels: Labels) -> dict[Column, str]:
    """Columns that are named after the classes and sum to 1, each with its class."""
    models: dict[frozenset[str], dict[Column, str]] = {}
    for column in columns:
        key = _class_named(column, labels)
        if key is not None and column.is_numeric and not column.is_binary:
            stem = _name_words(column) - words_in(labels.classes[key])
            models.setdefault(frozenset(stem), {})[column] = key
    found: dict[Column, str] = {}
    for model in models.values():
        sums = np.sum([column.numbers for column in model], axis=0)
        errors = np.minimum(abs(sums - 1), abs(sums / 100 - 1))
        is_whole = sorted(model.values()) == sorted(labels.classes)
        if is_whole and np.mean(errors <= 0.0051 * len(model)) > 0.5:  # two decimals
            found |= model
    return found


def _name_words(column: Column) -> frozenset[str]:
    """Without a range, as in "score (0-1)", a day, or the decimal of "prob_1.0"."""
    name = MOMENT.sub(" ", column.header)
    return words_in(re.sub(r"\d+ ?(?:[-–~,]|to) ?\d+|\.0\b", " ", name))


def _class_named(column: Column, labels: Labels) -> str | None:
    """Of "cancer" and "no cancer", the longer one that fits is meant."""
    words = _name_words(column)
    fits = {k: w for k, v in labels.classes.items() if (w := words_in(v)) <= words}
    best = [k for k in fits if fits[k] and not any(fits[k] < w for w in fits.values())]
    return best[0] if len(best) == 1 else None


def names_a_class(score: Column, labels: Labels) -> bool:
    """As caret's "Yes" and "Class1" do, but not "il_1"."""
    key = _class_named(score, labels)
    return key is not None and (not is_number(key) or len(score.words) == 1)


def check_not_confidence(score: Column, columns: list[Column], labels: Labels) -> None:
    """Beside predicted classes, the questions deal with this."""
    is_named = is_confidence(score.header) and not any(c.may_be_calls for c in columns)
    if is_named and _is_high(score, len(labels.classes)):
        message = _(
            "The column {name} may be the confidence in whichever "
            "class was predicted. If it is, name the column of predicted classes with "
            "{option}. Only if a high value always points to the positive class, name "
            "the column itself with {score_option}."
        )
        raise score.refusal(message, option=Option("confidence_of"))


def _check_direction(score: Column, labels: Labels) -> None:
    """Refuse a column whose name says that it scores another class."""
    usually_negative = {"0", "false", *(pair[0] for pair in FINDING_PAIRS)}
    words = _name_words(score) - words_in(labels.pos_label)
    named = _class_named(score, labels)
    if named not in (None, labels.pos_key) or words & usually_negative:
        message = _(
            "By its name, {name} may score the negative class, {negative}. If it does, "
            "give {option} and evaluate with {lower}. If a high value points to the "
            "positive class, give only the first of these options."
        )
        option, lower = score.option("score"), Option("lower_is_positive", True)
        negative = quoted(labels.neg_label)
        raise score.refusal(message, negative=negative, option=option, lower=lower)
