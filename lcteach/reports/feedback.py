"""What each student is told: a page, and the zip that their LMS takes back."""

import io
import zipfile
from collections.abc import Sequence

from lcteach.assignment import Assignment
from lcteach.lms.gradebook import Gradebook
from lcteach.lms.submission import Upload
from lcteach.lms.systems import SYSTEMS
from lcteach.marking.scoring import Grade
from lcteach.reports import annotation, written_answer
from lcteach.reports.destination import Destination
from lcteach.reports.rendering import render


def write(
    assignment: Assignment, grades: Sequence[Grade], book: Gradebook | None, out: Destination
) -> list[str]:
    """Write `feedback/` and `feedback.zip`, and return what the instructor should know."""
    entries, left_out = {}, []
    for grade in filter(has_feedback, grades):
        name = f"{out.stems[grade.student]}.html"
        answers = written_answer.for_feedback(grade.work, (q.name for q in assignment.questions))
        page = render("feedback.html", assignment=assignment, grade=grade, answers=answers)
        out.put(f"feedback/{name}", page)
        submission, graded = grade.submission, grade.work.upload
        if not graded or (book and book.is_closed(submission)):
            continue
        if submission.group:  # the zip reaches the whole group, and this page is one member's
            left_out.append(grade.student)
            continue
        path, like = SYSTEMS[submission.lms].return_address(submission, graded, name)
        if content := _in_kind(like, page, grade, assignment) if like else page:
            entries[path] = content
        else:
            left_out.append(grade.student)
    out.put("feedback.zip", _zip(entries))
    if not left_out:
        return []
    return [f"Not in feedback.zip, so send their page yourself: {'; '.join(left_out)}."]


def has_feedback(grade: Grade) -> bool:
    return bool(grade.work.upload or grade.comment) or grade.score is not None


def _in_kind(upload: Upload, page: bytes, grade: Grade, assignment: Assignment) -> bytes | None:
    """Feedback that opens under the name of this upload, if there can be any."""
    match upload.suffix:
        case ".ipynb" | ".json":
            return annotation.notebook(grade, assignment)
        case ".py":
            return annotation.script(grade, assignment)
        case ".txt" | ".md":
            return annotation.letter(grade, assignment).encode(errors="replace")
        case ".html" | ".htm":
            return page
        case ".zip":
            return _zip({"feedback.html": page})
    return None


def _zip(entries: dict[str, bytes]) -> bytes:
    """It has no dates, so that the same feedback makes the same file."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, content in entries.items():
            entry = zipfile.ZipInfo(path.encode(errors="replace").decode())
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return file.getvalue()
