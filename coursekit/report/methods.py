"""The names of the methods, and a methods paragraph with versions and references."""

import math
import platform
from collections.abc import Iterable, Iterator
from importlib import metadata

from helpers.cross_validation import METHODS_SENTENCE, TEST_SENTENCE
from helpers.interval import Interval
from helpers.translation import N_, _

from ..text.punctuation import running_text
from . import formatting as write
from .findings import Comparison, Findings
from .measures import RATES

CLUSTERED, CORRECTED = "-clustered", "optimism-"
# Each method's name, then the keys of its `REFERENCES`.
METHODS: dict[str, tuple[str, ...]] = {
    "wilson": (N_("Wilson's method"), "wilson"),
    "wilson-modified": (
        N_("the modified Wilson method for very small counts"),
        "brown",
    ),
    "korn-graubard": (N_("Korn and Graubard's method"), "korn"),
    "dirichlet": (N_("Dirichlet percentiles"),),
    "logit": (N_("logit method"),),
    "log": (N_("log method"),),
    "log-adjusted": (N_("log method, adjusted for a zero count"),),
    "mercaldo": (N_("Mercaldo's logit"),),
    "mercaldo-adjusted": (N_("Mercaldo's logit, adjusted for a zero count"),),
    "mover": (N_("the intervals of true and false positives, combined"),),
    "robust": (N_("the wider of Wald and robust t"),),
    "sandwich": (N_("cluster-robust Wald"),),
    "delong": (N_("DeLong's method"), "delong"),
    "delong-logit": (N_("DeLong's method on the logit scale"), "delong"),
    "newcombe": (N_("Newcombe's score method"), "newcombe"),
    "delong-logit+newcombe": (
        N_("the outer limits of DeLong's logit interval and Newcombe's interval"),
        *("delong", "newcombe"),
    ),
    "obuchowski": (N_("Obuchowski's method"), "obuchowski"),
    "obuchowski-logit": (N_("Obuchowski's method on the logit scale"), "obuchowski"),
    "obuchowski-logit+newcombe": (
        N_("the outer limits of Obuchowski's logit interval and Newcombe's interval"),
        *("obuchowski", "newcombe"),
    ),
    "bootstrap": (N_("the stratified percentile bootstrap"),),
    "cluster-bootstrap": (N_("the percentile bootstrap of whole patients"),),
    "cv-widened": (N_("an interval widened for cross-validation"),),
    "paired delong": (N_("DeLong's paired test"), "delong"),
    "unpaired delong": (N_("DeLong's unpaired test"), "delong"),
    "paired obuchowski": (N_("Obuchowski's paired test"), "obuchowski"),
    "unpaired obuchowski": (N_("Obuchowski's unpaired test"), "obuchowski"),
    "paired cv-widened": (N_("a paired t-test widened for cross-validation"),),
}
# For a report that has these measures. A field becomes the number of a reference.
SENTENCES = {
    "average_precision": N_(
        "Average precision has a logit interval {boyd}, likelihood ratios have "
        "intervals on the log scale, and F1, MCC and balanced accuracy have percentile "
        "intervals from a Dirichlet distribution of the four counts."
    ),
    "corrected_sensitivity": N_(
        "Where a threshold maximised Youden's index {youden} in the samples that "
        "tested it, the bootstrap estimate of the optimism was subtracted from "
        "sensitivity and specificity."
    ),
    "moved_ppv": N_(
        "Predictive values at the assumed prevalence have Mercaldo's logit interval "
        "{mercaldo}."
    ),
    "brier": N_(
        "The calibration slope, and the intercept with the slope fixed at 1, came from "
        "logistic regression on the log-odds of the predicted risk, with intervals "
        "from the larger of the model-based and the robust variance. The Brier score "
        "and the ratio of observed to expected positives (O/E) have intervals on the "
        "log scale. The Brier baseline gives everyone the prevalence as their risk. "
        "Net benefit was computed by decision curve analysis {vickers}."
    ),
}
# Messages too, so that an edition can use its own style of references.
REFERENCES = {
    "boyd": N_(
        "Boyd K, Eng KH, Page CD. Area under the precision-recall curve: point "
        "estimates and confidence intervals. ECML PKDD 2013:451-466."
    ),
    "brown": N_(
        "Brown LD, Cai TT, DasGupta A. Interval estimation for a binomial proportion. "
        "Stat Sci 2001;16:101-133."
    ),
    "delong": N_(
        "DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more"
        " correlated receiver operating characteristic curves: a nonparametric "
        "approach. Biometrics 1988;44:837-845."
    ),
    "holm": N_(
        "Holm S. A simple sequentially rejective multiple test procedure. Scand J Stat "
        "1979;6:65-70."
    ),
    "korn": N_(
        "Korn EL, Graubard BI. Confidence intervals for proportions with small expected"
        " number of positive counts estimated from survey data. Survey Methodology "
        "1998;24:193-201."
    ),
    "mercaldo": N_(
        "Mercaldo ND, Lau KF, Zhou XH. Confidence intervals for predictive values with "
        "an emphasis to case-control studies. Stat Med 2007;26:2170-2183."
    ),
    "newcombe": N_(
        "Newcombe RG. Confidence intervals for an effect size measure based on the "
        "Mann-Whitney statistic. Part 2: asymptotic methods and evaluation. Stat Med "
        "2006;25:559-573."
    ),
    "obuchowski": N_(
        "Obuchowski NA. Nonparametric analysis of clustered ROC curve data. Biometrics "
        "1997;53:567-578."
    ),
    "vickers": N_(
        "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating "
        "prediction models. Med Decis Making 2006;26:565-574."
    ),
    "wilson": N_(
        "Wilson EB. Probable inference, the law of succession, and statistical "
        "inference. J Am Stat Assoc 1927;22:209-212."
    ),
    "youden": N_("Youden WJ. Index for rating diagnostic tests. Cancer 1950;3:32-35."),
}
LIBRARIES = ("NumPy", "SciPy", "pandas", "statsmodels", "Matplotlib")


