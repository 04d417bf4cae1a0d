"""What the playground and the digit pad share."""

from pathlib import Path
from typing import Any

import traitlets

from lclib.explore.widget import BookWidget
from lclib.figures.palette import COLORS

WEB = Path(__file__).with_name("web")


class DrawingWidget(BookWidget):
    """A widget whose script is given `data` once, and then works by itself."""

    _data = traitlets.Dict().tag(sync=True)

    def __init__(self, entry: str, style: str, data: dict[str, Any], **traits: Any) -> None:
        super().__init__(
            WEB / f"{entry}.bundle.js",
            [WEB / "drawing.css", WEB / f"{style}.css"],
            _data=data | {"colors": COLORS},
            **traits,
        )

    def page_data(self) -> dict[str, Any]:
        """The same data serves a notebook and the book."""
        return self._data
