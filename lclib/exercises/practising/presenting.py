"""`practice`, which shows the practice page's sittings and mock exams in a notebook."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from lclib.exercises import catalogue
from lclib.exercises.practising.bank import bank

# The book's build adds the bank of its own chapters, and the page's script fills this.
PLACE = (
    '<div class="lc-practice"><p class="lc-needs">Practice runs in the web edition of this book, '
    "with scripts on, and in Jupyter. On paper, work the drills and the quiz in each chapter.</p>"
    "</div>"
)


@dataclass(repr=False)
class Practice:
    """Practice that shows itself: as a widget, or in the book's build as its place."""

    chapters: list[str]

    @cached_property
    def widget(self) -> Any:
        from lclib.exercises.practising.practice_widget import (
            PracticeWidget,
        )  # a page's Python has no widgets

        return PracticeWidget(bank=bank(self.chapters, Path.cwd()))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if os.environ.get("LCLIB_BOOK"):  # set by the book's build
            return {"text/html": PLACE, "text/plain": repr(self)}, {}
        return self.widget._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return "<Practice: run this cell in Jupyter to begin>"


def practice() -> Practice:
    """Drills and quiz questions from the chapters that you pick. It counts first attempts."""
    return Practice(list(catalogue.chapters()))
