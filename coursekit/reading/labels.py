"""Turn a column of true or predicted classes into 0 and 1."""

import re
from collections.abc import Collection, Hashable
from dataclasses import dataclass

import numpy as np

from helpers.translation import _
from helpers.validation import Floats, Mask

from ..text.options import Option
from ..text.punctuation import comma_list
from . import cells
from .cells import FINDING_PAIRS, MISSING, YES_NO_PAIRS, known_pair, value_key
from .columns import FEW, Column
from .messages import listed, quoted

_NEGATIVE_WORDS = {pair[0] for pair in FINDING_PAIRS}
_POSITIVE_WORDS = {pair[1] for pair in FINDING_PAIRS}


def _legend(code: str, words: set[str]) -> str:
    """A pattern for "1 = benign" and "benign = 1"."""
    word, means = f"(?:{'|'.join(sorted(words))})", " ?(?:[=:为]|表示|代表) ?"
    # In "0: benign 1: malignant", "benign 1" is no pair, and nor is "n = 10".
    return rf"(?<![\d.-]){code}{means}{word}|{word} ?= ?{code}(?!\d|[.,]\d+\b(?! ?=))"


_REVERSED_LEGEND = re.compile(
    _legend("1", _NEGATIVE_WORDS | {"alive", "存活"})
    + "|"
    + _legend("0", _POSITIVE_WORDS | {"dead", "died", "死亡"})
)


@dataclass(frozen=True)
class Labels:
    """Which rows are positive and which have no label, and the classes' names."""

    positive: Mask
    missing: Mask
    classes: dict[str, str]  # each class's key and its name
    pos_key: str

    @property
    def pos_label(self) -> str:
        return self.classes[self.pos_key]

    @property
    def neg_label(self) -> str:
        names = [name for key, name in self.classes.items() if key != self.pos_key]
        rest = _("not {label}").format(label=self.pos_label)
        return names[0] if len(names) == 1 else rest

    def positive_among(self, keys: Collection[str]) -> str | None:
        """The key that means positive, if another column's keys are these classes."""
        if keys and set(keys) <= set(self.classes):
            return self.pos_key
        ours = known_pair(self.classes)
        if keys and ours and ours in YES_NO_PAIRS and len(self.classes) == 2:
            theirs = (pair for pair in YES_NO_PAIRS if set(keys) <= set(pair))
            return next((pair[ours.index(self.pos_key)] for pair in theirs), None)
        return None


def read_labels(column: Column, pos_label: Hashable, one_vs_rest: bool) -> Labels:
    """Read the classes, and settle which is positive without looking at any score."""
    codes, spelt = column.encoded
    wanted = None if pos_label is None else cells.label_key(str(pos_label))
    gaps = _missing_keys(list(spelt), wanted)
    classes = {k: k if cells.is_number(k) else spelt[k] for k in spelt if k not in gaps}
    found = listed(classes.values())
    if len(classes) < 2:
        message = _("The label column {name} is empty.")
        if classes:
            message = _("The label column {name} has only {found}.")
        if blanks := listed(spelt[key] for key in spelt if key and key in gaps):
            message += " " + _("Note that {blanks} counts as missing.")
        advice = _("Include both classes, or choose a column with {label_option}.")
        raise column.refusal(f"{message} {advice}", found=found, blanks=blanks)
    named = (k for k in classes if wanted and value_key(k) == value_key(wanted))
    positive = wanted if wanted in classes else next(named, None)
    if wanted is not None and positive is None:
        message = _(
            "{name} has no label {label}. Give {pos_label_option} one of {found}."
        )
        raise column.refusal(message, found=found, label=quoted(wanted))
    if len(classes) > 2 and not (one_vs_rest and positive):
        raise _too_many_classes(column, classes, positive)
    note = _("Took {positive} as positive and {others} as negative, as requested.")
    if positive is None:
        positive = _usual_positive(column, classes)
        note = _("Took {positive} as positive and {others} as negative, as is usual.")
    others = listed(name for key, name in classes.items() if key != positive)
    column.note(note, positive=quoted(classes[positive]), others=others)
    missing = np.array([key in gaps for key in spelt])[codes]
    return Labels(codes == list(spelt).index(positive), missing, classes, positive)


