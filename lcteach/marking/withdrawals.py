"""Rows of marks that the last run had, and this one has not. None goes without a word."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from operator import attrgetter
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
    given = [memory.address(file) for file in files]
    known = {(row.student, row.exercise, row.version) for row in before}
    fresh = any(r.version and (r.student, r.exercise, r.version) not in known for r in rows)

    gone = _absent(before, rows, "student", "exercise")
    if fresh and any(_could_stay(row, scope) for row in gone):
        advice = (
            "Give every file with --marks. If one was overwritten, put its rows back, or open "
            f"{memory.out / 'marking.html'}, which still has them, add the new file there, and "
            "save. To withdraw a row, keep it with no points and no comment."
        )
        heading = "New marks have come from the marking page, and these of the last run are gone:"
        lines = [f"  {line}" for line in _listed(gone, given, memory.out)]
        raise CourseError("\n".join([heading, *lines, advice]))
    if fresh:  # that page may have undone a change by hand, of which it did not know
        gone = _absent(before, rows, "student", "exercise", "points", "comment")

    memory.last.marks = given
    memory.last.rows = [
        asdict(replace(row, files=[memory.address(row.files[0])]))
        for row in rows
        if row.points is not None or row.comment
    ]
    listed = "; ".join(_listed(gone, given, memory.out))
    return [f"Marks that no longer count: {listed}."] if gone else []


def _absent(before: Sequence[Ruling], now: Sequence[Ruling], *fields: str) -> list[Ruling]:
    key = attrgetter(*fields)
    present = set(map(key, now))
    return [row for row in before if key(row) not in present]


def _could_stay(row: Ruling, scope: Scope) -> bool:
    """A row must go when its student has left the class."""
    is_mistake = row.student in scope.mistakes.get(row.exercise, [])
    return is_mistake or folded(row.student) in scope.students


def _listed(rows: Sequence[Ruling], given: list[str], out: Path) -> list[str]:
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
