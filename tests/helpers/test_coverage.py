"""The intervals at the hardest points of tools/interval_coverage.py's grid."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm

from helpers import auc_ci, sensitivity_at_specificity
from tools import study_coverage as studies
from tools.interval_coverage import auc_coverage, band_coverage, with_auc

pytestmark = pytest.mark.filterwarnings("ignore:.*is degenerate")


def test_the_simulations_truth_is_the_binormal_formula():
    assert with_auc("binormal, SD 2", 0.9).shift == approx(
        norm.ppf(0.9) * 5**0.5, abs=1e-3
    )


@pytest.mark.parametrize("size", [(10, 10), (15, 60)])
def test_auto_covers_where_delong_does_not(size):
    result = auc_coverage(
        with_auc("binormal, SD 2", 0.97), size, 500, ["delong", "auto"]
    )
    assert result["delong"] < 0.8
    assert result["auto"] >= 0.92


def test_auto_is_as_narrow_as_delong_in_large_samples():
    scores = with_auc("binormal, SD 1", 0.97)
    result = auc_coverage(scores, (1000, 1000), 30, ["delong", "auto"])
    assert result["auto width"] == approx(result["delong width"], rel=0.05)


def test_the_auto_band_covers_where_the_bootstrap_does_not():
    scores = with_auc("binormal, SD 1", 0.99)
    assert band_coverage(scores, (41, 72), 100, "bootstrap").min() < 0.6
    assert band_coverage(scores, (41, 72), 200, "auto").min() >= 0.92


def test_the_auto_band_covers_when_few_samples_fix_the_threshold():
    scores = with_auc("binormal, SD 2", 0.8)
    assert band_coverage(scores, (60, 500), 200, "auto").min() >= 0.92


def test_too_few_negatives_leave_the_band_open():
    # 0.9 ** 35 = 0.02503 and 0.9 ** 36 = 0.0225, either side of 2.5%.
    def low(negatives):
        y = np.arange(negatives + 20) >= negatives
        return sensitivity_at_specificity(y, np.arange(len(y)), 0.9).low.item()

    assert (low(35), low(36)) == (0, approx(20 / (20 + 1.959964**2)))


def test_newcombes_limits_solve_his_equation():
    y = np.arange(40) % 4 == 0
    ours = auc_ci(y, np.arange(40) + 9.5 * y, method="newcombe")
    for t in (ours.low, ours.high):
        # Hanley and McNeil's variance, with both sizes replaced by their mean of 20.
        q1, q2 = t / (2 - t), 2 * t**2 / (1 + t)
        variance = (t * (1 - t) + 19 * (q1 - t**2) + 19 * (q2 - t**2)) / (10 * 30)
        assert abs(ours.estimate - t) / variance**0.5 == approx(norm.ppf(0.975))


GOOD = studies.QUALITIES[-1]


def test_small_studies_are_covered_or_warned():
    setting = studies.Setting(15, 60, GOOD, cohort=True)
    measures = [studies.counts, studies.average_precision, studies.youden]
    measures += [studies.calibration]
    assert studies.coverage(setting, measures, 200)["held"].min() >= 0.92
    measures = [studies.paired, *studies.RISKS]
    assert studies.coverage(setting, measures, 200)["held or warned"].min() >= 0.92


def test_groups_restore_the_coverage_that_repeated_rows_lose():
    def without_groups(study):
        return studies.auc(replace(study, groups=None))

    setting = studies.Setting(15, 60, studies.QUALITIES[0], correlation=0.8)
    assert studies.coverage(setting, [without_groups], 100)["held"].item() < 0.85
    assert studies.coverage(setting, [studies.auc], 200)["held"].item() >= 0.92