def read_predicted(column: Column, labels: Labels) -> Floats:
    """1 where the positive class was predicted, 0 for another, and NaN for none."""
    codes, spelt = column.encoded
    keys = {k for k in spelt if k in labels.classes or k not in MISSING}
    if (positive := labels.positive_among(keys)) is None:
        message = _(
            "The column {name} must hold predicted classes, but it has {found}. Spell "
            "them as the true labels are spelt: {classes}."
        )
        found, classes = listed(spelt.values()), listed(labels.classes.values())
        raise column.refusal(message, found=found, classes=classes)
    note = _("Read {name} as predicted classes, with {positive} as positive.")
    column.note(note, positive=quoted(spelt.get(positive, positive)))
    values = [float(key == positive) if key in keys else np.nan for key in spelt]
    return np.array(values)[codes]


def _too_many_classes(
    column: Column, names: dict[str, str], positive: str | None
) -> ValueError:
    codes, spelt = column.encoded
    counts = dict(zip(spelt, np.bincount(codes).tolist(), strict=True))
    pair = known_pair(names)
    pair = pair if pair and positive in (None, *pair) else None
    main = pair or sorted(names, key=lambda k: (k != positive, -counts[k]))[:2]
    third = next(key for key in names if key not in main)
    found = [f"{quoted(names[key])} ({counts[key]:,})" for key in list(names)[:FEW]]
    problem = _("The label column {name} holds {count:,} classes: {found}.")
    if len(names) == 3:
        problem = _("The label column {name} holds three classes: {found}.")
    advice = _(
        "Two are needed, but {place} has a third, {third}. Correct any typing "
        "mistakes. To compare two classes and leave out the other rows, use {where}. "
        "To compare one class with all the others, use {positive} with {rest}. For "
        "another column, use {label_option}."
    )
    return column.refusal(
        f"{problem} {advice}",
        count=len(names),
        found=comma_list(found + ["..."] * (len(names) > FEW)),
        place=column.table.place(int(np.argmax(codes == list(spelt).index(third)))),
        third=quoted(names[third]),
        where=Option("where", pair and {column.name: [names[key] for key in pair]}),
        positive=Option("pos_label", positive and names[positive]),
        rest=Option("one_vs_rest", True),
    )


def _missing_keys(keys: list[str], wanted: str | None) -> set[str]:
    gaps = MISSING.intersection(keys) - ({wanted} - {""})
    classes = set(keys) - gaps
    if classes == {"+"}:
        return set(gaps - {"-"})
    # Beside one finding, such as "Severe", "None" is the other class.
    if len(classes) == 1 and not classes & cells.CLASS_WORDS:
        return set(gaps - {"none"})
    return set(gaps)


def _usual_positive(column: Column, classes: dict[str, str]) -> str:
    pair = known_pair(classes)
    # Under the name "benign", a 1 or a yes marks the class that is usually negative.
    reverses = column.words & _NEGATIVE_WORDS and not column.words & _POSITIVE_WORDS
    texts = (column.name, *column.table.remarks) if "1" in classes else ()
    legend = next(
        (t for t in texts if _REVERSED_LEGEND.search(cells.normalised(t))), ""
    )
    if pair and (pair in FINDING_PAIRS or not (reverses or legend)):
        return pair[1]
    message = _("Cannot tell which class in {name} is positive: found {found}.")
    if legend:
        message += " " + _("The file says {legend}.")
    message += " " + _("Name the class of a high score with {pos_label_option}.")
    raise column.refusal(message, found=listed(classes.values()), legend=quoted(legend))
