"""The still pictures that many chapters need, drawn on matplotlib axes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from lclib.figures.palette import COLORS, class_style
from lclib.figures.pictures import Function2D, class_groups, class_leads, on_grid, tile, to_rgba

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MARKERS = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "wedge": "v"}


def points(
    ax: Axes, X: ArrayLike, labels: ArrayLike, names: Sequence[str] | None = None, size: float = 18
) -> None:
    """Scatter the rows of X (n, 2), each class in its colour and shape; `names` make a legend."""
    for j, rows, name in class_groups(labels, names):
        color, shape = class_style(j)
        x, y = np.asarray(X)[rows].T
        ax.scatter(x, y, size, COLORS[color], marker=MARKERS[shape], lw=0, label=name, zorder=3)
    if names:
        ax.legend(handletextpad=0.1)


def regions(ax: Axes, decide: Function2D) -> None:
    """Shade the axes' present extent by class. `decide` maps rows (n, 2) to scores or labels."""
    xs, ys, values = on_grid(decide, ax.get_xlim(), ax.get_ylim(), 120)
    for j, lead in enumerate(class_leads(values)):
        if lead.max() > 0:
            color = COLORS[class_style(j)[0]]
            ax.contourf(xs, ys, lead, [0, np.inf], colors=[color], alpha=0.18)
            ax.contour(xs, ys, lead, [0], colors=[COLORS["ink"]], linewidths=0.8)
    ax.grid(False)


def images(
    ax: Axes,
    images: ArrayLike,
    columns: int,
    names: Sequence[str] = (),
    *,
    signed: bool = False,
    limit: float | None = None,
) -> None:
    """Draw images (n, h, w) or (n, h, w, 3) in rows, each under its name. See `to_rgba`."""
    above = np.shape(images)[1] // 3 if len(names) else 0
    sheet, tops = tile(images, columns, above=above)
    ax.imshow(to_rgba(sheet, signed, limit), extent=(0, sheet.shape[1], sheet.shape[0], 0))
    for name, (x, y) in zip(names, tops):
        ax.text(x, y - 0.5, name, ha="center", va="bottom", fontsize=8.5)
    ax.set_axis_off()
