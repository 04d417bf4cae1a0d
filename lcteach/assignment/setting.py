"""`lclib assign`: from exercises to a notebook for students and a key for the instructor."""

import json
import secrets
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from inspect import cleandoc
from pathlib import Path

from lclib.exercises import Coding, catalogue, cells, source
from lclib.exercises.cells import Cell, code_cell, markdown_cell
from lclib.exercises.flaws import flaws
from lclib.exercises.hidden import steady
from lclib.exercises.key import make_key
from lclib.exercises.sealed import pack
from lcteach import CourseError
from lcteach.assignment import Assignment, Task
from lcteach.assignment.stored import FILE, dumps
from lcteach.reading.borrowing import library_names

HIDDEN_DRAWS = 3

INTRODUCTION = """\
# {name}

Run the first two code cells. Then write each function in place of its `raise NotImplementedError`,
and run its cell: `check` says whether it is right and, if not, what went wrong.

- Keep each function's name and the order of its arguments. Add any cells, helpers and imports
  that you like. If you define a function twice, the last one counts.
- An exercise earns its points when it is right on the cases of `check` and on others like them.
  There are {points} in all.
- Write the computation yourself: an answer that hands it to `lclib` is flagged.
- Save the notebook, and hand in this one file."""


def available(private: Path | None = None) -> dict[str, list[Coding]]:
    """The coding exercises of each chapter: the book's, then those of a private folder."""
    paths = catalogue.chapters()
    if private:
        if not (own := catalogue.chapters(private)):
            raise CourseError(f"{private} is not a folder with Python files of exercises in it.")
        paths |= own
    found = {}
    for chapter, path in paths.items():
        with _blaming(path):
            found[chapter] = catalogue.coding(path)
    return found


def choose(names: Sequence[str], private: Path | None = None) -> list[Coding]:
    """The exercises that these names of exercises and chapters stand for, each once."""
    chapters = available(private)
    known = chapters | {e.name: [e] for exercises in chapters.values() for e in exercises}
    known = {name.lower(): exercises for name, exercises in known.items()}
    chosen: dict[str, Coding] = {}
    for name in (name.lower().replace("_", "-") for name in names):
        if name not in known:
            raise CourseError(f"{catalogue.unknown(name, list(known))} See `lclib list`.")
        if not known[name]:
            raise CourseError(f"{name} has no coding exercises.")
        chosen |= {exercise.name: exercise for exercise in known[name]}
    return list(chosen.values())


def assign(exercises: Sequence[Coding], out: Path) -> Assignment:
    """Write the assignment's folder. Only `out/student` is for handing out."""
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise CourseError(
            f"{out} exists already, and may be needed for grading. Use another --out."
        )
    assignment = Assignment(out.resolve().name, [_task(exercise) for exercise in exercises])
    student = _notebook(assignment, exercises, solved=False)
    solved = _notebook(assignment, exercises, solved=True)
    (out / "student").mkdir(parents=True)
    (out / "student" / f"{assignment.name}.ipynb").write_text(student, encoding="utf-8")
    (out / "solutions.ipynb").write_text(solved, encoding="utf-8")
    (out / FILE).write_text(dumps(assignment), encoding="utf-8")
    return assignment


def _task(exercise: Coding) -> Task:
    with _blaming(Path(exercise.solution.__code__.co_filename)):
        public = make_key(exercise)
        seeds = [secrets.randbits(128) for _ in range(HIDDEN_DRAWS)]
        hidden = steady(make_key(exercise, seeds), exercise)
        stub = source.stub(exercise.solution, exercise.given)
    if found := flaws(public):
        raise CourseError(f"{exercise.name}: {found[0]}. Add a case that does.")
    shown = public.to_json()["cases"]
    if all(case in shown for case in hidden.to_json()["cases"]):
        raise CourseError(
            f"{exercise.name}: no case would be hidden. Some must draw from rng, and have "
            "results that rounding does not decide."
        )
    used = library_names([source.program(exercise.solution), stub], exercise.given)
    in_book = Path(exercise.solution.__code__.co_filename).parent == catalogue.BUILT_IN
    printed = source.program(exercise.solution) if in_book else ""
    shortcuts = None if exercise.shortcuts is None else list(exercise.shortcuts)
    facts = exercise.name, exercise.title, exercise.points
    return Task(*facts, sorted(used), public, hidden, shortcuts, printed)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Report a fault in a file of exercises at its line, without a traceback."""
    try:
        yield
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
        line = f", line {frames[-1].lineno}" if frames else ""
        raise CourseError(f"{path}{line}: {type(error).__name__}: {error}") from error


def _notebook(assignment: Assignment, exercises: Sequence[Coding], solved: bool) -> str:
    introduction = INTRODUCTION.format(name=assignment.name, points=cells.points(assignment.points))
    checks = (
        "# Run this cell to set up `check`. There is nothing to read or change here.\n"
        "from lclib.exercises import self_checks\n\n"
        f'check = self_checks("{pack(task.public for task in assignment.tasks)}")'
    )
    body = [
        markdown_cell("introduction", introduction),
        code_cell("imports", source.NUMPY),
        code_cell("self-checks", checks, folded=True),
    ]
    for number, exercise in enumerate(exercises, 1):
        body += _exercise_cells(exercise, number, solved)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": body,
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _exercise_cells(exercise: Coding, number: int, solved: bool) -> Iterator[Cell]:
    name = f"exercise-{number}"
    yield markdown_cell(name, cells.statement(exercise, f"## {number}. {exercise.title}"))
    if solved:
        code = f"{source.program(exercise.solution)}\n\n\ncheck({exercise.solution.__name__})"
        yield markdown_cell(f"{name}-explanation", cleandoc(exercise.explanation))
        yield code_cell(f"{name}-code", code)
    else:
        yield code_cell(f"{name}-code", cells.answer_code(exercise))
        if exercise.hints:
            yield markdown_cell(f"{name}-hints", cells.hints(exercise.hints))
