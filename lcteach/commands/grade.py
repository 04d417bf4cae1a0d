"""`lclib grade`."""

import argparse
import math
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from lcteach import CourseError
from lcteach.commands import NewCommand
from lcteach.sandbox.host import SANDBOXES, Limits, default_sandbox


def add(command: NewCommand) -> None:
    parser = command("grade", _grade, "grade submissions, and write feedback")
    add = parser.add_argument
    add("assignment", type=Path, help="the folder that `lclib assign` wrote")
    add(
        "submissions",
        type=Path,
        nargs="+",
        help="a folder, or the zip from your LMS; then any files that came later",
    )
    add(
        "--out",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="for the results, new or used before",
    )
    add("--gradebook", type=Path, metavar="FILE.csv", help="the LMS's export, to fill in a copy of")
    add("--column", metavar="TITLE", help="its column for the scores (default: found by name)")
    add(
        "--marks",
        type=Path,
        action="append",
        default=[],
        metavar="FILE.csv",
        help="student,exercise,points,comment; repeat it for each marker (default: the last run's)",
    )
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
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--sandbox",
        choices=[name for name in SANDBOXES if name != "none"],
        help="where student code runs (default: bubblewrap where it works, else portable)",
    )
    add("--no-sandbox", action="store_true", help="let student code reach your files and network")


def _grade(options: argparse.Namespace) -> list[str]:
    if not all(map(find_spec, ("jinja2", "IPython", "bs4", "deno"))):
        raise CourseError("Grading needs the extra `teach`. Install lclib[teach].")
    if options.column and not options.gradebook:
        raise CourseError("--column names a column of the file given with --gradebook.")
    from lcteach.pipeline import grade_class

    sandbox = "none" if options.no_sandbox else options.sandbox or default_sandbox()
    return grade_class(
        options.assignment,
        options.submissions,
        options.out,
        Limits(options.timeout, options.memory, sandbox),
        options.gradebook,
        options.column,
        options.marks,
        options.jobs,
    )


def _between(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= kind(text) <= most:
            limit = f"between {least} and {most}" if most < math.inf else f"at least {least}"
            raise argparse.ArgumentTypeError(f"must be {limit}")
        return kind(text)

    return number
