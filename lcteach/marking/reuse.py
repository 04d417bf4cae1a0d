"""Verdicts of earlier runs, kept so that only what has changed is run again.

Each can be worked out afresh, so a damaged file counts as one that is not there.
"""

import json
import sys
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import lclib
import lcteach
from lcteach.assignment import Assignment, Task
from lcteach.marking.memory import FOLDER, digest, save
from lcteach.marking.verdict import Verdict
from lcteach.reading.answers import Program
from lcteach.reading.work import Answer
from lcteach.sandbox.host import Limits


class Verdicts:
    """One is reused only for the same code, cases, sandbox and lclib, and no tighter limits."""

    def __init__(self, out: Path, assignment: Assignment, limits: Limits) -> None:
        self.folder = out / FOLDER / "verdicts"
        self.room = [limits.seconds, limits.memory]
        self.used: set[Path] = set()
        stand_ins = [task.stand_in for task in assignment.exercises if isinstance(task, Task)]
        grader = digest([limits.sandbox, _grader(), stand_ins])
        self.keys = {
            task.name: digest([grader, task.public.to_json(), task.hidden.to_json()])
            for task in assignment.tasks
        }

    def recall(self, student: str, task: Task, answer: Answer) -> Verdict | None:
        with suppress(OSError, ValueError, LookupError, TypeError):
            stored = json.loads(self._path(student, task, answer).read_bytes())
            verdict = Verdict(**stored["verdict"])
            fits = all(now >= then for now, then in zip(self.room, stored["room"], strict=True))
            if fits and (verdict.alone or stored["surroundings"] == _surroundings(answer)):
                return verdict
        return None

    def keep(self, student: str, task: Task, answer: Answer, verdict: Verdict) -> None:
        """Keep it, unless it met a limit, which another run may not meet."""
        if not verdict.limited:
            surroundings = "" if verdict.alone else _surroundings(answer)
            stored = {"verdict": asdict(verdict), "room": self.room, "surroundings": surroundings}
            save(self._path(student, task, answer), stored)

    def forget_unused(self) -> None:
        for path in set(self.folder.glob("*")) - self.used:
            path.unlink()

    def _path(self, student: str, task: Task, answer: Answer) -> Path:
        code = [[version.modules, _texts(version.readings)] for version in answer.versions]
        path = self.folder / f"{digest([student, self.keys[task.name], code])}.json"
        self.used.add(path)
        return path


def _texts(programs: list[Program]) -> list[Any]:
    return [[(s.cell, s.line, s.text) for s in program] for program in programs]


def _surroundings(answer: Answer) -> str:
    """All else in the submission on which a verdict may rest."""
    wholes = [_texts(version.wholes) for version in answer.versions]
    return digest([wholes, answer.modules, repr(answer.files), repr(answer.own_check)])


@cache
def _grader() -> str:
    """This Python, its packages, and all of lclib's code."""
    folders = [Path(package.__file__ or "").parent for package in (lclib, lcteach)]
    code = [path.read_text(encoding="utf-8") for f in folders for path in sorted(f.rglob("*.py"))]
    return digest([sys.version, *sorted(f"{d.name} {d.version}" for d in distributions()), *code])
