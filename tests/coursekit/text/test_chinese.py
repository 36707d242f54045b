"""What the code shows in Chinese: figures, feedback, commands and the report."""

import re
from html import unescape

import matplotlib.pyplot as plt
import numpy as np
import pytest
from babel.messages.mofile import read_mo
from openpyxl import load_workbook

import helpers
from coursekit.exercises.registry import all_exercises
from coursekit.report import figures, fonts
from coursekit.storage.spreadsheets import text_width
from coursekit.text.chinese import _explain_missing_font
from coursekit.text.language import LOCALE, current_language, in_language
from coursekit.text.punctuation import bracketed, comma_list, running_text
from helpers import evaluate, set_language
from tests.fonts import CJK, drawn_texts, hide_fonts, install_font

pytestmark = pytest.mark.chinese

Y = np.arange(40) % 2
RISK = (np.arange(40) + 12 * Y + 1) / 54
with (LOCALE / "zh" / "LC_MESSAGES" / "messages.mo").open("rb") as stream:
    MESSAGES = [message for message in read_mo(stream) if message.id]
CHARACTERS = "".join({*"".join(CJK.findall(str([m.string for m in MESSAGES])))})


def english_prose(text):
    """Runs of English words, outside code and the list of references."""
    text = re.sub(
        r"(?s:<(style|code)>.*?</\1>)|\[\d+\] [A-Z][a-zA-Z]+ [A-Z].*", "", text
    )
    text = unescape(re.sub(r"<[^>]*>", "\n", text))
    return re.findall(r"(?<![\w-])(?:and|to|of|the|in|is|at|with|for|minus)\b ", text)


def test_only_set_language_chooses_the_language(monkeypatch, tmp_path, capsys):
    install_font(monkeypatch, tmp_path, CHARACTERS)
    for name in "LANG", "LANGUAGE", "LC_ALL":
        monkeypatch.setenv(name, "zh_CN.UTF-8")
    assert current_language() == "en"
    set_language("zh")
    assert capsys.readouterr() == ("", "")
    plt.title("阈值")  # a missing glyph would be an error here
    assert "阈值" in drawn_texts(plt.gcf())
    assert any("灵敏度" in t for t in drawn_texts(helpers.plot_roc(Y, RISK).figure))
    with pytest.raises(ValueError, match="'fr'"):
        set_language("fr")
    assert current_language() == "zh"
    set_language("en")
    assert current_language() == "en"


def test_with_no_font_it_is_said_once_how_to_install_one(monkeypatch, capsys):
    hide_fonts(monkeypatch)
    _explain_missing_font.cache_clear()
    set_language("zh")
    set_language("zh")
    drawn_texts(helpers.plot_roc(Y, RISK).figure)  # with no warning for each glyph
    explorer = helpers.threshold_explorer(Y, RISK)
    assert "<img" in explorer.view.value and "灵敏度" in explorer.view.value
    assert capsys.readouterr().out.count("apt install fonts-noto-cjk") == 1


def test_punctuation_follows_the_language():
    def written():
        return comma_list([1, 2]), bracketed("a", "b")

    assert written() == ("1, 2", "a (b)")
    with in_language("zh"):
        assert written() == ("1、2", "a（b）")
    assert (
        running_text(["一。", "“二。”", "Three.", "Four."]) == "一。“二。”Three. Four."
    )


def test_solutions_have_chinese_comments(capsys):
    set_language("zh")
    for name in all_exercises():
        helpers.solution(name)
    shown = capsys.readouterr().out
    comments = re.findall(r"  # (.*)", shown)
    assert comments and all(map(CJK.search, comments))
    assert "参考答案。" in shown and "。 " not in shown


def test_a_chinese_windows_terminal_can_print_every_message():
    added = {c for m in MESSAGES for c in {*str(m.string)} - {*str(m.id)}}
    assert {c for c in added if not c.encode("cp936", "ignore")} == set()


@pytest.fixture(scope="module")
def report():
    """Made in Chinese, with warnings, subsets and tests."""
    with in_language("zh"):
        return made_report()


def made_report():
    by = np.repeat(["training", "B"], 20)
    scores = {"m1": RISK, "m2": -RISK}
    return evaluate(Y, scores, by=by, prevalence=0.1, n_resamples=20)


def test_a_chinese_report_can_be_had_in_english(report):
    expected = made_report()
    expected = expected.paragraph, expected.methods
    set_language("zh")
    english = report.in_language("en")
    assert (english.paragraph, english.methods) == expected
    assert not CJK.search(" ".join(english.table.columns[1:]))
    assert "灵敏度" in report.paragraph and current_language() == "zh"
    with pytest.raises(ValueError, match="'de'"):
        report.in_language("de")


def test_the_chinese_report_has_no_english_but_its_keys(report, monkeypatch, tmp_path):
    monkeypatch.setattr(figures, "render", lambda *_: {"svg": b""})
    chinese = report.in_language("zh")
    page = chinese.save(tmp_path).read_text(encoding="utf-8")
    book = load_workbook(tmp_path / "results_table.xlsx")
    cells = [str(cell) for sheet in book for row in sheet.values for cell in row]
    assert '<html lang="zh' in page and all(map(CJK.search, book.sheetnames))
    for text in page, chinese.summary(), chinese._repr_html_(), "\n".join(cells):
        assert english_prose(text) == [] and "。 " not in text
    chinese.summary().encode("cp936")

    def without_sentences(metrics):
        metrics["warnings"] = [each["code"] for each in metrics["warnings"]]
        keys = ("data", "models", "warnings", "subset_comparisons")
        return [*metrics], [metrics[key] for key in keys]

    assert without_sentences(chinese.metrics) == without_sentences(report.metrics)


def test_the_summary_lines_up_in_a_terminal():
    text = evaluate(Y, RISK, n_resamples=20).in_language("zh").summary()
    rows = re.findall(r"^(  \S.*?  +)\S", text, re.M)
    assert len(rows) > 5 and len({*map(text_width, rows)}) == 1
    assert len({*map(len, rows)}) > 1


def test_with_no_font_the_report_has_english_figures_and_says_so(monkeypatch, tmp_path):
    def texts():
        names = fonts.choose_figure_names(report._findings)
        plots = figures.plan_figures(report._findings, names)
        with figures._drawn([*plots.values()], names) as figure:
            return drawn_texts(figure)

    hide_fonts(monkeypatch)
    report = evaluate(Y, RISK, n_resamples=20)
    english = texts()
    with in_language("zh"):
        assert texts() == english
        monkeypatch.setattr(figures, "render", lambda *_: {"svg": b""})
        page = report.save(tmp_path).read_text(encoding="utf-8")
    assert page.count("没有中文字体") == 1
