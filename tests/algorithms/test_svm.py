import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.svm import SVC

from lclib import SVM, TrainingError, datasets, standardise, validation


def test_hard_margin_by_hand():
    model = SVM(math.inf).fit([[0, 0], [2, 0], [5, 1]], ["no", "yes", "yes"])
    assert_allclose([*model.weights_, model.bias_, model.margin_], [1, 0, -1, 1], atol=1e-8)
    assert_allclose(model.dual_, [0.5, 0.5, 0], atol=1e-8)
    assert model.support_.tolist() == [0, 1] and not model.slack_.any()
    assert model.support_vectors_.tolist() == [[0, 0], [2, 0]]


@pytest.mark.parametrize(("n", "C"), [(200, 1), (200, 100), (200, 1e4), (1000, 100)])
def test_soft_margin_matches_libsvm(n, C):
    X, y = datasets.gaussians(n)
    model, reference = SVM(C).fit(X, y), SVC(kernel="linear", C=C / n, tol=1e-9).fit(X, y)
    assert_allclose(model.weights_, reference.coef_[0], atol=1e-4)
    assert set(model.support_) == set(reference.support_)


@pytest.mark.parametrize("C", [1, 100, 1e6])
def test_no_duality_gap_on_an_unscaled_table(C):
    X, y = load_breast_cancer(return_X_y=True)
    model, s = SVM(C).fit(X, y), 2 * y - 1
    alpha, w = model.dual_, (model.dual_ * s) @ (X - X.mean(axis=0))
    assert alpha.min() >= 0 and alpha.max() <= C / len(X) * (1 + 1e-8)
    assert abs(alpha @ s) < 1e-7 * alpha.sum()
    primal = C * model.slack_.mean() + model.weights_ @ model.weights_ / 2
    assert_allclose(alpha.sum() - w @ w / 2, primal, rtol=1e-6)


@pytest.mark.parametrize(
    ("scale", "shift", "C"), [(1e-6, 0, math.inf), (1e6, 0, math.inf), (1e6, 0, 1), (1, 1e7, 1e6)]
)
def test_the_known_margin_at_any_scale(scale, shift, C):
    X, y = datasets.separable(500, margin=0.2)
    model = SVM(C).fit(X * scale + shift, y)
    assert_allclose(model.margin_, 0.2 * scale, rtol=1e-6)
    assert model.score(X * scale + shift, y) == 1


@pytest.mark.parametrize(
    "data", [datasets.gaussians(2000), datasets.xor(4, noise=0), ([[1], [1]], [0, 1])]
)
def test_a_hard_margin_on_overlapping_classes_is_refused(data):
    with pytest.raises(ValueError, match="overlap"):
        SVM(math.inf).fit(*data)


def test_features_too_small_to_be_worth_a_weight():
    X, y = datasets.gaussians()
    with pytest.raises(TrainingError, match="Standardise"):
        SVM(100).fit(X * 1e-6, y)
    for unit in 1e-200, 1e200:
        with pytest.raises(TrainingError, match="Standardise"):
            SVM().fit(X * unit, y)


@pytest.mark.parametrize("unit", [1e-9, 0.01, 1e6])
def test_the_default_price_gives_the_same_model_in_any_unit(unit):
    X, y = load_iris(return_X_y=True)
    assert SVM().fit(X * unit, y == 0).score(X * unit, y == 0) == 1
    scores = [SVM().fit(Z, y == 2).decision_function(Z) for Z in (X, X * unit)]
    assert_allclose(*scores, atol=1e-5)


def test_the_default_price_is_100_on_standardised_features():
    X, y = datasets.gaussians()
    X = np.c_[X, np.full(200, 2024)]
    X[0, 0] = 1e4
    assert SVM().fit(standardise(X), y).C_ == 100


def test_the_default_price_suits_raw_tables():
    X, y = load_wine(return_X_y=True)
    wild = X.copy()
    wild[3] *= 1e4
    jitter = np.c_[X, 5 + 1e-9 * np.random.default_rng(0).normal(size=len(X))]
    for table in X, wild, jitter, X * np.logspace(-4, 4, 13):
        default, fixed = (validation.cross_validate(SVM(C), table, y == 1) for C in (None, 100))
        assert default.mean() > max(0.92, fixed.mean() - 0.02)
