import numpy as np
import pytest
from numpy.testing import assert_allclose

from lclib import ConvergenceWarning, Perceptron, datasets


def test_one_update_by_hand():
    # At w = 0 both samples get sgn(0) = +1, so only the negative one is wrong.
    model = Perceptron(learning_rate=0.5).fit([[2, 1], [-1, -2]], [1, -1])
    (update,) = model.updates_
    assert (update.sample, update.weights_before.tolist(), update.bias_before) == (1, [0, 0], 0)
    assert (model.weights_.tolist(), model.bias_, model.converged_) == ([0.5, 1], -0.5, True)


def test_the_record_replays_to_the_model():
    X, y = datasets.separable(100, margin=0.02, offset=0.5)
    w, b = np.array([-1.0, 0.5]), 0.25
    model = Perceptron(initial_weights=w, initial_bias=b).fit(X, y)
    assert len(model.updates_) > 3
    for update in model.updates_:
        x, s = X[update.sample], 2 * y[update.sample] - 1
        assert (w @ x + b >= 0) != (s > 0)
        w, b = w + s * x, b + s
        assert_allclose([*update.weights_after, update.bias_after], [*w, b])
    assert_allclose(model.weights_, w)
    assert model.score(X, y) == 1


@pytest.mark.parametrize("seed", range(10))
def test_the_mistake_bound(seed):
    X, y = datasets.separable(200, margin=0.1, seed=seed)
    model = Perceptron(fit_bias=False, seed=seed).fit(X, y)
    assert model.converged_ and model.bias_ == 0
    assert len(model.updates_) <= (np.linalg.norm(X, axis=1).max() / 0.1) ** 2


def test_it_stops_on_xor_and_says_so():
    with pytest.warns(ConvergenceWarning, match="did not converge"):
        model = Perceptron(max_updates=50).fit(*datasets.xor(4, noise=0))
    assert not model.converged_ and len(model.updates_) == 50


def test_success_on_the_last_allowed_update_is_convergence():
    assert Perceptron(max_updates=1).fit([[1], [-1]], [1, 0]).converged_


def test_bad_input():
    with pytest.raises(ValueError, match="two classes"):
        Perceptron().fit(*datasets.blobs())
    with pytest.raises(ValueError, match="initial_weights"):
        Perceptron(initial_weights=[1, 2, 3]).fit(*datasets.separable())
