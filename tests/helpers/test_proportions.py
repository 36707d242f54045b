"""The modified Wilson interval, and the exact coverage of every method."""

import numpy as np
import pytest
from pytest import approx
from scipy.stats import binom

import helpers
from helpers import ConfusionCounts, exact_coverage, proportion_ci
from helpers.proportions import METHODS


@pytest.mark.parametrize(
    ("successes", "trials", "level", "low", "high", "method"),
    [  # R's DescTools 0.99.60: BinomCI(successes, trials, level, "modified wilson")
        (18, 20, 0.95, 0.698966355, 0.982231924, "wilson-modified"),
        (30, 31, 0.95, 0.838058948, 0.998345378, "wilson-modified"),
        (47, 50, 0.95, 0.837829083, 0.979385030, "wilson"),
        (48, 51, 0.95, 0.840753740, 0.983966834, "wilson-modified"),
        (47, 51, 0.95, 0.815000537, 0.969077803, "wilson"),
        (1, 1000, 0.99, 0.000010050, 0.008460566, "wilson-modified"),
        (1, 2, 0.9, 0.052680258, 0.947319742, "wilson-modified"),
        (0, 12, 0.95, 0, 0.242494007, "wilson"),
    ],
)
def test_the_default_is_rs_modified_wilson(successes, trials, level, low, high, method):
    ours = proportion_ci(successes, trials, confidence_level=level)
    assert (ours.low, ours.high) == approx((low, high), abs=1e-9)
    assert ours.method == method


def test_every_sensitivity_gets_the_same_default():
    y = np.arange(60) < 20
    score = np.r_[0, 0, np.linspace(2, 3, 18), np.linspace(0, 1, 40)]
    counts = ConfusionCounts(tp=18, fp=0, fn=2, tn=40).intervals()
    assert counts.loc["sensitivity", "method"] == "wilson-modified"
    assert counts.loc["specificity", "method"] == "wilson"
    assert counts.loc["sensitivity", "high"] == approx(0.982231924)
    assert helpers.threshold_ci(y, score, 2).sensitivity_high[2] == approx(0.982231924)
    plain = helpers.threshold_ci(y, score, 2, method="wilson")
    assert plain.sensitivity_high[2] == approx(0.972134, abs=1e-6)


@pytest.mark.parametrize("trials", [15, 31, 50, 51, 300])
def test_the_default_has_no_deep_dip_near_0_or_1(trials):
    truths = np.linspace(0, 1, 5001) ** 2  # finer near 0
    assert exact_coverage(truths, trials, method="wilson").min() < 0.86
    assert exact_coverage(truths, trials).min() > 0.91


@pytest.mark.filterwarnings("ignore:.*is degenerate")
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("trials", "level"), [(1, 0.95), (7, 0.5), (60, 0.999)])
def test_coverage_is_the_sum_over_every_count(method, trials, level):
    options = {"method": method, "confidence_level": level}
    truths, expected = np.linspace(0, 1, 98), 0
    for count in range(trials + 1):
        interval = proportion_ci(count, trials, **options)
        holds = (interval.low <= truths) & (truths <= interval.high)
        expected += holds * binom.pmf(count, trials, truths)
    assert exact_coverage(truths, trials, **options) == approx(expected)


def test_coverage_of_a_huge_study_is_the_level():
    assert exact_coverage([0.5, 0.995], 10**9) == approx([0.95, 0.95], abs=1e-3)
