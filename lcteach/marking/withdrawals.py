"""Rows of marks that the last run had, and this one has not. None goes without a word."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from lcteach import CourseError
from lcteach.lms.sheet import figure, folded
from lcteach.marking.last_word import Ruling, Scope
from lcteach.marking.memory import Memory


def record_rows(
    rows: Sequence[Ruling], files: Sequence[Path], scope: Scope, memory: Memory
) -> list[str]:
    """Put the rows in the memory, and say which are withdrawn.

    The marking page writes every row that it knows. So rows that go just as new marks come from
    the page were not withdrawn: an older page's file has replaced theirs, or theirs is not named.
    """
    before = [Ruling(**row) for row in memory.last.rows]
    now = {(row.student, row.exercise) for row in rows}
    gone = [row for row in before if (row.student, row.exercise) not in now]
    lines = _listed(gone, {memory.address(file) for file in files}, memory.out)

    known = {(row.student, row.exercise, row.version) for row in before}
    fresh = any(r.version and (r.student, r.exercise, r.version) not in known for r in rows)
    if fresh and any(_could_stay(row, scope) for row in gone):
        advice = (
            "Give every file with --marks. If one was overwritten, put its rows back, or open "
            f"{memory.out / 'marking.html'}, which still has them, add the new file there, and "
            "save. To withdraw a row, keep it with no points and no comment."
        )
        heading = "New marks have come from the marking page, and these of the last run are gone:"
        raise CourseError("\n".join([heading, *(f"  {line}" for line in lines), advice]))

    memory.last.marks = [memory.address(file) for file in files]
    memory.last.rows = [
        asdict(replace(row, files=[memory.address(row.files[0])]))
        for row in rows
        if row.points is not None or row.comment
    ]
    return [f"Marks that no longer count: {'; '.join(lines)}."] if lines else []


def _could_stay(row: Ruling, scope: Scope) -> bool:
    """A row must go when its student has left the class."""
    is_mistake = row.student in scope.mistakes.get(row.exercise, [])
    return is_mistake or folded(row.student) in scope.students


def _listed(rows: Sequence[Ruling], given: set[str], out: Path) -> list[str]:
    """A file that is no longer given is only named. Any other row may exist nowhere else."""
    by_file = defaultdict(list)
    for row in rows:
        by_file[row.files[0]].append(row)
    lines = []
    for file, own in by_file.items():
        path = (out / file).resolve()
        if file not in given and path.is_file():
            lines.append(f"{len(own)} from {path}, which was not given")
        else:
            lines += [f"{_told(row)}, from {path.name}" for row in own]
    return lines


def _told(row: Ruling) -> str:
    comment = f' "{row.comment}"' if row.comment else ""
    return f"{row.student}, {row.exercise}: {figure(row.points) or 'no points'}{comment}"
