"""Live controls for the lessons."""

import base64
import html
import io
import math
import re
import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from PIL import Image

from helpers.confusion import ConfusionCounts
from helpers.metrics import METRICS
from helpers.plots.confusion import cell_text, plot_confusion, plot_scores
from helpers.plots.curves import draw_roc
from helpers.plots.fonts import use_fallback_fonts
from helpers.plots.intervals import TRUE_PROPORTIONS, plot_coverage
from helpers.plots.style import CLASS_NAMES, COLORS, CYCLE
from helpers.proportions import exact_coverage
from helpers.ranking import tally_scores
from helpers.translation import _
from helpers.validation import check_rates

from ..text.punctuation import mark

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
Limits = tuple[float, float]
ANY_NUMBER = (-math.inf, math.inf)
RATE_STOPS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1)
PREVALENCE_STOPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.03, *np.linspace(0, 1, 21))


class Scene:
    """A figure drawn once, over which only the moving artists are drawn again."""

    def __init__(self, figure: Figure, moving: Sequence[Artist], alt: str) -> None:
        self.canvas, self.moving, self.alt = FigureCanvasAgg(figure), moving, alt
        for artist in moving:
            artist.set_animated(True)
        figure.draw_without_rendering()  # square axes need a second pass of the layout
        self.canvas.draw()  # type: ignore[no-untyped-call]
        self.background = self.canvas.copy_from_bbox(figure.bbox)  # type: ignore[no-untyped-call]

    def as_html(self, readout: str) -> str:
        self.canvas.restore_region(self.background)  # type: ignore[no-untyped-call]
        for artist in self.moving:
            self.canvas.figure.draw_artist(artist)
        png = io.BytesIO()
        pixels = np.asarray(self.canvas.buffer_rgba())  # type: ignore[no-untyped-call]
        Image.fromarray(pixels).save(png, "png", compress_level=1)
        source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        return (
            f'<p role="status" style="margin:0">{readout}</p>'
            f'<img alt="{html.escape(self.alt)}" style="max-width:100%" src="{source}">'
        )


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """Named controls above a view that is rewritten when one of them moves.

    ``update`` takes their values, moves the artists of ``scene``, and returns the
    results as HTML.

    Numbers are typed into text boxes and read here. ipywidgets' own boxes drop what
    they cannot read, and so take 1% for 1, and 2.7 for 27.

    A slider spans the values that are worth exploring. Its box takes every value that
    has a result: ``limits`` gives those, where they are wider than the slider.

    The website computes every view beforehand. ``stops`` gives the values that it
    offers, where it cannot offer every step.
    """

    def __init__(
        self,
        update: Callable[..., str],
        scene: Scene | None = None,
        limits: Mapping[str, Limits] | None = None,
        stops: Mapping[str, Sequence[float]] | None = None,
        **controls: Any,
    ) -> None:
        self.limits = {name: (each.min, each.max) for name, each in controls.items()}
        self.limits.update(limits or {})
        self.update, self.scene, self.stops = update, scene, stops or {}
        self.controls, self.view = controls, ipywidgets.HTML()
        self.values = {name: control.value for name, control in controls.items()}
        self.boxes: dict[str, Any] = {}
        self.problems: dict[str, str] = {}
        self.alert, shown = ipywidgets.HTML(layout={"display": "none"}), []
        for name, control in controls.items():
            box = ipywidgets.Text(_typed(control.value), continuous_update=False)
            self.boxes[name] = box
            if control.has_trait("readout"):
                box.layout.width, box.tooltip = "70px", control.description
                shown.append(ipywidgets.HBox([control, box]))
            else:
                box.layout.width, box.description = "150px", control.description
                shown.append(box)
            control.style.description_width = box.style.description_width = "initial"
            control.observe(partial(self._follow, name), names="value")
            box.observe(partial(self._read, name), names="value")
        row = ipywidgets.HBox(shown, layout={"flex_flow": "wrap"})
        super().__init__([row, self.alert, self.view])
        self.redraw()

    def render(self, *values: float, **named: float) -> str:
        results = self.update(*values, **named)
        return self.scene.as_html(results) if self.scene else results

    def redraw(self) -> None:
        self.view.value = self.render(**self.values)

    def _take(self, name: str, value: float) -> None:
        self.values[name] = value
        self.boxes[name].value = _typed(value)
        self.controls[name].value = value
        self.redraw()

    def _follow(self, name: str, _change: object) -> None:
        # A slider moves to its nearest step or end. That must not undo a typed value.
        control = self.controls[name]
        reachable = min(max(self.values[name], control.min), control.max)
        new, old = (
            (x - control.min) / control.step for x in (control.value, reachable)
        )
        snapped = abs(new - round(new)) < 1e-6 and abs(new - old) < 0.5 + 1e-6
        if new != old and not snapped:
            self._take(name, control.value)

    def _read(self, name: str, _change: object) -> None:
        text, current = self.boxes[name].value, self.values[name]
        self.problems.pop(name, None)
        try:
            if text != _typed(current):
                control, limits = self.controls[name], self.limits[name]
                self._take(name, _parse(text, control, limits, current))
        except ValueError as error:
            self.problems[name] = html.escape(str(error))
        self.alert.value = "".join(
            f'<p role="alert" style="margin:0;color:#B00020">{problem}</p>'
            for problem in self.problems.values()
        )
        self.alert.layout.display = None if self.problems else "none"

    @staticmethod
    def stand_in() -> str:
        """What a saved notebook has in place of the controls."""
        return _("Live controls: run this cell in JupyterLab to use them.")

    def __repr__(self) -> str:
        return self.stand_in()


