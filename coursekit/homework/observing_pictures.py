"""Describe a student's axes, and find which saved files show them.

A file shows the axes if it has their curves and both axis labels, each in its place
on the frame. So a later title, legend or layout does not count against it.
"""

import io
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.validation import Floats, Mask

from .plain import Seen, plain
from .rubric import PICTURES

MOST_LINES, HIGHEST_DPI = 20, 600
INK = 48  # the least difference from the background, of 255 grey levels
FAINTEST = 0.5  # a thin line is this much paler where it falls between two pixels
LEAST_OF_A_LABEL = 0.95

Grey = NDArray[np.int16]  # the bottom row comes first, as in Matplotlib's coordinates


@dataclass(frozen=True)
class Drawing:
    """The axes as they would be saved now. A box is ``[[x0, y0], [x1, y1]]``."""

    grey: Grey
    box: Floats
    curves: list[tuple[Floats, int]]  # points as parts of the box, and a search radius
    labels: list[Floats]


def observe_picture(values: Mapping[str, Any]) -> Seen:
    """The lines and labels of the axes, and the state of each part's saved picture."""
    from matplotlib.axes import Axes

    ax, file = values["answer"], values.get("file")
    if not isinstance(ax, Axes):
        return {"answer": None, "file": None}
    folder = Path(file).parent if isinstance(file, str | Path) else Path("output")
    drawn = cache(lambda dpi: _draw(ax, dpi))
    return {
        "answer": [plain(np.asarray(line.get_xydata())) for line in _curves(ax)],
        "axis_labels": [ax.get_xlabel()[:200], ax.get_ylabel()[:200]],
        "x_is_inverted": bool(ax.xaxis_inverted()),
        "file": {part: _state(folder / name, drawn) for part, name in PICTURES.items()},
    }


def _curves(ax: Any) -> list[Any]:
    lines = [line for line in ax.lines if line.get_visible()]
    return [line for line in lines if len(line.get_xydata()) > 2][:MOST_LINES]


def _state(file: Path, drawn: Callable[[float], Drawing]) -> str:
    """Whether a file is "missing" or "blank", or shows "this" figure or an "other"."""
    from PIL import Image

    try:
        with Image.open(file) as image:
            dpi = round(image.info.get("dpi", (100,))[0]) or 100
            factor = -(-dpi // HIGHEST_DPI)
            saved = _grey(image.convert("RGBA").reduce(factor))
    except (OSError, SyntaxError, ValueError):
        return "missing"
    if not _ink(saved).any():
        return "blank"
    drawing = drawn(dpi / factor)
    shows = (
        _has_curves(saved, box, drawing) and _has_labels(saved, box, drawing)
        for box in _places(saved, drawing)
    )
    return "this" if any(shows) else "other"


def _draw(ax: Any, dpi: float) -> Drawing:
    import matplotlib as mpl
    from PIL import Image

    figure, file = ax.get_figure(root=True), io.BytesIO()
    own_dpi, figure.dpi = figure.dpi, dpi  # so that the positions are the picture's
    try:
        with mpl.rc_context({"savefig.bbox": "standard"}):
            quickly = {"compress_level": 0}
            figure.savefig(file, format="png", dpi=dpi, pil_kwargs=quickly)
        labels = [axis.label.get_window_extent() for axis in (ax.xaxis, ax.yaxis)]
        with Image.open(file) as image:
            return Drawing(
                _grey(image.convert("RGBA")),
                ax.bbox.get_points().copy(),
                [_trace(ax, line, dpi) for line in _curves(ax)],
                [label.get_points() for label in labels],
            )
    finally:
        figure.dpi = own_dpi


def _trace(ax: Any, line: Any, dpi: float) -> tuple[Floats, int]:
    path = (line.get_transform() - ax.transAxes).transform_path(line.get_path())
    points = path.interpolated(max(2, 4000 // len(path))).vertices
    # Dashes fall elsewhere on axes of another size, so look across their gaps.
    gap = line.get_linewidth() * dpi / 72 if line.is_dashed() else 0
    return points[(np.abs(points - 0.5) <= 0.5).all(axis=1)], 1 + round(gap)


def _grey(image: Any) -> Grey:
    from PIL import Image

    white = Image.new("RGBA", image.size, "white")
    flat = Image.alpha_composite(white, image).convert("L")
    return np.asarray(flat, dtype=np.int16)[::-1]


def _ink(grey: Grey) -> Mask:
    return np.asarray(np.abs(grey - grey[-1, 0]) > INK)


def _places(saved: Grey, drawing: Drawing) -> Iterator[Floats]:
    """Where the axes may be in a saved picture: unmoved, or at one of its frames."""
    yield drawing.box
    for own, frame in product(_frames(drawing.grey), _frames(saved)):
        margins = drawing.box - own
        yield frame + margins  # ticks keep their length when the axes change in size
        yield frame + margins * (frame[1] - frame[0]) / (own[1] - own[0])  # curves grow


def _frames(grey: Grey) -> list[Floats]:
    """The box of each large piece of connected ink, such as the spines or a curve."""
    from scipy.ndimage import find_objects, label

    pieces = find_objects(label(_ink(grey), np.ones((3, 3)))[0])
    boxes = [np.array([[x.start, y.start], [x.stop, y.stop]], float) for y, x in pieces]
    return [box for box in boxes if (box[1] - box[0]).min() > min(grey.shape) / 8]


def _has_curves(saved: Grey, box: Floats, drawing: Drawing) -> bool:
    def contrast(grey: Grey, box: Floats, points: Floats, radius: int) -> Any:
        x, y = (box[0] + points * (box[1] - box[0])).astype(int).T[:, :, None, None]
        near = np.arange(-radius, radius + 1)
        rows = np.clip(y + near[:, None], 0, grey.shape[0] - 1)
        columns = np.clip(x + near, 0, grey.shape[1] - 1)
        return np.abs(grey[rows, columns] - drawing.grey[-1, 0]).max(axis=(1, 2))

    return all(
        np.all(
            contrast(saved, box, points, radius)
            >= FAINTEST * contrast(drawing.grey, drawing.box, points, 0) - INK / 4
        )
        for points, radius in drawing.curves
    )


def _has_labels(saved: Grey, box: Floats, drawing: Drawing) -> bool:
    from scipy.ndimage import binary_dilation
    from scipy.signal import correlate

    def part(ink: Mask, box: Floats) -> Mask:
        (left, bottom), (right, top) = np.maximum(box, 0).astype(int)
        return ink[bottom:top, left:right]

    own_ink, ink, moved = _ink(drawing.grey), _ink(saved), box - drawing.box
    for label in drawing.labels:
        # A label moves with the frame's edges, and with the width of the tick labels.
        play = (label[1] - label[0]).min() + 2
        around = label + np.sort(moved, axis=0) + [[-play], [play]]
        letters, found = part(own_ink, label), part(ink, around)
        if letters.any():
            near = binary_dilation(found, np.ones((3, 3))).astype(float)
            best = (
                correlate(near, letters * 1.0, method="fft").max() if near.any() else 0
            )
            if best < LEAST_OF_A_LABEL * letters.sum():
                return False
    return True
