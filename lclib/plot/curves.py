"""Curves, such as a loss after each step."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lclib.explore import Panel
from lclib.explore.text import written
from lclib.figures.pictures import Limits
from lclib.plot import limits, screen
from lclib.plot.arguments import numbers
from lclib.plot.pacing import Picture

Curves = ArrayLike | Mapping[Any, ArrayLike]

COLORS = ("blue", "orange", "green", "purple", "sky", "red", "yellow", "grey")
STRETCHES = 500  # a long curve is cut into at most this many, each about a pixel wide
DOTTED = 25  # a curve of so few values has a dot for each


def curve(
    x: Curves,
    y: Curves | None = None,
    *,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    log: bool | str = False,
) -> None:
    """Draw `curve(y)` against 0, 1, 2, ..., or `curve(x, y)`.

    For several curves, y is a dict: `curve({"training": losses, "held out": others})`.
    `log=True` makes the y axis logarithmic; "x" and "xy" do as they say. A value that has no
    place on the axes, such as nan, leaves a gap and a red mark at the edge.
    """
    if log not in (False, True, "", "x", "y", "xy"):
        raise ValueError(f'log must be True, False, "x", "y" or "xy", not {log!r}.')
    across, up = (None, x) if y is None else (_kept(x, "x"), y)
    named = up.items() if isinstance(up, Mapping) else [("", up)]
    curves = {str(name): _kept(values, repr(name) if name else "y") for name, values in named}
    if len(curves) > len(COLORS):
        raise ValueError(f"One picture holds up to {len(COLORS)} curves, not {len(curves)}.")
    for name, values in curves.items():
        if across is not None and len(across) != len(values):
            raise ValueError(f"x has {len(across)} values, but {name or 'y'} has {len(values)}.")
    words = str(title), str(xlabel), str(ylabel)
    logs = log if isinstance(log, str) else "y" * bool(log)
    screen.draw(words[0] or "curve", lambda: _picture(across, curves, logs, *words))


def _kept(values: Any, name: str) -> Any:
    """A copy of a row of numbers."""
    if isinstance(values, list) and len(values) > 200:
        # A loop passes its growing list at every step: only a frame pays to convert all of it.
        _kept(values[:2] + values[-8:], name)
        return values.copy()
    array = numbers(values, name)
    if array.ndim == 0:
        raise ValueError(f"{name} is one number. Append each to a list, and plot the list.")
    if array.ndim > 1:
        raise ValueError(
            f"{name} must be one row of numbers, but each of its items has the shape "
            f"{array.shape[1:]}. For several curves, give a dict of rows."
        )
    return array.copy()


def _picture(
    across: Any, curves: dict[str, Any], log: str, title: str, xlabel: str, ylabel: str
) -> Picture:
    lines, said, notes = [], [], []
    for name, values in curves.items():
        y = numbers(values, name or "y").astype(float)
        x = numbers(np.arange(len(y)) if across is None else across, "x").astype(float)
        good = _placeable(x, "x" in log) & _placeable(y, "y" in log)
        lines.append((name, x, y, good))
        said.append(_described(name or "A curve", y))
        if not good.all():
            i = good.argmin()
            notes.append(
                f"{name + ': ' if name else ''}{(~good).sum():,} of {len(y):,} values can't be "
                f"drawn. The first is {written(y[i])}, at {xlabel or 'x ='} {written(x[i])}."
            )
    xs = np.concatenate([[], *(x[_placeable(x, "x" in log)] for _, x, _, _ in lines)])
    ys = np.concatenate([[], *(y[good] for _, _, y, good in lines)])
    if "y" not in log and ys.size and 0 < ys.min() < ys.max() / 2:
        ys = np.append(ys, 0)  # a falling loss keeps its floor
    if across is None and "x" not in log:
        xs = np.append(xs, [0, 4])  # whole numbers for ticks
    (xlim, xticks), (ylim, yticks) = _axis(xs, "x" in log, 4), _axis(ys, "y" in log, 6)
    if "x" not in log and xlim[0] <= 0 and xlim[1] >= 10_000:
        xticks = limits.few_ticks(*xlim).tolist()
    panel = Panel(
        title,
        alt=" ".join(said) or "Empty axes.",
        x=xlim,
        y=ylim,
        xlabel=xlabel,
        ylabel=ylabel,
        xticks=xticks,
        yticks=yticks,
        log=log,
        aspect=0.62,
    )
    panel.widen(0.015, 0.03)
    for j, (name, x, y, good) in enumerate(lines):
        latest = f"{name or 'latest'}: {written(y[-1])}" if across is None and len(y) else name
        _trace(panel, x, np.where(good, y, np.nan), j, latest)
        lost = np.flatnonzero(~good & _placeable(x, "x" in log))
        if lost.size:
            lost = lost[:: -(-len(lost) // 40)]
            edge = np.where(y[lost] <= 0, *ylim)
            panel.points(np.column_stack([x[lost], edge]), color="red", shape="diamond", radius=3)
    return {"panel": panel.spec(), "note": " ".join(notes)}


def _placeable(values: NDArray, log: bool) -> NDArray:
    return np.isfinite(values) & (values > 0 if log else True)


def _axis(values: NDArray, log: bool, parts: int) -> tuple[Limits, list[float] | None]:
    return limits.logarithmic(values) if log else (limits.linear(values, parts), None)


def _described(name: str, y: NDArray) -> str:
    if not np.isfinite(y).any():
        return f"{name} with no finite values."
    finite = y[np.isfinite(y)]
    return (
        f"{name}: {len(y):,} values, from {written(y[0])} to {written(y[-1])}. "
        f"The lowest is {written(finite.min())} and the highest {written(finite.max())}."
    )


def _trace(panel: Panel, x: NDArray, y: NDArray, j: int, label: str) -> None:
    """Draw curve number j, which has gaps where y is nan."""
    kept = _outline(y)
    x, y, long = x[kept], y[kept], len(kept) < len(y)
    panel.line(x, y, color=COLORS[j], width=1.3 if long else 2, dash=j % 2 == 1, label=label)
    gap = np.isnan(np.r_[np.nan, y, np.nan])
    dots = ~gap[1:-1] & (gap[:-2] & gap[2:] | (len(y) <= DOTTED))  # no line reaches a lone value
    panel.points(np.column_stack([x, y])[dots], color=COLORS[j], radius=2.5)


def _outline(y: NDArray) -> NDArray:
    """The positions that decide a curve's look: its ends, and each stretch's extremes and gap."""
    n = len(y)
    if n <= 2 * STRETCHES:
        return np.arange(n)
    size = 2 ** int(np.ceil(np.log2(n / STRETCHES)))  # so that stretches seldom move as n grows
    rows = np.pad(y, (0, -n % size), mode="edge").reshape(-1, size)
    gaps = np.isnan(rows)
    lowest, highest = (
        np.where(gaps, np.inf, rows).argmin(1),
        np.where(gaps, -np.inf, rows).argmax(1),
    )
    first_gap = np.where(gaps.any(1), gaps.argmax(1), lowest)
    chosen = np.arange(0, n, size) + np.array([lowest, highest, first_gap])
    return np.unique(np.r_[0, chosen.ravel(), n - 1])
