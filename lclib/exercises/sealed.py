"""Keys as one line of text, so that a handout or a page can check answers without a solution."""

import base64
import gzip
import json
from collections.abc import Callable, Iterable
from typing import Any

from lclib.exercises import catalogue
from lclib.exercises.checking import function_name
from lclib.exercises.diagnosis import judge
from lclib.exercises.key import Key
from lclib.exercises.result import Result

# Of the data that a handout carries. Format 1 had no slack for single precision, and format 2 had
# each mistake's result for every case.
FORMAT = 3


def pack(keys: Iterable[Key]) -> str:
    """The text that `self_checks` reads."""
    stored = json.dumps({"format": FORMAT, "keys": [key.to_json() for key in keys]})
    return base64.b64encode(gzip.compress(stored.encode(), mtime=0)).decode()


def self_checks(packed: str) -> Callable[..., Result]:
    """The `check` of an assignment, from the keys that its notebook carries."""
    stored = json.loads(gzip.decompress(base64.b64decode(packed)))
    if stored["format"] > FORMAT:
        raise ValueError("This notebook was made by a newer lclib. Upgrade lclib to check it.")
    keys = {key["function"]: Key.from_json(key) for key in stored["keys"]}

    def check(answer: Callable[..., Any], name: str | None = None) -> Result:
        if (name := function_name(answer, name)) not in keys:
            raise catalogue.unknown(name, list(keys))
        return judge(keys[name], answer)

    return check
