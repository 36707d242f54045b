"""The wording of the reader's warnings: in full, and as one sentence for a paper."""

from helpers.cautions import Caution
from helpers.translation import N_, _

from ..text.options import Option

_WORDING = {
    "training_rows": (
        N_(
            "The column {column} marks some rows as training data ({values}). A model "
            "does better on the rows that it was built on, so results that include "
            "them are too good. Separate those rows from the others with {option}."
        ),
        N_(
            "These results include training rows, so they are optimistic (to separate "
            "those rows, use {option})."
        ),
    ),
    "shared_patients": (
        N_(
            "Some values of the column {column} occur both in these rows and in the "
            "training rows that were left out. A model does better on patients that it "
            "has seen, so these results are optimistic. Split the data by patient, and "
            "train again."
        ),
        N_(
            "Some patients appear to have training rows as well, so these results are "
            "optimistic (split the data by patient, and train again)."
        ),
    ),
    "repeated_patients": (
        N_(
            "The {rows:,} rows have only {patients:,} different values in the column "
            "{column}. Rows from one patient are not independent, so the intervals are "
            "too narrow and the p-values are too small. Allow for this with {option}."
        ),
        N_(
            "The {rows:,} rows appear to come from {patients:,} patients, so the "
            "intervals are too narrow (to allow for this, use {option})."
        ),
    ),
    "stacked_rows": (
        N_(
            "The same samples seem to appear {times:,} times, once for each value of "
            "the column {column}, as when models, repeats or tunings are stacked in "
            "one file. Pooled results describe none of them, and the intervals are too "
            "narrow. Separate them with {option}. You can also keep any one of them, "
            "as in {where}."
        ),
        N_(
            "These results appear to pool {times:,} predictions for each sample, so "
            "they describe no single model and the intervals are too narrow (to "
            "separate the predictions, use {option})."
        ),
    ),
    "censored_outcome": (
        N_(
            "The column {column} looks like a follow-up time, so the outcome may be "
            "censored: for some rows with no event it ends before the last event. "
            "Those patients may have had the event later. To count them as negative, "
            "or to leave them out, biases every result, calibration most of all. "
            "If the outcome at one fixed time is known for "
            "everyone, name that column with {option}. Otherwise use survival methods, "
            "such as those in scikit-survival or R's timeROC."
        ),
        N_(
            "The outcome may be censored, and patients with a short follow-up were "
            "counted as negative or left out, so these results may be biased (use "
            "survival methods, or name a fully observed outcome with {option})."
        ),
    ),
    "confidence_scores": (
        N_(
            "The column {column} seems to be the confidence in whichever class was "
            "predicted, because it is high for both predicted classes. It is then not "
            "a score for the positive class, and every result is wrong. Convert it "
            "with {option}."
        ),
        N_(
            "The column {column} appears to be the confidence in the predicted class, "
            "and if so these results are wrong (to convert it, use {option})."
        ),
    ),
}


def caution(
    code: str, column: object, option: Option | None, **fields: object
) -> Caution:
    """One of the reader's warnings. `option` is what mends it, if any does."""
    fields |= {"column": str(column), "option": option}
    return Caution(code, _WORDING[code][0], **fields)


def paragraph_sentence(warning: Caution) -> str:
    """One of the reader's warnings, as one sentence for the results paragraph."""
    return _(_WORDING[warning.code][1]).format(**warning.parameters)
