"""The homework's exercises. The package ``homework`` judges the marked ones.

An explanation is shown both on success and by ``solution()``, so it says what is
checked and where to look, and never gives the code.
"""

from helpers.translation import N_

from .diagnosis import Diagnosis
from .kinds import choice_exercise, inspected_exercise


def _task(name: str, explanation: str, *hints: str) -> None:
    @inspected_exercise(name, explanation=explanation, hints=hints)
    def diagnose(answer: object, /, **given: object) -> Diagnosis | None:
        from ..homework import (
            notebook,
        )  # it loads pandas and SciPy, which hints do not need

        return notebook.session.check(name, answer, **given)


_task(
    "06-read",
    N_(
        "The table should have one row for each biopsy, with the label and the score "
        "in columns of their own. Always look at a table before you compute with it."
    ),
    N_("`pd.read_csv` reads any text table, whatever the file's name ends in."),
    N_("It expects commas unless `sep=` says otherwise. Python writes a tab as `\\t`."),
)
_task(
    "06-labels",
    N_(
        "Malignant should be 1 and benign 0, with the scores unchanged beside them. "
        "Every later result depends on which class is positive."
    ),
    N_(
        'A column is `table["its name"]`. Comparing it with a value gives True or '
        "False for each row."
    ),
    N_(
        "`.astype(int)` turns True and False into 1 and 0. `.isin([a, b])` is True for "
        "either of two values."
    ),
)
_task(
    "06-counts",
    N_(
        "Each biopsy belongs in exactly one of the four counts, so they add up to the "
        "number of rows. Lesson 02 shows how to count them."
    ),
    N_("First make the predictions: a score at or above the threshold is positive."),
    N_(
        "`confusion_counts` takes the truth, then the predictions. Its result has "
        "`.tp` and the other three. See lesson 02."
    ),
)
_task(
    "06-metrics",
    N_(
        "Each metric should come with its 95% interval. Sensitivity uses only the "
        "malignant biopsies, and specificity only the benign ones. See lessons 03 "
        "and 05."
    ),
    N_("Start from the result of `confusion_counts`."),
    N_("The counts have a method `.intervals()`. See lesson 05."),
)
choice_exercise(
    "06-predict",
    answer="b",
    explanation=N_(
        "A lower threshold only adds positive predictions. Some are benign biopsies, "
        "so specificity can fall. Sensitivity can only rise or stay, and the AUC uses "
        "no single threshold."
    ),
    mistakes={
        "a": N_(
            "Every cancer that was predicted positive is still predicted positive."
        ),
        "c": N_(
            "The AUC summarises all thresholds, so choosing one does not change it."
        ),
    },
    hints=[
        N_("Does a lower threshold give more positive predictions, or fewer?"),
        N_("Which of the three gets worse when a benign biopsy is predicted positive?"),
    ],
)
_task(
    "06-auc",
    N_(
        "The AUC should be computed from the scores, not from predicted classes, and "
        "be reported with its 95% interval. See lessons 04 and 05."
    ),
    N_("The AUC needs the truth and the scores. It uses no threshold."),
    N_("`auc_ci` gives the AUC together with its interval. See lesson 05."),
)
_task(
    "06-picture",
    N_(
        "The picture should show the curve of all thresholds, on labelled axes, and "
        "the saved file should hold that same picture. See lesson 04."
    ),
    N_("`plot_roc` draws the curve and returns its axes. See lesson 04."),
    N_("`plt.savefig` takes the file's path. Call it before `plt.show()`."),
)
_task(
    "06-explore",
    N_(
        "Both counts matter for what follows: the gaps need filling, and rows with the "
        "same id must stay on one side of the split."
    ),
    N_("`.isna()` marks each missing cell, and `.duplicated()` each repeat."),
    N_("`.sum()` counts the marks. On a table it gives one count for each column."),
)
_task(
    "06-split",
    N_(
        "No id should be on both sides. The test set should hold each of its ids once, "
        "with about the same proportion of cancers as the training set. See lesson 01."
    ),
    N_(
        "`StratifiedGroupKFold` keeps ids together if its `.split` gets `groups=`. One "
        "of its folds can be your test set. See lesson 01."
    ),
    N_(
        "`next(splitter.split(...))` gives the first pair of row numbers, and "
        "`data.iloc[rows]` picks those rows."
    ),
    N_("`.drop_duplicates` can keep the first row of each id in the test set."),
)
_task(
    "06-model",
    N_(
        "Every step that learns from data should be inside the pipeline, and be fitted "
        "on the training set alone. The check fits a copy in that way, and compares "
        "the two."
    ),
    N_("`make_pipeline` takes the steps in order: fill, scale, classify."),
    N_(
        "Fit it on the `FEATURES` columns of `train`, and on labels that are 1 where "
        "`Class` is malignant."
    ),
)
_task(
    "06-test-scores",
    N_(
        "Each test biopsy should have its true label and the model's score for "
        "malignant. From here on, the work is the same as in part A."
    ),
    N_("Give the pipeline the same columns as when you fitted it, now from `test`."),
    N_(
        "`predict_proba` gives one column for each class, in the order of "
        "`model.classes_`. See lesson 04."
    ),
)
choice_exercise(
    "06-flaw",
    answer="c",
    explanation=N_(
        "The test set chose the winner, so the winner's test AUC includes its luck. "
        "Choose by cross-validation inside the training set, and test once."
    ),
    mistakes={
        "a": N_("That is sound: it keeps each id on one side."),
        "b": N_("Trying several models is fine, and these saw only the training set."),
        "d": N_("An interval is good practice. But it cannot repair an earlier step."),
    },
    hints=[
        N_("Which set is allowed to choose between models?"),
        N_("Look for the step in which the test set influences a decision."),
    ],
)
