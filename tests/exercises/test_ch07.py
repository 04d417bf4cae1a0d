"""Chapter 7's exercises, answered rightly and wrongly as students would write them."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.metrics import precision_recall_fscore_support
from sklearn.neighbors import NearestCentroid

from lclib import LinearClassifier, datasets
from lclib.exercises import check
from lclib.exercises.definitions import ch07_images as solutions
from tests.exercises.verdicts import accepted, named, spoilt

rng = np.random.default_rng


def test_precision_and_recall_agree_with_scikit_learn():
    labels, predicted = rng(0).integers(5, size=60), rng(1).integers(4, size=60)
    theirs = precision_recall_fscore_support(labels, predicted, labels=range(6), zero_division=0)
    assert np.allclose(solutions.precision_and_recall(labels, predicted, 6), theirs[:2])


def test_nearest_mean_agrees_with_scikit_learn():
    X, labels = datasets.blobs(90, 4, noise=1.0)
    W, b = solutions.nearest_mean_weights(X + 3, labels, 4)
    theirs = NearestCentroid().fit(X + 3, labels).predict(X + 3)
    assert np.array_equal(((X + 3) @ W + b).argmax(axis=1), theirs)


def test_the_explanations_quote_mnist_rightly():
    train, test = datasets.mnist()
    predicted = LinearClassifier().fit(*train).predict(test.X)
    precision, _ = solutions.precision_and_recall(test.y, predicted, 10)
    assert precision.argmin() == 8
    assert 1 - precision[8] == pytest.approx(1 / 8, abs=0.01)

    W, b = solutions.nearest_mean_weights(*train, 10)
    with_bias, without = (test.X @ W + b).argmax(axis=1), (test.X @ W).argmax(axis=1)
    assert np.mean(with_bias != test.y) == pytest.approx(0.18, abs=0.005)
    assert np.mean(without != test.y) == pytest.approx(0.37, abs=0.005)
    assert np.flatnonzero(np.bincount(without) > 2000).tolist() == [0, 8]


def test_raw_pixel_weights_keep_the_scores():
    X, W, b = rng(0).random((8, 5)), rng(1).normal(size=(5, 3)), rng(2).normal(size=3)
    W_raw, b_raw = solutions.raw_pixel_weights(W, b, X.mean(axis=0), X.std(axis=0))
    assert np.allclose(X @ W_raw + b_raw, (X - X.mean(axis=0)) / X.std(axis=0) @ W + b)


@pytest.mark.parametrize("seed", range(4))
def test_smallest_change_agrees_with_an_optimiser(seed):
    x, W, b = (rng(seed).normal(size=shape) for shape in [5, (5, 4), 4])
    winner = np.argmax(x @ W + b)

    def tie_with(j):
        tie = {"type": "eq", "fun": lambda delta: np.diff(((x + delta) @ W + b)[[winner, j]])}
        return minimize(lambda delta: delta @ delta, np.ones(5), constraints=tie, tol=1e-12).x

    shortest = min((tie_with(j) for j in range(4) if j != winner), key=np.linalg.norm)
    assert np.allclose(solutions.smallest_change(x, W, b), shortest, atol=1e-5)


# Each answer is written as a student might write it, and is right unless it is given a slip.


def by_confusion_matrix(slip=None):
    def answer(labels, predicted, k):
        size = max(*labels, *predicted) + 1 if slip == "size" else k
        C = np.zeros((size, size))
        for true, said in zip(labels, predicted):
            C[true, said] += 1
        totals = [C.sum(0), C.sum(1)]
        totals = {"axes": totals[::-1], "all": [C.sum()] * 2}.get(slip, totals)
        with np.errstate(invalid="ignore"):
            both = [np.diag(C) / total * (100 if slip == "percent" else 1) for total in totals]
        return both if slip == "nan" else [np.nan_to_num(part).tolist() for part in both]

    return answer


def by_one_hot(slip=None):
    def answer(X, labels, k):
        T = np.eye(k)[labels]
        W = X.T @ T / {"sum": 1, "n": len(X), "twice": T.sum(0) ** 2}.get(slip, T.sum(0))
        squares = (W * W).sum(axis=1 if slip == "axis" else 0)
        b = -{"zero": 0 * squares, "length": np.sqrt(squares)}.get(slip, squares) / 2
        return W.T if slip == "rows" else W, b.sum() if slip == "scalar" else b

    return answer


def by_diagonal_matrix(slip=None):
    def answer(W, b, mean, std):
        new = W / std if slip == "axis" else np.diag(std if slip == "times" else 1 / std) @ W
        shift = (W if slip == "old" else new).T @ mean
        return new, {"same": b, "plus": b + shift, "lost": -shift}.get(slip, b - shift)

    return answer


def by_trying_each_rival(slip=None):
    def answer(x, W, b):
        a = W.T @ x + (0 if slip == "bias" else b)
        *rivals, best = np.argsort(a)
        options = []
        for j in rivals[-1:] if slip == "second" else rivals:
            v = W[:, j] if slip == "template" else W[:, j] - W[:, best]
            distance = (a[best] - a[j]) / np.sqrt(v @ v)
            options.append((distance, distance * (v if slip == "unit" else v / np.sqrt(v @ v))))
        delta = min(options, key=lambda option: option[0])[1]
        return {"image": x + delta, "away": -delta}.get(slip, delta)

    return answer


ANSWERS = {
    "precision-and-recall": by_confusion_matrix,
    "nearest-mean-weights": by_one_hot,
    "raw-pixel-weights": by_diagonal_matrix,
    "smallest-change": by_trying_each_rival,
}


@pytest.mark.parametrize("name", ANSWERS)
def test_another_right_answer_passes(name):
    accepted(ANSWERS[name](), name)


@pytest.mark.parametrize(
    ("name", "slip", "words"),
    [
        ("precision-and-recall", "axes", "swapped"),
        ("precision-and-recall", "nan", "0 / 0"),
        ("precision-and-recall", "all", "its own denominator"),
        ("precision-and-recall", "percent", "percentages"),
        ("precision-and-recall", "size", "from `k`"),
        ("nearest-mean-weights", "sum", "1/n is missing"),
        ("nearest-mean-weights", "n", "all the images"),
        ("nearest-mean-weights", "twice", "twice"),
        ("nearest-mean-weights", "zero", "not zero"),
        ("nearest-mean-weights", "length", "squared length"),
        ("nearest-mean-weights", "axis", "wrong axis"),
        ("nearest-mean-weights", "rows", "transposed"),
        ("nearest-mean-weights", "scalar", "wrong shape"),
        ("raw-pixel-weights", "times", "multiply by `std`"),
        ("raw-pixel-weights", "axis", "wrong axis"),
        ("raw-pixel-weights", "same", "must change too"),
        ("raw-pixel-weights", "old", "divided by `std` as well"),
        ("raw-pixel-weights", "plus", "wrong sign"),
        ("raw-pixel-weights", "lost", "old bias"),
        ("smallest-change", "second", "second highest"),
        ("smallest-change", "unit", "no unit vector"),
        ("smallest-change", "bias", "leave out the bias"),
        ("smallest-change", "image", "only the change"),
        ("smallest-change", "template", "both templates"),
        ("smallest-change", "away", "wrong sign"),
    ],
)
def test_each_slip_is_named(name, slip, words):
    named(ANSWERS[name](slip), name, words)


def test_smallest_change_names_the_winner_as_rival():
    def answer(x, W, b):
        a = x @ W + b
        gaps, normals = a.max() - a, W.T - W.T[a.argmax()]
        j = np.argmin(gaps / np.linalg.norm(normals, axis=1))
        return gaps[j] * normals[j] / (normals[j] @ normals[j])

    named(answer, "smallest-change", "its own rival")


# Slips that only some inputs expose: an old piece of the solution, and what replaces it.
SLIPS = {
    "precision-and-recall": [
        {"    precision =": "    hits = hits.astype(np.uint8); precision ="},
        {"np.maximum(present, 1)": "np.maximum(present.astype(np.int8), 1)"},
        {"    hits =": "    if all(labels == predicted): return np.ones((2, k))\n    hits ="},
        {"    hits =": "    labels, predicted = (labels[:100], predicted[:100]); hits ="},
        {"labels[labels == predicted]": "labels[labels == predicted] - labels.min()"},
        {"    hits =": "    k = max(k, 2) if k <= 12 else 12; hits ="},
    ],
    "nearest-mean-weights": [
        {"X[labels == j].mean(axis=0)": "np.unique(X[labels == j], axis=0).mean(0)"},
        {"X[labels == j]": "X[labels == j][:20]"},
        {"    W =": "    X = np.clip(X, -255, 255); W ="},
        {"    W =": "    X = X / 255 if X.max() > 200 else X; W ="},
        {"    b =": "    W = W.round(6); b ="},
        {"return W, b": "return (W.squeeze(), b)"},
        {"return W, b": "return (W, b - 1e-8)"},
    ],
    "raw-pixel-weights": [
        {"std[:, None]": "np.maximum(std, 0.0001)[:, None]"},
        {"std[:, None]": "np.maximum(std, 1e-5)[:, None]"},
        {"std[:, None]": "np.where(std < 1e-6, 1, std)[:, None]"},
        {"std[:, None]": "np.minimum(std, 255)[:, None]"},
    ],
    "smallest-change": [
        {"lengths[j] ** 2": "(lengths[j]**2 + 1e-12)"},
        {"gaps / lengths)": "gaps / (lengths + 1e-6))"},
        {"gaps / lengths)": "np.round(gaps / lengths, 3))"},
        {"np.arange(len(a)) != winner": "~np.isclose(a, a[winner])"},
        {"np.arange(len(a)) != winner": "a < a[winner] - 1e-6"},
        {"np.flatnonzero(np.arange(len(a)) != winner)": "np.argsort(-a)[1:4]"},
        {"np.flatnonzero(np.arange(len(a)) != winner)": "np.argsort(-a)[1:6]"},
    ],
}


@pytest.mark.parametrize(("name", "edits"), [(n, edits) for n in SLIPS for edits in SLIPS[n]])
def test_a_rare_slip_fails(name, edits):
    assert not check(spoilt(name, edits), name).passed


@pytest.mark.parametrize(("start", "tolerance"), [(1e4, 0), (np.inf, 1e-6)])
def test_the_nearest_boundary_may_be_at_any_distance(start, tolerance):
    def answer(x, W, b):
        a, least, delta = x @ W + b, start, 0 * x
        for score, v in zip(a, W.T - W.T[a.argmax()]):
            if v.any() and (distance := (a.max() - score) / np.linalg.norm(v)) < least - tolerance:
                least, delta = distance, distance * v / np.linalg.norm(v)
        return delta

    assert not check(answer, "smallest-change").passed
