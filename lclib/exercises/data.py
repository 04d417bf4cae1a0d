"""Plain data, the only thing that goes into an answer or comes out, and its form in JSON."""

import base64
import functools
import numbers
import re
from collections.abc import Callable, Iterator, Mapping, MappingView
from dataclasses import dataclass, field
from itertools import islice
from types import CodeType
from typing import Any

import numpy as np

from lclib.exercises.source import program

LONGEST_ITERATOR = 1_000_000


@dataclass
class Function:
    """A function as data: its source, and the arguments that `functools.partial` gave it."""

    name: str
    source: str
    args: tuple[Any, ...] = ()
    keywords: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, function: Callable[..., Any]) -> "Function":
        if isinstance(function, functools.partial):
            inner = cls.of(function.func)
            return cls(inner.name, inner.source, *argument((function.args, function.keywords)))
        source = program(function)
        return cls(function.__name__, source)

    def build(self) -> Callable[..., Any]:
        """Run the source, and return the function that it defines."""
        namespace: dict[str, Any] = {"np": np}
        exec(_compiled(self.source, self.name), namespace)
        function = namespace[self.name]
        if self.args or self.keywords:
            return functools.partial(function, *fresh(self.args), **fresh(self.keywords))
        return function


@functools.lru_cache(maxsize=1024)
def _compiled(source: str, name: str) -> CodeType:
    return compile(source, f"<{name}>", "exec")


def mapped(value: Any, leaf: Callable[[Any], Any]) -> Any:
    """The same lists, tuples and dicts, with `leaf` applied to all that they hold."""
    if isinstance(value, Mapping):
        return {leaf(key): mapped(item, leaf) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = [mapped(item, leaf) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return leaf(value)


def plain(value: Any) -> Any:
    """A copy made of None, numbers, strings, arrays, lists, tuples and dicts."""
    return mapped(value, _plain_leaf)


def _plain_leaf(value: Any) -> Any:
    if type(value) is np.ndarray and value.dtype.kind in "biufcU":
        return value.copy(order="K")
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, tuple):  # a dict's key
        return plain(value)
    if isinstance(value, set | frozenset):
        return plain(sorted(value))
    if isinstance(value, range | Iterator | MappingView):
        return plain(list(islice(value, LONGEST_ITERATOR)))  # type: ignore[arg-type]
    if isinstance(value, complex) or hasattr(value, "__array__"):
        array = np.array(value)
        return array if array.dtype.kind in "biufcU" else plain(array.tolist())
    raise TypeError(f"a {type(value).__name__} is not a number, string, array, list, tuple or dict")


def argument(value: Any) -> Any:
    """`plain`, for the arguments of a case, which may also hold functions."""
    return mapped(value, lambda v: Function.of(v) if callable(v) else _plain_leaf(v))


def fresh(value: Any) -> Any:
    """Arguments for one call: new copies, with real functions."""
    return mapped(value, lambda v: v.build() if isinstance(v, Function) else _plain_leaf(v))


def unchanged(before: Any, after: Any) -> bool:
    """Whether an argument made by `fresh(before)` is still as it was."""
    if isinstance(before, Function):
        return True
    if isinstance(before, dict):
        return isinstance(after, dict) and unchanged(list(before.items()), list(after.items()))
    if isinstance(before, list | tuple):
        alike = isinstance(after, list | tuple) and len(before) == len(after)
        return alike and all(map(unchanged, before, after))
    if isinstance(before, np.ndarray) and isinstance(after, np.ndarray):
        if before.shape == after.shape and before.tobytes() == after.tobytes():
            return True
    elif before is after:
        return True
    floats = all(np.asarray(value).dtype.kind == "f" for value in (before, after))
    return np.array_equal(before, after, equal_nan=floats)


def encode(value: Any) -> Any:
    """Plain data as what `json` can write without loss."""
    if isinstance(value, np.ndarray):
        content = base64.b64encode(value.tobytes()).decode()
        return {"array": [value.dtype.str, list(value.shape), content]}
    if isinstance(value, Function):
        return {"function": encode([value.name, value.source, value.args, value.keywords])}
    if isinstance(value, dict):
        return {"dict": [[encode(key), encode(item)] for key, item in value.items()]}
    if isinstance(value, tuple):
        return {"tuple": encode(list(value))}
    return [encode(item) for item in value] if isinstance(value, list) else value


def decode(value: Any) -> Any:
    """The inverse of `encode`. It runs nothing, so it may be given a student's output."""
    match value:
        case {"array": [dtype, shape, content]} if re.fullmatch(r"[<>|][biufcU]\d{1,4}", dtype):
            return _native(np.frombuffer(base64.b64decode(content), dtype).reshape(shape))
        case {"function": fields}:
            return Function(*decode(fields))
        case {"dict": items}:
            return dict(decode(items))
        case {"tuple": items}:
            return tuple(decode(items))
        case dict():
            raise ValueError("This is not encoded data.")
        case list():
            return [decode(item) for item in value]
    return value


def _native(array: np.ndarray) -> np.ndarray:
    """Stored 64-bit integers as NumPy's default ones, which have 32 bits in WebAssembly.

    There `np.bincount` and `np.repeat` take no others.
    """
    if array.dtype == np.int64 and np.array_equal(default := array.astype(np.int_), array):
        return default
    return array
