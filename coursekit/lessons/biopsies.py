"""The course's real data, ready for the lessons that are not about cleaning it."""

import pandas as pd

from ..storage.locations import data_path


def load_biopsies() -> tuple[pd.DataFrame, "pd.Series[int]"]:
    """The Wisconsin biopsies, with the first row of each sample id.

    Splits and intervals assume independent rows, and 54 of the file's 699 rows repeat
    an earlier id. The homework starts from the whole file instead.

    Returns
    -------
    X : DataFrame
        Nine cytology grades from 1 to 10. ``Bare.nuclei`` has missing values.
    y : Series
        1 for malignant and 0 for benign.

    Examples
    --------
    >>> X, y = load_biopsies()
    >>> X.shape, int(y.sum())
    ((645, 9), 232)
    """
    table = pd.read_csv(data_path("BreastCancer.csv"))
    table = table.drop_duplicates("Id", ignore_index=True)
    malignant = (table["Class"] == "malignant").astype(int).rename("malignant")
    return table.drop(columns=["Id", "Class"]), malignant
