"""Describe a student's pipeline: its steps, what it learned, and what it predicts."""

from collections.abc import Mapping
from contextlib import suppress
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from ..exercises.diagnosis import Diagnosis
from ..exercises.pipelines import diagnose_pipeline, fit_copy, generators_of, steps_of
from .history import Names, cells_run, is_refitted, table_behind_model
from .plain import Seen, plain, plain_table, same
from .truth import biopsies, features

# Models that measure distances or penalise weights, and so depend on units.
NEED_SCALING = ("linear_model", "neighbors", "neural_network", "svm")
SCALERS = ("Scaler", "PowerTransformer", "QuantileTransformer")


def observe_model(values: Mapping[str, Any]) -> Seen:
    """A pipeline's design, its scores, and those of copies fitted on `train`."""
    model, train = _chosen(values["model"]), values.get("train")
    test, columns = values.get("test"), _columns(model, train, values["variables"])
    seen: Seen = {"train": plain_table(train), "test": plain_table(test)}
    seen["scores"] = _scores(model, biopsies(), columns)
    if problem := diagnose_pipeline(model):
        return seen | {"problem": problem.to_json()}
    seen |= _design(model)
    if not isinstance(train, pd.DataFrame) or not {"Class", *features()} <= set(train):
        return seen
    if not seen["is_fitted"]:
        if not seen["strategies"]:  # the missing imputer is the better diagnosis
            return seen
        copy = fit_copy(model, train[features()], _malignant(train))
        return seen | (
            {"problem": copy.to_json()} if isinstance(copy, Diagnosis) else {}
        )

    def copy_scores(table: Any, reverse: bool = False) -> Any:
        return _scores(_copy(model, table, columns, reverse), biopsies(), columns)

    names = _names(values["model"], train, test, values["variables"])
    seen["made_from"] = table_behind_model(cells_run(), names)
    seen["copies"] = {"train": copy_scores(train)}
    if not same(seen["scores"], seen["copies"]["train"]):
        seen["copies"] |= {
            "train_again": copy_scores(train),
            "reversed": copy_scores(train, reverse=True),
        }
    return seen


def observe_test_scores(values: Mapping[str, Any]) -> Seen:
    """The test set, the model's scores, and whether it has been fitted again."""
    model, test = _chosen(values.get("model")), values.get("test")
    train = values["variables"].get("train")
    columns = _columns(model, train, values["variables"])
    names = _names(values["y_score"], train, test, values["variables"])
    return {
        "test": plain_table(test),
        "is_refitted": is_refitted(cells_run(), names),
        "model_on_test": _scores(model, test, columns, exactly=True),
        "scores": _scores(model, biopsies(), columns),
    }


def _names(answer: Any, train: Any, test: Any, variables: Mapping[str, Any]) -> Names:
    """Which variables hold test rows, and which hold only what `train` does."""
    if not all(map(_is_biopsies, (train, test))):
        return Names((), (), ())
    unseen = set(test["Id"]) - set(train["Id"])
    parts = [train, train[features()], train["Class"], _malignant(train)]
    of_train = [plain(part) for part in parts]

    def is_harmless(value: Any) -> bool:
        if isinstance(value, pd.DataFrame | pd.Series | np.ndarray):
            return value.shape[:1] == (len(train),) and plain(value) in of_train
        if isinstance(value, list | tuple | pd.Index):
            return len(value) > 0 and all(isinstance(x, str) for x in value)
        return isinstance(value, ModuleType)

    def has_test_rows(value: Any) -> bool:
        return _is_biopsies(value) and not unseen.isdisjoint(value["Id"])

    return Names(
        [name for name, value in variables.items() if has_test_rows(value)],
        [name for name, value in variables.items() if is_harmless(value)],
        [name for name, value in variables.items() if value is answer],
    )


def _is_biopsies(table: Any) -> bool:
    return isinstance(table, pd.DataFrame) and set(biopsies()) <= set(table)


def _chosen(model: Any) -> Any:
    """The pipeline that a search chose, or else the model itself."""
    return getattr(model, "best_estimator_", model)


def _design(model: Any) -> Seen:
    from sklearn.frozen import FrozenEstimator
    from sklearn.impute import SimpleImputer

    steps = steps_of(model)
    # The parameters include the estimators inside others, such as a ColumnTransformer.
    parts = [
        part
        for step in steps
        for part in (step, *step.get_params().values())
        if hasattr(part, "fit")
    ]
    imputers = [part for part in parts if isinstance(part, SimpleImputer)]
    scalers = [part for part in parts if type(part).__name__.endswith(SCALERS)]
    modules = {name for part in parts for name in type(part).__module__.split(".")}
    rows_seen = [np.max(getattr(part, "n_samples_seen_", 0)) for part in parts]
    return {
        "strategies": [plain(imputer.strategy) for imputer in imputers],
        "fill_values": plain(getattr(steps[0], "statistics_", None)),
        "has_frozen_step": any(isinstance(part, FrozenEstimator) for part in parts),
        "has_generator": bool(generators_of(model)),
        "has_scaler": bool(scalers),
        "needs_scaler": not modules.isdisjoint(NEED_SCALING),
        "has_probabilities": hasattr(model, "predict_proba"),
        "is_fitted": hasattr(model, "classes_"),
        "rows_seen": plain(max(rows_seen)),
        "n_classes": len(getattr(model, "classes_", ())),
        "n_features": plain(getattr(model, "n_features_in_", None)),
        "feature_names": plain(list(getattr(model, "feature_names_in_", ()))),
    }


def _columns(model: Any, train: Any, variables: Mapping[str, Any]) -> list[str]:
    """The features in the order that the model was fitted on."""
    with suppress(Exception):  # a malformed pipeline fails in any way
        return list(model.feature_names_in_)
    # An array has no names, so find the order in which a copy repeats the model.
    orders = _likely_orders(variables)
    for order in orders:
        own = _scores(model, train, order)
        if own and same(own, _scores(_copy(model, train, order), train, order)):
            return order
    return orders[0]


def _likely_orders(variables: Mapping[str, Any]) -> list[list[str]]:
    """The orders of the features in the notebook's lists and tables, and usual ones."""
    names = features()
    sources = [variables.get("FEATURES"), names, *variables.values()]
    orders = (
        tuple(name for name in source if isinstance(name, str) and name in names)
        for source in [*sources, sorted(names), names[::-1]]
        if isinstance(source, list | tuple | pd.Index | pd.DataFrame)
    )
    return [list(x) for x in dict.fromkeys(orders) if sorted(x) == sorted(names)]


def _inputs(model: Any, table: Any, columns: list[str]) -> Any:
    """The table's features, in the form that the model was fitted on."""
    has_names = hasattr(model, "feature_names_in_")
    return table[columns] if has_names else table[columns].to_numpy()


def _malignant(table: Any) -> Any:
    return table["Class"].isin(["malignant", 1]).to_numpy(dtype=int)


def _scores(model: Any, table: Any, columns: list[str], exactly: bool = False) -> Any:
    """Scores that are only compared are rounded, which keeps the records small."""
    try:
        scores = model.predict_proba(_inputs(model, table, columns))[:, 1]
        return plain(scores if exactly else np.round(scores, 7))
    except Exception:  # the design, or the table, says why
        return None


def _copy(model: Any, table: Any, columns: list[str], reverse: bool = False) -> Any:
    try:
        y = model.classes_[_malignant(table) ^ reverse]
        return fit_copy(model, _inputs(model, table, columns), y)
    except Exception:  # as in _scores
        return None
