"""The digit pad: trained models read what the reader draws."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array
from lclib.base import LinearModel
from lclib.figures.palette import COLORS
from lclib.network import TwoLayerNet
from lclib.plot.arguments import numbers
from lclib.plot.screen import Showable

if TYPE_CHECKING:
    from lclib.playground.drawing import DrawingWidget

LEVELS = 511  # a page stores each weight as a whole number from -LEVELS to LEVELS


class DigitPad(Showable):
    """Draw a digit, and see the probabilities that a linear model, a two-layer net or both give it.

    Each is a fitted model, or your own arrays: `linear=(W, b)` for the scores X @ W + b, and
    `net=(W1, b1, W2, b2)` for relu(X @ W1 + b1) @ W2 + b2. They must have learnt the ten digits,
    on pixels from 0 to 1 as in `datasets.mnist`.
    """

    def __init__(
        self,
        linear: LinearModel | Sequence[ArrayLike] | None = None,
        net: TwoLayerNet | Sequence[ArrayLike] | None = None,
    ) -> None:
        if linear is None and net is None:
            raise TypeError("DigitPad needs a model: linear=(W, b), net=(W1, b1, W2, b2) or both.")
        self._data: dict[str, Any] = {"activation": "relu", "colors": COLORS}
        if isinstance(linear, LinearModel):
            _check_fitted("linear", linear)
            linear = linear.weights_, linear.bias_
        if isinstance(net, TwoLayerNet):
            _check_fitted("net", net)
            self._data["activation"] = net.activation_
            net = net.W1_, net.b1_, net.W2_, net.b2_
        if linear is not None:
            self._data["linear"] = _layers("linear", linear, "LinearClassifier", ["W", "b"])
        if net is not None:
            self._data["net"] = _layers("net", net, "TwoLayerNet", ["W1", "b1", "W2", "b2"])

    def picture(self) -> dict[str, Any]:
        """The pad as `plot.show` sends it."""
        return {"pad": self._data}

    def widget(self) -> "DrawingWidget":
        """The pad as an ipywidget, to put in a box with others."""
        from lclib.playground.drawing import DrawingWidget

        return DrawingWidget("digit", "digit", self._data)

    def page_html(self) -> str:
        """The pad as HTML that needs no kernel and no network."""
        return self.widget().page_html()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = self.widget()._repr_mimebundle_(**kwargs)
        return data | {"text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        return "<DigitPad: run this cell in JupyterLab to use it>"


def _check_fitted(argument: str, model: Any) -> None:
    if getattr(model, "n_features_in_", 0) != 784 or list(vars(model)["classes_"]) != [*range(10)]:
        raise ValueError(f"Fit {argument} first, to images of 784 pixels and the labels 0 to 9.")


def _layers(argument: str, given: Any, model: str, names: list[str]) -> list[dict[str, list]]:
    """A model's layers, from its weights and biases in turn."""
    wanted = f"{argument} must be a {model} or the arrays ({', '.join(names)})"
    if not isinstance(given, tuple | list):
        raise TypeError(f"{wanted}, not a {type(given).__name__}.")
    if len(given) != len(names):
        raise ValueError(f"{wanted}: that is {len(names)} arrays, not {len(given)}.")
    arrays = [numbers(array, name).astype(float) for array, name in zip(given, names)]
    hidden = max(arrays[1].size, 1)
    shapes = (
        [(784, hidden), (hidden,), (hidden, 10), (10,)] if argument == "net" else [(784, 10), (10,)]
    )
    for name, array, shape in zip(names, arrays, shapes):
        if array.shape not in (shape, (1, *shape) if len(shape) == 1 else shape):
            hint = f", since b1 has {hidden} values" * (argument == "net" and name[0] == "W")
            hint += ". Transpose it" * (array.shape == shape[::-1])
            raise ValueError(f"{name} has the shape {array.shape}, but must have {shape}{hint}.")
        if not np.isfinite(array).all():
            raise ValueError(f"The values of {name} are not finite: the training diverged.")
    return [_layer(W, b.ravel()) for W, b in zip(arrays[::2], arrays[1::2])]


def _layer(W: Array, b: Array) -> dict[str, list]:
    """W as whole numbers, row by row, with the size of one step in each column."""
    steps = np.maximum(np.abs(W).max(axis=0), 1e-30) / LEVELS
    whole = np.rint(W / steps).astype(int)
    return {"whole": whole.ravel().tolist(), "steps": steps.tolist(), "bias": b.tolist()}
