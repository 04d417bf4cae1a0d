"""Drills for chapter 8: regression."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.explore import Panel

RIGHT_SIDE = Step(
    "right",
    "Right-hand side",
    r"\Phi^\top\mathbf{t}",
    r"""
    $$
    <<lines([rf"\textstyle\sum t_i = {total(t)}", rf"\textstyle\sum x_i t_i = {total(x * t)}"])>>
    $$
    """,
)
PARAMETERS = Step(
    "theta",
    "Bias and slope",
    r"\boldsymbol{\theta}",
    r"""
    $$
    <<lines(f"{tex(row[0])}b + {tex(row[1])}w = {tex(side)}" for row, side in zip(M, right))>>
    $$

    Take <<" from ".join(f"{n} times the {which}" if n > 1 else f"the {which}"
           for n, which in zip(M[0, ::-1] // np.gcd(*M[0]), ["first", "second"]))>>, to leave
    $<<np.linalg.det(M) / np.gcd(*M[0])>>w = <<np.linalg.det(M) / np.gcd(*M[0]) * w>>$. Then the
    first gives $b$.
    """,
    columns=["b", "w"],
)
RESIDUALS = Step(
    "r",
    "Residuals",
    r"\mathbf{r}",
    "The line's outputs are $<<w * x + b>>$. Subtract the targets.",
)
BACKWARDS = Mistake(
    "A residual is the output less the target, and not the other way round.",
    {"w * x + b - t": "t - w * x - b"},
)


def least_squares_line(x: Array, t: Array) -> tuple[Any, ...]:
    M = np.array([[len(x), x.sum()], [x.sum(), x @ x]])
    right = np.array([t.sum(), x @ t])
    theta = np.linalg.solve(M, right)
    b, w = theta
    r = w * x + b - t
    E = r @ r / 2
    return M, right, theta, r, E


def line_with_ridge(x: Array, t: Array, lam: int) -> tuple[Any, ...]:
    plain = np.array([[len(x), x.sum()], [x.sum(), x @ x]])
    M = plain + np.diag([0, lam])
    right = np.array([t.sum(), x @ t])
    theta = np.linalg.solve(M, right)
    b, w = theta
    r = w * x + b - t
    E = r @ r / 2 + lam / 2 * w**2
    return M, right, theta, r, E


def friendly_points(rng: Rng, n: int, lam: int) -> dict[str, Any] | None:
    """Points that are not on one line, and whose fit has its bias and slope in halves."""
    x = np.sort(rng.choice(np.arange(-2, 5), n, replace=False))
    if not 2 <= x.sum() <= 6:
        return None
    targets = rng.integers(-2, 8, (50, n))
    Phi = np.column_stack([np.ones(n), x])
    halves = 2 * np.linalg.solve(Phi.T @ Phi + np.diag([0, lam]), Phi.T @ targets.T).T
    for t in targets[((abs(halves - halves.round()) < 1e-9) & (abs(halves) > 0.5)).all(axis=1)]:
        if 0.4 < abs(np.polyval(np.polyfit(x, t, 1), x) - t).max() < 2.1 and t.sum() and x @ t:
            return {"x": x, "t": t}
    return None


def four_points(rng: Rng) -> dict[str, Any] | None:
    return friendly_points(rng, 4, 0)


def three_points_and_decay(rng: Rng) -> dict[str, Any] | None:
    lam = int(rng.integers(2, 7))
    points = friendly_points(rng, 3, lam)
    return points and points | {"lam": lam}


def on_a_grid(x: Array, t: Array, more: str = "") -> Panel:
    alt = f"The {len(x)} points on a grid, with the input across and the target up.{more}"
    axes: dict[str, Any] = {"xticks": range(-2, 5), "yticks": range(-2, 8, 2)}
    panel = Panel("", alt=alt, x=(-2.6, 4.6), y=(-2.8, 7.8), xlabel="x", ylabel="t", **axes)
    return panel.points(np.column_stack([x, t]), radius=5)


def with_the_plain_fit(x: Array, t: Array, **_: Any) -> Panel:
    panel = on_a_grid(x, t, " A dashed line is their fit with no penalty.")
    w, b = np.polyfit(x, t, 1)
    return panel.boundary([w, -1], b, color="blue", dash=True, width=1.5, label="the fit at λ = 0")


UNCHARGED = "That is plain least squares. The penalty is missing."
BIAS_CHARGED = "You charge the bias too. The penalty is on the slope alone."

DRILLS = [
    Drill(
        least_squares_line,
        title="A least-squares line",
        level="core",
        statement=r"""
            Fit the line $y = wx + b$ to the inputs $<<x>>$ and the targets $<<t>>$, by least
            squares. Take $\boldsymbol{\theta} = (b, w)$, so that row $i$ of $\Phi$ is $(1, x_i)$.

            A residual is an output less its target, and $E$ is half the sum of their squares.
        """,
        hints=[
            r"Solve $\Phi^\top\Phi\,\boldsymbol{\theta} = \Phi^\top\mathbf{t}$. The residuals of "
            "the best line add up to 0."
        ],
        draw=four_points,
        picture=on_a_grid,
        steps=[
            Step(
                "M",
                "Matrix of the normal equations",
                r"\Phi^\top\Phi",
                r"""
                It holds the dot products of the columns of $\Phi$. The ones give $n = 4$, and

                $$
                <<lines([rf"\textstyle\sum x_i = {total(x)}",
                         rf"\textstyle\sum x_i^2 = {total(x**2)}"])>>
                $$
                """,
            ),
            RIGHT_SIDE,
            PARAMETERS,
            RESIDUALS,
            Step("E", "Error", "E", r"$E = \tfrac12 (<<total(r**2)>>)$"),
        ],
        mistakes=[
            Mistake(
                "The last entry is the sum of the squares, and not the square of the sum.",
                {"x @ x": "x.sum() ** 2"},
            ),
            Mistake(
                "Multiply each input by its own target, and then add. You multiply the two sums.",
                {"x @ t": "x.sum() * t.sum()"},
            ),
            Mistake(
                "Each equation holds both unknowns, so dividing by the diagonal is not enough.",
                {"np.linalg.solve(M, right)": "right / np.diag(M)"},
            ),
            Mistake(
                "The bias comes first, and then the slope.",
                {"np.linalg.solve(M, right)": "np.linalg.solve(M, right)[::-1]"},
            ),
            BACKWARDS,
            Mistake("The ½ is missing.", {"r @ r / 2": "r @ r"}),
            Mistake(
                "That is the mean squared error. E is half the sum.", {"r @ r / 2": "r @ r / 4"}
            ),
        ],
    ),
    Drill(
        line_with_ridge,
        title="A line with ridge",
        level="core",
        statement=r"""
            Fit the line $y = wx + b$ to the inputs $<<x>>$ and the targets $<<t>>$, by ridge
            regression with $\lambda = <<lam>>$. It minimises

            $$
            E = \tfrac12 \textstyle\sum_i r_i^2 + \tfrac{\lambda}{2} w^2,
            $$

            where $r_i = y_i - t_i$. Take $\boldsymbol{\theta} = (b, w)$, so that row $i$ of $\Phi$
            is $(1, x_i)$, and write the equations for the minimum as
            $M\boldsymbol{\theta} = \Phi^\top\mathbf{t}$.
        """,
        hints=[r"Start from $\Phi^\top\Phi$. The penalty changes only one of its entries."],
        draw=three_points_and_decay,
        picture=with_the_plain_fit,
        steps=[
            Step(
                "M",
                "Matrix of the equations",
                "M",
                r"""
                $\Phi^\top\Phi$ holds $n$, $\sum x_i$ and $\sum x_i^2$. Only the slope is charged:

                $$
                <<plain>> + <<np.diag([0, lam])>>
                $$
                """,
            ),
            RIGHT_SIDE,
            PARAMETERS,
            RESIDUALS,
            Step(
                "E",
                "Error, with the penalty",
                "E",
                r"The residuals cost $\tfrac12 (<<total(r**2)>>)$, and the slope adds "
                r"$\tfrac{<<lam>>}{2} \cdot <<par(w)>>^2$.",
            ),
        ],
        mistakes=[
            Mistake(BIAS_CHARGED, {"[0, lam]": "[lam, lam]"}),
            Mistake(UNCHARGED, {"[0, lam]": "[0, 0]"}),
            Mistake(
                "The penalty's ½ cancels when you differentiate the square.",
                {"[0, lam]": "[0, lam / 2]"},
            ),
            Mistake(
                "The bias comes first, and then the slope.",
                {"np.linalg.solve(M, right)": "np.linalg.solve(M, right)[::-1]"},
            ),
            BACKWARDS,
            Mistake(UNCHARGED, {" + lam / 2 * w**2": ""}),
            Mistake(BIAS_CHARGED, {"w**2": "(w**2 + b**2)"}),
        ],
    ),
]
