"""Running one cell of a page as if the cells before it had run.

Each run starts afresh. Every earlier cell that the reader wrote or changed runs whole. Of the
book's own cells, which are mostly plots and experiments, only the statements run that the page
has found to be needed (see web/tracing.js).
"""

import ast
import copy
import linecache
import re
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache
from types import ModuleType
from typing import Any

from lclib.page.surroundings import Output, Unanswerable
from lclib.slicer.statements import BRANCHING, Statement, parse

SLOW = 0.1  # seconds. A statement that takes longer is remembered, if it has a key.
_MAGIC = re.compile(r"^%time +|^[%!].*", re.MULTILINE)
_remembered: dict[str, dict[str, Any]] = {}


@dataclass
class Cell:
    """A code cell as it stands on the screen."""

    source: str
    # The first lines of the statements to run, or None for all. Each has a key, or else "".
    # Statements with equal keys give their names equal values, and do nothing else.
    lines: dict[str, str] | None = None
    names: list[str] = field(default_factory=list)  # those that it should give a value
    halted: int = 0  # the line at which it had to be stopped, if it had to


class Stopped(Exception):
    """A name has no value, since the cell that gives it had to be stopped."""


class Replay:
    """The last of `cells`, after the others. `reached(cell, line)` hears of each statement."""

    def __init__(self, cells: Sequence[Cell], reached: Callable[[int, int], None]) -> None:
        self.cells, self.index, self.reached = cells, len(cells) - 1, reached
        self.module = ModuleType("__main__")
        self.namespace = vars(self.module)
        self.failures: dict[str, BaseException] = {}  # why a name of an earlier cell has no value
        for i, cell in enumerate(cells):
            lines = cell.source.splitlines(keepends=True)
            linecache.cache[_file(i)] = (len(cell.source), None, lines, _file(i))

    def own(self) -> list[Statement]:
        """The statements of the last cell. May raise SyntaxError."""
        source = self.cells[-1].source
        compile(source, _file(self.index), "exec")
        return _statements(source, self.index)

    def catch_up(self) -> None:
        """Run the earlier cells, quietly. What fails there matters only if its names are read."""
        for i, cell in enumerate(self.cells[:-1]):
            source = cell.source
            try:
                if _MAGIC.search(source) and not _parses(source):  # it comes from Jupyter
                    source = _MAGIC.sub("", source)
                with redirect_stdout(Output()), redirect_stderr(Output()):
                    self.prepare(_statements(source, i))
            except SyntaxError as error:
                error.filename = _file(i)
                self.failures.update(dict.fromkeys(cell.names, error))

    def prepare(self, statements: Sequence[Statement]) -> None:
        """Run those of these statements that are needed, and note what fails."""
        for statement in statements:
            cell = self.cells[statement.cell]
            key = "" if cell.lines is None else cell.lines.get(str(statement.line))
            if key is None:
                continue
            try:
                declares = statement.is_import or isinstance(statement.node, ast.FunctionDef)
                if 0 < cell.halted <= statement.line and not declares:
                    raise Stopped(statement.cell, cell.halted)
                self._run_once(statement, key)
            except MemoryError:  # the page starts a new Python, and must know which line it was
                raise
            except (Exception, SystemExit, Unanswerable) as error:
                self.failures.update(dict.fromkeys(statement.binds, self.cause(error)))
                if not isinstance(statement.node, BRANCHING):  # or an older value would stand in
                    for name in statement.binds:
                        self.namespace.pop(name, None)

    def cause(self, error: BaseException) -> BaseException:
        """The error itself, or the earlier one that left a name undefined."""
        return self.failures.get(error.name or "", error) if isinstance(error, NameError) else error

    def run(self, statement: Statement) -> Any:
        """Run one statement at its own line, and return its value if it is an expression."""
        self.reached(statement.cell, statement.line)
        mode = "eval" if isinstance(statement.node, ast.Expr) else "exec"
        code = compile("\n" * (statement.line - 1) + statement.text, _file(statement.cell), mode)
        return eval(code, self.namespace)

    def place(self, filename: str | None) -> int | None:
        """The number of the cell that a traceback's file name stands for."""
        return next((i for i in range(len(self.cells)) if _file(i) == filename), None)

    def _run_once(self, statement: Statement, key: str) -> None:
        if key in _remembered:
            self.namespace.update(copy.deepcopy(_remembered[key]))
            return
        start = time.perf_counter()
        self.run(statement)
        if key and isinstance(statement.node, ast.Assign) and time.perf_counter() - start > SLOW:
            _remembered[key] = copy.deepcopy({n: self.namespace[n] for n in statement.binds})


def _file(cell: int) -> str:
    return f"cell {cell}"


def _parses(source: str) -> bool:
    try:
        return bool(ast.parse(source))
    except SyntaxError:
        return False


_statements = lru_cache(maxsize=256)(parse)
