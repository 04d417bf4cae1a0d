"""Telling which LMS a download is from, and matching its submissions with its gradebook."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lcteach import CourseError
from lcteach.lms import canvas, folder, moodle
from lcteach.lms.archives import files_in
from lcteach.lms.contract import LMS, Source
from lcteach.lms.gradebook import Gradebook
from lcteach.lms.sheet import Sheet
from lcteach.lms.submission import Submission, Upload

LMSES: list[LMS] = [moodle, canvas]
_SOURCES: list[Source] = [*LMSES, folder]  # the least fussy is last
SYSTEMS = {source.NAME: source for source in _SOURCES}


def read_gradebook(path: Path, name: str, points: float, column: str | None) -> Gradebook:
    """Recognise the file, and find the column for the scores: `column`, if that is given."""
    sheet = Sheet.read(path, lambda row: any(system.recognises(row) for system in LMSES))
    for system in reversed(LMSES):  # a gradebook known by its headings is the surer
        if book := system.gradebook(sheet, name, points, column):
            return book
    known = " nor ".join(sorted(system.GRADEBOOK for system in LMSES))
    raise CourseError(f"{path} is neither {known}.")


@contextmanager
def collect(sources: Sequence[Path], book: Gradebook | None) -> Iterator[list[Submission]]:
    """The class, with an empty submission for each row that has none. Readable within the block."""
    found: dict[str, Submission] = {}
    with ExitStack() as opened:
        for batch, source in enumerate(sources):
            uploads = opened.enter_context(files_in(source))
            if source.is_file():
                _unwrap(uploads)
            for upload, owner in _owners(uploads, book):
                upload.batch = batch
                spelt = unicodedata.normalize("NFC", owner.student)  # macOS sets accents apart
                if (earlier := found.setdefault(spelt, owner)) is not owner:
                    earlier.absorb(owner)
        yield _enrol(list(found.values()), book) if book else list(found.values())


def _unwrap(uploads: list[Upload]) -> None:
    """Zipping a folder puts its name before every path."""
    tops = {upload.path.partition("/")[0] for upload in uploads}
    wrapped = len(tops) == 1 and all("/" in upload.path for upload in uploads)
    if wrapped and not any(system.FOLDERS and system.claim(uploads, None) for system in LMSES):
        for upload in uploads:
            upload.path = upload.path.partition("/")[2]


def _owners(uploads: list[Upload], book: Gradebook | None) -> list[tuple[Upload, Submission]]:
    owners: dict[Upload, Submission] = {}
    for system in SYSTEMS.values():
        owners |= system.claim([upload for upload in uploads if upload not in owners], book)
    return [(upload, owners[upload]) for upload in uploads]


def _enrol(submissions: list[Submission], book: Gradebook) -> list[Submission]:
    """Give each submission its rows, or stop if there is any doubt whose it is."""
    owners: dict[str, Submission] = {}
    enrolled = []
    for submission in sorted(submissions, key=lambda s: s.lms == folder.NAME):
        if submission.lms not in (folder.NAME, book.lms):
            raise CourseError(
                f"The submissions are from {submission.lms}, but the gradebook is {book.lms}'s."
            )
        rows = SYSTEMS[submission.lms].rows(submission, book)
        if other := next((owners[row.id] for row in rows if row.id in owners), None):
            if other.lms == submission.lms or other.members:
                raise CourseError(
                    f"{other.student} and {submission.student} both belong in the gradebook's row "
                    f"of {rows[0].name}. Remove one of the two, or put their files in one folder."
                )
            other.absorb(submission)  # a file that came by hand, beside the LMS's own
            continue
        enrolled.append(submission)
        owners |= {row.id: submission for row in rows}
        book.matches[submission] = rows
        submission.late |= any(row.late for row in rows)
        submission.notes += sorted({f"Not entered: {row.closed}." for row in rows if row.closed})
        if rows and not submission.members:
            submission.name = rows[0].name or submission.name
            submission.aliases = [rows[0].id, f"{rows[0].name}_{rows[0].id}", *rows[0].aliases]
    if not owners:
        raise CourseError(
            f"No submission belongs to anyone in the gradebook: {submissions[0].student} has no "
            "id or login that is in it. Are the two from the same course?"
        )

    for id in dict.fromkeys(row.id for row in book.students if row.id not in owners):
        rows = book.numbered(id)
        absent = Submission(f"{rows[0].name}_{id}", rows[0].name, id, book.lms)
        absent.aliases = rows[0].aliases
        book.matches[absent] = rows
        enrolled.append(absent)
    return enrolled
