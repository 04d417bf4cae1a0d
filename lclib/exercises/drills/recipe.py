"""A drill as plain data, which travels in a page, in an assignment and to a widget."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from lclib.exercises import source
from lclib.exercises.data import Function, decode, encode
from lclib.exercises.drills import texts
from lclib.exercises.drills.calculation import (
    Choose,
    Numbers,
    Values,
    as_numbers,
    calculate,
    rounded,
)
from lclib.exercises.drills.form import Drill
from lclib.exercises.forms import Array, Rng
from lclib.exercises.markup import block_html

MOST_TRIES = 2000  # draws, before a drill is given up as having no fit numbers


@dataclass
class Boxes:
    """A `Step`, with its shape. Its working is HTML with holes."""

    variable: str
    title: str
    symbol: str
    working: str
    decimals: int | None
    points: float
    rows: list[str]
    columns: list[str]
    shape: list[int] = field(default_factory=list)

    @property
    def size(self) -> int:
        return int(np.prod(self.shape))


@dataclass(eq=False)
class Recipe:
    """All of a `Drill`. Its statement is HTML with holes, and its hints are HTML."""

    name: str
    title: str
    level: str
    statement: str
    hints: list[str]
    steps: list[Boxes]
    picture: Function | None
    solution: Function | None = None
    draw: Function | None = None
    mistakes: list[tuple[str, Function]] = field(default_factory=list)

    @classmethod
    def of(cls, drill: Drill) -> "Recipe":
        right = Function.of(drill.solution)
        mistakes = [(" ".join(m.message.split()), _wrong(right, m.wrong)) for m in drill.mistakes]
        steps = [Boxes(**vars(step)) for step in drill.steps]
        picture = Function.of(drill.picture) if drill.picture else None
        if picture and f"def {right.name}(" in picture.source:
            raise ValueError(f"{drill.name}: its picture would give the solution away.")
        words = texts.template(drill.statement), [block_html(hint) for hint in drill.hints]
        made = cls(drill.name, drill.title, drill.level, *words, steps, picture, right)
        made.draw, made.mistakes = Function.of(drill.draw), mistakes
        if not (numbers := next(made.candidates(np.random.default_rng(0)), None)):
            raise ValueError(f"{drill.name}: `draw` must return the solution's arguments by name.")
        example = made.values(numbers)
        for step in steps:
            step.shape = list(example[step.variable].shape)
            step.working = texts.template(step.working)
            step.rows, step.columns = list(step.rows), list(step.columns)
            if len(step.shape) > 2:
                raise ValueError(f"{drill.name}: {step.variable} is no number, vector or matrix.")
        return made

    @property
    def points(self) -> float:
        return sum(step.points for step in self.steps)

    def question_only(self) -> "Recipe":
        """What a handout may hold: enough to show the problem, and nothing that solves it."""
        steps = [replace(step, working="") for step in self.steps]
        return replace(self, steps=steps, solution=None, draw=None, mistakes=[])

    def candidates(self, rng: Rng) -> Iterator[Numbers]:
        """The draws that the drill itself does not turn down. See `vetting` for the fit ones."""
        assert self.draw
        draw = self.draw.build()
        for _ in range(MOST_TRIES):
            if (drawn := draw(rng)) is not None:
                yield as_numbers(drawn)

    def values(
        self,
        numbers: Numbers,
        given: Values | None = None,
        program: Function | None = None,
        rounding: bool = False,
        until: str = "",
    ) -> Values:
        """What each step comes to, by the solution or by the `program` of a mistake.

        Later steps go on from the values in `given`, if it has them. With `rounding`, each step is
        rounded as the statement asks. It stops at the step `until`.
        """
        decimals, found = {step.variable: step.decimals for step in self.steps}, {}

        def choose(variable: str, value: Array) -> Array:
            found[variable] = rounded(value, decimals[variable] if rounding else None)
            if variable == until:
                raise StopIteration
            return (given or {}).get(variable, found[variable])

        with suppress(StopIteration):
            self._calculate(program or self.solution, numbers, choose)
        return found

    def names(self, numbers: Numbers) -> dict[str, Any]:
        """All of the solution's variables, as on paper: each step is rounded before it is used."""
        by_hand = self.values(numbers, rounding=True)
        return self._calculate(self.solution, numbers, lambda variable, _: by_hand[variable])

    def _calculate(self, program: Function | None, numbers: Numbers, choose: Choose) -> dict:
        assert program
        return calculate(program, tuple(step.variable for step in self.steps), numbers, choose)

    def to_json(self) -> dict[str, Any]:
        return {name: encode(value) for name, value in vars(self).items()} | {
            "steps": [asdict(step) for step in self.steps]
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Recipe":
        fields = {name: decode(value) for name, value in stored.items() if name != "steps"}
        return cls(**fields, steps=[Boxes(**step) for step in stored["steps"]])


def _wrong(right: Function, wrong: Any) -> Function:
    if callable(wrong):
        return Function.of(wrong)
    try:
        return Function(right.name, source.edited(right.source, wrong))
    except ValueError as error:
        raise ValueError(f"{right.name}: {error}") from None
