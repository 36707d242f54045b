"""Calibration plots and decision curves."""

from collections.abc import Hashable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from statsmodels.nonparametric.smoothers_lowess import lowess

from ..clusters import Clusters, group_probabilities
from ..decision import tallied_net_benefit
from ..proportions import korn_graubard_limits, proportion_limits
from ..ranking import Tally, count_below
from ..translation import _
from ..validation import Floats
from .style import COLORS, axes_or_new, escape_label, has_line

MOST_GROUPS = 10
ROWS_PER_GROUP = 20
# With less than this a smooth curve would be invented, not estimated.
SMOOTH_NEEDS_ROWS, SMOOTH_NEEDS_VALUES = 100, 10
SMOOTH_BLOCKS = 1000
SHOWN_IN_A_ZOOM = 0.999  # of the rows, so that one high risk does not cancel it


def plot_calibration(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    label: str | None = None,
    color: str | None = None,
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
    ax: Axes | None = None,
) -> Axes:
    """Draw the observed proportion of positives against the predicted risk.

    Points are up to ten groups of similar risk and size, with the intervals of
    `proportion_ci`. Equal risks always share a group. The thin line is a lowess curve,
    left out when there are under 100 rows or only a few distinct risks. The histogram
    at the bottom shows where the risks lie. When nearly all of them are small, the
    axes zoom in.

    Parameters
    ----------
    y_true, y_prob, groups, pos_label, confidence_level
        As in `calibration_fit`. With ``groups`` the intervals are Korn and Graubard's.
    label : str, optional
        The model's name.
    color : str, optional
    ax : Axes, optional
        Pass the same axes again to overlay models.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = plot_calibration([1, 0, 0, 0, 1, 1, 1, 0] * 5, ([0.1] * 4 + [0.9] * 4) * 5)
    >>> ax.containers[0].lines[0].get_ydata().tolist()
    [0.25, 0.75]
    """
    tally, clusters = group_probabilities(y_true, y_prob, groups, pos_label)
    risks, totals = tally.scores.astype(float), tally.positives + tally.negatives
    predicted, observed, low, high = _grouped(tally, clusters, confidence_level)
    ax = axes_or_new(ax, (4.2, 3.8))
    top = _round_up(max(_high_risk(tally), predicted.max(), high.max()))
    if has_line(ax, "diagonal"):
        top = max(top, ax.get_xlim()[1] / 1.02)
    else:
        (ideal,) = ax.plot([0, 1], [0, 1], "--", lw=1, color=COLORS["reference"])
        ideal.set(label=_("Perfect calibration"), gid="diagonal")
    level = f"{100 * confidence_level:g}%"

    points = ax.errorbar(
        predicted,
        observed,
        yerr=[observed - low, high - observed],
        fmt="o",
        markersize=4.5,
        elinewidth=1.2,
        color=color,
        label=escape_label(label or _("Observed ({level} CI)").format(level=level)),
    )
    shade = points.lines[0].get_color()
    if curve := _smoothed(tally):
        ax.plot(*curve, lw=1.2, color=shade)
    counts, edges = np.histogram(risks, 50, (0, top), weights=totals)
    ax.stairs(
        0.09 * counts / counts.max(),
        edges,
        fill=True,
        color=shade,
        alpha=0.45,
        transform=ax.get_xaxis_transform(),  # heights are fractions of the axes
        gid="cut off" if risks[-1] > top else None,
    )
    ticks = np.linspace(0, top, 6)
    ax.set(xticks=ticks, yticks=ticks, aspect="equal")
    ax.set(xlim=(-0.02 * top, 1.02 * top), ylim=(-0.13 * top, 1.02 * top))
    ax.set(xlabel=_("Predicted risk"), ylabel=_("Observed proportion of positives"))
    if top < 1 and any(patch.get_gid() == "cut off" for patch in ax.patches):
        ax.set_xlabel(_("Predicted risk (a few are beyond the axis)"))
    ax.legend(loc="best")
    return ax


