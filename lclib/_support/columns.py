"""Measure each feature, with no overflow and no loss to rounding, and tell which are odd."""

from typing import NamedTuple

import numpy as np

from lclib._support.inputs import Array, some_rows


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
    far = 20.01  # not whole, or rounding would decide for a count that lies just on the bound
    reach = np.where(others >= 10, far * distance[np.arange(d), n - 1 - others // 4], np.inf)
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


class Survey(NamedTuple):
    """The columns that vary, measured without their wild values, which would squash the rest."""

    kept: Array  # whether each column varies. If none does, all are kept.
    mean: Array
    deviation: Array
    span: Array
    sample: Array  # some rows, with their wild values tamed
    wild: bool  # whether there are any


def survey(X: Array) -> Survey:
    """Measure the (n, d) features, on a sample of the rows where that will do."""
    low, high = X.min(axis=0).astype(float), X.max(axis=0).astype(float)
    varies = high - low > rounding(high)
    kept = varies if varies.any() else ~varies
    low, high, sample = low[kept], high[kept], X[some_rows(len(X), 2000)][:, kept]

    floor, ceiling = tame_bounds(sample)
    wild = bool((low < floor).any() or (high > ceiling).any())
    low = np.where(low < floor, np.where(sample < floor, np.inf, sample).min(axis=0), low)
    high = np.where(high > ceiling, np.where(sample > ceiling, -np.inf, sample).max(axis=0), high)
    sample = np.clip(sample, low, high)
    mean, deviation = mean_and_deviation(sample)
    span = high - low if varies.any() else np.maximum(np.abs(high), 1)
    deviation = np.maximum(
        deviation, span / np.sqrt(len(X)) / 2
    )  # the sample may miss a rare value
    return Survey(kept, mean, deviation, span, sample[some_rows(len(sample), 1000)], wild)


def shifted_and_divided(X: Array, kept: Array, centre: Array, scale: Array) -> Array:
    """Return (X[:, kept] - centre) / scale, a block of rows at a time to stay in the cache."""
    Z, chosen = np.empty((len(X), len(scale)), X.dtype), np.flatnonzero(kept)
    rows = max(1, 50_000 // len(scale))
    for i in range(0, len(X), rows):
        block = X[i : i + rows].take(chosen, axis=1).astype(scale.dtype, copy=False)
        block -= centre
        np.divide(block, scale, out=Z[i : i + rows])
    return Z


def coarsen(Z: Array) -> None:
    """Round float64 numbers in place to seven decimals or so, and large ones to seven figures."""
    for block in np.array_split(Z, 1 + Z.size // 50_000) if Z.dtype == float else ():
        large = (np.abs(block) + 1) * 2**28  # adding it pushes the last digits out
        block += large
        block -= large
