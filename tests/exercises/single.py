"""Right answers in single precision, made from any solution by casting it in several ways."""

import ast

import numpy as np

from lclib.exercises import source
from lclib.exercises.data import mapped


def cast(value, dtype=np.float32):
    """The value, with all its floats rounded to single precision and held as `dtype`."""

    def leaf(item):
        if (
            isinstance(item, float | np.floating | np.ndarray)
            and np.asarray(item).dtype.kind == "f"
        ):
            return np.asarray(item).astype(np.float32).astype(dtype)[()]
        return item

    return mapped(value, leaf)


class _EveryStep(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return ast.Call(ast.Name("_cast", ast.Load()), [self.generic_visit(node)], [])

    visit_Call = visit_BinOp


def single_precision_answers(exercise):
    """The solution by each way of casting it."""
    right = exercise.solution
    namespace = {"np": np, "_cast": cast}
    exec(ast.unparse(_EveryStep().visit(ast.parse(source.program(right)))), namespace)
    stepwise = namespace[right.__name__]

    def two_inputs(*case):
        return right(*cast(case[:2]), *case[2:])

    return {
        "inputs": lambda *case: right(*cast(case)),
        "the first two inputs": two_inputs,
        "inputs, and back to double": lambda *case: right(*cast(case, float)),
        "output": lambda *case: cast(right(*case)),
        "every step": lambda *case: stepwise(*cast(case)),
    }
