import numpy as np
import pytest
from numpy.testing import assert_allclose

from lclib.descent import adam, cosine_decay, descend, minibatches


def bowl(weights, batch):
    (w,) = weights
    return np.sum(w**2) / 2, (w,)


def path(steps, **options):
    return list(descend(bowl, (1.0,), range(steps), **options))


def test_plain_descent_by_hand():
    states = path(3, learning_rate=0.5)
    assert [(s.step, s.weights[0], s.loss) for s in states] == [
        (1, 0.5, 0.5),
        (2, 0.25, 0.125),
        (3, 0.125, 0.03125),
    ]


def test_momentum_and_changing_rates_by_hand():
    # v = 1, w = 0.9; then v = 0.5 + 0.9 and w = 0.9 - 0.2 * 1.4.
    states = path(2, learning_rate=[0.1, 0.2], momentum=0.5)
    assert_allclose([s.weights[0] for s in states], [0.9, 0.62])


def test_the_start_and_yielded_states_never_change():
    start = np.float32([1, 2])
    run = descend(bowl, (start,), range(100), learning_rate=np.float64(0.1), momentum=0.9)
    for state, copy in [(state, state.weights[0].copy()) for state in run]:
        assert state.weights[0].dtype == np.float32 and (state.weights[0] == copy).all()
    assert start.tolist() == [1, 2]


@pytest.mark.filterwarnings("error")
def test_divergence_is_shown_and_not_raised():
    assert not np.isfinite(path(400, learning_rate=100)[-1].loss)


def test_each_epoch_has_every_row_once_in_even_batches():
    batches = list(minibatches(201, 100, epochs=2))
    assert [len(batch) for batch in batches] == [67] * 6
    first, second = np.concatenate(batches).reshape(2, 201)
    assert sorted(first) == sorted(second) == list(range(201))
    assert (first != second).any()


def test_cosine_decay_by_hand():
    assert_allclose(list(cosine_decay(2, 3)), [2, 1.5, 0.5])


@pytest.mark.parametrize(("name", "value"), [("learning_rate", -1), ("momentum", 1)])
def test_bad_options(name, value):
    with pytest.raises(ValueError, match=name):
        path(1, **{"learning_rate": 0.1, name: value})


def test_a_bare_array_is_not_taken_for_a_tuple_of_weights():
    with pytest.raises(ValueError, match="tuple"):
        next(descend(bowl, np.ones(2), range(1), learning_rate=0.1))


def test_adam_by_hand():
    # g = 2: the corrected means are 2 and 4, so w = 2 - 1. Then g = 1: v = 1 and r = 1.5, which
    # the corrections turn into 4/3 and 2.
    states = adam(bowl, (2.0,), range(2), learning_rate=1, momentum=0.5, memory=0.5)
    assert_allclose([s.weights[0] for s in states], [1, 1 - 4 / 3 / np.sqrt(2)], rtol=1e-6)


def test_adam_keeps_float32_and_leaves_a_weight_without_gradient_alone():
    *_, last = adam(bowl, (np.float32([0, 1]),), range(70), learning_rate=np.float64(0.01))
    assert last.weights[0].dtype == np.float32 and last.weights[0][0] == 0
