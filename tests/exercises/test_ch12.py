"""Chapter 12's exercises, answered rightly and wrongly as students would write them."""

import numpy as np
import pytest
from scipy.special import log_softmax, logsumexp, softmax

from lclib.autograd import Tensor
from lclib.exercises.definitions import ch12_backprop as ch12
from lclib.gradcheck import numerical_gradient
from tests.exercises.verdicts import accepted, named, spoilt


def test_slope_along_by_hand():
    # The gradient is (3, 12) and u = (0.6, -0.8). For a cubic the error is exactly δ² Σ u³.
    slope = ch12.slope_along(ch12.sum_of_cubes, np.array([1.0, 2.0]), np.array([3.0, -4.0]), 0.1)
    assert slope == pytest.approx(-7.8 + 0.01 * (0.216 - 0.512))


def test_slope_along_accepts():
    def answer(f, w, v, delta):
        step = v * delta / np.linalg.norm(v)
        return np.diff([f(w - step), f(w + step)])[0] / delta / 2

    accepted(answer, "slope-along")


def comes_back_only_to_w(f, w, v, delta):
    point = w + delta * v / np.linalg.norm(v)
    above = f(point)
    point -= delta * v / np.linalg.norm(v)
    return (above - f(point)) / (2 * delta)


def moves_w(f, w, v, delta):
    w += delta * v / np.linalg.norm(v)
    above = f(w)
    w -= 2 * delta * v / np.linalg.norm(v)
    return (above - f(w)) / (2 * delta)


def unit(v):
    return v / np.linalg.norm(v)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda f, w, v, h: (f(w + h * unit(v)) - f(w)) / h, "This is a one-sided"),
        (lambda f, w, v, h: (f(w) - f(w - h * unit(v))) / h, "This is a one-sided"),
        (comes_back_only_to_w, "takes 2δ"),
        (lambda f, w, v, h: (f(w + h * unit(v)) - f(w - h * unit(v))) / h, "2δ apart"),
        (lambda f, w, v, h: (f(w + h * unit(v)) - f(w - h * unit(v))) / 2 * h, "brackets"),
        (lambda f, w, v, h: (f(w + h * v) - f(w - h * v)) / 2 / h, "length 1"),
        (lambda f, w, v, h: ch12.slope_along(f, w, v, h / 2), "δ/2"),
        (
            lambda f, w, v, h: (
                (f(w + h * v / (v * v).sum()) - f(w - h * v / (v * v).sum())) / 2 / h
            ),
            "square root",
        ),
        (moves_w, "changed its argument `w`"),
    ],
)
def test_slope_along_names(answer, words):
    named(answer, "slope-along", words)


def test_leaky_backward_against_finite_differences():
    rng = np.random.default_rng(0)
    dZ, X, W, b = (rng.normal(size=shape) for shape in [(4, 3), (4, 2), (2, 3), 3])

    def error(X, W, b):
        return np.sum(dZ * np.maximum(X @ W + b, 0.2 * (X @ W + b)))

    dX, dW, db = ch12.leaky_backward(dZ, X, W, b, 0.2)
    assert np.allclose(dX, numerical_gradient(lambda X: error(X, W, b), X))
    assert np.allclose(dW, numerical_gradient(lambda W: error(X, W, b), W))
    assert np.allclose(db, numerical_gradient(lambda b: error(X, W, b), b))


def leaky_with_loops(dZ, X, W, b, alpha):
    dX, dW, db = np.zeros(X.shape), np.zeros(W.shape), [0] * len(b)
    for i, j in np.ndindex(dZ.shape):
        g = dZ[i, j] if X[i] @ W[:, j] + b[j] > 0 else alpha * dZ[i, j]
        dX[i] += g * W[:, j]
        dW[:, j] += g * X[i]
        db[j] += g
    return [dX, dW, db]


def test_leaky_backward_accepts():
    accepted(leaky_with_loops, "leaky-backward")


def leaky(dZ, X, W, b, alpha, bug=None):
    A = X.dot(W) + (0 if bug == "bias is missing" else b)
    off = {"sign of the gradient": dZ <= 0, "exactly a = 0": A < 0}.get(bug, A <= 0)
    G = dZ if bug == "changed its argument `dZ`" else dZ.copy()
    G[off] *= {"derivative is left out": 1, "plain relu": 0}.get(bug, alpha)
    if bug == "set the gradient to α":
        G[off] = alpha
    if bug == "needs its slope":
        G = dZ * np.maximum(A, alpha * A)
    dX = G.dot(W if bug == "needs the transpose" else W.T)
    dW = G.T.dot(X) if bug == "`dW` is transposed" else X.T.dot(G)
    if bug == "divide by n":
        return dX, dW / len(X), G.mean(0)
    return dX, dW, G.sum({"one number": None, "over the units": 1}.get(bug, 0))


