"""From verdicts and the instructor's marks to points, and to a score once all are known."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lcteach.assignment import Assignment, Item, Problem, Question, Task
from lcteach.lms.submission import Submission
from lcteach.marking.identities import known_ids
from lcteach.marking.last_word import TOTAL, Ruling, Rulings
from lcteach.marking.stepwise import Worked, work_through
from lcteach.marking.verdict import Verdict
from lcteach.reading.answers import Version
from lcteach.reading.flags import flags
from lcteach.reading.work import Work


@dataclass
class Mark:
    """What one exercise has earned."""

    exercise: Item
    points: float | None  # None while it waits for the instructor
    verdict: Verdict | None = None
    version: Version | None = None  # the code that counted
    worked: Worked | None = None  # a drill's steps
    shares: dict[str, float] = field(default_factory=dict)  # what each of several parts earned
    blank: bool = False  # a written answer that is not there
    ruled: bool = False  # whether the points are the instructor's
    doubted: bool = False  # whether they may be for an earlier answer, or maximum
    comment: str = ""

    @property
    def written(self) -> bool:
        return isinstance(self.exercise, Question)

    @property
    def unpaid(self) -> list[str]:
        """The parts that are right and earn nothing."""
        right = self.verdict.parts if self.verdict else {}
        return [name for name, share in self.shares.items() if right[name] and not share]


@dataclass(eq=False)
class Grade:
    """What became of one submission."""

    submission: Submission
    work: Work
    marks: dict[str, Mark]
    adjustment: float = 0  # the instructor's, to the total
    comment: str = ""
    reason: str = ""  # why nothing could be graded, for the student too
    flags: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the instructor

    @property
    def student(self) -> str:
        return self.submission.student

    @property
    def waiting(self) -> list[Mark]:
        return [mark for mark in self.marks.values() if mark.points is None]

    @property
    def so_far(self) -> float:
        return sum(mark.points or 0 for mark in self.marks.values())

    @property
    def score(self) -> float | None:
        """None until it is final."""
        return None if self.waiting else round(max(0, self.so_far + self.adjustment), 6)

    @property
    def status(self) -> str:
        if not self.waiting:
            return "graded"
        if not self.submission.uploads:
            return "missing"
        if all(mark.written and self.work.has_written(mark.exercise.name) for mark in self.waiting):
            return "unmarked"
        return "unreadable" if self.work.fault else "timed-out" if self.reason else "held"


def score(
    submission: Submission,
    work: Work,
    verdicts: dict[str, Verdict],
    assignment: Assignment,
    rulings: Rulings,
    seconds: float,
) -> Grade:
    """The grade of one submission. A member's own rows come on top of their group's."""
    names = [s.student for s in (submission.group, submission) if s]
    grade = Grade(submission, work, {}, reason=work.fault, notes=submission.notes + work.notes)
    ran = [verdict for name, verdict in verdicts.items() if work.answers[name].versions]
    if ran and all(verdict.kind == "timed-out" for verdict in ran):
        grade.reason = f"No answer finished within {seconds:g} seconds."  # the machine's fault?

    for exercise in assignment.counted:
        mark = grade.marks[exercise.name] = Mark(exercise, None)
        if isinstance(exercise, Task) and (verdict := verdicts.get(exercise.name)):
            _by_verdict(mark, verdict, exercise, assignment.part_marks)
            if versions := work.answers[exercise.name].versions:
                mark.version = versions[verdict.version]
                mark.points = None if grade.reason else mark.points
                grade.flags += flags(mark.version, exercise)
            grade.notes += verdict.notes
            _by_ruling(mark, rulings.get((verdict.mistake_id, exercise.name)))
        if isinstance(exercise, Problem) and (filling := work.fillings.get(exercise.name)):
            ids, enclosed = known_ids(submission), bool(work.enclosures)
            worked = work_through(exercise, filling, assignment, ids, enclosed)
            _by_steps(mark, worked, rulings)
            said = (words for words in (worked.doubts, worked.notes) if words)
            grade.notes += [f"{exercise.name}: {'; '.join(words)}." for words in said]
        for name in names:
            _by_ruling(mark, rulings.get((name, exercise.name)))
    _settle_blanks(grade)

    totals = [rulings[name, TOTAL] for name in names if (name, TOTAL) in rulings]
    grade.adjustment = sum(total.points or 0 for total in totals)
    grade.comment = "\n".join(total.comment for total in totals).strip()
    if grade.status in ("graded", "unmarked"):
        grade.reason = ""
    elif grade.reason and (totals or any(mark.ruled for mark in grade.marks.values())):
        missing = ", ".join(mark.exercise.name for mark in grade.waiting)
        grade.notes.append(f"For a score, your marks also need a row for {missing}.")
    if (grade.score or 0) > assignment.points:
        grade.notes.append("With your adjustment, the score is above the maximum.")
    return grade


def distinct(grades: Iterable[Grade]) -> list[Grade]:
    """Each piece of work once: without the members who are listed beside their group."""
    return [grade for grade in grades if not grade.submission.group]


def _settle_blanks(grade: Grade) -> None:
    """An empty place earns 0 once a marker has read all else that the student wrote."""
    read = {name for name, mark in grade.marks.items() if mark.written and mark.ruled}
    for mark in grade.waiting:
        writing = grade.work.writings.get(name := mark.exercise.name)
        if writing and writing.blank and writing.under <= read and not grade.work.enclosures:
            mark.points, mark.blank = 0, True
            if places := ", ".join(sorted(writing.under)):
                grade.notes.append(f"{name}: blank, unless it is in the answer to {places}.")


def _by_verdict(mark: Mark, verdict: Verdict, task: Task, part_marks: bool) -> None:
    mark.verdict = verdict
    if verdict.kind == "held":
        return
    mark.points = task.points * verdict.passed
    if part_marks and verdict.parts:
        shares = task.credit.shares(verdict.parts, verdict.changed)
        if len(shares) > 1:
            mark.shares = {name: share * task.points for name, share in shares.items()}
        mark.points = mark.points or round(task.points * sum(shares.values()), 2)


def _by_steps(mark: Mark, worked: Worked, rulings: Rulings) -> None:
    """A mistake's price is for a drill with no other fault. Any other costs what it would have."""
    mark.worked, full = worked, mark.exercise.points
    if worked.doubts:
        return
    points = worked.points
    for (mistake, _), cost in worked.mistakes.items():
        if ruling := rulings.get((mistake, mark.exercise.name)):
            mark.comment = f"{mark.comment}\n{ruling.comment}".strip()
            if ruling.points is not None:
                points, mark.ruled = round(points + cost - (full - ruling.points), 2), True
    mark.points = min(max(points, 0), full)


def _by_ruling(mark: Mark, ruling: Ruling | None) -> None:
    if ruling and ruling.points is not None:
        mark.points, mark.ruled, mark.comment = ruling.points, True, ruling.comment
    elif ruling:
        mark.comment = f"{mark.comment}\n{ruling.comment}".strip()
