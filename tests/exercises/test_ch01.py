"""Chapter 1's exercises, answered rightly and wrongly as students would write them."""

import math

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid

from lclib import datasets
from lclib.exercises import check
from lclib.exercises.definitions import ch01_learning as solutions
from tests.exercises.verdicts import accepted, named, spoilt


def test_costly_risk_agrees_with_a_confusion_matrix():
    rng = np.random.default_rng(0)
    (predicted, labels), cost = rng.integers(4, size=(2, 50)), rng.random((4, 4))
    expected = np.sum(confusion_matrix(labels, predicted, normalize="all") * cost)
    assert solutions.costly_risk(predicted, labels, cost) == pytest.approx(expected)


def test_nearest_mean_agrees_with_scikit_learn():
    (X, y), (X_new, _) = datasets.blobs(50, 4), datasets.blobs(30, 4, seed=1)
    means, predicted = solutions.nearest_mean(X, y, X_new)
    theirs = NearestCentroid().fit(X, y)
    assert means == pytest.approx(theirs.centroids_)
    assert list(predicted) == list(theirs.predict(X_new))


def test_nearest_mean_misreads_the_share_of_digits_that_the_solution_states():
    train, test = datasets.mnist()
    _, predicted = solutions.nearest_mean(*train, test.X[::5])
    assert np.mean(predicted != test.y[::5]) == pytest.approx(0.18, abs=0.015)


def test_weighted_vote_agrees_with_scikit_learn():
    X, y = datasets.blobs(40, noise=1)
    theirs = KNeighborsClassifier(7, weights="distance").fit(X, y)
    for x in [X[3], *datasets.blobs(10, seed=1).X]:
        assert solutions.weighted_vote(X, y, x, 7, 3) == pytest.approx(theirs.predict_proba([x])[0])


def test_best_threshold_matches_every_cut():
    for x, t in solutions.best_threshold_cases(np.random.default_rng(0)):
        grid = [x.min() - 1, *np.convolve(np.sort(x), [0.5, 0.5], "valid"), x.max() + 1]
        theta, E = solutions.best_threshold(x, t)
        assert E == np.mean((x >= theta) != t) == min(np.mean((x >= c) != t) for c in grid)


def risk(predicted, labels, cost):
    return sum(cost[t][y] for y, t in zip(predicted, labels)) / len(labels)


def means_by_loops(X, labels, X_new, divisor=len, pick=min, distance=math.dist):
    groups = [[x for x, t in zip(X, labels) if t == j] for j in sorted(set(labels))]
    means = [sum(group) / divisor(group) for group in groups]
    return means, [pick(range(len(means)), key=lambda j: distance(x, means[j])) for x in X_new]


def vote(X, labels, x, k, n_classes, weight=lambda r: 1 / r):
    voters = sorted((math.dist(row, x), label) for row, label in zip(X, labels))[:k]
    votes = [0.0] * n_classes
    for r, label in voters:
        votes[label] += weight(r) if voters[0][0] else r == 0
    return [v / sum(votes) for v in votes]


def sweep(x, t, skip_repeats=True):
    pairs = sorted(zip(x, t), key=lambda pair: pair[0])
    mistakes, scored = sum(t == 0), []
    for i, (value, target) in enumerate(pairs):
        if i == 0 or value != pairs[i - 1][0] or not skip_repeats:
            scored.append((mistakes, value))
        mistakes += 1 if target else -1
    mistakes, theta = min([*scored, (mistakes, math.inf)])
    return theta, mistakes / len(x)


RIGHT = {
    "costly-risk": risk,
    "nearest-mean": means_by_loops,
    "weighted-vote": vote,
    "best-threshold": sweep,
}


@pytest.mark.parametrize("name", RIGHT)
def test_accepts(name):
    accepted(RIGHT[name], name)


def vote_by_bincount(X, labels, x, k, n_classes, total=np.sum, pad=True, zeros=True):
    r = np.sqrt(((X - x) ** 2).sum(axis=1))
    rows = r.argsort()[:k]
    weights = r[rows] == 0 if zeros and 0 in r else 1 / r[rows]
    votes = np.bincount(labels[rows], weights, minlength=n_classes if pad else 0)
    return votes / total(votes)


def vote_by_indexing(X, labels, x, k, n_classes):
    r = np.linalg.norm(x - X, axis=1)
    rows, votes = r.argsort()[:k], np.zeros(n_classes)
    votes[labels[rows]] += r[rows] == 0 if 0 in r else 1 / r[rows]
    return votes / votes.sum()


def search(x, t, candidates, rule=np.greater_equal):
    errors = [np.mean(rule(x, theta) != t) for theta in candidates]
    return candidates[np.argmin(errors)], min(errors)


def rescored(change):
    def answer(x, t):
        theta, E = sweep(x, t)
        return theta, change(E, len(x))

    return answer


def point_for_each_mean(X, labels, X_new):
    means = np.array(means_by_loops(X, labels, X_new)[0])
    return means, np.linalg.norm(X_new[:, None] - means, axis=2).argmin(axis=0)


def distances_for_classes(X, labels, X_new):
    means = np.array(means_by_loops(X, labels, X_new)[0])
    return means, [min(sum((x - mean) ** 2) for mean in means) for x in X_new]


def without_the_last_class(X, labels, X_new):
    kept = labels < max(labels)
    return means_by_loops(X[kept], labels[kept], X_new)


def vote_unsorted(X, labels, x, k, n_classes):
    return vote(np.array(sorted(X, key=lambda row: math.dist(row, x))), labels, x, k, n_classes)


def vote_first_match(X, labels, x, k, n_classes):
    for row, label in zip(X, labels):
        if all(row == x):
            return np.eye(n_classes)[label]
    return vote(X, labels, x, k, n_classes)


