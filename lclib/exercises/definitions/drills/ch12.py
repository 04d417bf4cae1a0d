"""Drills for chapter 12: backpropagation."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.explore import Panel
from lclib.plot.graphs import graph_panel

SAMPLES, UNITS = ["sample 1", "sample 2"], ["unit 1", "unit 2"]


def node_used_twice(w: int, x: int, b: int, t: int) -> tuple[Any, ...]:
    values = np.array([w * x, w * x + b, w * x * (w * x + b)])
    a, z, y = values
    dy = y - t
    dz = dy * a
    da = dy * z + dz
    dw = da * x
    return values, dy, dz, da, dw


def small_graph(rng: Rng) -> dict[str, Any] | None:
    """The factors differ from each other and from 1, and the two messages do not cancel."""
    w, x = rng.choice([-2, -1, 1, 2]), rng.choice([-3, -2, 2, 3])
    a, z, miss = w * x, rng.choice([-4, -3, -2, 2, 3, 4]), rng.choice([-3, -2, 2, 3])
    if abs(a) in (abs(z), 6) or abs(a * z - miss) > 15:
        return None
    return {"w": w, "x": x, "b": z - a, "t": a * z - miss}


def the_graph(**_: Any) -> Panel:
    boxes = {"w": "w", "x": "x", "b": "b", "a": "a = wx", "z": "z = a + b", "y": "y = az"}
    arrows = [(ends[0], ends[1], "") for ends in ["wa", "xa", "az", "bz", "ay", "zy", "yL"]]
    return graph_panel(boxes | {"L": "L = ½(y − t)²"}, arrows, title="")


def back_through_two_layers(X: Array, A1: Array, W2: Array, Y: Array, T: Array) -> tuple[Any, ...]:
    Z = np.maximum(0, A1)
    dA2 = (Y - T) / 2
    dW2 = Z.T @ dA2
    dZ = dA2 @ W2.T
    dA1 = dZ * (A1 > 0)
    dW1 = X.T @ dA1
    db1 = dA1.sum(axis=0)
    return dA2, dW2, dZ, dA1, dW1, db1


def finished_forward_pass(rng: Rng) -> dict[str, Any] | None:
    """One unit is off for one sample. Y is what some biases really give, to one decimal."""
    X, W2 = rng.choice([-2, -1, 1, 2], (2, 2, 2))
    A1 = rng.integers(1, 4, (2, 2)) * rng.permutation([-1, 1, 1, 1]).reshape(2, 2)
    votes = W2[:, 0] - W2[:, 1]
    total = np.maximum(0, A1) @ votes
    lead = total - total[0] + rng.choice([-1.5, -0.5, 0.5, 1.5])
    if abs(lead[1]) > 2 or lead[0] == lead[1] or len({0, *votes}) < 3:
        return None
    if abs(np.linalg.det(X)) < 0.5:
        return None
    first = np.round(1 / (1 + np.exp(-lead)), 1)
    Y, T = np.column_stack([first, 1 - first]), rng.permutation(np.eye(2))
    return {"X": X, "A1": A1, "W2": W2, "Y": Y, "T": T}


UNTRANSPOSED = "Transpose the layer's input, so that the product sums over the samples."

DRILLS = [
    Drill(
        node_used_twice,
        title="A graph with a shared node",
        level="core",
        statement=r"""
            A graph computes

            $$
            \begin{aligned}
            a &= wx, & z &= a + b, \\
            y &= az, & L &= \tfrac12 (y - t)^2.
            \end{aligned}
            $$

            Take $w = <<w>>$, $x = <<x>>$, $b = <<b>>$ and $t = <<t>>$. Run it forward, and then
            pass the gradient back to $w$. A bar marks a gradient:
            $\bar v = \partial L / \partial v$.
        """,
        hints=["Two nodes use $a$. It must hear from both before it passes anything on."],
        draw=small_graph,
        picture=the_graph,
        steps=[
            Step(
                "values",
                "Forward pass",
                "(a, z, y)",
                r"""
                $$
                <<lines([f"a = {dot(w, x)}", f"z = {total([a, b])}", f"y = {dot(a, z)}"])>>
                $$
                """,
                columns=["a", "z", "y"],
            ),
            Step(
                "dy",
                "Gradient at y",
                r"\bar y",
                "The square's 2 cancels the half, which leaves $y - t = <<y>> - <<par(t)>>$.",
            ),
            Step(
                "dz",
                "Gradient at z",
                r"\bar z",
                r"A product scales by the other factor: $\bar y a = <<dot(dy, a)>>$.",
            ),
            Step(
                "da",
                "Gradient at a",
                r"\bar a",
                r"""
                Both $y$ and $z$ use $a$, so their messages add:

                $$
                \bar y z + \bar z \cdot 1 = <<dot(dy, z, dz)>>
                $$
                """,
            ),
            Step(
                "dw", "Gradient at w", r"\bar w", r"Another product: $\bar a x = <<dot(da, x)>>$."
            ),
        ],
        mistakes=[
            Mistake(
                "The 2 that comes down from the square cancels the ½.", {"y - t": "2 * (y - t)"}
            ),
            Mistake(
                "That is only the message from y. The node z uses a too, and sends one of its own.",
                {"dy * z + dz": "dy * z"},
            ),
            Mistake(
                "That is only the message from z. The node y also uses a directly.",
                {"dy * z + dz": "dz"},
            ),
            Mistake(
                "Factors along one path multiply, but the messages from two paths add.",
                {"dy * z + dz": "dy * z * dz"},
            ),
            Mistake(
                "That is the gradient at x. For w, the local derivative is the other factor.",
                {"da * x": "da * w"},
            ),
            Mistake(
                "A product sends each factor the gradient times the other factor, not itself.",
                {"dz = dy * a": "dz = dy * z", "da = dy * z": "da = dy * a", "da * x": "da * w"},
            ),
        ],
    ),
    Drill(
        back_through_two_layers,
        title="The backward pass, with matrices",
        level="challenge",
        statement=r"""
            A 2-2-2 network computes $A_1 = XW_1 + \mathbf{b}_1^\top$, then
            $Z = \operatorname{relu}(A_1)$ and $A_2 = ZW_2 + \mathbf{b}_2^\top$. Its output $Y$ is
            the softmax of each row. A batch has two samples, one in each row, with the one-hot
            targets $T$. The forward pass is done:

            $$
            \begin{aligned}
            X &= <<X>> & T &= <<T>> \\
            A_1 &= <<A1>> & Y &= <<Y>> \\
            W_2 &= <<W2>>
            \end{aligned}
            $$

            Take $Y$ as exact. The error $E$ is the **mean** cross-entropy, with no weight decay.
            Find its gradients, such as $\bar Z = \partial E / \partial Z$.
        """,
        hints=[
            r"Start from $(Y - T) / n$. A layer $A = ZW$ sends $Z^\top \bar A$ to its weights, and "
            r"$\bar A W^\top$ to its inputs."
        ],
        draw=finished_forward_pass,
        steps=[
            Step(
                "dA2",
                "Gradient at the scores",
                r"\bar A_2",
                r"$$(Y - T) / n = \tfrac12 <<Y - T>>$$",
                rows=SAMPLES,
            ),
            Step(
                "dW2",
                "Gradient of the second weights",
                r"\bar W_2",
                r"""
                The relu turns the $<<A1.min()>>$ of $A_1$ into 0. Then $Z^\top \bar A_2$ is

                $$
                <<Z.T>> <<dA2>>
                $$
                """,
                rows=UNITS,
            ),
            Step(
                "dZ",
                "Gradient at the hidden outputs",
                r"\bar Z",
                r"""
                Back through the weights, $\bar A_2 W_2^\top$ is

                $$
                <<dA2>> <<W2.T>>
                $$
                """,
                rows=SAMPLES,
            ),
            Step(
                "dA1",
                "Gradient at the hidden activations",
                r"\bar A_1",
                r"""
                The gate is open where $A_1 > 0$:

                $$
                <<dZ>> \odot <<A1 > 0>>
                $$
                """,
                rows=SAMPLES,
            ),
            Step(
                "dW1",
                "Gradient of the first weights",
                r"\bar W_1",
                r"""
                As for the second layer, $X^\top \bar A_1$ is

                $$
                <<X.T>> <<dA1>>
                $$
                """,
                rows=["input 1", "input 2"],
            ),
            Step(
                "db1",
                "Gradient of the first biases",
                r"\bar{\mathbf{b}}_1",
                r"Add up each column of $\bar A_1$: $<<total(dA1[:, 0])>>$ and "
                "$<<total(dA1[:, 1])>>$.",
                columns=UNITS,
            ),
        ],
        mistakes=[
            Mistake(
                "The error is a mean, so divide by the number of samples.", {"(Y - T) / 2": "Y - T"}
            ),
            Mistake(
                "The second layer's input is Z, after the relu. You have used A₁.",
                {"Z.T @ dA2": "A1.T @ dA2"},
            ),
            Mistake(UNTRANSPOSED, {"Z.T @ dA2": "Z @ dA2"}),
            Mistake(
                "On the way back W₂ is transposed, so that the product sums over the classes.",
                {"W2.T": "W2"},
            ),
            Mistake(
                "The relu's gate is missing. A unit that was off passes nothing back.",
                {"dZ * (A1 > 0)": "dZ"},
            ),
            Mistake(
                "The gate depends on the sign of the activation, and not on that of the gradient.",
                {"(A1 > 0)": "(dZ > 0)"},
            ),
            Mistake(UNTRANSPOSED, {"X.T @ dA1": "X @ dA1"}),
            Mistake(
                "A bias serves every sample, so add down each column, and not along each row.",
                {"axis=0": "axis=1"},
            ),
        ],
    ),
]
