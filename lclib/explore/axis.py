"""One axis of a panel: its extent, its ticks, and the coordinates that the renderer gets."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lclib.explore.text import power_of_ten, written

Ticks = Iterable[float] | Mapping[float, str]
FAR = 1000  # coordinates are cut off this many axis lengths away, so that a browser can draw them


class Axis:
    """An axis over `limits`. The renderer knows linear axes only, so logarithms are taken here."""

    def __init__(
        self, limits: tuple[float, float], label: str, log: bool, ticks: Ticks | None
    ) -> None:
        low, high = map(float, limits)
        if not (math.isfinite(high - low) and low < high and (low > 0 or not log)):
            raise ValueError(
                f"axis limits must be finite and rising, and positive on a log axis: {limits}"
            )
        self.limits, self.label, self.log, self.ticks = (low, high), label, log, ticks
        self.low, self.high = (math.log10(low), math.log10(high)) if log else (low, high)
        self.margin = 0.0  # free room beyond each limit, as a share of the axis

    def place(self, values: ArrayLike) -> NDArray:
        """Coordinates for the renderer, rounded to less than a pixel to keep pages small."""
        values = np.asarray(values, dtype=float)
        if self.log:
            values = np.log10(np.maximum(values, 1e-300))
        span = self.high - self.low
        values = values.clip(self.low - FAR * span, self.high + FAR * span)
        return values.round(math.ceil(-math.log10(span / 800))) + 0.0

    def spec(self) -> dict[str, Any]:
        """What the renderer needs to draw this axis."""
        if self.ticks is None:
            ticks = _ticks(self.low, self.high, self.log)
        else:
            named = self.ticks if isinstance(self.ticks, Mapping) else {}
            ticks = [(float(self.place(v)), named.get(v, written(v))) for v in self.ticks]
        free = self.margin * (self.high - self.low)
        return {"domain": [self.low - free, self.high + free], "label": self.label, "ticks": ticks}


@lru_cache(maxsize=256)
def _ticks(low: float, high: float, log: bool) -> list[tuple[float, str]]:
    slack = 1e-9 * (high - low)
    unit = 10.0 ** math.floor(math.log10((high - low) / 6))
    # The shortest round step that cuts the axis into six parts or fewer.
    step = next(m * unit for m in (1, 2, 5, 10) if 6 * m * unit >= high - low - slack)
    if log and math.floor(high) >= low:
        step = max(step, 1.0)
    first, last = math.ceil((low - slack) / step), math.floor((high + slack) / step)
    if last - first < 2 and not log:  # too few to read a scale from
        step = max(m * unit for m in (0.5, 1, 2, 5) if m * unit < step)
        first, last = math.ceil((low - slack) / step), math.floor((high + slack) / step)
    values = [i * step for i in range(first, last + 1)]
    if log:
        plain = low >= -3 and high <= 4
        return [(v, written(10**v) if plain else power_of_ten(round(v))) for v in values]
    texts = [written(0 if abs(v) < slack else v) for v in values]
    if len(set(texts)) < len(texts):  # a narrow range far from zero needs more digits
        texts = [f"{v:.10g}" for v in values]
    return list(zip(values, texts))
