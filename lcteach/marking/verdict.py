"""What running an answer has shown. It holds no points, so it outlasts a change of them."""

import hashlib
from dataclasses import dataclass, field

from lclib.exercises.generic import KINDS
from lcteach.assignment import Task

# How each kind of failure is put when nothing about its case may be shown.
DESCRIPTIONS = KINDS | {
    "absent": "No function of this name was found.",
    "syntax": "It has a syntax error.",
    "timed-out": "It did not finish in time. Look for a loop that never ends.",
    "crashed": "It ended Python itself, or returned far too much.",
    "held": "The grader could not be sure of it, so it waits for your instructor.",
}


@dataclass
class Verdict:
    """On one student's answer to one coding exercise."""

    kind: str  # "passed", "known", or a key of DESCRIPTIONS
    summary: str = ""  # Markdown
    detail: str = ""  # plain text, about the self-check's cases only
    hidden: bool = False  # whether only hidden cases fail
    parts: dict[str, bool] = field(default_factory=dict)  # whether each is right in every case
    changed: bool = False  # whether it changes an argument
    evidence: str = ""  # a hidden case that fails: for the instructor alone
    version: int = 0  # which definition counted, from the last
    reading: int = 0  # and in which of its programs
    notes: list[str] = field(default_factory=list)  # for the instructor
    limited: bool = False  # whether more time or memory, or another Python, might change it
    alone: bool = True  # whether it rests on just the statements that the answer needs
    stood_in: list[str] = field(default_factory=list)  # earlier steps that right ones replaced

    def __post_init__(self) -> None:
        self.summary = self.summary or DESCRIPTIONS[self.kind]

    @property
    def passed(self) -> bool:
        return self.kind == "passed"

    @property
    def mistake(self) -> str:
        """The same words for every student who made this mistake."""
        return self.summary if self.kind == "known" else DESCRIPTIONS[self.kind]

    @property
    def mistake_id(self) -> str:
        """What the instructor calls it, to give it a price."""
        return known_id(self.summary) if self.kind == "known" else f"mistake-{self.kind}"


def mistake_ids(task: Task) -> set[str]:
    """All that an answer to it could get."""
    known = {known_id(message) for message, _ in task.public.mistakes}
    return known | {f"mistake-{kind}" for kind in DESCRIPTIONS}


def known_id(message: str) -> str:
    return f"mistake-{hashlib.sha256(message.encode()).hexdigest()[:5]}"
