"""A student's first hour and second day in JupyterLab."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit.workspace import copy_course

KERNEL = {"kernelspec": {"name": "python3", "display_name": "P", "language": "python"}}


def write_notebook(path, code):
    path.parent.mkdir(exist_ok=True)
    cells = [new_markdown_cell("# Mine"), new_code_cell(code)]
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), path)


def save(page):
    with page.expect_response(
        lambda r: r.request.method == "PUT" and "/contents/" in r.url
    ):
        page.keyboard.press("ControlOrMeta+s")


def test_the_server_wants_its_token(page, lab):
    assert page.request.get(f"{lab.address}/api/contents").status == 403


def test_from_the_start_page_to_a_finished_exercise(lab, open_lesson, page, tmp_path):
    lesson = open_lesson(None)
    row = page.locator(".jp-MarkdownViewer tr", has_text="03 ·")
    assert "0 /" in row.inner_text() and "Warm-up" in row.inner_text()
    page.screenshot(path=tmp_path / "start.png")
    row.get_by_role("link").click()
    lesson.wait_for_kernel()
    lesson.run_all()
    assert page.locator('[data-mime-type$="stderr"]').count() == 0
    exercise = lesson.cell('check("03-mcc"')
    assert "Not attempted yet" in exercise.inner_text()
    mcc = "lambda tp, fp, fn, tn: (tp*tn - fp*fn) / ((tp+fp)*(tp+fn)*(tn+fp)*(tn+fn))"
    lesson.type_and_run(exercise, f'check("03-mcc", {mcc})')
    feedback = exercise.locator(".jp-OutputArea-output")
    assert "square root" in feedback.filter(has_text="Not yet").inner_text()
    lesson.type_and_run(exercise, f'check("03-mcc", {mcc}**0.5)')
    feedback.filter(has_text="Correct.").wait_for()
    page.locator(".lm-DockPanel-tabBar").get_by_text("START_HERE.md").click()
    row.filter(has_text="1 /").wait_for()


def test_a_saved_control_says_how_to_get_it_back(lab, open_lesson, page):
    code = "from tqdm.auto import tqdm\nfor _ in tqdm(range(3)): pass"
    write_notebook(lab.folder / "bar.ipynb", code)
    lesson = open_lesson("bar.ipynb")
    lesson.run_all()
    page.locator(".jp-Notebook .progress").wait_for()
    save(page)
    open_lesson("bar.ipynb")
    assert "Run this cell again" in page.locator(".jp-OutputArea-output").inner_text()


def test_a_students_own_helpers_is_explained(lab, open_lesson, page):
    write_notebook(lab.folder / "own" / "a.ipynb", "from helpers import check")
    (lab.folder / "own" / "helpers.py").touch()
    open_lesson("own/a.ipynb").run_all()
    assert "hides the course's helpers" in page.locator(".jp-OutputArea").inner_text()


def test_the_terminal_has_the_command_and_opens_in_the_folder(open_lesson, page, lab):
    lesson = open_lesson(None)
    lesson.menu("File", "New")
    with page.expect_websocket(lambda socket: "/terminals/" in socket.url):
        page.locator(".lm-Menu").get_by_text("Terminal", exact=True).click()
    page.locator(".xterm-screen").click()
    page.keyboard.type("evalcourse init second\n")
    page.locator(".jp-DirListing-itemText", has_text="second").wait_for(timeout=120_000)
    assert (lab.folder / "second").is_dir()


def test_typing_after_a_double_click_writes_the_answer(open_lesson, page):
    open_lesson("06_homework.ipynb")
    cells = page.locator(".jp-Notebook .jp-Cell")
    before = cells.count()
    page.locator(".jp-RenderedMarkdown em", has_text="Double-click").first.dblclick()
    page.locator(".jp-MarkdownCell .cm-focused").wait_for()
    page.keyboard.type(" We added 350 biopsies.")
    page.keyboard.press("ControlOrMeta+Enter")
    page.locator(".jp-RenderedMarkdown p", has_text="here. We added 350").wait_for()
    assert cells.count() == before


def test_the_solution_earns_nothing_and_a_saved_answer_counts(lab, open_lesson, page):
    def homework_row():
        text = (lab.folder / "START_HERE.md").read_text(encoding="utf-8")
        return next(row for row in text.splitlines() if "(06_homework.ipynb)" in row)

    open_lesson("06_homework_solution.ipynb").run_all()
    assert page.get_by_text("Correct.", exact=True).count() > 12
    assert not list(lab.folder.glob(".evalcourse-progress/06-*"))
    before = int(homework_row().split("| ")[2].split()[0])
    open_lesson("06_homework.ipynb")
    page.locator(".jp-RenderedMarkdown em", has_text="Double-click").last.dblclick()
    page.locator(".jp-MarkdownCell .cm-focused").wait_for()
    page.keyboard.type(" I split by id.")
    save(page)
    assert f"| {before + 1} / " in homework_row()


@pytest.mark.chinese
def test_a_merged_answer_survives_a_switch_and_an_open_tab(lab, open_lesson, page):
    def assert_switched():
        copy_course(lab.folder, language="zh")
        cells = nbformat.read(path, as_version=4).cells
        (answer,) = (cell.source for cell in cells if '"02-lower"' in cell.source)
        assert answer.split() == ["answer='a'", 'check("02-lower",answer)']
        assert "混淆矩阵" in cells[0].source

    path = lab.folder / "02_confusion_matrix.ipynb"
    lesson = open_lesson(path.name)
    lesson.type_and_run(lesson.cell('check("02-lower"'), "answer='a'")
    for key in "Escape", "b", "Enter":
        page.keyboard.press(key)
    page.keyboard.insert_text('check("02-lower",answer)')
    lesson.menu("Edit", "Merge Cell Above")
    save(page)
    try:
        assert_switched()
        page.keyboard.press("ControlOrMeta+s")
        with page.expect_response(
            lambda r: r.request.method == "PUT" and path.name in r.url
        ):
            page.get_by_role("button", name="Overwrite").click()
        assert "The confusion matrix" in nbformat.read(path, 4).cells[0].source
        assert_switched()
    finally:
        copy_course(lab.folder, language="en")
