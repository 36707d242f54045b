"""The start page tells the truth about the work done, and keeps a student's notes."""

import re
import sys
import zipfile

import pytest

from coursekit.lab.saving import after_saving
from coursekit.workspace import HANDOUT, SOLUTION, START_PAGE, copy_course
from coursekit.workspace.start_page import note_correct
from tests.paths import ROOT

from .made_up import cell, merge, read_cells, text, work_in

PART_A = ["read", "labels", "counts", "metrics", "predict", "auc", "picture"]
PART_B = ["explore", "split", "model", "test-scores", "flaw"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    copy_course(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def page(folder):
    return (folder / START_PAGE).read_text(encoding="utf-8")


def homework_row(folder):
    (row,) = re.findall(rf".*\({HANDOUT}\) \| (.*) \| (.*) \|", page(folder))
    return row


def save(folder, change):
    work_in(folder / HANDOUT, change)
    after_saving(os_path=str(folder / HANDOUT), model={"type": "notebook"})


def question(cells, task):
    return next(i for i, each in enumerate(cells) if f"# Task {task}:" in text(each))


def test_the_page_links_every_lesson_and_shows_no_internal_name(folder):
    assert all(f"({path.name})" in page(folder) for path in folder.glob("*.ipynb"))
    assert "632" not in page(folder) and "mcc" not in page(folder)


def test_the_homework_is_done_only_with_part_b_and_the_written_answers(folder):
    def answer_in_the_cell(cells):
        cells[question(cells, 7)]["source"] += " There were 350 biopsies."

    assert homework_row(folder) == ("0 / 16", "Task 1: read the file")
    for name in PART_A + PART_B:
        note_correct(f"06-{name}")
    assert homework_row(folder) == ("12 / 16", "Task 7: answer your colleague")
    save(folder, lambda cells: merge(cells, question(cells, 7)))
    assert homework_row(folder)[0] == "12 / 16"
    save(folder, answer_in_the_cell)
    note_correct("06-auc", part="B")
    assert homework_row(folder) == ("13 / 16", "Task 12: results with intervals")
    note_correct("06-metrics", part="B")
    note_correct("06-picture", part="b")
    assert homework_row(folder) == ("15 / 16", "Task 14: write up part B")
    save(folder, lambda cells: cells.insert(question(cells, 14) + 1, cell("*By id.")))
    done, to_do = homework_row(folder)
    assert done == "16 / 16" and "Your teacher marks" in to_do
    save(folder, lambda cells: cells.pop(question(cells, 14) + 1))
    assert homework_row(folder)[0] == "15 / 16"


def test_running_the_solution_earns_nothing(folder, monkeypatch):
    ran, before = [], page(folder)
    monkeypatch.setattr(sys.modules["__main__"], "_ih", ran, raising=False)
    for each in read_cells(folder / SOLUTION):
        if each["cell_type"] == "code":
            ran.append(text(each))
            for name in re.findall(r'check\(\s*"([^"]+)"', text(each)):
                note_correct(name)
    assert page(folder) == before


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_notes_anywhere_on_the_page_are_kept_below_it(folder, newline):
    notes = "Top\n\n我的笔记\n\n| a | b | c |\n| --- | --- | --- |\n\n    indented"
    edited = "Top\n" + page(folder).replace("\n\n", "\n\n我的笔记\n\n", 1)
    edited += notes[notes.index("\n|") :]
    (folder / START_PAGE).write_text(edited, encoding="utf-8-sig", newline=newline)
    for language in "en", "zh", "en":
        note_correct("06-read")
        copy_course(folder, language=language)
        assert page(folder).endswith(f"*\n\n{notes}\n")
    assert homework_row(folder)[0] == "1 / 16"


def test_a_released_page_is_replaced_but_for_the_students_notes(tmp_path):
    with zipfile.ZipFile(
        ROOT / "tests/releases/7dadc93/student_folder.zip"
    ) as released:
        (tmp_path / START_PAGE).write_bytes(released.read(START_PAGE) + b"Ask Li.\n")
    copy_course(tmp_path)
    assert page(tmp_path).endswith("below this line.*\n\nAsk Li.\n")


def test_a_students_own_start_page_is_kept(tmp_path):
    (tmp_path / START_PAGE).write_text("my notes")
    copy_course(tmp_path)
    assert page(tmp_path) == "my notes"
