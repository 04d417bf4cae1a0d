"""Pictures that move: one Python definition, live in a notebook and in the static book."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from lclib.explore.controls import Choice, Slider, Steps
from lclib.explore.panel import Panel
from lclib.explore.scene import Scene, Table
from lclib.explore.states import States

if TYPE_CHECKING:
    from lclib.explore.explorer import Explorer

__all__ = ["Choice", "Explorer", "Panel", "Scene", "Slider", "Steps", "Table", "explore"]


def explore(scene: Callable[..., Scene | Panel], /, **controls: Any) -> "Explorer":
    """Show `scene` with a control for each keyword, much as `ipywidgets.interact` would.

    `scene` is a pure function from the controls' values to a `Scene` or a single `Panel`. A
    control is a `Slider`, `Choice` or `Steps`, or just a list of values. It opens at its `start`,
    else at the default of the scene's argument, else at its first value.

    Each control is also an attribute of the result, which can be read, set, observed and linked.
    """
    return __getattr__("Explorer")(States(scene, controls))


def __getattr__(name: str) -> Any:
    """The widget is imported late, since the page's Python has scenes but no ipywidgets."""
    if name != "Explorer":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from lclib.explore.explorer import Explorer

    return Explorer
