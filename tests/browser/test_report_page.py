"""The report's page, on a screen and in print."""

import numpy as np
import pytest

from helpers import evaluate

HOSPITALS = ["North", "South", "East", "West"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Three models in four hospitals, all simulated."""
    rng = np.random.default_rng(0)
    y = rng.random(600) < 0.4
    scores = {name: rng.normal(y) for name in ("clinical", "imaging", "combined")}
    report = evaluate(y, scores, by=np.repeat(HOSPITALS, 150), threshold=0.5)
    return report.save(tmp_path_factory.mktemp("report")).as_uri()


def test_the_first_screen_has_the_findings_and_a_picture(page, address):
    page.goto(address)
    assert page.locator("img").first.bounding_box()["y"] < 300
    assert not page.locator("table:visible").count()
    page.get_by_text("Subset = South", exact=True).first.click()
    assert "South" in page.locator("table:visible caption").inner_text()
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_print_unfolds_each_table_under_its_own_hospital(page, address):
    page.goto(address)
    page.emulate_media(media="print")
    tables = page.locator("table.measures").all()
    for hospital, table in zip(HOSPITALS, tables, strict=True):
        assert table.evaluate("table => table.checkVisibility()")
        assert table.evaluate("table => getComputedStyle(table).breakInside") == "avoid"
        assert hospital in table.locator("caption").text_content()
