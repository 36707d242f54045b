"""Diagrams of who trains, who tunes and who tests, drawn from real splits."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from numpy.typing import ArrayLike, NDArray

from helpers.plots.style import COLORS, axes_or_new, escape_label
from helpers.translation import N_, _
from helpers.validation import check_column, check_labels, check_lengths

# A square holds the position of its role here. UNUSED stays white.
ROLES = {
    "train": N_("training"),
    "tune": N_("tuning"),
    "test": N_("test"),
    "benign": N_("benign"),
    "malignant": N_("malignant"),
}
TRAIN, TUNE, TEST, BENIGN, MALIGNANT = range(len(ROLES))
UNUSED = -1
MOST_SPLITS = 30

Rows = NDArray[np.intp]


def plot_splits(
    cv: Any,
    y: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    pos_label: Hashable | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a line of squares for each split, with a column for each row of the data.

    A row that trains more than once, as in the bootstrap, shows its number of copies.

    Parameters
    ----------
    cv : splitter, or iterable of (train, test)
        A scikit-learn splitter, or pairs of row positions. At most 30 splits.
    y : array-like
        The labels, drawn as the top line. A few dozen rows make a clear diagram.
    groups : array-like, optional
        Each row's patient, passed to the splitter and written on the top line.
    pos_label : optional
        The label drawn as malignant, unless the labels are 0/1, -1/1 or booleans.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> from sklearn.model_selection import KFold
    >>> ax = plot_splits(KFold(2), [0, 1, 0, 1])
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['class', 'split 1', 'split 2']
    """
    (positive,) = check_labels(pos_label, y=y)
    n = len(positive)
    names = None if groups is None else check_column(groups, "groups")
    if names is not None:
        check_lengths(y=positive, groups=names)
    splits = _splits(cv, np.asarray(y), names)
    lines = [_line(n, {TRAIN: train, TEST: test}) for train, test in splits]
    labels = [_("split {n}").format(n=k) for k in range(1, len(lines) + 1)]
    ax = _draw(positive, lines, labels, ax)
    for line, (train, _test) in enumerate(splits, start=1):
        copies = np.bincount(train, minlength=n)
        for row in np.flatnonzero(copies > 1).tolist():
            _write(ax, row, line, f"×{copies[row]}")
    for row, name in enumerate([] if names is None else names):
        _write(ax, row, 0, escape_label(name))
    return ax


