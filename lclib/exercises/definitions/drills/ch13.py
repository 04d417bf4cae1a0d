"""Drills for chapter 13: making a network train."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.explore import Panel

EPOCHS = np.array([0, 10, 20, 30, 40, 50])


def second_adam_update(
    w: float, g: int, v_old: float, r_old: float, mu: float, rho: float
) -> tuple[Any, ...]:
    v = mu * v_old + (1 - mu) * g
    r = rho * r_old + (1 - rho) * g**2
    mean = v / (1 - mu**2)
    square = r / (1 - rho**2)
    moved = w - 0.1 * mean / np.sqrt(square)
    return v, r, mean, square, moved


def after_one_update(rng: Rng) -> dict[str, Any]:
    """The means are those that a first gradient, of another size, really leaves."""
    first, g = rng.choice([2, 3, 4, 5], 2, replace=False) * rng.choice([-1, 1], 2)
    mu, rho, w = rng.choice([0.6, 0.8]), 0.9, rng.choice([-2, -1, -0.5, 0.5, 1, 2])
    means = {"v_old": (1 - mu) * first, "r_old": (1 - rho) * first**2}
    return {"w": w, "g": g, **means, "mu": mu, "rho": rho}


def diagnose_a_run(k: int, train: Array, held: Array) -> tuple[Any, ...]:
    guessing = np.log(k)
    keep = EPOCHS[held.argmin()]
    gap = held[-1] - train[-1]
    signs = [train[0] > 2 * guessing, train[-1] > 0.9 * guessing, train[-1] > 0.4, abs(gap) > 0.3]
    fault = np.argmax(signs) + 1
    return guessing, keep, gap, fault


def sick_run(rng: Rng) -> dict[str, Any] | None:
    """A run with just one of the four faults. Its validation loss is lowest before the end."""
    k, fault, best = rng.choice([4, 5, 6, 8, 10, 12, 20]), rng.integers(4), rng.integers(2, 5)
    guessing, turns = np.log(k), np.arange(6)
    start = guessing * rng.uniform(4, 6) if fault == 0 else guessing + rng.uniform(0.03, 0.08)
    floor, left = [(0.1, 0.05), (guessing, 0.15), (0.6 * guessing, 0.15), (0.08, 0.2)][fault]
    train = np.round(floor + (start - floor) * left**turns - 0.01 * turns, 2)
    held = train + rng.integers(1, 5, 6) / 100
    held[best + 1 :] = held[best] + rng.integers(1, 4, 5 - best) / 100
    if fault == 3:
        held += 0.25 * (turns > 0) + rng.integers(25, 40) / 100 * np.maximum(0, turns - best)
    lowest, second = np.sort(held)[:2]
    if second - lowest < 0.005 or held.argmin() != best:
        return None
    return {"k": k, "train": train, "held": held}


def the_curves(train: Array, held: Array, **_: Any) -> Panel:
    alt = "The table as two curves of loss against epoch: training solid, and validation dashed."
    axes: dict[str, Any] = {"xticks": EPOCHS.tolist(), "xlabel": "epoch", "ylabel": "loss"}
    panel = Panel("", alt=alt, x=(0, 50), y=(0, 1.15 * held.max()), **axes)
    panel.line(EPOCHS, train, color="green", label="training")
    return panel.line(EPOCHS, held, color="purple", dash=True, label="validation")


DRILLS = [
    Drill(
        diagnose_a_run,
        title="A diagnosis",
        level="core",
        statement=r"""
            A network learns $<<k>>$ classes, which are equally common. A good one gets a mean
            cross-entropy below 0.3, in natural logarithms. This run gets:

            $$
            \begin{array}{r|rr}
            \text{epoch} & \text{training} & \text{validation} \\ \hline
            <<r" \\ ".join(f"{10 * i} & {train[i]:.2f} & {held[i]:.2f}" for i in range(6))>>
            \end{array}
            $$

            The gap is the validation loss less the training loss. Work out the run's figures, and
            give the number of the diagnosis that fits best.

            1. Its starting weights or its inputs are too large.
            2. It learns next to nothing.
            3. It learns something, but underfits.
            4. It overfits.
        """,
        hints=[
            "Where does it start, beside guessing? Does the training loss get low? Does the "
            "validation loss follow?"
        ],
        draw=sick_run,
        picture=the_curves,
        steps=[
            Step(
                "guessing",
                "Loss of a network that knows nothing",
                r"L_{\text{guess}}",
                r"It gives each class $1/<<k>>$, which costs $-\ln(1/<<k>>) = \ln <<k>>$.",
                decimals=2,
            ),
            Step(
                "keep",
                "Best of these epochs to stop at",
                r"\text{epoch}",
                "Early stopping keeps the lowest validation loss, which is $<<held.min()>>$.",
            ),
            Step(
                "gap",
                "Generalisation gap at epoch 50",
                r"\text{gap}",
                "It is the validation loss less the training loss: $<<held[-1]>> - <<train[-1]>>$.",
            ),
            Step(
                "fault",
                "Diagnosis",
                r"\text{number}",
                """
                Guessing costs $<<guessing>>$. The training loss goes from $<<train[0]>>$ to
                $<<train[-1]>>$, and the gap ends at $<<gap>>$.
                <<["So the network was sure of itself before it saw any data, though it recovers.",
                   "So the network never does much better than guessing.",
                   "So it beats guessing, but levels off far above 0.3 even on its own samples.",
                   "So it fits its own samples, while the validation loss climbs."][fault - 1]>>
                """,
                points=2,
            ),
        ],
        mistakes=[
            Mistake("Use the natural logarithm, ln, and not log₁₀.", {"np.log(": "np.log10("}),
            Mistake(
                "That is the probability that it gives the true class. What loss does that cost?",
                {"np.log(k)": "1 / k"},
            ),
            Mistake(
                "That epoch has the lowest training loss. Choose by the validation loss.",
                {"held.argmin()": "train.argmin()"},
            ),
            Mistake(
                "The gap is the validation loss less the training loss, not the other way round.",
                {"held[-1] - train[-1]": "train[-1] - held[-1]"},
            ),
        ],
    ),
    Drill(
        second_adam_update,
        title="A step of Adam",
        level="core",
        statement=r"""
            Adam keeps a running mean $v$ of a weight's gradient, with $\mu = <<mu>>$, and one $r$
            of its square, with $\rho = <<rho>>$. (These are the shares of the old means that it
            keeps, also called $\beta_1$ and $\beta_2$.) Both began at 0.

            After the first update, $v = <<v_old>>$, $r = <<r_old>>$ and $w = <<w>>$. The next
            gradient is $g = <<g>>$. Make the **second** update, with the bias correction and the
            learning rate $\epsilon = 0.1$. Leave out the tiny guard against dividing by zero.
        """,
        hints=[
            r"After $\tau$ updates, divide $v$ by $1 - \mu^\tau$ and $r$ by $1 - \rho^\tau$. The "
            r"step is $-\epsilon\, \hat v / \sqrt{\hat r}$."
        ],
        draw=after_one_update,
        steps=[
            Step(
                "v",
                "Mean gradient",
                "v",
                r"Keep $\mu$ of the old, and add the rest: $<<dot([mu, 1 - mu], [v_old, g])>>$.",
            ),
            Step(
                "r",
                "Mean square",
                "r",
                r"Likewise, with $g^2 = <<g**2>>$: $<<dot([rho, 1 - rho], [r_old, g**2])>>$.",
            ),
            Step(
                "mean",
                "Corrected mean gradient",
                r"\hat v",
                "This is update 2, so divide by $1 - <<mu>>^2$: $<<v>> / <<1 - mu**2>>$.",
                decimals=2,
            ),
            Step(
                "square",
                "Corrected mean square",
                r"\hat r",
                "Divide by $1 - <<rho>>^2$: $<<r>> / <<1 - rho**2>>$.",
                decimals=1,
            ),
            Step(
                "moved",
                "New weight",
                "w",
                r"Step against the mean, in units of the typical size: "
                r"$<<w>> - 0.1 \cdot <<par(mean)>> / \sqrt{<<square>>}$.",
                decimals=3,
            ),
        ],
        mistakes=[
            Mistake(
                "That is a sum, as in momentum. Adam keeps means, so what is new gets only the "
                "share that the old mean gives up.",
                {"(1 - mu) * g": "g", "(1 - rho) * g": "g"},
            ),
            Mistake("The gradient must be squared before it joins r.", {"g**2": "abs(g)"}),
            Mistake(
                "That is the correction for the first update. In the second, μ and ρ are squared.",
                {"(1 - mu**2)": "(1 - mu)", "(1 - rho**2)": "(1 - rho)"},
            ),
            Mistake(
                "The means began too small, so the correction divides. You have multiplied.",
                {"v / (": "v * (", "r / (": "r * ("},
            ),
            Mistake(
                "Divide by the root of the mean square, which is the gradient's typical size.",
                {"np.sqrt(square)": "square"},
            ),
            Mistake("A step goes against the gradient: subtract it.", {"w - 0.1": "w + 0.1"}),
        ],
    ),
]
