"""How far rounding to single precision can move a case's result.

An answer computed in `float32` is close to the exact answer for slightly different inputs. So the
inputs are shaken, by some tens of rounding errors, and the solution shows how far its result moves.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from lclib.exercises.attempt import Outcome
from lclib.exercises.compare import Tolerance, as_array, as_numbers, close, parts
from lclib.exercises.data import mapped

SHAKE = 2.0**-18  # relative: 64 times the largest rounding error of a float32
LUCK = 8  # another answer in float32 may be this many times further off than the solution in it
FLOOR = 4e-6  # of a part's size, since a sum is only as exact as its largest terms
JUMP = 2e-4  # of a part's size: a lopsided move beyond this is a tie going the other way
WIDEST = 2e-2  # of a part's size: more slack than this would let wrong answers through

Run = Callable[[tuple[Any, ...]], Outcome]
Numbers = dict[str, np.ndarray]  # by the label of each part


class Spread(NamedTuple):
    """What single precision does to one case."""

    slack: dict[str, Any]  # how far each part may move: a number, or one for each entry
    decides: bool  # whether that is too far to tell right from wrong


def spreads(
    run: Run,
    cases: Sequence[tuple[Any, ...]],
    results: Sequence[Any],
    names: Sequence[str],
    by_entry: bool,
) -> list[Callable[[], Spread]]:
    """For each case, a function that measures its spread. `run` is the solution.

    Unless `by_entry`, every entry of a part gets the same slack, and a 0 gets some too.
    """
    every = [_numbers(result, names) for result in results]
    usual = cache(lambda label: _usual(label, every))

    def spread(case: tuple[Any, ...], result: Any, right: Numbers) -> Spread:
        shift = partial(_shift, run, result, right, names)
        sizes = {label: _largest(array) for label, array in right.items()}
        if not by_entry:
            # A result near 0 may be what is left of terms of the usual size, unless an input is
            # itself tiny.
            limit = 100 * _smallest_input(case)
            sizes = {k: max(size, min(usual(k), limit)) for k, size in sizes.items()}
        moves, steady = _moves(shift, case, sizes, spare_exact=False)
        if not steady:
            moves, steady = _moves(shift, case, sizes, spare_exact=True)
        slack = {
            label: np.asarray(move) if by_entry else _largest(move) + FLOOR * sizes[label]
            for label, move in moves.items()
        }
        return Spread(slack, not steady)

    return [partial(spread, *each) for each in zip(cases, results, every)]


def is_exact(value: Any) -> Any:
    """Arithmetic on 0.5 or 3 is exact in any precision, so a tie between such numbers is meant."""
    with np.errstate(all="ignore"):
        return (np.mod(value, 1 / 64) == 0) & (np.float32(value) == np.float64(value))


def floats(case: Any, change: Callable[[Any], Any]) -> Any:
    """The case, with `change` made to each of its floats and arrays of floats."""

    def leaf(value: Any) -> Any:
        is_float = isinstance(value, float | np.ndarray) and np.asarray(value).dtype == float
        return change(value) if is_float else value

    with np.errstate(all="ignore"):
        return mapped(case, leaf)


def _moves(
    shift: Callable[[Any], Numbers | None],
    case: tuple[Any, ...],
    sizes: dict[str, float],
    spare_exact: bool,
) -> tuple[Numbers, bool]:
    """How far each entry moves at most, and whether all move smoothly and only a little."""
    shaken = [
        _shaken(case, size, pattern, spare_exact)
        for pattern in (1009.0, 20011.0, 300007.0)
        for size in (SHAKE, -SHAKE)
    ]
    shifts = []
    for probe in [*shaken, floats(case, np.float32)]:
        if (found := shift(probe)) is None:
            return {}, False
        shifts.append(found)
    moves, steady = {}, True
    for label in shifts[0]:
        stack = np.array([found[label] for found in shifts])
        up, down = stack[0:6:2], stack[1:6:2]
        moves[label] = np.maximum(np.abs(stack).max(axis=0), LUCK * np.abs(stack[6]))
        steady &= _largest(moves[label]) <= WIDEST * sizes[label]
        steady &= _largest(up + down) <= max(JUMP * sizes[label], _largest(up - down) / 8)
    return moves, steady


def _shaken(case: tuple[Any, ...], size: float, pattern: float, spare_exact: bool) -> Any:
    """As in real rounding, the error depends on the number alone: equal numbers stay equal."""

    def shake(value: Any) -> Any:
        mantissa, exponent = np.frexp(np.nan_to_num(value))
        error = size * np.sin(pattern * (mantissa + np.pi * exponent + 0.1) ** 2)
        return value * (1 + error * ~(spare_exact & is_exact(value)))

    return floats(case, shake)


def _shift(
    run: Run, result: Any, right: Numbers, names: Sequence[str], probe: Any
) -> Numbers | None:
    """What the probe adds to the result, or None if it changes more than the values of floats."""
    outcome, shift = run(probe), {}
    for label, got, expected in parts(outcome.value, result, names):
        x, y = as_numbers(got), right.get(label)
        if x is not None and y is not None and x.shape == y.shape:
            finite = np.isfinite(y)
            if not np.array_equal(np.isfinite(x), finite):
                return None
            shift[label] = np.where(finite, x, 0) - np.where(finite, y, 0)
        elif y is not None or not close(got, expected, Tolerance()):
            return None
    return None if outcome.error else shift


def _numbers(result: Any, names: Sequence[str]) -> Numbers:
    """The parts that hold floats."""
    arrays = {part.label: as_array(part.expected) for part in parts(result, result, names)}
    return {k: a for k, a in arrays.items() if a is not None and a.dtype.kind in "fc"}


def _largest(array: np.ndarray) -> float:
    return float(np.max(np.abs(array), where=np.isfinite(array), initial=0))


def _usual(label: str, every: list[Numbers]) -> float:
    sizes = [size for numbers in every if label in numbers and (size := _largest(numbers[label]))]
    return float(np.median(sizes)) if sizes else 1.0


def _smallest_input(case: tuple[Any, ...]) -> float:
    sizes: list[float] = []
    floats(case, lambda value: sizes.append(_largest(value)))
    return min(filter(None, sizes), default=np.inf)
