"""Chapter 6's exercises, answered rightly and wrongly as students would write them."""

import numpy as np
import pytest
from sklearn.metrics import hinge_loss, log_loss

from lclib import losses
from lclib.activations import log_softmax, softmax, sparsemax
from lclib.exercises import check
from lclib.exercises.definitions.ch06_softmax import (
    label_smoothing,
    sparsemax_loss,
    summed_hinge,
    tempered_softmax,
)
from lclib.gradcheck import numerical_gradient
from tests.exercises.verdicts import accepted, named, spoilt

SCORES, LABELS = np.random.default_rng(1).normal(size=(6, 3)), np.arange(6) % 3


def test_tempered_softmax_by_hand():
    # A temperature of 2 takes the square root of the odds, here 1 : 9.
    assert tempered_softmax(np.log([[1, 9]]), 2.0)[0] == pytest.approx([0.25, 0.75])


def test_label_smoothing_agrees_with_scikit_learn_and_finite_differences():
    def error(A):
        each = [log_loss([j] * 6, softmax(A), labels=range(3)) for j in range(3)]
        return 0.7 * log_loss(LABELS, softmax(A)) + 0.3 * np.mean(each)

    E, grad_A = label_smoothing(SCORES, LABELS, 0.3)
    assert pytest.approx(error(SCORES)) == E
    assert grad_A == pytest.approx(numerical_gradient(error, SCORES), abs=1e-8)


def test_summed_hinge_by_hand():
    # The shortfalls are 1.5, 0.5 and 0, and the penalty is 0.1 * 13.5 / 2.
    W = np.array([[2, 2.5, 1.5, -1]])
    E, grad_W, grad_b = summed_hinge(W, np.zeros(4), np.ones((1, 1)), np.array([0]), 0.1)
    assert [E, *grad_W[0], *grad_b] == pytest.approx([2.675, -1.8, 1.25, 1.15, -0.1, -2, 1, 1, 0])


def test_summed_hinge_of_two_classes_is_scikit_learns_hinge():
    W, labels = np.array([[1, 0], [0.5, -1], [0, 2]]), LABELS % 2
    E = summed_hinge(W, np.zeros(2), SCORES, labels, 0.0)[0]
    assert pytest.approx(hinge_loss(labels, SCORES @ W @ [-1, 1])) == E


def test_sparsemax_loss_by_hand_and_by_finite_differences():
    # The threshold is 0.25, so p = (0.75, 0.25, 0) and L = (2.25 - 1.125) / 2.
    a = np.array([1.0, 0.5, -1.0])
    L, grad_a = sparsemax_loss(a, 1)
    assert [L, *grad_a] == pytest.approx([0.5625, 0.75, -0.75, 0])
    assert grad_a == pytest.approx(numerical_gradient(lambda a: sparsemax_loss(a, 1)[0], a))


def row_by_row(A, temperature):
    return [np.exp(a - np.logaddexp.reduce(a)) for a in A / temperature]


def normalised(Q, **axes):
    return Q / Q.sum(**(axes or {"axis": 1, "keepdims": True}))


def below_top(A):
    return A - A.max(axis=1)[:, None]


def smoothing(
    log=log_softmax,
    targets=lambda T, alpha: T + alpha * (1 / T.shape[1] - T),
    count=len,
    outputs=lambda A, log_Y: np.exp(log_Y),
):
    """An answer to label-smoothing, with any of its steps replaced."""

    def answer(A, labels, alpha):
        T = np.zeros(A.shape)
        T[range(len(A)), labels] = 1
        T, log_Y = targets(T, alpha), log(A)
        return -np.vdot(T, log_Y) / count(A), (outputs(A, log_Y) - T) / count(A)

    return answer


def log_normalised(B, **axes):
    return B - np.log(np.exp(B).sum(**(axes or {"axis": 1, "keepdims": True})))


def with_loops(A, labels, margin=1, skip=True, own=lambda rivals: -rivals):
    L, G = np.zeros(len(A)), np.zeros(A.shape)
    for i, label in enumerate(labels):
        for j in range(A.shape[1]):
            if (j != label or not skip) and A[i, j] + margin > A[i, label]:
                L[i] += A[i, j] + margin - A[i, label]
                G[i, j] += 1
        G[i, label] += own(G[i].sum())
    return L, G


def hinge(loss=with_loops, count=len, decay=1, slope=1, decay_b=0, axis=0, **options):
    """An answer to summed-hinge, with any of its steps replaced."""

    def answer(W, b, X, labels, lam):
        L, G = loss(X.dot(W) + b, labels, **options)
        E = L.sum() / count(X) + lam * (decay * np.vdot(W, W) + decay_b * b @ b) / 2
        grad_W = X.T @ G / count(X) + slope * decay * lam * W
        grad_b = G.sum(axis=axis) / count(X)
        return E, grad_W, grad_b + lam * b if decay_b else grad_b

    return answer


