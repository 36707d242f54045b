"""Cross-validated AUCs: the estimate, the two methods, and what is refused."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.datasets import make_classification
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score

from helpers import auc_ci, compare_auc, compare_cv_auc, cv_auc_ci
from tests.paths import ROOT

X, Y = make_classification(80, 12, class_sep=0.7, flip_y=0, random_state=3)
SPLITS = RepeatedStratifiedKFold(n_splits=5, n_repeats=3, random_state=0)
METHODS = ["auto", "corrected-t"]


@pytest.fixture(scope="module")
def rows():
    parts = []
    for number, (train, test) in enumerate(SPLITS.split(X, Y)):
        part = {"id": test, "repeat": number // 5, "fold": number % 5, "y": Y[test]}
        for name, x in {"a": X, "b": X[:, :4]}.items():
            model = LinearDiscriminantAnalysis().fit(x[train], Y[train])
            part[name] = model.decision_function(x[test])
        parts.append(pd.DataFrame(part))
    return pd.concat(parts, ignore_index=True)


def design(rows):
    return {"folds": rows["fold"], "repeats": rows["repeat"], "groups": rows["id"]}


def interval(rows, **options):
    return cv_auc_ci(rows["y"], rows["a"], **design(rows) | options)


def comparison(rows, **options):
    return compare_cv_auc(rows["y"], rows["a"], rows["b"], **design(rows) | options)


def numbers(rows, **options):
    one, two = interval(rows, **options), comparison(rows, **options)
    return [one.estimate, one.low, one.high, two.low, two.high, two.pvalue]


def fold_aucs(rows, score):
    folds = rows.groupby(["repeat", "fold"])
    return np.array([roc_auc_score(fold["y"], fold[score]) for _key, fold in folds])


@pytest.mark.parametrize("method", METHODS)
def test_the_estimate_is_scikit_learns_mean_of_the_folds(rows, method):
    model = LinearDiscriminantAnalysis()
    expected = cross_val_score(model, X, Y, cv=SPLITS, scoring="roc_auc").mean()
    assert interval(rows, method=method).estimate == approx(expected)
    assert comparison(rows, method=method).auc_a == approx(expected)


@pytest.mark.parametrize("level", [0.8, 0.95])
@pytest.mark.parametrize(("n_repeats", "with_ids"), [(1, True), (3, True), (3, False)])
@pytest.mark.parametrize("noise", [0, 12, -3, -12])  # from an AUC of 0.8 down to 0.4
def test_the_documented_recipe_gives_the_default(
    rows, n_repeats, with_ids, level, noise
):
    options = {"confidence_level": level} | ({} if with_ids else {"groups": None})
    rows = rows[rows["repeat"] < n_repeats]
    rows = rows.assign(a=rows["a"] + noise * np.sin(rows["id"]))
    ranks = rows.groupby(["repeat", "fold"])[["a", "b"]].rank()  # the folds are 8 and 8
    repeats = [r for _key, r in rows.assign(**ranks).groupby("repeat")]
    a, b = (fold_aucs(rows, x) for x in "ab")

    def delong_variance(score):
        each = [auc_ci(r["y"], r[score], method="delong") for r in repeats]
        return np.mean([((i.estimate - i.low) / 1.959964) ** 2 for i in each])

    def influences(repeat, score):
        by_class = [repeat.sort_values("id").query(f"y == {y}")[score] for y in (1, 0)]
        pairs = np.sign(np.subtract.outer(*map(np.array, by_class)))
        return np.r_[pairs.mean(axis=1), pairs.mean(axis=0)] - pairs.mean()

    def instability(score):
        if n_repeats == 1:
            return 1
        if not with_ids:
            aucs = fold_aucs(rows, score).reshape(-1, 5).mean(axis=1)
            highest = 2 * aucs.var(ddof=1) / stats.chi2.ppf(0.25, 2)
            return min(highest / delong_variance(score), 1)
        pulls = np.array([influences(r, score) for r in repeats])
        products = pulls @ pulls.T
        return 1 - products[np.triu_indices(3, 1)].mean() / products.diagonal().mean()

    each = [auc_ci(r["y"], r["a"], confidence_level=level) for r in repeats]
    # The variance of a mean of five Mann-Whitney AUCs with no signal, and of one AUC.
    cost = (17 / (12 * 8 * 8) / 5) / (81 / (12 * 40 * 40))
    usual = np.mean([(i.estimate - i.low, i.high - i.estimate) for i in each], axis=0)
    (down, up), gain = usual * cost**0.5, 3 * max(2 * a.mean() - 1, 0) / 4
    widened = a.mean() - down * (2**0.5 - gain)
    low = min(max(widened, (widened + 0.5) / 2), a.mean() - down)
    high = a.mean() + up * (1 + gain + 1.4 * instability("a"))
    ours = interval(rows, **options)
    assert (ours.low, ours.high) == approx((low, min(high, 1)))

    tests = [compare_auc(r["y"], r["a"], r["b"]) for r in repeats]
    variance = np.mean([((t.high - t.difference) / 1.959964) ** 2 for t in tests])
    error = np.sqrt(variance * cost) * max(
        2**0.5, 1 + 1.4 * max(map(instability, "ab"))
    )
    ours = comparison(rows, **options)
    expected = stats.t.interval(level, 39, np.mean(a - b), error)
    assert (ours.low, ours.high) == approx(expected)
    assert ours.pvalue == approx(2 * stats.t.sf(abs(np.mean(a - b)) / error, 39))


@pytest.mark.parametrize("level", ["0.8", "0.95"])
def test_the_corrected_t_interval_is_mlr3inferrs(level):
    """Stored by tools/cv_reference.R. Its folds are unstratified; its scores tie."""
    r = json.loads((ROOT / "tests/fixtures/r_cross_validation.json").read_bytes())
    rows = pd.DataFrame(r["rows"]).rename(columns={"split": "fold", "score": "a"})
    rows["repeat"] = rows["fold"] // 5
    ours = interval(rows, method="corrected-t", confidence_level=float(level))
    expected = approx(r["corrected_t"][level], abs=1e-9)
    assert [ours.estimate, ours.low, ours.high] == expected


def test_the_corrected_t_test_is_scipys_with_a_larger_variance(rows):
    plain = stats.ttest_rel(fold_aucs(rows, "a"), fold_aucs(rows, "b"))
    statistic = plain.statistic / np.sqrt(1 + 15 * 16 / 64)
    ours = comparison(rows, method="corrected-t")
    assert (ours.statistic, ours.degrees_of_freedom) == approx((statistic, plain.df))
    assert ours.pvalue == approx(2 * stats.t.sf(abs(statistic), plain.df))


@pytest.mark.parametrize("method", METHODS)
def test_only_the_order_within_each_fold_matters(rows, method):
    expected = approx(numbers(rows, method=method))
    offset = 100 * rows["fold"] + rows["repeat"]
    caret = "Fold" + rows["fold"].astype(str) + ".Rep" + rows["repeat"].astype(str)
    for same in [
        rows.assign(a=rows["a"] * 3 + offset, b=np.exp(rows["b"])),
        rows.sample(frac=1, random_state=0),
        rows.assign(fold=caret, id="patient " + rows["id"].astype(str)),
    ]:
        assert numbers(same, method=method) == expected
    words = rows.assign(y=rows["y"].map({0: "well", 1: "ill"}))
    assert numbers(words, method=method, pos_label="ill") == expected


def test_copies_of_a_patients_row_add_no_certainty(rows):
    once, thrice = interval(rows), interval(pd.concat([rows] * 3, ignore_index=True))
    assert thrice.estimate == approx(once.estimate)
    assert 1 <= (thrice.high - thrice.low) / (once.high - once.low) < 1.1


def test_the_comparison_is_the_same_either_way_round(rows):
    one, other = comparison(rows), comparison(rows.assign(a=rows["b"], b=rows["a"]))
    assert (one.low, one.pvalue) == approx((-other.high, other.pvalue))


def test_repeats_of_one_split_count_as_one(rows):
    one = rows[rows["repeat"] == 0]
    copies = pd.concat([one.assign(repeat=r) for r in range(10)], ignore_index=True)
    assert numbers(copies, groups=None) == approx(numbers(one))
    # As from a forest with another seed in each repeat.
    noise = np.random.default_rng(0).normal(0, 0.1, len(copies))
    reseeded = interval(copies.assign(a=copies["a"] + noise))
    assert reseeded.low == approx(interval(one).low, abs=0.01)


def test_small_folds_beside_a_large_one_widen_the_interval():
    """As when each hospital is a fold. The marker's true AUC is 0.75."""
    folds = np.repeat([1, 2, 3, 4], [1000, 50, 30, 20])
    y, rng = np.arange(1100) % 2, np.random.default_rng(0)
    held, differ = [], []
    for _study in range(200):
        a, b = rng.normal(size=(2, 1100)) + y * 2**0.5 * stats.norm.ppf(0.75)
        ours = cv_auc_ci(y, a, folds=folds)
        held.append(ours.low <= 0.75 <= ours.high)
        differ.append(compare_cv_auc(y, a, b, folds=folds).pvalue < 0.05)
    assert np.mean(held) >= 0.95
    assert np.mean(differ) <= 0.05


