"""Gradient descent: the one loop that trains every model, its batches and its falling rate."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array, as_floats, check_count, check_momentum, check_positive

Weights = tuple[Array, ...]  # all of a model's parameters, such as (W, b)


class State(NamedTuple):
    """Descent after `step` updates. `loss` was measured on the last batch, before its update."""

    step: int
    weights: Weights
    loss: float


def descend(
    gradient: Callable[[Weights, Any], tuple[float, Sequence[Array]]],
    weights: Sequence[ArrayLike],
    batches: Iterable[Any],
    *,
    learning_rate: float | Iterable[float],
    momentum: float = 0.0,
) -> Iterator[State]:
    """Update the weights once for each batch: v ← μ v + ∇E, then w ← w - ε v, from v = 0.

    Parameters
    ----------
    gradient : function
        ``gradient(weights, batch)`` returns E, and one gradient for each array of weights.
    weights : tuple of arrays
        Where to start, such as ``(W, b)`` or ``(w,)``.
    batches : iterable
        Whatever `gradient` needs at each update, usually row numbers from `minibatches`.
    learning_rate : float, or one float for each update
        The step size ε. See `cosine_decay`.
    momentum : float
        μ. At 0 this is plain descent, w ← w - ε ∇E.

    Yields
    ------
    State
        One after each update, never changed later. If descent diverges, it holds inf or NaN.
    """
    check_momentum(momentum)
    if not isinstance(weights, tuple | list):
        raise ValueError("weights must be a tuple of arrays, such as (W, b) or (w,).")
    if not isinstance(learning_rate, Iterable):
        learning_rate = itertools.repeat(learning_rate)
    current = tuple(as_floats(w) for w in weights)
    velocity = [np.zeros_like(w) for w in current]

    for step, (batch, rate) in enumerate(zip(batches, learning_rate), start=1):
        check_positive("learning_rate", rate, or_zero=True)
        with np.errstate(over="ignore", invalid="ignore"):
            loss, gradients = gradient(current, batch)
            moved = []
            for w, v, g in zip(current, velocity, gradients, strict=True):
                v *= momentum
                v += g
                if step % 64 == 0:  # a velocity that fades into denormal floats is very slow
                    v[np.abs(v) < math.sqrt(np.finfo(v.dtype).tiny)] = 0
                new = v * -float(rate)
                new += w
                moved.append(new)
        current = tuple(moved)
        yield State(step, current, float(loss))


def minibatches(n: int, batch_size: int, epochs: int, seed: int | None = 0) -> Iterator[Array]:
    """Yield row numbers: in each epoch, all n shuffled and cut into ⌈n / batch_size⌉ batches.

    A size of 1 is online descent, and n or more is batch descent. If the size does not divide n,
    the batches shrink evenly, so that no tiny last batch takes a wild step.
    """
    check_count("n", n)
    check_count("batch_size", batch_size)
    check_count("epochs", epochs, least=0)
    rng = np.random.default_rng(seed)
    for _ in range(epochs):
        yield from np.array_split(rng.permutation(n), math.ceil(n / batch_size))


def cosine_decay(learning_rate: float, updates: int) -> Iterator[float]:
    """Yield the rates ε (1 + cos(π τ / T)) / 2 for τ = 0, ..., T - 1, where T is `updates`."""
    for step in range(updates):
        yield learning_rate * (1 + math.cos(math.pi * step / updates)) / 2
