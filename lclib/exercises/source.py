"""A function as self-contained source text: to print, to spoil, and to send to another process."""

import ast
import inspect
import linecache
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from itertools import groupby
from typing import Any

from lclib.slicer.slicing import Slicer
from lclib.slicer.statements import Statement, global_names, parse

NUMPY = "import numpy as np"
DEFINITIONS = "lclib.exercises.definitions"


@cache
def program(function: Callable[..., Any], above: frozenset[str] = frozenset()) -> str:
    """The function, after the imports, constants and helpers that it uses from its file.

    Those named in `above` are left out: in a lab, an earlier cell has them.
    """
    return _excerpt(_file(function), [function.__name__], above)


def stub(
    function: Callable[..., Any], given: Iterable[str], above: frozenset[str] = frozenset()
) -> str:
    """The function's signature and docstring, after the things that a student is given."""
    path, definition = _file(function), _definition(function)
    node = definition.node
    assert isinstance(node, ast.FunctionDef)
    if not ast.get_docstring(node):
        raise ValueError(f"{function.__name__} needs a docstring: it becomes the stub's.")
    head = "\n".join(definition.text.splitlines()[: node.body[0].end_lineno])
    body = f"{head}\n    raise NotImplementedError  # replace this line with your code"
    if missing := set(given) - _slicer(path).first_bound.keys():
        raise ValueError(f"given names {sorted(missing)}, which {path} does not define.")
    before = _excerpt(path, [*given, *global_names(body)], above, without=NUMPY)
    return f"{before}\n\n\n{body}".lstrip()


def edited(text: str, edits: Mapping[str, str]) -> str:
    """The program without its docstrings, and with each edit made in its one place."""
    text = _undocumented(text)
    for old, new in edits.items():
        if (count := text.count(old)) != 1:
            raise ValueError(f"An edit needs {old!r} once in the solution, not {count} times.")
        text = text.replace(old, new)
    return text


def result_names(function: Callable[..., Any]) -> list[str]:
    """`["E", "grad"]` for a function that ends with `return E, grad`."""
    node = _definition(function).node
    assert isinstance(node, ast.FunctionDef)
    match node.body[-1]:
        case ast.Return(value=ast.Tuple(elts=parts)):
            return [
                p.id if isinstance(p, ast.Name) else f"result[{i}]" for i, p in enumerate(parts)
            ]
    return []


def _file(function: Callable[..., Any]) -> str:
    if not inspect.isfunction(function) or "<" in function.__qualname__:
        raise ValueError(
            f"{function!r} must be written with def at the top level of the exercise's file. "
            "To give it data, use functools.partial."
        )
    return function.__code__.co_filename


def _definition(function: Callable[..., Any]) -> Statement:
    return [s for s in _slicer(_file(function)).statements if function.__name__ in s.defines][-1]


def _excerpt(path: str, names: Iterable[str], above: frozenset[str], without: str = "") -> str:
    """The statements that define `names`, and all that they use, laid out as in a module."""
    slicer = _slicer(path)
    if above:
        slicer = Slicer([s for s in slicer.statements if s.is_import or not s.binds & above])
    texts = [s.text for s in slicer.needed(names=names) if s.text != without]
    imports = [text for text in dict.fromkeys(texts) if text.startswith(("import ", "from "))]
    header = "\n\n".join("\n".join(group) for _, group in groupby(imports, _import_section))
    return "\n\n\n".join(filter(None, [header, *(t for t in texts if t not in imports)]))


def _import_section(line: str) -> tuple[bool, bool]:
    package = line.split()[1].partition(".")[0]
    return package in sys.stdlib_module_names, package == "lclib"


@cache
def _slicer(path: str) -> Slicer:
    """The file's statements, without the annotations that would bring in the names of types."""
    return Slicer([parse(_unannotated(s.text))[0] if s.defines else s for s in _statements(path)])


def _statements(path: str) -> Iterator[Statement]:
    """What the book's definitions share is written out, since no page or sandbox can import it."""
    for statement in parse("".join(linecache.getlines(path))):
        match statement.node:
            case ast.ImportFrom(module=str(module)) if module.startswith(f"{DEFINITIONS}._"):
                yield from _statements(inspect.getfile(import_module(module)))
            case _:
                yield statement


@cache
def _undocumented(text: str) -> str:
    lines = text.splitlines()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            for i in range(node.body[0].lineno - 1, node.body[0].end_lineno or 0):
                lines[i] = ""
    return "\n".join(lines)


def _unannotated(text: str) -> str:
    """The code with its signatures as a student would write them, comments kept."""
    lines = text.splitlines()
    functions = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FunctionDef)]
    for node in sorted(functions, key=lambda node: -node.lineno):
        end = node.body[0].lineno - 1
        while end > node.lineno and lines[end - 1].strip()[:1] in ("", "#"):
            end -= 1
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        arguments = ast.unparse(node.args).replace("'", '"')
        if end >= node.lineno:  # a one-line function stays as it is
            lines[node.lineno - 1 : end] = [f"{' ' * node.col_offset}def {node.name}({arguments}):"]
    return "\n".join(lines)
