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

import lclib
from lcteach import CourseError
from lcteach.assignment import Assignment, Task
from lcteach.lms.sheet import figure
from lcteach.marking.scoring import Grade, Mark, distinct
from lcteach.marking.verdict import Verdict
from lcteach.reading.work import Answer, Work
from lcteach.sandbox.host import Limits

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
    def __init__(self, out: Path, assignment: Assignment, limits: Limits) -> None:
        self.out, self.folder, self.limits = out, out / FOLDER, repr(limits)
        self.used: set[Path] = set()
        self.keys = {
            task.name: digest([_rules(), task.public.to_json(), task.hidden.to_json()])
            for task in assignment.tasks
        }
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

    def recall(self, student: str, task: Task, answer: Answer) -> Verdict | None:
        """The verdict on the same code and cases, unless it might be another today."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            stored = json.loads(self._path(student, task, answer).read_bytes())
            verdict = Verdict(**stored["verdict"])
            if not verdict.lacking and (not verdict.limited or stored["limits"] == self.limits):
                return verdict
        return None

    def keep(self, student: str, task: Task, answer: Answer, verdict: Verdict) -> None:
        stored = {"limits": self.limits, "verdict": asdict(verdict)}
        _save(self._path(student, task, answer), stored)

    def _path(self, student: str, task: Task, answer: Answer) -> Path:
        code = [
            [version.modules, [[(s.cell, s.line, s.text) for s in r] for r in version.readings]]
            for version in answer.versions
        ]
        path = self.folder / "verdicts" / f"{digest([student, self.keys[task.name], code])}.json"
        self.used.add(path)
        return path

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
        """Remember this run, and forget the verdicts that it had no use for."""
        self.last.scores = _scores(grades)
        self.last.handed_in = [g.student for g in distinct(grades) if g.submission.uploads]
        self.last.marks = str(marks.resolve()) if marks else ""
        if marks:
            with suppress(ValueError):  # on another drive
                self.last.marks = Path(os.path.relpath(marks, self.out)).as_posix()
        _save(self.folder / "run.json", {"format": FORMAT} | asdict(self.last))
        for path in set(self.folder.glob("verdicts/*")) - self.used:
            path.unlink()


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _rules() -> list[str]:
    """The code that judges: after an upgrade, every answer is run again."""
    folders = [Path(lclib.__file__).with_name("exercises"), Path(__file__).parent]
    return [p.read_text(encoding="utf-8") for f in folders for p in sorted(f.glob("*.py"))]


def _answer(mark: Mark, work: Work) -> Any:
    if mark.version:
        return [statement.text for statement in mark.version.readings[0]]
    writing = work.writings.get(mark.exercise.name)
    pieces = [(piece.text, piece.attachments) for piece in writing.pieces] if writing else []
    return [pieces, [file.size for file in work.enclosures] if mark.written else []]


def _scores(grades: Sequence[Grade]) -> dict[str, str]:
    return {grade.student: figure(grade.score) or grade.status for grade in grades}


def _save(path: Path, value: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_text(json.dumps(value), encoding="utf-8")
    draft.replace(path)
