import numpy as np
import pytest
from numpy.testing import assert_allclose
from threadpoolctl import threadpool_info, threadpool_limits

from lclib import LinearClassifier, TwoLayerNet, datasets, linear, losses, network
from lclib._support import speed
from lclib._support.rare import RareLast, Split
from lclib.descent import cosine_decay, descend, minibatches

X, y = datasets.blobs(100)


@pytest.mark.parametrize("kind", [LinearClassifier, TwoLayerNet])
def test_steps_run_from_the_start_to_what_fit_gives(kind):
    model = kind(epochs=3, batch_size=25)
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


def mostly_zeros(common, rare, blank):
    """1,200 rows, which is more than are sampled. Each rare column is used by a single row."""
    rng = np.random.default_rng(0)
    lone = rng.permutation(np.eye(1200, rare))
    return rng.permutation(
        np.c_[rng.normal(size=(1200, common)), lone, np.zeros((1200, blank))].T
    ).T


@pytest.mark.parametrize("columns", [(20, 150, 30), (3, 200, 0), (16, 0, 200), (0, 0, 200)])
@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("kind", [LinearClassifier, TwoLayerNet])
def test_skipping_zeros_changes_no_weight_and_no_loss(kind, k, columns):
    wide, labels = mostly_zeros(*columns), np.arange(1200) % k
    assert isinstance(RareLast(wide, 200).batch(np.arange(200))[0], Split)
    if kind is TwoLayerNet:
        objective, start = network.objective, network.initial_weights(sum(columns), 100, k)
    else:
        objective, start = linear.objective, linear.initial_weights(sum(columns), k)
    states = descend(
        lambda weights, rows: objective(weights, wide[rows], labels[rows], weight_decay=0.1),
        start,
        minibatches(1200, 200, epochs=2),
        learning_rate=cosine_decay(0.1, 12),
        momentum=0.9,
    )
    _, *copies = kind(learning_rate=0.1, weight_decay=0.1, epochs=2).steps(wide, labels, every=1)
    for copy, state in zip(copies, states, strict=True):
        W = copy.W1_ if kind is TwoLayerNet else copy.weights_
        assert_allclose(W, state.weights[0], atol=1e-12)
        assert_allclose(copy.loss_, state.loss)


@pytest.mark.parametrize("loss", losses.LOSSES)
@pytest.mark.parametrize("k", [2, 3])
def test_skipping_zeros_keeps_float32(loss, k):
    wide = mostly_zeros(20, 150, 30).astype(np.float32)
    model = TwoLayerNet(5, loss=loss, learning_rate=0.01, epochs=1)
    *_, last = model.steps(wide, np.arange(1200) % k)
    assert last.W1_.dtype == np.float32


def test_dense_data_and_small_batches_are_neither_split_nor_copied():
    for data, batch_size in [(mostly_zeros(200, 0, 0), 200), (mostly_zeros(20, 150, 30), 1)]:
        data = np.ascontiguousarray(data)
        assert RareLast(data, batch_size).common is data


@pytest.mark.parametrize(
    ("seconds", "ends_on"),
    [([0.001] * 40, 2), ([0.001] * 9 + [5] + [0.001] * 30, 2), ([0.001] * 9 + [0.02] * 31, 1)],
    ids=["quiet", "one hiccup", "busy"],
)
def test_large_updates_drop_to_one_thread_only_on_a_busy_machine(monkeypatch, seconds, ends_on):
    def updates():
        for took in seconds:
            clock.append(took)
            yield min(p["num_threads"] for p in threadpool_info() if p["user_api"] == "blas")

    clock = []
    monkeypatch.setattr(speed, "perf_counter", lambda: sum(clock))
    with threadpool_limits(2):
        threads = list(speed.on_free_cores(updates()))
    assert threads[:6] == [1, 1, 1, 1, 1, 2] and threads[-1] == ends_on


def test_small_training_takes_one_thread_and_gives_the_others_back(monkeypatch):
    def threads():
        pools = threadpool_info()
        return min(pool["num_threads"] for pool in pools if pool["user_api"] == "blas")

    def watched(*args, **options):
        inside.append(threads())
        return objective(*args, **options)

    inside, objective = [], network.objective
    monkeypatch.setattr(network, "objective", watched)
    with threadpool_limits(2):
        outside = [threads() for _ in TwoLayerNet(epochs=2).steps(X, y)]
    assert outside == [2, 2, 2] and inside[1:] == [1, 1]
