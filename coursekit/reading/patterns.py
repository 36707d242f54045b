"""Patterns that a study's design leaves in a column, whatever the column is called.

Each function takes a column as integer codes, one for each row.
"""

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
    """Whether the values recur as regularly as folds, readers or pairs of eyes do."""
    sizes = np.bincount(combined(codes))
    usual = np.median(sizes)
    is_regular = np.ptp(sizes) <= 1 < sizes.min() or np.mean(sizes == usual) >= 0.8
    return bool(usual > 1 and is_regular)


def more_alike_when_equal(numbers: Floats, trait: Floats) -> bool:
    """Whether rows of one number are alike in a trait, and those of the next are not.

    That is so of patients' numbers. Of a measurement, close values are alike too.
    """
    shuffled = np.random.default_rng(0).permutation(len(numbers))
    order = shuffled[numbers[shuffled].argsort(kind="stable")]
    ranks = pd.Series(trait).rank().to_numpy()
    steps, is_equal = np.abs(np.diff(ranks[order])), np.diff(numbers[order]) == 0
    equal, close = steps[is_equal], steps[~is_equal]
    if not (len(equal) and len(close)):
        return False
    error = steps.std() * (1 / len(equal) + 1 / len(close)) ** 0.5
    unrelated = np.abs(np.diff(ranks[shuffled])).mean()
    gap = close.mean() - equal.mean()
    return bool(
        gap > max(CLEARLY * error, unrelated / 5) and close.mean() > unrelated / 2
    )


def is_stacked(codes: Counts, positive: Mask, patients: Counts | None) -> bool:
    """Whether each value seems to have the same samples as the others."""
    sizes = np.bincount(codes := combined(codes))
    if len(sizes) < 2:
        return False
    if patients is None:
        if np.ptp(sizes):
            return False
        blocks = positive[codes.argsort(kind="stable")].reshape(len(sizes), -1)
        return bool((blocks == blocks[0]).all()) and is_irregular(blocks[0])
    cells = combined(patients, codes)
    values_each = count_distinct(cells) / count_distinct(patients)
    # A scanner that varies from visit to visit has uneven shares of a patient's rows.
    shares = count_distinct(patients, np.bincount(cells)[cells])
    is_even = shares <= 1.1 * count_distinct(patients)
    return is_even and values_each - 1 >= 2 / 3 * (len(sizes) - 1)


def passes(folds: Counts, patients: Counts) -> Counts | None:
    """Each row's repeat, if the folds are numbered on through several repeats."""
    folds = combined(folds)
    first_rows = np.unique(combined(folds, patients), return_index=True)[1]
    sizes, everyone = np.bincount(folds[first_rows]), count_distinct(patients)
    repeats: Counts = ((sizes.cumsum() - sizes) // everyone)[folds]
    times = count_distinct(repeats)
    is_whole = count_distinct(repeats, patients) == times * everyone == len(first_rows)
    return repeats if is_whole and 1 < times <= len(sizes) / 2 else None


def is_irregular(labels: Mask) -> bool:
    """Whether labels are neither sorted nor in a pattern, so cannot recur by design."""
    runs = np.diff(np.flatnonzero(np.diff(labels)))
    return len(runs) >= 5 and len(set(runs[:1000].tolist())) >= 3


def auc(scores: Floats, positive: Mask) -> float:
    ranks = pd.Series(scores).rank().to_numpy()
    return float(0.5 + (ranks[positive].mean() - ranks[~positive].mean()) / len(ranks))


def auc_spread(codes: Counts, positive: Mask, scores: Floats) -> float:
    """By about how many standard errors the AUC differs between the values."""
    aucs, weights = [], []
    for code in np.unique(codes)[:100]:
        labels = positive[codes == code]
        if 0 < labels.sum() < len(labels):
            aucs.append(auc(scores[codes == code], labels))
            weights.append(12 * len(labels) * labels.var())  # 1 / variance, at chance
    if len(aucs) < 2:
        return 0.0
    squares = (np.array(aucs) - np.average(aucs, weights=weights)) ** 2
    return float(np.sqrt(squares @ weights / (len(aucs) - 1)))
