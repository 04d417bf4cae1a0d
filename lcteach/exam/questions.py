"""From the names that an instructor types to an exam's questions."""

from collections.abc import Sequence
from pathlib import Path

from lclib.exercises import Code, Drill, Paper, Quiz
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.markup import block_html, inline_html
from lcteach import CourseError
from lcteach.assignment.choosing import Listed, blaming, named, spelling
from lcteach.exam import Choice, Question, Written


def choose(names: Sequence[str], private: Path | None = None) -> list[Question]:
    """Each question once: the quiz questions first, and otherwise in the order of the names.

    A chapter stands for its drills and quiz questions.
    """
    chosen: dict[str, Question] = {}
    for name, found in named(names, private).items():
        asked = [e for e in found if spelling(e.name) == name or isinstance(e, Drill | Quiz)]
        if not asked:
            raise CourseError(f"{name} has no drills or quiz questions. See `lclib list`.")
        chosen |= {e.name: _frozen(e) for e in asked}
    return sorted(chosen.values(), key=lambda question: not isinstance(question, Choice))


def _frozen(e: Listed) -> Question:
    if isinstance(e, Code):
        raise CourseError(
            f"{e.name} is a coding exercise, which needs a computer: set it with `lclib assign`. "
            "An exam takes drills, quiz questions and written exercises."
        )
    if isinstance(e, Drill):
        with blaming(Path(e.solution.__code__.co_filename)):
            return Recipe.of(e)
    if isinstance(e, Paper):
        return Written(e.name, e.title, e.points, block_html(e.statement), block_html(e.solution))
    choices = [e.right, *e.wrong]
    if not 2 <= len(choices) <= 26 or any(isinstance(c, str) or len(c) != 2 for c in choices):
        raise CourseError(f"{e.name} needs 2 to 26 choices, each a pair (text, why).")
    texts = [[inline_html(text), inline_html(why)] for text, why in choices]
    return Choice(e.name, e.points, block_html(e.alone), texts)
