"""metrics.json version 1 is a promise. Never regenerate its fixture: add another."""

import json
import re

import numpy as np
import pytest

from helpers import evaluate
from tests.paths import ROOT

FIXTURE = ROOT / "tests" / "fixtures" / "report" / "metrics_v1.json"
DOCS = ROOT / "docs" / "report.md"
# Prose and the package's version may change. Their types may not.
FREE_TEXT = {"evalcourse_version", "paragraph", "methods", "message", "assumptions"}
# Intervals that were missing or covered too little, and the band's fuller name.
BETTER_METHODS = {
    None: {"logit", "wilson", "log"},
    "bootstrap": {"dirichlet"},
    "bootstrap+wilson": {"bootstrap+wilson+order-statistic"},
}
# Intervals that covered too little, and may only have become wider.
WIDER_METHODS = {"wilson": "wilson-modified", "wald": "robust"}
# Each says that the method of one interval covers too little.
RETIRED_OR_NEW_WARNINGS = {"zero_count", "few_errors", "calibration_too_narrow"}


def made_up_report(**options):
    """Risks and a marker, with infinite and undefined results, to use every key."""
    y = ["well"] * 6 + ["ill"] * 4
    scores = {
        "risk": [0.05, 0.1, 0.2, 0.3, 0.35, 0.4, 0.15, 0.25, 0.42, 0.45],
        "marker": [-np.inf, 2, 3, 4, 5, 7, 4, 8, 9, 10],
    }
    return evaluate(y, scores, pos_label="ill", prevalence=0.1, **options)


def assert_honours(new, old, where="metrics"):
    if isinstance(old, dict):
        # Resampled limits depend on NumPy's generators, which may change.
        open_limits = old.get("method", "") in BETTER_METHODS
        if "method" in new and new["method"] == WIDER_METHODS.get(old.get("method")):
            assert new["low"] <= old["low"] + 1e-9, where
            assert new["high"] >= old["high"] - 1e-9, where
            old = old | {key: new[key] for key in ("method", "low", "high")}
        for key, value in old.items():
            assert key in new, f"{where} has lost {key}"
            if open_limits and key == "method":
                assert new[key] in {value, *BETTER_METHODS[value]}, where
            elif open_limits and key in {"low", "high"}:
                assert value is None or isinstance(new[key], type(value)), where
            elif key in FREE_TEXT:
                assert isinstance(new[key], type(value)) or key == "evalcourse_version"
            elif key == "warnings":
                assert warned(new[key]) == warned(value), where
            else:
                assert_honours(new[key], value, f"{where}.{key}")
    elif isinstance(old, list):
        assert len(new) == len(old), where
        for position, pair in enumerate(zip(new, old, strict=True)):
            assert_honours(*pair, f"{where}[{position}]")
    elif isinstance(old, float):
        assert new == pytest.approx(old, rel=1e-6, abs=1e-9), where
    else:
        assert new == old and type(new) is type(old), where


def warned(warnings):
    assert all(isinstance(each["message"], str) for each in warnings)
    return {
        (w["code"], w["model"])
        for w in warnings
        if w["code"] not in RETIRED_OR_NEW_WARNINGS
    }


def keys(node):
    if isinstance(node, dict):
        yield from node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from keys(child)


def test_version_1_is_honoured():
    assert_honours(made_up_report().metrics, json.loads(FIXTURE.read_text("ascii")))


@pytest.mark.parametrize(
    "change",
    [
        lambda m: m["data"].pop("n"),
        lambda m: m["warnings"].clear(),
        lambda m: m["models"][0]["auc"].update(low=0.0),
        lambda m: m["models"][0]["average_precision"].update(estimate=0.5),
        lambda m: m["models"][0]["at_threshold"]["f1"].update(method="wald"),
    ],
)
def test_a_broken_promise_is_seen(change):
    metrics = made_up_report().metrics
    change(metrics)
    with pytest.raises(AssertionError):
        assert_honours(metrics, json.loads(FIXTURE.read_text("ascii")))


def test_a_subset_has_the_keys_of_version_1():
    old = json.loads(FIXTURE.read_text("ascii"))
    (subset,) = made_up_report(by=["test"] * 10).metrics["subsets"]
    parts = ("data", "models", "comparisons", "warnings")
    assert_honours(subset, {key: old[key] for key in parts})


def test_every_key_is_documented():
    code = " ".join(re.findall(r"`([^`\n]+)`", DOCS.read_text("utf-8")))
    reports = made_up_report(), made_up_report(by=list("ab" * 5))
    used = {key for report in reports for key in keys(report.metrics)}
    assert used - set(re.findall(r"\w+", code)) == set()


def test_every_warning_code_is_documented():
    source = (ROOT / "coursekit" / "report" / "cautions.py").read_text("utf-8")
    codes = set(re.findall(r'Caution\(\s*"(\w+)"', source))
    assert len(codes) > 10
    assert codes - set(re.findall(r"`(\w+)`", DOCS.read_text("utf-8"))) == set()
