"""The three things that a page asks of its Python: run a cell, check an answer, draw a scene.

A request and its reply are JSON. `cells` are the fields of each `replay.Cell`, down to the one in
question. Meanwhile the page is told what is printed and which line is reached, so that it knows
both even if it has to end this Python.
"""

import contextlib
import json
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import lclib.explore
from lclib.exercises import Result, catalogue, self_checks
from lclib.exercises.checking import function_name
from lclib.explore import States
from lclib.page.originals import Originals
from lclib.page.replay import Cell, Replay, Stopped
from lclib.page.surroundings import Halt, Output, surroundings

Reply = dict[str, Any]

MOST_EXPLORERS = 4
_explorers: dict[str, tuple[Replay, States]] = {}  # those drawn last, by their code
_keys: dict[str, str] = {}  # each function's cases, packed


class _Failed(Exception):
    """The reader's code raised an exception. The argument is the reply."""


def start(keys: str) -> None:
    """Take the page's keys, and make `explore` give states: the page has the widget already."""
    _keys.update(json.loads(keys))
    vars(lclib.explore)["explore"] = lambda scene, /, **controls: States(scene, controls)


def answer(request: str, tell: Callable[[str], None]) -> str:
    """Carry out one request. Whatever the reader's code does, there is a reply."""
    arguments = json.loads(request)
    tasks: dict[str, Callable[..., Reply]] = {"run": run, "check": check, "draw": draw}
    task = tasks[arguments.pop("task")]
    cells = [Cell(**fields) for fields in arguments.pop("cells")]
    replay = Replay(cells, lambda *place: tell(json.dumps({"reached": place})))
    replay.namespace["check"] = _judge
    output, originals = Output(lambda text: tell(json.dumps({"printed": text}))), Originals()
    try:
        with surroundings(output, replay.module, _judge), originals.kept():
            reply = task(replay, **arguments)
    except _Failed as failed:
        reply = failed.args[0]
    except Halt as halt:
        reply = {"state": halt.state, "summary": str(halt)}
    if originals.altered and task is draw:  # that has been undone, and its next scene needs it
        _explorers.clear()
    return json.dumps(reply)


def run(replay: Replay) -> Reply:
    """Run every statement of a cell, and show the last one's value, as a notebook does."""
    with _blaming(replay):
        statements, value = replay.own(), None
        replay.catch_up()
        for statement in statements:
            value = replay.run(statement)
        hushed = replay.cells[-1].source.rstrip().endswith(";")
        if value is not None and not hushed:
            print(repr(value))
    return {"state": "passed"}


def check(replay: Replay, function: str) -> Reply:
    """Run an answer's cell, and check it."""
    run(replay)
    with _blaming(replay):
        if not callable(replay.namespace.get(function)):
            summary = f"There is no function `{function}`. Keep the name that the stub gave it."
            return {"state": "failed", "summary": summary}
        replay.reached(replay.index, 0)
        result = _judge(replay.namespace[function], function)
        missing = re.search(r"NameError: name '(\w+)'", result.detail)
        if missing and missing[1] in replay.failures:
            raise NameError(name=missing[1])
    return {
        "state": "passed" if result.passed else "failed",
        "heading": f"{function}: {result.message.partition('.')[0].lower()}.",
        "summary": result.summary,
        "detail": result.detail,
    }


def draw(replay: Replay, state: Sequence[int] | None) -> Reply:
    """A scene of the explorer that ends a cell. With no state, its controls."""
    code = repr(replay.cells)
    if state is None or code not in _explorers:
        with _blaming(replay):
            *before, last = replay.own()
            replay.catch_up()
            replay.prepare(before)
            if not isinstance(states := replay.run(last), States):
                raise TypeError("this cell must end with explore(...)")
        _explorers[code] = replay, states
        if len(_explorers) > MOST_EXPLORERS:
            del _explorers[next(iter(_explorers))]
    replay, states = _explorers[code]
    if state is None:
        starts = zip(states.specs, states.opening())
        return {"state": "passed", "controls": [spec | {"start": i} for spec, i in starts]}
    sys.modules["__main__"] = replay.module
    with _blaming(replay):
        scene = states.draw(state)
    # JSON has no nan, and the renderer leaves out a point that is null.
    scene = json.loads(json.dumps(scene), parse_constant=lambda _: None)
    return {"state": "passed", "scene": scene}


def _judge(answer: Callable[..., Any], name: str | None = None) -> Result:
    """The page's `check`."""
    if (name := function_name(answer, name)) not in _keys:
        raise catalogue.unknown(name, list(_keys))
    return _unpacked(_keys[name])(answer, name)


_unpacked = lru_cache(maxsize=None)(self_checks)


@contextlib.contextmanager
def _blaming(replay: Replay) -> Iterator[None]:
    """Report an exception. `places` are the lines of the page's code through which it passed."""
    try:
        yield
    except Halt:
        raise
    except BaseException as raised:
        error = replay.cause(raised)
        if isinstance(error, Halt):
            raise error from None
        kind, text = type(error).__name__, str(error)[:600]
        frames = [(f.filename, f.lineno, f.name) for f in traceback.extract_tb(error.__traceback__)]
        places = [(replay.place(file), line, name) for file, line, name in frames]
        earlier = "An earlier cell that this one needs"
        summary = f"{'Your code' if error is raised else earlier} raised `{kind}`."
        detail = f"{kind}: {text}"
        if isinstance(error, Stopped):
            places, detail = [(error.args[0], error.args[1], "<module>")], ""
            summary = f"{earlier} was stopped before its end. Run it again."
        elif isinstance(error, SyntaxError) and (cell := replay.place(error.filename)) is not None:
            places, detail = [(cell, error.lineno, "<module>")], f"{kind}: {error.msg}"
            magic = (error.text or "").strip().startswith(("%", "!"))
            summary = f"Python can't read {'this code' if error is raised else earlier.lower()}."
            summary += " Jupyter's % and ! commands don't work in a page." * magic
        places = [place for place in places if place[0] is not None][-100:]
        reply = {"state": "failed", "summary": summary, "detail": detail, "places": places}
        raise _Failed(reply) from None
