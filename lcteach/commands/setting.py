"""`lclib list` and `lclib assign`."""

import argparse
from pathlib import Path

from lclib.exercises.cells import points
from lcteach.assignment.setting import assign, available, choose
from lcteach.commands import NewCommand


def add(command: NewCommand) -> None:
    listing = command("list", _list, "show the chapters and their coding exercises")
    setting = command("assign", _assign, "write a notebook to hand out, and its marking key")
    setting.add_argument("names", nargs="+", metavar="NAME", help="an exercise or a whole chapter")
    setting.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="such as hw1")
    for sub in (listing, setting):
        sub.add_argument("--private", type=Path, metavar="FOLDER", help="your own exercises")


def _list(options: argparse.Namespace) -> list[str]:
    chapters = available(options.private)
    width = max(len(e.name) for exercises in chapters.values() for e in exercises)
    lines = []
    for chapter, exercises in chapters.items():
        lines.append(chapter)
        lines += [
            f"  {e.name:{width}}  {e.level:9}  {points(e.points):10}  {e.title}" for e in exercises
        ]
    return lines


def _assign(options: argparse.Namespace) -> list[str]:
    made = assign(choose(options.names, options.private), options.out)
    return [
        f"{made.name}: {', '.join(task.name for task in made.tasks)} ({points(made.points)}).",
        f"Hand out {options.out / 'student' / made.name}.ipynb.",
        f"Keep the rest of {options.out} to yourself: it has the solutions and the hidden cases.",
    ]
