"""Reading a submitted notebook as a list of Python statements, without running any of it."""

import ast
import json
import re
import warnings
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import decode_source
from itertools import accumulate, islice
from textwrap import dedent
from tokenize import TokenError
from typing import Any

from lclib.slicer.statements import Statement, parse

MOST_CODE = 500_000  # characters, not counting the self-checks' data
LONGEST_WITH_MAGICS = 20_000  # IPython's reader takes quadratic time
MOST_BROKEN_LINES = 50  # in one cell; after that only its functions and imports are tried

FEEDBACK = "lclib-feedback"  # the tag of the cells that grading adds

UNPARSABLE = (SyntaxError, ValueError, RuntimeError, MemoryError, TokenError)
_NOT_UTF_8 = "It is not in the encoding UTF-8, so Python cannot read it. Save it as UTF-8."
_CHECK_DATA = re.compile(r"H4sI[\w+/=]{100,}")  # gzip, in base64
_LOOKS_LIKE_CODE = re.compile(r"^[ \t]*(def \w+ *\(|import \w|from [\w.]+ import )", re.MULTILINE)
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*|(?<![^\n ])%time +")  # around code
_WRITES_FILE = re.compile(r"\s*%%(?:write)?file +(-a +|--append +)?['\"]?([^\s'\"]+)['\"]? *\n")
_RUNS_FILE = re.compile(
    r"^%run +(?:-i +)?['\"]?(?:\S*/)?(\w+)(?:\.py)?['\"]? *(?:#.*)?$", re.MULTILINE
)
_BORROWS = re.compile(r"\w+ *= *borrow\(")  # the book's step is none of the student's work
_PYLAB = re.compile(r"^%pylab\b.*", re.MULTILINE)
_NAMES_SOMETHING = re.compile(r"(?:@.*\n)*\s*(?:(?:def|class) +(\w+)|(\w+) *=(?!=))")
_MAY_NOT_RUN = ast.parse("if ...: pass").body[0]
_NEXT_STATEMENT = re.compile(r"^(?=[^\s)\]}#])(?!(?:else|elif|except|finally)\b)", re.MULTILINE)


class Unreadable(Exception):
    """A file that cannot be graded. The message is for the student too."""


@dataclass
class Notebook:
    cells: list[dict[str, Any]] = field(default_factory=list)  # as they came; a script has none
    script: str = ""  # its whole text, if it is one
    statements: list[Statement] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)  # the self-checks' data, packed
    prose: set[int] = field(default_factory=set)  # the Markdown and raw cells that hold code
    files: dict[str, str] = field(default_factory=dict)  # the files that it writes, by path

    def tagged(self, tag: str) -> set[int]:
        """The numbers of the cells that have this tag."""
        return {number for number, cell in enumerate(self.cells, 1) if tag in _tags(cell)}


def read(name: str, content: bytes) -> Notebook:
    """A notebook or a script. Code that does not parse here is kept apart from the rest."""
    notebook = Notebook()
    if name.lower().endswith(".py"):
        notebook.script = script_text(content)
        texts = {1: notebook.script}
    else:
        notebook.cells = document(content)["cells"]
        texts = _code(notebook)
    notebook.checks = _CHECK_DATA.findall("\n".join(texts.values()))
    texts = {number: _CHECK_DATA.sub("", text) for number, text in texts.items()}
    if sum(map(len, [*texts.values(), *notebook.files.values()])) > MOST_CODE:
        raise Unreadable(f"It has more than {MOST_CODE:,} characters of code.")
    with warnings.catch_warnings(action="ignore"):  # such as an invalid escape in a plot's label
        for number, text in texts.items():
            try:
                notebook.statements += _statements(text, number, 0)
            except UNPARSABLE:
                _salvage(notebook, text, number)
    notebook.statements = [s for s in notebook.statements if not _BORROWS.match(s.text)]
    return notebook


def script_text(content: bytes) -> str:
    """A script, decoded as Python would."""
    try:
        return decode_source(content)
    except (SyntaxError, UnicodeDecodeError):
        raise Unreadable(_NOT_UTF_8) from None


def document(content: bytes) -> dict[str, Any]:
    """A notebook's JSON, with each cell's source as one text, and without earlier feedback."""
    try:
        stored = json.loads(content)
        cells = [
            cell | {"source": re.sub(r"\r\n?", "\n", "".join(cell.get("source") or ""))}
            for cell in stored["cells"]
            if FEEDBACK not in _tags(cell)
        ]
        return stored | {"cells": cells}
    except (*UNPARSABLE, LookupError, TypeError, AttributeError) as error:
        if isinstance(error, UnicodeDecodeError) and error.end < len(content):
            raise Unreadable(_NOT_UTF_8) from None
        raise Unreadable(
            f"It is not a whole notebook; it may have been cut off ({error})."
        ) from None


def _tags(cell: dict[str, Any]) -> list[str]:
    return (cell.get("metadata") or {}).get("tags") or []


def _code(notebook: Notebook) -> dict[int, str]:
    """The text of each cell that may hold code, by its number."""
    texts = {}
    for number, cell in enumerate(notebook.cells, 1):
        text = cell["source"].replace("\N{NO-BREAK SPACE}", " ")  # as in code from a web page
        if cell.get("cell_type", "code") != "code":
            if _LOOKS_LIKE_CODE.search(text) and "<details" not in text:  # no hint or solution
                texts[number] = re.sub(r"(?m)^ *```.*", "", text)
                notebook.prose.add(number)
        elif magic := _WRITES_FILE.match(text):
            before = notebook.files.get(magic[2], "") if magic[1] else ""
            notebook.files[magic[2]] = f"{before}{text[magic.end() :]}\n"
        else:
            texts[number] = _RUNS_FILE.sub(r"from \1 import *", text)
    return texts


def _salvage(notebook: Notebook, text: str, cell: int) -> None:
    """Take a cell that does not parse apart, into runs of lines."""
    pieces, line, broken = deque(_NEXT_STATEMENT.split(text)), 0, 0
    while pieces:
        # A statement may go on at the margin, inside a string or after a decorator.
        tries = 8 if broken < MOST_BROKEN_LINES else bool(_LOOKS_LIKE_CODE.match(pieces[0]))
        runs = list(accumulate(islice(pieces, tries)))
        for count, run in enumerate(runs, 1):  # noqa: B007
            with suppress(*UNPARSABLE):
                notebook.statements += _statements(run, cell, line)
                break
        else:
            count, broken = next((i for i, run in enumerate(runs, 1) if _ends(run)), 1), broken + 1
            notebook.statements += [_unread(run, cell, line + 1) for run in runs[count - 1 : count]]
        line += "".join(pieces.popleft() for _ in range(count)).count("\n")


def _ends(run: str) -> bool:
    """Whether these lines may be a whole statement."""
    unclosed = run.count('"""') % 2 or run.count("'''") % 2
    return not unclosed and not run.rstrip().rpartition("\n")[2].startswith("@")


def _unread(text: str, cell: int, line: int) -> Statement:
    """A statement that is left for the Python that runs it to parse: that may be a newer one."""
    names = {named[1] or named[2]} if (named := _NAMES_SOMETHING.match(text)) else set()
    words = set(re.findall(r"[^\W\d]\w*", text)) - names
    return Statement(cell, line, dedent(text).rstrip(), _MAY_NOT_RUN, names, names, set(), words)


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
