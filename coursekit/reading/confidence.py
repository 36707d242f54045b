"""Scores that are the confidence in whichever class was predicted."""

import numpy as np

from helpers.translation import _
from helpers.validation import Floats, Mask

from .columns import Column
from .labels import Labels, read_predicted
from .names import SCORING, is_confidence
from .patterns import threshold_gives


def is_confidence_in(
    score: Column, values: Floats, calls: Mask, labels: Labels
) -> bool:
    """Whether the score is so called, or gives the calls once it is converted."""
    if is_confidence(score.header):
        return True
    if score.role in SCORING and np.nanmax(values) > 1 + 1e-6:
        values = values / 100
    if np.nanmin(values) < 0 or np.nanmax(values) > 1 + 1e-6:
        return False
    if len(labels.classes) > 2 or not calls.any():
        return bool(np.nanmin(values) >= round(1 / len(labels.classes), 2))
    return threshold_gives(np.where(calls, values, 1 - values), calls)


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
    gives_classes = threshold_gives(
        np.where(np.isnan(positive), np.nan, values), positive == 1
    )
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
