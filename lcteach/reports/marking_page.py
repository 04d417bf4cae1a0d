"""`marking.html`, on which the instructor marks the written answers. `web/` has its scripts."""

import base64
import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from lcteach.assignment import Assignment, Question
from lcteach.marking.last_word import Ruling, Scope
from lcteach.marking.memory import Memory, digest
from lcteach.marking.merging import Versions
from lcteach.marking.scoring import Grade, distinct
from lcteach.reports import typeset, written_answer
from lcteach.reports.destination import Destination
from lcteach.reports.rendering import render


@dataclass
class Marking:
    """What the page needs to keep track of the marks, as `web/draft.js` takes it."""

    token: str
    edition: int
    rows: list[dict[str, Any]]
    versions: dict[str, str]  # of each answer, by its student and exercise as JavaScript's JSON
    numbers: dict[str, int]  # by which students are dealt into shares
    scope: Scope

    @classmethod
    def of(
        cls,
        grades: Sequence[Grade],
        rulings: Sequence[Ruling],
        versions: Versions,
        scope: Scope,
        memory: Memory,
    ) -> "Marking":
        rows = [asdict(r) | {"files": [Path(file).name for file in r.files]} for r in rulings]
        listed = {
            json.dumps(key, ensure_ascii=False, separators=(",", ":")): version
            for key, version in versions.items()
        }
        arrivals = sorted(
            (min(u.batch for u in grade.submission.uploads), digest(grade.student), grade.student)
            for grade in distinct(grades)
            if any(m.written and grade.work.has_written(name) for name, m in grade.marks.items())
        )
        numbers = memory.numbers([student for *_, student in arrivals])
        return cls(memory.last.token, memory.edition([rows, listed]), rows, listed, numbers, scope)


def unmarked(grades: Sequence[Grade]) -> int:
    """How many written answers wait for points."""
    waiting = ((grade.work, mark) for grade in distinct(grades) for mark in grade.waiting)
    return sum(mark.written and work.has_written(mark.exercise.name) for work, mark in waiting)


def write(
    assignment: Assignment, grades: Sequence[Grade], marking: Marking, out: Destination
) -> None:
    """Write the page, with its pictures in `attachments/`, if there is a written exercise."""
    if not assignment.questions:
        return
    questions = [_question(q, distinct(grades), out) for q in assignment.questions]
    data = asdict(marking) | {"questions": questions}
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
        "blank": sum(g.marks[question.name].blank for g in set(grades) - set(answering)),
        "answers": [_answer(grade, question, out) for grade in answering],
    }


def _answer(grade: Grade, question: Question, out: Destination) -> dict[str, Any]:
    shown = written_answer.for_marking(grade.work, question.name, out)
    mark = grade.marks[question.name]
    who = {"student": grade.student, "name": grade.submission.name}
    return {**who, "blank": mark.blank and not mark.ruled, "doubted": mark.doubted, **shown}
