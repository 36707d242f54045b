"""Part B, in right and wrong styles. Each key is a slip's code, or "" if correct."""

import pandas as pd
import pytest
from sklearn.model_selection import StratifiedGroupKFold

from coursekit.homework.plain import plain_table
from coursekit.homework.splits import split_slips
from coursekit.storage.locations import course_folder

from .conftest import solution_code
from .test_part_a import cases


# As data/README.md says: 16 missing cells, 54 repeated ids, 8 rows repeated whole.
@cases(
    {
        "": ["n_missing, n_repeats = 16, len(data) - data['Id'].nunique()"],
        "missing_by_column": ["n_missing, n_repeats = data.isna().sum(), 54"],
        "missing_differs": ["data = data.fillna(1)\nSOLUTION"],
        "whole_rows": ["n_missing, n_repeats = 16, 8"],
        "repeats_differ": ["n_missing, n_repeats = 16, 100"],
        "both_counts_wrong": ["n_missing, n_repeats = 1, 100"],
    }
)
def test_task_8(student, answer, code):
    student.do([8], {8: answer}).assert_result("explore", code)


def test_task_8_names_both_wrong_counts(student):
    message = (
        student.do([8], {8: "n_missing, n_repeats = 1, 8"}).shown["explore"].message
    )
    assert "`n_missing`" in message and "`n_repeats`" in message


FIRST = "first = data.drop_duplicates('Id')\n"
REST = "\ntrain = data[~data['Id'].isin(test['Id'])]"
BY_ID = FIRST + "_, test = train_test_split(first, stratify=first['Class'], {})" + REST
FOLD = (
    "_, rows = next({}.split(data, data['Class'], data['Id']))\n"
    "test = data.iloc[rows].drop_duplicates('Id')" + REST
)
FILL = "{0} = {0}.fillna(data[FEATURES].median())\n"
SCALE = "scaler = StandardScaler().set_output(transform='pandas').fit(data[FEATURES])\n"
RECODE = (
    "data['Class'] = data['Class'].map({{'malignant': {}, 'benign': {}}})\nSOLUTION"
)


@cases(
    {
        "": [
            BY_ID.format("random_state=1"),
            BY_ID.format("random_state=2, test_size=0.3"),
            "SOLUTION\ntrain, test = train.reset_index(), test.assign(y=0)",
            "SOLUTION\ntrain, test = train.convert_dtypes(), test.convert_dtypes()",
            RECODE.format(1, 0),
            "unused = StratifiedGroupKFold(shuffle=True)\nSOLUTION",
        ],
        "class_reversed": [RECODE.format(0, 1)],
        "class_changed": [RECODE.format(4, 2)],
        "shared_ids": ["train, test = train_test_split(data, random_state=0)"],
        "test_in_train": ["SOLUTION\ntrain = data"],
        "not_tables": [
            "SOLUTION\ntrain, test = train_rows, test_rows",
            "SOLUTION\ntrain, test = train[FEATURES], test[FEATURES]",
        ],
        "ids_lost": ["data = data.dropna()\nSOLUTION"],
        "repeats_lost": [
            "data = data.drop_duplicates('Id')\nSOLUTION",
            "SOLUTION\ntrain = train.drop_duplicates('Id')",
            "SOLUTION\ntest = data.iloc[test_rows].drop_duplicates('Id', keep=False)",
        ],
        "rows_lost": ["SOLUTION\ntrain = train.head(400)"],
        "not_shuffled": [
            FOLD.format("StratifiedGroupKFold(4)"),
            FOLD.format("StratifiedGroupKFold(5)"),
        ],
        "split_without_seed": [
            "folds = StratifiedGroupKFold(4, shuffle=True)\n" + FOLD.format("folds")
        ],
        "filled_first": [
            "data = data.fillna(-1)\nSOLUTION",
            FILL.format("data") + "SOLUTION",
            "SOLUTION\n" + FILL.format("train"),
            "SOLUTION\n" + FILL.format("test"),
            "data = data.fillna(data[FEATURES].mean())\nSOLUTION",
        ],
        "scaled_first": [
            SCALE + "data[FEATURES] = scaler.transform(data[FEATURES])\nSOLUTION"
        ],
        "rows_copied": ["SOLUTION\ntrain = pd.concat([train, train.head(9)])"],
        "rows_changed": ["SOLUTION\ntrain = train.assign(Mitoses=1)"],
        "test_size": [
            BY_ID.format("random_state=1, test_size=0.75"),
            BY_ID.format("random_state=1, test_size=0.05"),
        ],
        "not_stratified": [FIRST + "test = first[480:]" + REST],
        "test_repeats": ["SOLUTION\ntest = data.iloc[test_rows]"],
    }
)
def test_task_9(student, answer, code):
    student.do([8, 9], {9: answer}).assert_result("split", code)


