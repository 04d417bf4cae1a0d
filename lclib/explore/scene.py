"""What an explorer shows for one setting of its controls."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lclib.explore.panel import Panel
from lclib.explore.text import written


@dataclass
class Table:
    """Rows of numbers under a header. The first cell of a row names it."""

    header: Sequence[object]
    rows: Iterable[Sequence[object]]


class Scene:
    """Panels side by side, with words and numbers below them.

    `says` is a sentence or two on what this setting shows; a screen reader announces it as the
    controls move. `numbers` maps names to numbers, vectors or text.
    """

    def __init__(
        self,
        *panels: Panel,
        says: str = "",
        numbers: Mapping[str, object] | None = None,
        table: Table | None = None,
    ) -> None:
        self.panels, self.says, self.numbers, self.table = panels, says, numbers or {}, table

    def spec(self) -> dict[str, Any]:
        """The scene as the renderer takes it."""
        rows = [self.table.header, *self.table.rows] if self.table else []
        return {
            "panels": [panel.spec() for panel in self.panels],
            "says": self.says,
            "numbers": [[name, written(value)] for name, value in self.numbers.items()],
            "table": [[written(cell) for cell in row] for row in rows],
        }
