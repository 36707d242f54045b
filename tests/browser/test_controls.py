"""Typing into the live controls, key by key."""

import nbformat
import pytest

CELLS = {
    "prevalence": "import helpers\nhelpers.prevalence_explorer(0.9, 0.8)",
    "counts": "helpers.counts_calculator(tp=100, fn=50)",
    "threshold": "helpers.threshold_explorer([0, 1, 0, 1], [0.3, 0.4, 0.6, 0.8])",
}


@pytest.fixture
def lesson(lab, open_lesson):
    notebook = nbformat.v4.new_notebook(
        cells=[
            nbformat.v4.new_markdown_cell("# Controls"),
            *map(nbformat.v4.new_code_cell, CELLS.values()),
        ],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    nbformat.write(notebook, lab.folder / "controls.ipynb")
    lesson = open_lesson("controls.ipynb")
    lesson.run_all()
    return lesson


def type_into(cell, text):
    box = cell.locator(".widget-text input").first
    box.click()
    box.press("ControlOrMeta+a")
    box.press_sequentially(text)
    box.press("Enter")


def test_typed_numbers_are_read_as_meant_or_explained(lesson, page, tmp_path):
    cell = lesson.cell("prevalence_explorer")
    type_into(cell, "1%")
    # Of 1,000 people 10 are ill: 9 TP and 198 FP.
    cell.get_by_text("At prevalence 1%: PPV 0.043").wait_for()
    type_into(cell, "0.04%")  # between two steps of the slider
    cell.get_by_text("At prevalence 0.04%: PPV 0.002").wait_for()
    type_into(cell, "5")
    cell.get_by_text("must be a number from 0 to 1, not “5”").wait_for()
    assert "prevalence 0.04%" in cell.get_by_role("status").inner_text()
    page.screenshot(path=tmp_path / "prevalence.png")

    cell = lesson.cell("counts_calculator")
    sensitivity = cell.get_by_role("row").filter(has_text="Sensitivity")
    type_into(cell, "2.7")
    cell.get_by_text("TP must be a whole number").wait_for()
    assert "0.667" in sensitivity.inner_text()
    page.screenshot(path=tmp_path / "counts.png")
    type_into(cell, "150")
    sensitivity.filter(has_text="0.750").wait_for()
    cell.get_by_role("alert").wait_for(state="detached")


def test_a_threshold_beyond_the_scores_can_be_typed(lesson):
    cell = lesson.cell("threshold_explorer")
    box = cell.locator(".widget-text input")
    for text, counts in [("0", "TP 2, FP 2, FN 0"), ("1", "TP 0, FP 0, FN 2")]:
        type_into(cell, text)
        cell.get_by_text(counts).wait_for()
        assert box.input_value() == text
    type_into(cell, "half")
    cell.get_by_text("not “half”. The results are still those for 1.").wait_for()
    cell.locator(".noUi-handle").press("ArrowLeft")
    cell.get_by_text("TP 1, FP 0, FN 1").wait_for()
