"""Source code as top-level statements, each with the global names that it touches."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

# Statements that may run without giving a value to the names that they mention.
BRANCHING = (ast.If, ast.Try, ast.For, ast.While, ast.With, ast.Match)

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_COMMENT = re.compile(rb"[ \t]*#.*")
_Reads = set[tuple[str, bool]]  # a name, and whether it is read only when a function is called


@dataclass(eq=False)
class Statement:
    """One top-level statement. An import of several names counts as one for each."""

    cell: int
    line: int
    text: str
    node: ast.stmt
    binds: set[str]  # the names that it may give a value
    defines: set[str]  # those of them that it gives a function or a class
    reads_now: set[str]  # the names that it needs in order to run
    reads_later: set[str]  # those that its functions need when they are called

    @property
    def reads(self) -> set[str]:
        return self.reads_now | self.reads_later

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @cached_property
    def effects(self) -> "Effects":
        found = Effects(set(), set(), set())
        for part in ast.walk(self.node):
            match part:
                case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                    found.stores_into.add(root(part))
                case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                    found.calls_on.add(root(method))
                case ast.Global():
                    found.declares.update(part.names)
        return found

    def changes(self, modules: set[str]) -> set[str]:
        """The names whose values it may alter in place. Calling a module's function does not."""
        return self.effects.stores_into | (self.effects.calls_on - modules)


class Effects(NamedTuple):
    """What a statement does to names, at any depth, besides binding them."""

    stores_into: set[str]  # name[i] = ... or name.field = ...
    calls_on: set[str]  # name.append(...), with the result unused
    declares: set[str]  # global name


def parse(text: str, cell: int = 0, first_line: int = 1) -> list[Statement]:
    """The statements of a cell or a file, none of which is run. May raise SyntaxError."""
    source = re.sub(r"\r\n?", "\n", text).encode()  # ast counts columns in bytes
    starts = [0, 0, *accumulate(len(line) + 1 for line in source.split(b"\n"))]
    found = []
    for node in ast.parse(source.decode()).body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        line = first_line + first - 1
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in list(node.names):
                node.names = [alias]
                code = ast.unparse(node)
                found.append(_statement(cell, line, code, ast.parse(code).body[0]))
            continue
        end = starts[node.end_lineno or first] + (node.end_col_offset or 0)
        if comment := _COMMENT.match(source, end):
            end = comment.end()
        code = source[starts[first] + node.col_offset : end].decode()
        found.append(_statement(cell, line, code, node))
    return found


def global_names(text: str) -> set[str]:
    """The global variables that this code reads, at any depth."""
    return {name for statement in parse(text) for name in statement.reads}


def root(node: ast.expr) -> str:
    """The `a` of `a.b[0].c`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _statement(cell: int, line: int, text: str, node: ast.stmt) -> Statement:
    reads = _reads(node)
    defines = {part.name for part in _scope([node]) if isinstance(part, _DEFINITIONS)}
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
        defines = _binds([node])
    now, later = ({name for name, late in reads if late == wanted} for wanted in (False, True))
    return Statement(cell, line, text, node, _binds([node]), defines, now, later)


def _scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and all that is in them, but for the insides of functions and classes."""
    waiting = list(nodes)
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, (*_DEFINITIONS, ast.Lambda, ast.comprehension)):
            waiting += ast.iter_child_nodes(node)


def _binds(nodes: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in _scope(nodes):
        match node:
            case ast.Name(ctx=ast.Store()):
                names.add(node.id)
            case ast.alias() if node.name != "*":
                names.add(node.asname or node.name.partition(".")[0])
            case _ if isinstance(name := getattr(node, "name", None), str) and name != "*":
                names.add(name)  # def, class, `except ... as` and the captures of `match`
    return names


def _reads(node: ast.AST) -> _Reads:
    """The names that a node takes from the code around it."""
    match node:
        case ast.Name():
            return {(node.id, False)} if isinstance(node.ctx, ast.Load) else set()
        case ast.Constant() | ast.expr_context() | ast.operator():
            return set()
        case ast.AugAssign(target=ast.Name(id=name)):
            return {(name, False)} | _reads(node.value)
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
            body = node.body if isinstance(node.body, list) else [node.body]
            shared = {n for s in _scope(body) if isinstance(s, ast.Global) for n in s.names}
            own = _binds(body) | {a.arg for a in _scope([node.args]) if isinstance(a, ast.arg)}
            inside = {name for name, _ in _in_turn(body) if name not in own} | shared
            heading = [node.args, *getattr(node, "decorator_list", [])]
            heading += filter(None, [getattr(node, "returns", None)])
            return _in_turn(heading) | {(name, True) for name in inside}
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            own = _binds(loop.target for loop in node.generators)
            inside_loop = {r for r in _in_turn(ast.iter_child_nodes(node)) if r[0] not in own}
            return _reads(node.generators[0].iter) | inside_loop
        case ast.For():
            in_body = _in_turn(node.body, _binds([node.target]))
            return _in_turn([node.iter, node.target, *node.orelse]) | in_body
        case ast.With():
            return _in_turn(node.items) | _in_turn(node.body, _binds(node.items))
        case ast.expr():
            return set().union(*map(_reads, ast.iter_child_nodes(node)))
    fields = (value if isinstance(value, list) else [value] for _, value in ast.iter_fields(node))
    return set().union(*map(_in_turn, fields))


def _in_turn(nodes: Iterable[object], bound: Iterable[str] = ()) -> _Reads:
    """What a block reads, less what it is sure to have set by then."""
    reads, known = set(), set(bound)
    for node in nodes:
        if isinstance(node, ast.AST):
            reads |= {(name, late) for name, late in _reads(node) if late or name not in known}
            if isinstance(node, ast.stmt) and not isinstance(node, BRANCHING):
                known |= _binds([node])
    return reads
