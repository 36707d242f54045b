"""Text files that invite a misreading. In the tables here, ' / ' is a line break."""

import gzip

import pytest

from coursekit.reading import limits
from coursekit.reading.layout import find_table
from coursekit.reading.source import read_grid
from coursekit.text.options import as_flags
from helpers import read_predictions
from tests.paths import FIXTURES

LABELS, SCORES = [0, 1, 0, 1], [0.1, 0.9, 0.4, 0.3]
ROWS = "0,0.1 / 1,0.9 / 0,0.4 / 1,0.3"
WITH_IDS = "id,y,p / P1,0,0.1 / P2,1,0.9 / P3,0,0.4 / P4,1,0.3"


def table(header, *extras, labels=LABELS, scores=SCORES, separator=","):
    """Labels, scores and any further columns under a header."""
    columns = [
        c.split() if isinstance(c, str) else c for c in (labels, scores, *extras)
    ]
    rows = [separator.join(map(str, row)) for row in zip(*columns, strict=True)]
    return " / ".join([header, *rows] if header else rows)


READABLE = {
    "title with a comma": f"Cohort A, final / label,score / {ROWS}",
    "settings above": f"Threshold,0.5 / Samples,4 /  / label,score / {ROWS}",
    "Excel's sep line": f"sep=, / label,score / {ROWS}",
    "title and no header": f"My results / {ROWS}",
    "comments": f"# run 3, seed 1 / label,score / # first batch / {ROWS} / # end",
    "NumPy header": table("# label score", labels="0.0e+00 1.0e+00 0 1", separator=" "),
    "footer": f"label,score / {ROWS} /  / Source: made up",
    "mean row": f"label,score / {ROWS} / Mean,0.425",
    "subtotal": "id,label,score / a,0,0.1 / b,1,0.9 / Subtotal,,1.0 / c,0,0.4 / "
    "d,1,0.3",
    "totals with a remark": f"{WITH_IDS} / Total (all),4,",
    "lists in a column": table("y,p,genes", ["1;2;3;4"] * 4),
    "one total gastrectomy": "op,y,p / a,0,0.1 / b,1,0.9 / c,0,0.4 / Total hip,1,0.3",
    "a code fence": f"```csv / y,p / {ROWS} / ```",
    "Ctrl+Z at the end": f"y,p / {ROWS} / \x1a",
    "ids with a hash": "id,label,score / #1,0,0.1 / #2,1,0.9 / #3,0,0.4 / #4,1,0.3",
    "index called hash": "#,label,score / 1,0,0.1 / 2,1,0.9 / 3,0,0.4 / 4,1,0.3",
    "row numbers, no header": "1,0,0.1 / 2,1,0.9 / 3,0,0.4 / 4,1,0.3",
    "pandas' numbers": table("0,1", labels="0.0 1.0 0.0 1.0"),
    "pandas' numbers and index": ",0,1 / 0,0,0.1 / 1,1,0.9 / 2,0,0.4 / 3,1,0.3",
    "a class as a name": table("malignant,ki67"),
    "a class as a name over words": table(
        "case,score", labels="control case control case"
    ),
    "trailing separators": "label,score / 0,0.1, / 1,0.9, / 0,0.4, / 1,0.3,",
    "remarks on some rows": "label,score,remark / 0,0.1 / 1,0.9,redo / 0,0.4 / 1,0.3",
    "remark on two lines": table("label,score,remark", ['"a,\nb"', "c", "d", "e"]),
    "aligned with spaces": "  label   score /  0    0.1 /  1\t 0.9 /  0  0.4 /  1  0.3",
    "spaces and decimal commas": table("", scores="0,1 0,9 0,4 0,3", separator=" "),
    "quoted decimal commas": table("y,p", scores='"0,1" "0,9" "0,4" "0,3"'),
    "full width": "标签，概率 / ０，０．１ / １，０．９ / ０，０．４ / １，０．３",
    "classes like names": table("truth,score,label", "LABEL_0 LABEL_1 LABEL_0 LABEL_0"),
    "quoted and evenly wide": '"y" "risk score" / "0" "0.1" / "1" "0.9" / "0" "0.4" / '
    '"1" "0.3"',
    "spaces and a blank line": "# a b c / 0 0.1 /  / 1 0.9 / 0 0.4 / 1 0.3",
    "decimal commas between words": "no;0,1;a / yes;0,9;b / no;0,4;c / yes;0,3;d",
    "both probabilities": table("y,prob_1,prob_0", ".9 .1 .6 .7"),
    "both, in words": table("y,Yes,No", ".9 .1 .6 .7", labels="No Yes No Yes"),
    "wrapped numbers": table(
        "y;p",
        labels="[0] tensor(1.) np.int64(0) [[1]]",
        scores=[
            "[0.1]",
            "tensor([0.9], device='cuda:0')",
            "np.float32(0.4)",
            "[ 3e-1]",
        ],
        separator=";",
    ),
    "percent": table("y,p", scores="10% 90% 40% 30%"),
    "a range in the name": table("label,score (0-1)"),
    "age": table("outcome,marker,age", "61 47 55 70"),
    "sex": table("cancer,marker,sex", "0 0 1 1"),
    "predicted class": table("truth,marker,predicted", "0 1 0 0"),
    "predicted label": table("label,score,pred_label", "0 1 0 0"),
    "truth beats label": table("y_true,score,label", "0 1 0 0"),
    "another yes or no": table("label,score,smoker", "no no yes yes"),
    "totals in German": "id;y;p / a;0;0,1 / b;1;0,9 / c;0;0,4 / d;1;0,3 / Summe;2;1,7",
    "a mean halfway": "id,y,p / a,0,0.1 / b,1,0.9 / Mean,.5,.5 / c,0,0.4 / d,1,0.3",
    "total as a category": "surgery,y,p / total,0,0.1 / total,1,0.9 / partial,0,0.4 / "
    "total,1,0.3",
    "ALL as a category": table("y,p,leukaemia", "ALL AML AML ALL"),
    "sums beside the table": "y,prob,, / 0,0.1,AUC,0.75 / 1,0.9,, / 0,0.4,, / 1,0.3,,",
    "Markdown": "| y | p | / |---|---:| / |0|0.1| / |1|0.9| / |0|0.4| / |1|0.3|",
    "lined up with tabs": "y\t\tp / no\t\t0.1 / yes\t0.9 / no\t\t0.4 / yes\t0.3",
    "lined up, with spaces in names": table("True label   Risk score", separator="  "),
    "header with another separator": table("label marker", separator="\t"),
    "title of two words": table("Table 1", separator="\t"),
    "full-width semicolons": table("标签；概率", separator="；"),
    "pandas' joined frames": ",0,0 / 0,0,0.1 / 1,1,0.9 / 2,0,0.4 / 3,1,0.3",
    "SPSS": table(
        "outcome;PRE_1;PGR_1",
        "0 1 0 0",
        labels=",00 1,00 ,00 1,00",
        scores=",1 ,9 ,4 ,3",
        separator=";",
    ),
    "SAS": "Obs,disease,P_1 / 1,0,0.1 / 2,1,0.9 / 3,0,0.4 / 4,1,0.3",
    "German Excel": table("Krank,Wert,Alter", "61 47 55 70", labels="FALSCH WAHR " * 2),
    "French names": table("Malade,Probabilité,Âge", "61 47 55 70"),
    "a usual legend": table("诊断（0=良性，1=恶性）,概率"),
    "whether": table("是否复发,是否复发概率", labels="否 是 否 是"),
    "Chinese names": table("病理结果,风险评分,预测类别,年龄", "0 1 0 0", "61 47 55 70"),
}


