"""What the reader's code meets in the page, in place of a terminal, packages and large files."""

import builtins
import contextlib
import io
import random
import sys
import warnings
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, NoReturn

import numpy as np

from lclib import datasets, exercises
from lclib.exercises.attempt import Printed

MOST_PRINTS, MOST_PRINTED = 200_000, 20_000_000
MOST_SHOWN = 10_000  # characters
TOO_LARGE = "is too large for the Python in this page. Download this page as a notebook to use it."


class Halt(BaseException):
    """Ends the reader's code, past any `except Exception`. The text says why."""

    state = "stopped"


class Unanswerable(Halt):
    """The code asks for what a page can't give."""

    state = "failed"


class Output(io.TextIOBase):
    """Passes on the beginning of what is printed, as it comes."""

    def __init__(self, heard: Callable[[str], None] = lambda text: None) -> None:
        self.heard, self.room = heard, MOST_SHOWN

    def write(self, text: str) -> int:
        if text and self.room > 0:
            self.heard(text if len(text) < self.room else f"{text[: self.room]}\n[cut short]")
        self.room -= len(text)
        return len(text)


class _NoPackage:
    """The last finder that `import` asks."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> None:
        if path is None and name not in sys.stdlib_module_names:
            raise ModuleNotFoundError(
                f"No module named {name!r}. The Python in this page has only NumPy, lclib and "
                "the standard library. A notebook can have other packages.",
                name=name,
            )


@contextlib.contextmanager
def surroundings(output: Output, main: ModuleType, check: Callable[..., Any]) -> Iterator[None]:
    """Send printing to `output`, with `main` as the program and `check` as lclib's."""
    stand_ins = [
        (builtins, "print", _counted(print)),
        (builtins, "display", print),
        (builtins, "breakpoint", lambda: None),
        (builtins, "input", _refusal("`input()` has nobody to ask here. Put the value in.")),
        (datasets, "cifar10", _refusal(f"CIFAR-10 {TOO_LARGE}")),
        (exercises, "check", check),
        (Printed, "echo", output),
        (sys, "meta_path", [*sys.meta_path, _NoPackage]),
        (sys, "stdout", output),
        (sys, "stderr", output),
    ]
    with contextlib.ExitStack() as undo:
        for owner, name, value in stand_ins:
            undo.callback(setattr, owner, name, getattr(owner, name, value))
            setattr(owner, name, value)
        undo.callback(sys.modules.update, __main__=sys.modules["__main__"])
        sys.modules["__main__"] = main
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(random.seed)  # a seed must not outlast the line that set it
        undo.callback(np.random.seed)  # noqa: NPY002
        with warnings.catch_warnings(action="default"), np.errstate(), np.printoptions():
            yield


def _refusal(reason: str) -> Callable[..., NoReturn]:
    def refuse(*arguments: Any, **options: Any) -> NoReturn:
        raise Unanswerable(reason)

    return refuse


def _counted(print: Callable[..., None]) -> Callable[..., None]:
    calls = size = 0

    def counted(*values: Any, **options: Any) -> None:
        nonlocal calls, size
        texts = [str(value) for value in values]
        calls, size = calls + 1, size + sum(map(len, texts))
        if calls > MOST_PRINTS or size > MOST_PRINTED:
            raise Halt("It printed far too much. Look for a `print` in a loop that never ends.")
        print(*texts, **options)

    return counted
