"""What a results folder remembers of earlier runs.

It cannot be worked out afresh, so it is kept twice, with a checksum to tell a damaged copy.
"""

import csv
import hashlib
import json
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from lcteach import CourseError
from lcteach.assignment import Assignment

FORMAT = 2
FOLDER, BACKUP = COPIES = ".progress", ".backup"


@dataclass
class LastRun:
    """`run.json`."""

    assignment: str
    token: str  # names the marking page's draft
    marks: list[str] = field(default_factory=list)  # paths, from the results' folder if they can be
    rows: list[dict[str, Any]] = field(default_factory=list)  # that those files had
    handed_in: list[str] = field(default_factory=list)
    numbered: list[str] = field(default_factory=list)  # students, as dealt to the markers
    edition: int = 0  # when the marking page's rows or answers last changed, in milliseconds
    edition_of: str = ""  # a digest of them
    scores: dict[str, str] = field(default_factory=dict)  # or else the status
    scores_out_of: str = ""
    entries: dict[str, str] = field(default_factory=dict)  # the same, in the gradebook
    entries_out_of: str = ""
    # By student and exercise: a digest of the answer and its maximum, its row's points and version.
    seen: dict[str, dict[str, list[Any]]] = field(default_factory=dict)


class Memory:
    def __init__(self, out: Path, assignment: Assignment) -> None:
        self.out = out
        last = next(filter(None, map(self._read, COPIES)), None)
        self.lost = not last and (out / "grades.csv").exists()
        # The same token comes back with the same folder, and so does the work on the page.
        token = digest([assignment.identity, str(out.resolve())])[:16]
        self.last = last or LastRun(assignment.name, token)
        if self.last.assignment != assignment.name:
            raise CourseError(
                f"{out} has the results of {self.last.assignment}. Use another --out."
            )

    def marks(self) -> list[Path]:
        """The files of marks that the last run was given."""
        advice = "with --marks. To go on with none, give a file with only the headings."
        if self.lost:
            raise CourseError(
                f"{self.out / FOLDER / 'run.json'} is damaged, so it is not known which files of "
                f"marks the last run had. Name them {advice}"
            )
        paths = [Path(os.path.normpath(self.out / path)) for path in self.last.marks]
        if gone := next((path for path in paths if not path.is_file()), None):
            raise CourseError(
                f"The last run had your marks from {gone}, which is gone. Name each file {advice}"
            )
        return paths

    def address(self, path: Path | str) -> str:
        """A file's path as it is remembered, so that the course's folder may move."""
        try:
            return Path(os.path.relpath(path, self.out)).as_posix()
        except ValueError:  # on another drive
            return str(Path(path).resolve())

    def numbers(self, students: Sequence[str]) -> dict[str, int]:
        """Count the students off. Whoever has a number keeps it, so shares stay as they are."""
        self.last.numbered = list(dict.fromkeys([*self.last.numbered, *students]))
        return {student: number for number, student in enumerate(self.last.numbered)}

    def edition(self, content: Any) -> int:
        """A number that grows whenever this changes, by which a browser tells the later page."""
        if (now := digest(content)) != self.last.edition_of:
            self.last.edition = max(self.last.edition + 1, time.time_ns() // 10**6)
            self.last.edition_of = now
        return self.last.edition

    def keep(self) -> None:
        stored = asdict(self.last)
        for folder in COPIES:
            save(self.out / folder / "run.json", {"format": FORMAT, "sum": digest(stored)} | stored)

    def _read(self, folder: str) -> LastRun | None:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            stored = json.loads((self.out / folder / "run.json").read_bytes())
            if (format := stored.pop("format")) > FORMAT:
                raise CourseError(f"{self.out} was written by a newer lclib. Upgrade lclib.")
            if format == 1:
                return _from_format_1(stored, self.out)
            if stored.pop("sum") == digest(stored):
                return LastRun(**stored)
        return None


def _from_format_1(stored: dict[str, Any], out: Path) -> LastRun:
    """It had one file of marks, rows without versions, and its maximum only in grades.csv."""
    stored["marks"] = [stored["marks"]] if stored["marks"] else []
    last = LastRun(**stored)
    for exercises in last.seen.values():
        for seen in exercises.values():
            seen.append("")
    with suppress(OSError, ValueError, LookupError, StopIteration):
        table = (out / "grades.csv").read_text(encoding="utf-8").splitlines()
        last.scores_out_of = next(csv.DictReader(table))["max_score"]
    return last


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def save(path: Path, value: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_text(json.dumps(value), encoding="utf-8")
    draft.replace(path)
