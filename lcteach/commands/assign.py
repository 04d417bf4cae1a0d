"""`lclib list`, `lclib assign` and `lclib amend`."""

import argparse
import math
import textwrap
from collections.abc import Iterator
from pathlib import Path

from lclib.bundling.fetching import Unavailable
from lclib.exercises.cells import points
from lcteach import CourseError
from lcteach.assignment import Assignment, Problem, handout
from lcteach.assignment.amending import amend
from lcteach.assignment.choosing import available, choose, kind, named
from lcteach.assignment.setting import assign
from lcteach.commands import NewCommand
from lcteach.installing import installed_source

LEFT_OUT = {  # why, and what to do about it
    "written": ("on paper", "To set them too, add --written, or name those that you want."),
    "drill": ("drills", "To set them too, add --drills, or name those that you want."),
    "quiz": ("quiz questions", "Those go in `lclib exam`, and not in homework."),
}


def add(command: NewCommand) -> None:
    listing = command("list", _list, "show the chapters and their exercises")

    setting = command("assign", _assign, "write a notebook to hand out, and its marking key")
    option = setting.add_argument
    option("names", nargs="+", metavar="NAME", help="an exercise or a whole chapter")
    option("--out", type=Path, required=True, metavar="FOLDER", help="such as hw1")
    option("--written", action="store_true", help="set a chapter's paper exercises too")
    option("--drills", action="store_true", help="set a chapter's drills too")
    option("--all-or-nothing", action="store_true", help="give no part marks for code")

    amending = command("amend", _amend, "correct, reweight or drop exercises that were handed out")
    option = amending.add_argument
    option("assignment", type=Path, help="the folder that `lclib assign` wrote")
    option("names", nargs="+", metavar="NAME", help="an exercise of the assignment")
    option("--points", type=_positive, metavar="N", help="what it is worth from now on")
    option("--correct", action="store_true", help="take it afresh from its definition")
    option = amending.add_mutually_exclusive_group().add_argument
    option("--drop", action="store_const", const=True, dest="dropped", help="it no longer counts")
    option("--restore", action="store_const", const=False, dest="dropped", help="it counts again")

    for sub in (listing, setting, amending):
        sub.add_argument("--private", type=Path, metavar="FOLDER", help="your own exercises")


def _list(options: argparse.Namespace) -> Iterator[str]:
    chapters = available(options.private)
    width = max(len(e.name) for exercises in chapters.values() for e in exercises)
    for chapter, exercises in chapters.items():
        yield chapter
        for e in exercises:
            yield f"  {e.name:{width}}  {e.level:9}  {points(e.points):9}  {kind(e):7}  {e.title}"


def _assign(options: argparse.Namespace) -> Iterator[str]:
    chosen = choose(options.names, options.private, options.written, options.drills)
    made = assign(chosen, options.out, part_marks=not options.all_or_nothing)
    notebook = handout.student_path(options.out, made)
    page = _page(notebook, made, "Hand out {}: it needs only a browser.")
    yield from _contents(made)
    offered = [e for found in named(options.names, options.private).values() for e in found]
    for its_kind, (why, advice) in LEFT_OUT.items():
        if left_out := {e.name: e for e in offered if kind(e) == its_kind and e not in chosen}:
            notice = f"Left out, as they are {why}: {', '.join(left_out)}."
            yield textwrap.fill(notice, 100, break_on_hyphens=False)
            yield advice
    yield page
    yield f"Hand out {notebook} for Jupyter or Colab."
    if (made.tasks or made.problems) and not installed_source():
        yield "  It needs lclib: give them its wheel too, or assign with its URL in LCLIB_SOURCE."
    if made.problems:
        yield "Tell your students which id to type. Best is one that your gradebook has."
    yield f"Keep the rest of {options.out} to yourself: it has the solutions and the hidden cases."


def _amend(options: argparse.Namespace) -> Iterator[str]:
    if options.points is None and options.dropped is None and not options.correct:
        raise CourseError("Say what to change: --points N, --drop, --restore or --correct.")
    if options.private and not options.correct:
        raise CourseError("--private says where --correct is to look. Give both, or neither.")
    folder, changes = options.assignment, (options.points, options.dropped, options.correct)
    made, kept = amend(folder, options.names, *changes, options.private)
    notebook, pages = handout.student_path(folder, made), []
    if notebook.exists() and notebook.with_suffix(".html").exists():
        pages.append(_page(notebook, made, "The web page {} has the change too."))
    yield from _contents(made)
    yield f"The assignment as it was is in {kept}."
    yield from pages
    if options.correct:
        yield f"Students who are still at work need the new handout, in {folder / 'student'}."
    if options.correct and made.problems:
        yield "In each drill, every student keeps the numbers that they had."
    if options.points is not None:
        yield "Points that you have given by hand are not rescaled."
    yield "Grade again to bring the change into the scores."


def _page(notebook: Path, assignment: Assignment, news: str) -> str:
    """Write the web page, and say so with `news`, or else say why not."""
    try:
        return news.format(handout.write_page(notebook, assignment))
    except Unavailable as reason:
        return f"The handout is not written as a web page. {reason}"


def _contents(assignment: Assignment) -> Iterator[str]:
    rule = "with part marks" if assignment.part_marks else "each all or nothing"
    yield f"{assignment.name}: {points(assignment.points)}{f', {rule}' * bool(assignment.tasks)}."
    width = max(len(exercise.name) for exercise in assignment.exercises)
    for number, e in enumerate(assignment.exercises, 1):
        sets = f", {len(e.draws)} sets of numbers" if isinstance(e, Problem) else ""
        yield f"{number:4}. {e.name:{width}}  {kind(e):7}  {handout.worth(e)}{sets}"


def _positive(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise argparse.ArgumentTypeError("must be a number above 0; for no points, use --drop")
    return number