def plot_decision_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    thresholds: ArrayLike | None = None,
    label: str | None = None,
    color: str | None = None,
    pos_label: Hashable | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a model's net benefit by threshold, with treating all and treating none.

    Net benefit has no lower limit, so the axis stops a little below zero.

    Parameters
    ----------
    y_true, y_prob, label, color, pos_label, ax
        As in `plot_calibration`.
    thresholds : array-like, optional
        Best set to the range that is reasonable for the decision. The default is 0 to
        0.99 in steps of 0.001, zoomed in when the risks and the prevalence are small.

    Returns
    -------
    Axes

    Examples
    --------
    >>> y_true, y_prob = [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]
    >>> ax = plot_decision_curve(y_true, y_prob, thresholds=[0.2, 0.5])
    >>> ax.lines[-1].get_ydata().tolist()
    [0.4375, 0.25]
    """
    tally = group_probabilities(y_true, y_prob, None, pos_label).tally
    grid = np.arange(991) / 1000 if thresholds is None else thresholds
    table = tallied_net_benefit(tally, grid).sort_index()
    cuts = table.index.to_numpy()
    prevalence = tally.n_positives / tally.n_rows
    if thresholds is None:
        span = [0, _round_up(max(_high_risk(tally), prevalence))]
    else:
        span = [cuts[0], cuts[-1]]
    top = 1.08 * prevalence  # no strategy can gain more than the prevalence

    ax = axes_or_new(ax, (5.6, 3.6))
    if overlaid := has_line(ax, "treat_all"):
        span += ax.get_xlim()
        top = max(top, ax.get_ylim()[1])
    single = cuts[0] == cuts[-1]  # a line of one point needs a marker to be seen
    # Drawn for every model, since each may bring its own thresholds or patients.
    for column, name, style in [
        ("treat_all", _("Treat all"), "s" if single else "--"),
        ("treat_none", _("Treat none"), "x" if single else ":"),
    ]:
        ax.plot(
            cuts,
            table[column].to_numpy(),
            style,
            lw=1.3,
            color=COLORS["reference"],
            label=None if overlaid else name,
            gid=column,
        )
    name = escape_label(label or _("Model"))
    style = "o" if single else "-"
    ax.plot(cuts, table["model"].to_numpy(), style, color=color, label=name)
    if min(span) < max(span):
        ax.set_xlim(min(span), max(span))
    ax.set(xlabel=_("Risk threshold"), ylabel=_("Net benefit"), ylim=(-0.2 * top, top))
    ax.legend(loc="best")
    return ax


def _grouped(
    tally: Tally, clusters: Clusters | None, level: float
) -> tuple[Floats, Floats, Floats, Floats]:
    """Each group's mean risk, its proportion of positives, and the limits of that."""
    totals = tally.positives + tally.negatives
    n_groups = np.clip(totals.sum() // ROWS_PER_GROUP, 2, MOST_GROUPS)
    if len(totals) <= n_groups:
        starts = np.arange(len(totals))
    else:
        # A run of ties goes, whole, to the group that its middle row falls in.
        group = (count_below(totals) * n_groups / totals.sum()).astype(int)
        starts = np.flatnonzero(np.diff(group, prepend=-1))
    sizes = np.add.reduceat(totals, starts)
    positives = np.add.reduceat(tally.positives, starts)
    expected = np.add.reduceat(totals * tally.scores.astype(float), starts)
    if clusters:
        group = np.searchsorted(starts, np.arange(len(totals)), side="right") - 1
        effects = []
        for k, rate in enumerate(positives / sizes):
            inside = group == k
            influence = inside * (1 - rate), inside * -rate
            effects.append(clusters.design_effect(influence, level, (inside, inside)))
        low, high = korn_graubard_limits(positives, sizes, effects, level)
    else:
        low, high = proportion_limits(positives, sizes, "auto", level)
    return expected / sizes, positives / sizes, low, high


def _smoothed(tally: Tally) -> tuple[Floats, Floats] | None:
    """Lowess on equal blocks of rows, so that its cost does not grow with n."""
    rows = np.cumsum(np.r_[0, tally.positives + tally.negatives])
    edges = np.linspace(0, rows[-1], min(rows[-1], SMOOTH_BLOCKS) + 1)
    middles = (edges[:-1] + edges[1:]) / 2
    risks = tally.scores[np.searchsorted(rows, middles) - 1].astype(float)
    ties = np.unique(risks, return_counts=True)[1]
    if rows[-1] < SMOOTH_NEEDS_ROWS or len(ties) < SMOOTH_NEEDS_VALUES:
        return None
    # Interpolating spreads tied rows' outcomes evenly, so their order cannot matter.
    positives = np.interp(edges, rows, np.cumsum(np.r_[0, tally.positives]))
    observed = np.diff(positives) / np.diff(edges)
    # More outcomes afford a narrower window, but it must reach past any run of ties.
    rarer = min(tally.n_positives, tally.n_negatives)
    window = np.clip(1.7 * rarer**-0.2, 0.1, 0.75)
    window = max(window, (ties.max() + 5) / len(risks))
    # No robustness steps (it=0): they would discard the rarer outcome as outliers.
    curve = lowess(observed, risks, frac=window, it=0)
    return curve[:, 0], curve[:, 1].clip(0, 1)


def _high_risk(tally: Tally) -> float:
    rows = np.cumsum(tally.positives + tally.negatives)
    return float(tally.scores[np.searchsorted(rows, SHOWN_IN_A_ZOOM * rows[-1])])


def _round_up(highest: float) -> float:
    """The end of a risk axis: 1, unless a rare disease would leave it mostly empty."""
    return next((top for top in (0.02, 0.05, 0.1, 0.25) if highest <= top), 1.0)
