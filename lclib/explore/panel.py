"""A panel: axes, and marks in data coordinates. Marks are plain data that the renderer draws."""

import base64
from collections.abc import Sequence
from typing import Any, Literal, Self

import contourpy
import numpy as np
from numpy.typing import ArrayLike, NDArray

from lclib.explore.axis import Axis, Ticks
from lclib.explore.text import written
from lclib.figures.palette import COLORS, class_style
from lclib.figures.pictures import (
    Function2D,
    Limits,
    class_blend,
    class_groups,
    class_leads,
    on_grid,
    png,
    tile,
    to_rgba,
)

Color = str | int  # a name in the palette, or a class number


class Panel:
    """One picture. Each method adds marks on top of the earlier ones, and returns the panel.

    `alt` says what is drawn, for a reader who can't see it. `x` and `y` are the limits; keep them
    fixed as the controls move. `log` is "x", "y" or "xy". `equal` gives both axes one scale, and
    otherwise the height is `aspect` times the width. Two "normal" panels share a row of the
    book, as do four "small" ones (two on a phone); a "wide" one has a row to itself.
    A mark with a `label` gets an entry in the legend.
    """

    def __init__(
        self,
        title: str,
        *,
        alt: str,
        x: Limits = (0, 1),
        y: Limits = (0, 1),
        xlabel: str = "",
        ylabel: str = "",
        xticks: Ticks | None = None,
        yticks: Ticks | None = None,
        log: str = "",
        equal: bool = False,
        aspect: float = 0.85,
        axes: bool = True,
        grid: bool = True,
        size: Literal["small", "normal", "wide"] = "normal",
    ) -> None:
        if not alt.strip():
            raise ValueError(f"panel {title!r} has an empty alt: say what it shows")
        self.x = Axis(x, xlabel, "x" in log, xticks)
        self.y = Axis(y, ylabel, "y" in log, yticks)
        if equal:
            aspect = (y[1] - y[0]) / (x[1] - x[0])
        self.frame = {"title": title, "alt": alt, "aspect": aspect, "axes": axes, "size": size}
        self.frame |= {} if grid else {"gridless": True}
        self.marks: list[dict[str, Any]] = []

    def widen(self, x: float, y: float) -> Self:
        """Leave this share of each axis free beyond both its limits, for marks that lie on them."""
        self.x.margin, self.y.margin = x, y
        return self

    def points(
        self,
        X: ArrayLike,
        labels: ArrayLike | None = None,
        *,
        names: Sequence[str] | None = None,
        color: Color = "ink",
        shape: str = "circle",
        radius: float = 4,
        opacity: float = 1,
        label: str | None = None,
    ) -> Self:
        """The rows of X (n, 2). With `labels`, each class has its colour, shape and name."""
        X = _rows(X)
        groups = [(X, color, shape, label)]
        if labels is not None:
            groups = [(X[rows], *class_style(j), n) for j, rows, n in class_groups(labels, names)]
        for rows, color, shape, label in groups:
            xy = self._xy(rows)
            self._add("points", color, label, xy=xy, shape=shape, radius=radius, opacity=opacity)
        return self

    def rings(
        self, X: ArrayLike, *, color: Color = "ink", radius: float = 8, label: str | None = None
    ) -> Self:
        """Circle the rows of X (n, 2), to point them out."""
        return self.points(X, color=color, shape="ring", radius=radius, label=label)

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        color: Color = "blue",
        width: float = 2,
        dash: bool = False,
        opacity: float = 1,
        label: str | None = None,
    ) -> Self:
        """A line through (x, y), broken at NaN. Either may be one number, for a level line."""
        xy = self._xy(np.column_stack(np.broadcast_arrays(x, y)))
        return self._add("line", color, label, xy=xy, width=width, dash=dash, opacity=opacity)

    def boundary(self, w: ArrayLike, b: float = 0.0, **style: Any) -> Self:
        """The line wᵀx + b = 0, styled as in `line`. There is none if w = 0."""
        w = np.asarray(w, dtype=float)
        ends = np.empty((0, 2))
        if norm := np.hypot(*w):
            corners = np.array([self.x.limits, self.y.limits]).T
            middle, reach = corners.mean(axis=0), np.hypot(*(corners[1] - corners[0]))
            nearest = middle - (w @ middle + b) / norm * w / norm
            ends = nearest + np.outer([-reach, reach], [-w[1], w[0]]) / norm
        return self.line(ends[:, 0], ends[:, 1], **{"color": "ink", **style})

    def area(
        self,
        corners: ArrayLike,
        *,
        color: Color = "blue",
        opacity: float = 0.18,
        label: str | None = None,
    ) -> Self:
        """A filled polygon with the given corners (n, 2)."""
        return self._add("area", color, label, rings=[self._xy(corners)], opacity=opacity)

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, **style: Any) -> Self:
        """Fill between two curves, styled as in `area`."""
        x, low, high = np.broadcast_arrays(x, low, high)
        return self.area(np.column_stack([np.r_[x, x[::-1]], np.r_[low, high[::-1]]]), **style)

    def regions(
        self, decide: Function2D, *, edges: bool = True, opacity: float = 0.17, grid: int = 70
    ) -> Self:
        """Shade by class. `decide` maps rows (n, 2) to scores (n, k) or (n,), or to int labels."""
        xs, ys, values = on_grid(decide, self.x.limits, self.y.limits, grid)
        for j, lead in enumerate(class_leads(values)):
            contours = contourpy.contour_generator(xs, ys, lead, fill_type="OuterOffset")
            rings = [
                self._xy(_corners(ring))
                for points, offsets in zip(*contours.filled(0, np.inf))
                for ring in np.split(points, offsets[1:-1])
            ]
            self._add("area", j, None, rings=rings, opacity=opacity, edges=edges)
        return self

    def contours(
        self, f: Function2D, levels: Sequence[float], *, grid: int = 70, **style: Any
    ) -> Self:
        """Level curves of f, a function of rows (n, 2), styled as in `line`."""
        xs, ys, values = on_grid(f, self.x.limits, self.y.limits, grid)
        contours, gap = contourpy.contour_generator(xs, ys, values), np.full((1, 2), np.nan)
        curves = [
            np.vstack([_corners(np.asarray(c)), gap]) for v in levels for c in contours.lines(v)
        ]
        x, y = np.vstack([gap, *curves]).T
        return self.line(x, y, **{"color": "grey", "width": 1, **style})

    def field(self, f: Function2D, *, limit: float | None = None, grid: int = 32) -> Self:
        """Shade smoothly by f, a function of rows (n, 2).

        Values (n,) run from orange at -limit to blue at +limit. Probabilities (n, k) mix the
        classes' colours.
        """
        (x0, x1), (y0, y1) = self.x.limits, self.y.limits
        dx, dy = (x1 - x0) / grid / 2, (y1 - y0) / grid / 2  # sample at the pixels' centres
        values = on_grid(f, (x0 + dx, x1 - dx), (y1 - dy, y0 + dy), grid)[2]
        rgba = to_rgba(values, True, limit) if values.ndim == 2 else class_blend(values)
        return self._image(rgba, smooth=True, opacity=0.55)

    def arrow(
        self,
        start: ArrayLike,
        end: ArrayLike,
        *,
        color: Color = "ink",
        width: float = 2,
        dash: bool = False,
        label: str | None = None,
    ) -> Self:
        """An arrow from one point to another."""
        xy = self._xy(np.array([start, end]))
        return self._add("arrow", color, label, xy=xy, width=width, dash=dash)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        color: Color = "ink",
        anchor: Literal["start", "middle", "end"] = "middle",
        shift: tuple[float, float] = (0, 0),
        boxed: bool = False,
        size: float = 12,
    ) -> Self:
        """Plain text at (x, y), moved right and up by `shift` pixels. It may have several lines."""
        style = {"anchor": anchor, "shift": shift, "boxed": boxed, "size": size}
        return self._add("text", color, None, xy=self._xy([x, y]), text=text, **style)

    def bars(
        self,
        names: Sequence[str],
        heights: ArrayLike,
        *,
        color: Color | Sequence[Color] = "blue",
        texts: Sequence[str] | None = None,
    ) -> Self:
        """Named bars, which take over the x axis. Each shows its height, or its `texts` entry."""
        heights = np.asarray(heights, dtype=float)
        colors = [color] * len(names) if isinstance(color, str | int) else color
        self.x = Axis((-0.6, len(names) - 0.4), self.x.label, False, dict(enumerate(names)))
        for i, height in enumerate(heights):
            self.band([i - 0.36, i + 0.36], 0, height, color=colors[i], opacity=0.85)
            text = written(height) if texts is None else texts[i]
            top = np.clip(height, *self.y.limits)
            self.text(i, top, text, shift=(0, 8 if height >= 0 else -8), size=11)
        return self

    def image(self, image: ArrayLike, *, signed: bool = False, limit: float | None = None) -> Self:
        """Fill the panel with an image (h, w) or (h, w, 3), coloured as `to_rgba` describes."""
        return self._image(to_rgba(image, signed, limit), smooth=False, opacity=1)

    def images(
        self, images: ArrayLike, columns: int, names: Sequence[str] = (), **colors: Any
    ) -> Self:
        """Make the panel a sheet of images (n, h, w) or (n, h, w, 3), each under its name."""
        above = np.shape(images)[1] // 3 if len(names) else 0
        sheet, tops = tile(images, columns, above=above)
        h, w = sheet.shape[:2]
        self.x, self.y = Axis((0, w), "", False, ()), Axis((0, h), "", False, ())
        self.frame |= {"aspect": h / w, "axes": False}
        self.image(sheet, **colors)
        for name, (x, y) in zip(names, tops):
            self.text(x, h - y, name, shift=(0, 8))
        return self

    def spec(self) -> dict[str, Any]:
        """The panel as the renderer takes it."""
        frame = self.frame | {"x": self.x.spec(), "y": self.y.spec()}
        return {"frame": frame, "marks": self.marks}

    def _xy(self, points: ArrayLike) -> list[float | None]:
        """Points (n, 2) as a flat list x, y, x, y, ..., with None for NaN."""
        x, y = _rows(points).T
        flat = np.column_stack([self.x.place(x), self.y.place(y)]).ravel().tolist()
        return [v if v == v else None for v in flat]

    def _image(self, rgba: NDArray, **style: Any) -> Self:
        href = "data:image/png;base64," + base64.b64encode(png(rgba)).decode()
        return self._add("image", "ink", None, href=href, **style)

    def _add(self, kind: str, color: Color, label: str | None, **fields: Any) -> Self:
        name = color if isinstance(color, str) else class_style(color)[0]
        if name not in COLORS:
            raise ValueError(f"unknown colour {name!r}: choose from {', '.join(COLORS)}")
        self.marks.append({"kind": kind, "color": name, "label": label, **fields})
        return self


def _rows(points: ArrayLike) -> NDArray:
    """One point, or any number of them, as an array (n, 2)."""
    points = np.asarray(points, dtype=float)
    if points.size and points.shape[-1] != 2:
        raise ValueError(f"points must have the shape (n, 2), not {points.shape}")
    return points.reshape(-1, 2)


def _corners(path: NDArray) -> NDArray:
    """A path (n, 2) without the points that lie on a straight stretch of it."""
    steps = np.diff(path, axis=0)
    turns = np.diff(np.arctan2(steps[:, 1], steps[:, 0]))
    return path[np.r_[True, np.abs(turns) > 1e-4, True]] if len(path) > 2 else path
