"""With the automatic rate, a table trains as it comes. On defaults, its units play no part."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

from lclib import LinearClassifier, TwoLayerNet, datasets, network, standardise, validation

pytestmark = pytest.mark.filterwarnings("error")
both = pytest.mark.parametrize("kind", [LinearClassifier, TwoLayerNet])

rng = np.random.default_rng(0)
X, y = load_iris(return_X_y=True)


def with_wild(where, value):
    wild = X.copy()
    wild[where] = value
    return wild


ODD = {
    "a constant column": np.c_[X, np.full(150, 2024)],
    "a column of rounding errors": np.c_[X, rng.choice([0.3, 0.1 + 0.2], 150)],
    "a nearly constant column": np.c_[X, rng.normal(1e3, 1e-9, 150)],
    "a wild value": with_wild((3, 2), 1e9),
    "a wild row": with_wild(3, X[3] * 1e4),
    "heavy tails": np.exp(2 * X),
    "an offset": X + 1e13,
    "an offset in float32": np.float32(X + 1e6),
    "huge units": X * 1e200,
    "huge units in float32": np.float32(X * 1e36),
    "tiny units": X * 1e-200,
    "tiny units in float32": np.float32(X * 1e-39),
    "mixed units": X * (1e-4, 1, 1e3, 1e8),
}


@both
@pytest.mark.parametrize("case", ODD)
def test_odd_columns(kind, case):
    assert kind(epochs=200).fit(ODD[case], y).score(ODD[case], y) > 0.94


@both
@pytest.mark.parametrize("loss", ["hinge", "crammer-singer", "perceptron"])
def test_every_loss_on_raw_wine(kind, loss):
    wine = load_wine(return_X_y=True)
    assert kind(loss=loss, epochs=200).fit(*wine).score(*wine) > 0.97


@pytest.mark.slow
@pytest.mark.parametrize("load", [load_wine, load_breast_cancer, load_diabetes, load_iris])
def test_raw_tables_score_as_standardised_ones_do(load):
    X, y = load(return_X_y=True)
    y = y > 140 if load is load_diabetes else y
    folds = validation.k_fold(len(X), 3)
    standardised = cross_val_score(LogisticRegression(), standardise(X), y, cv=folds).mean()
    assert cross_val_score(LinearClassifier(), X, y, cv=folds).mean() > standardised - 0.02
    if load is load_diabetes:  # a net overfits it, in any units
        standardised = cross_val_score(TwoLayerNet(), standardise(X), y, cv=folds).mean()
    assert cross_val_score(TwoLayerNet(), X, y, cv=folds).mean() > standardised - 0.025


@both
@pytest.mark.parametrize("seed", range(8))
def test_on_defaults_no_columns_unit_changes_a_prediction(kind, seed):
    rng = np.random.default_rng(seed)
    n, k = rng.integers(20, 300), rng.integers(2, 5)
    labels = np.arange(n) % k
    kinds = [
        rng.normal(labels, 1),
        rng.normal(1000, 1, n),
        rng.lognormal(labels, 3),  # with wild values
        rng.integers(3, size=n),
        np.arange(n) < 2,
        np.full(n, 7),
    ]
    table = np.column_stack(
        [kinds[j] for j in rng.integers(6, size=rng.integers(2, 8))] + kinds[:1]
    )
    units, new = 10 ** rng.uniform(-6, 6, table.shape[1]), rng.permuted(table, axis=0)
    usual, other = kind().fit(table, labels), kind().fit(table * units, labels)
    assert_allclose(other.predict_proba(new * units), usual.predict_proba(new), atol=1e-9)
    assert_allclose(other.objective(table * units, labels), usual.objective(table, labels))


def test_a_count_just_on_the_bound_of_the_wild_is_tame_in_any_unit():
    counts = np.r_[np.arange(59) % 3, 21.0][:, None]
    for unit in 10 ** np.random.default_rng(0).uniform(-6, 6, 30):
        model = LinearClassifier(epochs=1).fit(counts * unit, np.arange(60) % 2)
        assert_allclose(model.units_, 21 * unit)


@both
def test_a_faint_column_that_decides_is_used(kind):
    rng = np.random.default_rng(0)
    faint = np.c_[rng.normal(size=(300, 3)), rng.normal(0, 0.011, 300)]
    assert kind().fit(faint, faint[:, 3] > 0).score(faint, faint[:, 3] > 0) > 0.98


def test_the_default_penalty_is_that_on_columns_with_a_range_of_one():
    X, y = datasets.gaussians()
    X = X * (100, 0.001) + (-500, 7)
    model, ranges = LinearClassifier().fit(X, y), np.ptp(X, axis=0)
    best = LogisticRegression(solver="newton-cholesky", tol=1e-12)
    best.fit((X - X.mean(axis=0)) / ranges, y, sample_weight=1e4 / len(X))  # as its C would
    assert_allclose(model.units_, ranges)
    assert_allclose(model.weights_ * ranges, best.coef_[0], rtol=1e-4)
    assert_allclose(model.loss_, model.objective(X, y))


def test_a_given_penalty_is_on_the_weights_in_the_users_units():
    X, y = datasets.gaussians()
    X = X * (100, 0.1) + (-500, 7)
    model = LinearClassifier(weight_decay=1 / len(X), epochs=500).fit(X, y)
    best = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert_allclose([*model.weights_, model.bias_], [*best.coef_[0], *best.intercept_], rtol=1e-4)
    assert_allclose(model.loss_, model.objective(X, y))


def test_the_net_comes_to_rest_where_the_documented_gradient_is_zero():
    raw = (X - X.mean(axis=0)) * (2, 1, 0.1, 1)
    net = TwoLayerNet(3, "tanh", weight_decay=0.01).fit(raw, y)
    weights = net.W1_, net.b1_, net.W2_, net.b2_
    E, gradients = network.objective(weights, raw, y, activation="tanh", weight_decay=0.01)
    assert max(np.abs(g).max() for g in gradients) < 1e-3 < 0.01 * np.abs(net.W1_).max()
    assert_allclose([net.loss_, net.objective(raw, y)], E)


@both
def test_a_column_that_was_constant_plays_no_part_later(kind):
    model = kind(epochs=5).fit(ODD["a constant column"], y)
    now, later = (model.decision_function(np.c_[X, np.full(150, year)]) for year in (2024, 2025))
    assert (now == later).all()


@both
def test_with_nothing_but_constants_it_learns_the_classes_shares(kind):
    model = kind(epochs=200).fit(np.full((40, 2), 3.0), np.arange(40) < 10)
    assert_allclose(model.predict_proba([[3, 3]]), [[0.75, 0.25]], atol=1e-3)
