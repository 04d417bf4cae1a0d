"""Chapter 10's exercises, answered rightly and wrongly as students would write them."""

from functools import partial
from itertools import combinations, combinations_with_replacement, product

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.cluster import KMeans
from sklearn.preprocessing import PolynomialFeatures

from lclib import datasets
from lclib.exercises import check
from lclib.exercises.definitions.ch10_basis_functions import centre_gradient, codebook_step
from tests.exercises.verdicts import accepted, named, spoilt


def test_codebook_step_agrees_with_scikit_learn():
    X, _ = datasets.spirals(90)
    theirs = KMeans(6, init=X[:6], max_iter=1).fit(X).cluster_centers_
    assert codebook_step(X, X[:6]) == pytest.approx(theirs)


def test_centre_gradient_agrees_with_finite_differences():
    rng = np.random.default_rng(0)
    centres, X = rng.normal(size=(3, 2)), rng.normal(size=(7, 2))
    rest = 0.8, rng.normal(size=3), 0.4, X, rng.normal(size=7)
    slopes = [
        (centre_gradient(centres + h, *rest)[0] - centre_gradient(centres - h, *rest)[0]) / 2e-6
        for h in 1e-6 * np.eye(6).reshape(6, 3, 2)
    ]
    assert centre_gradient(centres, *rest)[1].ravel() == pytest.approx(slopes, abs=1e-7)


def row_by_row(X, pairs=lambda x: combinations_with_replacement(x, 2)):
    return [[*x, *(a * b for a, b in pairs(x))] for x in X]


def lower_triangle(x):
    return [(a, b) for i, a in enumerate(x) for b in x[: i + 1]]


def scores(X, centres, width):
    return -0.5 * (cdist(X, centres) / width) ** 2


def unshifted(X, centres, width, shift=lambda a: 0, tiny=0):
    a = scores(X, centres, width)
    return [row / (sum(row) + tiny) for row in np.exp(a - shift(a))]


def shifted_bumps(X, centres, width):
    a = scores(X, centres, width)
    return np.exp(a.T - a.max(axis=1)).T


def lloyd(X, centres, metric="euclidean", pick=np.argmin, average=None, empty=lambda c: c):
    groups = [[] for _ in centres]
    for x, distances in zip(X, cdist(X, centres, metric)):
        groups[pick(distances)].append(x)
    average = average or (lambda group: sum(group) / len(group))
    return [average(group) if group else empty(c) for group, c in zip(groups, centres)]


def with_loops(
    centres, width, w, b, X, t, link=lambda w, phi, x, c, rho: w * phi * (x - c) / rho**2
):
    E, grad = 0, np.zeros(centres.shape)
    for x, target in zip(X, t):
        phi = np.exp(scores([x], centres, width))[0]
        error = b + sum(w * phi) - target
        E += error**2 / 2
        for j, c in enumerate(centres):
            grad[j] += error * link(w[j], phi[j], x, c, width)
    return E, grad


def linked(link):
    return partial(with_loops, link=link)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("quadratic-features", lambda X: PolynomialFeatures(include_bias=False).fit_transform(X)),
        ("quadratic-features", row_by_row),
        ("normalised-bumps", lambda *case: softmax(scores(*case), axis=1)),
        ("codebook-step", lloyd),
        ("centre-gradient", with_loops),
    ],
)
def test_accepts(name, answer):
    accepted(answer, name)


WRONG = {
    "quadratic-features": [
        (partial(row_by_row, pairs=lambda x: combinations(x, 2)), "squares are missing"),
        (partial(row_by_row, pairs=lambda x: product(x, x)), "appears twice"),
        (lambda X: np.hstack([X, X**2]), "no products of different"),
        (partial(row_by_row, pairs=lower_triangle), "another order"),
        (lambda X: PolynomialFeatures((2, 2), include_bias=False).fit_transform(X), "come first"),
        (lambda X: PolynomialFeatures().fit_transform(X), "column of ones"),
    ],
    "normalised-bumps": [
        (unshifted, "rounds to 0"),
        (partial(unshifted, shift=np.max), "One maximum"),
        (partial(unshifted, tiny=1e-12), "small number"),
        (lambda *case: softmax(scores(*case), axis=0), "columns sum to 1"),
        (lambda *case: shifted_bumps(*case) / sum(shifted_bumps(*case)), "columns sum to 1"),
        (lambda *case: shifted_bumps(*case) / shifted_bumps(*case).sum(1), "keepdims"),
        (lambda X, C, rho: softmax(-((cdist(X, C) / rho) ** 2), axis=1), "The 2 under"),
        (lambda X, C, rho: softmax(-(cdist(X, C) ** 2) / (2 * rho), axis=1), "width should be"),
        (lambda X, C, rho: softmax(-cdist(X, C) / (2 * rho**2), axis=1), "needs the squared"),
    ],
    "codebook-step": [
        (partial(lloyd, pick=np.argmax), "farthest"),
        (partial(lloyd, metric="cityblock"), "absolute differences"),
        (partial(lloyd, pick=lambda d: np.flatnonzero(d == min(d))[-1]), "A tie"),
        (partial(lloyd, empty=lambda c: 0 * c / 0), "mean of nothing"),
        (partial(lloyd, empty=np.zeros_like), "origin"),
        (partial(lloyd, average=lambda g: np.full_like(g[0], np.mean(g))), "`axis`"),
        (partial(lloyd, average=sum), "You sum"),
        (lambda X, C: lloyd(X, C, average=lambda g: sum(g) / len(X)), "all the samples"),
    ],
    "centre-gradient": [
        (linked(lambda w, phi, x, c, rho: w * phi * (c - x) / rho**2), "wrong sign"),
        (linked(lambda w, phi, x, c, rho: phi * (x - c) / rho**2), "weights are missing"),
        (linked(lambda w, phi, x, c, rho: w * (x - c) / rho**2), "`exp` is left out"),
        (linked(lambda w, phi, x, c, rho: w * phi * (x - c)), "lacks the 1/width²"),
        (linked(lambda w, phi, x, c, rho: w * phi * (x - c) / rho), "width once"),
        (lambda C, rho, w, b, X, t: with_loops(C, rho, w, 0, X, t), "bias is left out"),
        (lambda *case: [part / len(case[-1]) for part in with_loops(*case)], "is a sum"),
        (lambda C, rho, *rest: with_loops(C, rho / 2**0.5, *rest), "lacks the 2"),
    ],
}


