"""What users stored with a release still opens, whole."""

import csv
import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from coursekit.cli import main
from coursekit.homework.rubric import ROWS
from tests.coursekit.marking.made_up import Page, Work, lay_out, mark
from tests.coursekit.report.test_format import assert_honours
from tests.paths import NOTEBOOKS
from tests.releases import RELEASES
from tools.record_release import TEACHERS_ENTRIES, teach_a_class

CLASSES = [path for each in RELEASES for path in each.glob("teacher_folder.zip")]


def test_metrics_keep_every_key_and_result(release, student_folder, tmp_path):
    predictions = student_folder / "data" / "BreastCancer_predict.txt"
    assert main(["report", str(predictions), "--out", str(tmp_path / "out")]) == 0
    new = json.loads((tmp_path / "out" / "metrics.json").read_bytes())
    assert_honours(new, json.loads((release / "metrics.json").read_bytes()))


def cells(path):
    return {cell.id: cell.source for cell in nbformat.read(path, as_version=4).cells}


def test_a_students_folder_is_updated_and_loses_nothing(student_folder):
    lesson = student_folder / "03_scores.ipynb"
    notebook = nbformat.read(lesson, as_version=4)
    answer = next(cell for cell in notebook.cells if 'check("03-mcc"' in cell.source)
    answer.source += "\n# 我的答案"
    note = new_code_cell("my_own = 1")
    notebook.cells.insert(5, note)
    nbformat.write(notebook, lesson)
    own = {"notes.txt": b"mine", "data/BreastCancer_predict.txt": b"my teacher's"}
    for name, content in own.items():
        (student_folder / name).write_bytes(content)

    for _ in range(2):
        assert main(["init", str(student_folder)]) == 0
        assert cells(lesson)[answer.id] == answer.source
        assert cells(lesson)[note.id] == note.source
        assert {name: (student_folder / name).read_bytes() for name in own} == own
        for current in NOTEBOOKS.glob("*.ipynb"):
            if current.name != lesson.name:
                assert cells(student_folder / current.name) == cells(current)


def test_a_folder_without_the_solution_stays_without_it(student_folder):
    record = student_folder / ".evalcourse.json"
    record.write_text(json.dumps(json.loads(record.read_bytes()) | {"solution": False}))
    (student_folder / "06_homework_solution.ipynb").unlink()
    assert main(["init", str(student_folder)]) == 0
    assert not (student_folder / "06_homework_solution.ipynb").exists()


def evalcourse(*arguments):
    assert main(list(map(str, arguments))) == 0


@pytest.mark.parametrize(
    "stored", [None, *CLASSES], ids=lambda path: path.parent.name if path else "today"
)
def test_a_class_keeps_its_files_and_the_teachers_marks(stored, tmp_path):
    if stored:
        shutil.unpack_archive(stored, tmp_path)
    else:
        teach_a_class(evalcourse, tmp_path)
    roster, record, marks = (tmp_path / x for x in ("roster.csv", "class", "marks"))
    own_file = record / "handouts" / "007" / "BreastCancer_predict.txt"
    before = own_file.read_bytes()
    roster.write_text("id\n008\n")
    evalcourse("assign", roster, "--out", record)
    assert own_file.read_bytes() == before

    for sheet in marks.glob("marks.*"):  # the entries must come back from the ledger
        sheet.unlink()
    evalcourse("mark", record, tmp_path / "submissions", "--out", marks)
    with (marks / "marks.csv").open(encoding="utf-8-sig") as file:
        first, late = csv.DictReader(file)
    total = "16.5" if stored else ""  # the hand-out was returned without being run
    expected = {"id": "007", "name": "张三", "total": total, **TEACHERS_ENTRIES}
    assert {column: first[column] for column in expected} == expected
    assert (late["id"], late["status"]) == ("008", "missing")


def test_a_marked_class_keeps_every_total_until_new_work_comes(tmp_path):
    """The release ran four finished notebooks, and its teacher changed some marks."""
    archive = Path(__file__).with_name("marked_by_7dadc93.tar.xz")
    shutil.unpack_archive(archive, tmp_path, filter="data")
    (tmp_path / "submissions").rename(work := tmp_path / "work")
    columns = ["status", "total", *(row.key for row in ROWS), "comment"]
    with (tmp_path / "marks" / "marks.csv").open(encoding="utf-8-sig") as file:
        before = {row["id"]: [row[c] for c in columns] for row in csv.DictReader(file)}
    assert [row[1] for row in before.values()] == ["97", "77.5", "45", "94", ""]

    def marked():
        return {who: [row[c] for c in columns] for who, row in mark(tmp_path).items()}

    assert marked() == before
    page = Page(tmp_path / "marks" / "feedback" / "002.html")
    assert "classes are the wrong way round" in page.text and len(page.pictures) == 2
    (work / "001.zip").unlink()
    assert marked() == before
    lay_out(work, {"004.ipynb": Work().write("Another try, which was not run.")})
    after = marked()
    assert after.pop("004")[:2] == ["not_run", ""]
    assert after.items() <= before.items()
