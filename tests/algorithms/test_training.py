import numpy as np
import pytest
from numpy.testing import assert_allclose

from lclib import LinearClassifier, TwoLayerNet, datasets, linear
from lclib.descent import cosine_decay, descend, minibatches

X, y = datasets.blobs(100)


@pytest.mark.parametrize("kind", [LinearClassifier, TwoLayerNet])
def test_steps_run_from_the_start_to_what_fit_gives(kind):
    model = kind(epochs=3, batch_size=25)
    snapshots = list(model.steps(X, y))
    assert not hasattr(model, "classes_")
    assert [(s.epoch_, s.step_) for s in snapshots] == [(0, 0), (1, 4), (2, 8), (3, 12)]
    assert snapshots[0].loss_ == snapshots[0].objective(X, y) > snapshots[-1].objective(X, y)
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
