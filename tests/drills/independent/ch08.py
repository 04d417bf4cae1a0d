"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge


def fitted(model, x, t, lam):
    """The penalty is one more row of the design matrix, with the target 0."""
    model.fit(x[:, None], t)
    theta = np.array([model.intercept_, *model.coef_])
    Phi, targets = np.vstack([np.vander(x, 2, increasing=True), [0, np.sqrt(lam)]]), [*t, 0]
    misses = Phi @ theta - targets
    assert min(abs(theta)) > 0.4 and max(abs(misses[:-1])) > 0.4
    return Phi.T @ Phi, Phi.T @ targets, theta, misses[:-1], np.linalg.norm(misses) ** 2 / 2


def least_squares_line(x, t):
    return fitted(LinearRegression(), x, t, 0)


def line_with_ridge(x, t, lam):
    return fitted(Ridge(alpha=lam), x, t, lam)