@pytest.mark.parametrize("kind", READABLE)
def test_reads_the_same_four_samples(read, kind):
    result = read(READABLE[kind])
    assert (result.y_true.tolist(), result.y_score.tolist()) == (LABELS, SCORES)


REFUSED = {
    "empty": ("", "no table"),
    "header only": ("label,score", "no table"),
    "only an age": ("label,age / 0,61 / 1,47 / 0,55", "No column .*--score"),
    "only an id": ("label,PatientID / 0,7 / 1,2 / 0,9", "No column .*--score"),
    "only unnamed ids": ("0,100234 / 1,100871 / 0,100112", "No column .*--score"),
    "only a row number": ("1,0 / 2,1 / 3,0 / 4,1", "No column .*--score"),
    "only predicted classes": (table("predicted,score"), "No column .*--label"),
    "unnamed truth and calls": (table("", "0 1 0 0"), "More than one .*--label"),
    "a model's class": (table("cancer,score,rf_class", "0 1 0 0"), "More than one"),
    "label may be a call": (table("death,score,label", "0 1 0 0"), "More than one"),
    "a clinical score": (table("y,ki67,gleason_score", "6 9 7 7"), "More than one"),
    "no sum of 1": (table("y,prob_1,prob_0", ".5 .5 .5 .5"), "More than one"),
    "classes counted from 1": (table("y,p_1,p_2", ".9 .1 .6 .7"), "More than one"),
    "a feature beside predictions": (table("y,crp,pred", "1 1 0 0"), "'crp', 'pred'"),
    "an empty score column": ("y,id,prob / 0,1, / 1,2, / 0,3,", "'prob' is empty"),
    "a cell lost between spaces": (
        "y flag prob / 0 0.1 / 1 + 0.9 / 0 0.4 / 1 0.3",
        "line 3 has 3 cells",
    ),
    "a word lost between spaces": (
        "p note y pred tool / 0.1 no yes rf / 0.9 a yes no rf / 0.4 b no no rf",
        "line 2 has 4 cells",
    ),
    "label follows from the score": (
        table("Label,Score,5_year_survival", "0 1 0 1", labels="0 1 0 0"),
        "--label 5_year_survival",
    ),
    "two numbers in a cell": (
        table("y;prob", scores="[0.1] [1,2] 1 0", separator=";"),
        "not a",
    ),
    "score of the negatives": (table("y,prob_0"), "may score the negative"),
    "confidence in the call": (
        table("y,confidence,pred", "0 1 0 0", scores="0.9 0.9 0.6 0.7"),
        "whichever class",
    ),
    "last sample is incomplete": ("id,y,p / a,0,0.1 / b,1,0.9 / Case 3,,", "line 4"),
    "totals with no id": (f"{WITH_IDS} / ,1,0.5", "line 6 .*totals row. It has no id"),
    "totals in any language": (f"{WITH_IDS} / Yhteensä,1,0.5", "line 6 .*no id"),
    "a subtotal with a label": (
        "id,y,p / a,0,0.1 / b,1,0.9 / Subtotal,1,1.0 / c,0,0.4 / d,1,0.3",
        "line 4 .*sample or a totals row",
    ),
    "a class called Average": (
        "y,p" + " / Low,0.1 / Average,0.5 / High,0.9" * 5,
        "three classes",
    ),
    "an empty sheet saved as CSV UTF-8": ("".encode("utf-8-sig"), "no table"),
    "cut inside a character": ("0,阴性\n1,阳性".encode("utf-8-sig")[:-1], "CSV UTF-8"),
    "UTF-16 with no mark": (f"y,p / {ROWS}".encode("utf-16-le"), "CSV UTF-8"),
    "a short first sample": ("no 0.1 / a yes 0.9 / b no 0.4 / c yes 0.3", "line 1"),
    "a maximum": (f"{WITH_IDS} / Max,1,0.9", "line 6 .*called 'Max'"),
    "totals named last": (table("y,p,id", "a b c Total"), "line 5 .*called 'Total'"),
    "a sum with no name": (f"y,p / {ROWS} / 0,0.25 / 1,1.95", "line 7 .*the sum"),
    "a mean with no name": (f"y,p / {ROWS} / 0,0.2345 / 0,0.3869", "line 7 .*the mean"),
    "a mean set apart": (f"y,p / {ROWS} / 0,0.25 /  / 0,0.39", "line 8 .*the mean"),
    "first row typed otherwise": (f"1 0.7 / {ROWS}", "line 1 .*same way as the other"),
    "last row typed otherwise": (
        f"{WITH_IDS} / P5 1 0.7",
        "line 6 .*same way as the other",
    ),
    "pandas' joined frames": (f"0,0 / {ROWS}", "whether line 1"),
    "a first score of 0": ("0,1 / 0.4,0 / 0.9,1 / 0.2,0", "whether line 1"),
    "German error as a label": (f"y,p / {ROWS} / #NV,0.5", "no value on line 6"),
    "any Excel error as a label": (f"y,p / {ROWS} / #BEZUG!,0.5", "line 6 has a third"),
    "reversed legend": (table("y (0=malignant 1=benign),p"), "says .*--pos-label"),
    "legend in a comment": (f"# benign = 1 / y,p / {ROWS}", "says .*--pos-label"),
    "score of False": (table("y,prob_False"), "may score the negative"),
    "confidence in percent": (
        table("y,certainty,pred", "a b a a", scores="90% 90% 60% 70%"),
        "whichever class",
    ),
    "SPSS's predicted group": (table("PGR_1,PRE_1"), "No column .*--label"),
    "code among markers": (table("y,crp", scores="12 80 -999 7"), "line 4.*code"),
    "a lost decimal point": (
        f"y,prob / {ROWS} / 1,45 / {ROWS} / {ROWS}",
        "'45' on line 6",
    ),
    "sideways": ("y" + ",0,1" * 5 + " / p" + ",0.2,0.7" * 5, "Transpose"),
    "a column for each class": (
        "control,case / 0.1,0.9 / 0.4,0.3",
        "No column .*--label",
    ),
    "column called benign": (table("benign,score"), "--pos-label"),
    "1 and 2": (table("y,p", labels="1 2 1 2"), "'1', '2'.*--pos-label"),
    "one class": (table("y,p", labels="1 1 1 1"), "only '1'"),
    "three classes": (table("y,p", labels="0 1 2 1"), "line 4 has a third, '2'"),
    "NA is no class": (table("y,p", labels="NA 1 NA 1"), "'NA' counts as missing"),
    "bad first row": (f"1,abc / {ROWS}", "'abc' on line 1"),
    "bad first row of words": ("benign,n.d. / malignant,0.9 / benign,0.4", "line 1"),
    "missing first row": (f"NA,NA / {ROWS}", "no value on line 1"),
    "first row or pandas' numbers": (f"0,1 / {ROWS}", "whether line 1"),
    "commented-out row": (f"y,p / {ROWS} / #1,0.5", "whether line 6"),
    "Excel error as a label": (f"y,p / {ROWS} / #N/A,0.5", "no value on line 6"),
    "second header": (f"y,p / {ROWS} / y,p / {ROWS}", "line 6"),
    "short row": ("y,age,p / 0,61,0.1 / 1,0.9 / 0,55,0.4", "line 3 has 2 cells"),
    "long row": (f"y,p / {ROWS} / 1,0,5", "line 6 has 3 cells"),
    "bare decimal commas": ("y,p / 0,0,1 / 1,0,9 / 0,0,4", "decimal comma"),
    "the same with ids": ("id,y,p / a,0,0,1 / b,1,1,0 / c,0,0,4", "decimal comma"),
    "the same with no header": ("no,0,15 / yes,0,91 / no,0,42", "More than one"),
    "unnamed last column": ("p,y / 0.1,0,1 / 0.9,1,0 / 0.4,0,0", "3 cells"),
    "open quotation mark": (table("y,p,remark", 'a " " b'), "opens on line 3"),
    "1,234": (table("y;p", scores="1,234 850 2,500 12", separator=";"), "'1,234' on"),
    "1.234": (table("y;p", scores="1.234 850 2.500 12", separator=";"), "'1.234' on"),
    "1,234 among points": (table("y;p", scores="1,234 .5 2 1", separator=";"), "mark"),
    "some percent": (table("y,p", scores="10% 0.9 40% 30%"), "'0.9' on line 3.*mixes"),
    "detection limit": (table("y,p", scores="0.1 0.9 <0.01 0.3"), "'<0.01' on line 4"),
    "underscore": (table("y,p", scores="0.1 0.9 1_0 0.3"), "'1_0' on line 4"),
    "superscript": (table("y,p", scores="0.1 0.9 10² 0.3"), "line 4"),
    "infinite": (table("y,p", scores="0.1 0.9 1e999 0.3"), "line 4.*finite"),
    "missing code": (table("y,p", scores="0.1 0.9 -999 0.3"), "line 4.*code"),
    "after a two-line cell": ('y,p,remark / 0,0.1,"a\nb" / 1,0.9,c / 0,x,d', "line 5"),
    "compressed": (gzip.compress(ROWS.encode(), mtime=0), "unpack"),
    "endless quoted cell": (
        f'y,p / {ROWS} / 1,"{"x" * 200_000}',
        "opens on line 6",
    ),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_refuses_and_says_why(read, kind):
    content, message = REFUSED[kind]
    with as_flags(), pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "0,5", "2", "-3,25"], [1.234, 0.5, 2, -3.25]),
        (["1,234", "2,500.5", "12", "0.5"], [1234, 2500.5, 12, 0.5]),
        (["1.234", "2.500,5", "12", "0,5"], [1234, 2500.5, 12, 0.5]),
        (["1.234", "850", "12.5", "7"], [1.234, 850, 12.5, 7]),
        (["1 234,5", "−2", "1,5E-3", "+.5"], [1234.5, -2, 0.0015, 0.5]),
        (["1.1%", "0", "100 %", "７％"], [0.011, 0, 1, 0.07]),
        (
            ["0.3", "0.30000000000000004", "0.9999999999999999", "1"],
            [0.3, 0.1 + 0.2, 1 - 2**-53, 1],
        ),
    ],
)
def test_numbers_are_exact_in_any_notation(read, cells, expected):
    assert read(table("y;p", scores=cells, separator=";")).y_score.tolist() == expected


