"""What a student's latest checks said is what they get, wherever the cells are."""

import base64
import copy
import re
import shutil
import tempfile
import zlib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from coursekit.homework.records import KEY, LARGEST_RECORD
from tests.coursekit.homework.kernel import Kernel

from .made_up import HOMEWORK, PREDICTIONS, Work, codes, result_of

ADDED = [
    "table = table.head()",
    "y_true = 1 - y_true",
    "auc_a = metrics = ax = 'reused'",
    "THRESHOLD = 0.3",
    "train = train.head(300)",
    "model.set_params(logisticregression__C=0.01).fit(train[FEATURES], train['Class'])",
    "1 / 0",
]
PLACES = st.integers(0, 99)
EDITS = st.tuples(st.sampled_from(["move", "copy", "split", "add"]), PLACES, PLACES)


def code_cell(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}


def edit(cells, action, first, second):
    code = [n for n, cell in enumerate(cells) if cell["cell_type"] == "code"]
    source, target = code[first % len(code)], code[second % len(code)] + 1
    if action == "split":
        head, check, tail = cells[source]["source"].partition("\ncheck(")
        lower = cells[source] | {"source": check + tail, "id": ""}
        cells[source : source + 1] = [
            cells[source] | {"source": head, "outputs": []},
            lower,
        ]
    elif action == "add":
        cells.insert(target, code_cell(ADDED[first % len(ADDED)]))
    else:
        cells.insert(
            target, cells.pop(source) if action == "move" else {**cells[source]}
        )


def said(cells):
    """Each step's verdict as its output prints it, from the last cell in this order."""
    outputs = (output for cell in cells for output in cell.get("outputs", []))
    return {
        output["metadata"][KEY]["step"]: output["data"]["text/plain"]
        for output in outputs
        if KEY in output.get("metadata", {})
    }


@pytest.fixture(scope="module")
def done(record):
    return Work().write("First.", "Second.").run(record.predictions("101"))


@pytest.fixture
def marked(record):
    def marked(work):
        with tempfile.TemporaryDirectory() as folder:
            return result_of({HOMEWORK: work}, record, Path(folder), "101")

    return marked


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    before=st.lists(EDITS, min_size=2, max_size=5),
    again=st.lists(PLACES, max_size=3),
    after=st.lists(EDITS.filter(lambda each: each[0] != "add"), max_size=5),
)
def test_the_latest_checks_decide(record, marked, before, again, after):
    work = Work().write("First.", "Second.")
    del work.cells[work.cells.index(work.cell("06-flaw")) + 1 :]
    for each in before:
        edit(work.cells, *each)
    code = [cell for cell in work.cells if cell["cell_type"] == "code"]
    order = [*code, *(code[place % len(code)] for place in again)]
    work.run(record.predictions("101"), order)
    shown = said(order)
    for each in after:
        edit(work.cells, *each)
    result = marked(work)
    for step, verdict in result.verdicts.items():
        if step not in shown:
            assert verdict.code == "not_checked" or step == "model"
        elif verdict.outcome == "correct":
            assert shown[step].startswith("Correct.")
        else:
            assert verdict.message in shown[step]
    assert result.answers == {7: "First.", 14: "Second."} or "First." in result.text


def test_a_later_try_at_one_task_leaves_the_verdicts_on_the_next(record, marked):
    work = Work()
    other = copy.deepcopy(work.cell("06-model"))
    other["source"] = other["source"].replace("tol=1e-8", "C=0.01")
    work.cells.insert(work.cells.index(work.cell("06-flaw")), other)
    result = marked(work.run(record.predictions("101")))
    assert (sum(result.marks.values()), codes(result)) == (80, [])


def test_a_later_try_does_not_clear_a_refit_on_the_test_rows(record, marked):
    work = Work().before("^y_test =", "model.fit(test[FEATURES], test['Class'])")
    other = copy.deepcopy(work.cell("06-model"))
    other["source"] = other["source"].replace("tol=1e-8", "C=0.01")
    work.cells.insert(work.cells.index(work.cell("06-flaw")), other)
    assert marked(work.run(record.predictions("101"))).marks["task_10"] == 0


def test_a_cell_copied_to_the_top_costs_nothing(done, marked):
    work = done.copy()
    work.cells.insert(8, work.cell("^picture_b"))
    result = marked(work)
    assert (sum(result.marks.values()), codes(result)) == (80, [])
    assert result.answers == {7: "First.", 14: "Second."}


