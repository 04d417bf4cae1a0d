"""Marking a drill, step by step. What is in doubt is held for a person, with the reason."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lclib.exercises.drills.calculation import Numbers
from lclib.exercises.drills.homework import same_id
from lclib.exercises.drills.marking import ROUNDED, SIGN, TRANSPOSED, Finding, Typed, form_of, mark
from lcteach.assignment import Assignment, Problem
from lcteach.assignment.problems import numbers_of
from lcteach.lms.sheet import figure
from lcteach.marking.verdict import known_id
from lcteach.reading.by_hand import Filling

MOST_TRIES = 12  # of other ids, and of other copies
FAR_BETTER = 0.5  # more of the steps must be right for another id, before that casts doubt
NOT_ATTEMPTED = "mistake-not-attempted", "No answer was found."


@dataclass
class Worked:
    """One student's answers to one drill, marked against the numbers of an id, if there is one."""

    problem: Problem
    typed: Typed
    student: str = ""
    numbers: Numbers | None = None
    findings: list[Finding] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # why it is held
    notes: list[str] = field(default_factory=list)

    @property
    def blank(self) -> bool:
        return not any(map(any, self.typed.values()))

    @property
    def points(self) -> float:
        shares = zip(self.problem.shares, self.findings)
        earned = [share for share, finding in shares if finding.earns]
        is_whole = len(earned) == len(self.problem.shares)
        return self.problem.points if is_whole else round(sum(earned), 2)

    @property
    def right(self) -> float:
        """The share of its steps that fit these numbers, with no slip carried."""
        return sum(f.state == "right" for f in self.findings) / len(self.problem.shares)

    @property
    def mistakes(self) -> dict[tuple[str, str], float]:
        """The id and the words of each, which are the same for the whole class, and its cost."""
        if self.blank:
            return {NOT_ATTEMPTED: self.problem.points}
        found: dict[tuple[str, str], float] = {}
        steps = zip(self.problem.recipe.steps, self.problem.shares, self.findings)
        for number, (step, share, finding) in enumerate(steps, 1):
            if finding.state == "wrong":
                words = ROUNDED if finding.words.startswith(ROUNDED) else finding.words
                unknown = f"Step {number}, {step.title}, is wrong in no known way."
                key = (known_id(words), words) if finding.named else (_step_id(number), unknown)
                found[key] = found.get(key, 0) + share
        return found


def mistake_ids(problem: Problem) -> set[str]:
    """All that an answer to it could get."""
    named = [SIGN, TRANSPOSED, ROUNDED, *(words for words, _ in problem.recipe.mistakes)]
    steps = range(1, len(problem.shares) + 1)
    return {NOT_ATTEMPTED[0], *map(known_id, named), *map(_step_id, steps)}


def _step_id(number: int) -> str:
    return f"mistake-step-{number}"


def work_through(
    problem: Problem, filling: Filling, assignment: Assignment, ids: Sequence[str], enclosed: bool
) -> Worked:
    """`ids` are the student's in the LMS, and `enclosed` says that they handed in other files."""

    def marked(typed: Typed, student: str) -> Worked:
        if not same_id(student):
            return Worked(problem, typed)
        numbers = numbers_of(problem, assignment, student)
        return Worked(problem, typed, student, numbers, mark(problem.recipe, numbers, typed))

    *earlier, typed = filling.copies or [{}]
    worked = given = marked(typed, filling.student)
    doubts, notes = [], []
    if given.blank:
        doubts += ["it is blank, but may be in another file that was handed in"] * enclosed
        notes += ["its cell was not found"] * (not filling.cell)
    elif given.points < problem.points:
        known = {same_id(other): other for other in [*ids, *filling.ids]}
        others = [marked(typed, other) for other in list(known.values())[:MOST_TRIES]]
        best = max(others, key=lambda other: (other.right, other.points), default=given)
        doubts += ["no id is given"] * (not given.student)
        if best.right >= given.right + FAR_BETTER and best.points > given.points:
            worked = best
            typed_id = f", and {figure(given.points)} for the id given, {given.student[:40]!r}"
            doubts.append(
                f"the answers earn {figure(best.points)} for the id {best.student[:40]!r}"
                + typed_id * bool(given.student)
            )
        copies = [marked(copy, worked.student).points for copy in earlier[-MOST_TRIES:]]
        if max(copies, default=0) > worked.points:
            doubts.append(f"an earlier copy of its cell earns {figure(max(copies))}")
        for number, step in enumerate(problem.recipe.steps, 1):
            if form_of(step, typed[step.variable]).state == "unreadable":
                doubts.append(f"step {number} can't be read as its numbers")
        doubts += ["the handout is another assignment's, with other numbers"] * filling.foreign
    if filling.astray and given.points < problem.points:
        doubts.append("it has numbers that are in no step's place")
    notes += ["of its copies, the last counts"] * any(copy != typed for copy in earlier)
    worked.doubts, worked.notes = doubts, notes
    return worked
