"""Exercises as notebook cells, for the chapters and for assignments."""

import re
from collections.abc import Iterator, Sequence
from inspect import cleandoc

from nbformat import NotebookNode, v4

from lclib.exercises import source
from lclib.exercises.forms import Code, Goal, Paper

Cell = NotebookNode
DEMO = "demo"  # the tag of a cell that puts the student's answers to work


def markdown_cell(cell_id: str, text: str, *tags: str) -> Cell:
    return v4.new_markdown_cell(text, id=cell_id, metadata={"tags": list(tags)} if tags else {})


def code_cell(cell_id: str, text: str, *tags: str, folded: bool = False) -> Cell:
    cell = v4.new_code_cell(text, id=cell_id, metadata={"tags": list(tags)} if tags else {})
    if folded:
        cell.metadata.jupyter = {"source_hidden": True}
    return cell


def statement(exercise: Code | Paper, heading: str) -> str:
    """The heading, the level and the task."""
    facts = f"{'code' if isinstance(exercise, Code) else 'on paper'} · {points(exercise.points)}"
    return f"{heading}\n\n*{exercise.level.capitalize()} · {facts}*\n\n{task(exercise)}"


def task(exercise: Code | Paper) -> str:
    """What is asked. A goal ends with its tiers, and the share of the points that each earns."""
    text = cleandoc(exercise.statement)
    if not isinstance(exercise, Goal):
        return text
    bound = "most" if exercise.tiers[0].limit < exercise.chance else "least"
    rows = [
        f"| at {bound} {tier.limit:{exercise.style}} | {tier.points / exercise.points:.0%} |"
        for tier in exercise.tiers
    ]
    return "\n".join([f"{text}\n\n| {exercise.measure} | of the points |\n| :-- | --: |", *rows])


def points(number: float) -> str:
    return f"{number:g} point{'s' * (number != 1)}"


def answer_code(exercise: Code) -> str:
    """The stub, and the call that checks it."""
    lines = source.stub(exercise.solution, exercise.given, exercise.above).splitlines()
    return "\n".join([*lines, "", "", f"check({exercise.function})"])


def solution_code(exercise: Code) -> str:
    """The solution, with what it needs that no earlier step has given."""
    return source.program(exercise.solution, exercise.above)


def demo(exercise: Code, name: str, *tags: str) -> Iterator[Cell]:
    """The cells after an answer. Until it is written they fail, and Run All goes past them."""
    pieces = re.split(r"^```python\n(.*?)\n```$", cleandoc(exercise.demo), flags=re.M | re.S)
    for i, piece in enumerate(pieces):
        if i % 2:
            yield code_cell(f"{name}-demo-{i // 2 + 1}", piece, *tags, DEMO, "raises-exception")
        elif piece.strip():
            yield markdown_cell(f"{name}-words-{i // 2 + 1}", piece.strip(), *tags)


def hints(texts: Sequence[str]) -> str:
    """Each hint in a fold of its own."""
    return "\n\n".join(
        fold("lc-hint", f"Hint {number}" if len(texts) > 1 else "Hint", cleandoc(text))
        for number, text in enumerate(texts, 1)
    )


def solution(exercise: Code | Paper) -> str:
    """The worked solution, with its code if it has any."""
    if isinstance(exercise, Paper):
        return cleandoc(exercise.solution)
    return f"{cleandoc(exercise.explanation)}\n\n```python\n{solution_code(exercise)}\n```"


def fold(kind: str, summary: str, text: str) -> str:
    return f'<details class="{kind}">\n<summary>{summary}</summary>\n\n{text}\n\n</details>'
