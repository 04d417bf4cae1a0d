"""The playground: a board of points, and a model that learns them while you watch."""

from typing import Any

import traitlets
from numpy.typing import ArrayLike

from lclib.datasets import Dataset
from lclib.figures.palette import class_style
from lclib.playground import packing
from lclib.playground.drawing import DrawingWidget
from lclib.playground.link import SETTINGS, Experiment, with_points
from lclib.playground.sets import SETS
from lclib.playground.splitting import decode, split_cells
from lclib.playground.units import LONGEST_NAME


class Playground(DrawingWidget):
    """Draw points, choose a model and train it. `link` gives the points and settings to open with.

    Attributes
    ----------
    link : str
        The present points and settings. It can be read, set and observed.
    """

    link = traitlets.Unicode().tag(sync=True)
    _opening = traitlets.Unicode().tag(sync=True)  # the first link that a browser showed

    def __init__(self, link: str = "v=1") -> None:
        data = {
            "settings": {name: setting._asdict() for name, setting in SETTINGS.items()},
            "sets": SETS,
            "symbols": packing.SYMBOLS,
            "modulus": packing.MODULUS,
            "mostPoints": packing.MOST_POINTS,
            "longestName": LONGEST_NAME,
            "styles": [class_style(j) for j in range(packing.SHAPE[0])],
        }
        super().__init__("hosts", "playground", data, link=link)
        self.on_msg(self._answer)

    @property
    def points(self) -> Dataset:
        """``X, y`` as they are on the board now. Assign a pair to put your own points there."""
        return Experiment(self.link).points

    @points.setter
    def points(self, points: tuple[ArrayLike, ArrayLike]) -> None:
        self.link = with_points(self.link, packing.pack(*points))

    def page_data(self) -> dict:
        """What a notebook gets, and the link to open with if the page's address has none."""
        return self._data | {"opening": self.link}

    def _answer(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        """Do what the browser asks: read a file, or bring back a drawing after a restart."""
        if message["wish"] == "decode":
            self.send({"id": message["id"], **decode(bytes(buffers[0]))})
        elif message["wish"] == "split":
            cells = split_cells(str(buffers[0], "utf-8"), message["separator"])
            self.send({"id": message["id"], **cells})
        elif self.link == self._opening:  # or else a later cell has set the link, and it wins
            self.link = message["link"]

    @traitlets.validate("link")
    def _undamaged(self, proposal: dict[str, str]) -> str:
        Experiment(proposal["value"])
        return proposal["value"]
