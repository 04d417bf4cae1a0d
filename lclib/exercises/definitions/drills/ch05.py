"""Drills for chapter 5: losses and gradient descent."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.exercises.definitions.drills._plane import SAMPLES, SIGNED_ACTIVATIONS, with_street

GRID = np.array([(i, j) for i in range(-3, 4) for j in range(-3, 4) if i and j])
LOSSES = ["perceptron", "hinge", "logistic"]
PARAMETERS = ["w₁", "w₂", "b"]


def three_losses(x: Array, s: int, w: Array, b: float) -> tuple[Any, ...]:
    u = s * (w @ x + b)
    losses = np.array([max(0, -u), max(0, 1 - u), np.log(1 + np.exp(-u))])
    slopes = -np.array([u < 0, u < 1, 1 / (1 + np.exp(u))])
    grad = slopes[2] * s * x
    return u, losses, slopes, grad


def one_sample(rng: Rng) -> dict[str, Any] | None:
    """As often as not it is correct but inside the margin. Otherwise it is wrong.

    Forgetting the bias does not put it on a kink.
    """
    x, s, w = rng.choice(GRID), rng.choice([-1, 1]), rng.choice([-1, -0.5, 0.5, 1], 2)
    u = rng.choice([-1.8, -1.2, -0.7, -0.4, 0.3, 0.4, 0.6, 0.8])
    b = s * u - w @ x
    return {"x": x, "s": s, "w": w, "b": b} if abs(b) < 2 and s * w @ x not in (0, 1) else None


def decay_and_momentum(
    X: Array, s: Array, w: Array, b: float, v: Array, eps: float, lam: float, mu: float
) -> tuple[Array, ...]:
    sa = s * (X @ w + b)
    slopes = -s * (sa < 1)
    data = np.append(slopes @ X, slopes.sum()) / 2
    decay = lam * np.append(w, 0)
    grad = data + decay
    velocity = mu * v + grad
    theta = np.append(w, b) - eps * velocity
    return sa, grad, velocity, theta


def batch_of_two(rng: Rng) -> dict[str, Any] | None:
    """One sample pulls, and the other is beyond the margin."""
    X, s = rng.choice(GRID, 2, replace=False), rng.permutation([-1, 1])
    w, b = rng.choice([-2, -1, 1, 2], 2), rng.choice([-1.5, -0.5, 0.5, 1.5])
    low, high = np.sort(s * (X @ w + b))
    if not -2 < low < 1 < high < 5:
        return None
    rates = {"eps": [0.1, 0.2, 0.5], "lam": [0.1, 0.2], "mu": [0.5, 0.8, 0.9]}
    batch = {"X": X, "s": s, "w": w, "b": b, "v": rng.choice([-2, -1, 1, 2], 3)}
    return batch | {name: rng.choice(values) for name, values in rates.items()}


DRILLS = [
    Drill(
        three_losses,
        title="Three losses of one sample",
        level="core",
        statement=r"""
            A linear classifier has $\mathbf{w} = <<w>>$ and $b = <<b>>$. The sample
            $\mathbf{x} = <<x>>$ has the target $s = <<f"{s:+}">>$. Find its perceptron, hinge and
            logistic losses $\ell$, and their slopes with respect to $u$, the target times the
            activation. The hinge asks for a margin of 1, logarithms are natural, and there is no
            weight decay.
        """,
        hints=[
            r"With $u = sa$, the losses are $[-u]_+$, $[1 - u]_+$ and $\ln(1 + e^{-u})$. For the "
            r"last step, $u$ changes with $\mathbf{w}$ at the rate $s\mathbf{x}$."
        ],
        draw=one_sample,
        steps=[
            Step(
                "u",
                "Signed activation",
                "u",
                r"""
                $$
                <<lines([f"a = {dot(w, x, b)}", f"u = sa = {dot(s, w @ x + b)}"])>>
                $$
                """,
            ),
            Step(
                "losses",
                "Losses",
                r"\ell",
                r"""
                $$
                <<lines([f"[-u]_+ = [{tex(-u)}]_+", f"[1 - u]_+ = [{total([1, -u])}]_+",
                         rf"\ln(1 + e^{{-u}}) = \ln(1 + e^{{{tex(-u)}}})"])>>
                $$
                """,
                decimals=2,
                points=2,
                columns=LOSSES,
            ),
            Step(
                "slopes",
                "Slopes",
                r"\ell'",
                r"""
                The sample is <<"wrong, so the perceptron's loss slopes" if u < 0 else "correct, so
                the perceptron's loss is flat">> here. Since $u < 1$, the hinge has the slope $-1$.
                The logistic slope is $-\sigma(-u) = -1 / (1 + e^{<<u>>})$.
                """,
                decimals=2,
                columns=LOSSES,
            ),
            Step(
                "grad",
                "Gradient of the logistic loss",
                r"\nabla_{\mathbf{w}} \ell",
                r"By the chain rule it is $\ell'(u)\, s \mathbf{x}$, or "
                r"$<<dot(slopes[2], s)>> \cdot <<x>>$.",
                decimals=2,
                columns=PARAMETERS[:2],
            ),
        ],
        mistakes=[
            Mistake("The bias is missing from the activation.", {"x + b": "x"}),
            Mistake(
                "The first two have changed places. It is the hinge that asks for a margin.",
                {
                    "max(0, -u), max(0, 1 - u)": "max(0, 1 - u), max(0, -u)",
                    "u < 0, u < 1": "u < 1, u < 0",
                },
            ),
            Mistake(
                "The logistic loss falls as u rises, so its exponent is −u.",
                {
                    "log(1 + np.exp(-u))": "log(1 + np.exp(u))",
                    "1 / (1 + np.exp(u))": "-1 / (1 + np.exp(-u))",
                },
            ),
            Mistake("Use the natural logarithm, ln, and not log₁₀.", {"np.log(": "np.log10("}),
            Mistake(
                "These are the strengths of the pulls. A loss falls as u rises, so no slope is "
                "positive.",
                {"-np.array": "np.array"},
            ),
            Mistake(
                "Your logistic slope uses σ(u), the probability of the right class. The pull is "
                "that of the wrong class.",
                {"np.exp(u)": "np.exp(-u)"},
            ),
            Mistake(
                "You multiply by the weights. The activation changes with w at the rate x.",
                {"* s * x": "* s * w"},
            ),
        ],
    ),
    Drill(
        decay_and_momentum,
        title="A step with decay and momentum",
        level="core",
        statement=r"The error is the **mean** hinge loss of this batch, with a margin of 1, plus "
        r"$\frac{\lambda}{2} \lVert\mathbf{w}\rVert^2$. The targets are $s$."
        "\n" + SAMPLES + "\n"
        r"Make one update from $\mathbf{w} = <<w>>$ and $b = <<b>>$, with $\lambda = <<lam>>$, the "
        r"learning rate $\epsilon = <<eps>>$ and the momentum $\mu = <<mu>>$. Momentum keeps a "
        r"fading **sum** of the gradients themselves, with no $\epsilon$ in it. So far that is "
        r"$\mathbf{v} = <<v>>$, for $w_1$, $w_2$ and $b$.",
        hints=[
            r"A sample with $sa < 1$ has the gradient $-s\,(\mathbf{x}, 1)$. Then "
            r"$\mathbf{v} \leftarrow \mu \mathbf{v} + \nabla E$, and the step uses the new "
            r"$\mathbf{v}$."
        ],
        draw=batch_of_two,
        picture=with_street,
        steps=[
            Step("sa", "Signed activations", "sa", SIGNED_ACTIVATIONS, columns=list("12")),
            Step(
                "grad",
                "Gradient of the error",
                r"\nabla E",
                r"""
                Only sample $<<sa.argmin() + 1>>$ has $sa < 1$. Its gradient is
                $-s\,(\mathbf{x}, 1) = <<2 * data>>$, and the mean over two samples halves that. Add
                $\lambda \mathbf{w}$, but nothing for the bias:

                $$
                \begin{aligned} & <<data>> \\ {} + {} & <<decay>> \end{aligned}
                $$
                """,
                points=2,
                columns=PARAMETERS,
            ),
            Step(
                "velocity",
                "New running sum",
                r"\mathbf{v}",
                r"""
                Let the old sum fade, and add the gradient:

                $$
                <<lines(f"v_{i + 1} = {dot(mu, v[i], grad[i])}" for i in range(3))>>
                $$
                """,
                columns=PARAMETERS,
            ),
            Step(
                "theta",
                "After the update",
                r"\boldsymbol{\theta}",
                r"""
                $$
                <<lines(f"{name} = {tex(old)} - {dot(eps, each)}"
                        for name, old, each in zip(["w_1", "w_2", "b"], [*w, b], velocity))>>
                $$
                """,
                columns=PARAMETERS,
            ),
        ],
        mistakes=[
            Mistake("These are the activations. Multiply each by its target.", {"s * (X": "(X"}),
            Mistake(
                "You let both samples pull. Beyond the margin, the hinge is flat.",
                {"-s * (sa < 1)": "-s"},
            ),
            Mistake(
                "The hinge falls as sa rises, so a sample's gradient is −s times its input.",
                {"-s *": "s *"},
            ),
            Mistake(
                "Take the mean over the whole batch. A sample that does not pull still counts.",
                {" / 2": ""},
            ),
            Mistake("The penalty has a gradient too, and it is missing.", {"data + decay": "data"}),
            Mistake("The bias is never decayed.", {"np.append(w, 0)": "np.append(w, b)"}),
            Mistake(
                "The penalty's gradient is +λw. The minus sign belongs to the step.",
                {"data + decay": "data - decay"},
            ),
            Mistake(
                "That is a running mean. In a running sum the new gradient counts in full.",
                {"v + grad": "v + (1 - mu) * grad"},
            ),
            Mistake(
                "It is the old sum that fades, and not the new gradient.",
                {"mu * v + grad": "v + mu * grad"},
            ),
            Mistake(
                "You step with the gradient alone. With momentum, the step uses the new sum.",
                {"eps * velocity": "eps * grad"},
            ),
            Mistake("That step goes the wrong way. Subtract it.", {"- eps": "+ eps"}),
        ],
    ),
]
