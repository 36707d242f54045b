"""The homework's exercises. The package ``homework`` judges the marked ones.

An explanation is shown both on success and by ``solution()``, so it says what is
checked and where to look, and never gives the code.
"""

from coursekit.exercises.kinds import recorded_exercise


def _task(name, explanation, *hints):
    @recorded_exercise(name, explanation=explanation, hints=hints)
    def examine(answer, /, **given):
        # This loads pandas and SciPy, which hints do not need.
        from coursekit.homework.session import session

        return session.examine(name, answer, **given)


_task(
    "06-read",
    (
        "The table should have one row for each biopsy, with the label and the score "
        "in columns of their own. Always look at a table before you compute with it."
    ),
    "`pd.read_csv` reads any text table, whatever the file's name ends in.",
    "It expects commas unless `sep=` says otherwise. Python writes a tab as `\\t`.",
)
_task(
    "06-labels",
    (
        "Malignant should be 1 and benign 0, with the scores unchanged beside them. "
        "Every later result depends on which class is positive."
    ),
    (
        'A column is `table["its name"]`. Comparing it with a value gives True or '
        "False for each row."
    ),
    (
        "`.astype(int)` turns True and False into 1 and 0. `.isin([a, b])` is True for "
        "either of two values."
    ),
)
_task(
    "06-counts",
    (
        "Each biopsy belongs in exactly one of the four counts, so they add up to the "
        "number of rows. Lesson 02 shows how to count them."
    ),
    "First make the predictions: a score at or above the threshold is positive.",
    (
        "`confusion_counts` takes the truth, then the predictions. Its result has "
        "`.tp` and the other three. See lesson 02."
    ),
)
_task(
    "06-metrics",
    (
        "Each metric should come with its 95% interval. Sensitivity uses only the "
        "malignant biopsies, and specificity only the benign ones. See lessons 03 "
        "and 05."
    ),
    "Start from the result of `confusion_counts`.",
    "The counts have a method `.intervals()`. See lesson 05.",
)
_task(
    "06-auc",
    (
        "The AUC should be computed from the scores, not from predicted classes, and "
        "be reported with its 95% interval. See lessons 04 and 05."
    ),
    "The AUC needs the truth and the scores. It uses no threshold.",
    "`auc_ci` gives the AUC together with its interval. See lesson 05.",
)
_task(
    "06-picture",
    (
        "The picture should show the curve of all thresholds, on labelled axes, and "
        "the saved file should hold that same picture. See lesson 04."
    ),
    "`plot_roc` draws the curve and returns its axes. See lesson 04.",
    "`plt.savefig` takes the file's path. Call it before `plt.show()`.",
)
_task(
    "06-explore",
    (
        "Both counts matter for what follows: the gaps need filling, and rows with the "
        "same id must stay on one side of the split."
    ),
    "`.isna()` marks each missing cell, and `.duplicated()` each repeat.",
    "`.sum()` counts the marks. On a table it gives one count for each column.",
)
_task(
    "06-split",
    (
        "No id should be on both sides. The test set should hold each of its ids once, "
        "with about the same proportion of cancers as the training set. See lesson 01."
    ),
    (
        "`StratifiedGroupKFold` keeps ids together if its `.split` gets `groups=`. One "
        "of its folds can be your test set. See lesson 01."
    ),
    (
        "`next(splitter.split(...))` gives the first pair of row numbers, and "
        "`data.iloc[rows]` picks those rows."
    ),
    "`.drop_duplicates` can keep the first row of each id in the test set.",
)
_task(
    "06-model",
    (
        "Every step that learns from data should be inside the pipeline, and be fitted "
        "on the training set alone. The check fits a copy in that way, and looks for "
        "test rows in this task's code. It cannot see whether you chose a model or a "
        "seed after looking at test results. If you did, they are too optimistic: say "
        "so in task 14."
    ),
    "`make_pipeline` takes the steps in order: fill, scale, classify.",
    (
        "Fit it on the `FEATURES` columns of `train`, and on labels that are 1 where "
        "`Class` is malignant."
    ),
)
_task(
    "06-test-scores",
    (
        "Each test biopsy should have its true label and the model's score for "
        "malignant. From here on, the work is the same as in part A."
    ),
    "Give the pipeline the same columns as when you fitted it, now from `test`.",
    (
        "`predict_proba` gives one column for each class, in the order of "
        "`model.classes_`. See lesson 04."
    ),
)
