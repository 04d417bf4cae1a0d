"""Chapter 13: answers as students would write them, and the solutions against other sources."""

import numpy as np
from numpy.testing import assert_allclose
from scipy.signal import convolve2d, correlate2d

from lclib.descent import adam
from lclib.exercises.definitions.ch13_training import adamw_step, early_stopping
from tests.exercises.verdicts import accepted, named


def test_dead_units():
    def by(test):
        return lambda X, W, b: [j for j, a in enumerate((X @ W + b).T) if test(a)]

    accepted(by(lambda a: np.maximum(a, 0).sum() == 0), "dead-units")
    named(by(lambda a: a.max() < 0), "dead-units", "At a = 0")
    named(by(lambda a: a.min() <= 0), "dead-units", "off for all")


def test_early_stopping():
    def with_a_counter(losses, patience, beats=np.less):
        lowest, waited = np.inf, 0
        for epoch, loss in enumerate(losses):
            if beats(loss, lowest):
                lowest, best, waited = loss, epoch, 0
            else:
                waited += 1
                if waited == patience:
                    break
        return best, epoch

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
