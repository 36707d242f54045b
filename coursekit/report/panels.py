"""The report's plots, each drawn on axes that it is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from helpers.interval import Interval
from helpers.plots.calibration import plot_calibration, plot_decision_curve
from helpers.plots.confusion import plot_scores
from helpers.plots.curves import draw_precision_recall, draw_roc
from helpers.plots.style import CYCLE
from helpers.ranking import Tally
from helpers.translation import _
from helpers.validation import Floats

from ..storage.spreadsheets import text_width
from . import formatting as write
from .findings import Model, Samples

CURVE_STEPS = 2000  # finer than a printer can show
WIDEST_BESIDE_AREA = 14  # a longer name gets a line of the legend to itself
LOPSIDED = 5  # past this ratio, one class's bars would flatten the other's
NEARLY_INFINITE = 1e300  # np.nan_to_num writes infinity as 1.8e308, too large to plot
BELOW: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (-0.18, -0.15)}
# One for each round of the colours.
DASHES = [(), (3, 1, 1, 1), (1, 1), (6, 1.5), (2, 2), (5, 1, 1, 1, 1, 1)]
MARKERS = "os^DvP"


@dataclass(frozen=True)
class Curve:
    """One model on one set of rows. Its place gives it the same look in every plot."""

    model: Model
    samples: Samples
    place: int
    label: str | None  # None for a curve that needs no name
    class_names: tuple[str, str]

    @property
    def color(self) -> str:
        return CYCLE[self.place % len(CYCLE)]


Panel = Callable[[Axes, Sequence[Curve]], None]


def roc(ax: Axes, curves: Sequence[Curve]) -> None:
    """Overlaid curves, or one curve with its band and its threshold."""
    if len(curves) > 1 or curves[0].label:
        for curve in curves:
            label = _with_area(curves, curve, _("AUC"), curve.model.auc)
            draw_roc(thinned(curve.model.tally), label, None, curve.color, ax)
            _vary_repeated_color(ax, curve)
        ax.legend(**BELOW)
        return
    (curve,) = curves
    model = curve.model
    assert model.band is not None and model.counts
    label = _with_area(curves, curve, _("AUC"), model.auc)
    draw_roc(thinned(model.tally), label, model.band, curve.color, ax)
    level = write.stated_percent(model.auc.confidence_level)
    ax.collections[-1].set_label(_("Pointwise {level} band").format(level=level))
    template = _("Threshold {value}")
    if model.threshold.source == "youden":
        template = _("Threshold {value} (Youden)")
    ax.plot(
        model.counts.fpr,
        model.counts.sensitivity,
        "o",
        color="black",
        markerfacecolor="white",
        markeredgewidth=1.4,
        clip_on=False,
        label=template.format(value=model.threshold.text),
    )
    chance, *handles = ax.get_legend_handles_labels()[0]
    corner_is_free = model.band["low"].loc[0.6] > 0.3
    if corner_is_free and len(model.threshold.text) <= 8:
        ax.legend(handles=[*handles, chance], loc="lower right")
    else:
        ax.legend(**BELOW)


def precision_recall(ax: Axes, curves: Sequence[Curve]) -> None:
    for curve in curves:
        label = _with_area(curves, curve, _("AP"), curve.model.average_precision)
        draw_precision_recall(thinned(curve.model.tally), label, curve.color, ax)
        _vary_repeated_color(ax, curve)
    _legend(ax, curves, "chance")


def scores(ax: Axes, curves: Sequence[Curve]) -> None:
    (curve,) = curves
    # A bar holds its left edge. Drawing falling scores negated, on a reversed axis,
    # keeps a score equal to the threshold on the side of the positive predictions.
    sign = -1.0 if curve.model.lower_is_positive else 1.0
    threshold = sign * curve.model.threshold.value
    values = sign * curve.samples.scores[curve.model.name]
    extreme = np.abs(values.astype(float)) > NEARLY_INFINITE
    plot_scores(
        curve.samples.positive,
        np.where(extreme, np.copysign(np.inf, values), values),
        threshold=None if abs(threshold) > NEARLY_INFINITE else threshold,
        class_names=curve.class_names,
        ax=ax,
    )
    if ax.get_xscale() == "linear":
        ax.locator_params(axis="x", nbins=5)
    else:
        ax.locator_params(axis="x", numticks=5)
    _balance_halves(ax)
    if sign < 0:
        ax.invert_xaxis()
        ax.xaxis.set_major_formatter(lambda x, at: f"{-x:z,.10g}".replace("-", "−"))
    fits = sum(map(text_width, curve.class_names)) <= 44
    ax.legend(handles=ax.containers, ncols=2 if fits else 1, columnspacing=1, **BELOW)


def calibration(ax: Axes, curves: Sequence[Curve]) -> None:
    for curve in curves:
        assert curve.model.risks
        plot_calibration(
            curve.samples.positive,
            curve.model.risks.values,
            groups=curve.samples.groups,
            confidence_level=curve.model.auc.confidence_level,
            label=curve.label,
            color=curve.color,
            ax=ax,
        )
        _vary_repeated_color(ax, curve)
    ax.set_aspect("auto")  # keep the same frame as its neighbours
    _legend(ax, curves)


def decision_curve(ax: Axes, curves: Sequence[Curve]) -> None:
    for curve in curves:
        assert curve.model.risks
        positive, risks = curve.samples.positive, curve.model.risks
        plot_decision_curve(
            positive, risks.values, label=curve.label, color=curve.color, ax=ax
        )
        _vary_repeated_color(ax, curve)
    if len(curves) == 1:
        table = risks.net_benefit
        level = write.stated_percent(curve.model.auc.confidence_level)
        band = ax.fill_between(
            table.index, table["low"], table["high"], lw=0, alpha=0.2
        )
        band.set(
            color=curve.color, label=_("Pointwise {level} band").format(level=level)
        )
        ax.legend(ncols=2, **BELOW)
    else:
        _legend(ax, curves, "treat_all")


def _with_area(curves: Sequence[Curve], curve: Curve, name: str, area: Interval) -> str:
    text = f"{name} {write.with_limits(area, write.proportion)}"
    if curve.label is None:
        return text.replace(" (", "\n(")
    widest = max(text_width(each.label or "") for each in curves)
    return f"{curve.label}:{' ' if widest <= WIDEST_BESIDE_AREA else chr(10)}{text}"


def _vary_repeated_color(ax: Axes, curve: Curve) -> None:
    """Tell a curve from the earlier ones that have its colour."""
    if lap := curve.place // len(CYCLE):
        if ax.lines[-1].get_linestyle() != "None":
            ax.lines[-1].set_dashes(DASHES[lap])
        if ax.containers:  # the points of a calibration plot
            ax.containers[-1][0].set(marker=MARKERS[lap], markerfacecolor="white")


def _legend(ax: Axes, curves: Sequence[Curve], by_prevalence: str = "") -> None:
    """`by_prevalence` names a reference line of which each subset has its own."""
    ax.legend(**(BELOW if curves[0].label else {"loc": "best"}))
    if by_prevalence and curves[0].samples is not curves[-1].samples:
        # After the legend, whose grey entry stands for them all.
        lines = [line for line in ax.lines if line.get_gid() == by_prevalence]
        for line, curve in zip(lines, curves, strict=True):
            line.set(color=curve.color, linewidth=0.9)


def _balance_halves(ax: Axes) -> None:
    """Give each class of a lopsided histogram half of the height."""
    up, down = ax.dataLim.ymax, -ax.dataLim.ymin
    if max(up, down) <= LOPSIDED * min(up, down):
        return

    def forward(height: Floats) -> Floats:
        return np.asarray(height / np.where(height > 0, up, down))

    def inverse(fraction: Floats) -> Floats:
        return np.asarray(fraction * np.where(fraction > 0, up, down))

    ticks = MaxNLocator(3, integer=True).tick_values
    heights = np.union1d(ticks(0, up), ticks(-down, 0))
    ax.set_yscale("function", functions=(forward, inverse))
    ax.set_yticks(heights, [f"{abs(height):,.0f}" for height in heights])
    ax.set(ylim=(-1.05 * down, 1.05 * up), ylabel=_("Samples (a scale for each class)"))


def thinned(tally: Tally) -> Tally:
    """Merge neighbouring scores, so that a million rows draw as fast as a thousand.

    Every point left is a point of the full curve, and every long step stays whole.
    """
    if len(tally.scores) <= CURVE_STEPS:
        return tally
    progress = np.cumsum(
        tally.positives / tally.n_positives + tally.negatives / tally.n_negatives
    )
    crossings = np.searchsorted(progress, np.linspace(0, 2, CURVE_STEPS + 1))
    starts = np.union1d(crossings, crossings + 1)
    starts = starts[starts < len(progress)]
    return tally.merged(starts)
