import numpy as np
import pytest
from numpy.testing import assert_allclose
from threadpoolctl import threadpool_info, threadpool_limits

from lclib import LinearClassifier, TwoLayerNet, datasets, linear, losses, network
from lclib.descent import cosine_decay, descend, minibatches
from lclib.scaling import Scaled

X, y = datasets.blobs(100)


@pytest.mark.parametrize("kind", [LinearClassifier, TwoLayerNet])
def test_steps_run_from_the_start_to_what_fit_gives(kind):
    model = kind(epochs=3, batch_size=25, weight_decay=1e-4)
    snapshots = list(model.steps(X, y))
    assert not hasattr(model, "classes_")
    assert [(s.epoch_, s.step_) for s in snapshots] == [(0, 0), (1, 4), (2, 8), (3, 12)]
    assert snapshots[0].loss_ == pytest.approx(snapshots[0].objective(X, y), rel=1e-12)
    assert snapshots[0].loss_ > snapshots[-1].objective(X, y)
    assert (model.fit(X, y).predict_proba(X) == snapshots[-1].predict_proba(X)).all()
    assert model.loss_curve_.tolist() == [s.loss_ for s in snapshots]
    assert [s.step_ for s in model.steps(X, y, every=5)] == [0, 5, 10, 12]


def test_the_public_parts_make_the_model():
    *_, last = descend(
        lambda weights, rows: linear.objective(weights, X[rows], y[rows], weight_decay=1e-4),
        linear.initial_weights(2, 3),
        minibatches(100, 10, epochs=4, seed=7),
        learning_rate=cosine_decay(0.1, 40),
        momentum=0.9,
    )
    model = LinearClassifier(learning_rate=0.1, batch_size=10, epochs=4, seed=7).fit(X, y)
    assert_allclose(model.weights_, last.weights[0])


@pytest.mark.filterwarnings("error")
def test_steps_show_divergence():
    *_, last = LinearClassifier(learning_rate=1e3, weight_decay=1, epochs=300).steps(X, y)
    assert last.epoch_ == 300 and np.isnan(last.weights_).all()


def test_the_seed_decides_the_result():
    a, b, c = (TwoLayerNet(epochs=2, seed=seed).fit(X, y).W1_ for seed in (1, 1, 2))
    assert (a == b).all() and (a != c).any()


def test_the_objective_refuses_unknown_labels():
    with pytest.raises(ValueError, match="not among the classes"):
        LinearClassifier(epochs=1).fit(X, y).objective(X, y + 1)


def test_a_given_rate_is_the_lectures_descent_on_the_features_as_they_are():
    raw = np.c_[X * (3, 0.1) + 2, np.zeros(100), np.ones(100)]
    weights = network.initial_weights(4, 5, 3)
    for _ in range(10):
        _, gradients = network.objective(weights, raw, y, weight_decay=1e-4)
        weights = [w - 0.05 * g for w, g in zip(weights, gradients)]
    model = TwoLayerNet(5, learning_rate=0.05, epochs=10, momentum=0, schedule="constant")
    assert_allclose(model.fit(raw, y).W1_, weights[0])


@pytest.mark.parametrize("loss", losses.LOSSES)
@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("rate", [None, 0.01])
def test_float32_stays_float32(loss, k, rate):
    model = TwoLayerNet(5, loss=loss, learning_rate=rate, weight_decay=np.float64(0.1), epochs=1)
    *_, last = model.steps(np.float32(X), np.arange(100) % k)
    assert {w.dtype for w in (last.W1_, last.b1_, last.W2_, last.b2_)} == {np.dtype(np.float32)}


def test_a_given_rate_needs_no_copy_of_the_features():
    assert Scaled.as_they_are(X, 0.1).Z is X


@pytest.mark.parametrize("k", [2, 3])
def test_each_row_may_have_a_decay_of_its_own(k):
    rng, rows, labels = np.random.default_rng(0), np.array([0.5, 3.0]), y % k
    for module, start, options in [
        (linear, linear.initial_weights(2, k), {"weight_decay": rows}),
        (network, network.initial_weights(2, 4, k), {"row_decay": rows}),
    ]:
        weights = [w + rng.normal(size=w.shape) for w in start]
        E, gradients = module.objective(weights, X, labels, **options)
        L, plain = module.objective(weights, X, labels)
        W = weights[0]
        assert_allclose(E - L, (0.5 * np.sum(W[0] ** 2) + 3 * np.sum(W[1] ** 2)) / 2)
        assert_allclose(gradients[0] - plain[0], [0.5 * W[0], 3 * W[1]])


@pytest.mark.parametrize(("hidden", "taken"), [(100, 1), (100_000, 2)])
def test_the_size_decides_the_threads_and_the_caller_keeps_theirs(monkeypatch, hidden, taken):
    def threads():
        pools = threadpool_info()
        return min(pool["num_threads"] for pool in pools if pool["user_api"] == "blas")

    def watched(*args, **options):
        inside.append(threads())
        return objective(*args, **options)

    inside, objective = [], network.objective
    monkeypatch.setattr(network, "objective", watched)
    with threadpool_limits(2):
        outside = [threads() for _ in TwoLayerNet(hidden, learning_rate=0.1, epochs=2).steps(X, y)]
    assert outside == [2, 2, 2] and inside == [taken] * 3
