"""The scale of the features, which decides how quickly plain descent can learn."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lclib._support import columns
from lclib._support.columns import mean_and_deviation, odd_features, rounding
from lclib._support.inputs import Array, as_features_like, check_range
from lclib._support.speed import one_thread

__all__ = ["Scaled", "odd_features", "rescale", "second_moments", "standardise"]

DEVIATIONS = 16  # a column's spread is its range, but no more than this many standard deviations
SIZE = 0.35  # the root mean square of z. Both were chosen on validation data
LONGEST = 0.15  # on data with wild values, the longest gradient as a share of a typical z


@np.errstate(over="ignore")
def standardise(X: ArrayLike, like: ArrayLike | None = None) -> Array:
    """Subtract each feature's mean and divide by its standard deviation, unless it is constant.

    Both are measured on `like` if it is given: ``standardise(X_test, like=X_train)``.
    """
    X, like = as_features_like(X, like)
    mean, deviation = mean_and_deviation(like)
    Z = X - mean
    Z[(deviation == 0) & (np.abs(Z) <= rounding(like[0]))] = 0  # 0.1 + 0.2 counts as 0.3
    Z /= np.where(deviation > 0, deviation, 1)
    return check_range(Z.astype(X.dtype, copy=False))


@dataclass
class Scaled:
    """The features z = (x - centre) / scale, on which descent finds U and c.

    A layer's z U + c equals x W + b, where W = U / scale and b = c - centre W. The penalty is
    (λ/2) ‖unit W‖², so row j of U decays by λ (unit[j] / scale[j])².
    """

    Z: Array  # (n, d), without the constant columns
    kept: Array  # whether each of the user's columns is among those
    centre: Array  # (d,)
    scale: Array  # (d,)
    unit: Array  # (d,)
    decay: Array  # (d,): the λ of each row of U
    sample: Array  # some rows of Z, with wild values tamed
    longest: float = math.inf  # the length to which a gradient is cut

    @classmethod
    def as_they_are(cls, X: Array, weight_decay: float) -> "Scaled":
        """Return z = x."""
        ones = np.ones(X.shape[1], X.dtype)
        return cls(
            np.ascontiguousarray(X), ones > 0, 0 * ones, ones, ones, weight_decay * ones, X[:0]
        )

    @np.errstate(all="ignore")  # a run may have diverged
    def map_back(self, U: Array, c: Array) -> tuple[Array, Array]:
        """Return W and b, for the user's own features. A constant column gets no weight."""
        W = np.zeros((len(self.kept), *U.shape[1:]), self.scale.dtype)
        W[self.kept] = (U.T / self.scale).T
        return W, (c - self.centre.astype(float) @ W[self.kept]).astype(W.dtype)


def rescale(X: Array, weight_decay: float, by_range: bool, shortest: float = 0) -> Scaled:
    """Centre the (n, d) features, and bring them to a size at which descent is quick.

    λ is for the weights in the user's units or, if `by_range`, for columns with a range of 1. Then
    the user's units play no part. A typical z is no shorter than `shortest`.
    """
    seen = columns.survey(X)
    # The range suits a pixel that is seldom inked, which its deviation would blow up.
    spread = np.minimum(seen.span, DEVIATIONS * seen.deviation)
    length = max(SIZE * math.sqrt(len(spread)), shortest)
    scale = spread * np.linalg.norm(seen.deviation / spread) / length
    unit = seen.span if by_range else np.ones_like(scale)
    # A tiny feature is enlarged only until its decay would set the pace.
    scale = np.hypot(scale, math.sqrt(weight_decay) * unit)
    decay = ((math.sqrt(weight_decay) * unit / scale) ** 2).astype(X.dtype)

    # In float32, x W + b would cancel far from the origin, and W overflow in extreme units.
    mild = (np.abs(seen.mean) < 100 * scale) & (np.abs(np.log10(scale)) < 15)
    centre, scale = seen.mean.astype(X.dtype), scale.astype(X.dtype if mild.all() else float)
    Z = columns.shifted_and_divided(X, seen.kept, centre, scale)
    sample = ((seen.sample - centre) / scale).astype(X.dtype)
    if by_range:  # a net would magnify the last digits, which differ from one unit to another
        decay = decay.astype(np.float32).astype(X.dtype)
        columns.coarsen(Z)
        columns.coarsen(sample)
    # A wild value may turn a step, but must not throw the weights away.
    longest = LONGEST * length if seen.wild else math.inf
    return Scaled(Z, seen.kept, centre, scale, unit, decay, sample, longest)


def second_moments(X: Array) -> tuple[float, float]:
    """Return the largest eigenvalue and the trace of XᵀX / n, with a column of ones for the bias.

    The first bounds how sharply a layer's error curves, and the second how noisy its gradient is.
    """
    X = np.column_stack([X, np.ones(len(X))])
    v = np.random.default_rng(0).normal(size=X.shape[1])
    with one_thread():
        for _ in range(10):  # power iteration
            v = X.T @ (X @ (v / np.linalg.norm(v))) / len(X)
        return float(np.linalg.norm(v)), float(np.vdot(X, X) / len(X))
