"""What a notebook or a script holds for the drills: an id, and the texts of the boxes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from lclib.exercises.drills.answer_cells import CALL, call_code, calls_in, id_code, ids_in
from lclib.exercises.drills.marking import Typed
from lcteach.assignment import Assignment, Problem
from lcteach.reading.notebook import Notebook

MOST_SHOWN = 5000  # characters

_ON_SCREEN = re.compile(r"\A[\w-]+, for the id (.{1,100}):\n")
_IDENTITY = re.compile(r"own_drills\(\s*[\"']([\w-]+)")
_HEADING = re.compile(r"(?:# )?## *\d+\. *(.*)")  # a script has it as a comment
_NOT_THEIRS = re.compile(r"In\[|%%|\*[\w-]+ · drill · |\*Part marks:\*|STUDENT_ID")


@dataclass
class Filling:
    """A student's answers to one drill."""

    copies: list[Typed] = field(default_factory=list)  # those that are not blank, in order
    cell: int = 0  # of the last of those, or else of a blank one; 0 if there is none
    astray: bool = False  # whether it has numbers that are in no box
    text: str = ""  # its calls, and the student's lines with numbers, for a person to read
    ids: list[str] = field(default_factory=list)  # all that the file tells of, the likeliest first
    student: str = ""  # the id that it gives
    foreign: bool = False  # whether it is the handout of another assignment


def fillings(notebook: Notebook, assignment: Assignment) -> dict[str, Filling]:
    """What the file has for each drill that counts."""
    if not assignment.problems:
        return {}
    texts = [cell["source"] for cell in notebook.cells] or [notebook.script]
    given = [student for text in texts for student in ids_in(text)]
    ids = [*reversed(given), *_earlier_ids(notebook)]
    identities = {identity for text in texts for identity in _IDENTITY.findall(text)}
    foreign = bool(identities) and assignment.identity not in identities
    found = {}
    for problem in assignment.problems:
        filling = found[problem.name] = _filling(texts, problem, assignment)
        filling.ids, filling.student, filling.foreign = ids, ["", *given][-1], foreign
    return found


def _filling(texts: list[str], problem: Problem, assignment: Assignment) -> Filling:
    filling, shown = Filling(), []
    for number, text in enumerate(texts, 1):
        for call in calls_in(text, problem.recipe):
            if is_begun := any(map(any, call.typed.values())):
                filling.copies.append(call.typed)
            if is_begun or call.astray:
                shown.append(text[call.start : call.end])
            if is_begun or not filling.copies:
                filling.cell = number
            filling.astray |= call.astray
    if not shown:
        shown = ["\n".join(_numbers_beside(texts, problem, assignment))]
        filling.astray = any(shown)
    filling.text = "\n\n".join(shown)[:MOST_SHOWN]
    return filling


def _numbers_beside(texts: list[str], problem: Problem, assignment: Assignment) -> Iterator[str]:
    """The student's own lines that have a digit, under the drill's heading or in its cell."""
    handouts = "\n".join([call_code(problem.recipe), id_code(), *assignment.handed_out])
    known = {line.strip("# ") for line in handouts.split("\n")}
    is_under = is_hint = False
    for text in texts:
        is_its_cell = len(texts) > 1 and CALL in text and problem.name in text
        for line in text.split("\n"):
            if heading := _HEADING.match(line):
                is_under = heading[1].strip() == problem.title
            is_hint = (is_hint or "<details" in line) and "</details" not in line
            own = line.strip("# ")
            is_given = heading or is_hint or own in known or _NOT_THEIRS.match(own)
            if (is_under or is_its_cell) and not is_given and re.search(r"\d", own):
                yield line


def _earlier_ids(notebook: Notebook) -> list[str]:
    """Those whose numbers a cell has shown, and those that the web page had before."""
    found: list[str] = []
    for cell in notebook.cells:
        with suppress(AttributeError, TypeError):  # it is whatever the file says
            found += map(str, cell.get("metadata", {}).get("lclib", {}).get("ids", []))
            for output in cell.get("outputs", []):
                found += _ON_SCREEN.findall("".join(output.get("data", {}).get("text/plain", "")))
    return found
