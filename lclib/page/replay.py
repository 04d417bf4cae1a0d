"""Running one cell of a page as if the cells before it had run.

Most of a chapter is plots and experiments that a given cell does not need, and that the browser
could not run. So each run starts afresh, with just the earlier statements that it depends on.
"""

import ast
import copy
import linecache
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from lclib._support.slicing import Slicer
from lclib._support.statements import Statement, parse
from lclib.page.surroundings import Unanswerable

SLOW = 0.1  # seconds. An assignment that takes longer is remembered, and not run again.
_remembered: dict[tuple[str, ...], dict[str, Any]] = {}


class Replay:
    """The cell `index` of a page whose code cells are `cells`. May raise SyntaxError."""

    def __init__(self, cells: Sequence[str], index: int) -> None:
        self.cells, self.index = cells, index
        compile(cells[index], _file(index), "exec")
        self.own = _statements(cells[index], index)
        earlier = [s for i in range(index) for s in _statements(cells[i], i)]
        self.slicer = Slicer([*earlier, *self.own], stateful=["rng"])
        self.namespace: dict[str, Any] = {"__name__": "__main__"}
        self.failures: dict[str, BaseException] = {}  # why a name of an earlier cell has no value

    def earlier(self, wanted: Sequence[Statement]) -> list[Statement]:
        """The other statements that the wanted ones need."""
        return [s for s in self.slicer.needed(wanted) if s not in wanted]

    def catch_up(self, wanted: Sequence[Statement]) -> None:
        """Run what the wanted statements need. What fails matters only if its names are read."""
        for statement in self.earlier(wanted):
            try:
                self._run_once(statement)
            except (Exception, Unanswerable) as error:
                self.failures.update(dict.fromkeys(statement.binds, self.cause(error)))

    def cause(self, error: BaseException) -> BaseException:
        """The error itself, or the earlier one that left a name undefined."""
        return self.failures.get(error.name or "", error) if isinstance(error, NameError) else error

    def run(self, statement: Statement) -> Any:
        """Run one statement at its own line, and return its value if it is an expression."""
        name, source = _file(statement.cell), self.cells[statement.cell]
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        mode = "eval" if isinstance(statement.node, ast.Expr) else "exec"
        code = compile("\n" * (statement.line - 1) + statement.text, name, mode)
        return eval(code, self.namespace)

    def place(self, filename: str) -> int | None:
        """The number of the cell that a traceback's file name stands for."""
        return next((i for i in range(len(self.cells)) if _file(i) == filename), None)

    def _run_once(self, statement: Statement) -> None:
        if not isinstance(statement.node, ast.Assign):
            self.run(statement)
            return
        history = self.slicer.needed([statement], until=self.slicer.places[statement])
        key = tuple(s.text for s in history)
        if key in _remembered:
            self.namespace.update(copy.deepcopy(_remembered[key]))
            return
        start = time.perf_counter()
        self.run(statement)
        plain = all(isinstance(target, ast.Name | ast.Tuple) for target in statement.node.targets)
        draws = any("rng" in s.binds for s in history)
        if time.perf_counter() - start > SLOW and plain and not draws:
            _remembered[key] = copy.deepcopy({n: self.namespace[n] for n in statement.binds})


def _file(cell: int) -> str:
    return f"cell {cell}"


@lru_cache(maxsize=256)
def _statements(source: str, cell: int) -> list[Statement]:
    try:
        return parse(source, cell)
    except SyntaxError:  # an unfinished answer further up
        return []
