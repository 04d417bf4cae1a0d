"""Seeded products, tried with NumPy's own loops and then with ours. It runs in WebAssembly."""

import ctypes
import hashlib
import warnings

import numpy as np
from numpy import dot  # imported before the installation, on purpose

from lclib import product

SIZES = [1, 2, 3, 4, 5, 7, 8, 9, 10, 13, 16, 31]
LONG = [63, 64, 65, 127, 128, 129, 255, 256, 257, 515]  # around the edges of a block
CALLS = {"@": lambda a, b: a @ b, "dot": dot, "method": lambda a, b: a.dot(b)}


def laid_out(rng, a):
    """The same numbers with other strides, or some of them repeated with a stride of zero."""
    match rng.integers(8):
        case 0:
            return np.asfortranarray(a)
        case 1:
            return a[::-1].copy()[::-1]
        case 2:
            return a[..., ::-1].copy()[..., ::-1]
        case 3:
            return np.repeat(a, 3, axis=-1)[..., ::3]
        case 4:
            return np.broadcast_to(a[:1] if rng.integers(2) else a[..., :1], a.shape)
        case 5:  # not aligned
            return np.frombuffer(b"." + a.tobytes(), a.dtype, offset=1).reshape(a.shape)
    return a


def pairs(rng, count, dtypes="fd"):
    """Matrices that can be multiplied, of which one or two sides are long."""
    for _ in range(count):
        m, k, n = rng.permutation([rng.choice(s) for s in (SIZES, SIZES + LONG, SIZES + LONG)])
        dtype = rng.choice(list(dtypes))
        yield rng.normal(size=(m, k)).astype(dtype), rng.normal(size=(k, n)).astype(dtype)


def every_call(a, b):
    for name, call in CALLS.items():
        yield f"{name} {a.shape} {a.strides} {b.shape} {b.strides}", lambda call=call: call(a, b)


def shapes(rng):
    for a, b in pairs(rng, 150):
        yield from every_call(a, b)
    yield from every_call(rng.normal(size=(131, 515)), rng.normal(size=(515, 259)))


def strides(rng):
    for a, b in pairs(rng, 250):
        yield from every_call(laid_out(rng, a), laid_out(rng, b))
        yield from every_call(a[:20], a[:20].T)


def vectors(rng):
    for a, b in pairs(rng, 100):
        row, column = laid_out(rng, a[0]), laid_out(rng, b[:, 0])
        for pair in (a, column), (row, b), (row, column), (a, np.array(2.0)):
            yield from every_call(*pair)


def stacks(rng):
    for a, b in pairs(rng, 30):
        many = laid_out(rng, np.array([[a], [2 * a]])), laid_out(rng, np.array([b, -b, 3 * b]))
        for pair in many, (a, many[1]), (many[0], b), (many[0], b[:, 0]):
            yield from every_call(*pair)


def empty_arrays(rng):
    for m, k, n in (0, 90, 90), (90, 0, 90), (90, 90, 0), (0, 0, 0):
        a, b = np.ones((m, k)), np.ones((k, n))
        yield from every_call(a, b)
        yield "out", lambda a=a, b=b: np.matmul(a, b, out=np.ones((len(a), b.shape[1])))
    yield from every_call(np.ones((0, 20, 20)), np.ones((20, 20)))


def out(rng):
    """All that surrounds the result is compared too, so a stray write shows."""

    def into(call, a, b, where, order):
        around = np.full((2 * len(a) + 2, 2 * b.shape[1] + 2), np.nan, a.dtype, order)
        view = around[where][: len(a), : b.shape[1]]
        assert call(a, b, out=view) is view
        return around

    for a, b in pairs(rng, 60):
        for where in np.s_[1:, 1:], np.s_[::2, ::2], np.s_[::-1, ::-1]:
            case = np.matmul, a, b, where, rng.choice(["C", "F"])
            yield f"{a.shape} {b.shape} {where}", lambda case=case: into(*case)
        room = np.ones((len(a), b.shape[1]), a.dtype)
        yield "dot", lambda case=(a, b, room): (dot(*case), case[2])[1]
        yield "method", lambda a=a, b=b, room=room: (a.dot(b, out=room), room)[1]


