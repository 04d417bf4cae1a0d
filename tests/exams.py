"""Private questions for the tests of `lclib exam`, small enough to check in the head."""

from lclib.exercises import Drill, Mistake, Paper, Quiz, Step
from lclib.explore import Panel


def scaled_sum(x, k):
    s = x.sum()
    y = k * s
    third = y / 3
    return s, y, third


def two_terms(rng):
    return {"x": rng.choice([-4, -2.5, -1, 1.5, 2, 3, 6], 2), "k": rng.integers(2, 9)}


def the_terms(x, k):
    return Panel("The terms", x=(-7, 7), y=(-7, 7), alt="The two terms, as a point.").points([x])


def tall_powers(M):
    A = M @ M
    B = A @ M
    C = B + M
    D = C.T
    E = D - A
    F = 2 * E
    return A, B, C, D, E, F


def a_matrix(rng):
    return {"M": rng.integers(-2, 3, (3, 3))}


EXERCISES = [
    Drill(
        scaled_sum,
        title="A sum, scaled",
        level="core",
        statement="Add up $<<x>>$, multiply by $<<k>>$, and take a third.",
        hints=["Count on your fingers."],
        draw=two_terms,
        picture=the_terms,
        steps=[
            Step("s", "Sum", "s", "Adding gives $<<total(x)>>$."),
            Step("y", "Product", "y", r"$<<k>> \cdot <<par(s)>>$", points=2),
            Step("third", "A third", "z", "$<<y>> / 3$", decimals=2),
        ],
        mistakes=[Mistake("That is the difference.", {"x.sum()": "x[0] - x[1]"})],
    ),
    Drill(
        tall_powers,
        title="More than a page of room",
        level="core",
        statement="Begin with $M = <<M>>$.",
        hints=[],
        draw=a_matrix,
        steps=[Step(name, f"Matrix {name}", name, "") for name in "ABCDEF"],
    ),
    Quiz(
        name="capital",
        level="warm-up",
        points=2,
        question="Which is the capital of <b>Peru</b>?",
        hints=["It is also a bean."],
        right=("Lima", "Since 1535."),
        wrong=[("Quito", "Ecuador's."), ("Bogotá", "Colombia's."), ("Cusco", "No longer.")],
    ),
    Paper(
        title="An essay",
        level="core",
        points=20,
        statement="Say why, as in [the chapter](06-softmax.ipynb).",
        hints=["Think."],
        solution="Because it is convex.",
    ),
]
