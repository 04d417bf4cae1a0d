"""Gradient descent: the loop that trains every model, its batches, its falling rate, and Adam."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array, as_rates, as_weights, check_count, check_fraction
from lclib._support.speed import drop_denormals

Weights = tuple[Array, ...]  # all of a model's parameters, such as (W, b)
Gradient = Callable[[Weights, Any], tuple[float, Sequence[Array]]]


class State(NamedTuple):
    """Descent after `step` updates. `loss` was measured on the last batch, before its update."""

    step: int
    weights: Weights
    loss: float


def descend(
    gradient: Gradient,
    weights: Sequence[ArrayLike],
    batches: Iterable[Any],
    *,
    learning_rate: float | Iterable[float],
    momentum: float = 0.0,
) -> Iterator[State]:
    """Update the weights once for each batch, and yield each `State`, even if it has diverged.

    Parameters
    ----------
    gradient : function
        ``gradient(weights, batch)`` returns E, and one gradient g for each array of weights.
    weights : tuple of arrays
        Where to start, such as ``(W, b)`` or ``(w,)``.
    batches : iterable
        Whatever `gradient` needs at each update, usually row numbers from `minibatches`.
    learning_rate : float, or one float for each update
        The step size ε. See `cosine_decay`.
    momentum : float
        μ, in v ← μ v + g and w ← w - ε v. At 0 this is plain descent, w ← w - ε g.
    """
    check_fraction("momentum", momentum)
    w, mu = as_weights(weights), float(momentum)
    v = list(map(np.zeros_like, w))

    for step, (batch, eps) in enumerate(zip(batches, as_rates(learning_rate)), start=1):
        with np.errstate(over="ignore", invalid="ignore"):
            E, gradients = gradient(tuple(w), batch)
            for i, g in zip(range(len(w)), gradients, strict=True):
                v[i] *= mu  # v = μ v + g, in place
                v[i] += g
                w[i] = w[i] - eps * v[i]  # a new array, so that earlier states keep theirs
        drop_denormals(v, step)
        yield State(step, tuple(w), float(E))


def adam(
    gradient: Gradient,
    weights: Sequence[ArrayLike],
    batches: Iterable[Any],
    *,
    learning_rate: float | Iterable[float] = 1e-3,
    momentum: float = 0.9,
    memory: float = 0.999,
) -> Iterator[State]:
    """Like `descend`, but each weight's step is divided by the usual size of its gradient.

    v and r are running means of g and g². They start at 0, and dividing by 1 - μ^τ and 1 - ρ^τ
    makes up for that. `momentum` is μ and `memory` is ρ: β₁ and β₂ in Kingma and Ba (2015).
    """
    check_fraction("momentum", momentum)
    check_fraction("memory", memory)
    w, mu, rho = as_weights(weights), float(momentum), float(memory)
    v, r = list(map(np.zeros_like, w)), list(map(np.zeros_like, w))

    for step, (batch, eps) in enumerate(zip(batches, as_rates(learning_rate)), start=1):
        with np.errstate(over="ignore", invalid="ignore"):
            E, gradients = gradient(tuple(w), batch)
            for i, g in zip(range(len(w)), gradients, strict=True):
                v[i] = mu * v[i] + (1 - mu) * g
                r[i] = rho * r[i] + (1 - rho) * g**2
                mean, size = v[i] / (1 - mu**step), np.sqrt(r[i] / (1 - rho**step))
                w[i] = w[i] - eps * mean / (size + 1e-8)
        drop_denormals(v, step)
        yield State(step, tuple(w), float(E))


def clipped(gradients: Sequence[Array], longest: float) -> Weights:
    """Return the gradients, shortened together if their length is more than `longest`."""
    length = math.hypot(*(np.linalg.norm(np.ravel(g).astype(float)) for g in gradients))
    return tuple(g * (longest / max(length, longest)) for g in gradients)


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
