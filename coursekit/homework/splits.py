"""Judge the counts in BreastCancer.csv, and the split of it: tasks 8 and 9."""

from collections import Counter
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from helpers.translation import N_

from .plain import LONGEST_TEXT, Seen, numbers, same
from .scores import REVERSED, malignant
from .truth import biopsies, features
from .verdicts import Finding, Slip, found, partial, wrong

TEST_SIZES = (0.15, 0.36)  # "about a quarter" of the ids
LARGEST_IMBALANCE = 0.05
GAP = -np.inf  # stands for NaN, which is not equal to itself
NOT_TABLES = wrong(
    "not_tables",
    N_("`train` and `test` should be rows of `data`, with all of its columns."),
)
CLASS_REVERSED = wrong(
    "class_reversed",
    N_("`Class` has been recoded with benign as 1."),
    *REVERSED.diagnosis.templates,
)
CLASS_CHANGED = wrong(
    "class_changed",
    N_(
        "The column `Class` is not as in the file. Keep its words, or use 1 for "
        "malignant and 0 for benign."
    ),
)
SCALED = wrong(
    "scaled_first",
    N_(
        "The features are already scaled, outside the pipeline. If the scaler was "
        "fitted on the whole file, it learned from the test rows, which is a leak. "
        "Read the file again, and leave the scaling to the pipeline."
    ),
)


def judge_exploring(seen: Seen) -> Finding:
    """Task 8. Each of the two counts earns half of the marks."""
    data, slips = biopsies(), []
    missing, repeats = numbers(seen["n_missing"]), numbers(seen["n_repeats"])
    if same(missing, data.isna().sum()):
        text = N_("`n_missing` holds one count for each column. Add them up.")
        slips.append(("missing_by_column", text))
    elif not same(missing, data.isna().sum().sum()):
        text = N_("`n_missing` is not the number of empty cells in the file.")
        slips.append(("missing_differs", text))
    if same(repeats, data.duplicated().sum()):
        text = N_(
            "`n_repeats` counts rows that repeat in every column. Look only at `Id`."
        )
        slips.append(("whole_rows", text))
    elif not same(repeats, data["Id"].duplicated().sum()):
        text = N_(
            "`n_repeats` should count the rows whose id occurs in an earlier row."
        )
        slips.append(("repeats_differ", text))
    if len(slips) > 1:
        return found(wrong("both_counts_wrong", *(text for _code, text in slips)))
    return found(*(partial(*slip) for slip in slips))


def judge_split(seen: Seen) -> Finding:
    """Task 9: the two sets, and how they were drawn."""
    slips = split_slips(seen["train"], seen["test"])
    return found(_drawing_slip(seen), *slips)


def split_slips(train_seen: Any, test_seen: Any) -> tuple[Slip, ...]:
    """Everything that is wrong with a split, the worst first."""
    train, test = as_rows(train_seen), as_rows(test_seen)
    if train is None or test is None:
        return (NOT_TABLES,)
    grades = [_grades_slip(rows) for rows in (train, test)]
    classes = [_class_slip(rows, are_intact=not any(grades)) for rows in (train, test)]
    slips = [_sides_slip(train, test), *grades, *classes, *_design_slips(train, test)]
    return tuple(dict.fromkeys(slip for slip in slips if slip))


def as_rows(table: Any) -> pd.DataFrame | None:
    """Observed biopsies as numbers. ``Class`` is NaN if it cannot be understood."""
    if not isinstance(table, dict) or not set(biopsies()) <= set(table):
        return None
    columns = {name: numbers(table[name]) for name in ("Id", *features())}
    if any(values is None or values.ndim != 1 for values in columns.values()):
        return None
    classes = malignant(table["Class"])
    rows = pd.DataFrame(columns).fillna(GAP)
    return (
        rows.assign(Class=np.nan if classes is None else classes) if len(rows) else None
    )


@cache
def _file() -> pd.DataFrame:
    data = biopsies()
    return data.assign(Class=data["Class"] == "malignant").astype(float).fillna(GAP)


def _count(rows: pd.DataFrame, columns: list[str]) -> Counter[tuple[float, ...]]:
    return Counter(map(tuple, rows[columns].to_numpy().tolist()))


def _sides_slip(train: pd.DataFrame, test: pd.DataFrame) -> Slip | None:
    shared = set(train["Id"]) & set(test["Id"])
    if shared == set(test["Id"]):
        text = N_(
            "`train` holds the test rows too, which is a leak: the model would be "
            "tested on rows that it has learned from. Keep them out of `train`."
        )
        return wrong("test_in_train", text)
    text = N_(
        "Some ids are on both sides ({n} of them), so the test set is not new to the "
        "model. Split by id, not by row."
    )
    return wrong("shared_ids", text, n=len(shared)) if shared else None


def _grades_slip(rows: pd.DataFrame) -> Slip | None:
    """Whether each row is one of the file's, with its gaps and its grades unchanged."""
    file, columns = _file(), ["Id", *features()]
    given, available = _count(rows, columns), _count(file, columns)
    if given <= available:
        return None
    if given.keys() <= available.keys():
        text = N_(
            "Some rows occur more often than in the file. Use each row only once."
        )
        return wrong("rows_copied", text)
    complete = [name for name in columns if (file[name] != GAP).all()]
    gaps = file.loc[(file[columns] == GAP).any(axis=1)]
    changed = rows[[tuple(row) not in available for row in rows[columns].to_numpy()]]
    if _count(changed, complete).keys() <= _count(gaps, complete).keys():
        return _filled_slip(changed)
    if not rows[features()].isin([GAP, *range(1, 11)]).all(axis=None):
        return SCALED
    text = N_(
        "Some rows are not those of the file. Read it again, and change no value."
    )
    return wrong("rows_changed", text)


