"""Which uses of lclib are flagged, in an answer `f` whose exercise supplies `sigmoid`."""

import pytest

from lcteach.reading.borrowing import borrowed


@pytest.mark.parametrize(
    ("code", "flagged"),
    [
        ("import lclib\ndef f(a): return lclib.activations.relu(a)", "lclib.activations.relu"),
        (
            "def f(a):\n from lclib.activations import relu as r\n return r(a)",
            "lclib.activations.relu",
        ),
        ("from lclib.activations import relu as f", "lclib.activations.relu"),
        ("from lclib.activations import *\ndef f(a): return relu(a)", "lclib.activations.relu"),
        ("from lclib import SVM\ndef f(X, y): return SVM().fit(X, y).weights_", "lclib.SVM"),
        ("def f(a): return __import__('lclib').SVM", "lclib"),
        ("import math, lclib\ndef f(a): return math.exp(a)", None),
        ("from lclib import *\ndef f(a): return np.exp(abs(a))", None),
        ("from lclib.activations import relu, sigmoid\ndef f(a): return sigmoid(a)", None),
        ("from lclib import activations\ndef f(a): return activations.sigmoid(a).sum()", None),
    ],
)
def test_flags(code, flagged):
    assert borrowed([code], "f", ["lclib.activations.sigmoid"]) == ([flagged] if flagged else [])
