"""Two guards against training that is suddenly ten times slower."""

import functools
import itertools
import math
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from time import perf_counter
from typing import Any, TypeVar

import numpy as np

from lclib._support.inputs import Array

T = TypeVar("T")

TIMED = 5  # updates made on one thread, to learn how long one should take
PATIENCE = 0.2  # seconds


@contextmanager
def one_thread() -> Iterator[None]:
    """Multiply matrices on one thread.

    NumPy's threads wait for each other after every product. When another program takes a core,
    each wait lasts far longer than a small product does.
    """
    with _thread_pools().limit(limits=1, user_api="blas"):
        yield


def on_free_cores(updates: Iterator[T]) -> Iterator[T]:
    """Make the updates on all of NumPy's threads, until that proves far slower than on one."""
    alone, behind = math.inf, 0.0  # one thread's time; the seconds lost against twice that
    for made in itertools.count():
        single, start = made < TIMED or behind > PATIENCE, perf_counter()
        with one_thread() if single else nullcontext():
            update = next(updates, None)
        if update is None:
            return
        took = perf_counter() - start
        if single:
            alone = min(alone, took)
        else:  # a lone hiccup, however long, is forgiven
            behind = max(0.0, behind + min(took - 2 * alone, PATIENCE / 3))
        yield update


@functools.cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def drop_denormals(velocities: list[Array], step: int) -> None:
    """Now and then, zero the velocities that are fading into denormal floats, which are slow."""
    if step % 64 == 0:
        for i, v in enumerate(velocities):
            velocities[i] = v * (np.abs(v) >= math.sqrt(np.finfo(v.dtype).tiny))