@pytest.mark.parametrize(
    ("value", "may_leak"),
    [("0", False), ("data[FEATURES].median()", True), ("data[FEATURES].mean()", True)],
)
def test_filling_is_a_leak_only_if_the_whole_file_gave_the_value(
    student, value, may_leak
):
    student.do([8, 9], {9: f"data = data.fillna({value})\nSOLUTION"})
    message = student.verdicts["split"].message
    assert ("leak" in message) == ("If you took" in message) == may_leak


def test_the_suggested_split_passes_with_any_seed():
    data = pd.read_csv(course_folder("data") / "BreastCancer.csv")
    for seed in (1, 42, 123, 2024):
        splitter = StratifiedGroupKFold(4, shuffle=True, random_state=seed)
        train, test = next(splitter.split(data, data["Class"], data["Id"]))
        sets = data.iloc[train], data.iloc[test].drop_duplicates("Id")
        assert split_slips(*map(plain_table, sets)) == ()


MEDIAN = "SimpleImputer(strategy='median')"
STEPS = f"{MEDIAN}, StandardScaler(), LogisticRegression()"
X, Y = "train[FEATURES]", "train['Class'] == 'malignant'"


FOREST = f"{MEDIAN}, RandomForestClassifier(5, random_state={{}})"
GENERATOR = "np.random.RandomState(0)"


def fit(steps=STEPS, X=X, y=Y):
    return f"model = make_pipeline({steps})\nmodel.fit({X}, {y})"


