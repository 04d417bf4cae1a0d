"""Measure each feature, with no overflow and no loss to rounding, and tell which are odd."""

import numpy as np

from lclib._support.inputs import Array, some_rows
from lclib._support.speed import one_thread


def rounding(size: Array) -> Array:
    """Return how far apart rounding may set numbers of this size, like 0.1 + 0.2 and 0.3."""
    return np.abs(size, dtype=float) * max(2 * float(np.finfo(size.dtype).eps), 2e-15)


def mean_and_deviation(X: Array) -> tuple[Array, Array]:
    """Return each column's mean and standard deviation, in float64.

    The deviation is 0 if the column is constant up to rounding.
    """
    size = np.maximum(X.max(axis=0), -X.min(axis=0))
    unit = np.ldexp(0.5, np.frexp(size)[1])  # a power of two, so that dividing by it is exact
    U = X / unit
    varies = np.ptp(U, axis=0) > rounding(size) / unit
    first = U[0].copy()
    U -= first  # sums of small differences keep the digits that a large offset would take
    rest = U.mean(axis=0)
    U -= rest
    return unit * (first + rest), unit * np.sqrt(np.einsum("ij,ij->j", U, U) / len(U)) * varies


def tame_bounds(X: Array) -> tuple[Array, Array]:
    """Return, for each column, the values below and above which a value is wild.

    That is 20 times the distance from the median within which three quarters lie. Values at the
    median do not count, so the ink in a pixel that is mostly blank is not wild. With fewer than ten
    others, nothing is.
    """
    n, d = X.shape
    columns = np.sort(np.array(X.T, dtype=float, order="C"))
    median = columns[:, n // 2]
    distance = np.sort(np.abs(columns - median[:, None]))
    others = np.count_nonzero(distance > rounding(median)[:, None], axis=1)
    reach = np.where(others >= 10, 20 * distance[np.arange(d), n - 1 - others // 4], np.inf)
    return median - reach, median + reach


@np.errstate(over="ignore", invalid="ignore")
def odd_features(X: Array) -> tuple[Array, Array]:
    """Return two (d,) masks: features that are large or far from zero, and those that are tiny."""
    size = np.sqrt(np.einsum("ij,ij->j", X, X) / len(X))
    X = X[some_rows(len(X), 5000)]  # one wild value shows in the size; the rest needs no more
    span = np.ptp(X, axis=0)
    tiny = (span > 0) & (span < 0.5)
    if span.max() >= 0.5:  # among sound features, overlook rare blips, like ink in a corner pixel
        tiny[tiny] = (X[:, tiny] / span[tiny]).std(axis=0) > 0.1
    return (size > 10) | ((size > 2) & (size > span) & (span > 0)), tiny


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
