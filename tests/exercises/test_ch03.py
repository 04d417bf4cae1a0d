"""Chapter 3's exercises, answered rightly and wrongly as students would write them."""

from functools import partial
from itertools import combinations

import numpy as np
import pytest
from sklearn.svm import SVC

from lclib import SVM, datasets
from lclib.exercises import check
from lclib.exercises.definitions import ch03_svm as solutions
from tests.exercises.verdicts import accepted, named, spoilt


def test_smallest_nudge_by_hand():
    # The activations are 25 and 5, and ‖w‖ = 5.
    X, s = np.array([[2.0, 6.0], [2.0, 1.0]]), np.array([1, -1])
    room, moved = solutions.smallest_nudge(np.array([3.0, 4.0]), -5.0, X, s)
    assert room == pytest.approx([5, -1])
    assert moved == pytest.approx(np.array([[-1, 2], [1.4, 0.2]]))


def test_pair_steps_reach_scikit_learns_optimum_and_the_bounds_meet_there():
    X, y = datasets.gaussians(12, distance=2)
    s, alpha, C = 2 * y - 1, np.zeros(12), 10.0
    for i, j in list(combinations(range(12), 2)) * 40:
        alpha = solutions.pair_step(alpha, i, j, X @ X.T, s, C)
    theirs = SVC(kernel="linear", C=C / 12, tol=1e-9).fit(X, s)
    assert (alpha * s) @ X == pytest.approx(theirs.coef_[0], abs=1e-5)
    lower, upper = solutions.svm_bounds(alpha, theirs.intercept_[0], X, s, C)
    assert lower == pytest.approx(upper, abs=1e-4)


def test_kernel_features_give_the_kernel():
    x, z = np.random.default_rng(0).normal(size=(2, 5))
    phi = solutions.kernel_features
    assert phi(x) @ phi(z) == pytest.approx((1 + x @ z) ** 2)
    assert len(phi(x)) == 6 * 7 / 2


@pytest.mark.parametrize("C", [0.4, 3.0])
def test_two_samples_on_paper(C):
    model = SVM(C).fit([[1], [-1]], [1, -1])
    assert (*model.weights_, *model.dual_) == pytest.approx(
        min(C, 1) * np.array([1, 0.5, 0.5]), abs=1e-5
    )


def nudge(w, b, X, s, room=lambda r, s, length: r * s, walk=lambda r, s, length: r):
    length = sum(w * w) ** 0.5
    distances = [(x.dot(w) + b) / length for x in X]
    return (
        [room(r, t, length) for r, t in zip(distances, s)],
        [x - walk(r, t, length) * w / length for x, r, t in zip(X, distances, s)],
    )


def bounds(alpha, b, X, s, C, penalty=lambda square, b: square / 2, floor=0):
    K = X @ X.T
    square = np.sum(np.outer(alpha * s, alpha * s) * K)
    paid = sum(max(floor, 1 - t * (row @ (alpha * s) + b)) for row, t in zip(K, s))
    return [sum(alpha) - square / 2, C / len(X) * paid + penalty(square, b)]


def all_products(x):
    return [u * v for u in [1, *x] for v in [1, *x]]


def step(alpha, i, j, K, s, C, limit="both", cross=2, targets=lambda s: s, sign=1):
    """In Platt's form: move alpha[j], and let alpha[i] follow."""
    cap, same = C / len(s), s[i] * s[j]
    E = (alpha * s) @ K - targets(s)
    peak = alpha[j] + sign * s[j] * (E[i] - E[j]) / (K[i, i] + K[j, j] - cross * K[i, j])
    total = alpha[j] + same * alpha[i]
    low, high = (total - cap, total) if same > 0 else (total, total + cap)
    new = list(alpha)
    new[j] = min(max(peak, low, 0), high, cap) if limit == "both" else peak
    new[i] = same * (total - new[j])
    return np.clip(new, 0, cap) if limit == "each" else new


RIGHT = {
    "smallest-nudge": nudge,
    "svm-bounds": bounds,
    "kernel-features": all_products,
    "pair-step": step,
}


@pytest.mark.parametrize("name", RIGHT)
def test_accepts(name):
    accepted(RIGHT[name], name)


def bias_in_the_length(w, b, X, s):
    v, rows = np.append(w, b), np.column_stack([X, np.ones(len(X))])
    return s * (rows @ v) / np.sqrt(v @ v), (rows - np.outer(rows @ v, v) / (v @ v))[:, :-1]


def dual_adds(alpha, b, X, s, C):
    w = X.T @ (s * alpha)
    return sum(alpha) + 0.5 * w @ w, bounds(alpha, b, X, s, C)[1]


def unsigned_weights(alpha, b, X, s, C):
    w = X.T @ alpha
    return sum(alpha) - w @ w / 2, C * np.clip(1 - s * (X @ w + b), 0, None).mean() + w @ w / 2


def features(x, constant=1, linear=2**0.5, mixed=2**0.5):
    return [constant, *(linear * x), *(x * x), *(mixed * u * v for u, v in combinations(x, 2))]


def with_price(answer, price):
    """The answer with another C, which is its last argument and follows s."""
    return lambda *a: answer(*a[:-1], price(a[-1], len(a[-2])))


def step_in_place(alpha, i, j, K, s, C):
    alpha[:] = step(alpha, i, j, K, s, C)
    return alpha


def slack_by_columns(alpha, b, X, s, C):
    w = X.T @ (s * alpha)
    slack = (1 - s * (X @ w.reshape(-1, 1) + b)).clip(0)
    return bounds(alpha, b, X, s, C)[0], C * slack.mean() + w @ w / 2


