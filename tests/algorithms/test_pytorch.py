"""Chapter 13's two listings, just as they are printed, and Adam, against each other and lclib."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from numpy.testing import assert_allclose

from lclib import datasets, descent, network

pytestmark = pytest.mark.slow  # importing PyTorch takes seconds

CHAPTER = Path(__file__).parents[2] / "chapters" / "13-training.ipynb"
(CELL,) = [cell for cell in nbformat.read(CHAPTER, 4).cells if cell.id == "pytorch"]
NUMPY, PYTORCH = re.findall(r"```python\n(.*?)```", CELL.source, re.S)
X, y = datasets.spirals()


@pytest.fixture(scope="module")
def torch():
    return pytest.importorskip("torch")


def gradient(weights, rows):
    return network.objective(weights, X[rows], y[rows])


def lclib_run(start, batches):
    *_, last = descent.descend(gradient, start, batches, learning_rate=0.1, momentum=0.9)
    return last.weights


def test_the_listings_stand_line_beside_line():
    for line in "X, labels =", "for rows in run", "a1 =", "z =", "a2 =", "cross_entropy(":
        assert NUMPY.split(line)[0].count("\n") == PYTORCH.split(line)[0].count("\n")


def test_the_numpy_listing_trains_as_lclib_does():
    exec(NUMPY, names := {})
    expected = lclib_run(network.initial_weights(2, 30, 3), descent.minibatches(300, 50, 99))
    for ours, theirs in zip(names["w"], expected, strict=True):
        assert_allclose(ours, theirs, atol=1e-9)


def test_the_pytorch_listing_has_lclibs_gradients_and_updates(torch):
    def in_our_layout(tensors):
        return [tensor.detach().numpy().T.astype(float) for tensor in tensors]

    torch.manual_seed(0)
    set_up, loop = re.split(r"^(?=for )", PYTORCH, flags=re.M)
    exec(set_up, names := {})
    start, batches = in_our_layout(names["w"]), list(names["run"])
    for rows in batches[:10]:
        E, expected = gradient(in_our_layout(names["w"]), rows)
        names["run"] = [rows]
        exec(loop, names)
        assert names["E"].item() == pytest.approx(E, abs=1e-6)
        for theirs, ours in zip(in_our_layout(p.grad for p in names["w"]), expected, strict=True):
            assert_allclose(theirs, ours, atol=1e-6)
    for theirs, ours in zip(in_our_layout(names["w"]), lclib_run(start, batches[:10])):
        assert_allclose(theirs, ours, atol=1e-5)

    names["run"] = batches[10:]
    exec(loop, names)
    assert np.mean(network.forward(in_our_layout(names["w"]), X)[2].argmax(axis=1) == y) > 0.95


def test_adam_is_pytorchs(torch):
    start = np.array([3.0, -20.0, 1e-8])
    w = torch.tensor(start, requires_grad=True)
    optimiser = torch.optim.Adam([w], lr=0.1)
    for state in descent.adam(lambda ws, _: (0, ws), [start], range(50), learning_rate=0.1):
        w.grad = w.detach().clone()
        optimiser.step()
        assert_allclose(state.weights[0], w.detach().numpy(), atol=1e-9)
