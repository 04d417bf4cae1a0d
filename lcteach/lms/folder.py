"""Without an LMS: a file or a folder for each student, named after them."""

from pathlib import PurePosixPath

from lcteach import CourseError
from lcteach.lms.gradebook import Gradebook, Student
from lcteach.lms.sheet import plain
from lcteach.lms.submission import Submission, Upload

NAME = "folder"
NEXT_STEP = WITHOUT_GRADEBOOK = ""


def claim(uploads: list[Upload], book: Gradebook | None) -> dict[Upload, Submission]:
    """Whose each file is."""
    owners = {}
    for upload in uploads:
        top, _, rest = upload.path.partition("/")
        student = top if rest else PurePosixPath(top).stem
        upload.name = rest or top
        owners[upload] = Submission(student, student, student, NAME, uploads=[upload])
    return owners


def rows(submission: Submission, book: Gradebook) -> list[Student]:
    """The rows whose id, login or address is the file's name, or `name_id` as in grades.csv."""
    name, _, id = submission.id.rpartition("_")
    found = book.called(submission.id) or [
        student for student in book.numbered(id) if plain(student.name) == plain(name)
    ]
    if len({student.id for student in found}) > 1:
        raise CourseError(
            f"{submission.student} could be {found[0].name} or {found[-1].name}, who have that "
            "id or login in the gradebook. Name the file after another of the student's ids."
        )
    return found


def return_address(submission: Submission, graded: Upload, page: str) -> tuple[str, Upload | None]:
    """The path of the feedback in its zip, and the upload whose kind of file it must be, if any."""
    return page, None
