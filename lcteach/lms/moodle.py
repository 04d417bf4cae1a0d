"""Moodle: the folders in its zip, its grading worksheet, and the feedback that it takes back.

The facts are those of `mod/assign`: `classes/downloader.php`, `gradingtable.php` and `feedback/`.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from lcteach import CourseError
from lcteach.lms.gradebook import Gradebook, Student
from lcteach.lms.sheet import TOP, Headings, Sheet, cell, number, plain
from lcteach.lms.submission import Submission, Upload

NAME = "Moodle"
NEXT_STEP = (
    'In Moodle, first give gradebook.csv to "Upload grading worksheet", and only then '
    'feedback.zip to "Upload multiple feedback files in a zip". After any upload, Moodle takes '
    "grades only from a worksheet that was downloaded since."
)
WITHOUT_GRADEBOOK = (
    "Late work is not marked, and drafts are graded like the rest: telling them apart needs "
    "Moodle's worksheet, in English, as --gradebook."
)
GRADEBOOK = "a Moodle grading worksheet (with rows that begin like 'Participant 17')"
FOLDERS = True

# Moodle reads a row's date with `strtotime`, which knows only English, and so finds it stale.
_FOREIGN = (
    "The worksheet is not in English, so Moodle will skip each row that has a grade already. In "
    'the upload form, tick the box "Allow updating records that have been modified more recently '
    'in Moodle than in the spreadsheet".'
)

# Name_<participant or group id>_assignsubmission_file, as a folder or before the file's name.
# The default group has no id.
_FILE = re.compile(
    r"(?:.*?/)??(?P<prefix>(?P<name>[^/]*?)(?:_(?P<id>\d+))?"
    r"_assignsubmission_(?P<plugin>[a-z]+)_?)/?(?P<file>.+)"
)
_PARTICIPANT = re.compile(r"([^\d,;]+?)(\d+)")
# In English, German, Spanish, French and Dutch.
_DRAFT = re.compile(r"(Draft|Entwurf|Borrador|Brouillon|Kladwerk) \(|Draft$", re.IGNORECASE)
_NO = ("no", "nein", "non", "nee")


@dataclass
class Worksheet(Gradebook):
    @cached_property
    def groups(self) -> dict[str, list[Student]]:
        """The members of each group, by its name as far as a folder's name keeps it."""
        groups: dict[str, list[Student]] = {}
        for student in self.students:
            groups.setdefault(_as_folder(student.group), []).append(student)
        return {name: members for name, members in groups.items() if name}


def claim(uploads: list[Upload], book: Gradebook | None) -> dict[Upload, Submission]:
    """Whose each file is."""
    owners = {}
    for upload in uploads:
        if match := _FILE.fullmatch(upload.path):
            upload.name = match["file"]
            upload.prefix = unicodedata.normalize("NFC", match["prefix"])  # as Moodle has it
            files = [upload] if match["plugin"] == "file" else []  # else it was typed into Moodle
            name, id = match["name"], match["id"] or ""
            student = f"{name}_{id}" if id else name
            owners[upload] = Submission(student, name, id, NAME, uploads=files)
    if isinstance(book, Worksheet) and not book.groups:
        _find_groups({_as_folder(owner.name) for owner in owners.values()}, book)
    return owners


def _find_groups(folders: set[str], book: Worksheet) -> None:
    """In another language, the column of groups is the one whose cells name the folders."""
    for column in range(book.column - 1, 1, -1):
        cells = [cell(student.row, column) for student in book.students]
        if cells != [s.name for s in book.students] and folders & set(map(_as_folder, cells)):
            for student, group in zip(book.students, cells):
                student.group = group
            del book.groups
            return


def rows(submission: Submission, book: Gradebook) -> list[Student]:
    """The members of its group, or the participant with its id and its name.

    Groups and participants are numbered apart, so an id alone proves nothing.
    """
    assert isinstance(book, Worksheet)
    if members := book.groups.get(_as_folder(submission.name)):
        if len(names := sorted({student.group for student in members})) > 1:
            raise CourseError(
                f"The folder {submission.student} could be from the group {names[0]!r} or "
                f"{names[1]!r}. Rename one of them in Moodle, and download both files again."
            )
        submission.members = [_member(student, submission, book) for student in members]
        return members
    found = book.numbered(submission.id)
    if found and _is_named(found[0], submission.name):
        return found
    if found or book.groups:
        theirs = f"participant {submission.id} is {found[0].name}" if found else "nobody has its id"
        raise CourseError(
            f"The zip has {submission.student}, but in the worksheet {theirs}, and no group has "
            "its name. Download the zip and the worksheet again, from the same assignment."
        )
    return []


