"""`lclib assign`: from exercises to a notebook for students and a key for the instructor."""

import secrets
from collections.abc import Sequence
from inspect import cleandoc
from pathlib import Path

from lclib.exercises import Code, Coding, Drill, Goal, Paper, catalogue, cells, credit, source
from lclib.exercises.attempt import attempt
from lclib.exercises.data import Function, unchanged
from lclib.exercises.diagnosis import diagnose
from lclib.exercises.flaws import flaws
from lclib.exercises.hidden import hidden_key
from lclib.exercises.key import Key, make_key
from lclib.exercises.target import Target, make_target
from lcteach import CourseError
from lcteach.assignment import Assignment, Item, Question, Task, handout, problems
from lcteach.assignment.choosing import Settable, blaming, spelling
from lcteach.assignment.library import library_names
from lcteach.assignment.links import unlinked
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


def frozen(exercise: Settable) -> Item:
    """The exercise as data, with hidden cases or numbers that are drawn now."""
    if spelling(exercise.name) in RESERVED:
        raise CourseError(f"{exercise.name} is a heading in the grades. Rename the exercise.")
    if isinstance(exercise, Drill):
        return problems.frozen(exercise)
    return _question(exercise) if isinstance(exercise, Paper) else _task(exercise)


def _question(exercise: Paper) -> Question:
    statement = unlinked(cleandoc(exercise.statement))
    solution = unlinked(cleandoc(exercise.solution))
    return Question(exercise.name, exercise.title, exercise.points, statement, solution)


def _task(exercise: Code) -> Task:
    path = Path(exercise.solution.__code__.co_filename)
    public, hidden, shared = (
        _by_score(exercise, path) if isinstance(exercise, Goal) else _by_cases(exercise, path)
    )
    with blaming(path):
        stub = source.stub(exercise.solution, exercise.given, exercise.above)
        program = source.program(exercise.solution)
    return Task(
        exercise.name,
        exercise.title,
        exercise.points,
        sorted(library_names([program, stub], exercise.given)),
        public,
        hidden,
        shared,
        shortcuts=None if exercise.shortcuts is None else list(exercise.shortcuts),
        printed=cells.solution_code(exercise) if path.parent == catalogue.BUILT_IN else "",
        stand_in=program if exercise.is_step else "",
    )


def _by_cases(exercise: Code, path: Path) -> tuple[Key, Key, credit.Credit]:
    assert isinstance(exercise, Coding)
    with blaming(path):
        public = make_key(exercise)
        hidden = hidden_key(exercise, [secrets.randbits(128) for _ in range(HIDDEN_DRAWS)])
        shared = credit.by_work([public, hidden], exercise.weights)
    if found := flaws(public):
        raise CourseError(f"{exercise.name}: {found[0]}. Add a case that does.")
    shown = public.to_json()["cases"]
    if all(case in shown for case in hidden.to_json()["cases"]):
        raise CourseError(
            f"{exercise.name}: no case would be hidden. Some must draw from rng, and have "
            "results that rounding does not decide."
        )
    return public, hidden, shared


def _by_score(goal: Goal, path: Path) -> tuple[Target, Target, credit.Credit]:
    """A goal must be one that its own solution reaches, on data that no student has seen."""
    with blaming(path):
        public, hidden = make_target(goal, 0), make_target(goal, secrets.randbits(128), True)
        solution = Function.of(goal.solution).build()
        results = [diagnose(t, attempt(solution, t.cases, t.driver)) for t in (public, hidden)]
    for result in results:
        if not result.passed:
            raise CourseError(f"{goal.name}: the solution misses its own goal. {result.message}")
    if unchanged(public.drawn, hidden.drawn):
        raise CourseError(
            f"{goal.name}: grading would use the data of the students' own check. Draw from rng "
            "in `data`, or give `hidden_data`."
        )
    return public, hidden, credit.by_tier(public)
