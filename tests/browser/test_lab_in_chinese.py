"""`lab --language zh`, as a student who reads no English meets it."""

import re

import pytest

from tests.paths import NOTEBOOKS, ROOT

pytestmark = pytest.mark.chinese


@pytest.fixture(scope="module")
def lab_options():
    return ["--language", "zh"]


def test_the_start_page_menus_and_feedback_are_chinese(open_lesson, page, tmp_path):
    lesson = open_lesson(None)
    page.screenshot(path=tmp_path / "start.png")
    page.get_by_role("link", name="06 · 作业").click()
    page.locator(".jp-Notebook h1").wait_for()
    page.locator("#jp-main-statusbar").get_by_text("| 空闲").wait_for()
    lesson.cell('check("06-labels"').locator(".cm-content").click()
    lesson.menu("运行", "运行选中单元格上方的所有单元格")
    feedback = lesson.cell('check("06-read"').locator(".jp-OutputArea-output")
    assert "尚未作答" in feedback.inner_text()
    page.screenshot(path=tmp_path / "homework.png")


def test_the_lessons_name_the_menus_as_they_appear(open_lesson, page):
    open_lesson(None)
    page.get_by_role("link", name="04 · ROC").click()
    page.locator("#jp-main-statusbar").get_by_text("| 空闲").wait_for()
    page.locator(".jp-Notebook:visible .jp-CodeCell .cm-content").nth(1).click()
    pages = [*NOTEBOOKS.glob("zh/*.ipynb"), *ROOT.glob("docs/zh/*.md")]
    text = "".join(path.read_text(encoding="utf-8") for path in pages)
    named = set(re.findall(r"[“*](\w+) › ([^”*]+)", text))
    assert len(named) > 3
    for menu, entries in sorted(named):
        page.get_by_role("menuitem", name=menu, exact=True).click()
        for entry in entries.split(" › "):
            page.locator(".lm-Menu").get_by_text(entry, exact=True).first.hover()
        page.locator("#jp-main-statusbar").click()
        page.locator(".lm-Menu").wait_for(state="detached")


def test_a_new_notebook_answers_in_chinese(open_lesson, page):
    lesson = open_lesson(None)
    lesson.menu("文件", "新建")
    page.locator(".lm-Menu").get_by_text("笔记本", exact=True).click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    page.locator("#jp-main-statusbar").get_by_text("| 空闲").wait_for()
    code = 'from helpers import check; check("03-mcc", ...)'
    lesson.type_and_run(page.locator(".jp-CodeCell"), code)
    assert "尚未作答" in page.locator(".jp-OutputArea-output").inner_text()
