"""The support vector machine, solved as a quadratic program."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lclib import interior_point
from lclib._support.columns import mean_and_deviation, rounding, tame_bounds
from lclib._support.inputs import Array, as_features, check_positive, encode_signs
from lclib.base import LinearModel, TrainingError

RESCALE = "Standardise the features with lclib.standardise."


@dataclass(eq=False)
class SVM(LinearModel):
    """The linear SVM for two classes: minimise (C/n) Σ ξ + ½ ‖w‖², with s a ≥ 1 - ξ and ξ ≥ 0.

    Here a = w·x + b, and s is -1 for ``classes_[0]`` and +1 for ``classes_[1]``. The optimum is
    that of the hinge loss with λ = 1 / C. scikit-learn's ``C`` is this one divided by n.

    Parameters
    ----------
    C : float, optional
        The price of slack. ``math.inf`` allows none: the hard margin. By default it is 100 over the
        smallest variance of a feature, so that no feature's unit makes its weight too dear.

    Attributes
    ----------
    weights_ : array of shape (d,)
    bias_ : float
        If several are equally good, the one in the middle.
    C_ : float
        The C that was used.
    margin_ : float
        1 / ‖w‖, the distance from the boundary to where a = ±1.
    slack_ : array of shape (n,)
        ξ = max(0, 1 - s a), for each training sample.
    dual_ : array of shape (n,)
        The Lagrange multipliers α: w = Σ α s x, Σ α s = 0 and 0 ≤ α ≤ C / n.
    support_, support_vectors_ : array
        The rows whose α is not zero, and the samples in those rows.
    """

    C: float | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the (n, d) samples X and their (n,) classes y."""
        x = as_features(X)
        classes, s = encode_signs(y, len(x))
        deviation = mean_and_deviation(x)[1]
        if (np.abs(np.log10(deviation[deviation > 0])) > 140).any():
            raise TrainingError(f"The features' squares are beyond what floats can hold. {RESCALE}")
        C = _default_price(x, deviation) if self.C is None else self.C
        if math.inf != C:
            check_positive("C", C)

        # Moving and turning the samples changes no distance, so the problem stays the same.
        varying = np.where(deviation > 0, x, 0).astype(float)
        size = _sizes(varying)
        origin = varying[size.argmin()]
        moved = varying - origin
        axes = _spanning_axes(moved / size[:, None], rounding(varying) / size[:, None])
        along_axes, alpha = _optimum(moved @ axes, s, float(C) / len(x), size)
        w = axes @ along_axes
        b = _best_bias(moved @ w, s)
        sa = s * (moved @ w + b)
        if (np.finfo(float).eps * np.abs(varying) @ np.abs(w) > 0.01 * np.abs(sa).clip(1)).any():
            raise TrainingError(
                "Some features lie so far from zero that w·x + b is lost to rounding. "
                f"Look for wild values. {RESCALE}"
            )

        self.weights_, self.bias_, self.C_ = w, float(b - origin @ w), C
        self.margin_ = 1 / math.hypot(*w) if w.any() else math.inf
        self.slack_ = np.where((sa < 1 - 1e-6) & (math.inf > C), 1 - sa, 0)
        self.dual_, self.support_ = alpha, np.flatnonzero(alpha)
        self.support_vectors_ = x[self.support_]
        self._remember(X, classes)
        return self


