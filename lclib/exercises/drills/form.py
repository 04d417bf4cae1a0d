"""The form in which a drill is written."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from lclib.exercises.forms import Exercise, Mistake, Rng


@dataclass(frozen=True)
class Step:
    """One number, vector or matrix to find: the solution's `variable`.

    `title` names it in plain words, and `symbol` in TeX. `working` shows how it is found. It is
    exact unless `decimals` says how far to round it. `rows` and `columns` head its boxes.
    """

    variable: str
    title: str
    symbol: str
    working: str
    _: KW_ONLY
    decimals: int | None = None
    points: float = 1
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()


@dataclass(frozen=True)
class Drill(Exercise):
    """A calculation by hand. `solution` does it, giving each step's variable its value once.

    `draw(rng)` returns the solution's arguments by name, or None to draw again. In `statement` and
    in a step's working, `<<w>>` stands for a value. `picture` takes the same arguments as the
    solution, and returns a `Panel`.
    """

    solution: Callable[..., Any]
    _: KW_ONLY
    title: str
    statement: str
    draw: Callable[[Rng], Mapping[str, Any] | None]
    steps: Sequence[Step]
    mistakes: Sequence[Mistake] = ()
    picture: Callable[..., Any] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        variables = [step.variable for step in self.steps]
        if not variables or len(set(variables)) < len(variables):
            raise ValueError(f"{self.name}: a drill needs steps, each with a variable of its own.")
        if not all(step.points > 0 for step in self.steps):
            raise ValueError(f"{self.name}: each step's points must be positive.")

    @property
    def name(self) -> str:
        """`two-updates` for the function `two_updates`."""
        return self.solution.__name__.replace("_", "-")

    @property
    def points(self) -> float:
        return sum(step.points for step in self.steps)
