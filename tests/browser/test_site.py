"""The built site, opened from disk with every outside request blocked."""

import shutil
import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

import helpers
from tests.paths import ROOT
from tools.translate import keeps_chinese

EDITIONS = pytest.mark.parametrize("edition", [".", "zh"])
EARLIER_BUILD = [
    "_static/course.css",
    "notebooks/06_homework_solution.html",
    "_images/of_the_solution.png",
    "_downloads/1/patients.csv",
    "en/_static/course.css",
    "en/notebooks/exam_key.html",
]
TEACHERS_OWN = ["CNAME", "own/timetable.html", "data/notes.txt"]


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for name in [*EARLIER_BUILD, *TEACHERS_OWN]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        link = b"" if name in TEACHERS_OWN else b'<link href="../_static/course.css">'
        (folder / name).write_bytes(link)
    subprocess.run(
        [sys.executable, ROOT / "course.py", "site", "--out", folder], check=True
    )
    return folder


@pytest.fixture
def offline(page, site):
    """The page, which must ask for nothing outside the site and miss nothing in it."""
    failed = []
    page.route(
        lambda url: not url.startswith(site.as_uri()), lambda route: route.abort()
    )
    page.on("requestfailed", lambda request: failed.append(request.url))
    yield page
    assert failed == []


def test_a_build_removes_what_the_last_one_published_and_nothing_else(site):
    assert [name for name in EARLIER_BUILD[1:] if (site / name).exists()] == []
    assert all((site / name).exists() for name in TEACHERS_OWN)


@EDITIONS
def test_every_page_is_whole_and_fits_a_phone(offline, site, edition):
    folders = [site / edition / name for name in ("", "docs", "notebooks", "data")]
    pages = [
        *folders[0].glob("*.html"),
        *(page for folder in folders[1:] for page in folder.rglob("*.html")),
    ]
    assert len(pages) > 25
    assert not list(site.rglob("*solution*"))
    offline.set_viewport_size({"width": 390, "height": 800})
    for path in pages:
        offline.goto(path.as_uri())
        assert offline.locator("merror").count() == 0, path
        images = offline.locator("article img")
        shown = images.evaluate_all(
            "all => all.map(i => [i.width, i.naturalWidth, i.alt])"
        )
        for width, natural, alt in shown:
            assert natural and width >= min(natural, 280), path
            assert alt and ".png" not in alt, path
        assert offline.evaluate("document.documentElement.scrollWidth") <= 390, path
        if keeps_chinese():
            other = offline.locator(".language-switch").get_attribute("href")
            assert (path.parent / other).is_file(), path
            assert offline.locator(".language-switch").bounding_box()["y"] >= 0, path
    assert "<!--" not in (site / edition / "_static" / "search_index.js").read_text()


@pytest.mark.chinese
def test_the_switch_leads_to_the_same_lesson_and_back(offline, site):
    offline.goto((site / "notebooks" / "04_roc.html").as_uri())
    offline.get_by_role("link", name="中文").click()
    assert "ROC 曲线" in offline.locator("article h1").inner_text()
    offline.get_by_role("link", name="English").click()
    assert "The ROC curve" in offline.locator("article h1").inner_text()


def test_a_tap_enlarges_a_figure(offline, site):
    offline.set_viewport_size({"width": 390, "height": 800})
    offline.goto((site / "notebooks" / "04_roc.html").as_uri())
    figure = offline.locator("article img").first
    figure.click()
    enlarged = offline.locator("dialog.enlarged img")
    assert enlarged.bounding_box()["width"] > figure.bounding_box()["width"]
    offline.keyboard.press("Escape")
    enlarged.wait_for(state="detached")


def test_tables_and_exercise_boxes_are_legible_in_the_dark(offline, site):
    offline.goto((site / "notebooks" / "05_confidence_intervals.html").as_uri())
    offline.evaluate("document.documentElement.dataset.theme = 'dark'")
    cell = offline.locator(".dataframe td").first
    assert cell.evaluate("e => parseFloat(getComputedStyle(e).paddingLeft)") >= 5
    shades = np.array(
        Image.open(
            BytesIO(offline.locator(".text_html code").first.screenshot())
        ).convert("L")
    )
    assert np.ptp(shades) > 120


