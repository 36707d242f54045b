"""`evaluate`, and the report that it returns."""

import json
import threading
from collections.abc import Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from helpers.auc import METHODS
from helpers.resampling import Seed
from helpers.translation import _
from helpers.validation import check_fraction, check_method, check_resamples

from ..reading.predictions import Predictions
from ..storage.locations import expand_home
from ..storage.spreadsheets import csv_bytes, xlsx_bytes
from ..text.language import in_language
from ..text.options import Option
from . import inputs, saving, tables
from .analysis import analyse
from .findings import Findings, Settings
from .methods import methods
from .metrics import as_metrics
from .paragraph import paragraph
from .subsets import analyse_subsets
from .summary import summary

# matplotlib's settings belong to the whole process, and so do the warning filters that
# it and pandas change and put back. Two threads would put back each other's.
_one_at_a_time = threading.RLock()


class Report:
    """The result of `evaluate`. End a notebook cell with it to see it.

    Examples
    --------
    >>> report = evaluate([0, 0, 1, 1], [1, 3, 2, 4], threshold=2)
    >>> report.metrics["models"][0]["counts"]
    {'tp': 2, 'fp': 1, 'fn': 0, 'tn': 1}
    """

    def __init__(self, findings: Findings, language: str | None = None) -> None:
        self._findings, self._language = findings, language

    def in_language(self, language: str) -> "Report":
        """The same results in "en" or "zh", whatever `set_language` has chosen.

        Examples
        --------
        >>> report = evaluate([0, 0, 1, 1], [1, 3, 2, 4], threshold=2)
        >>> report.in_language("en").paragraph[:13]
        'Of 4 samples,'
        """
        with in_language(language):  # which refuses an unknown one
            return Report(self._findings, language)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with _one_at_a_time, in_language(self._language):
            yield

    @property
    def metrics(self) -> dict[str, Any]:
        """The content of ``metrics.json``, with None for an undefined number."""
        with self._writing():
            return as_metrics(self._findings)

    @property
    def table(self) -> pd.DataFrame:
        """The results as a paper prints them: a row for each subset and model."""
        with self._writing():
            return tables.results_table(self._findings)

    @property
    def paragraph(self) -> str:
        """A results paragraph to paste into a paper."""
        with self._writing():
            return paragraph(self._findings)

    @property
    def methods(self) -> str:
        """A methods paragraph, with the versions of the software and references."""
        with self._writing():
            return methods(self._findings)

    def summary(self) -> str:
        """The main results and the warnings, as a few lines of text to print."""
        with self._writing():
            return summary(self._findings)

    def save(self, folder: str | PathLike[str]) -> Path:
        """Write ``report.html``, the table, the figures and ``metrics.json``.

        Parameters
        ----------
        folder : str or Path
            Made if need be. An earlier report in it is replaced, unless saving fails.
            A file that no report wrote, or that was edited, is never replaced.

        Returns
        -------
        Path
            Of ``report.html``.
        """
        folder = expand_home(folder)
        with self._writing():
            saving.save_files(folder, self._files(), self._findings.source.path)
        return folder / saving.PAGE

    def _files(self) -> dict[str, bytes]:
        from . import page  # only it needs matplotlib

        text = json.dumps(self.metrics, indent=2, allow_nan=False)
        return {
            saving.METRICS: f"{text}\n".encode(),
            "results_table.csv": csv_bytes(self.table),
            "results_table.xlsx": xlsx_bytes(tables.workbook(self._findings)),
            **page.with_figures(self._findings),
        }

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        from . import page

        with self._writing():
            return page.fragment(self._findings)

    def _ipython_display_(self) -> None:
        from IPython.display import Image, display

        from . import page

        # The figures are an output of their own. Inside the HTML, their bytes would
        # make the stored text differ from one computer to the next.
        text = {"text/html": self._repr_html_(), "text/plain": self.summary()}
        display(text, raw=True)
        with self._writing():
            pictures = list(page.notebook_figures(self._findings))
        for picture, alt in pictures:
            display(Image(picture, retina=True, alt=alt))


