"""Files from other tools: each gives its right result, or advice that leads to it."""

import ast
import re

import numpy as np
import pytest
from scipy.stats import mannwhitneyu

from coursekit.text.options import as_flags
from helpers import read_predictions
from tests.paths import FIXTURES

FOLDER = FIXTURES / "misread_files"
RIGHT = {None: (80, 0.8952)}
HARD = {None: (80, 0.8490)}
SMALL = {None: (20, 0.62)}


def results(read):
    """The number of rows and the AUC, for each value of `by`."""
    found = {}
    for value in [None] if read.by is None else dict.fromkeys(read.by):
        rows = slice(None) if value is None else read.by == value
        y, score = read.y_true[rows], read.y_score[rows]
        wins = mannwhitneyu(score[y == 1], score[y == 0]).statistic
        found[value] = len(y), round(wins / y.sum() / (1 - y).sum(), 4)
    return found


def follow_advice(path, options):
    """Add the first option that each message spells out, until nothing is said."""
    added = []
    for _ in range(4):
        try:
            read = read_predictions(path, **options)
            if not read.cautions:
                return read, added
            message = str(read.cautions[0])
        except ValueError as error:
            message = str(error)
        name, value = re.search(r"\b([a-z_]+)=(\{.*?\}|'.*?'|True)", message).groups()
        options = options | {name: ast.literal_eval(value)}
        added.append(name)
    pytest.fail(f"The advice goes in circles: {message}")


# The options that only the user can know, those that are advised, and the result.
ADVISED = [
    ("call_named_label.csv", {}, ["label"], RIGHT),
    ("call_named_label_words.csv", {}, ["label", "confidence_of"], RIGHT),
    (
        "call_named_label_words.csv",
        {"score": "Score"},
        ["label", "confidence_of"],
        RIGHT,
    ),
    ("confidence_in_call.csv", {}, ["confidence_of"], RIGHT),
    ("confidence_in_call.csv", {"score": "prediction_score"}, ["confidence_of"], RIGHT),
    ("weka.txt", {"pos_label": "2:sick"}, ["confidence_of"], RIGHT),
    ("feature_called_score.csv", {"score": "prediction"}, [], HARD),
    (
        "cohorts.csv",
        {},
        [],
        {"Training cohort": (160, 0.9985), "Validation cohort": (80, 0.8952)},
    ),
    ("cohorts.csv", {"where": "cohort=Validation cohort"}, [], RIGHT),
    (
        "models_stacked.csv",
        {},
        ["by"],
        {"1": (80, 0.8952), "2": (80, 0.5560), "3": (80, 0.4440)},
    ),
    ("caret_all_tunings.csv", {"where": {"mtry": 2}}, [], RIGHT),
    ("patient_repeats.csv", {}, [], RIGHT),
    ("multiclass.csv", {"pos_label": "tumour_a", "one_vs_rest": True}, [], RIGHT),
    ("variants_with_vus.csv", {}, ["where"], RIGHT),
    ("variants_with_vus.csv", {"pos_label": "Pathogenic"}, ["where"], RIGHT),
    ("caret_final.csv", {}, [], RIGHT),
    ("clam.csv", {}, [], RIGHT),
    ("class_named_columns.csv", {"pos_label": "Class1"}, [], RIGHT),
    ("class_named_columns.csv", {"pos_label": "Class2"}, [], RIGHT),
    ("h2o_no_yes.csv", {}, [], {None: (80, 0.8942)}),
    ("text_calls.csv", {"pos_label": "infected"}, [], HARD),
    ("tensor_cells.csv", {}, [], RIGHT),
    ("long_text_first.csv", {}, [], SMALL),
    ("multiline_cell.csv", {}, [], SMALL),
    ("empty_formatted_cell.xlsx", {}, [], SMALL),
]


@pytest.mark.parametrize(("name", "options", "advised", "expected"), ADVISED)
def test_following_the_advice_gives_the_right_result(name, options, advised, expected):
    read, added = follow_advice(FOLDER / name, options)
    assert (added, results(read)) == (advised, expected)


REFUSED = [
    ("call_named_label.csv", {}, "'Churn', 'Label'"),
    ("call_named_label_words.csv", {}, "'Churn', 'Label'"),
    ("confidence_in_call.csv", {}, "--confidence-of prediction_label"),
    ("weka.txt", {"drop_missing": True}, "'1:well', '2:sick'.*--pos-label"),
    ("feature_called_score.csv", {}, "'Quality Score', 'prediction'"),
    ("multiclass.csv", {}, "three classes.*--one-vs-rest"),
    ("multiclass.csv", {"one_vs_rest": True}, "--pos-label with --one-vs-rest"),
    ("multiclass.csv", {"pos_label": "tumour_a"}, "--pos-label tumour_a with --one-vs"),
    (
        "variants_with_vus.csv",
        {"pos_label": "Pathogenic"},
        r"'Benign' \(48\), 'Pathogenic' \(32\), 'VUS' \(200\)",
    ),
    ("empty_label_column.csv", {}, "'label' is empty"),
    ("call_named_label.csv", {"label": "Churn", "confidence_of": "Label"}, "Leave out"),
]


@pytest.mark.parametrize(("name", "options", "message"), REFUSED)
def test_refusals_name_the_cause(name, options, message):
    with as_flags(), pytest.raises(ValueError, match=message) as refusal:
        read_predictions(FOLDER / name, **options)
    assert "delete" not in str(refusal.value).lower()


WARNED = [
    ("models_stacked.csv", {}, "stacked_rows", "--by model_id"),
    ("caret_all_tunings.csv", {}, "stacked_rows", "--by mtry"),
    ("follow_up.csv", {}, "censored_outcome", "--label"),
    ("confidence_in_call.csv", {"score": 4}, "confidence_scores", "--confidence-of"),
]


@pytest.mark.parametrize(("name", "options", "code", "flag"), WARNED)
def test_a_question_is_spelt_for_its_reader(name, options, code, flag):
    read = read_predictions(FOLDER / name, **options)
    (caution,) = read.cautions
    assert caution.code == code
    assert str(caution) in repr(read)
    assert "--" not in str(caution)
    with as_flags():
        assert flag in str(caution)


def test_what_the_report_needs_to_know():
    cohorts = read_predictions(FOLDER / "cohorts.csv", by="cohort")
    assert cohorts.training_values == ("Training cohort",)
    assert (cohorts.by_column, cohorts.by_shares_samples) == ("cohort", False)
    assert read_predictions(FOLDER / "models_stacked.csv", by=4).by_shares_samples
    visits = read_predictions(FOLDER / "patient_repeats.csv", cluster="patient")
    assert visits.cluster.tolist() == np.repeat(range(20), 4).astype(str).tolist()
    rest = read_predictions(
        FOLDER / "multiclass.csv", pos_label="normal", one_vs_rest=True
    )
    assert (rest.score_columns, rest.neg_label) == (("normal",), "not normal")


def test_every_file_is_tested():
    tested = {case[0] for case in (*ADVISED, *REFUSED, *WARNED)}
    assert tested == {path.name for path in FOLDER.iterdir()} - {"README.md"}
