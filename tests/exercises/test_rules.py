"""Answers that break one rule of a statement, or guard against a danger that is not there."""

import numpy as np
import pytest

from lclib.exercises import check
from tests.exercises.verdicts import named, spoilt


def stops_when_clean(X, s, epochs):
    theta, notes = np.zeros(X.shape[1] + 1), []
    for _ in range(epochs):
        updates = 0
        for x, target in zip(np.c_[X, np.ones(len(X))], s):
            if (x @ theta >= 0) != (target > 0):
                theta, updates = theta + target * x, updates + 1
            notes.append(theta)
        if not updates:
            break
    mean = np.mean(notes, axis=0)
    return mean[:-1], mean[-1]


def walks_up(lambdas, errors):
    order = np.argsort(lambdas)
    lambdas, errors = lambdas[order], errors[order]
    i = errors.mean(1).argmin()
    limit = errors[i].mean() + errors[i].std(ddof=1) / errors.shape[1] ** 0.5
    while i + 1 < len(lambdas) and errors[i + 1].mean() <= limit:
        i += 1
    return lambdas[i]


def through_the_odds(y, old, new):
    y = np.clip(y, 1e-12, 1 - 1e-12)
    odds = y / (1 - y) * new / (1 - new) * (1 - old) / old
    return odds / (1 + odds)


def nearest_by(order):
    def answer(x, W, b):
        a = x @ W + b
        normals = [w - W[:, a.argmax()] for w in W.T]
        steps = [(a.max() - score) * n / (n @ n) for score, n in zip(a, normals) if n.any()]
        return min(steps, key=lambda step: np.linalg.norm(step, order))

    return answer


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("averaged-perceptron", stops_when_clean, "You stop after an epoch"),
        ("one-standard-error", walks_up, "You stop at the first"),
        ("change-prior", through_the_odds, "0 must stay 0"),
        ("smallest-change", nearest_by(1), "another norm"),
        ("smallest-change", nearest_by(np.inf), "another norm"),
    ],
)
def test_a_broken_rule_is_named(name, answer, words):
    named(answer, name, words)


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("nearest-mean", {"np.sum(gaps**2, axis=2)": "abs(gaps).max(axis=2)"}),
        ("weighted-vote", {"1.0 * (r == 0) if r.min() == 0 else 1 / r": "1 / (r + 1e-9)"}),
        ("weighted-vote", {"r.min() == 0": "r.min() < 1e-5", "r == 0": "r < 1e-5"}),
        ("change-prior", {"    q1 =": "    y = np.minimum(y, 1 - 1e-12)\n    q1 ="}),
        ("change-prior", {"    q1 =": "    y = np.maximum(y, 1e-16)\n    q1 ="}),
        ("change-prior", {"(q1 + q0)": "(q1 + q0 + 1e-12)"}),
        ("weighted-logistic", {"X @ w + b": "np.clip(X @ w + b, -700, 700)"}),
        ("newton-logistic", {"solve(H,": "solve(H + 1e-6 * np.eye(d + 1),"}),
        (
            "newton-logistic",
            {"        g =": "        if all(y.round() == t) and _: break\n        g ="},
        ),
        ("newton-logistic", {"range(steps)": "range(max(steps, 1))"}),
        ("pegasos", {"        signed =": "        rows = np.unique(rows)\n        signed ="}),
        ("nesterov", {"        w = w -": "        if abs(v).max() < 1e-9: break\n        w = w -"}),
        ("tempered-softmax", {"/ temperature": "/ max(temperature, 0.01)"}),
        ("tempered-softmax", {"/ temperature": "/ (temperature + 1e-6)"}),
        ("sparsemax-loss", {"a - threshold": "a - round(threshold, 4)"}),
        ("raw-pixel-weights", {"std[:, None]": "(std[:, None] + 1e-8)"}),
        ("lasso-sweep", {"        column =": "        if not new[j]: continue\n        column ="}),
        ("scale-without-leak", {"std == 0": "std < 1e-4"}),
        ("scale-without-leak", {"np.where(std == 0, 1, std)": "std + 1e-8"}),
        ("scale-without-leak", {"(rest - mean) / std": "(rest - mean) / std * (std != 1)"}),
        ("one-standard-error", {"+ spread": "+ spread + 1e-4"}),
        ("normalised-bumps", {"a - a.max(axis=1, keepdims=True)": "np.maximum(a, -700)"}),
        ("local-templates", {"> 0": "> 0.01"}),
        ("leaky-backward", {"A > 0": "A > 1e-3"}),
        ("slope-along", {"np.sqrt(np.sum(v**2))": "np.linalg.norm(v, 2)"}),
        ("slope-along", {"np.sqrt(np.sum(v**2))": "max(1, np.linalg.norm(v))"}),
    ],
)
def test_a_plausible_slip_fails(name, edits):
    assert check(spoilt(name, edits), name).kind not in ("passed", "error")


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("tempered-softmax", "A"),
        ("label-smoothing", "A"),
        ("normalised-bumps", "a"),
        ("deep-probabilities", "A"),
        ("logsumexp-node", "A.value"),
        ("three-layer-backprop", "A3"),
    ],
)
def test_each_wrong_shift_is_told_its_own_fault(name, scores):
    def shifted_by(text):
        edits = {f"{scores}.max(axis=1, keepdims=True)": text.replace("#", scores)}
        result = check(spoilt(name, edits), name)
        assert not result.passed
        return result.summary

    assert "largest absolute" in shifted_by("np.max(abs(#), 1)[:, None]")
    assert "one maximum" in shifted_by("np.max(#)").lower()
    assert "far above 0" in shifted_by("np.min(#, 1)[:, None]")
    assert "one maximum" not in shifted_by("#[:, :1]").lower()
