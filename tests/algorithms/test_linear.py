import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC, LinearSVC

from lclib import LinearClassifier, datasets, linear
from lclib.gradcheck import check_gradient
from lclib.losses import LOSSES


def optimum(X, y, decay):
    """scikit-learn sums the weighted losses and adds ½‖w‖²."""
    weight = np.full(len(X), 1 / (decay * len(X)))
    return LogisticRegression(tol=1e-10, max_iter=1000).fit(X, y, sample_weight=weight)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("k", [2, 4])
def test_gradients_match_finite_differences(loss, k):
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=(11, 3)), rng.integers(k, size=11)
    weights = [rng.normal(size=w.shape) for w in linear.initial_weights(3, k)]
    errors = check_gradient(
        lambda w: linear.objective(w, X, y, loss=loss, weight_decay=0.3), weights
    )
    assert max(errors) < 1e-6


def test_one_update_by_hand():
    # At zero, dL/da = -s / 2. The mean of s x is (2 + 4 + 3) / 3, and the mean of s is 1 / 3.
    model = LinearClassifier(learning_rate=0.6, epochs=1).fit([[2], [4], [-3]], [1, 1, 0])
    assert_allclose([*model.weights_, model.bias_], [0.9, 0.1])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "decay"),
    [(datasets.gaussians(), 1e-4), (datasets.blobs(500), 1e-4), (datasets.spirals(), 0.1)],
)
def test_defaults_reach_the_logistic_optimum(data, decay):
    X, y = data.X + 0.5, data.y  # off centre, so that a decayed bias would show
    model = LinearClassifier(weight_decay=decay).fit(X, y)
    best = optimum(X, y, decay)
    assert_allclose(model.weights_, best.coef_.T.squeeze(), atol=5e-3)
    assert_allclose(model.predict_proba(X), best.predict_proba(X), atol=2e-3)


@pytest.mark.slow
def test_defaults_reach_the_hinge_optimum():
    X, y = datasets.gaussians()
    model = LinearClassifier("hinge", weight_decay=0.01).fit(X, y)
    best = SVC(kernel="linear", C=1 / (0.01 * len(X)), tol=1e-9).fit(X, y)
    assert_allclose([*model.weights_, model.bias_], [*best.coef_[0], *best.intercept_], atol=2e-3)


@pytest.mark.slow
def test_defaults_reach_the_crammer_singer_optimum():
    X, y = datasets.blobs()
    model = LinearClassifier("crammer-singer", weight_decay=0.01).fit(X, y)
    other = LinearSVC(multi_class="crammer_singer", C=1 / (0.01 * len(X))).fit(X, y)
    weights = other.coef_.T, other.intercept_
    E, _ = linear.objective(weights, X, y, loss="crammer-singer", weight_decay=0.01)
    assert_allclose(model.objective(X, y), E, atol=1e-4)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(("k", "shape"), [(2, (2,)), (3, (2, 3))])
def test_every_loss_takes_any_number_of_classes(loss, k, shape):
    X, y = datasets.blobs(k=k, noise=0.2)
    model = LinearClassifier(loss, epochs=50).fit(X, y)
    assert model.weights_.shape == shape and np.shape(model.bias_) == shape[1:]
    assert model.score(X, y) > 0.98


@pytest.mark.slow
def test_defaults_beat_the_lecture_on_mnist():
    train, test = datasets.mnist()
    model = LinearClassifier().fit(*train)
    assert 1 - model.score(*test) <= 0.076
    assert model.weights_.dtype == np.float32


def test_a_short_run_on_few_features_comes_close_to_the_optimum():
    X, y = datasets.gaussians(40, distance=5.5, seed=3)
    best = optimum(X, y, 0.01)
    E, _ = linear.objective((best.coef_[0], best.intercept_[0]), X, y, weight_decay=0.01)
    assert LinearClassifier(weight_decay=0.01, epochs=120).fit(X, y).objective(X, y) < 1.03 * E
