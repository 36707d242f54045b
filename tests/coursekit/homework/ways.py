"""Whole ways of doing the homework, written by a model that had read only the notebook.

A way replaces some of the cells of USUAL. A wrong way names the task that must refuse it.
"""

# ruff: noqa: E501

READ = "table = pd.read_csv(PREDICTIONS_FILE, {})"
SCORE = "\ny_score = table['prediction_probability']"
COUNT = "tp, fp, fn, tn = {}"
FOLDS = "StratifiedGroupKFold({}, shuffle=True, random_state=7)"
SPLIT = """a, b = next({}.split(data, data['Class'], data['Id']))
train, test = data.iloc[a], data.iloc[b].drop_duplicates('Id')
"""
BY_ID = SPLIT.format(FOLDS.format(4))
MEDIAN = "SimpleImputer(strategy='median')"
LOGISTIC = f"{MEDIAN}, StandardScaler(), LogisticRegression()"
TRAIN = "train[FEATURES], train['Class'] == 'malignant'"
Y_TEST = "y_test = (test['Class'] == 'malignant').astype(int)\n"
DRAW = "ax = plot_roc({})\nplt.savefig(picture_a, dpi=300)"


def fit(steps=LOGISTIC, on=TRAIN):
    return f"model = make_pipeline({steps}).fit({on})"


def scored(score):
    return f"{Y_TEST}test_score = {score}"


def table_by(method):
    return f"""pairs = dict(sensitivity=(y_test == 1), specificity=(y_test == 0))
right = (test_score >= THRESHOLD) == y_test
metrics_b = pd.DataFrame({{
    name: (right[rows].mean(), *proportion_confint(right[rows].sum(), rows.sum(), {method}))
    for name, rows in pairs.items()}}, index=['estimate', 'low', 'high']).T"""


def bootstrap(percentiles):
    return f"""rng, y, s = np.random.default_rng(0), np.array(y_true), np.array(y_score)
aucs = [mannwhitneyu(s[r][y[r] == 1], s[r][y[r] == 0])[0] / y[r].sum() / (1 - y[r]).sum()
        for r in rng.integers(len(y), size=(300, len(y)))]
auc_a = (roc_auc_score(y, s), *np.percentile(aucs, {percentiles}))"""


USUAL = {
    "read": READ.format("sep='\\t'"),
    "labels": "y_true = (table['y_true'] == 'malignant').astype(int)" + SCORE,
    "counts": "counts = confusion_counts(y_true, y_score >= THRESHOLD)\n"
    + COUNT.format("counts.tp, counts.fp, counts.fn, counts.tn"),
    "metrics_a": "metrics = counts.intervals(random_state=0)",
    "auc_a": "auc_a = auc_ci(y_true, y_score)",
    "picture_a": DRAW.format("y_true, y_score"),
    "explore": "n_missing, n_repeats = data.isna().sum().sum(), data['Id'].duplicated().sum()",
    "split": BY_ID,
    "model": fit(),
    "test_scores": scored("model.predict_proba(test[FEATURES])[:, 1]"),
    "auc_b": "auc_b = auc_ci(y_test, test_score)",
    "metrics_b": "metrics_b = confusion_counts(y_test, test_score >= THRESHOLD).intervals(random_state=0)",
    "picture_b": "ax = plot_roc(y_test, test_score)\nplt.savefig(picture_b, dpi=300)",
}