@pytest.mark.parametrize(
    ("labels", "pos_label", "names"),
    [
        ("1 2 1 2", "2", ("2", "1")),
        ("1.0 2.0 1.0 2.0", 2, ("2", "1")),
        ("1 0 1 0", 0, ("0", "1")),
        ("FALSE TRUE False true", 1, ("TRUE", "FALSE")),
        ("0 1 0 1", True, ("1", "0")),
        ("Good Poor good POOR", "poor", ("Poor", "Good")),
        ("None Severe None Severe", "Severe", ("Severe", "None")),
        ("AD NA AD NA", "NA", ("NA", "AD")),
        ("- + - +", None, ("+", "-")),
        ("−1 +1 -1 1.0", None, ("1", "-1")),
    ],
)
def test_the_positive_class(read, labels, pos_label, names):
    result = read(table("y,p", labels=labels), pos_label=pos_label)
    assert result.y_true.tolist() == LABELS
    assert (result.pos_label, result.neg_label) == names


@pytest.mark.parametrize(
    ("encoding", "negative", "positive"),
    [
        ("gbk", "良性", "恶性"),
        ("gbk", "陰性", "陽性"),
        ("gbk", "阴", "阳"),
        ("utf-8", "≤1", "±"),
        ("cp1252", "bénin", "élevé"),
        ("utf-16", "阴性", "阳性"),
        ("utf-32", "no", "yes"),
    ],
)
def test_encodings(read, encoding, negative, positive):
    content = table("y,p", labels=[negative, positive] * 2)
    assert read(content, encoding, pos_label=positive).neg_label == negative


