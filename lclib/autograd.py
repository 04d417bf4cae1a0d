"""Automatic differentiation of array expressions, in reverse mode.

>>> w = Tensor(3.0)
>>> E = (2 * w - 1) ** 2
>>> E.backward()
>>> float(w.grad)
20.0
"""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from graphlib import TopologicalSorter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lclib import activations, losses
from lclib._support.guards import NotAnArray, as_gradient, within_range
from lclib._support.inputs import Array, as_floats

# An input of an operation, and the rule that turns the output's gradient into its share.
Link = tuple["Tensor", Callable[[Array], Array]]


class Tensor(NotAnArray):
    """An array that remembers how it was computed.

    It supports ``+ - * / @``, constant powers and indexing, with NumPy's broadcasting. float32
    stays float32. NumPy's own functions, such as ``np.dot``, raise a `TypeError`.

    Attributes
    ----------
    value : array
    grad : array
        After ``E.backward()``: the gradient of E with respect to this tensor, shaped like it.
    links : tuple
        For each input of the operation that made it, a pair: that input, and its chain rule.
    """

    def __init__(self, value: ArrayLike, *links: Link) -> None:
        self.value, self.links = as_floats(value).copy(), links
        self.grad = np.zeros_like(self.value)

    def __repr__(self) -> str:
        return f"Tensor({self.value})"

    def backward(self) -> None:
        """Set `grad` in every tensor that this number depends on. Calls do not add up."""
        if self.value.size != 1:
            raise ValueError(f"backward needs one number, not {self.value.shape}. Sum it first.")
        nodes = self.graph()
        grad = {node: np.zeros(node.value.shape) for node in nodes}  # float64, for its wide range
        grad[self] += 1
        with within_range(nodes):
            for node in reversed(nodes):  # a node has all of its gradient before it passes any on
                for source, rule in node.links:
                    grad[source] += _unbroadcast(rule(grad[node]), source.value.shape)
        for node in nodes:
            node.grad = as_gradient(grad[node], node)

    def graph(self) -> list[Tensor]:
        """Return the tensors that this one depends on, and itself, each after all of its inputs."""
        inputs: dict[Tensor, list[Tensor]] = {}
        waiting = [self]
        while waiting:
            node = waiting.pop()
            if node not in inputs:
                inputs[node] = [source for source, _ in node.links]
                waiting += inputs[node]
        return list(TopologicalSorter(inputs).static_order())

    def __add__(self, other: Tensor | ArrayLike) -> Tensor:
        other = self._operand(other)
        return Tensor(self.value + other.value, (self, lambda g: g), (other, lambda g: g))

    def __mul__(self, other: Tensor | ArrayLike) -> Tensor:
        other = self._operand(other)
        a, b = self._saved(), other._saved()
        return Tensor(self.value * other.value, (self, lambda g: g * b), (other, lambda g: g * a))

    def __truediv__(self, other: Tensor | ArrayLike) -> Tensor:
        other = self._operand(other)
        a, b = self._saved(), other._saved()
        value = self.value / other.value
        return Tensor(value, (self, lambda g: g / b), (other, lambda g: -g * (a / b) / b))

    def __matmul__(self, other: Tensor | ArrayLike) -> Tensor:
        other = self._operand(other)
        a, b = self._saved(), other._saved()
        if max(a.ndim, b.ndim) > 2:
            raise ValueError(f"@ takes vectors and matrices, not {a.shape} and {b.shape}.")
        product = self.value @ other.value
        A, B = a.reshape(-1, len(b)), b.reshape(len(b), -1)  # a vector as a row, or as a column
        return Tensor(
            product,
            (self, lambda g: (g.reshape(len(A), -1) @ B.T).reshape(a.shape)),
            (other, lambda g: (A.T @ g.reshape(len(A), -1)).reshape(b.shape)),
        )

    def __pow__(self, p: float) -> Tensor:
        a, p = self._saved(), float(p)
        q = p - 1 if p else 0
        half = int(q / 2)  # a^q in two halves: whole, it could overflow where g a^q does not
        return Tensor(self.value**p, (self, lambda g: g * p * a**half * a ** (q - half)))

    def __getitem__(self, index: Any) -> Tensor:
        index = deepcopy(index)

        def scatter(g: Array) -> Array:
            grad = np.zeros(self.value.shape)
            np.add.at(grad, index, g)
            return grad

        return Tensor(self.value[index], (self, scatter))

    def __neg__(self) -> Tensor:
        return Tensor(-self.value, (self, lambda g: -g))

    def __sub__(self, other: Tensor | ArrayLike) -> Tensor:
        return self + -self._operand(other)

    __radd__, __rmul__ = __add__, __mul__

    def __rsub__(self, other: ArrayLike) -> Tensor:
        return -self + other

    def __rtruediv__(self, other: ArrayLike) -> Tensor:
        return self._operand(other) / self

    def __rmatmul__(self, other: ArrayLike) -> Tensor:
        return self._operand(other) @ self

    @property
    def T(self) -> Tensor:
        """The transpose."""
        return Tensor(self.value.T, (self, lambda g: g.T))

    def sum(self, axis: int | None = None, keepdims: bool = False) -> Tensor:
        """The sum of all entries, or along one axis."""
        kept = self.value.sum(axis, dtype=float, keepdims=True).astype(self.value.dtype)
        value = kept if keepdims else kept.squeeze(axis)
        return Tensor(value, (self, lambda g: g.reshape(kept.shape) * np.ones_like(self.value)))

    def mean(self, axis: int | None = None, keepdims: bool = False) -> Tensor:
        """The mean of all entries, or along one axis."""
        total = self.sum(axis, keepdims)
        return total / (self.value.size // total.value.size)

    def exp(self) -> Tensor:
        """The exponential of each entry."""
        return self._apply(np.exp, np.exp)

    def log(self) -> Tensor:
        """The natural logarithm of each entry."""
        return self._apply(np.log, np.reciprocal)

    def relu(self) -> Tensor:
        """The relu of each entry."""
        return self._apply(*activations.ACTIVATIONS["relu"])

    def sigmoid(self) -> Tensor:
        """The sigmoid of each entry."""
        return self._apply(*activations.ACTIVATIONS["sigmoid"])

    def tanh(self) -> Tensor:
        """The tanh of each entry."""
        return self._apply(*activations.ACTIVATIONS["tanh"])

    def softplus(self) -> Tensor:
        """The softplus of each entry."""
        return self._apply(*activations.ACTIVATIONS["softplus"])

    def cross_entropy(self, labels: ArrayLike) -> Tensor:
        """The (n,) losses of these (n, k) activations: softmax and logarithm as one stable step."""
        L, slope = losses.cross_entropy(self.value, labels)
        return Tensor(L, (self, lambda g: g[:, None] * slope))

    def _apply(self, h: Callable[[Array], Array], derivative: Callable[[Array], Array]) -> Tensor:
        a = self._saved()
        return Tensor(h(self.value), (self, lambda g: g * derivative(a)))

    def _saved(self) -> Array:
        """A copy of the value for a chain rule, which no later change to `value` can reach."""
        return self.value.astype(float)

    def _operand(self, other: Any) -> Tensor:
        """The other side of an operator. A constant gets the precision that NumPy would use."""
        if isinstance(other, Tensor):
            return other
        other = other if isinstance(other, int | float) else np.asanyarray(other)
        return Tensor(np.asanyarray(other, np.result_type(self.value, other)))


def _unbroadcast(g: Array, shape: tuple[int, ...]) -> Array:
    """An entry that broadcasting used many times gets the sum of the gradients of its copies."""
    g = np.sum(g, axis=tuple(range(np.ndim(g) - len(shape))))
    return np.sum(g, axis=tuple(i for i, size in enumerate(shape) if size == 1), keepdims=True)
