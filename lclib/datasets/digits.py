"""MNIST, which comes with the package."""

import gzip

import numpy as np

from lclib._support.inputs import Array
from lclib.datasets.dataset import FILES, Dataset, from_pixels


def mnist() -> tuple[Dataset, Dataset]:
    """Return MNIST's 60,000 training and 10,000 test digits (LeCun, Cortes and Burges).

    Each X is (n, 784), float32, from 0 for paper to 1 for ink, and ``X[i].reshape(28, 28)`` is a
    picture. Each y holds the digits 0 to 9.
    """
    return _part("train"), _part("t10k")


def _part(name: str) -> Dataset:
    pixels = _read(f"{name}-images-idx3-ubyte.gz", header=16).reshape(-1, 28 * 28)
    return from_pixels(pixels, _read(f"{name}-labels-idx1-ubyte.gz", header=8))


def _read(name: str, header: int) -> Array:
    return np.frombuffer(gzip.decompress((FILES / name).read_bytes()), np.uint8, offset=header)
