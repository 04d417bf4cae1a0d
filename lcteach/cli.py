"""The `lclib` command."""

import argparse
import math
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from lclib.exercises.cells import points
from lcteach import CourseError
from lcteach.assign import assign, available, choose
from lcteach.worker import Limits


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        for line in options.run(options):
            print(_printable(line))
    except (CourseError, OSError) as error:
        print("lclib:", _printable(str(error)), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command again to carry on.", file=sys.stderr)
        return 130
    return 0


def _printable(text: str) -> str:
    """Students' names reach the terminal, which must not take them for control codes."""
    return "".join(c if c.isprintable() or c == "\n" else "?" for c in text)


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


def _grade(options: argparse.Namespace) -> list[str]:
    if not (find_spec("jinja2") and find_spec("IPython")):
        raise CourseError("Grading needs the extra `teach`. Install lclib[teach].")
    if options.column and not options.gradebook:
        raise CourseError("--column names a column of the file given with --gradebook.")
    from lcteach.grading import grade_class

    lines = grade_class(
        options.assignment,
        options.submissions,
        options.out,
        Limits(options.timeout, options.memory, sandboxed=not options.no_sandbox),
        options.gradebook,
        options.column,
        options.jobs,
    )
    return [*lines, f"The results are in {options.out}. Begin with {options.out / 'report.html'}."]


def _between(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= kind(text) <= most:
            limit = f"between {least} and {most}" if most < math.inf else f"at least {least}"
            raise argparse.ArgumentTypeError(f"must be {limit}")
        return kind(text)

    return number


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lclib", description="Set and grade the book's exercises."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        sub.set_defaults(run=run)
        return sub

    listing = command("list", _list, "show the chapters and their coding exercises")
    setting = command("assign", _assign, "write a notebook to hand out, and its marking key")
    setting.add_argument("names", nargs="+", metavar="NAME", help="an exercise or a whole chapter")
    setting.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="such as hw1")
    for sub in (listing, setting):
        sub.add_argument("--private", type=Path, metavar="FOLDER", help="your own exercises")

    add = command("grade", _grade, "grade submissions, and write feedback").add_argument
    add("assignment", type=Path, help="the folder that `lclib assign` wrote")
    add("submissions", type=Path, help="a folder, or a zip from Canvas or Moodle")
    add("--out", type=Path, required=True, metavar="FOLDER", help="a new folder for the results")
    add("--gradebook", type=Path, metavar="FILE.csv", help="the LMS's export, to fill in a copy of")
    add("--column", metavar="TITLE", help="its column for the scores (default: found by name)")
    add(
        "--timeout",
        type=_between(float, 0.1, 3600),
        default=Limits.seconds,
        metavar="SECONDS",
        help="for one exercise of one student (default: %(default)s)",
    )
    add(
        "--memory",
        type=_between(int, 512, math.inf),
        default=Limits.memory,
        metavar="MB",
        help="for one student, in the sandbox (default: %(default)s)",
    )
    add("--jobs", type=_between(int, 1, 512), metavar="N", help="students at once (default: cores)")
    add("--no-sandbox", action="store_true", help="let student code reach your files and network")
    return parser
