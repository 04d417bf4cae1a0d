"""Paper exams (docs/exams.md).

`choosing` turns names into questions, `versions` gives each version its numbers and its order of
choices, `key` finds what a marker needs, and `printing` writes the HTML. `folder` joins these, and
`stored` keeps the exam beside its papers.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from lclib.exercises.drills.recipe import Recipe
from lcteach import CourseError


@dataclass
class Choice:
    """A quiz question, in HTML. Each choice is `[text, why]`, and the right one comes first."""

    name: str
    points: float
    statement: str
    choices: list[list[str]]


@dataclass
class Written:
    """A paper exercise, in HTML."""

    name: str
    title: str
    points: float
    statement: str
    solution: str


Question = Recipe | Choice | Written


@dataclass
class Exam:
    """All that its papers and keys are made from.

    `versions` has each version's letter, and by question what is its own: a drill's numbers, or
    the indices of a quiz question's choices as they are printed.
    """

    title: str
    note: str
    seed: str
    questions: list[Question]
    versions: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)


def kind(question: Question) -> str:
    """As `lclib list` has it."""
    return {Recipe: "drill", Choice: "quiz", Written: "written"}[type(question)]


@contextmanager
def naming(question: Question) -> Iterator[None]:
    """Report a fault in a question's own code or text under its name, without a traceback."""
    try:
        yield
    except CourseError:
        raise
    except Exception as error:
        why = str(error).removeprefix(f"{question.name}: ")
        raise CourseError(f"{question.name}: {type(error).__name__}: {why}") from error
