"""Draw your own points or digit. These widgets compute in the browser, so they need no kernel."""

from typing import TYPE_CHECKING, Any

from lclib.playground.digit import DigitPad
from lclib.playground.link import Experiment

if TYPE_CHECKING:
    from lclib.playground.board import Playground

__all__ = ["DigitPad", "Experiment", "Playground"]


def __getattr__(name: str) -> Any:
    """The board is imported late, since the page's Python has the pad but no ipywidgets."""
    if name != "Playground":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from lclib.playground.board import Playground

    return Playground
