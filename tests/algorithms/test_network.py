import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.neural_network import MLPClassifier

from lclib import TwoLayerNet, datasets, network
from lclib.activations import ACTIVATIONS
from lclib.gradcheck import check_gradient


def test_a_hand_made_net_computes_xor():
    weights = np.ones((2, 2)), np.array([0, -1]), np.array([1, -2]), 0
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    assert network.forward(weights, X)[2].tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("loss", ["logistic", "hinge"])
@pytest.mark.parametrize("k", [2, 4])
def test_gradients_match_finite_differences(activation, loss, k):
    rng = np.random.default_rng(2)
    X, y = rng.normal(size=(11, 3)), rng.integers(k, size=11)
    weights = [rng.normal(size=w.shape) for w in network.initial_weights(3, 5, k)]
    options = {"activation": activation, "loss": loss, "weight_decay": 0.3}
    assert max(check_gradient(lambda w: network.objective(w, X, y, **options), weights)) < 1e-6


def test_training_follows_scikit_learn_from_the_same_start():
    X, y = datasets.blobs()
    other = MLPClassifier(
        (7,), solver="sgd", learning_rate_init=0.1, nesterovs_momentum=False, alpha=0.01 * len(X)
    )
    other.set_params(momentum=0).partial_fit(X, y, classes=[0, 1, 2])  # makes its arrays
    W1, b1, W2, b2 = network.initial_weights(2, 7, 3)
    other.coefs_, other.intercepts_ = [W1, W2], [b1, b2]
    for _ in range(20):
        other.partial_fit(X, y)
    options = {"momentum": 0, "schedule": "constant", "epochs": 20, "weight_decay": 0.01}
    model = TwoLayerNet(7, learning_rate=0.1, **options).fit(X, y)
    assert_allclose(model.W1_, other.coefs_[0])
    assert_allclose(model.predict_proba(X), other.predict_proba(X))


@pytest.mark.slow
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_defaults_fit_the_spirals(activation):
    X, y = datasets.spirals()
    assert TwoLayerNet(activation=activation).fit(X, y).score(X, y) >= 0.96


@pytest.mark.slow
@pytest.mark.parametrize(("hidden", "seed", "least"), [(4, 1, 0.7), (4, 2, 0.7), (10, 0, 0.96)])
def test_the_default_rate_suits_a_narrow_net(hidden, seed, least):
    X, y = datasets.spirals(seed=seed)
    assert TwoLayerNet(hidden, seed=seed).fit(X, y).score(X, y) >= least


@pytest.mark.slow
@pytest.mark.parametrize("hidden", [4, 10])
def test_the_default_rate_keeps_a_narrow_net_alive_under_the_perceptron_loss(hidden):
    for data, least in (load_iris(return_X_y=True), 0.9), (datasets.moons(), 0.8):
        assert TwoLayerNet(hidden, loss="perceptron").fit(*data).score(*data) > least


def test_hidden_features_feed_the_second_layer_even_after_options_change():
    X, y = datasets.moons()
    model = TwoLayerNet(8, "tanh", epochs=5).fit(X, y).set_params(activation="relu")
    z = np.tanh(X @ model.W1_ + model.b1_)
    assert_allclose(model.hidden_features(X), z)
    assert_allclose(model.decision_function(X), z @ model.W2_ + model.b2_)


@pytest.mark.slow
def test_defaults_beat_the_lecture_on_mnist():
    train, test = datasets.mnist()
    model = TwoLayerNet().fit(*train)
    assert 1 - model.score(*test) <= 0.021  # with room for another machine's rounding
    assert model.W1_.dtype == model.decision_function(test.X).dtype == np.float32
