"""From the names that an instructor types to an exam's questions."""

from collections.abc import Sequence
from pathlib import Path

from lclib.exercises import Code, Drill, Paper, Quiz, catalogue
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.markup import block_html, inline_html
from lcteach import CourseError
from lcteach.assignment.choosing import available, blaming, spelling
from lcteach.exam import Choice, Question, Written


def choose(names: Sequence[str], private: Path | None = None) -> list[Question]:
    """Each question once: the quiz questions first, and otherwise in the order of the names.

    A chapter stands for its drills and quiz questions.
    """
    chapters = available(private)
    # The last of a name counts, so a private exercise replaces the book's, in its chapter too.
    single = {spelling(e.name): e for exercises in chapters.values() for e in exercises}
    known = {
        spelling(chapter): [spelling(e.name) for e in found if isinstance(e, Drill | Quiz)]
        for chapter, found in chapters.items()
    }
    known |= {name: [name] for name in single}
    chosen: dict[str, Question] = {}
    for name in map(spelling, names):
        if name not in known:
            close = str(catalogue.unknown(name, list(known))).partition(" There are:")[0]
            raise CourseError(f"{close} See `lclib list`.")
        if not known[name]:
            raise CourseError(f"{name} has no drills or quiz questions. See `lclib list`.")
        chosen |= {each: _frozen(single[each]) for each in known[name]}
    return sorted(chosen.values(), key=lambda question: not isinstance(question, Choice))


def _frozen(e: Code | Drill | Paper | Quiz) -> Question:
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
    return Choice(e.name, e.points, block_html(e.question), texts)
