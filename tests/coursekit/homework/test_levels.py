"""Any valid 95% interval passes, and no other level. SciPy and R give the limits."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

from coursekit.homework.levels import auc_claim, level_of, metric_claim
from coursekit.storage.locations import course_folder

ASAH = pd.read_csv(course_folder("data") / "aSAH.csv")
POOR, S100B = (ASAH["outcome"] == "Poor").to_numpy(float), ASAH["s100b"].to_numpy()


def sensitivity_level(limits, rounding=1e-6):
    return level_of([metric_claim("sensitivity", (100, 20, 50, 180), limits, rounding)])


@pytest.mark.parametrize(
    "limits",
    [  # R's binom.confint(100, 150): asymptotic, exact, wilson and agresti-coull
        (0.5912276, 0.7421057),
        (0.5851570, 0.7414436),
        (0.5878976, 0.7371124),
        (0.5877845, 0.7372254),
    ],
)
def test_the_named_methods_pass(limits):
    assert sensitivity_level(limits) == 0.95
    assert sensitivity_level(np.round(limits, 2), 0.005) == 0.95


@pytest.mark.parametrize("method", ["exact", "wilson", "wilsoncc"])
@pytest.mark.parametrize("level", [0.05, 0.9, 0.99])
def test_another_level_is_named(method, level):
    limits = stats.binomtest(100, 150).proportion_ci(level, method)
    assert sensitivity_level(limits) == level


@pytest.mark.parametrize(("tail", "expected"), [(0.025, 0.95), (0.05, None)])
def test_a_method_that_the_check_does_not_list(tail, expected):
    def mid_p(p, target):
        return stats.binom.sf(100, 150, p) + stats.binom.pmf(100, 150, p) / 2 - target

    limits = [optimize.brentq(mid_p, 0.1, 0.9, (t,)) for t in (tail, 1 - tail)]
    assert (sensitivity_level(limits) == 0.95) == (expected == 0.95)


def test_procs_delong_interval_passes():
    limits = 0.6301182118, 0.8326189156
    assert level_of([auc_claim(POOR, S100B, limits, 1e-6)]) == 0.95


@pytest.mark.parametrize("method", ["percentile", "basic", "BCa"])
@pytest.mark.parametrize("level", [0.9, 0.95, 0.99])
def test_a_bootstrap_of_the_auc_passes_only_at_95(method, level):
    def auc(positives, negatives, axis):
        gaps = positives[..., :, None] - negatives[..., None, :]
        return (np.sign(gaps).mean(axis=(-2, -1)) + 1) / 2

    classes = S100B[POOR == 1], S100B[POOR == 0]
    limits = stats.bootstrap(
        classes, auc, n_resamples=2000, confidence_level=level, method=method, rng=0
    ).confidence_interval
    assert (level_of([auc_claim(POOR, S100B, limits, 1e-6)]) == 0.95) == (level == 0.95)
