"""Putting values back as they were, in the very same objects.

A copy would part an array from its views, a closure from its list and an object from its class.
So the contents of each object are noted instead, and are later put back into it.
"""

import gc
import random
import weakref
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from types import (
    CellType,
    CodeType,
    FrameType,
    FunctionType,
    GeneratorType,
    MemberDescriptorType,
    ModuleType,
)
from typing import Any

import numpy as np

ROOM = 24 * 2**20  # bytes of arrays that one snapshot copies. Of the rest it has only checksums.
_PLAIN = (int, float, complex, str, bytes, type(None), np.generic)
_ATOMS = (*_PLAIN, ModuleType, CodeType, FrameType)
_copies: weakref.WeakValueDictionary[Any, np.ndarray] = weakref.WeakValueDictionary()


@dataclass(eq=False)
class Large:
    """An array that is too large to copy, such as MNIST."""

    array: np.ndarray
    checksum: int

    def intact(self) -> bool:
        return _checksum(self.array) == self.checksum


@dataclass
class Saved:
    """A value, which can be put back as long as its `large` arrays are intact."""

    value: Any
    undo: list[Callable[[], Any]]
    large: list[Large]

    def put_back(self) -> Any:
        for undo in self.undo:
            undo()
        return self.value


def save(values: Mapping[str, Any], namespace: dict[str, Any]) -> dict[str, Saved]:
    """Those of the values that can be put back. One that holds an unfinished iterator can't."""
    reach = {name: list(_within(value, namespace)) for name, value in values.items()}
    reach = {name: parts for name, parts in reach.items() if not any(map(_is_running, parts))}
    every = {id(part): part for parts in reach.values() for part in parts}
    arrays = [part for part in every.values() if _owns_numbers(part)]
    undo, large, room = {i: _undo(part) for i, part in every.items()}, {}, ROOM
    for array in sorted(arrays, key=lambda array: array.nbytes):
        checksum, room = _checksum(array), room - array.nbytes
        if room < 0:
            large[id(array)] = Large(array, checksum)
        else:
            same = (id(array), array.shape, array.strides, array.dtype, checksum)
            copy = _copies.setdefault(same, array.copy("K"))
            undo[id(array)] = partial(_overwrite, array, copy)
    return {
        name: Saved(
            values[name],
            [step for part in parts if (step := undo[id(part)])],
            [large[id(part)] for part in parts if id(part) in large],
        )
        for name, parts in reach.items()
    }


def signature(value: Any, namespace: dict[str, Any]) -> list[Any]:
    """Something that differs for different values, given that the same code made them."""
    found: list[Any] = []
    for part in _within(value, namespace):
        if isinstance(part, np.ndarray) and not part.dtype.hasobject:
            found.append((part.shape, _checksum(part)))
        elif isinstance(part, np.random.BitGenerator):
            found.append(repr(part.state))
        else:
            plain = [each for each in _parts(part) if isinstance(each, _PLAIN)]
            found.append((type(part).__name__, plain))
    return [*found, isinstance(value, _PLAIN) and value]


def _within(value: Any, namespace: dict[str, Any]) -> Iterator[Any]:
    """The objects that make up a value. Modules, and the classes in them, are no part of it."""
    waiting, seen = [value], {id(namespace)}
    while waiting:
        part = waiting.pop()
        foreign = isinstance(part, type) and part.__module__ != "__main__"
        if isinstance(part, _ATOMS) or foreign or id(part) in seen:
            continue
        seen.add(id(part))
        yield part
        waiting += _parts(part)


def _parts(part: Any) -> list[Any]:
    match part:
        case np.ndarray():
            return [part.base, *(part.flat if part.dtype.hasobject else ())]
        case FunctionType():
            return [part.__closure__, part.__defaults__, part.__kwdefaults__, vars(part)]
        case type():
            return [*vars(part).values(), *part.__bases__]
        case dict():
            return [*part, *part.values()]
    return [getattr(part, "__dict__", None), *gc.get_referents(part)]


def _undo(part: Any) -> Callable[[], Any] | None:
    """What would give an object the contents that it has now."""
    match part:
        case list() | deque() | bytearray():
            return partial(_refill, part, part.extend, list(part))
        case dict() | set():
            return partial(_refill, part, part.update, part.copy())
        case CellType() if contents := gc.get_referents(part):
            return partial(setattr, part, "cell_contents", *contents)
        case np.ndarray() if part.dtype.hasobject:
            return partial(_overwrite, part, part.copy())
        case np.random.BitGenerator() if np.max(getattr(part.seed_seq, "entropy", 0)) < 2**64:
            return partial(setattr, part, "state", part.state)  # one with no seed goes on
        case np.random.RandomState():
            return partial(part.set_state, part.get_state(legacy=False))
        case random.Random():
            return partial(part.setstate, part.getstate())
        case type():
            return partial(_set, part, {k: v for k, v in vars(part).items() if k[:2] != "__"})
        case _ if type(part).__module__ == "__main__":
            fields = [field for kind in type(part).__mro__ for field in vars(kind).values()]
            slots = [f.__name__ for f in fields if isinstance(f, MemberDescriptorType)]
            return partial(_set, part, {s: getattr(part, s) for s in slots if hasattr(part, s)})
    return None


def _is_running(part: Any) -> bool:
    finished = isinstance(part, GeneratorType) and part.gi_frame is None
    return hasattr(type(part), "__next__") and not finished


def _owns_numbers(part: Any) -> bool:
    if not isinstance(part, np.ndarray) or isinstance(part.base, np.ndarray):
        return False
    return part.flags.writeable and not part.dtype.hasobject


def _checksum(array: np.ndarray) -> int:
    return zlib.crc32(np.asarray(array).ravel("K").view(np.uint8).data)


def _overwrite(array: np.ndarray, copy: np.ndarray) -> None:
    array.flags.writeable = True
    array[...] = copy.reshape(array.shape)


def _refill(container: Any, fill: Callable[[Any], None], contents: Any) -> None:
    container.clear()
    fill(contents)


def _set(owner: Any, attributes: dict[str, Any]) -> None:
    for name, value in attributes.items():
        if getattr(owner, name, owner) is not value:
            setattr(owner, name, value)
