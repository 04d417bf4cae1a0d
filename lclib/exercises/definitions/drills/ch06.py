"""Drills for chapter 6: many classes."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step

ANIMALS = ["dog", "cat", "bird"]


def softmax_by_hand(a: Array, truth: int) -> tuple[Array, ...]:
    t = np.eye(3)[truth - 1]
    q = np.exp(a)
    y = q / q.sum()
    L = -np.log(y[truth - 1])
    grad = y - t
    return q, y, L, grad


def three_scores(rng: Rng) -> dict[str, Any]:
    a = rng.choice(np.arange(-1, 2.6, 0.5), 3, replace=False)
    return {"a": a, "truth": rng.integers(1, 4)}


def both_hinges(a: Array, truth: int) -> tuple[Array, ...]:
    is_rival = np.arange(1, 5) != truth
    needed = 1 + a[is_rival] - a[truth - 1]
    shortfall = np.maximum(0, needed)
    summed = shortfall.sum()
    largest = shortfall.max()
    counts = shortfall > 0
    grad = np.insert(1 * counts, truth - 1, -counts.sum())
    return shortfall, summed, largest, grad


def four_scores(rng: Rng) -> dict[str, Any] | None:
    """One rival beats the true class, one trails by under 1, and one by more."""
    own, truth = rng.integers(-2, 7) / 2, rng.integers(1, 5)
    leads = [rng.integers(1, 6) / 2, -rng.choice([0.2, 0.4, 0.5, 0.7]), -rng.integers(3, 7) / 2]
    return {"a": np.insert(own + rng.permutation(leads), truth - 1, own), "truth": truth}


MIXED_UP = (
    "That is the other loss. Weston and Watkins add the shortfalls up, and Crammer and Singer take "
    "the largest."
)

DRILLS = [
    Drill(
        softmax_by_hand,
        title="Softmax, loss and gradient",
        level="core",
        statement=r"""
            A classifier gives dog, cat and bird the scores $\mathbf{a} = <<a>>$. The animal is a
            **<<["dog", "cat", "bird"][truth - 1]>>**. Find the probabilities, the cross-entropy,
            and its gradient with respect to the scores. Logarithms are natural.
        """,
        hints=["The probabilities must add up to 1, and the gradient's entries to 0."],
        draw=three_scores,
        steps=[
            Step(
                "q",
                "Exponentials",
                r"e^{\mathbf{a}}",
                r"Raise $e$ to each score: $e^{<<a[0]>>}$, $e^{<<a[1]>>}$ and $e^{<<a[2]>>}$.",
                decimals=2,
                columns=ANIMALS,
            ),
            Step(
                "y",
                "Probabilities",
                r"\mathbf{y}",
                r"Divide each by their total, $<<total(q)>> = <<q.sum()>>$.",
                decimals=2,
                columns=ANIMALS,
            ),
            Step(
                "L",
                "Cross-entropy",
                "L",
                r"Only the true class's probability counts: $L = -\ln <<y[truth - 1]>>$.",
                decimals=2,
            ),
            Step(
                "grad",
                "Gradient",
                r"\nabla_{\mathbf{a}} L",
                r"Subtract the one-hot target: $<<y>> - <<t>>$.",
                decimals=2,
                columns=ANIMALS,
            ),
        ],
        mistakes=[
            Mistake(
                "These are the sigmoids of the scores, which do not add up to 1. Divide each "
                "exponential by the total of all three.",
                {"q / q.sum()": "q / (1 + q)"},
            ),
            Mistake("Use the natural logarithm, ln, and not log₁₀.", {"np.log(": "np.log10("}),
            Mistake(
                "You add up −ln y over all the classes. Only the true class counts.",
                {"np.log(y[truth - 1])": "np.log(y).sum()"},
            ),
            Mistake(
                "You subtract the target from the scores. Subtract it from the probabilities.",
                {"y - t": "a - t"},
            ),
            Mistake(
                "The wrong classes have a slope too: each is pushed down by its own probability.",
                {"y - t": "t * (y - 1)"},
            ),
        ],
    ),
    Drill(
        both_hinges,
        title="Both multi-class hinges",
        level="core",
        statement=r"""
            Classes 1 to 4 have the scores $\mathbf{a} = <<a>>$, and the true one is class
            $l = <<truth>>$. It should beat each rival $j$ by a margin of 1. Find by how much it
            falls short against the three rivals, in their order, and the two losses that are made
            of these. Here $[u]_+$ is $\max(0, u)$.
        """,
        hints=[r"Against rival $j$, the true class $l$ falls short by $[1 + a_j - a_l]_+$."],
        draw=four_scores,
        steps=[
            Step(
                "shortfall",
                "Shortfalls",
                r"[1 + a_j - a_l]_+",
                r"""
                $$
                <<lines(f"[{total([1, rival])} - {par(a[truth - 1])}]_+ = [{tex(by)}]_+"
                        for rival, by in zip(a[is_rival], needed))>>
                $$
                """,
            ),
            Step(
                "summed",
                "Weston–Watkins loss",
                "L_{WW}",
                "It is their sum, $<<total(shortfall)>>$.",
            ),
            Step("largest", "Crammer–Singer loss", "L_{CS}", "It is the largest of them."),
            Step(
                "grad",
                "Gradient of the Weston–Watkins loss",
                r"\nabla_{\mathbf{a}} L_{WW}",
                "Each of the $<<counts.sum()>>$ shortfalls above 0 gives its rival a slope of 1, "
                "and the true class a slope of $-1$.",
                columns=["1", "2", "3", "4"],
            ),
        ],
        mistakes=[
            Mistake("The margin of 1 is missing.", {"1 + a[is_rival]": "a[is_rival]"}),
            Mistake(
                "The scores are the wrong way round: it is the rival's less the true one's.",
                {"a[is_rival] - a[truth - 1]": "a[truth - 1] - a[is_rival]"},
            ),
            Mistake(
                "A shortfall is never negative. A rival that trails by over 1 costs nothing.",
                {"np.maximum(0, needed)": "needed"},
            ),
            Mistake(
                MIXED_UP,
                {"summed = shortfall.sum()": "summed = shortfall.max()"},
            ),
            Mistake(
                MIXED_UP,
                {"largest = shortfall.max()": "largest = shortfall.sum()"},
            ),
            Mistake(
                "The true score appears in every shortfall, so it gets −1 from each that counts.",
                {"-counts.sum()": "-1"},
            ),
        ],
    ),
]
