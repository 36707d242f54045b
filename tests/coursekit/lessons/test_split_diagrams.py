"""The split diagrams show what the splitters did. Squares are read back by colour."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from sklearn.model_selection import KFold, LeaveOneGroupOut, LeaveOneOut, ShuffleSplit

from helpers import (
    COLORS,
    OutOfBagBootstrap,
    plot_nested_cv,
    plot_splits,
    plot_three_sets,
)

Y = [0, 0, 0, 1, 1, 0]
SYMBOLS = {"train": "-", "tune": "u", "test": "T", "benign": "b", "malignant": "m"}


def picture(ax):
    """The diagram as text, top line first. A space is an empty square."""
    symbols = {COLORS[role].lower(): symbol for role, symbol in SYMBOLS.items()}
    (mesh,) = ax.collections
    assert ax.yaxis_inverted()
    return [
        "".join(symbols[to_hex(color)] if color[3] else " " for color in line)
        for line in mesh.to_rgba(mesh.get_array())
    ]


def writing(ax):
    return {text.get_position(): text.get_text() for text in ax.texts}


def test_k_fold_tests_each_block_in_turn():
    ax = plot_splits(KFold(3), Y)
    assert picture(ax) == ["bbbmmb", "TT----", "--TT--", "----TT"]
    assert writing(ax) == {}
    key = [text.get_text() for text in ax.get_legend().get_texts()]
    assert key == ["training", "test", "benign", "malignant"]


def test_a_random_splitter_is_drawn_as_it_splits():
    cv = ShuffleSplit(4, test_size=2, random_state=0)
    for line, (_, test) in zip(
        picture(plot_splits(cv, Y))[1:], cv.split(Y), strict=True
    ):
        assert {row for row, symbol in enumerate(line) if symbol == "T"} == set(test)


def test_repeats_are_counted_and_unused_rows_stay_empty():
    ax = plot_splits([([0, 3, 0, 3, 3, 4], [1, 2])], Y)
    assert picture(ax) == ["bbbmmb", "-TT-- "]
    assert writing(ax) == {(0, 1): "×2", (3, 1): "×3"}


def test_bootstrap_copies_add_up_to_the_sample_size():
    ax = plot_splits(OutOfBagBootstrap(5, random_state=0), Y)
    for number, line in enumerate(picture(ax)[1:], start=1):
        extra = [int(t[1:]) - 1 for (_, at), t in writing(ax).items() if at == number]
        assert line.count("-") + sum(extra) == len(Y)


def test_groups_reach_the_splitter_and_the_top_line():
    ax = plot_splits(LeaveOneGroupOut(), Y, groups=list("ABABCC"))
    assert picture(ax)[1:] == ["T-T---", "-T-T--", "----TT"]
    assert writing(ax) == {(row, 0): name for row, name in enumerate("ABABCC")}


def test_words_as_labels_and_masks_as_splits():
    split = ([True, True, False], [False, False, True])
    ax = plot_splits([split], ["ill", "well", "ill"], pos_label="ill")
    assert picture(ax) == ["mbm", "--T"]


def test_inner_folds_never_touch_the_outer_test_rows():
    assert picture(plot_nested_cv(KFold(3), KFold(2), Y)) == [
        "bbbmmb",
        *["  uu--", "  --uu", "TT----"],
        *["uu  --", "--  uu", "--TT--"],
        *["uu--  ", "--uu  ", "----TT"],
    ]


def test_three_sets_are_as_wide_as_their_sizes():
    ax = plot_three_sets([9, 0, 4, 2, 7], [1, 3, 8], [5, 6])
    bars = [(b.get_x(), b.get_width(), to_hex(b.get_facecolor())) for b in ax.patches]
    train, tune, test = (COLORS[role].lower() for role in ("train", "tune", "test"))
    assert bars[:3] == [(0, 5, train), (5, 3, tune), (8, 2, "#ffffff")]
    assert bars[3:] == [(0, 8, train), (8, 2, test)]


@pytest.mark.parametrize(
    ("plot", "arguments"),
    [
        (plot_splits, (KFold(2), Y)),
        (plot_nested_cv, (KFold(2), KFold(2), Y)),
        (plot_three_sets, ([0], [1], [2])),
    ],
)
def test_draws_on_the_given_axes(plot, arguments):
    figure, ax = plt.subplots()
    assert plot(*arguments, ax=ax) is ax
    assert plt.get_fignums() == [figure.number]
    assert ax.get_xlabel()


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plot_splits(5, Y), "Pass a splitter"),
        (lambda: plot_splits(KFold, Y), "Pass a splitter"),
        (lambda: plot_splits([], Y), "no splits"),
        (lambda: plot_splits(LeaveOneOut(), np.arange(40) % 2), "too many splits"),
        (lambda: plot_nested_cv(KFold(6), KFold(5), Y), "too many splits"),
        (lambda: plot_splits([([0], [6])], Y), "from 0 to 5"),
        (lambda: plot_splits([0, 1], Y), "as a pair"),
        (lambda: plot_splits([([0, 1], [1, 2])], Y), "Row 1 is in two sets"),
        (lambda: plot_splits(KFold(2), Y, groups=[1, 2]), "groups has 2"),
        (lambda: plot_splits(KFold(2), ["a", "b"]), "which label"),
        (lambda: plot_three_sets([0, 1], [2], [0]), "Row 0 is in two sets"),
        (lambda: plot_three_sets([0, 1], [], [2]), "tune is empty"),
    ],
)
def test_bad_input_is_named_before_a_figure_opens(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
    assert plt.get_fignums() == []
