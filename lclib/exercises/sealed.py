"""Keys as one line of text, so that a handout or a page can check answers without a solution."""

import base64
import gzip
import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from lclib.exercises import catalogue
from lclib.exercises.checking import function_name
from lclib.exercises.result import Result
from lclib.exercises.steps import judge_step, on_loan
from lclib.exercises.target import AnyKey, key_from_json

# Of the data that a handout carries. Format 1 had no slack for single precision, format 2 had each
# mistake's result for every case, and format 3 had no goals, labs or drills.
FORMAT = 4


def pack(
    keys: Iterable[AnyKey],
    loans: Mapping[str, str] | None = None,
    drills: Mapping[str, Any] | None = None,
) -> str:
    """The text that `Sealed` reads. `loans` has the program of each step that may be borrowed."""
    stored = {"format": FORMAT, "keys": [key.to_json() for key in keys], "loans": loans or {}}
    stored |= {"drills": drills} if drills else {}  # see drills/homework.py
    return base64.b64encode(gzip.compress(json.dumps(stored).encode(), mtime=0)).decode()


class Sealed:
    """`check` and `borrow`, from packed keys alone. `packed` has each function's text."""

    def __init__(self, packed: Mapping[str, str]) -> None:
        self.packed = packed

    def key(self, function: str) -> AnyKey:
        return self._opened(function)[0][function]

    def check(self, answer: Callable[..., Any], name: str | None = None) -> Result:
        function = function_name(answer, name)
        return judge_step(function, answer, self.key, lends=bool(self._opened(function)[1]))

    def borrow(self, name: str) -> Callable[..., Any]:
        function = name.replace("-", "_")
        if not (program := self._opened(function)[1].get(function)):
            raise ValueError(f"This page has no solution of {function} to lend.")
        return on_loan(function, program)

    def _opened(self, function: str) -> tuple[dict[str, AnyKey], dict[str, str]]:
        if function not in self.packed:
            raise catalogue.unknown(function, list(self.packed))
        return _unpacked(self.packed[function])


def self_checks(packed: str) -> Callable[..., Result]:
    """The `check` of an assignment, from the keys that its notebook carries."""
    return Sealed(dict.fromkeys(_unpacked(packed)[0], packed)).check


@cache
def drills_in(packed: str) -> dict[str, Any]:
    return _stored(packed).get("drills", {})


@cache
def _unpacked(packed: str) -> tuple[dict[str, AnyKey], dict[str, str]]:
    stored = _stored(packed)
    return {key["function"]: key_from_json(key) for key in stored["keys"]}, stored.get("loans", {})


def _stored(packed: str) -> dict[str, Any]:
    stored = json.loads(gzip.decompress(base64.b64decode(packed)))
    if stored["format"] > FORMAT:
        raise ValueError("This notebook was made by a newer lclib. Upgrade lclib to check it.")
    return stored
