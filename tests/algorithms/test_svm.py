import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.svm import SVC

from lclib import SVM, TrainingError, datasets, interior_point, standardise, validation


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


def awkward(rng):
    """Small whole numbers, whose products libsvm's float32 holds, with any of five degeneracies."""
    n, d = rng.choice([4, 12, 60]), rng.choice([1, 3, 20])
    X = rng.integers(-4, 5, (n, d)).astype(float)
    a = X @ rng.normal(size=d) + rng.choice([0, 3]) * rng.normal(size=n)
    s = np.where(a.argsort().argsort() < rng.choice([n // 2, n // 4]), 1, -1)
    extras = [
        X[:, :2],
        np.full((n, 1), 7),
        np.eye(3)[rng.integers(3, size=n)],
        X[:, :1] - X[:, -1:],
    ]
    X = np.hstack([X, *(extra for extra in extras if rng.random() < 0.4)])
    rows = np.r_[:n, rng.integers(n, size=rng.choice([0, n]))]
    return X[rows], s[rows]


@pytest.mark.parametrize("seed", range(100))
def test_degenerate_tables_match_libsvm_in_any_unit_and_place(seed):
    rng = np.random.default_rng(seed)
    (X, s), C, unit = awkward(rng), 10 ** rng.uniform(-2, 2), 2.0 ** rng.integers(-60, 60)
    theirs, shift = SVC(kernel="linear", C=C / len(X), tol=1e-11).fit(X, s), rng.choice([0, 2**20])
    given = ((X + shift) * unit).astype(rng.choice(["float32", "float64"]))
    ours = SVM(C / unit**2).fit(given, s)
    w = ours.weights_ * unit
    b = ours.bias_ + shift * w.sum()
    assert_allclose([*w, b], [*theirs.coef_[0], *theirs.intercept_], atol=1e-6)
    assert_allclose((ours.dual_ * s) @ X * unit**2, w, atol=1e-6)


@pytest.mark.parametrize("seed", range(100))
def test_no_duality_gap_with_mixed_units_and_wild_values(seed):
    rng = np.random.default_rng(seed)
    X, s = awkward(rng)
    X[0, 0] *= rng.choice([1, 1e6])
    X *= 10 ** rng.uniform(-6, 6, X.shape[1])
    model = SVM(rng.choice([None, 10 ** rng.uniform(-12, 12)])).fit(X, s)
    alpha, w, X = model.dual_, model.weights_, X - np.median(X, axis=0)
    assert alpha.min() >= 0 and alpha.max() <= model.C_ / len(X) * (1 + 1e-9)
    assert abs(alpha @ s) < 1e-6 * alpha.sum()
    assert (np.abs((alpha * s) @ X - w) <= 1e-6 * alpha.sum() * np.abs(X).max(axis=0)).all()
    assert_allclose(alpha.sum() - w @ w / 2, model.C_ * model.slack_.mean() + w @ w / 2, rtol=1e-6)


@pytest.mark.parametrize("seed", range(50))
def test_a_hard_margin_exists_just_when_a_linear_program_says_so(seed):
    rng = np.random.default_rng(seed)
    X, s = awkward(rng)
    A, ones = s[:, None] * np.c_[X, np.ones(len(X))], np.ones(len(X))
    separable = linprog(0 * A[0], -A, -ones, bounds=(None, None)).success
    X *= 10 ** rng.uniform(-6, 6, X.shape[1])
    if separable:
        assert_allclose((s * SVM(math.inf).fit(X, s).decision_function(X)).min(), 1, atol=1e-6)
    else:
        with pytest.raises(ValueError, match="overlap"):
            SVM(math.inf).fit(X, s)


@pytest.mark.parametrize("margin", [1e-4, 1e-8, 0, -1e-12, -1e-8, -1e-4])
def test_classes_that_only_just_touch_or_only_just_do_not(margin):
    rng = np.random.default_rng(0)
    far = rng.normal(size=(50, 2))
    X = np.r_[far, [[-margin, -1], [-margin, 2], [margin, 0]]] @ [[0.6, 0.8], [-0.8, 0.6]]
    y = np.r_[far[:, 0] > 0, 0, 0, 1]
    if margin > 0:
        assert_allclose(SVM(math.inf).fit(X, y).margin_, margin, rtol=1e-6)
    else:
        with pytest.raises(ValueError, match="overlap"):
            SVM(math.inf).fit(X, y)


@pytest.mark.parametrize("C", [1e-200, 1e-12, 1e-3])
def test_at_a_tiny_price_w_joins_the_means(C):
    X, y = datasets.gaussians()
    model = SVM(C).fit(X, y)
    assert_allclose(model.weights_, C * (X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)) / 2)
    assert_allclose(model.dual_, C / len(X))


@pytest.mark.parametrize("C", [1e4, 1e12, 1e20, 1e300])
def test_at_a_huge_price_w_is_the_shortest_that_has_the_least_slack(C):
    model = SVM(C).fit([[0], [0], [0], [1]], [0, 0, 1, 1])
    assert_allclose([*model.weights_, model.bias_], [2, -1], atol=1e-6)
    assert_allclose(model.dual_[2], C / 4)


@pytest.mark.parametrize("X", [datasets.xor(4, noise=0)[0], np.ones((4, 2))])
def test_features_that_cannot_help_get_no_weight(X):
    model = SVM().fit(X, datasets.xor(4, noise=0)[1])
    assert not model.weights_.any() and model.bias_ == 0 and model.margin_ == math.inf


@pytest.mark.parametrize("wild", [1e6, 1e20, 1e37])
def test_a_wild_value_on_the_right_side_changes_nothing(wild):
    X, y = datasets.gaussians()
    model = SVM(10).fit(X, y)
    X[model.decision_function(X).argmax(), 0] = wild * np.sign(model.weights_[0])
    assert_allclose(SVM(10).fit(X, y).weights_, model.weights_, rtol=1e-6)


def test_what_floats_cannot_hold_is_refused():
    X, y = datasets.gaussians()
    for far in X * 1e-200, X * 1e200, X + 3e14:
        with pytest.raises(TrainingError, match="Standardise"):
            SVM().fit(far, y)


def test_a_solver_that_stops_short_says_so(monkeypatch):
    monkeypatch.setattr(interior_point, "MAX_STEPS", 3)
    with pytest.raises(TrainingError, match="optimum"):
        SVM().fit(*datasets.gaussians())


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
