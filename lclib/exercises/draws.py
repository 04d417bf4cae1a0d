"""Random arguments for an exercise's `cases`, as varied as a student's real ones would be.

Numbers have four figures, so that a case can be read when it is the one that fails.
"""

import numpy as np

from lclib.exercises.forms import Array, Rng

DRAWS = 110  # a hundred should be left, once those that rounding decides are taken out
UNITS = (1, 1, 1, 1, 1e-2, 1e-5, 30, 1e4)


def size(rng: Rng, least: int = 1, most: int = 6, long: int = 0) -> int:
    """A length from `least` to `most`. One time in twenty it is about `long`, if that is given."""
    if long and rng.random() < 0.05:
        return int(rng.integers(long, long + long // 4 + 1))
    return int(rng.integers(least, most + 1))


def unit(rng: Rng) -> float:
    """A scale: 1 for half of the draws, and otherwise from 0.00001 to 10,000."""
    return float(rng.choice(UNITS))


def rounded(values: Array | float) -> Array:
    """Each number to four figures."""
    return np.reshape([float(f"{value:.4g}") for value in np.ravel(values)], np.shape(values))


def real(rng: Rng, *shape: int, unit: float = 1) -> Array:
    """Numbers of about this size that seldom tie. At times they are mostly of one sign."""
    return rounded(unit * rng.normal(rng.choice([0, 0, -2, 2]), 1, shape))


def whole(rng: Rng, *shape: int) -> Array:
    """The floats from -3 to 3: many ties and zeros, and no rounding error."""
    return 1.0 * rng.integers(-3, 4, shape)


def numbers(rng: Rng, *shape: int, unit: float = 1) -> Array:
    """`real` numbers, or in the unit 1 at times `whole` ones."""
    return whole(rng, *shape) if unit == 1 and rng.random() < 0.4 else real(rng, *shape, unit=unit)


def near_ties(rng: Rng, *shape: int) -> Array:
    """Numbers that `np.isclose` calls equal, though even single precision holds them exactly."""
    return 2.0**18 + rng.integers(4, size=shape) / 4


def positive(rng: Rng, *shape: int) -> Array:
    """Numbers from 0.03 to 30, evenly spread in their logarithm."""
    return rounded(10 ** rng.uniform(-1.5, 1.5, shape))


def decay(rng: Rng) -> float:
    """A penalty's λ, which is 0 one time in five."""
    return float(positive(rng)) * (rng.random() < 0.8)


def scores(rng: Rng, n: int, k: int) -> Array:
    """(n, k) scores. At times some rows are near ±1000, where a plain `exp` fails."""
    return numbers(rng, n, k) + rng.choice([0, 1000, -1000], (n, 1)) * (rng.random() < 0.3)


def signs(rng: Rng, n: int) -> Array:
    """(n,) targets, each -1 or 1."""
    return rng.choice([-1, 1], n)


def every_class(rng: Rng, n: int, k: int) -> Array:
    """(n,) labels, among which each of the k classes occurs."""
    return rng.permutation(np.append(np.arange(k), rng.integers(k, size=n - k)))


def layers(rng: Rng, *sizes: int) -> list[Array]:
    """W1, b1, W2, b2, … for layers of these sizes, from the input on."""
    return [numbers(rng, *shape) for d, k in zip(sizes, sizes[1:]) for shape in [(d, k), (k,)]]
