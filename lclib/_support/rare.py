"""Descent on the features as they are, without multiplying most of their zeros.

Some columns are zero in nearly every sample, like the pixels at the edge of MNIST. They go last,
and a batch multiplies them only for those of its rows that use them. Only rounding changes.
"""

from typing import NamedTuple

import numpy as np

from lclib._support.inputs import Array, some_rows
from lclib.descent import Gradient, Weights

LINE = 16  # rows whose length is a multiple of this are the quickest to copy and to multiply
WORTH = 20_000  # the zeros that a batch must skip, to pay for being split


class Split(NamedTuple):
    """A matrix X of d columns in two blocks, with zeros elsewhere. It can do X @ W and X.T @ D.

    ┌────────┬──────┬───┐
    │        │ rare │   │
    │ common ├──────┘   │
    │        │        0 │
    └────────┴──────────┘
    """

    common: Array
    rare: Array
    d: int
    transposed: bool = False

    @property
    def T(self) -> "Split":
        return Split(self.common, self.rare, self.d, not self.transposed)

    def __matmul__(self, M: Array) -> Array:
        c, (m, r) = self.common.shape[1], self.rare.shape
        if self.transposed:
            product = np.empty((self.d, *M.shape[1:]), M.dtype)
            np.matmul(self.common.T, M, out=product[:c])
            np.matmul(self.rare.T, M[:m], out=product[c : c + r])
            product[c + r :] = 0
        else:
            product = self.common @ M[:c]
            product[:m] += self.rare @ M[c : c + r]
        return product


class RareLast:
    """The columns of X from the most used to the least, if splitting its batches is worth it."""

    def __init__(self, X: Array, batch_size: int) -> None:
        self.d = X.shape[1]
        used = X[some_rows(len(X), 1000)] != 0
        order = np.argsort(-used.sum(axis=0), kind="stable")
        # For each place where the rare columns could start, the share of rows that use none.
        spared = 1 - np.logical_or.accumulate(used[:, order[::-1]], axis=1)[:, ::-1].mean(axis=0)
        skipped = (spared * np.arange(self.d, 0, -1))[::LINE] * min(batch_size, len(X))
        self.split = skipped.max() >= WORTH
        if not self.split:
            self.common, self.order = np.ascontiguousarray(X), np.arange(self.d)
            return
        common, rest = np.split(order, [LINE * skipped.argmax()])
        blank = ~np.asarray(X.any(axis=0))[rest]
        self.order = np.concatenate([common, rest[~blank], rest[blank]])
        self.common, self.rare = X.take(common, axis=1), X.take(rest[~blank], axis=1)
        self.uses_rare = np.asarray(self.rare.any(axis=1))

    def batch(self, rows: Array) -> tuple[Array | Split, Array]:
        """Return the features of these rows, and the rows in the order that they then have."""
        if not self.split:
            return self.common.take(rows, axis=0), rows
        uses = self.uses_rare[rows]
        users = rows[uses]
        rows = np.concatenate([users, rows[~uses]])
        return Split(self.common.take(rows, axis=0), self.rare.take(users, axis=0), self.d), rows

    def adapt(self, gradient: Gradient, start: Weights) -> tuple[Gradient, Weights]:
        """Return the gradient as it is, and the start with its rows in the columns' order."""
        return gradient, (start[0][self.order], *start[1:])

    def true_weights(self, weights: Weights) -> Weights:
        """Put the first layer's rows back in the order of X's columns."""
        return weights[0][self.order.argsort()], *weights[1:]
