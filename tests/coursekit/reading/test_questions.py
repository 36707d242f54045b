"""Which columns do a job by themselves, which are asked about, and which are spared."""

import re
from functools import reduce

import numpy as np
import pytest

from coursekit.reading.asking import likely_answers, with_answer
from coursekit.reading.names import training_values
from helpers import data_path, evaluate, read_predictions

N = 120
RNG = np.random.default_rng(0)
Y = RNG.integers(0, 2, N)
P = (0.3 * Y + 0.7 * RNG.random(N)).round(4)
BASE = {"label": Y, "prob": P}
ROWS = np.arange(N)
SHUFFLED = RNG.permutation(N)
UNEVEN = RNG.integers(0, 45, N)
DAYS = np.where(Y, RNG.integers(10, 900, N), RNG.integers(200, 3000, N))
NOISE = RNG.integers(10, 3000, N)
PREDICTED = (P >= 0.5).astype(int)
SETS = np.where(ROWS < 60, "train", "test")
FOLDS = np.empty(N, dtype=int)
FOLDS[SHUFFLED[Y[SHUFFLED].argsort(kind="stable")]] = ROWS % 5  # stratified


def codes(predictions):
    return [caution.code for caution in predictions.cautions]


@pytest.fixture
def answers(read):
    """The suggested options. With the user's own answers, they settle everything."""

    def suggested(columns, **options):
        first = read(columns, **options)
        found = likely_answers(first.questions)
        own = [q.answer for q in first.questions if not q.is_likely]
        settled = reduce(with_answer, [found, *own], first.options)
        assert read(columns, **settled).questions == ()
        return found

    return suggested


def stacked(times, order=ROWS, **columns):
    scores = np.random.default_rng(1).random(N * times).round(4)
    return {"label": np.tile(Y[order], times), "prob": scores} | columns


SPARED = {
    "age": np.sort(RNG.integers(30, 80, N)),
    "patient_age": 30 + ROWS % 40,
    "sex": ROWS % 2,
    "性别": RNG.choice(["男", "女"], N),
    "nodes": RNG.poisson(4, N),
    "pressure": RNG.normal(130, 15, N).round().astype(int),
    "platelets": RNG.integers(150, 300, N) * 1000,
    "albumin": RNG.normal(4, 0.4, N).round(1),
    "PT": RNG.integers(10, 18, N),
    "strong_marker": (P * 30).astype(int),
    "patient_id": [f"P{i:03}" if i > 9 else "NA" for i in ROWS],
    "file": [f"scan_{i}.png" for i in ROWS],
    "": ROWS % 24,
    "hospital": ["Leeds"] * N,
    "prothrombin time": DAYS,
    "age_months": DAYS,
    "crp_day_1": DAYS,
    "finding": np.where(Y, "tumour", "none found"),
    "pred": PREDICTED,
}


@pytest.mark.parametrize("name", SPARED)
@pytest.mark.parametrize("order", [ROWS, Y.argsort()], ids=["as drawn", "sorted"])
def test_no_question_about_ids_measurements_age_and_sex(read, name, order):
    columns = {name: np.array(SPARED[name])[order], "label": Y[order], "prob": P[order]}
    result = read(columns, label="label", score="prob")
    assert (codes(result), list(result.jobs)) == ([], ["label", "score"])


def test_measurements_are_seldom_asked_about(read):
    rng = np.random.default_rng(2)
    counts = {f"g{i}": rng.poisson(rng.uniform(3, 60) + 2 * Y) for i in range(300)}
    assert len(read(BASE | counts, score="prob").questions) <= 1


def test_the_homeworks_example_has_no_question():
    path = data_path("aSAH.csv")
    assert codes(read_predictions(path, score="s100b", pos_label="Poor")) == []


