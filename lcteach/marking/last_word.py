"""The instructor's file of marks: `student,exercise,points,comment`."""

import difflib
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lcteach import CourseError
from lcteach.assignment import Assignment, Task
from lcteach.lms.sheet import TOP, Headings, Sheet, cell, number, plain, unguarded
from lcteach.lms.submission import Submission
from lcteach.marking.verdict import mistake_ids

COLUMNS = ("student", "exercise", "points", "comment")
TOTAL = "total"


@dataclass
class Ruling:
    """One row."""

    student: str  # as grades.csv has it, or a mistake's id
    exercise: str  # a name, or TOTAL
    points: float | None  # None if there is only a comment
    comment: str
    line: int
    others: dict[str, str]  # its cells in columns of the instructor's own, by heading


Rulings = dict[tuple[str, str], Ruling]  # by student and exercise


def spellings(submissions: Sequence[Submission]) -> dict[str, list[str]]:
    """Whom each way of naming a student stands for. A `student` of grades.csv is never in doubt."""
    found: dict[str, list[str]] = defaultdict(list)
    everyone = [s for submission in submissions for s in (submission, *submission.members)]
    for s in everyone:
        for name in {_folded(name) for name in (s.id, s.name, *s.aliases)} - {""}:
            found[name].append(s.student)
    exact: dict[str, list[str]] = defaultdict(list)
    for s in everyone:
        exact[_folded(s.student)].append(s.student)
    return {**found, **exact}


def read_marks(path: Path, assignment: Assignment, submissions: Sequence[Submission]) -> Rulings:
    """Every row, checked. The first that is wrong or unclear stops the run."""
    sheet = Sheet.read(path)
    for top, row in enumerate(sheet.rows[:TOP]):  # noqa: B007
        if len((headings := Headings(row)).all(*COLUMNS[:3])) == 3:
            break
    else:
        raise CourseError(f"{path} needs a row with the headings {', '.join(COLUMNS)}.")
    if twice := [name for name in COLUMNS if list(map(plain, row)).count(name) > 1]:
        raise CourseError(f"{path}, line {sheet.lines[top]}: two columns are called {twice[0]}.")
    columns = [*headings.all(*COLUMNS[:3]), headings.find("comment", "comments")]
    others = [i for i, heading in enumerate(row) if i not in columns and heading.strip()]
    rulings: Rulings = {}
    names = spellings(submissions)

    for row, line in zip(sheet.rows[top + 1 :], sheet.lines[top + 1 :]):
        who, what, points, comment = (unguarded(cell(row, i)) for i in columns)
        try:
            split = sheet.delimiter == "," and points and re.fullmatch(r"\d+", comment)
            if split or any(map(str.strip, row[len(headings.row) :])):
                raise ValueError(
                    f"a {sheet.delimiter!r} seems to have split a number or a comment. "
                    "Put the cell in double quotes, or write 2.5 for 2,5"
                )
            exercise, most = _exercise(what, assignment)
            student = _student(who, exercise, names, assignment)
            given = _points(points, exercise, most)
            if earlier := rulings.get((student, exercise)):
                raise ValueError(f"{who} has a row for {exercise} already, on line {earlier.line}")
        except ValueError as error:
            raise CourseError(f"{path}, line {line}: {error}.") from None
        comment, own = (
            comment.replace("\r\n", "\n"),
            {headings.row[i]: cell(row, i) for i in others},
        )
        rulings[student, exercise] = Ruling(student, exercise, given, comment, line, own)
    return rulings


def _exercise(text: str, assignment: Assignment) -> tuple[str, float]:
    """Its name, and the most that it can be given."""
    known = {e.name: math.inf if e.dropped else e.points for e in assignment.exercises}
    known[TOTAL] = assignment.points
    for name, most in known.items():
        if plain(name) == plain(text):
            return name, most
    raise ValueError(f"{assignment.name} has no exercise {text!r}. Choose from {', '.join(known)}")


def _student(text: str, exercise: str, names: dict[str, list[str]], assignment: Assignment) -> str:
    found = names.get(name := _folded(text), [])
    if len(found) == 1 or text in found:
        return text if text in found else found[0]
    if found:
        raise ValueError(f"{text!r} could be {' or '.join(found[:5])}. Write one of those")
    if name.startswith("mistake-"):
        task = next((e for e in assignment.exercises if e.name == exercise), None)
        if isinstance(task, Task) and name in mistake_ids(task):
            return name
        raise ValueError(f"{exercise} has no mistake {text!r}. The report has the ids")
    close = difflib.get_close_matches(name, names, n=1)
    hint = f"Did you mean {names[close[0]][0]!r}? " if close else ""
    raise ValueError(f"there is no student {text!r}. {hint}The first column of grades.csv has them")


def _points(text: str, exercise: str, most: float) -> float | None:
    points = number(text)
    if text and points is None:
        raise ValueError(f"the points {text!r} are not a number")
    if points is not None and points > most:
        raise ValueError(f"{text} points are beyond the maximum of {exercise}, which is {most:g}")
    if points is not None and points < 0 and exercise != TOTAL:
        raise ValueError(f"{exercise} cannot have {text} points. To take some off, use {TOTAL!r}")
    return points


def _folded(name: str) -> str:
    """A spreadsheet may change a name's case, and drops the zeros before a number."""
    name = " ".join(unicodedata.normalize("NFC", name).lower().split())
    return re.sub(r"^0+(?=\d+$)", "", name)