def test_perfect_folds_keep_an_interval_whatever_their_prevalence():
    y = np.r_[[0] * 4, [1] * 16, [0] * 16, [1] * 4]
    folds = np.repeat([1, 2], 20)
    ours = cv_auc_ci(y, np.arange(40), folds=folds)
    assert (ours.estimate, ours.high) == (1, 1)
    cost = (21 / (4 * 16) / 2) / (41 / (20 * 20))
    usual = 1 - auc_ci(y, y + np.arange(40) / 100).low
    assert ours.low == approx(1 - usual * cost**0.5)
    with pytest.warns(UserWarning, match="degenerate"):
        cv_auc_ci(y, np.arange(40), folds=folds, method="corrected-t")


@pytest.mark.parametrize("method", METHODS)
def test_a_difference_without_variance(rows, method):
    same = comparison(rows.assign(b=2 * rows["a"]), method=method)
    assert (same.difference, same.low, same.high, same.pvalue) == (0, 0, 0, 1)
    perfect = rows["y"] + rows["id"] / 1000
    with pytest.warns(UserWarning, match="undefined"):
        opposite = comparison(rows.assign(a=perfect, b=-perfect), method=method)
    assert np.isnan([opposite.low, opposite.high, opposite.pvalue]).all()


@pytest.mark.parametrize("function", [interval, comparison])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda r: r.assign(fold=r["id"]), "leave-one-out"),
        (lambda r: pd.concat([r, r]).assign(fold=lambda r: r["id"]), "leave-one-out"),
        (lambda r: r.assign(repeat=0), r"Patient \d+ is in two folds"),
        (lambda r: r.assign(id=r["id"] // 2), r"Patient \d+ is in two folds"),
        (lambda r: r.assign(fold=r["fold"].where(r["y"] == 0, 0)), "Fold 1 holds only"),
        (lambda r: r.assign(fold=1), "only one fold"),
        (lambda r: r.iloc[1:], "repeats differ"),
        (lambda r: r.assign(id=r["id"] + 100 * r["repeat"]), "repeats differ"),
        (lambda r: r.assign(y=r["y"] ^ (r["repeat"] == 2)), "repeats differ"),
        (lambda r: r.assign(fold=r["fold"].where(r.index > 0)), "folds has 1 missing"),
    ],
)
def test_a_design_with_no_fair_answer_is_refused(rows, function, change, message):
    with pytest.raises(ValueError, match=message):
        function(change(rows))


