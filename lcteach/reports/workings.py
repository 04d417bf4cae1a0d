"""A marked drill, with the student's own numbers and answers, for every form of feedback."""

from dataclasses import dataclass

import numpy as np

from lclib.exercises.drills.marking import WRONG, Finding
from lclib.exercises.drills.numerals import LONGEST
from lclib.exercises.drills.recipe import Boxes
from lcteach.assignment import problems
from lcteach.marking.stepwise import Worked

SIGNS = {"right": "✓", "follows": "✓", "wrong": "✗", "blank": "✗", "unreadable": "?", "": ""}
WORDS = {"blank": "It is not filled in.", WRONG: ""}
UNREADABLE = "It can't be read as its numbers."


@dataclass
class Line:
    """One step. Its words and its working are Markdown."""

    step: Boxes
    rows: list[list[tuple[str, bool]]]  # the text of each box, and whether it is at fault
    state: str  # as a `Finding` has it, or "" if there are no numbers to mark it by
    words: str
    earned: float
    share: float
    working: str  # unless it is right

    @property
    def sign(self) -> str:
        return SIGNS[self.state]

    @property
    def answer(self) -> str:
        """What was typed, on one line that is safe between backticks."""
        rows = ["  ".join(text or "_" for text, _ in row) for row in self.rows]
        return "  |  ".join(rows).replace("`", "'")


def statement(worked: Worked) -> str:
    return problems.statement(worked.problem, worked.numbers) if worked.numbers else ""


def lines(worked: Worked) -> list[Line]:
    problem, found = worked.problem, []
    if worked.blank and not worked.numbers:
        return []
    workings = problems.workings(problem, worked.numbers) if worked.numbers else []
    for i, (step, share) in enumerate(zip(problem.recipe.steps, problem.shares)):
        finding = worked.findings[i] if worked.findings else Finding("")
        texts = [text[:LONGEST] for text in worked.typed.get(step.variable, [])[:100]]
        texts += [""] * (step.size - len(texts))
        width = step.shape[-1] if step.shape and len(texts) == step.size else len(texts)
        places = np.arange(len(texts)).reshape(-1, width).tolist()
        rows = [[(texts[box], box in finding.faulty) for box in row] for row in places]
        words = WORDS.get(finding.words or finding.state, finding.words)
        words = UNREADABLE if finding.state == "unreadable" else words  # those quote the student
        working = workings[i] if workings and finding.state != "right" else ""
        found.append(Line(step, rows, finding.state, words, share * finding.earns, share, working))
    return found
