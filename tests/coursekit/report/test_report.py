"""What a report finds and says. Expected values come from scikit-learn and pROC."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk

from coursekit.report import command, formatting
from helpers import data_path, evaluate, read_predictions
from helpers.auc import METHODS
from tests.paths import FIXTURES

BIOPSIES = pd.read_csv(data_path("BreastCancer_predict.txt"), sep="\t")
Y = (BIOPSIES["y_true"] == "malignant").to_numpy()
RISK = BIOPSIES["prediction_probability"].to_numpy()
ASAH = pd.read_csv(data_path("aSAH.csv"))
POOR = (ASAH["outcome"] == "Poor").to_numpy()


def model_of(*args, **options):
    return evaluate(*args, n_resamples=50, **options).metrics["models"][0]


def codes(report):
    return [warning["code"] for warning in report.metrics["warnings"]]


def counts_of(y, calls):
    tn, fp, fn, tp = sk.confusion_matrix(y, calls).ravel()
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}


def test_estimates_agree_with_scikit_learn():
    model, calls = model_of(Y, RISK), RISK >= 0.5
    found = model | model["at_threshold"] | model["calibration"]
    lr_positive, lr_negative = sk.class_likelihood_ratios(Y, calls)
    expected = {
        "auc": sk.roc_auc_score(Y, RISK),
        "average_precision": sk.average_precision_score(Y, RISK),
        "brier": sk.brier_score_loss(Y, RISK),
        "sensitivity": sk.recall_score(Y, calls),
        "specificity": sk.recall_score(~Y, ~calls),
        "ppv": sk.precision_score(Y, calls),
        "npv": sk.precision_score(~Y, ~calls),
        "accuracy": sk.accuracy_score(Y, calls),
        "balanced_accuracy": sk.balanced_accuracy_score(Y, calls),
        "f1": sk.f1_score(Y, calls),
        "mcc": sk.matthews_corrcoef(Y, calls),
        "lr_positive": lr_positive,
        "lr_negative": lr_negative,
    }
    assert {key: found[key]["estimate"] for key in expected} == pytest.approx(expected)
    assert model["counts"] == counts_of(Y, calls)


def test_another_prevalence_follows_bayes_and_keeps_the_samples_own_ppv():
    model = model_of(Y, RISK, prevalence=0.01)
    true, false = 0.01 * np.mean(RISK[Y] >= 0.5), 0.99 * np.mean(RISK[~Y] >= 0.5)
    ppv = model["at_prevalence"]["ppv"]["estimate"]
    assert ppv == pytest.approx(true / (true + false))
    assert model["at_threshold"] == model_of(Y, RISK)["at_threshold"]


def test_the_confidence_level_reaches_every_interval():
    wide, narrow = (
        evaluate(Y, {"a": RISK, "b": RISK.round(1)}, prevalence=0.1, **level).metrics
        for level in ({}, {"confidence_level": 0.8})
    )

    def widths(node):
        if isinstance(node, dict) and node.get("low") is not None:
            yield np.sum(np.subtract(node["high"], node["low"]))
        elif isinstance(node, dict | list):
            for child in node.values() if isinstance(node, dict) else node:
                yield from widths(child)

    assert np.all(np.array([*widths(narrow)]) < [*widths(wide)])
    assert "80% CI" in narrow["paragraph"] and "95% CI" not in narrow["paragraph"]


@pytest.mark.parametrize(
    ("scores", "options", "are_risks", "source", "stated"),
    [
        (RISK, {}, True, "default", "taken as probabilities of the positive class"),
        (RISK, {"probabilities": True}, True, "default", "taken as probabilities of"),
        (RISK, {"probabilities": False}, False, "youden", "not taken as"),
        (RISK, {"threshold": 0.2}, True, "given", "without looking at these data"),
        (RISK * 100, {}, False, "youden", "not taken as"),
        (1 - RISK, {"lower_is_positive": True}, False, "youden", "not taken as"),
        (RISK >= 0.5, {}, False, "only", "no threshold to choose"),
    ],
)
def test_assumptions_are_made_and_stated(scores, options, are_risks, source, stated):
    metrics = evaluate(Y, scores, n_resamples=50, **options).metrics
    (model,) = metrics["models"]
    assert model["probabilities"] is are_risks
    assert (model["calibration"] is not None) is are_risks
    assert model["threshold"]["source"] == source
    assert stated in " ".join(metrics["assumptions"])


def test_youden_is_procs_and_is_marked_everywhere():
    report = evaluate(POOR, ASAH["s100b"])
    (model,) = report.metrics["models"]
    # pROC's coords(roc, "best"): specificity 0.8056 and sensitivity 0.6341.
    assert model["counts"] == {"tp": 26, "fp": 14, "fn": 15, "tn": 58}
    assert model["threshold"] == {"value": 0.22, "source": "youden"}
    for text in report.summary(), report.paragraph, report._repr_html_():
        assert "Youden" in text and "optimistic" in text


@settings(max_examples=25)
@given(st.lists(st.floats(-1e6, 1e6), min_size=4, max_size=12), st.booleans())
def test_the_printed_threshold_gives_the_printed_counts(values, lower):
    scores = 1 + np.array(values) / 1e9  # close together, so that rounding would tell
    y = np.arange(len(scores)) % 2
    report = evaluate(
        y, scores, lower_is_positive=lower, probabilities=False, n_resamples=5
    )
    text, side = re.search(r"scores of (\S+) or (\w+)", report.paragraph).groups()
    calls = scores <= float(text) if side == "lower" else scores >= float(text)
    assert report.metrics["models"][0]["counts"] == counts_of(y, calls)


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float32, float])
def test_lower_is_positive_speaks_in_the_users_units(dtype):
    marker = (5 - ASAH["wfns"]).to_numpy(dtype)
    report = evaluate(POOR, marker, threshold=2, lower_is_positive=True)
    (model,) = report.metrics["models"]
    assert model["auc"]["estimate"] == pytest.approx(0.8236789)  # pROC
    assert model["counts"] == counts_of(POOR, marker <= 2)
    assert "score <= 2 " in report.summary()
    assert "scores of 2 or lower" in report.paragraph
    youden = model_of(POOR, marker, lower_is_positive=True)
    assert youden["threshold"]["value"] == 1  # pROC's best is wfns > 3.5


def test_probabilities_of_the_negative_class_give_the_same_calibration():
    reversed_ = model_of(Y, 1 - RISK, lower_is_positive=True, probabilities=True)
    direct = model_of(Y, RISK)
    assert reversed_["counts"] == direct["counts"]
    assert reversed_["calibration"]["slope"] == pytest.approx(
        direct["calibration"]["slope"]
    )
    assert reversed_["net_benefit"] == direct["net_benefit"]


def test_a_float32_score_on_the_threshold_is_classified_as_positive():
    scores = np.float32([0.1, 0.2, 0.7, 0.9])
    assert model_of([0, 0, 1, 1], scores, threshold=0.7)["counts"]["tp"] == 2
    chosen = model_of([0, 0, 1, 1], scores, probabilities=False)
    assert chosen["threshold"]["value"] == 0.7


def test_several_models_get_procs_tests_with_holms_adjustment():
    metrics = evaluate(POOR, ASAH[["s100b", "ndka", "wfns"]]).metrics
    pairs = metrics["comparisons"]
    assert [(pair["a"], pair["b"]) for pair in pairs] == [
        ("s100b", "ndka"),
        ("s100b", "wfns"),
        ("ndka", "wfns"),
    ]
    # roc.test(method = "delong"), then p.adjust(method = "holm").
    raw, holm = [0.1642952, 0.0271758, 0.0051456], [0.1642952, 0.0543516, 0.0154367]
    assert [pair["pvalue"] for pair in pairs] == pytest.approx(raw, abs=1e-7)
    assert [pair["pvalue_holm"] for pair in pairs] == pytest.approx(holm, abs=1e-7)
    assert "Holm-adjusted p = 0.054" in metrics["paragraph"]
    assert metrics["models"][1] == evaluate(POOR, ASAH["ndka"]).metrics["models"][0]


def test_comparisons_that_cannot_be_made_are_explained():
    lonely = evaluate([0, 0, 1], {"a": [1, 2, 3], "b": [3, 1, 2]})
    assert lonely.metrics["comparisons"] == [] and "comparison" in codes(lonely)
    opposed = evaluate([0, 0, 1, 1], {"a": [1, 2, 3, 4], "b": [4, 3, 2, 1]})
    assert opposed.metrics["comparisons"][0]["pvalue_holm"] is None
    assert "comparison" in codes(opposed) and "no test possible" in opposed.paragraph


@pytest.mark.parametrize(
    ("y", "scores", "options", "code"),
    [
        ([0] * 50 + [1] * 5, range(55), {}, "few_positives"),
        ([0] * 5 + [1] * 50, range(55), {}, "few_negatives"),
        ([0, 0, 1, 1], [1, 2, 3, 4], {}, "perfect_separation"),
        ([0, 0, 1, 1], [1, 2, 3, 4], {"auc_method": "delong"}, "auc_interval"),
        (Y, RISK, {"groups": np.arange(350) % 9}, "few_groups"),
        ([0, 0, 1, 1], [0.1, 0.2, 0.8, 0.9], {}, "calibration"),
        ([0, 0, 1, 1], [0.1, 0.2, 0.8, 0.9], {}, "few_for_calibration"),
        ([0, 1, 0, 1], [-np.inf, 2, 3, np.inf], {}, "infinite_scores"),
        (Y, -RISK, {}, "auc_below_half"),
        (Y, RISK >= 0.5, {}, "hard_labels"),
        (Y, RISK, {"threshold": 50}, "one_sided_calls"),
    ],
)
def test_each_warning_is_given_once_and_shown(y, scores, options, code):
    report = evaluate(y, scores, n_resamples=50, **options)
    (warning,) = (w for w in report.metrics["warnings"] if w["code"] == code)
    assert warning["message"] in report.summary()


def test_a_warning_that_holds_for_several_models_is_said_once():
    risks = {"a": RISK[:100], "b": RISK[:100] / 2 + 0.3}
    every = evaluate(Y[:100], risks, n_resamples=50)
    (warning,) = (
        w for w in every.metrics["warnings"] if w["code"] == "few_for_calibration"
    )
    assert warning["model"] is None
    some = evaluate(Y[:100], risks | {"c": RISK[:100] * 9}, n_resamples=50).summary()
    assert some.count(warning["message"]) == 1
    assert f"a and b: {warning['message']}" in some


def intervals_in(node):
    if isinstance(node, dict) and "low" in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from intervals_in(child)


def test_every_number_has_an_interval_and_each_widens_for_copied_rows():
    """Four copies of a row add nothing, which only the patients' ids can tell."""
    y, ids = np.tile(Y, 4), np.tile(np.arange(350), 4)
    scores = {"risk": np.tile(RISK, 4), "marker": np.tile(np.ceil(RISK * 4), 4)}
    naive, allowed = (
        evaluate(y, scores, prevalence=0.1, groups=groups, n_resamples=400)
        for groups in (None, ids)
    )
    pairs = list(zip(*map(intervals_in, (naive.metrics, allowed.metrics)), strict=True))
    assert len(pairs) == 1 + 2 * 16 + 5 + 2 + 1
    for before, after in pairs:
        widths = [np.sum(np.subtract(i["high"], i["low"])) for i in (before, after)]
        assert widths[1] > 1.4 * widths[0] > 0, after.get("method")
        if "optimism" not in after.get("method", ""):
            assert after.get("estimate") == pytest.approx(before.get("estimate"))
    assert allowed.metrics["data"]["n_patients"] == 350
    assert "came from 350 patients" in allowed.paragraph
    assert "Obuchowski" in allowed.methods and "DeLong" not in allowed.methods
    assert "Obuchowski" not in naive.methods


