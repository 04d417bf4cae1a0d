"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import softmax

from lclib import network


def through_two_layers(x, W1, b1, W2, b2):
    (a1,), (z,), (a2,) = network.forward((W1, b1, W2, b2), x[None])
    assert a1.prod() < 0 and a2[0] != a2[1]
    return a1, z, a2, softmax(a2)


def units_switched_on(X, W, b, v, near):
    A, Z, _ = network.forward((W, b, v, 0), X)
    (dead,) = [j for j in (1, 2, 3) if not Z[:, j - 1].any()]
    assert A.all() and np.count_nonzero(Z[near]) == 2
    slope = approx_fprime(X[near], lambda x: network.forward((W, b, v, 0), x)[2], 1e-3)
    return A, np.sign(Z), dead, slope
