"""Turn what users pass in into clean arrays, or say what is wrong with it."""

import itertools
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
FLOATS = np.dtype(np.float32), np.dtype(float)


def as_floats(values: ArrayLike) -> Array:
    """Return an array of floats. float32 stays float32, and all else becomes float64."""
    if type(values) is np.ndarray and values.dtype in FLOATS:  # as in every update of training
        return values
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise ValueError("some values are masked")
    array = np.asarray(values)
    if array.dtype.kind in "cmM":
        raise TypeError(f"values of the type {array.dtype} are not real numbers")
    return array if array.dtype == np.float32 else array.astype(float, copy=False)


def as_numbers(values: Any, name: str) -> Array:
    """Return an array of floats that is not empty and holds no NaN or infinity."""
    try:
        return _finite(values, name)
    except ValueError:
        for j, column in enumerate(getattr(values, "columns", [])):  # find a data frame's culprit
            _finite(values.iloc[:, j], f"The column {column!r} of {name}")
        raise


def _finite(values: Any, name: str) -> Array:
    try:
        array = as_floats(values)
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


def as_features_like(X: Any, like: Any) -> tuple[Array, Array]:
    """Return X and `like`, which is X by default, as features with the same columns."""
    if hasattr(X, "columns") and hasattr(like, "columns") and list(X.columns) != list(like.columns):
        raise ValueError("X and like must have the same columns, in the same order.")
    X = as_features(X)
    like = X if like is None else as_features(like)
    if X.shape[1] != like.shape[1]:
        raise ValueError(f"X has {X.shape[1]} features, but like has {like.shape[1]}.")
    return X, like


def check_range(Z: Array) -> Array:
    """Return Z, unless computing it has overflowed."""
    if not np.isfinite(Z).all():
        column = np.isfinite(Z).all(axis=0).argmin()
        raise ValueError(
            f"Column {column} has a value too far from its mean for {Z.dtype} to hold."
        )
    return Z


def as_vector(values: ArrayLike, name: str, n: int | None = None) -> Array:
    """Return (n,) or (n, 1) finite numbers as (n,), in float64."""
    return as_column(as_numbers(values, name), name, n).astype(float)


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


def as_labels_like(y: ArrayLike, n: int, classes: Array) -> Array:
    """Return n labels that can be compared with the classes: text if they are, or else numbers."""
    y = as_labels(y, n)
    if (y.dtype.kind in "UT") != (classes.dtype.kind in "UT"):
        raise ValueError(f"y has labels like {y[0].item()!r}; the classes are {classes}.")
    return y


def as_known_labels(y: ArrayLike, n: int, classes: Array) -> Array:
    """Return each of n labels as an index into the classes."""
    t = as_labels(y, n)[:, None] == classes
    if not t.any(axis=1).all():
        raise ValueError(f"y holds labels that are not among the classes, {classes}.")
    return t.argmax(axis=1)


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


def two_classes(a: ArrayLike, s: ArrayLike) -> tuple[Array, Array]:
    """Return a loss's activations a, and its targets s of -1 or +1."""
    a = as_floats(a)
    s = np.asarray(s, dtype=a.dtype)
    if s.shape not in ((), a.shape):
        raise ValueError(f"The activations have the shape {a.shape}, but the targets {s.shape}.")
    if (np.abs(s) != 1).any():
        raise ValueError("Two classes need targets s of -1 or +1, made from labels of 0 or 1.")
    return a, s


def many_classes(a: ArrayLike, labels: ArrayLike) -> tuple[Array, Array]:
    """Return a loss's activations a, and an (n, k) mask that is true at each sample's own class."""
    a, labels = as_floats(a), np.asarray(labels)
    if a.ndim != 2 or labels.shape != a.shape[:1]:
        raise ValueError(f"a must be (n, k) and labels (n,), not {a.shape} and {labels.shape}.")
    t = (np.arange(a.shape[1])[:, None] == labels).T
    if np.count_nonzero(t) != len(a):
        raise ValueError(f"The labels must be whole numbers from 0 to {a.shape[1] - 1}.")
    return np.asfortranarray(a), t  # both are stored by columns: short rows are slow to sum


def as_weights(weights: Sequence[ArrayLike]) -> list[Array]:
    """Return a model's parameters as a list of arrays."""
    if not isinstance(weights, tuple | list):
        raise ValueError("weights must be a tuple of arrays, such as (W, b) or (w,).")
    return [as_floats(w) for w in weights]


def as_start(weights: ArrayLike | None, bias: float, X: Array) -> tuple[Array, float]:
    """Return the perceptron's starting w, which is zero by default, and b."""
    d = X.shape[1]
    w = as_numbers(np.zeros(d) if weights is None else weights, "initial_weights").astype(X.dtype)
    if w.shape != (d,):
        raise ValueError(f"initial_weights must have the shape ({d},), not {w.shape}.")
    return w, float(as_numbers(bias, "initial_bias"))


def as_rates(learning_rate: float | Iterable[float]) -> Iterator[float]:
    """Yield a rate for each update, from one for all or from a schedule."""
    rates = (
        learning_rate if isinstance(learning_rate, Iterable) else itertools.repeat(learning_rate)
    )
    for rate in rates:
        check_positive("learning_rate", rate, or_zero=True)
        yield float(rate)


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


def check_fraction(name: str, value: Any) -> None:
    """Require a number from 0 to below 1."""
    if not (isinstance(value, Real) and 0 <= float(value) < 1):
        raise ValueError(f"{name} must be at least 0 and below 1, not {value!r}.")


def some_rows(n: int, most: int) -> Array:
    """Return all n row numbers or, if that is more than `most`, a fixed random sample of them."""
    return np.arange(n) if n <= most else np.random.default_rng(0).choice(n, most, replace=False)
