"""For each exercise, one random input of any kind that its statement allows.

They vary far more than the cases do: one row or many, small units or large, either sign, ties.
"""

from functools import partial

import numpy as np

from lclib.exercises.definitions.ch03_svm import feasible
from lclib.exercises.definitions.ch05_losses_and_descent import valley_gradient
from lclib.exercises.definitions.ch12_backprop import sum_of_cubes, sum_of_exps

WIDE = {}


def wide(function):
    WIDE[function.__name__.replace("_", "-")] = function
    return function


def size(rng, least=1, most=12):
    return int(rng.choice([least, rng.integers(least, least + 4), rng.integers(least, most + 1)]))


def whole(rng, *shape):
    return rng.integers(-3, 4, shape) * 1.0


def real(rng, *shape):
    """Numbers with no ties."""
    return rng.choice([0.03, 1, 1, 8]) * rng.normal(rng.choice([0, 0, -2, 2]), 1, shape)


def numbers(rng, *shape):
    return whole(rng, *shape) if rng.random() < 0.3 else real(rng, *shape)


def number(rng):
    return float(numbers(rng, 1)[0])


def positive(rng, *shape):
    return 10 ** rng.uniform(-1.5, 1.5, shape or None)


def decay(rng):
    return positive(rng) * (rng.random() < 0.8)


def scores(rng, n, k):
    far = rng.choice([0, 1000, -1000], (n, 1)) * (rng.random() < 0.3)
    return numbers(rng, n, k) + far


def signs(rng, n):
    return rng.choice([-1, 1], n)


def every_class(rng, n, k):
    return rng.permutation(np.append(np.arange(k), rng.integers(k, size=n - k)))


def layers(rng, *sizes):
    return [numbers(rng, *s) for d, k in zip(sizes, sizes[1:]) for s in [(d, k), (k,)]]


@wide
def costly_risk(rng):
    n, k = size(rng), size(rng, 2)
    return rng.integers(k, size=n), rng.integers(k, size=n), numbers(rng, k, k)


@wide
def nearest_mean(rng):
    d, k = size(rng), size(rng, 2)
    n = size(rng, k, 25)
    return real(rng, n, d), every_class(rng, n, k), real(rng, size(rng), d)


@wide
def weighted_vote(rng):
    n, d, classes = size(rng), size(rng), size(rng, 2)
    X = real(rng, n, d)
    x = X[0] if rng.random() < 0.3 else real(rng, d)
    return X, rng.integers(classes, size=n), x, int(rng.integers(1, n + 1)), classes


@wide
def best_threshold(rng):
    n = size(rng, most=30)
    return numbers(rng, n), rng.integers(2, size=n)


@wide
def perceptron_epoch(rng):
    n, d = size(rng, most=30), size(rng)
    return (
        numbers(rng, d),
        number(rng),
        numbers(rng, n, d),
        signs(rng, n),
        2.0 ** rng.integers(-3, 3),
    )


@wide
def pocket_perceptron(rng):
    n = size(rng, most=20)
    return numbers(rng, n, size(rng, most=4)), signs(rng, n), size(rng, most=14)


WIDE["averaged-perceptron"] = pocket_perceptron


@wide
def counting_perceptron(rng):
    X, s, epochs = pocket_perceptron(rng)
    return X @ X.T, s, epochs


@wide
def smallest_nudge(rng):
    n, d = size(rng), size(rng)
    return real(rng, d), number(rng), numbers(rng, n, d), signs(rng, n)


def multipliers(rng):
    n, C = size(rng, 2), positive(rng)
    s = 2 * every_class(rng, n, 2) - 1
    return feasible(rng, s, C / n) * rng.choice([0, 0.1, 1, 1]), real(rng, n, size(rng)), s, C


@wide
def svm_bounds(rng):
    alpha, X, s, C = multipliers(rng)
    return alpha, number(rng), X, s, C


@wide
def kernel_features(rng):
    d = size(rng)
    return numbers(rng, d), numbers(rng, d)


@wide
def pair_step(rng):
    alpha, X, s, C = multipliers(rng)
    return alpha, *rng.choice(len(s), 2, replace=False).tolist(), X @ X.T, s, C


@wide
def change_prior(rng):
    y = rng.choice([0, 1, 1e-4, *rng.random(5)], size(rng))
    return y, *rng.choice([0.001, 0.999, *rng.uniform(0.01, 0.99, 6)], 2)


@wide
def weighted_logistic(rng):
    n, d = size(rng), size(rng)
    return (
        numbers(rng, d),
        number(rng),
        numbers(rng, n, d),
        rng.integers(2, size=n),
        positive(rng, n),
    )


@wide
def newton_logistic(rng):
    n = size(rng, 4, 20)
    X = real(rng, n, size(rng, most=3))
    return X, every_class(rng, n, 2), positive(rng) / 10, size(rng, 0, 5)


@wide
def modified_huber(rng):
    n = size(rng)
    return numbers(rng, n), signs(rng, n)


@wide
def squared_hinge(rng):
    n, d = size(rng), size(rng)
    return numbers(rng, d), number(rng), numbers(rng, n, d), signs(rng, n), decay(rng)


@wide
def pegasos(rng):
    n = size(rng)
    batches = [rng.integers(n, size=size(rng)) for _ in range(size(rng, most=15))]
    return real(rng, n, size(rng)), signs(rng, n), positive(rng), batches