def position_of_threshold(x, t):
    theta, E = sweep(x, t)
    return [*sorted(set(x)), np.inf].index(theta), E


WRONG = {
    "costly-risk": {
        "1/n is missing": lambda y, t, cost: sum(cost[j, i] for i, j in zip(y, t)),
        "divide by n twice": lambda y, t, cost: (cost[t, y] / len(t)).mean(),
        "transposed": lambda y, t, cost: risk(t, y, cost),
        "plain error rate": lambda y, t, cost: 1 - (y == t).mean(),
        "every label with every answer": lambda y, t, cost: cost[t][:, y].mean(),
        "mistakes only": lambda y, t, cost: cost[t, y][y != t].mean() if any(y != t) else 0,
        "diagonal": lambda y, t, cost: cost[t, y][y != t].sum() / len(t),
    },
    "nearest-mean": {
        "sums of the classes": lambda *a: means_by_loops(*a, divisor=lambda group: 1),
        "sum by n": lambda X, *a: means_by_loops(X, *a, divisor=lambda group: len(X)),
        "class twice": lambda *a: means_by_loops(*a, divisor=lambda group: len(group) ** 2),
        "furthest": lambda *a: means_by_loops(*a, pick=max),
        "wrong axis": point_for_each_mean,
        "absolute": lambda *a: means_by_loops(*a, distance=lambda u, v: sum(abs(u - v))),
        "last class": without_the_last_class,
        "unsquared": lambda *a: means_by_loops(*a, distance=lambda u, v: sum(u - v)),
        "holds distances": distances_for_classes,
    },
    "weighted-vote": {
        "counts the same": lambda *a: vote(*a, weight=lambda r: 1),
        "Far voters": lambda *a: vote(*a, weight=lambda r: r),
        "1/r²": lambda *a: vote(*a, weight=lambda r: r**-2),
        "divide by zero": lambda *a: vote_by_bincount(*a, zeros=False),
        "total weights": lambda *a: vote_by_bincount(*a, total=lambda votes: 1),
        "divide by k": lambda *a: vote_by_bincount(*a, total=lambda votes: a[3]),
        "All the samples": lambda X, labels, x, k, n: vote(X, labels, x, len(X), n),
        "repeated index": vote_by_indexing,
        "last class": lambda *a: vote_by_bincount(*a, pad=False),
        "old order": vote_unsorted,
        "Several voters": vote_first_match,
    },
    "best-threshold": {
        "number of mistakes": rescored(lambda E, n: round(E * n)),
        "divide by n twice": rescored(lambda E, n: E / n),
        "accuracy": rescored(lambda E, n: 1 - E),
        "x > θ": lambda x, t: search(x, t, [*sorted(x), np.inf], np.greater),
        "never try": lambda x, t: search(x, t, sorted(x)),
        "the largest": lambda x, t: search(x, t, [np.inf, *sorted(x, reverse=True)]),
        "not sorted": lambda x, t: search(x, t, [*x, np.inf]),
        "equal x": lambda x, t: sweep(x, t, skip_repeats=False),
        "worst threshold": lambda x, t: search(x, t, [*sorted(x), np.inf], np.less),
        "position": position_of_threshold,
    },
}


@pytest.mark.parametrize(("name", "words"), [(n, words) for n in WRONG for words in WRONG[n]])
def test_names(name, words):
    named(WRONG[name][words], name, words)


# Edits of the solutions that only long, close or far inputs expose.
SLIPS = {
    "costly-risk": [
        {"np.mean(losses)": "round(np.mean(losses), 6)"},
        {"np.mean(losses)": "np.mean(losses[:100])"},
        {"np.mean(losses)": "np.mean(np.minimum(losses, 1000))"},
    ],
    "nearest-mean": [
        {"np.sum(gaps**2, axis=2)": "np.sum(gaps**2, axis=2).round(8)"},
        {"np.sum(gaps**2, axis=2)": "np.minimum(np.sum(gaps**2, axis=2), 1e6)"},
        {"np.sum(gaps**2, axis=2)": "np.sum(gaps[..., :4] ** 2, axis=2)"},
        {".mean(axis=0)": ".mean(axis=0).round(6)"},
        {"np.sum(gaps**2, axis=2)": "(~np.isclose(r := (gaps**2).sum(2).T, r.min(0))).T"},
    ],
    "weighted-vote": [
        {"r.min() == 0": "r.min() < 1e-8", "r == 0": "r < 1e-8"},
        {"r.min() == 0": "r.min() < 1e-12", "r == 0": "r < 1e-12"},
        {"1 / r": "1 / (r + 1e-12)"},
        {"votes.sum()": "(votes.sum() + 1e-8)"},
        {"axis=1)": "axis=1) * ~np.isclose(X, x).all(axis=1)"},
        {"[:k]": "[: min(k, 20)]"},
        {"[:k]": "[: min(k, len(X) - 1)]"},
    ],
    "best-threshold": [
        {"np.unique(x)": "np.unique(x.round(6))"},
        {"np.unique(x)": "np.unique(x)[:100]"},
        {"np.unique(x)": "np.unique(x)[:: 1 + len(x) // 100]"},
        {"(x >= candidates[:, None])": "(x >= candidates[:, None] - 1e-6)"},
        {"x >= candidates[:, None]": "(x > (c := candidates[:, None])) | np.isclose(x, c)"},
        {"risks.argmin()": "(risks < risks.min() + 0.01).argmax()"},
    ],
}


@pytest.mark.parametrize(("name", "edits"), [(n, edits) for n in SLIPS for edits in SLIPS[n]])
def test_a_slip_fails(name, edits):
    assert check(spoilt(name, edits), name).kind not in ("passed", "error")
