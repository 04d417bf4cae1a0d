"""The process in which a student's code runs. It is given inputs, and never what is expected.

Each line of JSON on its input is a job, and each line on its output says what came of one.
The portable sandbox is given this file alone, so it imports nothing from lcteach.
"""

import base64
import builtins
import json
import linecache
import os
import re
import sys
from contextlib import suppress
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from lclib.exercises.attempt import Attempt, Outcome, attempt, failure
from lclib.exercises.data import Function, decode, encode

NOT_IN_WEBASSEMBLY = {
    "threads": r"can't start new thread",
    "64-bit integers": r"to dtype\('int32|out of bounds for int32|convert to C long",
    "tqdm": r"'tqdm'",  # it has only a stand-in
}


class _Nothing:
    """Stands in for `display` and `check`: every use of it does nothing."""

    def __call__(self, *args: Any, **keywords: Any) -> "_Nothing":
        return self

    def __getattr__(self, name: str) -> "_Nothing":
        return self


class _IPython(_Nothing):
    """Notes the magics and shell commands that it skips, on which an answer may rest."""

    def __init__(self) -> None:
        self.skipped: list[str] = []

    def run_line_magic(self, name: str, *rest: str) -> None:
        if name not in ("matplotlib", "timeit", "pinfo", "pinfo2"):
            self.skipped.append(f"%{name}")

    run_cell_magic = run_line_magic

    def system(self, command: str) -> None:
        self.skipped.append("a shell")


class _OwnModules(MetaPathFinder, Loader):
    """Imports the student's own modules, from their sources by dotted name."""

    def __init__(self) -> None:
        self.sources: dict[str, str] = {}

    def offer(self, sources: dict[str, str]) -> None:
        """Put these modules in place of the last job's, each to be run afresh."""
        for name, module in list(sys.modules.items()):
            if getattr(module, "__loader__", None) is self:
                del sys.modules[name]
        self.sources = sources

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        package = any(other.startswith(f"{name}.") for other in self.sources)
        known = package or name in self.sources
        return ModuleSpec(name, self, is_package=package) if known else None

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = f"{module.__name__.replace('.', '/')}.py"
        _execute(self.sources.get(module.__name__, ""), module.__file__, vars(module))


OWN_MODULES = _OwnModules()


def _execute(text: str, name: str, namespace: dict[str, Any], line: int = 1) -> None:
    """Run code that begins on this line of the file `name`, and keep it for error messages."""
    own = text.splitlines(keepends=True)
    lines = linecache.cache.setdefault(name, (0, None, [], name))[2]  # type: ignore[misc]
    lines += ["\n"] * (line - 1 - len(lines))
    lines[line - 1 : line - 1 + len(own)] = own
    placed = "\n" * (line - 1) + text
    exec(compile(placed, name, "exec"), namespace)


def run(job: dict[str, Any]) -> dict[str, Any]:
    """Run the statements one by one, whatever each raises, and then try the function."""
    ipython, main, ours = _IPython(), ModuleType("__main__"), sys.modules["__main__"]
    vars(main).update(np=sys.modules["numpy"], get_ipython=lambda: ipython)
    vars(main).update(display=_Nothing(), check=_Nothing())
    sys.modules["__main__"] = main  # where pickle and dataclasses look for a notebook's names
    try:
        reply = _run(job, vars(main))
    finally:
        sys.modules["__main__"] = ours
    return reply | {"lacking": [*reply["lacking"], *ipython.skipped]}


def _run(job: dict[str, Any], namespace: dict[str, Any]) -> dict[str, Any]:
    for path, content in job["files"].items():
        with suppress(OSError):
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_bytes(base64.b64decode(content))
    OWN_MODULES.offer(job["modules"])
    trouble = []
    for cell, line, text in job["statements"]:
        try:
            _execute(text, f"cell {cell}", namespace, line)
        except BaseException as error:
            trouble.append(outcome := failure(error, namespace))
            if isinstance(error, SyntaxError):
                place = f"{error.filename}, line {error.lineno}".replace("cell", "Cell")
                outcome.where = f"{place}:\n    {(error.text or '').strip()[:200]}"
                outcome.error, outcome.error_text = "SyntaxError", error.msg
    namespace |= {name: Function(name, text).build() for name, text in job["stand_ins"].items()}

    cases, answer = decode(json.loads(job["cases"])), namespace.get(job["function"])
    if callable(answer):
        made = attempt(answer, cases, decode(job["driver"]))
    else:
        absent = failure(TypeError(f"{job['function']} is not a function"), namespace)
        made = Attempt([trouble[-1] if trouble else absent] * len(cases))
    problems = [f"{outcome.error}: {outcome.error_text}" for outcome in trouble]
    lacking = _lacking([*trouble, *made.outcomes])
    outcomes = [vars(outcome) | {"value": encode(outcome.value)} for outcome in made.outcomes]
    return vars(made) | {"outcomes": outcomes, "trouble": problems, "lacking": lacking}


def _lacking(outcomes: list[Outcome]) -> list[str]:
    """What the errors show to be missing from this Python, and not from the answer."""
    errors = "\n".join(f"{outcome.error}: {outcome.error_text}" for outcome in outcomes)
    found = set(re.findall(r"No module named '(\w+)", errors))
    found -= {"numpy", "lclib", *(name.partition(".")[0] for name in OWN_MODULES.sources)}
    found |= set(re.findall(r"FileNotFoundError: (?:.*: )?'?(.*?)(?:'| not found|$)", errors, re.M))
    if sys.platform == "emscripten":
        found |= {what for what, sign in NOT_IN_WEBASSEMBLY.items() if re.search(sign, errors)}
    return sorted(found)


def reply(job: str) -> str:
    """The line that answers a job's line."""
    return json.dumps(run(json.loads(job)))


def settle() -> None:
    """Make this Python ready for a student's code."""
    sys.meta_path.insert(0, OWN_MODULES)
    builtins.input = lambda prompt="": ""
    sys.modules["lclib.exercises.definitions"] = None  # type: ignore[assignment]


def main() -> None:
    for resource_limit in sys.argv[1:]:  # such as RLIMIT_AS=2000000000; only bubblewrap sets any
        import resource

        name, value = resource_limit.split("=")
        hard = resource.getrlimit(getattr(resource, name))[1]
        most = int(value) if hard == resource.RLIM_INFINITY else min(int(value), hard)
        resource.setrlimit(getattr(resource, name), (most, most))

    # Keep the pipes for ourselves: whatever the student's code prints goes nowhere.
    jobs, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    settle()

    replies.write(b"ready\n")
    replies.flush()
    for line in jobs:
        replies.write(reply(line.decode()).encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    main()
