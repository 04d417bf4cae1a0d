"""The forms in which exercises are written. All text is Markdown, and may be indented."""

import hashlib
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from inspect import cleandoc
from itertools import pairwise
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

Array = np.ndarray
Rng = np.random.Generator
Cases = Iterable[tuple[Any, ...]]
Level = Literal["warm-up", "core", "challenge"]
LEVELS = get_args(Level)
RTOL, ATOL = 1e-6, 1e-12
PAPER_POINTS = {"warm-up": 2, "core": 3, "challenge": 5}


class WrongForm(Exception):
    """Raised by a driver or a score that cannot use an answer's result. The student reads it."""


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
class Code(Exercise):
    """A function to write. Its name, arguments and docstring are those of `solution`.

    `given` names the helpers and imports that stand above the stub. `driver(answer, *case)`,
    if there is one, calls the answer and returns what is judged. `shortcuts` names what in
    lclib would do the exercise's own job, such as `"lclib.activations.softmax"`; with `None`,
    that is anything in lclib that the solution does not use. `demo` follows the exercise and puts
    the answer to work: each of its Python listings becomes a cell.
    """

    solution: Callable[..., Any]
    _: KW_ONLY
    title: str
    points: float
    statement: str
    explanation: str
    given: Sequence[str] = ()
    driver: Callable[..., Any] | None = None
    shortcuts: Sequence[str] | None = None
    demo: str = ""
    earlier: Sequence["Code"] | None = field(default=None, repr=False, compare=False)  # see `lab`

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.points > 0:
            raise ValueError(f"{self.name}: points must be positive, not {self.points}.")

    @property
    def function(self) -> str:
        return self.solution.__name__

    @property
    def name(self) -> str:
        """`squared-hinge` for the function `squared_hinge`."""
        return self.function.replace("_", "-")

    @property
    def is_step(self) -> bool:
        return self.earlier is not None

    @property
    def earlier_functions(self) -> list[str]:
        return [step.function for step in self.earlier or ()]

    @property
    def above(self) -> frozenset[str]:
        """The names that a student has from earlier steps: their own, and those they were given."""
        return frozenset(n for step in self.earlier or () for n in (step.function, *step.given))


@dataclass(frozen=True, kw_only=True)
class Coding(Code):
    """A function with one right result for each input.

    `cases(rng)` yields tuples of arguments. A number is right within
    `rtol * |expected| + atol * max(1, largest |expected| in its array)`, and what single precision
    can add to that, unless `rtol` is set lower. `weights` says what a part of the result weighs in
    part marks, as in `{"grad": 3}`; any other weighs 1.
    """

    cases: Callable[[Rng], Cases]
    mistakes: Sequence[Mistake] = ()
    weights: Mapping[str, float] = field(default_factory=dict)
    rtol: float = RTOL
    atol: float = ATOL

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(weight > 0 for weight in self.weights.values()):
            raise ValueError(f"{self.name}: weights must be positive, not {self.weights}.")


class Tier(NamedTuple):
    """A score of `limit` or better earns `points` in all. `advice` is for one that falls short."""

    limit: float
    points: float
    advice: str = ""


@dataclass(frozen=True, kw_only=True)
class Goal(Code):
    """A function with many right results, such as a training loop. It must reach a score.

    `data(rng)` returns two tuples: the answer's arguments, and what is held out from it.
    `score(result, *held_out)` returns a number, which is called `measure` and written in the
    format `style`. `chance` is the score of guessing. `tiers` go from the easiest to the goal,
    whose points are the exercise's. `if_stuck` is advice for an answer that is no better than
    guessing. `hidden_data`, if there is one, replaces `data` in grading.
    """

    data: Callable[[Rng], tuple[tuple[Any, ...], tuple[Any, ...]]]
    score: Callable[..., float]
    measure: str
    chance: float
    tiers: Sequence[Tier]
    if_stuck: str = ""
    style: str = ".2%"
    seconds: float = 60
    hidden_data: Callable[[Rng], tuple[tuple[Any, ...], tuple[Any, ...]]] | None = None
    points: float = field(default=0, init=False)

    def __post_init__(self) -> None:
        tiers = [Tier(*each) for each in self.tiers]
        tiers = [Tier(float(t.limit), t.points, " ".join(t.advice.split())) for t in tiers]
        steps = np.diff([self.chance, *(tier.limit for tier in tiers)])
        if not tiers or not ((steps > 0).all() or (steps < 0).all()):
            raise ValueError(f"{self.name}: each tier must be further from chance than the last.")
        if any(a >= b for a, b in pairwise([0, *(tier.points for tier in tiers)])):
            raise ValueError(f"{self.name}: each tier must earn more points than the last.")
        if len({format(tier.limit, self.style) for tier in tiers}) < len(tiers):
            raise ValueError(f"{self.name}: in the style {self.style!r}, two tiers look the same.")
        object.__setattr__(self, "tiers", tiers)
        object.__setattr__(self, "points", tiers[-1].points)
        super().__post_init__()


def lab(*steps: Code) -> list[Code]:
    """Chain exercises, so that each may call the student's own answers to those before it."""
    chained: list[Code] = []
    for step in steps:
        if not isinstance(step, Code):
            raise ValueError(
                "A lab's steps are Coding or Goal. Put others beside it: [*lab(…), …]."
            )
        chained.append(replace(step, earlier=tuple(chained)))
    return chained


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
        object.__setattr__(self, "name", _hyphenated(self.name or self.title) or "paper")
        object.__setattr__(self, "points", self.points or PAPER_POINTS[self.level])
        if not self.points > 0:
            raise ValueError(f"{self.name}: points must be positive, not {self.points}.")


@dataclass(frozen=True, kw_only=True)
class Quiz(Exercise):
    """A question with one right choice. Each choice is `(text, why it is right or wrong)`.

    `section` is the heading in its chapter under which the answer is taught. `context` goes before
    the question where it stands alone, in practice or an exam. Unless it is given, `name` comes
    from a digest of the question, so it lasts as long as the wording does.
    """

    question: str
    right: tuple[str, str]
    wrong: Sequence[tuple[str, str]]
    section: str = ""
    context: str = ""
    name: str = ""
    points: float = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        digest = hashlib.sha256(" ".join(self.question.split()).encode()).hexdigest()
        object.__setattr__(self, "name", _hyphenated(self.name) or f"quiz-{digest[:6]}")
        if not self.points > 0:
            raise ValueError(f"{self.name}: points must be positive, not {self.points}.")

    @property
    def alone(self) -> str:
        """The question, for someone who is not reading its chapter."""
        return f"{self.context} {cleandoc(self.question)}".strip()

    @property
    def title(self) -> str:
        """How the question begins."""
        return textwrap.shorten(self.question, 60, placeholder=" …")


def _hyphenated(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower()))
