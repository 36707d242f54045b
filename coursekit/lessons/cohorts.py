"""Two real breast cancer cohorts, with one definition for each column."""

import numpy as np
import pandas as pd

from ..storage.locations import data_path

DAYS_PER_YEAR = 365.25


def load_cohorts() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The Rotterdam tumour bank and the German Breast Cancer Study Group's trial.

    The event is recurrence or death, whichever came first. In Rotterdam 43 women died
    after their follow-up for recurrence had ended. They are censored at that end,
    because a recurrence in between would have gone unrecorded.

    Returns
    -------
    rotterdam, germany : DataFrame
        A row per woman, in the order of ``rotterdam.csv`` and ``gbsg.csv``. The
        columns are ``age``; ``size`` (0 up to 20 mm, 1 up to 50 mm, 2 above);
        ``grade_3`` (0 or 1); ``nodes`` (lymph nodes with cancer); ``log_nodes`` and
        ``log_pgr`` (progesterone receptors), each the logarithm of 1 plus the value;
        ``hormon`` (hormonal treatment); ``years``, to the event or the end of
        follow-up; and ``event`` (0 if censored).

    Examples
    --------
    >>> rotterdam, germany = load_cohorts()
    >>> len(rotterdam), len(germany), int(germany["event"].sum())
    (2982, 686, 299)
    """
    bank = pd.read_csv(data_path("rotterdam.csv"))
    died_in_follow_up = (bank["death"] == 1) & (bank["dtime"] <= bank["rtime"])
    bank["size"] = bank["size"].map({"<=20": 0, "20-50": 1, ">50": 2})
    bank["days"] = bank["rtime"]
    bank["event"] = (bank["recur"] == 1) | died_in_follow_up

    trial = pd.read_csv(data_path("gbsg.csv"))
    trial["size"] = np.digitize(trial["size"], [20, 50], right=True)
    trial = trial.rename(columns={"rfstime": "days", "status": "event"})
    return _common_columns(bank), _common_columns(trial)


def _common_columns(table: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "age": table["age"],
            "size": table["size"],
            # Rotterdam's file has no grade 1, so grades 1 and 2 go together.
            "grade_3": (table["grade"] == 3).astype(int),
            "nodes": table["nodes"],
            "log_nodes": np.log1p(table["nodes"]),
            "log_pgr": np.log1p(table["pgr"]),
            "hormon": table["hormon"],
            "years": table["days"] / DAYS_PER_YEAR,
            "event": table["event"].astype(int),
        }
    )
