"""A shaded table of numbers, such as a confusion matrix."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lclib.explore import Panel
from lclib.explore.text import written
from lclib.plot import screen
from lclib.plot.arguments import numbers, one_each, shortened
from lclib.plot.pacing import Picture

MOST_ROWS, MOST_COLUMNS = 20, 12
NARROWEST = 285  # the pixels that a phone has for the cells and the rows' names


def table(
    matrix: ArrayLike,
    *,
    title: str = "",
    rows: Iterable[object] | None = None,
    columns: Iterable[object] | None = None,
    xlabel: str = "",
    ylabel: str = "",
) -> None:
    """Draw a matrix as shaded numbers. `rows` and `columns` are names; by default 0, 1, 2, ...

    A square matrix with no negative value is shaded as a confusion matrix: its diagonal in blue,
    and the rest in orange on a scale of its own. Otherwise blue is above zero and orange below.
    """
    values = numbers(matrix, "matrix").astype(float)
    if values.ndim != 2 or not values.size:
        raise ValueError(f"matrix must have rows and columns, but its shape is {values.shape}.")
    h, w = values.shape
    if h > MOST_ROWS or w > MOST_COLUMNS:
        raise ValueError(
            f"A table holds {MOST_ROWS} rows and {MOST_COLUMNS} columns, not {h} and {w}. "
            "plot.images shows a larger matrix as a picture."
        )
    down = one_each(range(h) if rows is None else rows, "rows", h, "rows")
    across = one_each(range(w) if columns is None else columns, "columns", w, "columns")
    words = str(title), str(xlabel), str(ylabel)
    screen.draw(words[0] or "table", lambda: _picture(values, down, across, *words))


def _picture(
    values: NDArray, rows: list[object], columns: list[object], title: str, xlabel: str, ylabel: str
) -> Picture:
    h, w = values.shape
    texts = [[_written(value) for value in row] for row in values.tolist()]
    names = [shortened(name, 10) for name in rows]
    cell = (NARROWEST - 7 * max(map(len, names)) - 18 * bool(ylabel)) / w
    letters = max(3, int(cell / 7))
    read = (f"Row {written(name)}: {', '.join(row)}." for name, row in zip(rows, texts))
    panel = Panel(
        title,
        alt=f"A table with the columns {', '.join(map(written, columns))}. {' '.join(read)}",
        x=(0, w),
        y=(0, h),
        xlabel=xlabel,
        ylabel=ylabel,
        xticks={j + 0.5: written(name)[:letters] for j, name in enumerate(columns)},
        yticks={h - i - 0.5: name for i, name in enumerate(names)},
        aspect=h / w * min(0.9, 40 / cell),
        grid=False,
    )
    for (i, j), shade in np.ndenumerate(_shades(values)):
        if shade:
            color = "red" if np.isnan(shade) else "blue" if shade > 0 else "orange"
            opacity = round(0.06 + 0.54 * float(np.fmin(abs(shade), 1)), 2)
            x, y = [j + 0.03, j + 0.97], (h - i - 0.97, h - i - 0.03)
            panel.band(x, *y, color=color, opacity=opacity)
        size = round(min(13, max(7, (cell - 2) / (0.62 * len(texts[i][j])))), 1)
        ink = "ink" if shade else "grey"
        panel.text(j + 0.5, h - i - 0.5, texts[i][j], color=ink, size=min(size, 11 + (w < 7) * 2))
    return {"panel": panel.spec(), "style": "table"}


def _written(value: float) -> str:
    """A number in few characters."""
    if value.is_integer() and abs(value) < 1e6:
        return written(int(value)).replace(",", "")
    return written(float(f"{value:.2g}") if abs(value) < 1 else value)


def _shades(values: NDArray) -> NDArray:
    """From -1 for the deepest orange to 1 for the deepest blue; nan if a value is not finite."""

    def scaled(part: NDArray) -> NDArray:
        return part / (np.abs(part).max() or 1)

    known = np.where(np.isfinite(values), values, 0)
    shades = scaled(known)
    if known.shape[0] == known.shape[1] and known.min() >= 0:
        diagonal = np.diag(np.diag(known))
        shades = scaled(diagonal) - scaled(known - diagonal)
    return np.where(np.isfinite(values), shades, np.nan)
