"""The pictures of the cell that Jupyter is running."""

import os
import sys
import threading
from typing import Any

from lclib.plot.pacing import PAUSE, Build, Pacer, Picture


class Cell(Pacer):
    """One run of a cell. Its pictures share a widget, which the book's build shows at the end."""

    running: "Cell | None" = None

    def __init__(self, shell: Any) -> None:
        from lclib.plot.gallery import Gallery

        self.gallery = Gallery()
        super().__init__(self._put)
        self.shell, self.live = shell, not os.environ.get("LCLIB_BOOK")
        self.lock, self.ended = threading.Lock(), threading.Event()
        shell.events.register("post_execute", self._end)
        threading.Thread(target=self._keep_fresh, daemon=True).start()

    def draw(self, name: str, build: Build) -> None:
        with self.lock:
            super().draw(name, build)

    def _put(self, picture: Picture) -> None:
        first = not self.gallery.pictures
        self.gallery.put(picture)
        if first and self.live:
            self._display()

    def _keep_fresh(self) -> None:
        """Send what was held back, even if the cell goes on for long without drawing."""
        while not self.ended.wait(PAUSE):
            with self.lock:
                self.refresh()

    def _end(self) -> None:
        Cell.running = None
        self.ended.set()
        self.shell.events.unregister("post_execute", self._end)
        with self.lock:
            self.flush()
        if self.gallery.pictures and not self.live:
            self._display()

    def _display(self) -> None:
        from IPython.display import display

        display(self.gallery)


def running_cell() -> Cell | None:
    """The cell that is running, or None if this Python is not a notebook's kernel."""
    if not Cell.running and "IPython" in sys.modules:
        shell = sys.modules["IPython"].get_ipython()
        if hasattr(shell, "kernel"):
            Cell.running = Cell(shell)
    return Cell.running
