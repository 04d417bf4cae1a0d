"""Chapter 0's exercises, answered rightly and wrongly as rusty readers would write them."""

from functools import partial

import numpy as np
import pytest

from lclib.exercises import check
from lclib.exercises.definitions import ch00_toolkit as solutions
from lclib.gradcheck import numerical_gradient
from tests.exercises.verdicts import accepted


def test_by_hand():
    assert solutions.images_to_rows(np.array([[[1, 2], [3, 4]]])).tolist() == [[1, 2, 3, 4]]
    means, winners = solutions.means_and_winners(np.array([[4, 9, 5], [8, 3, 7]]))
    assert (list(means), list(winners)) == ([6, 6, 6], [1, 0])
    assert solutions.row_shares(np.array([[1, 1, 2]])).tolist() == [[0.25, 0.25, 0.5]]
    X = np.array([[1, 2], [9, 7], [3, 6], [0, 5]])
    share, centre = solutions.share_and_centre(X, np.array([1, 0, 1, 2]), 1)
    assert (share, *centre) == (0.5, 2, 4)
    # For (w1 + 2 w2)³ at (1, 0): (1.5³ - 0.5³) / 1, and (2³ - 0³) / 1.
    f = partial(solutions.cubed_total, prices=np.array([1, 2]))
    assert list(solutions.nudged_gradient(f, np.array([1, 0]), 0.5)) == [3.25, 8]


def test_the_derivatives_agree_with_finite_differences():
    at = np.array([0.7, -1.3])
    measured = numerical_gradient(lambda p: p[0] ** 3 * p[1] + 5 * p[1] ** 2 + p[0], at)
    assert solutions.two_partials(*at) == pytest.approx(measured)
    measured = numerical_gradient(lambda p: np.log(1 + (p[0] * 3 + p[1]) ** 2), at)
    assert solutions.chained_slopes(*at, 3) == pytest.approx(measured)


def test_power_steps_reach_what_eigh_finds():
    S = np.array([[4.0, 1, 0], [1, -6, 2], [0, 2, 1]])
    values, vectors = np.linalg.eigh(S)
    v, stretch = solutions.power_steps(S, np.array([1.0, 0, 0]), 100)
    assert (stretch, abs(v @ vectors[:, 0])) == pytest.approx((values[0], 1))


def three_loops(X, R):
    (n, d), k = X.shape, R.shape[1]
    G = np.zeros((d, k))
    for p, j, i in np.ndindex(d, k, n):
        G[p, j] += X[i, p] * R[i, j] / n
    return G


def nudged_copies(f, w, h, copy=np.copy):
    slopes = []
    for j in range(len(w)):
        up, down = copy(w), copy(w)
        up[j] += h
        down[j] -= h
        slopes.append((f(up) - f(down)) / (2 * h))
    return slopes


def by_a_power(S, v, steps):
    v = np.linalg.matrix_power(S / np.abs(S).max(), steps) @ v
    v = v / np.sqrt(v @ v)
    return v, v.T @ (S @ v)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("images-to-rows", lambda images: [image.flatten() for image in images]),
        ("means-and-winners", lambda A: (A.sum(0) / len(A), [row.argmax() for row in A])),
        ("row-shares", lambda A: (A.T / A.sum(axis=1)).T),
        ("share-and-centre", lambda X, y, c: (sum(y == c) / len(y), (y == c) @ X / sum(y == c))),
        ("loops-to-product", three_loops),
        ("nudged-gradient", nudged_copies),
        ("power-steps", by_a_power),
    ],
)
def test_other_right_answers(name, answer):
    accepted(answer, name)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("images-to-rows", lambda images: images.flatten(), "one long vector"),
        ("means-and-winners", lambda A: (np.mean(A, 1), np.argmax(A, 0)), "disappears"),
        ("row-shares", lambda A: A / np.sum(A, axis=1), "keepdims"),
        ("row-shares", lambda A: A / sum(A), "columns sum to 1"),
        ("share-and-centre", lambda X, y, c: (len(X[y == c]), X[y == c].mean(0)), "a count"),
        ("loops-to-product", lambda X, R: np.dot(X, R) / len(X), "both sides"),
        ("loops-to-product", lambda X, R: R.T @ X / len(X), "transposed"),
        ("two-partials", lambda u, v: (3 * u**2 + 1, u**3 + 10 * v), "lost its v"),
        ("two-partials", lambda u, v: (3 * u ^ 2 * v + 1, u ^ 3 + 10 * v), "not a power"),
        ("nudged-gradient", lambda f, w, h: nudged_copies(f, w, h, np.asarray), "no copy"),
        ("chained-slopes", lambda w, b, x: (2 * (w * x + b) * x, 2 * (w * x + b)), "outer link"),
    ],
)
def test_wrong_answers_are_named(name, answer, words):
    assert words in check(answer, name).summary  # not the detail, which quotes these lines
