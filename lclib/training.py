"""Training by gradient descent, as `LinearClassifier` and `TwoLayerNet` both do it."""

import math
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from lclib._support import inputs as checks
from lclib._support.estimator import Classifier
from lclib._support.inputs import Array
from lclib._support.progress import progress
from lclib.activations import softmax
from lclib.descent import State, Weights, cosine_decay, descend, minibatches
from lclib.diagnosis import TrainingError, diagnose
from lclib.losses import LOSSES, weston_watkins
from lclib.scaling import second_moments


class _Record:
    """What training notes on a model. These are no options, so they stand outside the dataclass."""

    learning_rate_: float
    epoch_: float
    step_: int
    loss_: float


@dataclass(eq=False, kw_only=True)
class DescentClassifier(Classifier, _Record):
    """A classifier that minimises E = (1/n) Σ L + (λ/2) ‖W‖² by gradient descent.

    Parameters
    ----------
    loss : str
        "logistic" (or "cross-entropy"), "hinge", "weston-watkins", "crammer-singer" or
        "perceptron". All three hinges agree on two classes; on more, "hinge" is Weston-Watkins.
    learning_rate : float, optional
        The step size ε. By default it is chosen to suit the size of the features.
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
        The ε that training began with.
    epoch_, step_ : float, int
        The passes and the updates made so far.
    loss_ : float
        The mean of E over the latest batches.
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

    DEFAULT_UPDATES: ClassVar[int]
    BOLDNESS: ClassVar[float]  # a factor in the default rate, chosen on validation data
    MAX_RATE: ClassVar[float] = math.inf  # the default rate is never above this

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the (n, d) samples X and their (n,) classes y.

        Raises `TrainingError` if a high rate or the features' scale spoilt the result.
        """
        curve = []
        for model in self.steps(X, y):
            curve.append(model.loss_)
            if not math.isfinite(model.loss_):
                break
        x = checks.as_floats(X)
        diagnose(model, curve, x, checks.as_labels(y, len(x)))
        vars(self).update(vars(model), loss_curve_=np.array(curve))
        return self

    def steps(self, X: ArrayLike, y: ArrayLike, every: int | None = None) -> Iterator[Self]:
        """Train, and yield fitted copies: at the start, then after each epoch or `every` updates.

        The last copy is what ``fit`` gives. This model stays as it is, and divergence is no error.
        """
        self._check_options()
        x = np.ascontiguousarray(checks.as_features(X))  # batches are read row by row
        classes, labels = checks.encode_labels(y, len(x))
        per_epoch = math.ceil(len(x) / self.batch_size)
        epochs = self.epochs or math.ceil(self.DEFAULT_UPDATES / per_epoch)
        every, updates = per_epoch if every is None else every, epochs * per_epoch
        checks.check_count("every", every)
        start = tuple(w.astype(x.dtype) for w in self._start(x.shape[1], len(classes)))
        rate = self.learning_rate or self._safe_rate(start, x, len(classes))

        def gradient(weights: Weights, rows: Array) -> tuple[float, Weights]:
            return self._objective(weights, x.take(rows, axis=0), labels[rows])

        model = replace(self)
        model._remember(X, classes)
        model.learning_rate_ = rate
        first = State(0, start, gradient(start, checks.some_rows(len(x), 1000))[0])
        yield model._at(first, per_epoch)
        states = descend(
            gradient,
            start,
            minibatches(len(x), self.batch_size, epochs, self.seed),
            learning_rate=cosine_decay(rate, updates) if self.schedule == "cosine" else rate,
            momentum=self.momentum,
        )
        losses = []
        for state in progress(states, updates):
            losses.append(state.loss)
            if state.step % every == 0 or state.step == updates:
                yield model._at(state._replace(loss=sum(losses) / len(losses)), per_epoch)
                losses = []

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return the (n, k) softmax of the scores. Only the logistic loss calibrates it."""
        a = self.decision_function(X)
        return softmax(a if a.ndim == 2 else np.column_stack([np.zeros_like(a), a]))

    def objective(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return E, weight decay included, for the fitted weights on any samples."""
        x = self._features(X)
        t = checks.as_labels(y, len(x))[:, None] == self.classes_
        if not t.any(axis=1).all():
            raise ValueError(f"y holds labels that are not among the classes, {self.classes_}.")
        return self._objective(self._weights(), x, t.argmax(axis=1))[0]

    def _at(self, state: State, per_epoch: int) -> Self:
        model = copy(self)
        model._adopt(state.weights)
        model.step_, model.epoch_, model.loss_ = state.step, state.step / per_epoch, state.loss
        return model

    def _check_options(self) -> None:
        checks.check_option("loss", self.loss, LOSSES)
        checks.check_option("schedule", self.schedule, ("cosine", "constant"))
        checks.check_positive("weight_decay", self.weight_decay, or_zero=True)
        checks.check_count("batch_size", self.batch_size)
        checks.check_momentum(self.momentum)
        if self.learning_rate is not None:
            checks.check_positive("learning_rate", self.learning_rate)
        if self.epochs is not None:
            checks.check_count("epochs", self.epochs)

    def _safe_rate(self, start: Weights, X: Array, k: int) -> float:
        """Choose ε: smaller for large features, small batches and strong weight decay."""
        inputs = self._layer_inputs(start, X[checks.some_rows(len(X), 1000)])
        curvature, noise = np.max([second_moments(layer) for layer in inputs], axis=0)
        noise /= min(self.batch_size, len(X)) * (1 - self.momentum)
        steepness = k - 1 if LOSSES[self.loss][1] is weston_watkins else 1  # it sums k - 1 hinges
        rate = 1 / (steepness * (curvature / 6 + noise) / self.BOLDNESS + self.weight_decay)
        if not rate > 0:
            raise TrainingError("The features are so large that they overflow. Scale them down.")
        rate = min(rate, self.MAX_RATE)
        return float(rate if self.schedule == "cosine" else rate / 4)

    # What a subclass supplies.
    def _start(self, d: int, k: int) -> Weights:
        raise NotImplementedError

    def _objective(self, weights: Weights, X: Array, labels: Array) -> tuple[float, Weights]:
        raise NotImplementedError

    def _layer_inputs(self, weights: Weights, X: Array) -> list[Array]:
        raise NotImplementedError

    def _adopt(self, weights: Weights) -> None:
        raise NotImplementedError

    def _weights(self) -> Weights:
        raise NotImplementedError
