"""The scale of the features: how to set it, when it is odd, and what step size it allows."""

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array, as_features, some_rows


def standardise(X: ArrayLike, like: ArrayLike | None = None) -> Array:
    """Subtract each feature's mean and divide by its standard deviation, unless it is constant.

    Both are measured on `like` if it is given: ``standardise(X_test, like=X_train)``.
    """
    if list(getattr(X, "columns", [])) != list(getattr(like, "columns", getattr(X, "columns", []))):
        raise ValueError("X and like must have the same columns, in the same order.")
    X = as_features(X)
    like = X if like is None else as_features(like)
    if X.shape[1] != like.shape[1]:
        raise ValueError(f"X has {X.shape[1]} features, but like has {like.shape[1]}.")
    mean = like.mean(axis=0, dtype=float).astype(X.dtype)
    spread = np.where(np.ptp(like, axis=0) > 0, like.std(axis=0), 1).astype(X.dtype)
    return (X - mean) / spread


def odd_features(X: Array) -> tuple[Array, Array]:
    """Return two (d,) masks: features that are large or far from zero, and those that are tiny."""
    size = np.sqrt(np.einsum("ij,ij->j", X, X) / len(X))
    X = X[some_rows(len(X), 5000)]  # one wild value shows in the size; the rest needs no more
    span = np.ptp(X, axis=0)
    tiny = (span > 0) & (span < 0.5)
    if span.max() >= 0.5:  # among sound features, overlook rare blips, like ink in a corner pixel
        tiny[tiny] = (X[:, tiny] / span[tiny]).std(axis=0) > 0.1
    return (size > 10) | ((size > 2) & (size > span) & (span > 0)), tiny


@np.errstate(over="ignore", invalid="ignore")
def second_moments(X: Array) -> tuple[float, float]:
    """Return the largest eigenvalue and the trace of XᵀX / n, with a column of ones for the bias.

    The first bounds how sharply a layer's error curves, and the second how noisy its gradient is.
    """
    X = np.column_stack([X, np.ones(len(X))])
    v = np.random.default_rng(0).normal(size=X.shape[1])
    for _ in range(10):  # power iteration
        v = X.T @ (X @ (v / np.linalg.norm(v))) / len(X)
    return float(np.linalg.norm(v)), float(np.vdot(X, X) / len(X))
