"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import numpy as np
from scipy.optimize import approx_fprime

from lclib import descent, linear, losses


def three_losses(x, s, w, b):
    def each(a):
        three = losses.perceptron, losses.hinge, losses.logistic
        return np.ravel([loss([a], [s])[0] for loss in three])

    a = w[0] * x[0] + w[1] * x[1] + b
    assert abs(a) > 0.2 and s * a < 0.9, "it is clear of both corners, and the hinge pulls"
    slopes = (each(a + s * 1e-5) - each(a - s * 1e-5)) / 2e-5
    return s * a, each(a), slopes, approx_fprime(w, lambda w: each(w @ x + b)[2], 1e-7)


def decay_and_momentum(X, s, w, b, v, eps, lam, mu):
    """lclib's descent gets v as an earlier gradient, from a start that this leads to (w, b)."""
    theta, sa = np.r_[w, b], s * (np.c_[X, [1, 1]] @ np.r_[w, b])
    assert sa.min() < 1 < sa.max() and sa.all()
    _, slopes = linear.objective((w, b), X, (s + 1) // 2, loss="hinge", weight_decay=lam)
    grad = np.r_[slopes]
    *_, last = descent.descend(
        lambda _, g: (0, [g]), [theta + eps * v], [v, grad], learning_rate=eps, momentum=mu
    )
    return sa, grad, (theta - last.weights[0]) / eps, last.weights[0]
