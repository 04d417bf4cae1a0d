"""A sheet of images, such as digits, templates or filters."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lclib.datasets import cifar10_images
from lclib.explore import Panel
from lclib.explore.text import written
from lclib.figures.pictures import tile
from lclib.plot import screen
from lclib.plot.arguments import numbers, one_each, shortened
from lclib.plot.pacing import Picture

FLAT = (784, 3072)  # the length of a row of MNIST, and of CIFAR-10
MOST_IMAGES, MOST_VALUES = 100, 1_000_000
NARROWEST, TALLEST = 290, 400  # a sheet on the screen, in pixels
LETTER, LINE = 6.5, 20  # a name's room, in pixels


def images(
    images: ArrayLike,
    names: Iterable[object] | None = None,
    *,
    title: str = "",
    columns: int | None = None,
) -> None:
    """Draw up to 100 images, each under its name: (n, 784), (n, h, w), (n, h, w, 3), or just one.

    They share a scale, from black at 0 to white. If a value is negative, blue is above zero and
    orange below. `images(W.T, names=range(10))` shows the templates of weights W (784, 10).
    """
    stack = _stacked(numbers(images, "images")).copy()
    if isinstance(names, str | int | np.integer) and len(stack) == 1:
        names = [names]
    named = [] if names is None else one_each(names, "names", len(stack), "images")
    if columns is not None and not (isinstance(columns, int | np.integer) and columns > 0):
        raise ValueError(f"columns must be a whole number above 0, not {columns!r}.")
    screen.draw(str(title) or "images", lambda: _picture(stack, named, str(title), columns))


def _stacked(array: NDArray) -> NDArray:
    """The images as (n, h, w) or (n, h, w, 3)."""
    shape = array.shape
    if not array.size:
        raise ValueError(f"There is no image to show: the array has the shape {shape}.")
    if array.ndim in (1, 2) and shape[-1] in FLAT:
        rows = np.atleast_2d(array)
        array = rows.reshape(-1, 28, 28) if shape[-1] == 784 else cifar10_images(rows)
    elif array.ndim == 2 and shape[0] in FLAT:
        raise ValueError(
            f"Each image must be a row, but the shape {shape} has one in each column. "
            "Transpose it, as in plot.images(W.T)."
        )
    elif array.ndim == 2 or (array.ndim == 3 and shape[2] == 3 != shape[1]):
        array = array[None]
    n, *image = array.shape or (0,)
    if len(image) < 2 or image[2:] not in ([], [3]) or max(image[:2]) > 20 * min(image[:2]):
        raise ValueError(
            f"The shape {shape} is not that of images. Reshape it to (n, h, w), or to "
            "(n, h, w, 3) for colour. Rows of 784 pixels need no reshaping."
        )
    if n > MOST_IMAGES:
        raise ValueError(
            f"{n:,} images are too many: a picture holds {MOST_IMAGES}. "
            "Take the first few, as in plot.images(X[:20])."
        )
    if array.size > MOST_VALUES:
        raise ValueError(f"The shape {shape} is too large: a picture holds {MOST_VALUES:,} values.")
    return array


def _picture(stack: NDArray, named: list[object], title: str, columns: int | None) -> Picture:
    n, h, w = stack.shape[:3]
    names = [shortened(name, 20) for name in named]
    alt = f"{n} image{'s' * (n > 1)} of {h} × {w} pixels{': ' * bool(names)}{', '.join(names)}."
    shades, signed, note = _shades(stack.astype(float))
    zoom = math.ceil(28 / max(h, w))  # so that a gap can be a fraction of a large pixel
    shades, h, w = shades.repeat(zoom, axis=1).repeat(zoom, axis=2), zoom * h, zoom * w
    columns = min(columns or _columns(n, h / w, max(map(len, names), default=0)), n)

    # Names keep their size, so they need most room where the sheet is smallest.
    rows = math.ceil(n / columns)
    gap = max(h, w) // (14 if zoom == 1 else 4)  # among large pixels, a thin gap looks like a blank
    scale = min(NARROWEST / (columns * (w + gap)), max(TALLEST / rows - LINE, 8) / (h + gap))
    sheet, tops = tile(shades, columns, gap, above=math.ceil(LINE / scale) - gap if names else 0)
    height, width = sheet.shape[:2]
    panel = Panel(
        title,
        alt=alt,
        x=(0, width),
        y=(0, height),
        equal=True,
        axes=False,
        size="small" if n == 1 and w <= 64 else "normal",
    )
    for x, top in tops:  # a pale square shows where an image is, even if it is all zero
        panel.band(
            [x - w / 2, x + w / 2], height - top - h, height - top, color="ink", opacity=0.05
        )
    panel.image(sheet, signed=signed, limit=1)
    for name, (x, top) in zip(names, tops):
        panel.text(x, height - top, name, shift=(0, 8))
    return {"panel": panel.spec(), "note": note}


def _shades(stack: NDArray) -> tuple[NDArray, bool, str]:
    """The values scaled to at most 1 in size, whether they are signed, and a note on the scale."""
    finite = np.isfinite(stack)
    stack, sizes = np.where(finite, stack, np.nan), np.abs(stack[finite & (stack != 0)])
    lost = stack.size - finite.sum()
    note = f"{lost:,} of {stack.size:,} values are NaN or infinite, and left blank." if lost else ""
    if not (stack < 0).any():
        return stack / (sizes.max() if sizes.size else 1), False, note
    limit = np.quantile(sizes, 0.99)  # a few large weights must not make all the others pale
    shades, reach = stack.clip(-limit, limit) / limit, written(float(f"{limit:.2g}"))
    if stack.ndim == 4:
        return (shades + 1) / 2, False, f"Grey is 0, and the range is ±{reach}. {note}".strip()
    return shades, True, f"From −{reach} (orange) to +{reach} (blue). {note}".strip()


def _columns(n: int, aspect: float, letters: int) -> int:
    """Columns for a sheet that is wider than tall, with few gaps, whose names fit on a phone."""
    most = min(10, int(NARROWEST / (LETTER * letters + 6)))
    ideal = math.sqrt(2 * n * aspect)
    return (
        n
        if n <= min(5, most)
        else min(range(1, most + 1), key=lambda c: abs(c - ideal) + 1.5 * (n % c > 0))
    )