@pytest.mark.parametrize("program", ["chromium", "firefox"])
def test_a_root_covers_its_whole_fraction(page, site, tmp_path, program):
    """The root alone is drawn, and must be as tall as the fraction under it."""
    page.goto((site / "notebooks" / "05_confidence_intervals.html").as_uri())
    root = page.locator("math[display=block] msqrt:has(mfrac)").first
    formula = f'<math display="block">{root.evaluate("e => e.outerHTML")}</math>'

    def inked_height(style):
        sample, picture = site / f"{program}.htm", tmp_path / "root.png"
        head = '<meta charset="utf-8"><link rel="stylesheet" href="_static/course.css">'
        sample.write_text(f"{head}<style>{style}</style>{formula}", encoding="utf-8")
        if program == "chromium":
            page.goto(sample.as_uri())
            page.screenshot(path=picture)
        else:
            firefox = shutil.which("firefox") or pytest.skip(
                "needs firefox on the PATH"
            )
            options = [
                "--headless",
                "--offline",
                "--profile",
                tmp_path,
                "--screenshot",
                picture,
            ]
            subprocess.run(
                [firefox, *options, sample.as_uri()], check=True, timeout=300
            )
        return np.ptp(np.nonzero(np.array(Image.open(picture).convert("L")) < 200)[0])

    sign = inked_height("mfrac { color: white }")
    fraction = inked_height("msqrt { color: white } mfrac { color: black }")
    assert sign > fraction > 20


def test_navigation_leads_to_a_lesson_with_formulas(offline, site):
    offline.goto((site / "index.html").as_uri())
    offline.locator(".bd-sidebar-primary").get_by_text("03 · Scores").click()
    assert offline.locator("math mfrac").first.bounding_box()["height"] > 20
    assert "\\frac" not in offline.locator("article").inner_text()


@EDITIONS
def test_search_finds_what_people_type(offline, site, edition):
    for query, lesson in {
        "Wilson": "05", "ROC曲线": "04", "p值": "08", "F1分数": "03", "泄漏": "07",
        "敏感度": "03", "特异性": "03", "校准曲线": "09", "样本量": "10",
    }.items():  # fmt: skip
        offline.goto(f"{(site / edition / 'search.html').as_uri()}?q={query}")
        found = offline.locator("#search-results a").all_inner_texts()
        assert any(title.startswith(lesson) for title in found[:10]), query
    offline.goto(f"{(site / edition / 'search.html').as_uri()}?q=<b>nowhere</b>")
    assert offline.locator("#nothing-found").is_visible()


def test_search_lands_on_the_section_and_shows_an_excerpt(offline, site):
    offline.goto((site / "search.html").as_uri())
    offline.locator(".bd-search-container input").fill("youden")
    offline.keyboard.press("Enter")
    result = offline.locator("#search-results li", has_text="04 ·").first
    assert result.locator("mark").inner_text() == "Youden"
    result.get_by_role("link").click()
    assert "Youden" in offline.locator("section:target").inner_text()


def test_reference_and_glossary(offline, site):
    offline.goto((site / "api.html").as_uri())
    documented = set(offline.locator(".sig-name").all_inner_texts())
    assert set(helpers.__all__) - documented == {"COLORS"}
    assert "estimate, low, high (float)" in offline.locator("article").inner_text()
    offline.goto((site / "glossary.html").as_uri())
    offline.locator("tr", has_text="约登指数").get_by_role("link").click()
    definition = offline.locator("strong", has_text="Youden").first
    definition.wait_for()
    offline.wait_for_function(
        "e => (box => box.top > 0 && box.bottom < "
        "innerHeight)(e.getBoundingClientRect())",
        arg=definition.element_handle(),
    )
