"""Numbered samples in the plane, as the drills of chapters 2 to 5 list and draw them."""

from typing import Any

from lclib.exercises import Array
from lclib.explore import Panel

# For statements and workings that have the samples X, their targets s, and w and b.
SAMPLES = r"""
$$
<<lines(rf"\mathbf{{x}}_{i + 1} = {tex(X[i])}, & s_{i + 1} &= {s[i]:+}" for i in range(len(X)))>>
$$
"""
ACTIVATIONS = r"""
$$
<<lines(f"a_{i} = {dot(w, x, b)}" for i, x in enumerate(X, 1))>>
$$
"""
SIGNED_ACTIVATIONS = (
    ACTIVATIONS
    + r"""
These come to $<<X @ w + b>>$. Multiply each by its own target, from $<<s>>$.
"""
)


def numbered(X: Array, labels: Array, names: list[str], more: str = "") -> Panel:
    alt = f"The {len(X)} samples on a grid: circles for {names[0]}, and squares for {names[1]}."
    reach, ticks = (-3.7, 3.7), range(-3, 4)
    axes: dict[str, Any] = {"xticks": ticks, "yticks": ticks, "xlabel": "x₁", "ylabel": "x₂"}
    panel = Panel("", alt=alt + more, x=reach, y=reach, equal=True, **axes)
    for number, (across, up) in enumerate(X, 1):
        panel.text(across, up, str(number), shift=(11, 10), size=13)
    return panel.points(X, labels, names=names, radius=5)


def samples_alone(X: Array, s: Array, **_: Any) -> Panel:
    return numbered(X, s, ["s = −1", "s = +1"])


def with_boundary(X: Array, s: Array, w: Array, b: float, **_: Any) -> Panel:
    panel = numbered(X, s, ["s = −1", "s = +1"], " A line is the boundary of the given weights.")
    return panel.boundary(w, b, width=1.5, label="a = 0")


def with_street(X: Array, s: Array, w: Array, b: float, **_: Any) -> Panel:
    more = " A solid line is the boundary, and a dashed one runs on each side of it."
    panel = numbered(X, s, ["s = −1", "s = +1"], more).boundary(w, b, width=1.5, label="a = 0")
    panel.boundary(w, b - 1, width=1, dash=True, label="a = ±1")
    return panel.boundary(w, b + 1, width=1, dash=True)


def with_bits(X: Array, t: Array, w: Array, b: float, **_: Any) -> Panel:
    panel = numbered(X, t, ["t = 0", "t = 1"], " A line is the boundary of the given weights.")
    return panel.boundary(w, b, width=1.5, label="a = 0")
