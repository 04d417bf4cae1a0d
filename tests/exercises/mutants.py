"""The hunt for wrong answers that `check` calls correct.

Each solution is spoilt in one place, in every way below. A mutant that passes `check` must agree
with the solution on the draws of other seeds, or else it could pass `check` and fail on hidden
cases. For the full hunt, run `python -m tests.exercises.mutants [EXERCISE...]`.
"""

import ast
import copy
import sys
from dataclasses import replace

import numpy as np

from lclib.exercises import Coding, catalogue, source
from lclib.exercises.attempt import call
from lclib.exercises.checking import book_key
from lclib.exercises.key import make_key

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
}
ALIKE = [
    ("max", "min", "sum", "mean"),
    ("argmax", "argmin"),
    ("maximum", "minimum"),
    ("zeros", "ones"),
    ("std", "var"),
]
# What a student may put around a value, to be safe.
GUARDS = ["np.abs(_)", "np.maximum(_, 0)", "np.maximum(_, 1)", "np.clip(_, -10, 10)"]
GUARDS += ["np.minimum(_, 1)", "np.maximum(_, 0.01)", "np.round(_, 3)"]


def expressions(node, names):
    """What might stand in place of one expression."""
    text = ast.unparse(node)
    match node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in OPERATORS.get(type(op), []))
            yield from (left, right, ast.BinOp(right, op, left))
        case ast.Compare(left, [op], rest):
            yield from (ast.Compare(left, [other()], rest) for other in OPERATORS.get(type(op), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from map(ast.Constant, sorted({value + 1, value - 1, value * 2, 0} - {value}))
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other, ast.Load()) for other in names if other != name)
        case ast.Attribute(owner, name):
            others = [other for kind in ALIKE if name in kind for other in kind if other != name]
            yield from (ast.Attribute(owner, other, ast.Load()) for other in others)
        case ast.Call(ast.Attribute(attr="norm")):
            yield from (parsed(f"{text[:-1]}, ord={order})") for order in ("1", "np.inf"))
        case ast.Call(ast.Name("range" | "enumerate" | "zip")):
            yield from (parsed(f"list({text})[{cut}]") for cut in ("1:", ":-1", "::-1", ":10"))
        case ast.Call(args=[first, *_]):
            yield first


def statements(node):
    """What might stand in place of one statement."""
    match node:
        case ast.For() | ast.While():
            yield with_body(node, node.body + block("break"))
            if any(isinstance(inner, ast.For | ast.While) for inner in node.body):
                yield from stops_when_nothing_happens(node)
        case ast.If(test, body, orelse):
            yield from (ast.If(test, body + block("break"), orelse), *body[:1], ast.Pass())
        case ast.Assign(value=ast.Tuple() | ast.List() | ast.Constant()):
            pass
        case ast.Assign() | ast.Return() if not isinstance(node.value, ast.Tuple):
            for guard in GUARDS:
                guarded = copy.copy(node)
                text = f"{guard} if _is_real(_ := {ast.unparse(node.value)}) else _"
                guarded.value = parsed(text)
                yield guarded
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
        yield ast.Pass()


def stops_when_nothing_happens(loop):
    """The outer loop, left after a pass in which one of its `if`s never held."""
    for i in range(sum(isinstance(node, ast.If) for node in ast.walk(loop))):
        spoilt = copy.deepcopy(loop)
        [node for node in ast.walk(spoilt) if isinstance(node, ast.If)][i].body += block("_on = 1")
        yield with_body(spoilt, block("_on = 0") + spoilt.body + block("if not _on: break"))


def with_body(loop, body):
    loop = copy.copy(loop)
    loop.body = body
    return loop


def parsed(text):
    return ast.parse(text, mode="eval").body


def block(text):
    return ast.parse(text).body


def mutants(exercise):
    """Each mutant of the solution, as `(what was changed, a function)`."""
    module = ast.parse(source.edited(source.program(exercise.solution), {}))
    function = next(n for n in module.body if getattr(n, "name", "") == exercise.solution.__name__)
    namespace = {"np": np, "_is_real": lambda value: np.asarray(value).dtype == float}
    exec(ast.unparse(module), namespace)
    for loop in (node for node in ast.walk(function) if isinstance(node, ast.While)):
        loop.body += block("next(_turns)")  # a mutant may never end
        function.body[:0] = block("_turns = iter(range(5000))")
    places = [
        (parent, field, i, child)
        for parent in ast.walk(function)
        for field, value in ast.iter_fields(parent)
        for i, child in (enumerate(value) if isinstance(value, list) else [(None, value)])
        if isinstance(child, ast.expr | ast.stmt)
    ]
    names = [argument.arg for argument in function.args.args]
    names += sorted(
        {
            n.id
            for *_, n in places
            if isinstance(getattr(n, "ctx", 0), ast.Store) and hasattr(n, "id")
        }
        - set(names)
    )
    for parent, field, i, old in places:
        for new in list(statements(old) if isinstance(old, ast.stmt) else expressions(old, names)):
            put(parent, field, i, new)
            try:
                exec(
                    compile(ast.fix_missing_locations(ast.Module([function], [])), "", "exec"),
                    namespace,
                )
            except (SyntaxError, ValueError):
                continue
            finally:
                put(parent, field, i, old)
            yield (old, new), namespace[function.name]


def put(parent, field, i, node):
    if i is None:
        setattr(parent, field, node)
    else:
        getattr(parent, field)[i] = node


def wide_key(exercise, seeds):
    """A key to the exercise's draws from so many other seeds."""
    key = make_key(replace(exercise, mistakes=()), range(1000, 1000 + seeds))
    return key.only([case for case, double in enumerate(key.double) if not double])


def first_failure(key, answer):
    """The first case that an answer fails, or None."""
    tried = ((i, call(answer, case, key.driver)) for i, case in enumerate(key.cases))
    return next((i for i, outcome in tried if key.fails(i, outcome)), None)


def gaps(exercise, seeds):
    """Each mutant that passes `check`, with an input on which it is wrong."""
    public, wide = book_key(exercise.solution.__name__, 0), wide_key(exercise, seeds)
    for (old, new), answer in mutants(exercise):
        passes = first_failure(public, answer) is None
        if passes and (case := first_failure(wide, answer)) is not None:
            yield f"line {old.lineno}: {ast.unparse(old)} -> {ast.unparse(new)}", wide.cases[case]


if __name__ == "__main__":
    for path in catalogue.chapters().values():
        for exercise in catalogue.load(path):
            if isinstance(exercise, Coding) and exercise.name in (sys.argv[1:] or [exercise.name]):
                for change, case in gaps(exercise, 5):
                    print(f"{exercise.name}, {change}\n    is wrong on {case}", flush=True)
