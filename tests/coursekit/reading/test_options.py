"""Choosing rows and columns, and how messages spell the options that do so."""

import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest

from coursekit.text.options import Option, as_flags, shell_word

TABLE = (
    'y,p,site,dose=mg,id / 0,0.1,"Leeds, UK",0.50,007 / 1,0.9,"Leeds, UK",1.0,7 / '
    "0,0.4,Wuhan,0.5,8 / 1,0.3,WUHAN,0.5,9 / 0,0.2,NA,2,10 / 1,0.8,,2,11"
)


@pytest.mark.parametrize(
    ("option", "python", "flag"),
    [
        (Option("pos_label"), "pos_label=", "--pos-label"),
        (Option("pos_label", "-ve"), "pos_label='-ve'", "--pos-label=-ve"),
        (Option("label", 1), "label=1", "--label 1"),
        (Option("one_vs_rest", True), "one_vs_rest=True", "--one-vs-rest"),
        (Option("probabilities", False), "probabilities=False", "--no-probabilities"),
        (
            Option("score", ["a", "概率"]),
            "score=['a', '概率']",
            "--score a --score 概率",
        ),
        (Option("where", {"a": [1]}), "where={'a': [1]}", "--where a=1"),
    ],
)
def test_spelling(option, python, flag):
    with as_flags():
        assert f"{option}" == flag
    assert f"{option}" == python


def test_other_threads_keep_their_own_spelling():
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        with as_flags():
            assert pool.submit(str, Option("by")).result() == "by="


@pytest.mark.parametrize("text", ["no cancer", "it's", "$HOME", "a;b", "", "p (%)"])
def test_a_value_stays_one_argument(text):
    assert shlex.split(shell_word(text, windows=False)) == [text]


@pytest.mark.parametrize(
    ("where", "scores"),
    [
        ({"site": "wuhan"}, [0.4, 0.3]),
        ("site=Leeds, UK", [0.1, 0.9]),
        (["site=Wuhan,Leeds, UK", "dose=mg=0.5"], [0.1, 0.4, 0.3]),
        ({4: [0.5, 1]}, [0.1, 0.9, 0.4, 0.3]),
        ("site=NA,", [0.2, 0.8]),
    ],
)
def test_where(read, where, scores):
    result = read(TABLE, score="p", where=where)
    assert (result.y_score.tolist(), result.n_excluded) == (scores, 6 - len(scores))
    assert "Kept" in " ".join(result.notes)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "site"}, "needs a column and its values"),
        ({"where": 3}, "needs a column and its values"),
        ({"where": "town=Wuhan"}, "no column 'town'.*where="),
        ({"where": "site=Wuhan,Paris"}, "no value 'Paris'.*'Leeds, UK'"),
        ({"where": ["site=Wuhan", "site=NA"]}, "No row meets"),
        ({"where": {"site": []}}, "No row meets"),
        ({"where": "y=1"}, "only '1'"),
        ({"by": "y"}, "'y' is named twice"),
        ({"cluster": "p"}, "'p' is named twice"),
        ({"by": "site"}, "'site' has no value on line 7"),
        ({"cluster": "site"}, "'site' has no value on line 6"),
        ({"confidence_of": "site"}, "must hold predicted classes"),
        ({"confidence_of": "site", "score": [2, 4]}, "one score column"),
    ],
)
def test_bad_options(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(TABLE, **{"score": "p"} | options)


def test_subgroups_and_patients_stay_with_their_rows(read):
    result = read(TABLE, score="p", by="site", cluster="id", drop_missing=True)
    assert result.by.tolist() == ["Leeds, UK", "Leeds, UK", "Wuhan", "Wuhan", "NA"]
    assert result.cluster.tolist() == ["007", "7", "8", "9", "10"]


def test_confidence_with_a_missing_prediction_and_other_words(read):
    content = "y,conf,pred / no,0.9,0 / yes,0.8,1 / yes,0.7,NA / no,0.6,1"
    result = read(content, confidence_of="pred", drop_missing=True)
    assert result.y_score.tolist() == [0.1, 0.8, 0.6]
    result = read(content, confidence_of="pred", drop_missing=True, pos_label="no")
    assert result.y_score.tolist() == [0.9, 0.2, 0.4]


def test_confidence_cannot_give_one_class_against_the_rest(read):
    content = "y,conf,pred / a,0.9,a / b,0.8,b / c,0.7,a"
    with pytest.raises(ValueError, match="a probability for each class"):
        read(content, confidence_of="pred", pos_label="a", one_vs_rest=True)
