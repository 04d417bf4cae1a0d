"""The perceptron algorithm, with every update on record."""

import warnings
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import (
    Array,
    as_features,
    as_start,
    check_count,
    check_positive,
    encode_signs,
)
from lclib._support.progress import progress
from lclib._support.speed import one_thread
from lclib.base import LinearModel


class ConvergenceWarning(UserWarning):
    """The perceptron ran out of updates before it separated the classes."""


class Update(NamedTuple):
    """One step of the perceptron: the misclassified sample's row, and the model around the step."""

    sample: int
    weights_before: Array
    bias_before: float
    weights_after: Array
    bias_after: float


@dataclass(eq=False, kw_only=True)
class Perceptron(LinearModel):
    """Rosenblatt's perceptron for two classes: y = sgn(w·x + b), with sgn(0) = +1.

    While some sample is misclassified, pick one at random and set w ← w + ε s x and b ← b + ε s,
    where s is -1 for ``classes_[0]`` and +1 for ``classes_[1]``.

    Parameters
    ----------
    learning_rate : float
        The step size ε.
    max_updates : int
        Where to give up, with a warning. The model is then the one after the last update.
    fit_bias : bool
        If false, b stays at `initial_bias`.
    initial_weights : array of shape (d,), optional
        The starting w; zero by default.
    initial_bias : float
        The starting b.
    seed : int
        Seeds the choice among the misclassified samples.

    Attributes
    ----------
    weights_ : array of shape (d,)
    bias_ : float
    updates_ : list of Update
        Every update, in order.
    converged_ : bool
        Whether every training sample is classified correctly.
    """

    learning_rate: float = 1.0
    max_updates: int = 10_000
    fit_bias: bool = True
    initial_weights: ArrayLike | None = None
    initial_bias: float = 0.0
    seed: int | None = 0

    @one_thread()
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the (n, d) samples X and their (n,) classes y."""
        check_positive("learning_rate", self.learning_rate)
        check_count("max_updates", self.max_updates, least=0)
        x = as_features(X)
        classes, s = encode_signs(y, len(x))
        w, b = as_start(self.initial_weights, self.initial_bias, x)
        rng = np.random.default_rng(self.seed)

        updates = []
        wrong = misclassified(w, b, x, s)
        for _ in progress(range(self.max_updates), self.max_updates):
            if len(wrong) == 0:
                break
            i = int(rng.choice(wrong))
            step = float(self.learning_rate * s[i])
            update = Update(i, w, b, w + step * x[i], b + step if self.fit_bias else b)
            updates.append(update)
            w, b = update.weights_after, update.bias_after
            wrong = misclassified(w, b, x, s)

        if len(wrong):
            warnings.warn(
                f"The perceptron did not converge: {len(wrong)} of {len(x)} samples are "
                f"misclassified after {len(updates)} updates. If the classes can be separated, "
                "standardise the features or raise max_updates; if not, use LinearClassifier.",
                ConvergenceWarning,
                stacklevel=3,
            )
        self.weights_, self.bias_ = w, b
        self.updates_, self.converged_ = updates, len(wrong) == 0
        self._remember(X, classes)
        return self


def misclassified(w: Array, b: float, X: Array, s: Array) -> Array:
    """Return the rows where s y < 0. Testing s a < 0 instead would never leave w = 0."""
    y = np.where(X @ w + b >= 0, 1, -1)
    return np.flatnonzero(s * y < 0)
