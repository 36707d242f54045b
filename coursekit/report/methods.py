"""The names of the methods, and a methods paragraph with versions and references."""

import math
import platform
from collections.abc import Iterable, Iterator
from importlib import metadata

from helpers.interval import Interval
from helpers.translation import N_, _

from ..text.punctuation import running_text
from . import formatting as write
from .findings import Comparison, Findings

CLUSTERED = "-clustered"
NAMES = {
    "wilson": N_("Wilson"),
    "wilson-modified": N_("modified Wilson"),
    "optimism-wilson-modified": N_("bootstrap correction, then modified Wilson"),
    "korn-graubard": N_("Korn-Graubard"),
    "optimism-wilson": N_("bootstrap correction, then Wilson"),
    "optimism-korn-graubard": N_("bootstrap correction, then Korn-Graubard"),
    "dirichlet": N_("Dirichlet percentiles"),
    "logit": N_("logit method"),
    "log": N_("log method"),
    "log-adjusted": N_("log method, adjusted for a zero count"),
    "mercaldo": N_("Mercaldo's logit"),
    "mercaldo-adjusted": N_("Mercaldo's logit, adjusted for a zero count"),
    "delong": N_("DeLong"),
    "delong-logit": N_("DeLong, logit scale"),
    "newcombe": N_("Newcombe"),
    "delong-logit+newcombe": N_("outer limits of logit DeLong and Newcombe"),
    "obuchowski": N_("Obuchowski"),
    "obuchowski-logit": N_("Obuchowski, logit scale"),
    "obuchowski-logit+newcombe": N_("outer limits of logit Obuchowski and Newcombe"),
    "bootstrap": N_("percentile bootstrap"),
    "cluster-bootstrap": N_("percentile bootstrap of patients"),
    "paired delong": N_("paired DeLong"),
    "unpaired delong": N_("unpaired DeLong"),
    "paired obuchowski": N_("paired Obuchowski"),
    "unpaired obuchowski": N_("unpaired Obuchowski"),
    "robust": N_("the wider of Wald and robust t"),
    "sandwich": N_("cluster-robust Wald"),
}
# A field such as {delong} becomes the number of its entry in REFERENCES.
SENTENCES = {
    "delong": N_("AUC intervals used DeLong's variance {delong}."),
    "delong-logit": N_(
        "AUC intervals used DeLong's variance {delong} on the logit scale."
    ),
    "newcombe": N_("AUC intervals used Newcombe's score method {newcombe}."),
    "delong-logit+newcombe": N_(
        "AUC intervals took the outer limits of two intervals: DeLong's {delong} on "
        "the logit scale, and Newcombe's {newcombe}."
    ),
    "obuchowski": N_(
        "AUC intervals used Obuchowski's variance for clustered data {obuchowski}."
    ),
    "obuchowski-logit": N_(
        "AUC intervals used Obuchowski's variance for clustered data {obuchowski} on "
        "the logit scale."
    ),
    "obuchowski-logit+newcombe": N_(
        "AUC intervals took the outer limits of two intervals: Obuchowski's for "
        "clustered data {obuchowski} on the logit scale, and Newcombe's {newcombe} at "
        "the effective sample size."
    ),
    "newcombe-clustered": N_(
        "AUC intervals used Newcombe's score method {newcombe} at the effective "
        "sample size."
    ),
    "bootstrap": N_("AUC intervals used the stratified percentile bootstrap."),
    "cluster-bootstrap": N_(
        "AUC intervals used the percentile bootstrap of whole patients."
    ),
    "paired delong": N_(
        "Models were compared on the same samples by DeLong's paired test {delong}."
    ),
    "paired obuchowski": N_(
        "Models were compared on the same samples by Obuchowski's paired test for "
        "clustered data {obuchowski}."
    ),
    "unpaired delong": N_(
        "Independent subsets were compared by an unpaired test with DeLong's "
        "variances {delong}."
    ),
    "unpaired obuchowski": N_(
        "Independent subsets were compared by an unpaired test with Obuchowski's "
        "variances {obuchowski}."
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
    return _(NAMES[code]) if code in NAMES else code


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
    sentences = [
        opening.format(level=level),
        *(sentence.format_map(cited) for sentence in _statistics(findings)),
        *_software(findings),
    ]
    references = (number + " " + _(REFERENCES[key]) for key, number in cited.items())
    return "\n".join([running_text(sentences), "", *references])


def _statistics(findings: Findings) -> Iterator[str]:
    parts = [*findings.parts, *filter(None, [findings.pooled])]
    models = [m for part in parts if part.samples.has_both_classes for m in part.models]
    auc_methods = dict.fromkeys(model.auc.method for model in models)
    if len(auc_methods) > 1:
        yield _("The method of each AUC interval depended on its data, as follows.")
    yield from (_(SENTENCES[code]) for code in auc_methods)
    clustered = any(part.samples.clustered for part in parts)
    if clustered:
        yield _(
            "Proportions have Korn and Graubard's interval {korn}. The other intervals "
            "allow for several samples per patient by cluster-robust variances or by "
            "the effective sample size."
        )
    if not all(part.samples.clustered for part in parts):
        yield _(
            "Proportions of independent samples have Wilson's interval {wilson}, with "
            "Brown, Cai and DasGupta's modification for very small counts {brown}."
        )
    yield _(
        "Average precision has a logit interval {boyd}, likelihood ratios have "
        "intervals on the log scale, and F1, MCC and balanced accuracy have percentile "
        "intervals from a Dirichlet distribution of the four counts."
    )
    if any(model.corrected for model in models):
        yield _(
            "Where a threshold maximised Youden's index {youden} in the samples that "
            "tested it, the bootstrap estimate of the optimism was subtracted from "
            "sensitivity and specificity."
        )
    if any(model.at_prevalence for model in models):
        yield _(
            "Predictive values at the assumed prevalence have Mercaldo's logit "
            "interval {mercaldo}."
        )
    if any(model.risks for model in models):
        yield _(
            "The calibration slope, and the intercept with the slope fixed at 1, came "
            "from logistic regression on the log-odds of the predicted risk, with "
            "intervals from the larger of the model-based and the robust variance. "
            "The Brier score and the ratio of observed to expected "
            "positives (O/E) have intervals on the log scale. Net benefit was computed "
            "by decision curve analysis {vickers}."
        )
    families = [*(p.comparisons for p in findings.parts), findings.subset_comparisons]
    tests = dict.fromkeys(pair.test.method for family in families for pair in family)
    yield from (_(SENTENCES[code]) for code in tests)
    if tests:
        yield _("All tests were two-sided.")
    if any(len(family) > 1 for family in families):
        yield _(
            "Within each table of tests, the p-values, but not the intervals, were "
            "adjusted by Holm's method {holm}."
        )


def _software(findings: Findings) -> Iterator[str]:
    settings = findings.settings
    template = _("Resampling used {n:,} draws.")
    if settings.seed is not None:
        template = _("Resampling used {n:,} draws and the seed {seed}.")
    if findings.samples.clustered and any(
        model.corrected for part in findings.parts for model in part.models
    ):
        yield _("In large data, the optimism was estimated from fewer draws.")
    yield template.format(n=settings.n_resamples, seed=settings.seed)

    def named(package: str) -> str:
        return f"{package} {installed_version(package) or ''}".strip()

    yield _("The analysis used {evalcourse} in Python {python}, with {others}.").format(
        evalcourse=named("evalcourse"),
        python=platform.python_version(),
        others=write.listed(map(named, LIBRARIES)),
    )
