"""A private drill with a picture, whose steps are a vector, a number and a matrix."""

import numpy as np

from lclib.exercises import Drill, Mistake, Quiz, Step
from lclib.explore import Panel


def mean_and_spread(X):
    m = X.mean(axis=0)
    length = np.sqrt(m @ m)
    C = X - m
    return m, length, C


def two_points(rng):
    return {"X": rng.integers(-9, 10, (2, 2))}


def picture(X):
    return Panel("", alt="The two points.", x=(-10, 10), y=(-10, 10), equal=True).points(X)


EXERCISES = [
    Drill(
        mean_and_spread,
        title="Centre two points",
        level="warm-up",
        statement="The rows of $X = <<X>>$ are points. Centre them on their mean.",
        hints=["Begin with 1 column."],
        draw=two_points,
        picture=picture,
        steps=[
            Step("m", "Mean", "m", "Halve $<<X.sum(axis=0)>>$.", columns=["x", "y"]),
            Step("length", "Its length", r"\|m\|", r"It is $\sqrt{<<dot(m, m)>>}$.", decimals=2),
            Step("C", "Centred points", "C", "Take $<<m>>$ from each row.", points=2),
        ],
        mistakes=[
            Mistake("You add the points, and do not halve.", {"X.mean": "X.sum"}),
            Mistake("The square root is missing.", {"np.sqrt(m @ m)": "m @ m"}),
        ],
    ),
    Quiz(
        name="Which mean",
        level="warm-up",
        question="What is the mean of centred points?",
        hints=["Add them up."],
        right=("The origin", "The mean was taken from each."),
        wrong=[("The first point", "It has moved too.")],
    ),
]
