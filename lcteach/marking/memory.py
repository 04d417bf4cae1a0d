"""What a results folder remembers of earlier runs, so that only what has changed is run again.

Everything here can be worked out afresh, so a damaged file counts as one that is not there.
"""

import hashlib
import json
import os
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from lcteach import CourseError
from lcteach.assignment import Assignment
from lcteach.lms.sheet import figure
from lcteach.marking.scoring import Grade, Mark, distinct
from lcteach.reading.work import Work

FORMAT = 1
FOLDER = ".progress"


@dataclass
class LastRun:
    """`run.json`."""

    assignment: str
    token: str = field(default_factory=lambda: secrets.token_hex(8))  # names the marking's draft
    marks: str = ""  # the path of the instructor's file, from the results' folder if it can be
    scores: dict[str, str] = field(default_factory=dict)  # or else the status
    handed_in: list[str] = field(default_factory=list)
    # By student and exercise: a digest of the answer and its maximum, and the instructor's points.
    seen: dict[str, dict[str, list[Any]]] = field(default_factory=dict)


class Memory:
    def __init__(self, out: Path, assignment: Assignment) -> None:
        self.out, self.folder = out, out / FOLDER
        self.last = LastRun(assignment.name)
        with suppress(FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
            stored = json.loads((self.folder / "run.json").read_bytes())
            if stored.pop("format") > FORMAT:
                raise CourseError(f"{out} was written by a newer lclib. Upgrade lclib.")
            self.last = LastRun(**stored)
        if self.last.assignment != assignment.name:
            raise CourseError(
                f"{out} has the results of {self.last.assignment}. Use another --out."
            )

    @property
    def marks(self) -> Path | None:
        """The file of marks that the last run was given."""
        return Path(os.path.normpath(self.out / self.last.marks)) if self.last.marks else None

    def doubt_old_marks(self, grades: Iterable[Grade]) -> None:
        """Note each mark of the instructor's whose answer or maximum has changed since."""
        for grade in grades:
            seen = self.last.seen.setdefault(grade.student, {})
            for name, mark in grade.marks.items():
                now = [digest([_answer(mark, grade.work), mark.exercise.points]), None]
                then, points = seen.get(name, now)
                if mark.ruled and then != now[0] and points in (None, mark.points):
                    now[0] = then
                    grade.notes.append(
                        f"{name}: the answer or its maximum has changed, and your mark of "
                        f"{figure(mark.points)} may be from before. It still counts."
                    )
                seen[name] = [now[0], mark.points if mark.ruled else None]

    def moves(self, grades: Sequence[Grade]) -> list[str]:
        """Whose grades differ from the last run's."""
        before, now = self.last.scores, _scores(grades)
        return [
            f"{student} ({before.get(student, 'new')} -> {now.get(student, 'gone')})"
            for student in {**now, **before}
            if before.get(student) != now.get(student)
        ]

    def finish(self, grades: Sequence[Grade], marks: Path | None) -> None:
        """Remember this run."""
        self.last.scores = _scores(grades)
        self.last.handed_in = [g.student for g in distinct(grades) if g.submission.uploads]
        self.last.marks = str(marks.resolve()) if marks else ""
        if marks:
            with suppress(ValueError):  # on another drive
                self.last.marks = Path(os.path.relpath(marks, self.out)).as_posix()
        save(self.folder / "run.json", {"format": FORMAT} | asdict(self.last))


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _answer(mark: Mark, work: Work) -> Any:
    if mark.version:
        return [statement.text for statement in mark.version.readings[0]]
    writing = work.writings.get(mark.exercise.name)
    pieces = [(piece.text, piece.attachments) for piece in writing.pieces] if writing else []
    return [pieces, [file.size for file in work.enclosures] if mark.written else []]


def _scores(grades: Sequence[Grade]) -> dict[str, str]:
    return {grade.student: figure(grade.score) or grade.status for grade in grades}


def save(path: Path, value: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_text(json.dumps(value), encoding="utf-8")
    draft.replace(path)
