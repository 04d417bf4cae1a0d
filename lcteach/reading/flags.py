"""Signs that an answer has lclib do the exercise's job."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from lclib.exercises import catalogue
from lcteach.assignment import Task
from lcteach.assignment.library import library_names
from lcteach.reading.answers import Version
from lcteach.reading.notebook import UNPARSABLE
from lcteach.reading.own_modules import statements_of


def flags(version: Version, task: Task) -> list[str]:
    """What the instructor should look at in this answer."""
    found = []
    with suppress(*UNPARSABLE), warnings.catch_warnings(action="ignore"):  # the class goes on
        if used := shortcuts_taken(version, task):
            found.append(f"Flagged: {task.name} calls {', '.join(used[:5])}.")
    return found


def shortcuts_taken(version: Version, task: Task) -> list[str]:
    """The parts of lclib that an answer uses and that do its exercise's own job."""
    statements = list(dict.fromkeys(s for program in version.readings for s in program))
    statements += [s for text in version.modules.values() for s in statements_of(text)]
    if not any("lclib" in s.text for s in statements):
        return []
    texts = [s.text for s in statements if statements_of(s.text)]
    shortcuts = _in_the_book(task.name) if task.shortcuts is None else task.shortcuts

    def does_the_job(name: str) -> bool:
        parts = set(name.split(".")[1:])
        if not parts or parts & {"definitions", "catalogue"}:
            return True
        if shortcuts is None:
            return parts.isdisjoint(given.rpartition(".")[2] for given in task.library)
        return any(shortcut.rpartition(".")[2] in parts for shortcut in shortcuts)

    return sorted(filter(does_the_job, library_names(texts, [task.public.function])))


@cache
def _in_the_book(name: str) -> Sequence[str] | None:
    """An assignment of format 1 names no shortcuts, but the book knows those of its exercises."""
    with suppress(ValueError):
        return catalogue.find(name).shortcuts
    return None
