"""Small learners in NumPy, quick enough to be cross-validated in thousands of studies.

Each takes training rows, their labels and test rows, and returns the test rows' scores.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import expit

from helpers.validation import Floats, Mask

Learner = Callable[[Floats, Mask, Floats], Floats]
TREES, DEPTH = 30, 4


def auc_of(y: Mask, score: Floats) -> float:
    """The proportion of positive-negative pairs in order; a tie is half."""
    negatives = np.sort(score[~y])
    below = np.searchsorted(negatives, score[y], "left")
    up_to = np.searchsorted(negatives, score[y], "right")
    return float(np.mean(below + up_to)) / (2 * len(negatives))


def ridge(x: Floats, y: Mask, test: Floats) -> Floats:
    """Least squares on the labels, with a penalty of a tenth of a feature's squares."""
    x = x - x.mean(axis=0)
    (rows, features), target = x.shape, y - y.mean()
    if features <= rows:
        weights = np.linalg.solve(x.T @ x + rows / 10 * np.eye(features), target @ x)
    else:
        weights = np.linalg.solve(x @ x.T + rows / 10 * np.eye(rows), target) @ x
    return np.asarray(test @ weights)


def logistic(x: Floats, y: Mask, test: Floats) -> Floats:
    """Logistic regression with scikit-learn's default penalty, by Newton's method."""
    x = np.column_stack([np.ones(len(x)), x])
    weights, penalty = np.zeros(x.shape[1]), np.diag([0.0] + [1.0] * test.shape[1])
    for _step in range(6):
        risk = expit(x @ weights)
        information = (x.T * (risk * (1 - risk))) @ x + penalty
        weights += np.linalg.solve(information, (y - risk) @ x - penalty @ weights)
    return np.asarray(test @ weights[1:])


def neighbours(x: Floats, y: Mask, test: Floats, k: int = 7) -> Floats:
    """The proportion of positives among the k nearest rows."""
    distances = np.sum(x**2, axis=1) - 2 * test @ x.T
    return np.asarray(y[np.argpartition(distances, k)[:, :k]].mean(axis=1))


def selected(x: Floats, y: Mask, test: Floats, keep: int = 10) -> Floats:
    """Ridge on the features whose class means differ most."""
    best = np.argpartition(-np.abs((y - y.mean()) @ x), keep)[:keep]
    return ridge(x[:, best], y, test[:, best])


def tuned(x: Floats, y: Mask, test: Floats) -> Floats:
    """`selected`, with the number of features chosen by three inner folds."""
    fold = np.argsort(np.argsort(y, kind="stable")) % 3

    def inner_auc(keep: int) -> float:
        held_out = [fold == k for k in range(3)]
        return sum(auc_of(y[i], selected(x[~i], y[~i], x[i], keep)) for i in held_out)

    return selected(x, y, test, max([2, 8, 24], key=inner_auc))


def forest(x: Floats, y: Mask, test: Floats) -> Floats:
    """Extremely randomised trees: each node takes the best of a few random cuts.

    All the trees grow together, a level at a time. Node i has children 2i and 2i + 1.
    """
    rng = np.random.default_rng(int(1e9 * abs(x[0, 0] + x[:, 0].sum())))
    n, rows, tries = len(x), np.vstack([x, test]), round(x.shape[1] ** 0.5)
    node = np.repeat(np.arange(TREES)[:, np.newaxis], len(rows), axis=1)
    for level in range(DEPTH):
        nodes = TREES * 2**level
        feature = rng.integers(x.shape[1], size=(tries, nodes))
        cut = x[rng.integers(n, size=(tries, nodes)), feature]
        above = x[np.arange(n), feature[:, node[:, :n]]] > cut[:, node[:, :n]]
        child = 2 * (node[:, :n] + nodes * np.arange(tries).reshape(-1, 1, 1)) + above
        counts = np.bincount((2 * child + y).ravel(), minlength=4 * nodes * tries)
        negatives, positives = counts[::2], counts[1::2]
        gini = positives * negatives / np.maximum(positives + negatives, 1)
        best = (gini[::2] + gini[1::2]).reshape(tries, nodes).argmin(axis=0)
        feature, cut = feature[best, np.arange(nodes)], cut[best, np.arange(nodes)]
        node = 2 * node + (rows[np.arange(len(rows)), feature[node]] > cut[node])
    leaves = TREES * 2**DEPTH
    counts = np.bincount((2 * node[:, :n] + y).ravel(), minlength=2 * leaves)
    # One row at the prevalence gives an empty leaf a value.
    risk = (counts[1::2] + y.mean()) / (counts[::2] + counts[1::2] + 1)
    return np.asarray(risk[node[:, n:]].mean(axis=0))


LEARNERS: dict[str, Learner] = {
    "ridge": ridge,
    "logistic": logistic,
    "neighbours": neighbours,
    "many neighbours": partial(neighbours, k=15),
    "selected": selected,
    "best one": partial(selected, keep=1),
    "best three": partial(selected, keep=3),
    "tuned": tuned,
    "forest": forest,
}
