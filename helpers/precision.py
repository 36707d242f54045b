"""The average precision, which is the area under the precision-recall curve."""

import math
from collections.abc import Hashable

import numpy as np
from numpy.typing import ArrayLike

from .clusters import group_scores
from .interval import Interval, logit_limits, normal_quantile
from .ranking import ByClass, Tally


def average_precision_ci(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    pos_label: Hashable | None = None,
    confidence_level: float = 0.95,
) -> Interval:
    """The average precision, with a confidence interval. The options are `auc_ci`'s.

    The interval is that of a proportion of the positives, on the logit scale. At an
    average precision of 1, where the logit is infinite, it is Wilson's.

    References
    ----------
    Boyd, Eng and Page (2013), Area under the precision-recall curve. ECML PKDD.

    Examples
    --------
    >>> average_precision_ci([0, 0, 1, 1] * 10, [0.1, 0.4, 0.35, 0.8] * 10)
    0.833 (95% CI 0.607 to 0.942, logit)
    """
    z = normal_quantile(confidence_level)
    tally, clusters = group_scores(y_true, y_score, groups, pos_label)
    estimate, n = tally.average_precision, float(tally.n_positives)
    if clusters:
        n /= clusters.design_effect(_influence(tally), confidence_level, counted=(1, 0))
    if estimate == 1:
        method = "wilson"
        low, high = n / (n + z**2), 1.0
    else:
        method = "logit"
        error = math.sqrt(estimate * (1 - estimate) / n)
        low, high = logit_limits(estimate, z * error)
    if clusters:
        method += "-clustered"
    return Interval(estimate, low, high, method, confidence_level)


def _influence(tally: Tally) -> ByClass:
    """A row changes the PPV of every positive that does not score higher."""
    fp, tp = tally.at_each_score()
    weights = tally.positives / (tp + fp).astype(float) ** 2
    own_ppv = tp / (tp + fp) - tally.average_precision
    return own_ppv + np.cumsum(weights * fp), -np.cumsum(weights * tp)
