"""The `lclib` command."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence

from lcteach import CourseError
from lcteach.commands import assign, exam, grade


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        for line in options.run(options):
            _say(line)
    except (CourseError, OSError) as error:
        print("lclib:", _printable(str(error)), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command again to carry on.", file=sys.stderr)
        return 130
    return 0


def _say(line: str) -> None:
    try:
        print(_printable(line), flush=True)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _printable(text: str) -> str:
    """Students' names reach the terminal, which must not take them for control codes."""
    return "".join(c if c.isprintable() or c == "\n" else "?" for c in text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lclib", description="Set and grade the book's exercises."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        sub.set_defaults(run=run)
        return sub

    assign.add(command)
    grade.add(command)
    exam.add(command)
    return parser
