"""What grading leaves behind: grades.csv, the feedback pages, their zip and the class report."""

import csv
import math
import re
import statistics
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from lclib._support.markup import inline_html
from lcteach.assignment import Assignment, Task
from lcteach.lms.submissions import Submission
from lcteach.marking.judging import Grade

Rows = list[tuple[Submission, Grade]]
MOST_BARS = 12

_pages = jinja2.Environment(
    loader=jinja2.PackageLoader("lcteach.reports"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
_pages.filters["markdown"] = lambda text: Markup(inline_html(text))
_pages.filters["number"] = lambda value: _number(value) or "–"


def write(assignment: Assignment, rows: Rows, remarks: list[str], out: Path) -> None:
    pages = _write_feedback(assignment, rows, out)
    scores = [score for _, grade in rows if (score := grade.score(assignment)) is not None]
    report = _render(
        "report.html",
        assignment=assignment,
        rows=rows,
        pages=pages,
        remarks=remarks,
        scores=scores,
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        bars=_histogram(scores, assignment),
        tasks=[_task_report(task, rows) for task in assignment.tasks],
    )
    (out / "report.html").write_bytes(report)
    _write_grades(assignment, rows, out / "grades.csv")


def summary(assignment: Assignment, rows: Rows) -> list[str]:
    """A few lines for the terminal."""
    counts = Counter(grade.status for _, grade in rows)
    lines = [f"{assignment.name}: " + ", ".join(f"{n} {s}" for s, n in counts.most_common()) + "."]
    lists = {
        "No score": [s for s, g in rows if not g.scored and s.uploads],
        "Late, with no penalty applied": [s for s, _ in rows if s.late],
        "Flagged for calling lclib": [s for s, g in rows if g.flagged],
        "Graded, with a note to read": [s for s, g in rows if g.scored and g.notes],
    }
    return lines + [f"{k}: {'; '.join(s.student for s in who)}." for k, who in lists.items() if who]


def _write_grades(assignment: Assignment, rows: Rows, path: Path) -> None:
    names = [task.name for task in assignment.tasks]
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["student", "status", "score", "max_score", *names, "late", "notes"])
        for submission, grade in rows:
            numbers = [
                grade.score(assignment),
                assignment.points,
                *map(grade.points, assignment.tasks),
            ]
            notes = " ".join([grade.reason, *grade.notes]).strip()
            writer.writerow(
                [_as_text(submission.student), grade.status, *map(_number, numbers)]
                + ["late" if submission.late else "", _as_text(notes)]
            )


def _number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):g}"


def _as_text(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits rows at semicolons."""
    return re.sub(r"(^|;)(?=[ \"]*[=+\-@])", r"\1'", " ".join(text.split()))


def _write_feedback(assignment: Assignment, rows: Rows, out: Path) -> dict[str, str]:
    """A page for each student who handed in a file. Returns the names of the pages."""
    (out / "feedback").mkdir(exist_ok=True)
    pages: dict[str, str] = {}
    with zipfile.ZipFile(out / "feedback.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for submission, grade in rows:
            if not grade.upload:
                continue
            name = re.sub(r"[^\w.-]", "_", submission.student)[:60] + ".html"
            while name.casefold() in map(str.casefold, pages.values()):
                name = f"{len(pages)}-{name}"
            pages[submission.student] = name
            page = _render(
                "feedback.html", assignment=assignment, submission=submission, grade=grade
            )
            (out / "feedback" / name).write_bytes(page)
            # Each LMS finds the student again by the beginning that it gave their file.
            entry = {"Canvas": "{}feedback.html", "Moodle": "{}/feedback.html", "": name}
            archive.writestr(entry[submission.lms].format(grade.upload.prefix), page)
    return pages


def _render(template: str, **values: Any) -> bytes:
    return _pages.get_template(template).render(values).encode(errors="replace")


def _histogram(scores: list[float], assignment: Assignment) -> list[tuple[str, int]]:
    """A label and a count for each bar. Full marks have a bar of their own."""
    top, width = assignment.points, math.ceil(assignment.points / MOST_BARS)
    exact = width == 1 and all(float(task.points).is_integer() for task in assignment.tasks)
    bars = [
        (f"{low}{'' if exact else '+'}", sum(low <= s < min(low + width, top) for s in scores))
        for low in range(0, math.ceil(top), width)
    ]
    return [*bars, (_number(top), scores.count(top))]


def _task_report(task: Task, rows: Rows) -> dict[str, Any]:
    marks = [grade.marks[task.name] for _, grade in rows if grade.scored]
    mistakes = Counter(mark.mistake for mark in marks if mark.kind != "passed")
    return {
        "task": task,
        "right": len(marks) - mistakes.total(),
        "mistakes": mistakes.most_common(6),
    }
