"""The network lab, answered as students would answer it."""

import numpy as np
import pytest

from lclib import network
from lclib.exercises import check
from lclib.exercises.definitions import lab_network as book
from tests.exercises.verdicts import accepted, named, spoilt

pytestmark = pytest.mark.slow


def start_with(draw):
    def answer(d, H, k, rng):
        return [draw(rng, d, H), np.zeros(H), draw(rng, H, k), np.zeros(k)]

    return answer


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng, a, b: rng.standard_normal((a, b), np.float32) * (2 / a) ** 0.5,
        lambda rng, a, b: rng.uniform(-1, 1, (a, b)) * np.sqrt(6 / a),
        lambda rng, a, b: rng.uniform(-1, 1, (a, b)) / np.sqrt(a),
        lambda rng, a, b: rng.choice([-1, 1], (b, a)).T / np.sqrt(a),
    ],
)
def test_any_sensible_start_passes(draw):
    accepted(start_with(draw), "starting-params")


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda rng, a, b: rng.randn(a, b), "A generator has no"),
        (lambda rng, a, b: np.full((a, b), 0.01), "all equal"),
        (lambda rng, a, b: rng.standard_normal((a, b)), "too large"),
        (lambda rng, a, b: rng.standard_normal((a, b)) * 0.01, "fixed small size"),
        (lambda rng, a, b: rng.random((a, b)), "not centred"),
        (lambda rng, a, b: rng.normal(0, a**-0.5, (b, a)), "should be"),
        (lambda rng, a, b: rng.normal(0, a**-0.5, (a, 1)) * np.ones(b), "copies"),
    ],
)
def test_a_poor_start_is_named(draw, words):
    named(start_with(draw), "starting-params", words)


def test_the_loss_and_gradient_are_those_of_lclib():
    def objective(params, X, labels, lam):
        return network.objective(params, X, labels, weight_decay=lam)

    accepted(lambda *case: objective(*case)[0], "network-loss")
    accepted(lambda *case: objective(*case)[1], "network-gradient")


def blame_by_mask(is_off):
    def answer(Z, A2, W2, labels):
        G = book.softmax_of_rows(A2)
        G[range(len(G)), labels] -= 1
        G /= len(G)
        back = np.einsum("jc,ic->ij", W2, G)
        back[is_off(Z)] = 0
        return back, G

    return answer


def test_blame_with_a_mask():
    accepted(blame_by_mask(lambda Z: Z == 0), "blame-the-units")
    named(blame_by_mask(lambda Z: Z < 0), "blame-the-units", "units that were off")


def nudging_a_copy(way_down):
    def answer(f, W, delta):
        slopes = []
        for i in range(W.size):
            moved = W.copy()
            moved.flat[i] += delta
            above = f(moved)
            moved.flat[i] -= way_down * delta
            slopes.append((above - f(moved)) / (2 * delta))
        return np.reshape(slopes, W.shape)

    return answer


def test_nudging_a_copy():
    accepted(nudging_a_copy(2), "slopes-by-nudging")
    named(nudging_a_copy(1), "slopes-by-nudging", "two steps down")


def test_nudging_without_a_copy_or_by_rows():
    def nudging(copy, places):
        def answer(f, W, delta):
            slopes = np.zeros_like(W)
            for i in places(W):
                U, D = copy(W), copy(W)
                U[i] += delta
                D[i] -= delta
                slopes[i] = (f(U) - f(D)) / (2 * delta)
            return slopes

        return answer

    named(nudging(lambda W: W, lambda W: np.ndindex(W.shape)), "slopes-by-nudging", "another name")
    named(nudging(np.copy, lambda W: range(len(W))), "slopes-by-nudging", "a whole row")


def test_returning_what_came_before_the_relu():
    def answer(params, X):
        A1 = X @ params[0] + params[1]
        return A1, A1.clip(0) @ params[2] + params[3]

    named(answer, "hidden-and-scores", "you return `A1`")


def test_a_contest_without_an_axis():
    named(
        spoilt("hold-a-contest", {"A2.argmax(axis=1)": "np.argmax(A2)"}),
        "hold-a-contest",
        "without an axis",
    )


def test_momentum_in_a_loop():
    def in_place(params, velocity, gradient, eps, mu):
        for i in range(len(params)):
            velocity[i] = mu * velocity[i] + gradient[i]
            params[i] = params[i] - eps * velocity[i]
        return params, velocity

    accepted(lambda p, v, *rest: in_place(list(p), list(v), *rest), "roll-downhill")
    named(in_place, "roll-downhill", "changed")


def test_a_contest_by_accuracy():
    def answer(fit, candidates, X, labels, n_held):
        cut, errors = len(X) - n_held, {}
        for c in candidates:
            scores = book.hidden_and_scores(fit(X[:cut], labels[:cut], c), X[cut:])[1]
            errors[c] = 1 - np.mean(np.argmax(scores, 1) == labels[cut:])
        return list(errors.values()), min(errors, key=errors.get)

    accepted(answer, "hold-a-contest")


def test_another_loop_and_a_wider_network_reach_the_goal():
    def answer(X, labels, rng, watch, H=128, eps=1 / 9, epochs=6):
        params = [p.astype(np.float32) for p in book.starting_params(784, H, 10, rng)]
        velocity, order = [0] * 4, np.arange(len(X))
        for epoch in range(epochs):
            rng.shuffle(order)
            for rows in np.array_split(order, 150):
                gradient = book.network_gradient(params, X[rows], labels[rows], 0)
                params, velocity = book.roll_downhill(
                    params, velocity, gradient, max(0.7**epoch * eps, 0.005), 0.9
                )
        return params

    assert check(answer, "fit-my-network").passed


SHORT = {"epochs=10": "epochs=2"}
START = "starting_params(784, H, 10, rng)"


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ({"params, velocity = roll": "params, _ = roll"}, "velocity is carried"),
        (SHORT | {"params, velocity = roll": "_, velocity = roll"}, "hardly learnt"),
        ({"    params, velocity = roll": "params, velocity = roll"}, "every batch"),
        (SHORT | {START: f"[0 * p for p in {START}]"}, "all alike"),
        (SHORT | {"784, H,": "784, 30,"}, "makes 30 units"),
        (SHORT | {"rate = eps": "rng = np.random.default_rng(); rate = 0.1"}, "ignores eps"),
        (SHORT | {"lam=1e-4": "lam=0.1"}, "decay below"),
        (SHORT | {"eps=0.1": "eps=3"}, "are dead"),
    ],
)
def test_the_usual_failures_of_a_loop_are_told_apart(slip, words):
    named(spoilt("fit-my-network", slip), "fit-my-network", words)
