"""How `cv_auc_ci` and `compare_cv_auc` do in simulated studies.

Run it through `tools.interval_coverage`.
"""

import os
import warnings
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from tqdm.contrib.concurrent import process_map

from helpers import compare_cv_auc, cv_auc_ci
from tools.cv_studies import Design, Study, conservative_z_width, cross_validate

LOWEST_COVERAGE, MOST_FALSE_DIFFERENCES, MOST_WIDTH = 0.92, 0.07, 0.75
# Each is a method, and whether the patients' ids are given where they are optional.
CALLS = {
    "auto": ("auto", True),
    "auto, no ids": ("auto", False),
    "corrected-t": ("corrected-t", True),
}
# The conservative z takes 315 fits, and only its mean width is needed.
STUDIES_PER_CONSERVATIVE_Z = 10


def outcomes(study: Study, call: str, n_repeats: int) -> dict[str, float]:
    """What the first repeats of one study give."""
    method, with_ids = CALLS[call]
    with_ids |= study.patient.max() + 1 < len(study.y)
    y = np.tile(study.y, n_repeats)
    a, *rivals = (scores[:n_repeats].ravel() for scores in study.scores)
    options: dict[str, Any] = {
        "folds": study.folds[:n_repeats].ravel(),
        "repeats": np.arange(n_repeats).repeat(len(study.y)),
        "groups": np.tile(study.patient, n_repeats) if with_ids else None,
        "method": method,
    }
    interval = cv_auc_ci(y, a, **options)
    equal, *weaker = (compare_cv_auc(y, a, rival, **options) for rival in rivals)
    truth_a, truth_b = study.truths
    return {
        "coverage": interval.low <= truth_a <= interval.high,
        "truth below": truth_a < interval.low,
        "width": interval.high - interval.low,
        "false differences": equal.pvalue < 0.05,
        "coverage of A - B": equal.low <= truth_a - truth_b <= equal.high,
        "power": weaker[0].pvalue < 0.05 if weaker else np.nan,
    }


def rates(design: Design, n_studies: int) -> pd.DataFrame:
    """A row of means for each method and number of repeats."""
    warnings.simplefilter("ignore", UserWarning)  # this runs in a process of its own
    studies = [cross_validate(design, number) for number in range(n_studies)]
    some = range(max(n_studies // STUDIES_PER_CONSERVATIVE_Z, 1))
    about = {
        "design": design.name,
        "true AUC": np.mean([study.truths[0] for study in studies]),
        "z width": np.mean([conservative_z_width(design, number) for number in some]),
    }
    rows = []
    for method, n_repeats in product(CALLS, [1, 3, 10]):
        each = pd.DataFrame([outcomes(study, method, n_repeats) for study in studies])
        rows.append(about | {"method": method, "repeats": n_repeats, **each.mean()})
    return pd.DataFrame(rows)


def report_cross_validation(designs: list[Design], n_studies: int) -> bool:
    work = partial(rates, n_studies=n_studies)
    table = pd.concat(process_map(work, designs, max_workers=os.cpu_count()))
    table["width / z"] = table["width"] / table["z width"]
    print(table.to_markdown(index=False, floatfmt=".3f"), end="\n\n")
    by_method = table.groupby(["method", "repeats"])
    summary = pd.DataFrame(
        {
            "lowest coverage": by_method["coverage"].min(),
            "mean coverage": by_method["coverage"].mean(),
            "most below": by_method["truth below"].max(),
            "width / z": by_method["width"].mean() / by_method["z width"].mean(),
            "most false": by_method["false differences"].max(),
            "mean false": by_method["false differences"].mean(),
            "lowest of A - B": by_method["coverage of A - B"].min(),
            "mean power": by_method["power"].mean(),
        }
    )
    print(summary.reset_index().to_markdown(index=False, floatfmt=".3f"))
    auto = summary.drop("corrected-t")
    missed = {
        "coverage": auto.index[auto["lowest coverage"] < LOWEST_COVERAGE],
        "false differences": auto.index[auto["most false"] > MOST_FALSE_DIFFERENCES],
        "width": auto.index[auto["width / z"] > MOST_WIDTH],
    }
    for target, calls in missed.items():
        print(f"Missed the target for {target}: {list(calls) or 'none'}")
    return all(calls.empty for calls in missed.values())
