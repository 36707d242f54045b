"""Homework that comes back as answers.csv, from R or from anything else."""

import csv
import io
import json
import re
import shutil
import subprocess

import pandas as pd
import pytest
from openpyxl import Workbook
from scipy.stats import binomtest
from sklearn import metrics

from coursekit.cli import main
from coursekit.marking.record import ClassRecord, load_class
from coursekit.storage.locations import course_folder

from .made_up import (
    HOMEWORK,
    PREDICTIONS,
    SECRET,
    Page,
    Work,
    codes,
    lay_out,
    mark,
    result_of,
    type_in,
)

SHEET, STARTER = "answers.csv", "homework.Rmd"


def solved(file, positive="malignant"):
    """The sheet by scikit-learn and SciPy, with exact and bootstrap intervals."""
    table = pd.read_csv(file, sep="\t")
    y, score = table["y_true"] == "malignant", table["prediction_probability"]
    calls = (y, score >= 0.5) if positive == "malignant" else (~y, score < 0.5)
    tn, fp, fn, tp = map(int, metrics.confusion_matrix(*calls).ravel())
    values = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    for name, k, n in [
        ("accuracy", tp + tn, len(y)),
        ("sensitivity", tp, tp + fn),
        ("specificity", tn, tn + fp),
        ("ppv", tp, tp + fp),
    ]:
        low, high = binomtest(k, n).proportion_ci()
        values |= {name: k / n, f"{name}_low": low, f"{name}_high": high}
    auc, m, n = metrics.roc_auc_score(y, score), y.sum(), (~y).sum()
    q1, q2 = auc / (2 - auc), 2 * auc**2 / (1 + auc)  # Hanley and McNeil
    spread = auc * (1 - auc) + (m - 1) * (q1 - auc**2) + (n - 1) * (q2 - auc**2)
    margin = 1.96 * (spread / (m * n)) ** 0.5
    return values | {
        "f1": metrics.f1_score(*calls),
        "mcc": metrics.matthews_corrcoef(*calls),
        "auc": auc,
        "auc_low": auc - margin,
        "auc_high": auc + margin,
    }


def sheet(values, line="{},{}\n", encoding="utf-8"):
    rows = [("item", "value"), *values.items()]
    return "".join(line.format(*row) for row in rows).encode(encoding)


def workbook(values):
    book, saved = Workbook(), io.BytesIO()
    for row in [("My answers",), (), ("Item", "Value", "note"), *values.items()]:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.fixture(scope="module")
def right(record):
    return solved(record.predictions("101"))


@pytest.fixture
def marked(record, tmp_path):
    return lambda files: result_of(files, record, tmp_path, "101")


def slips(result):
    return {key: v.code for key, v in result.verdicts.items() if v.credit < 1}


def typed(values):
    """As a person copies numbers: each with its own number of decimals."""
    places = {"acc": 4, "sen": 3, "spe": 2}
    return {key: round(x, places.get(key[:3], 3)) for key, x in values.items()}


SAVED = {
    "plain": sheet,
    "typed": lambda values: sheet(typed(values), "{}, {} \r\n", "utf-8-sig"),
    "by R": lambda values: sheet(values, '"1","{}",{}\n'),
    "German Excel": lambda values: sheet(values, "{};{}\r\n").replace(b".", b","),
    "commas for both": lambda values: sheet(typed(values)).replace(b".", b","),
    "Unicode text": lambda values: sheet(values, "{}\t{}\r\n", "utf-16"),
    "Chinese keys": lambda values: sheet({"备注": "无"} | values, "{}，{}\n", "gbk"),
    "percent": lambda values: sheet(
        {key: x if x > 1 else f"{x:.1%}" for key, x in values.items()}
    ),
    "percent with no sign": lambda values: sheet(
        {key: x if x > 1 else f"{100 * x:.1f}" for key, x in values.items()}
    ),
    "digits cut off": lambda values: sheet({k: str(x)[:5] for k, x in values.items()}),
    "workbook": workbook,
}


@pytest.mark.parametrize("way", SAVED)
def test_a_right_sheet_however_it_is_saved(marked, right, way):
    result = marked({"答案.xlsx" if way == "workbook" else SHEET: SAVED[way](right)})
    assert (result.status, slips(result)) == ("marked", {})
    assert result.marks == {"tasks_1_2": 10, "tasks_3_4": 15, "tasks_5_6": 7}
    assert {"task_6", "task_7", "task_10"} <= set(result.by_hand)


def swapped(values, *pairs):
    return values | {a: values[b] for pair in pairs for a, b in (pair, pair[::-1])}


