"""A scene function and its controls, with no widget around them."""

import inspect
import itertools
import json
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lclib.explore.controls import as_control
from lclib.explore.panel import Panel
from lclib.explore.scene import Scene

MAX_STATES = 2000


class States:
    """All that an explorer can show. A state is a list of positions, one for each control."""

    def __init__(self, scene: Callable[..., Scene | Panel], controls: Mapping[str, Any]) -> None:
        self.scene = scene
        self.controls = {name: as_control(name, given) for name, given in controls.items()}
        self.specs = [control.spec(name) for name, control in self.controls.items()]

    def opening(self) -> list[int]:
        """Each control's `start`, else the default of the scene's argument, else its first."""
        arguments = inspect.signature(self.scene).parameters.values()
        defaults = {a.name: a.default for a in arguments if a.default is not a.empty}
        starts = defaults | {n: c.start for n, c in self.controls.items() if c.start is not None}
        return [c.position(starts[n]) if n in starts else 0 for n, c in self.controls.items()]

    def values(self, state: Sequence[int]) -> dict[str, Any]:
        """The scene function's arguments in this state."""
        return {name: c.values[i] for (name, c), i in zip(self.controls.items(), state)}

    def draw(self, state: Sequence[int]) -> dict[str, Any]:
        """The scene of this state, as the renderer takes it."""
        scene = self.scene(**self.values(state))
        if not isinstance(scene, Scene | Panel):
            raise TypeError(f"a scene must return a Scene or a Panel, not {type(scene).__name__}")
        return (scene if isinstance(scene, Scene) else Scene(scene)).spec()

    def draw_all(self) -> dict[str, Any]:
        """Every state's scene, in row-major order, with equal parts stored once in a pool."""
        sizes = [len(control.values) for control in self.controls.values()]
        if math.prod(sizes) > MAX_STATES:
            raise ValueError(
                f"this explorer has {' × '.join(map(str, sizes))} = {math.prod(sizes):,} states, "
                f"and a page holds at most {MAX_STATES:,}: give its controls fewer values"
            )
        pool: dict[str, tuple[int, Any]] = {}

        def pooled(part: Any) -> int:
            return pool.setdefault(json.dumps(part), (len(pool), part))[0]

        scenes = []
        for state in itertools.product(*map(range, sizes)):
            scene = self.draw(state)
            panels = [list(map(pooled, [p["frame"], *p["marks"]])) for p in scene["panels"]]
            scenes.append(scene | {"panels": panels})
        parts = [part for _, part in pool.values()]
        return {"controls": self.specs, "scenes": scenes, "pool": parts}
