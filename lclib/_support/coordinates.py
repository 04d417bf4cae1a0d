"""Coordinates in which descent is quick, whatever the features' units and offsets.

With z = (x - centre) / scale, the first layer's x W + b equals z U + c, where

    W = U / scale   and   b = c - centre W.

Descent finds U and c. The penalty stays (λ/2) ‖W‖², so row j of U decays by λ / scale[j]².
"""

import math
from collections.abc import Sequence

import numpy as np

from lclib._support.columns import mean_and_deviation, rounding, tame_bounds
from lclib._support.inputs import Array, some_rows
from lclib.descent import Gradient, Weights

DEVIATIONS = 16  # a feature's spread is its range, but no more than this many standard deviations
SIZE = 0.35  # the root mean square of z. Both were chosen on validation data
LONGEST = 0.15  # on data with wild values, the longest gradient as a share of a typical z


class Coordinates:
    """The centre and the scale of each feature that varies. The others get no weight.

    A typical z is no shorter than `shortest`. With few features, that keeps the bias's input of 1
    from setting the rate for all the weights.
    """

    def __init__(self, X: Array, weight_decay: float, shortest: float) -> None:
        low, high = X.min(axis=0).astype(float), X.max(axis=0).astype(float)
        varies = high - low > rounding(high)
        self.kept = varies if varies.any() else ~varies
        low, high = low[self.kept], high[self.kept]
        self.d = len(low)

        # Wild values would squash all the others together, so they are left out of the measuring.
        sample = X[some_rows(len(X), 2000)][:, self.kept]
        floor, ceiling = tame_bounds(sample)
        self.wild = bool((low < floor).any() or (high > ceiling).any())
        low, high = np.maximum(low, floor), np.minimum(high, ceiling)
        sample = np.clip(sample, low, high)
        mean, deviation = mean_and_deviation(sample)
        span = high - low if varies.any() else np.maximum(np.abs(high), 1)

        # The range suits a pixel that is seldom inked, which its deviation would blow up.
        deviation = np.maximum(deviation, span / math.sqrt(len(X)) / 2)  # the sample may miss it
        spread = np.minimum(span, DEVIATIONS * deviation)
        self.length = max(SIZE * math.sqrt(len(spread)), shortest)
        spread *= np.linalg.norm(deviation / spread) / self.length
        # A tiny feature is enlarged only until its decay would set the pace.
        self.scale = np.hypot(spread, math.sqrt(weight_decay))
        self.centre = mean.astype(X.dtype)
        # Some rows with any wild values tamed, for choosing the rate.
        self.sample = ((sample[some_rows(len(sample), 1000)] - mean) / self.scale).astype(X.dtype)
        self.weight_decay, self.decay = weight_decay, (math.sqrt(weight_decay) / self.scale) ** 2

        # In float32, x W + b would cancel far from the origin, and W overflow in extreme units.
        mild = (np.abs(mean) < 100 * self.scale) & (np.abs(np.log10(self.scale)) < 15)
        self.dtype = X.dtype if mild.all() else np.dtype(float)
        self.Z = self._rescaled(X)

    def batch(self, rows: Array) -> tuple[Array, Array]:
        """Return z for these rows, and the rows."""
        return self.Z.take(rows, axis=0), rows

    def _rescaled(self, X: Array) -> Array:
        """Return z for each row of X."""
        Z = np.empty((len(X), self.d), X.dtype)
        columns, scale = np.flatnonzero(self.kept), self.scale.astype(self.dtype)
        rows = max(1, 50_000 // self.d)  # a block at a time stays in the processor's cache
        for i in range(0, len(X), rows):
            block = X[i : i + rows].take(columns, axis=1).astype(self.dtype, copy=False)
            block -= self.centre
            np.divide(block, scale, out=Z[i : i + rows])
        return Z

    def adapt(self, gradient: Gradient, start: Weights) -> tuple[Gradient, Weights]:
        """Return the gradient with the penalty on ‖W‖² added to it, and the start as it is."""
        # A full array of decays is quicker to multiply by than a column of them.
        first = np.ascontiguousarray((self.decay * np.ones_like(start[0]).T).T, start[0].dtype)

        def penalised(weights: Weights, rows: Array) -> tuple[float, Sequence[Array]]:
            E, gradients = gradient(weights, rows)
            # The weights are each layer's matrix and then its bias, which is not decayed.
            for decay, U, dU in zip((first, self.weight_decay), weights[::2], gradients[::2]):
                pull = decay * U
                dU += pull
                E += float(np.vdot(pull, U)) / 2
            return E, self._shortened(gradients) if self.wild else gradients

        return penalised, start

    def _shortened(self, gradients: Sequence[Array]) -> Weights:
        """A wild value may turn a step, but not throw the weights away: limit the step's length."""
        length = math.hypot(*(np.linalg.norm(np.ravel(g).astype(float)) for g in gradients))
        longest = LONGEST * self.length
        return tuple(g * (longest / max(length, longest)) for g in gradients)

    def true_weights(self, weights: Weights) -> Weights:
        """Turn (U, c, ...) into (W, b, ...)."""
        U, c, *others = weights
        W = np.zeros((len(self.kept), *U.shape[1:]), self.dtype)
        W[self.kept] = (U.T / self.scale).T
        b = c - self.centre.astype(float) @ W[self.kept]
        return W, b.astype(self.dtype), *others
