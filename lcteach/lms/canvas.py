"""Canvas: the names in its zip, its gradebook, and the feedback that it takes back.

The facts are those of `content_zipper.rb`, `gradebook_importer.rb` and the assignment model.
"""

import re
import unicodedata
from dataclasses import replace

from lcteach import CourseError
from lcteach.lms.gradebook import Gradebook, Student
from lcteach.lms.sheet import TOP, Headings, Sheet, cell, figure, guarded, plain
from lcteach.lms.submission import Submission, Upload

NAME = "Canvas"
NEXT_STEP = (
    'In Canvas, give gradebook.csv to Grades, "Import", '
    'and feedback.zip to the assignment\'s "Re-Upload Submissions".'
)
WITHOUT_GRADEBOOK = ""
GRADEBOOK = "a Canvas gradebook (with the columns Student and ID)"
FOLDERS = False

# name[_LATE]_<user id>_<attachment id>_<the student's name for it>, or ..._<user id>_text.html
_ENDING = r"_(?:(?P<upload>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
_NUMBERED = r"(?P<late>_LATE)?_(?P<id>[1-9]\d*)" + _ENDING
_FILE = re.compile(r"(?P<name>[^ /]*?)" + _NUMBERED)
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)" + _ENDING)

_NAMES = ("Student", "LastName", "FirstName")
_ALIASES = ("SIS User ID", "SIS Login ID", "Integration ID")
_IDENTITY = (*_NAMES, "ID", *_ALIASES, "Root Account", "Section")
_TITLE = re.compile(r"(.*)\((\d+)\)", re.DOTALL)


def claim(uploads: list[Upload], book: Gradebook | None) -> dict[Upload, Submission]:
    """Whose each file is. One name may look like Canvas's by chance, but not most of them."""
    readings = {upload: found for upload in uploads if (found := _readings(upload.path))}
    if 2 * len(readings) <= len(uploads) and not (book and book.lms == NAME):
        return {}
    if 2 * len(readings) <= len(uploads) and book:  # a few of its files, among others
        readings = {u: r for u, r in readings.items() if any(book.numbered(m["id"]) for m in r)}
    return {upload: _owner(upload, found, book) for upload, found in readings.items()}


def _readings(path: str) -> list[re.Match[str]]:
    """A group's name may end in a number: `team_2_31_900_hw1.ipynb` can be read in two ways."""
    if not (first := _ANONYMOUS.fullmatch(path) or _FILE.fullmatch(path)):
        return []
    longer = re.escape(f"{first['name']}_{first['id']}")
    second = re.fullmatch(f"(?P<name>{longer}){_NUMBERED}", path) if first.re is _FILE else None
    return [first, second] if second else [first]


def _owner(upload: Upload, readings: list[re.Match[str]], book: Gradebook | None) -> Submission:
    notes = []
    if len(readings) > 1 and book:
        readings = _enrolled(readings, book) or readings
    if len(readings) > 1:
        readings = readings[1:] if re.search("(group|team)$", readings[0]["name"]) else readings
        notes = [f"The id in {upload.path} was taken to be {readings[0]['id']}."]
    match = readings[0]
    name, id = match["name"] or "anon", match["id"]
    upload.name, upload.number, upload.modified = match["file"], int(match["upload"] or 0), 0
    # On the way back, Canvas takes the first two numbers in a name for the user and the attachment.
    start = re.sub(r"(^|_)(\d+)$", lambda m: m[2] if m[1] else f"group{m[2]}", match["name"])
    upload.prefix = upload.path[: match.start("name")] + start
    upload.prefix += upload.path[match.end("name") : match.start("file")]
    files = [upload] if match["upload"] else []  # else it is text that was typed into Canvas
    return Submission(f"{name}_{id}", name, id, NAME, bool(match["late"]), files, notes=notes)


def _enrolled(readings: list[re.Match[str]], book: Gradebook) -> list[re.Match[str]]:
    """The one reading whose id is in the gradebook, if there is any."""
    known = [match for match in readings if book.numbered(match["id"])]
    named = [m for m in known if plain(book.numbered(m["id"])[0].name) == plain(m["name"])]
    if len(known) > 1 and len(named) != 1:
        first, second = (f"{book.numbered(m['id'])[0].name} ({m['id']})" for m in known)
        raise CourseError(
            f"{known[0].string} could be from {first} or from a group with {second} in it. "
            "Unpack the zip, and take the number that is no id out of the file's name."
        )
    return named or known


