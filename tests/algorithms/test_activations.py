import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special

from lclib.activations import ACTIVATIONS, log_softmax, softmax, sparsemax

REFERENCE = {
    "sigmoid": special.expit,
    "tanh": lambda a: 2 * special.expit(2 * a) - 1,
    "relu": lambda a: (a + abs(a)) / 2,
    "softplus": lambda a: np.logaddexp(0, a),
}


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_values_and_derivatives(name):
    h, derivative = ACTIVATIONS[name]
    a = np.linspace(-6, 6, 24)
    assert_allclose(h(a), REFERENCE[name](a))
    assert_allclose(derivative(a), (h(a + 1e-6) - h(a - 1e-6)) / 2e-6, atol=1e-8)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ACTIVATIONS)
def test_huge_float32_inputs_stay_finite_and_float32(name):
    for f in ACTIVATIONS[name]:
        result = f(np.float32([-1e4, 0, 1e4]))
        assert result.dtype == np.float32 and np.isfinite(result).all()


def test_softmax_of_the_lectures_scores():
    assert_allclose(softmax([3.2, 5.1, -1.7]), [0.13, 0.87, 0], atol=0.002)


def test_softmax_shifts_each_row_by_its_own_maximum():
    assert_allclose(softmax([[1e4, 1e4], [-1e4, -1e4 + np.log(3)]]), [[0.5, 0.5], [0.25, 0.75]])
    assert_allclose(log_softmax([1e4, -1e4]), [0, -2e4])


def test_sparsemax_by_hand():
    assert_allclose(sparsemax([[1, 0.5, -1], [1e4, 0, 0]]), [[0.75, 0.25, 0], [1, 0, 0]])


def test_sparsemax_uses_the_threshold_that_sums_to_one():
    for a in np.random.default_rng(0).normal(size=(30, 6)):
        tau = optimize.brentq(lambda tau, a=a: np.maximum(a - tau, 0).sum() - 1, -10, 10)
        assert_allclose(sparsemax(a), np.maximum(a - tau, 0), atol=1e-9)
