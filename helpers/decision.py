"""Whether acting on a model's probabilities does more good than harm."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .clusters import Clusters, group_probabilities
from .proportions import korn_graubard_limits, proportion_limits
from .ranking import Tally
from .translation import _
from .validation import Floats, check_rates


def net_benefit(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    thresholds: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    pos_label: Hashable | None = None,
    confidence_level: float | None = None,
) -> pd.DataFrame:
    """The net benefit of treating by a model, of treating all and of treating none.

    At threshold t it is ``TP / n - FP / n * t / (1 - t)``: true positives per patient,
    after paying for the false positives at the rate that t implies.

    Parameters
    ----------
    y_true, y_prob, groups, pos_label
        As in `calibration_fit`. The sample's prevalence must be that of the patients
        to be treated, so not a case-control sample's. A yes/no test can be given as
        probabilities of 1 and 0.
    thresholds : float or array-like
        From 0 up to, but not including, 1. ``y_prob >= threshold`` is treated.
    confidence_level : float, optional
        Adds a pointwise interval for the model. It joins the intervals of TP / n and
        FP / n, as Newcombe (1998) does for a difference of paired proportions.

    Returns
    -------
    DataFrame
        A row per threshold, in the order given, with the columns ``model``,
        ``treat_all`` and ``treat_none``, and ``low`` and ``high`` if asked for.

    References
    ----------
    Vickers and Elkin (2006), Decision curve analysis: a novel method for evaluating
    prediction models. Medical Decision Making 26(6), 565-574.

    Examples
    --------
    >>> net_benefit([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], [0.2, 0.5])
                model  treat_all  treat_none
    threshold
    0.2        0.4375      0.375         0.0
    0.5        0.2500      0.000         0.0
    """
    tally, clusters = group_probabilities(y_true, y_prob, groups, pos_label)
    table = tallied_net_benefit(tally, thresholds)
    if confidence_level is None:
        return table
    cuts, benefit = table.index.to_numpy(), table["model"].to_numpy()
    down, up = _margins_of_error(tally, clusters, cuts, benefit, confidence_level)
    return table.assign(low=benefit - down, high=benefit + up)


def tallied_net_benefit(tally: Tally, thresholds: ArrayLike) -> pd.DataFrame:
    """`net_benefit` for probabilities that are already tallied."""
    cuts = check_rates(thresholds, "thresholds")
    if (cuts == 1).any():
        text = _(
            "thresholds must be below 1, where a false positive would weigh "
            "infinitely much. Stop at 0.99 or lower."
        )
        raise ValueError(text)
    odds = cuts / (1 - cuts)
    fp, tp = tally.counts_at(cuts)
    n = tally.n_rows
    return pd.DataFrame(
        {
            "model": (tp - fp * odds) / n,
            "treat_all": (tally.n_positives - tally.n_negatives * odds) / n,
            "treat_none": 0.0,
        },
        index=pd.Index(cuts, name="threshold"),
    )


def _margins_of_error(
    tally: Tally, clusters: Clusters | None, cuts: Floats, benefit: Floats, level: float
) -> tuple[Floats, Floats]:
    """How far the interval reaches below and above the net benefit."""
    odds, n = cuts / (1 - cuts), tally.n_rows
    counts = np.array(tally.counts_at(cuts))
    if clusters:
        effects = []
        for first, cost, mean in zip(tally.places_of(cuts), odds, benefit, strict=True):
            treated = np.arange(len(tally.scores)) >= first
            influence = treated - mean, -cost * treated - mean
            effects.append(clusters.design_effect(influence, level))
        low, high = korn_graubard_limits(counts, n, effects, level)
    else:
        low, high = proportion_limits(counts, n, "wilson", level)
    fp, tp = counts / n
    (fp_low, tp_low), (fp_high, tp_high) = low, high
    correlation = -np.sqrt(tp * fp / ((1 - tp) * (1 - fp)))

    def joined(gain: Floats, loss: Floats) -> Floats:
        return np.asarray(np.sqrt(gain**2 + loss**2 - 2 * correlation * gain * loss))

    # The benefit is lowest when TP is at its low limit and FP is at its high limit.
    down = joined(tp - tp_low, odds * (fp_high - fp))
    up = joined(tp_high - tp, odds * (fp - fp_low))
    return down, up
