"""`lclib grade`: a whole class on every core, with each grade saved as soon as it is known."""

import hashlib
import json
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from lcteach import CourseError
from lcteach.assignment import Assignment
from lcteach.assignment.stored import dumps, load
from lcteach.lms.gradebook import read_gradebook
from lcteach.lms.submissions import Submission, collect
from lcteach.marking.judging import Grade, Mark, mark, prepare
from lcteach.reading.answers import Program
from lcteach.reports import results
from lcteach.sandbox.host import Limits, Sandbox

PROGRESS = ".progress"  # in the results' folder until the run is complete


def grade_class(
    folder: Path,
    source: Path,
    out: Path,
    limits: Limits,
    gradebook: Path | None = None,
    column: str | None = None,
    jobs: int | None = None,
) -> list[str]:
    """Grade the submissions, write the results, and return what the instructor should hear."""
    assignment = load(folder)
    _check_destination(out, source, folder)
    book = read_gradebook(gradebook, assignment, column) if gradebook else None
    with collect(source) as submissions:
        if book:
            submissions = book.enrol(submissions)
        with Sandbox(limits) as trial:
            trial.start()
        (out / PROGRESS).mkdir(parents=True, exist_ok=True)
        grades = _grade_all(submissions, assignment, limits, out / PROGRESS, jobs or _cores())

    rows = list(zip(submissions, grades))
    remarks = book.fill(rows, out / "gradebook.csv") if book else []
    if any(s.lms == "Moodle" for s in submissions) and not (book and book.tells_lateness):
        remarks.append(
            "Late work is not marked: that needs Moodle's worksheet, in English, as --gradebook."
        )
    if limits.sandbox == "none":
        remarks.append("Student code ran without the sandbox.")
    results.write(assignment, rows, remarks, out)
    shutil.rmtree(out / PROGRESS)
    return [*results.summary(assignment, rows), *remarks]


def _check_destination(out: Path, source: Path, folder: Path) -> None:
    for kept in (source, folder / "student"):
        if out.resolve().is_relative_to(kept.resolve()):
            raise CourseError(f"The results must not go inside {kept}. Use another --out.")
    if out.exists() and not (out / PROGRESS).is_dir() and (out.is_file() or any(out.iterdir())):
        raise CourseError(f"{out} exists already, and is never overwritten. Use another --out.")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _grade_all(
    submissions: list[Submission], assignment: Assignment, limits: Limits, saved: Path, jobs: int
) -> list[Grade]:
    setting = hashlib.sha256((dumps(assignment) + repr(limits)).encode()).hexdigest()
    interrupted = threading.Event()

    def finish(grade: Grade, programs: dict[str, list[Program]], path: Path) -> None:
        mark(grade, programs, assignment, limits, interrupted)
        marks = {name: asdict(verdict) for name, verdict in grade.marks.items()}
        draft = path.with_suffix(".part")
        draft.write_text(json.dumps([grade.status, grade.reason, grade.notes, marks]))
        draft.replace(path)

    grades, running = [], []
    with (
        ThreadPoolExecutor(jobs) as pool,
        tqdm(total=len(submissions), desc="Grading", unit=" students") as bar,
    ):
        try:
            for submission in submissions:
                grade, programs = prepare(submission, assignment)
                grades.append(grade)
                # A saved grade is used again only for the same code under the same rules.
                code = {n: [[s.text for s in p] for p in found] for n, found in programs.items()}
                facts = ascii([setting, submission.student, code, grade.marks, grade.notes])
                path = saved / hashlib.sha256(facts.encode()).hexdigest()
                if path.exists():
                    grade.status, grade.reason, grade.notes, marks = json.loads(path.read_text())
                    grade.marks = {name: Mark(**fields) for name, fields in marks.items()}
                elif programs:
                    running.append(pool.submit(finish, grade, programs, path))
                    continue
                bar.update()
            for future in as_completed(running):
                future.result()
                bar.update()
        finally:
            interrupted.set()
            pool.shutdown(cancel_futures=True)
    return grades
