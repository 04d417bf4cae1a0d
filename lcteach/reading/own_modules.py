"""A student's own modules: scripts that the notebook writes, or that were handed in beside it."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from lclib.slicer.statements import Statement, parse
from lcteach.reading.notebook import UNPARSABLE, Notebook

_NEVER_THEIRS = ("numpy", "lclib", "lcteach")


def module_names(path: str) -> list[str]:
    """`src.helpers` and `helpers` for `src/helpers.py`: either folder may be on `sys.path`."""
    parts = PurePosixPath(re.sub(r"(/__init__)?\.py$", "", path, flags=re.IGNORECASE)).parts
    tails = (parts[i:] for i in range(len(parts)))
    return [
        ".".join(tail)
        for tail in tails
        if all(map(str.isidentifier, tail)) and tail[0] not in _NEVER_THEIRS
    ]


def by_name(files: Mapping[str, str]) -> dict[str, str]:
    """The source of each module, from that of each file. The first of a name is the one."""
    return {name: files[path] for path in reversed(list(files)) for name in module_names(path)}


def imported(statements: Iterable[Statement], modules: Mapping[str, str]) -> dict[str, str]:
    """The modules that these statements import, themselves or through others."""
    found: dict[str, str] = {}
    waiting = list(_imports(statements, "")) if modules else []
    while waiting:
        if (name := waiting.pop()) in modules and name not in found:
            found[name] = modules[name]
            waiting += _imports(statements_of(modules[name]), name)
    return dict(sorted(found.items()))


def spell_out_stars(notebook: Notebook, modules: Mapping[str, str]) -> list[Statement]:
    """The notebook's statements, with `from helpers import *` as one import for each name."""
    statements, done = [], set()
    for s in reversed(notebook.statements):
        own = s.node.module if isinstance(s.node, ast.ImportFrom) and not s.binds else None
        statements.append(s)
        if own and own in modules and own not in done:
            done.add(own)
            names = {name for line in statements_of(modules[own]) for name in line.defines}
            names |= set(re.findall(r"(?m)^def (\w+)", modules[own]))  # it may need a newer Python
            for name in sorted(name for name in names if not name.startswith("_")):
                statements[-1:-1] = parse(f"from {own} import {name}", s.cell, s.line)
    return statements[::-1]


def statements_of(source: str) -> list[Statement]:
    """None if it has a syntax error, which the student hears of when it is imported."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return parse(source)
    except UNPARSABLE:
        return []


def _imports(statements: Iterable[Statement], inside: str) -> Iterator[str]:
    """Every dotted name that an import may load."""
    for node in (node for statement in statements for node in ast.walk(statement.node)):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        start = getattr(node, "module", None)
        # A relative import starts from the module's package, or from itself if it is one.
        bases = [inside, inside.rpartition(".")[0]] if getattr(node, "level", 0) else [""]
        for base in bases:
            for alias in node.names:
                parts = ".".join(filter(None, [base, start, alias.name])).split(".")
                yield from (".".join(parts[: i + 1]) for i in range(len(parts)))
