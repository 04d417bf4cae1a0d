import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics.pairwise import rbf_kernel

from lclib import LinearClassifier, basis, datasets


@pytest.mark.parametrize(
    ("family", "options", "at_two"),
    [
        (basis.polynomial, (3,), [2, 4, 8]),
        (basis.gaussian, ([2, 0], 2), [1, 0.6065]),
        (basis.sigmoid, ([2, 0], 2), [0.5, 0.7311]),
        (basis.softplus, ([2, 0], 2), [0.6931, 1.3133]),
    ],
)
def test_values_and_derivatives(family, options, at_two):
    assert_allclose(family([2], *options), [at_two], atol=1e-4)
    x = np.linspace(-2, 2, 9)
    slope = (family(x + 1e-6, *options) - family(x - 1e-6, *options)) / 2e-6
    assert_allclose(family(x, *options, derivative=True), slope, atol=1e-7)


def test_the_grid_matches_the_rbf_kernel():
    X = datasets.moons(20).X
    centres = [(a, b) for a in (0.5, 1.5, 2.5) for b in (0.5, 1.5, 2.5)]
    assert_allclose(basis.gaussian_grid(X, 3, 0.5, low=0, high=3), rbf_kernel(X, centres, gamma=2))
    assert basis.gaussian_grid(X.astype(np.float32)).dtype == np.float32


def test_the_grid_lets_a_linear_classifier_fit_the_spirals():
    X, y = datasets.spirals()
    Phi = basis.gaussian_grid(X)
    assert LinearClassifier(epochs=200).fit(X, y).score(X, y) < 0.6
    assert LinearClassifier(epochs=200).fit(Phi, y).score(Phi, y) > 0.98


def test_a_grid_over_pixels_is_refused():
    with pytest.raises(ValueError, match="curse of dimensionality"):
        basis.gaussian_grid(np.zeros((1, 784)))