SLIPS = [
    (lambda v: swapped(v, ("fp", "fn")), {"counts": "errors_swapped"}),
    (lambda v: swapped(v, ("auc", "auc_low")), {"auc_a": "wrong_order"}),
    (lambda v: v | {"auc": 1 - v["auc"]}, {"auc_a": "classes_reversed"}),
    (lambda v: v | {"auc_low": "", "auc_high": "NA"}, {"auc_a": "limits_missing"}),
    (lambda v: v | {"ppv_low": v["ppv"] - 0.2}, {"metrics_a": "not_95"}),
    (lambda v: v | {"mcc": v["f1"]}, {"metrics_a": "estimates_differ"}),
    (lambda v: v | {"ppv": v["ppv"] + 0.006}, {"metrics_a": "estimates_differ"}),
    (lambda v: v | {"auc": v["auc"] + 0.006}, {"auc_a": "auc_differs"}),
    (lambda v: v | {"f1": ""}, {"metrics_a": "rows_missing"}),
    (lambda v: v | {"tn": v["tn"] - 2}, {"counts": "some_counts_wrong"}),
    (lambda v: v | {"tn": ""}, {"counts": "some_counts_wrong"}),
    (lambda v: v | {"auc": ""}, {"auc_a": "not_attempted"}),
]


@pytest.mark.parametrize(("spoil", "expected"), SLIPS)
def test_slips_are_named(marked, right, spoil, expected):
    assert slips(marked({SHEET: sheet(spoil(right))})) == expected


def test_benign_as_the_positive_class_is_counted_once(marked, record):
    result = marked({SHEET: sheet(solved(record.predictions("101"), "benign"))})
    assert slips(result) == {"labels": "classes_reversed"}


def test_a_lost_first_row_is_counted_once(marked, record):
    header, _first, *rows = record.predictions("101").read_bytes().splitlines()
    values = solved(io.BytesIO(b"\n".join([header, *rows])))
    assert slips(marked({SHEET: sheet(values)})) == {"read": "wrong_rows"}


def test_a_report_that_may_hold_the_written_answers_is_named(marked, right):
    assert codes(marked({SHEET: sheet(right)})) == []
    assert "mine.docx" in str(marked({"mine.docx": b"PK"}).notes[0])


def test_made_up_numbers_earn_nothing(marked, right):
    assert sum(marked({SHEET: sheet(dict.fromkeys(right, 0.5))}).marks.values()) == 0


def test_the_numbers_of_another_file_earn_nothing(marked, record):
    result = marked({SHEET: sheet(solved(record.predictions("li")))})
    assert (result.status, sum(result.marks.values())) == ("flagged", 0)
    assert {"id": "li"} in [note.values for note in result.notes]
    result = marked({SHEET: sheet(solved(course_folder("data") / PREDICTIONS))})
    assert (result.status, sum(result.marks.values())) == ("marked", 0)
    assert "example_file" in codes(result)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"item,value\nauc,0.95 (0.92-0.97)\n", "auc is “0.95 (0.92-0.97)”"),
        (b"item,value\ntp,1\ntp,2\n", "tp is given twice"),
        (b"tp,fp\n1,2\n", "lacks the columns item and value"),
        (b"PK\x03\x04 cut", "cannot be read"),
    ],
)
def test_a_sheet_that_cannot_be_read_says_why(marked, content, reason):
    result = marked({SHEET: content, HOMEWORK: Work(solve=False)})
    assert (result.status, result.marks) == ("unreadable", {})
    assert reason in str(result.notes[0])


def test_two_different_sheets_are_not_chosen_between(marked, right):
    files = {SHEET: sheet(right), "answers.xlsx": workbook(right)}
    assert marked(files).status == "marked"
    for change in {"tp": right["tp"] + 1}, {"auc": right["auc"] + 0.002}:
        assert marked(files | {SHEET: sheet(right | change)}).status == "double"


@pytest.mark.parametrize("name", ["a.csv", "z.csv"])
def test_a_rounded_or_unfinished_copy_is_the_same_sheet(marked, right, name):
    result = marked({SHEET: sheet(right), name: sheet(typed(right) | {"mcc": ""})})
    assert (result.status, slips(result)) == ("marked", {})


def test_a_near_auc_does_not_pass_with_a_classmates_counts(marked, right, record):
    theirs = solved(record.predictions("li"))
    near = {key: right[key] + 0.002 for key in right if key.startswith("auc")}
    assert slips(marked({SHEET: sheet(theirs | near)}))["auc_a"] == "auc_differs"


def test_a_sheet_beside_a_notebook(marked, right, record):
    work = Work().run(record.predictions("101"))
    result = marked({SHEET: sheet(right | {"tp": 1}), HOMEWORK: work})
    assert (sum(result.marks.values()), codes(result)) == (80, ["sheet_unused"])
    for cell in work.cells[: work.cells.index(work.cell("Task 7"))]:
        cell["outputs"] = []
    result = marked({SHEET: sheet(right), HOMEWORK: work})
    assert sum(result.marks.values()) == 72
    assert result.by_hand == ["task_6", "task_7", "task_14"]