def _typed(value: float) -> str:
    return f"{value:.12g}"


def _parse(text: str, control: Any, limits: Limits, current: float) -> float:
    """The number that was typed, if the control can take it."""
    # NFKC turns the full-width digits and signs of a Chinese keyboard into ASCII.
    digits = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    is_count = isinstance(control.value, int)
    is_percentage = digits.endswith("%") and control.min >= 0 and control.max < 2
    digits = digits[:-1].rstrip() if is_percentage else digits
    value = float(digits) if NUMBER.fullmatch(digits) else math.nan
    value = float(_typed(value / 100)) if is_percentage else value
    low, high = limits
    is_within = math.isfinite(value) and low <= value <= high
    if is_within and (value.is_integer() or not is_count):
        return int(value) if is_count else value
    if is_count:
        problem = _("{name} must be a whole number from {low} to {high}, not “{text}”.")
    elif limits == ANY_NUMBER:
        problem = _("{name} must be a number, not “{text}”.")
    else:
        problem = _("{name} must be a number from {low} to {high}, not “{text}”.")
    unchanged = _("The results are still those for {value}.")
    shown = {"low": _typed(low), "high": _typed(high), "value": _typed(current)}
    raise ValueError(
        f"{problem} {unchanged}".format(name=control.description, text=text, **shown)
    )


def _figure(width: float) -> Figure:
    use_fallback_fonts()
    return Figure(figsize=(width, 3.4), dpi=100, layout="constrained")


def _slider(name: str, value: float, low: float, high: float, step: float) -> Any:
    options = {"description": name, "readout": False, "layout": {"width": "250px"}}
    kind = ipywidgets.IntSlider if isinstance(step, int) else ipywidgets.FloatSlider
    return kind(value, min=low, max=high, step=step, **options)


def _name(key: str) -> str:
    return _(METRICS[key].name)


def _shown(value: float) -> str:
    return _("undefined") if np.isnan(value) else f"{value:.3f}"