class Citations(dict[str, str]):
    """Numbers each reference when a sentence first cites it."""

    def __missing__(self, key: str) -> str:
        self[key] = f"[{len(self) + 1}]"
        return self[key]

    def methods(self, codes: Iterable[str]) -> str:
        """The methods' names, each with the numbers of its references."""
        names = []
        for code in sorted(set(codes)):
            keys = METHODS[code.removesuffix(CLUSTERED)][1:]
            numbers = "".join(self[key] for key in keys)
            text = _("{method} {citation}") if keys else "{method}"
            names.append(text.format(method=name_of(code), citation=numbers))
        return write.listed(names)


def installed_version(package: str = "evalcourse") -> str | None:
    """A package's version, or None in a checkout that was never installed."""
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def name_of(code: str) -> str:
    """A method's name, as a reader would look it up."""
    if code.endswith(CLUSTERED):
        method = name_of(code.removesuffix(CLUSTERED))
        return _("{method}, at the effective sample size").format(method=method)
    if code.startswith(CORRECTED):
        method = name_of(code.removeprefix(CORRECTED))
        return _("{method}, after a bootstrap correction").format(method=method)
    return _(METHODS[code][0]) if code in METHODS else code


def method_name(interval: Interval) -> str:
    """The name of the interval's method, or nothing if it has no limits."""
    return "" if math.isnan(interval.low) else name_of(interval.method)


def names_of_tests(family: Iterable[Comparison]) -> str:
    return write.listed(dict.fromkeys(name_of(pair.test.method) for pair in family))


def methods(findings: Findings) -> str:
    """The paragraph, an empty line, and the references, one on each line."""
    cited = Citations()
    level = write.stated_percent(findings.settings.confidence_level)
    opening = _("All confidence intervals (CI) are two-sided {level} intervals.")
    describe = _of_folds if findings.samples.cross_validated else _of_intervals
    sentences = [
        opening.format(level=level),
        *describe(findings, cited),
        *_of_tests(findings, cited),
        _software(),
    ]
    references = (number + " " + _(REFERENCES[key]) for key, number in cited.items())
    return "\n".join([running_text(sentences), "", *references]).strip()


def _used(findings: Findings, *keys: str) -> list[str]:
    """The codes of the methods that gave these measures their limits."""
    found = (model.intervals.get(key) for model in findings.models for key in keys)
    return [each.method for each in found if each and not math.isnan(each.low)]


def _of_intervals(findings: Findings, cited: Citations) -> Iterator[str]:
    if codes := _used(findings, "auc"):
        yield _("AUC intervals used {methods}.").format(methods=cited.methods(codes))
    if codes := _used(findings, *RATES, "accuracy"):
        template = _("Intervals of proportions used {methods}.")
        yield template.format(methods=cited.methods(codes))
    for key, sentence in SENTENCES.items():
        if _used(findings, key):
            yield _(sentence).format_map(cited)
    if any(part.samples.clustered for part in findings.parts):
        yield _(
            "All intervals allow for several samples per patient, by cluster-robust "
            "variances or by the effective sample size."
        )
    template = _("Resampling used up to {n:,} draws.")
    if (seed := findings.settings.seed) is not None:
        template = _("Resampling used up to {n:,} draws and the seed {seed}.")
    yield template.format(n=findings.settings.n_resamples, seed=seed)


def _of_folds(findings: Findings, cited: Citations) -> Iterator[str]:
    yield _(METHODS_SENTENCE)
    if findings.comparisons:
        yield _(TEST_SENTENCE)
    yield _(
        "The ROC curve is the folds' mean sensitivity at each specificity. Any other "
        "result was computed from all out-of-fold predictions, and has no interval."
    )


def _of_tests(findings: Findings, cited: Citations) -> Iterator[str]:
    models, subsets = findings.comparisons, findings.subset_comparisons
    if models and not findings.samples.cross_validated:
        tests = cited.methods(pair.test.method for pair in models)
        yield _("Models were compared by {tests}.").format(tests=tests)
    if subsets:
        tests = cited.methods(pair.test.method for pair in subsets)
        yield _("Independent subsets were compared by {tests}.").format(tests=tests)
    if models or subsets:
        yield _("All tests were two-sided.")
    if any(pair.adjusted for pair in models + subsets):
        yield _(
            "The p-values, but not the intervals, were adjusted by Holm's method "
            "{holm}. The tests between models on one set of samples were one family, "
            "and any tests between subsets were another."
        ).format_map(cited)


def _software() -> str:
    def named(package: str) -> str:
        return f"{package} {installed_version(package) or ''}".strip()

    return _(
        "The analysis used {evalcourse} in Python {python}, with {others}."
    ).format(
        evalcourse=named("evalcourse"),
        python=platform.python_version(),
        others=write.listed(map(named, LIBRARIES)),
    )
