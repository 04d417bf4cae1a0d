"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import expit, logit, xlogy


def after_the_alarm(prior, hit, false_alarm):
    """It counts a thousand parts: a hundred kinds, each scanned in ten ways."""
    kind, scan = np.indices((100, 10)) + 0.5
    faulty = kind < 100 * prior
    alarm = scan < 10 * np.where(faulty, hit, false_alarm)
    posterior = faulty[alarm].mean()
    assert prior < posterior < 0.5
    return [np.mean(alarm & faulty), np.mean(alarm & ~faulty)], posterior, logit(posterior)


def one_logistic_step(X, t, w, b, eps):
    padded, theta = np.c_[X, np.ones(len(X))], np.r_[w, b]

    def error(theta):
        y = expit(padded @ theta)
        return -np.mean(xlogy(t, y) + xlogy(1 - t, 1 - y))

    a, grad = padded @ theta, approx_fprime(theta, error, 1e-7)
    assert a.all() and np.sum((a > 0) != t) == 1 and set(t) == {0, 1}
    return a, expit(a), grad, theta - eps * grad
