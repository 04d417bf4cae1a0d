"""Finding numbers that are fit to set: friendly, and such that every known slip shows."""

from collections import Counter
from itertools import combinations

import numpy as np

from lclib.exercises.drills.calculation import Numbers, Values
from lclib.exercises.drills.recipe import Boxes, Recipe
from lclib.exercises.forms import Rng

MOST_DECIMALS = 3  # of a step that is not rounded
DRIFT = 2.5  # units of the last place, by which rounding earlier steps may move a later one


def draw(recipe: Recipe, rng: Rng) -> Numbers:
    """The first fit draw from this generator."""
    faults: Counter[str] = Counter()
    for numbers in recipe.candidates(rng):
        if not (fault := unfitness(recipe, numbers)):
            return numbers
        faults[fault] += 1
    why = max(faults, key=faults.__getitem__, default="`draw` returns None")
    raise ValueError(f"{recipe.name}: no draw is fit to set. Most often, {why}.")


def unfitness(recipe: Recipe, numbers: Numbers) -> str:
    """Why these numbers should not be set, or "" if they may be."""
    exact, by_hand = recipe.values(numbers), recipe.values(numbers, rounding=True)
    for step in recipe.steps:
        value, name = exact[step.variable], step.variable
        if list(value.shape) != step.shape:
            return f"{name} has another shape than in other draws"
        if not np.isfinite(value).all():
            return f"{name} is not finite"
        if step.decimals is None and not np.allclose(value, value.round(MOST_DECIMALS), 0, 1e-9):
            return f"{name} has over {MOST_DECIMALS} decimals, and is not rounded"
        if not np.allclose(by_hand[name], value, 0, DRIFT * _unit(step)):
            return f"rounding earlier steps moves {name} too far"

    slips = []
    for message, program in recipe.mistakes:
        wrong = recipe.values(numbers, program=program, rounding=True)
        first = next((s for s in recipe.steps if not _alike(s, wrong, by_hand, 1.5)), None)
        if not first or _alike(first, wrong, by_hand, DRIFT + 1.5):
            return f"the mistake {message!r} gives the right answer, or nearly"
        if list(wrong[first.variable].shape) != first.shape:
            raise ValueError(f"{recipe.name}: the mistake {message!r} fits no boxes.")
        if not np.isfinite(wrong[first.variable]).all():
            return f"the mistake {message!r} gives no number"
        later = [s.variable for s in recipe.steps[recipe.steps.index(first) + 1 :] if s.size > 1]
        if any(np.allclose(wrong[name], 0) and not np.allclose(by_hand[name], 0) for name in later):
            return f"the mistake {message!r} leaves a later step all noughts"
        slips.append((message, first, wrong))
    for (message, first, wrong), (other, its_first, its) in combinations(slips, 2):
        if message != other and first is its_first and _alike(first, wrong, its, DRIFT + 1.5):
            return f"the mistakes {message!r} and {other!r} give the same answer"
    return ""


def _unit(step: Boxes) -> float:
    """One in the last place that is asked for."""
    return 1e-9 if step.decimals is None else 10.0**-step.decimals


def _alike(step: Boxes, one: Values, other: Values, units: float) -> bool:
    a, b = one[step.variable], other[step.variable]
    return a.shape == b.shape and bool((abs(a - b) <= units * _unit(step)).all())
