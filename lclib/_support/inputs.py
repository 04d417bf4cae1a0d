"""Turn what users pass in into clean arrays, or say what is wrong with it."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def as_floats(values: ArrayLike) -> Array:
    """Return an array of floats. float32 stays float32, and all else becomes float64."""
    array = np.asarray(values)
    return array if array.dtype == np.float32 else array.astype(float, copy=False)


def as_numbers(values: ArrayLike, name: str) -> Array:
    """Return an array of floats that is not empty and holds no NaN or infinity."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it has the type {array.dtype}")
        array = as_floats(array)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be a full array of real numbers, with no text or missing values: {error}"
        ) from None
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}.")
    if not (np.isfinite(array.min()) and np.isfinite(array.max())):
        where = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise ValueError(f"{name} holds NaN or infinity, first at {where}. Drop or fill it.")
    return array


def as_features(X: ArrayLike) -> Array:
    """Return X as an (n, d) array of finite floats."""
    X = as_numbers(X, "X")
    if X.ndim != 2:
        raise ValueError(
            f"X must have the shape (n samples, d features), not {X.shape}. Use "
            "X.reshape(1, -1) for one sample, or X.reshape(len(X), -1) for one feature or images."
        )
    return X


def as_column(values: Array, name: str, n: int | None = None) -> Array:
    """Return (n,) or (n, 1) values as (n,)."""
    if values.ndim == 0 or values.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must hold one value a sample, but its shape is {values.shape}.")
    if n is not None and len(values) != n:
        raise ValueError(f"There are {n} samples, but {name} has {len(values)} values.")
    return values.ravel()


def as_labels(y: ArrayLike, n: int) -> Array:
    """Return n class labels, all text or all whole numbers."""
    # Left to itself, NumPy would turn the missing label in ["cat", nan] into the class "nan".
    y = as_column(np.asarray(y, dtype=None if hasattr(y, "dtype") else object), "y", n)
    if y.dtype == object:
        if not any(all(isinstance(v, kind) for v in y) for kind in (str, Real | np.bool_)):
            raise ValueError("y has missing labels (NaN or None), or mixes text with numbers.")
        y = np.array(y.tolist())
    if y.dtype.kind == "f" and (as_numbers(y, "y") % 1).any():
        raise ValueError("y holds fractions, as in regression. Classes are whole numbers or text.")
    return y


def encode_labels(y: ArrayLike, n: int) -> tuple[Array, Array]:
    """Return the k sorted classes, and each sample's class as an index from 0 to k - 1."""
    classes, labels = np.unique(as_labels(y, n), return_inverse=True)
    if len(classes) < 2:
        raise ValueError(f"y holds a single class, {classes[0]}. A classifier needs two or more.")
    return classes, labels


def encode_signs(y: ArrayLike, n: int) -> tuple[Array, Array]:
    """Return the two sorted classes, and s: -1 for samples of the first, +1 for the second."""
    classes, labels = encode_labels(y, n)
    if len(classes) > 2:
        raise ValueError(
            f"This model separates two classes, but y holds {len(classes)}. "
            "LinearClassifier takes any number."
        )
    return classes, 2 * labels - 1


def check_option(name: str, value: object, options: Collection[str]) -> None:
    """Require one of the named options."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"Unknown {name} {value!r}. Choose from {', '.join(map(repr, options))}.")


def check_count(name: str, value: Any, least: int = 1) -> None:
    """Require a whole number, no less than `least`."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, not {value!r}.")


def check_positive(name: str, value: Any, *, or_zero: bool = False) -> None:
    """Require a finite number above zero or, if allowed, zero."""
    if not (isinstance(value, Real) and (0 < float(value) < math.inf or or_zero and value == 0)):
        wanted = "zero or positive" if or_zero else "positive"
        raise ValueError(f"{name} must be a finite number, {wanted}, not {value!r}.")


def check_momentum(momentum: Any) -> None:
    """Require 0 ≤ μ < 1."""
    if not (isinstance(momentum, Real) and 0 <= float(momentum) < 1):
        raise ValueError(f"momentum must be at least 0 and below 1, not {momentum!r}.")


def some_rows(n: int, most: int) -> Array:
    """Return all n row numbers or, if that is more than `most`, a fixed random sample of them."""
    return np.arange(n) if n <= most else np.random.default_rng(0).choice(n, most, replace=False)
