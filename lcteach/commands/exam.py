"""`lclib exam`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from lclib.exercises.cells import points
from lclib.exercises.drills.recipe import Recipe
from lcteach.commands import NewCommand
from lcteach.exam import Exam, Written, balancing, kind, record, writing
from lcteach.exam.questions import choose


def add(command: NewCommand) -> None:
    option = command("exam", _exam, "write a paper exam in versions, each with a key").add_argument
    option("names", nargs="*", metavar="NAME", help="a question or a chapter; none, to write again")
    option("--out", type=Path, required=True, metavar="FOLDER", help="such as midterm")
    option("--versions", type=_count, default=0, metavar="N", help="how many; 2 unless given")
    option("--title", metavar="TEXT", help="the folder's name unless given")
    option("--note", metavar="TEXT", help="for the first page: the time, and what is allowed")
    option("--private", type=Path, metavar="FOLDER", help="your own exercises")


def _exam(options: argparse.Namespace) -> Iterator[str]:
    out, questions = options.out, choose(options.names, options.private) if options.names else []
    before = writing.opened(out, questions, options.title, options.note)
    exam = balancing.extended(before, options.versions or len(before.versions) or 2)
    unlike = writing.write(exam, out)

    yield from _contents(exam)
    if before.versions:
        yield f"{out} held this exam already, and its versions stay: {_listed('{}', before)}."
    for path in unlike:
        yield f"{path} was edited, or made by another lclib. It stays; delete it to write it again."
    yield from balancing.shortcomings(exam)
    if any(s.decimals for q in exam.questions if isinstance(q, Recipe) for s in q.steps):
        yield "Some answers are rounded, so allow a calculator."
    if written := [q.name for q in exam.questions if isinstance(q, Written)]:
        yield f"The same in every version, and may lean on the book's text: {', '.join(written)}."
    yield f"Print and hand out, from {out}: {_listed('{}.html', exam)}."
    yield f"Keep to yourself: {_listed('{}-key.html', exam)} and {record.FILE}."
    yield f"Keep a copy of {record.FILE}: nothing else can make these papers and keys again."


def _contents(exam: Exam) -> Iterator[str]:
    count = len(exam.versions)
    yield f"{exam.title}: {points(exam.points)}, in {count} version{'s' * (count > 1)}."
    width = max(len(question.name) for question in exam.questions)
    for number, q in enumerate(exam.questions, 1):
        yield f"{number:4}. {q.name:{width}}  {kind(q):7}  {points(q.points)}"


def _listed(pattern: str, exam: Exam) -> str:
    return ", ".join(map(pattern.format, exam.versions))


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= len(balancing.LETTERS):
        raise argparse.ArgumentTypeError("must be a whole number from 1 to 26")
    return int(text)
