"""Whether reported limits are a 95% interval, by any accepted method.

Limits pass if a formula gives them. Otherwise they may come from resampling, and differ
from run to run. Then they pass if they leave about 2.5% in each tail of the resamples.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri, rel_entr

from helpers.auc import auc_ci
from helpers.cautions import collect_cautions
from helpers.metrics import METRICS
from helpers.proportions import proportion_limits
from helpers.validation import Floats

LEVEL, TAIL = 0.95, 0.025
OTHER_LEVELS = (0.9, 0.99, 0.05, 0.8, 0.975, 0.5)
# With 1,000 resamples, the mean of two tails of 2.5% has a standard deviation of 0.35%.
MEAN_TAILS, EACH_TAIL = (0.013, 0.037), (0.001, 0.09)
RESAMPLES = 4000

Counts = tuple[int, int, int, int]
Limits = tuple[float, float]
# For one way to read an interval: the proportion of the distribution below a value.
Below = Callable[[float], float]


@dataclass(frozen=True)
class Claim:
    """Reported limits, with the limits of each formula and the other readings."""

    limits: Limits
    rounding: float
    formulas: Callable[[float], Iterable[Limits]]
    tails: Callable[[], Sequence[Limits]]

    def formulas_that_fit(self, level: float) -> Iterator[int]:
        # Some programs let a limit pass 1, round z to 1.96, or solve approximately.
        given = np.minimum(self.limits, 1)
        for i, limits in enumerate(self.formulas(level)):
            if np.abs(np.minimum(limits, 1) - given).max() <= self.rounding + 2e-4:
                yield i


def level_of(claims: Sequence[Claim]) -> float | None:
    """The confidence level of intervals made by one method, or None if unknown."""
    unexplained = [c for c in claims if next(c.formulas_that_fit(LEVEL), None) is None]
    if not unexplained:
        return LEVEL
    other = next(
        (
            level
            for level in OTHER_LEVELS
            if set.intersection(*({*c.formulas_that_fit(level)} for c in claims))
        ),
        None,
    )
    # Limits with two decimals can equal those of some formula by chance.
    if other and all(claim.rounding < 0.001 for claim in claims):
        return other
    for tails in zip(*(claim.tails() for claim in unexplained), strict=True):
        if _within(np.mean(tails), MEAN_TAILS) and _within(tails, EACH_TAIL):
            return LEVEL
    return other


def metric_claim(key: str, counts: Counts, limits: Limits, rounding: float) -> Claim:
    """The claim that `limits` are an interval for a metric of these counts."""
    metric = METRICS[key]

    def value(cells: Floats) -> Floats:
        return np.asarray(metric.of(cells.T))

    def formulas(level: float) -> Iterable[Limits]:
        if metric.kind != "proportion":
            return []
        k, n = map(int, metric.fraction(*counts))
        return _proportion_limits(k, n, level)

    def tails() -> Sequence[Limits]:
        cells = np.array(counts, dtype=float)
        left_out = value(np.maximum(cells - np.eye(4), 0))
        influence = np.repeat(value(cells) - left_out, counts)
        readings = [
            reading
            for drawn in _resampled_counts(counts)
            for reading in _readings(value(drawn), float(value(cells)), influence)
        ]
        pairs = [_tails(below, limits, rounding) for below in readings]
        if metric.kind == "proportion":
            k, n = map(int, metric.fraction(*counts))
            pairs.append(_binomial_tails(k, n, limits, rounding))
        return pairs

    return Claim(limits, rounding, formulas, tails)


def auc_claim(labels: Floats, scores: Floats, limits: Limits, rounding: float) -> Claim:
    """The claim that `limits` are an interval for the AUC of these scores."""
    positives, negatives = np.sort(scores[labels == 1]), np.sort(scores[labels == 0])
    m, n = len(positives), len(negatives)
    lower, not_higher = (
        np.searchsorted(negatives, positives, side) for side in ("left", "right")
    )
    auc = float(np.mean(lower + not_higher) / (2 * n))

    def formulas(level: float) -> Iterator[Limits]:
        for method in "auto", "delong", "delong-logit", "newcombe":
            with collect_cautions():
                ci = auc_ci(labels == 1, scores, method=method, confidence_level=level)
            yield ci.low, ci.high
        # Hanley and McNeil (1982), Radiology 143, 29-36.
        spread = 1 + (m - 1) * (1 - auc) / (2 - auc) + (n - 1) * auc / (1 + auc)
        error = _z(level) * np.sqrt(auc * (1 - auc) * spread / (m * n))
        yield auc - error, auc + error

    def tails() -> Sequence[Limits]:
        generator = np.random.default_rng(0)
        weights = generator.multinomial(m, np.full(m, 1 / m), RESAMPLES)
        drawn = generator.multinomial(n, np.full(n, 1 / n), RESAMPLES)
        below = np.pad(drawn.cumsum(axis=1), ((0, 0), (1, 0)))
        pairs = (weights * (below[:, lower] + below[:, not_higher])).sum(axis=1) / 2
        above = 2 * m - np.searchsorted(positives, negatives, "left")
        above -= np.searchsorted(positives, negatives, "right")
        influence = np.concatenate(
            [((lower + not_higher) / (2 * n) - auc) / m, (above / (2 * m) - auc) / n]
        )
        readings = _readings(pairs / (m * n), auc, influence)
        return [_tails(reading, limits, rounding) for reading in readings]

    return Claim(limits, rounding, formulas, tails)


def _proportion_limits(k: int, n: int, level: float) -> Iterator[Limits]:
    """The methods of statsmodels, SciPy and R's binom, the commonest first."""
    from scipy.optimize import brentq
    from scipy.stats import binomtest, norm
    from statsmodels.stats.proportion import proportion_confint

    low, high = proportion_limits(k, n, "auto", level)
    yield float(low), float(high)
    for method in "wilson", "beta", "normal", "agresti_coull", "jeffreys":
        yield proportion_confint(k, n, 1 - level, method)
    yield binomtest(k, n).proportion_ci(level, "wilsoncc")
    if not 0 < k < n:
        return
    p, z = k / n, _z(level)
    error = np.array([-z, z]) * np.sqrt(p * (1 - p) / n)
    yield tuple(expit(logit(p) + error / (p * (1 - p))))
    yield tuple(ndtr(ndtri(p) + error / norm.pdf(ndtri(p))))  # probit
    yield tuple(p ** np.exp(error / (p * np.log(p))))  # complementary log-log

    def excess_deviance(x: float) -> float:
        return float(2 * n * (rel_entr(p, x) + rel_entr(1 - p, 1 - x)) - z**2)

    yield brentq(excess_deviance, 1e-12, p), brentq(excess_deviance, p, 1 - 1e-12)


