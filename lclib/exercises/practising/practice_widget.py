"""Practice in Jupyter, where the kernel draws and marks its drills."""

from pathlib import Path
from typing import Any

import traitlets

from lclib.exercises.drills.drill_widget import ServedWidget
from lclib.explore.widget import LCLIB

WEB = Path(__file__).with_name("web")


class PracticeWidget(ServedWidget):
    """The browser keeps its record, so that outlives the kernel."""

    bank = traitlets.Dict().tag(sync=True)

    def __init__(self, bank: dict[str, Any]) -> None:
        sheets = [LCLIB / "exercises/web/quiz.css", WEB / "practice.css"]
        super().__init__(WEB / "notebook.bundle.js", sheets, bank=bank)
