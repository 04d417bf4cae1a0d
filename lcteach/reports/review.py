"""For the instructor alone: a page on each student for appeals, and their code for comparing."""

from collections.abc import Sequence

from lclib.slicer.statements import Statement
from lcteach.assignment import Assignment
from lcteach.marking.scoring import Grade, Mark
from lcteach.reading.own_modules import statements_of
from lcteach.reports.destination import Destination
from lcteach.reports.feedback import has_feedback
from lcteach.reports.rendering import render

PRINTED = "(the book's solutions)"  # no student's file has brackets in its name


def write(assignment: Assignment, grades: Sequence[Grade], out: Destination) -> None:
    """Write `review/` and `code/`."""
    if printed := "\n\n\n".join(task.printed for task in assignment.tasks if task.printed):
        out.put(f"code/{PRINTED}.py", f"{printed}\n".encode())
    for grade in filter(has_feedback, grades):
        stem = out.stems[grade.student]
        parsed = [m for m in grade.marks.values() if m.verdict and m.verdict.kind != "syntax"]
        if not grade.submission.group and (code := _source(parsed)):
            out.put(f"code/{stem}.py", code.encode(errors="replace"))
        page = render(
            "review.html",
            assignment=assignment,
            grade=grade,
            code={name: _source([mark]) for name, mark in grade.marks.items()},
            feedback=out.place(f"feedback/{stem}.html"),
            marking=out.place("marking.html"),
        )
        out.put(f"review/{stem}.html", page)


def _source(marks: list[Mark]) -> str:
    """The answers that counted and all that they use, as one script."""
    statements: set[Statement] = set()
    modules: dict[str, str] = {}
    for mark in marks:
        if mark.version and mark.verdict:
            statements.update(mark.version.programs[mark.verdict.reading])
            modules |= mark.version.modules
    texts = [
        f"# The module {name}\n{text.strip()}\n\n\n"
        for name, text in modules.items()
        if statements_of(text)
    ]
    imports = set()
    for s in sorted(statements, key=lambda s: (s.cell, s.line, s.node.col_offset, s.text)):
        if not (s.is_import and s.text in imports):
            texts.append(f"\n\n{s.text}\n\n" if s.defines else f"{s.text}\n")
        imports.add(s.text)
    return "".join(texts).replace("\n\n\n\n", "\n\n\n").strip() + "\n" if texts else ""
