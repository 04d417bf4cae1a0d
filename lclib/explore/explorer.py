"""The explorer widget: a scene function, and the controls that feed it."""

from collections.abc import Sequence
from typing import Any

import traitlets

from lclib.explore.controls import Control
from lclib.explore.states import States
from lclib.explore.widget import WEB, BookWidget


class Explorer(BookWidget):
    """Made by `explore`. Each control is a trait."""

    _specs: traitlets.List[dict] = traitlets.List().tag(sync=True)
    # No echo: it would undo a move that the browser has not reported yet.
    _state: traitlets.List[int] = traitlets.List().tag(sync=True, echo_update=False)
    _frame = traitlets.Dict().tag(sync=True)  # the scene of the state that was drawn last

    def __init__(self, states: States) -> None:
        controls = states.controls
        if taken := [name for name in controls if hasattr(Explorer, name)]:
            raise ValueError(f"a control can't be named {taken[0]!r}: every widget uses that name")
        self._states = states
        self._drawn: dict[tuple[int, ...], dict[str, Any]] = {}
        state = states.opening()
        super().__init__(
            WEB / "explorer.bundle.js",
            _specs=states.specs,
            _state=state,
            _frame={"state": state, "scene": self._draw(state)},
        )
        self.add_traits(**{n: _Value(controls[n], v) for n, v in states.values(state).items()})
        self.observe(self._state_moved, "_state")
        self.observe(self._value_set, list(controls))

    def page_data(self) -> dict[str, Any]:
        """Every state's scene, and the state to open in."""
        return self._states.draw_all() | {"state": self._state}

    def _draw(self, state: Sequence[int]) -> dict[str, Any]:
        if tuple(state) not in self._drawn:
            self._drawn[tuple(state)] = self._states.draw(state)
        return self._drawn[tuple(state)]

    def _state_moved(self, _: Any) -> None:
        state = self._state
        try:
            self._frame = {"state": state, "scene": self._draw(state)}
        except Exception as error:  # a notebook shows no traceback for a widget's callback
            self._frame = {"state": state, "error": f"{type(error).__name__}: {error}"}
        with self.hold_trait_notifications():
            for name, value in self._states.values(state).items():
                setattr(self, name, value)

    def _value_set(self, _: Any) -> None:
        self._state = [c.position(getattr(self, name)) for name, c in self._states.controls.items()]


class _Value(traitlets.TraitType):
    """A control's value, as an attribute of the explorer. It takes only the control's values."""

    def __init__(self, control: Control, opening: Any) -> None:
        super().__init__(opening, allow_none=True)
        self.control = control

    def validate(self, obj: Any, value: Any) -> Any:
        return self.control.values[self.control.position(value)]
