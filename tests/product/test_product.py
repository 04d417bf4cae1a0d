"""The vector loops give what NumPy's own give, to the last bit, in the real WebAssembly Python."""

import platform
from pathlib import Path

import pytest

from benchmarks import webassembly
from lclib import product
from lclib.product import compiling

TRIALS = Path(__file__).with_name("trials.py")


def test_the_binary_is_up_to_date():
    fresh = product.BINARY.read_bytes().endswith(compiling.stamp())
    assert fresh, "Run `python -m lclib.product.compiling`."


@pytest.mark.slow
def test_products_are_numpys_own(subtests):
    installed, before, after = webassembly.evaluate(TRIALS, "before_and_after()")
    assert installed
    for group, expected in before.items():
        with subtests.test(group):
            assert any("ndarray" in outcome for _, outcome in expected)
            assert [(old, new) for old, new in zip(expected, after[group]) if old != new][:3] == []


@pytest.mark.slow
def test_without_vector_instructions_numpys_loops_stay():
    if platform.machine() not in ("x86_64", "AMD64"):
        pytest.skip("only on x86 can V8 be told to do without vectors")
    expression = "before_and_after([shapes])"
    installed, before, after = webassembly.evaluate(TRIALS, expression, "--no-enable-sse4-1")
    assert not installed and after == before
