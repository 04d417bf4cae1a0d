"""Write the set-up cell and the exercises: `python -m book.exercises [CHAPTER...]`.

With no chapter named, it rewrites all of them.
"""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lclib.exercises import Coding, Paper, catalogue, cells
from lclib.exercises.cells import Cell, code_cell, markdown_cell
from lcteach.installing import setup_code

CHAPTERS = Path(__file__).parent.parent / "chapters"
GENERATED = "exercise"  # the tag of every cell that this module writes
HOW = (
    "Write each function where it stands, and press **Check**; in a notebook, run its cell. Your "
    "code is tried on data of the check's own, and you are told what went wrong.\n\n"
    '<div class="lc-progress"></div>'
)


def numbered(chapter: str) -> Iterator[tuple[str, Coding | Paper]]:
    """The chapter's coding and paper exercises, each with its number, such as "5.1"."""
    exercises = catalogue.load(catalogue.chapters()[chapter])
    for i, exercise in enumerate((e for e in exercises if isinstance(e, Coding | Paper)), 1):
        yield f"{int(chapter[:2])}.{i}", exercise


def _anchor(kind: str, number: str) -> str:
    return f"{kind.lower()}-{number.replace('.', '-')}"


def _heading(kind: str, number: str, exercise: Coding | Paper) -> str:
    return f'### <a id="{_anchor(kind, number)}"></a>{kind} {number}: {exercise.title}'


def generated_cells(chapter: str) -> Iterator[Cell]:
    """Each exercise with its hints and solution, and then the quiz."""
    yield markdown_cell("exercise-how", HOW, GENERATED)
    imports = "from lclib.exercises import check, quiz"
    yield code_cell("exercise-imports", imports, GENERATED, "remove-cell")
    for number, exercise in numbered(chapter):
        name = _anchor("Exercise", number)
        heading = _heading("Exercise", number, exercise)
        yield markdown_cell(name, cells.statement(exercise, heading), GENERATED)
        if isinstance(exercise, Coding):
            tags = GENERATED, "answer", "remove-output"
            answer = code_cell(f"{name}-code", cells.answer_code(exercise), *tags)
            answer.metadata.lclib = {"exercise": exercise.name}
            yield answer
        yield markdown_cell(f"{name}-hints", cells.hints(exercise.hints), GENERATED)
        solution = cells.fold("lc-solution", "Solution", cells.solution(exercise))
        # In this cell, the link leaves with the solution when an edition has none.
        link = f"[Solution {number} in the appendix](solutions.md#{_anchor('Solution', number)})"
        yield markdown_cell(f"{name}-solution", f"{solution}\n\n{link}", GENERATED, "solution")
    yield markdown_cell("exercise-quiz", "### Quiz", GENERATED)
    show = f'quiz("{chapter}")  # run this cell to see the questions'
    yield code_cell("exercise-quiz-code", show, GENERATED, "remove-input", folded=True)


def synced(notebook: NotebookNode, chapter: str) -> NotebookNode:
    """The notebook with a fresh set-up cell, and any exercises after its "## Exercises" cell."""
    own = [
        c for c in notebook.cells if c.id != "setup" and GENERATED not in c.metadata.get("tags", [])
    ]
    if chapter in catalogue.chapters():
        headings = [i for i, c in enumerate(own, 1) if c.source.startswith("## Exercises")]
        if not headings:
            raise ValueError(f'{chapter}.ipynb has no cell that begins with "## Exercises".')
        own[headings[0] : headings[0]] = generated_cells(chapter)
    setup = code_cell("setup", setup_code(""), "remove-cell", folded=True)
    return nbformat.from_dict({**notebook, "cells": [setup, *own]})


def appendix(chapters: Iterable[str]) -> str:
    """Every statement of these chapters with its worked solution, as Markdown."""
    blocks = []
    for chapter in chapters:
        blocks.append(f"## Chapter {int(chapter[:2])}")
        for number, exercise in numbered(chapter):
            blocks.append(cells.statement(exercise, _heading("Solution", number, exercise)))
            blocks.append(cells.fold("lc-solution", "Solution", cells.solution(exercise)))
            back = f"{chapter}.ipynb#{_anchor('Exercise', number)}"
            blocks.append(f"[Exercise {number} in its chapter]({back})")
    return "\n\n".join(blocks) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m book.exercises", description=__doc__)
    parser.add_argument("chapters", nargs="*", metavar="CHAPTER", help="such as 06-softmax, or 06")
    for name in parser.parse_args().chapters or [""]:
        if not (paths := sorted(CHAPTERS.glob(f"{name}*.ipynb"))):
            parser.error(f"There is no notebook {name}.")
        for path in paths:
            nbformat.write(synced(nbformat.read(path, 4), path.stem), path)


if __name__ == "__main__":
    main()
