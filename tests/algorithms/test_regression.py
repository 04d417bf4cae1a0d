from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score

from lclib import PolynomialRegression, datasets
from lclib.regression import least_squares, mean_squared_error


def exact_fit(x, t, degree, decay):
    """Solve the normal equations in rational numbers. Return (b, w...) and the fitted values."""
    Phi = np.array([[Fraction(v) ** j for j in range(degree + 1)] for v in x])
    penalty = np.diag([0] + [Fraction(decay)] * degree)
    system = np.c_[Phi.T @ Phi + penalty, Phi.T @ [Fraction(v) for v in t]]
    for i in range(degree + 1):
        pivot = system[i] / system[i, i]
        system -= np.outer(system[:, i], pivot)
        system[i] = pivot
    return system[:, -1].astype(float), (Phi @ system[:, -1]).astype(float)


def test_a_line_by_hand():
    # The slope is Σ (x - 1)(t - 2) / (Σ (x - 1)² + λ) = 3 / (2 + λ), through the point (1, 2).
    for decay, w, b in [(0, 1.5, 0.5), (1, 1, 1)]:
        model = PolynomialRegression(1, decay).fit([[0], [1], [2]], [1, 1, 4])
        assert_allclose([*model.weights_, model.bias_], [w, b])


@pytest.mark.parametrize(("low", "width"), [(0, 1), (1000, 1), (1990, 32), (0, 2**-10), (0, 1e4)])
@pytest.mark.parametrize("decay", [0, 2**-27, 1])
def test_degree_ten_matches_exact_arithmetic(low, width, decay):
    u, t = datasets.sine(17)
    x = low + width * u
    w, y = exact_fit(x, t, 10, decay)
    model = PolynomialRegression(10, decay).fit(x, t)
    assert_allclose(model.predict(x), y, atol=1e-10)
    assert_allclose(model.weights_, w[1:], atol=1e-8 * np.abs(w[1:]).max())
    assert_allclose(model.bias_, w[0], rtol=1e-7)


def test_too_few_points_give_the_lowest_degree_through_them():
    model = PolynomialRegression(5).fit([0, 1, 2, 2], [1, 2, 5, 5])
    assert_allclose([model.bias_, *model.weights_], [1, 0, 1, 0, 0, 0], atol=1e-12)


@pytest.mark.parametrize(("degree", "decay", "x"), [(0, 0, [0, 1]), (3, 0, [7, 7]), (3, 1, [7, 7])])
def test_a_constant_fit_is_the_mean(degree, decay, x):
    assert_allclose(PolynomialRegression(degree, decay).fit(x, [1, 3]).predict([7.5]), 2)


def test_scores():
    x, t = datasets.sine(30)
    model = PolynomialRegression(3).fit(x, t)
    assert_allclose(model.score(x, t), r2_score(t, model.predict(x)))
    assert mean_squared_error([1, 2], [[2], [5]]) == 5


@pytest.mark.parametrize(("n", "decay"), [(30, 0), (30, 2.5), (3, 0.1)])
def test_least_squares_matches_scikit_learn(n, decay):
    rng = np.random.default_rng(0)
    Phi, t = rng.normal(3, 1, (n, 5)), rng.normal(size=n)
    other = Ridge(decay).fit(Phi, t)
    assert_allclose(np.r_[least_squares(Phi, t, decay)], [*other.coef_, other.intercept_])


def test_least_squares_with_wild_units_and_a_constant_column():
    Phi = np.c_[np.random.default_rng(0).normal(size=(20, 2)) * (1e12, 1e-12), np.full(20, 0.1)]
    w, b = least_squares(Phi, Phi @ (2e-12, 3e12, 0) + 4)
    assert_allclose([*w, b], [2e-12, 3e12, 0, 4])


@pytest.mark.parametrize(
    ("x", "t", "cause"),
    [
        ([0, 1], [0, np.nan], "NaN"),
        ([], [], "empty"),
        ([0, 1], [0], "2 samples"),
        (np.eye(2), [0, 1], "one value a sample"),
    ],
)
def test_bad_data_is_named(x, t, cause):
    with pytest.raises(ValueError, match=cause):
        PolynomialRegression().fit(x, t)


def test_least_squares_gives_no_weight_to_a_column_of_rounding_errors():
    w, b = least_squares([[0, 0.1 + 0.2], [1, 0.3], [2, 0.3]], [1, 1, 4])
    assert_allclose([*w, b], [1.5, 0, 0.5])