def test_a_script_with_no_sheet_is_for_the_teacher(marked, record):
    handout = record.folder / "handouts" / "101"
    given = {path.name: path.read_bytes() for path in handout.iterdir()}
    assert marked(given).status == "not_run"
    result = marked(given | {"作业.R": "# 读入\r\nx <- 1".encode("gbk")})
    assert (result.status, result.marks) == ("by_hand", {})
    assert "# 读入\nx <- 1" in result.code["A"]


def test_the_answer_key_is_right_and_earns_full_marks(record, right, marked):
    with (record.folder / "answer_key.csv").open(encoding="utf-8-sig") as file:
        rows = {row.pop("id"): row for row in csv.DictReader(file)}
    assert rows.keys() == record.students.keys()
    assert rows["101"].keys() == right.keys()
    for item in (item for item in right if "_" not in item):
        assert float(rows["101"][item]) == pytest.approx(right[item], abs=1e-6)
    assert slips(marked({SHEET: sheet(rows["101"])})) == {}


def test_part_a_alone(tmp_path):
    ClassRecord(tmp_path / "class", SECRET).save()
    assign = ["assign", str(tmp_path / "roster.csv"), "--out", str(tmp_path / "class")]
    for ids, options in ("a1", ["--part", "A"]), ("a1\nb2", []):
        (tmp_path / "roster.csv").write_text(f"id\n{ids}\n", encoding="utf-8")
        assert main([*assign, *options]) == 0
    handout = tmp_path / "class" / "handouts" / "b2"
    for name in HOMEWORK, STARTER:
        text = (handout / name).read_text(encoding="utf-8")
        assert max(map(int, re.findall(r"# Tasks? (\d+)", text))) == 7
    work = Work().write("Mine.")
    done = {cell["id"]: cell for cell in work.cells if cell["cell_type"] == "code"}
    last = {"hw-marks"}
    work.notebook = json.loads((handout / HOMEWORK).read_bytes())
    work.cells[:] = [c if c["id"] in last else done.get(c["id"], c) for c in work.cells]
    work.run(load_class(tmp_path / "class").predictions("b2"), work.cells)
    assert "marks: 40 of 40." in work.cell("show_marks")["outputs"][0]["text"]
    lay_out(tmp_path / "work", {"b2.ipynb": work})
    mark(tmp_path)
    type_in(tmp_path / "marks" / "marks.xlsx", "b2", task_7=8)
    row = mark(tmp_path)["b2"]
    assert (row["total"], row["final"], row["notes"]) == ("48", "yes", "")
    assert "Total: 48 of 50" in Page(tmp_path / "marks/feedback/b2.html").text
    assert "ask 14" not in Page(tmp_path / "marks" / "teacher.html").text


def test_a_class_of_both_parts_is_not_changed_to_one(record, tmp_path, capsys):
    (tmp_path / "roster.csv").write_text("id\n101\n", encoding="utf-8")
    paths = [str(tmp_path / "roster.csv"), "--out", str(record.folder)]
    assert main(["assign", *paths, "--part", "A"]) == 1
    assert "was given both parts" in capsys.readouterr().err


R_ANSWERS = {
    "read": """predictions_file <- "BreastCancer_predict.txt"
rows <- read.delim(predictions_file)
y_true <- as.integer(rows$y_true == "malignant")
y_score <- rows$prediction_probability""",
    "counts": """called <- y_score >= 0.5
tp <- sum(called & y_true == 1); fp <- sum(called & y_true == 0)
fn <- sum(!called & y_true == 1); tn <- sum(!called & y_true == 0)""",
    "metrics": """three <- function(k, n) binom::binom.wilson(k, n)[4:6]
accuracy <- three(tp + tn, length(y_true)); sensitivity <- three(tp, tp + fn)
specificity <- three(tn, tn + fp); ppv <- three(tp, tp + fp)
f1 <- 2 * tp / (2 * tp + fp + fn); mcc <- cor(called, y_true)""",
    "auc": """curve <- pROC::roc(y_true, y_score, direction = "<", quiet = TRUE)
auc <- pROC::ci.auc(curve)[c(2, 1, 3)]""",
    "picture": 'png("roc_part_a.png"); plot(curve); invisible(dev.off())',
}
# A sheet for each of binom's methods, and one with pROC's bootstrap.
OTHER_METHODS = """
save <- function(name, changed) {
  answers$value[match(names(changed), answers$item)] <- changed
  write.csv(answers, paste0("../", name, ".csv"))
}
k <- c(accuracy = tp + tn, sensitivity = tp, specificity = tn, ppv = tp)
n <- c(length(y_true), tp + fn, tn + fp, tp + fp)
limits <- paste0(names(k), rep(c("_low", "_high"), each = 4))
for (method in unique(binom::binom.confint(5, 9)$method)) for (level in c(0.95, 0.9)) {
  ci <- mapply(function(k, n) binom::binom.confint(k, n, level, method), k, n)
  save(paste(level, method), setNames(unlist(c(ci["lower", ], ci["upper", ])), limits))
}
set.seed(1)
ci <- pROC::ci.coords(curve, 0.5, ret = names(k), progress = "none")
auc <- pROC::ci.auc(curve, method = "bootstrap", progress = "none")
save("0.95 bootstrap", c(
  setNames(c(sapply(ci, `[`, 1), sapply(ci, `[`, 3)), limits),
  ppv = ci$ppv[2], auc = auc[[2]], auc_low = auc[[1]], auc_high = auc[[3]]
))
"""


