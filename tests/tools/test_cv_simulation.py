"""The cross-validation simulation uses real learners, and shows what the docs say."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import make_classification
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import KNeighborsClassifier

from tools import cv_learners as learners
from tools.cv_coverage import outcomes
from tools.cv_studies import Design, Digits, cross_validate


def sample(features):
    x, y = make_classification(2080, features, random_state=0)
    return x[:80], y[:80] == 1, x[80:], y[80:] == 1


@pytest.mark.parametrize("features", [6, 200])
def test_the_learners_are_scikit_learns(features):
    x, y, test, _ = sample(features)
    ridge = Ridge(alpha=8).fit(x, y)
    assert learners.ridge(x, y, test) == approx(test @ ridge.coef_)
    votes = KNeighborsClassifier(7).fit(x, y).predict_proba(test)[:, 1]
    assert learners.neighbours(x, y, test) == approx(votes)
    logistic = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(x, y)
    assert learners.logistic(x, y, test) == approx(test @ logistic.coef_[0], abs=0.01)


def test_the_forest_ranks_as_well_as_scikit_learns():
    x, y, test, truth = sample(16)
    theirs = ExtraTreesClassifier(30, max_depth=4, random_state=0).fit(x, y)
    expected = roc_auc_score(truth, theirs.predict_proba(test)[:, 1])
    scores = learners.forest(x, y, test)
    assert learners.auc_of(truth, scores) == approx(roc_auc_score(truth, scores))
    assert roc_auc_score(truth, scores) == approx(expected, abs=0.03)


def test_the_default_holds_where_the_corrected_t_does_not():
    design = Design("ridge", 60, 500, 0)
    studies = [cross_validate(design, number) for number in range(200)]
    auto, corrected = (
        pd.DataFrame([outcomes(study, method, 10) for study in studies]).mean()
        for method in ("auto", "corrected-t")
    )
    assert auto["coverage"] >= 0.92 > corrected["coverage"]
    assert auto["false differences"] <= 0.07 < corrected["false differences"]
    assert np.isnan(auto["power"])


@pytest.mark.parametrize("call", ["auto", "auto, no ids"])
@pytest.mark.parametrize(
    "design",
    [
        pytest.param(Design("best one", 60, 500, 1, informative=1), id="a lucky gene"),
        pytest.param(Digits("many neighbours", 100), id="a steep learning curve"),
    ],
)
def test_the_default_holds_where_the_final_model_may_be_much_better(design, call):
    studies = [cross_validate(design, number) for number in range(300)]
    rates = pd.DataFrame([outcomes(study, call, 3) for study in studies]).mean()
    assert rates["coverage"] >= 0.92
    assert rates["false differences"] <= 0.07
