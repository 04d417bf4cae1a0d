"""The support vector machine, solved as a quadratic program."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.estimator import LinearModel
from lclib._support.inputs import Array, as_features, check_positive, encode_signs
from lclib.diagnosis import TrainingError


@dataclass(eq=False)
class SVM(LinearModel):
    """The linear SVM for two classes: minimise (C/n) Σ ξ + ½ ‖w‖², with s a ≥ 1 - ξ and ξ ≥ 0.

    Here a = w·x + b, and s is -1 for ``classes_[0]`` and +1 for ``classes_[1]``. The optimum is
    that of the hinge loss with λ = 1 / C. scikit-learn's ``C`` is this one divided by n.

    Parameters
    ----------
    C : float
        The price of slack. ``math.inf`` allows none: the hard margin.

    Attributes
    ----------
    weights_ : array of shape (d,)
    bias_ : float
    margin_ : float
        1 / ‖w‖, the distance from the boundary to where a = ±1.
    slack_ : array of shape (n,)
        ξ = max(0, 1 - s a), for each training sample.
    dual_ : array of shape (n,)
        The Lagrange multipliers α: w = Σ α s x, Σ α s = 0 and 0 ≤ α ≤ C / n.
    support_ : array
        The rows whose α is not zero.
    support_vectors_ : array
        The samples in those rows.
    """

    C: float = 100.0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the (n, d) samples X and their (n,) classes y."""
        if math.inf != self.C:
            check_positive("C", self.C)
        x = as_features(X).astype(float)
        classes, s = encode_signs(y, len(x))
        w, b, alpha = _solve(x, s, self.C / len(x))
        a = x @ w + b
        if np.ptp(a) < 0.1 and 0 < np.ptp(x, axis=0).max() < 0.01:
            raise TrainingError(
                "The SVM learnt nothing: the features are so small that any useful weights cost "
                "more than slack does. Standardise the features, or raise C."
            )

        # Either α or the room beyond the margin is zero, up to the solver's tolerance.
        support = alpha / alpha.max() > s * a - 1
        self.weights_, self.bias_ = w, b
        self.margin_ = 1 / math.hypot(*w) if w.any() else math.inf
        self.slack_ = np.where(s * a < 1 - 1e-6, 1 - s * a, 0)
        self.dual_ = np.where(support, alpha, 0)
        self.support_, self.support_vectors_ = np.flatnonzero(support), x[support]
        self._remember(X, classes)
        return self


def _solve(X: Array, s: Array, price: float) -> tuple[Array, float, Array]:
    """Return w, b and α, where a unit of slack costs `price`."""
    import clarabel
    from scipy import sparse

    # The solver sees standardised features, and so the weights u = spread * w. It is the same
    # problem, since the penalty stays on w, but now the constraints are well conditioned.
    n, d = X.shape
    mean = X.mean(axis=0)
    varies = np.ptp(X, axis=0) > 0
    spread = np.where(varies, X.std(axis=0), X.std(axis=0).max() or 1)
    signed = s[:, None] * np.column_stack([(X - mean) / spread * varies, np.ones(n)])

    # The unknowns v are (u, b, ξ). Clarabel minimises ½ vᵀPv + qᵀv, subject to A v ≤ limit.
    slacks = n if price < math.inf else 0
    P = sparse.diags_array(np.r_[spread**-2, np.zeros(1 + slacks)], format="csc")
    q = np.r_[np.zeros(d + 1), np.full(slacks, price)]
    blocks = [[signed, sparse.eye_array(n, slacks)], [None, sparse.eye_array(slacks)]]
    A, limit = -sparse.block_array(blocks, format="csc"), np.r_[-np.ones(n), np.zeros(slacks)]
    cones = [clarabel.NonnegativeConeT(n + slacks)]
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-10

    # The solver's tolerances suit an objective near 1, so rescale it until it is.
    unit = price * n if slacks else P.max()
    for _ in range(8):
        result = clarabel.DefaultSolver(P / unit, q / unit, A, limit, cones, settings).solve()
        status, v = str(result.status), np.array(result.x)
        if "PrimalInfeasible" in status and not slacks:
            raise ValueError(
                "The classes overlap: no hyperplane separates them, so there is no hard margin. "
                "Give C a finite value."
            )
        if slacks and (signed @ v[: d + 1]).min() > 1 - 1e-6:  # no slack: is the margin hard?
            w, b, alpha = _solve(X, s, math.inf)
            if alpha.max() <= price:
                return w, b, alpha
        if "Solved" in status and result.obj_val > 1e-3:
            w = v[:d] / spread
            return w, float(v[d] - mean @ w), unit * np.array(result.z[:n])
        unit *= np.clip(result.obj_val, 1e-8, 1e8)
    raise TrainingError(f"The SVM's solver failed ({status}). Standardise the features or lower C.")
