"""Chapter 11's exercises, answered rightly and wrongly as students would write them."""

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.neural_network import MLPClassifier

from lclib import datasets
from lclib.exercises.definitions import ch11_two_layer_nets as solutions
from tests.exercises.verdicts import accepted, named, spoilt


@pytest.fixture
def net():
    rng = np.random.default_rng(0)
    return [rng.normal(size=shape) for shape in [(4, 7), 7, (7, 3), 3]]


def test_the_sigmoid_network_has_the_same_scores(net):
    X, (W1, b1, W2, b2) = np.random.default_rng(1).normal(size=(9, 4)), net
    V1, c1, V2, c2 = solutions.tanh_to_sigmoid(*net)
    assert np.allclose(expit(X @ V1 + c1) @ V2 + c2, np.tanh(X @ W1 + b1) @ W2 + b2)


def test_deep_probabilities_agree_with_scikit_learn():
    X, y = datasets.blobs(30)
    theirs = MLPClassifier((5, 6, 4), random_state=0).partial_fit(X, y, classes=[0, 1, 2])
    ours = solutions.deep_probabilities(X, theirs.coefs_, theirs.intercepts_)
    assert np.allclose(ours, theirs.predict_proba(X))


def test_local_templates_agree_with_finite_differences(net):
    x, (W1, b1, W2, b2) = np.random.default_rng(1).normal(size=4), net

    def scores(v):
        return np.maximum(0, v @ W1 + b1) @ W2 + b2

    W, b = solutions.local_templates(x, *net)
    assert np.allclose(W, (scores(x + 1e-6 * np.eye(4)) - scores(x)) / 1e-6, atol=1e-6)
    assert np.allclose(x @ W + b, scores(x))


def test_join_the_dots_agrees_with_interpolation():
    x, t = np.array([-1.0, 0.5, 0.75, 4.0]), np.array([2.0, -1.0, 3.0, 0.0])
    b1, w2, b2 = solutions.join_the_dots(x, t)
    v = np.linspace(-3, 4, 50)
    assert np.allclose(np.maximum(0, v[:, None] + b1) @ w2 + b2, np.interp(v, x, t))


# Each answer is written as a student might write it, and is right unless it is given a slip.


def by_substitution(slip=None):
    def answer(W1, b1, W2, b2):
        inner = 1 if slip == "inner" else 2
        ones = np.ones(len(b1)) @ W2
        shifts = {"none": 0, "one": 1, "double": 2 * ones, "axis": W2.sum(1), "all": W2.sum()}
        c1 = b1 if slip == "bias" else inner * b1
        return [inner * W1, c1, W2 + W2, b2 - shifts.get(slip, ones)]

    return answer


def by_counting_layers(slip=None):
    def answer(X, weights, biases):
        for i in range(len(weights)):
            hidden = (i < len(weights) - 1 or slip == "last") and slip != "linear"
            if hidden and slip == "outside":
                X = X.dot(weights[i]).clip(min=0) + biases[i]
            else:
                X = X.dot(weights[i]) + biases[i]
                X = X * (X > 0) if hidden else X
        if slip in ("overflow", "one-max"):
            E = np.exp(X - (X.max() if slip == "one-max" else 0))
            return E / E.sum(1)[:, None]
        if slip in ("keepdims", "column-sums"):
            E = np.exp(X - X.max(1)[:, None])
            return E / E.sum(1 if slip == "keepdims" else 0)
        return X if slip == "scores" else softmax(X, axis=0 if slip == "axis" else 1)

    return answer


def by_adding_up_units(slip=None):
    def answer(x, W1, b1, W2, b2):
        W, b = np.zeros((len(x), len(b2))), 0 * b2 if slip == "b2" else b2.copy()
        for w, bias, votes in zip(W1.T, b1, W2):
            a = w @ x + (0 if slip == "switch" else bias)
            gate = {"all": 1, "tie": a >= 0, "output": max(a, 0)}.get(slip, a > 0)
            W += gate * np.outer(w, votes)
            b += {"b1": 0, "every-b1": 1}.get(slip, gate) * bias * votes
        return W, b

    return answer


def by_walking_right(slip=None):
    def answer(x, t):
        weights = []
        for i in range(len(x) - 1):
            slope = (t[i + 1] - t[i]) / (1 if slip == "run" else x[i + 1] - x[i])
            weights.append(slope - (0 if slip == "slopes" else sum(weights)))
        biases = {"mirror": x[:-1], "late": -x[1:]}.get(slip, -x[:-1])
        return list(biases), weights, 0 if slip == "height" else t[0]

    return answer


ANSWERS = {
    "tanh-to-sigmoid": by_substitution,
    "deep-probabilities": by_counting_layers,
    "local-templates": by_adding_up_units,
    "join-the-dots": by_walking_right,
}


