"""The three things that a page asks of its Python: run a cell, check an answer, draw a scene.

A request and its reply are JSON. `cells` is the text of every code cell, as the reader has it.
"""

import contextlib
import json
import traceback
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import lclib.exercises
import lclib.explore
from lclib.exercises import Result, self_checks
from lclib.explore import States
from lclib.page.replay import Replay
from lclib.page.surroundings import Halt, Output, surroundings

Reply = dict[str, Any]


class _Failed(Exception):
    """The reader's code raised an exception. The arguments are a summary and its details."""


def start() -> None:
    """Make `explore` give an explorer's states: the page has the widget already."""
    vars(lclib.explore)["explore"] = lambda scene, /, **controls: States(scene, controls)


def answer(request: str) -> str:
    """Carry out one request. Whatever the reader's code does, there is a reply."""
    arguments, output = json.loads(request), Output()
    tasks: dict[str, Callable[..., Reply]] = {"run": run, "check": check, "draw": draw}
    try:
        with surroundings(output):
            reply = tasks[arguments.pop("task")](**arguments)
    except SyntaxError as error:
        line = (error.text or "").strip()
        magic = " Jupyter's % and ! commands don't work in a page." * line.startswith(("%", "!"))
        detail = f"Line {error.lineno}:\n    {line}\n{type(error).__name__}: {error.msg}"
        reply = _failure(f"Python can't read this code.{magic}", detail)
    except _Failed as failed:
        reply = _failure(*failed.args)
    except Halt as halt:
        reply = {"state": halt.state, "summary": str(halt)}
    return json.dumps(reply | {"printed": output.getvalue()})


def run(cells: Sequence[str], index: int, live: Sequence[int] = ()) -> Reply:
    """Run a cell. `uses` tells, for each `live` explorer, the cells whose code draws it."""
    replay = Replay(cells, index)
    uses = {"uses": {i: feeding(cells, i) for i in live}}
    try:
        _run_cell(replay)
    except _Failed as failed:
        return _failure(*failed.args) | uses
    return {"state": "passed"} | uses


def feeding(cells: Sequence[str], index: int) -> list[int]:
    """The cells that hold the code of the explorer which ends the cell `index`."""
    replay = Replay(cells, index)
    return sorted({statement.cell for statement in replay.earlier(replay.own[-1:])})


def check(cells: Sequence[str], index: int, function: str, key: str) -> Reply:
    """Run an answer's cell, and check it. `context` is the earlier code that it relies on."""
    replay, judge = Replay(cells, index), _judge(key)
    replay.namespace["check"] = vars(lclib.exercises)["check"] = judge
    _run_cell(replay)
    if not callable(replay.namespace.get(function)):
        return _failure(f"There is no function `{function}`. Keep the name that the stub gave it.")
    with _blaming(replay):
        result = judge(replay.namespace[function])
    verdict = result.message.partition(".")[0].lower()
    return {
        "state": "passed" if result.passed else "failed",
        "heading": f"{function}: {verdict}.",
        "summary": result.summary,
        "detail": result.detail,
        "context": [(s.cell, s.text) for s in replay.earlier(replay.own)],
    }


def draw(cells: Sequence[str], index: int, state: Sequence[int]) -> Reply:
    """One scene of the explorer that ends the cell `index`."""
    replay, states = _explorer(tuple(cells), index)
    with _blaming(replay):
        scene = states.draw(state)
    # JSON has no nan, and the renderer leaves out a point that is null.
    return {
        "state": "passed",
        "scene": json.loads(json.dumps(scene), parse_constant=lambda _: None),
    }


_judge = lru_cache(maxsize=None)(self_checks)


@lru_cache(maxsize=4)
def _explorer(cells: tuple[str, ...], index: int) -> tuple[Replay, States]:
    replay = Replay(cells, index)
    with _blaming(replay), contextlib.redirect_stdout(Output()):
        replay.catch_up(replay.own[-1:])
        return replay, replay.run(replay.own[-1])


def _run_cell(replay: Replay) -> None:
    """Run every statement, and show the last one's value, as a notebook does."""
    value = None
    with _blaming(replay):
        with contextlib.redirect_stdout(Output()), contextlib.redirect_stderr(Output()):
            replay.catch_up(replay.own)
        for statement in replay.own:
            value = replay.run(statement)
        if value is not None and not isinstance(value, Result):
            print(repr(value))


@contextlib.contextmanager
def _blaming(replay: Replay) -> Iterator[None]:
    """Report an exception at the lines of the page's code through which it passed."""
    try:
        yield
    except (Exception, SystemExit, KeyboardInterrupt) as raised:
        error = replay.cause(raised)
        if isinstance(error, Halt):
            raise error from None
        places = []
        for frame in traceback.extract_tb(error.__traceback__):
            if (cell := replay.place(frame.filename)) is not None:
                inside = f", in {frame.name}" * (frame.name != "<module>")
                above = " of an earlier cell" * (cell != replay.index)
                places.append(f"Line {frame.lineno}{above}{inside}:\n    {frame.line}")
        detail = "\n".join([*places[-2:], f"{type(error).__name__}: {str(error)[:600]}"])
        whose = "Your code" if error is raised else "An earlier cell that this one needs"
        raise _Failed(f"{whose} raised `{type(error).__name__}`.", detail) from None


def _failure(summary: str, detail: str = "") -> Reply:
    return {"state": "failed", "summary": summary, "detail": detail}