def plot_nested_cv(
    outer: Any,
    inner: Any,
    y: ArrayLike,
    *,
    pos_label: Hashable | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw nested cross-validation: each outer split below its inner splits.

    Parameters
    ----------
    outer, inner : splitter
        ``inner`` divides each training set of ``outer``. At most 30 splits in all.
    y : array-like
        The labels, drawn as the top line.
    pos_label : optional
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> from sklearn.model_selection import KFold
    >>> ax = plot_nested_cv(KFold(2), KFold(2), [0, 1, 0, 1])
    >>> [label.get_text() for label in ax.get_yticklabels()][:4]
    ['class', 'inner 1.1', 'inner 1.2', 'outer 1']
    """
    (positive,) = check_labels(pos_label, y=y)
    n, classes = len(positive), np.asarray(y)
    lines, labels, ends = [], [], []
    for i, (discovery, test) in enumerate(_splits(outer, classes), start=1):
        for j, (train, tune) in enumerate(_splits(inner, classes[discovery]), start=1):
            lines.append(_line(n, {TRAIN: discovery[train], TUNE: discovery[tune]}))
            labels.append(_("inner {i}.{j}").format(i=i, j=j))
        lines.append(_line(n, {TRAIN: discovery, TEST: test}))
        labels.append(_("outer {i}").format(i=i))
        ends.append(len(lines))
    _check_room(len(lines))
    ax = _draw(positive, lines, labels, ax)
    for end in ends[:-1]:
        ax.axhline(end + 0.5, color="black", lw=1)
    return ax


def plot_three_sets(
    train: ArrayLike, tune: ArrayLike, test: ArrayLike, *, ax: Axes | None = None
) -> Axes:
    """Draw the two stages of a study, each set as wide as its number of rows.

    Parameters
    ----------
    train, tune, test : array-like
        The row positions in each set. No row may be in two sets.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = plot_three_sets(range(6), [6, 7], [8, 9])
    >>> [float(bar.get_width()) for bar in ax.patches]
    [6.0, 2.0, 2.0, 8.0, 2.0]
    """
    given = {"train": train, "tune": tune, "test": test}
    sets = [check_column(rows, name) for name, rows in given.items()]
    _check_apart(sets)
    n_train, n_tune, n_test = map(len, sets)
    n_discovery = n_train + n_tune
    bars = [
        (0, 0, n_train, "train", _("training set\nfit each candidate")),
        (0, n_train, n_tune, "tune", _("tuning set\npick the best")),
        (0, n_discovery, n_test, None, _("test set\nlocked away")),
        (1, 0, n_discovery, "train", _("discovery set\nfit the chosen model again")),
        (1, n_discovery, n_test, "test", _("test set\nuse it once")),
    ]
    ax = axes_or_new(ax, (8, 2.4))
    for stage, left, width, role, words in bars:
        color = COLORS[role] if role else "white"
        ax.barh(stage, width, 0.85, left, color=color, edgecolor="black", lw=0.6)
        ink = "white" if role == "test" else "black"
        ax.text(left + width / 2, stage, words, ha="center", va="center", color=ink)
    ax.set_yticks([0, 1], [_("1. Choose"), _("2. Estimate")])
    ax.set_xticks([0, n_train, n_discovery, n_discovery + n_test])
    ax.set(xlabel=_("Rows, sorted by set"), ylim=(1.5, -0.5))
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="y", length=0)
    return ax


def _splits(
    cv: Any, y: NDArray[Any], groups: NDArray[Any] | None = None
) -> list[tuple[Rows, Rows]]:
    if isinstance(cv, str | type) or not (
        hasattr(cv, "split") or isinstance(cv, Iterable)
    ):
        text = _(
            "Cannot split with {cv!r}. Pass a splitter, such as KFold(5), or a list "
            "of (train, test) row positions."
        )
        raise ValueError(text.format(cv=cv))
    pairs = cv.split(np.zeros((len(y), 1)), y, groups) if hasattr(cv, "split") else cv
    splits = list(islice(pairs, MOST_SPLITS + 1))
    _check_room(len(splits))
    rows = np.arange(len(y))
    try:
        return [(rows[np.asarray(a)], rows[np.asarray(b)]) for a, b in splits]
    except (IndexError, TypeError, ValueError) as error:
        text = _(
            "A split does not fit the {n} rows of y. Pass each as a pair "
            "(train, test) of row positions from 0 to {last}."
        )
        raise ValueError(text.format(n=len(y), last=len(y) - 1)) from error


def _check_room(n_splits: int) -> None:
    if n_splits == 0:
        raise ValueError(_("There are no splits to draw. Pass at least one."))
    if n_splits > MOST_SPLITS:
        text = _("There are too many splits to draw. Pass 1 to {most}.")
        raise ValueError(text.format(most=MOST_SPLITS))


def _check_apart(sets: Iterable[NDArray[Any]]) -> None:
    """A shared row would be painted over, and the diagram would hide the leak."""
    rows = pd.Index(np.concatenate([pd.unique(rows) for rows in sets]))
    if rows.has_duplicates:
        text = _(
            "Row {row} is in two sets of one split. Give each row one role, and split "
            "before you copy any rows."
        )
        raise ValueError(text.format(row=rows[rows.duplicated()][0]))


def _line(n: int, rows_by_role: dict[int, Rows]) -> Rows:
    _check_apart(rows_by_role.values())
    line = np.full(n, UNUSED)
    for role, rows in rows_by_role.items():
        line[rows] = role
    return line


def _draw(
    positive: NDArray[np.bool_],
    lines: Sequence[Rows],
    labels: Sequence[str],
    ax: Axes | None,
) -> Axes:
    squares = np.vstack([np.where(positive, MALIGNANT, BENIGN), *lines])
    height, width = squares.shape
    ax = axes_or_new(ax, (8, 0.9 + 0.22 * height))
    ax.pcolormesh(
        np.arange(width + 1) - 0.5,
        np.arange(height + 1) - 0.5,
        np.ma.masked_equal(squares, UNUSED),
        cmap=ListedColormap([COLORS[role] for role in ROLES]),
        vmin=-0.5,
        vmax=len(ROLES) - 0.5,
        edgecolors="white",
        linewidth=1 if width <= 60 else 0,  # borders would swallow narrower squares
    )
    ax.axhline(0.5, color="white", lw=5)
    ax.set_yticks(range(height), [_("class"), *labels])
    ax.locator_params(axis="x", integer=True, steps=[1, 2, 5, 10])
    ax.set(xlabel=_("Row number"), ylim=(height - 0.5, -0.5))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    key = [
        Patch(color=COLORS[role], label=_(label))
        for code, (role, label) in enumerate(ROLES.items())
        if code in squares
    ]
    ax.legend(handles=key, loc="upper left", bbox_to_anchor=(1, 1), handlelength=1)
    return ax


def _write(ax: Axes, row: int, line: int, text: str) -> None:
    ax.text(row, line, text, ha="center", va="center", fontsize=9)
