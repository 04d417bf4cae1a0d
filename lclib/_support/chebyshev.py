"""The numerical care that a polynomial of a high degree needs."""

import numpy as np
from numpy.polynomial import polyutils

from lclib._support.inputs import Array


def to_powers(domain: tuple[float, float], degree: int) -> Array:
    """Return M, whose column j holds the j-th Chebyshev polynomial as coefficients of 1, x, ..."""
    shift, scale = polyutils.mapparms(domain, (-1, 1))
    M = np.eye(degree + 1)
    for j in range(1, degree + 1):
        product = shift * M[:, j - 1] + scale * np.roll(M[:, j - 1], 1)  # u T(j-1)
        M[:, j] = product if j == 1 else 2 * product - M[:, j - 2]
    return M


def solve_uneven(A: Array, t: Array) -> tuple[Array, Array]:
    """Return the c that minimises ‖Ac - t‖, and Ac.

    QR stays accurate when the rows differ hugely in size, if the largest rows come first and each
    column is the largest that the earlier ones leave. NumPy's QR does not pivot, so a first QR,
    which is small to work on, gives the order of the columns.
    """
    rows = np.argsort(-np.abs(A).max(axis=1))
    left, columns = np.linalg.qr(A[rows]).R, np.arange(A.shape[1])
    for j in range(len(columns) - 1):
        order = np.argsort(-np.abs(left).max(axis=0))
        columns[j:] = columns[j:][order]
        left = np.linalg.qr(left[:, order]).R[1:, 1:]
    Q, R = np.linalg.qr(A[rows][:, columns])
    along = Q.T @ t[rows]
    return np.linalg.solve(R, along)[np.argsort(columns)], (Q @ along)[np.argsort(rows)]