def _filled_slip(filled: pd.DataFrame) -> Slip:
    text = N_(
        "The gaps are already filled, outside the pipeline. Read the file again, and "
        "leave the filling to the pipeline."
    )
    # The training median is usually the same number, so the leak is only possible.
    leak = N_(
        "If you took the value from the whole file, it was partly learned from the "
        "test rows, which is a leak."
    )
    with_gaps = biopsies().loc[:, biopsies().isna().any()]
    could_leak = any(
        np.allclose(filled[with_gaps.columns], value, atol=0.005)
        for value in (with_gaps.median(), with_gaps.mean())
    )
    return wrong("filled_first", text, *([leak] if could_leak else []))


def _class_slip(rows: pd.DataFrame, *, are_intact: bool) -> Slip | None:
    # The grades tell apart the rows of an id that has both labels, if they are intact.
    columns = ["Id", "Class", *(features() if are_intact else [])]
    available = _count(_file(), columns).keys()
    if _count(rows, columns).keys() <= available:
        return None
    if _count(rows.assign(Class=1 - rows["Class"]), columns).keys() <= available:
        return CLASS_REVERSED
    return CLASS_CHANGED


def _drawing_slip(seen: Seen) -> Slip | None:
    """Whether the split was shuffled, and with a seed."""
    test, seeds = as_rows(seen["test"]), seen["seeds"]
    if test is not None and _is_unshuffled(frozenset(test["Id"])):
        text = N_(
            "This split was not shuffled. Use `shuffle=True`, and fix the seed with "
            "`random_state=`."
        )
        return partial("not_shuffled", text)
    if seeds and not any(seeds.values()):
        text = N_(
            "`{name}` has no seed, so it gives another split on every run. Fix the "
            "seed with `random_state=`."
        )
        return partial(
            "split_without_seed", text, name=str([*seeds][-1])[:LONGEST_TEXT]
        )
    return None


def _is_unshuffled(test_ids: frozenset[float]) -> bool:
    share = len(test_ids) / _file()["Id"].nunique()
    is_a_fold = TEST_SIZES[0] <= share <= TEST_SIZES[1]
    return is_a_fold and test_ids in _unshuffled_folds(round(1 / share))


@cache
def _unshuffled_folds(folds: int) -> set[frozenset[float]]:
    """The test ids that scikit-learn's splitters give when they do not shuffle."""
    from sklearn import model_selection as splitters

    file, first = _file(), _file().drop_duplicates("Id")
    ways = [
        (splitters.StratifiedGroupKFold, file, file["Id"]),
        (splitters.GroupKFold, file, file["Id"]),
        (splitters.StratifiedKFold, first, None),
        (splitters.KFold, first, None),
    ]
    return {
        frozenset(rows["Id"].iloc[fold])
        for splitter, rows, groups in ways
        for _rest, fold in splitter(folds).split(rows, rows["Class"], groups)
    }


def _lost_slip(train: pd.DataFrame, test: pd.DataFrame) -> Slip | None:
    """Every row of an id that is not tested belongs in `train`."""
    file = _file()
    lost = Counter(file["Id"][~file["Id"].isin(test["Id"])]) - Counter(train["Id"])
    if not lost:
        return None
    if lost <= Counter(file["Id"][(file == GAP).any(axis=1)]):
        text = N_(
            "Some ids are in neither set. Keep the rows with missing values too: the "
            "pipeline will fill them."
        )
        return partial("ids_lost", text)
    if set(lost) <= set(file["Id"][file["Id"].duplicated()]):
        text = N_(
            "Some rows with a repeated id are lost. Keep all the rows of each training "
            "id, and the first row of each test id."
        )
        return partial("repeats_lost", text)
    text = N_(
        "Some rows are in neither set. Every row whose id is not in `test` belongs in "
        "`train`."
    )
    return partial("rows_lost", text)


def _design_slips(train: pd.DataFrame, test: pd.DataFrame) -> list[Slip | None]:
    slips, ids = [_lost_slip(train, test)], set(_file()["Id"])
    size = test["Id"].nunique() / len(ids)
    if not TEST_SIZES[0] <= size <= TEST_SIZES[1]:
        text = N_("The test set has {size:.0%} of the ids. Give it about a quarter.")
        slips.append(partial("test_size", text, size=size))
    # The test set keeps one row of each id, so compare the sets in that form.
    rates = [rows.drop_duplicates("Id")["Class"].mean() for rows in (train, test)]
    if abs(rates[0] - rates[1]) > LARGEST_IMBALANCE:
        text = N_(
            "The proportion of cancers differs between the two sets: {train:.0%} and "
            "{test:.0%}. Stratify by class. If you did, use another `random_state`."
        )
        slips.append(partial("not_stratified", text, train=rates[0], test=rates[1]))
    if test["Id"].duplicated().any():
        text = N_(
            "Some ids occur twice in the test set. Our intervals assume independent "
            "rows, so keep only the first row of each id there."
        )
        slips.append(partial("test_repeats", text))
    return slips
