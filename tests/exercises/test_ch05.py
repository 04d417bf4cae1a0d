"""Chapter 5's exercises, answered rightly and wrongly as students would write them."""

import numpy as np
import pytest
from sklearn.svm import LinearSVC

from lclib import datasets
from lclib.descent import minibatches
from lclib.exercises import check
from lclib.exercises.definitions.ch05_losses_and_descent import (
    modified_huber,
    nesterov,
    pegasos,
    squared_hinge,
)
from tests.exercises.verdicts import accepted, named, spoilt


def test_squared_hinge_by_hand():
    # Shortfalls 0.5 and 0, so E = 0.25 / 2 + 1, and dE/da = (-0.5, 0).
    X, s = np.array([[0.5], [-2.0]]), np.array([1, -1])
    E, grad_w, grad_b = squared_hinge(np.array([1.0]), 0.0, X, s, 2.0)
    assert (E, *grad_w, grad_b) == pytest.approx((1.125, 1.75, -0.5))


def with_loops(w, b, X, s, lam):
    E, grad_w, grad_b = 0, [lam * v for v in w], 0
    for x, sign in zip(X, s):
        margin = sign * (sum(x * w) + b)
        if margin < 1:
            E += (1 - margin) ** 2 / len(s)
            grad_b += 2 * (margin - 1) * sign / len(s)
            for j in range(len(w)):
                grad_w[j] += 2 * (margin - 1) * sign * x[j] / len(s)
    return [E + lam * sum(w**2) / 2, grad_w, grad_b]


def as_least_squares(w, b, X, s, lam):
    a = X.dot(w) + b
    residual = np.where(s * a < 1, a - s, 0)
    E = (residual**2).mean() + 0.5 * lam * np.linalg.norm(w) ** 2
    return E, 2 * (residual[:, None] * X).mean(axis=0) + lam * w, 2 * residual.mean()


@pytest.mark.parametrize("answer", [with_loops, as_least_squares])
def test_squared_hinge_accepts(answer):
    accepted(answer, "squared-hinge")


def gradient_not_averaged(w, b, X, s, lam):
    h = np.clip(1 - s * (X @ w + b), 0, None)
    return (h**2).mean() + lam / 2 * w @ w, -2 * (h * s) @ X + lam * w, -2 * h @ s


def averaged_twice(w, b, X, s, lam):
    h = np.clip(1 - s * (X @ w + b), 0, None)
    g = -2 * h * s / len(s)
    return (h**2).mean() + lam / 2 * w @ w, (g[:, None] * X).mean(axis=0) + lam * w, g.mean()


def gradient_without_penalty(w, b, X, s, lam):
    E, grad_w, grad_b = as_least_squares(w, b, X, s, 0)
    return E + lam / 2 * w @ w, grad_w, grad_b


def penalty_without_half(w, b, X, s, lam):
    E, grad_w, grad_b = as_least_squares(w, b, X, s, 0)
    return E + lam * np.sum(w**2), grad_w + 2 * lam * w, grad_b


def bias_as_a_weight(w, b, X, s, lam):
    ones = np.ones((len(X), 1))
    E, grad, _ = as_least_squares(np.append(w, b), 0, np.hstack([X, ones]), s, lam)
    return E, grad[:-1], grad[-1]


def inner_sign_lost(w, b, X, s, lam):
    h = np.maximum(1 - s * (X @ w + b), 0)
    return np.mean(h * h) + lam / 2 * w @ w, 2 * (h * s) @ X / len(s) + lam * w, 2 * np.mean(h * s)


def labels_0_and_1(w, b, X, s, lam):
    t = (s > 0).astype(int)
    h = np.maximum(1 - t * (X @ w + b), 0)
    return np.mean(h**2) + lam / 2 * w @ w, -2 * (h * t) @ X / len(t) + lam * w, -2 * np.mean(h * t)


def plain_hinge(w, b, X, s, lam):
    h = np.maximum(1 - s * (X @ w + b), 0)
    g = -s * np.sign(h) / len(s)
    return h.mean() + lam / 2 * w @ w, g @ X + lam * w, g.sum()


def never_cut_off(w, b, X, s, lam):
    r = X @ w + b - s
    return np.mean(r**2) + lam / 2 * w @ w, 2 * r @ X / len(s) + lam * w, 2 * r.mean()


def two_forgotten(w, b, X, s, lam):
    E, grad_w, grad_b = as_least_squares(w, b, X, s, 0)
    return E + lam / 2 * w @ w, grad_w / 2 + lam * w, grad_b / 2


def penalty_slope(factor):
    def answer(w, b, X, s, lam):
        E, grad_w, grad_b = gradient_without_penalty(w, b, X, s, lam)
        return E, grad_w + factor * lam * w, grad_b

    return answer


