"""What keeps a `Tensor` from giving a wrong number where it should give an error."""

from collections.abc import Iterator
from numbers import Number
from typing import Any, NoReturn

import numpy as np

from lclib._support.inputs import Array


class NotAnArray:
    """Stops NumPy and Python from taking a tensor for an opaque object, or for an empty list."""

    value: Array

    __array_ufunc__ = None  # makes `array @ tensor` call Tensor.__rmatmul__
    __hash__ = object.__hash__

    def __array__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(
            "NumPy cannot follow a Tensor's gradient. Use its operators and methods, such as "
            "a @ b and a.sum(), or take the plain array from .value."
        )

    def __array_function__(self, *args: Any) -> NoReturn:
        self.__array__()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Number | np.ndarray):
            raise TypeError("To compare a Tensor with numbers, compare its .value.")
        return self is other

    def __bool__(self) -> bool:
        return bool(self.value)

    def __iter__(self: Any) -> Iterator[Any]:
        return (self[i] for i in range(len(self.value)))


def within_range(nodes: list[Any]) -> np.errstate:
    """Guard a backward pass against numbers that floats cannot hold: FloatingPointError."""
    for node in nodes:
        sources = (np.isfinite(source.value).all() for source, _ in node.links)
        if node.links and not np.isfinite(node.value).all() and all(sources):
            raise FloatingPointError(
                "A step gave infinity or NaN, so the gradient would be wrong. Look for an exp "
                "that overflows, a division by zero, or a log or a root of a number too low."
            )
    # Among values of a usual size, a term that rounds to zero or to infinity is plain or harmless.
    huge = any(float(np.abs(node.value).max(initial=0)) > 1e100 for node in nodes)
    return np.errstate(over="raise", under="raise") if huge else np.errstate()


def as_gradient(gradient: Array, node: Any) -> Array:
    """Return a node's gradient in the node's precision, or raise FloatingPointError.

    A result that has underflowed has lost its digits, which matters if the gradient there is vast.
    """
    limits = np.finfo(node.value.dtype)
    if node.links and ((np.abs(node.value) < limits.tiny) & (np.abs(gradient) > limits.max)).any():
        raise FloatingPointError(
            "A step gave zero, or too little for floats to hold, so the gradient would be wrong. "
            "Look for a division by an exp that underflows, or a log or a root of such a number."
        )
    return gradient.astype(node.value.dtype)
