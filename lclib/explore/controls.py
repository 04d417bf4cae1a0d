"""The controls of an explorer. Each has a finite list of values, so a page can hold them all."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from lclib.explore.text import written


@dataclass
class Control:
    """`options` is a list of values, or a dict from what the reader sees to what the scene gets.

    `start` is the opening value, `label` replaces the argument's name, and `format` writes a value.
    """

    kind: ClassVar[str]
    options: Iterable[Any] | Mapping[str, Any]
    _: KW_ONLY
    start: Any = None
    label: str | None = None
    format: Callable[[Any], str] = written

    def __post_init__(self) -> None:
        named = self.options if isinstance(self.options, Mapping) else None
        values = named.values() if named is not None else self.options
        self.values = [v.item() if isinstance(v, np.generic) else v for v in values]
        self.texts = [str(t) for t in named] if named else [self.format(v) for v in self.values]
        if not self.values:
            raise ValueError("a control needs at least one value")

    def position(self, value: Any) -> int:
        """Where a value stands in the list. Floats need only agree to rounding."""
        for i, option in enumerate(self.values):
            if isinstance(option, Real) and isinstance(value, Real):
                if math.isclose(option, value, abs_tol=1e-15):
                    return i
            elif option is value or np.array_equal(option, value):
                return i
        raise ValueError(f"{value!r} is not one of the control's values: {', '.join(self.texts)}")

    def spec(self, name: str) -> dict[str, Any]:
        """What the renderer needs to build this control."""
        label = self.label or name.replace("_", " ")
        return {"kind": self.kind, "name": name, "label": label, "texts": self.texts}


class Slider(Control):
    """A slider, for numbers."""

    kind = "slider"


class Choice(Control):
    """Radio buttons for a few names, and a menu for many."""

    kind = "choice"


@dataclass
class Steps(Control):
    """A slider for time, with buttons to play and to step. Play shows a value for `seconds`."""

    kind = "steps"
    _: KW_ONLY
    seconds: float = 0.4

    def spec(self, name: str) -> dict[str, Any]:
        return super().spec(name) | {"seconds": self.seconds}


def as_control(name: str, given: Any) -> Control:
    """Read the shorthands of `ipywidgets.interact`: a list, a dict, a bool, (low, high, step)."""
    if isinstance(given, Control):
        return given
    if isinstance(given, bool):
        return Choice([False, True], start=given)
    if isinstance(given, Mapping):
        return Choice(given)
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise ValueError(f"control {name!r} needs a list of values, such as [1, 2, 3]: {given!r}")
    values = list(given)
    if not all(isinstance(v, Real) and not isinstance(v, bool) for v in values):
        return Choice(values)
    if isinstance(given, tuple) and len(given) in (2, 3):
        low, high = given[:2]
        whole = isinstance(low + high, int)
        step = given[2] if len(given) == 3 else 1 if whole else (high - low) / 20
        if not (step > 0 and high > low):
            raise ValueError(f"control {name!r} needs low < high and step > 0: {given!r}")
        values = [round(low + i * step, 12) for i in range(int((high - low) / step + 1e-9) + 1)]
    return Slider(values)
