"""The report's plots, each drawn on axes that it is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from helpers.plots.calibration import plot_calibration, plot_decision_curve
from helpers.plots.confusion import plot_scores
from helpers.plots.curves import draw_precision_recall, draw_roc
from helpers.plots.style import COLORS, CYCLE, escape_label
from helpers.ranking import Tally
from helpers.translation import _
from helpers.validation import Floats

from ..storage.spreadsheets import text_width
from . import formatting as write
from . import measures
from .findings import Model

CURVE_STEPS = 2000  # finer than a printer can show
WIDEST_BESIDE_AREA = 14  # a longer name gets a line of the legend to itself
LOPSIDED = 5  # past this ratio, one class's bars would flatten the other's
NEARLY_INFINITE = 1e300  # np.nan_to_num writes infinity as 1.8e308, too large to plot
BELOW: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (-0.18, -0.15)}
# One for each round of the colours.
DASHES = [(), (3, 1, 1, 1), (1, 1), (6, 1.5), (2, 2), (5, 1, 1, 1, 1, 1)]
MARKERS = "os^DvP"
MOST_NUMBERED_ROWS = 40  # past this, a forest plot is too dense for its numbers


@dataclass(frozen=True)
class Curve:
    """One model on one set of rows. Its place gives it the same look in every plot."""

    model: Model
    place: int
    label: str | None  # None for a curve that needs no name
    class_names: tuple[str, str]
    row: str = ""  # of the forest plot

    @property
    def color(self) -> str:
        return CYCLE[self.place % len(CYCLE)]


Panel = Callable[[Axes, Sequence[Curve]], None]


def forest(ax: Axes, curves: Sequence[Curve]) -> None:
    """Each subset's AUCs, with a colour for each model."""
    names = {curve.model.subset: escape_label(curve.row) for curve in curves}
    rows = list(names)
    each = max(curve.place for curve in curves) + 1
    numbered, pitch = len(curves) <= MOST_NUMBERED_ROWS, each + 0.6
    figure = ax.get_figure(root=True)
    assert figure
    row_height = max(pitch * (0.18 if numbered else 0.05), 0.2)  # inches
    figure.set_figheight(max(len(rows) * row_height, 0.8))
    for place in range(each):
        own = [curve for curve in curves if curve.place == place]
        aucs = [curve.model.intervals["auc"] for curve in own]
        heights = [rows.index(curve.model.subset) * pitch + place for curve in own]
        lows, highs = [auc.low for auc in aucs], [auc.high for auc in aucs]
        ax.hlines(heights, lows, highs, color=own[0].color, lw=1.7 if numbered else 0.8)
        ax.plot(
            [auc.estimate for auc in aucs],
            heights,
            MARKERS[place // len(CYCLE)],
            color=own[0].color,
            markersize=5.5 if numbered else 2.5,
            clip_on=False,
            label=own[0].label and escape_label(own[0].label),
        )
        for curve, height in zip(own, heights, strict=True) if numbered else ():
            text, beside = measures.cell(curve.model, "auc"), ax.get_yaxis_transform()
            ax.text(1.04, height, text, va="center", size=8.5, transform=beside)
    ax.axvline(0.5, color=COLORS["reference"], ls="--", lw=1)
    ax.set_yticks(np.arange(len(rows)) * pitch + (each - 1) / 2, names.values())
    level = write.stated_percent(aucs[0].confidence_level)
    ax.set_xlabel(_("{measure} ({level} CI)").format(measure=_("AUC"), level=level))
    ax.set(xlim=(max(ax.get_xlim()[0], 0), 1), ylim=(len(rows) * pitch - 0.8, -0.8))
    ax.grid(axis="x", alpha=0.3)
    if each > 1:
        ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=min(each, 3))


def roc(ax: Axes, curves: Sequence[Curve]) -> None:
    """Overlaid curves, or one curve with its band and its threshold."""
    for curve in curves:
        model, label = curve.model, _with_area(curves, curve, _("AUC"), "auc")
        assert model.band is not None
        folded = model.samples.cross_validated
        band = None if curve.label or folded else model.band
        draw_roc(thinned(model.tally), label, band, curve.color, ax)
        if folded:  # the folds' mean, since their scores come from different models
            fpr = 1 - model.band.index.to_numpy()
            ax.lines[-1].set_data(np.r_[fpr, 0], np.r_[model.band["estimate"], 0])
        _vary_repeated_color(ax, curve)
    if band is not None and model.counts:
        ax.collections[-1].set_label(_band_label(model))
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
    _legend(ax, curves)


def precision_recall(ax: Axes, curves: Sequence[Curve]) -> None:
    for curve in curves:
        label = _with_area(curves, curve, _("AP"), "average_precision")
        draw_precision_recall(thinned(curve.model.tally), label, curve.color, ax)
        _vary_repeated_color(ax, curve)
    _legend(ax, curves, "chance")


def scores(ax: Axes, curves: Sequence[Curve]) -> None:
    (curve,) = curves
    # A bar holds its left edge. Drawing falling scores negated, on a reversed axis,
    # keeps a score equal to the threshold on the side of the positive predictions.
    sign = -1.0 if curve.model.lower_is_positive else 1.0
    threshold = sign * curve.model.threshold.value
    values = sign * curve.model.samples.scores[curve.model.name]
    extreme = np.abs(values.astype(float)) > NEARLY_INFINITE
    plot_scores(
        curve.model.samples.positive,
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
        samples, folded = curve.model.samples, curve.model.samples.cross_validated
        assert curve.model.risks is not None
        plot_calibration(
            samples.positive,
            curve.model.risks,
            groups=samples.groups,
            confidence_level=curve.model.intervals["auc"].confidence_level,
            label=curve.label or (_("Observed") if folded else None),
            color=curve.color,
            ax=ax,
        )
        if folded:  # the error bars do not allow for folds
            ax.containers[-1][2][0].set_visible(False)
        _vary_repeated_color(ax, curve)
    ax.set_aspect("auto")  # keep the same frame as its neighbours
    _legend(ax, curves)


def decision_curve(ax: Axes, curves: Sequence[Curve]) -> None:
    for curve in curves:
        model, table = curve.model, curve.model.decision_curve
        assert model.risks is not None and table is not None
        plot_decision_curve(
            model.samples.positive,
            model.risks,
            label=curve.label,
            color=curve.color,
            ax=ax,
        )
        _vary_repeated_color(ax, curve)
        if len(curves) == 1 and not model.samples.cross_validated:
            band = ax.fill_between(table.index, table["low"], table["high"], lw=0)
            band.set(color=curve.color, alpha=0.2, label=_band_label(model))
    _legend(ax, curves, "treat_all")


def _band_label(model: Model) -> str:
    level = write.stated_percent(model.intervals["auc"].confidence_level)
    return _("Pointwise {level} band").format(level=level)


def _with_area(curves: Sequence[Curve], curve: Curve, name: str, key: str) -> str:
    text = f"{name} {measures.in_words(curve.model, key)}"
    if curve.label is None:
        return text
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
    ax.legend(**BELOW)  # inside the axes, some curve would cross it
    if by_prevalence and curves[0].model.subset != curves[-1].model.subset:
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
