"""An assignment holds all that grading needs, so later changes to lclib leave it be."""

import secrets
from dataclasses import dataclass, field

from lclib.exercises.credit import Credit
from lclib.exercises.drills.calculation import Numbers
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.target import AnyKey, Target

EARLIER = "earlier"  # the folder in which `amend` keeps each edition that it replaces
INHERITED = "named-"  # begins the identity of an assignment whose first handout went by name alone


@dataclass
class Task:
    """A coding exercise of an assignment."""

    name: str
    title: str
    points: float
    library: list[str]  # the parts of lclib that an answer is expected to use
    public: AnyKey  # the cases of the self-check
    hidden: AnyKey
    credit: Credit
    # The parts of lclib that do the exercise's own job. None: any that is not in `library`.
    shortcuts: list[str] | None = None
    printed: str = ""  # the solution's code, if the book prints it
    dropped: bool = False
    stand_in: str = ""  # for a lab's step: a right program, on which later steps can be tried

    @property
    def is_goal(self) -> bool:
        return isinstance(self.public, Target)


@dataclass
class Question:
    """A written exercise of an assignment. Its texts are Markdown with maths."""

    name: str
    title: str
    points: float
    statement: str
    solution: str
    # The handout's own cells about it, in every edition, to tell them from a student's words.
    handed_out: list[str] = field(default_factory=list)
    dropped: bool = False


@dataclass
class Problem:
    """A drill of an assignment. Its texts are Markdown with holes, for the feedback."""

    name: str
    title: str
    points: float
    recipe: Recipe
    draws: list[Numbers]  # of which a student's id picks one
    statement: str
    workings: list[str]
    dropped: bool = False

    @property
    def shares(self) -> list[float]:
        """What each step is worth."""
        return [self.points * step.points / self.recipe.points for step in self.recipe.steps]


Item = Task | Question | Problem


@dataclass
class Assignment:
    name: str
    exercises: list[Item]  # in the handout's order, with the dropped ones
    part_marks: bool = True  # or else each task is all or nothing
    # Tells it from any other of its name, in a student's browser. Amending keeps it.
    identity: str = field(default_factory=lambda: secrets.token_hex(8))
    # The text cells of the handouts in its folder, with any that the instructor has added.
    handed_out: list[str] = field(default_factory=list)

    @property
    def counted(self) -> list[Item]:
        """The exercises that have not been dropped."""
        return [exercise for exercise in self.exercises if not exercise.dropped]

    @property
    def tasks(self) -> list[Task]:
        return [exercise for exercise in self.counted if isinstance(exercise, Task)]

    @property
    def questions(self) -> list[Question]:
        return [exercise for exercise in self.counted if isinstance(exercise, Question)]

    @property
    def problems(self) -> list[Problem]:
        return [exercise for exercise in self.counted if isinstance(exercise, Problem)]

    @property
    def points(self) -> float:
        return sum(exercise.points for exercise in self.counted)
