"""Loss functions. Each returns every sample's loss L, of shape (n,), and dL/da, shaped like a.

For two classes the activations a are (n,), and the targets s are -1 or +1. For k classes the
activations are (n, k), and the labels run from 0 to k - 1. Below, l is a sample's label.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array, check_option, many_classes, two_classes
from lclib.activations import log_softmax, relu, sigmoid, softplus

Loss = Callable[[ArrayLike, ArrayLike], tuple[Array, Array]]


def perceptron(a: ArrayLike, s: ArrayLike) -> tuple[Array, Array]:
    """L = max(0, -s a). The slope is -s wherever sgn(a) ≠ s, with sgn(0) = +1."""
    a, s = two_classes(a, s)
    return relu(-s * a), np.where((a >= 0) != (s > 0), -s, 0)


def hinge(a: ArrayLike, s: ArrayLike) -> tuple[Array, Array]:
    """L = max(0, 1 - s a). The slope is -s wherever s a < 1."""
    a, s = two_classes(a, s)
    return relu(1 - s * a), np.where(s * a < 1, -s, 0)


def logistic(a: ArrayLike, s: ArrayLike) -> tuple[Array, Array]:
    """L = ln(1 + exp(-s a)). The slope is -s σ(-s a), which is y - t."""
    a, s = two_classes(a, s)
    return softplus(-s * a), -s * sigmoid(-s * a)


def cross_entropy(a: ArrayLike, labels: ArrayLike) -> tuple[Array, Array]:
    """L = -ln y[l], where y = softmax(a). The gradient is y - t, where t is one-hot."""
    a, t = many_classes(a, labels)
    log_y = log_softmax(a)
    return -log_y[t], np.exp(log_y) - t


def weston_watkins(a: ArrayLike, labels: ArrayLike) -> tuple[Array, Array]:
    """L is the **sum** of max(0, 1 + a[j] - a[l]) over the wrong classes j."""
    a, t = many_classes(a, labels)
    shortfall = relu(a - a[t][:, None] + ~t)  # ~t is the margin: 1, but 0 for the true class
    rivals = np.sign(shortfall)
    return shortfall.sum(axis=1), rivals - t * rivals.sum(axis=1, keepdims=True)


def crammer_singer(a: ArrayLike, labels: ArrayLike) -> tuple[Array, Array]:
    """L is the **largest** max(0, 1 + a[j] - a[l]) among the wrong classes j."""
    a, t = many_classes(a, labels)
    shortfall = a - a[t][:, None] + ~t
    L = shortfall.max(axis=1)
    return L, np.sign(L)[:, None] * (one_hot(shortfall.argmax(axis=1), a.shape[1]) - t)


def multiclass_perceptron(a: ArrayLike, labels: ArrayLike) -> tuple[Array, Array]:
    """L = max(a) - a[l]. The gradient is the one-hot prediction minus t."""
    a, t = many_classes(a, labels)
    return a.max(axis=1) - a[t], one_hot(a.argmax(axis=1), a.shape[1]).astype(a.dtype) - t


def one_hot(labels: ArrayLike, k: int) -> Array:
    """Return (n, k) float32 targets: 1 in the column of each sample's label, and 0 elsewhere."""
    return (np.asarray(labels)[:, None] == np.arange(k)).astype(np.float32)


# What each name means for two classes, and for more.
LOSSES: dict[str, tuple[Loss, Loss]] = {
    "perceptron": (perceptron, multiclass_perceptron),
    "hinge": (hinge, weston_watkins),
    "logistic": (logistic, cross_entropy),
    "cross-entropy": (logistic, cross_entropy),
    "weston-watkins": (hinge, weston_watkins),
    "crammer-singer": (hinge, crammer_singer),
}


def mean_loss(name: str, a: Array, labels: Array) -> tuple[float, Array]:
    """Return (1/n) Σ L for the named loss, and its gradient with respect to a.

    The labels run from 0 to k - 1. If a is (n,), label 0 stands for s = -1 and label 1 for s = +1.
    """
    check_option("loss", name, LOSSES)
    for_two, for_more = LOSSES[name]
    L, slope = for_two(a, 2.0 * labels - 1) if a.ndim == 1 else for_more(a, labels)
    return float(L.sum()) / len(a), slope / len(a)
