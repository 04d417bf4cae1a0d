"""The widget that holds a cell's pictures, in a notebook and in the book."""

from pathlib import Path

import traitlets

from lclib.explore.widget import LCLIB, BookWidget
from lclib.plot.pacing import Picture

WEB = Path(__file__).with_name("web")
SHEETS = ("playground/web/drawing.css", "playground/web/digit.css", "plot/web/gallery.css")


class Gallery(BookWidget):
    """Pictures side by side, in the order in which they were first drawn."""

    pictures: traitlets.List[Picture] = traitlets.List().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(WEB / "gallery.bundle.js", [LCLIB / name for name in SHEETS])

    def put(self, picture: Picture) -> None:
        """Add a picture, or replace the one of its name."""
        self.pictures = list({p["name"]: p for p in [*self.pictures, picture]}.values())

    def page_data(self) -> list[Picture]:
        """The book shows each picture's last state."""
        return self.pictures

    def __repr__(self) -> str:
        return "<Plots: run this cell in JupyterLab to see them>"