def threshold_explorer(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    roc: bool = True,
    class_names: tuple[str, str] = CLASS_NAMES,
    pos_label: Hashable | None = None,
) -> Explorer:
    """A threshold slider tied to the scores, the four counts and the ROC curve.

    Parameters
    ----------
    y_true, y_score, class_names, pos_label
        As in `plot_scores`.
    roc : bool
        Show the ROC curve and the threshold's point on it.

    Examples
    --------
    >>> explorer = threshold_explorer([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> explorer.controls["threshold"].value = 0.3
    >>> "TP 2, FP 1, FN 0, TN 1" in explorer.view.value
    True
    """
    tally = tally_scores(y_true, y_score, pos_label)
    finite = tally.scores[np.isfinite(tally.scores)].astype(float)
    low, high = (finite[0], finite[-1]) if finite.size > 1 else (0, 1)
    step = 10 ** np.round(np.log10((high - low) / 100))
    # One step past the highest score, so that the slider reaches "nobody positive".
    low, high = np.floor(low / step) * step, (np.floor(high / step) + 1) * step
    if 0 < low <= 10 * step:  # scores that start near 0 get a slider that starts at 0
        low = 0
    start = 0.5 if 0 <= low < 0.5 < high <= 1 + step else low + step * 20

    figure = _figure(10 if roc else 7.5)
    axes = figure.subplots(1, 2 + roc, width_ratios=[1.6, 1, 1][: 2 + roc])
    plot_scores(
        y_true,
        y_score,
        threshold=start,
        class_names=class_names,
        pos_label=pos_label,
        ax=axes[0],
    )
    axes[0].get_legend().set_loc("lower right")
    (cut,) = (line for line in axes[0].lines if line.get_gid() == "threshold")
    nothing = ConfusionCounts(tp=0, fp=0, fn=0, tn=0)
    cells = list(plot_confusion(nothing, class_names=class_names, ax=axes[1]).texts)
    points = []
    if roc:
        draw_roc(tally, _("ROC curve"), None, CYCLE[0], axes[2])
        points = axes[2].plot(0, 0, "o", color="black", ms=9, clip_on=False)
    alt = _("The scores, cut by the threshold into counts")
    scene = Scene(figure, [cut, *cells, *points], alt)

    def update(threshold: float) -> str:
        # Drops the float noise of a slider's steps, which would move tied scores.
        threshold = float(_typed(threshold))
        (fp,), (tp,) = tally.counts_at([threshold])
        fn, tn = tally.n_positives - tp, tally.n_negatives - fp
        counts = ConfusionCounts(tp=tp, fp=fp, fn=fn, tn=tn)
        cut.set_xdata([threshold, threshold])
        for cell in cells:
            cell.set_text(cell_text(counts, str(cell.get_gid())))
        for point in points:
            point.set_data([counts.fpr], [counts.sensitivity])
        readout = f"<b>TP {tp}, FP {fp}, FN {fn}, TN {tn}</b>"
        if roc:
            rates = {key: _shown(getattr(counts, key)) for key in METRICS}
            readout = _(
                "{counts}; sensitivity {sensitivity}, specificity {specificity}, "
                "PPV {ppv}"
            ).format(counts=readout, **rates)
        return readout

    slider = _slider(_("Threshold"), start, low, high, step)
    return Explorer(update, scene, {"threshold": ANY_NUMBER}, threshold=slider)


def prevalence_explorer(sensitivity: float = 0.9, specificity: float = 0.9) -> Explorer:
    """Sliders for prevalence, sensitivity and specificity, against PPV and NPV.

    Parameters
    ----------
    sensitivity, specificity : float
        Where their sliders start.

    Examples
    --------
    >>> explorer = prevalence_explorer(0.9, 0.9)
    >>> explorer.controls["prevalence"].value = 0.1
    >>> "PPV 0.500" in explorer.view.value
    True
    """
    check_rates(sensitivity, "sensitivity")
    check_rates(specificity, "specificity")
    grid = np.linspace(0, 1, 1001)
    figure = _figure(7)
    ax = figure.subplots()
    curves = [
        ax.plot(0, 0, color=COLORS[truth], label=_name(key), marker="o", clip_on=False)[
            0
        ]
        for key, truth in [("ppv", "malignant"), ("npv", "benign")]
    ]
    ax.set(xlabel=_name("prevalence"), ylabel=_("Predictive value"))
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.legend(loc="lower center", ncols=2)
    scene = Scene(figure, curves, _("PPV and NPV against prevalence"))

    def update(prevalence: float, sensitivity: float, specificity: float) -> str:
        # The last point is the chosen prevalence, which may lie between the others.
        ill = np.r_[grid, prevalence]
        tp, fn = ill * sensitivity, ill * (1 - sensitivity)
        tn, fp = (1 - ill) * specificity, (1 - ill) * (1 - specificity)
        ppv, npv = (METRICS[key].of([tp, fp, fn, tn]) for key in ("ppv", "npv"))
        order = np.argsort(ill)
        for curve, values in zip(curves, (ppv, npv), strict=True):
            curve.set(data=(ill[order], values[order]), markevery=[order.argmax()])
        return _("At prevalence {prevalence}: <b>PPV {ppv}, NPV {npv}</b>").format(
            prevalence=f"{100 * prevalence:.6g}%",
            ppv=_shown(ppv[-1]),
            npv=_shown(npv[-1]),
        )

    start = {"prevalence": 0.3, "sensitivity": sensitivity, "specificity": specificity}
    sliders = {key: _slider(_name(key), at, 0, 1, 0.001) for key, at in start.items()}
    stops = dict(zip(start, (PREVALENCE_STOPS, RATE_STOPS, RATE_STOPS), strict=True))
    return Explorer(update, scene, stops=stops, **sliders)


