"""Pictures that explain an idea in a lesson. They are not meant for a paper."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from helpers.confusion import ConfusionCounts
from helpers.plots.style import COLORS, CYCLE, axes_or_new
from helpers.translation import N_, _

CLINICAL_LAYOUT = (("tp", "fp"), ("fn", "tn"))
# Each metric's title, and the cells that it adds up in its denominator.
METRIC_PARTS = (
    (N_("Accuracy"), ("tp", "fp", "fn", "tn")),
    (N_("Sensitivity"), ("tp", "fn")),
    (N_("Specificity"), ("tn", "fp")),
    (N_("PPV"), ("tp", "fp")),
    (N_("NPV"), ("tn", "fn")),
)
CORRECT = ("tp", "tn")
DARK, PALE = to_rgba(CYCLE[0]), to_rgba(CYCLE[0], 0.25)

# The positive predictions stand side by side, so that the PPV can be seen.
PEOPLE = (
    ("fn", N_("{n:,} missed cancers (FN)"), COLORS["truth"]),
    ("tp", N_("{n:,} cancers found (TP)"), COLORS["malignant"]),
    ("fp", N_("{n:,} false alarms (FP)"), CYCLE[0]),
    ("tn", N_("{n:,} correct negatives (TN)"), to_rgba(COLORS["benign"], 0.35)),
)
MOST_PEOPLE = 20_000


def plot_metric_parts(counts: ConfusionCounts) -> Figure:
    """Draw the clinical table five times, and shade the cells that each metric uses.

    Each metric is its dark cells divided by all of its shaded cells.

    Examples
    --------
    >>> figure = plot_metric_parts(ConfusionCounts(tp=8, fp=4, fn=2, tn=86))
    >>> figure.axes[1].get_title().splitlines()
    ['Sensitivity', '8 / 10']
    """
    import matplotlib.pyplot as plt

    _check_counts(counts)
    figure, axes = plt.subplots(1, 5, figsize=(10, 2.9), layout="constrained")
    for ax, (name, cells) in zip(axes, METRIC_PARTS, strict=True):
        _draw_table(ax, counts, cells)
        numerator = sum(getattr(counts, cell) for cell in cells if cell in CORRECT)
        denominator = sum(getattr(counts, cell) for cell in cells)
        ax.set_title(f"{_(name)}\n{numerator} / {denominator}")
    key = [
        Patch(color=DARK, label=_("In the numerator and the denominator")),
        Patch(color=PALE, label=_("In the denominator only")),
    ]
    figure.legend(handles=key, loc="outside lower center", ncols=2)
    return figure


def plot_people(counts: ConfusionCounts, *, ax: Axes | None = None) -> Axes:
    """Draw one dot for each person, coloured by the outcome of the test.

    Examples
    --------
    >>> ax = plot_people(ConfusionCounts(tp=8, fp=4, fn=2, tn=86))
    >>> ax.collections[0].get_label()
    '2 missed cancers (FN)'
    """
    _check_counts(counts)
    total = counts.tp + counts.fp + counts.fn + counts.tn
    if not 0 < total <= MOST_PEOPLE:
        message = _("The picture can show 1 to {most:,} people, but there are {n:,}.")
        raise ValueError(message.format(most=MOST_PEOPLE, n=total))
    ax = axes_or_new(ax, (10, 3.1))
    height = int(np.ceil(np.sqrt(total / 4)))  # four times as wide as it is high
    start = 0
    for cell, label, color in PEOPLE:
        n = getattr(counts, cell)
        column, row = np.divmod(np.arange(start, start + n), height)
        size = (140 / height) ** 2
        ax.scatter(column, row, size, color=color, lw=0, label=_(label).format(n=n))
        start += n
    ax.set(xlim=(-1, np.ceil(total / height)), ylim=(height, -1), aspect=1)
    ax.set(xticks=[], yticks=[], xlabel=_("Each dot is one person."))
    ax.spines[:].set_visible(False)
    ax.legend(
        loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, markerscale=height / 16
    )
    return ax


def _check_counts(counts: object) -> None:
    if not isinstance(counts, ConfusionCounts):
        raise ValueError(_("Pass the result of confusion_counts(y_true, y_pred)."))


def _draw_table(ax: Axes, counts: ConfusionCounts, shaded: tuple[str, ...]) -> None:
    for (row, column), cell in np.ndenumerate(np.array(CLINICAL_LAYOUT)):
        fill = (DARK if cell in CORRECT else PALE) if cell in shaded else "white"
        corner = (column - 0.5, row - 0.5)
        ax.add_patch(Rectangle(corner, 1, 1, facecolor=fill, edgecolor="0.6", gid=cell))
        text = f"{cell.upper()}\n{getattr(counts, cell)}"
        color = "white" if fill == DARK else "black"
        ax.text(column, row, text, ha="center", va="center", color=color)
    ax.set(xlim=(-0.52, 1.52), ylim=(1.52, -0.52), aspect=1)
    ax.set(xlabel=_("Truth"), ylabel=_("Prediction"))
    ax.set_xticks([0, 1], ["+", "−"])
    ax.set_yticks([0, 1], ["+", "−"])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