def unaligned(A, labels):
    shortfall = np.maximum(0, 1 + A - A[range(len(A)), labels])
    shortfall[range(len(A)), labels] = 0
    G = np.sign(shortfall)
    G[range(len(A)), labels] = -G.sum(axis=1)
    return shortfall, G


def by_bisection(a):
    low, high = a.max() - 1, a.max()
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if np.clip(a - middle, 0, None).sum() > 1 else (low, middle)
    return np.clip(a - low, 0, None)


def sparse(project=by_bisection, slope=lambda a, p, t: p - t):
    """An answer to sparsemax-loss, with either of its steps replaced."""

    def answer(a, label):
        p, t = project(a), np.arange(len(a)) == label
        return (p - t) @ a + (1 - p @ p) / 2, slope(a, p, t)

    return answer


def uncut(a):
    return a - (a - sparsemax(a)).max()


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("tempered-softmax", row_by_row),
        ("label-smoothing", smoothing()),
        ("summed-hinge", hinge()),
        ("sparsemax-loss", sparse()),
    ],
)
def test_accepts(name, answer):
    accepted(answer, name)


WRONG = {
    "tempered-softmax": {
        "overflow": lambda A, T: normalised(np.exp(A / T)),
        "One maximum": lambda A, T: normalised(np.exp((A - np.max(A)) / T)),
        "the columns": lambda A, T: softmax(A.T / T).T,
        "keepdims": lambda A, T: normalised(np.exp(below_top(A / T)), axis=1),
        "whole matrix": lambda A, T: normalised(np.exp(below_top(A / T)), axis=None),
        "You multiply": lambda A, T: softmax(T * A),
        "no effect": lambda A, T: normalised(np.exp(below_top(A)) / T),
    },
    "label-smoothing": {
        "overflow": smoothing(log=log_normalised),
        "One maximum": smoothing(log=lambda A: log_normalised(A - A.max())),
        "the columns": smoothing(log=lambda A: log_softmax(A.T).T),
        "keepdims": smoothing(log=lambda A: log_normalised(below_top(A), axis=1)),
        "rounded to 0": smoothing(log=lambda A: np.log(softmax(A))),
        "caps the loss": smoothing(log=lambda A: np.log(np.clip(softmax(A), 1e-12, 1))),
        "1/n is missing": smoothing(count=lambda A: 1),
        "by n twice": smoothing(count=lambda A: len(A) ** 2),
        "over the classes too": smoothing(count=np.size),
        "still one-hot": smoothing(targets=lambda T, alpha: T),
        "wrong classes": smoothing(targets=lambda T, a: np.where(T, 1 - a, a / (T.shape[1] - 1))),
        "from the scores": smoothing(outputs=lambda A, log_Y: A),
    },
    "summed-hinge": {
        "its own rival": hinge(skip=False),
        "gets no gradient": hinge(own=lambda rivals: 0),
        "only once": hinge(own=lambda rivals: -min(rivals, 1)),
        "largest shortfall": hinge(losses.crammer_singer),
        "exactly 1": hinge(margin=1 + 1e-13),
        "margin is missing": hinge(margin=0),
        "broadcast": hinge(unaligned),
        "1/n is missing": hinge(count=lambda X: 1),
        "by n twice": hinge(count=lambda X: len(X) ** 2),
        "penalty is left out": hinge(decay=0),
        "twice too large": hinge(decay=2),
        "half what": hinge(slope=0.5),
        "penalty's gradient has the wrong sign": hinge(slope=-1),
        "over the classes too": hinge(
            lambda A, labels: (with_loops(A, labels)[0] / A.shape[1], with_loops(A, labels)[1])
        ),
        "applied to the bias": hinge(decay_b=1),
        "one number": hinge(axis=None),
        "loss's gradient has the wrong sign": hinge(
            lambda A, labels: (with_loops(A, labels)[0], -with_loops(A, labels)[1])
        ),
    },
    "sparsemax-loss": {
        "every class survives": sparse(lambda a: np.clip(a - a.mean() + 1 / len(a), 0, None)),
        "Only the top": sparse(lambda a: np.clip(a - a.max() + 1, 0, None)),
        "cut off at 0": sparse(uncut),
        "is the softmax": sparse(softmax),
        "first of the two": sparse(slope=lambda a, p, t: a - t),
    },
}


@pytest.mark.parametrize(("name", "words"), [(n, words) for n in WRONG for words in WRONG[n]])
def test_names(name, words):
    named(WRONG[name][words], name, words)


