"""A student's first hour and second day in JupyterLab."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

KERNEL = {"kernelspec": {"name": "python3", "display_name": "P", "language": "python"}}


def write_notebook(path, code):
    path.parent.mkdir(exist_ok=True)
    cells = [new_markdown_cell("# Mine"), new_code_cell(code)]
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), path)


def test_the_server_wants_its_token(page, lab):
    assert page.request.get(f"{lab.address}/api/contents").status == 403


def test_from_the_start_page_to_a_finished_exercise(lab, open_lesson, page, tmp_path):
    lesson = open_lesson(None)
    row = page.locator(".jp-MarkdownViewer tr", has_text="03 ·")
    assert "0 /" in row.inner_text() and "Exercise 1" in row.inner_text()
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
    with page.expect_response(
        lambda r: r.request.method == "PUT" and "/contents/" in r.url
    ):
        page.keyboard.press("ControlOrMeta+s")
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
