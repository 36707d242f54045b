"""What an axis label names, and whether a saved file shows a curve."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.metrics import roc_curve

from coursekit.homework.axis_labels import quantities
from coursekit.homework.observing_pictures import observe_picture
from helpers import plot_roc

LABELS = {
    "fpr": [
        "False Positive Rate (Positive label: 1)",
        "FPR (1 − specificity)",
        "100% - Specificity",
        "one minus the specificity",
        r"$1 - \mathrm{specificity}$",
        "false_positive_rate",
        "false positives / (false positives + true negatives)",
        "１－特异度",
        "假阳性率（1 减特异性）",
    ],
    "tpr": ["Sensitivity at each threshold", "Recall", "TPR值", "真阳性率（灵敏度）"],
    "tnr": ["Specificity", "True negative rate", "特异度"],
    "fnr": ["1 - sensitivity", "漏诊率"],
    "other": ["Precision", "PPV", "Threshold", "精确率", "阳性预测值"],
    "fpr tnr": ["Specificity (FPR)"],
    "": ["x"],
}


@pytest.mark.parametrize(
    ("label", "named"), [(x, named) for named in LABELS for x in LABELS[named]]
)
def test_what_a_label_names(label, named):
    assert quantities(label) == set(named.split())


def by_hand(y, score, style="-", panels=1):
    ax = plt.subplots(1, panels, squeeze=False)[1][0, -1]
    ax.plot(*roc_curve(y, score)[:2], style)
    ax.set(xlabel="FPR", ylabel="TPR")
    return ax


def without_spines(y, score):
    ax = by_hand(y, score)
    ax.spines[:].set_visible(False)
    return ax


DRAWINGS = {
    "course": plot_roc,
    "black": lambda y, score: by_hand(y, score, "k"),
    "dashed": lambda y, score: by_hand(y, score, "--"),
    "no spines": without_spines,
    "panels": lambda y, score: by_hand(y, score, panels=2),
}
SAVINGS = [{"dpi": 300}, {"dpi": 200, "bbox_inches": "tight", "transparent": True}]


@pytest.mark.parametrize("options", SAVINGS)
@pytest.mark.parametrize("name", DRAWINGS)
def test_a_file_is_known_by_its_curve_and_not_its_layout(name, options, tmp_path):
    """Both curves are nearly perfect, as those of part B's two sets are."""
    y = np.arange(160) < 60
    score, other = (4 * y + np.random.default_rng(n).normal(size=160) for n in (1, 2))
    DRAWINGS[name](y, other).figure.savefig(tmp_path / "roc_part_b.png", **options)
    ax = DRAWINGS[name](y, score)
    ax.figure.savefig(tmp_path / "roc_part_a.png", **options)
    ax.set_title("A title\nof two lines")
    ax.grid(name != "no spines")  # without spines, a new grid would be a new frame
    ax.figure.set_layout_engine("tight")
    seen = observe_picture({"answer": ax, "file": tmp_path / "roc_part_a.png"})
    plt.close("all")
    assert seen["file"] == {"A": "this", "B": "other"}
