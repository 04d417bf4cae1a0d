import numpy as np
import pytest
from numpy.testing import assert_allclose

from lclib import losses
from lclib.gradcheck import numerical_gradient


@pytest.mark.parametrize(
    ("loss", "values", "slopes"),
    [
        (losses.perceptron, [0, 0, 1, 0, 0], [0, 0, 1, 0, 1]),
        (losses.hinge, [0, 0.5, 2, 1, 1], [0, -1, 1, -1, 1]),
        (losses.logistic, [0.127, 0.474, 1.313, 0.693, 0.693], [-0.119, -0.378, 0.731, -0.5, 0.5]),
    ],
)
def test_two_classes_by_hand(loss, values, slopes):
    assert_allclose(loss([2, 0.5, 1, 0, 0], [1, 1, -1, 1, -1]), [values, slopes], atol=1e-3)


@pytest.mark.parametrize(
    ("loss", "value", "gradient"),
    [
        (losses.weston_watkins, 2.5, [-2, 1, 1, 0]),
        (losses.crammer_singer, 2, [-1, 1, 0, 0]),
        (losses.multiclass_perceptron, 1, [-1, 1, 0, 0]),
    ],
)
def test_many_classes_by_hand(loss, value, gradient):
    L, da = loss([[1, 2, 0.5, -3], [5, 0, 0, 0]], [0, 0])
    assert_allclose(L, [value, 0])
    assert_allclose(da, [gradient, [0, 0, 0, 0]])


def test_cross_entropy_of_the_lectures_examples():
    assert_allclose(losses.cross_entropy([[3.2, 5.1, -1.7]], [0])[0], 2.04, atol=0.005)
    _, da = losses.cross_entropy([[0.3, 0.1, 0.8, 0.4, 0, 0.2]], [2])
    assert_allclose(da, [[0.161, 0.132, -0.735, 0.178, 0.119, 0.146]], atol=5e-4)


@pytest.mark.parametrize("name", losses.LOSSES)
@pytest.mark.parametrize(("shape", "k"), [((9,), 2), ((9, 4), 4)])
def test_gradients_match_finite_differences(name, shape, k):
    rng = np.random.default_rng(0)
    a, labels = rng.normal(size=shape), rng.integers(k, size=9)
    expected = numerical_gradient(lambda a: losses.mean_loss(name, a, labels)[0], a)
    assert_allclose(losses.mean_loss(name, a, labels)[1], expected, atol=1e-8)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", losses.LOSSES)
@pytest.mark.parametrize("a", [[1e4, -1e4], [[0, 1e4, -1e4], [0, -1e4, -1e4]]])
def test_stable_at_huge_float32_scores(name, a):
    L, da = losses.mean_loss(name, np.float32(a), np.array([0, 0]))
    assert_allclose(L, 5e3, rtol=1e-3)
    assert da.dtype == np.float32 and np.abs(da).max() == 0.5


@pytest.mark.parametrize(
    ("loss", "a", "targets", "cause"),
    [
        (losses.hinge, [1, 2], [0, 1], r"-1 or \+1"),
        (losses.hinge, [1, 2], [[1], [-1]], "shape"),
        (losses.cross_entropy, [[1, 2]], [2], "from 0 to 1"),
        (losses.cross_entropy, [[1, 2]], [-1], "from 0 to 1"),
        (losses.cross_entropy, [1, 2], [0], r"\(n, k\)"),
    ],
)
def test_wrong_targets_are_refused(loss, a, targets, cause):
    with pytest.raises(ValueError, match=cause):
        loss(a, targets)
