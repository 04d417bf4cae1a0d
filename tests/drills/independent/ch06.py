"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import log_softmax, softmax
from sklearn.metrics import hinge_loss

from lclib import losses


def softmax_by_hand(a, truth):
    def loss(scores):
        return -log_softmax(scores)[truth - 1]

    return np.e**a, softmax(a), loss(a), approx_fprime(a, loss, 1e-7)


def both_hinges(a, truth):
    (summed,), (grad,) = losses.weston_watkins([a], [truth - 1])
    shortfalls = [max(0, 1 - (a[truth - 1] - rival)) for rival in np.delete(a, truth - 1)]
    return shortfalls, summed, hinge_loss([truth], [a], labels=[1, 2, 3, 4]), grad
