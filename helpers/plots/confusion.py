"""The confusion matrix, and the scores that a threshold cuts into it."""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Transform
from numpy.typing import ArrayLike

from ..confusion import ConfusionCounts
from ..translation import _
from ..validation import (
    Counts,
    Floats,
    Scores,
    check_method,
    check_scored,
    match_precision,
)
from .style import CLASS_NAMES, COLORS, axes_or_new, name_classes

LAYOUTS = {
    "clinical": [["tp", "fp"], ["fn", "tn"]],
    "sklearn": [["tn", "fp"], ["fn", "tp"]],
}


def plot_confusion(
    counts: ConfusionCounts,
    *,
    layout: str = "clinical",
    class_names: tuple[str, str] = CLASS_NAMES,
    ax: Axes | None = None,
) -> Axes:
    """Draw the four counts as a table, coloured by true class, with errors paler.

    Parameters
    ----------
    counts : ConfusionCounts
    layout : {"clinical", "sklearn"}
        "clinical" has predictions in rows and positives first. "sklearn" has the
        truth in rows and negatives first.
    class_names : (str, str)
        The negative class, then the positive one.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = plot_confusion(ConfusionCounts(tp=1, fp=2, fn=1, tn=0), layout="sklearn")
    >>> [text.get_text().split() for text in ax.texts]
    [['TN', '0'], ['FP', '2'], ['FN', '1'], ['TP', '1']]
    """
    check_method(layout, LAYOUTS, "layout")
    if not isinstance(counts, ConfusionCounts):
        text = _(
            "counts is a {kind}, whose layout is unknown. Pass "
            "confusion_counts(y_true, y_pred) or ConfusionCounts(tp=, fp=, fn=, tn=)."
        )
        raise ValueError(text.format(kind=type(counts).__name__))
    ax = axes_or_new(ax, (3.8, 3.2))
    for (row, column), cell in np.ndenumerate(np.array(LAYOUTS[layout])):
        truth = "malignant" if cell in {"tp", "fn"} else "benign"
        fill = to_rgba(COLORS[truth], 0.65 if cell in {"tp", "tn"} else 0.2)
        corner = (column - 0.5, row - 0.5)
        ax.add_patch(Rectangle(corner, 1, 1, facecolor=fill, edgecolor="white", lw=3))
        text = cell_text(counts, cell)
        ax.text(column, row, text, ha="center", va="center", size="large", gid=cell)
    names = name_classes(class_names)
    if layout == "clinical":
        names = names[::-1]
        ax.set(xlabel=_("Truth"), ylabel=_("Prediction"))
    else:
        ax.set(xlabel=_("Prediction"), ylabel=_("Truth"))
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), aspect=1)
    ax.set_xticks([0, 1], names)
    ax.set_yticks([0, 1], names, rotation=90, va="center")
    ax.xaxis.set_label_position("top")
    ax.xaxis.tick_top()
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def cell_text(counts: ConfusionCounts, cell: str) -> str:
    """What one cell of the table says."""
    return f"{cell.upper()}\n{getattr(counts, cell):,}"


