"""Running one cell of a page as if the cells before it had run.

Each run starts afresh. Every earlier cell that the reader wrote or changed runs whole. Of the
book's own cells, which are mostly plots and experiments, only the statements run that the page
has found to be needed (see web/tracing.js). What a slow cell made is put back, not made again.
"""

import ast
import gc
import linecache
import random
import re
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np

from lclib.page import snapshot, telling
from lclib.page.checkpoints import CHANCE, Checkpoint, Memory, Record, Step
from lclib.page.surroundings import Output, Unanswerable
from lclib.plot import screen
from lclib.slicer.statements import BRANCHING, Statement, parse

SLOW = 0.1  # seconds. The values at the end of a cell that takes longer are kept.
_MAGIC = re.compile(r"^%time +|^[%!].*", re.MULTILINE)
_SEEDING = re.compile(r"\bseed\(\s*(?!None|\))")


@dataclass
class Cell:
    """A code cell as it stands on the screen."""

    source: str
    key: str = ""  # its place in the page
    steps: dict[str, Any] = field(default_factory=dict)  # a `Step`'s fields, by its first line
    whole: bool = True  # or else only its steps run
    names: list[str] = field(default_factory=list)  # those that it should give a value
    halted: int = 0  # the line at which it had to be stopped, if it had to


Line = tuple[Step, list[Statement]]  # there are several statements in `a = 1; b = 2`


class Stopped(Exception):
    """A name has no value, since the cell that gives it had to be stopped."""


