"""The support vector machine, solved as a quadratic program."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.failure import check_svm
from lclib._support.inputs import as_features, check_positive, encode_signs
from lclib._support.quadratic import default_price, solve_svm
from lclib.base import LinearModel


@dataclass(eq=False)
class SVM(LinearModel):
    """The linear SVM for two classes: minimise (C/n) Σ ξ + ½ ‖w‖², with s a ≥ 1 - ξ and ξ ≥ 0.

    Here a = w·x + b, and s is -1 for ``classes_[0]`` and +1 for ``classes_[1]``. The optimum is
    that of the hinge loss with λ = 1 / C. scikit-learn's ``C`` is this one divided by n.

    Parameters
    ----------
    C : float, optional
        The price of slack. ``math.inf`` allows none: the hard margin. By default it is 100 over the
        smallest variance of a feature, so that no feature's unit makes its weight too dear.

    Attributes
    ----------
    weights_ : array of shape (d,)
    bias_ : float
    C_ : float
        The C that was used.
    margin_ : float
        1 / ‖w‖, the distance from the boundary to where a = ±1.
    slack_ : array of shape (n,)
        ξ = max(0, 1 - s a), for each training sample.
    dual_ : array of shape (n,)
        The Lagrange multipliers α: w = Σ α s x, Σ α s = 0 and 0 ≤ α ≤ C / n.
    support_, support_vectors_ : array
        The rows whose α is not zero, and the samples in those rows.
    """

    C: float | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the (n, d) samples X and their (n,) classes y."""
        x = as_features(X)
        classes, s = encode_signs(y, len(x))
        C = default_price(x) if self.C is None else self.C
        if math.inf != C:
            check_positive("C", C)
        w, b, alpha = solve_svm(x, s, C / len(x))
        a = x @ w + b
        check_svm(x, a)

        # Either α or the room beyond the margin is zero, up to the solver's tolerance.
        support = alpha / alpha.max() > s * a - 1
        self.weights_, self.bias_, self.C_ = w, b, C
        self.margin_ = 1 / math.hypot(*w) if w.any() else math.inf
        self.slack_ = np.where(s * a < 1 - 1e-6, 1 - s * a, 0)
        self.dual_ = np.where(support, alpha, 0)
        self.support_, self.support_vectors_ = np.flatnonzero(support), x[support]
        self._remember(X, classes)
        return self
