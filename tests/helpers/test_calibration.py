"""Calibration against R, statsmodels and closed forms, and what its plot draws."""

import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.special import expit, logit
from scipy.stats import binomtest
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

from helpers import (
    calibration_fit,
    data_path,
    net_benefit,
    plot_calibration,
    plot_decision_curve,
)
from tests.paths import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "calibration"
GLM = pd.read_csv(FIXTURES / "glm.csv", index_col="case")
INPUTS = pd.read_csv(FIXTURES / "inputs.csv", index_col="case")


def simulated(n, seed=0, centre=-1):
    rng = np.random.default_rng(seed)
    risks = expit(rng.normal(centre, 1.5, n))
    return rng.binomial(1, risks), risks


def limits(interval):
    return [interval.estimate, interval.low, interval.high]


def numbers(fit):
    return [*limits(fit.intercept), *limits(fit.slope), fit.brier]


def statsmodels_limits(y, p, alpha=0.05):
    x, family = logit(p), sm.families.Binomial()
    fixed = sm.GLM(y, np.ones_like(x), family, offset=x)
    free = sm.GLM(y, sm.add_constant(x), family)
    t = stats.t.ppf(1 - alpha / 2, min(y.sum(), len(y) - y.sum()) - 1)
    found = []
    for model in fixed, free:
        wald, robust = model.fit(tol=1e-13), model.fit(tol=1e-13, cov_type="HC0")
        estimate = wald.params[-1]
        margin = max(wald.conf_int(alpha)[-1, 1] - estimate, t * robust.bse[-1])
        found += [estimate, estimate - margin, estimate + margin]
    return found


@pytest.mark.parametrize(
    "case", ["too_extreme", "too_high", "reversed", "tied", "small"]
)
def test_matches_r(case):
    fit = calibration_fit(INPUTS.y_true[case], INPUTS.y_prob[case])
    assert numbers(fit) == pytest.approx(GLM.loc[case].tolist(), abs=1e-6)


def test_matches_r_on_the_course_file():
    table = pd.read_csv(data_path("BreastCancer_predict.txt"), sep="\t")
    y_true, y_prob = table.y_true, table.prediction_probability
    fit = calibration_fit(y_true, y_prob, pos_label="malignant")
    assert numbers(fit) == pytest.approx(GLM.loc["biopsies"].tolist(), abs=1e-6)


@given(
    seed=st.integers(0, 1000),
    shift=st.floats(-3, 3),
    stretch=st.sampled_from([-1, 0.01, 0.5, 1, 2]),
    level=st.sampled_from([0.8, 0.99]),
)
def test_matches_statsmodels_and_scikit_learn(seed, shift, stretch, level):
    y, risks = simulated(150, seed)
    p = expit(shift + stretch * logit(risks))
    expected = [*statsmodels_limits(y, p, 1 - level), brier_score_loss(y, p)]
    fit = calibration_fit(y, p, confidence_level=level)
    assert numbers(fit) == pytest.approx(expected, rel=1e-5, abs=1e-5)
    assert fit.slope.confidence_level == level


def test_intervals_cover_the_true_0_and_1():
    fits = [calibration_fit(*simulated(300, seed)) for seed in range(400)]
    assert 0.92 < np.mean([f.intercept.low < 0 < f.intercept.high for f in fits]) < 0.98
    assert 0.92 < np.mean([f.slope.low < 1 < f.slope.high for f in fits]) < 0.98


def test_the_intercept_of_an_overconfident_model_is_covered():
    def intercept(n, seed):
        y, risks = simulated(n, seed)
        return calibration_fit(y, expit(4 * logit(risks))).intercept

    truth = intercept(200_000, 1000).estimate
    intervals = [intercept(200, seed) for seed in range(300)]
    assert np.mean([each.low < truth < each.high for each in intervals]) >= 0.92


def test_a_rare_events_brier_score_is_printed_with_two_digits():
    y, p = simulated(100_000, centre=-9)
    brier = brier_score_loss(y, p)
    assert brier < 0.0005
    assert repr(calibration_fit(y, p)).endswith(f"Brier score: {brier:.5f}")


