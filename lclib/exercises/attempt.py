"""Calling an answer on cases, and recording what happened. Nothing here knows what is right."""

import contextlib
import dis
import functools
import inspect
import io
import linecache
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from lclib.exercises.data import Function, fresh, plain, unchanged

LONGEST_TEXT = 600


@dataclass
class Outcome:
    """One call: the value that came back, or else the exception."""

    value: Any = None
    error: str = ""  # the exception's type
    error_text: str = ""
    where: str = ""  # the student's own line
    changed: list[int] = field(default_factory=list)  # positions of the arguments it altered
    printed: str = ""


@dataclass
class Attempt:
    """An answer's outcome on each case, and the variables that it reads."""

    outcomes: list[Outcome]
    outside: list[str] = field(default_factory=list)  # notebook variables that it reads
    ignored: list[str] = field(default_factory=list)  # arguments that it never reads


class Printed(io.StringIO):
    """Keeps the beginning of what is printed."""

    echo: Any = None  # a stream that also shows it as it comes, as a page always does

    def write(self, text: str) -> int:
        if self.echo:
            self.echo.write(text)
        super().write(text[: LONGEST_TEXT - self.tell()])
        return len(text)


def attempt(
    answer: Callable[..., Any],
    cases: Sequence[tuple[Any, ...]],
    driver: Function | None,
    aloud: bool = False,
) -> Attempt:
    """Call `answer` on a copy of each case. With `aloud`, what it prints is shown."""
    outcomes = [call(answer, case, driver, aloud) for case in cases]
    function = _written(answer)
    if not inspect.isfunction(function):
        return Attempt(outcomes)
    code = function.__code__
    read = {name for instruction in _instructions(code) for name in _loaded(instruction)}
    ignored = [name for name in code.co_varnames[: code.co_argcount] if name not in read]
    variables = {
        name: value
        for name, value in globals_read(answer).items()
        if not callable(value) and not isinstance(value, ModuleType)
    }
    # An array or a size such as n is data. Others are constants, unless an argument goes unused.
    outside = [
        name
        for name, value in variables.items()
        if getattr(value, "ndim", 0) > 0 or (isinstance(value, int) and name.islower()) or ignored
    ]
    return Attempt(outcomes, outside, ignored)


def call(
    answer: Callable[..., Any], case: tuple[Any, ...], driver: Function | None, aloud: bool = False
) -> Outcome:
    """Call `answer` on a copy of one case."""
    arguments, printed = fresh(case), Printed()
    if aloud:
        printed.echo = sys.stdout
    with (
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        try:
            value = driver.build()(answer, *arguments) if driver else answer(*arguments)
            outcome = Outcome(plain(value))
        except (Exception, SystemExit) as error:
            outcome = failure(error, getattr(_written(answer), "__globals__", {}))
    outcome.changed = [i for i, pair in enumerate(zip(case, arguments)) if not unchanged(*pair)]
    outcome.printed = printed.getvalue()
    return outcome


def _written(answer: Any) -> Any:
    """The function as the student wrote it, inside any decorators."""
    return inspect.unwrap(answer.func if isinstance(answer, functools.partial) else answer)


def failure(error: BaseException, namespace: dict[str, Any]) -> Outcome:
    """An exception, placed at the last line that ran in the answer's cell, and in any other."""
    places, home = {}, ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            file, function = frame.f_code.co_filename, frame.f_code.co_name
            home, line = home or file, linecache.getline(file, number).strip()
            place = f"Line {number}{' of another cell' * (file != home)}, in {function}"
            places[file == home] = place + f":\n    {line}" * bool(line)
    where = "\n".join(places.values())
    return Outcome(error=type(error).__name__, error_text=str(error)[:LONGEST_TEXT], where=where)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _loaded(instruction: dis.Instruction) -> list[str]:
    """The local variables that an instruction reads. From Python 3.13, one may do two things."""
    steps = re.findall(r"(LOAD|STORE)_(?:FAST(?!_AND_CLEAR)|DEREF)", instruction.opname)
    names = instruction.argval if len(steps) == 2 else [instruction.argval]
    return [name for step, name in zip(steps, names) if step == "LOAD"]


def globals_read(answer: Callable[..., Any]) -> dict[str, Any]:
    """The globals that an answer reads, itself or through its helpers."""
    found: dict[str, Any] = {}
    namespace = getattr(_written(answer), "__globals__", {})

    def follow(function: Any) -> None:
        if inspect.isfunction(function) and function.__globals__ is namespace:
            for i in _instructions(function.__code__):
                if i.opname == "LOAD_GLOBAL" and i.argval in namespace and i.argval not in found:
                    found[i.argval] = namespace[i.argval]
                    follow(namespace[i.argval])

    follow(_written(answer))
    return found