@pytest.mark.parametrize(("label", "score"), [(1, 2), ("1", "2"), ("column 1", 2)])
def test_columns_by_number(read, label, score):
    result = read(table("", "0 1 0 0", "61 47 55 70"), label=label, score=score)
    assert (result.y_true.tolist(), result.y_score.tolist()) == (LABELS, SCORES)


def test_a_first_sample_of_0_and_1_under_a_header(read):
    assert read(table("y,rating", scores="1 5 2 4")).y_score.tolist() == [1, 5, 2, 4]


@pytest.mark.parametrize("cell", ["", "oops"])
def test_a_bad_first_row_is_no_header_whatever_the_labels(read, cell):
    with pytest.raises(ValueError, match="on line 1"):
        read(f"Good,{cell} / Poor,0.5 / Good,0.2", pos_label="Poor")


@pytest.mark.parametrize(
    ("negative", "positive", "right", "wrong"),
    [
        ("no cancer", "cancer", "prob_cancer", "prob_no_cancer"),
        ("cancer", "no cancer", "prob_no_cancer", "prob_cancer"),
        ("malignant", "benign", "prob_benign", "prob_malignant"),
        ("存活", "死亡", "死亡概率", "存活概率"),
        ("нет", "да", "вероятность", "вероятность нет"),
    ],
)
def test_a_score_named_after_a_class(read, negative, positive, right, wrong):
    labels = [negative, positive] * 2
    result = read(table(f"y,{right}", labels=labels), pos_label=positive)
    assert result.y_true.tolist() == LABELS
    with pytest.raises(ValueError, match="may score the negative"):
        read(table(f"y,{wrong}", labels=labels), pos_label=positive)


