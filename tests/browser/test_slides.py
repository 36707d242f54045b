"""Presenting, with real keys. --slide-pictures leaves them in the temporary folder."""

import re
import shutil

import nbformat
import pytest

from tests.notebooks.kinds import PRESENTED
from tests.paths import NOTEBOOKS

# Waits for the cell to become the active one, and then describes its slide.
SLIDE = """index => {
    const all = [...document.querySelectorAll(".jp-Notebook .jp-Cell")];
    if (!all[index].matches(".jp-mod-active.jp-deck-mod-visible")) return null;
    const cells = all.filter(c => c.matches(".jp-deck-mod-visible") && c.offsetHeight);
    const boxes = cells.map(cell => cell.getBoundingClientRect());
    const scrollers = cells.flatMap(cell => [...cell.querySelectorAll(
        ".cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown")]);
    return {
        shown: cells.length,
        above: Math.max(0, -boxes[0].top),
        below: Math.max(0, boxes.at(-1).bottom - innerHeight),
        beside: Math.max(0, ...scrollers.map(e => e.scrollWidth - e.clientWidth)),
    };
}"""


def slide_at(page, index):
    return page.wait_for_function(SLIDE, arg=index).json_value()


def slide_types(path):
    cells = nbformat.read(path, as_version=4).cells
    return [cell.metadata.slideshow.slide_type for cell in cells]


def present(open_lesson, lab, path, run):
    """The lesson as it is stored, since a student's copy comes without outputs."""
    name = f"{path.parent.name}_{path.name}"
    shutil.copy(path, lab.folder / name)
    lesson = open_lesson(name)
    if run:
        lesson.run_all()
    lesson.page.locator(".jp-Notebook h1").first.click()
    lesson.present()
    return lesson


@pytest.mark.parametrize(
    "path", PRESENTED, ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_every_slide_is_legible_and_fits(
    open_lesson, lab, page, path, tmp_path, request
):
    kinds = slide_types(path)
    starts = [index for index, kind in enumerate(kinds) if kind == "slide"]
    # A control has its real size only once it runs.
    has_controls = re.search(rb"_(explorer|calculator)\(", path.read_bytes())
    present(open_lesson, lab, path, run=has_controls)
    text = page.locator(".jp-deck-mod-visible p").first
    assert text.evaluate("p => parseFloat(getComputedStyle(p).fontSize)") >= 20
    overflowing = {}
    for start, end in zip(starts, [*starts[1:], len(kinds)], strict=True):
        slide = slide_at(page, start)
        assert slide.pop("shown") == end - start - kinds[start:end].count("skip"), start
        if request.config.getoption("--slide-pictures"):
            page.screenshot(path=tmp_path / f"{start:03}.png", animations="disabled")
        if max(slide.values()) > 1:
            overflowing[start] = slide
        page.keyboard.press("ArrowRight")
    assert overflowing == {}


def test_every_key_visits_every_slide_both_ways(open_lesson, lab, page):
    path = NOTEBOOKS / "04_roc.ipynb"
    kinds = slide_types(path)
    slides = [index for index, kind in enumerate(kinds) if kind == "slide"]
    cells = [index for index, kind in enumerate(kinds) if kind != "skip"]
    present(open_lesson, lab, path, run=False)
    for forward, back, stops in [
        ("ArrowRight", "ArrowLeft", slides),
        ("PageDown", "PageUp", slides),
        ("ArrowDown", "ArrowUp", cells),
    ]:
        for key, route in [(forward, stops[1:]), (back, stops[-2::-1])]:
            for index in route:
                page.keyboard.press(key)
                assert slide_at(page, index)["shown"]
    assert page.locator(".jp-collapseHeadingButton.jp-mod-collapsed").count() == 0


def test_the_slider_works_on_a_slide_and_a_clicker_leaves_it(open_lesson, page):
    lesson = open_lesson("04_roc.ipynb")
    lesson.run_all()
    cell = lesson.cell("threshold_explorer(")
    cell.locator(".cm-content").click()
    lesson.present()
    readout = cell.get_by_role("status")
    assert re.search("TP 103, FP 10, FN 23, TN 214", readout.inner_text())
    cell.locator(".noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(0, cell.locator(".noUi-handle").bounding_box()["y"], steps=5)
    page.mouse.up()
    readout.filter(has_text="TP 126, FP 224, FN 0, TN 0").wait_for()
    page.keyboard.press("PageDown")
    readout.wait_for(state="hidden")


def test_a_figures_code_is_folded_until_it_is_clicked(open_lesson, lab, page):
    lesson = present(open_lesson, lab, NOTEBOOKS / "04_roc.ipynb", run=False)
    kinds = slide_types(NOTEBOOKS / "04_roc.ipynb")
    cells = nbformat.read(NOTEBOOKS / "04_roc.ipynb", as_version=4).cells
    figure = [cell.id for cell in cells].index("04-008")
    for index in range(figure):
        if kinds[index] == "slide":
            slide_at(page, index)
            page.keyboard.press("ArrowRight")
    slide_at(page, figure)
    editor = lesson.page.locator(".jp-CodeCell.jp-mod-active .jp-InputArea-editor")
    assert editor.bounding_box()["height"] < 50
    editor.click()
    assert editor.bounding_box()["height"] > 100


def test_a_browser_closed_on_a_slide_opens_with_its_menus(open_lesson, lab, page):
    lesson = open_lesson("02_confusion_matrix.ipynb")
    with page.expect_response(lambda r: r.request.method == "PUT" and "deck" in r.url):
        lesson.present()
    with page.expect_response(lambda r: r.request.method == "PUT" and "deck" in r.url):
        page.reload()
    page.get_by_role("menuitem", name="Run", exact=True).wait_for()
    assert page.evaluate("document.body.dataset.jpDeckMode") != "presenting"
