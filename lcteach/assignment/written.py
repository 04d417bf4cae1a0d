"""The place for a written answer in the handout, and what a student has put there.

Colab and students lose metadata, and cells get added, copied, merged and retyped. So an answer is
all that stands between its exercise's heading and the next exercise, less the handout's own words.
Where it is unclear whose some words are, both get them. Words that stand in no answer's place go
before the marker of each, and so do the student's other answers if one is blank.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lclib.exercises.drills.answer_cells import CALL, ID
from lcteach.assignment import Assignment, Question

LABEL = "**Your answer to {name}**"
PROMPT = "*Double-click here, and write your answer in place of this line.*"
_FACTS = re.compile(r"\s*\*[\w-]+ · (code|written|drill) · ")  # as under the handout's own heading
_OF_A_DRILL = re.compile(rf"^({CALL}\(|{ID} *=)", re.MULTILINE)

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
    elsewhere: list[Piece] = field(default_factory=list)  # added out of its place; it may belong
    under: set[str] = field(default_factory=set)  # the exercises that those stand under, or ""

    @property
    def blank(self) -> bool:
        return not self.pieces


class _Stretch(NamedTuple):
    """Text from one heading or label to the next, or to the end of its cell."""

    text: str
    name: str | None  # of the exercise that it says it belongs to
    headed: bool = False  # whether it says so by the exercise's heading
    also: bool = False  # whether that is in the midst of an answer, which may well go on


def place(name: str, text: str = PROMPT) -> str:
    """The text of the cell in which a student is to answer."""
    return f"{LABEL.format(name=name)}\n\n{text}"


def writings(cells: Sequence[Cell], assignment: Assignment) -> dict[str, Writing]:
    """The answer to each written exercise that counts, from a submitted notebook's cells."""
    if not assignment.questions:
        return {}
    answers = {e.name: Writing() for e in assignment.exercises if isinstance(e, Question)}
    signs, given, unplaced = _signs(assignment), _given(assignment), []
    current, claimed = None, set()
    for cell in cells:
        kind, attachments = cell.get("cell_type", "markdown"), cell.get("attachments") or {}
        for text, name, headed, also in _stretches(cell, signs, assignment):
            if name and not also and (headed or name not in claimed):  # or else the cell is a copy
                current = name
            if name and not headed:
                claimed.add(name)
            owners = [answers[owner] for owner in answers.keys() & {current, name}]
            for writing in owners:
                writing.found = True
            if (own := given.sub("", text).strip()) or attachments:
                piece = Piece(kind, own, attachments, cell.get("outputs") or [])
                for writing in owners:
                    writing.pieces.append(piece)
                if not owners and _may_answer(piece, assignment):
                    unplaced.append(piece)
    for writing in answers.values():
        places = {name: other.pieces for name, other in answers.items() if writing.blank}
        for name, pieces in (places | {"": unplaced}).items():
            writing.elsewhere += [piece for piece in pieces if piece not in writing.elsewhere]
            writing.under |= {name} if pieces else set()
    return {question.name: answers[question.name] for question in assignment.questions}


def _may_answer(piece: Piece, assignment: Assignment) -> bool:
    """Whether it is text, or code that shows a picture, speaks of a question or is no program."""
    if piece.kind == "code" and _OF_A_DRILL.search(piece.text):
        return False
    shows = re.search(r"'(image/\w+|text/markdown|text/latex)'", repr(piece.outputs))
    if piece.kind != "code" or shows or re.match(r"%%(markdown|latex|html)", piece.text):
        return True
    for number, exercise in enumerate(assignment.exercises, 1):
        signs = rf"\b(exercise|question|problem) *{number}\b|{re.escape(exercise.title)}"
        if isinstance(exercise, Question) and re.search(signs, piece.text, re.IGNORECASE):
            return True
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(piece.text).body
    except (SyntaxError, ValueError, RuntimeError, MemoryError):
        return not re.search(r"(?m)^\s*(def |import |[%!]|[\w.]+\?+$)", piece.text)
    return all(isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant) for s in body)


def _signs(assignment: Assignment) -> re.Pattern[str]:
    """Matches two groups for each exercise: its heading, and its answer's label."""
    groups = [
        rf"(#{{1,6}} *{number}\. *{re.escape(exercise.title)}[ \r]*$)"
        rf"|([*_# ]{{0,9}}Your answer to {re.escape(exercise.name)}(?![\w-]))"
        for number, exercise in enumerate(assignment.exercises, 1)
    ]
    return re.compile(f"^(?:{'|'.join(groups)})", re.MULTILINE | re.IGNORECASE)


def _given(assignment: Assignment) -> re.Pattern[str]:
    """Matches the handout's own words, however an editor has spaced them."""
    texts = [PROMPT, *assignment.handed_out]
    for question in (e for e in assignment.exercises if isinstance(e, Question)):
        texts += [*question.handed_out, LABEL.format(name=question.name)]
    texts.sort(key=len, reverse=True)  # one edition's text may begin another's
    return re.compile("|".join(r"\s+".join(map(re.escape, text.split())) for text in texts))


def _stretches(cell: Cell, signs: re.Pattern[str], assignment: Assignment) -> Iterator[_Stretch]:
    text = "".join(cell.get("source") or "")
    found = list(signs.finditer(text))
    name = ((cell.get("metadata") or {}).get("lclib") or {}).get("exercise")
    name = name if any(exercise.name == name for exercise in assignment.exercises) else None
    if not found:
        if name or cell.get("cell_type") != "code" or not _answers_a_task(text, assignment):
            yield _Stretch(text, name)
        return
    ends = [*(sign.start() for sign in found[1:]), len(text)]
    for sign, end in zip(found, ends):
        index, labelled = divmod((sign.lastindex or 0) - 1, 2)
        start = sign.start()
        if sign is found[0] and labelled:  # what stands above a label, in its cell, belongs to it
            start = 0
        elif sign is found[0] and text[:start].strip():
            yield _Stretch(text[:start], name)
        also = not labelled and bool(text[:start].strip()) and not _FACTS.match(text, sign.end())
        yield _Stretch(text[start:end], assignment.exercises[index].name, not labelled, also)


def _answers_a_task(code: str, assignment: Assignment) -> bool:
    if _OF_A_DRILL.search(code):
        return True
    return any(f"def {task.public.function}(" in code for task in assignment.tasks)
