"""`marking.html`, on which the instructor marks the written answers. `web/` has its scripts."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from importlib.resources import files
from typing import Any

from lcteach.assignment import Assignment, Question
from lcteach.marking.last_word import TOTAL, Rulings, spellings
from lcteach.marking.memory import digest
from lcteach.marking.scoring import Grade, distinct
from lcteach.reports import typeset, written_answer
from lcteach.reports.destination import Destination
from lcteach.reports.rendering import render


def unmarked(grades: Sequence[Grade]) -> int:
    """How many written answers wait for points."""
    waiting = ((grade.work, mark) for grade in distinct(grades) for mark in grade.waiting)
    return sum(mark.written and work.has_written(mark.exercise.name) for work, mark in waiting)


def write(
    assignment: Assignment, grades: Sequence[Grade], rulings: Rulings, token: str, out: Destination
) -> None:
    """Write the page, with its pictures in `attachments/`, if there is a written exercise."""
    if not assignment.questions:
        return
    grades = distinct(grades)
    data = {
        "token": token,
        "questions": [_question(question, grades, out) for question in assignment.questions],
        "exercises": [*(exercise.name for exercise in assignment.exercises), TOTAL],
        "rows": [asdict(ruling) for ruling in rulings.values()],
        "spellings": spellings([grade.submission for grade in grades]),
    }
    script = (files(__package__) / "web" / "marker.bundle.js").read_text(encoding="utf-8")
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = render("marking.html", assignment=assignment, data=data, script=script, allowed=allowed)
    out.put("marking.html", page)


def _question(question: Question, grades: Sequence[Grade], out: Destination) -> dict[str, Any]:
    # In an order of its own for each question, which tells nothing of names and favours nobody.
    answering = [grade for grade in grades if grade.work.has_written(question.name)]
    answering.sort(key=lambda grade: digest([question.name, grade.student]))
    return {
        "name": question.name,
        "title": typeset.deferred(question.title, "line"),
        "points": question.points,
        "statement": typeset.deferred(question.statement),
        "solution": typeset.deferred(question.solution),
        "blank": sum(grade.marks[question.name].blank for grade in grades),
        "answers": [_answer(grade, question, out) for grade in answering],
    }


def _answer(grade: Grade, question: Question, out: Destination) -> dict[str, str]:
    shown = written_answer.for_marking(grade.work, question.name, out)
    return {"student": grade.student, "name": grade.submission.name, **shown}
