"""A student's own file, with the feedback beside each answer."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import nbformat
from nbformat import v4
from nbformat.validator import isvalid

from lcteach.assignment import Assignment
from lcteach.assignment.written import LABEL, writings
from lcteach.marking.scoring import Grade, Mark
from lcteach.reading.notebook import FEEDBACK, document, script_text
from lcteach.reports.rendering import macros


def notebook(grade: Grade, assignment: Assignment) -> bytes:
    """The graded notebook. If there is none, then one with only the feedback."""
    own: dict[str, Any] = {"cells": []}
    if not grade.work.fault and grade.work.upload and grade.work.upload.suffix != ".py":
        own = document(grade.work.upload.read())
    places = _places(grade, own["cells"], assignment)
    notes: dict[int, list[str]] = defaultdict(list)  # after how many of their cells
    for mark, text in _notes(grade, assignment, in_notebook=True):
        place = places.get(mark.exercise.name) or len(own["cells"]) if mark else 0
        notes[place].append(re.sub(r"(?m)^", "> ", text))

    cells = []
    for number, cell in enumerate([None, *own["cells"]]):
        cells += [cell | {"id": f"cell-{number}"}] if cell is not None else []
        for i, text in enumerate(notes[number]):
            added = {"cell_type": "markdown", "metadata": {"tags": [FEEDBACK]}, "source": text}
            cells.append(added | {"id": f"feedback-{number}-{i}"})
    made = v4.new_notebook()
    made.update(nbformat.from_dict({"cells": cells, "metadata": own.get("metadata", {})}))
    with suppress(Exception):  # the validator itself may trip on what a student's file holds
        if isvalid(made):
            return v4.writes(made).encode(errors="replace")
    made = v4.new_notebook(cells=list(map(_mended, cells)))
    return v4.writes(made).encode(errors="replace")


def script(grade: Grade, assignment: Assignment) -> bytes:
    """The graded script, below the feedback as a comment."""
    code, upload = "", grade.work.upload
    if not grade.work.fault and upload and upload.suffix == ".py":
        code = script_text(upload.read())
    comment = "".join(
        f"# {line}".rstrip() + "\n" for line in letter(grade, assignment).splitlines()
    )
    return f"{comment}\n{code}".encode(errors="replace")


def letter(grade: Grade, assignment: Assignment) -> str:
    """All the feedback, as Markdown."""
    return "\n\n".join(text for _, text in _notes(grade, assignment, in_notebook=False))


def _notes(
    grade: Grade, assignment: Assignment, in_notebook: bool
) -> Iterator[tuple[Mark | None, str]]:
    words = macros("feedback.md")
    yield None, words.overall(grade, assignment, in_notebook).strip()
    for mark in grade.marks.values():
        if not grade.reason or mark.ruled or mark.comment:
            yield mark, words.exercise(mark, in_notebook).strip()


def _places(grade: Grade, cells: list[dict[str, Any]], assignment: Assignment) -> dict[str, int]:
    """The number of the cell in which each answer ends, for those that the notebook has."""
    places = {}
    for name, answer in grade.work.answers.items() if cells else ():
        version = grade.marks[name].version
        places[name] = version.statement.cell if version else answer.stub or 0
    places |= {name: min(its.cell, len(cells)) for name, its in grade.work.fillings.items()}
    # A piece of writing keeps its cell's outputs, so these tell which cell it is from.
    numbered = [cell | {"outputs": [number]} for number, cell in enumerate(cells, 1)]
    for name, writing in writings(numbered, assignment).items():
        label = LABEL.format(name=name)
        ends = [piece.outputs[0] for piece in writing.pieces]
        ends += [number for number, cell in enumerate(cells, 1) if label in cell["source"]]
        places[name] = max(ends, default=0)
    return places


def _mended(cell: dict[str, Any]) -> nbformat.NotebookNode:
    """A cell, without whatever in it would keep Jupyter from opening the notebook."""
    makers = {"markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}
    make = makers.get(str(cell.get("cell_type")), v4.new_code_cell)
    try:
        return make(**nbformat.from_dict(cell))
    except Exception:
        return make(cell["source"], id=cell["id"])
