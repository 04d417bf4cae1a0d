"""Descent on the features as they are, less the columns that are zero in every sample.

A blank column, such as a corner pixel of MNIST, adds nothing to X W, and its weights only decay.
They all shrink by one factor. So a few stand-ins, whose weights have the same norm, give the same E
and tell what that factor is.
"""

import numpy as np

from lclib._support.inputs import Array
from lclib.descent import Gradient, Weights

LINE = 16  # rows whose length is a multiple of this are the quickest to copy and to multiply


class Blanks:
    """The columns of X that hold something, followed by stand-ins for the blank ones."""

    def __init__(self, X: Array) -> None:
        self.d = X.shape[1]
        self.kept: Array = np.any(X, axis=0)
        self.stand_ins = LINE - self.kept.sum() % LINE
        if self.kept.sum() + self.stand_ins >= self.d:  # nothing to gain
            self.kept[:], self.stand_ins = True, 0

    def features(self, X: Array) -> Array:
        """Return the columns to train on."""
        if self.kept.all():
            return np.ascontiguousarray(X)
        blank = np.flatnonzero(~self.kept)[: self.stand_ins]
        return X.take(np.append(np.flatnonzero(self.kept), blank), axis=1)

    def adapt(self, gradient: Gradient, start: Weights) -> tuple[Gradient, Weights]:
        """Return the gradient as it is, and the start with weights for the stand-ins."""
        W, *others = start
        self.start = W
        if self.kept.all():
            return gradient, start
        ones = np.ones_like(W[: self.stand_ins])
        self.first = np.linalg.norm(W[~self.kept]) / np.linalg.norm(ones)
        return gradient, (np.concatenate([W[self.kept], self.first * ones]), *others)

    def true_weights(self, weights: Weights) -> Weights:
        """Return the weights for all the columns."""
        if self.kept.all():
            return weights
        U, *others = weights
        W = self.start * (U.flat[-1] / self.first if self.first else 0)
        W[self.kept] = U[: -self.stand_ins]
        return W, *others
