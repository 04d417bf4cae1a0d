"""Part marks: which parts of a result, such as `E` and `grad_w`, an answer has earned."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lclib.exercises.attempt import Attempt, Outcome
from lclib.exercises.compare import WHOLE, is_compound, parts
from lclib.exercises.key import Key


def part_names(key: Key) -> list[str]:
    """The parts that share an exercise's points equally. A single result is the one `"result"`."""
    names = key.result_names
    alike = all(isinstance(value, tuple) and len(value) == len(names) for value in key.expected)
    return names if alike and len(set(names)) == len(names) > 1 else [WHOLE]


def earned(*trials: tuple[Key, Attempt]) -> dict[str, bool]:
    """Whether each part earns its share, given attempts at one exercise's keys, public and hidden.

    A part must be right in every case, and none is right in a call that raises or changes an
    argument. A part that takes no work, being a constant or one of the arguments, earns only
    beside one that does. All are earned exactly when every attempt passes.
    """
    names = part_names(trials[0][0])
    lost = {
        name
        for key, attempt in trials
        for case, outcome in enumerate(attempt.outcomes)
        for name in _lost(key, case, outcome, names)
    }
    keys = [key for key, _ in trials]
    if lost and all(name in lost or _takes_no_work(keys, i) for i, name in enumerate(names)):
        lost = set(names)
    return {name: name not in lost for name in names}


def _lost(key: Key, case: int, outcome: Outcome, names: list[str]) -> list[str]:
    if outcome.error or outcome.changed:
        return names
    labels = [part.label for part in key.wrong_parts(case, outcome.value)]
    if WHOLE in labels or (labels and names == [WHOLE]):
        return names
    return [name for name in names if any(f"{label}[".startswith(f"{name}[") for label in labels)]


def _takes_no_work(keys: Sequence[Key], position: int) -> bool:
    """Whether the part is always the same, or always one number repeated, or always an argument."""
    cases = [case for key in keys for case in key.cases]
    values = [expected[position] for key in keys for expected in key.expected]
    arrays = [np.ravel(part.expected) for value in values for part in parts(value, value)]
    entries = {entry for array in arrays for entry in array.tolist()}
    exactly = replace(keys[0], slack=[])

    def same(got: Any, expected: Any) -> bool:
        return not exactly.differences(0, got, expected)

    return (
        len(entries) <= 1
        or all(same(value, values[0]) for value in values)
        or all(any(same(a, v) for a in _pieces(case)) for v, case in zip(values, cases))
    )


def _pieces(value: Any) -> Iterator[Any]:
    """The value, and all that it holds."""
    yield value
    if is_compound(value):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _pieces(item)
