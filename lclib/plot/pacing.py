"""A few frames a second, however often a loop draws."""

from collections.abc import Callable
from time import monotonic
from typing import Any

Picture = dict[str, Any]  # as web/gallery.js takes it
Build = Callable[[], Picture]

PAUSE = 0.25  # seconds between two frames of a picture, or longer if it is slow to build
MOST_PICTURES = 24
TOO_MANY = (
    f"Only the first {MOST_PICTURES} titles are shown. "
    "To redraw a picture in a loop, keep its title the same."
)


class Pacer:
    """Builds and sends a picture if its next frame is due, and otherwise holds it back."""

    def __init__(self, send: Callable[[Picture], object]) -> None:
        self.send = send
        self.held: dict[str, Build] = {}
        self.due: dict[str, float] = {}

    def draw(self, name: str, build: Build) -> None:
        """Put a picture in the place of the last one of that name."""
        if name not in self.due and len(self.due) >= MOST_PICTURES:
            name, build = TOO_MANY, lambda: {"note": TOO_MANY}
        self.held[name] = build
        self.refresh()

    def refresh(self) -> None:
        """Send the pictures that are due."""
        now = monotonic()
        for name in [name for name in self.held if self.due.get(name, now) <= now]:
            self._send(name)

    def flush(self) -> None:
        """Send every picture that was held back."""
        for name in list(self.held):
            self._send(name)

    def _send(self, name: str) -> None:
        start = monotonic()
        self.send({"name": name, **self.held.pop(name)()})
        end = monotonic()
        self.due[name] = end + min(max(PAUSE, 20 * (end - start)), 8 * PAUSE)