def knit(folder, then=""):
    if not shutil.which("Rscript"):
        pytest.skip("needs R and its packages: see docs/maintaining.md")
    script = f'invisible(knitr::knit("{STARTER}", quiet = TRUE))\n{then}'
    (folder.parent / "knit.R").write_text(script, encoding="utf-8")
    ran = subprocess.run(["Rscript", "../knit.R"], cwd=folder, capture_output=True)
    if b"no package called" in ran.stderr:
        pytest.skip("needs R's packages: see docs/maintaining.md")
    assert ran.returncode == 0, ran.stderr
    assert "## Error" not in (folder / "homework.md").read_text(encoding="utf-8")


@pytest.mark.linux
def test_the_starter_knits_as_it_is_handed_out(record, tmp_path):
    folder = shutil.copytree(record.folder / "handouts" / "101", tmp_path / "101")
    blank = pd.read_csv(folder / SHEET)
    (folder / SHEET).unlink()
    knit(folder)
    assert pd.read_csv(folder / SHEET).equals(blank)
    assert result_of({}, record, folder, "101").status == "not_run"


@pytest.mark.linux
def test_homework_in_r(record, tmp_path):
    shutil.copytree(record.folder, tmp_path / "class")
    folder = shutil.copytree(tmp_path / "class/handouts/101", tmp_path / "r" / "101")
    text = (folder / STARTER).read_text(encoding="utf-8")
    for name, code in R_ANSWERS.items():
        head, start, rest = text.partition(f"```{{r {name}}}\n")
        text = head + start + code + rest[rest.index("\n```\n") :]
    text = text.replace("about it?\n", "about it?\n\n共 350 例。\n")
    (folder / STARTER).write_text(text, encoding="utf-8")
    knit(folder, OTHER_METHODS)

    methods = sorted(folder.parent.glob("*.csv"))
    assert len(methods) == 23
    for path in methods:
        result = result_of({SHEET: path.read_bytes()}, record, tmp_path / "one", "101")
        # binom's "prop.test" gives a 95% interval whatever level it is asked for.
        is_90 = path.name.startswith("0.9 ") and "prop.test" not in path.name
        assert [*slips(result)] == ["metrics_a"] * is_90, path

    shutil.copytree(folder, tmp_path / "work" / "101")
    row = mark(tmp_path)["101"]
    assert [row[f"tasks_{n}"] for n in ("1_2", "3_4", "5_6")] == ["10", "15", "7"]
    page = Page(tmp_path / "marks" / "teacher.html")
    assert (
        "/ 10 Mark the picture too: 0 to 8 in the column task_6. 共 350 例。 B"
        in page.text
    )
    assert page.text.count("f1 <- 2 * tp") == 1
    assert page.pictures == ["pictures/101_a.png"]
    feedback = Page(tmp_path / "marks" / "feedback" / "101.html").text
    assert "Task 6 Your teacher has not marked this yet. – / 8" in feedback
    assert "notebook" not in feedback

    part_b = {"tasks_8_9": 15, "task_10": 5, "tasks_11_12_13": 15, "task_14": 0}
    type_in(tmp_path / "marks" / "marks.xlsx", "101", task_6=6, task_7=9, **part_b)
    assert mark(tmp_path)["101"]["total"] == "82"
    feedback = Page(tmp_path / "marks" / "feedback" / "101.html").text
    assert "Tasks 5, 6 13 / 15" in feedback and "not marked" not in feedback


def test_the_text_of_a_real_handout_is_not_taken_for_the_students(marked, record):
    given = (record.folder / "handouts" / "101" / HOMEWORK).read_bytes()
    prompt = b"*Double-click this cell, and write your answer here.*"
    mine = given.replace(prompt, b"Mine.", 1)
    assert marked({HOMEWORK: mine}).text == "Mine."
