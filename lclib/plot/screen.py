"""Where pictures go: to whoever asked with `sending`, else to Jupyter's cell, else nowhere."""

import contextlib
import json
from collections.abc import Callable, Iterator

from lclib.explore import Panel, Scene
from lclib.figures.palette import COLORS
from lclib.plot import jupyter
from lclib.plot.pacing import Build, Pacer, Picture

_asked: list[Pacer | None] = []


class Showable:
    """The base of things, such as the digit pad, that `show` takes besides panels and scenes."""

    def picture(self) -> Picture:
        """What web/gallery.js needs to draw it."""
        raise NotImplementedError


@contextlib.contextmanager
def sending(send: Callable[[Picture], object] | None) -> Iterator[None]:
    """Pass each picture to `send`, as a dict that is fit for JSON. None drops them.

    A picture replaces the earlier one of its "name". It is sent a few times a second at most, and
    its last state when the block ends.
    """
    pacer = Pacer(lambda picture: send(picture | {"colors": COLORS})) if send else None
    _asked.append(pacer)
    try:
        yield
    finally:
        _asked.pop()
        if pacer:
            pacer.flush()


def current() -> Pacer | None:
    """What takes pictures now. It is None if nobody would see them."""
    return _asked[-1] if _asked else jupyter.running_cell()


def draw(name: str, build: Build) -> None:
    """Show `build()`. It may be called later or never, so it must rest on copies."""
    if pacer := current():
        pacer.draw(name, build)


def flush() -> None:
    """Send what `sending` holds back. A page has no timer, so it asks between two statements."""
    if _asked and _asked[-1]:
        _asked[-1].flush()


def can_show(value: object) -> bool:
    """Whether `show` takes this value."""
    return isinstance(value, Panel | Scene | Showable)


def show(thing: Panel | Scene | Showable) -> None:
    """Show a `Panel`, a `Scene` or a `DigitPad`. It replaces one that has the same titles."""
    if isinstance(thing, Showable):
        return draw(type(thing).__name__, thing.picture)
    if not isinstance(thing, Panel | Scene):
        raise TypeError(
            f"show takes a Panel, a Scene or a DigitPad, not {type(thing).__name__}. "
            "For numbers, use plot.curve, plot.points, plot.images or plot.table."
        )
    spec = thing.spec()
    kind, panels = ("scene", spec["panels"]) if isinstance(thing, Scene) else ("panel", [spec])
    for panel in panels:
        panel["marks"] = list(panel["marks"])  # without those that are added later
    name = ", ".join(panel["frame"]["title"] for panel in panels) or kind
    # JSON has no nan, and the renderer leaves out a point that is null.
    return draw(name, lambda: {kind: json.loads(json.dumps(spec), parse_constant=lambda _: None)})
