"""Laws that hold for any data."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import rankdata

import helpers
from helpers.auc import METHODS
from helpers.proportions import METHODS as PROPORTION_METHODS

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SCORES = st.one_of(st.integers(0, 4).map(float), st.floats(allow_nan=False))
CLOSED_FORMS = st.sampled_from([m for m in METHODS if m != "bootstrap"])
LEVELS = st.floats(0.5, 0.999)


@st.composite
def samples(draw):
    positives, negatives = (
        draw(st.lists(SCORES, min_size=2, max_size=15)) for _ in "pn"
    )
    y = np.repeat([1, 0], [len(positives), len(negatives)])
    return y, np.array(positives + negatives)


def everything(y, score, seed):
    options = {"n_resamples": 50, "random_state": seed}
    tables = [
        function(y, score, [0, 0.3, 0.9, 1], method=method, **options)
        for function, methods in [
            (helpers.sensitivity_at_specificity, ["auto", "bootstrap"]),
            (helpers.specificity_at_sensitivity, ["auto", "bootstrap"]),
            (helpers.threshold_ci, ["wilson", "bootstrap"]),
        ]
        for method in methods
    ]
    tables.append(helpers.confusion_counts(y, score >= 1).intervals(**options))
    intervals = [helpers.auc_ci(y, score, method=m, **options) for m in METHODS]
    return [t.to_csv() for t in tables], intervals, helpers.compare_auc(y, score, score)


@given(samples())
def test_auc_counts_pairs(sample):
    y, score = sample
    pairs = [(p > n) + (p == n) / 2 for p in score[y == 1] for n in score[y == 0]]
    assert helpers.auc_ci(y, score).estimate == approx(np.mean(pairs))


@given(samples(), st.sampled_from(METHODS), st.randoms())
def test_only_the_ranks_matter(sample, method, random):
    y, score = sample
    order = random.sample(range(len(y)), len(y))
    options = {"method": method, "n_resamples": 50, "random_state": 0}
    changed = helpers.auc_ci(y[order], rankdata(score)[order] ** 3, **options)
    assert changed == helpers.auc_ci(y, score, **options)


@given(samples(), CLOSED_FORMS)
def test_swapping_the_classes_mirrors_the_interval(sample, method):
    one, other = (helpers.auc_ci(*sample, method=method, pos_label=p) for p in (1, 0))
    mirrored = 1 - other.high, 1 - other.estimate, 1 - other.low
    assert (one.low, one.estimate, one.high) == approx(mirrored, abs=1e-9)


@given(samples(), CLOSED_FORMS, LEVELS)
def test_auc_limits_are_ordered(sample, method, level):
    ours = helpers.auc_ci(*sample, method=method, confidence_level=level)
    assert 0 <= ours.low <= ours.estimate <= ours.high <= 1
    assert method != "auto" or ours.low < ours.high


@given(samples(), st.floats(0, 1))
def test_band_limits_are_ordered(sample, rate):
    for band in helpers.sensitivity_at_specificity, helpers.specificity_at_sensitivity:
        auto = band(*sample, rate, n_resamples=50, random_state=0).iloc[0]
        plain = band(*sample, rate, n_resamples=50, random_state=0, method="bootstrap")
        low, median, high = plain.iloc[0][["low", "median", "high"]]
        assert 0 <= auto.low <= low <= median <= high <= auto.high <= 1
        assert auto.low <= auto.estimate <= auto.high
        assert auto.low < auto.high


@given(samples())
def test_a_band_falls_as_the_specificity_rises(sample):
    grid = np.linspace(0, 1, 51)
    band = helpers.sensitivity_at_specificity(*sample, grid, random_state=0)
    assert (band.diff().dropna() <= 1e-12).all(axis=None)


@given(st.integers(0, 500), st.integers(1, 500), st.sampled_from(PROPORTION_METHODS))
def test_proportion_limits_are_ordered(successes, failures, method):
    ours = helpers.proportion_ci(successes, successes + failures, method=method)
    assert 0 <= ours.low <= ours.estimate <= ours.high <= 1


@given(st.tuples(*[st.integers(0, 6)] * 4).filter(any), st.sampled_from([None, 0.02]))
def test_a_score_has_ordered_limits_exactly_when_it_is_defined(cells, prevalence):
    counts = helpers.ConfusionCounts(
        **dict(zip(["tp", "fp", "fn", "tn"], cells, strict=True))
    )
    table = counts.intervals(prevalence=prevalence, n_resamples=200, random_state=0)
    assert table.estimate.isna().equals(table.low.isna())
    defined = table.dropna()
    assert (
        (defined.low <= defined.estimate) & (defined.estimate <= defined.high)
    ).all()


@given(samples(), st.integers(0, 2**32))
def test_same_seed_same_result_and_inputs_untouched(sample, seed):
    for array in sample:
        array.flags.writeable = False  # any write now raises
    assert everything(*sample, seed) == everything(*sample, seed)
