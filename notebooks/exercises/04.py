"""The exercises of lesson 04 that need code. See docs/exercises.md."""

import numpy as np

from coursekit.exercises.diagnosis import Mistake
from coursekit.exercises.kinds import function_exercise


def _fitted_models():
    """Models with simulated test sets, of different sizes and strengths."""
    from sklearn.linear_model import LogisticRegression

    rng = np.random.default_rng(0)
    cases = []
    for n, shift in (60, 0.6), (80, 1.0), (100, 1.4):
        # Unequal classes tell the accuracy from the AUC of predicted classes.
        y = (np.arange(n) % 5 < 2).astype(int)
        X_train, X_test = rng.normal(size=(2, n, 2)) + shift * y[:, None]
        cases.append((LogisticRegression().fit(X_train, y), X_test, y))
    return cases


def _auc(y_true, y_score):
    from sklearn.metrics import roc_auc_score

    return float(roc_auc_score(y_true, y_score))


@function_exercise(
    "04-flaw",
    explanation=(
        "A ROC curve needs scores, from `predict_proba` or `decision_function`."
    ),
    cases=_fitted_models,
    mistakes=[
        Mistake(
            "hard_labels",
            "The ROC curve was given predicted classes, like those from `predict`. "
            "They come from one threshold, so the order of the scores is lost. "
            "Give it the scores.",
            lambda model, X, y: _auc(y, model.predict(X)),
        ),
        Mistake(
            "negative_column",
            "That is 1 − AUC. Column 0 of `predict_proba` is the probability of "
            "the negative class; take column 1.",
            lambda model, X, y: _auc(y, model.predict_proba(X)[:, 0]),
        ),
        Mistake(
            "arguments_swapped",
            "The predictions are where the truth should be. The first argument is "
            "`y_test`, and the second is the scores.",
            lambda model, X, y: _auc(model.predict(X), y),
        ),
        Mistake(
            "accuracy",
            "That is the accuracy at one threshold, which `model.score` gives. The "
            "AUC needs `roc_auc_score` and the scores.",
            lambda model, X, y: model.score(X, y),
        ),
        Mistake(
            "refitted",
            "You fitted the model again, on the test rows. It is fitted already, "
            "and the test rows must only measure it.",
            lambda model, X, y: _auc(y, model.fit(X, y).decision_function(X)),
        ),
    ],
    hints=[
        "What does `model.predict` return? How many thresholds can you try on that?",
        (
            "`model.predict_proba(X_test)` has one column for each class. `[:, 1]` "
            "takes the positive one."
        ),
    ],
)
def model_auc(model, X_test, y_test):
    from sklearn.metrics import roc_auc_score

    y_score = model.predict_proba(X_test)[:, 1]
    return float(roc_auc_score(y_test, y_score))


def _curve(y, scores, drop=False):
    from sklearn.metrics import roc_curve

    return roc_curve(y, scores, drop_intermediate=drop)


def _without_dropped_points(y, s, target):
    fpr, _tpr, thresholds = _curve(y, s, drop=True)
    return thresholds[1 - fpr >= target].min()


def _for_sensitivity(y, s, target):
    _fpr, tpr, thresholds = _curve(y, s)
    return thresholds[tpr >= target].max()


def _allowed(y, s, keep):
    fpr, _tpr, thresholds = _curve(y, s)
    return thresholds[keep(fpr)]


_TRUTH = np.array([0, 0, 1, 0, 0, 0, 1, 1, 0, 1])
_SCORES = np.array([0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9])


# Only 0.75 equals a specificity on its curve. It is exact in binary, so rounding
# cannot decide an answer. Each right threshold is the score of a cancer, so it is also
# the best for someone who takes the highest of those with the best sensitivity.
@function_exercise(
    "04-threshold",
    explanation=(
        "Of the thresholds that are specific enough, the lowest misses fewest cancers."
    ),
    cases=[
        (_TRUTH, _SCORES, 0.8),
        (np.array([0, 1, 0, 1, 0, 1]), np.array([1, 1, 2, 2, 3, 3]), 0.3),
        (_TRUTH, _SCORES, 0.95),
        (np.array([0, 1, 0, 1, 0, 1]), np.array([1, 2, 2, 5, 6, 8]), 0.6),
        (np.array([0, 0, 0, 1, 1, 0, 1, 1]), np.arange(1, 9), 0.75),
    ],
    mistakes=[
        Mistake(
            "sensitivity",
            "That threshold reaches the target sensitivity. The target here is the "
            "specificity.",
            _for_sensitivity,
        ),
        Mistake(
            "dropped_points",
            "That is almost right. `roc_curve` left out the threshold that you "
            "need: pass `drop_intermediate=False`.",
            _without_dropped_points,
        ),
        Mistake(
            "highest",
            "Your function always gives `inf`, the highest threshold. Nobody is "
            "classified as positive there, so no cancer is found. Take the lowest "
            "threshold that reaches the target.",
            lambda y, s, t: np.inf,
        ),
        Mistake(
            "lowest_score",
            "Your function always gives the lowest score. Everyone is classified "
            "as positive there, so the specificity is 0. First keep only the "
            "thresholds with `1 - fpr >= target`.",
            lambda y, s, t: s.min(),
        ),
        Mistake(
            "fpr_for_specificity",
            "You compared the FPR with the target. The specificity is `1 - fpr`.",
            lambda y, s, t: _allowed(y, s, lambda fpr: fpr <= t).min(),
            lambda y, s, t: _allowed(y, s, lambda fpr: fpr >= t).max(),
        ),
        Mistake(
            "strict",
            "That is almost right. A specificity equal to the target is enough: "
            "use `>=`, not `>`.",
            lambda y, s, t: _allowed(y, s, lambda fpr: 1 - fpr > t).min(),
        ),
    ],
    hints=[
        "Start from `threshold_for_sensitivity`. The specificity is `1 - fpr`.",
        (
            "Of the thresholds that are specific enough, none finds more than the "
            "lowest."
        ),
    ],
)
def threshold_for_specificity(y_true, y_score, target):
    from sklearn.metrics import roc_curve

    fpr, _tpr, thresholds = roc_curve(y_true, y_score, drop_intermediate=False)
    return float(thresholds[1 - fpr >= target].min())