def sign_forgotten(w, b, X, s, lam):
    h = np.maximum(1 - s * (X @ w + b), 0)
    return np.mean(h**2) + lam / 2 * w @ w, -2 * h @ X / len(s) + lam * w, -2 * h.mean()


def length_not_squared(w, b, X, s, lam):
    E, grad_w, grad_b = as_least_squares(w, b, X, s, 0)
    return E + lam * np.sqrt(sum(w**2)) / 2, grad_w + lam * w, grad_b


def column_of_scores(w, b, X, s, lam):
    h = np.maximum(1 - s * (X @ w.reshape(-1, 1) + b), 0)
    g = -2 * h * s / len(s)
    return np.mean(h**2) + lam / 2 * w @ w, X.T @ g + lam * w, g.sum()


def column_gradient(w, b, X, s, lam):
    E, grad_w, grad_b = as_least_squares(w, b, X, s, lam)
    return E, grad_w.reshape(-1, 1), grad_b


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (gradient_not_averaged, "1/n is missing"),
        (averaged_twice, "divide by n twice"),
        (gradient_without_penalty, "penalty is left out"),
        (penalty_without_half, "twice too large"),
        (bias_as_a_weight, "applied to the bias"),
        (inner_sign_lost, "wrong sign"),
        (labels_0_and_1, "labels as 0 and 1"),
        (plain_hinge, "plain hinge"),
        (never_cut_off, "cost nothing"),
        (two_forgotten, "The 2 that"),
        (penalty_slope(0.5), "half what"),
        (penalty_slope(-1), "penalty's gradient has the wrong sign"),
        (sign_forgotten, "one more factor"),
        (length_not_squared, "squared length"),
        (column_of_scores, "every label meets"),
        (column_gradient, "`grad_w` has the wrong shape"),
    ],
)
def test_squared_hinge_names(answer, words):
    named(answer, "squared-hinge", words)


def test_modified_huber_by_hand():
    L, grad_a = modified_huber(np.array([-2.0, 0.5, 3.0]), np.array([1, -1, 1]))
    assert [*L, *grad_a] == pytest.approx([8, 2.25, 0, -4, 3, 0])


def test_pegasos_approaches_scikit_learns_svm():
    X, labels = datasets.gaussians(100)
    theirs = LinearSVC(loss="hinge", C=1 / (100 * 0.1), fit_intercept=False).fit(X, labels)
    w = pegasos(X, 2 * labels - 1, 0.1, list(minibatches(100, 20, 200)))
    assert w == pytest.approx(theirs.coef_[0], abs=0.01)


def test_nesterov_by_hand():
    # On E = w² / 2: v = 8 and w = 4; then it looks at 2, so v = 6 and w = 1.
    assert nesterov(lambda w: w, np.array([8.0]), 0.5, 0.5, 2).tolist() == [[8], [4], [1]]


def huber(signed=np.multiply, chain=np.multiply, low=-1, high=1, two=2):
    """An answer to modified-huber, with any of its steps replaced."""

    def answer(a, s):
        pieces = [
            (-4 * u, -4) if u < low else (0, 0) if u > high else ((1 - u) ** 2, two * (u - 1))
            for u in signed(a, s)
        ]
        L, slope = zip(*pieces)
        return list(L), chain(slope, s)

    return answer


def piece_by_activation(a, s):
    h = np.clip(1 - s * a, 0, None)
    return np.where(a >= -1, h * h, -4 * s * a), np.where(a >= -1, -2 * h * s, -4 * s)


def svm(
    pulls=lambda u: u < 1,
    count=lambda active, n: len(active),
    decay=1,
    rate=lambda step: 1 / (step + 1),
    limit=lambda factor: min(1, factor),
):
    """An answer to pegasos, with any of its steps replaced."""

    def answer(X, s, lam, batches):
        w = np.zeros(X.shape[1])
        for step, rows in enumerate(batches):
            eps, active = rate(step) / lam, pulls(s[rows] * X[rows].dot(w))
            w *= 1 - eps * decay * lam
            w += eps * (active * s[rows]) @ X[rows] / count(active, len(X))
            if w.any():
                w *= limit(1 / np.sqrt(lam * w @ w))
        return w

    return answer


def look_ahead(look=lambda move, eps, mu: mu * move, carry=1, push=lambda mu: 1):
    """An answer to nesterov that keeps the last move, -εv, with any of its steps replaced."""

    def answer(gradient, w, eps, mu, steps):
        path, move = [w], 0
        for _ in range(steps):
            kept = mu * move
            move = kept - eps * push(mu) * gradient(path[-1] + look(move, eps, mu))
            path.append(path[-1] + move + (carry - 1) * kept)
        return path

    return answer


def uphill(gradient, w, eps, mu, steps):
    path, v = [w], 0
    for _ in range(steps):
        v = mu * v + gradient(path[-1] - eps * mu * v)
        path.append(path[-1] + eps * v)
    return path