@cases(
    {
        "": [
            fit(f"{MEDIAN}, MinMaxScaler(), KNeighborsClassifier()"),
            fit(f"StandardScaler(), {MEDIAN}, LogisticRegression()"),
            fit(f"{MEDIAN}, RandomForestClassifier(5, random_state=0)"),
            fit(f"make_pipeline({MEDIAN}, StandardScaler()), LogisticRegression()"),
            fit(
                f"make_column_transformer(({MEDIAN}, ['Bare.nuclei']), "
                "remainder='passthrough'), StandardScaler(), LogisticRegression()"
            ),
            fit(
                f"{MEDIAN}, StandardScaler(), "
                "CalibratedClassifierCV(SVC(), ensemble=False, cv=2)"
            ),
            fit(y="train['Class']"),
            fit(X=f"{X}.to_numpy()"),
            fit(X="train[FEATURES[::-1]]"),
            fit(X="train[sorted(FEATURES)].values"),
            "mine = FEATURES[3:] + FEATURES[:3]\n" + fit(X="train[mine].values"),
            fit(FOREST.format(GENERATOR)),
            f"model = GridSearchCV(make_pipeline({STEPS}), "
            f"{{'logisticregression__C': [0.1, 1]}}, cv=2).fit({X}, {Y})",
        ],
        "filled_first": [FILL.format("train") + "SOLUTION"],
        "test_in_train": ["train = data\nSOLUTION"],
        "scaled_first": [
            SCALE + fit(X=f"scaler.transform({X})"),
            SCALE + fit(f"{MEDIAN}, LogisticRegression()", f"scaler.transform({X})"),
            SCALE + f"train = train.assign(**scaler.transform({X}))\nSOLUTION",
        ],
        "fitted_on_test": [
            fit(X=f"{X}.fillna(data[FEATURES].mean())"),
            fit(X="data[FEATURES]", y="data['Class']"),
            fit(
                f"{MEDIAN}, RandomForestClassifier(5, random_state=0)",
                "test[FEATURES]",
                "test['Class']",
            ),
            fit(X="test[FEATURES]", y="test['Class']"),
            fit(FOREST.format(GENERATOR), "data[FEATURES]", "data['Class']"),
            "FEATURES.sort()\n" + fit(X="test[FEATURES].values", y="test['Class']"),
            "scaler = FrozenEstimator(StandardScaler().fit(data[FEATURES].values))\n"
            + fit(f"{MEDIAN}, scaler, LogisticRegression()"),
            "SOLUTION\nmodel[1].fit(data[FEATURES].to_numpy())",
        ],
        "frozen_step": [
            f"filler = FrozenEstimator({MEDIAN}.fit(data[FEATURES]))\n"
            + fit("filler, StandardScaler(), LogisticRegression()")
        ],
        "fitted_otherwise": [fit(X=f"{X}.fillna(5)")],
        "classes_reversed": [fit(y="train['Class'] == 'benign'")],
        "not_a_pipeline": [f"model = LogisticRegression().fit({X}.fillna(1), {Y})"],
        "steps_in_a_list": [fit(f"[{STEPS}]")],
        "steps_without_names": [f"model = Pipeline([{STEPS}])"],
        "step_without_brackets": [
            fit(f"{MEDIAN}, StandardScaler, LogisticRegression()")
        ],
        "ends_in_regressor": [fit(f"{MEDIAN}, StandardScaler(), LinearRegression()")],
        "cannot_fit": [fit(f"{MEDIAN}, StandardScaler(), LogisticRegression(C=-1)")],
        "no_imputer": [
            fit("StandardScaler(), LogisticRegression()", f"{X}.fillna(1)"),
            fit("StandardScaler(), LogisticRegression()"),
        ],
        "not_median": [fit("SimpleImputer(), StandardScaler(), LogisticRegression()")],
        "no_scaler": [fit(f"{MEDIAN}, KNeighborsClassifier()")],
        "no_probabilities": [fit(f"{MEDIAN}, StandardScaler(), SVC()")],
        "not_fitted": [f"model = make_pipeline({STEPS})"],
        "not_two_classes": [
            fit(f"{MEDIAN}, RandomForestClassifier(2)", y="train['Class'] == 1")
        ],
        "not_features": [fit(X="train.drop(columns='Class')")],
        "few_features": [fit(X="train[FEATURES[:6]]")],
        "unknown_features": [fit(X="train[FEATURES[:6]].to_numpy()")],
        "used_generator": [
            f"rng = {GENERATOR}\nrng.rand(9)\n" + fit(FOREST.format("rng"))
        ],
        "no_seed": [fit(f"{MEDIAN}, RandomForestClassifier(5)")],
    }
)
def test_task_10(student, answer, code):
    student.do([8, 9, 10], {10: answer}).assert_result("model", code)
    assert (student.verdicts["model"].credit == 1) == (code == "")


KNN = f"make_pipeline({MEDIAN}, StandardScaler(), KNeighborsClassifier(k))"
TESTED = "test[FEATURES], test['Class'] == 'malignant'"
SEARCH = (
    f"search = GridSearchCV(make_pipeline({STEPS}), "
    "{{'logisticregression__C': [0.1, 1]}}, cv=2)\n"
    "search.fit({0}[FEATURES], {0}['Class'])"
)
BEST = f"model = search.best_estimator_.fit({X}, {Y})"
PICK = f"""best = 0
for k in (1, 5):
    tried = {KNN}.fit({X}, {Y})
    if (score := tried.score({{}})) > best:
        best, model = score, tried"""
