"""Points as letters and digits, for a link. `web/link.js` does the same in the browser.

A point is a class from 0 to 3 and two coordinates from -1 to 1, in hundredths. Together they make
one number, written as three symbols in base 62. A last group of three is a checksum.
"""

import string

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import as_features, as_labels
from lclib.datasets import Dataset
from lclib.figures.palette import class_numbers

SYMBOLS = string.digits + string.ascii_uppercase + string.ascii_lowercase
MODULUS = 238_321  # a prime just below 62³
MOST_POINTS = 1000
SHAPE = (4, 201, 201)  # the classes, and the values of x₁ and of x₂


def pack(X: ArrayLike, y: ArrayLike) -> str:
    """Write the (n, 2) points X, rounded to hundredths, and their classes y."""
    X = as_features(X)
    labels = class_numbers(as_labels(y, len(X)))
    if X.shape[1] != 2 or len(X) > MOST_POINTS:
        raise ValueError(f"The board takes up to {MOST_POINTS} points of 2 features: {X.shape}.")
    if labels.max() >= SHAPE[0]:
        raise ValueError("The board takes up to four classes: 0 to 3, or four names.")
    if np.abs(X).max() > 1:
        raise ValueError(
            "The board runs from -1 to 1. Open your table with its button “Your data”, or scale "
            "each column first, as in 2 * (X - X.min(axis=0)) / np.ptp(X, axis=0) - 1."
        )
    cells = np.rint(100 * X).astype(int) + 100
    codes = np.ravel_multi_index((labels, *cells.T), SHAPE).tolist()
    groups = [*codes, _checksum(codes)]
    return "".join(SYMBOLS[code // 62**place % 62] for code in groups for place in (2, 1, 0))


def unpack(text: str) -> Dataset:
    """Read what `pack` wrote."""
    if len(text) > 3 * MOST_POINTS + 3:
        raise ValueError(f"it has more than {MOST_POINTS} points")
    if text and len(text) % 3 == 0 and set(text) <= set(SYMBOLS):
        groups = np.reshape([SYMBOLS.index(symbol) for symbol in text], (-1, 3)) @ (62**2, 62, 1)
        codes = groups[:-1]
        if groups[-1] == _checksum(codes.tolist()) and (codes < np.prod(SHAPE)).all():
            y, *cells = np.unravel_index(codes, SHAPE)
            return Dataset((np.column_stack(cells) - 100) / 100, y)
    raise ValueError("its points are cut short or altered")


def _checksum(codes: list[int]) -> int:
    total = 0
    for code in codes:
        total = (31 * total + code + 1) % MODULUS
    return total
