"""The built site, opened from disk with every outside request blocked."""

import re
import shutil
import subprocess
import sys
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.stats import binom, binomtest
from sklearn.metrics import confusion_matrix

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
PHONE = {"width": 390, "height": 800}
BIOPSIES = pd.read_csv(helpers.data_path("BreastCancer_predict.txt"), sep="\t")
# For each table: is it cut off, and does a sign stand right above its scrolling box?
CUT_AND_SIGNED = """tables => tables.map(table => {
    let box = table;
    while (box && getComputedStyle(box).overflowX == "visible") box = box.parentElement;
    const sign = box.previousElementSibling;
    return [
        table.getBoundingClientRect().right > box.getBoundingClientRect().right + 1,
        Boolean(sign?.matches(".scroll-sign") && sign.offsetHeight),
    ];
})"""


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
    offline.set_viewport_size(PHONE)
    every_table = []
    for path in pages:
        offline.goto(path.as_uri())
        offline.evaluate("document.fonts.ready.then(() => {})")
        tables = offline.locator("article table").evaluate_all(CUT_AND_SIGNED)
        assert [True, False] not in tables, path
        every_table += tables
        outputs = offline.locator(".cell_output").all_inner_texts()
        assert not re.search("Live controls|交互控件：", "".join(outputs)), path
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
    assert [True, True] in every_table and [False, False] in every_table
    assert "<!--" not in (site / edition / "_static" / "search_index.js").read_text()


@pytest.mark.chinese
def test_the_switch_leads_to_the_same_lesson_and_back(offline, site):
    offline.goto((site / "notebooks" / "04_roc.html").as_uri())
    offline.get_by_role("link", name="中文").click()
    assert "ROC 曲线" in offline.locator("article h1").inner_text()
    offline.get_by_role("link", name="English").click()
    assert "The ROC curve" in offline.locator("article h1").inner_text()


def test_a_tap_enlarges_a_figure(offline, site):
    offline.set_viewport_size(PHONE)
    offline.goto((site / "notebooks" / "04_roc.html").as_uri())
    figure = offline.locator("article img").first
    figure.click()
    enlarged = offline.locator("dialog.enlarged img")
    assert enlarged.bounding_box()["width"] > figure.bounding_box()["width"]
    offline.keyboard.press("Escape")
    enlarged.wait_for(state="detached")


def open_control(page, site, lesson, edition="."):
    page.goto((site / edition / "notebooks" / edition / f"{lesson}.html").as_uri())
    return page.locator(".explorer")


def press_until(slider, value):
    """Go to the slider's start, and then right until it shows this value."""
    slider.press("Home")
    for _ in range(int(slider.get_attribute("max"))):
        if slider.get_attribute("aria-valuetext") == str(value):
            break
        slider.press("ArrowRight")
    assert slider.get_attribute("aria-valuetext") == str(value)


def assert_true_counts(control):
    threshold = float(control.locator("label b").inner_text())
    calls = BIOPSIES.prediction_probability >= threshold
    tn, fp, fn, tp = confusion_matrix(BIOPSIES.y_true == "malignant", calls).ravel()
    status = control.get_by_role("status").inner_text()
    assert status.startswith(f"TP {tp}, FP {fp}, FN {fn}, TN {tn}")
    drawn = " ".join(control.locator(".moving text").all_text_contents())
    assert drawn == f"TP {tp} FP {fp} FN {fn} TN {tn}"
    return threshold


@EDITIONS
@pytest.mark.parametrize("lesson", ["lecture", "02_confusion_matrix", "04_roc"])
def test_keys_move_the_threshold(offline, site, edition, lesson):
    control = open_control(offline, site, lesson, edition).first
    assert assert_true_counts(control) == 0.5
    before = control.locator(".panels").screenshot()
    control.get_by_role("slider").focus()
    for key, threshold in [("ArrowLeft", 0.49), ("Home", 0), ("ArrowRight", 0.01)]:
        offline.keyboard.press(key)
        assert assert_true_counts(control) == threshold
    assert control.locator(".panels").screenshot() != before
    offline.keyboard.press("End")
    assert assert_true_counts(control) > BIOPSIES.prediction_probability.max()


def test_every_threshold_has_its_true_counts_and_point(offline, site):
    control = open_control(offline, site, "04_roc")
    slider, rates, dots = control.get_by_role("slider"), [], []
    slider.press("Home")
    for _ in range(int(slider.get_attribute("max")) + 1):
        calls = BIOPSIES.prediction_probability >= assert_true_counts(control)
        rates.append(calls.groupby(BIOPSIES.y_true).mean()[["benign", "malignant"]])
        dot = control.locator("circle")
        dots.append(dot.evaluate("e => [e.cx.baseVal.value, e.cy.baseVal.value]"))
        offline.keyboard.press("ArrowRight")
    dots = np.array(dots)
    along_the_axes = (dots - dots[-1]) / (dots[0] - dots[-1])
    np.testing.assert_allclose(along_the_axes, rates, atol=0.002)