@wide
def nesterov(rng):
    d = size(rng)
    gradient = partial(valley_gradient, curvatures=rng.uniform(0, 3, d), bottom=numbers(rng, d))
    return gradient, numbers(rng, d), rng.uniform(0, 0.4), rng.random(), size(rng, 0, 20)


@wide
def tempered_softmax(rng):
    return scores(rng, size(rng), size(rng, 2)), positive(rng)


@wide
def label_smoothing(rng):
    n, k = size(rng), size(rng, 2)
    return scores(rng, n, k), rng.integers(k, size=n), rng.choice([0, 1, *rng.random(4)])


@wide
def summed_hinge(rng):
    n, d, k = size(rng), size(rng), size(rng, 2)
    return *layers(rng, d, k), numbers(rng, n, d), rng.integers(k, size=n), decay(rng)


@wide
def sparsemax_loss(rng):
    k = size(rng, 2, 20)
    return numbers(rng, k), int(rng.integers(k))


@wide
def precision_and_recall(rng):
    n, k = size(rng, most=60), size(rng, 2)
    return rng.integers(k, size=n), rng.integers(k, size=n), k


@wide
def nearest_mean_weights(rng):
    k = size(rng, 2)
    n = size(rng, k, 25)
    return numbers(rng, n, size(rng)), every_class(rng, n, k), k


@wide
def raw_pixel_weights(rng):
    d = size(rng)
    return *layers(rng, d, size(rng, 2)), numbers(rng, d), positive(rng, d)


@wide
def smallest_change(rng):
    d, k = size(rng), size(rng, 2)
    return numbers(rng, d), real(rng, d, k), real(rng, k)


@wide
def r_squared(rng):
    n = size(rng, 2)
    return numbers(rng, n), real(rng, n)


@wide
def weighted_ridge(rng):
    d = size(rng, most=5)
    n, lam = size(rng, d + 3, 20), decay(rng)
    return real(rng, n, d), numbers(rng, n), positive(rng, n) * (np.arange(n) > 0), lam


@wide
def lasso_sweep(rng):
    n, d = size(rng), size(rng)
    return numbers(rng, d), real(rng, n, d), numbers(rng, n), decay(rng)


@wide
def scale_without_leak(rng):
    n = size(rng, 2)
    return numbers(rng, n, size(rng)), every_class(rng, n, 2) > 0


@wide
def one_standard_error(rng):
    G = size(rng)
    return positive(rng, G), np.abs(real(rng, G, size(rng, 2)))


@wide
def leave_one_out(rng):
    X, t, _, lam = weighted_ridge(rng)
    return X, t, lam


@wide
def quadratic_features(rng):
    return (numbers(rng, size(rng), size(rng)),)


@wide
def codebook_step(rng):
    d = size(rng)
    return numbers(rng, size(rng, most=25), d), numbers(rng, size(rng), d)


@wide
def normalised_bumps(rng):
    return *codebook_step(rng), positive(rng)


@wide
def centre_gradient(rng):
    X, centres, width = normalised_bumps(rng)
    return centres, width, numbers(rng, len(centres)), number(rng), X, numbers(rng, len(X))


@wide
def tanh_to_sigmoid(rng):
    return tuple(layers(rng, size(rng), size(rng), size(rng)))


@wide
def deep_probabilities(rng):
    sizes = [size(rng, most=6) for _ in range(size(rng, 2, 6))]
    drawn = layers(rng, *sizes)
    return numbers(rng, size(rng), sizes[0]), drawn[::2], drawn[1::2]


@wide
def local_templates(rng):
    drawn = tanh_to_sigmoid(rng)
    return numbers(rng, len(drawn[0])), *drawn


@wide
def join_the_dots(rng):
    n = size(rng, 2)
    return number(rng) + positive(rng, n).cumsum(), numbers(rng, n)


@wide
def slope_along(rng):
    shape = [size(rng) for _ in range(rng.integers(1, 3))]
    f = rng.choice([sum_of_cubes, partial(sum_of_exps, rate=0.1)])
    return f, numbers(rng, *shape), real(rng, *shape), positive(rng) / 3


@wide
def leaky_backward(rng):
    n, d, H = size(rng), size(rng), size(rng)
    return numbers(rng, n, H), numbers(rng, n, d), *layers(rng, d, H), rng.random()


@wide
def logsumexp_node(rng):
    n = size(rng)
    return scores(rng, n, size(rng)), numbers(rng, n)


@wide
def three_layer_backprop(rng):
    n, sizes = size(rng), [size(rng, 2, 5) for _ in range(4)]
    return (
        layers(rng, *sizes),
        numbers(rng, n, sizes[0]),
        rng.integers(sizes[-1], size=n),
        decay(rng),
    )


@wide
def dead_units(rng):
    d, H = size(rng), size(rng)
    return numbers(rng, size(rng), d), numbers(rng, d, H), numbers(rng, H)


@wide
def early_stopping(rng):
    return np.abs(numbers(rng, size(rng, most=30))), size(rng, most=6)


@wide
def adamw_step(rng):
    shape = [size(rng) for _ in range(rng.integers(1, 3))]
    w, g, v, root = (numbers(rng, *shape) for _ in range(4))
    return w, g, v, root**2, size(rng, most=3000), positive(rng) / 30, decay(rng)


@wide
def convolution_backward(rng):
    p, q, rows, columns = (size(rng, most=5) for _ in range(4))
    image = numbers(rng, rows + p - 1, columns + q - 1)
    return image, numbers(rng, p, q), numbers(rng, rows, columns)
