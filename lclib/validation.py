"""Held-out data: one split, or k-fold cross-validation."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from lclib._support.inputs import Array, check_count, check_positive
from lclib.datasets import Dataset


def split(X: Any, y: Any, fraction: float = 0.2, *, seed: int = 0) -> tuple[Dataset, Dataset]:
    """Shuffle the samples, and return the training part and the held-out `fraction`."""
    check_positive("fraction", fraction)
    n = _count(X, y)
    held = round(fraction * n)
    if not 0 < held < n:
        raise ValueError(f"A fraction of {fraction} of {n} samples leaves one part empty.")
    rows = np.random.default_rng(seed).permutation(n)
    return _take(X, y, rows[held:]), _take(X, y, rows[:held])


def k_fold(n: int, k: int = 5, *, seed: int = 0) -> list[tuple[Array, Array]]:
    """Return k pairs of training and validation rows. Each of the n rows validates exactly once."""
    check_count("k", k, least=2)
    if k > n:
        raise ValueError(f"k is {k}, but there are only {n} samples to share among the folds.")
    folds = np.array_split(np.random.default_rng(seed).permutation(n), k)
    return [(np.setdiff1d(np.arange(n), fold), np.sort(fold)) for fold in folds]


def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    k: int = 5,
    *,
    metric: Callable[[Any, Any], float] | None = None,
    seed: int = 0,
) -> Array:
    """Fit a fresh copy of the model k times, and return its (k,) results on the validation folds.

    A result is the model's own ``score``, or ``metric(predictions, targets)`` if that is given.
    """
    results = []
    for training_rows, validation_rows in k_fold(_count(X, y), k, seed=seed):
        fitted = deepcopy(model).fit(*_take(X, y, training_rows))
        held = _take(X, y, validation_rows)
        results.append(metric(fitted.predict(held.X), held.y) if metric else fitted.score(*held))
    return np.array(results)


def _count(X: Any, y: Any) -> int:
    if len(X) != len(y):
        raise ValueError(f"There are {len(X)} samples, but y has {len(y)} values.")
    return len(X)


def _take(X: Any, y: Any, rows: Array) -> Dataset:
    """Pick rows by position. A data frame stays a data frame."""
    return Dataset(*(v.iloc[rows] if hasattr(v, "iloc") else np.asarray(v)[rows] for v in (X, y)))