def plot_scores(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    threshold: float | None = None,
    class_names: tuple[str, str] = CLASS_NAMES,
    pos_label: Hashable | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a histogram of the scores: positives upwards, negatives downwards.

    A threshold then cuts the picture into the four counts: no bar lies across it.
    A very skewed score gets a logarithmic axis.

    Parameters
    ----------
    y_true, y_score, pos_label
        As in `auc_ci`. Infinite scores are counted in the outermost bars.
    threshold : float, optional
        Marked by a vertical line.
    class_names : (str, str)
        The negative class, then the positive one.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = plot_scores([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], threshold=0.5)
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['positive', 'negative', 'threshold']
    """
    positive, scores = check_scored(y_true, y_score, pos_label)
    finite = scores[np.isfinite(scores)].astype(float)
    ax = axes_or_new(ax)
    if skewed := _is_skewed(finite):
        _use_log_axis(ax, finite)
    edges, bars = _bin(scores, threshold, ax.xaxis.get_transform())
    negative_name, positive_name = name_classes(class_names)
    for rows, sign, name, color in [
        (positive, 1, positive_name, COLORS["malignant"]),
        (~positive, -1, negative_name, COLORS["benign"]),
    ]:
        heights = sign * np.bincount(bars[rows], minlength=len(edges) - 1)
        ax.bar(
            edges[:-1], heights, np.diff(edges), align="edge", color=color, label=name
        )
    ax.axhline(0, color="black", lw=0.8)
    handles: list[Any] = [*ax.containers[-2:]]
    if threshold is not None:
        line = ax.axvline(threshold, color="black", ls="--", lw=1.5, gid="threshold")
        line.set_label(_("threshold"))
        handles.append(line)
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.yaxis.set_major_formatter(lambda height, _at: f"{abs(height):,.0f}")
    ax.set(xlabel=_("Score (log scale)") if skewed else _("Score"), ylabel=_("Samples"))
    ax.legend(handles=handles, loc="best")
    return ax


def _use_log_axis(ax: Axes, scores: Floats) -> None:
    """Linear only near 0, so that zeros and negative scores have a place too."""
    small = np.quantile(np.abs(scores[scores != 0]), 0.01)
    ax.set_xscale("symlog", linthresh=10 ** math.floor(math.log10(small)))
    ax.locator_params(axis="x", numticks=5)
    ax.xaxis.set_major_formatter(lambda x, _at: f"{x:,.10g}".replace("-", "−"))


def _bin(
    scores: Scores, threshold: float | None, scale: Transform
) -> tuple[Floats, Counts]:
    """The edges of bars that are even along the axis, and each row's bar."""
    values, is_finite = scores.astype(float), np.isfinite(scores)
    drawn = scale.transform(values.clip(-1e300, 1e300))
    cut = math.nan if threshold is None else scale.transform(np.array([threshold]))[0]
    edges = _edges(drawn[is_finite])
    step = edges[1] - edges[0]
    nudge = 1e-9 * step  # puts 0.15 right of the edge computed as 0.15000000000000002
    if edges[0] < cut < edges[-1] and np.abs(edges - cut).min() > nudge:
        edges = _moved_to_meet(edges, cut)

    # A score on the last edge opens one more bar, but not beyond a risk of 1.
    ends_at_one = values[is_finite].max(initial=0) == 1
    last_bar = len(edges) - 2 if ends_at_one else len(edges) - 1
    bars = (np.searchsorted(edges, drawn + nudge, side="right") - 1).clip(0, last_bar)
    if threshold is not None and edges[0] <= cut <= edges[-1]:
        first = np.abs(edges - cut).argmin()
        reached = scores >= match_precision(threshold, scores)
        bars = np.where(reached, bars.clip(first), bars.clip(0, max(first - 1, 0)))
    used_edges = np.append(edges, edges[-1] + step)[: bars.max() + 2]
    return scale.inverted().transform(used_edges), bars


def _moved_to_meet(edges: Floats, cut: float) -> Floats:
    """Move the inner edges so that one is the cut, and leave no thin bar at an end."""
    step = edges[1] - edges[0]
    moved = edges + (cut - edges[0]) % step
    inner = (moved > edges[0] + step / 2) & (moved < edges[-1] - step / 2)
    inner[np.abs(moved - cut).argmin()] = True
    return np.concatenate([edges[:1], moved[inner], edges[-1:]])


def _is_skewed(scores: Floats) -> bool:
    """Whether an even axis would put three quarters of the scores in a bar or two."""
    if scores.size == 0 or (scores.min() >= -1 and scores.max() <= 1):
        return False
    size = np.abs(scores)
    return bool(0 < np.quantile(size, 0.75) < 0.06 * size.max())


def _edges(scores: Floats) -> Floats:
    """About 25 bars, with round edges."""
    low, high = (scores.min(), scores.max()) if scores.size else (0, 1)
    if np.isclose(low, high, rtol=1e-9, atol=0):
        low, high = low - 0.5, high + 0.5
    return np.asarray(MaxNLocator(25, steps=[1, 2, 5, 10]).tick_values(low, high))
