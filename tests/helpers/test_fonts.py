"""Chinese text in figures, with made-up fonts in place of the computer's own."""

import io
import logging

import matplotlib.pyplot as plt
import pytest
import seaborn as sns

from helpers import plot_roc, use_course_style
from helpers.plots import fonts
from tests.fonts import drawn_texts, hide_fonts, install_font, make_font

Y, SCORE = [0, 1, 0, 1], [1, 2, 3, 4]


def pixels(figure):
    figure.savefig(file := io.BytesIO(), format="raw", dpi=40)
    return file.getvalue()


def test_a_label_finds_its_font_whatever_the_style(monkeypatch, tmp_path, caplog):
    install_font(monkeypatch, tmp_path, "模型甲")  # it has no bold, and no minus sign
    sns.set_theme()
    ax = plot_roc(Y, SCORE, label="模型甲")
    ax.set_title("模型 −1", weight="bold")
    with caplog.at_level(logging.WARNING):
        texts = drawn_texts(ax.figure)  # a missing glyph would be an error here
    assert {"模型甲 (AUC 0.750)", "模型 −1"} <= texts
    assert caplog.messages == []


def test_the_course_style_draws_chinese_in_any_figure(monkeypatch, tmp_path):
    install_font(monkeypatch, tmp_path, "甲")
    with pytest.warns(UserWarning, match="missing from font"):
        drawn_texts(plt.title("甲").figure)
    plt.close()
    use_course_style()
    assert "甲" in drawn_texts(plt.title("甲").figure)


def test_an_english_figure_is_left_alone(monkeypatch, tmp_path):
    hide_fonts(monkeypatch)
    plain = pixels(plot_roc(Y, SCORE, label="−β ≥ 1").figure)
    install_font(monkeypatch, tmp_path, "甲−β1")
    assert pixels(plot_roc(Y, SCORE, label="−β ≥ 1").figure) == plain


@pytest.mark.parametrize(
    "families",
    [
        lambda: list(fonts.fonts_for("甲", [])),
        lambda: plot_roc(Y, SCORE).xaxis.label.get_fontfamily()[1:],
    ],
)
def test_a_font_newer_than_matplotlibs_list_is_found(families, monkeypatch, tmp_path):
    hide_fonts(monkeypatch)
    family, path = make_font(tmp_path, "甲")
    (damaged := tmp_path / "damaged.ttf").write_bytes(b"not a font")
    on_disk = {str(path), str(damaged)}
    monkeypatch.setattr(fonts, "FALLBACK_FAMILIES", (family,))
    monkeypatch.setattr(fonts, "_untried_fonts", lambda: on_disk)
    assert families() == [family]
