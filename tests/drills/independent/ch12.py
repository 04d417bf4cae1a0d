"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import numpy as np

from lclib.autograd import Tensor


def node_used_twice(w, x, b, t):
    w = Tensor(w)
    a = w * x
    z = a + b
    y = a * z
    ((y - t) ** 2 / 2).backward()
    assert w.grad != 0
    return [a.value, z.value, y.value], y.grad, z.grad, a.grad, w.grad


def back_through_two_layers(X, A1, W2, Y, T):
    assert np.sum(A1 < 0) == 1 and A1.all() and Y[0, 0] != Y[1, 0]
    W1, b1, W2 = Tensor(np.linalg.solve(X, A1)), Tensor(np.zeros(2)), Tensor(W2)
    A1 = Tensor(X) @ W1 + b1
    Z = A1.relu()
    A2 = Z @ W2
    biases = np.log(Y) - A2.value  # a row for each sample, which makes the softmax exactly Y
    assert np.ptp(np.diff(biases)) < 0.25, "one pair of biases gives Y, but for its rounding"
    (A2 + biases).cross_entropy(T.argmax(axis=1)).mean().backward()
    return A2.grad, W2.grad, Z.grad, A1.grad, W1.grad, b1.grad
