"""Scores that are the confidence in whichever class was predicted."""

import numpy as np

from helpers.translation import _
from helpers.validation import Floats, Mask

from ..text.options import Option
from .columns import Column
from .labels import Labels, read_predicted
from .names import EITHER_CLASS, Role, is_confidence


def find_predicted(
    score: Column, others: list[Column], labels: Labels
) -> Column | None:
    """The column of predicted classes that this score seems to be the confidence in."""
    found: list[Column] = []
    for column in others:
        is_vague = column.role is Role.LABEL and column.words <= EITHER_CLASS
        is_named = column.role is Role.PREDICTION or is_vague
        key = labels.positive_among(column.classes)
        fits = (is_named and column.classes) or (key and column.role is Role.UNKNOWN)
        classes = max(len(labels.classes), len(column.classes))
        if not fits:
            continue
        is_high = score.never_below_chance(classes)
        # A reader's or a language model's confidence can be on any scale.
        may_be = is_confidence(score.header) or score.never_below_chance(classes, 0.1)
        if not (is_high or (is_named and may_be)):
            continue
        codes, keys = column.encoded
        positive = np.array([k == (key or min(column.classes)) for k in keys])[codes]
        if not (is_high or _is_alike(score, positive)):
            continue
        if (key and positive.all()) or score.separates(positive, ~positive):
            if is_named:
                return None  # an ordinary score, with a high threshold
        elif is_named:
            found.insert(0, column)
        elif positive.any():
            # Unlike most features, a prediction agrees with the truth beyond chance.
            z = np.corrcoef(positive, labels.positive)[0, 1] * len(codes) ** 0.5
            found += [column] * int(z > 2.5)
    return found[0] if found else None


def _is_alike(score: Column, positive: Mask) -> bool:
    """Whether the score is much the same for both predicted classes."""
    a, b = (x[~np.isnan(x)] for x in map(score.numbers, (positive, ~positive)))
    if not (len(a) and len(b)):
        return False
    return bool(abs(np.sign(a[:, None] - b).mean()) < 0.7)  # an AUC from 0.15 to 0.85


def check_not_confidence(score: Column, others: list[Column], labels: Labels) -> None:
    """Refuse to choose such a column unasked."""
    predicted = find_predicted(score, others, labels)
    is_named = is_confidence(score.header)
    if predicted or (is_named and score.never_below_chance(len(labels.classes))):
        message = _(
            "The column {name} may be the confidence in whichever "
            "class was predicted. If it is, name the column of predicted classes with "
            "{option}. Only if a high value always points to the positive class, name "
            "the column itself with {score_option}."
        )
        option = predicted and predicted.option("confidence_of")
        raise score.refusal(message, option=option or Option("confidence_of"))


def from_confidence(
    values: Floats, score: Column, predicted: Column, labels: Labels
) -> Floats:
    """The probability of the positive class, or a rating with the class's sign."""
    if len(labels.classes) > 2:
        message = _(
            "With more than two classes, the confidence in the predicted class does "
            "not give the probability of the positive class. Save a probability for "
            "each class, and use that file without {confidence_of_option}."
        )
        raise score.refusal(message)
    positive = read_predicted(predicted, labels)
    if np.nanquantile(values, 0.1) >= 50:
        values = values / 100
        score.note(_("In {name}, percentages were divided by 100."))
    low, high = np.nanmin(values), np.nanmax(values)
    gives_classes = score.separates(positive == 1, positive == 0)
    is_rating = low >= 0 and high > 1 + 1e-6 and is_confidence(score.header)
    if is_rating and not gives_classes:
        note = _(
            "Took {name} as a rating of the confidence in {predicted}: where the "
            "negative class was predicted, the score is minus the rating."
        )
        score.note(note, predicted=predicted)
        return values * (2 * positive - 1)
    if low < 0 or high > 1 + 1e-6 or (low < 0.5 and gives_classes):
        message = _(
            "The column {name} is not the confidence in {predicted}, which would be "
            "high for both classes and at most 1. Leave out {confidence_of_option}."
        )
        raise score.refusal(message, predicted=predicted)
    note = _(
        "Took {name} as the confidence in {predicted}: where the negative class was "
        "predicted, the score is 1 minus the confidence."
    )
    score.note(note, predicted=predicted)
    complement = np.round(1 - values, 15).clip(0)  # so that 1 - 0.9 reaches 0.1
    return np.select([positive == 1, positive == 0], [values, complement], np.nan)
