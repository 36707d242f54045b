"""The page, the notebook view and the figures."""

import base64
import re
from dataclasses import replace
from html import unescape
from unittest import mock

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.metrics import roc_curve

from coursekit.report import figures, fonts
from coursekit.report.panels import thinned
from helpers import Report, data_path, evaluate
from helpers.ranking import Tally
from tests.fonts import install_font

Y = np.array([0, 0, 0, 1, 0, 1, 1, 1])
RISK = np.arange(1, 9) / 10


def findings_of(*args, **options):
    return evaluate(*args, n_resamples=20, **options)._findings


def plots_of(findings):
    return figures.plan_figures(findings, fonts.choose_figure_names(findings))


def drawn(findings, name):
    ax, plot = Figure().subplots(), plots_of(findings)[name]
    plot.panel(ax, plot.curves)
    return ax


def roc_files(findings):
    names = fonts.choose_figure_names(findings)
    return figures.render(plots_of(findings)["roc"], names)


def page_of(findings):
    """With its figures, but without the slow PNG and PDF files."""
    saved = figures._saved

    def only_svg(figure, **options):
        return saved(figure, **options) if options["format"] == "svg" else b""

    with mock.patch.object(figures, "_saved", only_svg):
        return Report(findings)._files()["report.html"].decode()


def texts_in_figures(html):
    """matplotlib draws SVG text as shapes, each after a comment with its wording."""
    for data in re.findall(r"base64,([^\"]+)", html):
        svg = base64.b64decode(data).decode()
        yield from map(unescape, re.findall(r"<!-- (.*?) -->", svg))


@pytest.fixture(scope="module")
def chinese():
    labels = np.where(Y, "恶性", "良性")
    return findings_of(labels, {"甲": 10 * RISK, "b": 9 - Y}, pos_label="恶性")


def test_the_page_is_whole_offline_and_keeps_names_as_text():
    name, label = "<b>$x$</b>", '"><script>$\\bad$'
    report = evaluate(
        np.where(Y, label, "_no"), {name: RISK, "_b": -RISK}, pos_label=label
    )
    html, fragment = page_of(report._findings), report._repr_html_()
    for text in html, fragment:
        assert name not in text and "<script" not in text
        assert name in unescape(text) and label in unescape(text)
        assert "<code>lower_is_positive=</code>['_b']" in unescape(text)
    assert "mathjax_ignore" in fragment
    assert all(
        url.startswith(("data:", "#"))
        for url in re.findall(r'(?:src|href)="(.*?)"', html)
    )
    assert html.count("<img") == html.count(' alt="') == 8
    legends = [text.strip() for text in texts_in_figures(html)]
    assert any(text.startswith("<b>$x$</b>: AUC") for text in legends)
    assert any(text.startswith("_b: AUC") for text in legends)


# matplotlib warns of every missing glyph, and this suite makes warnings errors.
@pytest.mark.parametrize("truetype", [True, False])
def test_chinese_is_drawn_in_a_font_that_has_it(
    chinese, monkeypatch, tmp_path, truetype
):
    install_font(monkeypatch, tmp_path, "恶良性甲", truetype)
    assert fonts.choose_figure_names(chinese).classes == (
        "Negative (良性)",
        "Positive (恶性)",
    )
    assert drawn(chinese, "roc").lines[1].get_label().startswith("甲: AUC")
    pdf = roc_files(chinese)["pdf"]
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    assert (b"MadeUp" in pdf) is truetype  # any other kind is drawn as shapes


