"""Drills for chapter 11: two-layer networks."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.explore import Panel

UNITS, CLASSES = ["unit 1", "unit 2", "unit 3"], ["class 1", "class 2"]


def through_two_layers(x: Array, W1: Array, b1: Array, W2: Array, b2: Array) -> tuple[Array, ...]:
    a1 = W1.T @ x + b1
    z = np.maximum(0, a1)
    a2 = W2.T @ z + b2
    y = np.exp(a2) / np.exp(a2).sum()
    return a1, z, a2, y


def tiny_network(rng: Rng) -> dict[str, Any] | None:
    """One unit is on and one off. The scores are close, and one is negative."""
    x = rng.choice([-2, -1, 1, 2, 3], 2, replace=False)
    for W1, W2, (b1, b2) in rng.choice([-2, -1, 1, 2], (10, 3, 2, 2)):
        a1 = x @ W1 + b1
        a2 = np.maximum(0, a1) @ W2 + b2
        if a1.min() < 0 and 2 <= a1.max() <= 4 and -4 <= a2.min() < 0 and 1 <= np.ptp(a2) <= 3:
            return {"x": x, "W1": W1, "b1": b1, "W2": W2, "b2": b2}
    return None


def the_network(x: Array, W1: Array, b1: Array, W2: Array, b2: Array) -> Panel:
    def signed(number: int) -> str:
        return str(number).replace("-", "−")

    alt = "Two inputs feed two relu units, which feed two scores. Each arrow shows its weight."
    panel = Panel("", alt=alt, x=(-0.5, 1.5), y=(-0.25, 2.2), aspect=0.95, axes=False)
    for top, W in (2, W1), (1, W2):
        for (i, j), weight in np.ndenumerate(W):
            slant = 0.12 * (j - i)
            tail, head = np.array([(i + slant, top - 0.2), (j - slant, top - 0.8)])
            panel.arrow(tail, head, color="grey", width=1.3)
            across, up = tail + (0.5 if i == j else 0.2) * (head - tail)
            shift = (28 * i - 14, 0) if i == j else (10 - 20 * i, 10)
            panel.text(across, up, signed(weight), shift=shift, size=13)
    for j in range(2):
        panel.text(j, 2, f"x{'₁₂'[j]} = {signed(x[j])}", boxed=True, color="blue")
        panel.text(j, 1, f"unit {j + 1}\nbias {signed(b1[j])}", boxed=True)
        panel.text(j, 0, f"class {j + 1}\nbias {signed(b2[j])}", boxed=True)
    return panel


def units_switched_on(X: Array, W: Array, b: Array, v: Array, near: int) -> tuple[Any, ...]:
    A = X @ W + b
    on = 1 * (A > 0)
    dead = on.sum(axis=0).argmin() + 1
    slope = W @ (v * on[near])
    return A, on, dead, slope


def three_creases(rng: Rng) -> dict[str, Any] | None:
    """One unit is dead. The others differ, and each is off somewhere and on at sample `near`.

    Just one is dead if the biases are forgotten, too.
    """
    directions = np.array([(1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (1, -2)])
    W = rng.choice(directions, 3, replace=False).T * rng.choice([-1, 1], 3)
    sets, near = rng.integers(-2, 3, (30, 3, 2)), rng.integers(3)
    fit = (sets @ W).all(axis=(1, 2)) & (np.sum((sets @ W).max(axis=1) < 0, axis=1) == 1)
    if not fit.any():
        return None
    X = sets[fit.argmax()]
    sums = X @ W
    b = rng.integers(1, 3, 3) - sums[near]
    b[0] = -sums[:, 0].max() - rng.integers(1, 3)
    on = sums + b > 0
    if abs(b).max() > 4 or not b.all() or not (sums + b).all():
        return None
    if on.all(axis=0).any() or len({*map(tuple, on)}) < 3:
        return None
    order, v = rng.permutation(3), rng.choice([-2, -1, 2, 3], 3, replace=False)
    return {"X": X, "W": W[:, order], "b": b[order], "v": v, "near": near}


def creases_and_samples(X: Array, W: Array, b: Array, **_: Any) -> Panel:
    alt = "The three samples on a grid, and a numbered line where each unit's activation is 0."
    reach, ticks = (-3.9, 3.9), range(-3, 4)
    axes: dict[str, Any] = {"xticks": ticks, "yticks": ticks, "xlabel": "x₁", "ylabel": "x₂"}
    panel = Panel("", alt=alt, x=reach, y=reach, equal=True, **axes)
    for w, bias in zip(W.T, b):
        panel.boundary(w, bias, width=1.5)
    for j, (w, bias) in enumerate(zip(W.T, b)):
        # A crease's number goes where it is furthest from the samples and the other creases.
        along = np.outer(np.linspace(-5, 5, 101), [-w[1], w[0]]) - bias * w / (w @ w)
        along = along[abs(along).max(axis=1) < 3.4]
        to_creases = np.delete(abs(along @ W + b) / np.hypot(*W), j, axis=1)
        room = np.hstack([to_creases, np.linalg.norm(along[:, None] - X, axis=2)]).min(axis=1)
        across, up = along[room.argmax()]
        panel.text(across, up, str(j + 1), boxed=True)
    for name, (across, up) in zip("PQR", X):
        panel.text(across, up, name, shift=(11, 10), size=13, color="blue")
    return panel.points(X, color="blue", radius=5)


ROWS = "You have used the matrix's rows. The weights into a unit or a class are a column."
NO_BIASES = "The biases are left out."

DRILLS = [
    Drill(
        through_two_layers,
        title="A forward pass",
        level="warm-up",
        statement=r"""
            A network has two inputs, two relu units, and a softmax over two classes. In each
            matrix, **column** $j$ holds the weights into unit or class $j$.

            $$
            \begin{aligned}
            W_1 &= <<W1>> & \mathbf{b}_1 &= <<b1>> \\
            W_2 &= <<W2>> & \mathbf{b}_2 &= <<b2>>
            \end{aligned}
            $$

            Find its output for $\mathbf{x} = <<x>>$.
        """,
        hints=[
            "Take the dot product with a column, and add its bias. Only the first layer has relus."
        ],
        draw=tiny_network,
        picture=the_network,
        steps=[
            Step(
                "a1",
                "Hidden activations",
                r"\mathbf{a}_1",
                r"""
                Each unit takes a column of $W_1$, times $\mathbf{x}$, plus its bias:

                $$
                <<lines(f"{dot(w, x, b)} = {tex(a)}" for w, b, a in zip(W1.T, b1, a1))>>
                $$
                """,
                columns=UNITS[:2],
            ),
            Step(
                "z",
                "Hidden outputs",
                r"\mathbf{z}",
                "The relu keeps the $<<a1.max()>>$, and turns the $<<a1.min()>>$ into 0.",
                columns=UNITS[:2],
            ),
            Step(
                "a2",
                "Scores",
                r"\mathbf{a}_2",
                r"""
                Each class takes a column of $W_2$, times $\mathbf{z}$, plus its bias:

                $$
                <<lines(f"{dot(w, z, b)} = {tex(a)}" for w, b, a in zip(W2.T, b2, a2))>>
                $$
                """,
                columns=CLASSES,
            ),
            Step(
                "y",
                "Probabilities",
                r"\mathbf{y}",
                r"Divide $e^{<<a2[0]>>} \approx <<np.exp(a2[0])>>$ and "
                r"$e^{<<a2[1]>>} \approx <<np.exp(a2[1])>>$ by their total.",
                decimals=2,
                columns=CLASSES,
            ),
        ],
        mistakes=[
            Mistake(ROWS, {"W1.T": "W1"}),
            Mistake(NO_BIASES, {" + b1": ""}),
            Mistake(NO_BIASES, {" + b2": ""}),
            Mistake(
                "A relu turns a negative activation into 0. It does not just drop the sign.",
                {"np.maximum(0, a1)": "abs(a1)"},
            ),
            Mistake(
                "The second layer reads z, after the relu. You have given it a₁.", {"@ z": "@ a1"}
            ),
            Mistake(ROWS, {"W2.T": "W2"}),
            Mistake(
                "The scores pass through no relu, so they may be negative.",
                {"W2.T @ z + b2": "np.maximum(0, W2.T @ z + b2)"},
            ),
            Mistake(
                "These are sigmoids, which do not add up to 1. Divide each exponential by the "
                "total of both.",
                {"np.exp(a2).sum()": "(1 + np.exp(a2))"},
            ),
        ],
    ),
    Drill(
        units_switched_on,
        title="Which units are on?",
        level="core",
        statement=r"""
            Three relu units have these weights and biases:

            $$
            <<lines(rf"\mathbf{{w}}_{j + 1} = {tex(W[:, j])}, & b_{j + 1} &= {b[j]}"
                    for j in range(3))>>
            $$

            Their outputs $\mathbf{z}$ make one score, $a = \mathbf{v}^\top\mathbf{z}$, with
            $\mathbf{v} = <<v>>$. The whole training set is $P = <<X[0]>>$, $Q = <<X[1]>>$ and
            $R = <<X[2]>>$.

            Find where each unit is on, and which one is dead. Close to $<<"PQR"[near]>>$ the score
            is linear, $a = \mathbf{u}^\top\mathbf{x} + c$. Find $\mathbf{u}$.
        """,
        hints=[
            "A unit that is on hands on its activation unchanged. One that is off adds nothing."
        ],
        draw=three_creases,
        picture=creases_and_samples,
        steps=[
            Step(
                "A",
                "Hidden activations",
                "A_1",
                r"""
                Each is $\mathbf{w}_j^\top\mathbf{x} + b_j$. For sample $P$ they are

                $$
                <<lines(f"{dot(W[:, j], X[0], b[j])} = {tex(A[0, j])}" for j in range(3))>>
                $$

                Before the biases, $Q$ gives $<<X[1] @ W>>$ and $R$ gives $<<X[2] @ W>>$.
                """,
                points=2,
                rows=["P", "Q", "R"],
                columns=UNITS,
            ),
            Step(
                "on",
                "Switches: 1 for on, 0 for off",
                r"\text{on}",
                "A unit is on where its activation is above 0.",
                rows=["P", "Q", "R"],
                columns=UNITS,
            ),
            Step(
                "dead",
                "Number of the dead unit",
                "j",
                "Column $<<dead>>$ is all 0, so no training sample switches that unit on.",
            ),
            Step(
                "slope",
                "Weights of the linear piece",
                r"\mathbf{u}",
                r"""
                Add $v_j \mathbf{w}_j$ for the units that are on at $<<"PQR"[near]>>$:

                $$
                <<total(rf"{v[j]} \cdot {tex(W[:, j])}" for j in np.flatnonzero(on[near]))>>
                $$
                """,
                points=2,
            ),
        ],
        mistakes=[
            Mistake(NO_BIASES, {" + b": ""}),
            Mistake(
                "These are the outputs, after the relu. An activation may be negative.",
                {"X @ W + b": "np.maximum(0, X @ W + b)"},
            ),
            Mistake(
                "These are the units' outputs. A switch is just 1 or 0.",
                {"1 * (A > 0)": "np.maximum(0, A)"},
            ),
            Mistake(
                "You add up all three units. One that is off there adds nothing.",
                {"(v * on[near])": "v"},
            ),
            Mistake(
                "Each unit's weights reach the score multiplied by its entry of v.",
                {"v * on[near]": "on[near]"},
            ),
        ],
    ),
]
