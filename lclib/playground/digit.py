"""The digit pad: two trained models read what the reader draws."""

from typing import Any

import numpy as np

from lclib._support.inputs import Array
from lclib.base import LinearModel
from lclib.network import TwoLayerNet
from lclib.playground.drawing import DrawingWidget

LEVELS = 511  # a page stores each weight as a whole number from -LEVELS to LEVELS


class DigitPad(DrawingWidget):
    """Draw a digit, and see the probabilities that a linear model and a two-layer net give it.

    Both must have been fitted to the ten digits, on pixels from 0 to 1 as in `datasets.mnist`.
    """

    def __init__(self, linear: LinearModel, net: TwoLayerNet) -> None:
        _check("linear", linear, LinearModel, "LinearClassifier")
        _check("net", net, TwoLayerNet, "TwoLayerNet")
        data = {
            "linear": [_layer(linear.weights_, linear.bias_)],
            "net": [_layer(net.W1_, net.b1_), _layer(net.W2_, net.b2_)],
            "activation": net.activation_,
        }
        super().__init__("digit", "digit", data)


def _check(argument: str, model: Any, kind: type, name: str) -> None:
    if not isinstance(model, kind):
        raise TypeError(f"{argument} must be a {name}, not a {type(model).__name__}.")
    if getattr(model, "n_features_in_", 0) != 784 or list(vars(model)["classes_"]) != [*range(10)]:
        raise ValueError(f"Fit {argument} first, to images of 784 pixels and the labels 0 to 9.")


def _layer(W: Array, b: Array) -> dict[str, list]:
    """W as whole numbers, row by row, with the size of one step in each column."""
    if not (np.isfinite(W).all() and np.isfinite(b).all()):
        raise ValueError("A model's weights are not finite: its training diverged.")
    steps = np.maximum(np.abs(W).max(axis=0), 1e-30) / LEVELS
    whole = np.rint(W / steps).astype(int)
    return {"whole": whole.ravel().tolist(), "steps": steps.tolist(), "bias": b.tolist()}