@pytest.mark.parametrize("name", ANSWERS)
def test_another_right_answer_passes(name):
    accepted(ANSWERS[name](), name)


@pytest.mark.parametrize(
    ("name", "slip", "words"),
    [
        ("tanh-to-sigmoid", "bias", "its bias must be too"),
        ("tanh-to-sigmoid", "inner", "first layer must change"),
        ("tanh-to-sigmoid", "none", "make up for"),
        ("tanh-to-sigmoid", "one", "multiplied by that unit's weights"),
        ("tanh-to-sigmoid", "double", "old weights"),
        ("tanh-to-sigmoid", "axis", "wrong axis"),
        ("tanh-to-sigmoid", "all", "one number"),
        ("deep-probabilities", "last", "last layer too"),
        ("deep-probabilities", "linear", "collapse"),
        ("deep-probabilities", "outside", "after the relu"),
        ("deep-probabilities", "overflow", "overflows"),
        ("deep-probabilities", "one-max", "one maximum"),
        ("deep-probabilities", "axis", "wrong axis"),
        ("deep-probabilities", "column-sums", "wrong axis"),
        ("deep-probabilities", "keepdims", "keepdims"),
        ("deep-probabilities", "scores", "These are the scores"),
        ("local-templates", "all", "every unit"),
        ("local-templates", "switch", "depends on its bias"),
        ("local-templates", "tie", "exactly 0"),
        ("local-templates", "output", "by its output"),
        ("local-templates", "b1", "first layer's biases"),
        ("local-templates", "every-b1", "biases of the units that are off"),
        ("local-templates", "b2", "second layer's bias"),
        ("join-the-dots", "slopes", "whole slope"),
        ("join-the-dots", "run", "rise over run"),
        ("join-the-dots", "mirror", "mirrored"),
        ("join-the-dots", "late", "too far right"),
        ("join-the-dots", "height", "sets the height"),
    ],
)
def test_each_slip_is_named(name, slip, words):
    named(ANSWERS[name](slip), name, words)


def test_deep_probabilities_names_a_relu_on_the_inputs():
    def answer(X, weights, biases):
        for W, b in zip(weights, biases, strict=True):
            X = X.clip(min=0) @ W + b
        return np.exp(X - np.logaddexp.reduce(X, axis=1, keepdims=True))

    named(answer, "deep-probabilities", "to the inputs too")


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("tanh-to-sigmoid", {"2 * W1": "np.clip(2 * W1, -500, 500)"}),
        ("tanh-to-sigmoid", {"(axis=0)": "(axis=0).round(6)"}),
        ("tanh-to-sigmoid", {"W2.sum": "W2[:10].sum"}),
        ("deep-probabilities", {"Z @ W + b)": "Z @ W + b).clip(max=1e4)"}),
        ("deep-probabilities", {"np.maximum(0,": "np.maximum(1e-8,"}),
        ("deep-probabilities", {"Z @ W + b)": "Z @ W + b).round(6)"}),
        (
            "deep-probabilities",
            {"return Y / Y.sum(axis=1, keepdims=True)": "return (Y.T / Y.sum(1)).T.squeeze()"},
        ),
        ("local-templates", {"> 0": "> 1e-6"}),
        ("local-templates", {"> 0": "> 1e-12"}),
        ("local-templates", {"x @ W1 + b1 > 0": "(x @ W1 + b1).round(4) > 0"}),
        ("local-templates", {"on[:, None]": "(on[:, None] if on.any() else 1)"}),
        ("join-the-dots", {"np.diff(x)": "(np.diff(x) + 1e-8)"}),
        ("join-the-dots", {"np.diff(x)": "(np.diff(x) + 1e-12)"}),
        ("join-the-dots", {"np.diff(x)": "np.diff(x).clip(1e-4)"}),
        ("join-the-dots", {"b2 = ": "w2[abs(w2) < 1e-8] = 0; b2 = "}),
        ("join-the-dots", {"b2 = ": "w2 = w2.round(6); b2 = "}),
        ("join-the-dots", {"b2 = ": "w2 = w2.clip(-1e5, 1e5); b2 = "}),
        ("join-the-dots", {"b2 = ": "w2[np.isclose(x[1:], x[:-1])] = 0; b2 = "}),
    ],
)
def test_a_slip_that_few_inputs_show_fails(name, edits):
    named(spoilt(name, edits), name, "wrong ")


def test_deep_probabilities_needs_every_layer():
    answer = spoilt("deep-probabilities", {"weights[:-1]": "weights[:-1][:3]"})
    named(answer, "deep-probabilities", "Not yet")
