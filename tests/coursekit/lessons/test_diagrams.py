"""The teaching pictures show the numbers that they claim to show."""

import numpy as np
import pytest

from coursekit.lessons.diagrams import DARK, PALE
from helpers import ConfusionCounts, plot_metric_parts, plot_people

COUNTS = ConfusionCounts(tp=7, fp=11, fn=3, tn=80)


def test_each_metric_shades_its_own_numerator_and_denominator():
    def cells(ax, color):
        return {p.get_gid() for p in ax.patches if p.get_facecolor() == color}

    drawn = {
        ax.get_title(): (cells(ax, DARK), cells(ax, PALE))
        for ax in plot_metric_parts(COUNTS).axes
    }
    assert drawn == {
        "Accuracy\n87 / 101": ({"tp", "tn"}, {"fp", "fn"}),
        "Sensitivity\n7 / 10": ({"tp"}, {"fn"}),
        "Specificity\n80 / 91": ({"tn"}, {"fp"}),
        "PPV\n7 / 18": ({"tp"}, {"fp"}),
        "NPV\n80 / 83": ({"tn"}, {"fn"}),
    }


def test_the_tables_have_the_clinical_layout():
    ax = plot_metric_parts(COUNTS).axes[0]
    assert ax.yaxis_inverted()
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Truth", "Prediction")
    assert {text.get_position(): text.get_text() for text in ax.texts} == {
        (0, 0): "TP\n7",
        (1, 0): "FP\n11",
        (0, 1): "FN\n3",
        (1, 1): "TN\n80",
    }


def test_every_person_has_one_visible_dot_of_their_own():
    ax = plot_people(COUNTS)
    assert {dots.get_label(): len(dots.get_offsets()) for dots in ax.collections} == {
        "3 missed cancers (FN)": 3,
        "7 cancers found (TP)": 7,
        "11 false alarms (FP)": 11,
        "80 correct negatives (TN)": 80,
    }
    places = np.concatenate([dots.get_offsets() for dots in ax.collections])
    assert len(np.unique(places, axis=0)) == 101
    for values, limits in zip(places.T, [ax.get_xlim(), ax.get_ylim()], strict=True):
        assert min(limits) < values.min() and values.max() < max(limits)


@pytest.mark.parametrize("plot", [plot_metric_parts, plot_people])
def test_a_bare_matrix_is_refused_because_its_layout_is_unknown(plot):
    with pytest.raises(ValueError, match="confusion_counts"):
        plot(np.array([[80, 11], [3, 7]]))


def test_too_many_people_are_refused():
    with pytest.raises(ValueError, match="1,000,003"):
        plot_people(ConfusionCounts(tp=1, fp=1, fn=1, tn=1_000_000))
