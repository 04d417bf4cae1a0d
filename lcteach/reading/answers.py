"""Finding an answer by its name, with the statements that it needs and no others.

Scratch cells, plots and experiments are never run, so they cannot cost points or time.
"""

import ast

from lclib._support.slicing import Slicer, changed_in_place
from lclib._support.statements import BRANCHING, Statement
from lcteach.reading.notebook import Notebook

Program = list[Statement]


def find(notebook: Notebook, name: str) -> Statement | None:
    """The last definition of a function.

    Code in a Markdown cell counts if no code cell has the answer. A stub counts last of all.
    """
    found = [s for s in notebook.statements if name in s.binds]
    return max(
        reversed(found), key=lambda s: _standing(s, name, s.cell in notebook.prose), default=None
    )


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
    coded = {n for s in statements if s.cell not in notebook.prose for n in s.binds}
    statements = [
        s for s in statements if s is answer or s.cell not in notebook.prose or not s.binds & coded
    ]
    start = statements.index(answer)
    statements[start + 1 :] = [s for s in statements[start + 1 :] if not _is_scratch(s, name)]
    cell_end = max(i for i, s in enumerate(statements) if s.cell == answer.cell)
    slicer, readings = Slicer(statements), []
    wanted = [answer]
    if isinstance(answer.node, BRANCHING):  # a draft under `if False:` leaves what came before
        wanted += slicer.needed(names=[name], until=start + 1)
    for horizon in (len(statements), cell_end + 1, start + 1):
        if (program := slicer.needed(wanted, until=horizon)) not in readings:
            readings.append(program)
    return readings


def alters_a_module(program: Program) -> bool:
    """Whether it has a line like `np.max = 0`, whose effect outlasts it."""
    imported = {"np", *(n for s in program if s.is_import for n in s.binds)}
    return any(not imported.isdisjoint(changed_in_place(s.node, imported)) for s in program)


def _is_scratch(later: Statement, name: str) -> bool:
    """Whether a statement below the answer rebinds it or only tries it out."""
    sets_up = later.defines or name in changed_in_place(later.node, set())  # as in `f.calls = 0`
    return name in later.binds or (name in later.reads and not sets_up)


def _standing(statement: Statement, name: str, prose: bool) -> int:
    node = statement.node
    alias = isinstance(node, ast.Assign) and isinstance(
        node.value, ast.Lambda | ast.Name | ast.Attribute
    )
    if is_stub(statement):
        return 0
    if name in statement.defines or alias or isinstance(node, ast.ImportFrom):
        return 2 if prose else 3
    return 0 if name in statement.reads else 1  # f = f(x) is scratch, but f = wrap(g) may not be
