"""Small seeded data sets of roughly unit scale.

The classification sets have X of shape (n, 2) and labels from 0 to k - 1. The classes take turns,
so the first rows of a set are as balanced as the whole.
"""

import numpy as np

from lclib._support.inputs import Array, check_count, check_positive
from lclib.datasets.dataset import Dataset


def separable(n: int = 40, *, margin: float = 0.2, offset: float = 0.0, seed: int = 0) -> Dataset:
    """Two classes on either side of a line, with no sample nearer to it than `margin`.

    The line has the unit normal (0.6, 0.8), which points at class 1, and lies `offset` from the
    origin. Samples reach 1 along it and ``margin + 1`` across it. The first two face each other at
    exactly `margin`, so no other line has a wider one.
    """
    check_positive("margin", margin)
    y, rng = _labels(n, 2), np.random.default_rng(seed)
    along, beyond = rng.uniform((-1, 0), (1, 1), (n, 2)).T
    along[:2], beyond[:2] = along[0], 0
    across = (2 * y - 1) * (margin + beyond) + offset
    return Dataset(np.outer(across, (0.6, 0.8)) + np.outer(along, (0.8, -0.6)), y)


def gaussians(n: int = 200, *, distance: float = 3.0, noise: float = 1.0, seed: int = 0) -> Dataset:
    """Two overlapping Gaussian classes with the standard deviation `noise`.

    Their means are ``±distance / 2`` times (1, 1) / √2, with class 1 on the positive side.
    """
    y = _labels(n, 2)
    return _scatter(np.outer(y - 0.5, (1, 1)) * distance / np.sqrt(2), y, noise, seed)


def blobs(n: int = 150, k: int = 3, *, noise: float = 0.5, seed: int = 0) -> Dataset:
    """k Gaussian classes, whose means are spread evenly round the unit circle from (0, 1)."""
    y = _labels(n, k)
    return _scatter(_polar(1, np.pi / 2 + 2 * np.pi * y / k), y, noise, seed)


def xor(n: int = 200, *, noise: float = 0.3, seed: int = 0) -> Dataset:
    """Clusters at (±1, ±1), of class 1 where the signs differ. ``xor(4, noise=0)`` is the table."""
    corner = _labels(n, 4)
    corners = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)])
    return _scatter(corners[corner], corner % 2, noise, seed)


def spirals(n: int = 300, k: int = 3, *, noise: float = 0.2, seed: int = 0) -> Dataset:
    """k interleaved arms in the unit disc, after Andrej Karpathy. `noise` is in radians."""
    check_positive("noise", noise, or_zero=True)
    y, rng = _labels(n, k), np.random.default_rng(seed)
    radius = rng.uniform(0.05, 1, n)
    angle = 2 * np.pi * y / k + 4 * radius + rng.normal(0, noise, n)
    return Dataset(_polar(radius, angle), y)


def moons(n: int = 200, *, noise: float = 0.15, seed: int = 0) -> Dataset:
    """Two half circles that hook into each other."""
    y, rng = _labels(n, 2), np.random.default_rng(seed)
    arc = _polar(1, rng.uniform(0, np.pi, n)) - (0.5, 0.25)
    return _scatter(arc * (1 - 2 * y[:, None]), y, noise, rng)


def rings(n: int = 200, *, noise: float = 0.1, seed: int = 0) -> Dataset:
    """A ring of radius 0.5 (class 0) inside a ring of radius 1 (class 1)."""
    y, rng = _labels(n, 2), np.random.default_rng(seed)
    return _scatter(_polar((1 + y) / 2, rng.uniform(0, 2 * np.pi, n)), y, noise, rng)


def sine(n: int = 11, *, noise: float = 0.25, even: bool = True, seed: int = 0) -> Dataset:
    """Regression targets sin(2πx) plus Gaussian noise. X is (n,), sorted, and in [0, 1].

    The points are evenly spaced or, if `even` is false, drawn uniformly.
    """
    check_count("n", n)
    check_positive("noise", noise, or_zero=True)
    rng = np.random.default_rng(seed)
    x = np.linspace(0, 1, n) if even else np.sort(rng.uniform(0, 1, n))
    return Dataset(x, np.sin(2 * np.pi * x) + rng.normal(0, noise, n))


def _labels(n: int, k: int) -> Array:
    check_count("k", k, least=2)
    check_count("n", n, least=k)
    return np.arange(n) % k


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _scatter(centres: Array, y: Array, noise: float, seed: int | np.random.Generator) -> Dataset:
    check_positive("noise", noise, or_zero=True)
    return Dataset(centres + np.random.default_rng(seed).normal(0, noise, centres.shape), y)
