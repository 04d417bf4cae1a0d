"""The place for a written answer in the handout, and what a student has put there.

Colab and students lose metadata, and cells get added, split and retyped. So an answer is all
that stands between its exercise's heading and the next exercise, less the handout's own words.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from lcteach.assignment import Assignment, Question, Task

LABEL = "**Your answer to {name}**"
PROMPT = "*Double-click here, and write your answer in place of this line.*"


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


def place(name: str) -> str:
    """The text of the cell in which a student is to answer."""
    return f"{LABEL.format(name=name)}\n\n{PROMPT}"


def writings(cells: Sequence[Mapping[str, Any]], assignment: Assignment) -> dict[str, Writing]:
    """The answer to each written exercise that counts, from a submitted notebook's cells."""
    answers = {question.name: Writing() for question in assignment.questions}
    current: Task | Question | None = None
    for cell in cells:
        text = "".join(cell.get("source") or "")
        current = _begun(cell, text, assignment) or current
        if not isinstance(current, Question) or current.dropped:
            continue
        answers[current.name].found = True
        piece = Piece(
            cell.get("cell_type", "markdown"),
            _own_words(text, current),
            cell.get("attachments") or {},
            cell.get("outputs") or [],
        )
        if piece.text or piece.attachments:
            answers[current.name].pieces.append(piece)
    return answers


def _begun(cell: Mapping[str, Any], text: str, assignment: Assignment) -> Task | Question | None:
    """The exercise to which this cell says that it belongs, if it says."""
    for number, exercise in enumerate(assignment.exercises, 1):
        signs = [rf"#+ *{number}\. *{re.escape(exercise.title)}\s*$"]
        if isinstance(exercise, Question):
            signs.append(rf"\W*Your answer to {re.escape(exercise.name)}(?![\w-])")
        elif cell.get("cell_type") == "code":
            signs.append(rf"def {exercise.public.function}\(")
        if re.search(f"^(?:{'|'.join(signs)})", text, re.MULTILINE | re.IGNORECASE):
            return exercise
    named = ((cell.get("metadata") or {}).get("lclib") or {}).get("exercise")
    return next((exercise for exercise in assignment.exercises if exercise.name == named), None)


def _own_words(text: str, question: Question) -> str:
    text = text.replace("\r\n", "\n")
    for given in [*question.handed_out, LABEL.format(name=question.name), PROMPT]:
        text = text.replace(given, "")
    return text.strip()
