"""The interior-point method that solves the SVM's quadratic program.

Sample i is the row s (x, 1) of a matrix A, and the unknowns are v = (w, b), so A v holds each s a.
The problem is to minimise ½ ‖w‖² + price Σ ξ, with A v ≥ 1 - ξ and ξ ≥ 0. Call the room that a
sample has to spare t. With multipliers α and μ, the KKT conditions of chapter 3 are::

    (w, 0) = Aᵀ α       w = Σ α s x, and Σ α s = 0
    α + μ = price
    A v + ξ - t = 1
    α t = 0,  μ ξ = 0   complementary slackness

with α, μ, t, ξ ≥ 0. Only the last line is hard, since it must choose which factor is zero. So put
off the choice: keep all four positive, in the *interior*, and ask for α t = μ ξ = τ. Newton's
method solves such smooth equations, and each of its steps aims at a smaller τ. The sum of all the
products is the duality gap, which says how far the objective can still fall.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lclib._support.inputs import Array
from lclib.base import TrainingError

EXACT, GOOD_ENOUGH = 2e-15, 1e-7  # as `kkt_error` measures them
MAX_STEPS, PATIENCE = 400, 10


class Point(NamedTuple):
    """A value for every unknown, or a change in each: v (d + 1,), and α, μ, t and ξ, each (n,)."""

    v: Array
    alpha: Array
    mu: Array
    room: Array
    slack: Array

    def gap(self) -> float:
        """Return Σ α t + Σ μ ξ."""
        return self.alpha @ self.room + self.mu @ self.slack

    def objective(self, price: float) -> float:
        """Return ½ ‖w‖² + price Σ ξ."""
        return self.v[:-1] @ self.v[:-1] / 2 + price * self.slack.sum()

    def moved(self, change: "Point", share: float) -> "Point":
        """Add the change, but go at most this share of the way to where α, μ, t or ξ is zero."""
        fastest_fall = max(-(dz / z).min() for z, dz in zip(self[1:], change[1:]))
        length = share / max(fastest_fall, share)
        return Point(*(z + length * dz for z, dz in zip(self, change)))


@np.errstate(all="ignore")  # an overflow ends in the error below
def solve(A: Array, price: float, size: Array) -> Point:
    """Return the optimum for the (n, d + 1) matrix A, whose columns must be independent.

    `size` (n,) is 1 for an ordinary row, and says how many times larger a wild one is.
    """
    alpha, reach = price / 2 / size, np.abs(A / size[:, None]).max(axis=0)
    best = point = Point(np.zeros(A.shape[1]), alpha, price - alpha, size, np.ones(len(A)))
    least_error, idle = math.inf, 0
    for _ in range(MAX_STEPS):
        error = kkt_error(A, price, point, size, reach)
        if error < least_error:
            best, least_error, idle = point, error, 0
        elif point.gap() < EXACT * point.objective(price):
            idle += 1  # the gap has closed, and what is left is rounding
        if not EXACT < error < math.inf or idle > PATIENCE:
            break
        point = step(A, point)
    if least_error > GOOD_ENOUGH:
        raise TrainingError(
            "Rounding keeps the SVM from its optimum. Standardise the features, look for wild "
            "values, or lower C."
        )
    return best


def step(A: Array, point: Point) -> Point:
    """Take one step, by Mehrotra's predictor and corrector."""
    newton = linearise(A, point)
    # Predict: aim straight at τ = 0. The further that gets, the lower the τ that we dare.
    guess = newton(room_aim=0, slack_aim=0, passes=1)
    left = point.moved(guess, share=1).gap() / point.gap()
    tau = min(left**3, 0.05) * point.gap() / (2 * len(A))
    # Correct: allow for the products of two changes, which Newton's method leaves out.
    change = newton(tau - guess.alpha * guess.room, tau - guess.mu * guess.slack, passes=3)
    return point.moved(change, share=np.clip(1 - left, 0.95, 0.999))


def linearise(A: Array, point: Point) -> Callable[..., Point]:
    """Return Newton's change to the point, as a function of the aims for α t and for μ ξ.

    With P = diag(1, …, 1, 0), the KKT conditions ask, to first order, for::

        P (v + dv) = Aᵀ (α + dα)
        dα + dμ = 0
        A (v + dv) + (ξ + dξ) - (t + dt) = 1
        α (t + dt) + t dα = aim,  μ (ξ + dξ) + ξ dμ = aim

    The last line gives dt and dξ. The third then gives dα = D (r - A dv), sample by sample, where
    D = 1 / (t / α + ξ / μ) and r collects what is known. So the first leaves only d + 1 equations,
    (P + Aᵀ D A) dv = Aᵀ (α + D r) - P v, and a step costs n d² and not n³.
    """
    v, alpha, mu, room, slack = point
    P = np.diag(np.r_[np.ones(len(v) - 1), 0])
    D, shortfall = 1 / (room / alpha + slack / mu), 1 - A @ v
    R = triangular_root(P, np.sqrt(D)[:, None] * A)

    def newton(room_aim: Array | float, slack_aim: Array | float, passes: int) -> Point:
        r = shortfall + room_aim / alpha - slack_aim / mu
        dv, d_alpha = np.zeros_like(v), D * r
        for _ in range(passes):  # each pass mends the rounding of the one before
            more = substitute(R, A.T @ (alpha + d_alpha) - P @ (v + dv))
            dv, d_alpha = dv + more, d_alpha - D * (A @ more)
        d_room = (room_aim - room * d_alpha) / alpha - room
        d_slack = (slack_aim + slack * d_alpha) / mu - slack
        return Point(dv, d_alpha, -d_alpha, d_room, d_slack)

    return newton


def triangular_root(P: Array, B: Array) -> Array:
    """Return an upper triangular R with Rᵀ R = P + Bᵀ B, where P holds only ones and zeros.

    Near the optimum some rows of B are huge, and Bᵀ B rounds the others away. Cholesky's method
    then gives way to QR, which is slower but never forms that product.
    """
    H = P + B.T @ B
    with suppress(np.linalg.LinAlgError):
        R = np.linalg.cholesky(H).T
        if (np.diag(R) ** 2 > 1e-10 * np.diag(H)).all():
            return R
    return np.asarray(np.linalg.qr(np.vstack([B, P]), mode="r"))


def substitute(R: Array, g: Array) -> Array:
    """Solve Rᵀ R x = g. Flipped, Rᵀ is upper triangular too, and so NumPy exchanges no rows."""
    return np.linalg.solve(R, np.flip(np.linalg.solve(np.flip(R.T), np.flip(g))))


def kkt_error(A: Array, price: float, point: Point, size: Array, reach: Array) -> float:
    """Return the worst failure of a KKT condition, relative to how large its terms can be.

    No entry of A is larger than its row's `size` times its column's `reach`.
    """
    v, alpha, _, room, slack = point
    w = np.r_[v[:-1], 0]
    dual = np.abs(A.T @ alpha - w) / (reach * (size @ alpha) + np.abs(w))
    primal = np.abs(A @ v + slack - room - 1) / (size * (reach @ np.abs(v)) + slack + room + 1)
    return np.max([point.gap() / point.objective(price), dual.max(), primal.max()])
