"""The linear lab's checks, on answers as students would write them."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, log_loss

from lclib import LinearClassifier, datasets
from lclib.activations import softmax
from lclib.exercises import borrow, catalogue, check
from lclib.exercises.diagnosis import _size
from tests.exercises.verdicts import accepted, named, spoilt

pytestmark = pytest.mark.slow


def test_the_steps_agree_with_other_code():
    def loss(W, b, X, labels):
        return log_loss(labels, softmax(X @ W + b), labels=range(len(b)))

    def by_nudging(W, b, X, labels):
        Wb = np.vstack([W, b])
        nudges = 1e-6 * np.eye(Wb.size).reshape(-1, *Wb.shape)
        E = [[loss_of(V[:-1], V[-1], X, labels) for V in Wb + s * nudges] for s in (1, -1)]
        grad = np.subtract(*E).reshape(Wb.shape) / 2e-6
        return grad[:-1], grad[-1]

    loss_of = borrow("mean_cross_entropy")
    accepted(loss, "mean-cross-entropy")
    accepted(by_nudging, "linear-gradient")
    accepted(lambda t, y, k: confusion_matrix(t, y, labels=range(k)), "count-confusions")


@pytest.mark.parametrize("lab", ["lab-linear", "lab-network", "lab-autograd"])
def test_no_drawn_case_is_shown_before_the_one_to_work_by_hand(lab):
    for step in catalogue.coding(catalogue.chapters()[lab]):
        if hasattr(step, "cases"):
            first, *others = map(_size, step.cases(np.random.default_rng(0)))
            assert first <= min(others[-100:]), step.name


def test_labels_in_place_of_targets():
    def answer(W, b, X, labels):
        G = softmax(X @ W + b) - labels
        return X.T @ G / len(X), G.mean(axis=0)

    named(answer, "linear-gradient", "one-hot rows")


def test_the_result_of_shuffle_is_no_order():
    def answer(n, m, rng):
        order = rng.shuffle(list(range(n)))
        return [order[i : i + m] for i in range(0, len(order), m)]

    named(answer, "shuffled-batches", "shuffles an array where it is")


@pytest.mark.parametrize(("calls", "words"), [(0, "never"), (1, "only once"), (900, "900 times")])
def test_an_odd_use_of_watch_gets_a_remark(calls, words, capsys):
    def answer(X, labels, rng, watch):
        W, b = np.zeros((784, 10)), np.zeros(10)
        for _ in range(calls):
            watch(W, b)
        return W, b

    assert check(answer, "fit-templates").kind == "no-learning"
    assert words in capsys.readouterr().out


def by_shuffle(n, m, rng):
    rows = list(range(n))
    rng.shuffle(rows)
    while rows:
        yield sorted(rows[:m])
        rows = rows[m:]


def short_batch_first(n, m, rng):
    return np.split(np.argsort(rng.random(n)), range(n % m or m, n, m))


@pytest.mark.parametrize("answer", [by_shuffle, short_batch_first])
def test_any_shuffle_is_right(answer):
    accepted(answer, "shuffled-batches")


def test_shuffles_that_are_none():
    def own_seed(n, m, rng):
        return by_shuffle(n, m, np.random.default_rng(0))

    def whole_batches(n, m, rng):
        return [np.arange(i, min(i + m, n)) for i in rng.permutation(range(0, n, m))]

    def each_afresh(n, m, rng):
        return [rng.choice(n, min(m, n - i), replace=False) for i in range(0, n, m)]

    named(own_seed, "shuffled-batches", "deals the same batches")
    named(whole_batches, "shuffled-batches", "deals the same batches")
    named(each_afresh, "shuffled-batches", "come twice")
    named(lambda n, m, rng: rng.shuffle(np.arange(n)), "shuffled-batches", "result of shuffle")


@pytest.mark.parametrize(
    ("edits", "kind"),
    [
        ({"0.5 * (1 - epoch / epochs)": "0.1", "= 15": "= 10"}, "passed"),  # the first hint
        ({"0.5 * (1 - epoch / epochs)": "0.1", "= 15": "= 3"}, "nearly"),
        ({"0.5 * (1 - epoch / epochs)": "0.01", "= 15": "= 3"}, "short"),
        ({"W, b = descend": "descend", "= 15": "= 1"}, "no-learning"),
        ({"0.5 * (1 - epoch / epochs)": "1e9", "= 15": "= 1"}, "non-finite"),
        ({"return W, b": "return W.T, b", "= 15": "= 1"}, "unscored"),
    ],
)
def test_a_training_loop_is_placed_by_its_score(edits, kind):
    assert (result := check(spoilt("fit-templates", edits))).kind == kind, result.message


def test_weights_from_elsewhere_score_nothing():
    model = LinearClassifier().fit(*datasets.mnist(5000)[0])
    result = check(lambda *given: (model.weights_, model.bias_), "fit-templates")
    assert result.kind == "no-learning"