def rows(submission: Submission, book: Gradebook) -> list[Student]:
    """The row with its id. A group's file has the id of one member."""
    if submission.name == "anon" and "anon_" in "".join(u.prefix for u in submission.uploads):
        raise CourseError(
            "The submissions are anonymous, and their ids are not the gradebook's. Turn off "
            "anonymous grading and download them again, or grade without --gradebook."
        )
    return book.numbered(submission.id)


def return_address(submission: Submission, graded: Upload, page: str) -> tuple[str, Upload | None]:
    """Feedback reaches the student under the name of their own upload, so must be of its kind."""
    theirs = [upload for upload in submission.uploads if upload.prefix]
    theirs.sort(key=lambda upload: (upload.prefix != graded.prefix, upload.suffix != ".ipynb"))
    return (theirs[0].prefix + theirs[0].name, theirs[0]) if theirs else (page, None)


def recognises(row: list[str]) -> bool:
    """Whether these are the headings of its gradebook."""
    return bool(Headings(row).all("ID") and Headings(row).all(*_NAMES))


def gradebook(sheet: Sheet, name: str, points: float, title: str | None) -> Gradebook | None:
    """The gradebook cut down to who each student is and this assignment, if it is Canvas's.

    An import applies every cell that differs from today's grade. Any other column or row of an
    older export would undo what has been marked since.
    """
    top = next((i for i, row in enumerate(sheet.rows[:TOP]) if recognises(row)), None)
    if top is None:
        return None
    headings = Headings(row := sheet.rows[top])
    identity, names = sorted(headings.all(*_IDENTITY)), headings.all(*_NAMES)
    column = _column(row, identity, title or name, must=bool(title))
    ids, aliases = headings.find("ID"), headings.all(*_ALIASES)

    def cut(row: list[str]) -> list[str]:
        return [row[i] if i < len(row) else "" for i in identity] + [cell(row, column)]

    students, above = [], [cut(row)]
    for row in sheet.rows[top + 1 :]:
        student = ", ".join(filter(None, (cell(row, i) for i in names)))
        if plain(student) == "pointspossible":
            above[1:] = [cut(row)]
        elif whole := re.fullmatch(r"0*(\d+)(?:[.,]0{1,2})?", text := cell(row, ids)):
            others = [alias for i in aliases if (alias := cell(row, i))]
            students.append(Student(cut(row), whole[1], student, others))
        elif re.search(r"\d", text):
            raise CourseError(
                f"The gradebook's ID {text!r}, of {student}, is not a whole number: a spreadsheet "
                "may have changed it. Export the gradebook again."
            )

    manner = replace(sheet, delimiter=sheet.delimiter.replace("\t", ","))  # Canvas reads no tabs
    book = Gradebook(NAME, manner, above, students, len(identity), whole=False)
    maximum = above[1][-1] if above[1:] else ""
    if column is None:
        possible = figure(points).replace(".", sheet.decimal_mark())
        above[0][-1], book.most = guarded(name), points
        above[1:] = [["    Points Possible", *[""] * (len(identity) - 1), possible]]
        book.remarks.append(
            f"The gradebook had no column {name!r}, so one was added, which Canvas will import "
            "as a new assignment. To fill an existing column, name it with --column."
        )
    elif "readonly" in plain(maximum):
        raise CourseError(f"The gradebook's column {above[0][-1]!r} cannot take grades.")
    else:
        book.scale_to(maximum, points)
    return book


def _column(headings: list[str], identity: list[int], wanted: str, must: bool) -> int | None:
    """A heading is "Homework 1 (4711)", and can be asked for whole, by title or by number."""
    found = []
    for i, heading in enumerate(headings):
        titled = _TITLE.fullmatch(unicodedata.normalize("NFKC", heading).strip())
        spellings = [heading, *(titled.groups()[: 1 + must] if titled else ())]
        found += [i] if i not in identity and plain(wanted) in map(plain, spellings) else []
    if len(found) > 1 or (must and not found):
        choices = [h for h in headings if _TITLE.fullmatch(h.strip())] or headings
        raise CourseError(f"Name one column of the gradebook with --column: {'; '.join(choices)}.")
    return found[0] if found else None
