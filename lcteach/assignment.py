"""An assignment on disk. It holds all that grading needs, so later changes to lclib leave it be."""

import json
from dataclasses import dataclass
from pathlib import Path

from lclib.exercises.key import Key
from lcteach import CourseError

FORMAT = 1
FILE = "assignment.json"


@dataclass
class Task:
    """One exercise of an assignment."""

    name: str
    title: str
    points: float
    library: list[str]  # the parts of lclib that an answer is expected to use
    public: Key  # the cases of the self-check
    hidden: Key


@dataclass
class Assignment:
    name: str
    tasks: list[Task]

    @property
    def points(self) -> float:
        return sum(task.points for task in self.tasks)

    def to_text(self) -> str:
        tasks = [
            vars(task) | {"public": task.public.to_json(), "hidden": task.hidden.to_json()}
            for task in self.tasks
        ]
        return json.dumps({"format": FORMAT, "name": self.name, "tasks": tasks})


def load(folder: Path) -> Assignment:
    """The assignment that `lclib assign` wrote into this folder."""
    path = folder / FILE
    if not path.is_file():
        raise CourseError(f"{folder} has no {FILE}. Give the folder that `lclib assign` wrote.")
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise CourseError(
                f"{path} has format {stored['format']}, and this lclib reads up to {FORMAT}. "
                "Upgrade lclib."
            )
        tasks = [
            Task(**task | {cases: Key.from_json(task[cases]) for cases in ("public", "hidden")})
            for task in stored["tasks"]
        ]
        return Assignment(stored["name"], tasks)
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{path} is damaged ({error}). Restore it from a copy.") from None
