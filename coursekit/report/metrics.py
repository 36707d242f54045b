"""metrics.json, a stored format that docs/report.md describes.

Other people's scripts read it. Keys may be added, but none is ever removed, renamed or
given a new meaning, which is why each is spelt out here and not taken from a class.
"""

import math
from dataclasses import asdict
from typing import Any

from helpers.interval import Interval
from helpers.metrics import METRICS

from .assumptions import assumptions
from .conclusions import conclusions
from .findings import Comparison, Findings, Model, Notice, Results
from .methods import installed_version, methods
from .paragraph import paragraph

FORMAT, FORMAT_VERSION = "evalcourse-metrics", 1
Json = dict[str, Any]


def as_metrics(findings: Findings) -> Json:
    """The findings as strict JSON values."""
    source, settings = findings.source, findings.settings
    # The top level describes the one part that chose no model or threshold, if any.
    chosen_in = settings.threshold_from
    fair = [p for p in findings.held_out if chosen_in is None or p.subset != chosen_in]
    main = fair[0] if len(fair) == 1 else None
    content = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "evalcourse_version": installed_version(),
        "data": _data(findings, main),
        "settings": {
            "confidence_level": settings.confidence_level,
            "n_resamples": settings.n_resamples,
            "seed": settings.seed,
        },
        "models": [_model(findings, model) for model in main.models] if main else [],
        "comparisons": [*map(_comparison, main.comparisons)] if main else [],
        "conclusions": [*map(str, conclusions(findings))],
        "assumptions": [*source.notes, *assumptions(findings)],
        "warnings": [*map(_warning, findings.notices)],
        "paragraph": paragraph(findings),
        "methods": methods(findings),
    }
    if split := findings.split:
        content |= {
            "pooled": [main.subset] if main else [],
            "threshold_from": settings.threshold_from,
            "subsets": [
                {
                    "column": split.column,
                    "value": each.subset,
                    "training": each.training,
                    "data": _data(findings, each),
                    "models": [_model(findings, model) for model in each.models],
                    "comparisons": [*map(_comparison, each.comparisons)],
                    "warnings": [*map(_warning, each.notices)],
                }
                for each in findings.parts
            ],
            "subset_comparisons": [
                {"model": pair.within} | _comparison(pair)
                for pair in findings.subset_comparisons
            ],
        }
    return _strict_object(content)


def _data(findings: Findings, results: Results | None) -> Json:
    source = findings.source
    samples = results.samples if results else findings.samples
    prevalence = results.prevalence if results else findings.settings.undefined
    return {
        "file": source.path.name if source.path else None,
        "label_column": source.label_column,
        "cluster_column": source.cluster_column,
        "pos_label": source.pos_label,
        "neg_label": source.neg_label,
        "n": samples.n,
        "n_positive": samples.n_positive,
        "n_negative": samples.n_negative,
        "n_patients": samples.n_patients,
        "n_dropped": source.n_dropped,
        "n_excluded": source.n_excluded,
        "prevalence": _interval(prevalence),
    }


def _model(findings: Findings, model: Model) -> Json:
    def intervals(*keys: str, prefix: str = "") -> Json:
        undefined = findings.settings.undefined
        return {k: _interval(model.intervals.get(prefix + k, undefined)) for k in keys}

    content = {
        "name": model.name,
        "lower_is_positive": model.lower_is_positive,
        "probabilities": model.are_probabilities,
        **intervals("auc", "average_precision"),
        "threshold": {"value": model.threshold.value, "source": model.threshold.source},
        "counts": model.counts and asdict(model.counts),
        "at_threshold": intervals(*(key for key in METRICS if key != "prevalence")),
        "optimism_corrected": None,
        "at_prevalence": None,
        "calibration": None,
        "roc_band": _band(model),
        "net_benefit": None,
    }
    if "corrected_sensitivity" in model.intervals:
        corrected = intervals("sensitivity", "specificity", prefix="corrected_")
        content["optimism_corrected"] = corrected
    if "moved_ppv" in model.intervals:
        moved = intervals("ppv", "npv", prefix="moved_")
        content["at_prevalence"] = {"prevalence": findings.settings.prevalence, **moved}
    if (curve := model.decision_curve) is not None:
        content["calibration"] = {
            **intervals("intercept", "slope", "observed_expected", "brier"),
            "brier_baseline": model.intervals["brier_baseline"].estimate,
        }
        columns = curve.reset_index()[
            ["threshold", "model", "low", "high", "treat_all"]
        ]
        content["net_benefit"] = columns.to_dict("list")
    return content


def _band(model: Model) -> Json | None:
    if (band := model.band) is None:
        return None
    parts = "korn-graubard" if model.samples.clustered else "bootstrap+wilson"
    return {
        "method": None if model.samples.cross_validated else f"{parts}+order-statistic",
        "specificity": band.index.tolist(),
        "sensitivity": band["estimate"].tolist(),
        "low": band["low"].tolist(),
        "high": band["high"].tolist(),
    }


def _comparison(pair: Comparison) -> Json:
    return {
        "a": pair.a,
        "b": pair.b,
        "auc_difference": _interval(pair.difference),
        "statistic": pair.test.statistic,
        "pvalue": pair.test.pvalue,
        "pvalue_holm": pair.pvalue_holm,
    }


def _warning(notice: Notice) -> Json:
    caution = notice.caution
    subset = {} if notice.subset is None else {"subset": notice.subset}
    return {
        "code": caution.code,
        "model": notice.model,
        "message": str(caution),
    } | subset


def _interval(interval: Interval) -> Json:
    return {
        "estimate": interval.estimate,
        "low": interval.low,
        "high": interval.high,
        "method": None if interval.method == "none" else interval.method,
    }


def _strict_object(content: Json) -> Json:
    """JSON has no infinity: write null, and give its sign under "infinite"."""
    strict = {key: _strict(value) for key, value in content.items()}
    signs = {
        key: 1 if value > 0 else -1
        for key, value in content.items()
        if isinstance(value, float) and math.isinf(value)
    }
    return strict | {"infinite": signs} if signs else strict


def _strict(value: object) -> object:
    if isinstance(value, dict):
        return _strict_object(value)
    if isinstance(value, list):
        return [_strict(item) for item in value]
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value
