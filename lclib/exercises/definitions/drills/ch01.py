"""Drills for chapter 1: learning from examples."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.explore import Panel

GRID = np.array([(i, j) for i in range(7) for j in range(7)])
CLASSES = ["class 0", "class 1", "class 2"]
ORDINALS = ["1st", "2nd", "3rd", "4th", "5th"]


def three_neighbours(X: Array, labels: Array, x: Array) -> tuple[Any, ...]:
    squared = ((X - x) ** 2).sum(axis=1)
    nearest = np.argsort(squared, kind="stable")[:3] + 1
    voters = labels[nearest - 1]
    votes = np.bincount(voters, minlength=3)
    y = np.argmax(votes)
    return squared, nearest, votes, y


def clear_vote(distances: Array, labels: Array) -> bool:
    """Whether the three nearest have one order, and a majority."""
    order = np.argsort(distances)
    return len(set(distances[order[:4]])) == 4 and len(set(labels[order[:3]])) < 3


def six_samples(rng: Rng) -> dict[str, Any] | None:
    """The nearest sample is outvoted by the next two. Not even a slip leads to a tie."""
    x = rng.integers(2, 5, 2)
    squared = ((GRID - x) ** 2).sum(axis=1)
    far = rng.choice([8, 10, 13, 18], 3, replace=False)
    rings = np.sort([1, rng.choice([2, 4]), rng.choice([5, 9]), *far])
    X = np.array([rng.choice(GRID[squared == ring]) for ring in rings])
    loser, winner, third = rng.permutation(3)
    rest = rng.choice([[loser, loser, third], [third, third, third], [loser, winner, third]])
    labels = np.array([loser, winner, winner, *rng.permutation(rest)])
    if not all(clear_vote(terms.sum(axis=1), labels) for terms in (X**2, abs(X - x), X - x, x - X)):
        return None
    order = rng.permutation(6)
    return {"X": X[order], "labels": labels[order], "x": x}


def around_the_new_point(X: Array, labels: Array, x: Array) -> Panel:
    alt = "Six numbered samples on a grid, with a shape for each class. A diamond is the new point."
    reach = (-0.6, 6.6)
    axes: dict[str, Any] = {"xticks": range(7), "yticks": range(7), "xlabel": "x₁", "ylabel": "x₂"}
    panel = Panel("", alt=alt, x=reach, y=reach, equal=True, **axes)
    for number, (across, up) in enumerate(X, 1):
        panel.text(across, up, str(number), shift=(11, 10), size=13)
    panel.points(X, labels, names=CLASSES, radius=5)
    return panel.points(x, shape="diamond", radius=6, label="new")


def risk_of_a_threshold(x: Array, t: Array, theta: int) -> tuple[Any, ...]:
    y = 1 * (x >= theta)
    L = 1 * (y != t)
    E = L.mean()
    errors = ((x >= x[:, None]) != t).sum(axis=1)
    best = x[errors.argmin()]
    return y, L, E, best


def five_on_a_line(rng: Rng) -> dict[str, Any] | None:
    """One threshold is the best, and makes one mistake. The given one makes two or three."""
    x, t = np.sort(rng.choice(10, 5, replace=False)), rng.permutation(5) < rng.integers(2, 4)
    errors = ((x >= x[:, None]) != t).sum(axis=1)
    thresholds = x[1:][errors[1:] == rng.integers(2, 4)]
    if sorted(errors)[:2] == [1, 2] and errors[0] > 1 and len(thresholds):
        return {"x": x, "t": 1 * t, "theta": rng.choice(thresholds)}
    return None


def along_the_line(x: Array, t: Array, **_: Any) -> Panel:
    alt = "The five samples on a number line: circles for class 0, and squares for class 1."
    panel = Panel("", alt=alt, x=(-0.6, 9.6), xlabel="x", xticks=range(10), yticks=(), aspect=0.2)
    return panel.points(np.column_stack([x, np.full(5, 0.5)]), t, names=CLASSES[:2], radius=6)


SIGNED = "You add the differences with their signs, so they can cancel. Square each one first."
STRICT = "You use the rule x > θ. A sample right on the threshold gets a 1 too."

DRILLS = [
    Drill(
        three_neighbours,
        title="A vote of three neighbours",
        level="warm-up",
        statement=r"""
            Classify the new point $\mathbf{x} = <<x>>$ by a vote of its $k = 3$ nearest
            neighbours, by Euclidean distance. Each has one vote, and there are no ties. These are
            the training samples:

            $$
            <<lines(rf"\mathbf{{x}}_{i + 1} = {tex(X[i])}, && \text{{class {labels[i]}}}"
                    for i in range(6))>>
            $$
        """,
        hints=["Squared distances come in the same order as distances, so no root is needed."],
        draw=six_samples,
        picture=around_the_new_point,
        steps=[
            Step(
                "squared",
                "Squared distance to each sample",
                "r^2",
                r"""
                Square the difference in each feature, and add:

                $$
                <<lines(f"r_{i}^2 = {par(u)}^2 + {par(v)}^2"
                        for i, (u, v) in enumerate(x - X, 1))>>
                $$
                """,
                points=2,
                columns=list("123456"),
            ),
            Step(
                "nearest",
                "Numbers of the three nearest samples",
                "i",
                "The three smallest are $<<squared[nearest - 1]>>$. Read off whose they are.",
                columns=["nearest", "second", "third"],
            ),
            Step(
                "votes",
                "Votes for each class",
                r"\text{votes}",
                "Those samples have the classes $<<voters>>$. Count each class.",
                columns=CLASSES,
            ),
            Step(
                "y",
                "Predicted class",
                "y",
                "The majority wins, although the very nearest sample is of class $<<voters[0]>>$.",
            ),
        ],
        mistakes=[
            Mistake(
                "These are measured from the origin. Subtract the new point first.",
                {"(X - x) ** 2": "X ** 2"},
            ),
            Mistake(
                "You add the sizes of the differences. Square each one first.",
                {"(X - x) ** 2": "abs(X - x)"},
            ),
            Mistake(SIGNED, {"(X - x) ** 2": "X - x"}),
            Mistake(SIGNED, {"(X - x) ** 2": "x - X"}),
            Mistake(
                "These are the distances themselves. Give their squares, and spare the roots.",
                {".sum(axis=1)": ".sum(axis=1) ** 0.5"},
            ),
            Mistake(
                "These are the squared distances. Give the numbers of the samples that have them.",
                {
                    'np.argsort(squared, kind="stable")[:3] + 1': "np.sort(squared)[:3]",
                    "labels[nearest - 1]": "labels[np.argsort(squared)[:3]]",
                },
            ),
            Mistake(
                "You let every sample vote. Only the three nearest do.",
                {"np.bincount(voters": "np.bincount(labels"},
            ),
            Mistake(
                "That is the class of the very nearest sample. With k = 3 it can be outvoted.",
                {"np.argmax(votes)": "voters[0]"},
            ),
        ],
    ),
    Drill(
        risk_of_a_threshold,
        title="An empirical risk",
        level="core",
        statement=r"""
            A classifier answers 1 when $x \ge \theta$, and 0 otherwise. Its five training samples
            have these inputs and targets:

            $$
            <<lines([f"x = {tex(x)}", f"t = {tex(t)}"])>>
            $$

            Find its empirical risk under the 0-1 loss, at $\theta = <<theta>>$. Then try each of
            the five inputs as the threshold. Which one has the lowest empirical risk?
        """,
        hints=["A wrong answer costs 1, and the empirical risk is the mean cost of a sample."],
        draw=five_on_a_line,
        picture=along_the_line,
        steps=[
            Step(
                "y",
                "Outputs",
                "y",
                "The inputs from $<<theta>>$ upwards get a 1, including $<<theta>>$ itself.",
                columns=ORDINALS,
            ),
            Step(
                "L",
                "Losses",
                "L",
                "The loss is 1 wherever the output differs from its target in $<<t>>$.",
                columns=ORDINALS,
            ),
            Step("E", "Empirical risk", "E", "It is the mean loss, $(<<total(L)>>) / 5$."),
            Step(
                "best",
                "Best threshold",
                r"\hat{\theta}",
                "The thresholds $<<x>>$ make $<<errors>>$ mistakes. The fewest is 1, for an "
                "empirical risk of 0.2.",
            ),
        ],
        mistakes=[
            Mistake(STRICT, {"x >= theta": "x > theta"}),
            Mistake(
                "You mark the right answers. The loss is 1 for a wrong one, and 0 for a right one.",
                {"y != t": "y == t"},
            ),
            Mistake(
                "That is the number of mistakes. The risk is a mean, so divide by n.",
                {"L.mean()": "L.sum()"},
            ),
            Mistake(
                "That is the share of right answers, the accuracy. The risk is the mean loss.",
                {"L.mean()": "1 - L.mean()"},
            ),
            Mistake(STRICT, {"errors.argmin()": "errors.argmin() - 1"}),
        ],
    ),
]
