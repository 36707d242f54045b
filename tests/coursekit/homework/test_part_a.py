"""Part A, in right and wrong styles. Each key is a slip's code, or "" if correct."""

import pytest

READ = "table = pd.read_csv(PREDICTIONS_FILE, {})"


def cases(table):
    pairs = [(answer, code) for code, answers in table.items() for answer in answers]
    ids = [f"{code or 'correct'}-{i}" for i, (_answer, code) in enumerate(pairs)]
    return pytest.mark.parametrize(("answer", "code"), pairs, ids=ids)


@cases(
    {
        "": [
            "SOLUTION",
            "table = pd.read_table(PREDICTIONS_FILE)",
            READ.format(r"sep=r'\s+'"),
            READ.format(r"sep='\t', header=0, names=['truth', 'p']"),
            READ.format(r"sep='\t', dtype={'y_true': 'category'}"),
            "SOLUTION\ntable = table.convert_dtypes().reset_index()",
        ],
        "wrong_separator": [
            READ.format(""),
            READ.format("sep='.'"),
            READ.format("sep='.', header=None, skiprows=1"),
            READ.format("sep='_', engine='python'"),
            READ.format("sep=' '"),
        ],
        "header_as_row": [READ.format(r"sep='\t', header=None")],
        "wrong_rows": [
            READ.format(r"sep='\t', skiprows=1"),
            "SOLUTION\ntable = table.head()",
            "SOLUTION\ntable = table.drop_duplicates()",
        ],
        "labels_lost": [READ.format(r"sep='\t', index_col=0")],
        "scores_changed": [
            READ.format(r"sep='\t', dtype=str"),
            "SOLUTION\ntable = table.round(2)",
            "SOLUTION\ntable = table.sort_values('prediction_probability')",
        ],
        "not_a_table": ["table = PREDICTIONS_FILE", "SOLUTION\ntable = table.head"],
        "not_attempted": ["table = ..."],
    }
)
def test_task_1(student, answer, code):
    student.do([1], {1: answer}).assert_result("read", code)


LABELS = "SOLUTION\ny_true = table['y_true']"


@cases(
    {
        "": [
            LABELS + ".replace({'malignant': 1, 'benign': 0})",
            LABELS + ".map({'malignant': 1, 'benign': 0}).astype('Int64')",
            LABELS + " == 'malignant'",
            LABELS + ".astype('category').cat.codes",
            "SOLUTION\ny_true, y_score = list(y_true), y_score.to_numpy()",
            "SOLUTION\ny_score = table[['prediction_probability']]",
        ],
        "classes_reversed": [LABELS + " == 'benign'", "SOLUTION\ny_true = 1 - y_true"],
        "labels_are_words": [LABELS, "SOLUTION\ny_true = y_true.astype(str)"],
        "labels_all_zero": [LABELS + " == 'Malignant'", LABELS + " == 1"],
        "labels_missing": [LABELS + ".map({'malignant': 1, 'Benign': 0})"],
        "labels_differ": [
            "SOLUTION\ny_true = y_true.sort_values()",
            "SOLUTION\ny_true = y_true.sum()",
            "SOLUTION\ny_true = y_score >= 0.5",
        ],
        "hard_labels": ["SOLUTION\ny_score = y_score >= 0.5"],
        "benign_scores": ["SOLUTION\ny_score = 1 - y_score"],
        "scores_rounded": ["SOLUTION\ny_score = y_score.round(2)"],
        "scores_differ": ["SOLUTION\ny_score = 100 * y_score"],
    }
)
def test_task_2(student, answer, code):
    student.do([1, 2], {2: answer}).assert_result("labels", code)


# Counted in the file with awk: TP 103, FP 10, FN 23, TN 214.
@cases(
    {
        "": [
            "tp, fp, fn, tn = 103, 10, 23, 214",
            "tn, fp, fn, tp = confusion_matrix(y_true, y_score >= 0.5).ravel()",
        ],
        "errors_swapped": [
            "tn, fp, fn, tp = confusion_matrix(y_score >= 0.5, y_true).ravel()"
        ],
        "tp_tn_swapped": [
            "tp, fp, fn, tn = confusion_matrix(y_true, y_score >= 0.5).ravel()"
        ],
        "classes_reversed": [
            "tn, fp, fn, tp = confusion_matrix(y_true, y_score < 0.5).ravel()",
            "tp, fp, fn, tn = 214, 23, 10, 103",
        ],
        "some_counts_wrong": ["tp, fp, fn, tn = 103, 10, 23, 224"],
        "counts_differ": ["tp, fp, fn, tn = 126, 0, 0, 224", "tp = fp = fn = tn = 'a'"],
        "threshold_changed": ["THRESHOLD = 0.3\nSOLUTION"],
    }
)
def test_task_3(student, answer, code):
    student.do([1, 2, 3], {3: answer}).assert_result("counts", code)


