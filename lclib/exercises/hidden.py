"""Leaving out hidden cases on which two right answers could disagree.

A random case may hold a near tie, or be ill-conditioned, so that rounding decides its result.
Nobody sees a hidden case beforehand, so such a case must be found by shaking it.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from lclib.exercises.attempt import attempt
from lclib.exercises.compare import wrong_parts
from lclib.exercises.data import Function, mapped
from lclib.exercises.forms import Coding, Rng
from lclib.exercises.key import Key, make_key

SHAKES = 10
SIZE = 1e-14  # relative; some tens of rounding errors


def hidden_key(exercise: Coding, seeds: Iterable[int]) -> Key:
    """The cases drawn from these private seeds, less those that rounding decides."""
    return steady(make_key(exercise, seeds), exercise)


def steady(key: Key, exercise: Coding) -> Key:
    """The key, less each case whose result changes with the last digits of its input."""
    solution, rng = Function.of(exercise.solution).build(), np.random.default_rng(0)
    keep = [True] * len(key.cases)
    for _ in range(SHAKES):
        shaken = mapped(key.cases, lambda value: _shaken(value, rng))
        for i, outcome in enumerate(attempt(solution, shaken, key.driver).outcomes):
            keep[i] &= not outcome.error and not wrong_parts(outcome.value, key.expected[i], key)
    return replace(
        key,
        cases=list(compress(key.cases, keep)),
        expected=list(compress(key.expected, keep)),
        mistakes=[(message, list(compress(made, keep))) for message, made in key.mistakes],
    )


def _shaken(value: Any, rng: Rng) -> Any:
    if not isinstance(value, float | np.ndarray) or np.asarray(value).dtype != float:
        return value
    # Arithmetic on 0.5 or 3 is exact, so a tie between such numbers is meant, and stays.
    with np.errstate(all="ignore"):
        inexact = np.mod(value, 1 / 64) != 0
    return value * (1 + SIZE * inexact * rng.normal(size=np.shape(value)))
