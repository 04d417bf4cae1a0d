"""A private lab of three steps. The last is a goal."""

import numpy as np

from lclib.exercises import Coding, Goal, Mistake, Tier, lab


def line_errors(w, x, t):
    """Return the (n,) errors of the line w x."""
    return w * x - t


def line_slope(w, x, t):
    """Return the derivative of half the mean squared error."""
    return np.mean(line_errors(w, x, t) * x)


def fit_slope(x, t):
    """Return the w that fits best."""
    w = 0.0
    for _ in range(100):
        w -= 0.1 * line_slope(w, x, t)
    return w


def lines(rng):
    for n in (2, 3):
        yield rng.normal(), rng.normal(size=n), rng.normal(size=n)


def noisy_line(rng):
    x = rng.normal(size=2000)
    t = rng.choice([-3, 3]) * x + rng.normal(0, 0.1, 2000)
    return (x[:1000], t[:1000]), (x[1000:], t[1000:])


def explained(w, x, t):
    return 1 - np.var(float(w) * x - t) / np.var(t)


TEXT = {"level": "core", "statement": "Do it.", "hints": ["Try."], "explanation": "So."}
EXERCISES = lab(
    Coding(line_errors, title="Errors", points=1, cases=lines, **TEXT),
    Coding(
        line_slope,
        title="Slope",
        points=2,
        cases=lines,
        mistakes=[Mistake("The factor x is missing.", {" * x": ""})],
        demo="Try it.\n\n```python\nslow = [line_slope(1, i, 0) for i in range(10**9)]\n```",
        **TEXT,
    ),
    Goal(
        fit_slope,
        title="Fit",
        data=noisy_line,
        score=explained,
        measure="variance explained",
        style=".0%",
        chance=0,
        tiers=[Tier(0.5, 1, "Go on."), Tier(0.8, 3, "Further."), Tier(0.99, 4, "Converge.")],
        **TEXT,
    ),
)
