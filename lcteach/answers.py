"""Finding an answer by its name, with the statements that it needs and no others.

Scratch cells, plots and experiments are never run, so they cannot cost points or time.
"""

import ast
import builtins
from collections.abc import Iterator

from lcteach.notebook import Notebook, Statement, declared_global

Program = list[Statement]


def find(notebook: Notebook, name: str) -> Statement | None:
    """The last definition of a function.

    Code in a Markdown cell counts if no code cell has the answer. A stub counts last of all.
    """
    found = [s for s in notebook.statements if name in s.binds]
    return max(reversed(found), key=lambda s: _standing(s, name), default=None)


def is_stub(statement: Statement) -> bool:
    """Whether it is a function that does nothing but raise NotImplementedError."""
    node = statement.node
    if not isinstance(node, ast.FunctionDef):
        return False
    body = node.body[1:] if ast.get_docstring(node) else node.body
    return len(body) == 1 and ast.unparse(body[0]).startswith("raise NotImplementedError")


def programs(notebook: Notebook, name: str, answer: Statement) -> list[Program]:
    """The answer with its helpers as they stand at the notebook's end, then as they stood earlier.

    The readings differ only if a name is used again: a later cell may mend a helper, or spoil it.
    """
    written = {n for s in notebook.statements if not is_stub(s) for n in s.defines}
    statements = [s for s in notebook.statements if not (is_stub(s) and s.binds <= written)]
    start = statements.index(answer)
    statements[start + 1 :] = [s for s in statements[start + 1 :] if not _is_scratch(s, name)]
    cell_end = max(i for i, s in enumerate(statements) if s.cell == answer.cell)
    slicer, readings = _Slicer(statements), []
    for horizon in (len(statements), cell_end + 1, start + 1):
        if (program := slicer.needed(name, start, horizon)) not in readings:
            readings.append(program)
    return readings


def alters_a_module(program: Program) -> bool:
    """Whether it has a line like `np.max = 0`, whose effect outlasts it."""
    imported = {"np", *(n for s in program if _is_import(s) for n in s.binds)}
    return any(not imported.isdisjoint(_changed(s.node, imported)) for s in program)


def _is_scratch(later: Statement, name: str) -> bool:
    """Whether a statement below the answer rebinds it or only tries it out."""
    sets_up = later.defines or name in _changed(later.node, set())  # as in `f.calls = 0`
    return name in later.binds or (name in later.reads and not sets_up)


def _standing(statement: Statement, name: str) -> int:
    node = statement.node
    alias = isinstance(node, ast.Assign) and isinstance(
        node.value, ast.Lambda | ast.Name | ast.Attribute
    )
    if is_stub(statement):
        return 0
    if name in statement.defines or alias or isinstance(node, ast.ImportFrom):
        return 2 if statement.prose else 3
    return 0 if name in statement.reads else 1  # f = f(x) is scratch, but f = wrap(g) may not be


class _Slicer:
    """Follows each global name back to the statements that give it its value."""

    def __init__(self, statements: list[Statement]) -> None:
        self.statements = statements
        self.binders: dict[str, list[int]] = {}
        self.changers: dict[str, list[int]] = {}
        imported = {n for s in statements if _is_import(s) for n in s.binds}
        setters = {n: declared_global(s.node) for s in statements for n in s.defines}
        fillers = {
            n: s.reads.intersection(_changed(s.node, imported))
            for s in statements
            for n in s.defines
        }
        for i, statement in enumerate(statements):
            for name in statement.binds:
                self.binders.setdefault(name, []).append(i)
            changed = {n for f in _run_for_effect(statement.node) for n in fillers.get(f, ())}
            if not statement.defines:
                changed.update(_changed(statement.node, imported))
                changed.update(n for f in statement.reads for n in setters.get(f, ()))
                changed.update(_handed_over(statement.node, {"np", *fillers}) - fillers.keys())
            for name in changed:
                self.changers.setdefault(name, []).append(i)
        self.stars = [i for i, s in enumerate(statements) if _is_import(s) and not s.binds]

    def needed(self, function: str, start: int, horizon: int) -> Program:
        """What statement `start` needs, if its function is called just before `horizon`."""
        chosen, waiting = {i for i in self.stars if i < horizon}, [start]
        if isinstance(self.statements[start].node, _MAY_NOT_BIND):  # a draft under `if False:`
            waiting += self._sources(function, start)
        while waiting:
            if (i := waiting.pop()) in chosen:
                continue
            chosen.add(i)
            statement = self.statements[i]
            # A function's body reads its globals when it is called, the rest when it is defined.
            for name in _read_at_once(statement):
                waiting += self._sources(name, i)
            if statement.defines or isinstance(getattr(statement.node, "value", 0), ast.Lambda):
                for name in statement.reads:
                    waiting += self._sources(name, horizon)
        return [self.statements[i] for i in sorted(chosen)]

    def _sources(self, name: str, before: int) -> list[int]:
        binders = self.binders.get(name, [])
        binders = [i for i in binders if not self.statements[i].prose] or binders
        if not any(i < before for i in binders) and not hasattr(builtins, name):
            before = binders[0] + 1 if binders else before  # cells may be run out of order
        sources = []
        for i in sorted({*binders, *self.changers.get(name, [])}, reverse=True):
            if i < before:
                sources.append(i)
                if i in binders and not isinstance(self.statements[i].node, _MAY_NOT_BIND):
                    break
        return sources


_MAY_NOT_BIND = (ast.If, ast.Try, ast.For, ast.While, ast.With, ast.Match, ast.Import)


def _is_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)


def _read_at_once(statement: Statement) -> set[str]:
    node = statement.node
    if not isinstance(node, ast.FunctionDef):
        return statement.reads
    heading = [n for part in [node.args, *node.decorator_list] for n in ast.walk(part)]
    return {n.id for n in heading if isinstance(n, ast.Name)}


def _run_for_effect(node: ast.stmt) -> list[str]:
    """The functions in `set_up()` and `@register`, which may fill a global table."""
    match node:
        case ast.Expr(value=ast.Call(func=function)):
            return [_root(function)]
        case ast.FunctionDef(decorator_list=decorators):
            return [_root(d.func if isinstance(d, ast.Call) else d) for d in decorators]
    return []


def _handed_over(node: ast.stmt, callers: set[str]) -> set[str]:
    """The arguments in `fill(table)` and `np.fill_diagonal(A, 0)`, which the call may change."""
    match node:
        case ast.Expr(value=ast.Call() as call) if _root(call.func) in callers:
            return {_root(value) for value in [*call.args, *(k.value for k in call.keywords)]}
    return set()


def _changed(node: ast.stmt, imported: set[str]) -> Iterator[str]:
    """The names in `name[i] = ...`, `name.field = ...` and `name.append(...)`."""
    for part in ast.walk(node):
        match part:
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                yield _root(part)
            case ast.Expr(value=ast.Call(func=ast.Attribute() as f)) if _root(f) not in imported:
                yield _root(f)


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
