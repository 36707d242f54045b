"""Judge the pipeline and its scores for the test set: tasks 10 and 11."""

import re
from typing import Any

from helpers.translation import N_

from ..exercises.diagnosis import Diagnosis
from .plain import LONGEST_TEXT, Seen, column, numbers, same
from .scores import (
    BENIGN_SCORES,
    NOT_PROBABILITIES,
    NOT_SCORES,
    REVERSED,
    are_probabilities,
    form_slip,
    label_slip,
    score_slip,
)
from .splits import CLASS_REVERSED, SCALED, as_rows, split_slips
from .truth import Truth, features
from .verdicts import Finding, Outcome, Slip, Traced, found, needs, partial, wrong

FITTED_ON_TEST = wrong(
    "fitted_on_test",
    N_(
        "The pipeline, or one of its steps, was fitted on the test rows, which is a "
        "leak. Fit the whole pipeline on `train` alone."
    ),
)
REFITTED = wrong(
    "refitted_on_test",
    N_(
        "The model, or a step that prepares its features, was fitted again after task "
        "10, on the test rows. That is a leak, and task 10 earns no marks with it. "
        "Remove that `fit`, and run the tasks from task 10 on again."
    ),
)
MODEL_CHANGED = wrong(
    "model_changed",
    N_(
        "`model` is not the one that task 10 checked. Fit it only in task 10: "
        "fitting it on test rows would be a leak. After any change, run the tasks from "
        "there on again, in order."
    ),
)
UNCONFIRMED = Slip(
    Diagnosis(
        "unconfirmed",
        N_(
            "The check cannot confirm these scores, because of the mistake in task 10. "
            "That mistake is not counted again here. Correct task 10, and then run "
            "this task again."
        ),
    ),
    Outcome.FOLLOWS,
)
PART_A_VALUES = wrong(
    "part_a_values",
    N_("That belongs to part A. Here, use your own test set and your model's scores."),
)
_EXPLAINED_BY_A_REFIT = ("scores_differ", UNCONFIRMED.code)


def judge_model(seen: Seen) -> Finding:
    """Task 10."""
    split = _traced_split(seen["train"], seen["test"])
    if problem := seen.get("problem"):
        return found(Slip(_trusted(problem)), inherited=split)
    train = as_rows(seen["train"])
    if train is None or as_rows(seen["test"]) is None:
        return found(needs(9))
    earlier = {slip for _task, slip in split}
    own = _learning_slip(seen, len(train), earlier) or _design_slip(seen, earlier)
    own = own or _fitting_slip(seen, earlier)
    if seen.get("made_from") and not (own and own.outcome is Outcome.WRONG):
        text = N_(
            "The code of this task uses `{name}`, which holds test rows. A model that "
            "is chosen, tuned or prepared with them is no longer tested fairly. Use "
            "only `train` here, and choose settings by cross-validation inside it. "
            "Then run all of this task's code again."
        )
        own = wrong("uses_test_rows", text, name=str(seen["made_from"])[:LONGEST_TEXT])
    return found(own, inherited=split)


def judge_test_scores(
    seen: Seen, fitted: Seen, model: Finding, truth: Truth
) -> Finding:
    """Task 11, given what task 10 observed and found."""
    test = as_rows(seen["test"])
    if test is None or any(slip.outcome is Outcome.BLANK for slip in model.own):
        return found(needs(10))
    inherited = (*model.passed_on(10), *_traced_split(fitted["train"], seen["test"]))
    labels, scores = seen["y_true"], seen["y_score"]
    before, now = fitted["scores"], seen["scores"]
    is_refitted = seen.get("is_refitted")
    if before != now and not same(before, now) and not is_refitted:
        inherited = (*inherited, (10, MODEL_CHANGED))
    if same(numbers(labels), truth.labels) or same(numbers(scores), truth.scores):
        return found(PART_A_VALUES, inherited=inherited)
    if any(isinstance(x, list) and len(x) != len(test) for x in (labels, scores)):
        text = N_("The test set has {n} rows. Use those, and no training rows.")
        return found(wrong("not_test_rows", text, n=len(test)), inherited=inherited)
    earlier = {slip for _task, slip in inherited}
    own = [label_slip(labels, test["Class"].to_numpy()), _scores_slip(seen, model)]
    if is_refitted:
        own = [REFITTED, *(x for x in own if x and x.code not in _EXPLAINED_BY_A_REFIT)]
    if earlier & {REVERSED, CLASS_REVERSED}:  # keeping to that slip, or undoing it
        own = [slip for slip in own if slip not in (REVERSED, BENIGN_SCORES)]
    return found(*own, inherited=inherited)


def expected_test_scores(seen: Seen) -> tuple[Any, Any]:
    """The test set's own labels, and the model's own scores for it."""
    test = as_rows(seen["test"])
    return None if test is None else test["Class"].tolist(), seen["model_on_test"]


