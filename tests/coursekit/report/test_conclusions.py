"""Each plain sentence is said on one side of its edge, and not on the other."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from coursekit.report.conclusions import CLAIMS, verdicts
from helpers import Interval, evaluate, read_predictions
from tests.paths import FIXTURES

NAN = float("nan")


def said(*args, **options):
    return evaluate(*args, n_resamples=20, **options).metrics["conclusions"]


def groups_of(*groups):
    """Labels and risks, from each group's (risk, positives, negatives)."""
    y = [label for _, p, n in groups for label in [1] * p + [0] * n]
    return np.array(y), np.repeat([g[0] for g in groups], [sum(g[1:]) for g in groups])


@pytest.fixture(scope="module")
def sound():
    y, risks = groups_of((0.1, 100, 900), (0.4, 400, 600), (0.9, 900, 100))
    return evaluate(y, risks, n_resamples=20)._findings.models[0]


# The baseline of the Brier score is 0.249, and the threshold is 0.5.
EDGES = [
    ("auc", (0.6, 0.501, 0.7), "ranks"),
    ("auc", (0.6, 0.5, 0.7), "may_not_rank"),
    ("auc", (0.4, 0.3, 0.5), "may_not_rank"),
    ("auc", (0.4, 0.3, 0.499), "misranks"),
    ("auc", (1, 1, 1), None),
    ("auc", (0.9, NAN, NAN), None),
    ("observed_expected", (0.8, 0.6, 0.999), "too_high"),
    ("observed_expected", (0.8, 0.6, 1), "may_be_right"),
    ("observed_expected", (1.2, 1, 1.5), "may_be_right"),
    ("observed_expected", (1.2, 1.001, 1.5), "too_low"),
    ("observed_expected", (0.95, 0.91, 0.99), "right"),
    ("observed_expected", (0.95, 0.9, 0.99), "too_high"),
    ("observed_expected", (1, 0.95, 1.1), "right"),
    ("observed_expected", (1, 0.95, 1.11), "may_be_right"),
    ("observed_expected", (0.5, NAN, NAN), "not_judged"),
    ("observed_expected", (1, NAN, NAN), "not_judged"),
    ("slope", (0.8, 0.6, 0.999), "too_extreme"),
    ("slope", (0.8, 0.6, 1), None),
    ("slope", (0.91, 0.85, 0.97), None),
    ("slope", (1.3, 1, 1.6), None),
    ("slope", (1.3, 1.001, 1.6), "too_moderate"),
    ("slope", (-0.5, -0.8, -0.2), None),
    ("slope", (NAN, NAN, NAN), None),
    ("brier", (0.3, 0.25, 0.35), "brier_worse"),
    ("brier", (0.3, 0.248, 0.35), "brier_no_better"),
    ("brier", (0.248, 0.2, 0.3), None),
]


@pytest.mark.parametrize(("key", "numbers", "expected"), EDGES)
def test_a_verdict_follows_its_interval(sound, key, numbers, expected):
    changed = sound.intervals | {key: Interval(*numbers, "made up", 0.95)}
    found = verdicts(replace(sound, intervals=changed))
    own = [verdict for verdict in found if verdict and found[verdict] == key]
    assert own == ([expected] if expected else [])


# At a threshold of 0.2, four false positives weigh as much as one true positive.
BENEFITS = [
    ([(0.1, 10, 40), (0.6, 30, 20)], "no_better_than_all"),  # exactly as good
    ([(0.1, 10, 41), (0.6, 30, 20)], "may_help"),
    ([(0.3, 5, 45), (0.6, 30, 20)], "no_better_than_all"),  # everyone is treated
    ([(0.1, 1, 99), (0.6, 10, 40)], "no_better_than_none"),  # exactly as good
    ([(0.1, 1, 99), (0.6, 10, 39)], "may_help"),
    ([(0.05, 1, 99), (0.1, 9, 41)], "no_better_than_none"),  # nobody is treated
    # Wilson's limits, by R's prop.test: 12/100 reaches 0.198, and 13/100 0.210.
    ([(0.1, 12, 88), (0.6, 60, 40)], "helps"),
    ([(0.1, 13, 87), (0.6, 60, 40)], "may_help"),
    # 28/100 begins at 0.201, and 27/100 at 0.193.
    ([(0.1, 5, 195), (0.6, 28, 72)], "helps"),
    ([(0.1, 5, 195), (0.6, 27, 73)], "may_help"),
]