@pytest.mark.parametrize(
    ("name", "answer", "words"), [(name, *row) for name, rows in WRONG.items() for row in rows]
)
def test_names_the_mistake(name, answer, words):
    named(answer, name, words)


@pytest.mark.parametrize(
    ("finish", "words"),
    [
        (lambda D, width: softmax(D / 2 / width**2, axis=1), "minus sign"),
        (lambda D, width: softmax(-D / 2 * width**2, axis=1), "needs brackets"),
        (lambda D, width: np.exp(-D / 2 / width**2), "plain Gaussians"),
    ],
)
def test_names_slips_in_the_gaussian(finish, words):
    def answer(X, centres, width):
        return finish(cdist(X, centres, "sqeuclidean"), width)

    named(answer, "normalised-bumps", words)


# Slips that only some inputs expose: an old piece of the solution, and what replaces it.
SLIPS = {
    "quadratic-features": [
        {"np.column_stack([X, *products])": "(F := np.column_stack([X, *products])).round(8)"},
        {"np.column_stack([X, *products])": "(F := np.column_stack([X, *products]))[:, F.any(0)]"},
        {"np.column_stack([X, *products])": "np.clip(np.column_stack([X, *products]), -1e6, 1e6)"},
        {"np.column_stack([X, *products])": "(F := np.column_stack([X, *products]))[:20]"},
        {"np.column_stack([X, *products])": "(F := np.column_stack([X, *products]))[F.any(1)]"},
    ],
    "normalised-bumps": [
        {"(2 * width**2)": "(2 * width**2 + 1e-8)"},
        {"(2 * width**2)": "(2 * width**2 + 1e-12)"},
        {"(2 * width**2)": "(2 * max(width, 0.001)**2)"},
        {"    bumps =": "    a = np.maximum(a, -6000); bumps ="},
        {"    bumps =": "    a = np.maximum(a, -1e4); bumps ="},
        {"a.max(axis=1, keepdims=True)": "a[:, -1:]"},
        {"a.max(axis=1, keepdims=True)": "np.median(a, 1)[:, None]"},
        {"a.max(axis=1, keepdims=True)": "a.max(1)[:, None] * (distance.max() > 30)"},
        {"a.max(axis=1, keepdims=True)": "a.max(1)[:, None] * (a.min() < -1000)"},
        {"bumps / bumps.sum(axis=1, keepdims=True)": "np.squeeze(bumps / bumps.sum(1)[:, None])"},
        {"    a =": "    distance = distance + 1e-8; a ="},
    ],
    "codebook-step": [
        {"distances.argmin(axis=1)": "np.isclose(distances, distances.min(1)[:, None]).argmax(1)"},
        {"distances.argmin(axis=1)": "distances.round(6).argmin(1)"},
        {"distances.argmin(axis=1)": "np.where(distances == 0, np.inf, distances).argmin(1)"},
        {"X[nearest == j]": "np.unique(X[nearest == j], axis=0)"},
        {"X[nearest == j]": "X[nearest == j][:20]"},
        {"return moved": "return centres if np.allclose(moved, centres, atol=1e-4) else moved"},
    ],
    "centre-gradient": [
        {"(2 * width**2)": "(2 * width**2 + 1e-12)"},
        {"    r =": "    Phi[Phi < 0.001] = 0; r ="},
        {"    r =": "    Phi = np.maximum(Phi, 0.001); r ="},
        {"    pull =": "    r = np.clip(r, -1000, 1000); pull ="},
        {"    pull =": "    if E < 1e-6: return (E, 0 * centres)\n    pull ="},
        {"return E, grad": "return (E, np.clip(grad, -1e4, 1e4))"},
        {"return E, grad": "return (round(E, 8), grad)"},
        {"* offsets)": "* offsets / offsets.any(axis=2, keepdims=True))"},
        {"    offsets =": "    X, t = (X[:20], t[:20]); offsets ="},
    ],
}


@pytest.mark.parametrize(("name", "edits"), [(n, edits) for n in SLIPS for edits in SLIPS[n]])
def test_a_rare_slip_fails(name, edits):
    assert not check(spoilt(name, edits), name).passed


@pytest.mark.parametrize(
    "pick", [lambda d: np.argmin(np.minimum(d, 1e9)), lambda d: np.argmax(d < d.min() + 1e-9)]
)
def test_the_nearest_centre_may_be_at_any_distance(pick):
    assert not check(partial(lloyd, metric="sqeuclidean", pick=pick), "codebook-step").passed