class Replay:
    """The last of `cells`, after the others."""

    def __init__(self, cells: Sequence[Cell], memory: Memory) -> None:
        self.cells, self.index, self.memory = cells, len(cells) - 1, memory
        self.module, self.namespace = memory.module, vars(memory.module)
        self.failures: dict[str, BaseException] = {}  # why a name of an earlier cell has no value
        self._done: dict[str, set[tuple[str, str]]] = {}  # as in a `Checkpoint`
        self._made: dict[str, tuple[str, ...]] = {}  # these two are as in a `Record`
        self._news: dict[str, dict[str, Any]] = {}
        self._seconds, self._lacking = 0.0, False

    def enter(self, variables: dict[str, Any]) -> None:
        """Make these the program's only variables, and the cells its source."""
        self.namespace.clear()
        self.namespace.update(__name__="__main__", __doc__=None, __spec__=None, __package__=None)
        self.namespace.update(variables)
        for i, cell in enumerate(self.cells):
            lines = cell.source.splitlines(keepends=True)
            linecache.cache[_file(i)] = (len(cell.source), None, lines, _file(i))

    def catch_up(self) -> None:
        """Run the earlier cells, quietly. What fails there matters only if its names are read."""
        self._prepare([self._earlier(i) for i in range(self.index)], self._own())

    def run(self, following: Collection[str]) -> Any:
        """Run the last cell, after the others, and return the value of its last statement.

        If it gives other values than it did, the statements `following` it must run again too.
        """
        lines, key, value = self._own(), self.cells[-1].key, None
        ids = {step.id for step, _ in lines}
        if ids.isdisjoint(self.memory.done(but=key)):
            self.memory.checkpoints = [c for c in self.memory.checkpoints if c.cell != key]
        self.catch_up()
        self._seconds = 0
        try:
            for line in lines:
                value = self._carry_out(line)
                screen.flush()
        except Exception as error:
            if not isinstance(error, MemoryError):
                self._settle(ids, following)
            raise
        self._settle(ids, following)
        return value

    def last_value(self) -> Any:
        """The value of the last cell's last statement, after only what that needs."""
        *before, last = self._own()
        chosen = [line for line in before if self._is_chosen(line)]
        self._prepare([*map(self._earlier, range(self.index)), chosen], [last])
        return self._carry_out(last)

    def cause(self, error: BaseException) -> BaseException:
        """The error itself, or the earlier one that left a name undefined."""
        return self.failures.get(error.name or "", error) if isinstance(error, NameError) else error

    def place(self, filename: str | None) -> int | None:
        """The number of the cell that a traceback's file name stands for."""
        return next((i for i in range(len(self.cells)) if _file(i) == filename), None)

    def _own(self) -> list[Line]:
        """The last cell. May raise SyntaxError."""
        source = self.cells[-1].source
        compile(source, _file(self.index), "exec")
        return self._lines(source, self.index)

    def _earlier(self, i: int) -> list[Line]:
        source = self.cells[i].source
        if _MAGIC.search(source) and not _parses(source):  # it comes from Jupyter
            source = _MAGIC.sub("", source)
        try:
            return list(filter(self._is_chosen, self._lines(source, i)))
        except SyntaxError as error:
            error.filename = _file(i)
            self.failures.update(dict.fromkeys(self.cells[i].names, error))
            return []

    def _lines(self, source: str, i: int) -> list[Line]:
        lines = groupby(_statements(source, i), lambda statement: str(statement.line))
        return [(Step(**self.cells[i].steps.get(line, {})), list(on_it)) for line, on_it in lines]

    def _is_chosen(self, line: Line) -> bool:
        first = line[1][0]
        return self.cells[first.cell].whole or str(first.line) in self.cells[first.cell].steps

    def _prepare(self, cells: list[list[Line]], then: list[Line]) -> None:
        gc.collect()  # WebAssembly's memory never shrinks, so the last run's arrays must go first
        keys = [cell.key for cell in self.cells[: len(cells)]]
        steps = [step for lines in cells for step, _ in lines]
        recalled = self.memory.recall(keys, steps, {n for step, _ in then for n in step.needs})
        for key, lines in zip(keys, cells):
            self._seconds = 0
            for line in lines:
                before = self._seconds
                if line[0] in recalled and not all(map(_is_plain_function, line[1])):
                    self._put_back(line[0], recalled[line[0]])
                    continue
                with redirect_stdout(Output()), redirect_stderr(Output()), screen.sending(None):
                    self._attempt(line)
                if self._seconds - before > SLOW and line is not lines[-1]:
                    self.memory.add(self._checkpoint(key))  # a later line may fail, and spoil it
            self.memory.add(self._checkpoint(key))

    def _attempt(self, line: Line) -> None:
        """Run a line of an earlier cell, and note what fails."""
        for statement in line[1]:
            halted = self.cells[statement.cell].halted
            try:
                declares = statement.is_import or isinstance(statement.node, ast.FunctionDef)
                if 0 < halted <= statement.line and not declares:
                    raise Stopped(statement.cell, halted)
                self._carry_out((line[0], [statement]))
            except MemoryError:  # the page starts a new Python, and must know which line it was
                raise
            except (Exception, SystemExit, Unanswerable) as error:
                self.failures.update(dict.fromkeys(statement.binds, self.cause(error)))
                if not isinstance(statement.node, BRANCHING):  # or an older value would stand in
                    for name in statement.binds:
                        self.namespace.pop(name, None)

    def _carry_out(self, line: Line) -> Any:
        """Run statements at their own line, and return the last one's value if it has one."""
        step, statements = line
        for statement in statements:
            telling.tell(reached=(statement.cell, statement.line))
            mode = "eval" if isinstance(statement.node, ast.Expr) else "exec"
            text = "\n" * (statement.line - 1) + statement.text
            with self._noting(step):
                value = eval(compile(text, _file(statement.cell), mode), self.namespace)
        return value

    @contextmanager
    def _noting(self, step: Step) -> Iterator[None]:
        """Note which statements made each name's value, what is said of it, and the time."""
        telling.standing.clear()
        telling.tell(**{k: v for name in step.needs for k, v in self._news.get(name, {}).items()})
        read = self._read(step)
        before = {n: (id(self.namespace.get(n)), self._made.pop(n, ())) for n in step.touches}
        self._done.pop(step.id, None)
        start = time.perf_counter()
        yield
        self._lacking |= "needs" in telling.standing  # a bare `except` has hidden that
        for name, (old, made) in before.items():
            known = name in step.sets or name in step.needs or id(self.namespace.get(name)) != old
            self._made[name] = (step.id,) if known else (*dict.fromkeys([*made, step.id]),)
            self._news[name] = dict(telling.standing)
        if step.id:
            self._done[step.id] = read
            self._seconds += time.perf_counter() - start

    def _read(self, step: Step) -> set[tuple[str, str]]:
        return {(name, self._made[name][-1]) for name in step.needs if name in self._made}

    def _put_back(self, step: Step, records: dict[str, Record]) -> None:
        self._done[step.id] = self._read(step)
        for name in step.touches:
            self._made.pop(name, None)
        for name, record in records.items():
            self.namespace[name] = record.saved.put_back()
            self._made[name], self._news[name] = record.made, record.news
        self.namespace.pop(CHANCE, None)

    def _values(self) -> dict[str, Any]:
        """The variables whose making is known. Unseeded random numbers never come round again."""
        seeded = any(_SEEDING.search(cell.source) for cell in self.cells)
        generators = (np.random.mtrand._rand, vars(random)["_inst"]) if seeded else ()
        values = self.namespace | {CHANCE: generators}
        return {n: values[n] for n, made in self._made.items() if n in values and made[-1]}

    def _checkpoint(self, key: str) -> Checkpoint | None:
        """The present values, if the cell that has just ended was slow."""
        if self._seconds <= SLOW or self._lacking:
            return None
        saved = snapshot.save(self._values(), self.namespace)
        records = {n: Record(self._made[n], each, self._news[n]) for n, each in saved.items()}
        return Checkpoint(key, dict(self._done), records)

    def _settle(self, ids: set[str], following: Collection[str]) -> None:
        """Keep what the reader has just seen, in place of anything that contradicts it."""
        key = self.cells[-1].key
        new = self._checkpoint(key)
        if not self.memory.agrees(ids, self._values()):
            self.memory.forget(following)
        for record in new.records.values() if new else ():
            record.saved.put_back()  # the comparison has put older contents into shared objects
        if not any(c.cell == key and ids - {""} <= c.done.keys() for c in self.memory.checkpoints):
            self.memory.add(new)


def _is_plain_function(statement: Statement) -> bool:
    """Such a function is defined again, which costs nothing, in case its lines have moved."""
    return isinstance(statement.node, ast.FunctionDef) and not statement.reads_now


def _file(cell: int) -> str:
    return f"cell {cell}"


def _parses(source: str) -> bool:
    try:
        return bool(ast.parse(source))
    except SyntaxError:
        return False


_statements = lru_cache(maxsize=256)(parse)
