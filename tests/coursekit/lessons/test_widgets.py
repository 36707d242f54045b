"""The controls' callbacks. They are called directly: a widget swallows their errors."""

import re
from html import escape
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom
from sklearn.metrics import confusion_matrix

import helpers

TABLE = pd.read_csv(helpers.data_path("BreastCancer_predict.txt"), sep="\t")
Y, SCORE = TABLE.y_true == "malignant", TABLE.prediction_probability
EXPLORERS = {
    "threshold": lambda: helpers.threshold_explorer(Y, SCORE),
    "no_roc": lambda: helpers.threshold_explorer(Y, 40 * SCORE - 7, roc=False),
    "prevalence": helpers.prevalence_explorer,
    "coverage": helpers.coverage_explorer,
    "calculator": helpers.counts_calculator,
}


def words(html):
    return re.sub("<[^>]*>", "", html)


@pytest.mark.parametrize("make", EXPLORERS.values(), ids=EXPLORERS)
def test_every_corner_of_the_controls_renders(make):
    explorer = make()
    ends = [(control.min, control.max) for control in explorer.controls.values()]
    views = [
        explorer.render(**dict(zip(explorer.controls, corner, strict=True)))
        for corner in product(*ends)
    ]
    assert len(set(views)) == len(views)
    assert not any(re.search(r"\bnan\b", words(view), re.I) for view in views)


def test_the_slider_gives_the_true_counts_from_all_calls_to_none():
    explorer = EXPLORERS["threshold"]()
    slider = explorer.controls["threshold"]
    assert slider.min <= SCORE.min() and slider.max > SCORE.max()
    for threshold in (slider.min, 0.2, 0.5, 1, slider.max):
        slider.value = threshold
        tn, fp, fn, tp = confusion_matrix(Y, slider.value <= SCORE).ravel()
        assert f"TP {tp}, FP {fp}, FN {fn}, TN {tn}" in explorer.view.value


def test_float_noise_in_the_slider_does_not_move_a_tied_score():
    explorer = helpers.threshold_explorer([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.9])
    assert "TP 2, FP 0" in explorer.render(threshold=np.nextafter(0.3, 1))


def test_predictive_values_follow_bayes():
    # Of 1,000 people 10 are ill: 9 TP, 1 FN, 198 FP and 792 TN.
    view = helpers.prevalence_explorer().render(0.01, 0.9, 0.8)
    assert f"PPV {9 / 207:.3f}, NPV {792 / 793:.3f}" in view


def test_the_calculator_explains_an_empty_or_perfect_table():
    render = helpers.counts_calculator().render
    assert "All four counts are 0" in render(tp=0, fp=0, fn=0, tn=0)
    assert "<td>0.701</td>" in render(tp=9, fp=0, fn=0, tn=9)  # Wilson: 9 / (9 + 3.84)


@pytest.mark.parametrize("text", ["1%", " 1 %", "１％", "0.01", ".01", "1e-2"])
def test_a_typed_prevalence(text):
    explorer = helpers.prevalence_explorer(0.9, 0.8)
    explorer.boxes["prevalence"].value = text
    assert f"prevalence 1%: PPV {9 / 207:.3f}" in words(explorer.view.value)
    assert explorer.alert.value == ""


def test_a_typed_prevalence_between_the_sliders_steps_is_not_rounded():
    explorer = helpers.prevalence_explorer(1, 0.999)
    explorer.boxes["prevalence"].value = "0.01%"
    explorer.controls["prevalence"].value = 0  # as the browser's slider then does
    assert f"prevalence 0.01%: PPV {1 / 10.999:.3f}" in words(explorer.view.value)


@pytest.mark.parametrize(
    ("kind", "name", "texts"),
    [
        ("calculator", "tp", ["2.7", "-3", "", "1,5", "5%", "1e99", "<b>x"]),
        ("prevalence", "prevalence", ["5", "150%", "0,01", "nan", "1/100", "1%%"]),
        ("coverage", "positives", ["2.7", "0", "1e7"]),
        ("no_roc", "threshold", ["", "0,5", "1e999", "inf", "half"]),
    ],
)
def test_a_mistyped_number_is_explained_and_changes_nothing(kind, name, texts):
    explorer = EXPLORERS[kind]()
    before, box = explorer.view.value, explorer.boxes[name]
    for text in texts:
        box.value = text
        assert f"not “{escape(text)}”" in explorer.alert.value
        assert explorer.view.value == before
    box.value = "1"
    assert (explorer.alert.value, explorer.controls[name].value) == ("", 1)


def test_moving_a_slider_rewrites_its_box_and_clears_the_message():
    explorer = helpers.prevalence_explorer()
    explorer.boxes["prevalence"].value = "5"
    explorer.controls["prevalence"].value = 0.1 + 0.2 + 0.1
    assert (explorer.boxes["prevalence"].value, explorer.alert.value) == ("0.4", "")


@pytest.mark.parametrize("threshold", [0, 1, -3, 0.001, 1.5, 200])
def test_any_threshold_can_be_typed_and_the_slider_still_works(threshold):
    explorer = EXPLORERS["threshold"]()
    explorer.boxes["threshold"].value = str(threshold)
    tn, fp, fn, tp = confusion_matrix(Y, threshold <= SCORE).ravel()
    assert f"TP {tp}, FP {fp}, FN {fn}, TN {tn}" in explorer.view.value
    assert (explorer.values["threshold"], explorer.alert.value) == (threshold, "")
    explorer.controls["threshold"].value = 0.5
    assert "TP 103, FP 10" in explorer.view.value


def test_coverage_can_be_typed_beyond_the_sliders():
    explorer = helpers.coverage_explorer()
    explorer.boxes["positives"].value = "1000"
    explorer.boxes["sensitivity"].value = "0.999"
    n, found = 1000, np.arange(1001)
    estimate = found / n
    covers = abs(estimate - 0.999) <= 1.96 * np.sqrt(estimate * (1 - estimate) / n)
    assert f"wald {binom.pmf(found, n, 0.999)[covers].sum():.1%}" in explorer.view.value
    for end in "01":
        explorer.boxes["sensitivity"].value = end
        assert "wilson 100.0%" in explorer.view.value
