"""Scores that are the confidence in whichever class was predicted."""

import numpy as np

from helpers.translation import _
from helpers.validation import Floats, Mask

from .columns import Column
from .labels import Labels, read_predicted
from .names import EITHER_CLASS, SCORING, Role, is_confidence
from .patterns import auc


def may_be_calls(column: Column) -> bool:
    """Whether the column is named like predicted classes, and holds classes."""
    is_vague = column.role is Role.LABEL and column.words <= EITHER_CLASS
    return (column.role is Role.PREDICTION or is_vague) and bool(column.classes)


def threshold_gives(scores: Floats, calls: Mask) -> bool:
    """Whether the positive calls are the rows from some threshold up."""
    if calls.all() or not calls.any():
        return bool(calls.all())
    # Rounding can leave the threshold itself on both sides.
    highest = scores[~calls].max()
    return bool(highest <= scores[calls].min() and highest < scores[calls].max())


def is_confidence_in(
    score: Column, values: Floats, calls: Mask, labels: Labels
) -> bool:
    """Whether the calls follow from the score once it is taken as their confidence."""
    is_named = is_confidence(score.header)
    if (is_named or score.role in SCORING) and np.quantile(values, 0.1) > 25:
        values = values / 100
    is_fraction = values.min() >= 0 and values.max() <= 1 + 1e-6
    if len(labels.classes) > 2 or not calls.any():
        return bool(is_fraction and values.min() >= round(1 / len(labels.classes), 2))
    if is_named:  # a reader's confidence can be on any scale
        return auc(values, calls) < 0.85
    return bool(is_fraction) and auc(np.where(calls, values, 1 - values), calls) > 0.95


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
    known = ~np.isnan(values + positive)
    gives_classes = threshold_gives(values[known], positive[known] == 1)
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
