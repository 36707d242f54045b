"""The exercises of lesson 07 that need code. See docs/exercises.md."""

from numbers import Real

import numpy as np

from coursekit.exercises.diagnosis import Diagnosis, Mistake
from coursekit.exercises.kinds import (
    function_exercise,
    inspected_exercise,
)
from coursekit.exercises.pipelines import diagnose_pipeline, fit_copy, steps_of
from helpers.translation import N_

GENES, KEPT = 2000, 20


@inspected_exercise(
    "07-pipeline",
    explanation=(
        "`make_pipeline(SelectKBest(k=20), LogisticRegression())` makes the choice of "
        "genes a part of fitting, so each fold chooses again from its own training "
        "rows."
    ),
    hints=[
        "`make_pipeline` takes the steps in order, with commas between them.",
        "First `SelectKBest(k=20)`, then `LogisticRegression()`. Do not call `fit`.",
    ],
)
def _selects_inside(answer):
    if problem := diagnose_pipeline(answer) or _diagnose_steps(steps_of(answer)):
        return problem
    y = np.arange(100) % 2
    genes = np.random.default_rng(0).normal(size=(2, 100, GENES))
    genes[:, y == 1, 7 :: GENES // KEPT] += 1.5  # 20 genes really differ
    fitted = fit_copy(answer, genes[0], y)
    if isinstance(fitted, Diagnosis):
        return fitted
    steps = steps_of(fitted)
    kept = sum(_selectors(steps)[-1].get_support())
    if kept != KEPT:
        return Diagnosis(
            "wrong_k",
            N_("Your pipeline keeps {kept} genes. Keep 20: write `SelectKBest(k=20)`."),
            kept=kept,
        )
    if _selectors(steps)[0].n_features_in_ != GENES or steps[-1].n_features_in_ != KEPT:
        return Diagnosis(
            "other_features",
            N_(
                "Another step replaces the genes with other features. The logistic "
                "regression should get the 20 chosen genes."
            ),
        )
    if fitted.score(genes[1], y) < 0.95:
        return Diagnosis(
            "does_not_learn",
            N_(
                "This pipeline predicts badly on simulated data in which 20 genes "
                "clearly differ. It must choose the genes from the rows that it is "
                "fitted on, as `SelectKBest(k=20)` does."
            ),
        )
    return None


def _selectors(steps):
    from sklearn.feature_selection import SelectorMixin

    return [step for step in steps if isinstance(step, SelectorMixin)]


def _diagnose_steps(steps):
    from sklearn.linear_model import LogisticRegression

    if not _selectors(steps):
        return Diagnosis(
            "no_selection",
            N_("No step chooses the genes inside the folds. Start with `SelectKBest`."),
        )
    if any(isinstance(getattr(step, "score_func", None), Real) for step in steps):
        return Diagnosis(
            "k_not_named",
            N_(
                "The first argument of `SelectKBest` is not the number of genes. Write "
                "`SelectKBest(k=20)`, with the `k=`."
            ),
        )
    if not isinstance(steps[-1], LogisticRegression):
        return Diagnosis(
            "other_classifier",
            N_("The task asks for `LogisticRegression()` as the last step."),
        )
    return None


@function_exercise(
    "07-shared",
    explanation=(
        "Look up the patients on each side, and count those on both. Run this on your "
        "own splits: it should give 0."
    ),
    cases=[
        (np.array([7, 7, 8, 8, 9, 9]), np.array([0, 2, 3]), np.array([1, 4, 5])),
        (np.array([1, 1, 1, 2, 2, 3, 3, 4]), np.array([0, 3, 5]), np.array([1, 2, 4])),
        (np.array([5, 5, 6, 6]), np.array([0, 1]), np.array([2, 3])),
        (np.array([1, 1, 1, 2, 2, 3]), np.array([0, 1, 3]), np.array([2, 5])),
    ],
    mistakes=[
        Mistake(
            "training_rows",
            "You counted training rows. Count each patient once.",
            lambda patient, train, test: np.isin(patient[train], patient[test]).sum(),
        ),
        Mistake(
            "row_numbers",
            "Your function always gives 0. A row number is never on both sides, "
            "so compare the patients in those rows.",
            lambda patient, train, test: len(np.intersect1d(train, test)),
        ),
        Mistake(
            "test_rows",
            "You counted test rows. Count each patient once, however many rows she "
            "has.",
            lambda patient, train, test: np.isin(patient[test], patient[train]).sum(),
        ),
        Mistake(
            "test_patients",
            "That counts every patient in the test set. Keep those who also train.",
            lambda patient, train, test: len(set(patient[test])),
        ),
        Mistake(
            "not_counted",
            "Those are the right patients. Return how many they are, with `len`.",
            lambda patient, train, test: np.intersect1d(patient[train], patient[test]),
        ),
        Mistake(
            "either_side",
            "That counts the patients on either side. Count only those on both sides.",
            lambda patient, train, test: len(np.union1d(patient[train], patient[test])),
        ),
    ],
    hints=[
        "`patient[train]` gives the patient of each training row.",
        "`np.intersect1d(a, b)` lists the values in both arrays, each once.",
    ],
)
def shared_patients(patient, train, test):
    return len(np.intersect1d(patient[train], patient[test]))


def _mixed(training, out_of_bag, weight):
    return weight * np.mean(out_of_bag) + (1 - weight) * training


@function_exercise(
    "07-632",
    explanation=(
        "The out-of-bag AUC is a little low and the training AUC is too high. The "
        "out-of-bag one is nearer to the truth, so it gets the larger weight."
    ),
    cases=[(0.9, np.array([0.6, 0.7, 0.95])), (1.0, np.array([0.4, 0.6]))],
    also_right=[lambda training, oob: _mixed(training, oob, 1 - np.exp(-1))],
    mistakes=[
        Mistake(
            "weights_swapped",
            "The weights are swapped. The larger one, 0.632, goes to the "
            "out-of-bag AUC.",
            lambda training, oob: 0.632 * training + 0.368 * np.mean(oob),
        ),
        Mistake(
            "no_mean",
            "That is one estimate for each draw. Take the mean of the out-of-bag AUCs.",
            lambda training, oob: 0.368 * training + 0.632 * oob,
        ),
        Mistake(
            "out_of_bag_only",
            "That is the plain out-of-bag estimate. Mix in the training AUC.",
            lambda training, oob: np.mean(oob),
        ),
        Mistake(
            "equal_weights",
            "You gave both the same weight. Use 0.632 and 0.368.",
            lambda training, oob: (training + np.mean(oob)) / 2,
        ),
        Mistake(
            "weights_rounded",
            "That is almost right. Use the weights with three decimals: 0.632 and "
            "0.368.",
            lambda training, oob: _mixed(training, oob, 0.63),
            lambda training, oob: _mixed(training, oob, 2 / 3),
        ),
    ],
    hints=[
        "First reduce `out_of_bag` to one number with `np.mean`.",
        "The two weights add up to 1. Trust the result on unseen rows more.",
    ],
)
def estimate_632(training, out_of_bag):
    return 0.632 * np.mean(out_of_bag) + 0.368 * training
