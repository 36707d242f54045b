"""What the homework is judged against: the two data files."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.translation import _
from helpers.validation import Floats

from ..storage.locations import course_folder
from .rubric import PREDICTIONS


@dataclass(frozen=True, eq=False)
class Truth:
    """The labels (1.0 for malignant) and the scores in a student's predictions file."""

    labels: Floats
    scores: Floats

    @property
    def fingerprint(self) -> str:
        """Eight characters that stand for these rows, however the file was saved."""
        rows = zip(self.labels, self.scores, strict=True)
        text = "\n".join(f"{label:.0f} {score:.6f}" for label, score in rows)
        return hashlib.sha256(text.encode()).hexdigest()[:8]


def load_truth(file: str | Path) -> Truth:
    """Read a predictions file. A file of another layout raises ``ValueError``."""
    from ..reading.predictions import read_predictions

    predictions = read_predictions(file)
    if isinstance(predictions.y_score, dict) or np.ndim(predictions.y_score) != 1:
        raise ValueError(_("The file should have only one column of scores."))
    return Truth(
        np.asarray(predictions.y_true, dtype=float),
        np.asarray(predictions.y_score, dtype=float),
    )


@cache
def example_truth() -> Truth:
    """The predictions that come with the course."""
    return load_truth(course_folder("data") / PREDICTIONS)


def is_example(truth: Truth) -> bool:
    return truth.fingerprint == example_truth().fingerprint


@cache
def biopsies() -> pd.DataFrame:
    """The course's own BreastCancer.csv, whichever copy the student reads."""
    return pd.read_csv(course_folder("data") / "BreastCancer.csv")


def features() -> list[str]:
    """The names of the nine grades."""
    return list(biopsies().columns.drop(["Id", "Class"]))


def describe_predictions(file: str | Path) -> str:
    """Say where the homework's predictions file is, and whether it is the example.

    Parameters
    ----------
    file : str or Path

    Returns
    -------
    str
        It ends with a fingerprint, which differs between files with different rows.

    Examples
    --------
    >>> from helpers import data_path
    >>> text = describe_predictions(data_path("BreastCancer_predict.txt"))
    >>> print(text.splitlines()[1])
    It is the course's example file. If your teacher gave you another, upload that.
    """
    truth, path = load_truth(file), Path(file).resolve()
    if path.parent == course_folder("data"):
        place = _("Reading {name} from the course's own data folder.")
    elif path.parent == Path.cwd().resolve():
        place = _("Reading {name} from the folder of this notebook.")
    else:
        place = _("Reading {name} from the folder {folder}.")
    kind = (
        _(
            "It is the course's example file. If your teacher gave you another, "
            "upload that."
        )
        if is_example(truth)
        else _("It is your own file, not the course's example.")
    )
    size = _("It has {n} biopsies, and its fingerprint is {fingerprint}.")
    return "\n".join(
        [
            place.format(name=path.name, folder=path.parent),
            kind,
            size.format(n=len(truth.labels), fingerprint=truth.fingerprint),
        ]
    )
