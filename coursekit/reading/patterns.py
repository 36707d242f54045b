"""Patterns in a column's values, which are given as an integer code for each row."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from helpers.validation import Counts, Floats, Mask

CLEARLY = 3  # standard errors


def combined(first: Counts | Mask, *others: Counts | Mask) -> Counts:
    """One code for each combination of codes, counting from 0."""
    codes: Counts = pd.factorize(first)[0]
    for other in others:
        codes = pd.factorize(codes * (int(other.max(initial=0)) + 1) + other)[0]
    return codes


def count_distinct(*codes: Counts | Mask) -> int:
    return int(combined(*codes).max(initial=-1)) + 1


def determines(codes: Counts | Mask, other: Counts | Mask) -> bool:
    """Whether rows with the same code always have the same value of `other`."""
    return count_distinct(codes, other) == count_distinct(codes)


def in_runs(codes: Counts, positive: Mask) -> bool:
    """Whether equal values stand together, beyond what sorting by class would do."""
    together = by_chance = at_most = 0.0
    for part in (codes[positive], codes[~positive]):
        sizes = np.bincount(combined(part))
        together += np.count_nonzero(part[1:] == part[:-1])
        by_chance += (sizes * (sizes - 1)).sum() / max(len(part), 1)
        at_most += len(part) - len(sizes)
    excess = together - by_chance
    return bool(excess > max((at_most - by_chance) / 4, 1 + CLEARLY * by_chance**0.5))


def equally_often(codes: Counts) -> bool:
    sizes = np.bincount(combined(codes))
    usual = np.median(sizes)
    is_regular = np.ptp(sizes) <= 1 < sizes.min() or np.mean(sizes == usual) >= 0.8
    return bool(usual > 1 and is_regular)


def repeat_the_labels(codes: Counts, positive: Mask) -> bool:
    """Whether the first two values have the same irregular sequence of labels."""
    first, second = positive[codes == 0], positive[codes == 1]
    lengths_of_runs = np.diff(np.flatnonzero(np.diff(first)))
    return len(set(lengths_of_runs)) > 2 and np.array_equal(first, second)


def repeats_of_folds(
    folds: Counts, names: Sequence[object], patients: Counts
) -> Counts | None:
    """Each row's repeat, if the folds are numbered on from one repeat to the next.

    Then every fold holds its patients' first turn, or their second, and so on.
    """
    texts = np.array([*map(str, names)])
    places = np.lexsort((texts, np.strings.str_len(texts))).argsort()  # 9 before 10
    own = pd.Series(places[folds]).groupby(patients)
    turns = own.rank(method="dense").to_numpy(np.int64)
    are_whole = own.nunique().min() == turns.max()
    # The same split each time is that of stacked visits or models, and not a repeat.
    is_split_anew = not determines(folds, own.transform("max").to_numpy())
    return turns if are_whole and is_split_anew and determines(folds, turns) else None


def act_like_ids(numbers: Floats, scores: Floats) -> bool:
    """Whether rows of one number have like scores, and rows of the next do not."""
    shuffled = np.random.default_rng(0).permutation(len(numbers))
    order = shuffled[numbers[shuffled].argsort(kind="stable")]
    steps, is_equal = np.abs(np.diff(scores[order])), np.diff(numbers[order]) == 0
    equal, close = steps[is_equal], steps[~is_equal]
    if not (len(equal) and len(close)):
        return False
    error = steps.std() * (1 / len(equal) + 1 / len(close)) ** 0.5
    unrelated = np.abs(np.diff(scores[shuffled])).mean()
    return bool(close.mean() > max(equal.mean() + CLEARLY * error, unrelated / 2))


def threshold_gives(scores: Floats, calls: Mask) -> bool:
    """Whether the positive calls are the rows from some threshold up."""
    below, above = scores[~calls], scores[calls]
    highest = np.nanmax(below, initial=-np.inf)
    # Rounding can leave the threshold itself on both sides.
    return bool(not (above < highest).any() and (above > highest).any())
