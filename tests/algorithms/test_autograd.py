import doctest

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lclib import autograd, datasets, network
from lclib.activations import ACTIVATIONS
from lclib.autograd import Tensor
from lclib.gradcheck import check_gradient


def test_the_example_in_the_docstring():
    assert tuple(doctest.testmod(autograd)) == (0, 4)


def test_a_shared_node_and_a_second_backward():
    x = Tensor(3)
    u = x * x
    E = u * x + u  # x³ + x²
    for _ in range(2):
        E.backward()
        assert (x.grad, u.grad) == (33, 4)


@pytest.mark.parametrize(
    ("expression", "shapes"),
    [
        (lambda a, b: a + b, [(3, 1), (4,)]),
        (lambda a, b: a * b - b / a, [(2, 3), ()]),
        (lambda a, b: 1 - a**3 + 2 / b + np.ones(3) * a**0, [(3,), (3,)]),
        (lambda a, b: a @ b, [(2, 3), (3, 4)]),
        (lambda a, b: a @ b, [(2, 3), (3,)]),
        (lambda a, b: a @ b, [(3,), (3, 4)]),
        (lambda a, b: a @ b, [(3,), (3,)]),
        (lambda a, b: a.T.log() * b.exp(), [(2, 3), (2,)]),
        (lambda a, b: a.mean(0) + b.sum(-1, keepdims=True), [(2, 3), (4, 3)]),
        (lambda a, b: a[[0, 0, 1], [2, 2, 0]] * b[1:], [(2, 3), (4,)]),
    ],
)
def test_operations_match_finite_differences(expression, shapes):
    def objective(weights):
        tensors = [Tensor(w) for w in weights]
        E = (expression(*tensors) ** 2).sum()
        E.backward()
        return float(E.value), [tensor.grad for tensor in tensors]

    rng = np.random.default_rng(0)
    assert max(check_gradient(objective, [rng.uniform(0.5, 2, s) for s in shapes])) < 1e-7


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_it_agrees_with_the_hand_derived_net(activation):
    (X, y), weights = datasets.blobs(12), network.initial_weights(2, 5, 3)
    W1, b1, W2, b2 = tensors = [Tensor(w) for w in weights]
    E = (getattr(X @ W1 + b1, activation)() @ W2 + b2).cross_entropy(y).mean()
    E.backward()
    value, gradients = network.objective(weights, X, y, activation=activation)
    assert_allclose(E.value, value)
    for tensor, gradient in zip(tensors, gradients):
        assert_allclose(tensor.grad, gradient)


def test_a_graph_deeper_than_the_recursion_limit():
    x = total = Tensor(1)
    for _ in range(2000):
        total = total + x
    total.backward()
    assert x.grad == 2001


def test_backward_needs_one_number():
    with pytest.raises(ValueError, match="one number"):
        Tensor([1, 2]).backward()
