"""A student does their hand-out in JupyterLab, and the teacher marks the saved file."""

import shutil

from tests.coursekit.marking.made_up import HOMEWORK, Work, make_class, mark


def test_the_checks_records_survive_saving(open_lesson, page, lab, tmp_path):
    make_class(tmp_path / "class", {"007": ""})
    own = shutil.copytree(tmp_path / "class" / "handouts" / "007", lab.folder / "007")
    work = Work().write("Mine.").replace("^n_repeats = .*", "n_repeats = 8")
    (own / HOMEWORK).write_bytes(bytes(work))
    lesson = open_lesson(f"007/{HOMEWORK}")
    lesson.run_all()
    last = lesson.cell("show_marks()")
    last.get_by_text("are not saved").wait_for()

    last.locator(".cm-content").click()
    with page.expect_response(
        lambda answer: answer.request.method == "PUT" and "/contents/" in answer.url
    ):
        page.keyboard.press("ControlOrMeta+s")
    page.keyboard.press("ControlOrMeta+Enter")
    last.get_by_text(f"These checks are saved in {HOMEWORK}.").wait_for()
    page.screenshot(path=tmp_path / "last_cell.png")
    for words in "marks: 77.5 of 80.", "Task 8 earns 2.5 of 5.", "saved notebook: 14.":
        assert words in last.inner_text()
    assert "edited after" not in last.inner_text()

    shutil.copytree(own, tmp_path / "work" / "007")
    row = mark(tmp_path)["007"]
    assert (row["status"], row["total"], row["notes"]) == ("marked", "77.5", "")
