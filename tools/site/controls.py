"""The lessons' live controls, on a page that has no Python.

Each control is asked for its view at every position of its sliders. static/controls.js
only looks the views up, so the page shows what the notebook would.
"""

import ast
import base64
import io
import json
import sys
from collections.abc import Sequence
from contextlib import chdir, redirect_stdout
from html import escape
from itertools import product
from pathlib import Path
from typing import Any
from warnings import catch_warnings, filterwarnings

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.text import Text
from nbformat import NotebookNode

from coursekit.lessons.widgets import Explorer, Scene
from helpers import use_course_style
from helpers.translation import _

SHARPNESS = 2  # pixels of the background for each pixel of the figure


def add_controls(notebook: NotebookNode, path: Path) -> None:
    """Put a working control wherever the stored output only says that there is one."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for number, cell in enumerate(code):
        for output in cell.outputs:
            if output.get("data", {}).get("text/plain") != Explorer.stand_in():
                continue
            try:
                explorer = made_by([each.source for each in code[: number + 1]], path)
            except Exception as error:
                problem = _("The cells up to a control in {name} failed: {error}")
                sys.exit(problem.format(name=path.name, error=repr(error)))
            output.data = {"text/html": as_html(explorer, f"scene-{number}")}


def made_by(cells: Sequence[str], notebook: Path) -> Explorer:
    """The value of the last cell. The others are run only if it needs their names."""
    plt.switch_backend("agg")
    use_course_style()
    with chdir(notebook.parent), redirect_stdout(io.StringIO()), catch_warnings():
        filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        try:
            return _run(cells[-1])
        except NameError:
            return _run("\n".join(cells))
        finally:
            plt.close("all")


def _run(code: str) -> Explorer:
    *statements, last = ast.parse(code).body
    names: dict[str, Any] = {}
    exec(compile(ast.Module(statements, []), "<lesson>", "exec"), names)
    explorer: Explorer = eval(ast.unparse(last), names)
    return explorer


def stops_of(explorer: Explorer, name: str) -> list[float]:
    """The values that a slider offers. The one that it starts at is among them."""
    control = explorer.controls[name]
    stops = explorer.stops.get(name) or np.arange(
        control.min, control.max + control.step / 2, control.step
    )
    kind = type(control.value)
    return sorted({control.value, *(kind(f"{stop:.12g}") for stop in stops)})


def as_html(explorer: Explorer, scene_id: str) -> str:
    stops = {name: stops_of(explorer, name) for name in explorer.controls}
    scene = explorer.scene
    picture = _picture(scene, scene_id) if scene else ""
    # Many views share a curve, so each piece is stored once and views hold its number.
    pieces: dict[str, int] = {}
    views = []
    for values in product(*stops.values()):
        results = explorer.update(**dict(zip(stops, values, strict=True)))
        shapes = [each for a in (scene.moving if scene else ()) for each in _shapes(a)]
        views.append([pieces.setdefault(p, len(pieces)) for p in (results, *shapes)])
    labels = [[_label(stop) for stop in each] for each in stops.values()]
    data = json.dumps({"labels": labels, "views": views, "pieces": list(pieces)})
    data = data.replace("</", r"<\/")
    sliders = "".join(
        f"<label><span>{escape(control.description)}</span>"
        f'<input type="range" max="{len(stops[name]) - 1}" autocomplete="off" '
        f'value="{stops[name].index(control.value)}"><b aria-hidden="true"></b></label>'
        for name, control in explorer.controls.items()
    )
    return (
        f'<div class="explorer"><div class="sliders">{sliders}</div>'
        f'<div role="status"></div>{picture}'
        f'<script type="application/json">{data}</script></div>'
    )


def _label(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.4g}"


def _picture(scene: Scene, scene_id: str) -> str:
    """What does not move, in one panel for each axes, which a phone can stack."""
    figure = scene.canvas.figure
    width, height = figure.bbox.size
    figure.set_layout_engine("none")
    for artist in scene.moving:
        artist.set_visible(False)
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=SHARPNESS * figure.dpi)
    source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    boxes = (box.padded(3) for ax in figure.axes if (box := ax.get_tightbbox()))
    panels = "".join(
        f'<svg viewBox="{box.x0:.0f} 0 {box.width:.0f} {height:.0f}" '
        f'style="--width:{box.width:.0f}"><use href="#{scene_id}"/></svg>'
        for box in boxes
    )
    return (
        f'<div class="panels" role="img" aria-label="{escape(scene.alt)}">{panels}'
        f'</div><svg class="scene" aria-hidden="true"><g id="{scene_id}">'
        f'<image width="{width:.0f}" height="{height:.0f}" href="{source}"/>'
        f'<g class="moving" transform="translate(0 {height:.0f}) scale(1 -1)"/>'
        "</g></svg>"
    )


def _shapes(artist: Artist) -> list[str]:
    """A moving line or text as SVG, in the figure's pixels, which count upwards."""
    figure = artist.get_figure(root=True)
    assert figure and isinstance(artist, Line2D | Text)
    point, color = figure.dpi / 72, to_hex(artist.get_color())
    if isinstance(artist, Text):
        x, y = artist.get_transform().transform(artist.get_position())
        size = point * float(artist.get_fontsize())
        lines = artist.get_text().split("\n")
        return [
            f'<text transform="translate({x:.1f} {y:.1f}) scale(1 -1)" fill="{color}" '
            f'y="{1.2 * (row - len(lines) / 2) + 0.95:.2f}em" font-size="{size:.1f}" '
            f'text-anchor="middle">{escape(line)}</text>'
            for row, line in enumerate(lines)
        ]
    line = artist.get_transform().transform_path(artist.get_path())
    box = artist.get_clip_box() if artist.get_clip_on() else None
    within = (box.x0, box.y0, box.x1, box.y1) if box else None
    steps = "".join(
        f"{'M' if code == line.MOVETO else 'L'}{x:.1f} {y:.1f}"
        for (x, y), code in line.iter_segments(clip=within, simplify=True)
    )
    dashes = "6 3" if artist.is_dashed() else "none"
    marked: Any = [] if artist.get_marker() == "None" else artist.get_markevery() or [0]
    return [
        f'<path d="{steps}" fill="none" stroke="{color}" stroke-linejoin="round" '
        f'stroke-width="{point * artist.get_linewidth():.1f}" '
        f'stroke-dasharray="{dashes}"/>',
        *(
            f'<circle cx="{x:.1f}" cy="{y:.1f}" fill="{color}" '
            f'r="{point * (artist.get_markersize() + 1) / 2:.1f}"/>'
            for x, y in np.asarray(line.vertices)[marked]
            if np.isfinite(y)
        ),
    ]
