"""Exercises as notebook cells, for the chapters and for assignments."""

from collections.abc import Sequence
from inspect import cleandoc

from nbformat import NotebookNode, v4

from lclib.exercises import source
from lclib.exercises.forms import Coding, Paper

Cell = NotebookNode


def markdown_cell(cell_id: str, text: str, *tags: str) -> Cell:
    return v4.new_markdown_cell(text, id=cell_id, metadata={"tags": list(tags)} if tags else {})


def code_cell(cell_id: str, text: str, *tags: str, folded: bool = False) -> Cell:
    cell = v4.new_code_cell(text, id=cell_id, metadata={"tags": list(tags)} if tags else {})
    if folded:
        cell.metadata.jupyter = {"source_hidden": True}
    return cell


def statement(exercise: Coding | Paper, heading: str) -> str:
    """The heading, the level and the task."""
    facts = f"{'code' if isinstance(exercise, Coding) else 'on paper'} · {points(exercise.points)}"
    return (
        f"{heading}\n\n*{exercise.level.capitalize()} · {facts}*\n\n{cleandoc(exercise.statement)}"
    )


def points(number: float) -> str:
    return f"{number:g} point{'s' * (number != 1)}"


def answer_code(exercise: Coding) -> str:
    """The stub, and the call that checks it."""
    lines = source.stub(exercise.solution, exercise.given).splitlines()
    return "\n".join([*lines, "", "", f"check({exercise.solution.__name__})"])


def hints(texts: Sequence[str]) -> str:
    """Each hint in a fold of its own."""
    return "\n\n".join(
        fold("lc-hint", f"Hint {number}" if len(texts) > 1 else "Hint", cleandoc(text))
        for number, text in enumerate(texts, 1)
    )


def solution(exercise: Coding | Paper) -> str:
    """The worked solution, with its code if it has any."""
    if isinstance(exercise, Paper):
        return cleandoc(exercise.solution)
    return (
        f"{cleandoc(exercise.explanation)}\n\n```python\n{source.program(exercise.solution)}\n```"
    )


def fold(kind: str, summary: str, text: str) -> str:
    return f'<details class="{kind}">\n<summary>{summary}</summary>\n\n{text}\n\n</details>'
