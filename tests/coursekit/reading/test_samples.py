"""Made-up files in common layouts, each holding the same eight samples."""

import dataclasses

import numpy as np
import pandas as pd
import pytest

from helpers import data_path, read_predictions
from tests.paths import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "prediction_files"
LABELS = [0, 1, 0, 1, 0, 1, 0, 0]
SCORES = [0.12, 0.91, 0.45, 0.33, 0.05, 0.78, 0.62, 0.2]


@pytest.mark.parametrize(
    ("name", "label", "score", "positive", "note"),
    [
        ("course.txt", "y_true", "prediction_probability", "malignant", "tabs"),
        ("r_write_table.txt", "truth", "prob", "malignant", "row names"),
        ("r_write_csv.csv", "Actual", "Probability", "1", "'ID', 'Predicted'"),
        ("pandas_index.csv", "target", "pred_prob", "1", "Did not use 'column 1'"),
        ("chinese_gbk.csv", "真实标签", "预测概率", "恶性", "GB18030"),
        ("semicolon_title.csv", "Label", "Score", "Malignant", "Validation cohort"),
        (
            "total_row.csv",
            "label",
            "score",
            "malignant",
            "totals (1 in all), first at line 10",
        ),
    ],
)
def test_reads_with_no_options(name, label, score, positive, note):
    read = read_predictions(FOLDER / name)
    assert (read.y_true.tolist(), read.y_score.tolist()) == (LABELS, SCORES)
    assert (read.label_column, read.score_columns) == (label, (score,))
    assert (read.pos_label, read.n_dropped) == (positive, 0)
    assert read.cautions == ()
    assert note in " ".join(read.notes)


def test_a_headerless_file_loses_no_row_and_keeps_its_scale():
    read = read_predictions(FOLDER / "headerless_percent.csv")
    assert read.y_true.tolist() == LABELS
    assert read.y_score.tolist() == [12, 91, 45, 33, 5, 78, 62, 20]


def test_two_scores_need_a_choice():
    path = FOLDER / "two_scores.csv"
    with pytest.raises(ValueError, match=r"'marker_a', 'marker_b'.*score="):
        read_predictions(path)
    assert read_predictions(path, score="marker_a").y_score.tolist() == SCORES


def test_a_list_of_scores_gives_a_dict_in_that_order():
    read = read_predictions(FOLDER / "two_scores.csv", score=["marker_b", 3])
    assert list(read.y_score) == list(read.score_columns) == ["marker_b", "marker_a"]
    assert read.y_score["marker_a"].tolist() == SCORES
    one = read_predictions(FOLDER / "two_scores.csv", score=["marker_a"])
    assert list(one.y_score) == ["marker_a"]


@pytest.mark.parametrize(
    "options", [{}, {"pos_label": "malignant"}, {"drop_missing": True}]
)
def test_a_third_label_never_counts_as_negative(options):
    with pytest.raises(ValueError, match="line 10 has a third, 'unknown'"):
        read_predictions(FOLDER / "unknown_rows.tsv", **options)


def test_agrees_with_pandas_on_the_course_file():
    path = data_path("BreastCancer_predict.txt")
    table, read = pd.read_csv(path, sep="\t"), read_predictions(str(path))
    np.testing.assert_array_equal(read.y_true, table["y_true"] == "malignant")
    np.testing.assert_array_equal(read.y_score, table["prediction_probability"])


def test_the_result_is_frozen_and_shows_no_folder():
    read = read_predictions(FOLDER / "course.txt")
    assert "course.txt" in repr(read)
    assert "prediction_files" not in repr(read) + " ".join(read.notes)
    assert (read.y_true.dtype.kind, read.y_score.dtype) == ("i", np.float64)
    with pytest.raises(dataclasses.FrozenInstanceError):
        read.pos_label = "benign"