def test_a_cleared_output_is_known_from_a_later_check(done, marked):
    work = done.copy()
    work.cell("06-split")["outputs"] = work.cell("06-counts")["outputs"] = []
    assert sum(marked(work).marks.values()) == 80


@pytest.mark.parametrize(
    ("code", "marks", "slip"),
    [("", 80, ""), ("print(model.predict(test[FEATURES]))", 70, "uses_test_rows")],
)
def test_task_10_without_its_check_is_judged_by_task_11(
    record, marked, code, marks, slip
):
    work = Work().replace(r'^check\("06-model.*', code)
    result = marked(work.run(record.predictions("101")))
    assert (sum(result.marks.values()), result.verdicts["model"].code) == (marks, slip)


def test_a_record_is_small(done):
    assert len(bytes(done)) - len(bytes(Work())) < 200_000


def test_an_answer_in_a_code_cell_and_half_a_character(marked):
    work = Work().write("", "\ud83d is half an emoji")
    work.cells.insert(work.cells.index(work.cell("Task 7")) + 1, code_cell("# Mine."))
    assert marked(work).answers == {7: "# Mine.", 14: "? is half an emoji"}


def packed(text):
    return base64.b64encode(zlib.compress(text.encode())).decode()


def with_record(done, change):
    work = done.copy()
    metadata = work.cell("06-labels")["outputs"][-1]["metadata"]
    metadata[KEY] = metadata[KEY] | change if isinstance(change, dict) else change
    return work


DAMAGE = {
    "no object": "text",
    "later version": {"version": 2},
    "no such step": {"step": "../x"},
    "no time": {"time": None},
    "cut short": {"data": packed('{"observations": {"labels": {}}}')[:-8]},
    "not text": {"data": [1]},
    "other fields": {"data": packed('{"verdict": "correct"}')},
    "huge": {"data": packed(" " * LARGEST_RECORD + '{"observations": {"labels": {}}}')},
    "deep": {"data": packed("[" * 100_000)},
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_record_gets_a_status(done, marked, damage):
    result = marked(with_record(done, DAMAGE[damage]))
    assert (result.status, codes(result), result.marks) == (
        "unreadable",
        ["bad_record"],
        {},
    )


def test_a_verdict_in_a_record_earns_nothing(done, marked):
    forged = packed('{"observations": {"labels": {"outcome": "correct"}}}')
    assert marked(with_record(done, {"data": forged})).marks["tasks_1_2"] == 5


def test_a_huge_answer_costs_only_its_task(record, marked):
    work = Work().replace("^auc_a = .*", "auc_a = np.linspace(0, 1, 150_000)")
    assert sum(marked(work.run(record.predictions("101"))).marks.values()) == 73


def last_cell(kernel=None):
    code = "from helpers import show_marks\nshow_marks()"
    (stream,) = (kernel or Kernel()).run(code)
    return stream["text"]


def test_the_last_cell_reads_the_saved_notebook(done, record, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.ipynb").write_bytes(bytes(done))
    assert "0 of 80. Task 1 earns 0 of 5" in " ".join(last_cell().split())
    assert "example file" in last_cell()
    shutil.copy(record.predictions("101"), PREDICTIONS)
    assert last_cell().splitlines() == [
        "Automatic marks: 80 of 80.",
        "These checks are saved in mine.ipynb.",
    ]
    work = done.copy().replace("First.", "").replace("^auc_a =", "auc_a = 1 or")
    work.cell("file=picture_b")["outputs"] = []
    Path("mine.ipynb").write_bytes(bytes(work))
    assert re.findall(r"(\w+ \w+): (\d+)[. ]", last_cell()) == [
        ("Automatic marks", "76"),
        ("no marks", "13"),
        ("saved notebook", "7"),
        ("them again", "5"),
    ]


def test_the_last_cell_says_what_a_slip_costs_before_it_is_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    work, kernel = Work().replace(r"^print\(table.*", "table = table.head()"), Kernel()
    kernel.run_cells(work.cells[: work.cells.index(work.cell("Task 5"))])
    text = last_cell(kernel)
    assert "Automatic marks: 5 of 80." in text
    assert "Task 3 earns 0 of 7." in text
    assert "are not saved: 1, 2, 3, 4." in text