def test_a_mouse_and_a_finger_move_the_threshold(browser, offline, site):
    control = open_control(offline, site, "lecture").first
    control.get_by_role("slider").hover()
    box = control.get_by_role("slider").bounding_box()
    offline.mouse.down()
    offline.mouse.move(box["x"] + box["width"] / 4, box["y"], steps=3)
    assert 0.15 < assert_true_counts(control) < 0.35  # before the button is let go

    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as phone:
        control = open_control(phone.new_page(), site, "lecture").first
        slider = control.get_by_role("slider")
        slider.tap(position={"x": slider.bounding_box()["width"] * 0.8, "y": 15})
        assert 0.7 < assert_true_counts(control) < 0.9


@EDITIONS
def test_predictive_values_follow_bayes(offline, site, edition):
    control = open_control(offline, site, "03_scores", edition)
    # Of 1,000 people 10 are ill: 9 TP, 1 FN, 198 FP and 792 TN. Then half are ill.
    for values, ppv, npv in [
        ((0.01, 0.9, 0.8), 9 / 207, 792 / 793),
        ((0.5, 0.6, 0.99), 300 / 305, 495 / 695),
    ]:
        for slider, value in zip(
            control.get_by_role("slider").all(), values, strict=True
        ):
            press_until(slider, value)
        shown = re.findall(r"\d\.\d{3}", control.get_by_role("status").inner_text())
        assert shown == [f"{ppv:.3f}", f"{npv:.3f}"]


def test_the_controls_of_the_intervals_move_too(offline, site):
    calculator, coverage = open_control(offline, site, "05_confidence_intervals").all()
    press_until(calculator.get_by_role("slider", name="TP"), 400)
    low, high = binomtest(400, 450).proportion_ci(method="wilson")
    row = calculator.get_by_role("row").filter(has_text="Sensitivity").inner_text()
    assert re.findall(r"[\d.]+", row) == [f"{x:.3f}" for x in (400 / 450, low, high)]

    press_until(coverage.get_by_role("slider", name="Positives"), 58)
    p = np.arange(59) / 58
    covers = abs(p - 0.95) <= 1.959964 * np.sqrt(p * (1 - p) / 58)
    wald = binom.pmf(np.arange(59), 58, 0.95)[covers].sum()
    assert f"wald {wald:.1%}" in coverage.get_by_role("status").inner_text()


def shades_of(element):
    return np.array(Image.open(BytesIO(element.screenshot())).convert("L"))


def test_the_site_follows_the_system_and_is_legible_in_the_dark(offline, site):
    offline.goto((site / "notebooks" / "05_confidence_intervals.html").as_uri())
    assert np.median(shades_of(offline.locator("article h1"))) > 200
    offline.emulate_media(color_scheme="dark")
    offline.reload()
    assert np.median(shades_of(offline.locator("article h1"))) < 60
    cell = offline.locator(".dataframe td").first
    assert cell.evaluate("e => parseFloat(getComputedStyle(e).paddingLeft)") >= 5
    for part in [
        ".text_html code", ".dataframe td", "math[display=block]", "img",
        ".explorer label b", ".explorer td", ".explorer .panels",
    ]:  # fmt: skip
        assert np.ptp(shades_of(offline.locator(f"article {part}").first)) > 120, part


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


@EDITIONS
def test_search_overlooks_punctuation_and_splits_chinese(offline, site, edition):
    offline.goto((site / edition / "search.html").as_uri())
    for query, wanted in {
        "DeLong's test": "DeLong", "Youden's index": "^04", "auc_ci()": "› auc_ci$",
        "helpers.compare_auc": "› compare_auc$", "ＤｅＬｏｎｇ检验": "DeLong",
        "ROC曲线下面积": "^04", "样本量计算": "^10", "如何计算置信区间": "^05",
        "roc.test()": "Test the difference|要检验差值",
    }.items():  # fmt: skip
        offline.locator(".bd-search-container input").press("ControlOrMeta+a")
        offline.keyboard.type(query)
        with offline.expect_navigation():
            offline.keyboard.press("Enter")
        found = offline.locator("#search-results a").all_inner_texts()
        assert any(re.search(wanted, title) for title in found[:3]), (query, found[:3])
    for query in ["()", "[*\\", "量子色动力学"]:
        offline.goto(f"{(site / edition / 'search.html').as_uri()}?q={query}")
        assert offline.locator("#nothing-found").is_visible(), query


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