@pytest.mark.parametrize("function", [interval, comparison])
def test_bad_arguments_are_refused(rows, function):
    for options, message in [
        ({"folds": rows["id"], "groups": None}, "leave-one-out"),
        ({"folds": 5}, "folds has shape"),
        ({"repeats": [1, 2, 3]}, "repeats has 3"),
        ({"folds": rows["fold"][::-1]}, "different order"),
        ({"method": "delong"}, "'auto', 'corrected-t'"),
        ({"confidence_level": 95}, "0.95 for 95%"),
    ]:
        with pytest.raises(ValueError, match=message):
            function(rows, **options)


@pytest.mark.parametrize("function", [interval, comparison])
@pytest.mark.parametrize(
    "order", [["repeat", "fold"], ["repeat", "fold", "y"], ["repeat", "id"]]
)
def test_stacked_repeats_that_are_not_named_are_refused(rows, function, order):
    with pytest.raises(ValueError, match="every 80 rows, so these look like 3 repeats"):
        function(rows.sort_values(order), repeats=None, groups=None)


def test_ids_settle_that_rows_are_not_stacked_repeats(rows):
    assert interval(rows, repeats=None, groups=rows.index).estimate > 0.5


ROW = np.arange(200)


@pytest.mark.parametrize(
    ("y", "folds"),
    [
        pytest.param(ROW % 2, ROW % 5, id="dealt out"),
        pytest.param(ROW % 2, ROW // 2 % 5, id="pairs dealt out"),
        pytest.param(ROW % 4 < 2, ROW // 4 % 5, id="sets of 2 and 2"),
        pytest.param(ROW % 10 == 0, ROW // 10 % 5, id="sets of 1 and 9"),
        pytest.param(ROW >= 100, ROW // 20 % 5, id="by class, then fold"),
        pytest.param(ROW % 100 < 40, ROW % 5, id="equal centres, by class"),
        pytest.param(ROW % (2 + ROW // 100) == 0, ROW // 20 % 5, id="centres, by fold"),
        pytest.param(np.tile([0, 0, 0, 1, 0, 0, 1, 1], 25), ROW % 5, id="patterned"),
    ],
)
def test_one_cross_validation_is_not_taken_for_several(y, folds):
    assert cv_auc_ci(y, y + ROW / 1000, folds=folds).estimate == 1


@pytest.mark.parametrize("function", [interval, comparison])
def test_many_folds_need_the_repeats_or_the_patients(rows, function):
    rows = rows.assign(fold=5 * rows["repeat"] + rows["fold"])
    with pytest.raises(ValueError, match="These 15 folds may come from several"):
        function(rows, repeats=None, groups=None)
    as_repeats = function(rows, groups=None)
    as_patients = function(rows, repeats=None, groups=rows.index)
    assert as_patients.high - as_patients.low < as_repeats.high - as_repeats.low


@pytest.mark.parametrize("function", [interval, comparison])
def test_doubtful_designs_warn(rows, function):
    few = rows[rows["repeat"] == 0].groupby(["fold", "y"]).head(2)
    with pytest.warns(UserWarning, match="only 10 patients"):
        function(few)
    with pytest.warns(UserWarning, match="look like predicted labels"):
        function(rows.assign(a=rows["a"] > 0))