def test_the_corrected_values_stand_beside_the_apparent_ones():
    report = evaluate(POOR, ASAH["ndka"])
    (model,) = report.metrics["models"]
    for rate, corrected in model["optimism_corrected"].items():
        assert 0 < model["at_threshold"][rate]["estimate"] - corrected["estimate"] < 0.1
        value = f"{corrected['estimate']:.1%}"
        for text in report.summary(), report.paragraph, report.table.to_string():
            assert value in text
    assert model_of(POOR, ASAH["ndka"], threshold=11)["optimism_corrected"] is None


def test_the_auc_method_can_be_that_of_proc():
    auc = model_of(POOR, ASAH["s100b"], auc_method="delong")["auc"]
    assert [auc["low"], auc["high"]] == pytest.approx([0.6301182, 0.8326189])
    assert command.AUC_METHODS == METHODS


def test_threshold_and_direction_can_be_given_by_name():
    scores = {"up": ASAH["s100b"], "down": 5 - ASAH["wfns"]}
    for lower in ["down"], "down", {"up": False, "down": True}:
        options = {"threshold": {"down": 2}, "lower_is_positive": lower}
        metrics = evaluate(POOR, scores, n_resamples=50, **options).metrics
        up, down = metrics["models"]
        assert (up["lower_is_positive"], up["threshold"]["source"]) == (False, "youden")
        assert down["counts"] == counts_of(POOR, scores["down"] <= 2)
        assert metrics["comparisons"][0]["pvalue"] == pytest.approx(0.0271758)  # pROC


