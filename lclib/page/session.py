"""The three things that a page asks of its Python: run a cell, check an answer, draw a scene.

A request and its reply are JSON. `cells` are the fields of each `replay.Cell`, down to the one in
question, and `ids` are those of the statements in every cell of the page. Meanwhile the page is
told what happens (see telling.py), so that it knows even if it has to end this Python.
"""

import contextlib
import gc
import json
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import lclib.exercises
import lclib.explore
from lclib.exercises.drills.homework import serve_handout
from lclib.exercises.drills.serving import serve
from lclib.exercises.sealed import Sealed
from lclib.exercises.target import Target
from lclib.explore import States
from lclib.page import on_demand
from lclib.page.checkpoints import Memory
from lclib.page.originals import Originals
from lclib.page.replay import Cell, Replay, Stopped
from lclib.page.surroundings import Halt, Output, surroundings
from lclib.page.telling import listening, standing, tell
from lclib.plot import screen

Reply = dict[str, Any]

MOST_EXPLORERS = 4
SLOWER = 3  # how much longer a goal may train here than in grading
# Those drawn last, by their code, each with its variables and what the page was told of it.
_explorers: dict[str, tuple[Replay, States, dict[str, Any], dict[str, Any]]] = {}
_memory = Memory()
_keys: dict[str, str] = {}  # each function's cases, packed
_sealed = Sealed(_keys)
_judge = _sealed.check


class _Failed(Exception):
    """The reader's code raised an exception. The argument is the reply."""


def start(keys: str, has_mnist: bool, small: bool) -> None:
    """Take the page's keys, and make `explore` give states: the page has the widget already."""
    _keys.update(json.loads(keys))
    vars(lclib.exercises)["borrow"] = _sealed.borrow
    vars(lclib.explore)["explore"] = lambda scene, /, **controls: States(scene, controls)
    on_demand.install(has_mnist, small)
    gc.freeze()  # so that a collection before each run is quick


def answer(request: str, listener: Callable[[str], None]) -> str:
    """Carry out one request. Whatever the reader's code does, there is a reply."""
    arguments = json.loads(request)
    if arguments["task"] == "drill":  # it runs none of the reader's code
        return json.dumps({"drill": serve(**arguments["request"])})
    if arguments["task"] == "handout":  # nor does this
        return json.dumps({"drill": serve_handout(**arguments["request"])})
    tasks: dict[str, Callable[..., Reply]] = {"run": run, "check": check, "draw": draw}
    task = tasks[arguments.pop("task")]
    cells = [Cell(**fields) for fields in arguments.pop("cells")]
    _memory.keep_only(arguments.pop("ids"))
    if _memory.checkpoints and task is not draw:  # it may change values that they share
        _explorers.clear()
    replay = Replay(cells, _memory)
    replay.enter({"check": _judge})
    output, originals = Output(lambda text: tell(printed=text)), Originals()
    pictures = screen.sending(None if task is draw else lambda picture: tell(picture=picture))
    try:
        with (
            listening(listener),
            surroundings(output, replay.module, _judge),
            pictures,
            originals.kept(),
        ):
            reply = task(replay, **arguments)
    except _Failed as failed:
        reply = failed.args[0]
    except Halt as halt:
        reply = {"state": halt.state, "summary": str(halt)}
    if originals.altered and task is draw:  # that has been undone, and its next scene needs it
        _explorers.clear()
    return json.dumps(reply)


def run(replay: Replay, following: Sequence[str]) -> Reply:
    """Run every statement of a cell, and show the last one's value, as a notebook does."""
    with _blaming(replay):
        value = replay.run(following)
        hushed = replay.cells[-1].source.rstrip().endswith(";")
        if value is not None and not hushed:
            screen.show(value) if screen.can_show(value) else print(repr(value))
    return {"state": "passed"}


def check(replay: Replay, following: Sequence[str], function: str) -> Reply:
    """Run an answer's cell, and check it."""
    run(replay, following)
    with _blaming(replay):
        if not callable(replay.namespace.get(function)):
            summary = f"There is no function `{function}`. Keep the name that the stub gave it."
            return {"state": "failed", "summary": summary}
        tell(reached=(replay.index, 0))
        if isinstance(key := _sealed.key(function), Target):
            tell(allow=SLOWER * key.seconds)
        result = _judge(replay.namespace[function], function)
        missing = re.search(r"NameError: name '(\w+)'", result.detail)
        if missing and missing[1] in replay.failures:
            raise NameError(name=missing[1])
    return {
        "state": result.kind if result.kind in ("passed", "borrowed") else "failed",
        "heading": f"{function}: {result.message.partition('.')[0].lower()}.",
        "summary": result.summary,
        "detail": result.detail,
    }


def draw(replay: Replay, state: Sequence[int] | None) -> Reply:
    """A scene of the explorer that ends a cell. With no state, its controls."""
    code = repr(replay.cells)
    if state is None or code not in _explorers:
        with _blaming(replay):
            if not isinstance(states := replay.last_value(), States):
                raise TypeError("this cell must end with explore(...)")
        _explorers[code] = replay, states, dict(replay.namespace), dict(standing)
        if len(_explorers) > MOST_EXPLORERS:
            del _explorers[next(iter(_explorers))]
    replay, states, variables, news = _explorers[code]
    if state is None:
        starts = zip(states.specs, states.opening())
        return {"state": "passed", "controls": [spec | {"start": i} for spec, i in starts]}
    replay.enter(variables)
    tell(**news)
    with _blaming(replay):
        scene = states.draw(state)
    # JSON has no nan, and the renderer leaves out a point that is null.
    scene = json.loads(json.dumps(scene), parse_constant=lambda _: None)
    return {"state": "passed", "scene": scene}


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
