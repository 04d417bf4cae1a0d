"""Which statements a piece of code needs, found by following names and without running anything."""

import ast
import builtins
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from lclib.slicer.statements import BRANCHING, Statement, root


class Slicer:
    """Follows each global name back to the statements that give it its value, or change it.

    `stateful` names objects that change whenever they are used, such as a random generator.
    """

    def __init__(self, statements: Sequence[Statement], stateful: Iterable[str] = ()) -> None:
        self.statements = statements
        self.places = {statement: i for i, statement in enumerate(statements)}
        self.stars = [i for i, s in enumerate(statements) if s.is_import and not s.binds]
        self.first_bound: dict[str, int] = {}
        self.touches: dict[str, list[int]] = defaultdict(list)  # where a name is bound or changed
        for i, changed in enumerate(_changes(statements, set(stateful))):
            for name in statements[i].binds:
                self.first_bound.setdefault(name, i)
            for name in statements[i].binds | changed:
                self.touches[name].append(i)
        # Between two of these places, every function sees the same globals.
        late = {name for statement in statements for name in statement.reads_later}
        self.turns = sorted({0, *(i + 1 for name in late for i in self.touches[name])})

    def needed(
        self, wanted: Iterable[Statement] = (), names: Iterable[str] = (), until: int | None = None
    ) -> list[Statement]:
        """The `wanted` statements and those that give `names`, with all that they need, in order.

        The names, and the globals of functions, get the values that they have once the first
        `until` statements have run: by default, all of them.
        """
        end = len(self.statements) if until is None else until
        chosen: set[int] = set()
        followed: set[tuple[str, int]] = set()
        called: set[tuple[str, int]] = set()
        waiting = [self.places[s] for s in wanted] + [i for i in self.stars if i < end]
        waiting += [i for name in names for i in self._sources(name, end, followed)]
        while waiting:
            if (i := waiting.pop()) in chosen:
                continue
            chosen.add(i)
            statement = self.statements[i]
            for name in statement.reads_later:
                waiting += self._sources(name, end, followed)
            for name in statement.reads_now:
                waiting += self._sources(name, i, followed)
            for name in self._read_by_calls(statement.reads_now, i, called):
                waiting += self._sources(name, i, followed)
        return [self.statements[i] for i in sorted(chosen)]

    def _sources(self, name: str, before: int, followed: set[tuple[str, int]]) -> Iterator[int]:
        """Back from a place to where the name was last set afresh, or to a known part."""
        for k in range(self._latest(name, before), -1, -1):
            if (name, k) in followed:
                return
            followed.add((name, k))
            yield (i := self.touches[name][k])
            statement = self.statements[i]
            # `import a.b` adds to what `import a.c` gave.
            if name in statement.binds and not isinstance(statement.node, (*BRANCHING, ast.Import)):
                return

    def _latest(self, name: str, before: int) -> int:
        """Which of the name's touches comes last before a place, or -1."""
        if name in self.first_bound and not hasattr(builtins, name):
            before = max(before, self.first_bound[name] + 1)  # cells may be run out of order
        return bisect_left(self.touches[name], before) - 1

    def _read_by_calls(
        self, functions: set[str], place: int, called: set[tuple[str, int]]
    ) -> Iterator[str]:
        """The globals that these functions read, themselves or through others, if called here."""
        turn, waiting = bisect_left(self.turns, place + 1), list(functions)
        while waiting:
            name = waiting.pop()
            if (k := self._latest(name, place)) < 0:
                continue
            if (call := (f"{name} {k}", turn)) not in called:
                called.add(call)
                yield from (reads := self.statements[self.touches[name][k]].reads_later)
                waiting += reads


def _changes(statements: Sequence[Statement], stateful: set[str]) -> Iterator[set[str]]:
    """For each statement, the names whose values it may change without binding them."""
    modules = {name for s in statements if s.is_import for name in s.binds}
    setters, fillers = {}, {}
    for statement in (s for s in statements if s.defines):
        sets = statement.effects.declares | statement.reads_later & stateful
        fills = statement.reads & statement.changes(modules)
        setters.update(dict.fromkeys(statement.defines, sets))
        fillers.update(dict.fromkeys(statement.defines, fills))
    for statement in statements:
        node = statement.node
        changed = {name for f in _run_for_effect(node) for name in fillers.get(f, ())}
        if not statement.defines:
            changed |= statement.changes(modules) | statement.reads_now & stateful
            changed.update(name for f in statement.reads for name in setters.get(f, ()))
        match node:  # `fill(table)` and `np.fill_diagonal(A, 0)` may change their arguments
            case ast.Expr(value=ast.Call() as call) if (
                f := root(call.func)
            ) in fillers or f == "np":
                arguments = map(root, [*call.args, *(k.value for k in call.keywords)])
                changed.update(name for name in arguments if name not in fillers)
        yield changed


def _run_for_effect(node: ast.stmt) -> list[str]:
    """The functions in `set_up()` and `@register`, which may fill a global table."""
    match node:
        case ast.Expr(value=ast.Call(func=function)):
            return [root(function)]
        case ast.FunctionDef(decorator_list=decorators):
            return [root(d.func if isinstance(d, ast.Call) else d) for d in decorators]
    return []
