"""Copies of what the reader plots, or an error that says what is wrong with it."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lclib.explore.text import written


def numbers(values: Any, name: str) -> NDArray:
    """The values as an array of real numbers. It may be the reader's own, so copy it to keep it."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The items of {name} must all have the same shape.") from None
    if array.dtype.kind in "biuf":
        return array
    for value in array.ravel().tolist():
        if not isinstance(value, int | float | np.integer | np.floating):
            found = "None. Is a `return` missing?" if value is None else f"{type(value).__name__}."
            raise TypeError(f"{name} must hold numbers, but it holds {found}")
    return array.astype(float)


def one_each(names: Iterable[object], argument: str, count: int, things: str) -> list[object]:
    """The names as a list, which must have one for each of `count` things."""
    if not isinstance(names, Iterable):
        raise TypeError(f"{argument} must be a list, with a name for each of the {things}.")
    names = list(names)
    if len(names) != count:
        raise ValueError(f"There are {count} {things}, but {argument} has {len(names)} names.")
    return names


def shortened(name: object, most: int) -> str:
    """A name as text of at most `most` characters."""
    text = written(name)
    return text if len(text) <= most else text[: most - 1] + "…"
