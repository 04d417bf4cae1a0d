"""Points in the plane, over the regions that a classifier gives each class."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lclib.explore import Panel
from lclib.explore.text import written
from lclib.figures.palette import class_numbers, class_style
from lclib.figures.pictures import Function2D, Limits, on_grid
from lclib.plot import limits, screen
from lclib.plot.arguments import numbers, shortened
from lclib.plot.pacing import Picture

MOST_POINTS, MOST_CLASSES = 2000, 20
GRID = 56


def points(
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    regions: Function2D | None = None,
) -> None:
    """Draw the rows of X (n, 2), with a colour and a shape for each label in y (n,).

    `regions` shades the plane by class. It maps rows (m, 2) to labels (m,), to scores (m, k), or
    to one score (m,) whose sign decides: `regions=model.predict`, `regions=lambda X: X @ w + b`.
    """
    rows = numbers(X, "X").astype(float)
    if rows.ndim != 2 or rows.shape[1] != 2:
        raise ValueError(f"X must have the shape (n, 2), a row for each point, not {rows.shape}.")
    labels = None if y is None else np.array(y)
    if labels is not None and labels.shape != (len(rows),):
        raise ValueError(
            f"y must have a label for each row of X: the shape ({len(rows)},), not {labels.shape}."
        )
    if labels is not None and len(np.unique(labels)) > MOST_CLASSES:
        raise ValueError(f"y must hold class labels, but it has over {MOST_CLASSES} values.")
    # This can't wait for a frame: by then the function's weights may have changed.
    decided = None if regions is None else _decided(regions, _limits(rows))
    words = str(title), str(xlabel), str(ylabel)
    screen.draw(words[0] or "points", lambda: _picture(rows, labels, decided, *words))


def _limits(X: NDArray) -> list[Limits]:
    """Round limits for each column, with some room around the points."""
    found = []
    for column in X.T:
        finite = column[np.isfinite(column)].clip(-limits.HUGE, limits.HUGE)
        ends = np.array([finite.min(), finite.max()] if finite.size else [0, 1])
        found.append(limits.linear(ends + 0.04 * (ends - ends[::-1]), parts=16))
    return found


def _decided(regions: Function2D, box: list[Limits]) -> NDArray:
    """The labels or scores (m,) or (m, k) of a grid's points, in the order of `on_grid`."""
    if not callable(regions):
        raise TypeError("regions must be a function of rows, such as `lambda X: X @ w + b`.")

    def checked(rows: NDArray) -> NDArray:
        values = np.array(regions(rows))
        if values.ndim not in (1, 2) or len(values) != len(rows) or not values.size:
            raise ValueError(
                "regions must return a label or scores for each row. "
                f"For rows of shape {rows.shape} it returned the shape {values.shape}."
            )
        return values

    size = GRID if screen.current() else 2
    values = on_grid(checked, box[0], box[1], size)[2].reshape(size * size, -1)
    if not isinstance(values[0, 0], str):
        values = numbers(values, "What regions returns")
    return values[:, 0] if values.shape[1] == 1 else values


def _picture(
    X: NDArray, y: NDArray | None, decided: NDArray | None, title: str, xlabel: str, ylabel: str
) -> Picture:
    (x0, x1), (y0, y1) = box = _limits(X)
    classes = np.unique([] if y is None else y)
    counts = [f"{np.sum(y == label):,} of class {written(label)}" for label in classes]
    alt = f"{len(X):,} points in the plane{': ' if counts else ''}{', '.join(counts)}."
    panel = Panel(
        title,
        alt=alt + " The plane is shaded by the predicted class." * (decided is not None),
        x=box[0],
        y=box[1],
        xlabel=xlabel,
        ylabel=ylabel,
        equal=0.4 <= (y1 - y0) / (x1 - x0) <= 1.6,
    )
    notes = []
    if decided is not None:
        if decided.dtype.kind == "f" and not np.isfinite(decided).all():
            notes.append("Where a score is NaN or infinite, the plane is not shaded.")
        classes, scores = _scores(decided, classes)
        panel.regions(lambda _: scores, grid=GRID)

    shown = np.flatnonzero(np.isfinite(X).all(axis=1))
    if len(shown) < len(X):
        notes.append(f"{len(X) - len(shown):,} of {len(X):,} points are NaN or infinite.")
    if len(shown) > MOST_POINTS:
        notes.append(f"A random {MOST_POINTS:,} of the {len(shown):,} points are shown.")
        shown = np.random.default_rng(0).choice(shown, MOST_POINTS, replace=False)
    radius = float(np.clip(55 / np.sqrt(len(shown) + 1), 2, 4))
    if y is None:
        panel.points(X[shown], color="blue" if decided is None else "ink", radius=radius)
    else:
        for label, j in zip(classes, class_numbers(classes).tolist()):
            (color, shape), rows = class_style(j), X[shown[y[shown] == label]]
            panel.points(rows, color=color, shape=shape, radius=radius, label=shortened(label, 24))
    return {"panel": panel.spec(), "note": " ".join(notes)}


def _scores(decided: NDArray, classes: NDArray) -> tuple[NDArray, NDArray]:
    """All the classes, and scores (m, k) with each class in the column that has its colour."""
    if decided.ndim == 1 and decided.dtype.kind == "f" and not np.isin(decided, classes).all():
        decided = np.column_stack([-decided, np.where(decided == 0, 1e-12, decided)])
    if decided.ndim == 1:
        classes = np.union1d(classes, decided) if classes.size else np.unique(decided)
        decided = decided[:, None] == classes
    k = decided.shape[1]
    if k > MOST_CLASSES:
        raise ValueError(f"regions gives {k} classes, but a picture holds {MOST_CLASSES} at most.")
    columns = class_numbers(classes) if len(classes) == k else np.arange(k)
    finite = np.where(np.isfinite(decided), decided, np.nan).clip(-limits.HUGE, limits.HUGE)
    scores = np.full((len(decided), max(2, int(columns.max()) + 1)), -2 * limits.HUGE)
    scores[:, columns] = finite
    return classes, scores
