"""Check the targets, predictions and scores that `lclib.metrics` is given."""

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array, as_column, as_labels, as_numbers


def as_outcomes(t: ArrayLike, y: ArrayLike) -> tuple[Array, Array, int]:
    """Return the true and the predicted classes as numbers from 0 to k - 1, and k."""
    t = _classes(t, "t")
    y = as_column(_classes(y, "y"), "y", len(t))
    text_with_numbers = (t.dtype.kind in "US") != (y.dtype.kind in "US")
    if text_with_numbers or (y.dtype == bool and not np.isin(t, (0, 1)).all()):
        raise ValueError(f"t and y name their classes differently: {np.unique(t)}, {np.unique(y)}.")
    classes, numbers = np.unique(np.concatenate([t, y]), return_inverse=True)
    if len(classes) < 2:
        raise ValueError(f"t and y hold a single class, {classes[0]}. There must be two or more.")
    return numbers[: len(t)], numbers[len(t) :], len(classes)


def as_scored(t: ArrayLike, scores: ArrayLike, name: str = "scores") -> tuple[Array, Array]:
    """Return a mask of the positive samples, those of the later of two classes, and the scores."""
    t, scores = _classes(t, "t"), as_numbers(scores, name)
    classes = np.unique(t)
    if len(classes) == 1:
        raise ValueError(
            f"t holds a single class, {classes[0]}. This measure compares positive with negative "
            "samples, so it needs some of each."
        )
    if len(classes) > 2:
        raise ValueError(f"This measure is for two classes, but t holds {len(classes)}.")
    if scores.shape == (len(t), 2):
        raise ValueError(f"{name} has two columns. Pass the positive class's: {name}[:, 1].")
    return t == classes[1], as_column(scores, name, len(t)).astype(float)


def _classes(values: ArrayLike, name: str) -> Array:
    n = len(as_column(np.asarray(values), name))
    if n == 0:
        raise ValueError(f"{name} is empty.")
    try:
        return as_labels(values, n)
    except ValueError:
        advice = (
            "Give the targets first" if name == "t" else "Compare scores with a threshold first"
        )
        raise ValueError(
            f"{name} must hold classes: all text or all whole numbers, with none missing. {advice}."
        ) from None