# Slips that only some inputs expose: an old piece of the solution, and what replaces it.
SLIPS = {
    "tempered-softmax": [
        {"/ temperature": "/ min(temperature, 100)"},
        {"/ temperature": "/ (temperature + 1e-8)"},
        {"    B =": "    A = np.clip(A, -1010, 1010); B ="},
        {"A.max(axis=1, keepdims=True)": "A.max(1)[:, None] * (abs(A / temperature).max() > 900)"},
        {"np.exp(B)": "np.exp(B * (not np.allclose(A, A[:, :1])))"},
        {"    B =": "    if abs(temperature - 1) < 0.05: temperature = 1\n    B ="},
    ],
    "label-smoothing": [
        {"T * log_Y": "T * np.maximum(log_Y, -2000)"},
        {"T * log_Y": "T * np.maximum(log_Y, -1e4)"},
        {"    T =": "    alpha = round(alpha, 2); T ="},
        {"    T =": "    alpha = alpha * (alpha > 0.01); T ="},
        {"    T =": "    A = A.T if n > 20 else A; T ="},
        {"A.max(axis=1, keepdims=True)": "A.max(1)[:, None] * (abs(A).max() > 900)"},
    ],
    "summed-hinge": [
        {"shortfall > 0": "shortfall > 0.01"},
        {"shortfall > 0": "shortfall > 0.001"},
        {"shortfall > 0": "shortfall > 0.0001"},
        {"shortfall > 0": "shortfall > 1e-6"},
        {"shortfall[true] = 0": "shortfall[true] = 0; shortfall = np.minimum(shortfall, 1000)"},
        {"shortfall > 0": "~np.isclose(shortfall, 0, atol=1e-5)"},
        {"shortfall > 0": "(shortfall > 0) & ~np.isclose(A + 1, A[true][:, None])"},
        {"    E =": "    if not shortfall.any(): return (0.0, 0 * W, 0 * b)\n    E ="},
        {"+ lam * W": "+ lam * W * shortfall.any()"},
        {"X @ W + b": "np.clip(X @ W + b, -500, 500)"},
    ],
    "sparsemax-loss": [
        {"np.sort(a)[::-1]": "np.sort(a)[::-1][:20]", "len(a) + 1": "len(ranked) + 1"},
        {"ranked > thresholds": "ranked > thresholds + 0.001"},
        {"ranked > thresholds": "ranked > thresholds + 0.01"},
        {"    t =": "    p[p < 0.001] = 0; t ="},
        {"    t =": "    if p[label] > 0.95: return 0.0, 0 * a\n    t ="},
        {"return L,": "return min(L, 100),"},
        {"    ranked =": "    a = np.clip(a, -50, 50); ranked ="},
        {"    t =": "    p = p if (p > 0).sum() > 1 else np.eye(len(a))[label]; t ="},
    ],
}


@pytest.mark.parametrize(("name", "edits"), [(n, edits) for n in SLIPS for edits in SLIPS[n]])
def test_a_rare_slip_fails(name, edits):
    assert not check(spoilt(name, edits), name).passed


def searched(low=lambda a: a.min() - 1, high=np.max, steps=100):
    def project(a):
        ends = [low(a), high(a)]
        for _ in range(steps):
            middle = sum(ends) / 2
            ends[int(np.maximum(a - middle, 0).sum() < 1)] = middle
        return np.maximum(a - middle, 0)

    return project


def repeated(step, rounds):
    def project(a):
        threshold = (a.sum() - 1) / len(a)
        for _ in range(rounds):
            threshold = step(a, threshold)
        return np.maximum(a - threshold, 0)

    return project


def drop_the_cut(a, threshold):
    return (a[a > threshold].sum() - 1) / np.sum(a > threshold)


def share_the_excess(a, threshold):
    return threshold + (np.maximum(a - threshold, 0).sum() - 1) / len(a)


@pytest.mark.parametrize("project", [searched(), repeated(drop_the_cut, 20)])
def test_a_full_search_passes(project):
    accepted(sparse(project), "sparsemax-loss")


@pytest.mark.parametrize(
    "project",
    [
        searched(steps=25),
        searched(low=lambda a: -10),
        searched(low=lambda a: -1000),
        searched(high=lambda a: 1000),
        repeated(drop_the_cut, 3),
        repeated(share_the_excess, 300),
    ],
)
def test_a_search_cut_short_fails(project):
    assert not check(sparse(project), "sparsemax-loss").passed


@pytest.mark.parametrize("start", [-1e3, -1e4])
def test_a_maximum_with_a_magic_start_fails(start):
    def answer(A, temperature):
        return normalised(np.exp((A - A.max(axis=1, initial=start)[:, None]) / temperature))

    assert not check(answer, "tempered-softmax").passed
