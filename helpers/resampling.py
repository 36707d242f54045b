"""Bootstrap samples of independent rows, drawn as counts and so without sorting."""

from collections.abc import Iterator

import numpy as np

from .ranking import Tally
from .translation import _
from .validation import Counts, Floats

Seed = int | np.random.Generator | np.random.RandomState | None

CELLS_PER_BLOCK = 2**18
DRAWS_PER_CHUNK = 2**15  # small enough for the working arrays to stay in the CPU cache
DRAWS_WORTH_A_PROGRESS_BAR = 2 * 10**8


def make_generator(random_state: Seed) -> np.random.Generator:
    """A random generator from a user's ``random_state``."""
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError) as error:
        text = _(
            "Cannot seed with random_state={value!r}. Pass a whole number of at least "
            "0, a NumPy Generator, or None."
        )
        raise ValueError(text.format(value=random_state)) from error


def blocks(n_points: int, n_resamples: int) -> list[slice]:
    """Runs of points that are short enough to resample together in memory."""
    step = max(1, CELLS_PER_BLOCK // n_resamples)
    return [slice(start, start + step) for start in range(0, n_points, step)]


def resample_auc(tally: Tally, n: int, rng: np.random.Generator) -> Floats:
    """The AUC of ``n`` stratified bootstrap samples.

    A resample changes how often each row counts and never the order, so nothing is
    sorted again. Each drawn positive looks up how many drawn negatives lie below it.
    """
    n_pos, n_neg = tally.n_positives, tally.n_negatives
    # In sorted order, the negatives strictly below each positive, and up to its ties.
    up_to = np.repeat(np.cumsum(tally.negatives), tally.positives)
    below = up_to - np.repeat(tally.negatives, tally.positives)
    has_ties = bool(np.any(below != up_to))
    aucs = np.empty(n)
    for chunk in _chunks(n, n_pos + n_neg):
        size = chunk.stop - chunk.start
        # All of a chunk's resamples share one flat array, each at its own offset.
        offsets = np.arange(size)[:, np.newaxis]
        negatives = rng.integers(1, n_neg + 1, (size, n_neg))
        negatives += offsets * (n_neg + 1)
        running = np.bincount(negatives.ravel(), minlength=size * (n_neg + 1)).cumsum()
        running = running.reshape(size, -1)
        if has_ties:
            twice_below = running.take(below, axis=1) + running.take(up_to, axis=1)
        else:
            twice_below = 2 * running.take(below, axis=1)
        positives = rng.integers(0, n_pos, (size, n_pos))
        positives += offsets * n_pos
        twice_wins = twice_below.take(positives).sum(axis=1)
        # The running total also counted the negatives of the chunk's earlier resamples.
        aucs[chunk] = twice_wins / (2 * n_pos * n_neg) - offsets[:, 0]
    return aucs


def _chunks(n: int, draws_each: int) -> Iterator[slice]:
    step = max(1, DRAWS_PER_CHUNK // draws_each)
    chunks = [slice(start, min(start + step, n)) for start in range(0, n, step)]
    if n * draws_each < DRAWS_WORTH_A_PROGRESS_BAR:
        return iter(chunks)
    from tqdm.auto import tqdm  # imports IPython in a notebook, so only when needed

    return iter(tqdm(chunks, desc=_("Resampling"), leave=False))


def resample_true_positives(
    tally: Tally, allowed_fp: Floats, n: int, rng: np.random.Generator
) -> Floats:
    """TP at each allowed FP, in ``n`` stratified bootstrap samples (one per row).

    No rows are drawn. Think of a resampled negative as a uniform number that points
    into the negatives, highest score first. The threshold is the score of the first
    negative too many. That is an order statistic, so one Beta draw finds it, and the
    counts above it and tied with it are binomial. Each column has the bootstrap's
    distribution; the columns are independent, so a row is not one curve.
    """
    fp, tp = tally.roc()
    n_pos, n_neg = tally.n_positives, tally.n_negatives
    rank = np.minimum(np.floor(allowed_fp).astype(np.int64) + 1, n_neg)
    uniform = rng.beta(rank, n_neg - rank + 1, size=(n, len(rank)))
    uniform = np.clip(uniform, np.finfo(float).tiny, 1 - np.finfo(float).eps)
    point_of_negative = np.repeat(np.arange(len(fp) - 1), np.diff(fp))
    point = point_of_negative[(uniform * n_neg).astype(np.int64)]

    def draw(trials: Counts | int, chance: Floats) -> Counts:
        return rng.binomial(trials, np.clip(chance, 0, 1))

    fp_above = draw(rank - 1, fp[point] / n_neg / uniform)
    tied_later = draw(n_neg - rank, (fp[point + 1] / n_neg - uniform) / (1 - uniform))
    fp_tied = rank - fp_above + tied_later
    tp_above = draw(n_pos, tp[point] / n_pos)
    chance_tied = (tp[point + 1] - tp[point]) / np.maximum(n_pos - tp[point], 1)
    tp_tied = draw(n_pos - tp_above, chance_tied)
    along_the_tie = (allowed_fp - fp_above) / fp_tied
    return np.where(allowed_fp >= n_neg, n_pos, tp_above + along_the_tie * tp_tied)
