"""Simulated patients whose true risks are known, to judge methods against the truth."""

import pandas as pd
from scipy.special import expit

from helpers.resampling import Seed, make_generator
from helpers.validation import check_count


def simulate_patients(
    n: int, *, external: bool = False, random_state: Seed = None
) -> pd.DataFrame:
    """Draw simulated patients of a breast clinic. No row is a real person.

    Each patient's true log-odds of a malignant tumour are::

        -1.4 + 0.04 * (age - 58) + (1.5 - 1.0 * dense) * imaging
             + 0.8 * marker_a + 0.4 * marker_b

    ``imaging`` and the markers are independent standard normal, and ``marker_c`` is
    pure noise. Imaging tells less in the 30% of patients with dense breasts.

    Parameters
    ----------
    n : int
    external : bool
        Draw from a second hospital. There the disease is rarer (-2.4 for -1.4), 55% of
        the patients have dense breasts, and a poorer assay weakens ``marker_a`` (0.3
        for 0.8).
    random_state : int, Generator or None

    Returns
    -------
    DataFrame
        The features ``age``, ``dense``, ``imaging``, ``marker_a``, ``marker_b`` and
        ``marker_c``; ``true_risk``, which no real study knows; and the outcome
        ``malignant`` (0 or 1), drawn with that risk.

    Examples
    --------
    >>> patients = simulate_patients(100_000, random_state=0)
    >>> print(f"{patients.malignant.mean():.2f} {patients.true_risk.mean():.2f}")
    0.27 0.27
    """
    n = check_count(n, "n", minimum=1)
    rng = make_generator(random_state)
    baseline, dense_share, assay = (-2.4, 0.55, 0.3) if external else (-1.4, 0.3, 0.8)
    age = rng.normal(58, 10, n).round().clip(25, 95).astype(int)
    dense = rng.binomial(1, dense_share, n)
    imaging, marker_a, marker_b, marker_c = rng.normal(size=(4, n))
    true_risk = expit(
        baseline
        + 0.04 * (age - 58)
        + (1.5 - 1.0 * dense) * imaging
        + assay * marker_a
        + 0.4 * marker_b
    )
    return pd.DataFrame(
        {
            "age": age,
            "dense": dense,
            "imaging": imaging,
            "marker_a": marker_a,
            "marker_b": marker_b,
            "marker_c": marker_c,
            "true_risk": true_risk,
            "malignant": rng.binomial(1, true_risk),
        }
    )