PREPARE = "def grades(data):\n    return data[FEATURES]\n"


@pytest.mark.parametrize(
    ("cells", "table"),
    [
        ([PICK.format(TESTED)], "test"),
        ([SEARCH.format("test"), BEST], "test"),
        ([SEARCH.format("data") + "\n" + BEST], "data"),
        ([fit(X=f"{X}.fillna(data[FEATURES].median())")], "data"),
        (["fill = data[FEATURES].median()", fit(X=f"{X}.fillna(fill)")], "data"),
        (["held = test[FEATURES]", "SOLUTION\nprint(model.predict(held))"], "test"),
        (
            [
                "scores = {}\nfor k in (1, 5):\n"
                f"    scores[k] = {KNN}.fit({X}, {Y}).score({TESTED})",
                f"k = max(scores, key=scores.get)\nmodel = {KNN}.fit({X}, {Y})",
            ],
            "test",
        ),
        # None of these lets a test row reach the model.
        ([PICK.format(f"{X}, {Y}")], None),
        ([PICK.format(TESTED), PICK.format(f"{X}, {Y}")], None),  # mended
        ([SEARCH.format("train"), BEST], None),
        (["test.head()", "print(len(test))  # test\nSOLUTION"], None),
        ([f"a, b = {X}, test[FEATURES]\n" + fit(X="a")], None),
        (["a = data[FEATURES].iloc[train_rows]", fit(X="a")], None),
        ([PREPARE + "b = grades(test)\n" + fit(X="grades(train)")], None),
        (["mine = [x for x in data if x in FEATURES]", fit(X="train[mine]")], None),
    ],
)
def test_task_10_may_use_only_train(student, cells, table):
    student.do([8, 9])
    student.run("\n".join(solution_code_of(10).splitlines()[:4]))  # the imports
    for code in cells[:-1]:
        assert not student.run(code)
    student.do([10], {10: cells[-1]})
    student.assert_result("model", "uses_test_rows" if table else "")
    assert not table or f"uses `{table}`" in student.verdicts["model"].message


def solution_code_of(task):
    return "\n".join(code for owner, code in solution_code() if owner == task)


def test_tasks_10_and_11_may_share_a_cell_and_be_run_again(student):
    student.do([8, 9])
    for _ in range(2):
        student.run(solution_code_of(10) + "\n" + solution_code_of(11))
        assert student.do([]).total == 30


APART = f"""fill, scale = {MEDIAN}, StandardScaler()
x = scale.fit_transform(fill.fit_transform({X}))
model = LogisticRegression().fit(x, {Y})"""
SCORED_APART = """y_test = test['Class'] == 'malignant'
x = scale.{}(fill.transform(test[FEATURES]))
test_score = model{}.predict_proba(x)[:, 1]"""


@pytest.mark.parametrize(
    ("scaling", "refit", "code", "total"),
    [
        ("transform", "", "unconfirmed", 30),
        ("fit_transform", "", "refitted_on_test", 25),
        ("transform", ".fit(x, y_test)", "refitted_on_test", 25),
    ],
)
def test_scores_with_no_pipeline_are_never_called_right(
    student, scaling, refit, code, total
):
    answers = {10: APART, 11: SCORED_APART.format(scaling, refit)}
    assert student.do([8, 9, 10, 11, 12, 13], answers).total == total
    student.assert_result("test_scores", code)
    assert "right" not in student.shown["test_scores"].message


@pytest.mark.parametrize(
    ("last", "method"),
    [("LinearRegression()", "predict"), ("SVC()", "decision_function")],
)
def test_scores_outside_0_to_1_cost_only_the_models_marks(student, last, method):
    answers = {
        10: fit(f"{MEDIAN}, StandardScaler(), {last}"),
        11: f"y_test = {TESTED.partition(', ')[2]}\n"
        f"test_score = model.{method}(test[FEATURES])",
    }
    assert student.do([8, 9, 10, 11, 12, 13], answers).total == 30


