"""Small inputs that trip up other libraries, each tried on every function it fits."""

import json
import math
from functools import partial

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import helpers
from helpers import auc_ci, compare_auc, confusion_counts, proportion_ci, threshold_ci
from tests.paths import ROOT

LISTED = json.loads((ROOT / "tests" / "fixtures/edge_cases.json").read_bytes())
CASES = {case["id"]: case for case in LISTED}
Y, SCORE = [0, 0, 0, 1, 1, 1], [0.1, 0.3, 0.6, 0.4, 0.7, 0.9]
RANKERS = {
    "auc_ci": auc_ci,
    "sensitivity": partial(helpers.sensitivity_at_specificity, specificities=0.5),
    "specificity": partial(helpers.specificity_at_sensitivity, sensitivities=0.5),
    "threshold_ci": partial(threshold_ci, thresholds=0.5),
    "compare_auc": lambda y, score, **options: compare_auc(y, score, score, **options),
    "unpaired": lambda y, score, **options: helpers.compare_auc_independent(
        y, score, y, score, **options
    ),
    "average_precision_ci": helpers.average_precision_ci,
    "choose_threshold": helpers.choose_threshold,
    "youden_ci": helpers.youden_ci,
    "plot_roc": helpers.plot_roc,
    "plot_precision_recall": helpers.plot_precision_recall,
    "evaluate": helpers.evaluate,
}
SCORERS = RANKERS | {
    "plot_scores": helpers.plot_scores,
    "threshold_explorer": helpers.threshold_explorer,
    "calibration_fit": helpers.calibration_fit,
    "brier_ci": helpers.brier_ci,
    "observed_expected_ci": helpers.observed_expected_ci,
    "net_benefit": partial(helpers.net_benefit, thresholds=[0.5]),
}
every_scorer = pytest.mark.parametrize("function", SCORERS.values(), ids=SCORERS)


def inputs(name):
    given = CASES[name]["input"]
    return given["y"], np.array(given["score"], dtype=float)


def expected(name, key):
    return approx(CASES[name]["expected"][key], abs=1e-12)


@pytest.mark.parametrize("name", ["reversed", "ties", "near_ties", "inf", "auc1"])
def test_auc(name):
    y, score = inputs(name)
    assert auc_ci(y, score).estimate == expected(name, "auc")
    assert compare_auc(y, score, score).auc_a == expected(name, "auc")


@pytest.mark.parametrize("name", ["reversed", "ties", "near_ties", "inf"])
def test_each_threshold_reproduces_its_point(name):
    y, score = inputs(name)
    table = threshold_ci(y, score, score)
    for threshold, row in table.iterrows():
        counts = confusion_counts(y, score >= threshold)
        assert (row.sensitivity, row.specificity) == (
            counts.sensitivity,
            counts.specificity,
        )


def test_text_labels_with_pos_label():
    ours = auc_ci(*inputs("text_labels"), pos_label="cancer")
    assert ours.estimate == expected("text_labels", "auc")


@every_scorer
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("text_labels", "'cancer', 'healthy'.*pos_label"),
        ("nan_score", "1 missing value.*position 1"),
        ("one_class", "only one class, 1"),
        ("two_columns", r"\(6, 2\).*\[:, 1\]"),
        ("third_label", "0, 1, 2"),
    ],
)
def test_listed_refusals(function, name, message):
    with pytest.raises(ValueError, match=message):
        function(*inputs(name))


@every_scorer
@pytest.mark.parametrize(
    ("y", "score", "message"),
    [
        ([1, 1, 1, 2, 2, 2], SCORE, "pos_label"),
        ([0, 0, -1, 1, 1, 1], SCORE, "found 3"),
        (["a", "a", math.nan, "b", "b", "b"], SCORE, "missing.*position 2"),
        (pd.array([0, 0, None, 1, 1, 1], dtype="Int64"), SCORE, "missing"),
        (SCORE, Y, "order of the arguments"),
        (Y, [*SCORE[:5], None], "missing.*position 5"),
        (Y, pd.array([*SCORE[:5], None], dtype="Float64"), "missing"),
        (Y, np.ma.masked_greater(SCORE, 0.8), "missing"),
        (Y, [str(s) for s in SCORE], "must hold numbers.*'0.1'"),
        (Y, [*SCORE[:5], "high"], "position 5 holds 'high'"),
        (Y, pd.Categorical(list("aabbcc"), ordered=True), "cat.codes"),
        (Y, np.array(SCORE) * 1j, "must hold numbers"),
        (Y, SCORE[:5], "has 6.*has 5"),
        ([], [], "empty"),
    ],
)
def test_refusals_of_the_same_kinds(function, y, score, message):
    with pytest.raises(ValueError, match=message):
        function(y, score)


