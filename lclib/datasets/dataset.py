"""The pair that every data set comes as."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lclib._support.inputs import Array

FILES = Path(__file__).parent / "files"


class Dataset(NamedTuple):
    """Samples ``X``, one a row, and their targets ``y``. It unpacks as ``X, y``."""

    X: Array
    y: Array


def from_pixels(pixels: Array, labels: Array) -> Dataset:
    """Scale bytes to float32 in [0, 1]."""
    return Dataset(np.divide(pixels, 255, dtype=np.float32), labels.astype(int))
