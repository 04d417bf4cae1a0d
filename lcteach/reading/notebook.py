"""Reading a submitted notebook as a list of Python statements, without running any of it."""

import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import decode_source
from tokenize import TokenError

from lclib._support.statements import Statement, parse

MOST_CODE = 500_000  # characters, not counting the self-checks' data
LONGEST_WITH_MAGICS = 20_000  # IPython's reader takes quadratic time
MOST_BROKEN_LINES = 50  # in one cell; after that only its functions and imports are tried

_UNPARSABLE = (SyntaxError, ValueError, RuntimeError, MemoryError, TokenError)
_CHECK_DATA = re.compile(r"H4sI[\w+/=]{100,}")  # gzip, in base64
_LOOKS_LIKE_CODE = re.compile(r"^\s*(def \w+ *\(|import \w|from [\w.]+ import )", re.MULTILINE)
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*|(?<![^\n ])%time +")  # around code
_PYLAB = re.compile(r"^%pylab\b.*", re.MULTILINE)
_NEXT_STATEMENT = re.compile(r"^(?=[^\s)\]}#])(?!(?:else|elif|except|finally)\b)", re.MULTILINE)


class Unreadable(Exception):
    """A file that cannot be graded. The message is for the student too."""


@dataclass
class Notebook:
    statements: list[Statement] = field(default_factory=list)
    broken: dict[str, str] = field(default_factory=dict)  # a function's name, and its syntax error
    prose: set[int] = field(default_factory=set)  # the Markdown and raw cells that hold code


def read(name: str, content: bytes) -> Notebook:
    """A notebook or a script. Code that does not parse loses only itself."""
    cells = [(n, _CHECK_DATA.sub("", text), prose) for n, text, prose in _cells(name, content)]
    if sum(len(text) for _, text, _ in cells) > MOST_CODE:
        raise Unreadable(f"It has more than {MOST_CODE:,} characters of code.")
    notebook = Notebook()
    with warnings.catch_warnings(action="ignore"):  # such as an invalid escape in a plot's label
        for number, text, prose in cells:
            notebook.prose |= {number} if prose else set()
            try:
                notebook.statements += _statements(text, number, 0)
            except _UNPARSABLE:
                _salvage(notebook, text, number)
    return notebook


def _cells(name: str, content: bytes) -> Iterator[tuple[int, str, bool]]:
    """The number and text of each cell that may hold code, and whether it is prose."""
    try:
        if name.lower().endswith(".py"):
            yield 1, decode_source(content), False
            return
        for number, cell in enumerate(json.loads(content)["cells"], 1):
            text = re.sub(r"\r\n?", "\n", "".join(cell.get("source") or ""))
            text = text.replace("\N{NO-BREAK SPACE}", " ")  # as in code pasted from a web page
            if cell.get("cell_type", "code") == "code":
                yield number, text, False
            elif _LOOKS_LIKE_CODE.search(text) and "<details" not in text:  # no hint or solution
                yield number, re.sub(r"(?m)^ *```.*", "", text), True
    except (*_UNPARSABLE, LookupError, TypeError, AttributeError) as error:
        raise Unreadable(
            f"It is not a whole notebook or script; it may have been cut off ({error})."
        ) from None


def _salvage(notebook: Notebook, text: str, cell: int) -> None:
    """Keep each run of lines that parses, from a cell that does not."""
    pieces, line, broken = _NEXT_STATEMENT.split(text), 0, 0
    while pieces:
        # A statement may go on at the margin, inside a string or after a decorator.
        errors = []
        tries = 8 if broken < MOST_BROKEN_LINES else bool(_LOOKS_LIKE_CODE.match(pieces[0]))
        for count in range(1, min(len(pieces), tries) + 1):
            try:
                notebook.statements += _statements("".join(pieces[:count]), cell, line)
                break
            except _UNPARSABLE as error:
                errors.append(error)
        else:
            count, broken = 1, broken + 1
            if errors and (function := re.match(r"\s*def +(\w+)", pieces[0])):
                notebook.broken[function[1]] = _describe(errors[0], cell, line)
        line += "".join(pieces[:count]).count("\n")
        del pieces[:count]


def _describe(error: Exception, cell: int, offset: int) -> str:
    if not isinstance(error, SyntaxError):
        return f"Cell {cell}: {error}"
    code = (error.text or "").strip()[:200]
    return f"Cell {cell}, line {offset + (error.lineno or 1)}:\n    {code}\n{error.msg}"


def _statements(text: str, cell: int, offset: int) -> list[Statement]:
    try:
        return parse(text, cell, offset + 1)
    except SyntaxError:
        if len(text) > LONGEST_WITH_MAGICS:
            raise
        from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

        text = _PYLAB.sub("from pylab import *", _WRAPPING_MAGIC.sub("", text))
        offset += len(text) - len(text.lstrip("\n"))
        return parse(TransformerManager().transform_cell(text), cell, offset + 1)
