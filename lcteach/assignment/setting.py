"""`lclib assign`: from exercises to a notebook for students and a key for the instructor."""

import secrets
from collections.abc import Sequence
from inspect import cleandoc
from pathlib import Path

from lclib.exercises import Coding, Paper, catalogue, credit, source
from lclib.exercises.flaws import flaws
from lclib.exercises.hidden import hidden_key
from lclib.exercises.key import make_key
from lcteach import CourseError
from lcteach.assignment import Assignment, Question, Task, handout
from lcteach.assignment.choosing import Settable, blaming, spelling
from lcteach.assignment.library import library_names
from lcteach.assignment.stored import save

HIDDEN_DRAWS = 3
# In grades.csv and in the instructor's marks, these stand beside the exercises' names.
RESERVED = ("student", "status", "score", "max-score", "late", "notes", "total")


def assign(exercises: Sequence[Settable], out: Path, part_marks: bool = True) -> Assignment:
    """Write the assignment's folder. Only `out/student` is for handing out."""
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise CourseError(
            f"{out} exists already, and may be needed for grading. Use another --out, "
            "or change it with `lclib amend`."
        )
    assignment = Assignment(out.resolve().name, list(map(frozen, exercises)), part_marks)
    notebooks = {
        path: handout.notebook(assignment, exercises, solved)
        for path, solved in handout.paths(out, assignment).items()
    }
    handout.write(notebooks, assignment)
    save(assignment, out)
    return assignment


def frozen(exercise: Settable) -> Task | Question:
    """The exercise as data, with hidden cases that are drawn now."""
    if spelling(exercise.name) in RESERVED:
        raise CourseError(f"{exercise.name} is a heading in the grades. Rename the exercise.")
    return _question(exercise) if isinstance(exercise, Paper) else _task(exercise)


def _question(exercise: Paper) -> Question:
    statement = handout.unlinked(cleandoc(exercise.statement))
    solution = handout.unlinked(cleandoc(exercise.solution))
    return Question(exercise.name, exercise.title, exercise.points, statement, solution)


def _task(exercise: Coding) -> Task:
    path = Path(exercise.solution.__code__.co_filename)
    with blaming(path):
        public = make_key(exercise)
        hidden = hidden_key(exercise, [secrets.randbits(128) for _ in range(HIDDEN_DRAWS)])
        shared = credit.by_work([public, hidden], exercise.weights)
        stub = source.stub(exercise.solution, exercise.given)
        solution = source.program(exercise.solution)
    if found := flaws(public):
        raise CourseError(f"{exercise.name}: {found[0]}. Add a case that does.")
    shown = public.to_json()["cases"]
    if all(case in shown for case in hidden.to_json()["cases"]):
        raise CourseError(
            f"{exercise.name}: no case would be hidden. Some must draw from rng, and have "
            "results that rounding does not decide."
        )
    return Task(
        exercise.name,
        exercise.title,
        exercise.points,
        sorted(library_names([solution, stub], exercise.given)),
        public,
        hidden,
        shared,
        shortcuts=None if exercise.shortcuts is None else list(exercise.shortcuts),
        printed=solution if path.parent == catalogue.BUILT_IN else "",
    )