def evaluate(
    y_true: ArrayLike | Predictions,
    y_score: ArrayLike | Mapping[Any, ArrayLike] | None = None,
    *,
    by: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    folds: ArrayLike | None = None,
    repeats: ArrayLike | None = None,
    threshold: float | Mapping[Any, float] | None = None,
    threshold_from: Hashable | None = None,
    prevalence: float | None = None,
    probabilities: bool | None = None,
    lower_is_positive: bool | Collection[Any] = False,
    pos_label: Hashable | None = None,
    auc_method: str = "auto",
    confidence_level: float = 0.95,
    n_resamples: int = 2000,
    random_state: Seed = 0,
) -> Report:
    """Evaluate one or more scores as a careful reviewer would ask.

    Parameters
    ----------
    y_true : array-like, or the result of `read_predictions`
        The labels. A file that was read brings its own scores, class names, subsets,
        patients and folds. If it leaves a question open, a ``ValueError`` asks it and
        shows the call that is probably right.
    y_score : array-like, or dict of array-like
        One score per sample. To compare up to ten models, map their names to their
        scores, or pass a DataFrame with a column for each.
    by : array-like, optional
        Each row's cohort or subgroup, for results in each one. They are never pooled.
        Rows with a value such as "training" are marked as optimistic.
    groups : array-like, optional
        Each row's patient. Every interval and test then allows for several rows per
        patient. The estimates stay the same.
    folds, repeats : array-like, optional
        Each row's fold and repeat, if the scores are cross-validated. Repeats are
        stacked, with one row for each prediction. The AUC is then that of `cv_auc_ci`.
    threshold : float, or dict from a model's name to a float, optional
        In the scores' own units. Without it, probabilities are cut at 0.5, and other
        scores at Youden's threshold, which the report marks as optimistic.
    threshold_from : optional
        A value of ``by``. Each model's Youden threshold is chosen in those rows, and
        applied to all rows.
    prevalence : float, optional
        Also give PPV and NPV for a population with this prevalence.
    probabilities : bool, optional
        Whether the scores are risks, which adds calibration and a decision curve. By
        default they are if all lie from 0 to 1, unless each is exactly 0 or 1 or
        lower is positive. A table's column also needs a name that says so.
    lower_is_positive : bool, or list of models' names, or dict from name to bool
        For a marker that falls in disease: ``score <= threshold`` predicts positive.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or booleans.
    auc_method : str
        The ``method`` of `auc_ci`. "delong" gives pROC's default interval.
    confidence_level : float
    n_resamples, random_state
        For the resampled intervals. The seed is fixed by default, so that the same
        input gives the same report.

    Returns
    -------
    Report
        It lists its assumptions and warnings itself, and raises no ``UserWarning``.

    Examples
    --------
    >>> y = [0] * 40 + [1] * 40
    >>> marker = [*range(40), *range(20, 60)]
    >>> print(evaluate(y, {"marker": marker}, threshold=30).summary())
    80 samples: 40 positive (1), 40 negative (0)
    <BLANKLINE>
    marker
      AUC            0.875 (95% CI 0.772 to 0.933)
      Positive when  marker >= 30 (as given)
      Sensitivity    75.0% (95% CI 59.8% to 85.8%)
      Specificity    75.0% (95% CI 59.8% to 85.8%)
      PPV            75.0% (95% CI 59.8% to 85.8%)
      NPV            75.0% (95% CI 59.8% to 85.8%)
    """
    arrays = inputs.Arrays(by, groups, folds, repeats)
    with _one_at_a_time:
        if not isinstance(y_true, Predictions):
            given = inputs.from_arrays(y_true, y_score, pos_label, arrays)
        elif y_score is None and pos_label is None:
            given = inputs.from_predictions(y_true, arrays)
        else:
            raise ValueError(
                _(
                    "A file that was read has its own scores and positive class. Give "
                    "score= and pos_label= to read_predictions, not to evaluate."
                )
            )
        samples, source, split = given
        names = list(samples.scores)
        thresholds = inputs.thresholds_by_model(threshold, names)
        check_method(auc_method, METHODS, "auc_method")
        if prevalence is not None:
            prevalence = check_fraction(prevalence, _spelt("prevalence"))
        settings = Settings(
            thresholds=thresholds,
            threshold_from=inputs.threshold_subset(
                threshold_from, split, free=len(thresholds) < len(names)
            ),
            lower_is_positive=inputs.falling_models(lower_is_positive, names),
            prevalence=prevalence,
            probabilities=inputs.true_or_false(probabilities, "probabilities"),
            auc_method=auc_method,
            confidence_level=check_fraction(
                confidence_level, _spelt("confidence_level")
            ),
            n_resamples=check_resamples(n_resamples),
            random_state=random_state,
        )
        if split:
            return Report(analyse_subsets(samples, source, split, settings))
        return Report(analyse(samples, source, settings))


def _spelt(name: str) -> str:
    return str(Option(name)).removesuffix("=")
