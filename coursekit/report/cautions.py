"""The report's own warnings. Their codes are part of metrics.json."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from helpers.cautions import Caution
from helpers.translation import N_

from ..reading.asking import ONLY_TRAINING
from ..text.options import Option
from .findings import Model, Notice, Results, Samples, Settings, Split
from .formatting import quoted

# Rules of thumb for the size of the smaller class.
FEW = 30
FEW_FOR_CALIBRATION = 100
RATES_OF_CALLS = ("sensitivity", "fpr")  # of positive predictions, in each class

# The statistics' own sentences advise a programmer, so the report has its own.
HARD_LABELS = Caution(
    "hard_labels",
    N_(
        "The scores take at most two values, so they look like hard labels (predicted "
        "classes), which give no real ROC curve. Use the model's probabilities or raw "
        "scores if you have them."
    ),
)
NO_AUC_INTERVAL = Caution(
    "auc_interval",
    N_(
        "The chosen method gives the AUC no interval, or one of zero width, in these "
        "data. Use {option}."
    ),
    option=Option("auc_method", "auto"),
)
FEW_PATIENTS = Caution(
    "few_groups",
    N_(
        "A class has very few patients, so the intervals may be too narrow, even "
        "though they allow for several rows per patient."
    ),
)
FEW_FOR_FOLDS = Caution(
    "few_for_cv",
    N_(
        "A class has very few patients. Cross-validated intervals were not checked "
        "for so few, and may be too narrow."
    ),
)
UNRELIABLE_TEST = Caution(
    "comparison",
    N_(
        "The test between AUCs is unreliable when a class is small or the AUCs are "
        "near 1. Its p-values may be too small and its intervals too narrow."
    ),
)
UNDEFINED_TEST = Caution(
    "comparison",
    N_(
        "At least one test between AUCs cannot be used, because the estimated "
        "variance of the difference is zero. Quote each AUC instead."
    ),
)
NO_COMPARISON = Caution(
    "comparison",
    N_("The AUCs were not compared: the test needs two patients in each class."),
)
REWORDED = {
    "hard_labels": HARD_LABELS,
    "zero_width": NO_AUC_INTERVAL,
    "delong_undefined": NO_AUC_INTERVAL,
    "few_groups": FEW_PATIENTS,
    "few_for_cv": FEW_FOR_FOLDS,
    "few_for_test": UNRELIABLE_TEST,
    "few_misranked": UNRELIABLE_TEST,
    "comparison_undefined": UNDEFINED_TEST,
    "comparison_zero_width": UNDEFINED_TEST,
}
ABOUT_CALIBRATION = ("calibration_", "slope_", "certain_")  # beginnings of codes


def _reworded(caution: Caution) -> Caution:
    """A caution of the statistics, under the report's code."""
    if caution.code.startswith(ABOUT_CALIBRATION):
        return Caution("calibration", caution.template, **caution.parameters)
    return REWORDED.get(caution.code, caution)


def about_tests(raised: Iterable[Caution]) -> list[Notice]:
    """Cautions of the tests, without those that each model already has."""
    found = map(_reworded, raised)
    return [Notice(each) for each in found if each not in (HARD_LABELS, FEW_PATIENTS)]


def about_samples(samples: Samples) -> Iterator[Notice]:
    """Warnings that hold whatever the scores are."""
    if not samples.has_both_classes:
        template = N_(
            "These rows hold only one class, so the AUC and all other results that "
            "need both classes are undefined."
        )
        yield Notice(Caution("one_class", template))
    positives = N_(
        "Few positives: only {n}. Each one moves the sensitivity by {step:.1f} "
        "percentage points, so that estimate is imprecise."
    )
    negatives = N_(
        "Few negatives: only {n}. Each one moves the specificity by {step:.1f} "
        "percentage points, so that estimate is imprecise."
    )
    for code, template, n in [
        ("few_positives", positives, samples.n_positive),
        ("few_negatives", negatives, samples.n_negative),
    ]:
        if 0 < n < FEW:
            yield Notice(Caution(code, template, n=n, step=100 / n))


