"""Drills for chapter 3: the support vector machine."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.exercises.definitions.drills._plane import (
    ACTIVATIONS,
    SAMPLES,
    SIGNED_ACTIVATIONS,
    with_boundary,
    with_street,
)

GRID = np.array([(i, j) for i in range(-3, 4) for j in range(-3, 4) if i or j])
NUMBERS = list("1234")


def measure_the_margin(X: Array, s: Array, w: Array, b: int) -> tuple[Any, ...]:
    a = X @ w + b
    length = np.sqrt(w @ w)
    distances = abs(a) / length
    gamma = distances.min()
    return a, length, distances, gamma


def two_on_each_side(rng: Rng) -> dict[str, Any] | None:
    """The weights are two sides of a 3-4-5 triangle, and one sample is the nearest.

    Each stays on its side if the bias is forgotten.
    """
    w = rng.permutation([3, 4]) * rng.choice([-1, 1], 2) * rng.choice([0.5, 1, 2])
    b = rng.choice([-3, -2, -1, 1, 2, 3])
    away, s = (GRID @ w + b) / np.hypot(*w), rng.permutation([-1, -1, 1, 1])
    rows = [rng.choice(np.flatnonzero(abs(sign * away - 1.7) < 1.35)) for sign in s]
    differ = len(set(abs(away[rows]).round(6))) == 4
    stay = (s * (GRID[rows] @ w) > 0).all()
    return {"X": GRID[rows], "s": s, "w": w, "b": b} if differ and stay else None


def price_of_slack(X: Array, s: Array, w: Array, b: float, C: int) -> tuple[Any, ...]:
    sa = s * (X @ w + b)
    slack = np.maximum(0, 1 - sa)
    penalty = w @ w / 2
    objective = C * slack.mean() + penalty
    return sa, slack, penalty, objective


def in_and_out_of_the_street(rng: Rng) -> dict[str, Any] | None:
    """One sample is on the wrong side, one in the street, and two on its edge or beyond."""
    w, b = rng.choice([-1.5, -1, -0.5, 0.5, 1, 1.5], 2), rng.choice([-1, -0.5, 0.5, 1])
    s = rng.permutation([-1, -1, 1, 1])
    ranges = rng.permutation([(-2, -0.5), (0.5, 0.5), (1, 2), (1.5, 3)])
    sa = np.outer(s, GRID @ w + b)
    fits = (ranges[:, :1] <= sa) & (sa <= ranges[:, 1:])
    if not fits.any(axis=1).all():
        return None
    rows = [rng.choice(np.flatnonzero(each)) for each in fits]
    C = rng.choice([2, 6, 8, 10, 20])
    return {"X": GRID[rows], "s": s, "w": w, "b": b, "C": C} if len(set(rows)) == 4 else None


DRILLS = [
    Drill(
        measure_the_margin,
        title="Distances and the margin",
        level="warm-up",
        statement=r"The line with $\mathbf{w} = <<w>>$ and $b = <<b>>$ separates these samples, "
        "whose targets are $s$. Find its geometric margin: the room on one side of the line, and "
        "not the whole width of the street.\n" + SAMPLES,
        hints=[r"The activation is $\lVert\mathbf{w}\rVert$ times the signed distance."],
        draw=two_on_each_side,
        picture=with_boundary,
        steps=[
            Step("a", "Activations", "a", ACTIVATIONS, columns=NUMBERS),
            Step(
                "length",
                "Length of the weights",
                r"\lVert\mathbf{w}\rVert",
                r"The bias has no part in it: $\sqrt{<<par(w[0])>>^2 + <<par(w[1])>>^2} = "
                r"\sqrt{<<w @ w>>}$.",
            ),
            Step(
                "distances",
                "Distances from the line",
                "r",
                "Every sample is on its correct side, so $|a| = sa$. Divide $<<s * a>>$ by "
                "$<<length>>$.",
                columns=NUMBERS,
            ),
            Step(
                "gamma",
                "Margin",
                r"\gamma",
                "It is the distance to the nearest sample, number $<<distances.argmin() + 1>>$.",
            ),
        ],
        mistakes=[
            Mistake("The bias is missing from the activations.", {"w + b": "w"}),
            Mistake("That is the squared length. Take its root.", {"np.sqrt(w @ w)": "w @ w"}),
            Mistake(
                "You add the sizes of the weights. Add their squares, and take the root.",
                {"np.sqrt(w @ w)": "abs(w).sum()"},
            ),
            Mistake(
                "The bias is no part of the length. It moves the line, but does not scale it.",
                {"(w @ w)": "(w @ w + b * b)"},
            ),
            Mistake(
                "A distance is not negative. Multiply each activation by its target first.",
                {"abs(a) /": "a /"},
            ),
            Mistake("Divide by the length, and not by its square.", {"/ length": "/ length**2"}),
            Mistake(
                "That is the functional margin, the smallest sa. The margin is a distance.",
                {"distances.min()": "(s * a).min()"},
            ),
            Mistake(
                "The margin is 1 / ‖w‖ only at the scale where the nearest sample has sa = 1.",
                {"distances.min()": "1 / length"},
            ),
            Mistake(
                "That is the farthest sample. The nearest one sets the margin.",
                {"distances.min()": "distances.max()"},
            ),
        ],
    ),
    Drill(
        price_of_slack,
        title="Slacks and the objective",
        level="core",
        statement=r"A soft-margin SVM pays $C = <<C>>$ times the **mean** slack, plus half the "
        r"squared length of its weights. Its street ends at the activations $a = \pm 1$. What "
        r"does it pay for $\mathbf{w} = <<w>>$ and $b = <<b>>$, if each of these samples takes the "
        "least slack that it can? Their targets are $s$.\n" + SAMPLES,
        hints=["A sample's slack is how far its $sa$ falls short of 1, if it does."],
        draw=in_and_out_of_the_street,
        picture=with_street,
        steps=[
            Step("sa", "Target times activation", "sa", SIGNED_ACTIVATIONS, columns=NUMBERS),
            Step(
                "slack",
                "Slacks",
                r"\xi",
                r"""
                $$
                <<lines(rf"\xi_{i} = \max(0,\ 1 - {par(v)})" for i, v in enumerate(sa, 1))>>
                $$
                """,
                points=2,
                columns=NUMBERS,
            ),
            Step(
                "penalty",
                "Cost of the weights",
                r"\tfrac12 \lVert\mathbf{w}\rVert^2",
                r"The bias is free: $\tfrac12 \bigl(<<par(w[0])>>^2 + <<par(w[1])>>^2\bigr)$.",
            ),
            Step(
                "objective",
                "Objective",
                r"\text{total}",
                r"The slacks add up to $<<slack.sum()>>$, and there are four samples: "
                r"$\frac{<<C>>}{4} \cdot <<slack.sum()>> + <<penalty>>$.",
            ),
        ],
        mistakes=[
            Mistake("These are the activations. Multiply each by its target.", {"s * (": "("}),
            Mistake("The bias is missing from the activations.", {"w + b": "w"}),
            Mistake(
                "A slack is never negative. A sample beyond the street gets no refund.",
                {"np.maximum(0, 1 - sa)": "1 - sa"},
            ),
            Mistake(
                "You measure from the boundary. Slack is measured from the sample's own edge of "
                "the street, where sa = 1.",
                {"1 - sa": "-sa"},
            ),
            Mistake(
                "A sample inside the street needs slack too, even on the correct side.",
                {"np.maximum(0, 1 - sa)": "np.where(sa < 0, 1 - sa, 0)"},
            ),
            Mistake("The half is missing.", {"w @ w / 2": "w @ w"}),
            Mistake("The bias costs nothing. Leave it out.", {"w @ w / 2": "(w @ w + b * b) / 2"}),
            Mistake(
                "You charge C for the total slack. It is the price of the mean, so divide by n.",
                {"slack.mean()": "slack.sum()"},
            ),
            Mistake(
                "Take the mean over all the samples, and not only those that have slack.",
                {"slack.mean()": "slack.sum() / np.sum(slack > 0)"},
            ),
        ],
    ),
]
