"""What the page's Python does with a request, tried here without a browser."""

import json

import numpy as np
import pytest

from lclib.page import replay, session


def run(*cells):
    return json.loads(
        session.answer(json.dumps({"task": "run", "cells": cells, "index": len(cells) - 1}))
    )


def test_a_cell_sees_what_it_needs_of_the_cells_before_it():
    earlier = "import nowhere\nx = [1]\nx.append(2)\nprint('not again')\ny = 1 / 0"
    assert run(earlier, "def f(:", "print(x)\nsum(x)") == {
        "state": "passed",
        "uses": {},
        "printed": "[1, 2]\n3\n",
    }


def test_a_failure_further_up_is_placed_there():
    reply = run("a = 1\nb = a / 0\nc = b + 1", "print(c)")
    assert "An earlier cell" in reply["summary"]
    assert "Line 2 of an earlier cell:\n    b = a / 0\nZeroDivisionError" in reply["detail"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("train", "MNIST is too large"),
        ("import nowhere", "only NumPy, lclib and the standard library"),
        ("!pip install x", "commands don't work in a page"),
        ("raise SystemExit", "SystemExit"),
        ("eval('1 +')", "Line 1:\\n    eval('1 +')"),
        ("while True: print('x' * 10**5)", "printed far too much"),
    ],
)
def test_trouble_is_named(code, words):
    reply = run("from lclib import datasets\ntrain, test = datasets.mnist()", code)
    assert reply["state"] != "passed" and words in json.dumps(reply)
    assert len(reply["printed"]) < 11_000


def test_an_accident_does_not_outlast_its_run():
    run("import numpy as np\nnp.max = 3")
    assert np.max([1, 2]) == 2


def test_a_slow_assignment_is_kept_until_its_inputs_change(monkeypatch):
    monkeypatch.setattr(replay, "SLOW", -1)
    setting = "import time\nn = {}\nat = [time.perf_counter_ns(), n]"
    first = run(setting.format(1), "at.append(0)\nat")["printed"]
    assert run(setting.format(1), "at.append(0)\nat")["printed"] == first
    assert run(setting.format(2), "at[1]")["printed"] == "2\n"
