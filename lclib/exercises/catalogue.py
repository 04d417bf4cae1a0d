"""Finding exercises: each Python file in a folder lists one chapter's in `EXERCISES`."""

import difflib
import re
import runpy
from functools import cache
from pathlib import Path

from lclib.exercises.forms import Code, Exercise

BUILT_IN = Path(__file__).parent / "definitions"


def chapters(folder: Path = BUILT_IN) -> dict[str, Path]:
    """Each chapter's file, by name: `ch06_softmax.py` is `06-softmax`, `week_3.py` is `week-3`."""
    return {
        re.sub(r"^ch(?=\d)", "", path.stem).replace("_", "-"): path
        for path in sorted(folder.glob("[!_.]*.py"))
    }


@cache
def load(path: Path) -> list[Exercise]:
    """The exercises of one file, in its order."""
    exercises = runpy.run_path(str(path)).get("EXERCISES")
    if not isinstance(exercises, list) or not all(isinstance(e, Exercise) for e in exercises):
        raise ValueError(f"{path} must set EXERCISES to a list of exercises, such as Coding.")
    return exercises


def coding(path: Path) -> list[Code]:
    """The coding exercises of one file."""
    return [exercise for exercise in load(path) if isinstance(exercise, Code)]


def find(name: str) -> Code:
    """The book's coding exercise of this name. Only a file that defines the function is run."""
    name = name.replace("_", "-")
    paths = chapters().values()
    for path in paths:
        if f"def {name.replace('-', '_')}(" in path.read_text(encoding="utf-8"):
            for exercise in coding(path):
                if exercise.name == name:
                    return exercise
    raise unknown(name, [exercise.name for path in paths for exercise in coding(path)])


def unknown(name: str, known: list[str]) -> ValueError:
    """The error for a name that is not among `known`."""
    close = difflib.get_close_matches(name, known, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else f"There are: {', '.join(known)}."
    return ValueError(f"There is no exercise {name!r}. {advice}")
