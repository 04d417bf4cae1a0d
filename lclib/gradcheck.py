"""Check a gradient against finite differences."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array, check_positive
from lclib.descent import Weights


def numerical_gradient(f: Callable[[Array], float], w: ArrayLike, step: float = 1e-6) -> Array:
    """Return (f(w + h) - f(w - h)) / 2h for each entry of w in turn, in float64."""
    check_positive("step", step)
    w = np.array(w, dtype=float)
    gradient = np.zeros_like(w)
    for index in np.ndindex(w.shape):
        h = np.zeros_like(w)
        h[index] = step
        gradient[index] = (f(w + h) - f(w - h)) / (2 * step)
    return gradient


def relative_error(a: ArrayLike, b: ArrayLike) -> float:
    """Return ‖a - b‖ / (‖a‖ + ‖b‖): 0 if they are equal, and 1 if they are opposite."""
    a, b = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    if a.shape != b.shape:
        raise ValueError(f"The shapes differ: {a.shape} and {b.shape}.")
    return float(np.linalg.norm(a - b) / (np.linalg.norm(a) + np.linalg.norm(b) or 1))


def check_gradient(
    objective: Callable[[Weights], tuple[float, Sequence[Array]]],
    weights: Sequence[ArrayLike],
    step: float = 1e-6,
) -> list[float]:
    """Return the relative error of the gradient for each array of weights.

    ``objective(weights)`` returns E and its gradients, as ``lclib.linear.objective`` does. Expect
    errors below 1e-6, unless a step crosses a kink or the whole gradient is zero.
    """
    at = tuple(np.array(w, dtype=float) for w in weights)

    def estimate(i: int) -> Array:
        return numerical_gradient(lambda w: objective((*at[:i], w, *at[i + 1 :]))[0], at[i], step)

    pairs = zip(objective(at)[1], map(estimate, range(len(at))), strict=True)
    return [relative_error(claimed, measured) for claimed, measured in pairs]