def test_a_total_gastrectomy_is_a_patient():
    """The file is made up: 60 patients, some with a "Total gastrectomy"."""
    result = read_predictions(
        FIXTURES / "designs" / "surgery.csv", score="score", by="surgery"
    )
    assert len(result.y_true) == 60


def test_a_first_sample_with_a_word_like_a_name_is_no_header(read):
    content = table("", "diagnosis a b c", scores="1 5 2 4")
    assert read(content).y_score.tolist() == [1, 5, 2, 4]


def test_every_skipped_line_is_counted(tmp_path):
    lines = ["Cohort A", "", "y,p", "0,0.1", "# redone", "1,0.9", "0,0.4", "1,0.3"]
    path = tmp_path / "file.csv"
    path.write_text("\n".join([*lines, "Mean,0.425", "Source: made up"]), "utf-8")
    table = find_table(read_grid(path))
    assert (len(table.rows), table.n_skipped) == (4, 4)
    assert table.remarks == ["Cohort A", "# redone", "Mean 0.425", "Source: made up"]


def test_a_perfect_score_does_not_make_the_outcome_a_prediction(read):
    content = table("outcome,score,smoker", "0 0 1 1", scores="0.1 0.9 0.2 0.8")
    assert read(content).label_column == "outcome"


def test_a_name_comes_before_a_number(read):
    content = table("label,1,0", "0.9 0.1 0.6 0.7")
    assert read(content, score="1").y_score.tolist() == SCORES


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"score": "q"}, r"no column 'q'.*score=.*'y', 'p \(column 2\)'"),
        ({"score": "p"}, "several columns called 'p'"),
        ({"label": 0}, r"no column '0'.*label="),
        ({"label": 1, "score": "y"}, "named twice"),
        ({"score": [2, 2]}, "named twice"),
        ({"score": []}, "empty"),
        ({"pos_label": "yes"}, "no label 'yes'"),
    ],
)
def test_bad_options(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(table("y,p,p", "1.5 2.5 3.5 4.5"), **options)


def test_rows_are_dropped_only_on_request_and_counted(read):
    content = f"y,p / 1, / ,0.5 / {ROWS} / 0,#DIV/0!"
    with pytest.raises(ValueError, match=r"line 2.*3 rows.*drop_missing=True"):
        read(content)
    result = read(content, drop_missing=True)
    assert (result.y_true.tolist(), result.y_score.tolist()) == (LABELS, SCORES)
    assert result.n_dropped == 3
    assert "Dropped 3 rows" in result.notes[-1]
    with pytest.raises(ValueError, match="'oops' on line 9"):
        read(f"{content} / 1,oops", drop_missing=True)
    with pytest.raises(ValueError, match="no longer holds both"):
        read("y,p / 0,0.1 / 0,0.2 / 1,NA", drop_missing=True)


@pytest.mark.parametrize("quote", ["", '"'])
def test_a_long_file_with_one_positive_and_a_late_fault(read, quote):
    rows = [f"{quote}{int(i == 1201)}{quote},{i / 4000}" for i in range(3000)]
    assert read(" / ".join(rows)).y_true.nonzero()[0].tolist() == [1201]
    with pytest.raises(ValueError, match="'x' on line 3002"):
        read(" / ".join([*rows, "", "1,x"]))


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(ValueError, match="does not exist"):
        read_predictions(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="is not a file"):
        read_predictions(tmp_path)
    with pytest.raises(ValueError, match="got a list"):
        read_predictions([0, 1])


def test_a_file_that_is_locked(read, monkeypatch):
    def locked(path):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("pathlib.Path.read_bytes", locked)
    with pytest.raises(ValueError, match=r"Permission denied.*Excel"):
        read(ROWS)


@pytest.mark.parametrize("separator", [",", " "])
@pytest.mark.parametrize(
    ("limit", "size"), [("FILE_BYTES", 10), ("CELLS", 6), ("COLUMNS", 1)]
)
def test_size_limits(read, monkeypatch, limit, size, separator):
    monkeypatch.setattr(limits, limit, size)
    with pytest.raises(ValueError, match=f"too large.*limit is {size}"):
        read(table("", separator=separator))
