"""Chapter 2's exercises, answered rightly and wrongly as students would write them."""

from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier

from lclib import datasets
from lclib.exercises import check
from lclib.exercises.definitions import ch02_perceptron as solutions
from tests.exercises.verdicts import accepted, named, spoilt


def test_by_hand():
    # B is subtracted, giving (-1, 1; -1), then C, giving (0, 0; -2). A then gives (2, 2; -1).
    X, s = solutions.three_points()
    w, b, updates = solutions.perceptron_epoch(np.zeros(2), 0.0, X, s, 1.0)
    assert (*w, b, updates) == (0, 0, -2, 2)
    w, b, fewest = solutions.pocket_perceptron(X, s, 2)
    assert (*w, b, fewest) == (2, 2, -1, 0)
    w, b = solutions.averaged_perceptron(X, s, 1)
    assert (*w, b) == pytest.approx((-1 / 3, 1 / 3, -1))
    assert list(solutions.counting_perceptron(X @ X.T, s, 2)) == [1, 1, 1]


def test_agree_with_scikit_learn():
    # It updates on every a = 0. Here only the first sample has that, and it is a mistake anyway.
    X, y = datasets.gaussians(30, distance=1)
    s = 2 * y - 1
    rule = {"penalty": None, "learning_rate": "constant", "eta0": 1, "shuffle": False, "tol": None}
    last = SGDClassifier("perceptron", max_iter=3, **rule).fit(X, s)
    mean = SGDClassifier("perceptron", max_iter=3, average=True, **rule).fit(X, s)

    signed = solutions.counting_perceptron(X @ X.T, s, 3) * s
    assert (*signed @ X, signed.sum()) == pytest.approx((*last.coef_[0], *last.intercept_))
    w, b = solutions.averaged_perceptron(X, s, 3)
    assert (*w, b) == pytest.approx((*mean.coef_[0], *mean.intercept_))


def is_mistake(a, s):
    return (a >= 0) != (s > 0)


def visits(X, s, epochs, start=0, eps=1, wrong=is_mistake, step=lambda s: s, constant=1):
    """The weights, with the bias last, at the start and after each visit; and which updated."""
    rows = np.column_stack([X, np.ones(len(X))])
    path, updated = [np.zeros(rows.shape[1]) + start], []
    for i in list(range(len(X))) * epochs:
        updated.append(wrong(rows[i] @ path[-1], s[i]))
        path.append(path[-1] + updated[-1] * eps * step(s[i]) * np.append(X[i], constant))
    return np.array(path), np.array(updated)


def epoch(w, b, X, s, eps, **rule):
    path, updated = visits(X, s, 1, np.append(w, b), eps, **rule)
    return list(path[-1, :-1]), path[-1, -1], sum(updated)


def pocket(X, s, epochs, among=lambda path, updated: path, **rule):
    path = among(*visits(X, s, epochs, **rule))
    wrong = rule.get("wrong", is_mistake)
    counts = [sum(wrong(X @ v[:-1] + v[-1], s)) for v in path]
    best = path[np.argmin(counts)]
    return best[:-1], best[-1], min(counts)


def averaged(X, s, epochs, mean=lambda path, updated: path[1:].mean(axis=0), **rule):
    v = mean(*visits(X, s, epochs, **rule))
    return v[:-1], v[-1]


def counting(K, s, epochs, wrong=is_mistake, step=lambda s: s, constant=1):
    a, counts = np.zeros(len(s)), [0] * len(s)
    for i in list(range(len(s))) * epochs:
        if wrong(a[i], s[i]):
            a += step(s[i]) * (K[:, i] + constant)
            counts[i] += 1
    return counts


RIGHT = {
    "perceptron-epoch": epoch,
    "pocket-perceptron": pocket,
    "averaged-perceptron": averaged,
    "counting-perceptron": counting,
}


@pytest.mark.parametrize("name", RIGHT)
def test_accepts(name):
    accepted(RIGHT[name], name)


