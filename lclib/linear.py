"""The linear classifier, trained by gradient descent on any of the losses."""

from dataclasses import dataclass

import numpy as np

from lclib._support.estimator import LinearModel
from lclib._support.inputs import Array
from lclib.descent import Weights
from lclib.losses import mean_loss
from lclib.training import DescentClassifier


def objective(
    weights: Weights, X: Array, labels: Array, *, loss: str = "logistic", weight_decay: float = 0.0
) -> tuple[float, Weights]:
    """Return E = (1/n) Σ L + (λ/2) ‖W‖², and its gradients (dW, db), at ``weights = (W, b)``.

    X is (n, d), and the labels run from 0 to k - 1. W is (d, k) and b is (k,); or, for two classes,
    W is (d,) and b is a number.
    """
    W, b = weights
    L, da = mean_loss(loss, X @ W + b, labels)
    E = L + weight_decay / 2 * float(np.vdot(W, W))
    return E, (X.T @ da + weight_decay * W, da.sum(axis=0))


def initial_weights(d: int, k: int) -> Weights:
    """Return (W, b), all zero. Two classes need one activation, and more need k."""
    outputs = () if k == 2 else (k,)
    return np.zeros((d, *outputs)), np.zeros(outputs)


@dataclass(eq=False)
class LinearClassifier(DescentClassifier, LinearModel):
    """A linear classifier with the activations a = Wᵀx + b, trained from W = 0 and b = 0.

    Its options are those of `lclib.training.DescentClassifier`. By default it makes 4,500 updates.

    Attributes
    ----------
    weights_ : array of shape (d,) for two classes, else (d, k)
    bias_ : float for two classes, else array of shape (k,)
    """

    loss: str = "logistic"

    DEFAULT_UPDATES = 4500
    BOLDNESS = 1.0

    def _start(self, d: int, k: int) -> Weights:
        return initial_weights(d, k)

    def _objective(self, weights: Weights, X: Array, labels: Array) -> tuple[float, Weights]:
        return objective(weights, X, labels, loss=self.loss, weight_decay=float(self.weight_decay))

    def _layer_inputs(self, weights: Weights, X: Array) -> list[Array]:
        return [X]

    def _adopt(self, weights: Weights) -> None:
        W, b = weights
        self.weights_, self.bias_ = W, float(b) if W.ndim == 1 else b

    def _weights(self) -> Weights:
        return self.weights_, self.bias_
