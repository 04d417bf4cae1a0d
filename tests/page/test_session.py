"""What the page's Python does with a request, tried here without a browser."""

import json
import math
import sys

import numpy as np
import pytest

from lclib import LinearClassifier
from lclib.exercises import catalogue, source
from lclib.exercises.key import make_key
from lclib.exercises.sealed import pack
from lclib.page import session

HINGE = catalogue.find("squared-hinge")
CHECK = {"task": "check", "function": "squared_hinge"}


@pytest.fixture(autouse=True, scope="module")
def keys():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(session._keys, "squared_hinge", pack([make_key(HINGE)]))
        yield


def run(*cells, **request):
    cells = [{"source": cell} if isinstance(cell, str) else cell for cell in cells]
    news = []
    request = {"task": "run", "cells": cells, "ids": {}, "following": []} | request
    reply = session.answer(json.dumps(request), news.append)
    return json.loads(reply) | {"printed": "".join(json.loads(n).get("printed", "") for n in news)}


def test_earlier_cells_run_quietly_and_their_failures_stay_there():
    earlier = "%matplotlib inline\nimport nowhere\nx = [1]\nx.append(2)\nprint('no')\ny = 1 / 0"
    reply = run(earlier, "def f(:", "print(x)\nsum(x)")
    assert reply == {"state": "passed", "printed": "[1, 2]\n3\n"}


def test_of_the_books_cells_only_the_given_lines_run():
    book = {"source": "x = 1\nx += 1\nx += 10", "steps": {"1": {}, "3": {}}, "whole": False}
    assert run(book, "x")["printed"] == "11\n"


@pytest.mark.parametrize(
    ("earlier", "words", "line"),
    [
        ({"source": "c = a = 1\nb = a / 0\nc = b + 1"}, "raised `ZeroDivisionError`", 2),
        ({"source": "a = 1\nc = (", "names": ["a", "c"]}, "can't read an earlier cell", 2),
        ({"source": "c = 1\nwhile True: pass\nc = 2", "halted": 2}, "was stopped", 2),
    ],
)
def test_a_failure_further_up_is_placed_there(earlier, words, line):
    reply = run(earlier, "print(c)")
    assert words in reply["summary"] and reply["places"] == [[0, line, "<module>"]]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("train", "CIFAR-10 is too large"),
        ("import nowhere", "only NumPy, lclib and the standard library"),
        ("!pip install x", "commands don't work in a page"),
        ("raise SystemExit", "SystemExit"),
        ("raise BaseException", "BaseException"),
        ("eval('1 +')", "Your code raised `SyntaxError`"),
        ("while True: print('x' * 10**5)", "printed far too much"),
    ],
)
def test_trouble_is_named(code, words):
    reply = run("from lclib import datasets\ntrain, test = datasets.cifar10()", code)
    assert reply["state"] != "passed" and words in json.dumps(reply)
    assert len(reply["printed"]) < 11_000


def test_an_accident_does_not_outlast_its_run():
    sys.modules.pop("colorsys", None)
    limit, printing = sys.getrecursionlimit(), np.get_printoptions()
    accidents = """
import builtins, colorsys, math, sys, numpy as np
from lclib import LinearClassifier
np.random.seed(0); np.set_printoptions(precision=1); sys.setrecursionlimit(999)
np.max = np.linalg.norm = np.mine = math.pi = colorsys.ONE_THIRD = LinearClassifier.fit = 3
del np.sum
builtins.sorted = 3
"""
    assert run(accidents)["state"] == "passed"
    assert (np.max([1, 2]), np.linalg.norm([3, 4]), np.sum([1, 2])) == (2, 5, 3)
    assert not hasattr(np, "mine") and math.pi > 3 and callable(LinearClassifier.fit)
    assert sys.modules["colorsys"].ONE_THIRD == 1 / 3 and sorted("ba") == ["a", "b"]
    assert (sys.getrecursionlimit(), np.get_printoptions()) == (limit, printing)
    assert run("import numpy as np\nnp.random.rand()")["printed"] != "0.5488135039273248\n"


def test_the_code_is_the_main_program():
    pickled = "import pickle\nclass Mine: x = 7\npickle.loads(pickle.dumps(Mine())).x"
    assert run(pickled)["printed"] == "7\n"
    tested = 'def f():\n    """\n    >>> f()\n    1\n    """\n    return 1'
    printed = run(tested, "import doctest\ndoctest.testmod(verbose=False)")["printed"]
    assert printed == "TestResults(failed=0, attempted=1)\n"


def test_a_passing_answer_shows_what_it_prints():
    right = source.program(HINGE.solution).replace("    return", "    print('here')\n    return")
    reply = run(right, **CHECK)
    assert reply["state"] == "passed" and reply["printed"].startswith("here\n")


def test_an_answers_error_is_traced_to_the_cell_that_holds_it():
    answer = "def squared_hinge(w, b, X, s, lam):\n    return helper(w, b, X, s, lam)"
    reply = run("def helper(*a):\n    return 1 / 0", answer, **CHECK)
    assert "Line 2 of another cell, in helper" in reply["detail"]
    reply = run({"source": "def helper(:", "names": ["helper"]}, answer, **CHECK)
    assert "can't read an earlier cell" in reply["summary"]
