"""Fixed basis functions φ(x), which make a linear model nonlinear in its input.

The four families take x of shape (n,) or (n, 1), and return one column a function. With
``derivative=True`` they return dφ/dx instead. None has a constant column: that is the bias.
"""

import numpy as np
from numpy.typing import ArrayLike

from lclib import activations
from lclib._support.inputs import (
    Array,
    as_column,
    as_features,
    as_numbers,
    check_count,
    check_positive,
)

MOST_VALUES = 200_000_000  # in one grid's output: 1.6 GB


def polynomial(x: ArrayLike, degree: int, *, derivative: bool = False) -> Array:
    """φ = x, x², ..., up to the power `degree`."""
    check_count("degree", degree)
    x = as_column(as_numbers(x, "x"), "x")[:, None]
    j = np.arange(1, degree + 1, dtype=x.dtype)
    return j * x ** (j - 1) if derivative else x**j


def gaussian(x: ArrayLike, centres: ArrayLike, width: float, *, derivative: bool = False) -> Array:
    """φ = exp(-u² / 2), where u = (x - centre) / width."""
    u = _offsets(x, centres, width)
    return np.exp(-(u**2) / 2) * (-u / float(width) if derivative else 1)


def sigmoid(x: ArrayLike, centres: ArrayLike, width: float, *, derivative: bool = False) -> Array:
    """φ = σ(u), where u = (x - centre) / width."""
    u = _offsets(x, centres, width)
    return (
        activations.sigmoid_derivative(u) / float(width) if derivative else activations.sigmoid(u)
    )


def softplus(x: ArrayLike, centres: ArrayLike, width: float, *, derivative: bool = False) -> Array:
    """φ = ln(1 + exp(u)), where u = (x - centre) / width."""
    u = _offsets(x, centres, width)
    return activations.sigmoid(u) / float(width) if derivative else activations.softplus(u)


def grid_centres(size: int = 10, *, low: float = -1.0, high: float = 1.0) -> Array:
    """Return the (size,) centres of equal cells from `low` to `high`: one axis of the grid."""
    check_count("size", size)
    check_positive("high - low", high - low)
    return low + (np.arange(size) + 0.5) * (high - low) / size


def gaussian_grid(
    X: ArrayLike,
    size: int = 10,
    width: float | None = None,
    *,
    low: float = -1.0,
    high: float = 1.0,
) -> Array:
    """Return exp(-‖x - c‖² / (2 width²)) for the centre c of each cell of a grid.

    The grid has `size` cells from `low` to `high` along each of the d axes, so (n, d) samples give
    ``size**d`` columns, with the last axis running fastest. The default width is one cell's.
    """
    X, centres = as_features(X), grid_centres(size, low=low, high=high)
    n, d = X.shape
    if n * int(size) ** d > MOST_VALUES:
        raise ValueError(
            f"A grid of {size}^{d} cells for {n} samples is more than {MOST_VALUES:,} values: "
            "the curse of dimensionality. Use fewer cells or features, or TwoLayerNet."
        )
    width = (high - low) / size if width is None else width
    Phi = np.ones((n, 1), X.dtype)
    for x in X.T:  # a Gaussian in d dimensions is the product of one along each axis
        Phi = (Phi[:, :, None] * gaussian(x, centres, width)[:, None, :]).reshape(n, -1)
    return Phi


def _offsets(x: ArrayLike, centres: ArrayLike, width: float) -> Array:
    check_positive("width", width)
    x = as_column(as_numbers(x, "x"), "x")
    return (x[:, None] - as_numbers(centres, "centres").ravel().astype(x.dtype)) / float(width)