def _binomial_tails(k: int, n: int, limits: Limits, rounding: float) -> Limits:
    """The reading of every method that inverts a test, such as mid-p or likelihood."""
    from scipy.stats import binom

    low, high = (np.clip([x - rounding, x + rounding], 0, 1) for x in limits)
    return (
        _nearest(binom.sf(k, n, low[0]), binom.sf(k - 1, n, low[1])),
        _nearest(binom.cdf(k - 1, n, high[1]), binom.cdf(k, n, high[0])),
    )


def _resampled_counts(counts: Counts) -> Iterable[Floats]:
    """The bootstrap of all rows, the stratified bootstrap, and a Bayesian one."""
    generator, (tp, fp, fn, tn) = np.random.default_rng(0), counts
    cells = np.array(counts, dtype=float)
    yield generator.multinomial(sum(counts), cells / cells.sum(), RESAMPLES).astype(
        float
    )
    found = generator.binomial(tp + fn, tp / max(tp + fn, 1), RESAMPLES)
    alarms = generator.binomial(fp + tn, fp / max(fp + tn, 1), RESAMPLES)
    yield np.column_stack([found, alarms, tp + fn - found, fp + tn - alarms])
    yield generator.dirichlet(cells + 0.5, RESAMPLES)


def _readings(drawn: Floats, estimate: float, influence: Floats) -> list[Below]:
    """The percentile, basic, normal and BCa readings of the same resamples."""
    drawn = drawn[np.isfinite(drawn)]
    influence = np.nan_to_num(influence)

    def below(x: float) -> float:
        return float(np.mean(drawn < x))

    def z_score(x: float) -> float:
        return float(ndtri(np.clip(below(x), 1e-6, 1 - 1e-6)))

    bias = float(ndtri((below(estimate - 1e-9) + below(estimate + 1e-9)) / 2))
    acceleration = np.sum(influence**3) / (6 * np.sum(influence**2) ** 1.5 or 1)

    def bca(x: float) -> float:
        shifted = z_score(x) - bias
        return float(ndtr(shifted / max(1 + acceleration * shifted, 1e-6) - bias))

    return [
        below,
        lambda x: 1 - below(2 * estimate - x),
        lambda x: float(ndtr((x - estimate) / (drawn.std() or 1e-12))),
        bca,
    ]


def _tails(below: Below, limits: Limits, rounding: float) -> Limits:
    """What each limit leaves outside it. Ties and rounding count in its favour."""
    low, high = limits
    top = 1.0 if high + rounding >= 1 else below(high + rounding)  # it may be clipped
    return (
        _nearest(below(low - rounding), below(low + rounding)),
        _nearest(1 - top, 1 - below(min(high, 1) - rounding)),
    )


def _nearest(least: float, most: float) -> float:
    return float(min(max(TAIL, least), most))


def _within(values: object, bounds: Limits) -> bool:
    array = np.asarray(values, dtype=float)
    return bool(np.all((bounds[0] <= array) & (array <= bounds[1])))


def _z(level: float) -> float:
    return float(ndtri((1 + level) / 2))