def test_without_a_font_figures_use_stand_ins_and_the_page_explains(
    chinese, monkeypatch, tmp_path
):
    install_font(monkeypatch, tmp_path, "良性", truetype=True)  # lacks 恶 and 甲
    html = page_of(chinese)
    assert "<strong>Model 1</strong> is “甲”" in html
    assert "<strong>Positive</strong> is “恶性”" in html
    texts = "\n".join(texts_in_figures(html))
    assert "Model 1: AUC" in texts and not re.search("[恶甲]", texts)
    assert "b: AUC" in texts and "Negative (良性)" in texts


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["a" * 90 + "b" * 90, "short"], ["a" * 15 + "…" + "b" * 15, "short"]),
        (["x" * 90, "x" * 91, "short"], ["Model 1", "Model 2", "short"]),
        (["two\nlines", "Model 1"], ["Model 1*", "Model 1"]),
        (["short", ""], ["short", "Model 2"]),
    ],
)
def test_only_a_name_that_would_spoil_a_legend_gets_a_stand_in(names, shown):
    chosen = fonts.choose_figure_names(findings_of(Y, dict.fromkeys(names, RISK)))
    assert chosen.models == dict(zip(names, shown, strict=True))


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("marker", ["ndka", "huge", "float32"])
def test_the_histogram_agrees_with_the_matrix(marker, lower):
    asah = pd.read_csv(data_path("aSAH.csv"))
    poor = asah["outcome"] == "Poor"
    scores, threshold = {
        "ndka": (asah["ndka"], None),
        "huge": (np.minimum(asah["ndka"] ** 2.5, 800_000), 551),
        "float32": (asah["s100b"].astype("float32"), 0.7),
    }[marker]
    findings = findings_of(poor, scores, threshold=threshold, lower_is_positive=lower)
    ax = drawn(findings, "scores")
    line = ax.lines[-1].get_xdata()[0]
    beyond = [
        sum(abs(bar.get_height()) for bar in bars if bar.get_center()[0] > line)
        for bars in ax.containers
    ]
    counts = findings.models[0].counts
    assert beyond == [counts.tp, counts.fp]


def test_the_curves_of_subsets_are_overlaid_with_their_intervals():
    y, by = np.r_[Y, Y, 0, 0], ["train"] * 8 + ["test"] * 8 + ["healthy"] * 2
    scores = np.r_[RISK, RISK[::-1], 0.1, 0.2]
    findings = findings_of(y, {"a": scores, "b": 10 * scores}, by=by)
    assert set(plots_of(findings)) == {
        *("forest", "roc", "precision_recall", "calibration", "decision_curve"),
        *("roc_model_2", "precision_recall_model_2", "roc_subset_1", "roc_subset_2"),
    }
    _, train, test = (t.get_text() for t in drawn(findings, "roc").get_legend().texts)
    assert train.startswith("train (optimistic):\nAUC 0.938 (95% CI ")
    assert test.startswith("test:\nAUC 0.062 (95% CI ")
    text = re.sub(r'src="[^"]*"|<meta.*', "", page_of(findings))
    assert not re.search(r"\b(nan|None|inf)\b", text)
    assert text.index("forest.png") < text.index("<table")


def test_the_forest_plot_draws_each_auc_and_interval_in_its_subsets_row():
    y, by = np.r_[Y, Y[::-1]], ["north"] * 8 + ["south"] * 8
    findings = findings_of(y, {"a": np.r_[RISK, RISK], "b": np.r_[Y, -RISK]}, by=by)
    ax = drawn(findings, "forest")
    rows = dict(zip(ax.get_yticks(), ax.get_yticklabels(), strict=True))
    assert [text.get_text() for text in ax.get_legend().texts] == ["a", "b"]
    expected = [15 / 16, 1 / 16], [1, 15 / 16]
    for place, aucs in enumerate(expected):
        x, heights = ax.lines[place].get_data()
        nearest = [min(rows, key=lambda at: abs(at - height)) for height in heights]
        assert list(x) == aucs
        assert [rows[at].get_text() for at in nearest] == ["north", "south"]
        limits = [line[:, 0].tolist() for line in ax.collections[place].get_segments()]
        found = [part.models[place].intervals["auc"] for part in findings.parts]
        assert limits == [[auc.low, auc.high] for auc in found]


@pytest.mark.parametrize(("n", "apart"), [(5, True), (6, False)])
def test_only_a_few_models_or_subsets_get_figures_of_their_own(n, apart):
    models = plots_of(findings_of(Y, {f"m{k}": RISK for k in range(n)}))
    assert (f"roc_model_{n}" in models) is apart and len(models["roc"].curves) == n
    scores, by = dict.fromkeys("ab", np.tile(RISK, n)), np.repeat(range(n), len(Y))
    subsets = plots_of(findings_of(np.tile(Y, n), scores, by=by))
    assert (f"roc_subset_{n}" in subsets) is apart and "roc_model_2" in subsets


