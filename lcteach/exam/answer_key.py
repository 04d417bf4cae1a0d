"""What a marker needs to know of a drill: what is right, and where the known slips lead."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lclib.exercises.data import Function
from lclib.exercises.drills.calculation import Numbers, Values, rounded
from lclib.exercises.drills.marking import accepted, mark
from lclib.exercises.drills.recipe import Boxes, Recipe
from lclib.exercises.drills.texts import figure
from lclib.exercises.forms import Array


class Entry(NamedTuple):
    """One box: its number, and the range that is right, if more than one number is."""

    text: str
    range: str = ""


Grid = list[list[Entry]]


class Outcome(NamedTuple):
    """A step's number, what a student has there, and its state as in `marking.Finding`."""

    number: int
    grid: Grid
    state: str


class Slip(NamedTuple):
    """A mistake, the steps that it changes, and what the question then earns."""

    message: str
    outcomes: list[Outcome]
    points: float


def answers(recipe: Recipe, numbers: Numbers) -> list[Grid]:
    """Each step's answer, rounded from its true value and not from earlier rounded steps."""
    exact, bounds = recipe.values(numbers), accepted(recipe, numbers)
    return [
        _grid(step, rounded(exact[step.variable], step.decimals), bounds[step.variable])
        for step in recipe.steps
    ]


def slips(recipe: Recipe, numbers: Numbers) -> list[Slip]:
    """Each mistake, made by a student who makes no other, and marked as homework would be."""
    found = []
    for message, program in recipe.mistakes:
        values = _as_far_as_it_goes(recipe, numbers, program)
        typed = {name: [figure(entry, 6) for entry in v.flat] for name, v in values.items()}
        marked = list(zip(recipe.steps, mark(recipe, numbers, typed)))
        outcomes = [
            Outcome(n, _grid(step, values[step.variable]) if f.state != "blank" else [], f.state)
            for n, (step, f) in enumerate(marked, 1)
            if f.state != "right"
        ]
        slip = Slip(message, outcomes, sum(step.points for step, f in marked if f.earns))
        if slip not in found:  # two forms of a slip may come to the same numbers
            found.append(slip)
    return sorted(found, key=lambda slip: [outcome.number for outcome in slip.outcomes[:1]])


def _as_far_as_it_goes(recipe: Recipe, numbers: Numbers, program: Function) -> Values:
    """A slip may leave a later step with no answer, such as the logarithm of a negative number."""
    values = {}
    for step in recipe.steps:
        with suppress(ArithmeticError, ValueError, LookupError, TypeError):
            value = recipe.values(numbers, None, program, True, step.variable)[step.variable]
            if list(value.shape) == step.shape and np.isfinite(value).all():
                values[step.variable] = value
    return values


def _grid(step: Boxes, value: Array, bounds: tuple[Array, Array] | None = None) -> Grid:
    def text(number: float) -> str:
        return figure(number, step.decimals).replace("-", "−")

    def entry(number: float, low: float, high: float) -> Entry:
        if step.decimals is not None:  # inwards, to numbers that a student might write
            scale = 10**step.decimals
            low, high = np.ceil(low * scale - 1e-6) / scale, np.floor(high * scale + 1e-6) / scale
        return Entry(text(number), f"{text(low)} to {text(high)}" * (text(low) != text(high)))

    arrays = map(np.atleast_2d, (value, *(bounds or (value, value))))
    return [[entry(*box) for box in zip(*rows)] for rows in zip(*arrays)]
