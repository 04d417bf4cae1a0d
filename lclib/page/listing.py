"""A notebook's code cells, as a page's script and its HTML need them."""

from collections.abc import Callable
from html import escape
from typing import Any

from nbformat import NotebookNode

from lclib.page.session import feeding


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """The code cells that the page's Python may draw on. The others are for Jupyter alone."""
    return [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code"
        and cell.id not in ("setup", "self-checks")
        and "remove-cell" not in cell.metadata.get("tags", [])
    ]


def exercise_of(cell: NotebookNode) -> str | None:
    """The name of the exercise that a cell answers."""
    return cell.metadata.get("lclib", {}).get("exercise")


def describe(notebook: NotebookNode, key: Callable[[str], str]) -> list[dict[str, Any]]:
    """Each code cell as data. `key(name)` gives an exercise's cases, packed for `self_checks`."""
    cells = code_cells(notebook)
    described: list[dict[str, Any]] = [{"id": cell.id, "source": cell.source} for cell in cells]
    for i, cell in enumerate(cells):
        if name := exercise_of(cell):
            stub = cell.source.rpartition("\ncheck(")[0].rstrip()  # a button does the checking
            described[i] |= {"source": stub, "exercise": name, "key": key(name)}
        elif "live" in cell.metadata.get("tags", []):
            described[i]["uses"] = feeding([cell.source for cell in cells], i)
    return described


def opening_tag(index: int, cell: NotebookNode) -> str:
    """The start of the element by which the script finds a cell."""
    if name := exercise_of(cell):
        return f'<div class="lc-exercise" data-name="{escape(name)}" data-cell="{index}">'
    kind = "lc-live" if "live" in cell.metadata.get("tags", []) else "lc-cell"
    return f'<div class="{kind}" data-cell="{index}">'
