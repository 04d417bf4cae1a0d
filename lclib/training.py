"""Training by gradient descent, as `LinearClassifier` and `TwoLayerNet` both do it."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lclib._support import inputs
from lclib._support.inputs import Array
from lclib._support.progress import progress
from lclib._support.speed import threads_for
from lclib.activations import softmax
from lclib.base import Classifier, TrainingError
from lclib.descent import Weights, clipped, cosine_decay, descend, minibatches
from lclib.losses import mean_loss
from lclib.scaling import Scaled, odd_features, rescale, second_moments

DECAY = 1e-4  # the default λ

Objective = Callable[[Weights, Array, Array], tuple[float, Weights]]


class Record:
    """What training notes on a model. These are no options, so they stand outside the dataclass."""

    learning_rate_: float
    weight_decay_: float
    units_: Array
    epoch_: float
    step_: int
    loss_: float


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
        rescaled features at a rate that suits them, and the weights are mapped back.
    weight_decay : float, optional
        λ, on the weights in the features' own units. By default it is 1e-4, and with the automatic
        rate each feature's range is its unit, so that units do not matter. No bias is decayed.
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
    weight_decay_, units_ : float, array of shape (d,)
        λ, and the number by which the penalty multiplies each feature's weights: its range, or 1.
    epoch_, step_, loss_ : float, int, float
        The passes and the updates made so far, and the mean of E over the latest batches.
    loss_curve_ : array
        After ``fit``: `loss_` at the start and after each epoch.
    """

    loss: str = "logistic"
    learning_rate: float | None = None
    weight_decay: float | None = None
    batch_size: int = 200
    epochs: int | None = None
    momentum: float = 0.9
    schedule: str = "cosine"
    seed: int | None = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the (n, d) samples X and their (n,) classes y, or raise `TrainingError`."""
        curve = []
        for model in self.steps(X, y):
            curve.append(model.loss_)
            if not math.isfinite(model.loss_):
                break
        model._check_for_divergence(curve, X, y)
        vars(self).update(vars(model), loss_curve_=np.array(curve))  # become the last copy
        return self

    @abstractmethod
    def steps(self, X: ArrayLike, y: ArrayLike, every: int | None = None) -> Iterator[Self]:
        """Train, and yield fitted copies: at the start, then after each epoch or `every` updates.

        The last copy is what ``fit`` gives. This model stays as it is, and divergence is no error.
        """

    def _scale(self, X: ArrayLike, y: ArrayLike, shortest: float) -> tuple[Self, Scaled, Array]:
        """Return a copy of the model to train, the scaled features, and labels from 0 to k - 1."""
        self._check_options()
        x = inputs.as_features(X)
        classes, labels = inputs.encode_labels(y, len(x))
        lam = DECAY if self.weight_decay is None else float(self.weight_decay)
        if self.learning_rate:
            scaled = Scaled.as_they_are(x, lam)
        else:
            scaled = rescale(x, lam, self.weight_decay is None, shortest)

        model = replace(self)  # the options alone, without any earlier fit
        model._remember(X, classes)
        model.weight_decay_, model.units_ = lam, np.ones(x.shape[1])
        model.units_[scaled.kept] = scaled.unit
        return model, scaled, labels

    def _automatic_rate(
        self, scaled: Scaled, *hidden: Array, boldness: float = 1, most: float = math.inf
    ) -> float:
        """Return ε, given also any hidden layer's outputs on `scaled.sample`.

        It is smaller for sharp curvature, for the noise of small batches, and for a strong decay.
        The constants were chosen on validation data.
        """
        curvature, noise = np.max([second_moments(z) for z in (scaled.sample, *hidden)], axis=0)
        decay = max(scaled.decay.max(), self.weight_decay_ if hidden else 0)
        noise /= min(self.batch_size, len(scaled.Z)) * (1 - self.momentum)
        hinges = len(self.classes_) - 1 if self.loss in ("hinge", "weston-watkins") else 1
        rate = min(most, float(1 / (hinges * (curvature / 6 + noise) / boldness + decay)))
        return rate if self.schedule == "cosine" else rate / 4

    def _descend(
        self,
        objective: Objective,
        start: Weights,
        scaled: Scaled,
        labels: Array,
        updates: int,
        every: int | None,
    ) -> Iterator[tuple[Self, Weights]]:
        """Yield a copy of the model and the weights: at the start, and after each stretch.

        Unless `epochs` is given, there are enough for `updates`.
        """

        def gradient(weights: Weights, rows: Array) -> tuple[float, Weights]:
            E, g = objective(weights, scaled.Z.take(rows, axis=0), labels[rows])
            return E, clipped(g, scaled.longest) if scaled.longest < math.inf else g

        n, rate = len(labels), self.learning_rate_
        per_epoch = math.ceil(n / self.batch_size)
        epochs = self.epochs or math.ceil(updates / per_epoch)
        updates, every = epochs * per_epoch, per_epoch if every is None else every
        inputs.check_count("every", every)
        start = tuple(w.astype(scaled.Z.dtype) for w in start)
        size = n / per_epoch * sum(w.size for w in start)

        batches = progress(minibatches(n, self.batch_size, epochs, self.seed), updates)
        rates = cosine_decay(rate, updates) if self.schedule == "cosine" else rate
        states = descend(gradient, start, batches, learning_rate=rates, momentum=self.momentum)

        with threads_for(size), np.errstate(all="ignore"):
            loss, _ = gradient(start, inputs.some_rows(n, 1000))
        yield self._at(0, per_epoch, loss), start
        for _ in range(0, updates, every):
            losses = []
            with threads_for(size), np.errstate(all="ignore"):
                for state in islice(states, every):
                    losses.append(state.loss)
            yield self._at(state.step, per_epoch, sum(losses) / len(losses)), state.weights

    def _at(self, step: int, per_epoch: int, loss: float) -> Self:
        model = copy(self)
        model.step_, model.epoch_, model.loss_ = step, step / per_epoch, loss
        return model

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return the (n, k) softmax of the scores. Only the logistic loss calibrates it."""
        a = self.decision_function(X)
        return softmax(a if a.ndim == 2 else np.column_stack([np.zeros_like(a), a]))

    def objective(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return E, weight decay included, for the fitted weights on any samples."""
        a = self.decision_function(X)
        L, _ = mean_loss(self.loss, a, inputs.as_known_labels(y, len(a), self.classes_))
        first, *others = self._matrices()
        W = np.concatenate([self.units_ * first.T, *others], axis=None)
        return L + float(np.sum((math.sqrt(self.weight_decay_) * W) ** 2)) / 2

    @abstractmethod
    def _matrices(self) -> Weights:
        """Return each layer's fitted W."""

    def _check_options(self) -> None:
        inputs.check_option("schedule", self.schedule, ("cosine", "constant"))
        inputs.check_count("batch_size", self.batch_size)
        inputs.check_fraction("momentum", self.momentum)
        if self.weight_decay is not None:
            inputs.check_positive("weight_decay", self.weight_decay, or_zero=True)
        if self.learning_rate is not None:
            inputs.check_positive("learning_rate", self.learning_rate)
        if self.epochs is not None:
            inputs.check_count("epochs", self.epochs)

    @np.errstate(all="ignore")
    def _check_for_divergence(self, curve: list[float], X: ArrayLike, y: ArrayLike) -> None:
        """Raise `TrainingError` if the run diverged. A high loss alone may be a hard problem."""
        x = inputs.as_floats(X)
        rows = inputs.some_rows(len(x), 1000)  # those on which the curve began
        x, y, start = x[rows], inputs.as_labels(y, len(x))[rows], curve[0]
        # The perceptron loss is lowest at W = 0, so it may rise in a sound run.
        highest = math.inf if self.loss == "perceptron" else 2 * start
        if not math.isfinite(curve[-1]):
            symptom = "the loss overflowed"
        elif not self.learning_rate:  # at the automatic rate, only a wild sample makes it rise
            return
        elif not (end := self.objective(x, y)) < highest:
            symptom = f"the loss went from {start:.3g} to {end:.3g}"
        elif max(curve) > 2 * start > 0 and len(set(self.predict(x))) == 1:
            symptom = f"the loss leapt from {start:.3g} to {max(curve):.3g}"
            symptom += ", and now every sample gets the same class"
        else:
            return
        advice = "Lower it, or leave it at None." if self.learning_rate else "Give a lower one."
        if odd_features(x)[0].any():
            advice += " Or shrink the features: use lclib.standardise, or divide pixels by 255."
        raise TrainingError(
            f"Training diverged at learning_rate={self.learning_rate_:.3g}: {symptom}. {advice}"
        )
