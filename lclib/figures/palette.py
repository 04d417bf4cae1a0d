"""The book's colours and marker shapes, shared by still figures and explorers.

The hues are those of Okabe and Ito's colour-blind-safe set, at a lightness that shows on a white
and on a dark page. Colour is never the only cue: each class also has its own marker shape.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

COLORS = {
    "orange": "#e07b00",
    "blue": "#1f7fd0",
    "green": "#009e73",
    "purple": "#c968a0",
    "sky": "#56b4e9",
    "red": "#d5471f",
    "yellow": "#c9ab00",
    "grey": "#858c96",
    "ink": "#1f2430",  # stands for the page's text colour, so it turns light on a dark page
}
CLASS_COLORS = ("orange", "blue", "green", "purple", "sky", "red", "yellow", "grey")
CLASS_SHAPES = ("circle", "square", "triangle", "diamond", "wedge")


def rgb(name: str) -> list[float]:
    """A colour's red, green and blue, from 0 to 1."""
    return [byte / 255 for byte in bytes.fromhex(COLORS[name][1:])]


# Orange below zero, blue above. Zero is transparent, so it suits either theme.
SIGNED_LEVELS = np.array(
    [(*rgb("blue" if v > 0 else "orange"), abs(v)) for v in np.linspace(-1, 1, 63)]
)


def class_style(j: int) -> tuple[str, str]:
    """The colour and the marker shape of class number j."""
    return CLASS_COLORS[j % len(CLASS_COLORS)], CLASS_SHAPES[j % len(CLASS_SHAPES)]


def class_numbers(labels: ArrayLike) -> NDArray[np.int64]:
    """Number the classes so that a class keeps its look from one picture to the next.

    Labels 0, 1, 2, ... are their own numbers and -1 is class 0, so the negative class is always
    orange and the positive one blue. Other labels are numbered in sorted order.
    """
    labels = np.asarray(labels)
    if labels.dtype.kind in "biuf":
        if np.isin(labels, (-1, 1)).all():
            return (labels > 0).astype(np.int64)
        if np.isin(labels, range(len(CLASS_COLORS))).all():
            return labels.astype(np.int64)
    return np.unique(labels, return_inverse=True)[1].reshape(labels.shape).astype(np.int64)
