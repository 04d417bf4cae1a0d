"""Whose grades differ from the last run's."""

from collections.abc import Sequence

from lcteach.lms.gradebook import Gradebook
from lcteach.lms.sheet import figure, number
from lcteach.marking.memory import LastRun
from lcteach.marking.scoring import Grade


def record_moves(
    grades: Sequence[Grade], points: float, book: Gradebook | None, last: LastRun
) -> list[str]:
    """Put the grades in `last`, and list the moves: in the gradebook, if both runs had one."""
    scores = {grade.student: figure(grade.score) or grade.status for grade in grades}
    entries = {grade.student: _entry(grade, book) for grade in grades} if book else {}
    out_of, column_out_of = figure(points), figure(book.most) if book else ""
    if entries and last.entries:
        moves = _moves(last.entries, last.entries_out_of, entries, column_out_of)
    else:
        moves = _moves(last.scores, last.scores_out_of or out_of, scores, out_of)
    last.scores, last.scores_out_of = scores, out_of
    last.entries, last.entries_out_of = entries, column_out_of
    return moves


def _entry(grade: Grade, book: Gradebook) -> str:
    if grade.score is None:
        return grade.status
    return figure(book.entry(grade.submission, grade.score)) or "not entered"


def _moves(before: dict[str, str], old: str, now: dict[str, str], new: str) -> list[str]:
    """A grade also moves when its maximum does, from `old` to `new`."""

    def told(grade: str, out_of: str) -> str:
        return f"{grade} of {out_of}" if old != new and number(grade) else grade

    pairs = {
        student: (told(before.get(student, "new"), old), told(now.get(student, "gone"), new))
        for student in now | before
    }
    return [f"{student} ({was} -> {is_})" for student, (was, is_) in pairs.items() if was != is_]
