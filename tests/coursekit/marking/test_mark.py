"""One class, marked once by the real command. Its notebooks combine the faults."""

import shutil
import zipfile
from types import SimpleNamespace

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient
from sklearn.metrics import roc_auc_score

from coursekit.cli import main
from coursekit.marking import results
from tests.releases import RELEASES

from .made_up import (
    HOMEWORK,
    PREDICTIONS,
    SECRET,
    Page,
    Work,
    contents,
    gbk_zipped,
    lay_out,
    make_class,
    mark,
    zipped,
)

MARKUP = '<script>alert(1)</script> <img src="x"> {{ 7 * 7 }} 敏感度'
ROSTER = {
    "001": "张三",  # honest
    "002": "李四",  # a copy of the first release, with a syntax error
    "003": "=1+1",  # no work, and printed verdicts
    "004": "<b>Al</b>",  # an error, and code that was changed after its check
    "005": "",  # a classmate's file, and a leak
    "006": "",  # labels reversed, and the same leak
    **dict.fromkeys(["007", "008", "009"], ""),  # missing, double, unreadable
    "010": "",  # the example file
}
AUTOMATIC = [
    *("tasks_1_2", "tasks_3_4", "tasks_5_6"),
    *("tasks_8_9", "task_10", "tasks_11_12_13"),
]
LEAK = 'model.fit(data[FEATURES], (data["Class"] == "malignant").astype(int))'


def released_work(release):
    with zipfile.ZipFile(release / "student_folder.zip") as archive:
        return Work(zipfile.Path(archive))


def submissions(record):
    own = record.predictions
    released = released_work(RELEASES[0]).write("From the first release.")
    released.replace(r"^counts = ", "counts = = ")

    idle = Work(solve=False)
    for cell in idle.cells:
        if cell["cell_type"] == "code":
            cell["outputs"] = [{"output_type": "stream", "text": "Correct."}]

    unlucky = Work().before("^auc_a =", f"raise ValueError({MARKUP!r})").run(own("004"))
    unlucky.replace(r"label=\"Part A\"", 'label="Mine"').replace("^n_missing =", "n =")
    stray = {"cell_type": "markdown", "source": "I wrote it up here.", "metadata": {}}
    unlucky.cells.insert(3, stray)

    leaky = Work().replace(r"^model\.fit.*", LEAK)
    flipped = leaky.copy().replace(
        "^y_true = .*", 'y_true = (table["y_true"] == "benign").astype(int)'
    )
    return {
        f"001/{HOMEWORK}": Work().write(MARKUP, "My second answer.").run(own("001")),
        "002李四.zip": gbk_zipped("作业/作业.ipynb", released.run(own("002"))),
        f"003/{HOMEWORK}": idle,
        "al_LATE_004_06_homework.ipynb": unlucky,
        "005.zip": zipped({HOMEWORK: leaky.run(own("001"))}),
        "006.ipynb": flipped.run(own("006")),
        "008.ipynb": Work(),
        "008 (1).ipynb": leaky,
        "009.ipynb": b"{",
        "010.ipynb": Work().run(),
        "final.ipynb": Work(),
    }


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    record = make_class(folder / "class", ROSTER)
    handed_in = contents(lay_out(folder / "work", submissions(record)))
    return SimpleNamespace(
        folder=folder,
        record=record,
        out=folder / "marks",
        rows=mark(folder),
        handed_in=handed_in,
    )


@pytest.mark.parametrize(
    ("who", "status", "marks"),
    [
        ("001", "marked", [10, 15, 15, 15, 10, 15]),
        ("002", "marked", [10, 0, 15, 15, 10, 9]),  # task 12 needs its THRESHOLD
        ("004", "marked", [10, 15, 8, 15, 10, 15]),
        ("005", "flagged", [0, 0, 0, 15, 0, 15]),
        ("006", "marked", [5, 15, 15, 15, 0, 15]),
        ("010", "marked", [0, 0, 0, 15, 10, 15]),
    ],
)
def test_the_marks(marked, who, status, marks):
    row = marked.rows[who]
    assert [float(row[column]) for column in AUTOMATIC] == marks
    assert row["status"] == status


def test_what_cannot_be_marked_has_a_status_and_no_total(marked):
    rows = [marked.rows[who] for who in ("003", "007", "008", "009")]
    statuses = [row["status"] for row in rows]
    assert statuses == ["not_run", "missing", "double", "unreadable"]
    assert [row["total"] for row in rows] == ["", "", "", ""]
    for page in "teacher.html", "feedback/003.html":
        assert "run all of its cells, save it" in Page(marked.out / page).text