@pytest.mark.parametrize(
    ("name", "cells", "job"),
    [
        ("patient_id", UNEVEN, "cluster"),
        ("bcr_patient_barcode", [f"TCGA-A{i}-A0SB" for i in UNEVEN], "cluster"),
        ("住院号", UNEVEN + 2024000, "cluster"),
        ("Patient", ROWS // 30, "cluster"),
        ("cohort", np.where(ROWS % 3, "TCGA", "GEO"), "by"),
        ("队列", np.where(ROWS % 3, "甲", "乙"), "by"),
        ("zork", SETS, "by"),
        ("fold", FOLDS, "folds"),
        ("Resample", [f"Fold{i}" for i in FOLDS], "folds"),
        ("id", [f"Fold0{i}" for i in FOLDS], "folds"),
    ],
)
def test_a_usual_name_does_its_job_unless_ignored(read, name, cells, job):
    for options in ({}, {"ignore_others": True}):
        result = read(BASE | {name: cells}, **options)
        assert (codes(result), result.jobs[job]) == ([], (name,))
        assert getattr(result, job).tolist() == [*map(str, cells)]
    ignored = read(BASE | {name: cells}, ignore=name)
    assert (codes(ignored), getattr(ignored, job)) == ([], None)


@pytest.mark.parametrize("name", ["zork", "院区", "Welle 2"])
@pytest.mark.parametrize(
    ("cells", "labels", "option"),
    [
        (RNG.choice(["p", "q", "r"], N), Y, "by"),
        (RNG.choice([1, 2, 3], N), Y, "by"),
        (np.digitize(ROWS, [15, 50, 62, 100]), Y, "by"),
        (ROWS // 70, Y, "by"),
        ([f"M{i:03}" for i in UNEVEN], Y, "cluster"),
        (7 * np.sort(UNEVEN), Y, "cluster"),
        (ROWS[SHUFFLED] // 3, Y, "cluster"),
        (207 + 13 * UNEVEN, Y[UNEVEN], "cluster"),
        (np.maximum(ROWS - ROWS % 2 * (ROWS < 24), 0), Y, "cluster"),
        (FOLDS, Y, "by"),
    ],
)
def test_a_name_in_no_list_leads_to_a_question(answers, name, cells, labels, option):
    columns = {name: cells, "label": labels, "prob": P}
    assert answers(columns, label="label") == {option: name}
    assert answers(columns, label="label", ignore=name) == {}
    assert answers(columns, label="label", ignore_others=True) == {}


def test_shuffled_numbers_are_patients_if_their_scores_are_alike(answers):
    scores = (P[UNEVEN] + RNG.normal(0, 0.03, N)).round(4)
    columns = {"zork": 207 + 13 * UNEVEN, "label": Y, "prob": scores}
    assert answers(columns) == {"cluster": "zork"}


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("smoker", RNG.choice(["yes", "no"], N)),
        ("risk_band", np.where(P > 0.4, "high", "low")),
        ("stage", RNG.choice(["I", "II", "III"], N)),
    ],
)
def test_a_patients_trait_is_asked_about_and_probably_ignored(answers, name, cells):
    assert answers(BASE | {name: cells}) == {"ignore": [name]}


def test_of_several_columns_only_one_that_stands_out_is_split(answers):
    columns = BASE | {"a": UNEVEN % 2, "b": np.where(ROWS < 50, "u", "v")}
    assert answers(columns) == {"by": "b"}
    assert answers(columns | {"b": NOISE % 3}) == {}


@pytest.mark.parametrize("name", ["cohort", "hospital", "zork"])
def test_no_suggestion_pools_a_column_that_may_hide_training_rows(read, answers, name):
    columns = BASE | {"sex": UNEVEN % 2, name: np.where(ROWS < 50, "TCGA", "GEO")}
    traits = {f"stage_{letter}": NOISE % 3 for letter in "abcdef"}
    assert answers(columns | traits, by="sex") == {"ignore": list(traits)}
    with pytest.raises(ValueError, match="Only you can answer") as error:
        evaluate(read(columns, by="sex"))
    pasted = eval(str(error.value).splitlines()[-1].strip())
    assert codes(pasted) == ["unknown_column"]


def test_hospitals_are_not_pooled_within_the_test_rows(answers):
    columns = BASE | {"set": SETS, "hospital": NOISE % 3}
    assert answers(columns) == {"by": "hospital", "where": {"set": ["test"]}}


def test_twenty_hospitals_are_subsets_unless_the_user_clusters_them(answers):
    columns = stacked(5, zork=[f"H{i}" for i in np.arange(5 * N) // 30])
    assert answers(columns) == {"by": "zork"}
    assert answers(columns, cluster="zork") == {}


def test_training_rows_stay_optimistic_under_other_subsets(read):
    columns = BASE | {"set": SETS, "hospital": NOISE % 3}
    assert codes(read(columns, by="hospital", where="set=test")) == []
    result = read(columns, by="hospital", where="set=train")
    assert "optimistic" in evaluate(result, n_resamples=100).paragraph


def test_a_category_under_a_patients_name_is_no_patient(read):
    result = read(BASE | {"donor": RNG.choice(["living", "deceased", "unknown"], N)})
    assert (codes(result), result.cluster) == (["subsets"], None)


def test_what_belongs_to_a_patient_is_not_asked_about(answers):
    columns = BASE | {"patient": ROWS // 4, "visit": ROWS % 4, "slide": ROWS // 2}
    pressures = RNG.normal(130, 15, 30).round().astype(int)
    assert answers(columns | {"sbp": pressures[ROWS // 4]}) == {}
    assert answers(columns, cluster="slide") == {"cluster": "patient"}


def test_patients_with_gaps_are_a_question(answers):
    ids = np.where(ROWS < 3, "", UNEVEN)
    expected = {"cluster": "patient_id", "drop_missing": True}
    assert answers(BASE | {"patient_id": ids}) == expected


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("alpha", stacked(3, alpha=np.repeat([0.1, 0.5, 1], N))),
        ("fold", stacked(3, fold=np.repeat([0, 1, 2], N))),
        ("model", stacked(2, Y.argsort(), model=np.repeat(["rf", "svm"], N))),
        ("k", stacked(2, Y.argsort(), ID=np.tile(ROWS, 2), k=np.repeat(["a", "b"], N))),
        ("repeat", stacked(2, patient=np.tile(ROWS, 2), repeat=np.repeat([1, 2], N))),
    ],
)
def test_stacked_rows(read, answers, name, columns):
    assert codes(read(columns)) == ["stacked_rows"]
    assert answers(columns) == {"by": name}
    report = evaluate(read(columns, by=name), n_resamples=100)
    assert report.metrics["subset_comparisons"] == []


@pytest.mark.parametrize(
    ("name", "training", "other"),
    [
        ("set", "train", "test"),
        ("source", "discovery", "GSE1"),
        ("分组", "建模组", "验证组"),
        ("data", "TCGA (training)", "GEO (validation)"),
        ("source", "Primary cohort", "Validation cohort"),
        ("split", "dev", "test"),
        ("is_train", "True", "False"),
        ("is_test", "0", "1"),
    ],
)
def test_training_rows(read, answers, name, training, other):
    columns = BASE | {name: np.where(ROWS % 3, training, other), "sex": UNEVEN % 2}
    result = read(columns)
    assert (codes(result), result.training_values) == ([], (training,))
    for options in ({}, {"ignore_others": True}):
        assert answers(columns, by="sex", **options) == {"where": {name: [other]}}


def test_training_values_are_judged_in_the_whole_file(read):
    columns = BASE | {"set": np.array(["train", "validation", "GSE1"])[ROWS % 3]}
    assert read(columns, where="set=validation,GSE1").training_values == ()
    assert read(columns, where="set=train").training_values == ("train",)
    assert training_values([1, 2, None, "non-training", "restrained"]) == ()


def test_everything_is_asked_in_one_go(answers):
    columns = stacked(
        2,
        who=np.tile([f"M{i}" for i in ROWS // 2], 2),
        set=np.tile(SETS, 2),
        net=np.repeat(["a", "b"], N),
        smoker=np.tile(UNEVEN % 2, 2),
    )
    expected = {"cluster": "who", "where": {"net": ["a"]}, "ignore": ["smoker"]}
    assert answers(columns) == expected


def test_ids_that_recur_across_cohorts(read, answers):
    columns = {"label": Y[ROWS // 2], "prob": P}
    columns |= {"patient": ROWS % 60 // 2, "cohort": ROWS // 60}
    own = {"cluster": ["cohort", "patient"]}
    assert answers(columns) == answers(columns, by="cohort", cluster="patient") == own
    apart, same = read(columns, **own, by="cohort"), read(columns, same_patients=True)
    assert (len(set(apart.cluster)), apart.by_shares_samples) == (60, False)
    assert (len(set(same.cluster)), same.by_shares_samples) == (30, True)
    assert read(columns, **own).by_column == "cohort"
    assert answers(columns | {"label": Y[ROWS % 60 // 2]}) == {"same_patients": True}
    columns["zork"] = columns.pop("cohort")
    assert answers(columns) == {"by": "zork", "cluster": ["zork", "patient"]}


def test_visits_of_the_same_patients_need_no_confirming(answers):
    columns = BASE | {"patient": ROWS // 2, "visit": ROWS % 2}
    assert answers(columns, by="visit") == {}


def test_patients_who_also_have_training_rows_that_were_left_out(read, answers):
    def of(patient, label, **more):
        return {"patient": patient, "label": label, "prob": P, "set": SETS} | more

    leaky = of(UNEVEN, Y[UNEVEN])
    assert answers(leaky, where="set=test") == {"same_patients": True}
    result = read(leaky, where="set=test", same_patients=True)
    assert "optimistic" in evaluate(result, n_resamples=100).paragraph
    assert answers(of(ROWS // 2, Y), where="set=test") == {}
    assert answers(of(ROWS % 60, Y), where="set=test") == {
        "cluster": ["set", "patient"]
    }
    in_turn = of(ROWS % 60, Y[ROWS % 60], fold=ROWS // 60)
    assert answers(in_turn, where="set=test") == {}


def test_repeated_cross_validation_as_caret_and_tidymodels_save_it(read):
    folds = np.r_[FOLDS, FOLDS[SHUFFLED]] + 1
    repeats, rows = np.repeat([1, 2], N), np.tile(ROWS + 1, 2)
    names = [f"Fold{f}.Rep{r}" for f, r in zip(folds, repeats, strict=True)]
    caret = read(stacked(2, rowIndex=rows, Resample=names))
    assert caret.repeats.tolist() == [f"Rep{r}" for r in repeats]
    assert (codes(caret), caret.cluster_column) == ([], "rowIndex")
    ids = {"id": [f"Repeat{r}" for r in repeats], "id2": [f"Fold{f}" for f in folds]}
    tidy = read(stacked(2, **ids, **{".row": rows}))
    assert codes(tidy) == []
    assert [tidy.jobs[job] for job in ("repeats", "folds", "cluster")] == [
        ("id",),
        ("id2",),
        (".row",),
    ]


def test_outcomes_at_several_horizons_share_their_patients(read, answers):
    columns = stacked(2, patient=np.tile(ROWS, 2), zork=np.repeat([1, 5], N))
    columns["label"] = np.r_[Y & PREDICTED, Y]
    assert answers(columns) == {"by": "zork"}
    assert read(columns, by="zork").by_shares_samples


def test_training_rows_of_each_fold_are_left_out(answers):
    sets = np.where(np.repeat(range(5), N) == np.tile(FOLDS, 5), "val", "train")
    columns = stacked(5, id=np.tile(ROWS, 5), fold=np.repeat(range(5), N), set=sets)
    assert answers(columns) == {"where": {"set": ["val"]}}


@pytest.mark.parametrize(
    "time", ["time", "follow_up_months", "OS.time", "随访时间", "RFS (mo)", "dtime"]
)
def test_a_follow_up_time_is_a_question(read, time):
    assert codes(read(BASE | {time: NOISE})) == ["censored_outcome"]
    assert codes(read(BASE | {time: NOISE}, ignore=time)) == []


@pytest.mark.parametrize("name", ["pred", "forest"])
@pytest.mark.parametrize(("scale", "threshold"), [(1, 0.5), (100, 0.5), (1, 0.3)])
def test_confidence_scores(read, answers, name, scale, threshold):
    calls = (threshold <= P).astype(int)
    columns = {"truth": Y, "score": np.where(calls, P, 1 - P) * scale, name: calls}
    assert answers(columns, score="score") == {"confidence_of": name}
    result = read(columns, score="score", confidence_of=name)
    np.testing.assert_allclose(result.y_score, P, atol=1e-12)


def test_a_confidence_is_never_chosen_as_the_score(read):
    sure = np.maximum(P, 1 - P)
    for more in ({"score": sure, "pred": PREDICTED}, {"max_prob": sure}):
        with pytest.raises(ValueError, match="confidence in whichever class"):
            read({"truth": Y} | more)


def test_a_readers_rating_gets_the_sign_of_the_call(read, answers):
    rating = 1 + (abs(P - 0.5) * 9).astype(int)
    columns = {"truth": Y, "confidence": rating, "call": PREDICTED}
    assert answers(columns, score="confidence") == {"confidence_of": "call"}
    result = read(columns, score="confidence", confidence_of="call")
    assert result.y_score.tolist() == np.where(PREDICTED, rating, -rating).tolist()


def test_calls_of_another_model(answers):
    columns = BASE | {"pred": UNEVEN % 2}
    assert answers(columns) == {"ignore": ["pred"]}
    high = 0.5 + P / 2
    assert answers({"label": Y, "prob": high, "pred": high > 0.75}) == {}


def test_a_confidence_among_three_classes_is_no_score(read):
    columns = {"truth": ROWS % 3, "score": 0.34 + 0.6 * P, "pred": UNEVEN % 3}
    options = {"pos_label": 2, "one_vs_rest": True}
    assert codes(read(columns, score="score", **options)) == ["confidence_scores"]


NAMES = [
    "patient_id",
    "id",
    "cohort",
    "set",
    "fold",
    "repeat",
    "model",
    "centre",
    "visit",
    "time",
    "pred",
    "zork",
    "quux",
    "院区",
]


def random_file(rng):
    """Any of the usual names, over any kind of cells, some with gaps."""
    n = int(rng.choice([6, 24, 120]))
    rows, y = np.arange(n), np.resize(Y, n) if n > 6 else np.arange(n) % 2
    kinds = [
        rows // rng.integers(1, n),
        rows % rng.integers(1, n),
        rng.integers(0, rng.integers(1, n), n),
        rng.choice(["train", "test", "external"], n),
        np.char.add("P", (rows // 2).astype(str)),
        np.char.add("Fold", (rows % 3).astype(str)),
    ]
    columns = {"label": y, "prob": P[:n]}
    for name in rng.choice(NAMES, rng.integers(1, 6), replace=False):
        cells = kinds[rng.integers(len(kinds))].astype(str)
        gaps = rng.random(n) < rng.choice([0, 0, 0, 0.1])
        columns[str(name)] = np.where(gaps, rng.choice(["", "NA"]), cells)
    return columns


def test_the_suggested_options_always_settle_every_question(answers):
    for seed in range(150):
        columns = random_file(np.random.default_rng(seed))
        try:
            answers(columns, label="label", score="prob")
        except ValueError as error:  # the file is at fault, and not the advice
            assert re.search("both classes|totals row|Spell them", str(error)), seed


def test_evaluate_asks_and_its_call_can_be_pasted(read):
    result = read(BASE | {"zork": np.where(ROWS < 50, "a", "b")}, pos_label=1)
    with pytest.raises(ValueError, match=r"'zork' \('a', 'b'\)") as error:
        evaluate(result)
    again = eval(str(error.value).splitlines()[-1].strip())
    subsets = evaluate(again, n_resamples=100).metrics["subsets"]
    assert [subset["data"]["n"] for subset in subsets] == [50, 70]


def test_an_array_answers_for_patients_but_never_pools_the_files_subsets(read):
    result = read(BASE | {"zork": [f"M{i}" for i in ROWS // 3]})
    report = evaluate(result, groups=ROWS // 3, n_resamples=100)
    assert report.metrics["data"]["n_patients"] == 40
    with pytest.raises(ValueError, match="would pool rows"):
        evaluate(read(BASE | {"set": SETS}), by=UNEVEN % 2)


@pytest.mark.parametrize(
    ("design", "message"),
    [
        ({"folds": ROWS}, "leave-one-out"),
        ({"repeats": ROWS % 2}, "needs folds="),
        ({"folds": "fold"}, r"read_predictions\(path, folds='fold'\)"),
        ({"folds": FOLDS[:-1]}, "one value for each row"),
    ],
)
def test_folds_that_give_no_fair_result(design, message):
    with pytest.raises(ValueError, match=message):
        evaluate(Y, P, **design)
