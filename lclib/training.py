"""Training by gradient descent, as `LinearClassifier` and `TwoLayerNet` both do it."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.failure import check_descent
from lclib._support.inputs import Array, as_known_labels
from lclib._support.run import Record, Run
from lclib.activations import softmax
from lclib.base import Classifier
from lclib.descent import Weights, cosine_decay, descend, minibatches
from lclib.losses import mean_loss


@dataclass(eq=False, kw_only=True)
class DescentClassifier(Classifier, Record):
    """A classifier that minimises E = (1/n) Σ L + (λ/2) ‖W‖² by gradient descent.

    Parameters
    ----------
    loss : str
        "logistic" (or "cross-entropy"), "hinge", "weston-watkins", "crammer-singer" or
        "perceptron". All three hinges agree on two classes; on more, "hinge" is Weston-Watkins.
    learning_rate : float, optional
        The step size ε, on the features as they are. By default, descent runs on centred and
        rescaled features at a rate that suits them, and the weights are mapped back. E is the same.
    weight_decay : float
        λ. Biases are never decayed.
    batch_size : int
        m: 1 for online descent, n or more for batch descent.
    epochs : int, optional
        Passes over the data. By default, enough for a fixed number of updates.
    momentum : float
        μ, from 0 to below 1.
    schedule : str
        "cosine" lets the rate fall to zero. "constant", with ``momentum=0``, is plain descent.
    seed : int
        Seeds the batches and any random starting weights.

    Attributes
    ----------
    learning_rate_ : float
        The ε that training began with. An automatic one is for the rescaled features.
    epoch_, step_, loss_ : float, int, float
        The passes and the updates made so far, and the mean of E over the latest batches.
    loss_curve_ : array
        After ``fit``: `loss_` at the start and after each epoch.
    """

    loss: str = "logistic"
    learning_rate: float | None = None
    weight_decay: float = 1e-4
    batch_size: int = 200
    epochs: int | None = None
    momentum: float = 0.9
    schedule: str = "cosine"
    seed: int | None = 0

    _DECAYED: ClassVar[tuple[str, ...]]  # the attributes that make up W

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the (n, d) samples X and their (n,) classes y, or raise `TrainingError`."""
        curve = []
        for model in self.steps(X, y):
            curve.append(model.loss_)
            if not math.isfinite(model.loss_):
                break
        check_descent(model, curve, X, y)
        vars(self).update(vars(model), loss_curve_=np.array(curve))  # become the last copy
        return self

    @abstractmethod
    def steps(self, X: ArrayLike, y: ArrayLike, every: int | None = None) -> Iterator[Self]:
        """Train, and yield fitted copies: at the start, then after each epoch or `every` updates.

        The last copy is what ``fit`` gives. This model stays as it is, and divergence is no error.
        """

    def _train(
        self, run: Run, objective: Callable[..., tuple[float, Weights]], start: Weights, rate: float
    ) -> Iterator[tuple[Self, Weights]]:
        """Descend on `objective` from `start`. Yield copies of the model, each with its weights."""

        def gradient(weights: Weights, rows: Array) -> tuple[float, Weights]:
            X, labels = run.batch(rows)
            return objective(weights, X, labels, loss=self.loss, weight_decay=run.weight_decay)

        gradient, start = run.adapt(gradient, start)  # to the features' precision and rescaling
        batches = minibatches(run.n, self.batch_size, run.epochs, self.seed)
        rates = cosine_decay(rate, run.updates) if self.schedule == "cosine" else rate
        states = descend(gradient, start, batches, learning_rate=rates, momentum=self.momentum)
        return run.snapshots(gradient, start, rate, states)

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return the (n, k) softmax of the scores. Only the logistic loss calibrates it."""
        a = self.decision_function(X)
        return softmax(a if a.ndim == 2 else np.column_stack([np.zeros_like(a), a]))

    def objective(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return E, weight decay included, for the fitted weights on any samples."""
        a = self.decision_function(X)
        L, _ = mean_loss(self.loss, a, as_known_labels(y, len(a), self.classes_))
        W = np.concatenate([getattr(self, name) for name in self._DECAYED], axis=None)
        return L + float(np.sum((math.sqrt(self.weight_decay) * W) ** 2)) / 2
