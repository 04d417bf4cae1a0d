"""The forms in which exercises are written. All text is Markdown, and may be indented."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, get_args

import numpy as np

Array = np.ndarray
Rng = np.random.Generator
Cases = Iterable[tuple[Any, ...]]
Level = Literal["warm-up", "core", "challenge"]
LEVELS = get_args(Level)
RTOL, ATOL = 1e-6, 1e-12
PAPER_POINTS = {"warm-up": 2, "core": 3, "challenge": 5}


class WrongForm(Exception):
    """Raised by a driver that cannot use what an answer returned. The student reads its text."""


@dataclass(frozen=True)
class Mistake:
    """What to tell a student whose answer behaves like `wrong`.

    `wrong` is a function, or edits `{old text: new text}` that spoil the solution.
    """

    message: str
    wrong: Callable[..., Any] | Mapping[str, str]

    def __post_init__(self) -> None:
        if "$" in self.message:
            raise ValueError(
                f"A mistake's message is also read as plain text, so write `code` or Unicode "
                f"in place of $ maths: {self.message!r}"
            )


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """What every kind of exercise has."""

    level: Level
    hints: Sequence[str]

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise ValueError(f"level is {self.level!r}; choose from {', '.join(LEVELS)}.")
        if isinstance(self.hints, str):
            raise ValueError(f"hints is a list of texts: write hints=[{self.hints!r}].")


@dataclass(frozen=True)
class Coding(Exercise):
    """A function to write. Its name, arguments and docstring are those of `solution`.

    `cases(rng)` yields tuples of arguments. A number is right within
    `rtol * |expected| + atol * max(1, largest |expected| in its array)`, and what single precision
    can add to that, unless `rtol` is set lower.
    `given` names the helpers and imports that stand above the stub. `driver(answer, *case)`,
    if there is one, calls the answer and returns what is compared. `shortcuts` names what in
    lclib would do the exercise's own job, such as `"lclib.activations.softmax"`; with `None`,
    that is anything in lclib that the solution does not use. `weights` says what a part
    of the result weighs in part marks, as in `{"grad": 3}`; any other weighs 1.
    """

    solution: Callable[..., Any]
    _: KW_ONLY
    title: str
    points: float
    statement: str
    explanation: str
    cases: Callable[[Rng], Cases]
    mistakes: Sequence[Mistake] = ()
    given: Sequence[str] = ()
    driver: Callable[..., Any] | None = None
    shortcuts: Sequence[str] | None = None
    weights: Mapping[str, float] = field(default_factory=dict)
    rtol: float = RTOL
    atol: float = ATOL

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.points > 0:
            raise ValueError(f"{self.name}: points must be positive, not {self.points}.")
        if not all(weight > 0 for weight in self.weights.values()):
            raise ValueError(f"{self.name}: weights must be positive, not {self.weights}.")

    @property
    def name(self) -> str:
        """`squared-hinge` for the function `squared_hinge`."""
        return self.solution.__name__.replace("_", "-")


@dataclass(frozen=True, kw_only=True)
class Paper(Exercise):
    """A derivation or a calculation by hand.

    Unless they are given, `name` comes from the title and `points` from the level.
    """

    title: str
    statement: str
    solution: str
    name: str = ""
    points: float = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        words = re.findall(r"[^\W_]+", (self.name or self.title).lower())
        object.__setattr__(self, "name", "-".join(words) or "paper")
        object.__setattr__(self, "points", self.points or PAPER_POINTS[self.level])
        if not self.points > 0:
            raise ValueError(f"{self.name}: points must be positive, not {self.points}.")


@dataclass(frozen=True, kw_only=True)
class Quiz(Exercise):
    """A question with one right choice. Each choice is `(text, why it is right or wrong)`."""

    question: str
    right: tuple[str, str]
    wrong: Sequence[tuple[str, str]]
