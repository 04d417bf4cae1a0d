"""Part marks: which parts of a result, such as `E` and `grad_w`, are right, and what they earn."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from lclib.exercises.attempt import Attempt, Outcome
from lclib.exercises.compare import WHOLE, as_numbers, is_compound, parts
from lclib.exercises.key import Key
from lclib.exercises.target import AnyKey, Target

FORFEIT = 0.25
_CUTS = [np.s_[:], 0, 1, -1, np.s_[1:], np.s_[:-1], np.s_[1:-1], np.s_[::-1]]

View = Callable[[Any, Any], Any]  # makes of an argument something like the second value


@dataclass
class Credit:
    """How one exercise's points are shared."""

    weights: dict[str, float]  # of each part
    free: list[str]  # the parts that take no work, and earn only beside one that does
    forfeit: float = FORFEIT  # the share of its points that an answer loses by changing an argument

    def shares(self, right: Mapping[str, bool], changed: bool) -> dict[str, float]:
        """The share of the points that each part earns."""
        worked = all(right.values()) or any(right[name] for name in right.keys() - self.free)
        scale = worked * (1 - self.forfeit * changed) / sum(self.weights.values())
        return {name: right[name] * weight * scale for name, weight in self.weights.items()}


def by_work(keys: Sequence[Key], weights: Mapping[str, float]) -> Credit:
    """Parts weigh 1 unless `weights` has them. A slice of an argument, or minus one, is free."""
    names = part_names(keys[0])
    if unknown := weights.keys() - names:
        raise ValueError(f"weights names {sorted(unknown)}, and the result's parts are {names}.")
    views = [_as_it_is, *(_cut(*choice) for choice in product((1, -1), _CUTS, [..., *_CUTS[1:]]))]
    return Credit({name: weights.get(name, 1) for name in names}, _free(keys, views))


def equal(keys: Sequence[Key]) -> Credit:
    """The rule of assignments of format 2: equal shares, and none if an argument is changed."""
    return Credit(dict.fromkeys(part_names(keys[0]), 1), _free(keys, [_as_it_is]), forfeit=1)


def by_tier(target: Target) -> Credit:
    """A goal's parts are its tiers. Each weighs what it adds to the one before."""
    added = np.diff([0, *(tier.points for tier in target.tiers)]).tolist()
    return Credit(dict(zip(map(target.label, target.tiers), added)), free=[], forfeit=0)


def part_names(key: Key) -> list[str]:
    """The parts that share an exercise's points. A single result is the one `"result"`."""
    names = key.result_names
    alike = all(isinstance(value, tuple) and len(value) == len(names) for value in key.expected)
    return names if alike and len(set(names)) == len(names) > 1 else [WHOLE]


def right_parts(*trials: tuple[AnyKey, Attempt]) -> dict[str, bool]:
    """Whether each part is right in every case of these attempts. None is in a call that raises."""
    each = [_right_parts(*trial) for trial in trials]
    return {name: all(right.get(name) for right in each) for name in each[0]}


def _right_parts(key: AnyKey, attempt: Attempt) -> dict[str, bool]:
    if isinstance(key, Target):
        return key.reached(*attempt.outcomes)
    names, lost = part_names(key), set[str]()
    for case, outcome in enumerate(attempt.outcomes):
        if len(lost) < len(names):
            lost.update(_lost(key, case, outcome, names))
    return {name: name not in lost for name in names}


def _lost(key: Key, case: int, outcome: Outcome, names: list[str]) -> list[str]:
    if outcome.error:
        return names
    labels = [part.label for part in key.wrong_parts(case, outcome.value)]
    if WHOLE in labels or (labels and names == [WHOLE]):
        return names
    return [name for name in names if any(f"{label}[".startswith(f"{name}[") for label in labels)]


def _free(keys: Sequence[Key], views: Sequence[View]) -> list[str]:
    """The parts that are always the same, or one number repeated, or one view of an argument."""
    names, exactly = part_names(keys[0]), replace(keys[0], slack=[])
    cases = [case for key in keys for case in key.cases]

    def same(got: Any, expected: Any) -> bool:
        return not exactly.differences(0, got, expected)

    def is_free(values: list[Any]) -> bool:
        arrays = [np.ravel(part.expected) for value in values for part in parts(value, value)]
        return (
            len({entry for array in arrays for entry in array.tolist()}) <= 1
            or all(same(value, values[0]) for value in values)
            or any(
                all(any(same(view(a, v), v) for a in _pieces(c)) for v, c in zip(values, cases))
                for view in views
            )
        )

    columns = zip(*(value for key in keys for value in key.expected)) if names[1:] else []
    return [name for name, values in zip(names, columns) if is_free(list(values))]


def _as_it_is(argument: Any, like: Any) -> Any:
    return argument


def _cut(sign: int, rows: Any, columns: Any) -> View:
    def view(argument: Any, like: Any) -> Any:
        try:
            return sign * np.asarray(as_numbers(argument))[rows, columns].reshape(np.shape(like))
        except (IndexError, ValueError, TypeError):  # it has no such slice, or none of this size
            return None

    return view


def _pieces(value: Any) -> Iterator[Any]:
    """The value, and all that it holds."""
    yield value
    if is_compound(value):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _pieces(item)
