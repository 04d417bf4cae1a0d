"""Activation functions and their derivatives. None overflows, and float32 stays float32."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array, as_floats


def sigmoid(a: ArrayLike) -> Array:
    """σ(a) = 1 / (1 + exp(-a))."""
    a = as_floats(a)
    return np.exp(np.minimum(a, 0)) / (1 + np.exp(-np.abs(a)))  # no exponent is positive


def sigmoid_derivative(a: ArrayLike) -> Array:
    """σ'(a) = σ(a) (1 - σ(a))."""
    small = np.exp(-np.abs(as_floats(a)))
    return small / (1 + small) ** 2


def tanh(a: ArrayLike) -> Array:
    """tanh(a) = 2 σ(2a) - 1."""
    return np.tanh(as_floats(a))


def tanh_derivative(a: ArrayLike) -> Array:
    """tanh'(a) = 1 - tanh(a)²."""
    return 4 * sigmoid_derivative(2 * as_floats(a))  # the same, but 1 - 1 would round to 0


def relu(a: ArrayLike) -> Array:
    """relu(a) = max(0, a)."""
    return np.maximum(as_floats(a), 0)


def relu_derivative(a: ArrayLike) -> Array:
    """relu'(a) is 1 where a > 0, and 0 elsewhere, the kink included."""
    a = as_floats(a)
    return (a > 0).astype(a.dtype)


def softplus(a: ArrayLike) -> Array:
    """ζ(a) = ln(1 + exp(a)). Its derivative is σ(a)."""
    a = as_floats(a)
    return relu(a) + np.log1p(np.exp(-np.abs(a)))


class Activation(NamedTuple):
    """An element-wise function h and its derivative."""

    function: Callable[[ArrayLike], Array]
    derivative: Callable[[ArrayLike], Array]


ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, sigmoid_derivative),
    "tanh": Activation(tanh, tanh_derivative),
    "relu": Activation(relu, relu_derivative),
    "softplus": Activation(softplus, sigmoid),
}


def log_softmax(a: ArrayLike) -> Array:
    """ln softmax(a) along the last axis, finite even where the probability underflows."""
    a = as_floats(a)
    a = a - a.max(axis=-1, keepdims=True)  # changes nothing, but no exponent is positive
    return a - np.log(np.exp(a).sum(axis=-1, keepdims=True))


def softmax(a: ArrayLike) -> Array:
    """exp(a) / Σ exp(a) along the last axis: scores become probabilities."""
    return np.exp(log_softmax(a))


def sparsemax(a: ArrayLike) -> Array:
    """The probabilities nearest to a, along the last axis (Martins and Astudillo, 2016).

    They are max(0, a - τ), with the τ that makes them sum to 1, so some can be exactly zero.
    """
    a = as_floats(a)
    a = a - a.max(axis=-1, keepdims=True)
    ranked = -np.sort(-a, axis=-1)
    # If the j largest scores were kept, τ would be (their sum - 1) / j. The true τ is the largest.
    candidates = (ranked.cumsum(axis=-1) - 1) / np.arange(1, a.shape[-1] + 1, dtype=a.dtype)
    return relu(a - candidates.max(axis=-1, keepdims=True))
