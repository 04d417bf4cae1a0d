"""The linear classifier, trained by gradient descent on any of the losses."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array
from lclib._support.rate import rate_for_linear
from lclib._support.run import Run
from lclib.base import LinearModel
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

    _DECAYED = ("weights_",)

    def steps(self, X: ArrayLike, y: ArrayLike, every: int | None = None) -> Iterator[Self]:
        """Train, and yield a fitted copy at the start and after each epoch, or `every` updates."""
        run = Run(self, X, y, every, updates=4500)  # checks the options and the data
        start = initial_weights(run.d, run.k)
        rate = self.learning_rate or rate_for_linear(run)
        for model, (W, b) in self._train(run, objective, start, rate):
            model.weights_, model.bias_ = W, float(b) if run.k == 2 else b
            yield model
