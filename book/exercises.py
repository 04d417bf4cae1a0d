"""Write the set-up cell and the exercises: `python -m book.exercises [CHAPTER...]`.

With no chapter named, it rewrites all of them.
"""

import argparse
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lclib.exercises import Code, Drill, Paper, Quiz, catalogue, cells
from lclib.exercises.cells import Cell, code_cell, markdown_cell
from lcteach.installing import setup_code

CHAPTERS = Path(__file__).parent.parent / "chapters"
GENERATED = "exercise"  # the tag of every cell that this module writes
PROGRESS = '<div class="lc-progress"></div>'
HOW = (
    "Write each function where it stands, and press **Check**; in a notebook, run its cell. Your "
    "code is tried on data of the check's own, and you are told what went wrong."
)
HOW_IN_A_LAB = """\
Write each step where it stands, and press **Check**; in a notebook, run its cell. Each step calls
your own earlier ones, and the cells between them put your code to work."""
BORROWING = """\
If the hints leave you stuck, press **Borrow** to go on with the book's version of that step.

<details class="lc-note"><summary>Borrowing in a notebook</summary>

Put these two lines under your function, with its name in place of `f`, and run the cell.

```python
from lclib.exercises import borrow

f = borrow("f")
```

</details>"""
HELD_BACK = "*The solution is held back for now.*"
# A Markdown cell that ends with one of these is followed by that exercise, or by how to do them.
MARKER = re.compile(r"<!-- (?:exercise: ([\w-]+)|how) -->\s*\Z")


def is_lab(chapter: str) -> bool:
    return not chapter[:2].isdigit()


def numbered(chapter: str) -> Iterator[tuple[str, Code | Paper]]:
    """The chapter's coding and paper exercises, each with its number: "5.1", or "1" in a lab."""
    exercises = catalogue.load(catalogue.chapters()[chapter])
    for i, exercise in enumerate((e for e in exercises if isinstance(e, Code | Paper)), 1):
        yield f"{i}" if is_lab(chapter) else f"{int(chapter[:2])}.{i}", exercise


def anchors(chapter: str, number: str) -> tuple[str, str]:
    """Those of an exercise in its page, and of its solution in the appendix."""
    if is_lab(chapter):
        return f"step-{number}", f"solution-{chapter}-{number}"
    return f"exercise-{number.replace('.', '-')}", f"solution-{number.replace('.', '-')}"


def _heading(anchor: str, kind: str, number: str, exercise: Code | Paper) -> str:
    return f'### <a id="{anchor}"></a>{kind} {number}: {exercise.title}'


def _exercise_cells(chapter: str, number: str, exercise: Code | Paper) -> Iterator[Cell]:
    name, in_appendix = anchors(chapter, number)
    heading = _heading(name, "Step" if is_lab(chapter) else "Exercise", number, exercise)
    yield markdown_cell(name, cells.statement(exercise, heading), GENERATED)
    if isinstance(exercise, Code):
        tags = GENERATED, "answer", "remove-output"
        answer = code_cell(f"{name}-code", cells.answer_code(exercise), *tags)
        answer.metadata.lclib = {"exercise": exercise.name}
        yield answer
    yield markdown_cell(f"{name}-hints", cells.hints(exercise.hints), GENERATED)
    text = cells.fold("lc-solution", "Solution", cells.solution(exercise))
    # The link and the loan belong to this cell, so they leave with it when an edition has none.
    link = f"\n\n[Solution {number} in the appendix](solutions.md#{in_appendix})"
    text += "" if is_lab(chapter) else link
    solution = markdown_cell(f"{name}-solution", text, GENERATED, "solution")
    if isinstance(exercise, Code) and exercise.is_step:
        solution.metadata.lclib = {"lends": exercise.name}
    yield solution
    if isinstance(exercise, Code):
        for cell in cells.demo(exercise, exercise.name, GENERATED):
            cell.metadata.tags += ["remove-output"] * (cell.cell_type == "code")
            yield cell