@every_scorer
def test_a_misspelt_pos_label(function):
    with pytest.raises(ValueError, match=r"'Cancer'.*'cancer', 'healthy'"):
        function(*inputs("text_labels"), pos_label="Cancer")


def test_two_columns_repaired():
    y, score = inputs("two_columns")
    assert auc_ci(y, score[:, 1]).estimate == expected(
        "two_columns", "auc_second_column"
    )


@pytest.mark.filterwarnings("ignore:.*unreliable with only")
@pytest.mark.parametrize("name", [name for name in RANKERS if name != "evaluate"])
def test_hard_labels_warn_at_the_callers_line(name):
    with pytest.warns(UserWarning, match="look like predicted labels") as caught:
        RANKERS[name](*inputs("hard_labels"))
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("ignore:.*predicted labels")
def test_hard_labels_auc():
    assert auc_ci(*inputs("hard_labels")).estimate == expected("hard_labels", "auc")


@every_scorer
def test_misaligned_series(function):
    given = CASES["index"]["input"]
    y = pd.Series(given["y"], given["y_index"])
    score = pd.Series(given["score"], given["score_index"])
    with pytest.raises(ValueError, match=r"different order.*\.loc\[y_true.index\]"):
        function(y, score)
    assert auc_ci(y, score.loc[y.index]).estimate == expected("index", "auc_aligned")


def test_misaligned_series_elsewhere():
    y, score = pd.Series(Y), pd.Series(SCORE)
    with pytest.raises(ValueError, match="different order"):
        confusion_counts(y, y[::-1])
    with pytest.raises(ValueError, match="different order"):
        compare_auc(Y, score, score[::-1])
    with pytest.raises(ValueError, match="different order"):
        next(helpers.OutOfBagBootstrap().split(score.to_frame(), y[::-1]))
    with pytest.raises(ValueError, match="different index keys"):
        auc_ci(y.set_axis(list("abcdef")), score.set_axis(list("abcdeg")))


def test_a_freshly_numbered_series_pairs_by_position():
    y_test = pd.Series(Y, index=[40, 3, 17, 2, 99, 8])
    assert auc_ci(y_test, pd.Series(SCORE)).estimate == approx(8 / 9)


@pytest.mark.parametrize("method", ["delong", "delong-logit", "bootstrap"])
def test_auc1_is_degenerate(method):
    with pytest.warns(UserWarning, match=r"\[1, 1\] is degenerate"):
        auc_ci(*inputs("auc1"), method=method)


def test_auc1_under_auto():
    y, score = inputs("auc1")
    perfect, reversed_ = auc_ci(y, score), auc_ci(y, -score)
    assert perfect.method == "newcombe"
    assert 0 < perfect.low < perfect.high == 1
    assert (reversed_.low, reversed_.high) == approx((0, 1 - perfect.low))


@pytest.mark.parametrize("name", ["sensitivity", "specificity", "threshold_ci"])
def test_every_zero_width_bootstrap_warns(name):
    with pytest.warns(UserWarning, match="degenerate"):
        RANKERS[name](*inputs("auc1"), method="bootstrap")


def test_ci_above_1():
    ours = auc_ci(*inputs("ci_above_1"), method="delong")
    assert (ours.low, ours.high) == (expected("ci_above_1", "low"), 1)


def test_one_positive():
    y, score = inputs("one_positive")
    with pytest.warns(UserWarning, match="undefined with only one sample"):
        ours = auc_ci(y, score, method="delong")
    assert ours.estimate == expected("one_positive", "auc")
    assert np.isnan([ours.low, ours.high]).all()
    assert 0 < auc_ci(y, score).low < 0.75 < auc_ci(y, score).high < 1
    with pytest.raises(ValueError, match="two samples in each class"):
        compare_auc(y, score, -score)


