"""`lclib amend`: changing exercises after they were handed out, and leaving the others be.

The notebooks are edited, not made anew: other exercises may have changed since, and the instructor
may have added words of their own.
"""

import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lclib.exercises import catalogue, credit
from lclib.exercises.cells import Cell
from lclib.exercises.key import Key
from lcteach import CourseError
from lcteach.assignment import EARLIER, Assignment, Item, Problem, Question, Task, handout, problems
from lcteach.assignment.choosing import Settable, available, kind, spelling
from lcteach.assignment.setting import frozen
from lcteach.assignment.stored import FILE, load, save

_POINTS = r"[\d.e+-]+ points?"


def amend(
    folder: Path,
    names: Sequence[str],
    points: float | None = None,
    dropped: bool | None = None,
    correct: bool = False,
    private: Path | None = None,
) -> tuple[Assignment, Path]:
    """Change the named exercises. Return the assignment, and the folder that keeps it as it was.

    `correct` takes them afresh from their definitions, with new hidden cases and the same points.
    A drill keeps its numbers.
    """
    assignment = load(folder)
    before, corrected = [(e.points, e.dropped) for e in assignment.exercises], {}
    for number in _numbers(assignment, names):
        exercise = assignment.exercises[number - 1]
        if correct:
            corrected[number] = _definition(exercise, private)
            exercise = _corrected(exercise, corrected[number])
        exercise.points = exercise.points if points is None else points
        exercise.dropped = exercise.dropped if dropped is None else dropped
        assignment.exercises[number - 1] = exercise
    if not assignment.counted:
        raise CourseError("That would drop every exercise. Nothing was changed.")
    if not correct and [(e.points, e.dropped) for e in assignment.exercises] == before:
        raise CourseError("That is how it stands already. Nothing was changed.")

    notebooks = {
        path: _edited(_read(path), assignment, corrected, solved)
        for path, solved in handout.paths(folder, assignment).items()
        if path.exists()
    }
    kept = _keep(folder)
    handout.write(notebooks, assignment)
    save(assignment, folder)
    return assignment, kept


def _numbers(assignment: Assignment, names: Sequence[str]) -> list[int]:
    known = {spelling(e.name): number for number, e in enumerate(assignment.exercises, 1)}
    for name in map(spelling, names):
        if name not in known:
            raise CourseError(f"In {assignment.name}: {catalogue.unknown(name, list(known))}")
    return sorted({known[spelling(name)] for name in names})


def _definition(old: Item, private: Path | None) -> Settable:
    advice = "" if private else " If it is one of your own, add --private FOLDER."
    named = {spelling(e.name): e for chapter in available(private).values() for e in chapter}
    if not isinstance(new := named.get(spelling(old.name)), Settable):
        raise CourseError(f"No definition of {old.name} was found.{advice}")
    # Students' notebooks are read by these, and a book's exercise may share a private one's name.
    if new.title != old.title or kind(new) != kind(old):
        raise CourseError(
            f"{old.name} was handed out as {old.title!r}, and its definition is {new.title!r}. A "
            f"correction keeps the title and the kind.{advice}"
        )
    return new


def _corrected(old: Item, definition: Settable) -> Item:
    new = replace(frozen(definition), name=old.name, points=old.points, dropped=old.dropped)
    if isinstance(old, Task) and isinstance(new, Task):
        new.printed = new.printed or old.printed
        if old.credit.forfeit == 1 and isinstance(new.public, Key) and isinstance(new.hidden, Key):
            new.credit = credit.equal([new.public, new.hidden])  # as the class was told in format 2
    if isinstance(old, Question) and isinstance(new, Question):
        new.handed_out = old.handed_out
    if isinstance(old, Problem) and isinstance(new, Problem):
        problems.keep_numbers(old, new)
    return new


def _read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, 4)
    except (ValueError, nbformat.ValidationError):
        raise CourseError(f"{path} is damaged. Restore it, or move it away.") from None


def _edited(
    notebook: NotebookNode, assignment: Assignment, corrected: Mapping[int, Settable], solved: bool
) -> NotebookNode:
    for number, definition in corrected.items():
        new = handout.exercise_cells(assignment, number, definition, solved)
        _swap(notebook, rf"exercise-{number}(-.*)?", list(new))
    if any(not isinstance(assignment.exercises[number - 1], Question) for number in corrected):
        _swap(notebook, "self-checks", [handout.checks(assignment)])

    worth = {f"exercise-{n}": handout.worth(e) for n, e in enumerate(assignment.exercises, 1)}
    for cell in notebook.cells:
        if now := worth.get(cell.get("id")):
            cell.source = re.sub(f"(?<=· )({_POINTS}|dropped)", now, cell.source, count=1)
        elif cell.get("id") in ("introduction", "marking"):
            stated = f"There (is|are) {_POINTS} in all."
            cell.source = re.sub(stated, handout.total(assignment), cell.source)
    return notebook


def _swap(notebook: NotebookNode, ids: str, new: list[Cell]) -> None:
    """Put these cells in place of those whose ids match."""
    old = [i for i, cell in enumerate(notebook.cells) if re.fullmatch(ids, cell.get("id", ""))]
    if not old:
        raise CourseError(
            f"A notebook of the assignment has lost its cell {new[0].id}, so it cannot be "
            "corrected. Restore it, or move it away. Nothing was changed."
        )
    others = [cell for i, cell in enumerate(notebook.cells) if i not in old]
    notebook.cells = [*others[: old[0]], *new, *others[old[0] :]]


def _keep(folder: Path) -> Path:
    """Copy the assignment as it stands into a new folder, from which it can still be graded."""
    earlier = folder / EARLIER
    kept = next(path for n in count(1) if not (path := earlier / str(n)).exists())
    kept.mkdir(parents=True)
    for name in (FILE, "solutions.ipynb", "student"):
        if (folder / name).exists():
            (shutil.copytree if (folder / name).is_dir() else shutil.copy2)(
                folder / name, kept / name
            )
    return kept