def slack_from_zero(alpha, b, X, s, C):
    w = X.T @ (s * alpha)
    return bounds(alpha, b, X, s, C)[0], C * np.mean((-s * (X @ w + b)).clip(0)) + w @ w / 2


def step_clipping_j(alpha, i, j, K, s, C):
    new = np.array(step(alpha, i, j, K, s, C, limit="none"))
    new[j] = min(max(new[j], 0), C / len(s))
    new[i] = alpha[i] + s[i] * s[j] * (alpha[j] - new[j])
    return new


def step_unsigned(alpha, i, j, K, s, C):
    return step(alpha, i, j, K, s, C, targets=lambda s: s + K @ (alpha * s - alpha))


WRONG = {
    "smallest-nudge": {
        "grows with the scale": partial(nudge, room=lambda r, s, length: r * s * length),
        "divided by ‖w‖²": partial(nudge, room=lambda r, s, length: r * s / length),
        "never negative": partial(nudge, room=lambda r, s, length: abs(r)),
        "ignores the targets": partial(nudge, room=lambda r, s, length: r),
        "labels as 0 and 1": lambda w, b, X, s: nudge(w, b, X, (s + 1) / 2),
        "counted in the length": bias_in_the_length,
        "bias is missing": lambda w, b, X, s: nudge(w, 0, X, s),
        "not a unit vector": partial(nudge, walk=lambda r, s, length: r * length),
        "away from the boundary": partial(nudge, walk=lambda r, s, length: -r),
        "walk the wrong way": partial(nudge, walk=lambda r, s, length: r * s),
        "Keep the sign": partial(nudge, walk=lambda r, s, length: abs(r)),
    },
    "svm-bounds": {
        "1/n is missing": with_price(bounds, lambda C, n: C * n),
        "divide by n twice": with_price(bounds, lambda C, n: C / n),
        "C is missing": with_price(bounds, lambda C, n: 1),
        "left out": partial(bounds, penalty=lambda square, b: 0),
        "twice too large": partial(bounds, penalty=lambda square, b: square),
        "its square": partial(bounds, penalty=lambda square, b: square**0.5 / 2),
        "applied to the bias": partial(bounds, penalty=lambda square, b: (square + b**2) / 2),
        "you add it": dual_adds,
        "go negative": partial(bounds, floor=-np.inf),
        "targets are missing": unsigned_weights,
        "labels as 0 and 1": lambda alpha, b, X, s, C: bounds(alpha, b, X, 1 * (s > 0), C),
        "broadcast": slack_by_columns,
        "not from 0": slack_from_zero,
    },
    "kernel-features": {
        "constant feature": partial(features, constant=0),
        "linear in x": partial(features, linear=0),
        "two different entries": partial(features, mixed=0),
        "(x·z)²": lambda x: np.outer(x, x).ravel(),
        "counted once": partial(features, linear=1, mixed=1),
        "becomes 4": partial(features, linear=2, mixed=2),
        "linear terms": partial(features, linear=1),
        "twice in the expansion, not once": partial(features, mixed=1),
        "since both vectors": partial(features, linear=2),
    },
    "pair-step": {
        "1/n is missing": with_price(step, lambda C, n: C * n),
        "by n twice": with_price(step, lambda C, n: C / n),
        "Nothing keeps": with_price(step, lambda C, n: np.inf),
        "go to the peak": partial(step, limit="none"),
        "on its own": partial(step, limit="each"),
        "wrong sign": partial(step, sign=-1),
        "curvature": partial(step, cross=1),
        "first term": partial(step, targets=lambda s: 0),
        "labels as 0 and 1": partial(step, targets=lambda s: (s + 1) / 2),
        "changed its argument": step_in_place,
        "only one of the two": step_clipping_j,
        "targets are missing": step_unsigned,
    },
}


@pytest.mark.parametrize(("name", "words"), [(n, words) for n in WRONG for words in WRONG[n]])
def test_names(name, words):
    named(WRONG[name][words], name, words)


# Edits of the solutions that only long, close or far inputs expose.
SLIPS = {
    "smallest-nudge": [
        {"norm(w)": "norm(w) + 1e-8"},
        {"length**2": "(length**2 + 1e-12)"},
        {"np.linalg.norm(w)": "max(np.linalg.norm(w), 1e-3)"},
        {"X @ w + b": "(X @ w + b) * ~np.isclose(X @ w + b, 0)"},
        {"return room, moved": "return room, moved.round(6)"},
        {"return room, moved": "return room.squeeze(), moved"},
    ],
    "svm-bounds": [
        {"(alpha * s)": "(alpha * (alpha > 1e-8) * s)"},
        {"return lower, upper": "return round(lower, 6), round(upper, 6)"},
    ],
    "kernel-features": [
        {"    linear =": "    x = np.where(abs(x) < 1e-4, 0, x)\n    linear ="},
        {"len(x), k=1": "min(len(x), 12), k=1"},
        {"x**2, mixed])": "x**2, mixed]).round(8)"},
        {"x**2": "np.minimum(x**2, 1e6)"},
    ],
    "pair-step": [
        {"/ curvature": "/ (curvature + 1e-12)"},
        {"/ curvature": "/ max(curvature, 1e-8)"},
        {"    new = alpha": "    step *= abs(step) > 1e-5\n    new = alpha"},
        {"return new": "return new * (new > 1e-8)"},
        {"return new": "return new.round(8)"},
        {"K @ (alpha * s)": "K @ (alpha * s * (alpha < cap))"},
    ],
}


@pytest.mark.parametrize(("name", "edits"), [(n, edits) for n in SLIPS for edits in SLIPS[n]])
def test_a_slip_fails(name, edits):
    assert check(spoilt(name, edits), name).kind not in ("passed", "error")