@pytest.mark.filterwarnings("ignore:.*unreliable with only 6")
def test_test_sign():
    y, a, b = CASES["test_sign"]["input"].values()
    forward, backward = compare_auc(y, a, b), compare_auc(y, b, a)
    assert forward.difference == expected("test_sign", "diff")
    assert forward.statistic == -backward.statistic == expected("test_sign", "z")
    assert forward.pvalue == backward.pvalue == expected("test_sign", "p")


def test_test_identical():
    ours = compare_auc(*CASES["test_identical"]["input"].values())
    assert (ours.statistic, ours.pvalue) == (0, 1)


def test_a_difference_with_no_variance_has_no_p_value():
    y, score = inputs("auc1")
    with pytest.warns(UserWarning, match="variance of their difference is zero"):
        ours = compare_auc(y, score, -score)
    assert ours.difference == 1
    assert math.isnan(ours.pvalue)


def test_boot_rare():
    ours = auc_ci(*inputs("boot_rare"), method="bootstrap", random_state=0)
    assert ours.estimate == expected("boot_rare", "auc")
    about = CASES["boot_rare"]["expected"]["interval_about"]
    assert [ours.low, ours.high] == approx(about, abs=1.01 / 36)  # one pair in 36


def test_boot_degenerate():
    y = [0] * 7 + [1] * 8
    table = confusion_counts(y, y).intervals(random_state=0)
    mixed = table.loc[["f1", "mcc", "balanced_accuracy"]]
    assert (mixed.low < 0.9).all() and (mixed.high == 1).all()
    assert table.loc["accuracy", "low"] < 0.8
    exact = proportion_ci(15, 15, method="exact")
    assert exact.low == expected("boot_degenerate", "exact_low")


def test_cm_1x1():
    counts = confusion_counts(*CASES["cm_1x1"]["input"].values())
    assert vars(counts) == CASES["cm_1x1"]["expected"]


def test_recall_default():
    counts = confusion_counts(*CASES["recall_default"]["input"].values())
    assert counts.sensitivity == expected("recall_default", "recall")


@pytest.mark.parametrize("prevalence", [None, 0.1])
def test_precision_0_0(prevalence):
    counts = confusion_counts(*CASES["precision_0_0"]["input"].values())
    assert np.isnan([counts.ppv, counts.mcc, counts.lr_positive]).all()
    table = counts.intervals(prevalence=prevalence, random_state=0)
    undefined = table.loc[["ppv", "mcc", "lr_positive"], ["estimate", "low", "high"]]
    assert undefined.isna().all(axis=None)


@pytest.mark.parametrize("method", ["wilson", "exact"])
def test_binom_0_n(method):
    ours = proportion_ci(0, 12, method=method)
    assert (ours.low, ours.high) == (0, expected("binom_0_n", f"{method}_high"))


@pytest.mark.parametrize("method", ["wilson", "exact", "agresti-coull", "jeffreys"])
def test_wilson_ends(method):
    for n in range(1, 101):
        assert proportion_ci(0, n, method=method).low == 0
        assert proportion_ci(n, n, method=method).high == 1


def test_wald_warns_at_the_ends():
    with pytest.warns(UserWarning, match="degenerate"):
        proportion_ci(12, 12, method="wald")


def test_oob():
    y = np.array([0] * 18 + [1] * 2)
    for train, test in helpers.OutOfBagBootstrap(2000, random_state=0).split(y, y):
        assert not set(train) & set(test)
        assert set(y[test]) == {0, 1}
    assert "redrawn" in helpers.OutOfBagBootstrap.__doc__