SCORES = "SOLUTION\ntest_score = model.{}(test[FEATURES])"


@cases(
    {
        "": ["SOLUTION\ny_test, test_score = y_test == 1, list(test_score)"],
        "benign_scores": [SCORES.format("predict_proba") + "[:, 0]"],
        "two_columns": [SCORES.format("predict_proba")],
        "hard_labels": [SCORES.format("predict")],
        "scores_differ": [SCORES.format("decision_function")],
        "classes_reversed": ["SOLUTION\ny_test = 1 - y_test"],
        "labels_differ": ["SOLUTION\ny_test = model.predict(test[FEATURES])"],
        "not_test_rows": [f"SOLUTION\ny_test = {Y}"],
        "part_a_values": ["y_test, test_score = y_true, y_score"],
        "test_in_train": ["test = train.drop_duplicates('Id')\nSOLUTION"],
        "model_changed": [
            "model.fit(train[FEATURES][:99], train['Class'][:99])\nSOLUTION"
        ],
    }
)
def test_task_11(student, answer, code):
    student.do([1, 2, 8, 9, 10, 11], {11: answer}).assert_result("test_scores", code)
    assert (student.verdicts["test_scores"].credit == 1) == (code == "")


@pytest.mark.parametrize(
    ("order", "code"), [("mine", ""), ("FEATURES", "scores_differ")]
)
def test_an_array_is_scored_in_the_order_that_it_was_fitted_in(student, order, code):
    answers = {
        10: "mine = sorted(FEATURES)\n" + fit(X="train[mine].values"),
        11: "y_test = test['Class'] == 'malignant'\n"
        f"test_score = model.predict_proba(test[{order}].values)[:, 1]",
    }
    student.do([8, 9, 10, 11], answers).assert_result("test_scores", code)


@cases(
    {
        "": [
            "SOLUTION\nauc_b = auc_ci(y_test, test_score, method='delong')\n"
            "metrics_b = counts_b.intervals(random_state=0)",
        ],
        "part_a_values": [
            "auc_b, metrics_b = auc_a, metrics",
            "y_test, test_score = y_true, y_score\nSOLUTION",
        ],
        "wrong_level": [
            "SOLUTION\nauc_b = auc_ci(y_test, test_score, confidence_level=0.9)\n"
            "metrics_b = counts_b.intervals(confidence_level=0.9).iloc[2:4]"
        ],
        "not_test_rows": [
            f"y_test, test_score = {Y}, model.predict_proba({X})[:, 1]\nSOLUTION"
        ],
    }
)
def test_task_12(student, answer, code):
    student.do([1, 2, 3, 4, 5, 8, 9, 10, 11, 12], {12: answer})
    student.assert_result("auc_b", code)
    student.assert_result("metrics_b", code)
    assert (student.verdicts["auc_b"].credit == 1) == (code == "")


CURVE = "ax = plot_roc(y_test, test_score, label='Part A')\n"


@cases(
    {
        "saved_over_a": [
            CURVE + "plt.savefig(picture_a)",
            "SOLUTION\nax.figure.savefig(picture_a)",
            "picture_b = picture_a\nSOLUTION",
        ],
        "saved_other": [
            "ax.figure.savefig(picture_b)\n" + CURVE,
            f"plot_roc({Y}, model.predict_proba({X})[:, 1])\n"
            "plt.savefig(picture_b, dpi=100)\nax = plot_roc(y_test, test_score)",
        ],
        "not_redrawn": ["1 / 0"],
        "part_a_values": ["ax = plot_roc(y_true, y_score)\nplt.savefig(picture_b)"],
    }
)
def test_task_13(student, answer, code):
    student.do([1, 2, 6, 8, 9, 10, 11, 13], {13: answer})
    student.assert_result("picture_b", code)