def overlapping_out(rng):
    for n in 5, 17, 260:
        a, b = rng.normal(size=(2, n, n)).astype("f")
        yield "first", lambda a=a, b=b: np.matmul(a, b, out=a)
        yield "second", lambda a=a, b=b: np.matmul(a, b, out=b.T)
        yield "shifted", lambda a=a, b=b: np.matmul(a[1:], b, out=a[:-1])
        yield "@=", lambda a=a: a.__imatmul__(a)


def mixed_dtypes(rng):
    kinds = ["f4", "f8", ">f4", ">f8", "f2", "i4", "u1", "?", "c8"]
    for first in kinds:
        for second in kinds:
            a, b = rng.uniform(0, 9, (2, 21, 21))
            yield from every_call(a.astype(first), b.astype(second))


def nan_and_infinity(rng):
    """They are rare, so that most entries stay finite. With zeros, there is 0 * inf."""
    for a, b in pairs(rng, 150):
        limits = np.finfo(a.dtype)
        odd = [np.nan, np.inf, -np.inf, 0.0, -0.0, limits.max, limits.smallest_subnormal]
        for matrix in a, b:
            matrix.flat[rng.integers(matrix.size, size=2)] = rng.choice(odd, 2)
        for pair in (a, b), (np.zeros_like(a), b), (-np.zeros_like(a), np.abs(b)):
            yield from every_call(*pair)
        yield "raise", lambda a=a, b=b: np.errstate(all="raise")(np.matmul)(a, b)


def other_arguments(rng):
    a, b = rng.normal(size=(2, 30, 30))
    for pair in (a, b[1:]), (np.ma.masked_less(a, 0), b), (a, b.view(np.recarray)):
        yield from every_call(*pair)
    yield "lists", lambda: dot(a.tolist(), b.tolist())
    yield "names", lambda: dot(a, b=b)
    yield "too few", lambda: dot(a)
    yield "none", lambda: a.dot()
    yield "tensordot", lambda: np.tensordot(a, b, 1)
    yield "axes", lambda: np.matmul(a, b, axes=[(1, 0), (0, 1), (1, 0)])


GROUPS = [shapes, strides, vectors, stacks, empty_arrays, out, overlapping_out, mixed_dtypes]
GROUPS += [nan_and_infinity, other_arguments]


def outcome(call):
    """The result's form and its bits, with every NaN alike; or else the error or warning."""
    try:
        with warnings.catch_warnings(action="error"):
            result = call()
    except (ValueError, TypeError, FloatingPointError, Warning) as error:
        return repr(error)
    bits = hashlib.sha256(np.where(result != result, np.nan, result).tobytes()).hexdigest()
    return f"{type(result)} {result.dtype} {result.shape} {result.strides} {bits[:12]}"


def outcomes(group):
    return [(name, outcome(call)) for name, call in group(np.random.default_rng(0))]


def before_and_after(groups):
    before = {group.__name__: outcomes(group) for group in groups}
    installed = product.install()
    return installed, before, {group.__name__: outcomes(group) for group in groups}


def handed_back():
    """Which of NumPy's own loops ours call for a tiny product, a large one, and a thin one.

    Equal results cannot show who did the work. So spies take those loops' places, for good.
    """
    loops, called, spies = ctypes.CDLL(str(product.BINARY)), [], []
    for name in "matmul_float32", "matmul_float64", "dot_function", "dot_method":
        kind = ctypes.CFUNCTYPE(ctypes.py_object if "dot" in name else None, *[ctypes.c_int] * 4)
        spies.append(kind(lambda *_, name=name: called.append(name)))
        place = ctypes.c_void_p.in_dll(loops, f"numpys_{name}")
        place.value = ctypes.cast(spies[-1], ctypes.c_void_p).value

    def calls(left, right):
        called.clear()
        for dtype in "fd":
            for call in CALLS.values():
                call(np.ones(left, dtype), np.ones(right, dtype))
        return sorted(set(called))

    return calls((2, 2), (2, 2)), calls((200, 784), (784, 10)), calls((200, 784), 784)
