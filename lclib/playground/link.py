"""The playground's links, as docs/playground.md describes them.

People keep links. So a setting may gain values, but its default and its old values never change
within a version, and neither do the named sets.
"""

import re
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import numpy as np
from numpy.typing import NDArray

from lclib.datasets import Dataset
from lclib.playground.packing import unpack
from lclib.playground.sets import SETS
from lclib.playground.units import NAMES, read_units

SECOND = ("scale", *NAMES, "split")  # the fields that v=2 adds


class Setting(NamedTuple):
    """What a link means if it leaves the setting out, and all that it may say."""

    default: Any
    values: list


SETTINGS = {
    "data": Setting("spirals", list(SETS)),
    "model": Setting("net", ["linear", "grid", "net"]),
    "hidden": Setting(20, [*range(1, 11), 12, 16, 20, 25, 30, 40, 50, 75, 100]),
    "activation": Setting("relu", ["relu", "tanh", "sigmoid", "softplus"]),
    "grid": Setting(10, [*range(2, 13), 15]),
    "loss": Setting("logistic", ["logistic", "hinge"]),
    "rate": Setting(0.3, [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]),
    "decay": Setting(0.0001, [0, 0.0001, 0.001, 0.01, 0.1, 1]),
    "batch": Setting(50, [1, 2, 5, 10, 20, 50, 100, 200, 1000]),
    "held": Setting(20, [0, 10, 20, 30, 40, 50]),
    "seed": Setting(0, list(range(21))),
}


class Experiment:
    """The points and settings of a playground link: the whole address, or the part after its #.

    Attributes
    ----------
    points : Dataset
        X is (n, 2), from -1 to 1, and y holds classes from 0 to 3.
    settings : dict
        Every setting, by its name in a link.
    units : Units
        The names and scales of the table that the points came from, or else the board's own.
    """

    def __init__(self, link: str) -> None:
        try:
            fields = _fields(link)
            packed = fields.pop("points", None)
            second = {name: fields.pop(name) for name in SECOND if name in fields}
            self.settings = {name: setting.default for name, setting in SETTINGS.items()}
            self.settings |= {name: _value(name, text) for name, text in fields.items()}
            self.points = unpack(SETS[self.settings["data"]] if packed is None else packed)
            self.units = read_units(second)
            self._held = _held(self.points.y, self.settings["held"], second.get("split"))
        except ValueError as error:
            raise ValueError(f"This link can't be opened: {error}.") from None

    def split(self) -> tuple[Dataset, Dataset]:
        """The training and the held-out points. At 20%, every fifth of each class is held out."""
        X, y = self.points
        return Dataset(X[~self._held], y[~self._held]), Dataset(X[self._held], y[self._held])


def with_points(link: str, packed: str) -> str:
    """The same settings with other points."""
    fields = _fields(link).items()
    kept = [f"{name}={text}" for name, text in fields if name not in (*_SOURCES, *SECOND)]
    return "&".join(["v=1", *kept, f"points={packed}"])


_SOURCES = ("data", "points")


def _fields(link: str) -> dict[str, str]:
    pairs = parse_qsl(link.split("#")[-1].strip(), keep_blank_values=True)
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("it gives a setting twice")
    version = fields.pop("v", None)
    if version not in ("1", "2"):
        raise ValueError("it does not say v=1 or v=2, the versions that this book knows")
    if all(name in fields for name in _SOURCES):
        raise ValueError("it has both data and points")
    if version == "2" and "points" not in fields:
        raise ValueError("it is cut short before its points")
    if version == "1" and (later := [name for name in fields if name in SECOND]):
        raise ValueError(f"there is no setting “{later[0]}” in v=1")
    return fields


def _held(y: NDArray[np.int64], percent: int, split: str | None) -> NDArray[np.bool_]:
    """Which points are held out: those that `split` marks, or else a share of each class."""
    if split is None:
        earlier = np.tril(y[:, None] == y, -1).sum(axis=1)  # points of the same class
        return earlier * percent % 100 + percent >= 100
    if re.fullmatch("[0-9a-f]*", split) and len(split) == (len(y) + 3) // 4:
        bits = [bit == "1" for digit in split for bit in f"{int(digit, 16):04b}"]
        held = np.array(bits[: len(y)], dtype=bool)
        if set(y[~held]) == set(y):
            return held
    raise ValueError("its split does not suit its points")


def _value(name: str, text: str) -> Any:
    if name not in SETTINGS:
        raise ValueError(f"there is no setting “{name[:20]}”")
    values = {str(value): value for value in SETTINGS[name].values}
    if text not in values:
        raise ValueError(f"{name} must be one of {', '.join(values)}")
    return values[text]
