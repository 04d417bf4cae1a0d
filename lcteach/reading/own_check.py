"""What the student's own `check` said, as the hand-in shows it. A forgery earns only a hold."""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lclib.exercises.result import fingerprint
from lclib.exercises.target import AnyKey
from lcteach.assignment import Task
from lcteach.reading.answers import Version
from lcteach.reading.notebook import Notebook
from lcteach.reading.own_modules import statements_of

LARGEST_CHECKS = 50 * 2**20  # bytes, unpacked


class OwnCheck(NamedTuple):
    correct: bool = False  # whether it called this very code correct, on the grader's own cases
    text: str = ""


def own_check(notebook: Notebook, task: Task, version: Version | None) -> OwnCheck:
    """The last verdict on the exercise that the notebook shows."""
    verdict = re.compile(rf"(?im)^{task.public.function}: (correct|not yet|not attempted)\.")
    shown = [
        (number, found[-1].lower() == "correct", text)
        for number, cell in enumerate(notebook.cells, 1)
        for text in _results(cell)
        if (found := verdict.findall(text))
    ]
    if not shown:
        return OwnCheck()
    number, correct, text = shown[-1]
    if not correct:
        return OwnCheck(text=text)
    return OwnCheck(_is_about(version, number, text) and _same_cases(notebook, task.public))


def _results(cell: dict[str, Any]) -> Iterator[str]:
    """The text of each output. A web page also notes its verdict, which holds until Jupyter's."""
    with suppress(AttributeError, TypeError):  # it is whatever the file says
        noted = (cell.get("metadata") or {}).get("lclib") or {}
        result, from_the_page = noted.get("result") or {}, not cell.get("execution_count")
        digest = f"{zlib.crc32(cell['source'].strip().encode(errors='replace')):x}"
        if from_the_page and result.get("of", digest) != digest:
            return  # the cell has been edited since
        for output in cell.get("outputs") or []:
            data = output.get("data") or {}
            forms = output.get("text"), data.get("text/plain"), data.get("text/html")
            yield "\n".join("".join(form or "") for form in forms)
        if from_the_page and (noted.get("passed") or result.get("state") == "passed"):
            yield f"{noted.get('exercise')}: correct.".replace("-", "_")


def _is_about(version: Version | None, cell: int, text: str) -> bool:
    """Whether a verdict may be on this version. Jupyter keeps an output when its cell is edited."""
    if not version:
        return True
    if not (code := re.search(r'data-code="(\w+)"', text)):
        return cell >= version.statement.cell
    own = [s for source in version.modules.values() for s in statements_of(source)]
    return code[1] in {fingerprint(s.text) for s in [*version.readings[0], *own]}


def _same_cases(notebook: Notebook, key: AnyKey) -> bool:
    """Whether they may be: the exercise may have been corrected since the notebook went out."""
    carried = [_carried(packed).get(key.function) for packed in notebook.checks[-3:]]
    return not any(carried) or _checksum_of(key) in carried


@lru_cache(maxsize=8)
def _carried(packed: str) -> dict[str, int]:
    with suppress(ValueError, LookupError, TypeError, RecursionError, zlib.error):
        text = zlib.decompressobj(wbits=31).decompress(base64.b64decode(packed), LARGEST_CHECKS)
        return {key["function"]: _checksum(key) for key in json.loads(text)["keys"]}
    return {}


@cache
def _checksum_of(key: AnyKey) -> int:
    return _checksum(key.to_json())


def _checksum(stored: dict[str, Any]) -> int:
    deciding = ("cases", "expected", "data", "score", "tiers")  # a goal has the last three
    return zlib.crc32(json.dumps([stored.get(name) for name in deciding]).encode())
