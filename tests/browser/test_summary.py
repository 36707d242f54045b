"""The summary prints on one A4 page, and the PDF that is handed out is up to date."""

import re
import shutil
import subprocess

import pytest

import helpers
from coursekit.workspace.contents import course_files

pytest.importorskip("playwright", reason="needs: python course.py setup --dev")
from tools.print_summary import EDITIONS, printed

pytestmark = pytest.mark.skipif(
    not shutil.which("pdftotext"), reason="needs Poppler's pdftotext and pdfinfo"
)
editions = pytest.mark.parametrize(
    "language", ["en", pytest.param("zh", marks=pytest.mark.chinese)]
)


def poppler(*command, pdf):
    return subprocess.check_output(command, input=pdf).decode("utf-8")


def is_one_a4_page(pdf):
    facts = poppler("pdfinfo", "-", pdf=pdf)
    return bool(re.search(r"Pages: +1\n", facts)) and "pts (A4)" in facts


def letters(pdf):
    """The text without its line breaks, which depend on the computer's fonts."""
    return "".join(poppler("pdftotext", "-raw", "-", "-", pdf=pdf).split())


@editions
def test_a_student_gets_todays_summary_on_one_a4_page(page, language):
    fresh = printed(page, EDITIONS[language][0].read_text("utf-8"), language)
    handed_out = course_files(language)["summary.pdf"].read_bytes()
    assert is_one_a4_page(fresh) and is_one_a4_page(handed_out)
    assert "proportion_ci" in letters(fresh)
    assert letters(handed_out) == letters(fresh), "Run: python -m tools.print_summary"


def test_a_longer_summary_would_be_noticed(page):
    text = EDITIONS["en"][0].read_text("utf-8") + "\nOne more line.\n" * 10
    assert not is_one_a4_page(printed(page, text, "en"))


def test_the_calls_run_and_use_the_methods_that_it_names():
    text = EDITIONS["en"][0].read_text("utf-8")
    y, score = [0, 1] * 40, [(7 * i % 31 + 10 * (i % 2)) / 40 for i in range(80)]
    names = {name: getattr(helpers, name) for name in re.findall(r"`(\w+)\(", text)}
    names |= {"y": y, "score": score, "y_pred": [int(s >= 0.5) for s in score]}
    names |= {"tp": 30, "fn": 10, "folds": [i // 16 for i in range(80)]}
    calls = re.findall(r"`((\w+)\(.*?\))`", text)
    results = {name: eval(call, names) for call, name in calls}
    assert results["proportion_ci"].method == "wilson"
    assert results["auc_ci"].method == "delong-logit+newcombe"
    assert "method" in results["confusion_ci"]
    for call, _ in calls[-3:]:
        eval(call[:-1] + ", groups=list(range(80)))", names)