def test_large_counts_do_not_overflow():
    small = {"tp": 90, "fp": 20, "fn": 10, "tn": 80}
    large = {name: np.int32(count * 10**7) for name, count in small.items()}
    tables = [
        helpers.ConfusionCounts(**c).intervals(random_state=0) for c in (small, large)
    ]
    assert tables[1].estimate.tolist() == approx(tables[0].estimate.tolist())
    assert (tables[1].low <= tables[1].estimate).all()


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.float16, np.float32])
def test_narrow_dtypes_give_the_same_result(dtype):
    rng = np.random.default_rng(0)
    y = rng.integers(0, 2, 150_000)
    score = rng.integers(0, 100, len(y)) + 20 * y
    for function in (auc_ci, partial(compare_auc, score_b=score // 9)):
        assert function(y.astype(dtype), score.astype(dtype)) == function(y, score)


def test_large_integers_stay_distinct():
    assert auc_ci(Y, 2**60 + np.array([1, 3, 6, 4, 7, 9])).estimate == approx(8 / 9)


def test_a_float32_score_reaches_the_threshold_that_it_prints_as():
    table = threshold_ci(Y, np.float32(SCORE), 0.7)
    assert table.sensitivity.tolist() == approx([2 / 3])


def test_a_float32_specificity_reaches_the_top_of_a_vertical_stretch():
    y, score = [0] * 20 + [1] * 20, [*range(20), *range(10, 30)]
    narrow, wide = (
        helpers.sensitivity_at_specificity(
            y, np.add(score, 0.5 * np.array(y)), rate, random_state=0
        )
        for rate in (np.float32(0.8), 0.8)
    )
    assert narrow.equals(wide)


def test_a_paired_test_on_two_positives_warns():
    with pytest.warns(UserWarning, match="unreliable with only 2"):
        compare_auc([0] * 50 + [1] * 2, range(52), [*range(50), 20.5, 21.5])


def test_two_different_perfect_scores_warn_of_zero_width():
    with pytest.warns(UserWarning, match="degenerate"):
        assert compare_auc(Y, [1, 2, 3, 4, 5, 6], [3, 2, 1, 6, 5, 4]).pvalue == 1


def test_one_label_that_is_pos_label_misspelt():
    assert confusion_counts(["b"], ["b"], pos_label="m").tn == 1
    with pytest.raises(ValueError, match="pos_label='M' is not in"):
        confusion_counts(["m"], ["m"], pos_label="M")


def test_labels_with_a_multi_index():
    y = pd.Series(Y, pd.MultiIndex.from_product([["a", "b"], [1, 2, 3]]))
    assert auc_ci(y, pd.Series(SCORE)).estimate == approx(8 / 9)


def test_a_narrow_interval_does_not_print_as_a_point():
    assert "0.000001 to 0.000009" in repr(proportion_ci(3, 10**6))


@pytest.mark.parametrize(
    "name", ["auc_ci", "sensitivity", "specificity", "threshold_ci", "youden_ci"]
)
def test_an_absurd_number_of_resamples_is_refused(name):
    with pytest.raises(ValueError, match="at most 1,000,000"):
        RANKERS[name](Y, SCORE, n_resamples=10**12)


def test_an_interval_takes_a_format():
    interval = proportion_ci(100, 150)
    assert f"{interval:.2f}" == "0.67 (95% CI 0.59 to 0.74)"
    assert f"{interval}" == repr(interval)


def test_a_score_reaches_a_threshold_from_arange():
    scores, noisy = np.arange(100) / 100, np.arange(0, 1, 0.01)
    assert (noisy > scores).any()
    y = np.arange(100) % 2
    for function in (threshold_ci, helpers.net_benefit):
        ours, meant = function(y, scores, noisy), function(y, scores, scores)
        assert ours.to_numpy() == approx(meant.to_numpy())
        assert ours.index.tolist() == noisy.tolist()


def test_scores_that_differ_in_the_last_digit_stay_apart():
    table = threshold_ci([0, 0, 1], [0.1, 0.3, 0.1 + 0.2], [0.3, 0.1 + 0.2])
    assert table.specificity.tolist() == [0.5, 1]


@pytest.mark.parametrize("top", [1.0000000000000002, np.float32(1.0000001)])
def test_rounding_error_in_a_probability_changes_nothing(top):
    y = [*Y, 1, 0]
    exact = helpers.calibration_fit(y, [*SCORE, 1, 0])
    assert helpers.calibration_fit(y, [*SCORE, top, -1e-17]) == exact
