"""Two guards against training that is suddenly ten times slower."""

import functools
import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import numpy as np

from lclib._support.inputs import Array

FEW, MANY = 9000, 5e7  # multiplications. Below FEW, NumPy uses one thread anyway.


@contextmanager
def one_thread() -> Iterator[None]:
    """Multiply matrices on one thread.

    NumPy's threads wait for each other after every product. When another program takes a core,
    each wait lasts far longer than a small product does.
    """
    with _thread_pools().limit(limits=1, user_api="blas"):
        yield


def threads_for(multiplications: float) -> AbstractContextManager:
    """One thread, unless an update is very large. The clock has no say, so a run repeats."""
    return one_thread() if FEW < multiplications <= MANY else nullcontext()


@functools.cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def drop_denormals(velocities: list[Array], step: int) -> None:
    """Now and then, zero the velocities that are fading into denormal floats, which are slow."""
    if step % 64 == 0:
        for i, v in enumerate(velocities):
            velocities[i] = v * (np.abs(v) >= math.sqrt(np.finfo(v.dtype).tiny))