def test_no_submission_is_changed_and_the_secret_stays_in_the_class(marked):
    assert contents(marked.folder / "work") == marked.handed_in
    assert not any(SECRET.encode() in file for file in contents(marked.out).values())


def test_the_teachers_page(marked):
    page = Page(marked.out / "teacher.html")
    file = pd.read_csv(marked.record.predictions("001"), sep="\t")
    auc = roc_auc_score(file["y_true"] == "malignant", file["prediction_probability"])
    assert f"{MARKUP} Biopsies 350 Malignant 126 AUC {auc:.3f} (" in page.text
    for words in (
        "the first of them got 2 10 ",  # two students, in task 10
        "Those predictions were handed out to 001.",
        "was done on the course's example file",
        "changed after their checks ran: 6, 8.",
        "student's own text. I wrote it up here. Biopsies",
        "final.ipynb has no id",
        "From the first release.",
        "<b>Al</b>",
        LEAK,
    ):
        assert words in page.text
    assert page.text.count("changed after their checks") == 1
    assert "script" not in page.tags
    assert {"pictures/001_a.png", "pictures/001_b.png"} <= set(page.pictures)
    assert all((marked.out / source).is_file() for source in page.pictures)


def test_a_feedback_page_explains_and_names_no_classmate(marked):
    page = Page(marked.out / "feedback" / "004.html")
    assert "no saved result of their checks: 5." in page.text
    assert f"ValueError: {MARKUP}" in page.text
    assert "script" not in page.tags
    assert [source[:15] for source in page.pictures] == ["data:image/png;"] * 2
    flagged = Page(marked.out / "feedback" / "005.html").text
    assert "earns no marks" in flagged
    assert "handed out to" not in flagged


def test_a_fault_in_marking_one_student_stops_no_other(marked, tmp_path, monkeypatch):
    for name in "class", "work":
        shutil.copytree(marked.folder / name, tmp_path / name)
    judge_work = results.judge_work

    def unlucky(result, *arguments):
        if result.student.id == "002":
            raise MemoryError("Too much.")
        judge_work(result, *arguments)

    monkeypatch.setattr(results, "judge_work", unlucky)
    rows = mark(tmp_path)
    assert [who for who in rows if rows[who] != marked.rows[who]] == ["002"]
    assert (rows["002"]["status"], rows["002"]["total"]) == ("failed", "")


def test_a_released_copy_run_in_a_real_kernel_is_marked(marked, tmp_path):
    """It leaves its folder, and peeks at the test set: both need a real kernel."""
    work = released_work(RELEASES[-1])
    work.replace(
        r'^check\("06-model', '%pwd\nmodel.predict(test[FEATURES])\ncheck("06-model'
    )
    work.before("^from pathlib", "import os\nos.chdir('..')")
    del work.cells[work.cells.index(work.cell("06-flaw")) :]
    own = marked.record.predictions("001").read_bytes()
    folder = lay_out(tmp_path / "work" / "001", {HOMEWORK: work, PREDICTIONS: own})
    notebook = nbformat.read(folder / HOMEWORK, as_version=4)
    place = {"metadata": {"path": str(folder)}}
    NotebookClient(notebook, resources=place).execute()
    nbformat.write(notebook, folder / HOMEWORK)
    shutil.copytree(marked.folder / "class", tmp_path / "class")
    row = mark(tmp_path)["001"]
    assert [float(row[column]) for column in AUTOMATIC] == [10, 15, 15, 15, 0, 15]
    assert row["notes"] == ""
    assert "uses test , which" in Page(tmp_path / "marks/feedback/001.html").text


@pytest.mark.parametrize(
    ("paths", "reason"),
    [
        (["work", "work", "new"], "not a class's folder"),
        (["class", "nowhere", "new"], "not a folder of submissions"),
        (["class", "work", "work"], "does not hold the submissions"),
        (["class", "empty", "new"], "nothing was marked"),
    ],
)
def test_wrong_folders_are_explained(marked, tmp_path, capsys, paths, reason):
    (tmp_path / "empty").mkdir()
    shared = {"class", "work"}
    *given, out = (str((marked.folder if p in shared else tmp_path) / p) for p in paths)
    assert main(["mark", *given, "--out", out]) == 1
    assert reason in capsys.readouterr().err