WRONG_RULES = {
    "sa ≥ 0 as correct": {"wrong": lambda a, s: s * a < 0},
    "every a = 0": {"wrong": lambda a, s: s * np.sign(a) != 1},
    "at a = 0 is −1": {"wrong": lambda a, s: (a > 0) != (s > 0)},
    "labels as 0 and 1": {"step": lambda s: (s + 1) // 2},
    "wrong sign": {"step": lambda s: -s},
    "bias never moves": {"constant": 0},
}


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.parametrize("words", WRONG_RULES)
def test_names_a_wrong_rule(name, words):
    named(partial(RIGHT[name], **WRONG_RULES[words]), name, words)


@pytest.mark.parametrize("name", RIGHT)
def test_names_outputs_that_are_bits(name):
    result = check(partial(RIGHT[name], wrong=lambda a, s: 1 * (a >= 0) != s), name)
    # The pocket then finds nothing better than its start, just as if the run were stuck.
    assert ("outputs or labels" if "pocket" in name else "never equals") in result.message


def epoch_in_place(w, b, X, s, eps):
    w[:], b, updates = epoch(w, b, X, s, eps)
    return w, b, updates


def epoch_all_at_once(w, b, X, s, eps):
    wrong = is_mistake(X @ w + b, s)
    return w + eps * s[wrong] @ X[wrong], b + eps * s[wrong].sum(), wrong.sum()


def pocket_without_copy(X, s, epochs):
    last = visits(X, s, epochs)[0][-1]
    return last[:-1], *pocket(X, s, epochs)[1:]


def pocket_unused(X, s, epochs):
    last = visits(X, s, epochs)[0][-1]
    return last[:-1], last[-1], pocket(X, s, epochs)[2]


def epoch_without_bias(w, b, X, s, eps):
    updates = 0
    for x, sign in zip(X, s):
        if is_mistake(w @ x, sign):
            w, b, updates = w + eps * sign * x, b + eps * sign, updates + 1
    return w, b, updates


def pocket_by_numpy_sign(X, s, epochs):
    path = visits(X, s, epochs)[0]
    wrong = [sum(np.sign(X @ v[:-1] + v[-1]) != s) for v in path]
    best = path[np.argmin(wrong)]
    return best[:-1], best[-1], min(wrong)


def counting_with_fixed_bias(K, s, epochs):
    return counting(K, s, epochs, wrong=lambda a, s: is_mistake(a + 1, s), constant=0)


WRONG = {
    "perceptron-epoch": {
        "rate is left out": lambda w, b, X, s, eps: epoch(w, b, X, s, 1),
        "bias's step": lambda w, b, X, s, eps: epoch(w, b, X, s, eps, constant=1 / eps),
        "starting weights": epoch_all_at_once,
        "twice too large": partial(epoch, step=lambda s: s - (-s)),
        "changed its argument": epoch_in_place,
        "missing from the activation": epoch_without_bias,
        "every visit": lambda w, b, X, s, eps: (*epoch(w, b, X, s, eps)[:2], len(X)),
    },
    "pocket-perceptron": {
        "Store a copy": pocket_without_copy,
        "last weights": pocket_unused,
        "on a tie": partial(pocket, among=lambda path, updated: path[::-1]),
        "never scored": partial(pocket, among=lambda path, updated: path[1:][updated]),
        "once an epoch": lambda X, s, epochs: pocket(X, s, epochs, lambda p, _: p[:: len(X)]),
        "`np.sign`": pocket_by_numpy_sign,
    },
    "averaged-perceptron": {
        "the totals": partial(averaged, mean=lambda path, _: sum(path)),
        "n alone": lambda X, s, epochs: averaged(X, s, epochs, lambda p, _: sum(p) / len(X)),
        "twice": partial(averaged, mean=lambda path, u: np.mean(path[1:] / len(u), axis=0)),
        "updates only": partial(averaged, mean=lambda path, u: path[1:][u].mean(axis=0)),
        "before each visit": partial(averaged, mean=lambda path, _: path[:-1].mean(axis=0)),
        "starting zeros": partial(averaged, mean=lambda path, _: path.mean(axis=0)),
        "last weights": partial(averaged, mean=lambda path, _: path[-1]),
    },
    "counting-perceptron": {
        "targets are missing": partial(counting, step=abs),
        "never negative": lambda K, s, epochs: s * counting(K, s, epochs),
        "fixed at 1": counting_with_fixed_bias,
    },
}


@pytest.mark.parametrize(("name", "words"), [(n, words) for n in WRONG for words in WRONG[n]])
def test_names(name, words):
    named(WRONG[name][words], name, words)


def test_names_counts_that_stop_at_one():
    def answer(K, s, epochs):
        used = np.zeros(len(s))
        for i in list(range(len(s))) * epochs:
            used[i] = used[i] or is_mistake(sum(used * s * (1 + K[i])), s[i])
        return used

    named(answer, "counting-perceptron", "may cause several")


# Edits of the solutions that only long, close or far inputs expose.
SLIPS = {
    "perceptron-epoch": [
        {"b >= 0": "b >= -1e-9"},
        {"b >= 0": "b >= -1e-12"},
        {"zip(X, s)": "zip(X[:100], s)"},
        {"y != target": "y != target and updates < 20"},
        {"w + eps * target * x": "np.clip(w + eps * target * x, -1000, 1000)"},
    ],
    "pocket-perceptron": [
        {"x @ w + b >= 0": "x @ w + b >= -1e-9"},
        {"X @ w + b >= 0": "X @ w + b >= -1e-9"},
        {"range(epochs)": "range(min(epochs, 100))"},
        {"range(epochs)": "range(min(epochs, 50))"},
        {"mistakes < fewest": "mistakes < fewest and fewest > 0.01 * len(s)"},
        {"zip(X, s)": "zip(X[:100], s)"},
        {"int(np.sum(s < 0))": "min(10, int(np.sum(s < 0)))"},
    ],
    "averaged-perceptron": [
        {"b >= 0": "b >= -1e-9"},
        {"range(epochs)": "range(min(epochs, 100))"},
        {"zip(X, s)": "zip(X[:100], s)"},
        {"total_w / visits": "(total_w / visits).round(6)"},
        {"w + target * x": "np.clip(w + target * x, -1000, 1000)"},
    ],
    "counting-perceptron": [
        {"a >= 0": "a >= -1e-6"},
        {"range(epochs)": "range(min(epochs, 100))"},
        {"counts[i] += 1": "counts[i] = min(counts[i] + 1, 50)"},
    ],
}


@pytest.mark.parametrize(("name", "edits"), [(n, edits) for n in SLIPS for edits in SLIPS[n]])
def test_a_slip_fails(name, edits):
    assert check(spoilt(name, edits), name).kind not in ("passed", "error")