@np.errstate(over="ignore")
def _optimum(Z: Array, s: Array, price: float, size: Array) -> tuple[Array, Array]:
    """Return w (d,) and α (n,) for the samples Z (n, d), at any price of a unit of slack.

    Only a range of prices needs solving. Below it, w is too short to take any sample across an edge
    of the street, so w and α shrink with the price. Above it, slack is as low as it can be.
    """
    reach = np.abs(Z / size[:, None]).max(axis=0) if Z.size else np.ones(1)
    unit = np.sqrt(reach.max() * reach.min())  # in this unit, nothing overflows
    A = np.multiply(s[:, None], np.column_stack([Z / unit, np.ones(len(Z))]), order="F")
    asked, ordinary = price * unit * unit, (unit / reach.min()) ** 2
    paid = np.clip(asked, 0.25 / (A**2).sum(), 1e30 * ordinary)
    v, alpha, _, room, slack = interior_point.solve(A, paid, size)

    overlap = slack.max() > 0.5  # a line that separates can be scaled to need no slack at all
    if overlap and price == math.inf:
        raise ValueError(
            "The classes overlap or touch: no hyperplane separates them, so there is no hard "
            "margin. Give C a finite value."
        )
    if overlap and paid > 1e7 * ordinary:
        # Beside such a price, ‖w‖² is lost to rounding. A lower one may buy the same slack.
        cheaper = interior_point.solve(A, 1e5 * ordinary, size)
        if cheaper.slack.sum() < (1 + 1e-12) * slack.sum():
            v = cheaper.v

    pulls = np.abs(A) * alpha[:, None]  # the terms of w = Σ α s x
    w, total = v[:-1], pulls.sum(axis=0)
    if (np.abs(w) < 1e-12 * total[:-1]).all() and np.abs(A[:, :-1] @ w).max() < 1e-9:
        w = np.zeros_like(w)  # they cancel, as for XOR
    # Of α and t, one is zero but for rounding: the smaller, once both are free of units.
    alpha = np.where((pulls / total).max(axis=1) > room / size, alpha, 0)
    if asked < paid:
        return w / paid * unit * price, alpha / paid * price
    return w / unit, alpha / paid * price if overlap else alpha / unit**2


def _best_bias(a: Array, s: Array) -> float:
    """Return the middle of the biases b that give a + b the least slack.

    As b rises, the slope of Σ ξ starts at minus the number of positive samples. It gains 1 at each
    b = s - a, where a sample crosses its edge.
    """
    positives = np.count_nonzero(s > 0)
    return float(np.sort(s - a)[positives - 1 : positives + 1].mean())


def _spanning_axes(X: Array, noise: Array) -> Array:
    """Return (d, r) orthonormal axes that span the rows of X, leaving out its (n, d) noise.

    w is a sum of samples, so it needs no other direction. Repeated columns, one-hot groups and
    d > n all give r < d. This is Gram-Schmidt, longest row first. Unlike an SVD, it can tell a
    column in small units from the rounding of one in large units.
    """
    rest = np.linalg.qr(X, mode="r")  # at most d rows, with the same span
    floor = np.linalg.norm(noise / 4, axis=0) + 2e-14 * np.linalg.norm(X, axis=0)
    axes = np.zeros((len(rest), X.shape[1]))
    for r in range(len(axes)):
        rest *= np.linalg.norm(rest, axis=0) > floor
        if not rest.any():
            return axes[:r].T
        longest = rest[np.linalg.norm(rest, axis=1).argmax()]
        axis = longest / np.linalg.norm(longest)
        rest -= np.outer(rest @ axis, axis)
        floor = np.hypot(floor, axis * np.linalg.norm(floor * axis))  # that spreads the noise
        for _ in range(2):  # rounding has tilted it towards the earlier axes
            axis -= (axes @ axis) @ axes
        axes[r] = axis / np.linalg.norm(axis)
    return axes.T


def _sizes(X: Array) -> Array:
    """Return (n,): 1 for an ordinary sample, or how many times too far out its wildest value is."""
    size = np.ones(len(X))
    for column in X.T:
        median = np.quantile(column, 0.5, method="lower")
        distance = np.abs(column - median)
        if (others := distance[distance > rounding(median)]).size:
            size = np.maximum(size, distance / (20 * np.quantile(others, 0.5, method="lower")))
    return size


def _default_price(X: Array, deviation: Array) -> float:
    """Return the default C: 100 over the smallest variance of a feature, wild values tamed."""
    if np.allclose(deviation[deviation > 0], 1, atol=1e-3):  # standardised, wild values and all
        return 100.0
    tame = mean_and_deviation(np.clip(X, *tame_bounds(X)))[1][deviation > 0]
    return 100 / float(tame.min()) ** 2
