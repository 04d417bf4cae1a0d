"""`drill`, which shows one of the book's drills in a notebook and in the book's own pages."""

import json
import os
from dataclasses import dataclass
from functools import cache, cached_property
from html import escape
from typing import Any

from lclib.exercises import catalogue
from lclib.exercises.drills.form import Drill
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.drills.serving import serve


@cache
def book_drills() -> dict[str, Drill]:
    """Every drill of the book, by name."""
    every = (e for path in catalogue.chapters().values() for e in catalogue.load(path))
    return {exercise.name: exercise for exercise in every if isinstance(exercise, Drill)}


@dataclass(repr=False)
class Shown:
    """A drill that shows itself: as a widget, or in the book's build as HTML."""

    recipe: Recipe

    def html(self) -> str:
        """Its first draw, which can be read and printed without Python. See web/drill.js."""
        recipe = self.recipe
        first = serve(stored := recipe.to_json(), seed=0)
        data = escape(json.dumps({"recipe": stored, "numbers": first["numbers"]}))
        hints = f"<details><summary>Hint</summary>{''.join(recipe.hints)}</details>"
        return (
            f'<div class="lc-drill" role="group" aria-label="By hand: {escape(recipe.title)}" '
            f'data-name="{recipe.name}" data-drill="{data}"><div class="lc-drill-title">'
            f"<span>By hand · {recipe.level}</span> <strong>{escape(recipe.title)}</strong></div>"
            f'<div class="lc-paper">{first["problem"]}</div>'
            f'<div class="lc-folds">{hints * bool(recipe.hints)}<details class="lc-working">'
            f"<summary>The working</summary><div>{first['working']}</div></details></div></div>"
        )

    @cached_property
    def widget(self) -> Any:
        from lclib.exercises.drills.drill_widget import (
            DrillWidget,  # the page's Python has no widgets
        )

        return DrillWidget(self.html())

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if os.environ.get("LCLIB_BOOK"):  # set by the book's build
            return {"text/html": self.html(), "text/plain": repr(self)}, {}
        return self.widget._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<The drill {self.recipe.name}: run this cell in Jupyter to work it>"


def drill(which: str | Drill) -> Shown:
    """A problem to work by hand, with fresh numbers each time: the book's by name, or your own."""
    if isinstance(which, str):
        if (name := which.replace("_", "-")) not in book_drills():
            raise catalogue.unknown(name, list(book_drills()))
        which = book_drills()[name]
    return Shown(Recipe.of(which))