def _scores_slip(seen: Seen, model: Finding) -> Slip | None:
    given, expected = column(seen["y_score"]), column(seen["model_on_test"])
    slip = None if expected is None else score_slip(seen["y_score"], expected)
    if expected is not None and not (
        slip and slip.code == "scores_differ" and model.own
    ):
        return slip
    # The features were prepared outside the model, so only the form can be judged.
    if slip := form_slip(seen["y_score"], len(seen["test"]["Id"])):
        return slip
    if not model.own:
        return needs(10)
    if given is None:
        return NOT_SCORES
    has_none = model.own[0].code in ("no_probabilities", "ends_in_regressor")
    return UNCONFIRMED if has_none or are_probabilities(given) else NOT_PROBABILITIES


def _traced_split(train: Any, test: Any) -> tuple[Traced, ...]:
    return tuple((9, slip) for slip in split_slips(train, test))


def _learning_slip(seen: Seen, rows: int, earlier: set[Slip]) -> Slip | None:
    """The leaks that show in what the steps have learned."""
    if seen["rows_seen"] > rows:
        return FITTED_ON_TEST
    if seen["has_frozen_step"]:
        text = N_(
            "A frozen step keeps what it learned elsewhere, which can be a leak. Let "
            "the pipeline fit every step on `train`."
        )
        return wrong("frozen_step", text)
    fill_values = column(seen["fill_values"])
    if fill_values is not None and fill_values.min() < 1 and SCALED not in earlier:
        return SCALED if seen["strategies"] == ["median"] else None
    return None


def _design_slip(seen: Seen, earlier: set[Slip]) -> Slip | None:
    if not seen["has_probabilities"]:
        text = N_(
            "This classifier gives no probabilities, which the threshold needs. Wrap "
            "it, as in `CalibratedClassifierCV(SVC(), ensemble=False)`."
        )
        return wrong("no_probabilities", text)
    was_filled = any(slip.code == "filled_first" for slip in earlier)
    if not seen["strategies"] and not was_filled:
        text = N_("The pipeline has no `SimpleImputer`. Fill the gaps inside it.")
        return wrong("no_imputer", text)
    if not seen["is_fitted"]:
        text = N_("The pipeline is not fitted yet. Fit it on the training set.")
        return wrong("not_fitted", text)
    if seen["n_classes"] != 2:
        text = N_(
            "The model was not fitted on two classes. Look at the labels that you gave "
            "to `fit`: they should be 1 for malignant and 0 for benign."
        )
        return wrong("not_two_classes", text)
    names = set(seen["feature_names"])
    if names & {"Id", "Class"} or seen["n_features"] > len(features()):
        text = N_("Only the nine grades are features. Leave out `Id` and `Class`.")
        return wrong("not_features", text)
    if seen["scores"] is None:
        text = N_(
            "Fit the pipeline on the `FEATURES` of `train`, under their own names."
        )
        return wrong("unknown_features", text)
    return None


def _fitting_slip(seen: Seen, earlier: set[Slip]) -> Slip | None:
    scores, copies = seen["scores"], seen["copies"]
    if same(scores, copies["train"]):
        return _detail_slip(seen, earlier)
    if same(scores, copies["reversed"]):
        return _detail_slip(seen, earlier) if CLASS_REVERSED in earlier else REVERSED
    if seen.get("made_from"):
        return FITTED_ON_TEST
    if copies["train"] and not same(copies["train"], copies["train_again"]):
        text = N_("Your model differs from fit to fit. Set its `random_state=`.")
        return partial("no_seed", text)
    if seen["has_generator"]:
        text = N_(
            "The check cannot repeat your fit, because the model's random generator "
            "may have been used before. Give `random_state=` a whole number, such as 0."
        )
        return partial("used_generator", text)
    text = N_(
        "Fitting this pipeline on `train` gives a different model. Were the features "
        "filled or scaled outside it, which can be a leak? Were some rows left out? Or "
        "has the split changed since you fitted it?"
    )
    unnamed = N_(
        "You fitted it on an array, so the check had to guess the order of the "
        "columns. Fit it on the table itself."
    )
    return wrong(
        "fitted_otherwise", text, *([] if seen["feature_names"] else [unnamed])
    )


def _detail_slip(seen: Seen, earlier: set[Slip]) -> Slip | None:
    """The slips of a pipeline that has learned from the right rows."""
    if set(seen["strategies"]) - {"median"}:
        text = N_("The task asks for the median. See the imputer's `strategy=`.")
        return partial("not_median", text)
    if seen["needs_scaler"] and not seen["has_scaler"] and SCALED not in earlier:
        text = N_(
            "This kind of classifier depends on the features' units, and the pipeline "
            "has no scaler. Scale inside it."
        )
        return partial("no_scaler", text)
    if seen["n_features"] < len(features()):
        return partial("few_features", N_("Fit the pipeline on all nine `FEATURES`."))
    return None


def _trusted(stored: Any) -> Diagnosis:
    """A diagnosis made in the student's kernel, if it is safe to show."""
    diagnosis = Diagnosis.from_json(stored)
    rest = re.sub(r"\{\w+\}", "", " ".join(diagnosis.templates))
    if "{" in rest or not re.fullmatch(r"\w{1,40}", diagnosis.code):
        raise ValueError(diagnosis.code)
    if len(diagnosis.message) > 2000:
        raise ValueError(diagnosis.code)
    return diagnosis
