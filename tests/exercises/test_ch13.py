"""Chapter 13: answers as students would write them, and the solutions against other sources."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.signal import convolve2d, correlate2d

from lclib.descent import adam
from lclib.exercises.definitions.ch13_training import adamw_step, early_stopping
from tests.exercises.verdicts import accepted, named, spoilt


def test_dead_units():
    def by(test):
        return lambda X, W, b: [j for j, a in enumerate((X @ W + b).T) if test(a)]

    accepted(by(lambda a: np.maximum(a, 0).sum() == 0), "dead-units")
    named(by(lambda a: a.max() < 0), "dead-units", "At a = 0")
    named(by(lambda a: a.min() <= 0), "dead-units", "off for all")
    named(lambda X, W, b: (X @ W + b).max(0) <= 0, "dead-units", "yes or no")
    named(lambda X, W, b: np.where((X @ W + b).max(0) <= 0), "dead-units", "tuple")


def with_a_counter(losses, patience, beats=np.less, lowest=np.inf):
    best = waited = 0
    for epoch, loss in enumerate(losses):
        if beats(loss, lowest):
            lowest, best, waited = loss, epoch, 0
        else:
            waited += 1
            if waited == patience:
                break
    return best, epoch


def test_early_stopping():
    assert early_stopping(np.array([0.9, 0.5, 0.6, 0.7, 0.1]), 2) == (1, 3)
    accepted(with_a_counter, "early-stopping")
    named(lambda L, p: with_a_counter(L, p, np.less_equal), "early-stopping", "tie")
    named(lambda L, p: with_a_counter(L, p + 1), "early-stopping", "too long")


def test_adamw():
    def decay_first(w, g, v, r, tau, eps, lam):
        v, r = v + (g - v) / 10, r + (g * g - r) / 1000
        step = v / (1 - 0.9**tau) / ((r / (1 - 0.999**tau)) ** 0.5 + 1e-8)
        return w * (1 - eps * lam) - eps * step, v, r

    def with_a_penalty(w, g, v, r, tau, eps, lam):
        return decay_first(w, g + lam * w, v, r, tau, eps, 0)

    accepted(decay_first, "adamw-step")
    named(with_a_penalty, "adamw-step", "not AdamW")


def test_adamw_without_decay_is_adam():
    w, v, r = np.array([3.0, -1.0]), 0, 0
    for state in adam(lambda ws, _: (0, ws), [w], range(5), learning_rate=0.1):
        w, v, r = adamw_step(w, w, v, r, state.step, 0.1, 0)
        assert_allclose(w, state.weights[0])


def test_convolution_backward():
    def with_scipy(image, K, dA):
        return correlate2d(image, dA, "valid"), convolve2d(dA, K)

    accepted(with_scipy, "convolution-backward")
    named(
        lambda image, K, dA: with_scipy(image, K[::-1, ::-1], dA),
        "convolution-backward",
        "turned round",
    )


@pytest.mark.parametrize(
    ("is_dead", "words"),
    [
        (lambda a: np.mean(a <= 0) > 0.95, "even one sample"),
        (lambda a: np.mean(a <= 0) >= 0.99, "even one sample"),
        (lambda a: np.mean(a <= 0) >= 0.999, "even one sample"),
        (lambda a: a[:256].max() <= 0, "even one sample"),
        (lambda a: a.max() < 1e-10, "however small"),
        (lambda a: a.max() < np.finfo(float).eps, "however small"),
        (lambda a: a.max() <= 1e-6 * abs(a).max(), "wrong value"),
        (lambda a: a.max() <= 0.5, "wrong value"),  # a list of another length is no wrong shape
    ],
)
def test_dead_units_with_a_wrong_threshold(is_dead, words):
    named(
        lambda X, W, b: [j for j, a in enumerate((X @ W + b).T) if is_dead(a)], "dead-units", words
    )


@pytest.mark.parametrize("lowest", [100, 999_999, 1e10, 1e18])
def test_early_stopping_from_a_large_number(lowest):
    named(partial(with_a_counter, lowest=lowest), "early-stopping", "Very large losses")


@pytest.mark.parametrize("least", [1e-8, 1e-12])
def test_early_stopping_with_a_least_improvement(least):
    answer = partial(with_a_counter, beats=lambda loss, lowest: loss < lowest - least)
    named(answer, "early-stopping", "small improvement")


@pytest.mark.parametrize(
    ("longer", "words"), [(0, "last weights"), (1, "`best` has the wrong value")]
)
def test_the_last_epoch_twice_is_not_told_of_a_factor(longer, words):
    def answer(losses, patience):
        _, i = with_a_counter(losses, patience + longer)
        return i, i

    named(answer, "early-stopping", words)


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        (
            "dead-units",
            {"np.flatnonzero(": "list(set(np.flatnonzero(", "axis=0))": "axis=0)).tolist()))"},
        ),
        ("dead-units", {"axis=0)": "axis=0) | (W == 0).all(0)"}),
        ("dead-units", {"axis=0))": "axis=0))[:10]"}),
        ("early-stopping", {"len(losses)": "min(len(losses), 1000)"}),
        ("convolution-backward", {"np.ndindex(dA.shape)": "np.argwhere(abs(dA) > 1e-12)"}),
        ("convolution-backward", {"np.ndindex(dA.shape)": "list(np.ndindex(dA.shape))[:100]"}),
        ("convolution-backward", {"np.ndindex(dA.shape)": "np.ndindex(dA[:8].shape)"}),
    ],
)
def test_a_slip_that_few_inputs_show_fails(name, edits):
    named(spoilt(name, edits), name, "wrong ")