@pytest.mark.parametrize(("groups", "expected"), BENEFITS)
def test_the_net_benefit_is_set_against_the_better_simple_strategy(groups, expected):
    y, risks = groups_of(*groups)
    sentence = CLAIMS[expected].format(where="")
    assert said(y, risks, threshold=0.2)[-1].startswith(sentence)
    options = {"threshold": 0.8, "lower_is_positive": True, "probabilities": True}
    assert said(y, 1 - risks, **options)[-1].startswith(sentence)


def test_every_verdict_has_an_edge_above():
    assert {case[-1] for case in EDGES + BENEFITS} == {*CLAIMS, None}


@pytest.mark.usefixtures("quick_figures")
def test_risks_twice_too_high_are_said_in_words_before_any_table(tmp_path):
    report = evaluate(read_predictions(FIXTURES / "report" / "miscalibrated.csv"))
    page = report.save(tmp_path).read_text("utf-8")
    for text in page.split("<table")[0], report.summary().split("  AUC")[0]:
        assert "The predicted risks are too high." in text
        assert "76.7%, is about 2.1 times the observed 36.7%" in text
        assert "The Brier score is worse than its baseline." in text
    assert "score=[&#39;A&#39;, &#39;B&#39;]" in page


def test_a_sound_model_gets_no_concern():
    y, risks = groups_of((0.1, 100, 900), (0.4, 400, 600), (0.9, 900, 100))
    report = evaluate(y, risks, n_resamples=20)
    assert 'class="concern"' not in report._repr_html_()
    assert "a score ≥ 0.5 finds 64.3% of the positives" in said(y, risks)[1]


def test_a_fault_is_put_down_to_its_own_model_and_subset():
    y, risks = groups_of(*[(0.1, 20, 180), (0.4, 80, 120)] * 2)
    doubled = np.r_[risks[:400], 2 * risks[400:]]
    by = np.repeat(["north", "south"], 400)
    found = said(y, {"old": risks, "new": doubled}, by=by, groups=range(800))
    assert [each for each in found if "risks are too high" in each] == [
        "The predicted risks are too high (new in south). The mean predicted risk, "
        "50.0%, is about 2.0 times the observed 25.0%."
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_a_model_is_called_better_only_after_holms_adjustment(order):
    rng = np.random.default_rng(3)
    y = np.arange(300) % 2
    scores = {"good": rng.normal(1.5 * y), "poor": rng.normal(0.9 * y)}
    scores = dict(list(scores.items())[::order])
    metrics = evaluate(y, scores, n_resamples=20).metrics
    p = metrics["comparisons"][0]["pvalue"]
    better = "good has a higher AUC than poor."
    assert said(y, scores, confidence_level=1 - 1.01 * p)[1].startswith(better)
    assert "do not show" in said(y, scores, confidence_level=1 - 0.99 * p)[1]
    three = scores | {"copy": scores["poor"]}
    assert "do not show" in said(y, three, confidence_level=1 - 1.01 * p)[1]


@pytest.mark.parametrize(
    ("names", "signals", "expected"),
    [
        (["a", "b"], [2, 0.3], "The AUC differs between subsets."),
        (["a", "b"], [1, 1], "do not show that the AUC differs"),
        (["train", "a", "b"], [3, 1, 1], "do not show that the AUC differs"),
    ],
)
def test_only_held_out_subsets_are_said_to_differ(names, signals, expected):
    rng = np.random.default_rng(0)
    y = rng.random(200 * len(names)) < 0.4
    scores = rng.normal(y * np.repeat(signals, 200))
    assert expected in said(y, scores, by=np.repeat(names, 200))[-1]


def test_calibrated_risks_are_rarely_faulted():
    rng, faults = np.random.default_rng(0), 0
    for _ in range(60):
        risks = expit(rng.normal(-1, 1.2, 200))
        found = said(rng.random(200) < risks, risks)
        faults += any("risks are too" in each or "Brier" in each for each in found)
    assert faults <= 12  # two intervals at 95%: about 6 are expected
