"""Matrix products in the page's Python: beside NumPy's own loops, TensorFlow.js and native NumPy.

The contenders take turns, so that a slow spell falls on them all, and each one's best time counts.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks import report, timings, webassembly
from benchmarks.webassembly import Evaluate

SCRIPT = Path(timings.__file__)
SPEED_UPS = {"float32": 10, "float64": 5}
NOISE = 1.1  # the same loop, timed in two Pythons, differs by as much

# The shapes of a and b. A "T" marks an array that is stored by columns, as X.T is.
SHAPES = """
    200x784 784x100, 784x200T 200x100, 32x784 784x100, 200x784 784x10, 784x200T 200x10,
    5000x784 784x10, 784x5000T 5000x10, 200x100 100x10, 200x10 10x100T, 256x256 256x256,
    1000x784 784, 784x1000T 1000, 784 784x100, 784 784x100T, 784 784, 3x784 784x3, 4x784 784x2,
    200x1 1x200, 1000x2 2, 1000x4 4, 2x1000T 1000, 1000x2 2x3, 1000x2 2x8, 1000x8 8x2,
    2 2, 2x2 2x2, 16x4 4, 256x2 2, 16x128 128, 8x8 8x8, 13x13 13x13,
    500x2x2 500x2x2, 500x8x16 500x16x2, 500x1x4 500x4x17, 50x28x28 28x28
"""


def best(*contenders: Callable[[], float], turns: int) -> list[float]:
    times = [[contender() for contender in contenders] for _ in range(turns)]
    return list(map(min, zip(*times)))


def batches(own: Evaluate, ours: Evaluate, tensorflow: Evaluate) -> None:
    """X @ W and X.T @ D for 200 digits: with 100 hidden units, and for the linear model."""
    for k in 100, 10:
        pairs, work = (f"200x784 784x{k}", f"784x200T 200x{k}"), 4 * 200 * 784 * k / 1e9
        for dtype, target in SPEED_UPS.items():
            asked = f"multiply('matmul', {dtype!r}, *{pairs})"
            contenders = [partial(own, asked), partial(ours, asked)]
            if dtype == "float32":  # TensorFlow.js has no float64
                contenders.append(partial(tensorflow, f"200 784 {k}"))
            rates = [work / time for time in best(*contenders, turns=50)]
            gain = rates[1] / rates[0]
            names = "NumPy's own", "ours", "TensorFlow.js"
            detail = ", ".join(f"{name} {rate:.1f}" for name, rate in zip(names, rates))
            name, limit = f"a batch's time, {k} columns, {dtype}", 1 / target if k == 100 else 1
            detail = f"{gain:.1f} times as fast. GFLOP/s: {detail}"
            report.row(name, round(1 / gain, 3), limit, " x", detail)


def shapes(own: Evaluate, ours: Evaluate) -> None:
    calls = [(call, dtype) for call in ("matmul", "dot") for dtype in SPEED_UPS]
    print(f"\n{'times as fast as before':<26}", *(f"{' '.join(call):>15}" for call in calls))
    slowest = []
    for pair in map(str.strip, SHAPES.split(",")):
        print(f"{pair:<26}", end="")
        for call, dtype in calls:
            if call == "matmul" or pair.count("x") < 4:  # to dot, two stacks mean something else
                asked = f"multiply{call, dtype, pair}"
                contenders = partial(own, asked), partial(ours, asked)
                before, after = best(*contenders, turns=4)
                if after > before / 1.5:  # too close to call from so few turns
                    before, after = best(*contenders, turns=20)
                slowest.append((after / before, f"{call} {dtype} {pair}"))
                print(f"{before / after:16.2f}", end="")
        print(flush=True)
    share, which = max(slowest)
    report.row("the worst shape's time", round(share, 2), NOISE, " x", which)


def main() -> None:
    report.heading("Matrix products in the page's Python")
    with webassembly.python(SCRIPT) as own, webassembly.python(SCRIPT) as ours:
        report.row("loading the vector loops", round(ours("install()"), 3), 0.1, " s")
        with webassembly.tensorflow() as tensorflow:
            batches(own, ours, tensorflow)
        shapes(own, ours)
        with threadpool_limits(1):
            page, native = best(partial(ours, "fit()"), timings.fit, turns=3)
        report.ratio("the default MNIST fit, against native on one thread", page, native, 5)


if __name__ == "__main__":
    main()
