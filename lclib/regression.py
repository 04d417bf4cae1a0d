"""Least squares and ridge regression: minimise ½ Σ (y - t)² + (λ/2) ‖w‖², the bias left free."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.polynomial import Chebyshev, chebyshev, polyutils
from numpy.typing import ArrayLike

from lclib._support.chebyshev import solve_uneven, to_powers
from lclib._support.columns import mean_and_deviation
from lclib._support.estimator import Model
from lclib._support.inputs import Array, as_features, as_vector, check_count, check_positive


def least_squares(Phi: ArrayLike, t: ArrayLike, weight_decay: float = 0.0) -> tuple[Array, float]:
    """Return the (d,) weights w and the bias b of y = Φw + b, for an (n, d) design Φ.

    Ridge is least squares with d more rows, √λ I, whose targets are zero. Solving that never forms
    ΦᵀΦ, which would square the condition number.
    """
    check_positive("weight_decay", weight_decay, or_zero=True)
    Phi = as_features(Phi)
    t, d = as_vector(t, "t", len(Phi)), Phi.shape[1]
    mean, deviation = mean_and_deviation(Phi)
    A = np.vstack([(Phi - mean) * (deviation > 0), np.sqrt(weight_decay) * np.eye(d)])
    size = np.where(A.any(axis=0), np.linalg.norm(A, axis=0), 1)  # so that no unit is too small
    w = np.linalg.lstsq(A / size, np.r_[t - t.mean(), np.zeros(d)])[0] / size
    return w, float(t.mean() - mean @ w)


def mean_squared_error(y: ArrayLike, t: ArrayLike) -> float:
    """Return (1/n) Σ (y - t)²."""
    y = as_vector(y, "y")
    return float(np.mean((y - as_vector(t, "t", len(y))) ** 2))


@dataclass(eq=False)
class PolynomialRegression(Model):
    """A polynomial y = b + w₁ x + w₂ x² + ... in one variable, fitted by least squares.

    Powers of x are nearly parallel, above all away from the origin. So the fit is made, and used,
    in Chebyshev polynomials of x mapped to [-1, 1]. The penalty is still the one on `weights_`.

    Parameters
    ----------
    degree : int
        The highest power. With λ = 0 and too few points to fix it, the fit is the polynomial of
        the lowest degree that passes through them.
    weight_decay : float
        λ.

    Attributes
    ----------
    weights_ : array of shape (degree,)
        The coefficients of x, x², ...
    bias_ : float
        The constant term.
    polynomial_ : numpy.polynomial.Chebyshev
        The same polynomial, in the form that `predict` evaluates.
    """

    degree: int = 10
    weight_decay: float = 0.0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the inputs X, of shape (n,) or (n, 1), and their (n,) targets y."""
        check_count("degree", self.degree, least=0)
        check_positive("weight_decay", self.weight_decay, or_zero=True)
        x = as_vector(X, "X")
        t = as_vector(y, "y", len(x))
        degree = self.degree if self.weight_decay else min(self.degree, len(np.unique(x)) - 1)
        domain = (x.min(), x.max()) if np.ptp(x) else (x[0] - 1, x[0] + 1)
        Phi = chebyshev.chebvander(polyutils.mapdomain(x, domain, (-1, 1)), degree)
        M = to_powers(domain, self.degree)[:, : degree + 1]

        # The weights are M c, so the penalty is more rows of least squares, with zero targets.
        root = np.sqrt(self.weight_decay)
        c, fitted = solve_uneven(np.vstack([Phi, root * M[1:]]), np.r_[t, np.zeros(self.degree)])
        w = M[1:] @ c
        cancels = root * np.abs(M[1:]) @ np.abs(c) > np.linalg.norm(t)
        w[cancels] = fitted[len(x) :][cancels] / root  # the same numbers, without the cancellation

        self.weights_, self.bias_ = w, float(M[0] @ c)
        self.polynomial_, self.n_features_in_ = Chebyshev(c, domain), 1
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Return the polynomial's (n,) values."""
        self._require_fitted()
        return self.polynomial_(as_vector(X, "X"))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return R²: 1 for a perfect fit, and 0 for one that is no better than the mean of y."""
        error, variance = mean_squared_error(self.predict(X), y), float(as_vector(y, "y").var())
        return 1 - error / variance if variance else float(np.allclose(error, 0))