def _member(student: Student, group: Submission, book: Gradebook) -> Submission:
    """The group's work as one member's, in case the instructor gives them marks of their own."""
    name = f"{student.name}_{student.id}"
    name += " (member)" * (name == group.student)
    member = Submission(name, student.name, student.id, NAME, student.late, group.uploads)
    member.group, member.aliases = group, student.aliases
    book.matches[member] = [student]
    return member


def _as_folder(name: str) -> str:
    """A name without what Moodle or a file system changes in a folder's."""
    name = re.sub(r"[&<>\"`|':\\/*?]", "", unicodedata.normalize("NFC", name).replace("_", " "))
    return " ".join(name.casefold().split())


def _is_named(student: Student, folder: str) -> bool:
    """Whether one name has all the words of the other. A site may order them or add a login."""

    def words(name: str) -> set[str]:
        letters = unicodedata.normalize("NFKD", name.replace("-", " "))
        return set(map(plain, letters.replace("_", " ").split())) - {""}

    ours, theirs = words(folder), words(student.name)
    blind = any(
        ours == words(match[1]) for c in student.row if (match := _PARTICIPANT.fullmatch(c))
    )
    return blind or ours <= theirs or theirs <= ours


def return_address(submission: Submission, graded: Upload, page: str) -> tuple[str, Upload | None]:
    """Moodle finds the student or the group again by the folder's name."""
    prefix = next((upload.prefix for upload in submission.uploads if upload.prefix), "")
    return f"{prefix}/feedback.html" if prefix else page, None


def recognises(row: list[str]) -> bool:
    """Whether this is a participant's row in its worksheet."""
    return len(row) > 2 and any(_PARTICIPANT.fullmatch(text.strip()) for text in row)


def gradebook(sheet: Sheet, name: str, points: float, title: str | None) -> Gradebook | None:
    """The grading worksheet, if that is what this is."""
    for top, row in enumerate(sheet.rows[:TOP]):  # noqa: B007
        # Moodle translates its headings, but every row begins like "Participant 17".
        headings = Headings(row)
        first = headings.find("Identifier") or 0
        ids = [_PARTICIPANT.fullmatch(cell(r, first)) for r in sheet.rows[top : top + 2]]
        if len(ids) == 2 and ids[1] and not ids[0] and sum(map(bool, row)) > 2:
            break
    else:
        return None
    if headings.all("Scale"):
        raise CourseError("The worksheet grades on a scale. Set Moodle's grade type to 'Point'.")
    listed = [r for r in sheet.rows[top + 1 :] if _PARTICIPANT.fullmatch(cell(r, first))]
    column, maximum = _columns(headings, listed, title)
    english = bool(headings.all("Identifier"))
    names, status = headings.find("Full name") if english else 1, headings.find("Status")
    aliases, group = headings.all("ID number", "Username", "Email address"), headings.find("Group")
    changeable = headings.all("Grade can be changed") if english else [column + 2, column + 3]

    students = []
    for row in listed:
        id = re.sub(r"\D", "", cell(row, first)).lstrip("0")
        others = [alias for i in aliases if (alias := cell(row, i))]
        student = Student(row, id, cell(row, names), others, group=cell(row, group))
        student.late = bool(re.search(r"\blate\b", cell(row, status), re.IGNORECASE))
        if any(cell(row, i).casefold() in _NO for i in changeable):
            student.closed = "Moodle has locked their grade"
        elif any(_DRAFT.match(cell(row, i)) for i in headings.all("Status") or range(column)):
            student.closed = "a draft has not been handed in"
        students.append(student)

    book = Worksheet(NAME, sheet, [headings.row], students, column, whole=True, takes_more=False)
    book.scale_to(next(filter(None, (cell(row, maximum) for row in listed)), ""), points)
    book.remarks += [] if english and status is not None else [WITHOUT_GRADEBOOK]
    book.remarks += [] if english else [_FOREIGN]
    return book


def _columns(
    headings: Headings, listed: list[list[str]], title: str | None
) -> tuple[int, int | None]:
    """The grade's and the maximum's. In any language, the second is the same in every row."""

    def is_constant(column: int) -> bool:
        first = number(cell(listed[0], column))
        return bool(first) and all(number(cell(row, column)) == first for row in listed)

    maximum, column = headings.find("Maximum Grade"), headings.find(title or "Grade")
    if maximum is None:
        maximum = next(filter(is_constant, reversed(range(len(headings.row)))), None)
    if column is None and maximum and not title:
        marks = (cell(row, maximum - 1) for row in listed)
        column = maximum - 1 if all(not m or number(m) is not None for m in marks) else None
    if column is None:
        choices = "; ".join(headings.row)
        raise CourseError(f"Name the worksheet's grade column with --column: {choices}.")
    return column, maximum
