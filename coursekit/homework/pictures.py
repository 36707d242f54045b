"""Judge a ROC picture: its curve, its axis labels and its saved file."""

from dataclasses import replace

import numpy as np

from helpers.translation import N_
from helpers.validation import Floats

from ..exercises.diagnosis import Diagnosis
from .axis_labels import quantities
from .estimates import Basis
from .plain import Seen, numbers, same
from .rubric import PICTURES
from .scores import HARD_LABELS
from .verdicts import Outcome, Slip, partial, wrong

NOT_REDRAWN = Slip(
    Diagnosis(
        "not_redrawn",
        N_(
            "`ax` still holds the curve of task 6. If this task's cell stopped with an "
            "error, correct that first. Then keep the new drawing area in `ax`."
        ),
    ),
    Outcome.BLANK,
)
UNSAVED = {
    "missing": partial(
        "not_saved", N_("The curve is right. Now save it with `plt.savefig`.")
    ),
    "blank": partial(
        "saved_blank",
        N_("The saved picture is blank. Save it before `plt.show()`, which ends it."),
    ),
}


def picture_slip(seen: Seen, basis: Basis, part: str) -> Slip | None:
    """Tasks 6 and 13."""
    if not isinstance(seen["answer"], list):
        text = N_("`ax` should be the axes that you drew on. `plot_roc` returns them.")
        return wrong("not_axes", text)
    return (
        _curve_slip(seen, basis) or _label_slip(seen) or _file_slip(seen, basis, part)
    )


def _curve_slip(seen: Seen, basis: Basis) -> Slip | None:
    lines = [line for line in map(numbers, seen["answer"]) if line is not None]

    def drawn(x: Floats, y: Floats) -> bool:
        return any(_traces(line, x, y) for line in lines)

    fpr, tpr = basis.curve()
    # pROC puts the specificity on an axis that runs from 1 to 0.
    if drawn(1 - fpr if seen["x_is_inverted"] else fpr, tpr):
        return None
    opposite = replace(basis, scores=-basis.scores).curve()
    if drawn(tpr, fpr) or drawn(*opposite) or drawn(1 - fpr, tpr):
        text = N_(
            "The curve is mirrored. Either the classes are the wrong way round, or the "
            "axes are: the FPR goes across and the sensitivity goes up."
        )
        return wrong("curve_mirrored", text)
    corners = np.column_stack([fpr, tpr])
    if any(len(line) == 3 and _lies_on(line, corners) for line in lines):
        return HARD_LABELS
    text = N_("No line on these axes is the ROC curve of these labels and scores.")
    return wrong("curve_differs", text)


def _label_slip(seen: Seen) -> Slip | None:
    across, up = (label.strip() for label in seen["axis_labels"])
    if not (across and up):
        return partial(
            "axes_unlabelled", N_("The curve is right. Now label both axes.")
        )
    named_across, named_up = quantities(across), quantities(up)
    if named_across == {"tpr"} and named_up & {"fpr", "tnr"}:
        text = N_(
            "The curve is right, but the axis labels are swapped. The FPR goes across "
            "and the sensitivity goes up."
        )
        return partial("axis_labels_swapped", text)
    if named_up - {"tpr"}:
        text = N_(
            "The curve is right, but the y axis is labelled as something else. It "
            "shows the sensitivity."
        )
        return partial("y_label_wrong", text)
    if seen["x_is_inverted"] and named_across - {"tnr"}:
        text = N_(
            "The curve is right, but the x axis is labelled as something else. It runs "
            "from 1 to 0, so it shows the specificity."
        )
        return partial("reversed_label_wrong", text)
    if not seen["x_is_inverted"] and named_across - {"fpr"}:
        text = N_(
            "The curve is right, but the x axis is labelled as something else. It "
            "shows the FPR, which is 1 − specificity."
        )
        return partial("x_label_wrong", text)
    return None


def _file_slip(seen: Seen, basis: Basis, part: str) -> Slip | None:
    states, name = seen["file"], PICTURES[part]
    # Every perfect curve looks the same, so part A's may only resemble this one.
    if part == "B" and states["A"] == "this" and basis.auc() < 1:
        text = N_(
            "Part B's curve is saved over part A's picture. Save it as `picture_b`, "
            "and then run task 6 again to get part A's picture back."
        )
        return partial("saved_over_a", text)
    if states[part] == "this":
        return None
    text = N_(
        "The curve is right, but `{name}` shows another picture. Save it there when "
        "the figure is finished, just before `plt.show()`."
    )
    return UNSAVED.get(states[part], partial("saved_other", text, name=name))


def _lies_on(line: Floats, corners: Floats) -> bool:
    from scipy.spatial import KDTree

    return bool(KDTree(corners).query(line)[0].max() < 1e-6)


def _traces(line: Floats, x: Floats, y: Floats) -> bool:
    """Whether a line is this curve. It may leave out points on a straight stretch."""
    area = abs(np.trapezoid(line[:, 1], line[:, 0]))
    return _lies_on(line, np.column_stack([x, y])) and same(
        area, abs(np.trapezoid(y, x))
    )