def coverage_explorer() -> Explorer:
    """Sliders for the sample size and the true sensitivity, against coverage.

    Examples
    --------
    >>> "wald 79.2%" in coverage_explorer().view.value
    True
    """
    figure = _figure(7)
    ax = plot_coverage(31, ax=figure.subplots())
    curves = {str(line.get_gid()): line for line in ax.lines[:-1]}
    truth = ax.axvline(0.95, color=COLORS["reference"], lw=1)
    alt = _("Coverage against the true sensitivity")
    scene = Scene(figure, [*curves.values(), truth], alt)

    def update(positives: float, sensitivity: float) -> str:
        truth.set_xdata([sensitivity, sensitivity])
        truths = [*TRUE_PROPORTIONS, sensitivity]
        readings = []
        for method, curve in curves.items():
            *coverage, here = exact_coverage(truths, round(positives), method=method)
            curve.set_ydata(coverage)
            readings.append(f"{method} {here:.1%}")
        text = _("Coverage of a 95% interval: <b>{readings}</b>")
        return text.format(readings=mark(", ").join(readings))

    return Explorer(
        update,
        scene,
        limits={"positives": (1, 10**6), "sensitivity": (0, 1)},
        stops={
            "positives": (5, 10, 20, 40, 50, 58, 60, 80, 100, 150, 200, 300),
            "sensitivity": RATE_STOPS[:-1],
        },
        positives=_slider(_("Positives"), 31, 1, 300, 1),
        sensitivity=_slider(_("True sensitivity"), 0.95, 0.5, 0.995, 0.005),
    )


def counts_calculator(
    *, tp: int = 100, fp: int = 20, fn: int = 50, tn: int = 180
) -> Explorer:
    """Type four counts, and get every score with its 95% interval.

    Parameters
    ----------
    tp, fp, fn, tn : int
        The counts to start from.

    Examples
    --------
    >>> "<td>0.588</td>" in counts_calculator(tp=100, fn=50).view.value
    True
    """

    def update(**cells: int) -> str:
        try:
            table = ConfusionCounts(**cells).intervals(random_state=0)
        except ValueError as error:
            return f'<p role="alert">{html.escape(str(error))}</p>'
        table = table.rename(index=_name).rename_axis(None)
        table.columns = [_("estimate"), _("low"), _("high"), _("method")]
        halves = "".join(
            half.to_html(float_format=_shown, na_rep=_("undefined"), border=0)
            for half in (table[:6], table[6:])
        )
        return (
            '<div class="jp-RenderedHTMLCommon" style="display:flex;flex-wrap:wrap;'
            f'line-height:1.3">{halves}</div>'
        )

    start = vars(ConfusionCounts(tp=tp, fp=fp, fn=fn, tn=tn))
    counts = {
        name: ipywidgets.BoundedIntText(count, max=10**9, description=name.upper())
        for name, count in start.items()
    }
    stops = {name: (2 * count, 4 * count) for name, count in start.items()}
    return Explorer(update, stops=stops, **counts)
