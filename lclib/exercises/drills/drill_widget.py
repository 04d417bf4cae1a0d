"""A drill in Jupyter, where the kernel answers its requests."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import traitlets

from lclib.exercises.drills.serving import serve
from lclib.explore.widget import LCLIB, BookWidget

WEB = Path(__file__).with_name("web")
SHEETS = [LCLIB / "web/maths.bundle.css", WEB / "drill.css"]


class ServedWidget(BookWidget):
    """A widget that asks the kernel to draw and mark drills. See web/kernel.js."""

    def __init__(self, bundle: Path, styles: Sequence[Path] = (), **traits: Any) -> None:
        super().__init__(bundle, [*SHEETS, *styles], **traits)
        self.on_msg(self._answer)

    def _answer(self, widget: Any, message: dict[str, Any], buffers: Any) -> None:
        try:
            reply = serve(**message["request"])
        except Exception as error:  # a notebook shows no traceback for a widget's callback
            reply = {"trouble": f"{type(error).__name__}: {error}"}
        self.send({"id": message["id"], "reply": reply})


class DrillWidget(ServedWidget):
    """It keeps the numbers and what was typed for as long as the kernel lives."""

    html = traitlets.Unicode().tag(sync=True)
    reading = traitlets.Dict().tag(sync=True)  # of a homework's cell, which it then only shows
    kept = traitlets.Dict().tag(sync=True, echo_update=False)

    def __init__(self, html: str, reading: dict[str, Any] | None = None) -> None:
        super().__init__(WEB / "widget.bundle.js", html=html, reading=reading or {})