def one_array(gradient, w, eps, mu, steps):
    w, v = np.array(w), 0
    path = [w]
    for _ in range(steps):
        v = mu * v + gradient(w - eps * mu * v)
        w -= eps * v
        path.append(w)
    return path


@pytest.mark.parametrize(
    ("name", "answer"),
    [("modified-huber", huber()), ("pegasos", svm()), ("nesterov", look_ahead())],
)
def test_accepts(name, answer):
    accepted(answer, name)


WRONG = {
    "modified-huber": {
        "one more factor": huber(chain=lambda slope, s: slope),
        "not of a alone": huber(signed=lambda a, s: a),
        "piece by a": piece_by_activation,
        "cost nothing": huber(high=np.inf),
        "straight piece": huber(low=-np.inf),
        "wrong sign": huber(two=-2),
        "The 2 that": huber(two=1),
        "labels as 0 and 1": lambda a, s: huber()(a, 1 * (s > 0)),
    },
    "pegasos": {
        "sum over the batch": svm(count=lambda active, n: 1),
        "divide by n": svm(count=lambda active, n: n),
        "size twice": svm(count=lambda active, n: len(active) ** 2),
        "samples that pull": svm(count=lambda active, n: active.sum() or 1),
        "penalty is left out": svm(decay=0),
        "twice too large": svm(decay=2),
        "half what": svm(decay=0.5),
        "penalty's gradient has the wrong sign": svm(decay=-1),
        "loss's gradient has the wrong sign": svm(pulls=lambda u: np.where(u < 1, -1, 0)),
        "No sample ever pulls": svm(pulls=lambda u: u < 0),
        "Only the mistakes": svm(pulls=lambda u: u <= 0),
        "labels as 0 and 1": lambda X, s, lam, batches: svm()(X, (s + 1) // 2, lam, batches),
        "counted from 1": svm(rate=lambda step: 1 / (step + 2)),
        "exactly 1": svm(pulls=lambda u: u <= 1),
        "never falls": svm(rate=lambda step: 1),
        "never scaled down": svm(limit=lambda factor: 1),
        "also stretch": svm(limit=lambda factor: factor),
    },
    "nesterov": {
        "ordinary momentum": look_ahead(lambda move, eps, mu: 0),
        "look behind": look_ahead(lambda move, eps, mu: -mu * move),
        "too far ahead": look_ahead(lambda move, eps, mu: move),
        "lacks the rate": look_ahead(lambda move, eps, mu: mu * move / eps),
        "applied twice": look_ahead(carry=2),
        "no factor 1 − μ": look_ahead(push=lambda mu: 1 - mu),
        "uphill": uphill,
        "should begin": lambda *arguments: look_ahead()(*arguments)[1:],
        "same array": one_array,
    },
}


@pytest.mark.parametrize(("name", "words"), [(n, words) for n in WRONG for words in WRONG[n]])
def test_names(name, words):
    named(WRONG[name][words], name, words)


# Edits of the solutions that only long, close or far inputs expose.
SLIPS = {
    "modified-huber": [
        {"u = s * a": "u = np.clip(s * a, -1000, 1000)"},
        {"u = s * a": "u = s * a * (abs(a) > 1e-3)"},
        {"np.maximum(0, 1 - u)": "np.where(u < 0.999, 1 - u, 0)"},
        {"return L, grad_a": "return L.squeeze(), grad_a"},
    ],
    "squared-hinge": [
        {"    E =": "    shortfall *= shortfall > 1e-3\n    E ="},
        {"    E =": "    shortfall = shortfall.clip(0, 1000)\n    E ="},
        {"X.T @ grad_a + lam * w": "(X.T @ grad_a + lam * w).clip(-1e5, 1e5)"},
        {"/ len(X)": "/ min(len(X), 100)"},
        {"/ len(X)": "/ max(X.shape)"},
    ],
    "pegasos": [
        {"w < 1": "w < 1 - 1e-5"},
        {"(batches,": "(batches[:100],"},
        {"        signed =": "        rows = rows[:32]\n        signed ="},
        {"length > radius": "True", "radius / length": "min(radius, length) / length"},
    ],
    "nesterov": [
        {"range(steps)": "range(min(steps, 100))"},
        {"gradient(ahead)": "np.clip(gradient(ahead), -1000, 1000)"},
        {"np.array(path)": "np.round(path, 6)"},
        {"    v = np.zeros": "    mu = min(mu, 0.9)\n    v = np.zeros"},
        {"gradient(ahead)": "gradient(ahead) * (abs(gradient(ahead)).max() > 1e-8)"},
    ],
}


@pytest.mark.parametrize(("name", "edits"), [(n, edits) for n in SLIPS for edits in SLIPS[n]])
def test_a_slip_fails(name, edits):
    assert check(spoilt(name, edits), name).kind not in ("passed", "error")
