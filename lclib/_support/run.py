"""The bookkeeping of a training run: checked options and data, and copies of the model."""

import math
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from copy import copy
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lclib._support import inputs
from lclib._support.coordinates import Coordinates
from lclib._support.inputs import Array
from lclib._support.progress import progress
from lclib._support.rare import RareLast
from lclib._support.speed import on_free_cores, one_thread
from lclib.descent import Gradient, Weights

# Multiplications in one update. NumPy uses one thread for fewer than FEW anyway, and more threads
# gain nothing up to MANY.
FEW, MANY = 9000, 4e6


class Record:
    """What training notes on a model. These are no options, so they stand outside the dataclass."""

    learning_rate_: float
    epoch_: float
    step_: int
    loss_: float


class Run:
    """One run of descent on n samples with d features and k classes.

    `coordinates` holds the features. If the model's rate is automatic, those are rescaled,
    and d counts the features that vary. If it has no epochs, it gets enough for `updates`.
    """

    def __init__(
        self, model: Any, X: ArrayLike, y: ArrayLike, every: int | None, *, updates: int
    ) -> None:
        _check_options(model)
        x = inputs.as_features(X)
        classes, self.labels = inputs.encode_labels(y, len(x))
        self.model = replace(model)  # the options alone, without any earlier fit
        self.model._remember(X, classes)

        self.per_epoch = math.ceil(len(x) / model.batch_size)
        self.epochs = model.epochs or math.ceil(updates / self.per_epoch)
        self.updates = self.epochs * self.per_epoch
        self.every = self.per_epoch if every is None else every
        inputs.check_count("every", self.every)

        decay = float(model.weight_decay)  # NumPy's float64 would spread to the weights
        self.coordinates: RareLast | Coordinates
        if model.learning_rate:
            self.coordinates, self.weight_decay = RareLast(x, model.batch_size), decay
        else:  # each feature has a decay of its own, so the coordinates add the penalty
            shortest = 0 if hasattr(model, "hidden") else 2  # a net does better on shorter inputs
            self.coordinates, self.weight_decay = Coordinates(x, decay, shortest), 0.0
        self.n, self.d, self.k, self.dtype = len(x), self.coordinates.d, len(classes), x.dtype

    @property
    def rescaled(self) -> Coordinates:
        """The coordinates, if the rate is automatic."""
        assert isinstance(self.coordinates, Coordinates)
        return self.coordinates

    def batch(self, rows: Array) -> tuple[Any, Array]:
        """Return the features and the labels of these rows."""
        X, rows = self.coordinates.batch(rows)
        return X, self.labels[rows]

    def adapt(self, gradient: Gradient, start: Weights) -> tuple[Any, Weights]:
        """Return the gradient for this run's coordinates, and the start in its precision."""
        return self.coordinates.adapt(gradient, tuple(w.astype(self.dtype) for w in start))

    def snapshots(
        self, gradient: Gradient, start: Weights, rate: float, states: Iterable[Any]
    ) -> Iterator[tuple[Any, Weights]]:
        """Yield a copy of the model and its true weights, at the start and after `every` states."""
        self.model.learning_rate_ = rate
        with np.errstate(all="ignore"):
            first = self._snapshot(0, start, gradient(start, inputs.some_rows(self.n, 1000))[0])
        yield first

        size = self.n / self.per_epoch * sum(w.size for w in start)
        states = on_free_cores(iter(states)) if size > MANY else states
        states = iter(progress(states, self.updates))
        for _ in range(0, self.updates, self.every):
            # Neither setting may last into the caller's code, so the yield is outside.
            with one_thread() if FEW < size <= MANY else nullcontext(), np.errstate(all="ignore"):
                losses = []
                for state in islice(states, self.every):
                    losses.append(state.loss)
                snapshot = self._snapshot(state.step, state.weights, sum(losses) / len(losses))
            yield snapshot

    def _snapshot(self, step: int, weights: Weights, loss: float) -> tuple[Any, Any]:
        model = copy(self.model)
        model.step_, model.epoch_, model.loss_ = step, step / self.per_epoch, loss
        return model, self.coordinates.true_weights(weights)


def _check_options(model: Any) -> None:
    inputs.check_option("schedule", model.schedule, ("cosine", "constant"))
    inputs.check_positive("weight_decay", model.weight_decay, or_zero=True)
    inputs.check_count("batch_size", model.batch_size)
    inputs.check_fraction("momentum", model.momentum)
    if model.learning_rate is not None:
        inputs.check_positive("learning_rate", model.learning_rate)
    if model.epochs is not None:
        inputs.check_count("epochs", model.epochs)