@pytest.mark.parametrize(
    ("threshold", "text"),
    [
        (0.31331833595467695, "0.313"),
        (0.69996833595467695, "0.69997"),
        (0.12345, "0.12345"),
        (12345.678901, "12346"),
    ],
)
def test_a_computed_threshold_is_printed_with_the_digits_that_it_needs(threshold, text):
    report = evaluate([0, 1, 0, 1], [0.1, 0.69995, 0.69997, 9], threshold=threshold)
    assert report.metrics["models"][0]["threshold"]["value"] == threshold
    assert report.table["Threshold"].tolist() == [f"≥ {text}"]


def test_rounding_error_above_one_keeps_the_calibration():
    risks = np.where(RISK.max() == RISK, 1.0000000000000002, RISK)
    assert model_of(Y, risks)["calibration"]["slope"]["estimate"] > 0


def test_calibration_is_summarised_with_intervals_and_a_baseline():
    report = evaluate(Y, RISK)
    found = report.metrics["models"][0]["calibration"]
    baseline = sk.brier_score_loss(Y, np.full(350, Y.mean()))
    assert found["brier_baseline"] == pytest.approx(baseline)
    assert found["observed_expected"]["estimate"] == pytest.approx(Y.sum() / RISK.sum())
    for name in "Calibration intercept", "Calibration slope", "Brier score":
        assert re.search(rf"{name} +\S+ \(95% CI ", report.summary())
    assert (
        f"{baseline:.3f}" in report.summary() and f"{baseline:.3f}" in report.paragraph
    )


