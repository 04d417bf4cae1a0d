"""What the reader's code meets in the page, in place of a terminal, packages and large files."""

import builtins
import contextlib
import io
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np

from lclib import datasets

MOST_PRINTS, MOST_PRINTED = 200_000, 20_000_000
MOST_SHOWN = 10_000  # characters
ELSEWHERE = "Download this page as a notebook to use it."


class Halt(BaseException):
    """Ends the reader's code, past any `except Exception`. The text says why."""

    state = "stopped"


class Unanswerable(Halt):
    """The code asks for what a page can't give."""

    state = "failed"


class Output(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        room = MOST_SHOWN - self.tell()
        super().write(text if len(text) < room else f"{text[:room]}\n[cut short]" * (room > 0))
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
def surroundings(output: Output) -> Iterator[None]:
    """Send printing to `output`, and afterwards undo accidents such as `np.max = 3`."""
    before = [(module, dict(vars(module))) for module in (builtins, np, datasets)]
    vars(builtins).update(print=_counted(print), display=print, breakpoint=lambda: None)
    vars(builtins).update(input=_refusal("`input()` has nobody to ask here. Put the value in."))
    vars(datasets).update(
        mnist=_refusal(f"MNIST is too large for the Python in this page. {ELSEWHERE}"),
        cifar10=_refusal(f"CIFAR-10 is too large for the Python in this page. {ELSEWHERE}"),
    )
    sys.meta_path.append(_NoPackage)
    try:
        with (
            contextlib.redirect_stdout(output),
            contextlib.redirect_stderr(output),
            warnings.catch_warnings(action="default"),
            np.errstate(),
            np.printoptions(),
        ):
            yield
    finally:
        sys.meta_path.remove(_NoPackage)
        for module, names in before:
            module.__dict__.update(names)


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
