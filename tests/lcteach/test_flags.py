"""Which answers are flagged."""

from dataclasses import replace

import pytest

from lcteach.assignment import stored
from lcteach.reading.answers import versions
from lcteach.reading.flags import shortcuts_taken
from lcteach.reading.notebook import read


@pytest.fixture(scope="module")
def task(hw1):
    """An exercise `f` of the instructor's own, which supplies `sigmoid`."""
    task = stored.load(hw1).tasks[1]
    public = replace(task.public, function="f")
    return replace(task, public=public, library=["lclib.activations.sigmoid"])


def answer(code, **modules):
    return versions(read("a.py", code.encode()), "f", modules)[0]


@pytest.mark.parametrize("shortcuts", [None, ["lclib.activations.relu", "lclib.svm.SVM"]])
@pytest.mark.parametrize(
    ("code", "flagged"),
    [
        ("import lclib\ndef f(a): return lclib.activations.relu(a)", "activations.relu"),
        ("def f(a):\n from lclib.activations import relu as r\n return r(a)", "activations.relu"),
        ("from lclib.activations import relu as f", "activations.relu"),
        ("from lclib.activations import *\ndef f(a): return relu(a)", "activations.relu"),
        ("from lclib import SVM\ndef f(X, y): return SVM().fit(X, y).weights_", "SVM"),
        ("import own\ndef f(a): return own.g(a)", "activations.relu"),
        ("from lclib.exercises.definitions.x import f", "exercises.definitions.x.f"),
        ("import math, lclib\ndef f(a): return math.exp(a)", None),
        ("from lclib import *\ndef f(a): return np.exp(abs(a))", None),
        ("from lclib.activations import relu, sigmoid\ndef f(a): return sigmoid(a)", None),
        ("from lclib import activations\ndef f(a): return activations.sigmoid(a).sum()", None),
    ],
)
def test_calls_to_lclib(task, shortcuts, code, flagged):
    version = answer(code, own="from lclib.activations import relu\ndef g(a): return relu(a)")
    found = shortcuts_taken(version, replace(task, shortcuts=shortcuts))
    assert found == ([f"lclib.{flagged}"] if flagged else [])


@pytest.mark.parametrize("change", [{"shortcuts": ["lclib.losses"]}, {"name": "squared-hinge"}])
def test_a_helper_that_does_not_do_the_job_is_not_flagged(task, change):
    honest = answer("from lclib.activations import relu\ndef f(a): return relu(a) ** 2")
    assert shortcuts_taken(honest, replace(task, **change)) == []
