"""Filling in Canvas's gradebook or Moodle's grading worksheet. One column changes, and no more."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from lcteach import CourseError
from lcteach.assignment import Assignment
from lcteach.lms.sheet import Sheet, cell, number
from lcteach.lms.submissions import Submission
from lcteach.marking.judging import Grade

_OTHER_IDS = ("sisuserid", "sisloginid", "idnumber", "username", "emailaddress")
_PARTICIPANT = re.compile(r"[^\d,;]+?(\d+)")
_CANVAS_TITLE = re.compile(r"(.*)\((\d+)\)", re.DOTALL)


@dataclass(eq=False)
class Student:
    """One row."""

    row: list[str]
    id: str
    name: str
    other_ids: list[str]  # a file in a plain folder may be named after one of these
    late: bool = False


@dataclass
class Gradebook:
    lms: str
    sheet: Sheet
    students: list[Student]
    column: int
    scale: float  # the column's maximum over the assignment's
    assignment: Assignment
    remarks: list[str]
    matches: dict[str, list[Student]] = field(default_factory=dict)
    tells_lateness: bool = False

    def enrol(self, submissions: list[Submission]) -> list[Submission]:
        """Match submissions to rows by id, and add an empty one for each row that has none."""
        for submission in submissions:
            if submission.lms not in ("", self.lms):
                raise CourseError(
                    f"The submissions are from {submission.lms}, but the gradebook is {self.lms}'s."
                )
            found = [s for s in self.students if s.id == submission.id]
            if not submission.lms:
                found += [s for s in self.students if submission.id.casefold() in s.other_ids]
            if len({student.id for student in found}) == 1:
                self.matches[submission.student] = found
                submission.name = found[0].name or submission.name
                submission.late |= found[0].late

        owners: dict[str, str] = {}
        for student, found in self.matches.items():
            if (other := owners.setdefault(found[0].id, student)) != student:
                raise CourseError(f"{other} and {student} are one student. Remove one of the two.")
        absent = {s.id: s for s in self.students if s.id not in owners}.values()
        return submissions + [
            Submission(f"{s.name}_{s.id}", s.name, s.id, self.lms) for s in absent
        ]

    def fill(self, grades: list[tuple[Submission, Grade]], path: Path) -> list[str]:
        """Write a copy with the scores in it, and return what the instructor should know."""
        unmatched, replaced, kept = [], [], []
        decimal_mark = self.sheet.decimal_mark()
        for submission, grade in grades:
            if submission.student not in self.matches and submission.uploads:
                unmatched.append(submission.student)
            if (score := grade.score(self.assignment)) is None:
                continue
            score = round(score * self.scale, 2)
            for student in self.matches.get(submission.student, []):
                old = cell(student.row, self.column)
                if re.search(r"\w", old) and number(old) is None:  # such as EX, for excused
                    kept.append(f"{submission.student} ({old})")
                    continue
                if number(old) not in (None, score):
                    replaced.append(f"{submission.student} (was {old})")
                _set(student.row, self.column, f"{score:g}".replace(".", decimal_mark))
        self.sheet.write(path)

        lists = {
            "Not in the gradebook, so not entered": unmatched,
            "In the gradebook, with no submission": [s.student for s, _ in grades if not s.uploads],
            "Earlier grades replaced": replaced,
            "Left as they were, since they are not numbers": kept,
        }
        return self.remarks + [f"{what}: {'; '.join(who)}." for what, who in lists.items() if who]


def read_gradebook(path: Path, assignment: Assignment, column: str | None) -> Gradebook:
    """Recognise the file, and find the column for the scores: `column`, if that is given."""
    sheet = Sheet.read(path)
    rows = [row for row in sheet.rows if any(text.strip() for text in row)]
    for i, header in enumerate(rows[:10]):
        names = set(map(_plain, header))
        if "id" in names and names & {"student", "lastname"}:
            return _canvas(sheet, header, rows[i + 1 :], assignment, column)
    for i, header in enumerate(rows[:10]):
        # Moodle translates its headings, but every row begins like "Participant 17".
        first = _find(header, "identifier") or 0
        ids = [_PARTICIPANT.fullmatch(cell(row, first)) for row in rows[i : i + 2]]
        if len(ids) == 2 and ids[1] and not ids[0] and sum(map(bool, header)) > 2:
            return _moodle(sheet, header, rows[i + 1 :], assignment, column)
    raise CourseError(
        f"{path} is neither a Canvas gradebook (with the columns Student and ID) nor a Moodle "
        "grading worksheet (with rows that begin like 'Participant 17')."
    )


def _canvas(
    sheet: Sheet,
    header: list[str],
    rows: list[list[str]],
    assignment: Assignment,
    title: str | None,
) -> Gradebook:
    students, possible = [], []
    names = [_find(header, name) for name in ("student", "lastname", "firstname")]
    for row in rows:
        name = ", ".join(cell(row, i) for i in names if i is not None)
        text = cell(row, _find(header, "id"))
        if _plain(name) == "pointspossible":
            possible = row
        elif whole := re.fullmatch(r"0*(\d+)(?:[.,]0{1,2})?", text):
            students.append(Student(row, whole[1], name, _other_ids(header, row)))
        elif re.search(r"\d", text):
            raise CourseError(
                f"The gradebook's ID {text!r}, of {name}, is not a whole number: a spreadsheet "
                "may have changed it. Export the gradebook again."
            )

    # A heading is "Homework 1 (4711)", and can be asked for whole, by its title or by its number.
    wanted = _plain(title or assignment.name)
    found = [i for i, heading in enumerate(header) if wanted in map(_plain, _spellings(heading))]
    if len(found) > 1 or (title and not found):
        choices = [h for h in header if _CANVAS_TITLE.fullmatch(h.strip())] or header
        raise CourseError(f"Name one column of the gradebook with --column: {'; '.join(choices)}.")
    if found:
        maximum = cell(possible, found[0])
        if "readonly" in _plain(maximum) or found[0] in (*names, _find(header, "id")):
            raise CourseError(f"The gradebook's column {header[found[0]]!r} cannot take grades.")
        return _gradebook("Canvas", sheet, students, header, found[0], maximum, assignment)

    end = max(map(len, [header, *rows]))
    for row in rows:
        _set(row, end, "")
    _set(header, end, "'" * assignment.name.startswith(tuple("=+-@")) + assignment.name)
    _set(possible, end, f"{assignment.points:g}".replace(".", sheet.decimal_mark()))
    remark = (
        f"The gradebook had no column {assignment.name!r}, so one was added, which Canvas will "
        "import as a new assignment. To fill an existing column, name it with --column."
    )
    return Gradebook("Canvas", sheet, students, end, 1, assignment, [remark])


def _spellings(heading: str) -> list[str]:
    titled = _CANVAS_TITLE.fullmatch(unicodedata.normalize("NFKC", heading).strip())
    return [heading, *(titled.groups() if titled else ())]


def _moodle(
    sheet: Sheet,
    header: list[str],
    rows: list[list[str]],
    assignment: Assignment,
    title: str | None,
) -> Gradebook:
    first, status = _find(header, "identifier") or 0, _find(header, "status")
    name = _find(header, "fullname") if _find(header, "identifier") is not None else 1
    students = [
        Student(
            row,
            match[1],
            cell(row, name),
            _other_ids(header, row),
            late=bool(re.search(r"\blate\b", cell(row, status), re.IGNORECASE)),
        )
        for row in rows
        if (match := _PARTICIPANT.fullmatch(cell(row, first)))
    ]

    # In any language, the maximum is the same in every row, and the grade stands just before it.
    maximum, column = _find(header, "maximumgrade"), _find(header, title or "grade")
    if maximum is None:
        values = [{number(cell(s.row, i)) for s in students} for i in range(len(header))]
        maximum = max((i for i, v in enumerate(values) if len(v) == 1 and all(v)), default=None)
    if column is None and maximum and not title:
        marks = [cell(student.row, maximum - 1) for student in students]
        column = maximum - 1 if all(not m or number(m) is not None for m in marks) else None
    if column is None:
        raise CourseError(f"Name the worksheet's grade column with --column: {'; '.join(header)}.")
    if _find(header, "scale") is not None:
        raise CourseError("The worksheet grades on a scale. Set Moodle's grade type to 'Point'.")
    out_of = next(filter(None, (cell(student.row, maximum) for student in students)), "")
    book = _gradebook("Moodle", sheet, students, header, column, out_of, assignment)
    book.tells_lateness = None not in (status, _find(header, "maximumgrade"))  # in English
    return book


def _gradebook(
    lms: str,
    sheet: Sheet,
    students: list[Student],
    header: list[str],
    column: int,
    maximum: str,
    assignment: Assignment,
) -> Gradebook:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", maximum) or (maximum and number(maximum) is None):
        raise CourseError(f"The gradebook's maximum {maximum!r} is unclear. Write it like 10.00.")
    out_of = number(maximum) or assignment.points
    remark = f"The scores are in the gradebook's column {header[column].strip()!r}"
    if out_of != assignment.points:
        remark += f", scaled from {assignment.points:g} points to its {out_of:g}"
    elif not number(maximum):
        remark += f", out of {out_of:g}, since it gives no maximum to scale to"
    scale = out_of / assignment.points
    return Gradebook(lms, sheet, students, column, scale, assignment, [f"{remark}."])


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()


def _find(header: list[str], name: str) -> int | None:
    return next((i for i, heading in enumerate(header) if _plain(heading) == _plain(name)), None)


def _other_ids(header: list[str], row: list[str]) -> list[str]:
    return [cell(row, _find(header, name)).casefold() for name in _OTHER_IDS]


def _set(row: list[str], column: int, text: str) -> None:
    row += [""] * (column + 1 - len(row))
    row[column] = text
