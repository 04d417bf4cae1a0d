"""The two-layer network: a linear classifier on basis functions that it learns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array, check_count, check_option
from lclib.activations import ACTIVATIONS
from lclib.descent import Weights
from lclib.losses import mean_loss
from lclib.scaling import Scaled
from lclib.training import DescentClassifier


def forward(weights: Weights, X: Array, activation: str = "relu") -> tuple[Array, Array, Array]:
    """Return a1 = X W1 + b1, z = h(a1) and a2 = z W2 + b2, at ``weights = (W1, b1, W2, b2)``."""
    check_option("activation", activation, ACTIVATIONS)
    W1, b1, W2, b2 = weights
    a1 = X @ W1 + b1
    z = ACTIVATIONS[activation].function(a1)
    return a1, z, z @ W2 + b2


def objective(
    weights: Weights,
    X: Array,
    labels: Array,
    *,
    activation: str = "relu",
    loss: str = "logistic",
    weight_decay: float = 0.0,
    row_decay: Array | None = None,
) -> tuple[float, Weights]:
    """Return E = (1/n) Σ L + (λ/2) (‖W1‖² + ‖W2‖²), and its gradients (dW1, db1, dW2, db2).

    X is (n, d), the labels run from 0 to k - 1, W1 is (d, hidden) and b1 is (hidden,). W2 is
    (hidden, k) and b2 is (k,); or, for two classes, W2 is (hidden,) and b2 is a number. `row_decay`
    gives each row of W1 a λ of its own.
    """
    W1, _, W2, _ = weights
    a1, z, a2 = forward(weights, X, activation)
    E, da2 = mean_loss(loss, a2, labels)

    dz = da2 @ W2.T if W2.ndim == 2 else np.outer(da2, W2)
    da1 = dz * ACTIVATIONS[activation].derivative(a1)
    dW1, dW2 = X.T @ da1, z.T @ da2

    # The penalty's gradient is λ W.
    pull1 = ((weight_decay if row_decay is None else row_decay) * W1.T).T
    pull2 = weight_decay * W2
    E += float(np.vdot(pull1, W1) + np.vdot(pull2, W2)) / 2
    dW1 += pull1
    dW2 += pull2
    return E, (dW1, da1.sum(axis=0), dW2, da2.sum(axis=0))


def initial_weights(d: int, hidden: int, k: int, seed: int | None = 0) -> Weights:
    """Return (W1, b1, W2, b2): Gaussian weights of variance 2 / d and 1 / hidden, zero biases."""
    check_count("hidden", hidden)
    rng = np.random.default_rng(seed)
    outputs = () if k == 2 else (k,)
    W1 = rng.normal(0, np.sqrt(2 / d), (d, hidden))
    W2 = rng.normal(0, np.sqrt(1 / hidden), (hidden, *outputs))
    return W1, np.zeros(hidden), W2, np.zeros(outputs)


@dataclass(eq=False)
class TwoLayerNet(DescentClassifier):
    """A network with the features z = h(W1ᵀx + b1) and the activations a = W2ᵀz + b2.

    It also takes the options of `lclib.training.DescentClassifier`. By default it makes 1,500
    updates.

    Parameters
    ----------
    hidden : int
        The number of hidden units.
    activation : str
        h: "relu", "tanh", "sigmoid" or "softplus".

    Attributes
    ----------
    W1_ : array of shape (d, hidden)
    b1_ : array of shape (hidden,)
    W2_ : array of shape (hidden,) for two classes, else (hidden, k)
    b2_ : a number for two classes, else array of shape (k,)
    """

    hidden: int = 100
    activation: str = "relu"

    def steps(self, X: ArrayLike, y: ArrayLike, every: int | None = None) -> Iterator[Self]:
        """Train, and yield a fitted copy at the start and after each epoch, or `every` updates."""
        # Scale the columns.
        model, scaled, labels = self._scale(X, y, shortest=0)
        start = initial_weights(scaled.Z.shape[1], self.hidden, len(model.classes_), self.seed)

        # Descend.
        model.learning_rate_ = self.learning_rate or model._rate_from(start, scaled)
        h, lam = self.activation, model.weight_decay_
        E = partial(
            objective, activation=h, loss=self.loss, weight_decay=lam, row_decay=scaled.decay
        )
        for copy, (U, c, W2, b2) in model._descend(E, start, scaled, labels, 1500, every):
            # Map the weights back.
            yield copy._holding(*scaled.map_back(U, c), W2, b2)

    def _rate_from(self, start: Weights, scaled: Scaled) -> float:
        _, z, _ = forward(start, scaled.sample, self.activation)
        # A narrow net's error starts out flat, and sharpens as its weights grow.
        rate = self._automatic_rate(scaled, z, boldness=4, most=0.5)
        # Long steps switch off all of a few units, which the perceptron loss finds perfect.
        return rate * min(1, self.hidden / 50) if self.loss == "perceptron" else rate

    def _holding(self, W1: Array, b1: Array, W2: Array, b2: Array) -> Self:
        self.W1_, self.b1_, self.W2_, self.b2_ = W1, b1, W2, b2
        self.activation_ = self.activation  # the one that these weights were trained with
        return self

    def _matrices(self) -> Weights:
        return self.W1_, self.W2_

    def hidden_features(self, X: ArrayLike) -> Array:
        """Return z, the (n, hidden) outputs of the hidden units."""
        a1 = self._features(X) @ self.W1_ + self.b1_
        return ACTIVATIONS[self.activation_].function(a1)

    def decision_function(self, X: ArrayLike) -> Array:
        """Return a = z W2 + b2: (n,) for two classes, positive for ``classes_[1]``; else (n, k)."""
        return self.hidden_features(X) @ self.W2_ + self.b2_
