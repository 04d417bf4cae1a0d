"""When `fit` raises TrainingError, and when it must not."""

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris

from lclib import LinearClassifier, TrainingError, TwoLayerNet, basis, datasets

pytestmark = pytest.mark.filterwarnings("error")
both = pytest.mark.parametrize("kind", [LinearClassifier, TwoLayerNet])

rng = np.random.default_rng(0)
X, y = datasets.gaussians()
SPIRALS = datasets.spirals()
RARE = np.r_[rng.normal(0, 1, (190, 2)), rng.normal(4, 1, (10, 2))], np.arange(200) >= 190
PLAIN = {"momentum": 0, "schedule": "constant"}

HONEST = {
    "xor": (datasets.xor(), {}),
    "xor, perceptron loss": (datasets.xor(), {"loss": "perceptron", "learning_rate": 1}),
    "random labels": ((rng.normal(size=(200, 5)), rng.integers(3, size=200)), {}),
    "tiny noise": ((rng.normal(size=(200, 40)) * np.logspace(-9, 0, 40), y), {}),
    "a rare class": (RARE, {"loss": "hinge"}),
    "strong decay": ((X, y), {"weight_decay": 1e3}),
    "one epoch": (load_iris(return_X_y=True), {"epochs": 1}),
    "narrow Gaussians": ((basis.gaussian_grid(SPIRALS.X, 10, 0.03), SPIRALS.y), {}),
    "the lecture's slow run": ((X, y), {"learning_rate": 1e-3, "batch_size": 10, "epochs": 5}),
    "the lecture's spirals": (SPIRALS, {"learning_rate": 1, "batch_size": 100, **PLAIN}),
}


@pytest.mark.parametrize(
    "model",
    [
        TwoLayerNet(learning_rate=1e3),
        TwoLayerNet(learning_rate=10, epochs=300),  # every relu dies
        LinearClassifier(learning_rate=10, weight_decay=10),
        LinearClassifier(learning_rate=300, batch_size=10, epochs=20, **PLAIN),  # it stays finite
    ],
)
def test_divergence_is_named(model):
    with pytest.raises(TrainingError, match="diverged at learning_rate=.*Lower it.*None.$"):
        model.fit(X, y)


@both
def test_raw_pixels_with_a_rate_meant_for_scaled_ones(kind):
    X, y = load_digits(return_X_y=True)
    with pytest.raises(TrainingError, match="diverged.*255"):
        kind(learning_rate=0.1, epochs=2).fit(X * 16, y)


@both
@pytest.mark.parametrize("case", HONEST)
def test_hard_problems_and_short_runs_are_no_failures(kind, case):
    data, options = HONEST[case]
    assert np.isfinite(kind(**{"epochs": 50, **options}).fit(*data).objective(*data))


def test_a_failed_fit_leaves_the_model_as_it_was():
    model = LinearClassifier(learning_rate=0.1, epochs=20)
    with pytest.raises(TrainingError):
        model.fit(X * 1e200, y)
    assert vars(model) == model.get_params()
    before = model.fit(X, y).decision_function(X)
    with pytest.raises(TrainingError):
        model.fit(X * 1e200, y)
    assert (model.decision_function(X) == before).all()