RIGHT = {
    "read_table": {"read": "table = pd.read_table(PREDICTIONS_FILE)"},
    "any white space": {"read": READ.format("sep=r'\\s+'")},
    "labels by map": {
        "labels": "y_true = table['y_true'].map({'benign': 0, 'malignant': 1})" + SCORE
    },
    "labels as booleans": {"labels": "y_true = table['y_true'] == 'malignant'" + SCORE},
    "labels as lists": {
        "labels": "y_true = [int(x == 'malignant') for x in table['y_true']]\ny_score = list(table.iloc[:, 1])"
    },
    "labels as categories": {
        "labels": "y_true = table['y_true'].astype('category').cat.rename_categories([0, 1])"
        + SCORE
    },
    "counts by scikit-learn": {
        "counts": "tn, fp, fn, tp = confusion_matrix(y_true, y_score >= 0.5).ravel()"
    },
    "a seed": {"metrics_a": "metrics = counts.intervals(random_state=1)"},
    "rounded metrics": {
        "metrics_a": "metrics = counts.intervals(random_state=0).round(2)"
    },
    "six rows": {
        "metrics_a": "metrics = counts.intervals(random_state=0).loc[['accuracy', 'sensitivity', 'specificity', 'ppv', 'f1', 'mcc']]"
    },
    "DeLong": {"auc_a": "auc_a = auc_ci(y_true, y_score, method='delong')"},
    "own bootstrap": {"auc_a": bootstrap([2.5, 97.5])},
    "titled picture": {
        "picture_a": "fig, ax = plt.subplots()\nplot_roc(y_true, y_score, label='A', ax=ax)\nax.set_title('ROC')\nfig.savefig(picture_a, dpi=300, bbox_inches='tight')"
    },
    "picture by hand": {
        "picture_a": "fig, ax = plt.subplots()\nax.plot([0, 1], [0, 1])\nax.plot(*roc_curve(y_true, y_score)[:2])\nax.set(xlabel='FPR', ylabel='TPR')\nplt.savefig(picture_a, dpi=300)"
    },
    "scikit-learn's picture": {
        "picture_a": "ax = RocCurveDisplay.from_predictions(y_true, y_score).ax_\nplt.savefig(picture_a, dpi=300)"
    },
    "repeats by nunique": {
        "explore": "n_missing, n_repeats = data.isnull().values.sum(), len(data) - data.Id.nunique()"
    },
    "new row numbers": {
        "split": BY_ID
        + "train, test = train.reset_index(drop=True), test.reset_index(drop=True)"
    },
    "split of the ids": {
        "split": "first = data.drop_duplicates('Id')\n_, test = train_test_split(first, test_size=0.25, stratify=first['Class'], random_state=3)\ntrain = data[~data['Id'].isin(test['Id'])]"
    },
    "first row by head": {"split": BY_ID + "test = data.iloc[b].groupby('Id').head(1)"},
    # Any one row of an id is independent, and after a shuffle any row can be the first.
    "last row of each id": {
        "split": BY_ID + "test = data.iloc[b].drop_duplicates('Id', keep='last')"
    },
    "an added label column": {
        "split": "data['y'] = (data['Class'] == 'malignant').astype(int)\n" + BY_ID
    },
    "a recoded class": {
        "split": "data['Class'] = (data['Class'] == 'malignant').astype(int)\n" + BY_ID,
        "model": fit(on="train[FEATURES], train['Class']"),
        "test_scores": "y_test, test_score = test['Class'], model.predict_proba(test[FEATURES])[:, 1]",
    },
    "forest": {"model": fit(f"{MEDIAN}, RandomForestClassifier(10, random_state=0)")},
    "tree": {"model": fit(f"{MEDIAN}, DecisionTreeClassifier(random_state=0)")}
    | {key: USUAL[key] for key in ("test_scores", "auc_b", "metrics_b", "picture_b")},
    "neighbours": {"model": fit(f"{MEDIAN}, MinMaxScaler(), KNeighborsClassifier(7)")},
    "naive Bayes": {"model": fit(f"{MEDIAN}, GaussianNB()")},
    "discriminant analysis": {"model": fit(f"{MEDIAN}, LinearDiscriminantAnalysis()")},
    "class weights": {
        "model": fit(
            f"{MEDIAN}, RobustScaler(), LogisticRegression(class_weight='balanced')"
        )
    },
    "scaler first": {"model": fit(f"StandardScaler(), {MEDIAN}, LogisticRegression()")},
    "arrays": {
        "model": fit(
            on="train[FEATURES].values, np.where(train['Class'] == 'malignant', 1, 0)"
        ),
        "test_scores": scored("model.predict_proba(test[FEATURES].values)[:, 1]"),
    },
    "class names": {"model": fit(on="train[FEATURES], train['Class']")},
    "tuned": {
        "model": f"model = GridSearchCV(make_pipeline({LOGISTIC}), {{'logisticregression__C': [0.1, 1]}}, cv=2).fit({TRAIN})"
    },
    "reordered features": {
        "model": fit(on="train[sorted(FEATURES)], train['Class'] == 'malignant'"),
        "test_scores": scored("model.predict_proba(test[sorted(FEATURES)])[:, 1]"),
    },
    "rounded scores": {
        "test_scores": scored("model.predict_proba(test[FEATURES])[:, 1].round(8)")
    },
    "Wilson by statsmodels": {"metrics_b": table_by("method='wilson'")},
    "Jeffreys by statsmodels": {"metrics_b": table_by("method='jeffreys'")},
}

