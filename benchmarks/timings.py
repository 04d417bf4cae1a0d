"""What `benchmarks.product` times. It runs in the page's Python too, so it needs only lclib."""

import time
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from lclib import TwoLayerNet, datasets


def best(work: Callable[[], object], turns: int = 3) -> float:
    """Return the least time of a call, over several turns of at least a millisecond each."""

    def turn(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            work()
        return time.perf_counter() - start

    calls = 1
    while turn(calls) < 1e-3:
        calls *= 2
    return min(turn(calls) for _ in range(turns)) / calls


@cache
def array(shape: str, dtype: str) -> np.ndarray:
    sides = [int(side) for side in shape.removesuffix("T").split("x")]
    a = np.random.default_rng(0).random(sides).astype(dtype)
    return np.asfortranarray(a) if shape.endswith("T") else a


def install() -> float:
    """Return the seconds that loading the vector loops takes."""
    start = time.perf_counter()
    from lclib import product

    assert product.install()
    return time.perf_counter() - start


def multiply(call: str, dtype: str, *pairs: str) -> float:
    """Return the seconds that NumPy's function `call` takes for all these pairs of shapes."""
    operands = [[array(shape, dtype) for shape in pair.split()] for pair in pairs]
    return sum(best(partial(getattr(np, call), a, b)) for a, b in operands)


def fit() -> float:
    """Return the seconds that the default net takes on all of MNIST."""
    train, test = datasets.mnist()
    start = time.perf_counter()
    net = TwoLayerNet().fit(*train)
    seconds = time.perf_counter() - start
    assert net.score(*test) > 0.98
    return seconds
