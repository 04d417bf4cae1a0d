"""A file of marks: `student,exercise,points,comment`.

`reports/web/table.js` reads it for the marking page, by the same rules and in the same words.
"""

import difflib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lcteach import CourseError
from lcteach.assignment import Assignment, Problem, Task
from lcteach.lms.sheet import TOP, Headings, Sheet, cell, folded, number, plain, unguarded
from lcteach.lms.submission import Submission
from lcteach.marking import stepwise
from lcteach.marking.verdict import mistake_ids

COLUMNS = ("student", "exercise", "points", "comment")
VERSION = "marked_version"  # the marking page's column
TOTAL = "total"

_GUARDED_NUMBER = re.compile(r"^'(?='*\d[\d.,/:%-]*\Z)", re.ASCII)


@dataclass
class Ruling:
    """One row."""

    student: str  # as grades.csv has it, or a mistake's id
    exercise: str  # a name, or TOTAL
    points: float | None  # None if there is only a comment
    comment: str
    version: str  # of the written answer that the marking page showed, if the row is from there
    others: dict[str, str]  # its cells in columns of the instructor's own, by heading
    files: list[str]  # that have it
    line: int  # in the first of those


Rulings = dict[tuple[str, str], Ruling]  # by student and exercise


@dataclass
class Scope:
    """What a row may say. The marking page gets a copy."""

    students: dict[str, list[str]]  # whom each way of naming one stands for
    maxima: dict[str, float | None]  # by exercise. A dropped one has none.
    mistakes: dict[str, list[str]]  # by exercise

    @classmethod
    def of(cls, assignment: Assignment, submissions: Sequence[Submission]) -> "Scope":
        everyone = [s for submission in submissions for s in (submission, *submission.members)]
        found: dict[str, list[str]] = defaultdict(list)
        exact: dict[str, list[str]] = defaultdict(list)  # as in grades.csv, so never in doubt
        for s in everyone:
            exact[folded(s.student)].append(s.student)
            for name in sorted(set(map(folded, (s.id, s.name, *s.aliases))) - {""}):
                found[name].append(s.student)
        exercises = assignment.exercises
        maxima = {e.name: None if e.dropped else e.points for e in exercises}
        mistakes = {e.name: sorted(mistake_ids(e)) for e in exercises if isinstance(e, Task)}
        drills = (e for e in exercises if isinstance(e, Problem))
        mistakes |= {problem.name: sorted(stepwise.mistake_ids(problem)) for problem in drills}
        return cls({**found, **exact}, maxima | {TOTAL: assignment.points}, mistakes)


def read_marks(path: Path, scope: Scope, remarks: list[str]) -> list[Ruling]:
    """Every row, checked. The first that is wrong or unclear stops the run."""
    sheet = Sheet.read(path, _has_headings)
    remarks += sheet.remarks
    top = next((i for i, row in enumerate(sheet.rows[:TOP]) if _has_headings(row)), None)
    if top is None:
        raise CourseError(f"{path} needs a row with the headings {', '.join(COLUMNS)}.")
    headings = [heading.strip() for heading in sheet.rows[top]]
    names = [re.sub("^comments$", "comment", plain(heading)) for heading in headings]
    ours = [plain(name) for name in (*COLUMNS, VERSION)]
    keys = [name if name in ours else heading for name, heading in zip(names, headings)]
    if twice := next((key for key in keys if key and keys.count(key) > 1), None):
        raise CourseError(f"{path}, line {sheet.lines[top]}: two columns are called {twice}.")

    rulings: Rulings = {}
    for row, line in zip(sheet.rows[top + 1 :], sheet.lines[top + 1 :]):
        row = [re.sub("\r\n?", "\n", text) for text in row]
        cells = {key: unguarded(cell(row, i)) for i, key in enumerate(keys)}
        who, what, points, comment, version = (cells.pop(name, "") for name in ours)
        try:
            pair = f"{points},{comment}"
            if re.fullmatch(r"\D?\d+,\d+", pair, re.ASCII) and pair in sheet.text[line - 1]:
                raise ValueError(
                    f"a ',' seems to have split a number. Write {points}.{comment}, or "
                    f"'{comment} if that is the comment"
                )
            if any(map(str.strip, row[len(keys) :])):
                raise ValueError(
                    f"a {sheet.delimiter!r} seems to have split a number or a comment. "
                    "Put the cell in double quotes"
                )
            exercise = _exercise(what, scope)
            student = _student(who, exercise, scope)
            given = _points(points, exercise, scope.maxima[exercise])
            if earlier := rulings.get((student, exercise)):
                raise ValueError(f"{who} has a row for {exercise} already, on line {earlier.line}")
        except ValueError as error:
            raise CourseError(f"{path}, line {line}: {error}.") from None
        own = {unguarded(heading): text for heading, text in cells.items() if heading}
        comment = _GUARDED_NUMBER.sub("", comment)
        rulings[student, exercise] = Ruling(
            student, exercise, given, comment, version.lower(), own, [str(path)], line
        )
    return list(rulings.values())


def _has_headings(row: list[str]) -> bool:
    return len(Headings(row).all(*COLUMNS[:3])) == 3


def _exercise(text: str, scope: Scope) -> str:
    for name in scope.maxima:
        if plain(name) == plain(text):
            return name
    raise ValueError(f"there is no exercise {text!r}. Choose from {', '.join(scope.maxima)}")


def _student(text: str, exercise: str, scope: Scope) -> str:
    found = scope.students.get(name := folded(text), [])
    if len(found) == 1 or text in found:
        return text if text in found else found[0]
    if found:
        raise ValueError(f"{text!r} could be {' or '.join(found[:5])}. Write one of those")
    if name in scope.mistakes.get(exercise, []):
        return name
    if name.startswith("mistake-"):
        raise ValueError(f"{exercise} has no mistake {text!r}. The report has the ids")
    close = difflib.get_close_matches(name, scope.students, n=1)
    hint = f"Did you mean {scope.students[close[0]][0]!r}? " if close else ""
    raise ValueError(f"there is no student {text!r}. {hint}The first column of grades.csv has them")


def _points(text: str, exercise: str, most: float | None) -> float | None:
    points = number(text)
    if text and points is None:
        raise ValueError(f"the points {text!r} are not a number")
    if points is not None and most is not None and points > most:
        raise ValueError(f"{text} points are beyond the maximum of {exercise}, which is {most:g}")
    if points is not None and points < 0 and exercise != TOTAL:
        raise ValueError(f"{exercise} cannot have {text} points. To take some off, use {TOTAL!r}")
    return points