WRONG = {
    "commas": ("read", {"read": READ.format("")}),
    "no header": ("read", {"read": READ.format("sep='\\t', header=None")}),
    "labels as the index": ("read", {"read": READ.format("sep='\\t', index_col=0")}),
    "the first rows": ("read", {"read": READ.format("sep='\\t'") + ".head()"}),
    "benign is 1": (
        "labels",
        {"labels": "y_true = (table['y_true'] == 'benign') * 1" + SCORE},
    ),
    "a capital letter": (
        "labels",
        {"labels": "y_true = (table['y_true'] == 'Malignant') * 1" + SCORE},
    ),
    "words": ("labels", {"labels": "y_true = table['y_true']" + SCORE}),
    "labels from the scores": (
        "labels",
        {"labels": "y_true = (table.iloc[:, 1] >= 0.5) * 1" + SCORE},
    ),
    "predictions as scores": ("labels", {"labels": USUAL["labels"] + " >= 0.5"}),
    "sorted scores": (
        "labels",
        {"labels": USUAL["labels"] + ".sort_values().to_numpy()"},
    ),
    "scikit-learn's order": (
        "counts",
        {"counts": COUNT.format("confusion_matrix(y_true, y_score >= 0.5).ravel()")},
    ),
    "arguments exchanged": (
        "counts",
        {"counts": "tn, fp, fn, tp = confusion_matrix(y_score >= 0.5, y_true).ravel()"},
    ),
    "another threshold": ("counts", {"counts": "THRESHOLD = 0.3\n" + USUAL["counts"]}),
    "90% metrics": (
        "metrics_a",
        {
            "metrics_a": "metrics = counts.intervals(confidence_level=0.9, random_state=0)"
        },
    ),
    "estimates only": (
        "metrics_a",
        {"metrics_a": "metrics = counts.intervals(random_state=0)['estimate']"},
    ),
    "the method is not called": (
        "metrics_a",
        {"metrics_a": "metrics = counts.intervals"},
    ),
    "lesson 05's counts": (
        "metrics_a",
        {
            "metrics_a": "metrics = ConfusionCounts(tp=100, fp=20, fn=50, tn=180).intervals(random_state=0)"
        },
    ),
    "AUC alone": ("auc_a", {"auc_a": "auc_a = roc_auc_score(y_true, y_score)"}),
    "AUC of predictions": (
        "auc_a",
        {"auc_a": "auc_a = auc_ci(y_true, y_score >= 0.5)"},
    ),
    "99% AUC": (
        "auc_a",
        {"auc_a": "auc_a = auc_ci(y_true, y_score, confidence_level=0.99)"},
    ),
    "quartiles": ("auc_a", {"auc_a": bootstrap([25, 75])}),
    "quantiles given to percentile": ("auc_a", {"auc_a": bootstrap([0.025, 0.975])}),
    "curve of predictions": (
        "picture_a",
        {"picture_a": DRAW.format("y_true, y_score >= 0.5")},
    ),
    "not saved": ("picture_a", {"picture_a": "ax = plot_roc(y_true, y_score)"}),
    "saved after show": (
        "picture_a",
        {
            "picture_a": "ax = plot_roc(y_true, y_score)\nplt.close()\nplt.savefig(picture_a, dpi=300)"
        },
    ),
    "saved before drawing": (
        "picture_a",
        {
            "picture_a": "fig, ax = plt.subplots()\nplt.savefig(picture_a, dpi=300)\nplot_roc(y_true, y_score, ax=ax)"
        },
    ),
    "axes exchanged": (
        "picture_a",
        {
            "picture_a": "fig, ax = plt.subplots()\nax.plot(*roc_curve(y_true, y_score)[1::-1])\nax.set(xlabel='FPR', ylabel='TPR')\nplt.savefig(picture_a, dpi=300)"
        },
    ),
    "missing in each column": (
        "explore",
        {
            "explore": "n_missing, n_repeats = data.isna().sum(), data['Id'].duplicated().sum()"
        },
    ),
    "whole rows repeated": (
        "explore",
        {"explore": "n_missing, n_repeats = 16, data.duplicated().sum()"},
    ),
    "first rows counted too": (
        "explore",
        {
            "explore": "n_missing, n_repeats = 16, data['Id'].duplicated(keep=False).sum()"
        },
    ),
    "repeated ids": (
        "explore",
        {"explore": "n_missing, n_repeats = 16, (data['Id'].value_counts() > 1).sum()"},
    ),
    "split by row": (
        "split",
        {
            "split": "train, test = train_test_split(data, stratify=data['Class'], random_state=0)\ntest = test.drop_duplicates('Id')"
        },
    ),
    "repeats in the test set": ("split", {"split": BY_ID + "test = data.iloc[b]"}),
    "only equal rows dropped": (
        "split",
        {"split": BY_ID + "test = data.iloc[b].drop_duplicates()"},
    ),
    "sets exchanged": (
        "split",
        {
            "split": BY_ID
            + "train, test = data.iloc[b], data.iloc[a].drop_duplicates('Id')"
        },
    ),
    "half for testing": ("split", {"split": SPLIT.format(FOLDS.format(2))}),
    "missing rows dropped": ("split", {"split": "data = data.dropna()\n" + BY_ID}),
    "filled first": (
        "split",
        {"split": "data = data.fillna(data[FEATURES].median())\n" + BY_ID},
    ),
    "scaled first": (
        "split",
        {
            "split": "data[FEATURES] = StandardScaler().fit_transform(data[FEATURES])\n"
            + BY_ID
        },
    ),
    "row numbers": ("split", {"split": BY_ID + "train, test = a, b"}),
    "features only": (
        "split",
        {"split": BY_ID + "train, test = train[FEATURES], test[FEATURES]"},
    ),
    "two different splits": (
        "split",
        {"split": BY_ID + "train = data.sample(frac=0.75, random_state=0)"},
    ),
    "fitted on all rows": (
        "model",
        {"model": fit(on="data[FEATURES], data['Class'] == 'malignant'")},
    ),
    "fitted on the test rows": (
        "model",
        {"model": fit(on="test[FEATURES], test['Class'] == 'malignant'")},
    ),
    "forest on all rows": (
        "model",
        {
            "model": fit(
                f"{MEDIAN}, RandomForestClassifier(10, random_state=0)",
                "data[FEATURES], data['Class'] == 'malignant'",
            )
        },
    ),
    "fitted on benign": (
        "model",
        {"model": fit(on="train[FEATURES], train['Class'] == 'benign'")},
    ),
    "the id as a feature": (
        "model",
        {"model": fit(on="train.drop(columns='Class'), train['Class'] == 'malignant'")},
    ),
    "some features": (
        "model",
        {"model": fit(on="train[FEATURES[:3]], train['Class'] == 'malignant'")},
    ),
    "complete rows only": (
        "model",
        {
            "model": fit(
                on="train.dropna()[FEATURES], train.dropna()['Class'] == 'malignant'"
            )
        },
    ),
    "a scaled copy": (
        "model",
        {
            "model": "X = StandardScaler().fit_transform(data[FEATURES])\n"
            + fit(on="X[a], train['Class'] == 'malignant'")
        },
    ),
    "the scaler refitted": (
        "model",
        {"model": fit() + "\nmodel[:-1].fit(data[FEATURES])"},
    ),
    "the mean": (
        "model",
        {"model": fit("SimpleImputer(), StandardScaler(), LogisticRegression()")},
    ),
    "no scaler": ("model", {"model": fit(f"{MEDIAN}, KNeighborsClassifier()")}),
    "no imputer": (
        "model",
        {"model": fit("RandomForestClassifier(10, random_state=0)")},
    ),
    "no seed": ("model", {"model": fit(f"{MEDIAN}, RandomForestClassifier(10)")}),
    "no probabilities": ("model", {"model": fit(f"{MEDIAN}, StandardScaler(), SVC()")}),
    "not fitted": ("model", {"model": f"model = make_pipeline({LOGISTIC})"}),
    "rounded scores": (
        "test_scores",
        {"test_scores": scored("model.predict_proba(test[FEATURES])[:, 1].round(4)")},
    ),
    "column 0": (
        "test_scores",
        {"test_scores": scored("model.predict_proba(test[FEATURES])[:, 0]")},
    ),
    "both columns": (
        "test_scores",
        {"test_scores": scored("model.predict_proba(test[FEATURES])")},
    ),
    "predict": (
        "test_scores",
        {"test_scores": scored("model.predict(test[FEATURES])")},
    ),
    "log-odds": (
        "test_scores",
        {"test_scores": scored("model.decision_function(test[FEATURES])")},
    ),
    "training rows scored": (
        "test_scores",
        {
            "test_scores": "y_test = (train['Class'] == 'malignant') * 1\ntest_score = model.predict_proba(train[FEATURES])[:, 1]"
        },
    ),
    "refitted on the test rows": (
        "test_scores",
        {
            "test_scores": scored(
                "model.fit(test[FEATURES], y_test).predict_proba(test[FEATURES])[:, 1]"
            )
        },
    ),
    "test rows scaled by themselves": (
        "test_scores",
        {
            "test_scores": scored(
                "model[-1].predict_proba(clone(model[:-1]).fit_transform(test[FEATURES]))[:, 1]"
            )
        },
    ),
    "part A's AUC": (
        "auc_b",
        {"labels": USUAL["labels"], "auc_b": "auc_b = auc_ci(y_true, y_score)"},
    ),
    "part A's metrics": (
        "metrics_b",
        {
            "counts": USUAL["counts"],
            "metrics_b": "metrics_b = counts.intervals(random_state=0)",
        },
    ),
    "a tuned threshold": (
        "metrics_b",
        {
            "metrics_b": "metrics_b = confusion_counts(y_test, test_score >= 0.1).intervals(random_state=0)"
        },
    ),
    "80% intervals": (
        "metrics_b",
        {"metrics_b": table_by("alpha=0.2, method='wilson'")},
    ),
    "part A's curve": (
        "picture_b",
        {
            "labels": USUAL["labels"],
            "picture_b": "ax = plot_roc(y_true, y_score)\nplt.savefig(picture_b, dpi=300)",
        },
    ),
    "saved over part A": (
        "picture_b",
        {
            "picture_a": USUAL["picture_a"],
            "picture_b": "ax = plot_roc(y_test, test_score)\nplt.savefig(picture_a, dpi=300)",
        },
    ),
}
