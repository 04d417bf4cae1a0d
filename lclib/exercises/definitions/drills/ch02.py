"""Drills for chapter 2: the perceptron."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.exercises.definitions.drills._plane import (
    ACTIVATIONS,
    SAMPLES,
    samples_alone,
    with_boundary,
)

GRID = np.array([(i, j) for i in range(-3, 4) for j in range(-3, 4) if i or j])
PARAMETERS = ["w₁", "w₂", "b"]


def spot_the_mistakes(X: Array, s: Array, w: Array, b: int) -> tuple[Any, ...]:
    a = X @ w + b
    y = np.where(a >= 0, 1, -1)
    agreement = s * y
    count = np.sum(agreement < 0)
    return a, y, agreement, count


def five_samples(rng: Rng) -> dict[str, Any] | None:
    """One sample lies on the boundary and two on each side. One to three are mistakes."""
    w, b = rng.choice([-2, -1, 1, 2], 2), rng.choice([-3, -2, -1, 1, 2, 3])
    sides = np.sign(GRID @ w + b)
    if 0 not in sides:
        return None
    shares = [(-1, 2), (0, 1), (1, 2)]
    X = np.vstack([rng.choice(GRID[sides == side], n, replace=False) for side, n in shares])
    X = rng.permutation(X)
    is_wrong = rng.permutation(5) < rng.integers(1, 4)
    s = np.where((X @ w + b >= 0) != is_wrong, 1, -1)
    return {"X": X, "s": s, "w": w, "b": b} if abs(s.sum()) == 1 else None


def first_mistake(a: Array, s: Array) -> int:
    return int(np.argmax((a >= 0) != (s > 0)))


def updated(theta: Array, x: Array, target: int, eps: float) -> Array:
    return theta + eps * target * np.append(x, 1)


def two_updates(X: Array, s: Array, w: Array, b: int, eps: float) -> tuple[Array, ...]:
    start = np.append(w, b)
    before = X @ w + b
    i = first_mistake(before, s)
    once = updated(start, X[i], s[i], eps)
    between = X @ once[:2] + once[2]
    j = first_mistake(between, s)
    twice = updated(once, X[j], s[j], eps)
    return before, once, between, twice


def slips_leave_a_mistake(X: Array, s: Array, start: Array, eps: float) -> bool:
    """Whether there is still a sample to learn from, after each slip in the bias or the step."""
    i, unbiased = first_mistake(X @ start[:2] + start[2], s), first_mistake(X @ start[:2], s)
    steps = [updated(start, X[i], s[i], rate) for rate in (1, 2 * eps, s[i] * eps)]
    old_bias = np.append(updated(start, X[i], s[i], eps)[:2], start[2])
    no_bias = np.array([start, updated(start, X[unbiased], s[unbiased], eps)]) * [1, 1, 0]
    thetas = np.array([*steps, old_bias, *no_bias])
    return bool(((thetas[:, :2] @ X.T + thetas[:, 2:] >= 0) != (s > 0)).any(axis=1).all())


def three_samples(rng: Rng) -> dict[str, Any] | None:
    """The two steps are not parallel, and at least one subtracts. No activation is 0."""
    X, s = rng.choice(GRID[abs(GRID).sum(axis=1) < 5], 3, replace=False), rng.choice([-1, 1], 3)
    w, b, eps = rng.choice([-2, -1, 1, 2], 2), rng.choice([-2, -1, 1, 2]), rng.choice([0.5, 2])
    before, once, between, twice = two_updates(X, s, w, int(b), eps)
    i, j = first_mistake(before, s), first_mistake(between, s)
    mixed = all(a.all() and (s * a).min() < 0 < (s * a).max() for a in (before, between))
    small = abs(between).max() < 16 and once.all() and twice[:2].any()
    parallel = X[i, 0] * X[j, 1] == X[i, 1] * X[j, 0]
    fit = mixed and small and not parallel and min(s[i], s[j]) < 0 < s.max()
    if fit and slips_leave_a_mistake(X, s, np.append(w, b), eps):
        return {"X": X, "s": s, "w": w, "b": b, "eps": eps}
    return None


LENGTH = (
    "The step has the wrong length. Scale the sample by the learning rate ε: not by 1, nor by the "
    "2ε of the rule ε(s − y)x."
)

DRILLS = [
    Drill(
        spot_the_mistakes,
        title="Activations and mistakes",
        level="warm-up",
        statement=r"A perceptron has $\mathbf{w} = <<w>>$ and $b = <<b>>$. Its outputs are "
        r"$\pm 1$, and $\operatorname{sgn}(0) = +1$. How many of these samples, with their "
        "targets $s$, does it get wrong?\n" + SAMPLES,
        hints=[r"The activation is $\mathbf{w}^\top\mathbf{x} + b$, and the output is its sign."],
        draw=five_samples,
        picture=samples_alone,
        steps=[
            Step("a", "Activations", "a", ACTIVATIONS, points=2, columns=list("12345")),
            Step(
                "y",
                "Outputs",
                "y",
                "Take the sign of each. Sample $<<np.argmin(abs(a)) + 1>>$ lies on the boundary, "
                "where the output is $+1$.",
                columns=list("12345"),
            ),
            Step(
                "agreement",
                "Target times output",
                "sy",
                "Multiply each output by its own target, from $<<s>>$.",
                columns=list("12345"),
            ),
            Step(
                "count",
                "Number of mistakes",
                r"n_{\text{wrong}}",
                "A mistake has $sy = -1$. That is true of "
                r'$<<", ".join(rf"\mathbf{{x}}_{i + 1}" for i in range(5) if agreement[i] < 0)>>$.',
            ),
        ],
        mistakes=[
            Mistake("The bias is missing. Add it to every activation.", {"w + b": "w"}),
            Mistake("The bias is added, with its own sign, and not subtracted.", {"+ b": "- b"}),
            Mistake("On the boundary, where a = 0, the output is +1.", {"a >= 0": "a > 0"}),
            Mistake(
                "An output is never 0. A sample on the boundary gets +1.",
                {"np.where(a >= 0, 1, -1)": "np.sign(a)", "agreement < 0": "agreement <= 0"},
            ),
            Mistake(
                "You multiply by the activations. Use the outputs, since sa = 0 cannot tell you "
                "whether a sample on the boundary is right.",
                {"s * y": "s * a", "agreement < 0": "agreement <= 0"},
            ),
            Mistake(
                "You count the samples that are right. A mistake has sy = −1.",
                {"agreement < 0": "agreement > 0"},
            ),
        ],
    ),
    Drill(
        two_updates,
        title="Two perceptron updates",
        level="core",
        statement=r"A perceptron starts from $\mathbf{w} = <<w>>$ and $b = <<b>>$. Make two "
        r"updates, with the learning rate $\epsilon = <<eps>>$. Each time, use the **first** "
        r"sample $\mathbf{x}$ of this list that is misclassified, which moves $\mathbf{w}$ by a "
        r"distance of $\epsilon \lVert\mathbf{x}\rVert$. The targets are $s$, and "
        r"$\operatorname{sgn}(0) = +1$."
        "\n" + SAMPLES,
        hints=[
            r"A mistake adds $\epsilon s \mathbf{x}$ to $\mathbf{w}$. The bias is the weight of a "
            "feature that is always 1."
        ],
        draw=three_samples,
        picture=with_boundary,
        steps=[
            Step("before", "Activations at the start", "a", ACTIVATIONS, columns=list("123")),
            Step(
                "once",
                "After one update",
                r"(\mathbf{w}, b)",
                r"""
                Compare the signs with the targets: the first mistake is sample $<<i + 1>>$. So
                add it, with a 1 for the bias, times $\epsilon s = <<eps * s[i]>>$:

                $$
                <<lines(f"{name} = {tex(old)} + {dot(eps * s[i], x)}"
                        for name, old, x in zip(["w_1", "w_2", "b"], start, [*X[i], 1]))>>
                $$
                """,
                points=1.5,
                columns=PARAMETERS,
            ),
            Step(
                "between",
                "Activations now",
                "a",
                r"""
                $$
                <<lines(f"a_{n} = {dot(once[:2], x, once[2])}" for n, x in enumerate(X, 1))>>
                $$
                """,
                columns=list("123"),
            ),
            Step(
                "twice",
                "After two updates",
                r"(\mathbf{w}, b)",
                r"""
                Now the first mistake is sample $<<j + 1>>$, with $\epsilon s = <<eps * s[j]>>$:

                $$
                <<lines(f"{name} = {tex(old)} + {dot(eps * s[j], x)}"
                        for name, old, x in zip(["w_1", "w_2", "b"], once, [*X[j], 1]))>>
                $$
                """,
                points=1.5,
                columns=PARAMETERS,
            ),
        ],
        mistakes=[
            Mistake(
                "The bias is missing from the activations.",
                {"X @ w + b": "X @ w", " + once[2]": ""},
            ),
            Mistake(
                "The bias learns too. It is the weight of a feature that is always 1.",
                {"np.append(x, 1)": "np.append(x, 0)"},
            ),
            Mistake(LENGTH, {"eps * target": "target"}),
            Mistake(LENGTH, {"eps * target": "2 * eps * target"}),
            Mistake(
                "You add the sample whatever its class. With a target of −1 it is subtracted.",
                {"eps * target": "eps"},
            ),
            Mistake("These use the old bias. The update changed it.", {"+ once[2]": "+ b"}),
            Mistake(
                "You go back to the starting weights. The second update builds on the first.",
                {"updated(once,": "updated(start,"},
            ),
        ],
    ),
]