@pytest.mark.parametrize(
    "bug",
    [
        "bias is missing",
        "sign of the gradient",
        "exactly a = 0",
        "changed its argument `dZ`",
        "derivative is left out",
        "plain relu",
        "set the gradient to α",
        "needs its slope",
        "needs the transpose",
        "`dW` is transposed",
        "divide by n",
        "one number",
        "over the units",
    ],
)
def test_leaky_backward_names(bug):
    named(lambda *case: leaky(*case, bug=bug), "leaky-backward", bug)


def test_logsumexp_node_against_scipy():
    A, g = np.array([[1.0, -2.0, 0.5], [900.0, 901.0, 899.0]]), np.array([2.0, -3.0])
    value, grad = ch12.run_node(ch12.logsumexp_node, A, g)
    assert np.allclose(value, logsumexp(A, axis=1))
    assert np.allclose(grad, numerical_gradient(lambda A: g @ logsumexp(A, axis=1), A), atol=1e-5)


def test_logsumexp_node_accepts():
    def answer(A):
        v = np.logaddexp.reduce(A.value, axis=1)
        return Tensor(v, (A, lambda g: (g * np.exp(A.value.T - v)).T))

    accepted(answer, "logsumexp-node")


def node(A, value=None, slopes=None):
    value = logsumexp(A.value, axis=1) if value is None else value
    slopes = softmax(A.value, axis=1) if slopes is None else slopes
    return Tensor(value, (A, lambda g: g.reshape(-1, 1) * slopes))


def shifted_by(A, top):
    e = np.exp(A.value - top)
    return node(A, top + np.log(e.sum(1)), e / e.sum(1)[:, None])


def below_top(A):
    return A.value - A.value.max(1)[:, None]


def composed(A):
    top = A.value.max(1)
    return (A - top[:, None]).exp().sum(1).log() + top


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda A: shifted_by(A, 0), "exponential overflows"),
        (lambda A: shifted_by(A, A.value.max()), "one maximum"),
        (
            lambda A: node(A, slopes=np.exp(A.value) / np.exp(A.value).sum(1)[:, None]),
            "rule overflows",
        ),
        (lambda A: node(A, value=logsumexp(below_top(A), 1)), "add it back"),
        (
            lambda A: Tensor(logsumexp(A.value, 1), (A, lambda g: softmax(A.value, 1))),
            "ignores `g`",
        ),
        (
            lambda A: Tensor(logsumexp(A.value, 1), (A, lambda g: g * softmax(A.value, 1))),
            "broadcasts",
        ),
        (lambda A: node(A, slopes=softmax(A.value, 0)), "wrong axis"),
        (lambda A: node(A, slopes=np.exp(below_top(A))), "logarithm's derivative"),
        (lambda A: Tensor(logsumexp(A.value, 1)), "no link"),
        (composed, "straight to A"),
    ],
)
def test_logsumexp_node_names(answer, words):
    named(answer, "logsumexp-node", words)


def by_autograd(params, X, labels, lam):
    W1, b1, W2, b2, W3, b3 = tensors = [Tensor(p) for p in params]
    scores = ((X @ W1 + b1).tanh() @ W2 + b2).tanh() @ W3 + b3
    E = scores.cross_entropy(labels).mean() + lam / 2 * sum((W**2).sum() for W in (W1, W2, W3))
    E.backward()
    return E.value, *(tensor.grad for tensor in tensors)


def log_probabilities(A, bug):
    if bug in ("softmax overflows", "one maximum"):
        e = np.exp(A - (A.max() if bug == "one maximum" else 0))
        return np.log(e / e.sum(1, keepdims=True))
    if bug == "probability that underflowed":
        return np.log(softmax(A, 1))
    return log_softmax(A, 0 if bug == "wrong axis" else 1)


