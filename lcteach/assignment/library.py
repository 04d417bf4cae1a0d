"""The parts of lclib that some code uses: a solution when it is set, an answer when it is read."""

import ast
import builtins
from collections.abc import Sequence

from lclib.slicer.statements import global_names


def library_names(statements: Sequence[str], used: Sequence[str]) -> set[str]:
    """Dotted names such as `lclib.activations.softmax`, however the code imported them.

    An import counts if the code reads its name, or if that name is among `used`.
    """
    nodes = [node for text in statements for node in ast.walk(ast.parse(text))]
    imported = _imports(nodes, {name for text in statements for name in global_names(text)})
    found = {imported[name] for name in used if name in imported}
    inner = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and id(node) not in inner:
            first, dot, rest = (path := ast.unparse(node)).partition(".")
            if first in imported and path.replace(".", "").isidentifier():
                found.add(imported[first] + dot + rest)
        elif isinstance(node, ast.Call) and "import" in ast.unparse(node.func):
            found |= {str(a.value) for a in node.args if isinstance(a, ast.Constant)}
    return {name for name in found if name.partition(".")[0] == "lclib"}


def _imports(nodes: list[ast.AST], read: set[str]) -> dict[str, str]:
    """What each imported name stands for. `import *` is taken to supply the names left over."""
    own = {getattr(node, "name", None) for node in nodes} | {"np", *dir(builtins)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    imported: dict[str, str] = {}
    starred: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                package = alias.name.partition(".")[0]
                imported[alias.asname or package] = alias.name if alias.asname else package
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                imported[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                if alias.name == "*":
                    starred |= {name: f"{node.module}.{name}" for name in read - own}
    return starred | imported