def about_model(model: Model, raised: Iterable[Caution]) -> list[Notice]:
    """Warnings about one column of scores, after those that its statistics raised."""
    samples, found = model.samples, [*map(_reworded, raised)]
    if samples.cross_validated:  # these are about intervals that it does not give
        found = [c for c in found if c.code not in ("few_errors", "few_groups")]
    if model.intervals["auc"].estimate == 1:
        template = N_(
            "The scores separate the classes perfectly. That can happen in a small "
            "sample, but check that the model was not trained on these samples and "
            "that the score is not derived from the label."
        )
        found.append(Caution("perfect_separation", template))
    if infinite := int(np.isinf(samples.scores[model.name]).sum()):
        template = N_(
            "Infinite scores: {n:,}. They rank beyond every finite score, and any "
            "histogram counts them in its outermost bars."
        )
        found.append(Caution("infinite_scores", template, n=infinite))
    calls = [
        model.intervals[k].estimate for k in RATES_OF_CALLS if k in model.intervals
    ]
    if calls in ([0, 0], [1, 1]):
        template = N_(
            "At the threshold {threshold} all samples are classified alike, so some "
            "results are undefined. Check that the threshold suits the scale of the "
            "scores."
        )
        threshold = model.threshold.text
        found.append(Caution("one_sided_calls", template, threshold=threshold))
    smaller = min(samples.n_positive, samples.n_negative)
    if model.risks is not None and smaller < FEW_FOR_CALIBRATION:
        template = N_(
            "With fewer than {n} samples in a class, the calibration results and the "
            "decision curve are only a rough guide."
        )
        found.append(Caution("few_for_calibration", template, n=FEW_FOR_CALIBRATION))
    return [Notice(c, None if c is FEW_PATIENTS else model.name) for c in found]


def with_directions(parts: list[Results], settings: Settings) -> list[Results]:
    """Add a warning for each AUC below 0.5, with advice that harms no other result."""
    models = [model for part in parts for model in part.models]
    rising = {m.name for m in models if m.intervals["auc"].estimate >= 0.5}

    def notice(model: Model) -> Notice:
        name = model.name
        others = [other for other in settings.lower_is_positive if other != name]
        option = Option("lower_is_positive", others or True)
        if name in rising or model.samples.cross_validated:
            template = N_(
                "The AUC is below 0.5: in these rows the scores tend to rank negatives "
                "ahead of positives. Check that these rows hold the scores and the "
                "labels that you meant."
            )
        elif name not in settings.lower_is_positive:
            template = N_(
                "The AUC is below 0.5: in these data the scores tend to rank negatives "
                "ahead of positives. If this score is known to fall in disease, use "
                "{option}. Check the positive class too. Do not reverse a score only "
                "because that raises its AUC."
            )
            if len(model.samples.scores) > 1:
                option = Option("lower_is_positive", [*others, name])
        elif rising.intersection(others):
            template = N_(
                "The AUC is below 0.5 when a lower score is taken to mean positive. If "
                "this score rises in disease, use {option} instead."
            )
        else:
            template = N_(
                "The AUC is below 0.5 when a lower score is taken to mean positive. "
                "Check that you meant to use {option}, and check the positive class."
            )
            option = Option("lower_is_positive", True)
        return Notice(Caution("auc_below_half", template, option=option), name)

    def warned(part: Results) -> Results:
        low = [notice(m) for m in part.models if m.intervals["auc"].estimate < 0.5]
        return replace(part, notices=[*low, *part.notices])

    return [*map(warned, parts)]


def about_split(
    subsets: list[Results],
    split: Split,
    shared: list[tuple[str, str]],
    settings: Settings,
) -> Iterator[Notice]:
    """Warnings about how the subsets relate to each other."""
    if all(each.training for each in subsets):
        yield Notice(ONLY_TRAINING)
    if any((a in split.training) != (b in split.training) for a, b in shared):
        template = N_(
            "Some samples or patients occur under more than one value of {column}. If "
            "a model was trained and tested on the same patients, its test results are "
            "optimistic too. Split the data by patient, and train again. If each "
            "cohort only numbers its own patients, give every patient a different id."
        )
        yield Notice(Caution("shared_patients", template, column=quoted(split.column)))
    own = any(m.threshold.source == "youden" for s in subsets for m in s.models)
    if own and len(subsets) > 1 and settings.threshold_from is None and not shared:
        template = N_(
            "Each subset has its own Youden threshold, chosen on its own rows. Its "
            "sensitivity and specificity are therefore optimistic, and do not test one "
            "rule in all subsets. Use one threshold for all with {option}."
        )
        option = choosing_in_training(subsets) or Option("threshold")
        yield Notice(Caution("threshold_per_subset", template, option=option))


def choosing_in_training(parts: list[Results]) -> Option | None:
    """The option that takes the thresholds from the training rows, if it can."""
    usable = (p.subset for p in parts if p.training and p.samples.has_both_classes)
    return next((Option("threshold_from", subset) for subset in usable), None)


def said_once(notices: Iterable[Notice], n_models: int) -> list[Notice]:
    """Drop repeats, and make a warning that every model has into one for all."""
    distinct = {(identity(each.caution), each.model): each for each in notices}
    models = Counter(key for key, model in distinct if model is not None)
    merged = {}
    for (key, model), notice in distinct.items():
        of_all = models[key] == n_models > 1
        merged[key, None if of_all else model] = Notice(
            notice.caution, None if of_all else model
        )
    return list(merged.values())


def identity(caution: Caution) -> tuple[str, str, str]:
    """Equal for two cautions that say the same thing."""
    return caution.code, caution.template, repr(caution.parameters)
