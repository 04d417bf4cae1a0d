"""Signs that an answer is borrowed: it has lclib do the job, or is the book's own solution."""

import ast
import io
import tokenize
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from lclib._support.statements import Statement
from lclib.exercises import catalogue
from lcteach.assignment import Task
from lcteach.assignment.library import library_names
from lcteach.reading.answers import Version
from lcteach.reading.notebook import UNPARSABLE
from lcteach.reading.own_modules import statements_of

TELLING_COMMENTS = 20  # characters
TELLING_CODE = 25  # tokens


def flags(version: Version, task: Task) -> list[str]:
    """What the instructor should look at in this answer."""
    found = []
    with suppress(*UNPARSABLE), warnings.catch_warnings(action="ignore"):  # the class goes on
        if is_printed_solution(version, task):
            found.append(f"Flagged: {task.name} is the book's printed solution.")
        if used := shortcuts_taken(version, task):
            found.append(f"Flagged: {task.name} calls {', '.join(used[:5])}.")
    return found


def shortcuts_taken(version: Version, task: Task) -> list[str]:
    """The parts of lclib that an answer uses and that do its exercise's own job."""
    statements = list(dict.fromkeys(s for program in version.readings for s in program))
    statements += [s for text in version.modules.values() for s in statements_of(text)]
    texts = [s.text for s in statements]
    if not any("lclib" in text for text in texts):
        return []
    shortcuts = _in_the_book(task.name) if task.shortcuts is None else task.shortcuts

    def does_the_job(name: str) -> bool:
        parts = set(name.split(".")[1:])
        if not parts or parts & {"definitions", "catalogue"}:
            return True
        if shortcuts is None:
            return parts.isdisjoint(given.rpartition(".")[2] for given in task.library)
        return any(shortcut.rpartition(".")[2] in parts for shortcut in shortcuts)

    return sorted(filter(does_the_job, library_names(texts, [task.public.function])))


def is_printed_solution(version: Version, task: Task) -> bool:
    """Whether it has all the comments of the book's solution, or is that word for word.

    A short solution without comments is what many students will write by themselves.
    """
    name = task.public.function
    code, comments = _printed(task.printed, name)
    theirs = [s for text in version.modules.values() for s in statements_of(text)]
    theirs = [s for s in [*version.readings[0], *theirs] if name in s.defines]
    if not code or not theirs:
        return False
    text = " ".join(theirs[-1].text.split())
    if not all(comment in text for comment in comments):
        return False
    if len("".join(comments)) >= TELLING_COMMENTS:
        return True
    return (len(code) >= TELLING_CODE or bool(comments)) and _words(theirs[-1])[0] == code


@cache
def _printed(program: str, name: str) -> tuple[list[str], set[str]]:
    return next((_words(s) for s in statements_of(program) if name in s.defines), ([], set()))


@cache
def _in_the_book(name: str) -> Sequence[str] | None:
    """An assignment of format 1 names no shortcuts, but the book knows those of its exercises."""
    with suppress(ValueError):
        return catalogue.find(name).shortcuts
    return None


def _words(function: Statement) -> tuple[list[str], set[str]]:
    """The tokens of a function's body below its docstring, and the comments among them."""
    first = function.node.body[0] if isinstance(function.node, ast.FunctionDef) else function.node
    above = (first.end_lineno or 0) if isinstance(first, ast.Expr) else function.node.lineno
    tokens = tokenize.generate_tokens(io.StringIO(function.text).readline)
    below = [
        t for t in tokens if t.start[0] > above - function.node.lineno + 1 and t.string.strip()
    ]
    comments = {" ".join(t.string.split()) for t in below if t.type == tokenize.COMMENT}
    return [t.string for t in below if t.type != tokenize.COMMENT], comments
