"""What the board stands for when its points came from a table. `web/units.js` is its twin."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array

NAMES = {"x1": "x1", "x2": "x2", "label": "label"} | {f"class{j}": str(j) for j in range(4)}
LONGEST_NAME = 60
PLAIN_SCALE = "0,0.01,0,0.01"


class Units(NamedTuple):
    """The names and scales of a table's columns.

    Attributes
    ----------
    columns : tuple of str
        The names of the two features and of the label.
    classes : tuple of str
        The names of classes 0 to 3.
    centre, step : (2,) arrays
        For each feature, its value in the middle of the board, and its change in one hundredth.
    """

    columns: tuple[str, ...]
    classes: tuple[str, ...]
    centre: Array
    step: Array

    def to_board(self, X: ArrayLike) -> Array:
        """Scale (n, 2) values in the table's units as the board did: (X - centre) / (100 step)."""
        return (np.asarray(X, dtype=float) - self.centre) / (100 * self.step)

    def from_board(self, X: ArrayLike) -> Array:
        """The (n, 2) points of the board in the table's units: centre + 100 step X."""
        return self.centre + 100 * self.step * np.asarray(X, dtype=float)


def read_units(fields: dict[str, str]) -> Units:
    """The units that the fields of a link give."""
    names = [fields.get(field, default) for field, default in NAMES.items()]
    if not all(re.fullmatch(rf"[^\x00-\x1f]{{1,{LONGEST_NAME}}}", name) for name in names):
        raise ValueError(f"a name must be one line of 1 to {LONGEST_NAME} characters")
    texts = fields.get("scale", PLAIN_SCALE).split(",")
    if len(texts) == 4 and all(re.fullmatch(r"-?[0-9]+(\.[0-9]+)?(e-?[0-9]+)?", t) for t in texts):
        centre, step = np.array(texts, dtype=float).reshape(2, 2).T
        if ((step > 1e-200) & (step < 1e200)).all() and (np.abs(centre) < 1e13 * step).all():
            return Units(tuple(names[:3]), tuple(names[3:]), centre, step)
    raise ValueError("its scale must be a centre and a step for each axis")
