"""A student's own file, with the feedback beside each answer."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import nbformat
from nbformat import v4

from lcteach.assignment import Assignment
from lcteach.assignment.written import writings
from lcteach.marking.scoring import Grade, Mark
from lcteach.reading.notebook import FEEDBACK, document, script_text
from lcteach.reports.rendering import macros


def notebook(grade: Grade, assignment: Assignment) -> bytes:
    """The graded notebook. If there is none, then one with only the feedback."""
    own: dict[str, Any] = {"cells": []}
    if not grade.work.fault and grade.work.upload and grade.work.upload.suffix != ".py":
        own = document(grade.work.upload.read())
    notes: dict[int, list[str]] = defaultdict(list)  # after how many of their cells
    for mark, text in _notes(grade, assignment):
        notes[_place(mark, grade, own["cells"], assignment) if mark else 0].append(text)

    cells = []
    for number, cell in enumerate([None, *own["cells"]]):
        cells += [_sound(cell, f"cell-{number}")] if cell is not None else []
        for i, text in enumerate(notes[number]):
            quoted = re.sub(r"(?m)^", "> ", text)
            tags = {"tags": [FEEDBACK]}
            cells.append(v4.new_markdown_cell(quoted, id=f"feedback-{number}-{i}", metadata=tags))
    try:
        made = v4.new_notebook(metadata=nbformat.from_dict(own["metadata"]))
    except Exception:  # it is missing, or breaks the format
        made = v4.new_notebook()
    made.cells = cells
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
    return "\n\n".join(text for _, text in _notes(grade, assignment))


def _notes(grade: Grade, assignment: Assignment) -> Iterator[tuple[Mark | None, str]]:
    words = macros("feedback.md")
    yield None, words.overall(grade, assignment).strip()
    for mark in grade.marks.values():
        if not grade.reason or mark.ruled or mark.comment:
            yield mark, words.exercise(mark).strip()


def _place(mark: Mark, grade: Grade, cells: list[dict[str, Any]], assignment: Assignment) -> int:
    """The number of the cell that its feedback follows. With no answer, that is the last."""
    name = mark.exercise.name
    if mark.written:
        # The answer ends with the last cell that adds to it, or else with its heading.
        def extent(end: int) -> tuple[int, bool]:
            writing = writings(cells[:end], assignment)[name]
            return len(writing.pieces), writing.found

        if (whole := extent(len(cells)))[1]:
            return bisect_left(range(len(cells)), whole, key=extent)
    elif answer := grade.work.answers.get(name):
        return min(
            mark.version.statement.cell if mark.version else answer.stub or len(cells), len(cells)
        )
    return len(cells)


def _sound(cell: dict[str, Any], id: str) -> nbformat.NotebookNode:
    """A student's cell, without whatever in it would keep Jupyter from opening the notebook."""
    makers = {"markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}
    make = makers.get(str(cell.get("cell_type")), v4.new_code_cell)
    with suppress(Exception):
        return make(**nbformat.from_dict(cell | {"id": id}))
    return make(cell["source"], id=id)