def test_the_methods_give_versions_and_cite_just_what_was_used():
    text, references = evaluate(POOR, ASAH[["s100b", "ndka", "wfns"]]).methods.split(
        "\n\n"
    )
    assert f"NumPy {np.__version__}" in text and "evalcourse" in text
    cited = list(dict.fromkeys(re.findall(r"\[\d+\]", text)))
    assert cited == [line.split()[0] for line in references.splitlines()]
    assert "Holm" in references and "Youden" in references
    assert "Vickers" not in references and "Korn" not in references


def test_a_file_that_was_read_keeps_its_names_and_notes():
    read = read_predictions(data_path("aSAH.csv"), score="s100b", pos_label="Poor")
    metrics = evaluate(read).metrics
    assert metrics["models"] == evaluate(POOR, ASAH["s100b"]).metrics["models"]
    assert (metrics["data"]["file"], metrics["data"]["pos_label"]) == (
        "aSAH.csv",
        "Poor",
    )
    assert set(read.notes) < set(metrics["assumptions"])
    with pytest.raises(ValueError, match="its own scores"):
        evaluate(read, ASAH["ndka"])
    with pytest.raises(ValueError, match=r"read_predictions\(path, by='gender'\)"):
        evaluate(read, by="gender")


def test_sound_data_get_no_warning():
    assert codes(evaluate(Y, RISK)) == []


