"""`lclib grade` from end to end: collect, read, judge on every core, score, and write."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from lcteach import CourseError
from lcteach.assignment import Assignment, Task
from lcteach.assignment.stored import load
from lcteach.lms import moodle
from lcteach.lms.gradebook import Gradebook
from lcteach.lms.submission import Submission
from lcteach.lms.systems import SYSTEMS, collect, read_gradebook
from lcteach.marking.judging import at_sight, judge
from lcteach.marking.last_word import Rulings, read_marks
from lcteach.marking.memory import Memory
from lcteach.marking.scoring import Grade, score
from lcteach.marking.verdict import Verdict
from lcteach.reading.work import Answer, Work, read_work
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
    memory = Memory(out, assignment, limits)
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
        judged, ran = _judge_all(submissions, assignment, limits, memory, jobs or _cores())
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _judge_all(
    submissions: list[Submission], assignment: Assignment, limits: Limits, memory: Memory, jobs: int
) -> tuple[dict[Submission, tuple[Work, dict[str, Verdict]]], int]:
    """Each one's work and verdicts, saved as soon as they are known; and how many had to be run."""
    interrupted = threading.Event()

    def finish(student: str, left: list[tuple[Task, Answer]], verdicts: dict[str, Verdict]) -> None:
        verdicts |= judge(left, limits, interrupted)
        if not interrupted.is_set():  # the interruption may have ended its process
            for task, answer in left:
                memory.keep(student, task, answer, verdicts[task.name])

    judged, running, ran = {}, [], 0
    with (
        ThreadPoolExecutor(jobs) as pool,
        tqdm(total=len(submissions), desc="Grading", unit=" students", disable=None) as bar,
    ):
        try:
            for submission in submissions:
                work, verdicts, left = read_work(submission, assignment), {}, []
                for task in [] if work.fault else assignment.tasks:
                    answer = work.answers[task.name]
                    if known := at_sight(answer) or memory.recall(submission.student, task, answer):
                        verdicts[task.name] = known
                    else:
                        left.append((task, answer))
                judged[submission], ran = (work, verdicts), ran + len(left)
                if left:
                    running.append(pool.submit(finish, submission.student, left, verdicts))
                else:
                    bar.update()
            for future in as_completed(running):
                future.result()
                bar.update()
        finally:
            interrupted.set()
            pool.shutdown(cancel_futures=True)
    return judged, ran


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
