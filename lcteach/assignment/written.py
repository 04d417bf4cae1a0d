"""The place for a written answer in the handout, and what a student has put there.

Colab and students lose metadata, and cells get added, copied, merged and retyped. So an answer is
all that stands between its exercise's heading and the next exercise, less the handout's own words.
A blank answer is never looked at, so where it is unclear whose some words are, both get them.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lcteach.assignment import Assignment, Question, Task

LABEL = "**Your answer to {name}**"
PROMPT = "*Double-click here, and write your answer in place of this line.*"

Cell = Mapping[str, Any]


@dataclass
class Piece:
    """What a student put into one cell."""

    kind: str  # "markdown", "code" or "raw"
    text: str
    attachments: dict[str, Any]  # as nbformat has them; Colab puts a picture in the text instead
    outputs: list[Any]  # as nbformat has them


@dataclass
class Writing:
    """A student's answer to one written exercise."""

    pieces: list[Piece] = field(default_factory=list)
    found: bool = False  # whether the notebook has the exercise at all

    @property
    def blank(self) -> bool:
        return not self.pieces


class _Stretch(NamedTuple):
    """Text from one heading or label to the next, or to the end of its cell."""

    text: str
    exercise: Task | Question | None  # the one that it says it belongs to
    headed: bool = False  # whether it says so by the exercise's heading


def place(name: str, text: str = PROMPT) -> str:
    """The text of the cell in which a student is to answer."""
    return f"{LABEL.format(name=name)}\n\n{text}"


def writings(cells: Sequence[Cell], assignment: Assignment) -> dict[str, Writing]:
    """The answer to each written exercise that counts, from a submitted notebook's cells."""
    answers = {question.name: Writing() for question in assignment.questions}
    current: Task | Question | None = None
    claimed = set()
    for cell in cells if answers else []:
        for text, named, headed in _stretches(cell, assignment):
            if named and (headed or named.name not in claimed):  # or else the cell is a copy
                current = named
            if named and not headed:
                claimed.add(named.name)
            for question in assignment.questions:
                if question is current or question is named:
                    answers[question.name].found = True
                    answers[question.name].pieces += _pieces(cell, text, assignment)
    return answers


def _stretches(cell: Cell, assignment: Assignment) -> Iterator[_Stretch]:
    text = "".join(cell.get("source") or "")
    tasks = [task for task in assignment.exercises if isinstance(task, Task)]
    signs = []
    for number, exercise in enumerate(assignment.exercises, 1):
        heading = rf"#{{1,6}} *{number}\. *{re.escape(exercise.title)}[ \r]*$"
        label = rf"[*_# ]{{0,9}}Your answer to {re.escape(exercise.name)}(?![\w-])"
        for found in re.finditer(f"^(?:({heading})|{label})", text, re.MULTILINE | re.IGNORECASE):
            signs.append((found.start(), exercise, bool(found[1])))
    signs.sort(key=lambda sign: sign[0])

    if not signs:
        name = ((cell.get("metadata") or {}).get("lclib") or {}).get("exercise")
        named = next((e for e in assignment.exercises if e.name == name), None)
        is_code = cell.get("cell_type") == "code"
        if named or not (is_code and any(f"def {t.public.function}(" in text for t in tasks)):
            yield _Stretch(text, named)
        return
    starts = [start for start, _, _ in signs]
    if not signs[0][2]:  # what stands above a label, in its cell, is part of that answer
        starts[0] = 0
    elif text[: starts[0]].strip():
        yield _Stretch(text[: starts[0]], None)
    for start, end, (_, exercise, headed) in zip(starts, [*starts[1:], len(text)], signs):
        yield _Stretch(text[start:end], exercise, headed)


def _pieces(cell: Cell, text: str, assignment: Assignment) -> list[Piece]:
    """The student's own part of a stretch, if there is any."""
    for question in assignment.questions:
        for given in [*question.handed_out, LABEL.format(name=question.name), PROMPT]:
            text = re.sub(r"\s+".join(map(re.escape, given.split())), "", text)
    attachments, outputs = cell.get("attachments") or {}, cell.get("outputs") or []
    piece = Piece(cell.get("cell_type", "markdown"), text.strip(), attachments, outputs)
    return [piece] if piece.text or piece.attachments else []
