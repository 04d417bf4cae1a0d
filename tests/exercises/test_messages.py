"""Messages that must give the real cause, where a likelier-looking one is at hand."""

from functools import partial

import numpy as np
import pytest
from scipy.special import logsumexp, softmax

from lclib.autograd import Tensor
from lclib.exercises import check
from lclib.exercises.definitions.ch01_learning import best_threshold
from lclib.exercises.definitions.ch05_losses_and_descent import modified_huber
from lclib.exercises.definitions.ch08_regression import r_squared
from tests.exercises.verdicts import named, spoilt


@pytest.mark.parametrize(
    ("theta", "E", "kind"),
    [
        (np.inf, 0.5, "wrong"),
        (-np.inf, 0.5, "non-finite"),
        (np.nan, 0.5, "non-finite"),
        (1.0, np.inf, "non-finite"),
    ],
)
def test_inf_is_no_overflow_where_it_can_be_right(theta, E, kind):
    assert check(lambda x, t: (theta + 0 * x[0], E + 0 * t[0]), "best-threshold").kind == kind


def test_sorting_an_argument_is_not_taken_for_a_factor():
    def answer(x, t):
        x.sort()
        return best_threshold(x, t)

    named(answer, "best-threshold", "changed its argument `x`")


def test_a_factor_that_fits_few_cases_is_a_coincidence():
    def answer(y, t):
        return -r_squared(y, t) if len(t) == 3 else 7.0

    assert check(answer, "r-squared").kind == "wrong"


def test_an_exception_in_a_larger_case_beats_a_wrong_value():
    result = check(lambda y, t: 7.0 if len(t) <= 3 else y @ t[1:], "r-squared")
    assert result.summary == "Your code raised `ValueError`."
    assert "y @ t[1:]" in result.detail


def test_a_vector_for_a_number_is_not_blamed_on_broadcasting():
    named(lambda y, t: 1 - (y - t) ** 2 / t.var(), "r-squared", "`sum` or `mean` missing")


def test_zero_is_shown_without_a_sign():
    def answer(a, s):
        L, grad_a = modified_huber(a, s)
        return L, -grad_a

    assert "-0." not in check(answer, "modified-huber").detail


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda x: np.outer(np.append(1, x), np.append(1, x)), "not of shape (2, 2)"),
        (lambda x: np.append(1, x)[:, None], "not of shape (2, 1)"),
        (lambda x: np.append(1, x)[None], "not of shape (1, 2)"),
        (lambda x: (1 + x @ x) ** 2, "not of shape ()"),
        (lambda x: np.ones(int(abs(x[0]))), "same number of features"),
        (lambda x: None, "`return` missing"),
    ],
)
def test_features_of_the_wrong_form(answer, words):
    named(answer, "kernel-features", words)
    assert check(answer, "kernel-features").kind == "structure"


def test_a_transposed_rule():
    def answer(A):
        Y = softmax(A.value, axis=1)
        return Tensor(logsumexp(A.value, axis=1), (A, lambda g: g * Y.T))

    named(answer, "logsumexp-node", "transposed")


def test_a_node_whose_value_is_a_column():
    def answer(A):
        Y = softmax(A.value, axis=1)
        return Tensor(logsumexp(A.value, axis=1, keepdims=True), (A, lambda g: g[:, None] * Y))

    named(answer, "logsumexp-node", "value has the wrong shape: it is (1, 1), not (1,)")


@pytest.mark.parametrize(
    "name",
    [
        "tempered-softmax",
        "label-smoothing",
        "normalised-bumps",
        "deep-probabilities",
        "three-layer-backprop",
    ],
)
def test_every_softmax_names_a_dropped_axis(name):
    maximum = {"max(axis=1, keepdims=True)": "max(1)"}
    total = {"sum(axis=1, keepdims=True)": "sum(1)"}
    for edits in (maximum, total, maximum | total):
        named(spoilt(name, edits), name, "keepdims=True`")


@pytest.mark.parametrize("name", ["perceptron-epoch", "pocket-perceptron", "averaged-perceptron"])
def test_slips_in_the_weights_step_alone(name):
    slip = partial(spoilt, name)
    named(slip({"target * x": "max(target, 0) * x"}), name, "labels as 0 and 1")
    named(slip({"target * x": "target * -x"}), name, "wrong sign")


def by_fancy_index(labels, predicted, k):
    counts = np.zeros((k, k))
    counts[labels, predicted] += 1
    return [np.diag(counts) / counts.sum(axis).clip(min=1) for axis in (0, 1)]


def test_counts_that_add_just_once():
    named(by_fancy_index, "precision-and-recall", "adds just once")


@pytest.mark.parametrize(
    ("name", "edits", "words"),
    [
        ("newton-logistic", {"n, d = X.shape": "n, d = X.shape; lam *= n"}, "by n twice"),
        ("nesterov", {"gradient(ahead)": "gradient(mu * v + w)"}, "w + μv"),
        ("raw-pixel-weights", {"mean @ W_raw": "(mean * W_raw.T).sum()"}, "one number"),
        ("r-squared", {"np.sum((y - t) ** 2)": "((y - t[:, None]) ** 2).mean(0).sum()"}, "(n, n)"),
        ("three-layer-backprop", {"sum(axis=1,": "sum(0,"}, "wrong axis"),
        (
            "three-layer-backprop",
            {"W3.T": "(W3.T - 0.1 * dA3.T @ Z2)", "W2.T": "(W2.T - 0.1 * dA2.T @ Z1)"},
            "during the backward pass",
        ),
    ],
)
def test_slips_are_named(name, edits, words):
    named(spoilt(name, edits), name, words)
