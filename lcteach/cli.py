"""The `lclib` command."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence

from lcteach import CourseError
from lcteach.commands import assign, grade


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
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
    return parser
