"""The linear classifier, trained by gradient descent on any of the losses."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array
from lclib.base import LinearModel
from lclib.descent import Weights
from lclib.losses import mean_loss
from lclib.training import DescentClassifier


def objective(
    weights: Weights,
    X: Array,
    labels: Array,
    *,
    loss: str = "logistic",
    weight_decay: float | Array = 0.0,
) -> tuple[float, Weights]:
    """Return E = (1/n) Σ L + (λ/2) ‖W‖², and its gradients (dW, db), at ``weights = (W, b)``.

    X is (n, d), and the labels run from 0 to k - 1. W is (d, k) and b is (k,); or, for two classes,
    W is (d,) and b is a number. λ is a number, or one for each row of W.
    """
    W, b = weights
    L, da = mean_loss(loss, X @ W + b, labels)
    pull = (weight_decay * W.T).T  # λ W, the penalty's gradient
    return L + float(np.vdot(pull, W)) / 2, (X.T @ da + pull, da.sum(axis=0))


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

    def steps(self, X: ArrayLike, y: ArrayLike, every: int | None = None) -> Iterator[Self]:
        """Train, and yield a fitted copy at the start and after each epoch, or `every` updates."""
        # Scale the columns. With few of them, a short z would let the bias's 1 set the rate.
        model, scaled, labels = self._scale(X, y, shortest=2)
        d, k = scaled.Z.shape[1], len(model.classes_)

        # Descend.
        model.learning_rate_ = self.learning_rate or model._automatic_rate(scaled)
        E = partial(objective, loss=self.loss, weight_decay=scaled.decay)
        for copy, (U, c) in model._descend(E, initial_weights(d, k), scaled, labels, 4500, every):
            # Map the weights back.
            copy.weights_, b = scaled.map_back(U, c)
            copy.bias_ = float(b) if k == 2 else b
            yield copy

    def _matrices(self) -> Weights:
        return (self.weights_,)