def test_certainties_that_prove_right_give_the_limit_of_near_certainties():
    y, p = simulated(200)
    y = np.r_[y, 0, 0, 1]
    expected = statsmodels_limits(y, np.r_[p, 1e-14, 1e-14, 1 - 1e-14])
    fit = calibration_fit(y, np.r_[p, 0, 0, 1])
    assert numbers(fit)[:6] == pytest.approx(expected, abs=1e-6)


def test_certainties_that_prove_wrong_are_counted_in_a_warning():
    rows = INPUTS.loc["rounded_to_0_and_1"]
    certain = rows.y_prob.isin([0, 1]).sum()
    wrong = (abs(rows.y_prob - rows.y_true) == 1).sum()
    with pytest.warns(
        UserWarning, match=f"out {certain} pred.*In {wrong} of"
    ) as caught:
        fit = calibration_fit(rows.y_true, rows.y_prob)
    assert [w.filename for w in caught] == [__file__]
    expected = GLM.loc["rounded_to_0_and_1"].tolist()
    assert numbers(fit) == pytest.approx(expected, abs=1e-6)


def test_a_negative_slope_says_that_it_ignores_the_certain_rows():
    y, p = simulated(100)
    with pytest.warns(UserWarning, match="the others alone"):
        assert calibration_fit(np.r_[y, 1], np.r_[1 - p, 1]).slope.estimate < 0


@pytest.mark.parametrize(
    ("p", "brier"), [([0, 1, 1, 1], 0.25), ([False] * 4, 0.5), ([0, 0, 0.5, 1], 0.0625)]
)
def test_too_few_uncertain_rows_leave_only_the_brier_score(p, brier):
    with pytest.warns(UserWarning, match="intercept and slope are undefined"):
        fit = calibration_fit([0, 0, 1, 1], p)
    assert np.isnan(numbers(fit)[:6]).all()
    assert fit.brier == brier


@pytest.mark.parametrize("last", [0.3, 0.1 + 0.2])
def test_constant_probabilities_have_an_intercept_and_no_slope(last):
    with pytest.warns(UserWarning, match="is the same"):
        fit = calibration_fit([1, 0, 0, 1], [0.3, 0.3, last, last])
    assert fit.intercept.estimate == pytest.approx(np.log(7 / 3))
    assert np.isnan(limits(fit.slope)).all()


@pytest.mark.parametrize(
    "p", [[0.1, 0.2, 0.8, 0.9], [0.9, 0.8, 0.2, 0.1], [0.1, 0.5, 0.5, 0.9]]
)
def test_separated_classes_have_an_intercept_and_no_slope(p):
    with pytest.warns(UserWarning, match="separate the classes"):
        fit = calibration_fit([0, 0, 1, 1], p)
    assert fit.intercept.estimate == 0  # by symmetry
    assert np.isnan(limits(fit.slope)).all()


def test_one_misranked_pair_is_enough_for_a_slope():
    y = np.repeat([0, 1, 0, 1], [499, 1, 1, 499])
    p = np.linspace(0.01, 0.99, 1000)
    with warnings.catch_warnings(action="ignore"):  # statsmodels overflows on the way
        expected = sm.Logit(y, sm.add_constant(logit(p))).fit(disp=0).params[1]
    assert calibration_fit(y, p).slope.estimate == pytest.approx(expected)


def test_tiny_probabilities_are_not_clipped():
    fit = calibration_fit([1, 0, 0, 0, 1, 1, 1, 0], [1e-300] * 4 + [1e-100] * 4)
    assert fit.slope.estimate == pytest.approx(2 * np.log(3) / np.log(1e200))


awkward = st.sampled_from([0, 5e-324, 1e-300, 1e-17, 0.5, 1 - 1e-16, 1])


@given(st.lists(st.tuples(st.booleans(), awkward | st.floats(0, 1)), min_size=2))
def test_any_probabilities_give_numbers_or_an_explained_nan(rows):
    y, p = np.array(rows).T
    y[:2] = 0, 1
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        fit = calibration_fit(y, p)
    explained = any("undefined" in str(w.message) for w in caught)
    assert np.isfinite(numbers(fit)).all() != explained


