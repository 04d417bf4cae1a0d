"""`lclib grade` from end to end: collect, read, judge on every core, score, and write."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lcteach import CourseError
from lcteach.assignment import Assignment
from lcteach.assignment.stored import load
from lcteach.lms.gradebook import Gradebook
from lcteach.lms.submission import Submission
from lcteach.lms.systems import SYSTEMS, collect, read_gradebook
from lcteach.marking.examining import judge_class
from lcteach.marking.identities import note_ids
from lcteach.marking.last_word import Ruling, Rulings, Scope, read_marks
from lcteach.marking.memory import Memory
from lcteach.marking.merging import check_early, merge
from lcteach.marking.moves import record_moves
from lcteach.marking.scoring import Grade, score
from lcteach.marking.versions import note_changes, standing, versions_of
from lcteach.marking.withdrawals import record_rows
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
    marks: Sequence[Path] = (),
    jobs: int | None = None,
) -> list[str]:
    """Grade the submissions, write the results, and return what the instructor should hear."""
    assignment = load(folder)
    destination = Destination(out, apart_from=[*sources, folder / "student"])
    memory = Memory(out, assignment)
    marks = list({path.resolve(): path for path in marks}.values()) or memory.marks()
    book = None
    if gradebook:
        book = read_gradebook(gradebook, assignment.name, assignment.points, column)
    remarks = [f"Your marks are from {', '.join(map(str, marks))}."] if marks else []
    with collect(sources, book) as submissions:
        _check_nobody_is_lost(submissions, memory, out)
        scope = Scope.of(assignment, submissions)
        rows = [row for path in marks for row in read_marks(path, scope, remarks)]
        check_early(rows)
        remarks += record_rows(rows, marks, scope, memory)

        judged, ran = judge_class(submissions, assignment, limits, out, jobs)
        note_ids({submission: work for submission, (work, _) in judged.items()})
        versions = versions_of({s.student: work for s, (work, _) in judged.items()}, assignment)
        merged = merge(rows, versions)
        rulings = standing(merged, versions)
        named = {student for student, _ in rulings}
        grades = [
            score(s, *judged[submission], assignment, rulings, limits.seconds)
            for submission in submissions
            for s in (submission, *(m for m in submission.members if m.student in named))
        ]
        for grade in grades:
            note_changes(grade, merged, versions, memory.last)

        remarks += _remarks(grades, assignment, limits, book, rulings)
        if again := [f"{who} ({what})" for who, what in merged if (who, what) not in rulings]:
            remarks.append(f"Changed since they were marked, so mark again: {'; '.join(again)}.")
        on_page = list(merged.values()) if marks else _unapplied(out / "marks.csv", scope, remarks)
        marking = marking_page.Marking.of(grades, on_page, versions, scope, memory)
        memory.keep()  # before there is a page that rests on it

        graded_before = bool(memory.last.scores)
        moved = "; ".join(record_moves(grades, assignment.points, book, memory.last)) or "none"
        if graded_before:
            remarks.insert(0, f"Answers run this time: {ran}. Grades that moved: {moved}.")
        with destination.writing([grade.student for grade in grades]):
            if book:
                filled, said = book.filled({grade.submission: grade.score for grade in grades})
                destination.put("gradebook.csv", filled)
                remarks += said
            remarks += feedback.write(assignment, grades, book, destination)
            marking_page.write(assignment, grades, marking, destination)
            review.write(assignment, grades, destination)
            class_report.write(assignment, grades, rulings, remarks, destination)
    memory.last.handed_in = [submission.student for submission in submissions if submission.uploads]
    memory.keep()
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


def _unapplied(path: Path, scope: Scope, remarks: list[str]) -> list[Ruling]:
    """The rows of a file that was left among the results. They belong in the next one saved."""
    if path.is_file():
        remarks.append(f"{path} was not applied. For that, add --marks {path}.")
        with suppress(CourseError):
            return read_marks(path, scope, [])
    return []


def _remarks(
    grades: list[Grade],
    assignment: Assignment,
    limits: Limits,
    book: Gradebook | None,
    rulings: Rulings,
) -> list[str]:
    remarks = []
    if dropped := [exercise.name for exercise in assignment.exercises if exercise.dropped]:
        ruled = any(exercise in dropped for _, exercise in rulings)
        remarks.append(f"Dropped{', with your marks for it' * ruled}: {', '.join(dropped)}.")
    if not book:
        systems = sorted({grade.submission.lms for grade in grades})
        remarks += filter(None, (SYSTEMS[name].WITHOUT_GRADEBOOK for name in systems))
    if limits.sandbox == "none" and assignment.tasks:
        remarks.append("Student code ran without the sandbox.")
    return remarks


def _next_steps(grades: list[Grade], book: Gradebook | None, destination: Destination) -> list[str]:
    steps = [f"The results are in {destination.out}. Begin with {destination.path('report.html')}."]
    if unmarked := marking_page.unmarked(grades):
        steps.append(
            f"Written answers to mark: {unmarked}. Open {destination.path('marking.html')}, save "
            "marks.csv there, and run this command again with --marks marks.csv. Several "
            "markers can each take a share there: give --marks once for each file."
        )
    elif book:
        steps.append(SYSTEMS[book.lms].NEXT_STEP)
    return steps
