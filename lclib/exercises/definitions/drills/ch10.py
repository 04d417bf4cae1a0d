"""Drills for chapter 10: basis functions."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.explore import Panel

BUMPS = ["bump 1", "bump 2", "bump 3"]


def three_bumps(x: int, c: Array, rho: float) -> tuple[Array, ...]:
    u = (x - c) / rho
    phi = np.exp(-(u**2) / 2)
    slope = -u * phi / rho
    return u, phi, slope


def among_the_centres(rng: Rng) -> dict[str, Any] | None:
    """The input has a centre on each side, and all three are within two widths of it."""
    x, rho = rng.integers(-3, 7), rng.choice([0.5, 2])
    ahead = np.sort(rng.choice([0.5, 1, 1.5, 2], 3, replace=False) * rng.choice([-1, 1], 3))
    return {"x": x, "c": x + rho * ahead, "rho": rho} if ahead[0] < 0 < ahead[2] else None


def along_the_axis(x: int, c: Array, rho: float) -> Panel:
    alt = "Three numbered bumps of one height, which overlap. A dashed line marks the input."
    reach = (c[0] - 2.5 * rho, c[2] + 2.5 * rho)
    panel = Panel("", alt=alt, x=reach, y=(0, 1.2), xlabel="x", yticks=(0, 1), aspect=0.5)
    along = np.linspace(*reach, 81)
    for j, centre in enumerate(c):
        panel.line(along, np.exp(-(((along - centre) / rho) ** 2) / 2), width=1.5)
        panel.text(centre, 1, str(j + 1), shift=(0, 10), size=13)
    return panel.line(x, [0, 1.2], color="ink", dash=True, width=1.5, label="the input")


def score_from_bumps(x: Array, C: Array, rho: int, w: Array, b: float) -> tuple[Any, ...]:
    squared = ((x - C) ** 2).sum(axis=1)
    phi = np.exp(-squared / (2 * rho**2))
    a = w @ phi + b
    far = b
    return squared, phi, a, far


def centres_in_the_plane(rng: Rng) -> dict[str, Any] | None:
    """The input is at another distance from each centre, and the weights have both signs."""
    x, C = rng.integers(-1, 2, 2), rng.integers(-2, 3, (3, 2))
    w, rho = rng.choice([-3, -2, -1, 1, 2, 3], 3, replace=False), rng.integers(1, 3)
    squared = ((x - C) ** 2).sum(axis=1)
    if len({0, *squared}) < 4 or squared.max() > 5 * rho or w.min() * w.max() > 0:
        return None
    return {"x": x, "C": C, "rho": rho, "w": w, "b": rng.choice([-1.5, -1, -0.5, 0.5, 1, 1.5])}


def seen_from_above(x: Array, C: Array, rho: int, **_: Any) -> Panel:
    alt = "Three numbered centres on a grid, each in a circle of radius ρ. A diamond is the input."
    reach, ticks = (-2.3 - rho, 2.3 + rho), range(-2 - rho, 3 + rho)
    axes: dict[str, Any] = {"xticks": ticks, "yticks": ticks, "xlabel": "x₁", "ylabel": "x₂"}
    panel = Panel("", alt=alt, x=reach, y=reach, equal=True, **axes)
    turn = np.linspace(0, 2 * np.pi, 49)
    for j, (across, up) in enumerate(C):
        ring = across + rho * np.cos(turn), up + rho * np.sin(turn)
        panel.line(*ring, width=1, opacity=0.7, label=None if j else "one width away")
        panel.text(across, up, str(j + 1), shift=(10, 9), size=13)
    panel.points(C, color="blue", label="centres")
    return panel.points(x, shape="diamond", radius=6, label="input")


UNSQUARED = "Square the gap in each coordinate before you add the two."

DRILLS = [
    Drill(
        three_bumps,
        title="Features from bumps",
        level="warm-up",
        statement=r"""
            Three Gaussian basis functions have the centres $<<c>>$ and the width $\rho = <<rho>>$.
            Each is 1 at its centre, and $e^{-1/2}$ one width away.

            For the input $x = <<x>>$, find how many widths it lies to the right of each centre
            (negative if it is to the left), its three features, and their slopes.
        """,
        hints=[r"A bump is $e^{-u^2/2}$. For its slope, the chain rule also needs $du/dx$."],
        draw=among_the_centres,
        picture=along_the_axis,
        steps=[
            Step(
                "u",
                "Widths past each centre",
                "u",
                r"""
                $$
                <<lines(f"u_{j + 1} = ({x} - {par(c[j])}) / {rho}" for j in range(3))>>
                $$
                """,
                columns=BUMPS,
            ),
            Step(
                "phi",
                "Features",
                r"\phi",
                "Each is $e^{-u^2/2}$: $e^{<<-u[0]**2 / 2>>}$, $e^{<<-u[1]**2 / 2>>}$ and "
                "$e^{<<-u[2]**2 / 2>>}$.",
                decimals=2,
                columns=BUMPS,
            ),
            Step(
                "slope",
                "Slopes",
                r"d\phi / dx",
                r"""
                By the chain rule, each is $-u\,\phi / \rho$:

                $$
                <<lines(rf"\phi'_{j + 1} = {tex(-u[j])} \cdot {tex(phi[j])} / {rho}"
                        for j in range(3))>>
                $$
                """,
                decimals=2,
                columns=BUMPS,
            ),
        ],
        mistakes=[
            Mistake(
                "It is the input less the centre, not the other way round.", {"x - c": "c - x"}
            ),
            Mistake("The exponent needs the square of u.", {"-(u**2) / 2": "-abs(u) / 2"}),
            Mistake(
                "That is the slope with respect to u. The chain rule also needs du/dx.",
                {"phi / rho": "phi"},
            ),
            Mistake(
                "Check the signs: to the right of its centre, a bump falls.",
                {"-u * phi": "u * phi"},
            ),
            Mistake(
                "Measure each distance in widths: divide it by ρ.",
                {"(x - c) / rho": "x - c", "phi / rho": "phi"},
            ),
            Mistake(
                "The ½ in the exponent is missing.",
                {"-(u**2) / 2": "-(u**2)", "-u * phi": "-2 * u * phi"},
            ),
        ],
    ),
    Drill(
        score_from_bumps,
        title="A score from bumps",
        level="core",
        statement=r"""
            Three Gaussian bumps in the plane have the centres $\mathbf{c}_1 = <<C[0]>>$,
            $\mathbf{c}_2 = <<C[1]>>$ and $\mathbf{c}_3 = <<C[2]>>$, and the width
            $\rho = <<rho>>$. Each is 1 at its centre, and $e^{-1/2}$ one width away.

            A linear classifier on these features has $\mathbf{w} = <<w>>$ and $b = <<b>>$. Find its
            score for $\mathbf{x} = <<x>>$, and the limit of its score far from every centre.
        """,
        hints=[r"A bump is $\exp(-\lVert \mathbf{x} - \mathbf{c}_j \rVert^2 / 2\rho^2)$."],
        draw=centres_in_the_plane,
        picture=seen_from_above,
        steps=[
            Step(
                "squared",
                "Squared distances",
                r"\lVert \mathbf{x} - \mathbf{c}_j \rVert^2",
                r"""
                Square the gaps across and up, and add:

                $$
                <<lines(f"{par(i)}^2 + {par(j)}^2 = {i * i + j * j}" for i, j in x - C)>>
                $$
                """,
                columns=BUMPS,
            ),
            Step(
                "phi",
                "Features",
                r"\phi(\mathbf{x})",
                r"""
                Divide each by $2\rho^2 = <<2 * rho**2>>$, for the exponents
                $<<-squared / (2 * rho**2)>>$.
                """,
                decimals=2,
                columns=BUMPS,
            ),
            Step(
                "a",
                "Score",
                "a",
                r"Weights times features give $<<w * phi>>$. Add these up, with the bias $<<b>>$.",
                decimals=2,
            ),
            Step(
                "far",
                "Score far away",
                r"a_{\text{far}}",
                "There every bump has faded to 0, and only the bias is left.",
            ),
        ],
        mistakes=[
            Mistake(UNSQUARED, {"((x - C) ** 2)": "abs(x - C)"}),
            Mistake(UNSQUARED, {"((x - C) ** 2)": "(x - C)"}),
            Mistake("The exponent's 2 is missing: divide by 2ρ².", {"(2 * rho**2)": "rho**2"}),
            Mistake(
                "The exponent needs the squared distance, so take no root.",
                {"-squared": "-np.sqrt(squared)"},
            ),
            Mistake(
                "The weights multiply the features, and not the squared distances.",
                {"w @ phi": "w @ squared"},
            ),
            Mistake(
                "The features fade to 0, but one term of the score does not depend on them.",
                {"far = b": "far = 0"},
            ),
            Mistake("The bias is left out.", {"w @ phi + b": "w @ phi", "far = b": "far = 0"}),
        ],
    ),
]