@pytest.mark.parametrize(
    "call",
    [
        calibration_fit,
        plot_calibration,
        plot_decision_curve,
        lambda y, p: net_benefit(y, p, 0.1),
    ],
)
@pytest.mark.parametrize(
    ("y", "p", "message"),
    [
        ([0, 1], [-0.01, 0.5], "between 0 and 1"),
        ([0, 1], [0.5, 1.00001], "to 1.00001"),
        ([0, 1], [0.5, np.inf], "between 0 and 1"),
        ([0, 1], [0.5, np.nan], "y_prob has 1 missing"),
        ([0, 1], [[0.8, 0.2], [0.3, 0.7]], "predict_proba"),
        ([1, 1], [0.2, 0.5], "only one class"),
        (["a", "b"], [0.2, 0.5], "pos_label"),
    ],
)
def test_bad_input_is_refused(call, y, p, message):
    with pytest.raises(ValueError, match=message):
        call(y, p)


def points(ax):
    return ax.containers[-1].lines[0].get_xydata()


def smooth_curves(ax):
    return [line.get_xydata() for line in ax.lines if len(line.get_xdata()) > 10]


def test_points_are_scikit_learns_deciles_with_scipys_wilson_intervals():
    y, p = simulated(500)
    ax = plot_calibration(y, p)
    observed, predicted = calibration_curve(y, p, n_bins=10, strategy="quantile")
    assert points(ax) == pytest.approx(np.c_[predicted, observed])
    bars = np.array(ax.containers[0].lines[2][0].get_segments())[:, :, 1]
    tests = [binomtest(round(50 * share), 50) for share in observed]
    wilson = [test.proportion_ci(method="wilson") for test in tests]
    few = [1 <= min(test.k, 50 - test.k) <= 2 for test in tests]
    assert few == [True] + [False] * 9
    assert bars[1:] == pytest.approx(np.array(wilson[1:]))
    assert bars[0] == pytest.approx([-np.log(0.95) / 50, wilson[0].high])


def test_ties_share_a_point_whatever_their_order():
    y, p = simulated(400)
    p = np.maximum(p, 0.5)
    ordered = np.argsort(y)
    one, other = plot_calibration(y, p), plot_calibration(y[ordered], p[ordered])
    assert (np.diff(points(one)[:, 0]) > 0).all()
    assert points(one)[0, 1] == pytest.approx(y[p == 0.5].mean(), abs=0.01)
    assert np.array_equal(points(one), points(other))
    assert np.array_equal(smooth_curves(one)[0], smooth_curves(other)[0])
    assert np.isfinite(smooth_curves(one)[0]).all()


def test_few_distinct_risks_get_a_point_each_and_no_curve():
    p = np.repeat([0, 0.5, 1], [4, 2, 194])
    ax = plot_calibration(np.arange(200) % 2, p)
    assert points(ax).tolist() == [[0, 0.5], [0.5, 0.5], [1, 0.5]]
    assert not smooth_curves(ax)


def test_the_smooth_curve_finds_the_true_risks():
    y, risks = simulated(100_000)
    ((x, fitted),) = [c.T for c in smooth_curves(plot_calibration(y, risks**0.5))]
    assert fitted == pytest.approx(x**2, abs=0.03)


def test_the_histogram_shows_where_the_risks_lie():
    y, p = simulated(300)
    heights, edges, _ = plot_calibration(y, p).patches[0].get_data()
    counts, _ = np.histogram(p, edges)
    assert heights / heights.sum() == pytest.approx(counts / 300)


def test_a_rare_disease_zooms_in_and_an_overlay_hides_nothing():
    y, p = simulated(5000)
    rare = np.random.default_rng(0).binomial(1, p / 25)
    ax = plot_calibration(rare, p / 25, label="_a$")
    assert ax.get_xlim()[1] < 0.11
    assert plot_calibration(y, p, label="b", color="red", ax=ax) is ax
    plot_calibration(rare, p / 25, label="c", ax=ax)
    assert ax.get_xlim()[1] > 1
    legend = [text.get_text() for text in ax.get_legend().get_texts()]
    assert legend == ["Perfect calibration", r" _a\$", "b", "c"]
    colours = [container.lines[0].get_color() for container in ax.containers]
    assert colours[1] == "red" and len(set(colours)) == 3
