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


@pytest.mark.parametrize(
    "function",
    [np.dot, np.inner, np.outer, np.kron, np.multiply, np.append, np.ndarray.dot]
    + [lambda a, b, f=f: f(b) for f in (np.sum, np.mean, np.exp, np.array, np.size, np.argmax)]
    + [lambda a, b: np.stack([b, b]), lambda a, b: Tensor([b, b]), lambda a, b: b == 0]
    + [lambda a, b: sum(b.sum()), lambda a, b: b * 1j],
)
def test_what_it_cannot_follow_is_an_error(function):
    for first in np.eye(2), Tensor(np.eye(2)):
        with pytest.raises(TypeError):
            function(first, Tensor(np.ones((2, 2))))


@pytest.mark.parametrize("divide", [lambda a, b: a / b, lambda a, b: a * b**-1])
@pytest.mark.parametrize("scores", [np.float32([60, 59]), np.float32([-60, -61]), [600.0, 599.0]])
def test_a_softmax_by_hand_at_large_scores(divide, scores):
    a = Tensor(scores)
    e = a.exp()
    (-divide(e, e.sum())[0].log()).backward()
    assert_allclose(a.grad, [-1 / (1 + np.e), 1 / (1 + np.e)], rtol=1e-5)


@pytest.mark.filterwarnings("ignore:overflow")
def test_an_overflow_on_the_way_is_an_error():
    e = Tensor(np.float32([88.5, 88.5])).exp()
    with pytest.raises(FloatingPointError, match="overflows"):
        (e / e.sum())[0].backward()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("scores", [np.float32([-100, -101]), [-740.0, -741.0]])
def test_an_underflow_that_spoils_the_gradient_is_an_error(scores):
    e = Tensor(scores).exp()
    with pytest.raises(FloatingPointError, match="underflows"):
        (e / e.sum())[0].log().backward()


def test_a_harmless_underflow_is_no_error():
    a = Tensor(np.float32([0, -100, -200]))
    (a.exp() / a.exp().sum())[0].backward()
    assert_allclose(a.grad, 0, atol=1e-30)


def test_masked_values_are_refused():
    masked = np.ma.array([1.0, 2.0], mask=[False, True])
    for use in Tensor, Tensor([1, 2]).__mul__:
        with pytest.raises(ValueError, match="masked"):
            use(masked)


@pytest.mark.parametrize("size", [1e-140, 1e140])
def test_a_gradient_on_the_way_that_float64_cannot_hold_is_an_error(size):
    with pytest.raises(FloatingPointError):
        ((Tensor(size) ** -2).log() * size).backward()


# Each expression, with its derivative in x worked by hand.
DERIVATIVES = [
    (lambda x, c: c / x, lambda x, c: -c / x / x),
    (lambda x, c: (x * x / c).log(), lambda x, c: 2 / x),
    (lambda x, c: (1 / (x * c)).log(), lambda x, c: -1 / x),
    (lambda x, c: (x**-2).log() * c, lambda x, c: -2 * c / x),
    (lambda x, c: x**0.5 * c, lambda x, c: c / 2 / np.sqrt(x)),
    (lambda x, c: (x / c).tanh(), lambda x, c: np.cosh(x / c) ** -2 / c),
    (lambda x, c: (-x / c).sigmoid().log(), lambda x, c: -1 / (1 + np.exp(-x / c)) / c),
]


@pytest.mark.filterwarnings("ignore:overflow")  # in a float32 gradient on the way
@pytest.mark.parametrize(("dtype", "largest"), [(np.float32, 16), (np.float64, 90)])
@pytest.mark.parametrize(("expression", "derivative"), DERIVATIVES)
def test_gradients_at_any_magnitude(dtype, largest, expression, derivative):
    rng = np.random.default_rng(0)
    c = (10 ** rng.uniform(-largest, largest, 200)).astype(dtype)
    x = Tensor(c * rng.uniform(0.1, 15, 200).astype(dtype))
    E = expression(x, c).sum()
    E.backward()
    assert E.value.dtype == x.grad.dtype == dtype
    assert_allclose(x.grad, derivative(x.value.astype(float), c.astype(float)), rtol=1e-5)


def test_float32_stays_float32_and_sums_keep_their_digits():
    x = Tensor(np.full((100_000, 2), 48.85, np.float32))
    E = (1 - (2 * x + 1.5) / 4).mean(axis=0) ** np.float64(2)
    assert E.value.dtype == np.float32
    assert_allclose(E.value, 23.8**2, rtol=1e-6)


def test_arrays_that_change_before_backward_do_not_reach_the_gradient():
    x, rows, w = np.array([1.0, 2.0]), np.array([0, 0]), Tensor([3.0, 4.0])
    E = (w * x).sum() + x @ w + (w**2)[rows].sum() + w.log().sum()
    x[:], rows[:], w.value[:] = 9, 1, 7
    E.backward()
    assert_allclose(w.grad, [2 + 12 + 1 / 3, 4 + 1 / 4])
