"""lclib stays small enough to read."""

import ast
import inspect
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import numpy as np
import pytest

import lclib
from lclib import LinearClassifier, TwoLayerNet, datasets, descent

TOP = Path(lclib.__file__).parent


def test_the_top_level_is_short():
    assert sum(len(path.read_text("utf-8").splitlines()) for path in TOP.glob("*.py")) <= 1600


@pytest.mark.parametrize("kind", [LinearClassifier, TwoLayerNet])
@pytest.mark.parametrize("k", [2, 3])
def test_a_fit_enters_few_functions(kind, k):
    (X, y), entered, before = datasets.blobs(k=k), set(), sys.getprofile()
    X = np.c_[X, np.arange(len(X)) / 1e6]  # a faint column makes fit take its longest way
    sys.setprofile(lambda frame, event, _: entered.add(frame.f_code))
    try:
        kind(epochs=2).fit(X, y)
    finally:
        sys.setprofile(before)
    names = [code.co_qualname for code in entered if Path(code.co_filename).parent == TOP]
    assert "descend" in names and len(names) <= 20, names


def test_the_update_is_two_jumps_from_the_net():
    assert "self._train(" in inspect.getsource(TwoLayerNet.steps)
    assert " descend(" in inspect.getsource(TwoLayerNet._train)
    loop = inspect.getsource(descent.descend)
    assert all(line in loop for line in ("v[i] *= mu", "v[i] += g", "w[i] = w[i] - eps * v[i]"))


def test_no_import_goes_round_in_a_circle():
    imports = {}
    for path in [*TOP.glob("[a-z]*.py"), *TOP.glob("_support/[a-z]*.py")]:
        name = ".".join(path.relative_to(TOP.parent).with_suffix("").parts)
        imports[name] = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imports[name] |= {node.module, *(f"{node.module}.{a.name}" for a in node.names)}
    order = list(TopologicalSorter(imports).static_order())  # a cycle raises
    assert order.index("lclib.descent") < order.index("lclib.training")
