"""`lclib grade` from end to end: collect, read, judge on every core, score, and write."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lcteach import CourseError
from lcteach.assignment import Assignment
from lcteach.assignment.stored import load
from lcteach.lms import moodle
from lcteach.lms.gradebook import Gradebook
from lcteach.lms.submission import Submission
from lcteach.lms.systems import SYSTEMS, collect, read_gradebook
from lcteach.marking.examining import judge_class
from lcteach.marking.last_word import Rulings, read_marks
from lcteach.marking.memory import Memory
from lcteach.marking.scoring import Grade, score
from lcteach.reports import class_report, feedback, marking_page, review
from lcteach.reports.destination import Destination
from lcteach.sandbox.host import Limits


def grade_class(
    folder: Path,
    sources: Sequence[Path],
    out: Path,
    limits: Limits,
    gradebook: Path | None = None,
    column: str | None = None,
    marks: Path | None = None,
    jobs: int | None = None,
) -> list[str]:
    """Grade the submissions, write the results, and return what the instructor should hear."""
    assignment = load(folder)
    destination = Destination(out, apart_from=[*sources, folder / "student"])
    memory = Memory(out, assignment)
    if not marks and (marks := memory.marks) and not marks.is_file():
        raise CourseError(
            f"The last run had your marks from {marks}, which is gone. Say where it is with "
            "--marks. To withdraw them all, give a file with only the headings."
        )
    name, points = assignment.name, assignment.points
    book = read_gradebook(gradebook, name, points, column) if gradebook else None
    with collect(sources, book) as submissions:
        _check_nobody_is_lost(submissions, memory, out)
        rulings = read_marks(marks, assignment, submissions) if marks else {}
        judged, ran = judge_class(submissions, assignment, limits, out, jobs)
        named = {student for student, _ in rulings}
        grades = [
            score(s, *judged[submission], assignment, rulings, limits.seconds)
            for submission in submissions
            for s in (submission, *(m for m in submission.members if m.student in named))
        ]
        memory.doubt_old_marks(grades)

        remarks = _remarks(grades, assignment, limits, book, marks, rulings)
        if not marks and (unused := out / "marks.csv").is_file():
            remarks.append(f"{unused} was not applied. For that, add --marks {unused}.")
            with suppress(CourseError):  # its rows still belong in the next one that is saved
                rulings = read_marks(unused, assignment, submissions)
        if memory.last.scores:
            moved = "; ".join(memory.moves(grades)) or "none"
            remarks.insert(0, f"Answers run this time: {ran}. Grades that moved: {moved}.")
        with destination.writing([grade.student for grade in grades]):
            if book:
                filled, said = book.filled({grade.submission: grade.score for grade in grades})
                destination.put("gradebook.csv", filled)
                remarks += said
            remarks += feedback.write(assignment, grades, book, destination)
            marking_page.write(assignment, grades, rulings, memory.last.token, destination)
            review.write(assignment, grades, destination)
            class_report.write(assignment, grades, rulings, remarks, destination)
    memory.finish(grades, marks)
    return [
        *class_report.summary(assignment, grades),
        *remarks,
        *destination.remarks(),
        *_next_steps(grades, book, destination),
    ]


def _check_nobody_is_lost(submissions: list[Submission], memory: Memory, out: Path) -> None:
    """A late file that is given alone must not replace the results of the class."""
    before, now = memory.last.handed_in, [s for s in submissions if s.uploads]
    if 2 * len(now) < len(before) and not {s.student for s in now} >= set(before):
        raise CourseError(
            f"{out} has the results of {len(before)} submissions, and there are now {len(now)}. "
            "To add late files, name them after the first download: "
            "lclib grade ASSIGNMENT SUBMISSIONS LATE. Or use another --out."
        )


def _remarks(
    grades: list[Grade],
    assignment: Assignment,
    limits: Limits,
    book: Gradebook | None,
    marks: Path | None,
    rulings: Rulings,
) -> list[str]:
    remarks = [f"Your marks are from {marks}."] if marks else []
    if dropped := [exercise.name for exercise in assignment.exercises if exercise.dropped]:
        ruled = any(exercise in dropped for _, exercise in rulings)
        remarks.append(f"Dropped{', with your marks for it' * ruled}: {', '.join(dropped)}.")
    if not book and any(grade.submission.lms == moodle.NAME for grade in grades):
        remarks.append(moodle.NO_WORKSHEET)
    if limits.sandbox == "none":
        remarks.append("Student code ran without the sandbox.")
    return remarks


def _next_steps(grades: list[Grade], book: Gradebook | None, destination: Destination) -> list[str]:
    steps = [f"The results are in {destination.out}. Begin with {destination.path('report.html')}."]
    if unmarked := marking_page.unmarked(grades):
        steps.append(
            f"Written answers to mark: {unmarked}. Open {destination.path('marking.html')}, save "
            "marks.csv there, and run this command again with --marks marks.csv."
        )
    elif book:
        steps.append(SYSTEMS[book.lms].NEXT_STEP)
    return steps
