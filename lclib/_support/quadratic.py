"""Hand the SVM's quadratic program to the solver Clarabel."""

import math

import numpy as np

from lclib._support.columns import mean_and_deviation, tame_bounds
from lclib._support.failure import RESCALE, TrainingError
from lclib._support.inputs import Array


def default_price(X: Array) -> float:
    """Return the default C: 100 over the smallest variance of a feature, wild values tamed."""
    _, deviation = _measure(X)
    if np.allclose(deviation[deviation > 0], 1, atol=1e-3):  # standardised, wild values and all
        return 100.0
    tame = mean_and_deviation(np.clip(X, *tame_bounds(X)))[1][deviation > 0]
    return 100 / float(tame.min()) ** 2


def solve_svm(X: Array, s: Array, price: float) -> tuple[Array, float, Array]:
    """Return w, b and α, where a unit of slack costs `price`."""
    import clarabel
    from scipy import sparse

    # The solver sees standardised features, and so the weights u = spread * w. It is the same
    # problem, since the penalty stays on w, but now the constraints are well conditioned.
    n, d = X.shape
    mean, deviation = _measure(X)
    varies = deviation > 0
    spread = np.where(varies, deviation, deviation.max() or 1)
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
            w, b, alpha = solve_svm(X, s, math.inf)
            if alpha.max() <= price:
                return w, b, alpha
        if "Solved" in status and result.obj_val > 1e-3:
            w = v[:d] / spread * varies
            return w, float(v[d] - mean @ w), unit * np.array(result.z[:n])
        unit *= np.clip(result.obj_val, 1e-8, 1e8)
    raise TrainingError(f"The SVM's solver failed ({status}). Standardise the features or lower C.")


def _measure(X: Array) -> tuple[Array, Array]:
    mean, deviation = mean_and_deviation(X)
    if (np.abs(np.log10(deviation[deviation > 0])) > 140).any():
        raise TrainingError(f"The features' squares are beyond what floats can hold. {RESCALE}.")
    return mean, deviation
