"""Running a drill's solution so that any step can be given another value on the way."""

import ast
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from lclib.exercises.data import Function
from lclib.exercises.forms import Array

Numbers = dict[str, Any]  # one draw: the solution's arguments, as JSON holds them
Values = dict[str, Array]  # of the steps, by variable
Choose = Callable[[str, Array], Array]  # from a step's variable and value to the one to go on with


def as_numbers(drawn: Mapping[str, Any]) -> Numbers:
    """A draw as it is after a journey through JavaScript, where 2.0 is 2."""

    def leaf(value: Any) -> Any:
        if isinstance(value, list):
            return [leaf(item) for item in value]
        if isinstance(value, float):
            return int(value) if (value := round(value, 10)).is_integer() else value
        return value

    return {name: leaf(np.asarray(value).tolist()) for name, value in drawn.items()}


def arguments(numbers: Numbers) -> dict[str, Any]:
    """A draw with arrays in place of its lists."""
    return {name: np.array(v) if isinstance(v, list) else v for name, v in numbers.items()}


def rounded(value: Array, decimals: int | None) -> Array:
    """As at school: a half goes away from 0."""
    return np.asarray(value if decimals is None else np.round(value * (1 + 1e-12), decimals))


def calculate(
    program: Function, steps: tuple[str, ...], numbers: Numbers, choose: Choose
) -> dict[str, Any]:
    """Run the program, going on from each step with what `choose` makes of it.

    Returns every name that it could see at its end.
    """

    def reached(variable: str, value: Any) -> Any:
        computed = np.asarray(value)
        chosen = choose(variable, computed.astype(float))
        is_whole = computed.dtype.kind in "biu" and np.array_equal(chosen, np.rint(chosen))
        if not is_whole:
            return chosen[()]
        # A mask stays a mask, and an index an index.
        is_mask = computed.dtype == bool and np.isin(chosen, (0, 1)).all()
        return chosen.astype(bool if is_mask else int)[()]

    function = _interruptible(program.name, program.source, steps)
    with np.errstate(all="ignore"):
        return function.__globals__ | function(**arguments(numbers), _reached=reached)


@lru_cache(maxsize=256)
def _interruptible(name: str, source: str, steps: tuple[str, ...]) -> Any:
    """The function, with `a = _reached("a", …)` for each step's `a = …`. It returns its locals."""
    module = ast.parse(source)
    function = [n for n in module.body if isinstance(n, ast.FunctionDef) and n.name == name][-1]
    found = []
    for statement in function.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=variable)]) if variable in steps:
                found.append(variable)
                call = f"_reached({variable!r}, ({ast.unparse(statement.value)}))"
                statement.value = ast.parse(call, mode="eval").body
    if tuple(found) != steps:
        raise ValueError(
            f"{name} must set {', '.join(steps)} in that order: each once, alone on its line, and "
            f"outside any loop. It sets {', '.join(found) or 'none'}."
        )
    function.args.kwonlyargs.append(ast.arg("_reached"))
    function.args.kw_defaults.append(None)
    function.body = [s for s in function.body if not isinstance(s, ast.Return)]
    function.body += ast.parse("return locals()").body
    return Function(name, ast.unparse(module)).build()