def _drill_cell(drill: Drill) -> Cell:
    comment = f"# By hand: {drill.title} (run this cell to see it)"
    code = f'{comment}\nfrom lclib.exercises import drill\n\ndrill("{drill.name}")'
    return code_cell(f"drill-{drill.name}", code, GENERATED, "remove-input", folded=True)


def generated_cells(chapter: str) -> dict[str | None, list[Cell]]:
    """How to do them, the cells of each drill and exercise by its name, and the quiz."""
    exercises = catalogue.load(catalogue.chapters()[chapter])
    has_quiz = any(isinstance(e, Quiz) for e in exercises)
    how = f"{HOW_IN_A_LAB if is_lab(chapter) else HOW}\n\n{PROGRESS}"
    imports = f"from lclib.exercises import check{', quiz' * has_quiz}"
    show = f'quiz("{chapter}")  # run this cell to see the questions'
    quiz = [
        markdown_cell("exercise-quiz", "### Quiz", GENERATED),
        code_cell("exercise-quiz-code", show, GENERATED, "remove-input", folded=True),
    ]
    borrowing = markdown_cell("exercise-borrowing", BORROWING, GENERATED, "solution")
    return {
        None: [
            markdown_cell("exercise-how", how, GENERATED),
            *[borrowing] * is_lab(chapter),
            code_cell("exercise-imports", imports, GENERATED, "remove-cell"),
        ],
        **{e.name: [_drill_cell(e)] for e in exercises if isinstance(e, Drill)},
        **{e.name: list(_exercise_cells(chapter, number, e)) for number, e in numbered(chapter)},
        "": quiz * has_quiz,
    }


def synced(notebook: NotebookNode, chapter: str) -> NotebookNode:
    """The notebook with a fresh set-up cell, and each exercise at its marker if it has one.

    The others go after the cell that begins with "## Exercises".
    """
    groups = generated_cells(chapter) if chapter in catalogue.chapters() else {}
    made = [code_cell("setup", setup_code(""), "remove-cell", folded=True)]
    for cell in notebook.cells:
        if cell.id != "setup" and GENERATED not in cell.metadata.get("tags", []):
            made.append(cell)
            if marker := MARKER.search(cell.source):
                if marker[1] not in groups:
                    raise ValueError(f"{chapter}.ipynb repeats or misspells {marker[0].strip()}")
                made += groups.pop(marker[1])
    if rest := [cell for group in groups.values() for cell in group]:
        headings = [i for i, c in enumerate(made, 1) if c.source.startswith("## Exercises")]
        if not headings:
            raise ValueError(f'{chapter}.ipynb has no cell that begins with "## Exercises".')
        made[headings[0] : headings[0]] = rest
    return nbformat.from_dict({**notebook, "cells": made})


def appendix(chapters: Iterable[str], is_held: Callable[[str, Code | Paper], bool]) -> str:
    """Every statement of these chapters with its worked solution, unless held back, as Markdown."""
    blocks = []
    for chapter in chapters:
        lab = is_lab(chapter)
        blocks.append(f"## The {chapter[4:]} lab" if lab else f"## Chapter {int(chapter[:2])}")
        if all(is_held(chapter, exercise) for _, exercise in numbered(chapter)):
            blocks.append("*These solutions are held back for now.*")
            continue
        for number, exercise in numbered(chapter):
            name, anchor = anchors(chapter, number)
            heading = _heading(anchor, "Step" if lab else "Solution", number, exercise)
            if is_held(chapter, exercise):
                blocks += [heading, HELD_BACK]
                continue
            blocks.append(cells.statement(exercise, heading))
            blocks.append(cells.fold("lc-solution", "Solution", cells.solution(exercise)))
            back = f"Step {number} in its lab" if lab else f"Exercise {number} in its chapter"
            blocks.append(f"[{back}]({chapter}.ipynb#{name})")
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
