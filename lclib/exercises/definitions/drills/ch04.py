"""Drills for chapter 4: logistic regression."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.exercises.definitions.drills._plane import ACTIVATIONS, with_bits

GRID = np.array([(i, j) for i in range(-3, 4) for j in range(-3, 4) if 0 < abs(i) + abs(j) < 5])
PARAMETERS = ["w₁", "w₂", "b"]


def after_the_alarm(prior: float, hit: float, false_alarm: float) -> tuple[Any, ...]:
    q = np.array([hit * prior, false_alarm * (1 - prior)])
    y = q[0] / q.sum()
    a = np.log(y / (1 - y))
    return q, y, a


def three_rates(rng: Rng) -> dict[str, Any] | None:
    """Faults are so rare that most alarms are false."""
    prior = rng.choice([3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 16, 20, 25, 30]) / 100
    hit, false_alarm = rng.integers(6, 10) / 10, rng.integers(1, 5) / 10
    if hit * prior > 0.9 * false_alarm * (1 - prior):
        return None
    return {"prior": prior, "hit": hit, "false_alarm": false_alarm}


def one_logistic_step(X: Array, t: Array, w: Array, b: float, eps: float) -> tuple[Array, ...]:
    a = X @ w + b
    y = 1 / (1 + np.exp(-a))
    slopes = y - t
    grad = np.append(slopes @ X, slopes.sum()) / 3
    theta = np.append(w, b) - eps * grad
    return a, y, grad, theta


def one_of_three_wrong(rng: Rng) -> dict[str, Any] | None:
    """The activations differ in size, and are small enough for every sample to pull."""
    w, b = rng.choice([-1, -0.5, 0.5, 1], 2), rng.choice([-1, -0.5, 0.5, 1])
    X = rng.choice(GRID[abs(abs(GRID @ w + b) - 1.5) <= 1], 3, replace=False)
    a = X @ w + b
    t = 1 * ((a > 0) != (rng.permutation(3) == 0))
    if len(set(abs(a))) == 3 and 0 < t.sum() < 3 and X.any(axis=0).all():
        return {"X": X, "t": t, "w": w, "b": b, "eps": rng.choice([0.5, 2])}
    return None


DRILLS = [
    Drill(
        after_the_alarm,
        title="A posterior from Bayes' rule",
        level="warm-up",
        statement=r"""
            In a factory, $<<100 * prior>>\%$ of the parts are faulty (class $C_1$), and the rest
            are sound (class $C_0$). A scanner raises the alarm for $<<100 * hit>>\%$ of the faulty
            parts, and for $<<100 * false_alarm>>\%$ of the sound ones. It has just raised the
            alarm. How probable is it that this part is faulty? Give probabilities from 0 to 1, and
            use natural logarithms.
        """,
        hints=["Of all the parts that raise the alarm, what share is faulty?"],
        draw=three_rates,
        steps=[
            Step(
                "q",
                "Joint probability of each class and an alarm",
                r"(q_1, q_0)",
                r"""
                Multiply each class's chance of an alarm by its prior:

                $$
                <<lines([f"q_1 = {dot(hit, prior)}", f"q_0 = {dot(false_alarm, 1 - prior)}"])>>
                $$
                """,
                columns=["faulty", "sound"],
            ),
            Step(
                "y",
                "Posterior",
                r"p(C_1 \mid \text{alarm})",
                r"It is the faulty parts' share of the alarms: $<<q[0]>> / (<<total(q)>>)$.",
                decimals=3,
            ),
            Step(
                "a",
                "Log-odds that the part is faulty",
                "a",
                r"The odds are the ratio of the two posteriors: $a = \ln(<<y>> / <<1 - y>>)$.",
                decimals=2,
            ),
        ],
        mistakes=[
            Mistake(
                "The priors are missing. Weigh each class by how common it is.",
                {"hit * prior, false_alarm * (1 - prior)": "hit, false_alarm"},
            ),
            Mistake(
                "The sound parts have a prior of their own: all that the faulty ones leave.",
                {"(1 - prior)": "prior"},
            ),
            Mistake(
                "You use the share of sound parts that pass. This part raised the alarm.",
                {"false_alarm * (": "(1 - false_alarm) * ("},
            ),
            Mistake(
                "That is the chance of an alarm, given a fault. We want it the other way round.",
                {"q[0] / q.sum()": "hit"},
            ),
            Mistake(
                "That is the chance of a fault and an alarm. Divide by that of any alarm.",
                {"q[0] / q.sum()": "q[0]"},
            ),
            Mistake(
                "Those are the odds. For a probability, divide by the total of both classes.",
                {"q[0] / q.sum()": "q[0] / q[1]"},
            ),
            Mistake(
                "That is the logarithm of the probability. The odds compare it with the other "
                "class's.",
                {"y / (1 - y)": "y"},
            ),
            Mistake("Use the natural logarithm, ln, and not log₁₀.", {"np.log(": "np.log10("}),
        ],
    ),
    Drill(
        one_logistic_step,
        title="One step of logistic regression",
        level="core",
        statement=r"""
            Logistic regression has $\mathbf{w} = <<w>>$ and $b = <<b>>$. Its error $E$ is the
            **mean** cross-entropy of these samples, with natural logarithms and no penalty. Take
            one step of gradient descent, with the learning rate $\epsilon = <<eps>>$.

            $$
            <<lines(rf"\mathbf{{x}}_{i + 1} = {tex(X[i])}, & t_{i + 1} &= {t[i]}"
                    for i in range(3))>>
            $$
        """,
        hints=[
            r"Each sample's loss has the slope $y - t$ in its activation. Multiply that by "
            r"$\mathbf{x}$ for the weights, and by 1 for the bias."
        ],
        draw=one_of_three_wrong,
        picture=with_bits,
        steps=[
            Step("a", "Activations", "a", ACTIVATIONS, columns=list("123")),
            Step(
                "y",
                "Probabilities of class 1",
                "y",
                r"""
                $$
                <<lines(f"y_{i} = 1 / (1 + e^{{{tex(-v)}}})" for i, v in enumerate(a, 1))>>
                $$
                """,
                decimals=2,
                columns=list("123"),
            ),
            Step(
                "grad",
                "Gradient",
                r"\nabla E",
                r"""
                The slopes $y - t$ are $<<slopes>>$. Multiply each by its sample's feature, or by 1
                for the bias, and take the mean:

                $$
                <<lines(rf"{name}\!: & \ ({total(slopes * column)}) / 3"
                        for name, column in zip(["w_1", "w_2", "b"], [*X.T, 1]))>>
                $$
                """,
                decimals=2,
                points=2,
                columns=PARAMETERS,
            ),
            Step(
                "theta",
                "After the step",
                r"(\mathbf{w}, b)",
                r"""
                Step against the gradient:

                $$
                <<lines(f"{name} = {tex(old)} - {dot(eps, g)}"
                        for name, old, g in zip(["w_1", "w_2", "b"], [*w, b], grad))>>
                $$
                """,
                decimals=2,
                columns=PARAMETERS,
            ),
        ],
        mistakes=[
            Mistake("The bias is missing from the activations.", {"w + b": "w"}),
            Mistake(
                "These are the probabilities of class 0. The sigmoid's exponent is −a.",
                {"np.exp(-a)": "np.exp(a)"},
            ),
            Mistake("The slope is the output less the target: y − t.", {"y - t": "t - y"}),
            Mistake(
                "You use targets of −1 and +1. In y − t they are 0 and 1.",
                {"y - t": "y - (2 * t - 1)"},
            ),
            Mistake(
                "You count only the misclassified sample. Here the correct ones pull too.",
                {"y - t": "(y - t) * (abs(y - t) > 0.5)"},
            ),
            Mistake("That is the sum over the samples. The error is their mean.", {" / 3": ""}),
            Mistake("That step goes uphill. Subtract the gradient.", {"- eps": "+ eps"}),
            Mistake("The learning rate is missing from the step.", {"eps * grad": "grad"}),
        ],
    ),
]
