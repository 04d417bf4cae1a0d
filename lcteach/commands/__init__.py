"""The commands of `lclib`. Each module's `add` gives its options to the parser."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable

# command(name, run, summary) makes a command's parser. `run(options)` gives the lines to print.
NewCommand = Callable[[str, Callable[[Namespace], Iterable[str]], str], ArgumentParser]
