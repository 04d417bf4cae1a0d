"""Finding an answer by its name, with the statements that it needs and no others.

Scratch cells, plots and experiments are run only if the answer fails without them.
"""

import ast
from collections.abc import Mapping
from dataclasses import dataclass

from lclib.exercises.cells import DEMO
from lclib.slicer.slicing import Slicer
from lclib.slicer.statements import BRANCHING, Statement
from lcteach.reading import own_modules
from lcteach.reading.notebook import Notebook

MOST_VERSIONS = 10

Program = list[Statement]


@dataclass
class Version:
    """One definition of an answer, ready to run."""

    statement: Statement
    # With its helpers as they stand at the notebook's end, and then as they stood earlier. These
    # differ only if a name is used again: a later cell may mend a helper, or spoil it.
    readings: list[Program]
    modules: dict[str, str]  # the student's own, by name
    # With all that comes before its check, and then with all of the notebook.
    wholes: list[Program]

    @property
    def programs(self) -> list[Program]:
        return [*self.readings, *self.wholes]

    @property
    def place(self) -> str:
        return f"cell {self.statement.cell}, line {self.statement.line}"

    @property
    def is_own_work(self) -> bool:
        """Whether it may be an attempt: not a library's function, a class or an empty shell."""
        match node := self.statement.node:
            case ast.FunctionDef():
                return not _is_shell(node)
            case ast.Assign(value=ast.Lambda()):
                return True
            case ast.ImportFrom() | ast.Assign(value=ast.Name() | ast.Attribute()):
                return bool(self.modules) or any(s.defines for s in self.readings[0])
        return not isinstance(node, ast.ClassDef)


def definitions(notebook: Notebook, name: str) -> list[Statement]:
    """The statements that may define a function, last first, and without stubs.

    Code in a Markdown cell comes after that in code cells.
    """

    def standing(statement: Statement) -> int:
        node = statement.node
        alias = isinstance(node, ast.Assign) and isinstance(node.value, ast.Name | ast.Attribute)
        if name in statement.defines or alias or isinstance(node, ast.ImportFrom):
            return 2 if statement.cell in notebook.prose else 3
        return 0 if name in statement.reads else 1  # f = f(x) is scratch; f = wrap(g) may not be

    found = [s for s in reversed(notebook.statements) if name in s.binds and not is_stub(s)]
    return sorted(filter(standing, found), key=standing, reverse=True)


def is_attempted(notebook: Notebook, name: str) -> bool:
    """Whether the notebook has more of a function than a stub or an empty shell."""
    return not all(_is_shell(statement.node) for statement in definitions(notebook, name))


def _is_shell(node: ast.AST) -> bool:
    """Whether it is a function that reads none of its arguments, as with `pass` or `return 0`."""
    if not isinstance(node, ast.FunctionDef):
        return False
    arguments = {a.arg for a in ast.walk(node.args) if isinstance(a, ast.arg)}
    return not any(isinstance(n, ast.Name) and n.id in arguments for n in ast.walk(node))


def versions(notebook: Notebook, name: str, modules: Mapping[str, str]) -> list[Version]:
    """The latest definitions of a function that differ, last first."""
    distinct: dict[str, Statement] = {}
    for statement in definitions(notebook, name):
        distinct.setdefault(statement.text, statement)
    found = []
    for statement in list(distinct.values())[:MOST_VERSIONS]:
        readings = _readings(notebook, name, statement)
        used = own_modules.imported({s for program in readings for s in program}, modules)
        found.append(
            Version(statement, readings, used, _wholes(notebook, name, statement, readings[0]))
        )
    return found


def is_stub(statement: Statement) -> bool:
    """Whether it is a function that does nothing but raise NotImplementedError."""
    node = statement.node
    if not isinstance(node, ast.FunctionDef):
        return False
    body = node.body[1:] if ast.get_docstring(node) else node.body
    raises = len(body) == 1 and isinstance(body[0], ast.Raise)
    return raises and ast.unparse(body[0]).startswith("raise NotImplementedError")


def alters_a_module(program: Program) -> bool:
    """Whether it has a line like `np.max = 0`, whose effect outlasts it."""
    imported = {"np", *(n for s in program if s.is_import for n in s.binds)}
    return any(not imported.isdisjoint(s.changes(imported)) for s in program)


def _readings(notebook: Notebook, name: str, answer: Statement) -> list[Program]:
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
    for horizon in dict.fromkeys([len(statements), cell_end + 1, start + 1]):
        if (program := slicer.needed(wanted, until=horizon)) not in readings:
            readings.append(program)
    return readings


def _wholes(notebook: Notebook, name: str, answer: Statement, needed: Program) -> list[Program]:
    place, wanted = notebook.statements.index(answer), set(needed)
    aside = notebook.prose | notebook.tagged(DEMO)  # a demo may train for minutes
    every = [
        s
        for i, s in enumerate(notebook.statements)
        if s in wanted or not (s.cell in aside or is_stub(s) or (i > place and name in s.binds))
    ]
    checked = max(s.cell for s in every if s is answer or {"check", name} <= s.reads)
    before = [s for s in every if s.cell <= checked or s in wanted]
    return [before] if before == every else [before, every]


def _is_scratch(later: Statement, name: str) -> bool:
    """Whether a statement below the answer rebinds it or only tries it out."""
    if name in later.binds or name not in later.reads:
        return name in later.binds
    return not later.defines and name not in later.changes(set())  # `f.calls = 0`
