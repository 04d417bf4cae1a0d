"""A notebook, as a page's script and its HTML need it."""

import builtins
from collections.abc import Callable
from html import escape
from typing import Any

from nbformat import NotebookNode

UNSEEN = {"hide-input", "remove-input", "hide-cell", "remove-cell"}


def exercise_of(cell: NotebookNode) -> str | None:
    """The name of the exercise that a cell answers."""
    return cell.metadata.get("lclib", {}).get("exercise")


def role(cell: NotebookNode) -> str | None:
    """What a cell becomes in the page. Text has no role, nor has code that is for Jupyter alone.

    An "exercise", a "writing" and a "cell" are the reader's to change. A "live" explorer follows
    their code, and a "fixed" cell keeps the book's output. A handout's "drill" is shown as boxes,
    and so is the id of the "student".
    """
    tags = set(cell.metadata.get("tags", []))
    if "drill-answers" in tags:
        return "drill"
    if "student-id" in tags:
        return "student"
    if exercise_of(cell):
        return "exercise" if cell.cell_type == "code" else "writing"
    if cell.cell_type != "code" or cell.id in ("setup", "self-checks") or "remove-cell" in tags:
        return None
    if "live" in tags:
        return "live"
    return "fixed" if tags & UNSEEN else "cell"


def describe(name: str, notebook: NotebookNode) -> dict[str, Any]:
    """The page as data."""
    return {
        "name": name,
        "notebook": notebook,
        "roles": [role(cell) for cell in notebook.cells],
        "builtins": sorted(name for name in vars(builtins) if name.islower() and name.isalpha()),
    }


def keys(notebook: NotebookNode, key: Callable[[str], str]) -> dict[str, str]:
    """Each exercise's cases, by its function. `key(name)` gives them, packed for `self_checks`."""
    coding = [exercise_of(cell) for cell in notebook.cells if role(cell) == "exercise"]
    return {name.replace("-", "_"): key(name) for name in coding if name}


def opening_tag(cell: NotebookNode) -> str:
    """The start of the element by which the script finds a cell that has a role."""
    name = f' data-name="{escape(name)}"' if (name := exercise_of(cell)) else ""
    return f'<div class="lc-{role(cell)}"{name} data-cell="{escape(cell.id)}">'