def test_a_low_auc_is_not_flipped_and_names_the_option():
    report = evaluate(Y, -RISK)
    assert report.metrics["models"][0]["auc"]["estimate"] < 0.1
    assert "lower_is_positive=True" in report.summary()


def test_infinity_and_undefined_are_null_but_can_be_told_apart():
    metrics = evaluate([0, 0, 0, 1, 1], [-np.inf, 1, 2, np.inf, np.inf]).metrics
    assert json.loads(json.dumps(metrics, allow_nan=False)) == metrics
    (model,) = metrics["models"]
    assert model["threshold"] == {
        "value": None,
        "source": "youden",
        "infinite": {"value": 1},
    }
    ratio = model["at_threshold"]["lr_positive"]
    assert ratio["estimate"] is None and ratio["low"] > 0
    assert ratio["infinite"] == {"estimate": 1, "high": 1}
    ppv = model_of([0, 1, 1], [1, 2, 3], threshold=9)["at_threshold"]["ppv"]
    assert ppv["estimate"] is None and "infinite" not in ppv


def test_numpy_settings_still_give_plain_json():
    report = evaluate(
        Y,
        RISK,
        threshold=np.float32(0.5),
        prevalence=np.float32(0.25),
        lower_is_positive=np.False_,
        n_resamples=np.int64(20),
        random_state=np.int64(3),
    )
    assert json.loads(json.dumps(report.metrics))["settings"]["seed"] == 3


def test_the_seed_is_fixed_unless_changed():
    first = evaluate(Y, RISK).metrics
    assert first == evaluate(Y, RISK).metrics
    assert first["models"] != evaluate(Y, RISK, random_state=1).metrics["models"]


def test_the_paragraph_claims_nothing_about_the_study():
    text = evaluate(BIOPSIES["y_true"], RISK, pos_label="malignant").paragraph
    assert f"Of 350 samples, {Y.sum()} " in text and "(malignant)" in text
    assert f"({np.sum(RISK[Y] >= 0.5)}/{Y.sum()}; 95% CI" in text
    claims = "independent|held|test set|validat|specified|patient|significant|good"
    assert not re.search(claims, text)


