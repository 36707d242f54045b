"""The intervals of the average precision, and of what is made from probabilities."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.special import expit, logit
from sklearn.metrics import average_precision_score, brier_score_loss
from statsmodels.stats.proportion import proportion_confint

import helpers

RNG = np.random.default_rng(0)
RISK = RNG.beta(1, 2, 1500).round(3).clip(0.001, 0.999)
Y = RNG.random(len(RISK)) < RISK


def assert_like_the_bootstrap(low, high, statistic, risk=RISK):
    """In a large sample every good interval is nearly SciPy's."""
    theirs = stats.bootstrap(
        (Y, risk), statistic, paired=True, n_resamples=3000, method="percentile", rng=0
    ).confidence_interval
    assert (low, high) == approx(tuple(theirs), abs=0.07 * (theirs.high - theirs.low))


def test_average_precision_has_boyds_logit_interval():
    area, ours = average_precision_score(Y, RISK), helpers.average_precision_ci(Y, RISK)
    tau = (Y.sum() * area * (1 - area)) ** -0.5
    limits = expit(stats.norm.interval(0.95, logit(area), tau))
    assert [ours.estimate, ours.low, ours.high] == approx([area, *limits])


def test_a_perfect_average_precision_has_wilsons_interval():
    ours = helpers.average_precision_ci(np.arange(50) >= 35, np.arange(50))
    assert (ours.low, ours.high) == approx(proportion_confint(15, 15, method="wilson"))


def test_brier():
    ours = helpers.brier_ci(Y, RISK)
    assert ours.estimate == approx(brier_score_loss(Y, RISK))
    t_limits = stats.ttest_1samp((Y - RISK) ** 2, 0).confidence_interval()
    reach = (t_limits.high - ours.estimate) / ours.estimate
    assert [ours.low, ours.high] == approx(ours.estimate * np.exp([-reach, reach]))
    assert_like_the_bootstrap(
        ours.low, ours.high, lambda y, p, axis: ((y - p) ** 2).mean(axis)
    )


def test_a_brier_score_that_rests_on_one_error_or_none_warns():
    y = np.arange(60) < 20
    with pytest.warns(UserWarning, match="Very few rows"):
        helpers.brier_ci(y, np.r_[0.05, [0.99] * 19, [0.01] * 40])
    with pytest.warns(UserWarning, match="Very few rows"):
        perfect = helpers.brier_ci(y, y)
    assert perfect.estimate == 0 and np.isnan([perfect.low, perfect.high]).all()


@pytest.mark.parametrize("risk", [RISK, RISK**2])
def test_observed_over_expected(risk):
    ours = helpers.observed_expected_ci(Y, risk)
    assert ours.estimate == approx(Y.sum() / risk.sum())
    ratio = lambda y, p, axis: y.sum(axis) / p.sum(axis)  # noqa: E731
    assert_like_the_bootstrap(ours.low, ours.high, ratio, risk)


def test_observed_over_expected_when_nothing_is_expected():
    assert helpers.observed_expected_ci([0, 1], [0, 0]).estimate == np.inf


@pytest.mark.parametrize("cut", [0.1, 0.4, 0.7])
def test_net_benefit(cut):
    def benefit(y, p, axis):
        return ((p >= cut) * np.where(y, 1, -cut / (1 - cut))).mean(axis)

    table = helpers.net_benefit(Y, RISK, cut, confidence_level=0.95)
    assert table.iloc[:, :3].equals(helpers.net_benefit(Y, RISK, cut))
    assert_like_the_bootstrap(table.low.item(), table.high.item(), benefit)


def test_net_benefit_when_false_positives_are_free_or_nobody_is_treated():
    table = helpers.net_benefit(Y, RISK / 2, [0, 0.6], confidence_level=0.9)
    prevalence = proportion_confint(Y.sum(), len(Y), 0.1, "wilson")
    assert table.loc[0, ["low", "high"]].tolist() == approx(prevalence)
    none = proportion_confint(0, len(Y), 0.1, "wilson")[1]
    assert table.loc[0.6, ["low", "high"]].tolist() == approx([-1.5 * none, none])
