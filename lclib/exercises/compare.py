"""Comparing results part by part. Lists may stand for arrays; shapes must be exact."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

WHOLE = "result"


class Part(NamedTuple):
    """One array or number of a result, such as `grad_w`, beside what it should be."""

    label: str
    got: Any
    expected: Any


class Tolerance(NamedTuple):
    """A number is right within `rtol * |expected| + atol * max(1, largest |expected|) + slack`."""

    rtol: float = 0.0
    atol: float = 0.0
    slack: Any = 0.0  # a number, or one for each entry


def parts(got: Any, expected: Any, names: Sequence[str] = (), label: str = WHOLE) -> Iterator[Part]:
    """Take both results apart, as far down as they are built alike."""
    if not is_compound(expected):
        yield Part(label, got, expected)
        return
    sequence = isinstance(got, list | tuple) or (isinstance(got, np.ndarray) and got.ndim > 0)
    if isinstance(expected, dict) and isinstance(got, dict) and got.keys() == expected.keys():
        for name in expected:
            yield from parts(got[name], expected[name], label=f"{label}[{name!r}]")
    elif not isinstance(expected, dict) and sequence:
        if len(got) != len(expected):
            yield Part(label, got, expected)
            return
        for i, pair in enumerate(zip(got, expected)):
            yield from parts(*pair, label=names[i] if i < len(names) else f"{label}[{i}]")
    else:
        yield Part(label, got, expected)


def is_compound(value: Any) -> bool:
    """Whether the value holds several results. A list of numbers is just an array."""
    nested = isinstance(value, list) and not all(map(np.isscalar, value))
    return nested or isinstance(value, tuple | dict)


def as_array(value: Any) -> np.ndarray | None:
    """The value as an array of numbers or strings, if it is one."""
    try:
        array = np.asarray(value)
    except ValueError:  # rows of different lengths
        return None
    return array if array.dtype.kind in "biufcU" else None


def as_numbers(value: Any) -> np.ndarray | None:
    """The value as an array to do arithmetic with, if it is one."""
    array = as_array(value)
    if array is None or array.dtype.kind == "U":
        return None
    return array.astype(complex if array.dtype.kind == "c" else float)


def close(got: Any, expected: Any, tolerance: Tolerance) -> bool:
    """Whether one part is right."""
    if expected is None or is_compound(expected):
        return got is None and expected is None
    a, b = as_array(got), as_array(expected)
    if a is None or b is None or a.shape != b.shape:
        return a is not None and b is not None and a.size == b.size == 0
    if a.dtype.kind == "U" or b.dtype.kind == "U":
        return bool((a == b).all())
    a = a.astype(np.result_type(a, float), copy=False)
    if b.dtype.kind in "biu":  # a count or an index is off by one, however large it is
        return bool((np.abs(a - b) <= 1e-6).all())
    rtol, atol, slack = tolerance
    if isinstance(slack, np.ndarray) and slack.shape != b.shape:
        slack = 0.0
    size = np.abs(b)
    if not (largest := size.max(initial=1.0)) < np.inf:
        finite = np.isfinite(b)
        same = np.array_equal(a[~finite], b[~finite], equal_nan=True)
        return same and close(np.where(finite, a, 0), np.where(finite, b, 0), tolerance)
    return bool((np.abs(a - b) <= rtol * size + (atol * largest + slack)).all())