@pytest.mark.parametrize("name", ["roc", "calibration", "precision_recall"])
def test_no_line_can_cross_a_legend(name):
    ax = drawn(findings_of(np.tile(Y, 20), np.tile(RISK, 20)), name)
    ax.figure.draw_without_rendering()
    assert not ax.get_legend().get_window_extent().overlaps(ax.get_window_extent())


@pytest.mark.parametrize(
    ("y", "scores", "lower"),
    [
        ([0, 1], [0.5, 0.5], False),
        ([0, 1], [-np.inf, np.inf], False),
        ([0, 0, 1, 1], [0.0, 0.3, 1.0, 0.0], False),
        ([0, 0, 1, 1], np.nan_to_num([np.inf, 1, 2, -np.inf]), True),
    ],
)
def test_degenerate_scores_still_give_a_page(y, scores, lower):
    html = page_of(findings_of(y, scores, lower_is_positive=lower))
    assert not re.search(
        r"\b(nan|None|inf)\b", re.sub(r'src="[^"]*"|<meta.*', "", html)
    )


def test_the_roc_figure_shows_the_curve_its_band_and_the_threshold():
    ax = drawn(findings_of(Y, -RISK, threshold=-0.5, lower_is_positive=True), "roc")
    _, curve, point = ax.lines
    fpr, tpr, _ = roc_curve(Y, RISK, drop_intermediate=False)
    assert np.array_equal(curve.get_xydata(), np.c_[fpr, tpr])
    assert point.get_xydata().tolist() == [[0.25, 0.75]]
    assert ax.collections[0].get_label() == "Pointwise 95% band"


def test_a_falling_score_on_the_threshold_is_drawn_among_the_positives():
    findings = findings_of(
        [1, 1, 0, 0], [1, 2, 3, 4], threshold=2, lower_is_positive=True
    )
    ax = drawn(findings, "scores")
    line = ax.lines[-1].get_xdata()[0]
    assert ax.xaxis.get_major_formatter()(line) == "2"
    bars = [bar.get_center()[0] for bar in ax.containers[0] if bar.get_height()]
    on_screen = ax.transData.transform([(x, 0) for x in [line, *bars]])[:, 0]
    assert np.all(on_screen[1:] < on_screen[0])


def test_a_rare_class_gets_half_of_the_histogram():
    ax = drawn(findings_of([1] + [0] * 99, [1] + [0] * 99), "scores")
    top, middle, bottom = ax.transData.transform([(0, 1), (0, 0), (0, -99)])[:, 1]
    assert top - middle == pytest.approx(middle - bottom)
    assert "each class" in ax.get_ylabel()


def test_thirty_curves_can_be_told_apart():
    plot, ax = plots_of(findings_of(Y, RISK))["roc"], Figure().subplots()
    plot.panel(ax, [replace(plot.curves[0], place=k, label="m") for k in range(30)])
    curves = [line for line in ax.lines if "AUC" in line.get_label()]
    looks = {(line.get_color(), str(line._unscaled_dash_pattern)) for line in curves}
    assert len(looks) == 30


def test_thinning_keeps_only_true_points_and_the_area():
    rng = np.random.default_rng(0)
    y = rng.random(50_000) < 0.02
    scores = np.maximum(rng.normal(y), -1)  # with one long run of ties
    full = Tally.of(y, scores)
    thin = thinned(full)
    assert len(thin.scores) <= 4002
    assert set(zip(*thin.roc(), strict=True)) <= set(zip(*full.roc(), strict=True))
    assert thin.auc == pytest.approx(full.auc, abs=1e-5)


def test_the_users_matplotlib_neither_changes_nor_matters():
    findings = findings_of(Y, RISK)
    expected = roc_files(findings)
    mpl.rcParams.update({"font.size": 30, "pdf.fonttype": 3, "text.usetex": True})
    before = dict(mpl.rcParams)
    assert roc_files(findings) == expected
    assert dict(mpl.rcParams) == before and plt.get_fignums() == []


def test_a_notebook_gets_stable_text_and_separate_figures(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda x, **_: shown.append(x))
    evaluate(Y, RISK)._ipython_display_()
    text, *pictures = shown
    assert "The AUC is 0.938" in text["text/html"] and "base64" not in text["text/html"]
    assert [picture.format for picture in pictures] == ["png", "png"]
    assert all(picture.alt for picture in pictures)
