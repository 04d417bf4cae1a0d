"""Telling the answer that was marked from one that has come since."""

import hashlib
from collections.abc import Mapping
from typing import Any

from lcteach.assignment import Assignment
from lcteach.assignment.written import Writing
from lcteach.lms.sheet import figure
from lcteach.lms.submission import Upload
from lcteach.marking.last_word import VERSION, Rulings
from lcteach.marking.memory import LastRun, digest
from lcteach.marking.merging import Versions, is_outdated
from lcteach.marking.scoring import Grade, Mark
from lcteach.reading.work import Work


def versions_of(works: Mapping[str, Work], assignment: Assignment) -> Versions:
    """A digest of each written answer. Its first letter keeps a spreadsheet from rounding it."""
    versions = {}
    for student, work in works.items() if assignment.questions else ():
        files = sorted(map(_content, work.enclosures))
        for question in assignment.questions:
            writing = work.writings.get(question.name, Writing())
            words = [(p.text, p.attachments) for p in writing.pieces + writing.elsewhere]
            versions[student, question.name] = f"v{digest([words, files])[:10]}"
    return versions


def standing(rulings: Rulings, versions: Versions) -> Rulings:
    """The rows that count: all but those that were given to an earlier answer."""
    return {key: row for key, row in rulings.items() if not is_outdated(row, versions)}


def note_changes(grade: Grade, rulings: Rulings, versions: Versions, last: LastRun) -> None:
    """Note each mark whose answer or maximum has changed since.

    A row that was written by hand does not say which answer it was for, so `last.seen` has to.
    """
    before = last.seen.setdefault(grade.student, {})
    for name, mark in grade.marks.items():
        row = rulings.get((grade.student, name))
        if row and is_outdated(row, versions):
            given = "comment" if row.points is None else f"mark of {figure(row.points)}"
            grade.notes.append(
                f"{name}: the answer has changed since the {given} in {row.files[0]}, which no "
                f"longer counts. Mark it again, or empty that row's {VERSION} to let it stand."
            )
        now = digest([_answer(mark, grade.work), mark.exercise.points])
        points, version = (mark.points, row.version if row else "") if mark.ruled else (None, "")
        then, old_points, old_version = before.get(name, (now, None, ""))
        same_row = points == old_points and version in ("", old_version)
        if mark.ruled and then != now and (same_row or old_points is None):
            now, mark.doubted = then, True
            grade.notes.append(
                f"{name}: the answer or its maximum has changed, and your mark of "
                f"{figure(mark.points)} may be from before. It still counts."
            )
        before[name] = [now, points, version]


def _content(file: Upload) -> str:
    try:
        return hashlib.sha256(file.read()).hexdigest()
    except Exception:  # a damaged entry of a zip
        return ""


def _answer(mark: Mark, work: Work) -> Any:
    if mark.version:
        return [statement.text for statement in mark.version.readings[0]]
    if filling := work.fillings.get(mark.exercise.name):
        return [filling.student, filling.copies]
    writing = work.writings.get(mark.exercise.name)
    pieces = [(piece.text, piece.attachments) for piece in writing.pieces] if writing else []
    return [pieces, [file.size for file in work.enclosures] if mark.written else []]
