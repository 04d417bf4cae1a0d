"""Still figures: matplotlib in the book's style, shown with a text description."""

from typing import Any

from lclib.figures.palette import COLORS, SIGNED_LEVELS
from lclib.figures.plots import images, points, regions
from lclib.figures.showing import panels, show

__all__ = ["COLORS", "SIGNED", "images", "panels", "points", "regions", "show"]


def __getattr__(name: str) -> Any:
    """`SIGNED`, the colour map for signed values, is made late: the page has no matplotlib."""
    if name != "SIGNED":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from matplotlib.colors import ListedColormap

    return ListedColormap(SIGNED_LEVELS, name="signed")
