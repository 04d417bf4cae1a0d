"""Turn arrays into the things that both still figures and explorers draw."""

import struct
import zlib
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lclib.figures.palette import SIGNED_LEVELS, class_numbers, class_style, rgb

Limits = tuple[float, float]
Function2D = Callable[[NDArray], ArrayLike]


def on_grid(f: Function2D, x: Limits, y: Limits, size: int) -> tuple[NDArray, NDArray, NDArray]:
    """Evaluate f, a function of rows (n, 2), on a grid: xs, ys and values (size, size, ...)."""
    xs, ys = np.linspace(*x, size), np.linspace(*y, size)
    values = np.asarray(f(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)))
    return xs, ys, values.reshape(size, size, *values.shape[1:])


def class_leads(values: NDArray) -> list[NDArray]:
    """For each class, a grid (h, w) that is positive exactly where that class wins.

    `values` holds scores (h, w, k), one score (h, w) whose sign decides between two classes, or
    labels (h, w) that are not floats. Scores give smooth boundaries and labels jagged ones.
    """
    if values.ndim == 3:
        others = (np.delete(values, j, axis=2).max(axis=2) for j in range(values.shape[2]))
        return [values[..., j] - best for j, best in enumerate(others)]
    if values.dtype.kind == "f":
        values = np.where(values == 0, 1e-12, values)  # sgn(0) = +1
        return [-values, values]
    numbers = class_numbers(values)
    return [(numbers == j) - 0.5 for j in range(numbers.max() + 1)]


def to_rgba(image: ArrayLike, signed: bool = False, limit: float | None = None) -> NDArray:
    """Colour an image (h, w) or (h, w, 3), giving bytes (h, w, 4). NaN becomes transparent.

    Values run from 0 (black) to `limit` (white, 1 by default). If `signed`, they run from
    -limit (orange) to +limit (blue), and the default limit is the largest magnitude.
    """
    image = np.asarray(image, dtype=float)
    if image.ndim != 2 and (signed or image.ndim != 3 or image.shape[2] != 3):
        raise ValueError(f"an image has shape (h, w), or (h, w, 3) in colour; got {image.shape}")
    if signed:
        limit = limit or float(np.abs(np.nan_to_num(image)).max()) or 1.0
        n = len(SIGNED_LEVELS)
        levels = (np.nan_to_num(image / limit, nan=0).clip(-1, 1) + 1) / 2 * n
        return (255 * SIGNED_LEVELS[levels.astype(int).clip(max=n - 1)]).astype(np.uint8)
    colors = image if image.ndim == 3 else np.dstack([image] * 3)
    rgba = np.dstack([np.nan_to_num(colors / (limit or 1)).clip(0, 1), ~np.isnan(colors[..., 0])])
    return (255 * rgba).round().astype(np.uint8)


def png(rgba: NDArray) -> bytes:
    """Bytes (h, w, 4) as a PNG file. The page's Python has no Pillow to write it."""
    h, w, _ = rgba.shape
    rows = np.column_stack([np.zeros(h, np.uint8), rgba.reshape(h, -1)])  # 0: not filtered
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", w, h, 8, 6, 0, 0, 0),
        b"IDAT" + zlib.compress(rows.tobytes()),
        b"IEND",
    ]
    framed = [struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks]
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def class_blend(probabilities: NDArray) -> NDArray:
    """Mix the classes' colours by probabilities (h, w, k), giving bytes (h, w, 4).

    The colour fades away where all classes are equally likely.
    """
    k = probabilities.shape[2]
    colors = np.array([rgb(class_style(j)[0]) for j in range(k)])
    sureness = (probabilities.max(axis=2) - 1 / k) / (1 - 1 / k)
    rgba = np.nan_to_num(np.dstack([probabilities @ colors, sureness])).clip(0, 1)
    return 5 * (51 * rgba).round().astype(np.uint8)  # fewer levels compress better


def tile(
    images: ArrayLike, columns: int, gap: int = 2, above: int = 0
) -> tuple[NDArray, list[tuple[float, float]]]:
    """Lay images (n, h, w) or (n, h, w, 3) out in rows, with NaN between them.

    Returns the sheet, and the pixel (across, down) at the middle of each image's top edge.
    `above` more pixels are left free over each row, for names.
    """
    images = np.asarray(images, dtype=float)
    n, h, w = images.shape[:3]
    rows, down, across = -(-n // columns), h + gap + above, w + gap
    sheet = np.full((rows * down - gap, columns * across - gap, *images.shape[3:]), np.nan)
    tops = []
    for i, image in enumerate(images):
        top, left = i // columns * down + above, i % columns * across
        sheet[top : top + h, left : left + w] = image
        tops.append((left + w / 2, float(top)))
    return sheet, tops


def class_groups(
    labels: ArrayLike, names: Sequence[str] | None
) -> list[tuple[int, NDArray, str | None]]:
    """For each class among the labels: its number, a mask of its rows, and its name if any."""
    numbers = class_numbers(labels)
    return [(j, numbers == j, names[j] if names else None) for j in np.unique(numbers).tolist()]
