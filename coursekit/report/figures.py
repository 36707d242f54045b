"""Which figures a report has, and their files, whatever matplotlib's settings are."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

from matplotlib import patheffects, style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from helpers.cautions import collect_cautions
from helpers.plots.style import STYLE, escape_label

from ..text.language import in_language
from . import panels
from .findings import Findings, Model
from .fonts import FigureNames
from .panels import Curve, Panel

FRAME, GAP = 3.1, 0.9  # inches: the side of each plot, and the room between two
REPORT_STYLE = {
    "figure.constrained_layout.use": False,
    "font.size": 9.5,
    "legend.fontsize": 8.5,
    "lines.linewidth": 1.7,
    "pdf.fonttype": 42,  # TrueType: journals refuse matplotlib's default, Type 3
    "svg.hashsalt": "evalcourse",  # otherwise the ids in an SVG are random
}
# With no date in them, the same input gives the same bytes.
FORMATS: dict[str, dict[str, Any]] = {
    "svg": {"metadata": dict.fromkeys(["Date", "Creator", "Format", "Type"])},
    "pdf": {"metadata": {"CreationDate": None}},
    "png": {"pil_kwargs": {"compress_level": 3}},
}
MOST_APART = 5  # more models, or more subsets, get no figures of their own
ROC_DPI, OTHER_DPI = 600, 300  # 600 for all would make a report a fifth slower


@dataclass(frozen=True)
class Plot:
    panel: Panel
    curves: Sequence[Curve]
    title: str | None = None

    @property
    def kind(self) -> str:
        return self.panel.__name__


def plan_figures(findings: Findings, names: FigureNames) -> dict[str, Plot]:
    """Each figure, under the name of its files. The page opens with the first."""
    drawn = [model for model in findings.models if model.band is not None]

    def of_model(model: Model) -> Curve:
        place, label = findings.names.index(model.name), names.models.get(model.name)
        row = names.subsets.get(model.subset or "", "")
        return Curve(model, place, label, names.classes, row)

    curves = [*map(of_model, drawn)]
    if findings.split:
        return _of_subsets(curves, findings.split.values)
    plots = _overlays(curves, "", None)
    for curve in curves if len(curves) <= MOST_APART else []:
        suffix = f"_model_{curve.place + 1}" if findings.several else ""
        alone = [replace(curve, label=None)]
        plots[f"roc{suffix}"] = Plot(panels.roc, alone, curve.label)
        if not findings.samples.cross_validated:
            plots[f"scores{suffix}"] = Plot(panels.scores, alone, curve.label)
    return plots


def _of_subsets(curves: list[Curve], subsets: Sequence[str]) -> dict[str, Plot]:
    plots = {"forest": Plot(panels.forest, curves)} if curves else {}
    n_models = len({curve.place for curve in curves})
    for place in range(n_models if n_models <= MOST_APART else 1):
        own = [curve for curve in curves if curve.place == place]
        by_subset = [
            replace(c, place=subsets.index(c.model.subset), label=c.row) for c in own
        ]
        suffix = f"_model_{place + 1}" if place else ""
        plots |= _overlays(by_subset, suffix, own[0].label)
    if n_models > 1 and len(subsets) <= MOST_APART:
        for number, subset in enumerate(subsets, 1):
            if own := [curve for curve in curves if curve.model.subset == subset]:
                plots[f"roc_subset_{number}"] = Plot(panels.roc, own, own[0].row)
    return plots


def _overlays(curves: list[Curve], suffix: str, title: str | None) -> dict[str, Plot]:
    risks = [curve for curve in curves if curve.model.risks is not None]
    precise = [c for c in curves if "average_precision" in c.model.intervals]
    plots = {
        "roc": Plot(panels.roc, curves, title),
        "calibration": Plot(panels.calibration, risks, title),
        "decision_curve": Plot(panels.decision_curve, risks, title),
        "precision_recall": Plot(panels.precision_recall, precise, title),
    }
    return {name + suffix: plot for name, plot in plots.items() if plot.curves}


def render(plot: Plot, names: FigureNames) -> dict[str, bytes]:
    """The plot in each of the `FORMATS`. It is drawn and measured only once."""
    files, dpi = {}, ROC_DPI if plot.panel is panels.roc else OTHER_DPI
    with _drawn([plot], names) as figure:
        box = figure.get_tightbbox().padded(0.08)
        for kind in "svg", "png", "pdf":
            if kind == "pdf" and not names.truetype:
                _outline_names(figure)
            files[kind] = _saved(
                figure, format=kind, dpi=dpi, bbox_inches=box, **FORMATS[kind]
            )
    return files | {"svg": _compact(files["svg"])}


def render_row(plots: Sequence[Plot], names: FigureNames) -> bytes:
    """The plots side by side, as a PNG of double resolution for a notebook."""
    with _drawn(plots, names) as figure:
        box = figure.get_tightbbox().padded(0.08)
        return _saved(figure, format="png", dpi=160, bbox_inches=box)


@contextmanager
def _drawn(plots: Sequence[Plot], names: FigureNames) -> Iterator[Figure]:
    fonts = {"font.family": names.families}
    # The analysis has already met every caution that a plot could raise.
    with (
        style.context(["default", STYLE, REPORT_STYLE, fonts]),
        collect_cautions(),
        in_language(names.language),
    ):
        # Not through pyplot, which would keep the figure and show it in a notebook.
        width = len(plots) * (FRAME + GAP)
        figure = Figure(figsize=(width, FRAME))
        FigureCanvasAgg(figure)
        for place, plot in enumerate(plots):
            ax = figure.add_axes((place / len(plots), 0, FRAME / width, 1))
            plot.panel(ax, plot.curves)
            if plot.title:
                ax.set_title(escape_label(plot.title))
        # Each PDF would embed its font a second time for a ligature such as "fi".
        for text in figure.findobj(Text) if hasattr(Text, "set_fontfeatures") else ():
            text.set_fontfeatures(["-liga"])
        yield figure


def _saved(figure: Figure, **options: Any) -> bytes:
    file = BytesIO()
    figure.savefig(file, **options)
    return file.getvalue()


def _compact(svg: bytes) -> bytes:
    """Cut the paths' coordinates to a hundredth of a point, to keep the page small."""
    return re.sub(
        rb' d="[^"]*"', lambda path: re.sub(rb"(\.\d\d)\d+|\n", rb"\1", path[0]), svg
    )


def _outline_names(figure: Figure) -> None:
    """Draw as shapes the text whose font a PDF would wrongly label as TrueType."""
    for text in figure.findobj(Text):
        if not text.get_text().replace("−", "-").isascii():
            text.set_path_effects([patheffects.Normal()])
