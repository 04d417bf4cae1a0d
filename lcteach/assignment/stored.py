"""An assignment on disk, in today's format and in earlier ones."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from lclib.exercises import catalogue, credit, source
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.target import key_from_json
from lcteach import CourseError
from lcteach.assignment import EARLIER, INHERITED, Assignment, Item, Problem, Question, Task

FORMAT = 4  # which adds goals, labs and drills to format 3, and changes nothing else
FILE = "assignment.json"
KEYS = ("public", "hidden")


def dumps(assignment: Assignment) -> str:
    """The text of an assignment's file."""
    exercises = list(map(_as_data, assignment.exercises))
    fields = {name: value for name, value in vars(assignment).items() if name != "handed_out"}
    return json.dumps({"format": FORMAT} | fields | {"exercises": exercises})


def _as_data(item: Item) -> dict[str, Any]:
    if isinstance(item, Question):
        return {"kind": "written"} | vars(item)
    if isinstance(item, Problem):
        return {"kind": "drill"} | vars(item) | {"recipe": item.recipe.to_json()}
    keys = {key: getattr(item, key).to_json() for key in KEYS}
    return {"kind": "coding"} | vars(item) | keys | {"credit": vars(item.credit)}


def save(assignment: Assignment, folder: Path) -> None:
    """Write the assignment's file, whole or not at all."""
    draft = folder / f"{FILE}.part"
    draft.write_text(dumps(assignment), encoding="utf-8")
    draft.replace(folder / FILE)


def load(folder: Path) -> Assignment:
    """The assignment that `lclib assign` wrote into this folder."""
    path = folder / FILE
    if not path.is_file():
        raise CourseError(f"{folder} has no {FILE}. Give the folder that `lclib assign` wrote.")
    try:
        stored = json.loads(content := path.read_bytes())
        if stored["format"] > FORMAT:
            raise CourseError(
                f"{path} has format {stored['format']}, and this lclib reads up to {FORMAT}. "
                "Upgrade lclib."
            )
        if stored["format"] < 3:
            stored["identity"] = INHERITED + hashlib.sha256(content).hexdigest()[:16]
        if stored["format"] == 1:
            stored |= _from_format_1(stored)
        exercises = [_exercise(**fields) for fields in stored["exercises"]]
        facts = stored["part_marks"], stored["identity"], list(_handed_out(folder))
        return Assignment(stored["name"], exercises, *facts)
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{path} is damaged ({error}). Restore it from a copy.") from None


def _handed_out(folder: Path) -> Iterator[str]:
    """The text cells and the comments of each edition's notebook."""
    paths = [*folder.glob("student/*"), *folder.glob(f"{EARLIER}/*/student/*")]
    for path in sorted(path for path in paths if path.suffix != ".html"):  # a page is 15 MB
        with suppress(OSError, ValueError, LookupError, TypeError):  # it may be no notebook
            for cell in json.loads(path.read_bytes())["cells"]:
                text = "".join(cell["source"])
                texts = re.findall("(?m)^# (.*)", text) if cell["cell_type"] == "code" else [text]
                yield from filter(str.strip, texts)


def _exercise(kind: str, **fields: Any) -> Item:
    if kind == "written":
        return Question(**fields)
    if kind == "drill":
        return Problem(recipe=Recipe.from_json(fields.pop("recipe")), **fields)
    fields.update({key: key_from_json(fields[key]) for key in KEYS})
    rule, keys = fields.get("credit"), [fields[key] for key in KEYS]  # none before format 3
    fields["credit"] = credit.Credit(**rule) if rule else credit.equal(keys)
    return Task(**fields)


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Format 1 has only coding exercises, and its students were told all or nothing."""
    exercises = [{"kind": "coding"} | task | _for_flags(task) for task in stored["tasks"]]
    return {"exercises": exercises, "part_marks": False}


def _for_flags(task: dict[str, Any]) -> dict[str, Any]:
    """What format 1 did not record, if the book still has the exercise. No mark depends on it."""
    try:
        exercise = catalogue.find(task["name"])
    except ValueError:
        return {}
    shortcuts = None if exercise.shortcuts is None else list(exercise.shortcuts)
    facts = {"shortcuts": shortcuts, "printed": source.program(exercise.solution)}
    return facts if exercise.title == task["title"] else {}
