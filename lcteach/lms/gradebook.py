"""Entering scores into one column of a gradebook, whichever LMS it is from."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from lcteach import CourseError
from lcteach.lms.sheet import Sheet, cell, figure, folded, number
from lcteach.lms.submission import Submission


@dataclass(eq=False)
class Student:
    """One row."""

    row: list[str]
    id: str
    name: str
    aliases: list[str]  # a file in a plain folder may be named after one of these
    late: bool = False
    closed: str = ""  # why the row takes no grade, if it does not
    group: str = ""


@dataclass
class Gradebook:
    lms: str
    sheet: Sheet
    headings: list[list[str]]  # the rows above the students'
    students: list[Student]
    column: int
    whole: bool  # whether the upload keeps the rows that get no score
    most: float = 1  # the column's maximum
    scale: float = 1  # that over the assignment's
    takes_more: bool = True  # whether a grade may pass the maximum
    remarks: list[str] = field(default_factory=list)
    matches: dict[Submission, list[Student]] = field(default_factory=dict)

    def called(self, name: str) -> list[Student]:
        """The rows that have this id or alias, or else the alias but for zeros before it."""
        alike = self._index.get(folded(name), [])
        exact = [s for s in alike if name.lower() in (s.id, *map(str.lower, s.aliases))]
        return exact or [s for s in alike if folded(name) in map(folded, s.aliases)]

    def numbered(self, id: str) -> list[Student]:
        return [student for student in self.called(id) if student.id == id]

    @cached_property
    def _index(self) -> dict[str, list[Student]]:
        index = defaultdict(list)
        for student in self.students:
            for name in {student.id, *map(folded, student.aliases)}:
                index[name].append(student)
        return index

    def scale_to(self, maximum: str, points: float) -> None:
        """Scale scores out of `points` to the column's own maximum."""
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", maximum) or (maximum and number(maximum) is None):
            raise CourseError(
                f"The gradebook's maximum {maximum!r} is unclear. Write it like 10.00."
            )
        out_of = number(maximum) or points
        remark = f"The scores are in the column {cell(self.headings[0], self.column)!r}"
        if out_of != points:
            remark += f", scaled from {points:g} points to its {out_of:g}"
        elif not number(maximum):
            remark += f", out of {out_of:g}, since it gives no maximum to scale to"
        self.most, self.scale = out_of, out_of / points
        self.remarks.append(f"{remark}.")

    def is_closed(self, submission: Submission) -> bool:
        """Whether all its rows are locked or drafts, so that nothing is to be sent."""
        rows = self.matches.get(submission, [])
        return bool(rows) and all(student.closed for student in rows)

    def entry(self, submission: Submission, score: float) -> float | None:
        """What the column gets for this score, if any of the submission's rows takes a grade."""
        if all(s.closed or self._word(s) for s in self.matches.get(submission, [])):
            return None
        return score * self.scale if self.takes_more else min(score * self.scale, self.most)

    def _word(self, student: Student) -> bool:
        """Whether the cell has a word, such as EX for excused."""
        old = cell(student.row, self.column)
        return bool(re.search(r"\w", old)) and number(old) is None

    def filled(self, scores: dict[Submission, float | None]) -> tuple[bytes, list[str]]:
        """The file to upload, and what the instructor should know of it."""
        lists: dict[str, list[str]] = defaultdict(list)
        entered, decimal_mark = {}, self.sheet.decimal_mark()
        apart = {row for s in scores if s.group for row in self.matches[s]}
        for submission, score in scores.items():
            rows = self.matches.get(submission, [])
            if not rows:
                lists["Not in the gradebook, so not entered"].append(submission.student)
            elif not submission.uploads and score is None:
                lists["In the gradebook, with no submission"].append(submission.student)
                continue
            for student in (row for row in rows if submission.group or row not in apart):
                old = cell(student.row, self.column)
                who = submission.student + f": {student.name}" * bool(submission.members)
                if student.closed:
                    lists[f"Not entered, since {student.closed}"].append(who)
                elif self._word(student):
                    lists["Left as they were, since they are not numbers"].append(f"{who} ({old})")
                elif score is not None:
                    earned = figure(score * self.scale)
                    grade = figure(self.entry(submission, score))
                    entered[student] = grade.replace(".", decimal_mark)
                    if grade != earned:
                        cut = f"Entered as {grade}, since {self.lms} takes no more than the maximum"
                        lists[cut].append(f"{who} ({earned})")
                    if number(old) not in (None, number(entered[student])):
                        lists["Earlier grades replaced"].append(f"{who} (was {old})")

        table = list(self.headings)
        for student in self.students:
            row = student.row + [""] * (len(self.headings[0]) - len(student.row))
            row[self.column] = entered.get(student, row[self.column])
            table += [row] if self.whole or student in entered else []
        said = [f"{what}: {'; '.join(who)}." for what, who in lists.items()]
        return self.sheet.dumps(table), self.sheet.remarks + self.remarks + said
