"""Round limits for an axis, which stay as they are while the data change a little."""

import math

import numpy as np
from numpy.typing import NDArray

from lclib.figures.pictures import Limits

HUGE = 1e290  # an axis ends here, so that its length is still a finite number


def linear(values: NDArray, parts: int) -> Limits:
    """Limits around finite values, at multiples of a round step that gives about `parts` parts."""
    if not values.size:
        return 0, 1
    low, high = np.clip([values.min(), values.max()], -HUGE, HUGE).tolist()
    if high - low <= max(1e-9 * abs(high), 1 / HUGE):  # all are the same
        reach = abs(high) / 2 if abs(high) > 1 / HUGE else 1
        low, high = low - reach, high + reach
    step = _step(high - low, parts)
    return step * math.floor(low / step + 1e-9), step * math.ceil(high / step - 1e-9)


def few_ticks(low: float, high: float) -> NDArray:
    """Ticks that leave room for long numbers."""
    step = _step(high - low, 4)
    return step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)


def _step(length: float, parts: int) -> float:
    """The shortest round step that cuts a length into at most so many parts."""
    unit = 10.0 ** math.floor(math.log10(length / parts))
    return next(m * unit for m in (1, 2, 5, 10, 20) if parts * m * unit >= length)


def logarithmic(values: NDArray) -> tuple[Limits, list[float] | None]:
    """Limits around positive values, and ticks at 1, 2, 5, 10, ... if the decades are few."""
    if not values.size:
        return (1, 10), None
    low, high = np.clip([values.min(), values.max()], 1 / HUGE, HUGE).tolist()
    if high < 1.001 * low:
        low, high = low / 1.5, high * 1.5
    first, last = math.floor(math.log10(low)), math.ceil(math.log10(high))
    if last - first > 3:
        return (10.0**first, 10.0**last), None
    rungs = [m * 10.0**e for e in range(first, last + 1) for m in (1, 2, 5)]
    ticks = [
        v
        for v, up, down in zip(rungs, [*rungs[1:], np.inf], [0, *rungs])
        if up > low and down < high
    ]
    return (ticks[0], ticks[-1]), ticks
