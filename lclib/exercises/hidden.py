"""Hidden cases, less those on which two right answers could disagree.

`make_key` leaves out what single precision would decide, but it takes equal numbers to stay
equal. Nobody sees a hidden case beforehand, so here even such a tie is shaken apart.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from lclib.exercises.attempt import attempt
from lclib.exercises.data import Function
from lclib.exercises.forms import Coding
from lclib.exercises.key import Key, make_key
from lclib.exercises.rounding import floats, is_exact

ENOUGH = 100
SHAKES = 10
SIZE = 1e-14  # relative; some tens of rounding errors in double precision


def hidden_key(exercise: Coding, seeds: Iterable[int]) -> Key:
    """The cases drawn from these private seeds, less those that rounding decides.

    The first seed alone is used if it gives enough. Known mistakes are left to the self-check,
    which catches each of them.
    """
    exercise, seeds = replace(exercise, mistakes=()), list(seeds)
    key = steady(make_key(exercise, seeds[:1]), exercise)
    return key if len(key.cases) >= ENOUGH else steady(make_key(exercise, seeds), exercise)


def steady(key: Key, exercise: Coding) -> Key:
    """The key, less each case whose result changes with the last digits of its input."""
    solution, rng = Function.of(exercise.solution).build(), np.random.default_rng(0)

    def shake(value: Any) -> Any:
        return value * (1 + SIZE * ~is_exact(value) * rng.normal(size=np.shape(value)))

    unsteady = {
        case
        for _ in range(SHAKES)
        for case in key.failing(attempt(solution, floats(key.cases, shake), key.driver).outcomes)
    }
    return key.only([case for case in range(len(key.cases)) if case not in unsteady])
