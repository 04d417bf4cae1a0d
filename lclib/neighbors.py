"""The k-nearest-neighbour classifier."""

from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array, as_features, check_count, encode_labels
from lclib.base import Classifier

BLOCK = 4_000_000  # the most distances to hold at once


@dataclass(eq=False)
class NearestNeighbors(Classifier):
    """Classify by a vote among the k training samples that are nearest in Euclidean distance.

    Ties are broken at random. The lots are drawn in ``fit``, so a fitted model gives the same
    sample the same class every time.

    Parameters
    ----------
    k : int
        The number of voters.
    seed : int
        Seeds the lots.
    """

    k: int = 5
    _: KW_ONLY
    seed: int | None = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Memorise the (n, d) samples X and their (n,) classes y."""
        check_count("k", self.k)
        x = as_features(X)
        classes, labels = encode_labels(y, len(x))
        if self.k > len(x):
            raise ValueError(f"k is {self.k}, but there are only {len(x)} training samples.")
        rng = np.random.default_rng(self.seed)
        self._order = rng.permutation(len(x))  # settles ties in distance
        self._lots = 1e-9 * rng.random(len(x))  # settles ties in the vote
        self._mean = x.mean(axis=0, dtype=float)  # centring keeps distances accurate
        self._samples, self._labels, self.k_ = x[self._order] - self._mean, labels, self.k
        self._remember(X, classes)
        return self

    def neighbors(self, X: ArrayLike) -> Array:
        """Return the (n, k) training rows that are nearest to each sample, the nearest first."""
        # ‖x - z‖² = ‖x‖² - 2 x·z + ‖z‖², and ‖x‖² is the same for every z.
        X, Z, found = self._features(X), self._samples, []
        half_square = np.einsum("ij,ij->i", Z, Z) / 2
        rows = max(1, BLOCK // len(Z))
        for start in range(0, len(X), rows):
            distance = half_square - (X[start : start + rows] - self._mean) @ Z.T
            nearest = np.argpartition(distance, self.k_ - 1, axis=1)[:, : self.k_]
            ranks = np.take_along_axis(distance, nearest, axis=1).argsort(axis=1)
            found.append(np.take_along_axis(nearest, ranks, axis=1))
        return self._order[np.vstack(found)]

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return each class's share of the votes, one row a sample."""
        return self._shares(self.neighbors(X), 1.0)

    def decision_function(self, X: ArrayLike) -> Array:
        """Return the shares with ties broken; for two classes, the second's less the first's."""
        voters = self.neighbors(X)
        shares = self._shares(voters, 1 + self._lots[voters] / self.k_)
        return shares[:, 1] - shares[:, 0] if len(self.classes_) == 2 else shares

    def _shares(self, voters: Array, weight: Array | float) -> Array:
        votes = np.zeros((len(voters), len(self.classes_)))
        np.add.at(votes, (np.arange(len(voters))[:, None], self._labels[voters]), weight)
        return votes / self.k_
