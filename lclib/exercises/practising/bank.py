"""All that practice can ask, as plain data, with the section that teaches each item."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lclib.exercises import catalogue
from lclib.exercises.drills.form import Drill
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.forms import Quiz
from lclib.exercises.markup import block_html, inline_html
from lclib.exercises.quizzes import digest

HEADING = re.compile(r"^#{1,3} (.+)", re.MULTILINE)
LISTING = re.compile(r"```.*?```", re.DOTALL)


def outline(notebook: Path) -> tuple[list[str], dict[str, str]]:
    """A chapter's own headings, from its title on, and the last one above each cell, by its id."""
    headings, above = [], {}
    for cell in json.loads(notebook.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "markdown" and "exercise" not in cell["metadata"].get("tags", []):
            headings += HEADING.findall(LISTING.sub("", "".join(cell["source"])))
        above[cell.get("id")] = "".join(headings[-1:])
    return headings, above


def bank(chapters: Iterable[str], folder: Path) -> dict[str, list[dict[str, Any]]]:
    """The `chapters` that have anything to ask, and their `items`.

    Titles, and the sections of drills, come from those of the notebooks that are in `folder`.
    """
    listed, items = [], []
    for chapter in chapters:
        notebook = folder / f"{chapter}.ipynb"
        headings, above = outline(notebook) if notebook.exists() else ([], {})
        if own := [item | {"chapter": chapter} for item in _items(chapter, above)]:
            listed.append({"name": chapter, "title": [*headings, chapter][0]})
            items += own
    return {"chapters": listed, "items": items}


def _items(chapter: str, above: dict[str, str]) -> Iterator[dict[str, Any]]:
    for each in catalogue.load(catalogue.chapters()[chapter]):
        if isinstance(each, Drill):
            yield {
                "kind": "drill",
                "name": each.name,
                "section": above.get(f"drill-{each.name}", ""),
                "points": each.points,
                "recipe": Recipe.of(each).to_json(),
            }
        elif isinstance(each, Quiz):
            yield {
                "kind": "question",
                "name": each.name,
                "section": each.section,
                "points": each.points,
                "question": block_html(each.alone),
                "choices": [  # the right one is first
                    {"value": digest(text), "text": inline_html(text), "why": inline_html(why)}
                    for text, why in (each.right, *each.wrong)
                ],
            }
