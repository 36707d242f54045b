"""One look for every figure in the course."""

from types import MappingProxyType
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes

from ..translation import N_, _
from .fonts import use_fallback_fonts

CLASS_NAMES = (N_("negative"), N_("positive"))
# Okabe and Ito's palette, which stays distinct with colour blindness. Vermilion and
# sky blue are kept for the two classes, so the cycle for models and methods skips them.
CYCLE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#000000")
COLORS = MappingProxyType(
    {
        "malignant": "#D55E00",
        "benign": "#56B4E9",
        "train": "#BBBBBB",
        "tune": "#E69F00",
        "test": "#0072B2",
        "truth": "#000000",
        "reference": "#777777",
    }
)
STYLE: dict[Any, Any] = {
    "axes.prop_cycle": mpl.rcsetup.cycler(color=CYCLE),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "figure.constrained_layout.use": True,
    "figure.dpi": 100,
    "figure.figsize": (7, 3.4),  # leaves room for its code on a 720-pixel slide
    "font.size": 10.5,
    "legend.fontsize": 9.5,
    "legend.frameon": False,
    "lines.linewidth": 2,
}


def use_course_style() -> None:
    """Give later figures the course's size and its colour-blind-safe palette.

    ``COLORS`` names the colours that keep one meaning throughout: "malignant" (any
    positive class), "benign", "train", "tune", "test", "truth" and "reference".
    Chinese labels are drawn too, if the computer has a font for them.

    Examples
    --------
    >>> use_course_style()
    >>> COLORS["malignant"]
    '#D55E00'
    """
    import matplotlib.pyplot as plt

    # Jupyter's backend sets its own figure size when it starts, so start it first.
    plt.get_backend()
    mpl.rcParams.update(STYLE)
    use_fallback_fonts()


def axes_or_new(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """The given axes, or those of a new figure."""
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    use_fallback_fonts()
    return plt.subplots(figsize=size, layout="constrained")[1]


def has_line(ax: Axes, gid: str) -> bool:
    """Whether an earlier call already drew this reference line on these axes."""
    return any(line.get_gid() == gid for line in ax.lines)


def name_classes(class_names: tuple[str, str]) -> list[str]:
    """The labels of the negative and of the positive class."""
    translate = _ if class_names is CLASS_NAMES else str
    return [escape_label(translate(name)) for name in class_names]


def escape_label(text: object) -> str:
    """Text that matplotlib shows as typed, neither as a formula nor hidden."""
    escaped = str(text).replace("$", r"\$")
    # A legend leaves out any label that starts with an underscore.
    return f" {escaped}" if escaped.startswith("_") else escaped
