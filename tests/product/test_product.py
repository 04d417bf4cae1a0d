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
    with webassembly.python(TRIALS) as evaluate:
        installed, before, after = evaluate("before_and_after(GROUPS)")
        tiny, large, thin = evaluate("handed_back()")
    assert installed and large == thin == []
    assert tiny == ["dot_function", "dot_method", "matmul_float32", "matmul_float64"]
    for group, expected in before.items():
        with subtests.test(group):
            assert any("ndarray" in outcome for _, outcome in expected)
            assert [(old, new) for old, new in zip(expected, after[group]) if old != new][:3] == []


@pytest.mark.slow
def test_without_vector_instructions_numpys_loops_stay():
    if platform.machine() not in ("x86_64", "AMD64"):
        pytest.skip("only on x86 can V8 be told to do without vectors")
    with webassembly.python(TRIALS, "--no-enable-sse4-1") as evaluate:
        installed, before, after = evaluate("before_and_after([shapes])")
    assert not installed and after == before
