"""MNIST, which comes with the package."""

import gzip

import numpy as np

from lclib._support.inputs import Array
from lclib.datasets.dataset import FILES, Dataset, from_pixels

TRAINING, TEST = 60_000, 10_000


def mnist(n: int | None = None) -> tuple[Dataset, Dataset]:
    """Return MNIST's 60,000 training and 10,000 test digits (LeCun, Cortes and Burges).

    Each X is (n, 784), float32, from 0 for paper to 1 for ink, and ``X[i].reshape(28, 28)`` is a
    picture. Each y holds the digits 0 to 9.

    ``mnist(n)`` gives only the first n training digits, and all the test digits.
    """
    n = TRAINING if n is None else n
    if isinstance(n, bool) or not isinstance(n, int | np.integer) or not 1 <= n <= TRAINING:
        raise ValueError(f"n counts training digits: a whole number from 1 to 60_000, not {n!r}")
    return _part("train", int(n)), _part("t10k", TEST)


def _part(name: str, n: int) -> Dataset:
    pixels = _read(f"{name}-images-idx3-ubyte.gz", header=16, count=n * 784).reshape(n, 784)
    return from_pixels(pixels, _read(f"{name}-labels-idx1-ubyte.gz", header=8, count=n))


def _read(name: str, header: int, count: int) -> Array:
    with gzip.open(FILES / name) as file:
        return np.frombuffer(file.read(header + count), np.uint8, offset=header)
