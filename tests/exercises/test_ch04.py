"""Chapter 4's exercises, answered rightly and wrongly as students would write them."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from lclib import datasets
from lclib.activations import sigmoid, softplus
from lclib.exercises import check
from lclib.exercises.definitions.ch04_logistic import (
    change_prior,
    newton_logistic,
    weighted_logistic,
)
from lclib.gradcheck import numerical_gradient
from tests.exercises.verdicts import accepted, named, spoilt


def test_change_prior_by_hand():
    # From even odds to 1 : 9, every sample's odds are divided by 9.
    assert change_prior(np.array([0.5, 0.9, 1.0]), 0.5, 0.1) == pytest.approx([0.1, 0.5, 1])


def test_weighted_logistic_agrees_with_scikit_learn_and_finite_differences():
    X, t = datasets.gaussians(20)
    w, c = np.array([0.4, -1.0]), np.linspace(0.5, 3, 20)

    def error(theta):
        return log_loss(t, sigmoid(X @ theta[:2] + theta[2]), sample_weight=c)

    E, grad_w, grad_b = weighted_logistic(w, 0.3, X, t, c)
    assert pytest.approx(error([*w, 0.3])) == E
    assert [*grad_w, grad_b] == pytest.approx(numerical_gradient(error, [*w, 0.3]))


@pytest.mark.parametrize("lam", [1e-9, 0.1])
def test_ten_newton_steps_reach_scikit_learns_optimum(lam):
    X, t = datasets.gaussians(5000)
    theirs = LogisticRegression(tol=1e-10).fit(X, t, sample_weight=1 / (len(X) * lam))
    w, b = newton_logistic(X, t, lam, 10)
    assert [*w, b] == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-5)


def by_log_odds(y, old, new):
    with np.errstate(divide="ignore"):
        return sigmoid(np.log(y / (1 - y)) + np.log(new / (1 - new)) - np.log(old / (1 - old)))


def by_odds(y, old, new):
    odds = y / (1 - y) * new / (1 - new) * (1 - old) / old
    return odds / (1 + odds)


def weighted(loss=lambda a, t: softplus(a) - t * a, slope=lambda a, t: sigmoid(a) - t, total=sum):
    """An answer to weighted-logistic, with any of its three steps replaced."""

    def answer(w, b, X, t, c):
        a = X.dot(w) + b
        g = c * slope(a, t)
        return sum(c * loss(a, t)) / total(c), g @ X / total(c), sum(g) / total(c)

    return answer


def from_probabilities(a, t, floor=0.0):
    y = 1 / (1 + np.exp(-a))
    return -np.log(np.where(t == 1, y, 1 - y) + floor)


def newton(
    gradient=lambda Z, r, penalty: Z.T @ r / len(Z) + penalty,
    hessian=lambda Z, y, R: Z.T @ np.diag(y * (1 - y)) @ Z / len(Z) + R,
    decay=lambda lam, d: [0] + [lam] * d,
    step=lambda H, g: -np.linalg.inv(H) @ g,
):
    """An answer to newton-logistic with the bias first, and any of its steps replaced."""

    def answer(X, t, lam, steps):
        Z = np.hstack([np.ones((len(X), 1)), X])
        v, R = np.zeros(Z.shape[1]), np.diag(decay(lam, X.shape[1]))
        for _ in range(steps):
            y = sigmoid(Z @ v)
            v += step(hessian(Z, y, R), gradient(Z, y - t, R @ v))
        return list(v[1:]), v[0]

    return answer


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("change-prior", by_log_odds),
        ("weighted-logistic", weighted()),
        ("newton-logistic", newton()),
    ],
)
def test_accepts(name, answer):
    accepted(answer, name)


def weights_in_a_column(w, b, X, t, c):
    _, *gradients = weighted()(w, b, X, t, c)
    losses = softplus(X @ w + b) - t * (X @ w + b)
    return (c.reshape(-1, 1) * losses).sum() / c.sum(), *gradients


def newton_charging_b(X, t, lam, steps):
    def hessian(Z, y, R):
        return Z.T * (y - y**2) @ Z / len(Z) + np.diag([0] + [lam] * X.shape[1])

    return newton(hessian=hessian, decay=lambda lam, d: [lam] * (d + 1))(X, t, lam, steps)


WRONG = {
    "change-prior": {
        "no longer add up": lambda y, old, new: y * (new / old),
        "Class 0 has a prior": lambda y, old, new: y * new / (y * new + (1 - y) * old),
        "still inside": lambda y, old, new: by_log_odds(y, 0.5, new),
        "swapped": lambda y, old, new: by_log_odds(y, new, old),
        "These are the odds": lambda y, old, new: y / (1 - y) * new / (1 - new) * (1 - old) / old,
        "odds are infinite": by_odds,
    },
    "weighted-logistic": {
        "This is a sum": weighted(total=lambda c: 1),
        "divide by n,": weighted(total=len),
        "divide twice": weighted(total=lambda c: sum(c) * len(c)),
        "counts the same": lambda w, b, X, t, c: weighted()(w, b, X, t, np.ones_like(c)),
        "rounded to 0": weighted(loss=from_probabilities),
        "caps the loss": weighted(loss=lambda a, t: from_probabilities(a, t, floor=1e-12)),
        "needs s = 2t": weighted(loss=lambda a, t: softplus(-t * a)),
        "subtract the sign": weighted(slope=lambda a, t: sigmoid(a) - np.where(t, 1, -1)),
        "wrong sign": weighted(slope=lambda a, t: t - sigmoid(a)),
        "too many": weighted(slope=lambda a, t: (sigmoid(a) - t) * sigmoid(a) * (1 - sigmoid(a))),
        "overflowed": weighted(loss=lambda a, t: np.log(1 + np.exp((1 - 2 * t) * a))),
        "more right": weighted(loss=lambda a, t: softplus((2 * t - 1) * a)),
        "broadcast": weights_in_a_column,
    },
    "newton-logistic": {
        "applied to the bias": newton(decay=lambda lam, d: [lam] * (d + 1)),
        "bias's corner": newton(
            hessian=lambda Z, y, R: Z.T * (y - y**2) @ Z / len(Z) + R.max() * np.eye(len(R))
        ),
        "left out of both": newton(decay=lambda lam, d: [0] * (d + 1)),
        "missing from the Hessian": newton(hessian=lambda Z, y, R: Z.T * (y - y**2) @ Z / len(Z)),
        "missing from the gradient": newton(gradient=lambda Z, r, penalty: r @ Z / len(Z)),
        "twice too large": newton(decay=lambda lam, d: [0] + [2 * lam] * d),
        "half what": newton(decay=lambda lam, d: [0] + [lam / 2] * d),
        "sum over the samples": lambda X, t, lam, steps: newton()(X, t, lam / len(X), steps),
        "Hessian lacks its 1/n": newton(hessian=lambda Z, y, R: Z.T * (y - y**2) @ Z + R),
        "gradient lacks its 1/n": newton(gradient=lambda Z, r, penalty: r @ Z + penalty),
        "by n twice": newton(gradient=lambda Z, r, p: (Z.T * r).mean(axis=1) / len(Z) + p),
        "sigmoid's slope": newton(hessian=lambda Z, y, R: Z.T @ Z / len(Z) + R),
        "uphill": newton(step=np.linalg.solve),
        "wrong sign": newton(gradient=lambda Z, r, penalty: -r @ Z / len(Z) + penalty),
        "is gradient descent": newton(step=lambda H, g: -g),
        "subtract the sign": lambda X, t, lam, steps: newton()(X, 2 * t - 1, lam, steps),
        "last entry": newton_charging_b,
        "every entry": newton(hessian=lambda Z, y, R: Z.T * (y - y**2) @ Z / len(Z) + R.max()),
        "matrix inverse": newton(step=lambda H, g: -(H**-1) @ g),
    },
}


@pytest.mark.parametrize(("name", "words"), [(n, words) for n in WRONG for words in WRONG[n]])
def test_names(name, words):
    named(WRONG[name][words], name, words)


# Edits of the solutions that only long, close or far inputs expose.
SLIPS = {
    "change-prior": [
        {"    q1 =": "    y = np.where(np.isclose(y, 0), 0, y)\n    q1 ="},
        {"    q1 =": "    y = np.where(np.isclose(y, 1), 1, y)\n    q1 ="},
        {"    q1 =": "    y = np.where(y < 1e-12, 0, y)\n    q1 ="},
        {"    q1 =": "    old = max(old, 1e-6)\n    q1 ="},
        {"    q1 =": "    y = np.where(y % 1, y.clip(1e-9, 1), y)\n    q1 ="},
        {"    q1 =": "    new = old if abs(new - old) < 0.01 else new\n    q1 ="},
        {"q1 / (q1 + q0)": "(q1 / (q1 + q0)).round(6)"},
        {"/ old": "/ (old + 1e-12)"},
    ],
    "weighted-logistic": [
        {"c.sum()": "(c.sum() + 1e-8)"},
        {"c.sum()": "max(c.sum(), 0.1)"},
        {"X.T @ grad_a": "np.clip(X.T @ grad_a, -1000, 1000)"},
        {"X.T @ grad_a": "(X.T @ grad_a).round(6)"},
        {"np.logaddexp(0, -s * a)": "np.logaddexp(0, -s * a) * (s * a < 7)"},
    ],
    "newton-logistic": [
        {"solve(H,": "solve(H + 1e-10 * np.eye(d + 1),"},
        {"range(steps)": "range(min(steps, 10))"},
        {"        H =": "        if np.linalg.norm(g) < 1e-6: break\n        H ="},
        {"np.linalg.solve(H, g)": "np.clip(np.linalg.solve(H, g), -1000, 1000)"},
        {"y * (1 - y))": "np.maximum(y * (1 - y), 1e-6))"},
        {"sigmoid(Phi @ theta)": "sigmoid(Phi @ theta).clip(1e-7, 1 - 1e-7)"},
        {"full(d, lam)": "full(d, max(lam, 1e-10))"},
    ],
}


@pytest.mark.parametrize(("name", "edits"), [(n, edits) for n in SLIPS for edits in SLIPS[n]])
def test_a_slip_fails(name, edits):
    assert check(spoilt(name, edits), name).kind not in ("passed", "error")