@pytest.mark.parametrize(
    ("scores", "options", "message"),
    [
        (RISK * 2, {"probabilities": True}, "between 0 and 1"),
        (RISK, {"probabilities": "no"}, "True or False"),
        (RISK, {"threshold": np.nan}, "finite number"),
        (RISK, {"threshold": "0.5"}, "finite number"),
        (RISK, {"threshold": {"b": 1}}, "names “b”, but the choices are “score”"),
        (RISK, {"lower_is_positive": ["b"]}, "names “b”"),
        (RISK, {"lower_is_positive": {"score": "no"}}, "True or False"),
        (RISK, {"auc_method": "exact"}, "auc_method"),
        (RISK, {"n_resamples": 10**12}, "n_resamples"),
        (RISK, {"groups": [1, 2]}, "groups has 2 values"),
        (None, {}, "scores are missing"),
        (RISK, {"prevalence": 5}, "prevalence must"),
        (RISK, {"confidence_level": 95}, "confidence_level must"),
        ({}, {}, "one or more models"),
        ({1: RISK, "1": RISK}, {}, "different names"),
        ({"a": RISK, "b": RISK[1:]}, {}, r"y_score\['b'\] has 349"),
        (dict.fromkeys(range(11), RISK), {}, "1 to 10 models"),
        ({"a": pd.Series(RISK), "b": pd.Series(RISK)[::-1]}, {}, "different order"),
    ],
)
def test_bad_input_is_named(scores, options, message):
    with pytest.raises(ValueError, match=message):
        evaluate(Y, scores, **options)


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (formatting.proportion, 0.99996, "0.99996"),
        (formatting.proportion, 1.0, "1.000"),
        (formatting.percent, 0.9996, "99.96%"),
        (formatting.percent, 0.00002, "0.002%"),
        (formatting.decimal, -0.0001, "0.000"),
        (formatting.ratio, np.inf, "infinity"),
        (formatting.percent, np.nan, "undefined"),
        (formatting.pvalue, 0.0496, "0.0496"),
        (formatting.pvalue, 0.0, "< 0.001"),
    ],
)
def test_rounding_never_changes_the_message(write, value, text):
    assert write(value) == text


def test_a_very_rare_outcome_has_a_net_benefit_that_can_be_read():
    truth = np.arange(5000) < 10
    risks = np.where(np.arange(5000) < 509, 0.008, 0.0005)
    text = evaluate(truth, risks, threshold=0.002, n_resamples=100).paragraph
    # At 0.2%, 499 false positives weigh as much as one true positive: 9 / 5,000.
    assert "At a risk threshold of 0.2%, the net benefit was 0.0018 (95% CI" in text
    assert "0.00200" in text  # the Brier baseline, 0.002 × 0.998


def test_a_marker_between_0_and_1_is_a_risk_only_if_the_user_says_so():
    read = read_predictions(FIXTURES / "report" / "marker.csv", pos_label="Poor")
    column = pd.Series(read.y_score, name="s100b")
    for report in evaluate(read), evaluate(read.y_true, column):
        (model,) = report.metrics["models"]
        assert model["calibration"] is None and model["threshold"]["source"] == "youden"
        assert "add probabilities=True" in report.summary()
        assert "Brier" not in report.summary() + report.paragraph
    stated = evaluate(read, probabilities=True)
    assert "Brier" in stated.summary() and "probabilities=True" not in stated.summary()
    assert model_of(read.y_true, column.rename("risk"))["probabilities"]


def test_stated_probabilities_leave_a_marker_beside_them_alone():
    table = pd.DataFrame({"a": RISK, "b": RISK * 50})
    models = evaluate(Y, table, probabilities=True, n_resamples=50).metrics["models"]
    assert [model["probabilities"] for model in models] == [True, False]


@pytest.mark.parametrize("n_models", [1, 2, 3, 6, 10])
@pytest.mark.parametrize("n_subsets", [1, 2, 3, 5])
def test_the_paragraph_is_short_whatever_the_design(n_models, n_subsets):
    rng = np.random.default_rng(0)
    scores = {f"model {k}": RISK ** rng.uniform(0.5, 2, 350) for k in range(n_models)}
    options = {"groups": np.arange(350) // 2, "prevalence": 0.1, "n_resamples": 5}
    if n_subsets > 1:
        names = np.array(["training", *(f"site {k}" for k in range(1, n_subsets))])
        by = names[np.arange(350) // 2 % n_subsets]
        options |= {"by": by, "threshold_from": "training"}
    text = evaluate(Y, scores, **options).paragraph
    assert 100 < len(text.split()) <= 250 and "net benefit was" in text