def test_a_score_on_the_threshold_is_positive(student, tmp_path):
    rows = ["1\t0.5", "1\t0.9", "1\t0.2", "0\t0.7", "0\t0.1", "0\t0.3", "0\t0.4"] * 4
    text = "\n".join(["y_true\tprediction_probability", *rows])
    (tmp_path / "BreastCancer_predict.txt").write_text(text, encoding="utf-8")
    student.do([1, 2, 3], {3: "tp, fp, fn, tn = 8, 4, 4, 12"}).assert_result("counts")
    student.do([3], {3: "tp, fp, fn, tn = 4, 4, 8, 12"})
    student.assert_result("counts", "ties_left_out")


INTERVALS = "metrics = counts.intervals(random_state=1, {})"


@cases(
    {
        "": [
            INTERVALS.format(""),
            INTERVALS.format("n_resamples=1000") + ".round(3)",
            INTERVALS.format("") + ".round(2)",
            INTERVALS.format("") + ".reset_index()",
            INTERVALS.format("") + ".T",
            "SOLUTION\nmetrics = metrics.rename({'ppv': 'Precision', 'f1': 'F1'})",
            "SOLUTION\nmetrics.loc['sensitivity', ['low', 'high']] = "
            "[*map(float, stats.binomtest(103, 126).proportion_ci())]",
        ],
        "wrong_level": [
            INTERVALS.format("confidence_level=0.05"),
            INTERVALS.format("confidence_level=0.9"),
            INTERVALS.format("confidence_level=0.9") + ".round(3)",
            INTERVALS.format("confidence_level=0.99"),
        ],
        "not_95": [
            "SOLUTION\nmetrics = metrics.assign(low=0, high=1)",
            "SOLUTION\nmetrics['low'] = metrics['high'] = metrics['estimate']",
            "SOLUTION\nmetrics.loc['mcc', ['low', 'high']] = 0.78, 0.80",
            "SOLUTION\nmetrics.loc['sensitivity', ['low', 'high']] = "
            "[*map(float, stats.binomtest(286, 350).proportion_ci())]",
        ],
        "limits_missing": [
            "SOLUTION\nmetrics = metrics.assign(low=np.nan, high=np.nan)",
            "SOLUTION\nmetrics.loc['f1', 'high'] = np.nan",
        ],
        "limits_swapped": [
            "SOLUTION\nmetrics = metrics.rename(columns={'low': 'high', 'high': 'low'})"
        ],
        "not_attempted": ["SOLUTION\nmetrics = metrics.assign(low=..., high=...)"],
        "rows_missing": ["SOLUTION\nmetrics = metrics.iloc[1:3]"],
        "not_a_metrics_table": [
            "metrics = counts",
            "metrics = counts.intervals",
            "SOLUTION\nmetrics = metrics[['estimate']]",
        ],
        "errors_swapped": [
            "metrics = ConfusionCounts(tp=103, fp=23, fn=10, tn=214).intervals()"
        ],
        "classes_reversed": [
            "metrics = ConfusionCounts(tp=214, fp=23, fn=10, tn=103).intervals()"
        ],
        "estimates_differ": [
            "metrics = confusion_counts(y_true, y_score >= 0.1).intervals()",
            INTERVALS.format("prevalence=0.01"),
            "SOLUTION\nmetrics.loc['mcc', 'estimate'] = 0.75",
            "metrics = confusion_counts(y_true, y_score >= 0.1).intervals().round(1)",
            "metrics = confusion_counts(y_true, y_true).intervals()",
        ],
        "percentage": ["SOLUTION\nmetrics = 100 * metrics.iloc[:, :3]"],
        "too_few_decimals": ["SOLUTION\nmetrics = metrics.round(1)"],
    }
)
def test_task_4(student, answer, code):
    student.do([1, 2, 3, 4], {4: answer}).assert_result("metrics_a", code)


AUC = "auc_a = auc_ci(y_true, y_score, {})"
PARTS = "SOLUTION\ne, low, high = auc_a.estimate, auc_a.low, auc_a.high\nauc_a = "