def layer_by_layer(params, X, labels, lam, bug=None):
    Ws, bs, n = params[::2], params[1::2], len(X)
    lam *= {"penalty is left out": 0, "twice too large": 2}.get(bug, 1)
    Zs = [X]
    for W, b in zip(Ws[:2], bs):
        Zs.append(np.tanh(Zs[-1] @ W + b))
    log_Y = log_probabilities(Zs[-1] @ Ws[2] + bs[2], bug)
    decayed = params if bug == "applied to the biases" else Ws
    E = -log_Y[range(n), labels].mean() + lam / 2 * sum(np.sum(p * p) for p in decayed)
    G = np.exp(log_Y)
    G[range(n), labels] -= 1
    G /= {"1/n is missing": 1, "You divide by n twice": n * n, "not T − Y": -n}.get(bug, n)
    grads = []
    for Z, W, b in zip(Zs[::-1], Ws[::-1], bs[::-1]):
        dW = Z.T @ G + {"half what": 0.5, "step that subtracts": -1}.get(bug, 1) * lam * W
        db = {
            "one number": G.sum(),
            "bias gradients divide": G.mean(0),
            "applied to the biases": G.sum(0) + lam * b,
        }.get(bug, G.sum(0))
        grads = [dW, db, *grads]
        if bug == "during the backward pass":
            W = W - 0.1 * dW
        G = (G @ W.T) * {
            "derivative is left out": 1,
            "tanh twice": np.cosh(Z) ** -2,
            "sigmoid's derivative": Z - Z * Z,
            "relu's gate": Z > 0,
        }.get(bug, 1 - Z * Z)
    return [E, *grads]


@pytest.mark.parametrize("answer", [by_autograd, layer_by_layer])
def test_three_layer_backprop_accepts(answer):
    accepted(answer, "three-layer-backprop")


@pytest.mark.parametrize(
    "bug",
    [
        "softmax overflows",
        "one maximum",
        "probability that underflowed",
        "wrong axis",
        "penalty is left out",
        "twice too large",
        "half what",
        "step that subtracts",
        "applied to the biases",
        "1/n is missing",
        "You divide by n twice",
        "bias gradients divide",
        "not T − Y",
        "one number",
        "during the backward pass",
        "derivative is left out",
        "tanh twice",
        "sigmoid's derivative",
        "relu's gate",
    ],
)
def test_three_layer_backprop_names(bug):
    named(lambda *case: layer_by_layer(*case, bug=bug), "three-layer-backprop", bug)


def test_logsumexp_node_asks_for_a_tensor():
    named(lambda A: logsumexp(A.value, axis=1), "logsumexp-node", "Return a Tensor")


def test_three_layer_backprop_names_a_padded_log():
    def answer(params, X, labels, lam):
        W1, b1, W2, b2, W3, b3 = params
        Y = softmax(np.tanh(np.tanh(X @ W1 + b1) @ W2 + b2) @ W3 + b3, axis=1)
        E = -np.log(Y[range(len(X)), labels] + 1e-12).mean()
        E += lam / 2 * sum((W**2).sum() for W in (W1, W2, W3))
        return E, *by_autograd(params, X, labels, lam)[1:]

    named(answer, "three-layer-backprop", "caps the loss")


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("slope-along", {"np.sqrt(np.sum(v**2))": "(np.linalg.norm(v) + 1e-8)"}),
        ("slope-along", {"np.sqrt(np.sum(v**2))": "(np.linalg.norm(v) + 1e-12)"}),
        ("slope-along", {"np.sqrt(np.sum(v**2))": "max(np.linalg.norm(v), 1e-6)"}),
        ("slope-along", {"v**2)": "v**2) + 1e-12"}),
        ("slope-along", {"u = ": "delta = max(delta, 1e-3); u = "}),
        ("slope-along", {"return (f": "return 0.0 if np.allclose(v, 0) else (f"}),
        ("slope-along", {"u = ": "w, v = w.ravel(), v.ravel(); u = "}),
        ("slope-along", {"2 * delta": "2 * delta + 1e-8"}),
        ("leaky-backward", {"A > 0": "A > 1e-6"}),
        ("leaky-backward", {"A > 0": "A > 1e-12"}),
        ("leaky-backward", {"A > 0": "A.round(6) > 0"}),
        ("leaky-backward", {"dX = ": "dA = dA.clip(-1000, 1000); dX = "}),
        ("logsumexp-node", {"log(total)": "log(total + 1e-4)"}),
        ("logsumexp-node", {"g[:, None]": "g[:, None].clip(-100, 100)"}),
        ("logsumexp-node", {"top = ": "A.value = A.value.clip(-1001, 1001); top = "}),
        ("three-layer-backprop", {"Z1 = ": "X = X.clip(-10, 10); Z1 = "}),
        ("three-layer-backprop", {"Z1 = ": "lam *= lam >= 0.05; Z1 = "}),
        ("three-layer-backprop", {"Z1 = ": "X, labels = X[:32], labels[:32]; Z1 = "}),
    ],
)
def test_a_slip_that_few_inputs_show_fails(name, edits):
    named(spoilt(name, edits), name, "wrong ")