@cases(
    {
        "": [
            AUC.format("method='delong'"),
            AUC.format("method='newcombe'"),
            AUC.format("method='bootstrap', random_state=3"),
            PARTS + "e, low, high",
            PARTS + "e, (low, high)",
            PARTS + "{'high': high, 'low': low, 'estimate': e}",
            PARTS + "np.array([e, low, high]).round(3)",
        ],
        "wrong_level": [
            AUC.format("confidence_level=0.05"),
            AUC.format("confidence_level=0.9, method='bootstrap', random_state=0"),
            AUC.format("confidence_level=0.9")
            + "\nauc_a = auc_a.estimate, auc_a.low, auc_a.high",
        ],
        "not_95": [
            PARTS + "e, 0, 1",
            PARTS + "e, e, e",
            PARTS + "e, e - 0.05, e + 0.05",
        ],
        "limits_missing": [PARTS + "e, np.nan, np.nan"],
        "limits_swapped": [PARTS + "e, high, low"],
        "estimate_outside": [PARTS + "e, 0.6, 0.7"],
        "wrong_order": [PARTS + "low, e, high"],
        "not_attempted": [PARTS + "e, ..., ..."],
        "no_interval": ["auc_a = roc_auc_score(y_true, y_score)"],
        "not_an_auc": [PARTS + "low, high", PARTS + "str(auc_a)"],
        "classes_reversed": ["auc_a = auc_ci(1 - y_true, y_score)"],
        "hard_labels": [
            "auc_a = auc_ci(y_true, y_score >= 0.5)",
            "auc_a = auc_ci(y_true, y_score >= 0.3)",
        ],
        "auc_differs": ["auc_a = auc_ci(y_true[:100], y_score[:100])"],
    }
)
def test_task_5(student, answer, code):
    student.do([1, 2, 5], {5: answer}).assert_result("auc_a", code)


SAVE = "\nplt.savefig(picture_a, dpi=80)"
CURVE = "ax = plot_roc(y_true, y_score)"
BY_HAND = "fpr, tpr, _ = roc_curve(y_true, y_score)\nax = plt.subplots()[1]\n"
NAMED = "\nax.set(xlabel='FPR', ylabel='TPR')"


@cases(
    {
        "": [
            CURVE + "\nplt.savefig(picture_a, dpi=300)\nplt.show()",
            CURVE + "\nplt.savefig(picture_a, bbox_inches='tight', transparent=True)",
            "ax = RocCurveDisplay.from_predictions(y_true, y_score).ax_" + SAVE,
            BY_HAND + "ax.plot(fpr, tpr, 'k')\nax.grid()" + NAMED + SAVE,
            BY_HAND
            + "ax.plot(1 - fpr, tpr)\nax.invert_xaxis()"
            + NAMED.replace("FPR", "Specificity")
            + SAVE,
            CURVE + SAVE + "\nplt.tight_layout()",
            CURVE + SAVE + "\nax.set_title('ROC')\nax.legend(loc='center')",
        ],
        "hard_labels": ["ax = plot_roc(y_true, y_score >= 0.5)" + SAVE],
        "curve_mirrored": [
            "ax = plot_roc(1 - y_true, y_score)" + SAVE,
            "ax = plot_roc(y_true, 1 - y_score)" + SAVE,
            BY_HAND + "ax.plot(tpr, fpr)" + NAMED + SAVE,
        ],
        "curve_differs": ["ax = plot_roc(y_true[:100], y_score[:100])" + SAVE],
        "axes_unlabelled": [BY_HAND + "ax.plot(fpr, tpr)" + SAVE],
        "axis_labels_swapped": [CURVE + "\nax.set(xlabel='TPR', ylabel='FPR')" + SAVE],
        "x_label_wrong": [CURVE + "\nax.set_xlabel('Specificity')" + SAVE],
        "y_label_wrong": [
            CURVE + "\nax.set(xlabel='Recall', ylabel='Precision')" + SAVE
        ],
        "reversed_label_wrong": [
            BY_HAND + "ax.plot(1 - fpr, tpr)\nax.invert_xaxis()" + NAMED + SAVE
        ],
        "not_saved": [CURVE, CURVE + "\nplt.savefig('picture_a')"],
        "saved_blank": [CURVE + "\nplt.show()" + SAVE],
        "saved_other": [
            "plot_roc(y_true, y_score >= 0.5)" + SAVE + "\n" + CURVE,
            BY_HAND + "ax.plot(fpr, tpr)" + SAVE + NAMED,
        ],
        "not_axes": [CURVE + ".figure" + SAVE],
    }
)
def test_task_6(student, answer, code):
    student.do([1, 2, 6], {6: answer}).assert_result("picture_a", code)
